"""Constants from Python's objects."""

from __future__ import annotations

import numbers
from typing import TYPE_CHECKING, Any

from . import _layouts, _literals, _module, _native, raw
from ._definitions import GlobalFlag, Kind, PointerFlag

if TYPE_CHECKING:
    from . import Const, Module, Type


def field_names(type: Type) -> list[str | None]:
    cx = type.context
    return [cx.field_name(type, index) for index in range(cx.field_count(type))]


def constant(m: Module, type: Type, value: Any) -> Const:
    if isinstance(value, _module.Symbol):
        value = m.const_address(value)
    if isinstance(value, _module.Const):
        return m.const_as(type, value)
    if isinstance(value, _native.Handle) or type.kind not in MAKERS:
        raise _literals.refusal(value, type)
    return MAKERS[type.kind](m, type, value)


def nothing(m: Module, type: Type, value: Any) -> Const:
    if value is not None:
        raise _literals.refusal(value, type)
    return m.const_zero(type)


def integer(m: Module, type: Type, value: Any) -> Const:
    backing = type if type.kind == Kind.INT else type.child
    if isinstance(value, str) and type.kind == Kind.ENUM:
        index = _literals.position(value, field_names(type), type)
        value = m.context.enumerator_value(type, index)
    return m.const_wide(type, _literals.integer(value, type.bit_size, backing.is_signed, type))


def optional(m: Module, type: Type, value: Any) -> Const:
    return m.const_null(type) if value is None else m.const_some(type, constant(
        m, type.child, value))


def scalars(m: Module, type: Type, value: Any) -> Const | None:
    """At once, from a buffer that has the very items."""
    item = type.child
    try:
        view = memoryview(value)
    except (TypeError, ValueError):
        return None
    layout = _layouts.of_letter(view.format, view.itemsize)
    is_alike = (layout.kind, 8 * layout.size) == (item.kind, item.bit_size) and (
        layout.kind == Kind.FLOAT or layout.kind == Kind.INT and layout.is_signed == item.is_signed)
    if not is_alike or view.shape != (type.length,) or not view.c_contiguous:
        return None
    return raw.tn_const_scalars(m, type, _native.address_of(view), type.length)


def array(m: Module, type: Type, value: Any) -> Const:
    item = type.child
    if type.kind == Kind.VECTOR and isinstance(value, numbers.Real):
        return m.const_repeat(type, constant(m, item, value))
    value = value.encode() if isinstance(value, str) and item == m.context.u8 else value
    return scalars(m, type, value) or m.const_aggregate(
        type, [constant(m, item, each) for each in _literals.items(value, type.length, type)])


def pointer(m: Module, type: Type, value: Any) -> Const:
    """To a constant copy of the items. Text has a zero after it."""
    cx, item = m.context, type.child
    flags = cx.pointer_flags(type)
    if not flags & PointerFlag.CONST or not (flags & PointerFlag.MANY or type.kind == Kind.SLICE):
        raise _literals.refusal(value, type)
    value = value.encode() if isinstance(value, str) and item.bit_size == 8 else value
    if isinstance(value, bytes) and item.kind == Kind.INT and item.bit_size == 8:
        first, length = m.const_string(value), len(value)
    else:
        length = len(_literals.items(value, None, type))
        first = m.const_global(None, array(m, cx.array(item, length), value), GlobalFlag.CONST)
    if type.kind == Kind.POINTER:
        return m.const_pointer_cast(type, first)
    first = m.const_pointer_cast(cx.pointer(item, flags, many=True), first)
    return m.const_aggregate(type, [first, m.const_uint(cx.usize, length)])


def struct(m: Module, type: Type, value: Any) -> Const:
    values = _literals.field_values(value, field_names(type), type)
    return m.const_aggregate(type, [constant(m, m.context.field_type(type, index), each)
                                    for index, each in enumerate(values)])


def union(m: Module, type: Type, value: Any) -> Const:
    index, payload = _literals.variant(value, field_names(type), type)
    return m.const_variant(type, index, constant(m, m.context.field_type(type, index), payload))


def truth(m: Module, type: Type, value: Any) -> Const:
    return m.const_bool(_literals.truth(value))


def real(m: Module, type: Type, value: Any) -> Const:
    return m.const_float(type, _literals.real(value, type))


MAKERS = {Kind.VOID: nothing, Kind.BOOL: truth, Kind.INT: integer, Kind.ENUM: integer,
          Kind.FLOAT: real, Kind.OPTIONAL: optional, Kind.ARRAY: array, Kind.VECTOR: array,
          Kind.POINTER: pointer, Kind.SLICE: pointer, Kind.STRUCT: struct, Kind.UNION: union,
          Kind.TAGGED_UNION: union}
