"""The shapes on which a C compiler is no authority. docs/targets.md lists each, and who is right.

Every case is tried with every compiler. These only excuse one that has then differed, and on x86-64
Linux the other compiler has still judged it."""

from abigen.model import F32, F64, Array, Field, Record, Scalar, Signature, Type, Vector, within
from abigen.shrink import Case
from targets import Target

INTEGER_REGISTERS = 6


def is_int128(of: Type) -> bool:
    return isinstance(of, Scalar) and of.bits == 128


def may_split_int128(signature: Signature) -> bool:
    """Whether an __int128 may meet exactly one free register, counting an aggregate as any of 0 to 2."""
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


def fields_of(signature: Signature) -> list[tuple[Record, Field]]:
    records = [part for of in signature.values for part in within(of) if isinstance(part, Record)]
    return [(record, field) for record in records for field in record.fields]


def clang_fault(target: Target, signature: Signature) -> str | None:
    if "windows" in target.triple:
        if any(is_long_vector(of) for of in signature.values):
            return "clang splits a long vector"
    elif may_split_int128(signature):
        return "clang 19 splits an __int128"
    elif "linux" in target.triple and is_long_vector(signature.result):
        return "clang splits a long vector"
    elif "linux" in target.triple and any(
            field.width and not field.is_named for _, field in fields_of(signature)):
        return "clang takes an unnamed bit-field for padding"
    return None


def is_lone_float(of: Type | None, bits: int) -> bool:
    return isinstance(of, Vector) and of.lanes == 1 and of.lane == (F32 if bits == 32 else F64)


def gcc_fault(signature: Signature) -> str | None:
    parts = [part for of in signature.values for part in within(of)]
    if is_lone_float(signature.result, 64) or any(is_lone_float(part, 32) for part in parts):
        return "gcc keeps a vector of one float in memory"
    for record, field in fields_of(signature):
        if field.width == 0 and record.keyword == "union":
            return "gcc takes a union's zero-width bit-field for an integer"
        is_lowered = record.is_packed or record.pack or field.alignment
        if is_lowered and isinstance(field.type, (Record, Array)):
            return "gcc overlooks a misaligned aggregate"
    return None


def disagreement(target: Target, peer: str, case: Case) -> str | None:
    """Why `peer` cannot judge the case, if it cannot."""
    if not target.triple.startswith("x86_64") or isinstance(case, Record):
        return None
    return clang_fault(target, case) if peer == "clang" else gcc_fault(case)
