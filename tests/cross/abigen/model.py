"""C types and signatures, as plain data that either side can be built from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from targets import Target


@dataclass(frozen=True)
class Scalar:
    spelling: str
    kind: str  # bool, int, uint, float, long_double or pointer
    bits: int = 0  # zero where the target decides

    @property
    def is_integer(self) -> bool:
        return self.kind in ("bool", "int", "uint")

    def size(self, target: Target) -> int:
        if self.kind == "long_double":
            return target.long_double_size
        return target.pointer_size if self.kind == "pointer" else (self.bits + 7) // 8


@dataclass(frozen=True)
class Vector:
    lane: Scalar
    lanes: int

    @property
    def size(self) -> int:
        return self.lane.bits // 8 * (1 << (self.lanes - 1).bit_length())


@dataclass(frozen=True)
class Array:
    element: "Type"
    length: int


@dataclass(frozen=True)
class Field:
    type: "Type"
    width: int | None = None  # of a bit-field
    is_named: bool = True
    alignment: int = 0  # in place of the type's own
    min_alignment: int = 0  # aligned(n) alone
    is_packed: bool = False
    typedef_alignment: int = 0  # its type is a typedef with aligned(n)
    # The first fields of a struct may have ranks, from 1. Tenon is told of those in the order of
    # their ranks, each with the offset that clang gives it.
    rank: int = 0
    gap: int = 0  # bytes that C alone declares before a field that has a rank


@dataclass(frozen=True, eq=False)
class Record:
    fields: tuple[Field, ...]
    keyword: str = "struct"
    alignment: int = 0
    pack: int = 0  # as in #pragma pack
    is_packed: bool = False
    is_complex: bool = False  # its two fields are the parts of a complex number


Type = Scalar | Vector | Array | Record


@dataclass(frozen=True)
class Signature:
    result: Type | None
    params: tuple[Type, ...]
    tail: tuple[Type, ...] | None = None  # of a variadic call, before promotion
    name: str = ""

    @property
    def arguments(self) -> tuple[Type, ...]:
        return self.params + (self.tail or ())

    @property
    def values(self) -> tuple[Type, ...]:
        """The arguments, and then the result."""
        return self.arguments + ((self.result,) if self.result else ())


BOOL = Scalar("_Bool", "bool", 1)
I8, U8 = Scalar("signed char", "int", 8), Scalar("unsigned char", "uint", 8)
I16, U16 = Scalar("short", "int", 16), Scalar("unsigned short", "uint", 16)
I32, U32 = Scalar("int", "int", 32), Scalar("unsigned", "uint", 32)
I64, U64 = Scalar("long long", "int", 64), Scalar("unsigned long long", "uint", 64)
I128, U128 = Scalar("__int128", "int", 128), Scalar("unsigned __int128", "uint", 128)
F32, F64 = Scalar("float", "float", 32), Scalar("double", "float", 64)
F16, F128 = Scalar("_Float16", "float", 16), Scalar("__float128", "float", 128)
LONG_DOUBLE = Scalar("long double", "long_double")
POINTER = Scalar("void *", "pointer")


def complex_of(part: Scalar) -> Record:
    return Record((Field(part), Field(part)), is_complex=True)


def has_scalar(target: Target, scalar: Scalar) -> bool:
    if scalar == F16:
        return not target.triple.startswith(("s390x", "wasm32"))
    if scalar == F128:
        system = target.triple.split("-")[1]
        return target.long_double_bits == 80 and system not in ("apple", "none")
    return target.has_int128 or scalar not in (I128, U128)


def is_narrow(of: Type) -> bool:
    """Such a value is cut from 64 random bits and widened on arrival, to show its extension."""
    return isinstance(of, Scalar) and of.is_integer and of.bits < 64


def promoted(of: Type) -> Type:
    if isinstance(of, Scalar) and of.is_integer and of.bits < 32:
        return I32
    return F64 if of == F32 else of


def children(of: Type) -> list[Type]:
    if isinstance(of, Record):
        return [field.type for field in of.fields]
    if isinstance(of, Array):
        return [of.element]
    return [of.lane] if isinstance(of, Vector) else []


def within(of: Type) -> Iterator[Type]:
    """Every type that it is made of, and last itself."""
    for child in children(of):
        yield from within(child)
    yield of


def number_types(roots: Iterable[Type]) -> dict[Type, int]:
    """Numbers each type once, after those that it is made of."""
    numbers: dict[Type, int] = {}

    def visit(of: Type) -> None:
        if of not in numbers:
            for child in children(of):
                visit(child)
            numbers[of] = len(numbers)

    for root in roots:
        visit(root)
    return numbers


class Batch:
    """What is built as one program."""

    def __init__(self, signatures: Iterable[Signature] = (), records: Iterable[Record] = ()):
        self.signatures = list(signatures)
        values = [value for signature in self.signatures for value in signature.values]
        self.numbers = number_types([*records, *values])
        self.records = [of for of in self.numbers if isinstance(of, Record)]
