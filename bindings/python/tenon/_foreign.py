"""NumPy's dtypes and ctypes' types, as Tenon's. NumPy is never imported here."""

from __future__ import annotations

import ctypes
import sys
from typing import TYPE_CHECKING, Any

from . import _layouts
from ._definitions import CType, Kind, Layout, PointerFlag
from ._errors import TypeMismatch

if TYPE_CHECKING:
    from . import Context, Type


def type_of(cx: Context, given: Any, name: str | None = None) -> Type | None:
    """None if it is no kind of type."""
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(given, type) and issubclass(given, (numpy.number, numpy.bool_)):
        given = numpy.dtype(given)
    if numpy and isinstance(given, numpy.dtype):
        return of_layout(cx, _layouts.of_dtype(given), name, given)
    if _layouts.is_ctype(given):
        return of_ctype(cx, given, name)
    if given is int or given is float:
        return cx.i64 if given is int else cx.f64
    return cx.bool if given is bool else None


def of_layout(cx: Context, layout: _layouts.Layout, name: str | None, origin: object) -> Type:
    if layout.kind == Kind.INT:
        return (cx.int if layout.is_signed else cx.uint)(8 * layout.size)
    if layout.kind == Kind.FLOAT:
        return cx.float(8 * layout.size) if layout.size <= 8 else cx.c(CType.LONG_DOUBLE)
    if layout.kind == Kind.BOOL:
        return cx.bool
    if layout.item:
        length = layout.size // layout.item.size if layout.item.size else 0
        return cx.array(of_layout(cx, layout.item, name, origin), length)
    if layout.kind != Kind.STRUCT:
        raise TypeMismatch(f"Tenon has no type for {origin}: it holds objects, times, wide text, "
                           "or numbers in another byte order")
    if layout == _layouts.of_letter("Zd", layout.size):
        return cx.complex(of_layout(cx, layout.parts[0].layout, None, origin))
    if layout not in cx._cache:
        cx._cache.setdefault(layout, of_parts(cx, layout, name, origin))
    made: Type = cx._cache[layout]
    return made


def of_parts(cx: Context, layout: _layouts.Layout, name: str | None, origin: object) -> Type:
    """It has C's alignment if the offsets allow, and otherwise none."""
    types = [of_layout(cx, part.layout, None, origin) for part in layout.parts]
    is_aligned = all(part.offset % type.alignment == 0 and layout.size % type.alignment == 0
                     for part, type in zip(layout.parts, types))
    name = name or f"struct({', '.join(part.name for part in layout.parts)})"
    record = cx.record(Kind.STRUCT, name, layout=Layout.C, c_packed=not is_aligned)
    for part, type in zip(layout.parts, types):
        cx.add_field(record, part.name, type, has_offset=True, offset=part.offset)
    end = max((part.offset + part.layout.size for part in layout.parts), default=0)
    alignment = max((type.alignment for type in types if is_aligned), default=1)
    for _ in range(layout.size - end if layout.size - end >= alignment else 0):
        cx.add_field(record, None, cx.u8, is_bit_field=True, bit_width=8)
    cx.finish_record(record)
    if record.size != layout.size:
        raise TypeMismatch(f"Tenon cannot lay {origin} out in {layout.size} bytes")
    return record


def of_ctype(cx: Context, ctype: Any, name: str | None = None) -> Type:
    """C's pointers may be null, and can be indexed."""
    if issubclass(ctype, (ctypes.Structure, ctypes.Union)):
        known: Type | None = cx._cache.get(ctype)
        return known or of_record(cx, ctype, name or ctype.__name__)
    if issubclass(ctype, ctypes.Array):
        return cx.array(of_ctype(cx, ctype._type_, name), ctype._length_)
    if issubclass(ctype, ctypes._Pointer):
        return cx.optional(cx.pointer(of_ctype(cx, ctype._type_), PointerFlag.MANY))
    if issubclass(ctype, ctypes.c_char_p):
        return cx.optional(cx.pointer(cx.u8, const=True, many=True))
    if issubclass(ctype, ctypes.c_void_p):
        return cx.optional(cx.pointer(cx.void))
    if issubclass(ctype, ctypes._SimpleCData):
        return of_layout(cx, _layouts.of_ctype(ctype), None, ctype.__name__)
    signature = cx.signature(ctype._restype_ or cx.void, getattr(ctype, "_argtypes_", ()))
    return cx.optional(cx.pointer(signature, const=True))


def pad_bits(cx: Context, record: Type, start: int, end: int) -> None:
    """Before Python 3.14, ctypes may begin a new unit for a bit-field that C would fit in."""
    while start < end:
        width = min(8 - start % 8, end - start)
        cx.add_field(record, None, cx.u8, is_bit_field=True, bit_width=width)
        start += width


def of_record(cx: Context, ctype: Any, name: str) -> Type:
    """It is remembered before its fields are made, since they may point to it. Those come at first
    need, since what they point to may hold it."""
    def add_fields(record: Type) -> None:
        end = 0
        for (field, part, *width), laid in zip(_layouts.ctypes_fields(ctype), layout.parts):
            first, size = laid.bits or (8 * laid.offset, 8 * laid.layout.size)
            unit = 8 * laid.layout.size
            if width and (end % unit + size <= unit or first - end >= unit):
                pad_bits(cx, record, end, first)
            end = first + size
            has_offset = layout.kind == Kind.STRUCT and not width
            cx.add_field(record, field, of_ctype(cx, part), is_bit_field=bool(width),
                         bit_width=sum(width), has_offset=has_offset,
                         offset=getattr(ctype, field).offset * has_offset)

    layout = _layouts.of_ctype(ctype)
    if not layout.parts and not hasattr(ctype, "_fields_"):
        return cx.opaque(name)
    record = cx.record(layout.kind, name, layout=Layout.C, lazy_fields=add_fields,
                       max_alignment=getattr(ctype, "_pack_", 0),
                       alignment=getattr(ctype, "_align_", 0))
    cx._cache[ctype] = record
    return record
