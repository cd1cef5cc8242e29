"""The enums and structs. bindings/python/regenerate.py wrote this from the headers."""

from __future__ import annotations

from enum import IntFlag
from typing import TYPE_CHECKING, NamedTuple

from ._choice import Choice

if TYPE_CHECKING:
    from . import Block, Const, Global, Place, Type, Value

__all__ = [
    "Passing", "PieceKind", "Extension", "ErrorCode", "Hint", "Kind", "CType", "PointerFlag",
    "SignatureFlag", "Trait", "FuncAttribute", "ParamAttribute", "GlobalFlag", "Linkage",
    "Visibility", "Layout", "ClauseKind", "WitnessFlag", "Status", "Optimization", "Backend",
    "Format", "ThreadModel", "AsmFlag", "Op", "Mode", "UnaryOp", "Comparison", "Ordering",
    "AtomicOp", "ReloadOutcome", "ChangeKind", "ChangeSubject", "Phase", "Counter", "Location",
    "Piece", "Route", "CallRoutes", "Relocation", "ContextOptions", "Target", "Note", "Case",
    "BitRange", "FieldDescriptor", "TagDescriptor", "NicheDescriptor", "TableFunction",
    "TableVariable", "TableConstant", "TableDefault", "TableDetail", "TableRename", "FieldSpec",
    "Enumerator", "TagLayout", "Clause", "Explanation", "Metadata", "Problem", "EntryResult",
    "CodeSite", "AsmOperand", "UnfitValue", "Change", "Changes", "Timing"
]


class Passing(Choice):
    """It is tn_passing."""

    NOTHING = 0
    """it has no size, or the convention leaves it out"""
    DIRECT = 1
    """its pieces are its own bytes"""
    INDIRECT = 2
    """its one piece is the address of a copy, or of the space for a result"""
    BORROWED = 3
    """its one piece is the address of memory that the callee only reads"""


class PieceKind(Choice):
    """It is tn_piece_kind."""

    INTEGER_REGISTER = 0
    """on WebAssembly, any parameter or the result"""
    FLOAT_REGISTER = 1
    """a floating-point, vector or x87 register"""
    STACK = 2
    """on WebAssembly, the buffer of a variadic tail"""


class Extension(Choice):
    """What the sender does to the rest of a narrow integer's register or stack slot.

    It is tn_extension."""

    NONE = 0
    """What the sender does to the rest of a narrow integer's register or stack slot."""
    ZERO = 1
    """What the sender does to the rest of a narrow integer's register or stack slot."""
    SIGN = 2
    """What the sender does to the rest of a narrow integer's register or stack slot."""


class ErrorCode(Choice):
    """It is tn_error_code."""

    OK = 0
    MEMORY = 1
    """an allocation failed"""
    HANDLE = 2
    """a null, foreign or stale handle"""
    ARGUMENT = 3
    """an argument that is out of range, or a missing field"""
    TYPE = 4
    """a value or place of the wrong type"""
    CONST = 5
    """a write to a const place"""
    CYCLE = 6
    """a type that depends on itself; the notes give each link"""
    CALLBACK = 7
    """a front end's callback reported failure"""
    LIMIT = 8
    """a size that overflows, or another stated limit"""
    FLOW = 9
    """a missing terminator, or a use that its definition does not dominate"""
    STATE = 10
    """a call at the wrong time, such as a second definition"""
    SYMBOL = 11
    """a duplicate, undefined or unresolved symbol"""
    TARGET = 12
    """an unknown target, or something the target lacks"""
    BACKEND = 13
    """a back end is absent or has failed"""
    OUTPUT = 14
    """writing a file or linking failed"""


class Hint(Choice):
    """It is tn_hint."""

    NONE = 0
    LIKELY = 1
    UNLIKELY = 2


class Kind(Choice):
    """It is tn_kind."""

    NONE = 0
    """the answer for a bad handle"""
    VOID = 1
    BOOL = 2
    INT = 3
    FLOAT = 4
    POINTER = 5
    SLICE = 6
    ARRAY = 7
    VECTOR = 8
    ENUM = 9
    STRUCT = 10
    UNION = 11
    TAGGED_UNION = 12
    OPTIONAL = 13
    FUNCTION = 14
    OPAQUE = 15
    PARAMETER = 16
    """these two are of tenon/generic.h"""
    COUNT = 17


