"""Every function, by its name in C. bindings/python/regenerate.py wrote this from the headers."""

import builtins
from typing import Callable, Iterable, Literal, Union

from . import (
    AliasClass, Block, Builder, Code, Const, Context, Func, Global, Jit, Library, Module, Pin,
    Place, Reloadable, Symbol, Type, Value)
from ._definitions import (
    AsmFlag, AsmOperand, AtomicOp, Backend, BitRange, BytesRecord, CType, CallRoutes, ChangeKind,
    ChangeSubject, Clause, ClauseKind, CodeSite, Comparison, ContextOptions, Counter, Enumerator,
    ErrorCode, ErrorRecord, Explanation, Extension, Format, FuncAttribute, GlobalFlag, Hint, Kind,
    Layout, Linkage, Location, Mode, Op, Optimization, Ordering, ParamAttribute, Passing, Phase,
    PieceKind, PointerFlag, ReloadOutcome, Relocation, SignatureFlag, Status, TagLayout, Target,
    ThreadModel, Timing, Trait, UnaryOp, UnfitValue, Visibility, WitnessFlag)
from ._hints import Bytes, Fields, Operand, Path, TypeLike
from ._native import Object

HintLike = Union[Hint, Literal[
    "none", "likely", "unlikely"]]
KindLike = Union[Kind, Literal[
    "none", "void", "bool", "int", "float", "pointer", "slice", "array", "vector", "enum",
    "struct", "union", "tagged_union", "optional", "function", "opaque", "parameter", "count"]]
CTypeLike = Union[CType, Literal[
    "char", "short", "ushort", "int", "uint", "long", "ulong", "long_long", "ulong_long",
    "long_double", "va_list"]]
LinkageLike = Union[Linkage, Literal[
    "external", "internal", "weak", "discardable", "common"]]
VisibilityLike = Union[Visibility, Literal[
    "default", "hidden", "protected"]]
LayoutLike = Union[Layout, Literal[
    "auto", "c", "packed"]]
OptimizationLike = Union[Optimization, int, Literal[
    "o0", "o1", "o2", "o3", "os"]]
BackendLike = Union[Backend, Literal[
    "default", "llvm", "direct"]]
FormatLike = Union[Format, Literal[
    "object", "executable", "shared", "assembly", "llvm_ir", "ir", "module"]]
ThreadModelLike = Union[ThreadModel, Literal[
    "general_dynamic", "local_dynamic", "initial_exec", "local_exec"]]
OpLike = Union[Op, Literal[
    "add", "sub", "mul", "div", "div_floor", "div_exact", "rem", "mod", "min", "max", "and", "or",
    "xor", "shl", "shr", "shl_exact", "shr_exact", "rotate_left", "rotate_right"]]
ModeLike = Union[Mode, Literal[
    "checked", "unchecked", "wrapping", "saturating"]]
UnaryOpLike = Union[UnaryOp, Literal[
    "not", "abs", "leading_zeros", "trailing_zeros", "population", "byte_swap", "bit_reverse",
    "sqrt", "floor", "ceil", "trunc", "round", "sin", "cos", "tan", "exp", "exp2", "log", "log2",
    "log10"]]
ComparisonLike = Union[Comparison, Literal[
    "eq", "ne", "lt", "le", "gt", "ge"]]
OrderingLike = Union[Ordering, Literal[
    "relaxed", "acquire", "release", "acquire_release", "sequential"]]
AtomicOpLike = Union[AtomicOp, Literal[
    "exchange", "add", "sub", "and", "nand", "or", "xor", "min", "max"]]
PhaseLike = Union[Phase, Literal[
    "parsing", "analysis", "code_generation", "emit", "link"]]
CounterLike = Union[Counter, Literal[
    "types", "llvm_types", "units"]]

TN_PASS_NOTHING: Passing
TN_PASS_DIRECT: Passing
TN_PASS_INDIRECT: Passing
TN_PASS_BORROWED: Passing
TN_PIECE_INTEGER_REGISTER: PieceKind
TN_PIECE_FLOAT_REGISTER: PieceKind
TN_PIECE_STACK: PieceKind
TN_EXTEND_NONE: Extension
TN_EXTEND_ZERO: Extension
TN_EXTEND_SIGN: Extension
TN_OK: ErrorCode
TN_ERROR_MEMORY: ErrorCode
TN_ERROR_HANDLE: ErrorCode
TN_ERROR_ARGUMENT: ErrorCode
TN_ERROR_TYPE: ErrorCode
TN_ERROR_CONST: ErrorCode
TN_ERROR_CYCLE: ErrorCode
TN_ERROR_CALLBACK: ErrorCode
TN_ERROR_LIMIT: ErrorCode
TN_ERROR_FLOW: ErrorCode
TN_ERROR_STATE: ErrorCode
TN_ERROR_SYMBOL: ErrorCode
TN_ERROR_TARGET: ErrorCode
TN_ERROR_BACKEND: ErrorCode
TN_ERROR_OUTPUT: ErrorCode
TN_HINT_NONE: Hint
TN_HINT_LIKELY: Hint
TN_HINT_UNLIKELY: Hint
TN_KIND_NONE: Kind
TN_KIND_VOID: Kind
TN_KIND_BOOL: Kind
TN_KIND_INT: Kind
TN_KIND_FLOAT: Kind
TN_KIND_POINTER: Kind
TN_KIND_SLICE: Kind
TN_KIND_ARRAY: Kind
TN_KIND_VECTOR: Kind
TN_KIND_ENUM: Kind
TN_KIND_STRUCT: Kind
TN_KIND_UNION: Kind
TN_KIND_TAGGED_UNION: Kind
TN_KIND_OPTIONAL: Kind
TN_KIND_FUNCTION: Kind
TN_KIND_OPAQUE: Kind
TN_KIND_PARAMETER: Kind
TN_KIND_COUNT: Kind
TN_C_CHAR: CType
TN_C_SHORT: CType
TN_C_USHORT: CType
TN_C_INT: CType
TN_C_UINT: CType
TN_C_LONG: CType
TN_C_ULONG: CType
TN_C_LONG_LONG: CType
TN_C_ULONG_LONG: CType
TN_C_LONG_DOUBLE: CType
TN_C_VA_LIST: CType
TN_POINTER_CONST: PointerFlag
TN_POINTER_VOLATILE: PointerFlag
TN_POINTER_MANY: PointerFlag
TN_POINTER_ALLOW_ZERO: PointerFlag
TN_POINTER_MANAGED: PointerFlag
TN_SIGNATURE_VARIADIC: SignatureFlag
TN_SIGNATURE_TENON: SignatureFlag
TN_SIGNATURE_TAIL: SignatureFlag
TN_TRAIT_SIGNED: Trait
TN_TRAIT_NON_EXHAUSTIVE: Trait
TN_TRAIT_PACKED: Trait
TN_TRAIT_C_LAYOUT: Trait
TN_TRAIT_TUPLE: Trait
TN_TRAIT_ERROR_SET: Trait
TN_TRAIT_ERROR_UNION: Trait
TN_TRAIT_SENTINEL: Trait
TN_TRAIT_FLOAT_BITS: Trait
TN_TRAIT_HOST: Trait
TN_TRAIT_POINTER_SIZED: Trait
TN_TRAIT_C_LONG: Trait
TN_TRAIT_STRING: Trait
TN_FUNC_NORETURN: FuncAttribute
TN_FUNC_COLD: FuncAttribute
TN_FUNC_INLINE: FuncAttribute
TN_FUNC_NOINLINE: FuncAttribute
TN_FUNC_READONLY: FuncAttribute
TN_FUNC_REPLACEABLE: FuncAttribute
TN_FUNC_RETURNS_TWICE: FuncAttribute
TN_FUNC_INLINE_HINT: FuncAttribute
TN_FUNC_NO_UNWIND: FuncAttribute
TN_PARAM_NOALIAS: ParamAttribute
TN_PARAM_NONNULL: ParamAttribute
TN_PARAM_READONLY: ParamAttribute
TN_GLOBAL_CONST: GlobalFlag
TN_GLOBAL_THREAD_LOCAL: GlobalFlag
TN_LINKAGE_EXTERNAL: Linkage
TN_LINKAGE_INTERNAL: Linkage
TN_LINKAGE_WEAK: Linkage
TN_LINKAGE_DISCARDABLE: Linkage
TN_LINKAGE_COMMON: Linkage
TN_VISIBILITY_DEFAULT: Visibility
TN_VISIBILITY_HIDDEN: Visibility
TN_VISIBILITY_PROTECTED: Visibility
TN_LAYOUT_AUTO: Layout
TN_LAYOUT_C: Layout
TN_LAYOUT_PACKED: Layout
TN_CLAUSE_CLEANUP: ClauseKind
TN_CLAUSE_CATCH: ClauseKind
TN_CLAUSE_FILTER: ClauseKind
TN_WITNESS_BITWISE_COPYABLE: WitnessFlag
TN_WITNESS_BITWISE_TAKABLE: WitnessFlag
TN_WITNESS_NOTHING_TO_DESTROY: WitnessFlag
TN_WITNESS_NON_COPYABLE: WitnessFlag
TN_WITNESS_TRIVIAL: WitnessFlag
TN_STATUS_OK: Status
TN_STATUS_NO_FUNCTION: Status
TN_STATUS_CUT_SHORT: Status
TN_STATUS_LEFT_OVER: Status
TN_STATUS_INVALID_VALUE: Status
TN_STATUS_TOO_LARGE: Status
TN_STATUS_NO_MEMORY: Status
TN_STATUS_NO_ENCODING: Status
TN_STATUS_MISMATCH: Status
TN_STATUS_BAD_FILE: Status
TN_STATUS_NO_TABLE: Status
TN_STATUS_OTHER_VERSION: Status
TN_STATUS_PANIC: Status
TN_STATUS_CANNOT_MIGRATE: Status
TN_STATUS_NO_VARIABLE: Status
TN_STATUS_BAD_MODULE: Status
TN_O0: Optimization
TN_O1: Optimization
TN_O2: Optimization
TN_O3: Optimization
TN_OS: Optimization
TN_BACKEND_DEFAULT: Backend
TN_BACKEND_LLVM: Backend
TN_BACKEND_DIRECT: Backend
TN_FORMAT_OBJECT: Format
TN_FORMAT_EXECUTABLE: Format
TN_FORMAT_SHARED: Format
TN_FORMAT_ASSEMBLY: Format
TN_FORMAT_LLVM_IR: Format
TN_FORMAT_IR: Format
TN_FORMAT_MODULE: Format
TN_THREAD_GENERAL_DYNAMIC: ThreadModel
TN_THREAD_LOCAL_DYNAMIC: ThreadModel
TN_THREAD_INITIAL_EXEC: ThreadModel
TN_THREAD_LOCAL_EXEC: ThreadModel
TN_ASM_VOLATILE: AsmFlag
TN_ASM_INTEL: AsmFlag
TN_ASM_ALIGN_STACK: AsmFlag
TN_ADD: Op
TN_SUB: Op
TN_MUL: Op
TN_DIV: Op
TN_DIV_FLOOR: Op
TN_DIV_EXACT: Op
TN_REM: Op
TN_MOD: Op
TN_MIN: Op
TN_MAX: Op
TN_AND: Op
TN_OR: Op
TN_XOR: Op
TN_SHL: Op
TN_SHR: Op
TN_SHL_EXACT: Op
TN_SHR_EXACT: Op
TN_ROTATE_LEFT: Op
TN_ROTATE_RIGHT: Op
TN_CHECKED: Mode
TN_UNCHECKED: Mode
TN_WRAPPING: Mode
TN_SATURATING: Mode
TN_NOT: UnaryOp
TN_ABS: UnaryOp
TN_LEADING_ZEROS: UnaryOp
TN_TRAILING_ZEROS: UnaryOp
TN_POPULATION: UnaryOp
TN_BYTE_SWAP: UnaryOp
TN_BIT_REVERSE: UnaryOp
TN_SQRT: UnaryOp
TN_FLOOR: UnaryOp
TN_CEIL: UnaryOp
TN_TRUNC: UnaryOp
TN_ROUND: UnaryOp
TN_SIN: UnaryOp
TN_COS: UnaryOp
TN_TAN: UnaryOp
TN_EXP: UnaryOp
TN_EXP2: UnaryOp
TN_LOG: UnaryOp
TN_LOG2: UnaryOp
TN_LOG10: UnaryOp
TN_EQ: Comparison
TN_NE: Comparison
TN_LT: Comparison
TN_LE: Comparison
TN_GT: Comparison
TN_GE: Comparison
TN_RELAXED: Ordering
TN_ACQUIRE: Ordering
TN_RELEASE: Ordering
TN_ACQUIRE_RELEASE: Ordering
TN_SEQUENTIAL: Ordering
TN_ATOMIC_EXCHANGE: AtomicOp
TN_ATOMIC_ADD: AtomicOp
TN_ATOMIC_SUB: AtomicOp
TN_ATOMIC_AND: AtomicOp
TN_ATOMIC_NAND: AtomicOp
TN_ATOMIC_OR: AtomicOp
TN_ATOMIC_XOR: AtomicOp
TN_ATOMIC_MIN: AtomicOp
TN_ATOMIC_MAX: AtomicOp
TN_RELOAD_UNCHANGED: ReloadOutcome
TN_RELOAD_DONE: ReloadOutcome
TN_RELOAD_REFUSED: ReloadOutcome
TN_CHANGE_ADDED: ChangeKind
TN_CHANGE_REMOVED: ChangeKind
TN_CHANGE_RENAMED: ChangeKind
TN_CHANGE_MOVED: ChangeKind
TN_CHANGE_RETYPED: ChangeKind
TN_CHANGE_REORDERED: ChangeKind
TN_CHANGE_FUNCTION: ChangeSubject
TN_CHANGE_VARIABLE: ChangeSubject
TN_CHANGE_TYPE: ChangeSubject
TN_CHANGE_FIELD: ChangeSubject
TN_CHANGE_VARIANT: ChangeSubject
TN_PHASE_PARSING: Phase
TN_PHASE_ANALYSIS: Phase
TN_PHASE_CODE_GENERATION: Phase
TN_PHASE_EMIT: Phase
TN_PHASE_LINK: Phase
TN_COUNTER_TYPES: Counter
TN_COUNTER_LLVM_TYPES: Counter
TN_COUNTER_UNITS: Counter
TN_DECODE_ALLOWANCE: int
TN_DECODE_GROWTH: int
TN_DEFAULT_PRIORITY: int
TN_MAX_PARAMETERS: int
TN_MAX_VALUE_DEPTH: int
TN_PART_CHILD: int
TN_TABLE_MAGIC: int
TN_TABLE_SYMBOL: str
TN_TABLE_VERSION: int


def tn_routes_of(cx: Context, signature: TypeLike, tail: Iterable[TypeLike] = ()) -> CallRoutes:
    """The answer lives as long as the context; it is NULL after an error. `tail` may give the
    promoted types of a variadic call's further arguments, which then follow the signature's own. A
    signature with TN_SIGNATURE_TAIL is an error, since its routes may change in any release.

    It is tn_routes_of, of tenon/abi.h."""


def tn_begin(m: Module, function: Func) -> Builder:
    """Starts the body, positioned in its entry block. The builder can be called for as long as the
    module lives. Once its function and 256 later ones have been dropped, it may serve another.

    It is tn_begin, of tenon/builder.h."""


def tn_end(b: Builder) -> bool:
    """Checks the body as a whole and seals it. Blocks that nothing reaches are left out.

    It is tn_end, of tenon/builder.h."""


def tn_builder_failed(b: Builder) -> bool:
    """Building a function's body: its start and end, locations, and the simplest values.

    It is tn_builder_failed, of tenon/builder.h."""


def tn_builder_module(b: Builder) -> Module:
    """Building a function's body: its start and end, locations, and the simplest values.

    It is tn_builder_module, of tenon/builder.h."""


def tn_set_location(b: Builder, location: Location | None) -> None:
    """The location of what is built from now on: for errors, panics and debuggers.

    It is tn_set_location, of tenon/builder.h."""


def tn_param(b: Builder, index: int) -> Value:
    """Building a function's body: its start and end, locations, and the simplest values.

    It is tn_param, of tenon/builder.h."""


def tn_value_type(b: Builder, value: Operand) -> Type:
    """Building a function's body: its start and end, locations, and the simplest values.

    It is tn_value_type, of tenon/builder.h."""


def tn_int_value(b: Builder, type: TypeLike, value: int) -> Value:
    """Of an integer, an enum or a packed record. A value that the type cannot hold is an error.

    It is tn_int_value, of tenon/builder.h."""


def tn_uint_value(b: Builder, type: TypeLike, value: int) -> Value:
    """Constants as values.

    It is tn_uint_value, of tenon/builder.h."""


def tn_wide_value(b: Builder, type: TypeLike, value: int) -> Value:
    """Constants as values.

    It is tn_wide_value, of tenon/builder.h."""


def tn_float_value(b: Builder, type: TypeLike, value: float) -> Value:
    """Constants as values.

    It is tn_float_value, of tenon/builder.h."""


def tn_bool_value(b: Builder, value: bool) -> Value:
    """Constants as values.

    It is tn_bool_value, of tenon/builder.h."""


def tn_void_value(b: Builder) -> Value:
    """Constants as values.

    It is tn_void_value, of tenon/builder.h."""


def tn_string_value(b: Builder, bytes: Bytes | str) -> Value:
    """As tn_const_string.

    It is tn_string_value, of tenon/builder.h."""


def tn_undefined_value(b: Builder, type: TypeLike) -> Value:
    """Storing it writes nothing, except what keeps an optional around it from reading as null.

    It is tn_undefined_value, of tenon/builder.h."""


def tn_const_value(b: Builder, constant: Const) -> Value:
    """Constants as values.

    It is tn_const_value, of tenon/builder.h."""


def tn_func_value(b: Builder, function: Func) -> Value:
    """A const pointer to the function.

    It is tn_func_value, of tenon/builder.h."""


def tn_make_aggregate(b: Builder, type: TypeLike, items: Iterable[Operand]) -> Value:
    """A struct from its fields in order, an array or vector from its elements, or a slice from a
    many-item pointer and a usize.

    It is tn_make_aggregate, of tenon/builder.h."""


def tn_make_variant(b: Builder, type: TypeLike, index: int, payload: Operand) -> Value:
    """A union or tagged union whose active field is `index`.

    It is tn_make_variant, of tenon/builder.h."""


def tn_make_some(b: Builder, optional: TypeLike, payload: Operand) -> Value:
    """Aggregates as values.

    It is tn_make_some, of tenon/builder.h."""


def tn_make_null(b: Builder, optional: TypeLike) -> Value:
    """Aggregates as values.

    It is tn_make_null, of tenon/builder.h."""


def tn_member(b: Builder, aggregate: Operand, name: str) -> Value:
    """A field of a struct, union or slice. A tagged union's tag is not checked.

    It is tn_member, of tenon/builder.h."""


def tn_member_at(b: Builder, aggregate: Operand, index: int) -> Value:
    """Aggregates as values.

    It is tn_member_at, of tenon/builder.h."""


def tn_item(b: Builder, aggregate: Operand, index: Operand) -> Value:
    """An element of an array or a lane of a vector. Only a constant index is checked.

    It is tn_item, of tenon/builder.h."""


def tn_unwrap(b: Builder, optional: Operand) -> Value:
    """The payload of an optional that is not null.

    It is tn_unwrap, of tenon/builder.h."""


def tn_tag(b: Builder, value: Operand) -> Value:
    """A tagged union's tag as its enum; for an optional, a bool that is true unless it is null.

    It is tn_tag, of tenon/builder.h."""


def tn_scope_begin(b: Builder) -> None:
    """The locals made before tn_scope_end live only until then, and a debugger shows them only
    there. Scopes nest in the order of the calls. Control may leave one by any path, and enter it
    at any block; a local whose making is jumped over exists all the same.

    It is tn_scope_begin, of tenon/builder.h."""


def tn_scope_begin_inlined(b: Builder, name: str, source: Location) -> None:
    """The same for the body of a function that the front end expands in place, which stands at
    `source`. A debugger shows it as a frame of its own, called from the current location.

    It is tn_scope_begin_inlined, of tenon/builder.h."""


def tn_scope_end(b: Builder) -> None:
    """Scopes and names.

    It is tn_scope_end, of tenon/builder.h."""


def tn_name_value(b: Builder, value: Operand, name: str) -> None:
    """Gives a debugger the name of a value, or of a parameter's. Each costs a stack slot.

    It is tn_name_value, of tenon/builder.h."""


def tn_name_param(b: Builder, index: int, name: str) -> None:
    """Scopes and names.

    It is tn_name_param, of tenon/builder.h."""


def tn_call(b: Builder, callee: Func, args: Iterable[Operand] = ()) -> Value:
    """The further arguments of a variadic call get C's default promotions.

    It is tn_call, of tenon/call.h."""


def tn_call_indirect(b: Builder, pointer: Operand, args: Iterable[Operand] = ()) -> Value:
    """Calls.

    It is tn_call_indirect, of tenon/call.h."""


def tn_call_into(
    b: Builder,
    result: Place | Global,
    pointer: Operand,
    args: Iterable[Operand] = (),
) -> None:
    """Stores the result of tn_call_indirect in `result`. One that travels by address is made right
    there, as a C++ object must be, so the callee may have no other way to that place.

    It is tn_call_into, of tenon/call.h."""


def tn_tail_call(b: Builder, callee: Func, args: Iterable[Operand] = ()) -> None:
    """Ends the block with a call that replaces the caller's frame, at every optimisation level, so
    that a chain of any length runs in bounded stack. The caller's locals end before the callee
    begins.

    Under Tenon's own convention the callee need only have the caller's flags and result, and the
    arguments may be any values, of any number and size. Under the C convention it has the caller's
    own signature, which is not variadic. docs/control.md has the costs, and the targets' limits.

    It is tn_tail_call, of tenon/call.h."""


def tn_tail_call_indirect(b: Builder, pointer: Operand, args: Iterable[Operand] = ()) -> None:
    """Calls.

    It is tn_tail_call_indirect, of tenon/call.h."""


def tn_va_start(b: Builder, list: Place | Global) -> None:
    """Inside a variadic function.

    It is tn_va_start, of tenon/call.h."""


def tn_va_arg(b: Builder, list: Place | Global, type: TypeLike) -> Value:
    """The next argument, whose type is one that promotion leaves alone.

    It is tn_va_arg, of tenon/call.h."""


def tn_return_address(b: Builder) -> Value:
    """The machine's stack, as a usize; 0 on a target that hides it.

    It is tn_return_address, of tenon/call.h."""


def tn_frame_address(b: Builder) -> Value:
    """The machine's stack, as a usize; 0 on a target that hides it.

    It is tn_frame_address, of tenon/call.h."""


def tn_const_int(m: Module, type: TypeLike, value: int) -> Const:
    """Of an integer, an enum or a packed record. A value that the type cannot hold is an error.

    It is tn_const_int, of tenon/constant.h."""


def tn_const_uint(m: Module, type: TypeLike, value: int) -> Const:
    """Typed constants.

    It is tn_const_uint, of tenon/constant.h."""


def tn_const_wide(m: Module, type: TypeLike, value: int) -> Const:
    """Typed constants.

    It is tn_const_wide, of tenon/constant.h."""


def tn_const_bool(m: Module, value: bool) -> Const:
    """Typed constants.

    It is tn_const_bool, of tenon/constant.h."""


def tn_const_float(m: Module, type: TypeLike, value: float) -> Const:
    """Typed constants.

    It is tn_const_float, of tenon/constant.h."""


def tn_const_float_bits(m: Module, type: TypeLike, bits: int) -> Const:
    """From the bits of the float's own format, so that a long double loses nothing.

    It is tn_const_float_bits, of tenon/constant.h."""


def tn_const_zero(m: Module, type: TypeLike) -> Const:
    """Every byte zero.

    It is tn_const_zero, of tenon/constant.h."""


def tn_const_undefined(m: Module, type: TypeLike) -> Const:
    """Any value; an optional that wraps it is still not null.

    It is tn_const_undefined, of tenon/constant.h."""


def tn_const_aggregate(m: Module, type: TypeLike, items: Iterable[Const]) -> Const:
    """A struct from its fields in order, an array or vector from its elements, or a slice from a
    many-item pointer and a usize. Unnamed bit-fields take a value too, which is ignored.

    It is tn_const_aggregate, of tenon/constant.h."""


def tn_const_tuple(m: Module, items: Iterable[Const]) -> Const:
    """A tuple in C's layout.

    It is tn_const_tuple, of tenon/constant.h."""


def tn_const_repeat(m: Module, type: TypeLike, element: Const) -> Const:
    """An array or vector with every element the same.

    It is tn_const_repeat, of tenon/constant.h."""


def tn_const_scalars(m: Module, type: TypeLike, elements: int, count: int) -> Const:
    """An array or vector of integers, bools or floats, from a host array of scalars of that size.

    It is tn_const_scalars, of tenon/constant.h."""


