"""The shapes on which a C compiler is no authority. docs/targets.md lists each, and who is right.

Every case is tried with every compiler, and these only excuse one that has then differed. A rule
could hide a fault of Tenon's in whatever it matches, so each is as narrow as its compiler's."""

from collections.abc import Callable

from abigen.layouts import Layouts
from abigen.model import (BOOL, F16, F32, F64, F128, Array, Record, Scalar, Signature, Type, Vector,
                          within)
from abigen.parts import Dissector, Part, Value
from abigen.shrink import Case
from targets import Target

Rule = Callable[[Value], str | None]


def is_int128(of: Type) -> bool:
    return isinstance(of, Scalar) and of.is_integer and of.bits == 128


def is_union(of: Type | None) -> bool:
    return isinstance(of, Record) and of.keyword == "union"


def is_long_vector(of: Type) -> bool:
    return isinstance(of, Vector) and of.size > 16


def is_short_vector(of: Type) -> bool:
    return isinstance(of, Vector) and of.size < 16 and (of.lanes > 1 or of.lane == F16)


# ---- x86-64 System V, where only a value of up to 16 bytes has its members classified ----

def integer_eightbytes(leaves: list[Part]) -> set[int]:
    return {bit // 64 for leaf in leaves for bit in (leaf.bit, leaf.bit + leaf.bits - 1)
            if (leaf.size <= 4 if isinstance(leaf.type, Vector) else is_integer_class(leaf.type))}


def is_integer_class(of: Type) -> bool:
    return isinstance(of, Scalar) and (of.is_integer or of.kind == "pointer")


def may_split_int128(values: list[Value]) -> bool:
    """Whether an __int128 may find just one of the six registers free. What is not a scalar is
    counted both ways, in registers and in memory."""
    may_return_in_memory = any(value.role == "result" and not isinstance(value.type, Scalar)
                               for value in values)
    taken = {0, 1} if may_return_in_memory else {0}
    for value in values:
        if value.role == "result" or value.size > 16:
            continue
        if is_int128(value.type) and 5 in taken:
            return True
        needed = len(integer_eightbytes(value.leaves))
        after = {count + needed if count + needed <= 6 else count for count in taken}
        taken = after if isinstance(value.type, Scalar) else after | taken
    return False


def clang_on_linux(value: Value, register_size: int = 16) -> str | None:
    if value.role == "result" and isinstance(value.type, Vector) and value.size > register_size:
        return "clang splits a long vector"
    if (value.size <= register_size or not value.named) and \
            integer_eightbytes(value.leaves) != integer_eightbytes(value.named):
        return "clang takes an unnamed bit-field for padding"
    first = [leaf for leaf in value.named if leaf.bit < 64]
    if value.size <= 16 and len(first) < len(value.named) and \
            {(leaf.type, leaf.bit) for leaf in first} == {(F16, 0), (F16, 16)}:
        return "clang takes two halves and their padding for an integer"
    return None


def clang_with_avx(value: Value) -> str | None:
    if value.size == 32 and any(isinstance(leaf.type, Vector) for leaf in value.leaves) and \
            any(isinstance(part.type, Array) and part.size > 16 for part in value.parts):
        return "clang overlooks a long array beside a vector"
    return clang_on_linux(value, 32)


def gcc_on_linux(value: Value, register_size: int = 16) -> str | None:
    if value.size > register_size:
        return None
    if value.role == "result" and value.type == Vector(F64, 1) or \
            any(leaf.type == Vector(F32, 1) for leaf in value.leaves):
        return "gcc keeps a vector of one float in memory"
    if any(leaf.type in (Vector(F16, 1), Vector(F16, 2)) for leaf in value.leaves):
        return "gcc does not take a vector of one or two halves for an integer"
    if any(part.field.width == 0 and is_union(part.parent) for part in value.parts):
        return "gcc takes a union's zero-width bit-field for an integer"
    if any(isinstance(part.type, Array) and not part.size and part.bit % 64
           for part in value.parts):
        return "gcc classifies the element of an empty array"
    if any(part.field.width and is_union(part.parent) and part.bit % (8 * part.alignment)
           for part in value.parts):
        return "gcc wants a union's bit-field aligned"
    misaligned = [part for part in value.parts
                  if part.field.width is None and part.bit % (8 * part.alignment)]
    if misaligned and not any(part in value.leaves and isinstance(part.parent, Record)
                              and part.parent is value.type for part in misaligned):
        return "gcc overlooks a misaligned aggregate"
    return None


def gcc_with_avx(value: Value) -> str | None:
    if value.role == "before a tail" and value.size == 32 and \
            any(is_long_vector(leaf.type) for leaf in value.leaves):
        return "LLVM gives a variadic function no long vector in a register"
    return gcc_on_linux(value, 32)


# ---- Windows ----

def clang_on_windows(value: Value) -> str | None:
    if value.type == F128:
        return "clang 19 keeps a __float128 in a register"
    if value.role == "tail" and is_short_vector(value.type):
        return "clang passes a short vector where its va_arg does not look"
    return "clang splits a long vector" if is_long_vector(value.type) else None


def gcc_on_windows(value: Value) -> str | None:
    if value.type == F16:
        return "gcc passes a _Float16 as an integer"
    if value.role != "tail" and is_short_vector(value.type) or \
            value.type in (Vector(F16, 1), Vector(F32, 1), Vector(F64, 1)):
        return "gcc passes a short vector otherwise"
    return None if value.named else "gcc gives an empty record no memory"