class CType(Choice):
    """It is tn_c_type."""

    CHAR = 0
    SHORT = 1
    USHORT = 2
    INT = 3
    UINT = 4
    LONG = 5
    ULONG = 6
    LONG_LONG = 7
    ULONG_LONG = 8
    LONG_DOUBLE = 9
    VA_LIST = 10


class PointerFlag(IntFlag):
    """It is tn_pointer_flag."""

    CONST = 1
    VOLATILE = 2
    MANY = 4
    """points to an unknown number of items, and can be indexed"""
    ALLOW_ZERO = 8
    """may be null itself, so an optional of it needs a tag"""
    MANAGED = 16
    """a collector may change it at any call: see tenon/roots.h"""


class SignatureFlag(IntFlag):
    """It is tn_signature_flag."""

    VARIADIC = 1
    TENON = 2
    """Tenon's own convention, for calls within a program. The default is the target's C one."""
    TAIL = 4
    """A form of it in which every tail call is a jump and needs no runtime, at the price of a
    register in each call. It implies TN_SIGNATURE_TENON."""


class Trait(IntFlag):
    """A descriptor's flags. The low byte holds its tn_pointer_flag or tn_signature_flag.

    It is tn_trait."""

    SIGNED = 256
    NON_EXHAUSTIVE = 512
    """an enum that may hold values it does not list"""
    PACKED = 1024
    """a record in the bits of the integer `child`"""
    C_LAYOUT = 2048
    """a record with the target's C layout"""
    TUPLE = 4096
    ERROR_SET = 8192
    """a non-exhaustive enum that holds only its `fields`"""
    ERROR_UNION = 16384
    """a struct of a payload and an error, which is zero for none"""
    SENTINEL = 32768
    """An array whose last element, or a slice after whose last, is the value of its one field, or
    zero if it has none. For an optional element, zero is null."""
    FLOAT_BITS = 65536
    """an integer that holds a float of 16, 80 or 128 bits"""
    HOST = 16777216
    """Only in descriptors of a host's own C types."""
    POINTER_SIZED = 33554432
    """an integer as wide as the target's pointers"""
    C_LONG = 67108864
    """the target's long, or its long double"""
    STRING = 134217728
    """a pointer to text that ends in a zero"""


class FuncAttribute(IntFlag):
    """It is tn_func_attribute."""

    NORETURN = 1
    COLD = 2
    INLINE = 4
    """always, where the back end inlines at all"""
    NOINLINE = 8
    READONLY = 16
    """writes no memory that its caller can see"""
    REPLACEABLE = 32
    """In a JIT a later module may define it again, and all its callers then reach the new body."""
    RETURNS_TWICE = 64
    """A direct call of it may return again, as setjmp does. It is never inlined."""
    INLINE_HINT = 128
    """it is worth inlining at a larger size than others are"""
    NO_UNWIND = 256
    """no exception leaves it, and no panic that a guard catches"""


class ParamAttribute(IntFlag):
    """Promises about a pointer parameter.

    It is tn_param_attribute."""

    NOALIAS = 1
    NONNULL = 2
    READONLY = 4


class GlobalFlag(IntFlag):
    """It is tn_global_flag."""

    CONST = 1
    THREAD_LOCAL = 2


class Linkage(Choice):
    """It is tn_linkage."""

    EXTERNAL = 0
    INTERNAL = 1
    """unseen outside the module; an error if used and never defined"""
    WEAK = 2
    """yields to another definition; if none exists, its address is null"""
    DISCARDABLE = 3
    """One of many definitions that mean the same, as an inline function's in C++ (LLVM's
    linkonce_odr). It may be inlined, a linker keeps one, and every module that uses it defines it.
    Unless it is given to tn_keep, it may be left out where nothing needs it."""
    COMMON = 4
    """A variable that is defined as zeros. It is one with others of its name, and yields to a
    definition that is not common."""


class Visibility(Choice):
    """It is tn_visibility."""

    DEFAULT = 0
    HIDDEN = 1
    PROTECTED = 2


class Layout(Choice):
    """It is tn_layout."""

    AUTO = 0
    """Tenon's own: fields are reordered to save padding"""
    C = 1
    """the target's C compiler's"""
    PACKED = 2
    """bits of one backing integer, the first field lowest"""