def tn_const_variant(m: Module, type: TypeLike, index: int, payload: Const) -> Const:
    """A union or tagged union whose active field is `index`.

    It is tn_const_variant, of tenon/constant.h."""


def tn_const_null(m: Module, optional: TypeLike) -> Const:
    """Typed constants.

    It is tn_const_null, of tenon/constant.h."""


def tn_const_some(m: Module, optional: TypeLike, payload: Const) -> Const:
    """Typed constants.

    It is tn_const_some, of tenon/constant.h."""


def tn_const_address(m: Module, symbol: Symbol) -> Const:
    """The address of a function or a global, as a pointer to its type; a function's is const.

    It is tn_const_address, of tenon/constant.h."""


def tn_const_global(m: Module, name: str | None, value: Const, flags: int = 0) -> Const:
    """Defines a global that holds `value`, and returns a pointer to it. The name may be NULL.

    It is tn_const_global, of tenon/constant.h."""


def tn_const_string(m: Module, bytes: Bytes | str) -> Const:
    """A `[*]const u8` to a copy of the bytes with a zero after them.

    It is tn_const_string, of tenon/constant.h."""


def tn_const_pointer(m: Module, type: TypeLike, address: int) -> Const:
    """A pointer with a fixed address, such as that of a host's function in a JIT.

    It is tn_const_pointer, of tenon/constant.h."""


def tn_const_pointer_cast(m: Module, type: TypeLike, pointer: Const, offset: int = 0) -> Const:
    """`pointer` moved by `offset` bytes, as another pointer type.

    It is tn_const_pointer_cast, of tenon/constant.h."""


def tn_const_bytes(
    m: Module,
    type: TypeLike,
    bytes: Bytes,
    relocations: Iterable[Relocation] = (),
) -> Const:
    """A value of any type from the bytes that it has on the target, padding included; they must be
    a valid one. `size` is at most the type's, and the rest is zeros. The relocations come by
    rising offset, do not overlap, and need no alignment.

    It is tn_const_bytes, of tenon/constant.h."""


def tn_const_bit_cast(m: Module, type: TypeLike, value: Const) -> Const:
    """The same bytes as another type of their size, such as an address as a usize.

    It is tn_const_bit_cast, of tenon/constant.h."""


def tn_const_type(m: Module, constant: Const) -> Type:
    """Bytes.

    It is tn_const_type, of tenon/constant.h."""


def tn_context_new(
    *,
    target: str | None = None,
    cpu: str | None = None,
    features: str | None = None,
) -> Context:
    """Returns NULL only when memory runs out. With an unknown target the context has an error that
    lists the known ones. Every call takes a null context, module or builder as a failure.

    `target`: a triple in any usual spelling; the default is the host

    `cpu`: such as "znver3" or "native"; the default is the target's baseline

    `features`: such as "+avx2,-fma"

    It is tn_context_new, of tenon/context.h."""


def tn_context_release(cx: Context) -> None:
    """A context holds a target, the types made for it, and the first error.

    It is tn_context_release, of tenon/context.h."""


def tn_version() -> str:
    """The library's version, such as "0.1.0".

    It is tn_version, of tenon/context.h."""


def tn_context_target(cx: Context) -> Target:
    """Targets.

    It is tn_context_target, of tenon/context.h."""


def tn_target_at(index: int) -> Target | None:
    """The known targets in turn; NULL past the last.

    It is tn_target_at, of tenon/context.h."""


def tn_source_file(cx: Context, path: Path) -> int:
    """Names a file for use in locations. The same path gives the same number.

    It is tn_source_file, of tenon/context.h."""


def tn_source_path(cx: Context, file: int) -> str | None:
    """Source files.

    It is tn_source_path, of tenon/context.h."""


def tn_context_error(cx: Context) -> ErrorRecord | None:
    """The first error since the last tn_clear_error, or NULL. Nothing is compiled while there is
    one. A null context has the error of a failed allocation.

    It is tn_context_error, of tenon/context.h."""


def tn_clear_error(cx: Context) -> None:
    """Forgets the error, though its texts can be read until 255 more have come. A function that
    failed stays failed until it is dropped (tn_drop).

    It is tn_clear_error, of tenon/context.h."""


def tn_block_new(b: Builder) -> Block:
    """Blocks, and the terminators that end them.

    It is tn_block_new, of tenon/control.h."""


def tn_block_new_with(b: Builder, params: Iterable[TypeLike] = ()) -> Block:
    """A block whose parameters are given by each tn_jump_with to it.

    It is tn_block_new_with, of tenon/control.h."""


def tn_block_param(b: Builder, block: Block, index: int) -> Value:
    """Available once the builder has been positioned in the block.

    It is tn_block_param, of tenon/control.h."""


def tn_position(b: Builder, block: Block) -> None:
    """Goes on at the end of `block`. A block may be left unfinished and taken up again. Some calls
    continue in a block of their own making, so note tn_current_block before leaving one.

    It is tn_position, of tenon/control.h."""


def tn_current_block(b: Builder) -> Block:
    """Blocks, and the terminators that end them.

    It is tn_current_block, of tenon/control.h."""


def tn_is_terminated(b: Builder) -> bool:
    """Whether the current block has its terminator.

    It is tn_is_terminated, of tenon/control.h."""


def tn_jump(b: Builder, target: Block) -> None:
    """Blocks, and the terminators that end them.

    It is tn_jump, of tenon/control.h."""


def tn_jump_with(b: Builder, target: Block, args: Iterable[Operand] = ()) -> None:
    """Blocks, and the terminators that end them.

    It is tn_jump_with, of tenon/control.h."""


def tn_branch(b: Builder, condition: Operand, if_true: Block, if_false: Block) -> None:
    """Blocks, and the terminators that end them.

    It is tn_branch, of tenon/control.h."""


def tn_branch_hinted(
    b: Builder,
    condition: Operand,
    if_true: Block,
    if_false: Block,
    hint: HintLike,
) -> None:
    """The hint is about the condition being true.

    It is tn_branch_hinted, of tenon/control.h."""


def tn_switch(
    b: Builder,
    value: Operand,
    cases: Iterable[tuple[Operand, Operand, Block]],
    otherwise: Block,
) -> None:
    """On an integer, an enum or a bool. Cases may not overlap; a zeroed `last` means `first`.

    It is tn_switch, of tenon/control.h."""


def tn_block_address(b: Builder, block: Block) -> Const:
    """The address of a block, as a `[*]const u8` that is not null: C's `&&label`. The block has no
    parameters and is not the entry. The constant can go into a global, and tn_const_value makes a
    value of it. It can be stored, cast, compared with and subtracted from the function's other
    such addresses, but points to nothing that can be read, and means nothing in another function.

    It is tn_block_address, of tenon/control.h."""


def tn_jump_indirect(b: Builder, address: Operand, targets: Iterable[Block] = ()) -> None:
    """Jumps to the block whose address a pointer of any type holds. That is one of `targets`, or
    with a count of zero any block whose address the function takes, before or after this call.

    It is tn_jump_indirect, of tenon/control.h."""


def tn_return(b: Builder, value: Operand) -> None:
    """Blocks, and the terminators that end them.

    It is tn_return, of tenon/control.h."""


def tn_return_void(b: Builder) -> None:
    """Blocks, and the terminators that end them.

    It is tn_return_void, of tenon/control.h."""


def tn_unreachable(b: Builder) -> None:
    """Promises that control never gets here.

    It is tn_unreachable, of tenon/control.h."""


def tn_trap(b: Builder) -> None:
    """Stops the program with the machine's illegal instruction.

    It is tn_trap, of tenon/control.h."""


def tn_panic(b: Builder, cause: str) -> None:
    """Calls the panic handler with `cause` and the current location.

    It is tn_panic, of tenon/control.h."""


def tn_check(b: Builder, condition: Operand, cause: str) -> None:
    """Panics unless `condition` holds. It is no terminator, and cheaper to compile than a branch.

    It is tn_check, of tenon/control.h."""


def tn_panic_with(
    b: Builder,
    cause: str | None,
    detail: str,
    values: Iterable[Operand] = (),
) -> None:
    """The same two, with up to four values for the message, which is "cause: detail", or the
    detail alone when `cause` is NULL. Each {} in the detail shows the next value: a number, an
    enum's number, a bool, a pointer, or a slice of bytes as text. A front end's own handler gets
    only the cause.

        tn_check_with(b, fits, "index out of bounds", "index {}, length {}", TN_VALUES(i, n));

    It is tn_panic_with, of tenon/control.h."""


def tn_check_with(
    b: Builder,
    condition: Operand,
    cause: str | None,
    detail: str,
    values: Iterable[Operand] = (),
) -> None:
    """Blocks, and the terminators that end them.

    It is tn_check_with, of tenon/control.h."""


def tn_void(cx: Context) -> Type:
    """Scalars.

    It is tn_void, of tenon/type.h."""


def tn_bool(cx: Context) -> Type:
    """Scalars.

    It is tn_bool, of tenon/type.h."""


def tn_int(cx: Context, bits: int) -> Type:
    """Up to 128 bits. An integer of no bits has no size, and its one value is 0.

    It is tn_int, of tenon/type.h."""


def tn_uint(cx: Context, bits: int) -> Type:
    """Scalars.

    It is tn_uint, of tenon/type.h."""


def tn_float(cx: Context, bits: int) -> Type:
    """32 or 64 bits; 16, 80 or 128 where the target's C has such a float, as `_Float16`, `long
    double` or `__float128`. Each operation rounds to its own type.

    It is tn_float, of tenon/type.h."""


def tn_complex(cx: Context, part: TypeLike) -> Type:
    """C's `_Complex` of a float: a struct with C layout and the fields "re" and "im", which is
    passed and returned as C passes a complex number. Equal parts give one type.

    It is tn_complex, of tenon/type.h."""


def tn_isize(cx: Context) -> Type:
    """The integers as wide as a pointer.

    It is tn_isize, of tenon/type.h."""


def tn_usize(cx: Context) -> Type:
    """Scalars.

    It is tn_usize, of tenon/type.h."""


def tn_c(cx: Context, which: CTypeLike) -> Type:
    """The type that a C type is on the target: TN_C_INT gives i32.

    It is tn_c, of tenon/type.h."""


def tn_opaque(cx: Context, name: str) -> Type:
    """A type of unknown size, usable only behind a pointer. Each call makes a new one.

    It is tn_opaque, of tenon/type.h."""


def tn_pointer(cx: Context, pointee: TypeLike, flags: int = 0) -> Type:
    """A pointer is never null unless it allows zero: C's nullable pointer is an optional of one.

    It is tn_pointer, of tenon/type.h."""


def tn_pointer_with(
    cx: Context,
    pointee: TypeLike | None,
    *,
    flags: int = 0,
    alignment: int = 0,
    bits: BitRange | None = None,
    lazy_pointee: Callable[[], TypeLike] | None = None,
    lazy_alignment: Callable[[], int] | None = None,
    location: Location | None = None,
) -> Type:
    """Pointers and slices.

    `flags`: tn_pointer_flag

    `alignment`: the default is the pointee's own

    `bits`: for a pointer to a packed field or a bit-field

    `lazy_pointee`: stands in for the `pointee` argument

    `location`: shown when a callback is part of a cycle

    It is tn_pointer_with, of tenon/type.h."""


def tn_slice(cx: Context, element: TypeLike, flags: int = 0) -> Type:
    """A many-item pointer and a length, which are its fields "ptr" and "len".

    It is tn_slice, of tenon/type.h."""


def tn_slice_with(
    cx: Context,
    element: TypeLike | None,
    *,
    flags: int = 0,
    alignment: int = 0,
    bits: BitRange | None = None,
    lazy_pointee: Callable[[], TypeLike] | None = None,
    lazy_alignment: Callable[[], int] | None = None,
    location: Location | None = None,
) -> Type:
    """Pointers and slices.

    `flags`: tn_pointer_flag

    `alignment`: the default is the pointee's own

    `bits`: for a pointer to a packed field or a bit-field

    `lazy_pointee`: stands in for the `pointee` argument

    `location`: shown when a callback is part of a cycle

    It is tn_slice_with, of tenon/type.h."""


def tn_array(cx: Context, element: TypeLike, length: int) -> Type:
    """Arrays, vectors and optionals.

    It is tn_array, of tenon/type.h."""


def tn_array_lazy(
    cx: Context,
    element: TypeLike,
    length: Callable[[], int],
    location: Location | None = None,
) -> Type:
    """The array's alignment does not need its length.

    It is tn_array_lazy, of tenon/type.h."""


def tn_vector(cx: Context, element: TypeLike, lanes: int) -> Type:
    """Up to 2048 lanes of a bool, integer, float or pointer type, laid out as C's vectors are. A
    lane takes as many bytes as its type does alone.

    It is tn_vector, of tenon/type.h."""


def tn_optional(cx: Context, payload: TypeLike) -> Type:
    """A payload or null. Null takes one of the payload's unused values where it has any.

    It is tn_optional, of tenon/type.h."""


def tn_signature(
    cx: Context,
    result: TypeLike,
    params: Iterable[TypeLike] = (),
    flags: int = 0,
) -> Type:
    """A function type. It asks nothing of its parts until a function of it is built or called.

    It is tn_signature, of tenon/type.h."""


def tn_kind_of(cx: Context, type: TypeLike) -> Kind:
    """Questions.

    It is tn_kind_of, of tenon/type.h."""


def tn_same_type(cx: Context, a: TypeLike, b: TypeLike) -> bool:
    """Questions.

    It is tn_same_type, of tenon/type.h."""


def tn_type_name(cx: Context, type: TypeLike) -> str:
    """Such as "?*const [4]u8". The text lives as long as the context.

    It is tn_type_name, of tenon/type.h."""


def tn_size_of(cx: Context, type: TypeLike) -> int:
    """Questions.

    It is tn_size_of, of tenon/type.h."""


def tn_align_of(cx: Context, type: TypeLike) -> int:
    """Questions.

    It is tn_align_of, of tenon/type.h."""


def tn_bit_size_of(cx: Context, type: TypeLike) -> int:
    """The width of a scalar or a packed record; for other types, that of their size.

    It is tn_bit_size_of, of tenon/type.h."""


def tn_is_signed(cx: Context, type: TypeLike) -> bool:
    """Questions.

    It is tn_is_signed, of tenon/type.h."""


def tn_is_complex(cx: Context, type: TypeLike) -> bool:
    """Questions.

    It is tn_is_complex, of tenon/type.h."""


def tn_child_type(cx: Context, type: TypeLike) -> Type:
    """The pointee, element or payload; the integer under an enum or a packed record; the enum that
    tags a tagged union; a function's result.

    It is tn_child_type, of tenon/type.h."""


def tn_length_of(cx: Context, type: TypeLike) -> int:
    """Of an array or a vector.

    It is tn_length_of, of tenon/type.h."""


def tn_pointer_flags(cx: Context, type: TypeLike) -> int:
    """Of a pointer or a slice.

    It is tn_pointer_flags, of tenon/type.h."""


def tn_pointer_alignment(cx: Context, type: TypeLike) -> int:
    """Questions.

    It is tn_pointer_alignment, of tenon/type.h."""


def tn_pointer_bits(cx: Context, type: TypeLike) -> BitRange:
    """Questions.

    It is tn_pointer_bits, of tenon/type.h."""


def tn_signature_flags(cx: Context, type: TypeLike) -> int:
    """Of a function type.

    It is tn_signature_flags, of tenon/type.h."""


def tn_param_count(cx: Context, type: TypeLike) -> int:
    """Questions.

    It is tn_param_count, of tenon/type.h."""


def tn_param_type(cx: Context, type: TypeLike, index: int) -> Type:
    """Questions.

    It is tn_param_type, of tenon/type.h."""


def tn_module_new(cx: Context, name: str) -> Module:
    """A module holds functions, globals and constants.

    It is tn_module_new, of tenon/module.h."""


def tn_module_release(m: Module) -> None:
    """A module holds functions, globals and constants.

    It is tn_module_release, of tenon/module.h."""


def tn_module_context(m: Module) -> Context:
    """A module holds functions, globals and constants.

    It is tn_module_context, of tenon/module.h."""


def tn_module_check(m: Module) -> bool:
    """Checks what only the whole module shows: no function is unfinished or failed, and no
    internal symbol is undefined. Compiling does this first.

    It is tn_module_check, of tenon/module.h."""


def tn_declare(m: Module, name: str | None, signature: TypeLike) -> Func:
    """A name that the module already has is an error.

    It is tn_declare, of tenon/module.h."""


def tn_find_or_declare(m: Module, name: str, signature: TypeLike) -> Func:
    """The function of that name, if the module has one; then another signature is an error.

    It is tn_find_or_declare, of tenon/module.h."""


def tn_drop(m: Module, function: Func) -> None:
    """Makes a function a bare declaration again, whether it is finished, unfinished or failed. If
    nothing refers to it, it is left out of the output, and its name can be declared afresh.

    It is tn_drop, of tenon/module.h."""


def tn_add_attributes(m: Module, function: Func, attributes: int) -> None:
    """Functions.

    It is tn_add_attributes, of tenon/module.h."""


def tn_add_param_attributes(m: Module, function: Func, index: int, attributes: int) -> None:
    """Functions.

    It is tn_add_param_attributes, of tenon/module.h."""


def tn_panic_signature(cx: Context) -> Type:
    """Functions.

    It is tn_panic_signature, of tenon/module.h."""


def tn_set_panic_handler(m: Module, handler: Func) -> None:
    """Chooses the handler for the functions built from now on.

    It is tn_set_panic_handler, of tenon/module.h."""


def tn_declare_global(m: Module, name: str | None, type: TypeLike, flags: int = 0) -> Global:
    """Globals.

    It is tn_declare_global, of tenon/module.h."""


def tn_define_global(m: Module, global_: Global, value: Const) -> None:
    """Globals.

    It is tn_define_global, of tenon/module.h."""


def tn_set_linkage(m: Module, symbol: Symbol, linkage: LinkageLike) -> None:
    """Either.

    It is tn_set_linkage, of tenon/module.h."""


def tn_set_visibility(m: Module, symbol: Symbol, visibility: VisibilityLike) -> None:
    """Either.

    It is tn_set_visibility, of tenon/module.h."""


def tn_set_section(m: Module, symbol: Symbol, section: str) -> None:
    """Either.

    It is tn_set_section, of tenon/module.h."""


def tn_set_alignment(m: Module, symbol: Symbol, alignment: int) -> None:
    """Raises the alignment; it never lowers one.

    It is tn_set_alignment, of tenon/module.h."""


def tn_set_source(m: Module, symbol: Symbol, name: str, location: Location) -> None:
    """What a debugger shows: the name in the source, which need not be unique, and where it
    stands. A symbol without a name of its own takes one from this in the output.

    It is tn_set_source, of tenon/module.h."""


def tn_export(m: Module, symbol: Symbol, name: str) -> Symbol:
    """Exports `symbol`, which this module must define, under a further name. The result has a
    linkage and visibility of its own. If the name was declared as an import, that import now means
    `symbol`.

    It is tn_export, of tenon/module.h."""


def tn_find_func(m: Module, name: str) -> Func | None:
    """These return a zeroed handle when the name is not of that kind, which is no error.

    It is tn_find_func, of tenon/module.h."""


def tn_find_global(m: Module, name: str) -> Global | None:
    """These return a zeroed handle when the name is not of that kind, which is no error.

    It is tn_find_global, of tenon/module.h."""


def tn_is_defined(m: Module, symbol: Symbol) -> bool:
    """Whether it has a body or a value, is being built, or is another name for a symbol.

    It is tn_is_defined, of tenon/module.h."""


def tn_symbol_type(m: Module, symbol: Symbol) -> Type:
    """A function's signature, or the type of a global's value.

    It is tn_symbol_type, of tenon/module.h."""


def tn_struct(cx: Context, name: str, layout: LayoutLike, fields: Fields) -> Type:
    """In one call.

    It is tn_struct, of tenon/record.h."""


def tn_union(cx: Context, name: str, layout: LayoutLike, fields: Fields) -> Type:
    """In one call.

    It is tn_union, of tenon/record.h."""


def tn_tagged_union(cx: Context, name: str, fields: Fields) -> Type:
    """Its tag is an enum with the fields' names, numbered from 0.

    It is tn_tagged_union, of tenon/record.h."""


def tn_tuple(cx: Context, layout: LayoutLike, types: Iterable[TypeLike]) -> Type:
    """A struct without a name, whose fields are "0", "1" and so on. Equal lists give one type.

    It is tn_tuple, of tenon/record.h."""


def tn_enum(
    cx: Context,
    name: str,
    integer: TypeLike,
    enumerators: Iterable[Enumerator],
    exhaustive: bool,
) -> Type:
    """An exhaustive enum holds only its listed values, and lends the others to optionals and tags.

    It is tn_enum, of tenon/record.h."""


def tn_name_enum_value(cx: Context, enumeration: TypeLike, value: int, name: str) -> None:
    """What a debugger calls a value of an enum that is not exhaustive; nothing else sees the name.
    It is for names that are known only once the program has been read, such as those of error
    codes.

    It is tn_name_enum_value, of tenon/record.h."""


def tn_record(
    cx: Context,
    kind: KindLike,
    name: str,
    *,
    layout: LayoutLike | None = None,
    alignment: int = 0,
    max_alignment: int = 0,
    c_packed: bool = False,
    location: Location | None = None,
    lazy_fields: Callable[[Type], object] | None = None,
    lazy_witnesses: Callable[[Type], object] | None = None,
) -> Type:
    """Names a struct, union or tagged union whose fields are still to come.

    `alignment`: raises the record's own

    `max_alignment`: caps each field's, as `#pragma pack(n)` does

    `c_packed`: as `__attribute__((packed))` on the record does

    `lazy_witnesses`: may call tn_set_witnesses

    It is tn_record, of tenon/record.h."""


def tn_add_field(
    cx: Context,
    record: TypeLike,
    name: str | None,
    type: TypeLike,
    *,
    alignment: int = 0,
    is_bit_field: bool = False,
    bit_width: int = 0,
    has_offset: bool = False,
    offset: int = 0,
    location: Location | None = None,
    lazy_alignment: Callable[[], int] | None = None,
    min_alignment: int = 0,
    c_packed: bool = False,
) -> bool:
    """In steps: for recursive types, fields with options, and fields known later.

    `alignment`: replaces the type's own, up or down

    `is_bit_field`: a C bit-field of `bit_width` bits, which may be unnamed or zero-width

    `has_offset`: the field lies at `offset` bytes

    `location`: the default is the record's

    `min_alignment`: as `aligned(n)` on the field, which only raises

    `c_packed`: as `packed` on the field

    It is tn_add_field, of tenon/record.h."""


def tn_set_backing(cx: Context, record: TypeLike, backing: TypeLike) -> bool:
    """States a packed record's backing integer, or the enum that tags a tagged union. The enum
    names exactly the union's fields, in their order.

    It is tn_set_backing, of tenon/record.h."""


def tn_finish_record(cx: Context, record: TypeLike) -> bool:
    """In steps: for recursive types, fields with options, and fields known later.

    It is tn_finish_record, of tenon/record.h."""


def tn_typedef(
    cx: Context,
    name: str,
    type: TypeLike,
    *,
    alignment: int = 0,
    location: Location | None = None,
) -> Type:
    """Another name for any type, finished or not. It is the same type to every call, and questions
    answer with the plain one. A debugger shows the name on the fields, locals, globals and
    functions that are declared with it, also within a pointer, an array or a signature.

    An alignment holds for such fields, locals and globals, for arrays of the typedef, for pointers
    and slices to it, and for tn_align_of.

    `alignment`: as `aligned(n)` on a typedef, which raises or lowers; no size changes

    It is tn_typedef, of tenon/record.h."""


def tn_layout_of(cx: Context, record: TypeLike) -> Layout:
    """Questions.

    It is tn_layout_of, of tenon/record.h."""


def tn_field_count(cx: Context, record: TypeLike) -> int:
    """These three also take an enum, whose fields are its enumerators.

    It is tn_field_count, of tenon/record.h."""


def tn_field_name(cx: Context, record: TypeLike, index: int) -> str | None:
    """These three also take an enum, whose fields are its enumerators.

    It is tn_field_name, of tenon/record.h."""


def tn_find_field(cx: Context, record: TypeLike, name: str) -> int:
    """Returns -1 when there is no such field, which is no error.

    It is tn_find_field, of tenon/record.h."""


def tn_enumerator_value(cx: Context, enumeration: TypeLike, index: int) -> int:
    """Questions.

    It is tn_enumerator_value, of tenon/record.h."""


def tn_field_type(cx: Context, record: TypeLike, index: int) -> Type:
    """Questions.

    It is tn_field_type, of tenon/record.h."""


