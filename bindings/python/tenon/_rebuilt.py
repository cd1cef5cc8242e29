"""For code that came with only a descriptor: a type that travels in a call as that one does."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._definitions import Kind, Layout, PointerFlag, Trait
from ._errors import TypeMismatch

if TYPE_CHECKING:
    from . import Context, Type
    from ._descriptor import Descriptor


def rebuilt(cx: Context, type: Descriptor) -> Type:
    made = build(cx, type)
    if type.kind != Kind.FUNCTION and (made.size, made.alignment) != (type.size, type.alignment):
        raise TypeMismatch(f"Python cannot pass {type} by value")
    return made


def build(cx: Context, type: Descriptor) -> Type:
    kind = type.kind
    if kind == Kind.FUNCTION:
        params = [rebuilt(cx, each.type) for each in type.fields]
        return cx.signature(rebuilt(cx, type.child), params, type.flags & 0xff)
    if kind == Kind.INT:
        return (cx.int if type._is_signed else cx.uint)(type.bits)
    if kind in (Kind.POINTER, Kind.SLICE):
        flags = type.flags & PointerFlag.ALLOW_ZERO
        return cx.pointer(cx.u8, flags) if kind == Kind.POINTER else cx.slice(cx.u8, flags)
    if kind in (Kind.ARRAY, Kind.VECTOR):
        item = rebuilt(cx, type.child)
        return cx.array(item, type.length) if kind == Kind.ARRAY else cx.vector(item, type.length)
    if kind == Kind.ENUM:
        values = {str(each.name): each.value for each in type.fields}
        return cx.enum(type.name, rebuilt(cx, type.child), values,
                       not type.flags & Trait.NON_EXHAUSTIVE)
    if kind == Kind.OPTIONAL:
        return cx.optional(rebuilt(cx, type.child))
    if kind in (Kind.STRUCT, Kind.UNION, Kind.TAGGED_UNION):
        return rebuilt(cx, type.child) if type.flags & Trait.PACKED else record(cx, type)
    return cx.float(type.bits) if kind == Kind.FLOAT else cx.bool if kind == Kind.BOOL else cx.void


def record(cx: Context, type: Descriptor) -> Type:
    if type._names == ["re", "im"] and type.name.lower().startswith("complex"):
        return cx.complex(rebuilt(cx, type.fields[0].type))
    is_tagged, is_struct = type.kind == Kind.TAGGED_UNION, type.kind == Kind.STRUCT
    made = cx.record(type.kind, type.name, layout=Layout.AUTO if is_tagged else Layout.C,
                     alignment=type.alignment)
    if is_tagged:
        cx.set_backing(made, rebuilt(cx, type.child))
    # Each byte that holds a part of a bit-field counts as an integer.
    parts = {(byte, f"byte {byte}"): cx.u8 for each in type.fields if each.host_size and each.name
             for byte in range(each.offset + each.bit_offset // 8,
                               each.offset + (each.bit_offset + each.bit_width + 7) // 8)}
    parts |= {(each.offset, each.name): rebuilt(cx, each.type)
              for each in type.fields if each.name and not each.host_size}
    for (offset, name), part in sorted(parts.items(), key=lambda each: each[0][0] * is_struct):
        alignment = min(part.alignment, type.alignment, offset & -offset or type.alignment)
        cx.add_field(made, name, part, has_offset=is_struct, offset=offset * is_struct,
                     alignment=alignment if alignment < part.alignment else 0)
    cx.finish_record(made)
    return made