class ClauseKind(Choice):
    """It is tn_clause_kind."""

    CLEANUP = 0
    """lands whatever the exception; with a selector of 0 if nothing matches"""
    CATCH = 1
    """matches `type_info`, or anything if that is zeroed"""
    FILTER = 2
    """matches what is none of `allowed`, with a negative selector"""


class WitnessFlag(IntFlag):
    """It is tn_witness_flag."""

    BITWISE_COPYABLE = 1
    BITWISE_TAKABLE = 2
    NOTHING_TO_DESTROY = 4
    NON_COPYABLE = 8
    TRIVIAL = 16
    """the first three, and copyable"""


class Status(Choice):
    """Entry points return these numbers, so they never change.

    It is tn_status."""

    OK = 0
    NO_FUNCTION = 1
    CUT_SHORT = 2
    LEFT_OVER = 3
    INVALID_VALUE = 4
    """one that its type cannot hold, or a NaN"""
    TOO_LARGE = 5
    """past a limit below"""
    NO_MEMORY = 6
    NO_ENCODING = 7
    MISMATCH = 8
    BAD_FILE = 9
    """missing, unreadable, damaged, or no library"""
    NO_TABLE = 10
    OTHER_VERSION = 11
    PANIC = 12
    """a safety check failed, under an entry point or a guard"""
    CANNOT_MIGRATE = 13
    """a reload would lose a value"""
    NO_VARIABLE = 14
    BAD_MODULE = 15
    """a JIT cannot add it"""


class Optimization(Choice):
    """It is tn_optimization."""

    O0 = 0
    O1 = 1
    O2 = 2
    O3 = 3
    OS = 4


class Backend(Choice):
    """It is tn_backend."""

    DEFAULT = 0
    """The direct one for machine code at TN_O0 and TN_O1, where it serves the target, and
    otherwise LLVM if Tenon has that. The functions that use tenon/machine.h always go to LLVM."""
    LLVM = 1
    DIRECT = 2


class Format(Choice):
    """It is tn_format."""

    OBJECT = 0
    EXECUTABLE = 1
    SHARED = 2
    ASSEMBLY = 3
    LLVM_IR = 4
    IR = 5
    """Tenon's own, as text"""
    MODULE = 6
    """as tenon/saved.h has it"""


class ThreadModel(Choice):
    """Each promises more than the one before, and so lets code find a thread-local sooner.

    It is tn_thread_model."""

    GENERAL_DYNAMIC = 0
    LOCAL_DYNAMIC = 1
    """it is in the library or executable that uses it"""
    INITIAL_EXEC = 2
    """it is in the executable, or in a library that starts with that"""
    LOCAL_EXEC = 3
    """it and its users are in the executable"""


class AsmFlag(IntFlag):
    """It is tn_asm_flag."""

    VOLATILE = 1
    """It runs each time that it is reached, even if its outputs are unused. One without outputs
    always does."""
    INTEL = 2
    """x86: Intel's syntax rather than AT&T's"""
    ALIGN_STACK = 4
    """the stack is fit for a call"""


class Op(Choice):
    """Both operands have one type, but the count of a shift or rotation is any unsigned integer.

    It is tn_op."""

    ADD = 0
    """Integers and floats"""
    SUB = 1
    MUL = 2
    DIV = 3
    """integers round toward zero"""
    DIV_FLOOR = 4
    """rounds down"""
    DIV_EXACT = 5
    """for integers, a remainder is a fault"""
    REM = 6
    """has the dividend's sign"""
    MOD = 7
    """has the divisor's sign"""
    MIN = 8
    """of a number and any NaN, the number; -0 is below +0"""
    MAX = 9
    AND = 10
    """Integers; the first three take bools too"""
    OR = 11
    XOR = 12
    SHL = 13
    """a count as large as the width is a fault"""
    SHR = 14
    SHL_EXACT = 15
    """so is losing a bit that matters"""
    SHR_EXACT = 16
    ROTATE_LEFT = 17
    """by any count"""
    ROTATE_RIGHT = 18


class Mode(Choice):
    """What becomes of a fault, such as an overflow. Float arithmetic has none.

    It is tn_mode."""

    CHECKED = 0
    """it calls the panic handler"""
    UNCHECKED = 1
    """the caller promises that there is none"""
    WRAPPING = 2
    """The result wraps, and a shift count is taken modulo the width. Division by zero panics."""
    SATURATING = 3
    """The result is the nearest that fits. For add, subtract, multiply, shift left and casts."""