def tn_field_alignment(cx: Context, record: TypeLike, index: int) -> int:
    """Questions.

    It is tn_field_alignment, of tenon/record.h."""


def tn_offset_of(cx: Context, record: TypeLike, index: int) -> int:
    """Questions.

    It is tn_offset_of, of tenon/record.h."""


def tn_field_bit_offset(cx: Context, record: TypeLike, index: int) -> int:
    """Bits count from a packed record's lowest; in any other record, in the order C fills them.

    It is tn_field_bit_offset, of tenon/record.h."""


def tn_field_bit_size(cx: Context, record: TypeLike, index: int) -> int:
    """Questions.

    It is tn_field_bit_size, of tenon/record.h."""


def tn_tag_layout_of(cx: Context, type: TypeLike) -> TagLayout:
    """Where a tagged union or an optional keeps its tag.

    It is tn_tag_layout_of, of tenon/record.h."""


def tn_host_type(cx: Context, type: int) -> Type:
    """The Tenon type that matches a descriptor of a host's type. Equal descriptions give one type.

    It is tn_host_type, of tenon/derive.h."""


def tn_host_const(m: Module, type: int, value: int) -> Const:
    """The value at `value`, as a constant of that type. What its pointers reach is copied into
    unnamed globals, each address once, so lists, shared nodes and cycles keep their shape.

    It is tn_host_const, of tenon/derive.h."""


def tn_host_array(m: Module, element: int, values: int, count: int) -> Const:
    """An array of `count` such values.

    It is tn_host_array, of tenon/derive.h."""


def tn_host_bind(m: Module, address: int, pointer: Const) -> None:
    """From now on a host pointer with this address converts to the constant `pointer`, whose type
    must fit. Pointers to functions and to void have no other conversion.

    It is tn_host_bind, of tenon/derive.h."""


def tn_const_as(m: Module, type: TypeLike, constant: Const) -> Const:
    """Gives `constant` back if it can stand for a `type`, and is an error otherwise. A pointer is
    wrapped where the type is an optional of it.

    It is tn_const_as, of tenon/derive.h."""


def tn_catch_new(b: Builder, type: TypeLike) -> Block:
    """Catches a thrown value of this type, which is its parameter. In any module or library, two
    types are the same if their names and layouts are.

    It is tn_catch_new, of tenon/exception.h."""


def tn_catch_all_new(b: Builder) -> Block:
    """Catches the exceptions of every language. Its parameter is the exception, to be given to
    tn_rethrow or tn_release_exception, once.

    It is tn_catch_all_new, of tenon/exception.h."""


def tn_cleanup_new(b: Builder) -> Block:
    """Runs for every exception that passes, and ends in tn_resume. Its parameters are the
    exception and its selector, an i32.

    It is tn_cleanup_new, of tenon/exception.h."""


def tn_set_handler(b: Builder, handler: Block | None) -> None:
    """Chooses the handler for the calls, throws and checks that are built from now on, whatever
    their block; a zeroed block is none. Under a handler each of them continues in a block of its
    own making, and a tail call is an error.

    It is tn_set_handler, of tenon/exception.h."""


def tn_current_handler(b: Builder) -> Block | None:
    """Handlers.

    It is tn_current_handler, of tenon/exception.h."""


def tn_exception_type(cx: Context) -> Type:
    """The type of an exception: a pointer to void, which is the unwinder's `_Unwind_Exception *`.

    It is tn_exception_type, of tenon/exception.h."""


def tn_throw(b: Builder, value: Operand) -> None:
    """The value moves to whoever catches it. If no handler would, nothing is unwound, and it
    panics.

    It is tn_throw, of tenon/exception.h."""


def tn_rethrow(b: Builder, exception: Operand) -> None:
    """Throws again an exception that was caught.

    It is tn_rethrow, of tenon/exception.h."""


def tn_resume(b: Builder, cleanup: Block) -> None:
    """Ends a cleanup: its exception goes on to the handler that the cleanup lies within.

    It is tn_resume, of tenon/exception.h."""


def tn_release_exception(b: Builder, exception: Operand) -> None:
    """Ends an exception's life, and destroys its value as tn_destroy would.

    It is tn_release_exception, of tenon/exception.h."""


def tn_set_personality(b: Builder, personality: Func) -> None:
    """Names the routine that reads this function's tables, such as __gxx_personality_v0, before
    the function's first handler is made. Its signature does not matter.

    It is tn_set_personality, of tenon/exception.h."""


def tn_catch_foreign_new(b: Builder, type_info: Global) -> Block:
    """Catches what that routine matches with `type_info`, such as C++'s _ZTIi for an int. Its
    parameter is the exception, which C++ wants given to __cxa_begin_catch.

    It is tn_catch_foreign_new, of tenon/exception.h."""


def tn_landing_new(b: Builder, clauses: Iterable[Clause]) -> Block:
    """A handler that lies within no other, with one clause or more, tried in order. Its parameters
    are the exception and the selector, an i32 that tells which clause matched.

    It is tn_landing_new, of tenon/exception.h."""


def tn_selector_value(b: Builder, type_info: Global) -> Value:
    """The selector that a catch clause for `type_info` gives in this function.

    It is tn_selector_value, of tenon/exception.h."""


def tn_resume_with(b: Builder, exception: Operand, selector: Operand) -> None:
    """Ends the block: an exception that matched no clause goes on to the function's caller.

    It is tn_resume_with, of tenon/exception.h."""


def tn_set_explainer(
    m: Module,
    *,
    explain: Callable[[int], Explanation] | None = None,
    part: Callable[[int, int], int] | None = None,
) -> None:
    """Call it before the rest, and before the module makes a descriptor.

    It is tn_set_explainer, of tenon/explain.h."""


def tn_explain_type(m: Module, type: TypeLike, own: int) -> None:
    """The own type that `type` has wherever nothing gives it another.

    It is tn_explain_type, of tenon/explain.h."""


def tn_explain_function(m: Module, function: Func, own: int) -> None:
    """The own type of a function's signature, for tables and entry points.

    It is tn_explain_function, of tenon/explain.h."""


def tn_explain_global(m: Module, global_: Global, own: int) -> None:
    """The own type of a variable or a constant, for tables.

    It is tn_explain_global, of tenon/explain.h."""


def tn_explained_descriptor(m: Module, type: TypeLike, own: int) -> Global:
    """As tn_descriptor_global, tn_metadata_value and tn_call_generic, with an own type for each
    type.

    It is tn_explained_descriptor, of tenon/explain.h."""


def tn_explained_metadata(b: Builder, type: TypeLike, own: int) -> Value:
    """What a front end's own types say that their Tenon types do not: which errors a code can be,
    that an array ends in a sentinel, that an integer holds a float.

    It is tn_explained_metadata, of tenon/explain.h."""


def tn_call_explained(
    b: Builder,
    callee: Func,
    types: Iterable[TypeLike],
    own: Iterable[int],
    args: Iterable[Operand] = (),
) -> Value:
    """What a front end's own types say that their Tenon types do not: which errors a code can be,
    that an array ends in a sentinel, that an integer holds a float.

    It is tn_call_explained, of tenon/explain.h."""


def tn_update_errors(m: Module) -> None:
    """Asks again for the errors of each set that has a descriptor. It is for sets that are known
    only once the program has been read.

    It is tn_update_errors, of tenon/explain.h."""


def tn_type_parameter(cx: Context, name: str) -> Type:
    """Stands for any type that has a size.

    It is tn_type_parameter, of tenon/generic.h."""


def tn_count_parameter(cx: Context, name: str) -> Type:
    """Stands for any count. A count has a type's handle, so that one list can hold both.

    It is tn_count_parameter, of tenon/generic.h."""


def tn_count(cx: Context, count: int) -> Type:
    """Parameters.

    It is tn_count, of tenon/generic.h."""


def tn_array_counted(cx: Context, element: TypeLike, count: TypeLike) -> Type:
    """Dependent types.

    It is tn_array_counted, of tenon/generic.h."""


def tn_count_of(cx: Context, array: TypeLike) -> Type:
    """The length of any array, as a count.

    It is tn_count_of, of tenon/generic.h."""


def tn_generic_record(
    cx: Context,
    kind: KindLike,
    name: str,
    parameters: Iterable[TypeLike],
    *,
    layout: LayoutLike | None = None,
    alignment: int = 0,
    max_alignment: int = 0,
    c_packed: bool = False,
    location: Location | None = None,
    lazy_fields: Callable[[Type], object] | None = None,
    lazy_witnesses: Callable[[Type], object] | None = None,
) -> Type:
    """As tn_record, for one whose fields mention `parameters`; the result stands for `Name(T)`
    itself. The parameters are added to a name that mentions none of them.

    `alignment`: raises the record's own

    `max_alignment`: caps each field's, as `#pragma pack(n)` does

    `c_packed`: as `__attribute__((packed))` on the record does

    `lazy_witnesses`: may call tn_set_witnesses

    It is tn_generic_record, of tenon/generic.h."""


def tn_generic_signature(cx: Context, parameters: Iterable[TypeLike], signature: TypeLike) -> Type:
    """The type of a function that is generic over `parameters`, which include all that `signature`
    mentions.

    It is tn_generic_signature, of tenon/generic.h."""


def tn_instantiate(cx: Context, generic: TypeLike, arguments: Iterable[TypeLike]) -> Type:
    """A generic record or signature with an argument for each parameter; they may be dependent.
    Equal arguments give one type.

    It is tn_instantiate, of tenon/generic.h."""


def tn_is_dynamic(cx: Context, type: TypeLike) -> bool:
    """Asking a dynamic type for its size, alignment or offsets is an error; see tn_size_value.

    It is tn_is_dynamic, of tenon/generic.h."""


def tn_raw_bytes(cx: Context, size: int, alignment: int) -> Type:
    """Raw layouts: storage that cannot be copied, and lends no niche.

    It is tn_raw_bytes, of tenon/generic.h."""


def tn_raw_like(cx: Context, like: TypeLike, moves_as_like: bool) -> Type:
    """Raw layouts: storage that cannot be copied, and lends no niche.

    It is tn_raw_like, of tenon/generic.h."""


def tn_raw_like_array(cx: Context, like: TypeLike, count: TypeLike, moves_as_like: bool) -> Type:
    """Raw layouts: storage that cannot be copied, and lends no niche.

    It is tn_raw_like_array, of tenon/generic.h."""


def tn_raw_contents(b: Builder, raw: Place | Global) -> Place:
    """The contents, as the like type or as an array of it or of bytes.

    It is tn_raw_contents, of tenon/generic.h."""


def tn_set_witnesses(
    m: Module,
    record: TypeLike,
    *,
    copy: Func | None = None,
    take: Func | None = None,
    destroy: Func | None = None,
    non_copyable: bool = False,
) -> bool:
    """Call it before the witnesses are first needed, or from the record's `lazy_witnesses`.

    `copy`: fn (to: *Record, from: *const Record) void

    `take`: fn (to: *Record, from: *Record) void

    `destroy`: fn (*Record) void

    It is tn_set_witnesses, of tenon/generic.h."""


def tn_witness_flags(cx: Context, type: TypeLike) -> int:
    """The tn_witness_flag that hold whatever the type's parameters turn out to be.

    It is tn_witness_flags, of tenon/generic.h."""


def tn_copy(b: Builder, to: Place | Global, from_: Place | Global) -> None:
    """These run the witnesses, where tn_load and tn_store move bytes alone. `to` holds no value
    before a copy or a take; `from` holds none after a take. Copying a non-copyable type is an
    error, or a panic where that shows only at run time.

    It is tn_copy, of tenon/generic.h."""


def tn_take(b: Builder, to: Place | Global, from_: Place | Global) -> None:
    """These run the witnesses, where tn_load and tn_store move bytes alone. `to` holds no value
    before a copy or a take; `from` holds none after a take. Copying a non-copyable type is an
    error, or a panic where that shows only at run time.

    It is tn_take, of tenon/generic.h."""


def tn_destroy(b: Builder, place: Place | Global) -> None:
    """These run the witnesses, where tn_load and tn_store move bytes alone. `to` holds no value
    before a copy or a take; `from` holds none after a take. Copying a non-copyable type is an
    error, or a panic where that shows only at run time.

    It is tn_destroy, of tenon/generic.h."""


def tn_assign_copy(b: Builder, to: Place | Global, from_: Place | Global) -> None:
    """These destroy the value in `to` first, which must not own `from`. Given one place twice,
    they do nothing.

    It is tn_assign_copy, of tenon/generic.h."""


def tn_assign_take(b: Builder, to: Place | Global, from_: Place | Global) -> None:
    """These destroy the value in `to` first, which must not own `from`. Given one place twice,
    they do nothing.

    It is tn_assign_take, of tenon/generic.h."""


def tn_size_value(b: Builder, type: TypeLike) -> Value:
    """In a function.

    It is tn_size_value, of tenon/generic.h."""


def tn_align_value(b: Builder, type: TypeLike) -> Value:
    """In a function.

    It is tn_align_value, of tenon/generic.h."""


def tn_offset_value(b: Builder, record: TypeLike, index: int) -> Value:
    """In a function.

    It is tn_offset_value, of tenon/generic.h."""


def tn_count_value(b: Builder, count: TypeLike) -> Value:
    """In a function.

    It is tn_count_value, of tenon/generic.h."""


def tn_metadata_value(b: Builder, type: TypeLike) -> Value:
    """The address of the type's tn_metadata, as a `*const void`.

    It is tn_metadata_value, of tenon/generic.h."""


def tn_call_generic(
    b: Builder,
    callee: Func,
    types: Iterable[TypeLike],
    args: Iterable[Operand] = (),
) -> Value:
    """Calls a generic function with `types` for its parameters. tn_call does the same, and infers
    them from the values; a parameter that no value shows must be one of the caller's own.

    It is tn_call_generic, of tenon/generic.h."""


def tn_library_open(path: Path) -> Library:
    """Loads the shared library that is at `path` now, which runs its initialisers. The file may
    then be changed. Opening an unchanged one that is open gives the same code. NULL on failure.

    It is tn_library_open, of tenon/runtime.h."""


def tn_library_read(path: Path) -> Library:
    """Reads the table from an ELF, Mach-O, PE or WebAssembly file for any target, and runs none of
    its code. The functions have no addresses. NULL on failure.

    It is tn_library_read, of tenon/runtime.h."""


def tn_library_close(library: Library) -> None:
    """Its table, descriptors, functions and generic metadata go with it.

    It is tn_library_close, of tenon/runtime.h."""


def tn_library_table(library: Library) -> int:
    """One of version 1 has empty lists where that version has none.

    It is tn_library_table, of tenon/runtime.h."""


def tn_lookup(table: int, name: str, signature: int) -> int:
    """The function, if its signature matches; `signature` describes a function or a pointer to
    one. The table may be a library's, or one that is linked in or that a JIT holds.

    It is tn_lookup, of tenon/runtime.h."""


def tn_lookup_type(table: int, name: str) -> int:
    """NULL when the table lists no such type.

    It is tn_lookup_type, of tenon/runtime.h."""


def tn_descriptors_match(expected: int, actual: int) -> bool:
    """Whether two types agree in everything but their names, behind pointers too. If not, the
    problem names the first parameter or field that differs.

    It is tn_descriptors_match, of tenon/runtime.h."""


def tn_format_value(type: int, value: int, text: int, capacity: int) -> int:
    """Writes the value as `Vec2{ .x = 1.5, .y = 2 }`. As snprintf does, it writes at most
    `capacity` bytes with a zero among them, and returns the length of the whole text.

    It is tn_format_value, of tenon/runtime.h."""


def tn_print_value(type: int, value: int) -> None:
    """The same text, to standard output.

    It is tn_print_value, of tenon/runtime.h."""


def tn_values_equal(type: int, a: int, b: int) -> bool:
    """Padding and inactive variants do not count, and floats compare as numbers. Also false if
    memory runs out, which only values with many pointers need.

    It is tn_values_equal, of tenon/runtime.h."""


def tn_check_encodable(type: int) -> Status:
    """If the type has no encoding, the problem names the part of it that has none.

    It is tn_check_encodable, of tenon/runtime.h."""


def tn_encode(type: int, value: int) -> tuple[Status, BytesRecord]:
    """Borsh.

    It is tn_encode, of tenon/runtime.h."""


def tn_decode(type: int, bytes: Bytes, value: int) -> tuple[Status, int]:
    """Reads exactly `length` bytes into `value`. After a failure there is no storage to release.

    It is tn_decode, of tenon/runtime.h."""


def tn_storage_release(storage: int) -> None:
    """Borsh.

    It is tn_storage_release, of tenon/runtime.h."""


def tn_call_guarded(function: Callable[[], object]) -> Status:
    """Calls `function(data)`, and returns TN_STATUS_OK or TN_STATUS_PANIC. On WASI a panic still
    traps.

    It is tn_call_guarded, of tenon/guard.h."""


def tn_guard_next(guard: int, function: int) -> int:
    """Gives a stand-in for `function`, whatever its signature. Cast it to that signature and call
    it once, at once and on this thread. After a panic it returns too: a number or a pointer is
    then zero, and any other result means nothing. No frame of the caller's is skipped, so this is
    the form for Rust, Python and their like. On Windows the function may take up to 255 arguments.

    It is tn_guard_next, of tenon/guard.h."""


def tn_import_llvm(
    m: Module,
    bytes: Bytes,
    *,
    name: str | None = None,
    omit_lines: bool = False,
    omit_promises: bool = False,
    alias_classes: bool = False,
) -> bool:
    """Reads bitcode or text. Its external names become the module's: it can define what the front
    end has declared, and use what that defines, if their types travel alike. The bytes may be
    freed afterwards. After a failure the module has a part of the input, and should be released.

    LLVM reads in a process of its own, so that no input can end this one.

    `name`: of the input, for messages

    `omit_lines`: Each leaves out what costs time, and would go unused: line tables without
    `debug_info`, and what only an optimiser reads at TN_O0.

    `alias_classes`: Makes alias classes of the type-based alias metadata. No other class is
    related to them, so this is for an import that shares no memory with the module's other
    classes.

    It is tn_import_llvm, of tenon/import.h."""


def tn_llvm_triple(cx: Context, bytes: Bytes) -> str:
    """The triple that such an input names, which is empty if it names none; NULL after an error.
    The text lives as long as the context, whose own target does not matter.

    It is tn_llvm_triple, of tenon/import.h."""


def tn_chosen_backend(
    cx: Context,
    *,
    optimization: OptimizationLike | None = None,
    backend: BackendLike | None = None,
    debug_info: bool = False,
    threads: int = 0,
    progress: Callable[[int, int], object] | None = None,
    debug_folder: Path | None = None,
    separate_sections: bool = False,
    keep_frame_pointers: bool = False,
    skipped_passes: str | None = None,
    shown_passes: str | None = None,
) -> Backend:
    """The back end that makes machine code under these options; never the default.

    `threads`: the default is one a core; the output does not depend on it

    `debug_folder`: Where debug information says that relative source paths start. The default is
    the current folder; with "." the output is the same wherever it is built.

    `separate_sections`: Gives each function and global a section of its own, which a linker's
    --gc-sections drops if nothing uses it. tn_emit's own linking then does so.

    `keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers that
    walk the stack.

    `skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
    commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after each of
    the second.

    `shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
    commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after each of
    the second.

    It is tn_chosen_backend, of tenon/output.h."""


def tn_emit(
    m: Module,
    format: FormatLike,
    path: Path,
    *,
    optimization: OptimizationLike | None = None,
    backend: BackendLike | None = None,
    debug_info: bool = False,
    threads: int = 0,
    progress: Callable[[int, int], object] | None = None,
    debug_folder: Path | None = None,
    separate_sections: bool = False,
    keep_frame_pointers: bool = False,
    skipped_passes: str | None = None,
    shown_passes: str | None = None,
    inputs: Iterable[Path] | None = None,
    libraries: Iterable[str] | None = None,
    library_folders: Iterable[Path] | None = None,
    link_statically: bool = False,
    driver: Path | None = None,
    arguments: Iterable[str] | None = None,
) -> bool:
    """On failure `path` is left as it was. It may not lead to a file that the build reads or
    names: one given to tn_source_file, an input, a header or a library. An executable or shared
    library gets libc, libm and, if it uses any of it, Tenon's runtime.

    `threads`: the default is one a core; the output does not depend on it

    `debug_folder`: Where debug information says that relative source paths start. The default is
    the current folder; with "." the output is the same wherever it is built.

    `separate_sections`: Gives each function and global a section of its own, which a linker's
    --gc-sections drops if nothing uses it. tn_emit's own linking then does so.

    `keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers that
    walk the stack.

    `skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
    commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after each of
    the second.

    `shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
    commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after each of
    the second.

    `inputs`: C sources, objects, archives and shared libraries

    `link_statically`: For another machine's Linux this is also the default, unless a shared
    library is named.

    `driver`: The C compiler that links: one program, by name or path. The default is cc for the
    host and clang with lld for any other target.

    `arguments`: Further words for the driver, such as "-Iinclude" or "-Wl,-rpath,$ORIGIN". They go
    last.

    It is tn_emit, of tenon/output.h."""


def tn_emit_with_companion(
    m: Module,
    format: FormatLike,
    path: Path,
    companion_path: Path,
    bytes: Bytes | str,
    *,
    optimization: OptimizationLike | None = None,
    backend: BackendLike | None = None,
    debug_info: bool = False,
    threads: int = 0,
    progress: Callable[[int, int], object] | None = None,
    debug_folder: Path | None = None,
    separate_sections: bool = False,
    keep_frame_pointers: bool = False,
    skipped_passes: str | None = None,
    shown_passes: str | None = None,
    inputs: Iterable[Path] | None = None,
    libraries: Iterable[str] | None = None,
    library_folders: Iterable[Path] | None = None,
    link_statically: bool = False,
    driver: Path | None = None,
    arguments: Iterable[str] | None = None,
) -> bool:
    """As tn_emit, and writes `bytes`, such as a depfile's, to a second file under the same rules.
    Neither file is replaced until both are ready.

    `threads`: the default is one a core; the output does not depend on it

    `debug_folder`: Where debug information says that relative source paths start. The default is
    the current folder; with "." the output is the same wherever it is built.

    `separate_sections`: Gives each function and global a section of its own, which a linker's
    --gc-sections drops if nothing uses it. tn_emit's own linking then does so.

    `keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers that
    walk the stack.

    `skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
    commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after each of
    the second.

    `shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
    commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after each of
    the second.

    `inputs`: C sources, objects, archives and shared libraries

    `link_statically`: For another machine's Linux this is also the default, unless a shared
    library is named.

    `driver`: The C compiler that links: one program, by name or path. The default is cc for the
    host and clang with lld for any other target.

    `arguments`: Further words for the driver, such as "-Iinclude" or "-Wl,-rpath,$ORIGIN". They go
    last.

    It is tn_emit_with_companion, of tenon/output.h."""


def tn_emit_to_memory(
    m: Module,
    format: FormatLike,
    *,
    optimization: OptimizationLike | None = None,
    backend: BackendLike | None = None,
    debug_info: bool = False,
    threads: int = 0,
    progress: Callable[[int, int], object] | None = None,
    debug_folder: Path | None = None,
    separate_sections: bool = False,
    keep_frame_pointers: bool = False,
    skipped_passes: str | None = None,
    shown_passes: str | None = None,
) -> bytes:
    """As tn_emit, for the formats that need no linker.

    `threads`: the default is one a core; the output does not depend on it

    `debug_folder`: Where debug information says that relative source paths start. The default is
    the current folder; with "." the output is the same wherever it is built.

    `separate_sections`: Gives each function and global a section of its own, which a linker's
    --gc-sections drops if nothing uses it. tn_emit's own linking then does so.

    `keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers that
    walk the stack.

    `skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
    commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after each of
    the second.

    `shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
    commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after each of
    the second.

    It is tn_emit_to_memory, of tenon/output.h."""


def tn_list_headers(
    m: Module,
    *,
    optimization: OptimizationLike | None = None,
    backend: BackendLike | None = None,
    debug_info: bool = False,
    threads: int = 0,
    progress: Callable[[int, int], object] | None = None,
    debug_folder: Path | None = None,
    separate_sections: bool = False,
    keep_frame_pointers: bool = False,
    skipped_passes: str | None = None,
    shown_passes: str | None = None,
    inputs: Iterable[Path] | None = None,
    libraries: Iterable[str] | None = None,
    library_folders: Iterable[Path] | None = None,
    link_statically: bool = False,
    driver: Path | None = None,
    arguments: Iterable[str] | None = None,
) -> list[str]:
    """For a depfile: gives `receiver` the path of each header that a C source among the inputs
    includes, as tn_emit would find it. The system's headers are left out.

    `threads`: the default is one a core; the output does not depend on it

    `debug_folder`: Where debug information says that relative source paths start. The default is
    the current folder; with "." the output is the same wherever it is built.

    `separate_sections`: Gives each function and global a section of its own, which a linker's
    --gc-sections drops if nothing uses it. tn_emit's own linking then does so.

    `keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers that
    walk the stack.

    `skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
    commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after each of
    the second.

    `shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
    commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after each of
    the second.

    `inputs`: C sources, objects, archives and shared libraries

    `link_statically`: For another machine's Linux this is also the default, unless a shared
    library is named.

    `driver`: The C compiler that links: one program, by name or path. The default is cc for the
    host and clang with lld for any other target.

    `arguments`: Further words for the driver, such as "-Iinclude" or "-Wl,-rpath,$ORIGIN". They go
    last.

    It is tn_list_headers, of tenon/output.h."""


