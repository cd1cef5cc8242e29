"""Whether a buffer can stand for a pointer's items."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from . import _layouts, _native
from ._definitions import Kind, Trait
from ._errors import ArgumentError, ConstError, TypeMismatch, described

if TYPE_CHECKING:
    from ._descriptor import Descriptor, Member

UNTYPED = (Kind.VOID, Kind.OPAQUE)


def part_fits(owner: Descriptor, member: Member, part: _layouts.Part) -> bool:
    if member.name != part.name and not owner.flags & Trait.TUPLE:
        return False
    if member.host_size or part.bits:
        return part.bits == (8 * member.offset + member.bit_offset, member.bit_width)
    return member.offset == part.offset and fits(member.type, part.layout)


def fits(type: Descriptor, layout: _layouts.Layout) -> bool:
    if type.size != layout.size:
        return False
    if type.kind == Kind.ENUM or type.flags & Trait.PACKED:
        return layout.kind == Kind.INT and layout.is_signed in (None, type.child._is_signed)
    if type.kind == Kind.OPTIONAL:
        return bool(type.child.kind == layout.kind == Kind.POINTER)
    if type.kind in (Kind.ARRAY, Kind.VECTOR):
        is_dense = type.size == type.length * type.child.size
        return is_dense and layout.item is not None and fits(type.child, layout.item)
    if type.kind != layout.kind:
        return False
    if type.kind == Kind.INT:
        return type.bits == 8 * type.size and layout.is_signed in (None, type._is_signed)
    if type.kind == Kind.FLOAT:
        return type.size <= 8 or type.bits == _layouts.LONG_DOUBLE_BITS
    members = sorted((each for each in type.fields if each.name),
                     key=lambda each: (8 * each.offset + each.bit_offset, each.name))
    parts = sorted(layout.parts, key=lambda each: (each.bits[0] if each.bits else 8 * each.offset,
                                                   each.name))
    return len(members) == len(parts) and all(map(part_fits, [type] * len(parts), members, parts))


def view_of(given: Any, type: Descriptor) -> memoryview:
    try:
        return memoryview(given)
    except TypeError:
        raise TypeMismatch(f"expected a buffer for {type}, found {described(given)}") from None
    except (ValueError, BufferError) as error:
        raise TypeMismatch(f"{described(given)} gives no buffer: {error}") from None


def count_items(view: memoryview, item: Descriptor) -> int:
    """The last dimensions may be those of an array or a vector."""
    if item.kind in UNTYPED:
        if "O" in "".join(view.format.split(":")[::2]):  # between colons are the fields' names
            raise TypeMismatch("compiled code cannot be given a buffer of Python objects")
        return max(view.nbytes, 1)
    layout, name = _layouts.of_buffer(view)
    shape = list(view.shape or ())
    if layout.item == _layouts.CHARACTER and item.size == 1:
        layout, shape = _layouts.CHARACTER, [*shape, layout.size]
    while not fits(item, layout):
        if not shape or item.kind not in (Kind.ARRAY, Kind.VECTOR):
            raise TypeMismatch(f"expected a buffer of {item}, found one of {name}" +
                               (f" with shape {view.shape}" if item.length else ""))
        layout = layout.times(shape.pop())
    return math.prod(shape)


def locate(view: memoryview, item: Descriptor, alignment: int, is_const: bool) -> tuple[int, int]:
    """The address and the number of its items. It stays there while the view lasts."""
    count = count_items(view, item)
    if view.readonly and not is_const:
        raise ConstError("the buffer is read-only, and the pointer or slice is not const")
    if not view.c_contiguous and view.nbytes:
        raise ArgumentError("the buffer is not contiguous in C's order; pass a copy")
    address, alignment = _native.address_of(view), max(alignment, 1)
    if not view.nbytes:
        return alignment, count
    if address % alignment:
        raise ArgumentError(f"the buffer is not aligned to {alignment} bytes; pass a copy")
    return address, count