class UnaryOp(Choice):
    """The result has the operand's type, except as noted.

    It is tn_unary_op."""

    NOT = 0
    """of a bool, or of each bit of an integer"""
    ABS = 1
    """of a float; of an integer, as the unsigned type of its width"""
    LEADING_ZEROS = 2
    """Integers"""
    TRAILING_ZEROS = 3
    POPULATION = 4
    BYTE_SWAP = 5
    BIT_REVERSE = 6
    SQRT = 7
    """Floats"""
    FLOOR = 8
    CEIL = 9
    TRUNC = 10
    ROUND = 11
    """halves away from zero"""
    SIN = 12
    COS = 13
    TAN = 14
    EXP = 15
    EXP2 = 16
    LOG = 17
    LOG2 = 18
    LOG10 = 19


class Comparison(Choice):
    """It is tn_comparison."""

    EQ = 0
    NE = 1
    LT = 2
    LE = 3
    GT = 4
    GE = 5


class Ordering(Choice):
    """It is tn_ordering."""

    RELAXED = 0
    ACQUIRE = 1
    RELEASE = 2
    ACQUIRE_RELEASE = 3
    SEQUENTIAL = 4


class AtomicOp(Choice):
    """It is tn_atomic_op."""

    EXCHANGE = 0
    ADD = 1
    """integers wrap"""
    SUB = 2
    AND = 3
    NAND = 4
    OR = 5
    XOR = 6
    MIN = 7
    MAX = 8


class ReloadOutcome(Choice):
    """It is tn_reload_outcome."""

    UNCHANGED = 0
    """the file holds the version that is running"""
    DONE = 1
    REFUSED = 2
    """nothing has changed, and the next call tries again"""


class ChangeKind(Choice):
    """It is tn_change_kind."""

    ADDED = 0
    REMOVED = 1
    RENAMED = 2
    MOVED = 3
    """into a nested struct, or out of one"""
    RETYPED = 4
    """for a function, its signature no longer matches"""
    REORDERED = 5
    """a type's fields or variants"""


class ChangeSubject(Choice):
    """It is tn_change_subject."""

    FUNCTION = 0
    VARIABLE = 1
    TYPE = 2
    FIELD = 3
    VARIANT = 4


class Phase(Choice):
    """It is tn_phase."""

    PARSING = 0
    """this and the next are the front end's to record"""
    ANALYSIS = 1
    CODE_GENERATION = 2
    """from Tenon's IR to LLVM's, or directly to machine code"""
    EMIT = 3
    """LLVM's passes, and the making of the object"""
    LINK = 4
    """the linker, or loading into a JIT"""


class Counter(Choice):
    """It is tn_counter."""

    TYPES = 0
    """in the module's context"""
    LLVM_TYPES = 1
    """made in all units of the latest compilation"""
    UNITS = 2
    """of the latest compilation"""


class Location(NamedTuple):
    """A position in a front end's source. Lines and columns count from 1; zero is unknown.

    It is tn_location."""

    file: str | None
    line: int = 0
    column: int = 0


class Piece(NamedTuple):
    """It is tn_piece."""

    offset: int
    """the bytes of the value, or of its address, that are here"""
    size: int
    """the bytes of the value, or of its address, that are here"""
    kind: PieceKind
    name: str
    """ "rdi", "xmm0", "stack+8" """
    stack_offset: int
    """from the stack pointer at the call"""
    extension: Extension


class Route(NamedTuple):
    """Padding may be in no piece. Of a bare vector that takes several vector registers, only the
    first is given.

    It is tn_route."""

    type: Type | None
    passing: Passing
    pieces: tuple[Piece, ...]
    """by rising offset"""


class CallRoutes(NamedTuple):
    """It is tn_call_routes."""

    convention: str
    """ "x86-64 System V", "Tenon" """
    result: Route
    params: tuple[Route, ...]
    stack_size: int
    """the bytes from the stack pointer to the last argument's end"""


class Relocation(NamedTuple):
    """The target's pointer-sized bytes at `offset` are those of a pointer, or of an integer as
    wide.

    It is tn_relocation."""

    offset: int
    value: Const | None = None