def tn_compile_ahead(
    m: Module,
    *,
    optimization: OptimizationLike | None = None,
    backend: BackendLike | None = None,
    debug_info: bool = False,
    threads: int = 0,
    progress: Callable[[int, int], object] | None = None,
    debug_folder: Path | None = None,
    separate_sections: bool = False,
    keep_frame_pointers: bool = False,
    skipped_passes: str | None = None,
    shown_passes: str | None = None,
) -> None:
    """Lets other threads compile each function as it ends, while the front end goes on. A later
    tn_emit or tn_jit_add with the same options uses their work; the result is the same without it.
    LLVM needs the whole module, so for it they only load the library.

    `threads`: the default is one a core; the output does not depend on it

    `debug_folder`: Where debug information says that relative source paths start. The default is
    the current folder; with "." the output is the same wherever it is built.

    `separate_sections`: Gives each function and global a section of its own, which a linker's
    --gc-sections drops if nothing uses it. tn_emit's own linking then does so.

    `keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers that
    walk the stack.

    `skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
    commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after each of
    the second.

    `shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
    commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after each of
    the second.

    It is tn_compile_ahead, of tenon/output.h."""


def tn_compile_once(
    m: Module,
    *,
    optimization: OptimizationLike | None = None,
    backend: BackendLike | None = None,
    debug_info: bool = False,
    threads: int = 0,
    progress: Callable[[int, int], object] | None = None,
    debug_folder: Path | None = None,
    separate_sections: bool = False,
    keep_frame_pointers: bool = False,
    skipped_passes: str | None = None,
    shown_passes: str | None = None,
) -> None:
    """The same, with a promise that saves time and much memory: the module will only become
    machine code, with these options. At TN_O0 and without debug information, the direct back end
    then frees each function's IR once it has its code, and on one thread it works within tn_end.

    What needs the IR is then TN_ERROR_STATE: other options or formats, saving, joining, tiers,
    replaceable functions, a table for reloading, code that needs LLVM, and dropping a function
    that has ended.

    `threads`: the default is one a core; the output does not depend on it

    `debug_folder`: Where debug information says that relative source paths start. The default is
    the current folder; with "." the output is the same wherever it is built.

    `separate_sections`: Gives each function and global a section of its own, which a linker's
    --gc-sections drops if nothing uses it. tn_emit's own linking then does so.

    `keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers that
    walk the stack.

    `skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
    commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after each of
    the second.

    `shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
    commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after each of
    the second.

    It is tn_compile_once, of tenon/output.h."""


def tn_jit_new(
    cx: Context,
    *,
    optimization: OptimizationLike | None = None,
    backend: BackendLike | None = None,
    debug_info: bool = False,
    threads: int = 0,
    progress: Callable[[int, int], object] | None = None,
    debug_folder: Path | None = None,
    separate_sections: bool = False,
    keep_frame_pointers: bool = False,
    skipped_passes: str | None = None,
    shown_passes: str | None = None,
) -> Jit:
    """`cx` becomes the JIT's own context. Every thread that uses the JIT calls its allocator.

    `threads`: the default is one a core; the output does not depend on it

    `debug_folder`: Where debug information says that relative source paths start. The default is
    the current folder; with "." the output is the same wherever it is built.

    `separate_sections`: Gives each function and global a section of its own, which a linker's
    --gc-sections drops if nothing uses it. tn_emit's own linking then does so.

    `keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers that
    walk the stack.

    `skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
    commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after each of
    the second.

    `shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
    commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after each of
    the second.

    It is tn_jit_new, of tenon/jit.h."""


def tn_jit_new_with(
    cx: Context,
    *,
    optimization: OptimizationLike | None = None,
    backend: BackendLike | None = None,
    debug_info: bool = False,
    threads: int = 0,
    progress: Callable[[int, int], object] | None = None,
    debug_folder: Path | None = None,
    separate_sections: bool = False,
    keep_frame_pointers: bool = False,
    skipped_passes: str | None = None,
    shown_passes: str | None = None,
    tiered: bool = False,
    hot_count: int = 0,
    perf_map: bool = False,
    jitdump: bool = False,
    cache_folder: Path | None = None,
    cache_limit: int = 0,
    refuses_constructors: bool = False,
    loose_host_types: bool = False,
) -> Jit:
    """Compiling modules into the running process.

    `threads`: the default is one a core; the output does not depend on it

    `debug_folder`: Where debug information says that relative source paths start. The default is
    the current folder; with "." the output is the same wherever it is built.

    `separate_sections`: Gives each function and global a section of its own, which a linker's
    --gc-sections drops if nothing uses it. tn_emit's own linking then does so.

    `keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers that
    walk the stack.

    `skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
    commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after each of
    the second.

    `shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
    commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after each of
    the second.

    `tiered`: tn_jit_add compiles at TN_O0, and a thread of the JIT's compiles the functions that
    turn out hot again: at TN_O1, and then at the level of the compile options if that is higher.

    `hot_count`: the calls and turns of loops that make a function hot; by default 1000

    `perf_map`: For Linux's perf. TENON_PERF=map or TENON_PERF=jitdump in the environment sets one
    too. The second brings debug information with it, for its lines.

    `jitdump`: For Linux's perf. TENON_PERF=map or TENON_PERF=jitdump in the environment sets one
    too. The second brings debug information with it, for its lines.

    `cache_folder`: Where compiled code is kept, and found again by any process of this user that
    adds an equal module in the same way. It is made if need be, and no other user may be able to
    write there.

    `cache_limit`: in bytes; by default 256 MiB

    `refuses_constructors`: Code with a constructor or a destructor is an error, so none runs until
    the host calls it.

    `loose_host_types`: The types of the host's lookups and definitions say only what C's can, as
    with tn_lookup. Records match by their structure, a pointer matches one that is optional or not
    and to one item or many, and a pointer to void matches one to an opaque type.

    It is tn_jit_new_with, of tenon/jit.h."""


def tn_jit_release(jit: Jit) -> None:
    """Code that was not given to tn_code_keep goes on working until that is released too, on the
    tier that it has reached.

    It is tn_jit_release, of tenon/jit.h."""


def tn_jit_define_function(jit: Jit, name: str, signature: TypeLike, function: int) -> bool:
    """These offer a host's function or variable to the modules added later. An import of another
    type is an error. They use the JIT's own context.

    It is tn_jit_define_function, of tenon/jit.h."""


def tn_jit_define_global(jit: Jit, name: str, type: TypeLike, address: int) -> bool:
    """These offer a host's function or variable to the modules added later. An import of another
    type is an error. They use the JIT's own context.

    It is tn_jit_define_global, of tenon/jit.h."""


def tn_jit_add(jit: Jit, m: Module) -> Code:
    """Compiles and loads a module, or returns NULL and leaves the JIT as it was. Its imports are
    looked for among the code already added, then the host's definitions, then Tenon's runtime, the
    process's symbols and libm. It uses the module's context, which the code keeps alive. Types of
    two contexts must agree in their structure.

    Exporting a name that other code exports is an error, with two exceptions. A weak symbol yields
    to the other. A function first defined as TN_FUNC_REPLACEABLE gets the new body, for all its
    callers and pointers, and keeps it even if the new code is released.

    A module that has such a function may be added again while its earlier code is held. It keeps
    its globals and the addresses of its functions. A module's constructors run here, once.

    It is tn_jit_add, of tenon/jit.h."""


def tn_jit_add_with(
    jit: Jit,
    m: Module,
    *,
    optimization: OptimizationLike | None = None,
    backend: BackendLike | None = None,
    debug_info: bool = False,
    threads: int = 0,
    progress: Callable[[int, int], object] | None = None,
    debug_folder: Path | None = None,
    separate_sections: bool = False,
    keep_frame_pointers: bool = False,
    skipped_passes: str | None = None,
    shown_passes: str | None = None,
) -> Code:
    """The same, with other options than the JIT's, and never in tiers.

    `threads`: the default is one a core; the output does not depend on it

    `debug_folder`: Where debug information says that relative source paths start. The default is
    the current folder; with "." the output is the same wherever it is built.

    `separate_sections`: Gives each function and global a section of its own, which a linker's
    --gc-sections drops if nothing uses it. tn_emit's own linking then does so.

    `keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers that
    walk the stack.

    `skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
    commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after each of
    the second.

    `shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
    commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after each of
    the second.

    It is tn_jit_add_with, of tenon/jit.h."""


def tn_jit_add_helpers(
    jit: Jit,
    m: Module,
    *,
    optimization: OptimizationLike | None = None,
    backend: BackendLike | None = None,
    debug_info: bool = False,
    threads: int = 0,
    progress: Callable[[int, int], object] | None = None,
    debug_folder: Path | None = None,
    separate_sections: bool = False,
    keep_frame_pointers: bool = False,
    skipped_passes: str | None = None,
    shown_passes: str | None = None,
) -> Code:
    """As tn_jit_add_with; null options are the JIT's. Modules that are added later, and optimised,
    may inline its functions and see its constants. They still share its variables, and each
    function still has one address.

    `threads`: the default is one a core; the output does not depend on it

    `debug_folder`: Where debug information says that relative source paths start. The default is
    the current folder; with "." the output is the same wherever it is built.

    `separate_sections`: Gives each function and global a section of its own, which a linker's
    --gc-sections drops if nothing uses it. tn_emit's own linking then does so.

    `keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers that
    walk the stack.

    `skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
    commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after each of
    the second.

    `shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
    commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after each of
    the second.

    It is tn_jit_add_helpers, of tenon/jit.h."""


def tn_jit_add_object(jit: Jit, cx: Context, bytes: Bytes) -> Code:
    """Loads what tn_emit wrote as TN_FORMAT_OBJECT, as it would the module. It uses `cx`. An
    object has no types, so its imports and exports match any. The bytes are needed only during the
    call.

    It is tn_jit_add_object, of tenon/jit.h."""


def tn_code_was_cached(code: Code) -> bool:
    """Whether it came from the cache folder. It uses no context.

    It is tn_code_was_cached, of tenon/jit.h."""


def tn_code_release(code: Code) -> None:
    """Frees its names for other modules at once. It stays loaded while other code needs it. Then
    its exit handlers and destructors run, which otherwise they do at the process's exit. Like the
    next three, it uses no context.

    It is tn_code_release, of tenon/jit.h."""


def tn_code_keep(code: Code) -> None:
    """Hands the code to its JIT, and tn_jit_release then releases it too.

    It is tn_code_keep, of tenon/jit.h."""


def tn_jit_pin(jit: Jit) -> Pin:
    """While a pin lasts, no code is unloaded that was released or replaced after it was made. So a
    thread that holds one may look up and call what other threads are releasing. Any thread may
    release it. NULL when memory runs out.

    It is tn_jit_pin, of tenon/jit.h."""


def tn_pin_release(pin: Pin) -> None:
    """Compiling modules into the running process.

    It is tn_pin_release, of tenon/jit.h."""


def tn_code_function(code: Code, name: str, signature: TypeLike) -> int:
    """An exported function or global, or NULL and an error unless it has exactly that type. Of a
    thread-local it is the calling thread's copy. They use the context of the code's module.

    It is tn_code_function, of tenon/jit.h."""


def tn_code_global(code: Code, name: str, type: TypeLike) -> int:
    """Compiling modules into the running process.

    It is tn_code_global, of tenon/jit.h."""


def tn_code_symbol_type(code: Code, name: str) -> Type:
    """The type that those two want for an export, as tn_symbol_type gave it. It is an error for
    code from tn_jit_add_object.

    It is tn_code_symbol_type, of tenon/jit.h."""


def tn_code_global_flags(code: Code, name: str) -> int:
    """The tn_global_flag of such an export, and so whether the host may write to it.

    It is tn_code_global_flags, of tenon/jit.h."""


def tn_jit_function(jit: Jit, name: str, signature: TypeLike) -> int:
    """The same lookups, among all the code that has not been released and the host's definitions.
    The first two use the JIT's own context.

    It is tn_jit_function, of tenon/jit.h."""


def tn_jit_global(jit: Jit, name: str, type: TypeLike) -> int:
    """Compiling modules into the running process.

    It is tn_jit_global, of tenon/jit.h."""


def tn_jit_function_in(jit: Jit, cx: Context, name: str, signature: TypeLike) -> int:
    """Compiling modules into the running process.

    It is tn_jit_function_in, of tenon/jit.h."""


def tn_jit_global_in(jit: Jit, cx: Context, name: str, type: TypeLike) -> int:
    """Compiling modules into the running process.

    It is tn_jit_global_in, of tenon/jit.h."""


def tn_code_request_tier(code: Code, name: str | None, level: OptimizationLike) -> bool:
    """Has an exported function, or with a null name every function, compiled in the background. A
    function only moves up, and the levels above TN_O1 count as one. Like the next, it uses the
    context of the code's module.

    It is tn_code_request_tier, of tenon/jit.h."""


def tn_code_await_tiers(code: Code) -> bool:
    """Waits for all that was asked for or has turned out hot. False if some of it has failed to
    compile since the last wait; those functions go on as they were.

    It is tn_code_await_tiers, of tenon/jit.h."""


def tn_code_cancel_tiers(code: Code) -> None:
    """From now on no function moves up, unless it is asked for again. It uses no context, and does
    not wait.

    It is tn_code_cancel_tiers, of tenon/jit.h."""


def tn_jit_locate(jit: Jit, address: int) -> CodeSite | None:
    """False if the address is in none of the JIT's functions, which is no error. For a return
    address, ask about the byte before it. It uses no context, and is not for a signal's handler.

    It is tn_jit_locate, of tenon/jit.h."""


def tn_code_locate(code: Code, name: str) -> CodeSite | None:
    """The start of the body that an exported function has now. It uses the code's context.

    It is tn_code_locate, of tenon/jit.h."""


def tn_set_group(m: Module, symbol: Symbol, group: str) -> None:
    """Puts a definition in a group, which a linker keeps or drops whole: of the groups of one name
    in several modules it keeps the first. Only its own members may refer to an internal one. A
    TN_LINKAGE_DISCARDABLE symbol that is given no group is in the one of its own name. On Windows
    a group has the name of one of its members, and Mach-O has no groups.

    It is tn_set_group, of tenon/linkage.h."""


def tn_keep(m: Module, symbol: Symbol) -> None:
    """The definition stays in the program though nothing refers to it, whatever the optimiser and
    a linker's --gc-sections would do. Duplicates of a discardable one are still dropped.

    It is tn_keep, of tenon/linkage.h."""


def tn_add_constructor(m: Module, function: Func, priority: int) -> None:
    """The function takes and returns nothing. It runs when the program starts, or its library or
    JIT code is loaded: the lower priorities first, and within one in the order of these calls. If
    it is in a group it runs only for the group that is kept.

    It is tn_add_constructor, of tenon/linkage.h."""


def tn_add_destructor(m: Module, function: Func, priority: int) -> None:
    """The same, at the exit or the unloading, and in the opposite order.

    It is tn_add_destructor, of tenon/linkage.h."""


def tn_set_thread_model(m: Module, global_: Global, model: ThreadModelLike) -> None:
    """It matters only in ELF files.

    It is tn_set_thread_model, of tenon/linkage.h."""


def tn_complete(m: Module, symbol: Symbol, type: TypeLike) -> None:
    """Gives a symbol that is not yet defined its full type, as `int a[3]` does after `extern int
    a[]`. A global was declared as an opaque type, or as an array of no elements of the same type.
    A function was declared with the same result and no parameters, as `int f()` is. What was built
    before keeps the type that it saw.

    It is tn_complete, of tenon/linkage.h."""


def tn_asm(
    b: Builder,
    text: str,
    operands: Iterable[AsmOperand] = (),
    clobbers: str | None = None,
    flags: int = 0,
) -> None:
    """Runs `text`, in which `$0` or `${0:k}` stands for the first operand and `$$` for a dollar
    sign. `clobbers` lists what else it changes, as in "rcx,r11,cc,memory", and may be NULL.

        tn_asm_operand operands[] = {{"+r", .place = sum}, {"ri", .value = step}};
        tn_asm(b, "addl $1, $0", operands, 2, "cc", 0);

    It is tn_asm, of tenon/machine.h."""


def tn_intrinsic(b: Builder, name: str, result: TypeLike, args: Iterable[Operand] = ()) -> Value:
    """Calls the intrinsic that LLVM knows by `name`, such as "llvm.x86.sse42.crc32.32.8". The
    ending that spells an overloaded one's types may be left out. `result` is void, a scalar, a
    vector, or a struct with a field for each of several results. An immediate argument must be a
    constant.

    It is tn_intrinsic, of tenon/machine.h."""


def tn_set_features(m: Module, function: Func, features: str | None) -> None:
    """Compiles one function with these features, such as "+avx2,+fma", after the context's own;
    NULL takes them back. It is then inlined only where they hold. Its arguments and result, and
    those of its calls, travel as they do without them.

    It is tn_set_features, of tenon/machine.h."""


def tn_binary(b: Builder, op: OpLike, mode: ModeLike, x: Operand, y: Operand) -> Value:
    """Arithmetic, comparisons and casts.

    It is tn_binary, of tenon/operation.h."""


def tn_binary_flagged(b: Builder, op: OpLike, x: Operand, y: Operand) -> tuple[Value, Value]:
    """Gives the wrapped result, and in `fault` a bool that tells whether there was one. After a
    division by zero the result is `x`.

    It is tn_binary_flagged, of tenon/operation.h."""


def tn_binary_or_jump(b: Builder, op: OpLike, x: Operand, y: Operand, on_fault: Block) -> Value:
    """Jumps to `on_fault` if there is one, and otherwise goes on in a new block.

    It is tn_binary_or_jump, of tenon/operation.h."""


def tn_add(b: Builder, x: Operand, y: Operand) -> Value:
    """Short for tn_binary with TN_CHECKED.

    It is tn_add, of tenon/operation.h."""


def tn_sub(b: Builder, x: Operand, y: Operand) -> Value:
    """Short for tn_binary with TN_CHECKED.

    It is tn_sub, of tenon/operation.h."""


def tn_mul(b: Builder, x: Operand, y: Operand) -> Value:
    """Short for tn_binary with TN_CHECKED.

    It is tn_mul, of tenon/operation.h."""


def tn_div(b: Builder, x: Operand, y: Operand) -> Value:
    """Short for tn_binary with TN_CHECKED.

    It is tn_div, of tenon/operation.h."""


def tn_rem(b: Builder, x: Operand, y: Operand) -> Value:
    """Short for tn_binary with TN_CHECKED.

    It is tn_rem, of tenon/operation.h."""


def tn_negate(b: Builder, mode: ModeLike, x: Operand) -> Value:
    """Arithmetic, comparisons and casts.

    It is tn_negate, of tenon/operation.h."""


def tn_unary(b: Builder, op: UnaryOpLike, x: Operand) -> Value:
    """The three counts of bits have the unsigned type of the operand's width.

    It is tn_unary, of tenon/operation.h."""


def tn_multiply_add(b: Builder, x: Operand, y: Operand, z: Operand) -> Value:
    """x * y + z, rounded once.

    It is tn_multiply_add, of tenon/operation.h."""


def tn_set_fast_math(b: Builder, fast: bool) -> None:
    """Lets the optimiser treat the float operations built from now on as exact, finite algebra.

    It is tn_set_fast_math, of tenon/operation.h."""


def tn_compare(b: Builder, comparison: ComparisonLike, x: Operand, y: Operand) -> Value:
    """Integers, floats and pointers have an order, in which an optional pointer's null comes
    first; bools, enums and packed records are only equal or not. A NaN is unequal to everything.

    It is tn_compare, of tenon/operation.h."""


def tn_select(b: Builder, condition: Operand, if_true: Operand, if_false: Operand) -> Value:
    """The condition is a bool, or for vectors a vector of them.

    It is tn_select, of tenon/operation.h."""


def tn_cast(b: Builder, mode: ModeLike, type: TypeLike, x: Operand) -> Value:
    """Keeps the meaning: between integers and floats, from a bool to an integer, and between an
    enum and an integer. A float loses its fraction. It is a fault when the type cannot hold the
    value; TN_WRAPPING keeps an integer's low bits and saturates a float, with 0 for a NaN.

    It is tn_cast, of tenon/operation.h."""


def tn_cast_flagged(b: Builder, type: TypeLike, x: Operand) -> tuple[Value, Value]:
    """Casts.

    It is tn_cast_flagged, of tenon/operation.h."""


def tn_bit_cast(b: Builder, type: TypeLike, x: Operand) -> Value:
    """Keeps the bits, between types of one bit size; a vector's is here that of its lanes alone.
    This is also the cast between pointers, optional pointers and usize, and between slices, whose
    length it leaves alone.

    It is tn_bit_cast, of tenon/operation.h."""


def tn_freeze(b: Builder, x: Operand) -> Value:
    """A bool, integer, float or pointer as it is. An undefined one becomes some value of its type,
    the same at every use.

    It is tn_freeze, of tenon/operation.h."""


def tn_splat(b: Builder, vector: TypeLike, lane: Operand) -> Value:
    """Vectors.

    It is tn_splat, of tenon/operation.h."""


def tn_replace_lane(b: Builder, vector: Operand, index: Operand, lane: Operand) -> Value:
    """Vectors.

    It is tn_replace_lane, of tenon/operation.h."""


def tn_shuffle(b: Builder, x: Operand, y: Operand, lanes: Iterable[int]) -> Value:
    """Picks `count` lanes. Those of `y`, which has the type of `x`, are numbered after those of
    `x`.

    It is tn_shuffle, of tenon/operation.h."""


def tn_reduce(b: Builder, op: OpLike, vector: Operand) -> Value:
    """Combines the lanes from first to last with add, multiply (both wrap), min, max, and, or,
    xor.

    It is tn_reduce, of tenon/operation.h."""


def tn_local(b: Builder, type: TypeLike, name: str | None = None) -> Place:
    """A stack slot with undefined contents. The name is for a debugger, and may be NULL.

    It is tn_local, of tenon/place.h."""


def tn_local_aligned(b: Builder, type: TypeLike, name: str | None, alignment: int) -> Place:
    """Where places come from.

    It is tn_local_aligned, of tenon/place.h."""


def tn_local_from(b: Builder, type: TypeLike, name: str | None, value: Operand) -> Place:
    """A local that starts as `value`. An aggregate that the last call made, such as a function's
    result, becomes the local without a copy. So in a loop, making it may not use the last turn's
    local.

    It is tn_local_from, of tenon/place.h."""


def tn_global_place(b: Builder, global_: Global) -> Place:
    """Where places come from.

    It is tn_global_place, of tenon/place.h."""


def tn_deref(b: Builder, pointer: Operand) -> Place:
    """What a pointer points to; for a many-item pointer, the first item.

    It is tn_deref, of tenon/place.h."""


def tn_place_at(
    b: Builder,
    pointer: Operand,
    offset: int,
    type: TypeLike,
    alignment: int = 0,
) -> Place:
    """A `type` that lies `offset` bytes from where any pointer points, for a front end whose
    memory has no types. An alignment of zero is the type's own. It is const or volatile as the
    pointer is.

    It is tn_place_at, of tenon/place.h."""


def tn_value_place(b: Builder, value: Operand) -> Place:
    """A const place that holds the value, until the function returns or makes the value again.

    It is tn_value_place, of tenon/place.h."""


def tn_result_place(b: Builder) -> Place:
    """Where the function's result can be built; returning a load of it then copies nothing.

    It is tn_result_place, of tenon/place.h."""


def tn_stack_allocate(b: Builder, element: TypeLike, count: Operand) -> Value:
    """Stack memory for `count` items, as a many-item pointer. It lasts until the function returns,
    or until tn_stack_restore is given a mark that tn_stack_save made earlier.

    It is tn_stack_allocate, of tenon/place.h."""


def tn_stack_allocate_aligned(
    b: Builder,
    element: TypeLike,
    count: Operand,
    alignment: int,
) -> Value:
    """The alignment is a power of two. If it is above the element's own, the pointer's type says
    so.

    It is tn_stack_allocate_aligned, of tenon/place.h."""


def tn_stack_save(b: Builder) -> Value:
    """Where places come from.

    It is tn_stack_save, of tenon/place.h."""


