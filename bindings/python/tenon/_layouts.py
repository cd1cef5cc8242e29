"""How the items of a buffer lie in memory, in one form for NumPy, ctypes and the struct module."""

from __future__ import annotations

import ctypes
import os
import sys
from typing import Any, Iterator, NamedTuple

from ._definitions import Kind


class Part(NamedTuple):
    name: str
    offset: int
    layout: Layout
    bits: tuple[int, int] | None = None  # a bit-field's first, from the struct's start, and width


class Layout(NamedTuple):
    kind: Kind  # NONE for what Tenon has no type for
    size: int
    is_signed: bool | None = None  # None for a character, which may be either
    item: Layout | None = None
    parts: tuple[Part, ...] = ()

    def times(self, length: int) -> Layout:
        return Layout(Kind.ARRAY, length * self.size, item=self)


CHARACTER = Layout(Kind.INT, 1)
LONG_DOUBLE_BITS = 80 if os.uname().machine in ("x86_64", "i686") else 128


def of_letter(letter: str, size: int) -> Layout:
    """A format of the struct module's."""
    letter = letter.lstrip("@=<" if sys.byteorder == "little" else "@=>!")
    if letter in ("Zf", "Zd", "Zg"):
        half = Layout(Kind.FLOAT, size // 2)
        return Layout(Kind.STRUCT, size, parts=(Part("re", 0, half), Part("im", half.size, half)))
    if letter == "c":
        return CHARACTER
    kinds = [("bhilqnBHILQN", Kind.INT), ("efdg", Kind.FLOAT), ("?", Kind.BOOL),
             ("Pz", Kind.POINTER)]
    kind = next((kind for letters, kind in kinds if letter in list(letters)), Kind.NONE)
    return Layout(kind, size, letter.islower())


def of_dtype(dtype: Any) -> Layout:
    if dtype.subdtype:
        layout = of_dtype(dtype.base)
        for length in reversed(dtype.shape):
            layout = layout.times(length)
        return layout
    if dtype.names is not None:
        parts = (Part(name, dtype.fields[name][1], of_dtype(dtype[name])) for name in dtype.names)
        return Layout(Kind.STRUCT, dtype.itemsize, parts=tuple(parts))
    if dtype.kind == "S":
        return CHARACTER.times(dtype.itemsize)
    if not dtype.isnative or dtype.kind not in "biufc":
        return Layout(Kind.NONE, dtype.itemsize)
    return of_letter("Z" + dtype.char.lower() if dtype.kind == "c" else dtype.char, dtype.itemsize)


def is_ctype(given: object) -> bool:
    bases = (ctypes._SimpleCData, ctypes.Structure, ctypes.Union, ctypes.Array, ctypes._Pointer,
             getattr(ctypes, "_CFuncPtr"))
    return isinstance(given, type) and issubclass(given, bases) and given not in bases


def ctypes_fields(record: Any) -> Iterator[tuple[Any, ...]]:
    """Those that it inherits come first."""
    for each in reversed(record.__mro__):
        yield from vars(each).get("_fields_", ())


def ctypes_bits(field: Any, width: int) -> tuple[int, int]:
    """Before Python 3.14 a bit-field's position is in the low half of its size."""
    first = field.bit_offset if hasattr(field, "bit_offset") else field.size & 0xffff
    return 8 * field.offset + first, width


def of_ctype(ctype: Any) -> Layout:
    size = ctypes.sizeof(ctype)
    if issubclass(ctype, ctypes.Array):
        return of_ctype(ctype._type_).times(ctype._length_)
    if issubclass(ctype, (ctypes.Structure, ctypes.Union)):
        parts = tuple(Part(name, getattr(ctype, name).offset, of_ctype(part),
                           ctypes_bits(getattr(ctype, name), *width) if width else None)
                      for name, part, *width in ctypes_fields(ctype))
        return Layout(Kind.UNION if issubclass(ctype, ctypes.Union) else Kind.STRUCT, size,
                      parts=parts)
    if not issubclass(ctype, ctypes._SimpleCData):
        return Layout(Kind.POINTER, size)
    order = memoryview(ctype.from_buffer(bytearray(size))).format[0] if size > 1 else ""
    return of_letter(order + getattr(ctype, "_type_"), size)


def of_buffer(view: memoryview) -> tuple[Layout, str]:
    """An item's layout, and its name. A struct's format may leave its padding out, so that is asked
    of the object that holds the memory."""
    holder = view.obj
    with memoryview(holder) as whole:
        is_as_held = (whole.format, whole.itemsize) == (view.format, view.itemsize)
    if is_as_held and hasattr(getattr(holder, "dtype", None), "isalignedstruct"):
        dtype = getattr(holder, "dtype")
        if dtype.itemsize == view.itemsize:
            return of_dtype(dtype), str(dtype)
    ctype: Any = type(holder)
    if is_as_held and is_ctype(ctype):
        while issubclass(ctype, ctypes.Array):
            ctype = ctype._type_
        return of_ctype(ctype), ctype.__name__
    return of_letter(view.format, view.itemsize), f"format {view.format!r}"
