"""Reading Python's objects as values of a type. Constants, the builder and calls all go by these
rules. `type` is only for messages."""

from __future__ import annotations

import ctypes
import numbers
import operator
from typing import Any, Iterable, Mapping, Sequence

from ._errors import ArgumentError, RangeError, TypeMismatch, described


def refusal(value: object, type: object) -> TypeMismatch:
    return TypeMismatch(f"expected {type}, found {described(value)}")


def signed_if(is_signed: bool, number: int, bits: int) -> int:
    """The low bits, as a number."""
    number &= (1 << bits) - 1
    return number - (1 << bits) if is_signed and bits and number >> bits - 1 else number


def integer(value: Any, bits: int, is_signed: bool, type: object) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise refusal(value, type) from None
    if signed_if(is_signed, number, bits) != number:
        raise RangeError(f"{described(number)} does not fit in {type}")
    return number


def real(value: Any, type: object) -> float:
    if not isinstance(value, numbers.Real):
        raise refusal(value, type)
    try:
        return float(value)
    except OverflowError:
        raise RangeError(f"{described(value)} does not fit in {type}") from None


def truth(value: Any) -> bool:
    if isinstance(value, bool) or (type(value).__module__ == "numpy" and value.shape == () and
                                   value.dtype.kind == "b"):
        return bool(value)
    raise refusal(value, "bool")


def listed(given: Any) -> list[Any]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise refusal(given, "a list")
    return list(given)


def items(value: Any, length: int | None, type: object) -> list[Any]:
    """Of an array, a vector or a slice."""
    is_listed = isinstance(value, (Sequence, ctypes.Array)) and not isinstance(value, str)
    found = list(value) if is_listed else value.tolist() if hasattr(value, "tolist") else None
    if not isinstance(found, (list, tuple)):
        raise refusal(value, type)
    if length not in (None, len(found)):
        raise ArgumentError(f"{type} has {length} parts, but {len(found)} were given")
    return list(found)


def field_values(value: Any, names: list[str | None], type: object) -> list[Any]:
    """Of a struct, in its order. An unnamed bit-field is given zero."""
    named = [name for name in names if name is not None]
    if isinstance(value, numbers.Complex) and named == ["re", "im"]:
        value = (value.real, value.imag)
    elif isinstance(value, ctypes.Structure):
        value = {name: getattr(value, name) for name, *_ in value._fields_}
    elif isinstance(value, tuple) and set(getattr(value, "_fields", [None])) == set(named):
        value = getattr(value, "_asdict")()
    if not isinstance(value, Mapping):
        value = dict(zip(named, items(value, len(named), type)))
    if set(value) != set(named):
        raise ArgumentError(f"{type} has the fields {named}, but {list(value)} were given")
    return [0 if name is None else value[name] for name in names]


def position(name: object, names: list[str | None], type: object) -> int:
    if not isinstance(name, str) or name not in names:
        raise ArgumentError(f"{type} has nothing named {described(name)}")
    return names.index(name)


def variant(value: Any, names: list[str | None], type: object) -> tuple[int, Any]:
    """Of a union: ("name", payload), {"name": payload}, or a name alone if it has no payload."""
    if isinstance(value, Mapping) and len(value) == 1:
        [value] = value.items()
    if isinstance(value, str):
        value = (value, None)
    if not isinstance(value, tuple) or len(value) != 2:
        raise TypeMismatch(f"expected (name, payload) for {type}, found {described(value)}")
    return position(value[0], names, type), value[1]