def tn_stack_restore(b: Builder, mark: Operand) -> None:
    """Where places come from.

    It is tn_stack_restore, of tenon/place.h."""


def tn_field(b: Builder, aggregate: Place | Global, name: str) -> Place:
    """A field of a struct, union or slice. A tagged union's tag is neither checked nor set.

    It is tn_field, of tenon/place.h."""


def tn_field_at(b: Builder, aggregate: Place | Global, index: int) -> Place:
    """Places within places.

    It is tn_field_at, of tenon/place.h."""


def tn_payload(b: Builder, optional: Place | Global) -> Place:
    """The payload of an optional. Its tag is neither checked nor set.

    It is tn_payload, of tenon/place.h."""


def tn_element(b: Builder, array: Place | Global, index: Operand) -> Place:
    """An element of an array or vector, by an integer of any type. Only a constant index is
    checked, and none into an array of no elements, which serves as C's flexible array member.

    It is tn_element, of tenon/place.h."""


def tn_index(b: Builder, pointer: Operand, index: Operand) -> Place:
    """An element behind a slice, a many-item pointer, or a pointer to an array or vector.

    It is tn_index, of tenon/place.h."""


def tn_volatile(b: Builder, place: Place | Global) -> Place:
    """The same place, volatile, as are the places within it and a pointer to it. A bit range is
    read and written by way of all its host's bytes.

    It is tn_volatile, of tenon/place.h."""


def tn_place_type(b: Builder, place: Place | Global) -> Type:
    """Places within places.

    It is tn_place_type, of tenon/place.h."""


def tn_address(b: Builder, place: Place | Global) -> Value:
    """A pointer whose type carries all that the place knows.

    It is tn_address, of tenon/place.h."""


def tn_advance(b: Builder, pointer: Operand, count: Operand) -> Value:
    """A many-item pointer, or an optional one, moved by `count` items, which is signed or not as
    its type is. Null is the address zero, before and after.

    It is tn_advance, of tenon/place.h."""


def tn_pointer_difference(b: Builder, x: Operand, y: Operand) -> Value:
    """How many items `x` lies after `y`, as an isize: C's `x - y`. They are pointers to one type
    that has a size, or optional ones, and a whole number of items apart. Null is the address zero.

    It is tn_pointer_difference, of tenon/place.h."""


def tn_load(b: Builder, place: Place | Global) -> Value:
    """A loaded aggregate is a snapshot; it is copied only if its source may change before its use.

    It is tn_load, of tenon/place.h."""


def tn_store(b: Builder, place: Place | Global, value: Operand) -> None:
    """Reading and writing.

    It is tn_store, of tenon/place.h."""


def tn_load_tag(b: Builder, place: Place | Global) -> Value:
    """As tn_tag, without reading the payload.

    It is tn_load_tag, of tenon/place.h."""


def tn_set_tag(b: Builder, place: Place | Global, index: int) -> None:
    """Makes field `index` of a tagged union the active one; for an optional, 0 is null and 1 is
    not. The payload is undefined after this, so write it afterwards.

    It is tn_set_tag, of tenon/place.h."""


def tn_memory_copy(b: Builder, to: Place | Global, from_: Place | Global, count: Operand) -> None:
    """These work on `count` items, the first of which is the given place. The two ranges of a copy
    are the same or apart; those of a move may overlap.

    It is tn_memory_copy, of tenon/place.h."""


def tn_memory_move(b: Builder, to: Place | Global, from_: Place | Global, count: Operand) -> None:
    """These work on `count` items, the first of which is the given place. The two ranges of a copy
    are the same or apart; those of a move may overlap.

    It is tn_memory_move, of tenon/place.h."""


def tn_memory_fill(b: Builder, to: Place | Global, item: Operand, count: Operand) -> None:
    """These work on `count` items, the first of which is the given place. The two ranges of a copy
    are the same or apart; those of a move may overlap.

    It is tn_memory_fill, of tenon/place.h."""


def tn_atomic_load(b: Builder, place: Place | Global, ordering: OrderingLike) -> Value:
    """Atomics.

    It is tn_atomic_load, of tenon/place.h."""


def tn_atomic_store(
    b: Builder,
    place: Place | Global,
    value: Operand,
    ordering: OrderingLike,
) -> None:
    """Atomics.

    It is tn_atomic_store, of tenon/place.h."""


def tn_atomic_update(
    b: Builder,
    op: AtomicOpLike,
    place: Place | Global,
    operand: Operand,
    ordering: OrderingLike,
) -> Value:
    """Both return what the place held before. `exchanged` may be NULL.

    It is tn_atomic_update, of tenon/place.h."""


def tn_atomic_compare_exchange(
    b: Builder,
    place: Place | Global,
    expected: Operand,
    desired: Operand,
    on_success: OrderingLike,
    on_failure: OrderingLike,
) -> tuple[Value, Value]:
    """Both return what the place held before. `exchanged` may be NULL.

    It is tn_atomic_compare_exchange, of tenon/place.h."""


def tn_atomic_fence(b: Builder, ordering: OrderingLike) -> None:
    """Atomics.

    It is tn_atomic_fence, of tenon/place.h."""


def tn_assume(b: Builder, condition: Operand) -> None:
    """The bool is true whenever control gets here.

    It is tn_assume, of tenon/promise.h."""


def tn_assume_range(b: Builder, value: Operand, first: Operand, last: Operand) -> None:
    """Whenever control gets here, the integer or enum is from `first` to `last`, both included.
    They are constants of its type. If `last` is the lower, the range wraps around the type's ends.
    This tells an optimiser most when it comes right after the tn_load of the value.

    It is tn_assume_range, of tenon/promise.h."""


def tn_begin_lifetime(b: Builder, local: Place | Global) -> None:
    """For lifetimes that do not nest as scopes do. The place is that of a local which was made
    outside any scope. Once either call has named it, it is used only after a beginning and before
    the next end, and each beginning makes its contents undefined.

    It is tn_begin_lifetime, of tenon/promise.h."""


def tn_end_lifetime(b: Builder, local: Place | Global) -> None:
    """Promises to the optimiser.

    It is tn_end_lifetime, of tenon/promise.h."""


def tn_alias_class_new(m: Module, parent: AliasClass | None = None) -> AliasClass:
    """Each call makes a new one. `parent` may be zeroed. A tree has at most 255 levels.

    It is tn_alias_class_new, of tenon/promise.h."""


def tn_load_in_class(b: Builder, place: Place | Global, alias_class: AliasClass) -> Value:
    """As tn_load and tn_store. The class is ignored for a bit range, which shares its bytes with
    others, and for an aggregate that is copied whole.

    It is tn_load_in_class, of tenon/promise.h."""


def tn_store_in_class(
    b: Builder,
    place: Place | Global,
    value: Operand,
    alias_class: AliasClass,
) -> None:
    """Alias classes.

    It is tn_store_in_class, of tenon/promise.h."""


def tn_descriptor_type(cx: Context) -> Type:
    """The Tenon type of a tn_descriptor.

    It is tn_descriptor_type, of tenon/reflect.h."""


def tn_descriptor_global(m: Module, type: TypeLike) -> Global:
    """The constant global that holds the descriptor of `type`; the same one each time. It resolves
    every type that `type` reaches.

    It is tn_descriptor_global, of tenon/reflect.h."""


def tn_print_line(b: Builder, value: Operand) -> None:
    """Writes a value of any type and a newline to standard output, as tn_print_value does.

    It is tn_print_line, of tenon/reflect.h."""


def tn_add_table(m: Module) -> Global:
    """Exports, as "tenon_table", a tn_table of the exported functions, of the variables that have
    a name, exported or not, and of the types that those and tn_descriptor_global reach.

    It is tn_add_table, of tenon/reflect.h."""


def tn_set_table_name(m: Module, symbol: Symbol, name: str | None) -> None:
    """The name by which the module's next version knows a variable, a constant or a function. It
    is otherwise the symbol's own, or else its name in the source. Equal names are numbered, in the
    order of these calls and then of their symbols. NULL leaves a variable out of the table.

    It is tn_set_table_name, of tenon/reflect.h."""


def tn_set_default(m: Module, record: TypeLike, index: int, value: Const) -> None:
    """What a struct's field holds in data that was made before the struct had it.

    It is tn_set_default, of tenon/reflect.h."""


def tn_add_rename(m: Module, owner: str | None, from_: str, to: str | None) -> None:
    """Says that what an earlier version called `from` is now `to`, as tn_reloadable_rename does.

    It is tn_add_rename, of tenon/reflect.h."""


def tn_add_entry_point(m: Module, name: str, functions: Iterable[Func] | None = None) -> Func:
    """Exports a tn_entry_point that calls the given named functions, or with a null list every
    export but main. A parameter or result that has no Borsh encoding is an error that names it. On
    wasm32, where a host cannot call malloc, NAME_allocate(size) and NAME_free(pointer) are
    exported too.

    It is tn_add_entry_point, of tenon/reflect.h."""


def tn_c_header(m: Module) -> str:
    """The text of a header that declares the exports to C and C++. It lives as long as the module.

    It is tn_c_header, of tenon/reflect.h."""


def tn_reloadable_open(path: Path) -> Reloadable:
    """As tn_library_open, except that its variables are its own, however often the file is opened.

    It is tn_reloadable_open, of tenon/reload.h."""


def tn_reloadable_close(library: Reloadable) -> None:
    """It releases the objects that are left.

    It is tn_reloadable_close, of tenon/reload.h."""


def tn_reloadable_table(library: Reloadable) -> int:
    """The table, and each address and descriptor in it, last until the next reload.

    It is tn_reloadable_table, of tenon/reload.h."""


def tn_reloadable_lookup(library: Reloadable, name: str, signature: int) -> int:
    """As tn_lookup, but the result reaches the newest code until the library is closed, and a
    version that lacks the function or does not match `signature` is refused. So `signature` must
    last as long, unless it is the function's own. A `void *` in it matches a pointer to anything.

    It is tn_reloadable_lookup, of tenon/reload.h."""


def tn_lookup_variable(table: int, name: str, type: int) -> int:
    """A variable of any table, if it matches `type`; of a thread-local, the calling thread's copy.

    It is tn_lookup_variable, of tenon/reload.h."""


def tn_reload(library: Reloadable) -> ReloadOutcome:
    """Switches to the version that the file holds now, and unloads the former. No thread may be in
    the library's code. A witness that panics cannot be undone: the reload is then done all the
    same, and the problem has TN_STATUS_PANIC.

    It is tn_reload, of tenon/reload.h."""


def tn_jit_add_reloadable(jit: Jit, m: Module) -> Reloadable:
    """The same for modules, which only libtenon has.

    It is tn_jit_add_reloadable, of tenon/reload.h."""


def tn_jit_reload(library: Reloadable, m: Module) -> bool:
    """As tn_reload, to the version that `m` is. The JIT has not been released.

    It is tn_jit_reload, of tenon/reload.h."""


def tn_object_new(library: Reloadable, type: int, count: int) -> int:
    """Each field starts as its default, or else as zero.

    It is tn_object_new, of tenon/reload.h."""


def tn_object_register(library: Reloadable, type: int, address: int, count: int) -> int:
    """For the host's own memory, which may not overlap another object. If the layout changes, the
    values move to memory of the runtime's, and the host's is left for the host to free.

    It is tn_object_register, of tenon/reload.h."""


def tn_object_release(object: int) -> None:
    """It destroys the values, through their witnesses, unless they were registered.

    It is tn_object_release, of tenon/reload.h."""


def tn_object_address(object: int) -> int:
    """Ask again after each reload.

    It is tn_object_address, of tenon/reload.h."""


def tn_object_type(object: int) -> int:
    """Objects: data outside the library that a reload carries over.

    It is tn_object_type, of tenon/reload.h."""


def tn_object_at(library: Reloadable, address: int) -> int:
    """The object that holds the address, or NULL.

    It is tn_object_at, of tenon/reload.h."""


def tn_reloadable_rename(
    library: Reloadable,
    owner: str | None,
    from_: str,
    to: str | None,
) -> bool:
    """The field or variant `from` of the type `owner` is now `to`, which may be a path such as
    "position.x". Without an owner it is a variable, a constant, a function or a type. Without `to`
    it is gone, and no rename is inferred. A version that it does not suit ignores it.

    It is tn_reloadable_rename, of tenon/reload.h."""


def tn_reloadable_convert(
    library: Reloadable,
    name: str,
    converter: Callable[[UnfitValue], object],
) -> bool:
    """`name` is a variable's, a type's, or a field's as in "Player.hp". If nothing converts a
    value, the one that holds it is offered in turn. The latest converter is asked first.

    It is tn_reloadable_convert, of tenon/reload.h."""


def tn_reloadable_changes(library: Reloadable) -> int:
    """Those of the latest reload that was done; they last until the next.

    It is tn_reloadable_changes, of tenon/reload.h."""


def tn_compare_tables(from_: int, to: int) -> int:
    """What a reload from one table to the other would find. They may have been only read, and need
    not outlast the result.

    It is tn_compare_tables, of tenon/reload.h."""


def tn_changes_release(changes: int) -> None:
    """What changed.

    It is tn_changes_release, of tenon/reload.h."""


def tn_clock() -> float:
    """A steady clock, in seconds from an arbitrary moment.

    It is tn_clock, of tenon/report.h."""


def tn_module_add_timing(m: Module, phase: PhaseLike, timing: Timing) -> None:
    """Adds to the phase's time.

    It is tn_module_add_timing, of tenon/report.h."""


def tn_module_timing(m: Module, phase: PhaseLike) -> Timing:
    """Covers every compilation of the module so far.

    It is tn_module_timing, of tenon/report.h."""


def tn_module_counter(m: Module, counter: CounterLike) -> int:
    """Where a module's compilation spent its time, and how much it made.

    It is tn_module_counter, of tenon/report.h."""


def tn_visit_roots(visit: Callable[[int], object]) -> int:
    """Calls `visit` once for each root in the calling thread's frames and in the exceptions it
    threw, and returns how many there were. Each address stays good until its frame next runs.
    `visit` may be NULL. It is called with no lock held.

    It is tn_visit_roots, of tenon/roots.h."""


def tn_module_save(m: Module) -> bytes:
    """Gives `receiver` the module, which must pass tn_module_check, in a form that every later
    release loads. tn_emit with TN_FORMAT_MODULE writes the same bytes to a file.

    Types are saved as far as they have been resolved. What a callback has not yet been asked stays
    unknown, and asking the loaded type for it is an error.

    It is tn_module_save, of tenon/saved.h."""


def tn_module_load(cx: Context, bytes: Bytes) -> Module:
    """A new module, which can be compiled, joined, added to and saved like any other. Its records,
    enums and opaque types are new ones. The context has the target that it was saved for. Bytes
    that are truncated, altered or anything but a saved module are a TN_ERROR_ARGUMENT.

    It is tn_module_load, of tenon/saved.h."""


def tn_saved_options(bytes: Bytes) -> ContextOptions | None:
    """Sets the `target`, `cpu` and `features` to those of the context that saved the module; they
    point into `bytes`. False, with nothing set, if the bytes do not begin as a saved module does.

    It is tn_saved_options, of tenon/saved.h."""


def tn_module_join(m: Module, other: Module) -> bool:
    """Copies all of `other` into `m`, and joins their names as a linker would, so that a call from
    one to the other can be inlined. `other` must pass tn_module_check. It may belong to any
    context with the same target, and does not change. The handles of `m` stay valid.

    Two definitions of a name are an error unless one yields, and so are two types for it that
    differ in structure. Then `m` is as it was. Internal names never clash.

    It is tn_module_join, of tenon/saved.h."""


