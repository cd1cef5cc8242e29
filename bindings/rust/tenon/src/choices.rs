//! The API's enums and flags. Their numbers are the headers', and so are their meanings.

use crate::ffi::{Argument, Outcome};
use crate::sys;

macro_rules! choices {
    ($($(#[$about:meta])* $name:ident { $($(#[$note:meta])* $choice:ident = $raw:ident),* $(,)? })*) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        $(#[$about])*
        #[repr(u32)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$note])* $choice = sys::$raw),*
        }

        impl Argument for $name {
            type Raw = u32;
            fn raw(&self) -> u32 {
                *self as u32
            }
        }

        impl Outcome<u32> for $name {
            fn from_raw(raw: u32) -> Option<Self> {
                match raw {
                    $(sys::$raw => Some(Self::$choice),)*
                    _ => None,
                }
            }
        }
    )*};
}

macro_rules! flags {
    ($($(#[$about:meta])* $name:ident { $($flag:ident = $raw:ident),* $(,)? })*) => {$(
        $(#[$about])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct $name(u32);

        impl $name {
            pub const NONE: Self = Self(0);
            $(pub const $flag: Self = Self(sys::$raw);)*

            pub fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }
        }

        impl std::ops::BitOr for $name {
            type Output = Self;
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl Argument for $name {
            type Raw = u32;
            fn raw(&self) -> u32 {
                self.0
            }
        }

        impl Outcome<u32> for $name {
            fn from_raw(raw: u32) -> Option<Self> {
                Some(Self(raw & (0 $(| sys::$raw)*)))
            }
        }
    )*};
}

choices! {
    Kind {
        Void = TN_KIND_VOID, Bool = TN_KIND_BOOL, Int = TN_KIND_INT, Float = TN_KIND_FLOAT,
        Pointer = TN_KIND_POINTER, Slice = TN_KIND_SLICE, Array = TN_KIND_ARRAY,
        Vector = TN_KIND_VECTOR, Enum = TN_KIND_ENUM, Struct = TN_KIND_STRUCT,
        Union = TN_KIND_UNION, TaggedUnion = TN_KIND_TAGGED_UNION, Optional = TN_KIND_OPTIONAL,
        Function = TN_KIND_FUNCTION, Opaque = TN_KIND_OPAQUE, Parameter = TN_KIND_PARAMETER,
        Count = TN_KIND_COUNT,
    }
    CType {
        Char = TN_C_CHAR, Short = TN_C_SHORT, UShort = TN_C_USHORT, Int = TN_C_INT,
        UInt = TN_C_UINT, Long = TN_C_LONG, ULong = TN_C_ULONG, LongLong = TN_C_LONG_LONG,
        ULongLong = TN_C_ULONG_LONG, LongDouble = TN_C_LONG_DOUBLE, VaList = TN_C_VA_LIST,
    }
    #[derive(Default)]
    Layout {
        /// Tenon's own: fields are reordered to save padding.
        #[default] Auto = TN_LAYOUT_AUTO,
        C = TN_LAYOUT_C,
        /// Bits of one backing integer, the first field lowest.
        Packed = TN_LAYOUT_PACKED,
    }
    Linkage {
        External = TN_LINKAGE_EXTERNAL, Internal = TN_LINKAGE_INTERNAL, Weak = TN_LINKAGE_WEAK,
        Discardable = TN_LINKAGE_DISCARDABLE, Common = TN_LINKAGE_COMMON,
    }
    Visibility {
        Default = TN_VISIBILITY_DEFAULT, Hidden = TN_VISIBILITY_HIDDEN,
        Protected = TN_VISIBILITY_PROTECTED,
    }
    ThreadModel {
        GeneralDynamic = TN_THREAD_GENERAL_DYNAMIC, LocalDynamic = TN_THREAD_LOCAL_DYNAMIC,
        InitialExec = TN_THREAD_INITIAL_EXEC, LocalExec = TN_THREAD_LOCAL_EXEC,
    }
    Op {
        Add = TN_ADD, Sub = TN_SUB, Mul = TN_MUL, Div = TN_DIV, DivFloor = TN_DIV_FLOOR,
        DivExact = TN_DIV_EXACT, Rem = TN_REM, Mod = TN_MOD, Min = TN_MIN, Max = TN_MAX,
        And = TN_AND, Or = TN_OR, Xor = TN_XOR, Shl = TN_SHL, Shr = TN_SHR,
        ShlExact = TN_SHL_EXACT, ShrExact = TN_SHR_EXACT, RotateLeft = TN_ROTATE_LEFT,
        RotateRight = TN_ROTATE_RIGHT,
    }
    /// What becomes of a fault, such as an overflow.
    Mode {
        Checked = TN_CHECKED, Unchecked = TN_UNCHECKED, Wrapping = TN_WRAPPING,
        Saturating = TN_SATURATING,
    }
    UnaryOp {
        Not = TN_NOT, Abs = TN_ABS, LeadingZeros = TN_LEADING_ZEROS,
        TrailingZeros = TN_TRAILING_ZEROS, Population = TN_POPULATION, ByteSwap = TN_BYTE_SWAP,
        BitReverse = TN_BIT_REVERSE, Sqrt = TN_SQRT, Floor = TN_FLOOR, Ceil = TN_CEIL,
        Trunc = TN_TRUNC, Round = TN_ROUND, Sin = TN_SIN, Cos = TN_COS, Tan = TN_TAN, Exp = TN_EXP,
        Exp2 = TN_EXP2, Log = TN_LOG, Log2 = TN_LOG2, Log10 = TN_LOG10,
    }
    Comparison { Eq = TN_EQ, Ne = TN_NE, Lt = TN_LT, Le = TN_LE, Gt = TN_GT, Ge = TN_GE }
    Ordering {
        Relaxed = TN_RELAXED, Acquire = TN_ACQUIRE, Release = TN_RELEASE,
        AcquireRelease = TN_ACQUIRE_RELEASE, Sequential = TN_SEQUENTIAL,
    }
    AtomicOp {
        Exchange = TN_ATOMIC_EXCHANGE, Add = TN_ATOMIC_ADD, Sub = TN_ATOMIC_SUB,
        And = TN_ATOMIC_AND, Nand = TN_ATOMIC_NAND, Or = TN_ATOMIC_OR, Xor = TN_ATOMIC_XOR,
        Min = TN_ATOMIC_MIN, Max = TN_ATOMIC_MAX,
    }
    Hint { None = TN_HINT_NONE, Likely = TN_HINT_LIKELY, Unlikely = TN_HINT_UNLIKELY }
    Passing {
        Nothing = TN_PASS_NOTHING, Direct = TN_PASS_DIRECT, Indirect = TN_PASS_INDIRECT,
        Borrowed = TN_PASS_BORROWED,
    }
    PieceKind {
        IntegerRegister = TN_PIECE_INTEGER_REGISTER, FloatRegister = TN_PIECE_FLOAT_REGISTER,
        Stack = TN_PIECE_STACK,
    }
    Extension { None = TN_EXTEND_NONE, Zero = TN_EXTEND_ZERO, Sign = TN_EXTEND_SIGN }
    #[derive(Default)]
    Optimization { #[default] O0 = TN_O0, O1 = TN_O1, O2 = TN_O2, O3 = TN_O3, Os = TN_OS }
    #[derive(Default)]
    Backend {
        #[default] Default = TN_BACKEND_DEFAULT, Llvm = TN_BACKEND_LLVM, Direct = TN_BACKEND_DIRECT,
    }
    Format {
        Object = TN_FORMAT_OBJECT, Executable = TN_FORMAT_EXECUTABLE, Shared = TN_FORMAT_SHARED,
        Assembly = TN_FORMAT_ASSEMBLY, LlvmIr = TN_FORMAT_LLVM_IR, Ir = TN_FORMAT_IR,
        Module = TN_FORMAT_MODULE,
    }
    Phase {
        Parsing = TN_PHASE_PARSING, Analysis = TN_PHASE_ANALYSIS,
        CodeGeneration = TN_PHASE_CODE_GENERATION, Emit = TN_PHASE_EMIT, Link = TN_PHASE_LINK,
    }
    Counter { Types = TN_COUNTER_TYPES, LlvmTypes = TN_COUNTER_LLVM_TYPES, Units = TN_COUNTER_UNITS }
    ChangeKind {
        Added = TN_CHANGE_ADDED, Removed = TN_CHANGE_REMOVED, Renamed = TN_CHANGE_RENAMED,
        Moved = TN_CHANGE_MOVED, Retyped = TN_CHANGE_RETYPED, Reordered = TN_CHANGE_REORDERED,
    }
    ChangeSubject {
        Function = TN_CHANGE_FUNCTION, Variable = TN_CHANGE_VARIABLE, Type = TN_CHANGE_TYPE,
        Field = TN_CHANGE_FIELD, Variant = TN_CHANGE_VARIANT,
    }
}

flags! {
    PointerFlags {
        CONST = TN_POINTER_CONST, VOLATILE = TN_POINTER_VOLATILE, MANY = TN_POINTER_MANY,
        ALLOW_ZERO = TN_POINTER_ALLOW_ZERO, MANAGED = TN_POINTER_MANAGED,
    }
    /// Without any, a signature has the target's C convention.
    SignatureFlags {
        VARIADIC = TN_SIGNATURE_VARIADIC, TENON = TN_SIGNATURE_TENON, TAIL = TN_SIGNATURE_TAIL,
    }
    Attributes {
        NORETURN = TN_FUNC_NORETURN, COLD = TN_FUNC_COLD, INLINE = TN_FUNC_INLINE,
        NOINLINE = TN_FUNC_NOINLINE, READONLY = TN_FUNC_READONLY, REPLACEABLE = TN_FUNC_REPLACEABLE,
        RETURNS_TWICE = TN_FUNC_RETURNS_TWICE, INLINE_HINT = TN_FUNC_INLINE_HINT,
        NO_UNWIND = TN_FUNC_NO_UNWIND,
    }
    ParamAttributes {
        NOALIAS = TN_PARAM_NOALIAS, NONNULL = TN_PARAM_NONNULL, READONLY = TN_PARAM_READONLY,
    }
    GlobalFlags { CONST = TN_GLOBAL_CONST, THREAD_LOCAL = TN_GLOBAL_THREAD_LOCAL }
    AsmFlags { VOLATILE = TN_ASM_VOLATILE, INTEL = TN_ASM_INTEL, ALIGN_STACK = TN_ASM_ALIGN_STACK }
    WitnessFlags {
        BITWISE_COPYABLE = TN_WITNESS_BITWISE_COPYABLE, BITWISE_TAKABLE = TN_WITNESS_BITWISE_TAKABLE,
        NOTHING_TO_DESTROY = TN_WITNESS_NOTHING_TO_DESTROY, NON_COPYABLE = TN_WITNESS_NON_COPYABLE,
        TRIVIAL = TN_WITNESS_TRIVIAL,
    }
    /// What a descriptor says of its type.
    Traits {
        SIGNED = TN_TRAIT_SIGNED, NON_EXHAUSTIVE = TN_TRAIT_NON_EXHAUSTIVE, PACKED = TN_TRAIT_PACKED,
        C_LAYOUT = TN_TRAIT_C_LAYOUT, TUPLE = TN_TRAIT_TUPLE, ERROR_SET = TN_TRAIT_ERROR_SET,
        ERROR_UNION = TN_TRAIT_ERROR_UNION, SENTINEL = TN_TRAIT_SENTINEL,
        FLOAT_BITS = TN_TRAIT_FLOAT_BITS, HOST = TN_TRAIT_HOST,
    }
}
