"""The shapes on which a C compiler is no authority. docs/targets.md lists each, and who is right."""

from abigen.model import Record, Scalar, Signature, Type, Vector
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


def clang_fault(target: Target, signature: Signature) -> str | None:
    if "windows" in target.triple:
        if any(is_long_vector(of) for of in signature.values):
            return "clang splits a long vector"
    elif may_split_int128(signature):
        return "clang 19 splits an __int128"
    elif "linux" in target.triple and is_long_vector(signature.result):
        return "clang splits a long vector"
    return None


def disagreement(target: Target, peer: str, case: Case) -> str | None:
    """Why `peer` cannot judge the case, if it cannot."""
    if not target.triple.startswith("x86_64") or isinstance(case, Record):
        return None
    return clang_fault(target, case) if peer == "clang" else None