class ContextMethods(Object):
    def routes_of(self, signature: TypeLike, tail: Iterable[TypeLike] = ()) -> CallRoutes:
        """The answer lives as long as the context; it is NULL after an error. `tail` may give the
        promoted types of a variadic call's further arguments, which then follow the signature's
        own. A signature with TN_SIGNATURE_TAIL is an error, since its routes may change in any
        release.

        It is tn_routes_of, of tenon/abi.h."""

    def __init__(
        self,
        *,
        target: str | None = None,
        cpu: str | None = None,
        features: str | None = None,
    ) -> None:
        """Returns NULL only when memory runs out. With an unknown target the context has an error
        that lists the known ones. Every call takes a null context, module or builder as a failure.

        `target`: a triple in any usual spelling; the default is the host

        `cpu`: such as "znver3" or "native"; the default is the target's baseline

        `features`: such as "+avx2,-fma"

        It is tn_context_new, of tenon/context.h."""

    @property
    def target(self) -> Target:
        """Targets.

        It is tn_context_target, of tenon/context.h."""

    def source_file(self, path: Path) -> builtins.int:
        """Names a file for use in locations. The same path gives the same number.

        It is tn_source_file, of tenon/context.h."""

    def source_path(self, file: builtins.int) -> str | None:
        """Source files.

        It is tn_source_path, of tenon/context.h."""

    @property
    def void(self) -> Type:
        """Scalars.

        It is tn_void, of tenon/type.h."""

    @property
    def bool(self) -> Type:
        """Scalars.

        It is tn_bool, of tenon/type.h."""

    def int(self, bits: builtins.int) -> Type:
        """Up to 128 bits. An integer of no bits has no size, and its one value is 0.

        It is tn_int, of tenon/type.h."""

    def uint(self, bits: builtins.int) -> Type:
        """Scalars.

        It is tn_uint, of tenon/type.h."""

    def float(self, bits: builtins.int) -> Type:
        """32 or 64 bits; 16, 80 or 128 where the target's C has such a float, as `_Float16`, `long
        double` or `__float128`. Each operation rounds to its own type.

        It is tn_float, of tenon/type.h."""

    def complex(self, part: TypeLike) -> Type:
        """C's `_Complex` of a float: a struct with C layout and the fields "re" and "im", which is
        passed and returned as C passes a complex number. Equal parts give one type.

        It is tn_complex, of tenon/type.h."""

    @property
    def isize(self) -> Type:
        """The integers as wide as a pointer.

        It is tn_isize, of tenon/type.h."""

    @property
    def usize(self) -> Type:
        """Scalars.

        It is tn_usize, of tenon/type.h."""

    def c(self, which: CTypeLike) -> Type:
        """The type that a C type is on the target: TN_C_INT gives i32.

        It is tn_c, of tenon/type.h."""

    def opaque(self, name: str) -> Type:
        """A type of unknown size, usable only behind a pointer. Each call makes a new one.

        It is tn_opaque, of tenon/type.h."""

    def pointer_with(
        self,
        pointee: TypeLike | None,
        *,
        flags: builtins.int = 0,
        alignment: builtins.int = 0,
        bits: BitRange | None = None,
        lazy_pointee: Callable[[], TypeLike] | None = None,
        lazy_alignment: Callable[[], builtins.int] | None = None,
        location: Location | None = None,
    ) -> Type:
        """Pointers and slices.

        `flags`: tn_pointer_flag

        `alignment`: the default is the pointee's own

        `bits`: for a pointer to a packed field or a bit-field

        `lazy_pointee`: stands in for the `pointee` argument

        `location`: shown when a callback is part of a cycle

        It is tn_pointer_with, of tenon/type.h."""

    def slice_with(
        self,
        element: TypeLike | None,
        *,
        flags: builtins.int = 0,
        alignment: builtins.int = 0,
        bits: BitRange | None = None,
        lazy_pointee: Callable[[], TypeLike] | None = None,
        lazy_alignment: Callable[[], builtins.int] | None = None,
        location: Location | None = None,
    ) -> Type:
        """Pointers and slices.

        `flags`: tn_pointer_flag

        `alignment`: the default is the pointee's own

        `bits`: for a pointer to a packed field or a bit-field

        `lazy_pointee`: stands in for the `pointee` argument

        `location`: shown when a callback is part of a cycle

        It is tn_slice_with, of tenon/type.h."""

    def array(self, element: TypeLike, length: builtins.int) -> Type:
        """Arrays, vectors and optionals.

        It is tn_array, of tenon/type.h."""

    def array_lazy(
        self,
        element: TypeLike,
        length: Callable[[], builtins.int],
        location: Location | None = None,
    ) -> Type:
        """The array's alignment does not need its length.

        It is tn_array_lazy, of tenon/type.h."""

    def vector(self, element: TypeLike, lanes: builtins.int) -> Type:
        """Up to 2048 lanes of a bool, integer, float or pointer type, laid out as C's vectors are.
        A lane takes as many bytes as its type does alone.

        It is tn_vector, of tenon/type.h."""

    def optional(self, payload: TypeLike) -> Type:
        """A payload or null. Null takes one of the payload's unused values where it has any.

        It is tn_optional, of tenon/type.h."""

    def signature(
        self,
        result: TypeLike,
        params: Iterable[TypeLike] = (),
        flags: builtins.int = 0,
    ) -> Type:
        """A function type. It asks nothing of its parts until a function of it is built or called.

        It is tn_signature, of tenon/type.h."""

    def kind_of(self, type: TypeLike) -> Kind:
        """Questions.

        It is tn_kind_of, of tenon/type.h."""

    def same_type(self, a: TypeLike, b: TypeLike) -> builtins.bool:
        """Questions.

        It is tn_same_type, of tenon/type.h."""

    def type_name(self, type: TypeLike) -> str:
        """Such as "?*const [4]u8". The text lives as long as the context.

        It is tn_type_name, of tenon/type.h."""

    def size_of(self, type: TypeLike) -> builtins.int:
        """Questions.

        It is tn_size_of, of tenon/type.h."""

    def align_of(self, type: TypeLike) -> builtins.int:
        """Questions.

        It is tn_align_of, of tenon/type.h."""

    def bit_size_of(self, type: TypeLike) -> builtins.int:
        """The width of a scalar or a packed record; for other types, that of their size.

        It is tn_bit_size_of, of tenon/type.h."""

    def is_signed(self, type: TypeLike) -> builtins.bool:
        """Questions.

        It is tn_is_signed, of tenon/type.h."""

    def is_complex(self, type: TypeLike) -> builtins.bool:
        """Questions.

        It is tn_is_complex, of tenon/type.h."""

    def child_type(self, type: TypeLike) -> Type:
        """The pointee, element or payload; the integer under an enum or a packed record; the enum
        that tags a tagged union; a function's result.

        It is tn_child_type, of tenon/type.h."""

    def length_of(self, type: TypeLike) -> builtins.int:
        """Of an array or a vector.

        It is tn_length_of, of tenon/type.h."""

    def pointer_flags(self, type: TypeLike) -> builtins.int:
        """Of a pointer or a slice.

        It is tn_pointer_flags, of tenon/type.h."""

    def pointer_alignment(self, type: TypeLike) -> builtins.int:
        """Questions.

        It is tn_pointer_alignment, of tenon/type.h."""

    def pointer_bits(self, type: TypeLike) -> BitRange:
        """Questions.

        It is tn_pointer_bits, of tenon/type.h."""

    def signature_flags(self, type: TypeLike) -> builtins.int:
        """Of a function type.

        It is tn_signature_flags, of tenon/type.h."""

    def param_count(self, type: TypeLike) -> builtins.int:
        """Questions.

        It is tn_param_count, of tenon/type.h."""

    def param_type(self, type: TypeLike, index: builtins.int) -> Type:
        """Questions.

        It is tn_param_type, of tenon/type.h."""

    def module(self, name: str) -> Module:
        """A module holds functions, globals and constants.

        It is tn_module_new, of tenon/module.h."""

    def panic_signature(self) -> Type:
        """Functions.

        It is tn_panic_signature, of tenon/module.h."""

    def tagged_union(self, name: str, fields: Fields) -> Type:
        """Its tag is an enum with the fields' names, numbered from 0.

        It is tn_tagged_union, of tenon/record.h."""

    def tuple(self, layout: LayoutLike, types: Iterable[TypeLike]) -> Type:
        """A struct without a name, whose fields are "0", "1" and so on. Equal lists give one type.

        It is tn_tuple, of tenon/record.h."""

    def name_enum_value(self, enumeration: TypeLike, value: builtins.int, name: str) -> None:
        """What a debugger calls a value of an enum that is not exhaustive; nothing else sees the
        name. It is for names that are known only once the program has been read, such as those of
        error codes.

        It is tn_name_enum_value, of tenon/record.h."""

    def record(
        self,
        kind: KindLike,
        name: str,
        *,
        layout: LayoutLike | None = None,
        alignment: builtins.int = 0,
        max_alignment: builtins.int = 0,
        c_packed: builtins.bool = False,
        location: Location | None = None,
        lazy_fields: Callable[[Type], object] | None = None,
        lazy_witnesses: Callable[[Type], object] | None = None,
    ) -> Type:
        """Names a struct, union or tagged union whose fields are still to come.

        `alignment`: raises the record's own

        `max_alignment`: caps each field's, as `#pragma pack(n)` does

        `c_packed`: as `__attribute__((packed))` on the record does

        `lazy_witnesses`: may call tn_set_witnesses

        It is tn_record, of tenon/record.h."""

    def add_field(
        self,
        record: TypeLike,
        name: str | None,
        type: TypeLike,
        *,
        alignment: builtins.int = 0,
        is_bit_field: builtins.bool = False,
        bit_width: builtins.int = 0,
        has_offset: builtins.bool = False,
        offset: builtins.int = 0,
        location: Location | None = None,
        lazy_alignment: Callable[[], builtins.int] | None = None,
        min_alignment: builtins.int = 0,
        c_packed: builtins.bool = False,
    ) -> builtins.bool:
        """In steps: for recursive types, fields with options, and fields known later.

        `alignment`: replaces the type's own, up or down

        `is_bit_field`: a C bit-field of `bit_width` bits, which may be unnamed or zero-width

        `has_offset`: the field lies at `offset` bytes

        `location`: the default is the record's

        `min_alignment`: as `aligned(n)` on the field, which only raises

        `c_packed`: as `packed` on the field

        It is tn_add_field, of tenon/record.h."""

    def set_backing(self, record: TypeLike, backing: TypeLike) -> builtins.bool:
        """States a packed record's backing integer, or the enum that tags a tagged union. The enum
        names exactly the union's fields, in their order.

        It is tn_set_backing, of tenon/record.h."""

    def finish_record(self, record: TypeLike) -> builtins.bool:
        """In steps: for recursive types, fields with options, and fields known later.

        It is tn_finish_record, of tenon/record.h."""

    def typedef(
        self,
        name: str,
        type: TypeLike,
        *,
        alignment: builtins.int = 0,
        location: Location | None = None,
    ) -> Type:
        """Another name for any type, finished or not. It is the same type to every call, and
        questions answer with the plain one. A debugger shows the name on the fields, locals,
        globals and functions that are declared with it, also within a pointer, an array or a
        signature.

        An alignment holds for such fields, locals and globals, for arrays of the typedef, for
        pointers and slices to it, and for tn_align_of.

        `alignment`: as `aligned(n)` on a typedef, which raises or lowers; no size changes

        It is tn_typedef, of tenon/record.h."""

    def layout_of(self, record: TypeLike) -> Layout:
        """Questions.

        It is tn_layout_of, of tenon/record.h."""

    def field_count(self, record: TypeLike) -> builtins.int:
        """These three also take an enum, whose fields are its enumerators.

        It is tn_field_count, of tenon/record.h."""

    def field_name(self, record: TypeLike, index: builtins.int) -> str | None:
        """These three also take an enum, whose fields are its enumerators.

        It is tn_field_name, of tenon/record.h."""

    def find_field(self, record: TypeLike, name: str) -> builtins.int:
        """Returns -1 when there is no such field, which is no error.

        It is tn_find_field, of tenon/record.h."""

    def field_type(self, record: TypeLike, index: builtins.int) -> Type:
        """Questions.

        It is tn_field_type, of tenon/record.h."""

    def field_alignment(self, record: TypeLike, index: builtins.int) -> builtins.int:
        """Questions.

        It is tn_field_alignment, of tenon/record.h."""

    def offset_of(self, record: TypeLike, index: builtins.int) -> builtins.int:
        """Questions.

        It is tn_offset_of, of tenon/record.h."""

    def field_bit_offset(self, record: TypeLike, index: builtins.int) -> builtins.int:
        """Bits count from a packed record's lowest; in any other record, in the order C fills
        them.

        It is tn_field_bit_offset, of tenon/record.h."""

    def field_bit_size(self, record: TypeLike, index: builtins.int) -> builtins.int:
        """Questions.

        It is tn_field_bit_size, of tenon/record.h."""

    def tag_layout_of(self, type: TypeLike) -> TagLayout:
        """Where a tagged union or an optional keeps its tag.

        It is tn_tag_layout_of, of tenon/record.h."""

    def exception_type(self) -> Type:
        """The type of an exception: a pointer to void, which is the unwinder's `_Unwind_Exception
        *`.

        It is tn_exception_type, of tenon/exception.h."""

    def type_parameter(self, name: str) -> Type:
        """Stands for any type that has a size.

        It is tn_type_parameter, of tenon/generic.h."""

    def count_parameter(self, name: str) -> Type:
        """Stands for any count. A count has a type's handle, so that one list can hold both.

        It is tn_count_parameter, of tenon/generic.h."""

    def count(self, count: builtins.int) -> Type:
        """Parameters.

        It is tn_count, of tenon/generic.h."""

    def array_counted(self, element: TypeLike, count: TypeLike) -> Type:
        """Dependent types.

        It is tn_array_counted, of tenon/generic.h."""

    def count_of(self, array: TypeLike) -> Type:
        """The length of any array, as a count.

        It is tn_count_of, of tenon/generic.h."""

    def generic_record(
        self,
        kind: KindLike,
        name: str,
        parameters: Iterable[TypeLike],
        *,
        layout: LayoutLike | None = None,
        alignment: builtins.int = 0,
        max_alignment: builtins.int = 0,
        c_packed: builtins.bool = False,
        location: Location | None = None,
        lazy_fields: Callable[[Type], object] | None = None,
        lazy_witnesses: Callable[[Type], object] | None = None,
    ) -> Type:
        """As tn_record, for one whose fields mention `parameters`; the result stands for `Name(T)`
        itself. The parameters are added to a name that mentions none of them.

        `alignment`: raises the record's own

        `max_alignment`: caps each field's, as `#pragma pack(n)` does

        `c_packed`: as `__attribute__((packed))` on the record does

        `lazy_witnesses`: may call tn_set_witnesses

        It is tn_generic_record, of tenon/generic.h."""

    def generic_signature(self, parameters: Iterable[TypeLike], signature: TypeLike) -> Type:
        """The type of a function that is generic over `parameters`, which include all that
        `signature` mentions.

        It is tn_generic_signature, of tenon/generic.h."""

    def instantiate(self, generic: TypeLike, arguments: Iterable[TypeLike]) -> Type:
        """A generic record or signature with an argument for each parameter; they may be
        dependent. Equal arguments give one type.

        It is tn_instantiate, of tenon/generic.h."""

    def is_dynamic(self, type: TypeLike) -> builtins.bool:
        """Asking a dynamic type for its size, alignment or offsets is an error; see tn_size_value.

        It is tn_is_dynamic, of tenon/generic.h."""

    def raw_bytes(self, size: builtins.int, alignment: builtins.int) -> Type:
        """Raw layouts: storage that cannot be copied, and lends no niche.

        It is tn_raw_bytes, of tenon/generic.h."""

    def raw_like(self, like: TypeLike, moves_as_like: builtins.bool) -> Type:
        """Raw layouts: storage that cannot be copied, and lends no niche.

        It is tn_raw_like, of tenon/generic.h."""

    def raw_like_array(
        self,
        like: TypeLike,
        count: TypeLike,
        moves_as_like: builtins.bool,
    ) -> Type:
        """Raw layouts: storage that cannot be copied, and lends no niche.

        It is tn_raw_like_array, of tenon/generic.h."""

    def witness_flags(self, type: TypeLike) -> builtins.int:
        """The tn_witness_flag that hold whatever the type's parameters turn out to be.

        It is tn_witness_flags, of tenon/generic.h."""

    def llvm_triple(self, bytes: Bytes) -> str:
        """The triple that such an input names, which is empty if it names none; NULL after an
        error. The text lives as long as the context, whose own target does not matter.

        It is tn_llvm_triple, of tenon/import.h."""

    def chosen_backend(
        self,
        *,
        optimization: OptimizationLike | None = None,
        backend: BackendLike | None = None,
        debug_info: builtins.bool = False,
        threads: builtins.int = 0,
        progress: Callable[[builtins.int, builtins.int], object] | None = None,
        debug_folder: Path | None = None,
        separate_sections: builtins.bool = False,
        keep_frame_pointers: builtins.bool = False,
        skipped_passes: str | None = None,
        shown_passes: str | None = None,
    ) -> Backend:
        """The back end that makes machine code under these options; never the default.

        `threads`: the default is one a core; the output does not depend on it

        `debug_folder`: Where debug information says that relative source paths start. The default
        is the current folder; with "." the output is the same wherever it is built.

        `separate_sections`: Gives each function and global a section of its own, which a linker's
        --gc-sections drops if nothing uses it. tn_emit's own linking then does so.

        `keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers
        that walk the stack.

        `skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
        commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after
        each of the second.

        `shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
        commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after
        each of the second.

        It is tn_chosen_backend, of tenon/output.h."""

    def jit(
        self,
        *,
        optimization: OptimizationLike | None = None,
        backend: BackendLike | None = None,
        debug_info: builtins.bool = False,
        threads: builtins.int = 0,
        progress: Callable[[builtins.int, builtins.int], object] | None = None,
        debug_folder: Path | None = None,
        separate_sections: builtins.bool = False,
        keep_frame_pointers: builtins.bool = False,
        skipped_passes: str | None = None,
        shown_passes: str | None = None,
        tiered: builtins.bool = False,
        hot_count: builtins.int = 0,
        perf_map: builtins.bool = False,
        jitdump: builtins.bool = False,
        cache_folder: Path | None = None,
        cache_limit: builtins.int = 0,
        refuses_constructors: builtins.bool = False,
        loose_host_types: builtins.bool = False,
    ) -> Jit:
        """Compiling modules into the running process.

        `threads`: the default is one a core; the output does not depend on it

        `debug_folder`: Where debug information says that relative source paths start. The default
        is the current folder; with "." the output is the same wherever it is built.

        `separate_sections`: Gives each function and global a section of its own, which a linker's
        --gc-sections drops if nothing uses it. tn_emit's own linking then does so.

        `keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers
        that walk the stack.

        `skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
        commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after
        each of the second.

        `shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
        commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after
        each of the second.

        `tiered`: tn_jit_add compiles at TN_O0, and a thread of the JIT's compiles the functions
        that turn out hot again: at TN_O1, and then at the level of the compile options if that is
        higher.

        `hot_count`: the calls and turns of loops that make a function hot; by default 1000

        `perf_map`: For Linux's perf. TENON_PERF=map or TENON_PERF=jitdump in the environment sets
        one too. The second brings debug information with it, for its lines.

        `jitdump`: For Linux's perf. TENON_PERF=map or TENON_PERF=jitdump in the environment sets
        one too. The second brings debug information with it, for its lines.

        `cache_folder`: Where compiled code is kept, and found again by any process of this user
        that adds an equal module in the same way. It is made if need be, and no other user may be
        able to write there.

        `cache_limit`: in bytes; by default 256 MiB

        `refuses_constructors`: Code with a constructor or a destructor is an error, so none runs
        until the host calls it.

        `loose_host_types`: The types of the host's lookups and definitions say only what C's can,
        as with tn_lookup. Records match by their structure, a pointer matches one that is optional
        or not and to one item or many, and a pointer to void matches one to an opaque type.

        It is tn_jit_new_with, of tenon/jit.h."""

    def descriptor_type(self) -> Type:
        """The Tenon type of a tn_descriptor.

        It is tn_descriptor_type, of tenon/reflect.h."""

    def load_module(self, bytes: Bytes) -> Module:
        """A new module, which can be compiled, joined, added to and saved like any other. Its
        records, enums and opaque types are new ones. The context has the target that it was saved
        for. Bytes that are truncated, altered or anything but a saved module are a
        TN_ERROR_ARGUMENT.

        It is tn_module_load, of tenon/saved.h."""


class ModuleMethods(Object):
    def const_int(self, type: TypeLike, value: int) -> Const:
        """Of an integer, an enum or a packed record. A value that the type cannot hold is an
        error.

        It is tn_const_int, of tenon/constant.h."""

    def const_uint(self, type: TypeLike, value: int) -> Const:
        """Typed constants.

        It is tn_const_uint, of tenon/constant.h."""

    def const_wide(self, type: TypeLike, value: int) -> Const:
        """Typed constants.

        It is tn_const_wide, of tenon/constant.h."""

    def const_bool(self, value: bool) -> Const:
        """Typed constants.

        It is tn_const_bool, of tenon/constant.h."""

    def const_float(self, type: TypeLike, value: float) -> Const:
        """Typed constants.

        It is tn_const_float, of tenon/constant.h."""

    def const_float_bits(self, type: TypeLike, bits: int) -> Const:
        """From the bits of the float's own format, so that a long double loses nothing.

        It is tn_const_float_bits, of tenon/constant.h."""

    def const_zero(self, type: TypeLike) -> Const:
        """Every byte zero.

        It is tn_const_zero, of tenon/constant.h."""

    def const_undefined(self, type: TypeLike) -> Const:
        """Any value; an optional that wraps it is still not null.

        It is tn_const_undefined, of tenon/constant.h."""

    def const_aggregate(self, type: TypeLike, items: Iterable[Const]) -> Const:
        """A struct from its fields in order, an array or vector from its elements, or a slice from
        a many-item pointer and a usize. Unnamed bit-fields take a value too, which is ignored.

        It is tn_const_aggregate, of tenon/constant.h."""

    def const_tuple(self, items: Iterable[Const]) -> Const:
        """A tuple in C's layout.

        It is tn_const_tuple, of tenon/constant.h."""

    def const_repeat(self, type: TypeLike, element: Const) -> Const:
        """An array or vector with every element the same.

        It is tn_const_repeat, of tenon/constant.h."""

    def const_variant(self, type: TypeLike, index: int, payload: Const) -> Const:
        """A union or tagged union whose active field is `index`.

        It is tn_const_variant, of tenon/constant.h."""

    def const_null(self, optional: TypeLike) -> Const:
        """Typed constants.

        It is tn_const_null, of tenon/constant.h."""

    def const_some(self, optional: TypeLike, payload: Const) -> Const:
        """Typed constants.

        It is tn_const_some, of tenon/constant.h."""

    def const_address(self, symbol: Symbol) -> Const:
        """The address of a function or a global, as a pointer to its type; a function's is const.

        It is tn_const_address, of tenon/constant.h."""

    def const_global(self, name: str | None, value: Const, flags: int = 0) -> Const:
        """Defines a global that holds `value`, and returns a pointer to it. The name may be NULL.

        It is tn_const_global, of tenon/constant.h."""

    def const_string(self, bytes: Bytes | str) -> Const:
        """A `[*]const u8` to a copy of the bytes with a zero after them.

        It is tn_const_string, of tenon/constant.h."""

    def const_pointer(self, type: TypeLike, address: int) -> Const:
        """A pointer with a fixed address, such as that of a host's function in a JIT.

        It is tn_const_pointer, of tenon/constant.h."""

    def const_pointer_cast(self, type: TypeLike, pointer: Const, offset: int = 0) -> Const:
        """`pointer` moved by `offset` bytes, as another pointer type.

        It is tn_const_pointer_cast, of tenon/constant.h."""

    def const_bytes(
        self,
        type: TypeLike,
        bytes: Bytes,
        relocations: Iterable[Relocation] = (),
    ) -> Const:
        """A value of any type from the bytes that it has on the target, padding included; they
        must be a valid one. `size` is at most the type's, and the rest is zeros. The relocations
        come by rising offset, do not overlap, and need no alignment.

        It is tn_const_bytes, of tenon/constant.h."""

    def const_bit_cast(self, type: TypeLike, value: Const) -> Const:
        """The same bytes as another type of their size, such as an address as a usize.

        It is tn_const_bit_cast, of tenon/constant.h."""

    def const_type(self, constant: Const) -> Type:
        """Bytes.

        It is tn_const_type, of tenon/constant.h."""

    def __init__(self, cx: Context, name: str) -> None:
        """A module holds functions, globals and constants.

        It is tn_module_new, of tenon/module.h."""

    @property
    def context(self) -> Context:
        """A module holds functions, globals and constants.

        It is tn_module_context, of tenon/module.h."""

    def check(self) -> bool:
        """Checks what only the whole module shows: no function is unfinished or failed, and no
        internal symbol is undefined. Compiling does this first.

        It is tn_module_check, of tenon/module.h."""

    def declare(self, name: str | None, signature: TypeLike) -> Func:
        """A name that the module already has is an error.

        It is tn_declare, of tenon/module.h."""

    def find_or_declare(self, name: str, signature: TypeLike) -> Func:
        """The function of that name, if the module has one; then another signature is an error.

        It is tn_find_or_declare, of tenon/module.h."""

    def add_attributes(self, function: Func, attributes: int) -> None:
        """Functions.

        It is tn_add_attributes, of tenon/module.h."""

    def add_param_attributes(self, function: Func, index: int, attributes: int) -> None:
        """Functions.

        It is tn_add_param_attributes, of tenon/module.h."""

    def set_panic_handler(self, handler: Func) -> None:
        """Chooses the handler for the functions built from now on.

        It is tn_set_panic_handler, of tenon/module.h."""

    def declare_global(self, name: str | None, type: TypeLike, flags: int = 0) -> Global:
        """Globals.

        It is tn_declare_global, of tenon/module.h."""

    def define_global(self, global_: Global, value: Const) -> None:
        """Globals.

        It is tn_define_global, of tenon/module.h."""

    def set_linkage(self, symbol: Symbol, linkage: LinkageLike) -> None:
        """Either.

        It is tn_set_linkage, of tenon/module.h."""

    def set_visibility(self, symbol: Symbol, visibility: VisibilityLike) -> None:
        """Either.

        It is tn_set_visibility, of tenon/module.h."""

    def set_section(self, symbol: Symbol, section: str) -> None:
        """Either.

        It is tn_set_section, of tenon/module.h."""

    def set_alignment(self, symbol: Symbol, alignment: int) -> None:
        """Raises the alignment; it never lowers one.

        It is tn_set_alignment, of tenon/module.h."""

    def set_source(self, symbol: Symbol, name: str, location: Location) -> None:
        """What a debugger shows: the name in the source, which need not be unique, and where it
        stands. A symbol without a name of its own takes one from this in the output.

        It is tn_set_source, of tenon/module.h."""

    def export(self, symbol: Symbol, name: str) -> Symbol:
        """Exports `symbol`, which this module must define, under a further name. The result has a
        linkage and visibility of its own. If the name was declared as an import, that import now
        means `symbol`.

        It is tn_export, of tenon/module.h."""

    def find_func(self, name: str) -> Func | None:
        """These return a zeroed handle when the name is not of that kind, which is no error.

        It is tn_find_func, of tenon/module.h."""

    def find_global(self, name: str) -> Global | None:
        """These return a zeroed handle when the name is not of that kind, which is no error.

        It is tn_find_global, of tenon/module.h."""

    def is_defined(self, symbol: Symbol) -> bool:
        """Whether it has a body or a value, is being built, or is another name for a symbol.

        It is tn_is_defined, of tenon/module.h."""

    def symbol_type(self, symbol: Symbol) -> Type:
        """A function's signature, or the type of a global's value.

        It is tn_symbol_type, of tenon/module.h."""

    def const_as(self, type: TypeLike, constant: Const) -> Const:
        """Gives `constant` back if it can stand for a `type`, and is an error otherwise. A pointer
        is wrapped where the type is an optional of it.

        It is tn_const_as, of tenon/derive.h."""

    def set_explainer(
        self,
        *,
        explain: Callable[[int], Explanation] | None = None,
        part: Callable[[int, int], int] | None = None,
    ) -> None:
        """Call it before the rest, and before the module makes a descriptor.

        It is tn_set_explainer, of tenon/explain.h."""

    def explain_type(self, type: TypeLike, own: int) -> None:
        """The own type that `type` has wherever nothing gives it another.

        It is tn_explain_type, of tenon/explain.h."""

    def explain_function(self, function: Func, own: int) -> None:
        """The own type of a function's signature, for tables and entry points.

        It is tn_explain_function, of tenon/explain.h."""

    def explain_global(self, global_: Global, own: int) -> None:
        """The own type of a variable or a constant, for tables.

        It is tn_explain_global, of tenon/explain.h."""

    def explained_descriptor(self, type: TypeLike, own: int) -> Global:
        """As tn_descriptor_global, tn_metadata_value and tn_call_generic, with an own type for
        each type.

        It is tn_explained_descriptor, of tenon/explain.h."""

    def update_errors(self) -> None:
        """Asks again for the errors of each set that has a descriptor. It is for sets that are
        known only once the program has been read.

        It is tn_update_errors, of tenon/explain.h."""

    def set_witnesses(
        self,
        record: TypeLike,
        *,
        copy: Func | None = None,
        take: Func | None = None,
        destroy: Func | None = None,
        non_copyable: bool = False,
    ) -> bool:
        """Call it before the witnesses are first needed, or from the record's `lazy_witnesses`.

        `copy`: fn (to: *Record, from: *const Record) void

        `take`: fn (to: *Record, from: *Record) void

        `destroy`: fn (*Record) void

        It is tn_set_witnesses, of tenon/generic.h."""

    def import_llvm(
        self,
        bytes: Bytes,
        *,
        name: str | None = None,
        omit_lines: bool = False,
        omit_promises: bool = False,
        alias_classes: bool = False,
    ) -> bool:
        """Reads bitcode or text. Its external names become the module's: it can define what the
        front end has declared, and use what that defines, if their types travel alike. The bytes
        may be freed afterwards. After a failure the module has a part of the input, and should be
        released.

        LLVM reads in a process of its own, so that no input can end this one.

        `name`: of the input, for messages

        `omit_lines`: Each leaves out what costs time, and would go unused: line tables without
        `debug_info`, and what only an optimiser reads at TN_O0.

        `alias_classes`: Makes alias classes of the type-based alias metadata. No other class is
        related to them, so this is for an import that shares no memory with the module's other
        classes.

        It is tn_import_llvm, of tenon/import.h."""

    def emit(
        self,
        format: FormatLike,
        path: Path,
        *,
        optimization: OptimizationLike | None = None,
        backend: BackendLike | None = None,
        debug_info: bool = False,
        threads: int = 0,
        progress: Callable[[int, int], object] | None = None,
        debug_folder: Path | None = None,
        separate_sections: bool = False,
        keep_frame_pointers: bool = False,
        skipped_passes: str | None = None,
        shown_passes: str | None = None,
        inputs: Iterable[Path] | None = None,
        libraries: Iterable[str] | None = None,
        library_folders: Iterable[Path] | None = None,
        link_statically: bool = False,
        driver: Path | None = None,
        arguments: Iterable[str] | None = None,
    ) -> bool:
        """On failure `path` is left as it was. It may not lead to a file that the build reads or
        names: one given to tn_source_file, an input, a header or a library. An executable or
        shared library gets libc, libm and, if it uses any of it, Tenon's runtime.

        `threads`: the default is one a core; the output does not depend on it

        `debug_folder`: Where debug information says that relative source paths start. The default
        is the current folder; with "." the output is the same wherever it is built.

        `separate_sections`: Gives each function and global a section of its own, which a linker's
        --gc-sections drops if nothing uses it. tn_emit's own linking then does so.

        `keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers
        that walk the stack.

        `skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
        commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after
        each of the second.

        `shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
        commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after
        each of the second.

        `inputs`: C sources, objects, archives and shared libraries

        `link_statically`: For another machine's Linux this is also the default, unless a shared
        library is named.

        `driver`: The C compiler that links: one program, by name or path. The default is cc for
        the host and clang with lld for any other target.

        `arguments`: Further words for the driver, such as "-Iinclude" or "-Wl,-rpath,$ORIGIN".
        They go last.

        It is tn_emit, of tenon/output.h."""

    def emit_with_companion(
        self,
        format: FormatLike,
        path: Path,
        companion_path: Path,
        bytes: Bytes | str,
        *,
        optimization: OptimizationLike | None = None,
        backend: BackendLike | None = None,
        debug_info: bool = False,
        threads: int = 0,
        progress: Callable[[int, int], object] | None = None,
        debug_folder: Path | None = None,
        separate_sections: bool = False,
        keep_frame_pointers: bool = False,
        skipped_passes: str | None = None,
        shown_passes: str | None = None,
        inputs: Iterable[Path] | None = None,
        libraries: Iterable[str] | None = None,
        library_folders: Iterable[Path] | None = None,
        link_statically: bool = False,
        driver: Path | None = None,
        arguments: Iterable[str] | None = None,
    ) -> bool:
        """As tn_emit, and writes `bytes`, such as a depfile's, to a second file under the same
        rules. Neither file is replaced until both are ready.

        `threads`: the default is one a core; the output does not depend on it

        `debug_folder`: Where debug information says that relative source paths start. The default
        is the current folder; with "." the output is the same wherever it is built.

        `separate_sections`: Gives each function and global a section of its own, which a linker's
        --gc-sections drops if nothing uses it. tn_emit's own linking then does so.

        `keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers
        that walk the stack.

        `skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
        commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after
        each of the second.

        `shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
        commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after
        each of the second.

        `inputs`: C sources, objects, archives and shared libraries

        `link_statically`: For another machine's Linux this is also the default, unless a shared
        library is named.

        `driver`: The C compiler that links: one program, by name or path. The default is cc for
        the host and clang with lld for any other target.

        `arguments`: Further words for the driver, such as "-Iinclude" or "-Wl,-rpath,$ORIGIN".
        They go last.

        It is tn_emit_with_companion, of tenon/output.h."""

    def emit_to_memory(
        self,
        format: FormatLike,
        *,
        optimization: OptimizationLike | None = None,
        backend: BackendLike | None = None,
        debug_info: bool = False,
        threads: int = 0,
        progress: Callable[[int, int], object] | None = None,
        debug_folder: Path | None = None,
        separate_sections: bool = False,
        keep_frame_pointers: bool = False,
        skipped_passes: str | None = None,
        shown_passes: str | None = None,
    ) -> bytes:
        """As tn_emit, for the formats that need no linker.

        `threads`: the default is one a core; the output does not depend on it

        `debug_folder`: Where debug information says that relative source paths start. The default
        is the current folder; with "." the output is the same wherever it is built.

        `separate_sections`: Gives each function and global a section of its own, which a linker's
        --gc-sections drops if nothing uses it. tn_emit's own linking then does so.

        `keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers
        that walk the stack.

        `skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
        commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after
        each of the second.

        `shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
        commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after
        each of the second.

        It is tn_emit_to_memory, of tenon/output.h."""

    def list_headers(
        self,
        *,
        optimization: OptimizationLike | None = None,
        backend: BackendLike | None = None,
        debug_info: bool = False,
        threads: int = 0,
        progress: Callable[[int, int], object] | None = None,
        debug_folder: Path | None = None,
        separate_sections: bool = False,
        keep_frame_pointers: bool = False,
        skipped_passes: str | None = None,
        shown_passes: str | None = None,
        inputs: Iterable[Path] | None = None,
        libraries: Iterable[str] | None = None,
        library_folders: Iterable[Path] | None = None,
        link_statically: bool = False,
        driver: Path | None = None,
        arguments: Iterable[str] | None = None,
    ) -> list[str]:
        """For a depfile: gives `receiver` the path of each header that a C source among the inputs
        includes, as tn_emit would find it. The system's headers are left out.

        `threads`: the default is one a core; the output does not depend on it

        `debug_folder`: Where debug information says that relative source paths start. The default
        is the current folder; with "." the output is the same wherever it is built.

        `separate_sections`: Gives each function and global a section of its own, which a linker's
        --gc-sections drops if nothing uses it. tn_emit's own linking then does so.

        `keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers
        that walk the stack.

        `skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
        commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after
        each of the second.

        `shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
        commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after
        each of the second.

        `inputs`: C sources, objects, archives and shared libraries

        `link_statically`: For another machine's Linux this is also the default, unless a shared
        library is named.

        `driver`: The C compiler that links: one program, by name or path. The default is cc for
        the host and clang with lld for any other target.

        `arguments`: Further words for the driver, such as "-Iinclude" or "-Wl,-rpath,$ORIGIN".
        They go last.

        It is tn_list_headers, of tenon/output.h."""

    def compile_ahead(
        self,
        *,
        optimization: OptimizationLike | None = None,
        backend: BackendLike | None = None,
        debug_info: bool = False,
        threads: int = 0,
        progress: Callable[[int, int], object] | None = None,
        debug_folder: Path | None = None,
        separate_sections: bool = False,
        keep_frame_pointers: bool = False,
        skipped_passes: str | None = None,
        shown_passes: str | None = None,
    ) -> None:
        """Lets other threads compile each function as it ends, while the front end goes on. A
        later tn_emit or tn_jit_add with the same options uses their work; the result is the same
        without it. LLVM needs the whole module, so for it they only load the library.

        `threads`: the default is one a core; the output does not depend on it

        `debug_folder`: Where debug information says that relative source paths start. The default
        is the current folder; with "." the output is the same wherever it is built.

        `separate_sections`: Gives each function and global a section of its own, which a linker's
        --gc-sections drops if nothing uses it. tn_emit's own linking then does so.

        `keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers
        that walk the stack.

        `skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
        commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after
        each of the second.

        `shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
        commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after
        each of the second.

        It is tn_compile_ahead, of tenon/output.h."""

    def compile_once(
        self,
        *,
        optimization: OptimizationLike | None = None,
        backend: BackendLike | None = None,
        debug_info: bool = False,
        threads: int = 0,
        progress: Callable[[int, int], object] | None = None,
        debug_folder: Path | None = None,
        separate_sections: bool = False,
        keep_frame_pointers: bool = False,
        skipped_passes: str | None = None,
        shown_passes: str | None = None,
    ) -> None:
        """The same, with a promise that saves time and much memory: the module will only become
        machine code, with these options. At TN_O0 and without debug information, the direct back
        end then frees each function's IR once it has its code, and on one thread it works within
        tn_end.

        What needs the IR is then TN_ERROR_STATE: other options or formats, saving, joining, tiers,
        replaceable functions, a table for reloading, code that needs LLVM, and dropping a function
        that has ended.

        `threads`: the default is one a core; the output does not depend on it

        `debug_folder`: Where debug information says that relative source paths start. The default
        is the current folder; with "." the output is the same wherever it is built.

        `separate_sections`: Gives each function and global a section of its own, which a linker's
        --gc-sections drops if nothing uses it. tn_emit's own linking then does so.

        `keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers
        that walk the stack.

        `skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
        commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after
        each of the second.

        `shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
        commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after
        each of the second.

        It is tn_compile_once, of tenon/output.h."""

    def set_group(self, symbol: Symbol, group: str) -> None:
        """Puts a definition in a group, which a linker keeps or drops whole: of the groups of one
        name in several modules it keeps the first. Only its own members may refer to an internal
        one. A TN_LINKAGE_DISCARDABLE symbol that is given no group is in the one of its own name.
        On Windows a group has the name of one of its members, and Mach-O has no groups.

        It is tn_set_group, of tenon/linkage.h."""

    def keep(self, symbol: Symbol) -> None:
        """The definition stays in the program though nothing refers to it, whatever the optimiser
        and a linker's --gc-sections would do. Duplicates of a discardable one are still dropped.

        It is tn_keep, of tenon/linkage.h."""

    def add_constructor(self, function: Func, priority: int) -> None:
        """The function takes and returns nothing. It runs when the program starts, or its library
        or JIT code is loaded: the lower priorities first, and within one in the order of these
        calls. If it is in a group it runs only for the group that is kept.

        It is tn_add_constructor, of tenon/linkage.h."""

    def add_destructor(self, function: Func, priority: int) -> None:
        """The same, at the exit or the unloading, and in the opposite order.

        It is tn_add_destructor, of tenon/linkage.h."""

    def set_thread_model(self, global_: Global, model: ThreadModelLike) -> None:
        """It matters only in ELF files.

        It is tn_set_thread_model, of tenon/linkage.h."""

    def complete(self, symbol: Symbol, type: TypeLike) -> None:
        """Gives a symbol that is not yet defined its full type, as `int a[3]` does after `extern
        int a[]`. A global was declared as an opaque type, or as an array of no elements of the
        same type. A function was declared with the same result and no parameters, as `int f()` is.
        What was built before keeps the type that it saw.

        It is tn_complete, of tenon/linkage.h."""

    def set_features(self, function: Func, features: str | None) -> None:
        """Compiles one function with these features, such as "+avx2,+fma", after the context's
        own; NULL takes them back. It is then inlined only where they hold. Its arguments and
        result, and those of its calls, travel as they do without them.

        It is tn_set_features, of tenon/machine.h."""

    def alias_class_new(self, parent: AliasClass | None = None) -> AliasClass:
        """Each call makes a new one. `parent` may be zeroed. A tree has at most 255 levels.

        It is tn_alias_class_new, of tenon/promise.h."""

    def descriptor_global(self, type: TypeLike) -> Global:
        """The constant global that holds the descriptor of `type`; the same one each time. It
        resolves every type that `type` reaches.

        It is tn_descriptor_global, of tenon/reflect.h."""

    def add_table(self) -> Global:
        """Exports, as "tenon_table", a tn_table of the exported functions, of the variables that
        have a name, exported or not, and of the types that those and tn_descriptor_global reach.

        It is tn_add_table, of tenon/reflect.h."""

    def set_table_name(self, symbol: Symbol, name: str | None) -> None:
        """The name by which the module's next version knows a variable, a constant or a function.
        It is otherwise the symbol's own, or else its name in the source. Equal names are numbered,
        in the order of these calls and then of their symbols. NULL leaves a variable out of the
        table.

        It is tn_set_table_name, of tenon/reflect.h."""

    def set_default(self, record: TypeLike, index: int, value: Const) -> None:
        """What a struct's field holds in data that was made before the struct had it.

        It is tn_set_default, of tenon/reflect.h."""

    def add_rename(self, owner: str | None, from_: str, to: str | None) -> None:
        """Says that what an earlier version called `from` is now `to`, as tn_reloadable_rename
        does.

        It is tn_add_rename, of tenon/reflect.h."""

    def add_entry_point(self, name: str, functions: Iterable[Func] | None = None) -> Func:
        """Exports a tn_entry_point that calls the given named functions, or with a null list every
        export but main. A parameter or result that has no Borsh encoding is an error that names
        it. On wasm32, where a host cannot call malloc, NAME_allocate(size) and NAME_free(pointer)
        are exported too.

        It is tn_add_entry_point, of tenon/reflect.h."""

    def c_header(self) -> str:
        """The text of a header that declares the exports to C and C++. It lives as long as the
        module.

        It is tn_c_header, of tenon/reflect.h."""

    def add_timing(self, phase: PhaseLike, timing: Timing) -> None:
        """Adds to the phase's time.

        It is tn_module_add_timing, of tenon/report.h."""

    def timing(self, phase: PhaseLike) -> Timing:
        """Covers every compilation of the module so far.

        It is tn_module_timing, of tenon/report.h."""

    def counter(self, counter: CounterLike) -> int:
        """Where a module's compilation spent its time, and how much it made.

        It is tn_module_counter, of tenon/report.h."""

    def save(self) -> bytes:
        """Gives `receiver` the module, which must pass tn_module_check, in a form that every later
        release loads. tn_emit with TN_FORMAT_MODULE writes the same bytes to a file.

        Types are saved as far as they have been resolved. What a callback has not yet been asked
        stays unknown, and asking the loaded type for it is an error.

        It is tn_module_save, of tenon/saved.h."""

    def join(self, other: Module) -> bool:
        """Copies all of `other` into `m`, and joins their names as a linker would, so that a call
        from one to the other can be inlined. `other` must pass tn_module_check. It may belong to
        any context with the same target, and does not change. The handles of `m` stay valid.

        Two definitions of a name are an error unless one yields, and so are two types for it that
        differ in structure. Then `m` is as it was. Internal names never clash.

        It is tn_module_join, of tenon/saved.h."""