class ContextOptions(NamedTuple):
    """It is tn_context_options."""

    target: str
    """a triple in any usual spelling; the default is the host"""
    cpu: str
    """such as "znver3" or "native"; the default is the target's baseline"""
    features: str
    """such as "+avx2,-fma" """


class Target(NamedTuple):
    """It is tn_target."""

    triple: str
    """ "x86_64-linux-gnu" """
    architecture: str
    """ "x86_64" """
    system: str
    """ "linux" """
    environment: str
    """ "gnu", or "none" """
    pointer_size: int
    big_endian: bool


class Note(NamedTuple):
    """It is tn_note."""

    location: Location
    text: str


class ErrorRecord(NamedTuple):
    """It is tn_error."""

    code: ErrorCode
    message: str
    """ "demo.src:7:12: tn_store: cannot store u64 in a place of type u8" """
    call: str
    """ "tn_store" """
    text: str
    """ "cannot store u64 in a place of type u8" """
    location: Location
    expected: Type | None
    """the types at odds, where there are any"""
    actual: Type | None
    """the types at odds, where there are any"""
    notes: tuple[Note, ...]


class Case(NamedTuple):
    """The values from `first` to `last`, both included; they are constants of the switch's type.

    It is tn_case."""

    first: Value | None
    last: Value | None = None
    target: Block | None = None


class BitRange(NamedTuple):
    """Some bits of a host integer that is `host_size` bytes long, counted from its lowest.

    It is tn_bit_range."""

    host_size: int
    """zero when there is no range"""
    offset: int
    width: int


class FieldDescriptor(NamedTuple):
    """A field, a variant, an enumerator or a parameter.

    It is tn_field_descriptor."""

    value_low: int
    value_high: int
    name: str
    type: int
    offset: int
    host_size: int
    bit_offset: int
    bit_width: int


class TagDescriptor(NamedTuple):
    """Where an optional or a tagged union keeps its tag: an unsigned integer of `size` bytes, or
    nowhere if that is zero. Stored plainly, it is the variant's value. In a niche the variants
    other than `untagged` are `first`, `first + 1` and so on, and any other value means `untagged`.

    It is tn_tag_descriptor."""

    first: int
    offset: int
    untagged: int
    size: int
    in_niche: bool


class NicheDescriptor(NamedTuple):
    """An unsigned integer of `size` bytes within a type, the run of values that it never holds,
    and one that it may. A type without a niche has a size of zero here.

    It is tn_niche_descriptor."""

    first: int
    count: int  # type: ignore[assignment]
    valid: int
    offset: int
    size: int


class DescriptorRecord(NamedTuple):
    """It is tn_descriptor."""

    identity: int
    flags: int
    kind: int
    bits: int
    name: str
    size: int
    alignment: int
    length: int
    child: int
    fields: tuple[FieldDescriptor, ...]
    conversion: int
    tag: TagDescriptor
    niche: NicheDescriptor


class TableFunction(NamedTuple):
    """It is tn_table_function."""

    name: str
    signature: int
    address: int


class TableVariable(NamedTuple):
    """It is tn_table_variable."""

    name: str
    type: int
    address: int
    locate: int
    fingerprint: int


class TableConstant(NamedTuple):
    """It is tn_table_constant."""

    name: str
    type: int
    address: int
    size: int


class TableDefault(NamedTuple):
    """It is tn_table_default."""

    field: int
    value: bytes
    fingerprint: int


class TableDetail(NamedTuple):
    """What a descriptor does not say of a type.

    It is tn_table_detail."""

    type: int
    defaults: tuple[TableDefault, ...]
    take: int
    destroy: int


class TableRename(NamedTuple):
    """As tn_add_rename takes them.

    It is tn_table_rename."""

    owner: str
    from_: str
    to: str


class TableRecord(NamedTuple):
    """It is tn_table."""

    magic: int
    version: int
    pointer_size: int
    u64_alignment: int
    target: str
    functions: tuple[TableFunction, ...]
    types: tuple[int, ...]
    variables: tuple[TableVariable, ...]
    callbacks: tuple[TableFunction, ...]
    constants: tuple[TableConstant, ...]
    details: tuple[TableDetail, ...]
    renames: tuple[TableRename, ...]