def gcc_layout_on_windows(case: Record) -> str | None:
    for record in (part for part in within(case) if isinstance(part, Record)):
        widths = {field.width for field in record.fields} - {None}
        is_packed = record.is_packed or any(field.is_packed or field.alignment
                                            for field in record.fields if field.width)
        if widths and (is_packed or is_union(record)):
            return "gcc has other bit-fields in a packed record or a union"
        if any(field.width and field.typedef_alignment for field in record.fields):
            return "gcc does not align a bit-field as its typedef asks"
        if 0 in widths and record.pack:
            return "gcc packs a zero-width bit-field"
    return None


# ---- The targets where clang is the only judge ----

def clang_on_arm(value: Value) -> str | None:
    types = [leaf.type for leaf in value.leaves]
    if value.role == "param" and len(types) > 1 and all(isinstance(of, Vector) for of in types) \
            and any(isinstance(of, Vector) and of.lanes == 3 for of in types):
        return "clang does not keep a struct with a vector of three lanes together"
    return None


def unoptimised_clang_on_aarch64(value: Value) -> str | None:
    if value.role != "result" and value.alignment < 16 and \
            any(leaf.size == 16 for leaf in value.leaves):
        return "clang aligns a packed record of 16-byte members to 8 only when it optimises"
    return None


def unoptimised_clang_on_apple_arm(value: Value) -> str | None:
    if value.role == "tail" and value.type == F16:
        return "clang makes a _Float16 a double only when it optimises"
    return None


def clang_on_i686(value: Value) -> str | None:
    if value.role != "result" and F128 in within(value.type):
        return "clang 19 aligns a __float128 on the stack to 4 bytes"
    if value.role == "tail" and (is_short_vector(value.type) or is_long_vector(value.type)):
        return "clang passes a vector where its va_arg does not look"
    members = value.parts[1:]
    if value.role != "result" and is_union(value.type) and len(members) > 1 and \
            members == value.leaves and sum(member.size for member in members) == value.size <= 16:
        return "clang drops the padding of an aligned union"
    return None


def clang_on_riscv(value: Value) -> str | None:
    if value.role == "tail":
        return empty_in_tail(value)
    if len(value.leaves) != 2 or not any(leaf.type in (F16, F32, F64) for leaf in value.leaves):
        return None
    first, second = value.leaves
    if any(part.field.width == 0 for part in value.parts):
        return "clang does not flatten a struct across a zero-width bit-field"
    if first.field.width and second.bit < first.bit + 8 * first.size:
        return "clang misplaces a float that lies within a bit-field's unit"
    if second.field.width and second.bit // 8 + second.size > value.size:
        return "clang reads a bit-field's whole type, past the end of the struct"
    return None


def empty_in_tail(value: Value) -> str | None:
    if not value.named and (value.size or value.alignment > 4):
        return "clang's va_arg and its caller differ on the room that an empty record takes"
    return None


def singleton_in_tail(scalar: Type, value: Value) -> str | None:
    if is_int128(scalar):
        return "clang 19 aligns an __int128 to 8 bytes, and its va_arg to 16"
    if is_long_vector(scalar):
        return "clang's va_arg wants a long vector aligned beyond the buffer"
    if isinstance(scalar, Vector) and (scalar.lane.bits < 32 or scalar.lanes == 3):
        return "clang passes a word for each lane, and its va_arg reads the vector's bytes"
    if max(value.alignment, 4) < value.size:
        return "clang aligns a packed singleton as its scalar, and its va_arg does not"
    return None


def clang_on_wasm(value: Value) -> str | None:
    if [leaf.size for leaf in value.named] != [value.size]:
        return empty_in_tail(value) if value.role == "tail" else None
    [singleton] = value.named
    if singleton.type == BOOL and singleton.bit:
        return "clang passes only the lowest bit of a lone _Bool bit-field's byte"
    return singleton_in_tail(singleton.type, value) if value.role == "tail" else None


def upgraded_on_import(target: Target, record: Record) -> str | None:
    if target.triple.startswith("wasm32") and any(map(is_int128, within(record))):
        return "a later LLVM reads clang 19's bitcode with its __int128 aligned to 16"
    return None


RULES: dict[tuple[str, str], Rule] = {
    ("x86_64-linux-gnu", "clang"): clang_on_linux,
    ("x86_64-linux-gnu", "gcc"): gcc_on_linux,
    ("x86_64-linux-gnu,+avx", "clang"): clang_with_avx,
    ("x86_64-linux-gnu,+avx", "gcc"): gcc_with_avx,
    ("x86_64-windows-gnu", "clang"): clang_on_windows,
    ("x86_64-windows-gnu", "gcc"): gcc_on_windows,
    ("x86_64-windows-msvc", "clang"): clang_on_windows,
    ("arm-linux-gnueabihf", "clang"): clang_on_arm,
    ("aarch64-linux-gnu", "clang -O0"): unoptimised_clang_on_aarch64,
    ("aarch64-apple-macos", "clang -O0"): unoptimised_clang_on_apple_arm,
    ("i686-linux-gnu", "clang"): clang_on_i686,
    ("i686-linux-gnu,+avx", "clang"): clang_on_i686,
    ("riscv64-linux-gnu", "clang"): clang_on_riscv,
    ("wasm32-wasi", "clang"): clang_on_wasm,
}


def disagreement(target: Target, peer: str, case: Case, layouts: Layouts) -> str | None:
    """Why `peer` cannot judge the case, if it cannot."""
    if not isinstance(case, Signature):
        is_mingw = (target.triple, peer) == ("x86_64-windows-gnu", "gcc")
        return gcc_layout_on_windows(case) if is_mingw else None
    values = Dissector(target, layouts).values(case)
    is_system_v = target.triple.startswith("x86_64") and "windows" not in target.triple
    if is_system_v and peer == "clang" and may_split_int128(values):
        return "clang splits an __int128"
    rule = RULES.get((target.like or target.tenon_name, peer))
    return next(filter(None, map(rule, values)), None) if rule else None