class BuilderMethods(Object):
    @property
    def module(self) -> Module:
        """Building a function's body: its start and end, locations, and the simplest values.

        It is tn_builder_module, of tenon/builder.h."""

    def set_location(self, location: Location | None) -> None:
        """The location of what is built from now on: for errors, panics and debuggers.

        It is tn_set_location, of tenon/builder.h."""

    def param(self, index: int) -> Value:
        """Building a function's body: its start and end, locations, and the simplest values.

        It is tn_param, of tenon/builder.h."""

    def value_type(self, value: Operand) -> Type:
        """Building a function's body: its start and end, locations, and the simplest values.

        It is tn_value_type, of tenon/builder.h."""

    def int_value(self, type: TypeLike, value: int) -> Value:
        """Of an integer, an enum or a packed record. A value that the type cannot hold is an
        error.

        It is tn_int_value, of tenon/builder.h."""

    def uint_value(self, type: TypeLike, value: int) -> Value:
        """Constants as values.

        It is tn_uint_value, of tenon/builder.h."""

    def wide_value(self, type: TypeLike, value: int) -> Value:
        """Constants as values.

        It is tn_wide_value, of tenon/builder.h."""

    def float_value(self, type: TypeLike, value: float) -> Value:
        """Constants as values.

        It is tn_float_value, of tenon/builder.h."""

    def bool_value(self, value: bool) -> Value:
        """Constants as values.

        It is tn_bool_value, of tenon/builder.h."""

    def void_value(self) -> Value:
        """Constants as values.

        It is tn_void_value, of tenon/builder.h."""

    def string_value(self, bytes: Bytes | str) -> Value:
        """As tn_const_string.

        It is tn_string_value, of tenon/builder.h."""

    def undefined_value(self, type: TypeLike) -> Value:
        """Storing it writes nothing, except what keeps an optional around it from reading as null.

        It is tn_undefined_value, of tenon/builder.h."""

    def const_value(self, constant: Const) -> Value:
        """Constants as values.

        It is tn_const_value, of tenon/builder.h."""

    def func_value(self, function: Func) -> Value:
        """A const pointer to the function.

        It is tn_func_value, of tenon/builder.h."""

    def make_aggregate(self, type: TypeLike, items: Iterable[Operand]) -> Value:
        """A struct from its fields in order, an array or vector from its elements, or a slice from
        a many-item pointer and a usize.

        It is tn_make_aggregate, of tenon/builder.h."""

    def make_variant(self, type: TypeLike, index: int, payload: Operand) -> Value:
        """A union or tagged union whose active field is `index`.

        It is tn_make_variant, of tenon/builder.h."""

    def make_some(self, optional: TypeLike, payload: Operand) -> Value:
        """Aggregates as values.

        It is tn_make_some, of tenon/builder.h."""

    def make_null(self, optional: TypeLike) -> Value:
        """Aggregates as values.

        It is tn_make_null, of tenon/builder.h."""

    def member(self, aggregate: Operand, name: str) -> Value:
        """A field of a struct, union or slice. A tagged union's tag is not checked.

        It is tn_member, of tenon/builder.h."""

    def member_at(self, aggregate: Operand, index: int) -> Value:
        """Aggregates as values.

        It is tn_member_at, of tenon/builder.h."""

    def item(self, aggregate: Operand, index: Operand) -> Value:
        """An element of an array or a lane of a vector. Only a constant index is checked.

        It is tn_item, of tenon/builder.h."""

    def unwrap(self, optional: Operand) -> Value:
        """The payload of an optional that is not null.

        It is tn_unwrap, of tenon/builder.h."""

    def tag(self, value: Operand) -> Value:
        """A tagged union's tag as its enum; for an optional, a bool that is true unless it is
        null.

        It is tn_tag, of tenon/builder.h."""

    def scope_begin(self) -> None:
        """The locals made before tn_scope_end live only until then, and a debugger shows them only
        there. Scopes nest in the order of the calls. Control may leave one by any path, and enter
        it at any block; a local whose making is jumped over exists all the same.

        It is tn_scope_begin, of tenon/builder.h."""

    def scope_begin_inlined(self, name: str, source: Location) -> None:
        """The same for the body of a function that the front end expands in place, which stands at
        `source`. A debugger shows it as a frame of its own, called from the current location.

        It is tn_scope_begin_inlined, of tenon/builder.h."""

    def scope_end(self) -> None:
        """Scopes and names.

        It is tn_scope_end, of tenon/builder.h."""

    def name_value(self, value: Operand, name: str) -> None:
        """Gives a debugger the name of a value, or of a parameter's. Each costs a stack slot.

        It is tn_name_value, of tenon/builder.h."""

    def name_param(self, index: int, name: str) -> None:
        """Scopes and names.

        It is tn_name_param, of tenon/builder.h."""

    def call(self, callee: Func, args: Iterable[Operand] = ()) -> Value:
        """The further arguments of a variadic call get C's default promotions.

        It is tn_call, of tenon/call.h."""

    def call_indirect(self, pointer: Operand, args: Iterable[Operand] = ()) -> Value:
        """Calls.

        It is tn_call_indirect, of tenon/call.h."""

    def call_into(
        self,
        result: Place | Global,
        pointer: Operand,
        args: Iterable[Operand] = (),
    ) -> None:
        """Stores the result of tn_call_indirect in `result`. One that travels by address is made
        right there, as a C++ object must be, so the callee may have no other way to that place.

        It is tn_call_into, of tenon/call.h."""

    def tail_call(self, callee: Func, args: Iterable[Operand] = ()) -> None:
        """Ends the block with a call that replaces the caller's frame, at every optimisation
        level, so that a chain of any length runs in bounded stack. The caller's locals end before
        the callee begins.

        Under Tenon's own convention the callee need only have the caller's flags and result, and
        the arguments may be any values, of any number and size. Under the C convention it has the
        caller's own signature, which is not variadic. docs/control.md has the costs, and the
        targets' limits.

        It is tn_tail_call, of tenon/call.h."""

    def tail_call_indirect(self, pointer: Operand, args: Iterable[Operand] = ()) -> None:
        """Calls.

        It is tn_tail_call_indirect, of tenon/call.h."""

    def va_start(self, list: Place | Global) -> None:
        """Inside a variadic function.

        It is tn_va_start, of tenon/call.h."""

    def va_arg(self, list: Place | Global, type: TypeLike) -> Value:
        """The next argument, whose type is one that promotion leaves alone.

        It is tn_va_arg, of tenon/call.h."""

    def return_address(self) -> Value:
        """The machine's stack, as a usize; 0 on a target that hides it.

        It is tn_return_address, of tenon/call.h."""

    def frame_address(self) -> Value:
        """The machine's stack, as a usize; 0 on a target that hides it.

        It is tn_frame_address, of tenon/call.h."""

    def block_new(self) -> Block:
        """Blocks, and the terminators that end them.

        It is tn_block_new, of tenon/control.h."""

    def block_param(self, block: Block, index: int) -> Value:
        """Available once the builder has been positioned in the block.

        It is tn_block_param, of tenon/control.h."""

    def position(self, block: Block) -> None:
        """Goes on at the end of `block`. A block may be left unfinished and taken up again. Some
        calls continue in a block of their own making, so note tn_current_block before leaving one.

        It is tn_position, of tenon/control.h."""

    @property
    def current_block(self) -> Block:
        """Blocks, and the terminators that end them.

        It is tn_current_block, of tenon/control.h."""

    @property
    def is_terminated(self) -> bool:
        """Whether the current block has its terminator.

        It is tn_is_terminated, of tenon/control.h."""

    def jump(self, target: Block) -> None:
        """Blocks, and the terminators that end them.

        It is tn_jump, of tenon/control.h."""

    def branch(self, condition: Operand, if_true: Block, if_false: Block) -> None:
        """Blocks, and the terminators that end them.

        It is tn_branch, of tenon/control.h."""

    def branch_hinted(
        self,
        condition: Operand,
        if_true: Block,
        if_false: Block,
        hint: HintLike,
    ) -> None:
        """The hint is about the condition being true.

        It is tn_branch_hinted, of tenon/control.h."""

    def switch(
        self,
        value: Operand,
        cases: Iterable[tuple[Operand, Operand, Block]],
        otherwise: Block,
    ) -> None:
        """On an integer, an enum or a bool. Cases may not overlap; a zeroed `last` means `first`.

        It is tn_switch, of tenon/control.h."""

    def block_address(self, block: Block) -> Const:
        """The address of a block, as a `[*]const u8` that is not null: C's `&&label`. The block
        has no parameters and is not the entry. The constant can go into a global, and
        tn_const_value makes a value of it. It can be stored, cast, compared with and subtracted
        from the function's other such addresses, but points to nothing that can be read, and means
        nothing in another function.

        It is tn_block_address, of tenon/control.h."""

    def jump_indirect(self, address: Operand, targets: Iterable[Block] = ()) -> None:
        """Jumps to the block whose address a pointer of any type holds. That is one of `targets`,
        or with a count of zero any block whose address the function takes, before or after this
        call.

        It is tn_jump_indirect, of tenon/control.h."""

    def return_void(self) -> None:
        """Blocks, and the terminators that end them.

        It is tn_return_void, of tenon/control.h."""

    def unreachable(self) -> None:
        """Promises that control never gets here.

        It is tn_unreachable, of tenon/control.h."""

    def trap(self) -> None:
        """Stops the program with the machine's illegal instruction.

        It is tn_trap, of tenon/control.h."""

    def panic(self, cause: str) -> None:
        """Calls the panic handler with `cause` and the current location.

        It is tn_panic, of tenon/control.h."""

    def check(self, condition: Operand, cause: str) -> None:
        """Panics unless `condition` holds. It is no terminator, and cheaper to compile than a
        branch.

        It is tn_check, of tenon/control.h."""

    def panic_with(self, cause: str | None, detail: str, values: Iterable[Operand] = ()) -> None:
        """The same two, with up to four values for the message, which is "cause: detail", or the
        detail alone when `cause` is NULL. Each {} in the detail shows the next value: a number, an
        enum's number, a bool, a pointer, or a slice of bytes as text. A front end's own handler
        gets only the cause.

            tn_check_with(b, fits, "index out of bounds", "index {}, length {}", TN_VALUES(i, n));

        It is tn_panic_with, of tenon/control.h."""

    def check_with(
        self,
        condition: Operand,
        cause: str | None,
        detail: str,
        values: Iterable[Operand] = (),
    ) -> None:
        """Blocks, and the terminators that end them.

        It is tn_check_with, of tenon/control.h."""

    def catch_new(self, type: TypeLike) -> Block:
        """Catches a thrown value of this type, which is its parameter. In any module or library,
        two types are the same if their names and layouts are.

        It is tn_catch_new, of tenon/exception.h."""

    def catch_all_new(self) -> Block:
        """Catches the exceptions of every language. Its parameter is the exception, to be given to
        tn_rethrow or tn_release_exception, once.

        It is tn_catch_all_new, of tenon/exception.h."""

    def cleanup_new(self) -> Block:
        """Runs for every exception that passes, and ends in tn_resume. Its parameters are the
        exception and its selector, an i32.

        It is tn_cleanup_new, of tenon/exception.h."""

    def set_handler(self, handler: Block | None) -> None:
        """Chooses the handler for the calls, throws and checks that are built from now on,
        whatever their block; a zeroed block is none. Under a handler each of them continues in a
        block of its own making, and a tail call is an error.

        It is tn_set_handler, of tenon/exception.h."""

    @property
    def current_handler(self) -> Block | None:
        """Handlers.

        It is tn_current_handler, of tenon/exception.h."""

    def throw(self, value: Operand) -> None:
        """The value moves to whoever catches it. If no handler would, nothing is unwound, and it
        panics.

        It is tn_throw, of tenon/exception.h."""

    def rethrow(self, exception: Operand) -> None:
        """Throws again an exception that was caught.

        It is tn_rethrow, of tenon/exception.h."""

    def resume(self, cleanup: Block) -> None:
        """Ends a cleanup: its exception goes on to the handler that the cleanup lies within.

        It is tn_resume, of tenon/exception.h."""

    def release_exception(self, exception: Operand) -> None:
        """Ends an exception's life, and destroys its value as tn_destroy would.

        It is tn_release_exception, of tenon/exception.h."""

    def set_personality(self, personality: Func) -> None:
        """Names the routine that reads this function's tables, such as __gxx_personality_v0,
        before the function's first handler is made. Its signature does not matter.

        It is tn_set_personality, of tenon/exception.h."""

    def catch_foreign_new(self, type_info: Global) -> Block:
        """Catches what that routine matches with `type_info`, such as C++'s _ZTIi for an int. Its
        parameter is the exception, which C++ wants given to __cxa_begin_catch.

        It is tn_catch_foreign_new, of tenon/exception.h."""

    def landing_new(self, clauses: Iterable[Clause]) -> Block:
        """A handler that lies within no other, with one clause or more, tried in order. Its
        parameters are the exception and the selector, an i32 that tells which clause matched.

        It is tn_landing_new, of tenon/exception.h."""

    def selector_value(self, type_info: Global) -> Value:
        """The selector that a catch clause for `type_info` gives in this function.

        It is tn_selector_value, of tenon/exception.h."""

    def resume_with(self, exception: Operand, selector: Operand) -> None:
        """Ends the block: an exception that matched no clause goes on to the function's caller.

        It is tn_resume_with, of tenon/exception.h."""

    def explained_metadata(self, type: TypeLike, own: int) -> Value:
        """What a front end's own types say that their Tenon types do not: which errors a code can
        be, that an array ends in a sentinel, that an integer holds a float.

        It is tn_explained_metadata, of tenon/explain.h."""

    def call_explained(
        self,
        callee: Func,
        types: Iterable[TypeLike],
        own: Iterable[int],
        args: Iterable[Operand] = (),
    ) -> Value:
        """What a front end's own types say that their Tenon types do not: which errors a code can
        be, that an array ends in a sentinel, that an integer holds a float.

        It is tn_call_explained, of tenon/explain.h."""

    def raw_contents(self, raw: Place | Global) -> Place:
        """The contents, as the like type or as an array of it or of bytes.

        It is tn_raw_contents, of tenon/generic.h."""

    def copy(self, to: Place | Global, from_: Place | Global) -> None:
        """These run the witnesses, where tn_load and tn_store move bytes alone. `to` holds no
        value before a copy or a take; `from` holds none after a take. Copying a non-copyable type
        is an error, or a panic where that shows only at run time.

        It is tn_copy, of tenon/generic.h."""

    def take(self, to: Place | Global, from_: Place | Global) -> None:
        """These run the witnesses, where tn_load and tn_store move bytes alone. `to` holds no
        value before a copy or a take; `from` holds none after a take. Copying a non-copyable type
        is an error, or a panic where that shows only at run time.

        It is tn_take, of tenon/generic.h."""

    def destroy(self, place: Place | Global) -> None:
        """These run the witnesses, where tn_load and tn_store move bytes alone. `to` holds no
        value before a copy or a take; `from` holds none after a take. Copying a non-copyable type
        is an error, or a panic where that shows only at run time.

        It is tn_destroy, of tenon/generic.h."""

    def assign_copy(self, to: Place | Global, from_: Place | Global) -> None:
        """These destroy the value in `to` first, which must not own `from`. Given one place twice,
        they do nothing.

        It is tn_assign_copy, of tenon/generic.h."""

    def assign_take(self, to: Place | Global, from_: Place | Global) -> None:
        """These destroy the value in `to` first, which must not own `from`. Given one place twice,
        they do nothing.

        It is tn_assign_take, of tenon/generic.h."""

    def size_value(self, type: TypeLike) -> Value:
        """In a function.

        It is tn_size_value, of tenon/generic.h."""

    def align_value(self, type: TypeLike) -> Value:
        """In a function.

        It is tn_align_value, of tenon/generic.h."""

    def offset_value(self, record: TypeLike, index: int) -> Value:
        """In a function.

        It is tn_offset_value, of tenon/generic.h."""

    def count_value(self, count: TypeLike) -> Value:
        """In a function.

        It is tn_count_value, of tenon/generic.h."""

    def metadata_value(self, type: TypeLike) -> Value:
        """The address of the type's tn_metadata, as a `*const void`.

        It is tn_metadata_value, of tenon/generic.h."""

    def call_generic(
        self,
        callee: Func,
        types: Iterable[TypeLike],
        args: Iterable[Operand] = (),
    ) -> Value:
        """Calls a generic function with `types` for its parameters. tn_call does the same, and
        infers them from the values; a parameter that no value shows must be one of the caller's
        own.

        It is tn_call_generic, of tenon/generic.h."""

    def asm(
        self,
        text: str,
        operands: Iterable[AsmOperand] = (),
        clobbers: str | None = None,
        flags: int = 0,
    ) -> None:
        """Runs `text`, in which `$0` or `${0:k}` stands for the first operand and `$$` for a
        dollar sign. `clobbers` lists what else it changes, as in "rcx,r11,cc,memory", and may be
        NULL.

            tn_asm_operand operands[] = {{"+r", .place = sum}, {"ri", .value = step}};
            tn_asm(b, "addl $1, $0", operands, 2, "cc", 0);

        It is tn_asm, of tenon/machine.h."""

    def intrinsic(self, name: str, result: TypeLike, args: Iterable[Operand] = ()) -> Value:
        """Calls the intrinsic that LLVM knows by `name`, such as "llvm.x86.sse42.crc32.32.8". The
        ending that spells an overloaded one's types may be left out. `result` is void, a scalar, a
        vector, or a struct with a field for each of several results. An immediate argument must be
        a constant.

        It is tn_intrinsic, of tenon/machine.h."""

    def binary(self, op: OpLike, mode: ModeLike, x: Operand, y: Operand) -> Value:
        """Arithmetic, comparisons and casts.

        It is tn_binary, of tenon/operation.h."""

    def binary_flagged(self, op: OpLike, x: Operand, y: Operand) -> tuple[Value, Value]:
        """Gives the wrapped result, and in `fault` a bool that tells whether there was one. After
        a division by zero the result is `x`.

        It is tn_binary_flagged, of tenon/operation.h."""

    def binary_or_jump(self, op: OpLike, x: Operand, y: Operand, on_fault: Block) -> Value:
        """Jumps to `on_fault` if there is one, and otherwise goes on in a new block.

        It is tn_binary_or_jump, of tenon/operation.h."""

    def add(self, x: Operand, y: Operand) -> Value:
        """Short for tn_binary with TN_CHECKED.

        It is tn_add, of tenon/operation.h."""

    def sub(self, x: Operand, y: Operand) -> Value:
        """Short for tn_binary with TN_CHECKED.

        It is tn_sub, of tenon/operation.h."""

    def mul(self, x: Operand, y: Operand) -> Value:
        """Short for tn_binary with TN_CHECKED.

        It is tn_mul, of tenon/operation.h."""

    def div(self, x: Operand, y: Operand) -> Value:
        """Short for tn_binary with TN_CHECKED.

        It is tn_div, of tenon/operation.h."""

    def rem(self, x: Operand, y: Operand) -> Value:
        """Short for tn_binary with TN_CHECKED.

        It is tn_rem, of tenon/operation.h."""

    def negate(self, mode: ModeLike, x: Operand) -> Value:
        """Arithmetic, comparisons and casts.

        It is tn_negate, of tenon/operation.h."""

    def unary(self, op: UnaryOpLike, x: Operand) -> Value:
        """The three counts of bits have the unsigned type of the operand's width.

        It is tn_unary, of tenon/operation.h."""

    def multiply_add(self, x: Operand, y: Operand, z: Operand) -> Value:
        """x * y + z, rounded once.

        It is tn_multiply_add, of tenon/operation.h."""

    def set_fast_math(self, fast: bool) -> None:
        """Lets the optimiser treat the float operations built from now on as exact, finite
        algebra.

        It is tn_set_fast_math, of tenon/operation.h."""

    def compare(self, comparison: ComparisonLike, x: Operand, y: Operand) -> Value:
        """Integers, floats and pointers have an order, in which an optional pointer's null comes
        first; bools, enums and packed records are only equal or not. A NaN is unequal to
        everything.

        It is tn_compare, of tenon/operation.h."""

    def select(self, condition: Operand, if_true: Operand, if_false: Operand) -> Value:
        """The condition is a bool, or for vectors a vector of them.

        It is tn_select, of tenon/operation.h."""

    def cast(self, mode: ModeLike, type: TypeLike, x: Operand) -> Value:
        """Keeps the meaning: between integers and floats, from a bool to an integer, and between
        an enum and an integer. A float loses its fraction. It is a fault when the type cannot hold
        the value; TN_WRAPPING keeps an integer's low bits and saturates a float, with 0 for a NaN.

        It is tn_cast, of tenon/operation.h."""

    def cast_flagged(self, type: TypeLike, x: Operand) -> tuple[Value, Value]:
        """Casts.

        It is tn_cast_flagged, of tenon/operation.h."""

    def bit_cast(self, type: TypeLike, x: Operand) -> Value:
        """Keeps the bits, between types of one bit size; a vector's is here that of its lanes
        alone. This is also the cast between pointers, optional pointers and usize, and between
        slices, whose length it leaves alone.

        It is tn_bit_cast, of tenon/operation.h."""

    def freeze(self, x: Operand) -> Value:
        """A bool, integer, float or pointer as it is. An undefined one becomes some value of its
        type, the same at every use.

        It is tn_freeze, of tenon/operation.h."""

    def splat(self, vector: TypeLike, lane: Operand) -> Value:
        """Vectors.

        It is tn_splat, of tenon/operation.h."""

    def replace_lane(self, vector: Operand, index: Operand, lane: Operand) -> Value:
        """Vectors.

        It is tn_replace_lane, of tenon/operation.h."""

    def shuffle(self, x: Operand, y: Operand, lanes: Iterable[int]) -> Value:
        """Picks `count` lanes. Those of `y`, which has the type of `x`, are numbered after those
        of `x`.

        It is tn_shuffle, of tenon/operation.h."""

    def reduce(self, op: OpLike, vector: Operand) -> Value:
        """Combines the lanes from first to last with add, multiply (both wrap), min, max, and, or,
        xor.

        It is tn_reduce, of tenon/operation.h."""

    def local(self, type: TypeLike, name: str | None = None) -> Place:
        """A stack slot with undefined contents. The name is for a debugger, and may be NULL.

        It is tn_local, of tenon/place.h."""

    def local_aligned(self, type: TypeLike, name: str | None, alignment: int) -> Place:
        """Where places come from.

        It is tn_local_aligned, of tenon/place.h."""

    def local_from(self, type: TypeLike, name: str | None, value: Operand) -> Place:
        """A local that starts as `value`. An aggregate that the last call made, such as a
        function's result, becomes the local without a copy. So in a loop, making it may not use
        the last turn's local.

        It is tn_local_from, of tenon/place.h."""

    def global_place(self, global_: Global) -> Place:
        """Where places come from.

        It is tn_global_place, of tenon/place.h."""

    def deref(self, pointer: Operand) -> Place:
        """What a pointer points to; for a many-item pointer, the first item.

        It is tn_deref, of tenon/place.h."""

    def place_at(self, pointer: Operand, offset: int, type: TypeLike, alignment: int = 0) -> Place:
        """A `type` that lies `offset` bytes from where any pointer points, for a front end whose
        memory has no types. An alignment of zero is the type's own. It is const or volatile as the
        pointer is.

        It is tn_place_at, of tenon/place.h."""

    def value_place(self, value: Operand) -> Place:
        """A const place that holds the value, until the function returns or makes the value again.

        It is tn_value_place, of tenon/place.h."""

    def result_place(self) -> Place:
        """Where the function's result can be built; returning a load of it then copies nothing.

        It is tn_result_place, of tenon/place.h."""

    def stack_allocate(self, element: TypeLike, count: Operand) -> Value:
        """Stack memory for `count` items, as a many-item pointer. It lasts until the function
        returns, or until tn_stack_restore is given a mark that tn_stack_save made earlier.

        It is tn_stack_allocate, of tenon/place.h."""

    def stack_allocate_aligned(self, element: TypeLike, count: Operand, alignment: int) -> Value:
        """The alignment is a power of two. If it is above the element's own, the pointer's type
        says so.

        It is tn_stack_allocate_aligned, of tenon/place.h."""

    def stack_save(self) -> Value:
        """Where places come from.

        It is tn_stack_save, of tenon/place.h."""

    def stack_restore(self, mark: Operand) -> None:
        """Where places come from.

        It is tn_stack_restore, of tenon/place.h."""

    def field(self, aggregate: Place | Global, name: str) -> Place:
        """A field of a struct, union or slice. A tagged union's tag is neither checked nor set.

        It is tn_field, of tenon/place.h."""

    def field_at(self, aggregate: Place | Global, index: int) -> Place:
        """Places within places.

        It is tn_field_at, of tenon/place.h."""

    def payload(self, optional: Place | Global) -> Place:
        """The payload of an optional. Its tag is neither checked nor set.

        It is tn_payload, of tenon/place.h."""

    def element(self, array: Place | Global, index: Operand) -> Place:
        """An element of an array or vector, by an integer of any type. Only a constant index is
        checked, and none into an array of no elements, which serves as C's flexible array member.

        It is tn_element, of tenon/place.h."""

    def index(self, pointer: Operand, index: Operand) -> Place:
        """An element behind a slice, a many-item pointer, or a pointer to an array or vector.

        It is tn_index, of tenon/place.h."""

    def volatile(self, place: Place | Global) -> Place:
        """The same place, volatile, as are the places within it and a pointer to it. A bit range
        is read and written by way of all its host's bytes.

        It is tn_volatile, of tenon/place.h."""

    def place_type(self, place: Place | Global) -> Type:
        """Places within places.

        It is tn_place_type, of tenon/place.h."""

    def address(self, place: Place | Global) -> Value:
        """A pointer whose type carries all that the place knows.

        It is tn_address, of tenon/place.h."""

    def advance(self, pointer: Operand, count: Operand) -> Value:
        """A many-item pointer, or an optional one, moved by `count` items, which is signed or not
        as its type is. Null is the address zero, before and after.

        It is tn_advance, of tenon/place.h."""

    def pointer_difference(self, x: Operand, y: Operand) -> Value:
        """How many items `x` lies after `y`, as an isize: C's `x - y`. They are pointers to one
        type that has a size, or optional ones, and a whole number of items apart. Null is the
        address zero.

        It is tn_pointer_difference, of tenon/place.h."""

    def load(self, place: Place | Global) -> Value:
        """A loaded aggregate is a snapshot; it is copied only if its source may change before its
        use.

        It is tn_load, of tenon/place.h."""

    def store(self, place: Place | Global, value: Operand) -> None:
        """Reading and writing.

        It is tn_store, of tenon/place.h."""

    def load_tag(self, place: Place | Global) -> Value:
        """As tn_tag, without reading the payload.

        It is tn_load_tag, of tenon/place.h."""

    def set_tag(self, place: Place | Global, index: int) -> None:
        """Makes field `index` of a tagged union the active one; for an optional, 0 is null and 1
        is not. The payload is undefined after this, so write it afterwards.

        It is tn_set_tag, of tenon/place.h."""

    def memory_copy(self, to: Place | Global, from_: Place | Global, count: Operand) -> None:
        """These work on `count` items, the first of which is the given place. The two ranges of a
        copy are the same or apart; those of a move may overlap.

        It is tn_memory_copy, of tenon/place.h."""

    def memory_move(self, to: Place | Global, from_: Place | Global, count: Operand) -> None:
        """These work on `count` items, the first of which is the given place. The two ranges of a
        copy are the same or apart; those of a move may overlap.

        It is tn_memory_move, of tenon/place.h."""

    def memory_fill(self, to: Place | Global, item: Operand, count: Operand) -> None:
        """These work on `count` items, the first of which is the given place. The two ranges of a
        copy are the same or apart; those of a move may overlap.

        It is tn_memory_fill, of tenon/place.h."""

    def atomic_load(self, place: Place | Global, ordering: OrderingLike) -> Value:
        """Atomics.

        It is tn_atomic_load, of tenon/place.h."""

    def atomic_store(self, place: Place | Global, value: Operand, ordering: OrderingLike) -> None:
        """Atomics.

        It is tn_atomic_store, of tenon/place.h."""

    def atomic_update(
        self,
        op: AtomicOpLike,
        place: Place | Global,
        operand: Operand,
        ordering: OrderingLike,
    ) -> Value:
        """Both return what the place held before. `exchanged` may be NULL.

        It is tn_atomic_update, of tenon/place.h."""

    def atomic_compare_exchange(
        self,
        place: Place | Global,
        expected: Operand,
        desired: Operand,
        on_success: OrderingLike,
        on_failure: OrderingLike,
    ) -> tuple[Value, Value]:
        """Both return what the place held before. `exchanged` may be NULL.

        It is tn_atomic_compare_exchange, of tenon/place.h."""

    def atomic_fence(self, ordering: OrderingLike) -> None:
        """Atomics.

        It is tn_atomic_fence, of tenon/place.h."""

    def assume(self, condition: Operand) -> None:
        """The bool is true whenever control gets here.

        It is tn_assume, of tenon/promise.h."""

    def assume_range(self, value: Operand, first: Operand, last: Operand) -> None:
        """Whenever control gets here, the integer or enum is from `first` to `last`, both
        included. They are constants of its type. If `last` is the lower, the range wraps around
        the type's ends. This tells an optimiser most when it comes right after the tn_load of the
        value.

        It is tn_assume_range, of tenon/promise.h."""

    def begin_lifetime(self, local: Place | Global) -> None:
        """For lifetimes that do not nest as scopes do. The place is that of a local which was made
        outside any scope. Once either call has named it, it is used only after a beginning and
        before the next end, and each beginning makes its contents undefined.

        It is tn_begin_lifetime, of tenon/promise.h."""

    def end_lifetime(self, local: Place | Global) -> None:
        """Promises to the optimiser.

        It is tn_end_lifetime, of tenon/promise.h."""

    def load_in_class(self, place: Place | Global, alias_class: AliasClass) -> Value:
        """As tn_load and tn_store. The class is ignored for a bit range, which shares its bytes
        with others, and for an aggregate that is copied whole.

        It is tn_load_in_class, of tenon/promise.h."""

    def store_in_class(
        self,
        place: Place | Global,
        value: Operand,
        alias_class: AliasClass,
    ) -> None:
        """Alias classes.

        It is tn_store_in_class, of tenon/promise.h."""

    def print_line(self, value: Operand) -> None:
        """Writes a value of any type and a newline to standard output, as tn_print_value does.

        It is tn_print_line, of tenon/reflect.h."""