class FieldSpec(NamedTuple):
    """It is tn_field_spec."""

    name: str | None
    type: Type | None = None


class Enumerator(NamedTuple):
    """It is tn_enumerator."""

    name: str | None
    value: int = 0


class TagLayout(NamedTuple):
    """It is tn_tag_layout."""

    offset: int
    size: int
    """zero when there is at most one variant, and nothing is stored"""
    in_niche: bool
    """these bytes are a payload's, and the tag is in values that it never has"""


class Clause(NamedTuple):
    """It is tn_clause."""

    kind: ClauseKind
    type_info: Global | None = None
    allowed: tuple[Global, ...] = ()


class Explanation(NamedTuple):
    """It arrives zeroed, and is copied.

    It is tn_explanation."""

    name: str | None = None
    """in place of the Tenon type's; it does not change the identity"""
    trait: int = 0
    """Zero, or the one of these that suits the type:
      TN_TRAIT_ERROR_SET    a non-exhaustive enum without enumerators
      TN_TRAIT_ERROR_UNION  a struct of two fields: a payload, and then an error set
      TN_TRAIT_SENTINEL     a slice, or an array that is not empty
      TN_TRAIT_FLOAT_BITS   an unsigned integer of 16, 80 or 128 bits"""
    sentinel: int = 0
    """a scalar's bits; for an optional or a pointer, zero only if it is null"""
    errors: tuple[Enumerator, ...] = ()
    """none has the code zero"""


class Metadata(NamedTuple):
    """It is tn_metadata."""

    descriptor: DescriptorRecord
    copy: int
    take: int
    destroy: int
    assign_copy: int
    assign_take: int
    arguments: tuple[int, ...]
    flags: int


class Problem(NamedTuple):
    """Why a call failed. Wherever one is asked for, NULL will do.

    It is tn_problem."""

    status: Status
    message: str


class BytesRecord(NamedTuple):
    """Release `bytes` with free. It is NULL when the length is zero, as it is after a failure.

    It is tn_bytes."""

    bytes: int
    length: int


class EntryResult(NamedTuple):
    """With TN_STATUS_OK, `bytes` holds the function's result in Borsh. With TN_STATUS_PANIC it
    holds the text "file:line:column: panic: cause", and a zero past its length. Release it with
    free.

    It is tn_entry_result."""

    status: int
    bytes: int
    length: int


class CodeSite(NamedTuple):
    """Its texts last as long as that code is loaded.

    It is tn_code_site."""

    function: str
    """its name in the source, if it has one"""
    start: int
    """of this body, which need not be the function's address"""
    size: int
    optimization: Optimization
    file: str
    """NULL without debug information"""
    line: int
    column: int


class AsmOperand(NamedTuple):
    """It has a value or a place, and the other is zeroed. An output needs a place.

    It is tn_asm_operand."""

    constraint: str | None
    """As in GNU C: "r", "m" or "i" for an input, "=r" or "=m" for an output, "+r" for both. "=&r"
    is written before the last input is read, "0" shares operand 0's register, and "{rax}" names a
    register."""
    value: Value | None = None
    place: Place | None = None


class UnfitValue(NamedTuple):
    """A value that cannot be carried over. `to` holds those parts of it that could be. For a new
    field that has no first value, `from` and its type are NULL.

    It is tn_unfit_value."""

    from_type: int
    to_type: int
    from_: int
    to: int
    table: int
    """of the new version"""


class Change(NamedTuple):
    """It is tn_change."""

    kind: ChangeKind
    subject: ChangeSubject
    owner: str | None
    """the type of a field or a variant; otherwise NULL"""
    from_: str | None
    """its names; NULL for the version that lacks it"""
    to: str | None
    """its names; NULL for the version that lacks it"""
    is_inferred: bool
    """a rename that nobody declared"""
    may_refuse: bool
    """whether a reload can do it depends on the data, or on the host"""
    text: str | None
    """one line for people"""


class Changes(NamedTuple):
    """It is tn_changes."""

    items: tuple[Change, ...]


class Timing(NamedTuple):
    """In seconds; `start` and `end` are readings of tn_clock. Phases overlap and run on many
    threads, so `duration` is the sum of each thread's time in the phase. All are zero if it never
    ran.

    It is tn_timing."""

    start: float
    end: float = 0.0
    duration: float = 0.0
