"""The shapes on which a C compiler is no authority. docs/targets.md lists each, and who is right.

Every case is tried with every compiler. These only excuse one that has then differed."""

from abigen.model import F32, F64, Array, Field, Record, Scalar, Signature, Type, Vector, within
from abigen.shrink import Case
from targets import Target

INTEGER_REGISTERS = 6


def values_of(case: Case) -> tuple[Type, ...]:
    return case.values if isinstance(case, Signature) else (case,)


def fields_of(case: Case) -> list[tuple[Record, Field]]:
    records = [part for of in values_of(case) for part in within(of) if isinstance(part, Record)]
    return [(record, field) for record in records for field in record.fields]


def is_empty(of: Type) -> bool:
    if isinstance(of, Record):
        return all(not field.is_named or is_empty(field.type) for field in of.fields)
    return isinstance(of, Array) and (of.length == 0 or is_empty(of.element))


def is_int128(of: Type) -> bool:
    return isinstance(of, Scalar) and of.bits == 128


def may_split_int128(signature: Signature) -> bool:
    """Whether an __int128 may meet exactly one free register. An aggregate takes 0 to 2."""
    fewest, most = 0, int(isinstance(signature.result, (Record, Vector)))
    for of in signature.arguments:
        if is_int128(of) and fewest <= INTEGER_REGISTERS - 1 <= most:
            return True
        if isinstance(of, Scalar):
            words = 2 if is_int128(of) else int(of.is_integer or of.kind == "pointer")
            fewest, most = fewest + words, most + words
        else:
            most += 2
    return False


def is_long_vector(of: Type | None) -> bool:
    return isinstance(of, Vector) and of.size > 16


def clang_on_macos(case: Signature) -> str | None:
    return "clang splits an __int128" if may_split_int128(case) else None


def clang_on_linux(case: Signature) -> str | None:
    if is_long_vector(case.result):
        return "clang splits a long vector"
    if any(field.width and not field.is_named for _, field in fields_of(case)):
        return "clang takes an unnamed bit-field for padding"
    if any(record.keyword == "union" and is_long_vector(field.type)
           for record, field in fields_of(case)):
        return "clang overlooks an array beside a long vector"
    return clang_on_macos(case)


def has_three_lanes(of: Type) -> bool:
    return isinstance(of, Vector) and of.lanes == 3


def clang_on_windows(case: Signature) -> str | None:
    if any(map(has_three_lanes, case.tail or ())):
        return "clang scatters a vector of three lanes, which its va_arg cannot read"
    return "clang splits a long vector" if any(map(is_long_vector, case.values)) else None


def clang_on_arm(case: Signature) -> str | None:
    if any(has_three_lanes(part) for _, field in fields_of(case) for part in within(field.type)):
        return "clang does not keep a struct with a vector of three lanes together"
    return None


def clang_on_i686(case: Signature) -> str | None:
    for record, field in fields_of(case):
        if record.keyword == "union" and (record.alignment or field.alignment) and \
                all(isinstance(member.type, Scalar) for member in record.fields):
            return "clang drops the padding of an aligned union"
    return None


def clang_on_riscv(case: Signature) -> str | None:
    for record, field in fields_of(case):
        floats = [part for part in within(record) if part in (F32, F64)]
        if field.width == 0 and floats:
            return "clang does not flatten a struct across a zero-width bit-field"
        if field.width and len(floats) == 1 and record.keyword == "struct":
            return "clang misplaces a float that lies within a bit-field's unit"
    return None


def gcc_on_linux(case: Signature) -> str | None:
    parts = [part for of in case.values for part in within(of)]
    if case.result == Vector(F64, 1) or Vector(F32, 1) in parts:
        return "gcc keeps a vector of one float in memory"
    for record, field in fields_of(case):
        if field.width == 0 and record.keyword == "union":
            return "gcc takes a union's zero-width bit-field for an integer"
        is_lowered = record.is_packed or record.pack or field.alignment
        if is_lowered and isinstance(field.type, (Record, Array)):
            return "gcc overlooks a misaligned aggregate"
    return None


def gcc_on_windows(case: Case) -> str | None:
    for record, field in fields_of(case):
        if field.width is not None and (record.is_packed or record.keyword == "union"):
            return "gcc has other bit-fields in a packed record or a union"
        if field.width == 0 and record.pack:
            return "gcc packs a zero-width bit-field"
    if any(isinstance(of, Vector) and of.size < 16 for of in values_of(case)):
        return "gcc passes a short vector otherwise"
    if isinstance(case, Signature) and any(map(is_empty, case.values)):
        return "gcc gives an empty record no memory"
    return None


CALL_RULES = {
    ("x86_64-linux-gnu", "clang"): clang_on_linux,
    ("x86_64-linux-gnu", "gcc"): gcc_on_linux,
    ("arm-linux-gnueabihf", "clang"): clang_on_arm,
    ("i686-linux-gnu", "clang"): clang_on_i686,
    ("riscv64-linux-gnu", "clang"): clang_on_riscv,
    ("x86_64-apple-macos", "clang"): clang_on_macos,
    ("x86_64-windows-gnu", "clang"): clang_on_windows,
    ("x86_64-windows-msvc", "clang"): clang_on_windows,
}


def disagreement(target: Target, peer: str, case: Case) -> str | None:
    """Why `peer` cannot judge the case, if it cannot."""
    if (target.triple, peer) == ("x86_64-windows-gnu", "gcc"):
        return gcc_on_windows(case)
    rule = CALL_RULES.get((target.triple, peer))
    return rule(case) if rule and isinstance(case, Signature) else None