class JitMethods(Object):
    def __init__(
        self,
        cx: Context,
        *,
        optimization: OptimizationLike | None = None,
        backend: BackendLike | None = None,
        debug_info: bool = False,
        threads: int = 0,
        progress: Callable[[int, int], object] | None = None,
        debug_folder: Path | None = None,
        separate_sections: bool = False,
        keep_frame_pointers: bool = False,
        skipped_passes: str | None = None,
        shown_passes: str | None = None,
        tiered: bool = False,
        hot_count: int = 0,
        perf_map: bool = False,
        jitdump: bool = False,
        cache_folder: Path | None = None,
        cache_limit: int = 0,
        refuses_constructors: bool = False,
        loose_host_types: bool = False,
    ) -> None:
        """Compiling modules into the running process.

        `threads`: the default is one a core; the output does not depend on it

        `debug_folder`: Where debug information says that relative source paths start. The default
        is the current folder; with "." the output is the same wherever it is built.

        `separate_sections`: Gives each function and global a section of its own, which a linker's
        --gc-sections drops if nothing uses it. tn_emit's own linking then does so.

        `keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers
        that walk the stack.

        `skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
        commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after
        each of the second.

        `shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
        commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after
        each of the second.

        `tiered`: tn_jit_add compiles at TN_O0, and a thread of the JIT's compiles the functions
        that turn out hot again: at TN_O1, and then at the level of the compile options if that is
        higher.

        `hot_count`: the calls and turns of loops that make a function hot; by default 1000

        `perf_map`: For Linux's perf. TENON_PERF=map or TENON_PERF=jitdump in the environment sets
        one too. The second brings debug information with it, for its lines.

        `jitdump`: For Linux's perf. TENON_PERF=map or TENON_PERF=jitdump in the environment sets
        one too. The second brings debug information with it, for its lines.

        `cache_folder`: Where compiled code is kept, and found again by any process of this user
        that adds an equal module in the same way. It is made if need be, and no other user may be
        able to write there.

        `cache_limit`: in bytes; by default 256 MiB

        `refuses_constructors`: Code with a constructor or a destructor is an error, so none runs
        until the host calls it.

        `loose_host_types`: The types of the host's lookups and definitions say only what C's can,
        as with tn_lookup. Records match by their structure, a pointer matches one that is optional
        or not and to one item or many, and a pointer to void matches one to an opaque type.

        It is tn_jit_new_with, of tenon/jit.h."""

    def add(self, m: Module) -> Code:
        """Compiles and loads a module, or returns NULL and leaves the JIT as it was. Its imports
        are looked for among the code already added, then the host's definitions, then Tenon's
        runtime, the process's symbols and libm. It uses the module's context, which the code keeps
        alive. Types of two contexts must agree in their structure.

        Exporting a name that other code exports is an error, with two exceptions. A weak symbol
        yields to the other. A function first defined as TN_FUNC_REPLACEABLE gets the new body, for
        all its callers and pointers, and keeps it even if the new code is released.

        A module that has such a function may be added again while its earlier code is held. It
        keeps its globals and the addresses of its functions. A module's constructors run here,
        once.

        It is tn_jit_add, of tenon/jit.h."""

    def add_with(
        self,
        m: Module,
        *,
        optimization: OptimizationLike | None = None,
        backend: BackendLike | None = None,
        debug_info: bool = False,
        threads: int = 0,
        progress: Callable[[int, int], object] | None = None,
        debug_folder: Path | None = None,
        separate_sections: bool = False,
        keep_frame_pointers: bool = False,
        skipped_passes: str | None = None,
        shown_passes: str | None = None,
    ) -> Code:
        """The same, with other options than the JIT's, and never in tiers.

        `threads`: the default is one a core; the output does not depend on it

        `debug_folder`: Where debug information says that relative source paths start. The default
        is the current folder; with "." the output is the same wherever it is built.

        `separate_sections`: Gives each function and global a section of its own, which a linker's
        --gc-sections drops if nothing uses it. tn_emit's own linking then does so.

        `keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers
        that walk the stack.

        `skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
        commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after
        each of the second.

        `shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
        commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after
        each of the second.

        It is tn_jit_add_with, of tenon/jit.h."""

    def add_helpers(
        self,
        m: Module,
        *,
        optimization: OptimizationLike | None = None,
        backend: BackendLike | None = None,
        debug_info: bool = False,
        threads: int = 0,
        progress: Callable[[int, int], object] | None = None,
        debug_folder: Path | None = None,
        separate_sections: bool = False,
        keep_frame_pointers: bool = False,
        skipped_passes: str | None = None,
        shown_passes: str | None = None,
    ) -> Code:
        """As tn_jit_add_with; null options are the JIT's. Modules that are added later, and
        optimised, may inline its functions and see its constants. They still share its variables,
        and each function still has one address.

        `threads`: the default is one a core; the output does not depend on it

        `debug_folder`: Where debug information says that relative source paths start. The default
        is the current folder; with "." the output is the same wherever it is built.

        `separate_sections`: Gives each function and global a section of its own, which a linker's
        --gc-sections drops if nothing uses it. tn_emit's own linking then does so.

        `keep_frame_pointers`: Every function keeps a frame pointer at every level, for profilers
        that walk the stack.

        `skipped_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
        commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after
        each of the second.

        `shown_passes`: For finding a fault in Tenon's own optimiser: names of its passes between
        commas, or "all". It goes without the first, and TN_FORMAT_IR gives each function after
        each of the second.

        It is tn_jit_add_helpers, of tenon/jit.h."""

    def add_object(self, cx: Context, bytes: Bytes) -> Code:
        """Loads what tn_emit wrote as TN_FORMAT_OBJECT, as it would the module. It uses `cx`. An
        object has no types, so its imports and exports match any. The bytes are needed only during
        the call.

        It is tn_jit_add_object, of tenon/jit.h."""

    def pin(self) -> Pin:
        """While a pin lasts, no code is unloaded that was released or replaced after it was made.
        So a thread that holds one may look up and call what other threads are releasing. Any
        thread may release it. NULL when memory runs out.

        It is tn_jit_pin, of tenon/jit.h."""

    def locate(self, address: int) -> CodeSite | None:
        """False if the address is in none of the JIT's functions, which is no error. For a return
        address, ask about the byte before it. It uses no context, and is not for a signal's
        handler.

        It is tn_jit_locate, of tenon/jit.h."""

    def add_reloadable(self, m: Module) -> Reloadable:
        """The same for modules, which only libtenon has.

        It is tn_jit_add_reloadable, of tenon/reload.h."""


class CodeMethods(Object):
    @property
    def was_cached(self) -> bool:
        """Whether it came from the cache folder. It uses no context.

        It is tn_code_was_cached, of tenon/jit.h."""

    def symbol_type(self, name: str) -> Type:
        """The type that those two want for an export, as tn_symbol_type gave it. It is an error
        for code from tn_jit_add_object.

        It is tn_code_symbol_type, of tenon/jit.h."""

    def global_flags(self, name: str) -> int:
        """The tn_global_flag of such an export, and so whether the host may write to it.

        It is tn_code_global_flags, of tenon/jit.h."""

    def request_tier(self, name: str | None, level: OptimizationLike) -> bool:
        """Has an exported function, or with a null name every function, compiled in the
        background. A function only moves up, and the levels above TN_O1 count as one. Like the
        next, it uses the context of the code's module.

        It is tn_code_request_tier, of tenon/jit.h."""

    def await_tiers(self) -> bool:
        """Waits for all that was asked for or has turned out hot. False if some of it has failed
        to compile since the last wait; those functions go on as they were.

        It is tn_code_await_tiers, of tenon/jit.h."""

    def cancel_tiers(self) -> None:
        """From now on no function moves up, unless it is asked for again. It uses no context, and
        does not wait.

        It is tn_code_cancel_tiers, of tenon/jit.h."""

    def locate(self, name: str) -> CodeSite | None:
        """The start of the body that an exported function has now. It uses the code's context.

        It is tn_code_locate, of tenon/jit.h."""


class PinMethods(Object):
    pass


class LibraryMethods(Object):
    def __init__(self, path: Path) -> None:
        """Loads the shared library that is at `path` now, which runs its initialisers. The file
        may then be changed. Opening an unchanged one that is open gives the same code. NULL on
        failure.

        It is tn_library_open, of tenon/runtime.h."""


class ReloadableMethods(Object):
    def __init__(self, path: Path) -> None:
        """As tn_library_open, except that its variables are its own, however often the file is
        opened.

        It is tn_reloadable_open, of tenon/reload.h."""
