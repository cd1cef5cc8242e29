"""The bytes of a value as Python's objects."""

from __future__ import annotations

import struct
from collections import namedtuple
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _floats, _native
from ._definitions import Kind, PointerFlag, Trait
from ._errors import ArgumentError, TypeMismatch
from ._lifetime import Life
from ._literals import signed_if
from ._packing import from_bytes, is_real, to_bytes

if TYPE_CHECKING:
    from ._descriptor import Descriptor, Member


class Variant(NamedTuple):
    """A value of a tagged union."""

    name: str | None
    payload: Any


class Unpacker:
    """What the bytes point to lasts as long as `life`. A const slice is copied, and with `copies`
    so is what any other pointer or slice stands for."""

    def __init__(self, life: Life, copies: bool = False) -> None:
        self.life, self.copies = life, copies

    def unpack(self, type: Descriptor, data: bytes) -> Any:
        if is_real(type):
            return _floats.from_bits(signed_if(False, from_bytes(data, 0, type.size), type.bits),
                                     type.bits)
        unpacker = UNPACKERS.get(type.kind)
        if not unpacker:
            raise TypeMismatch(f"Python cannot take a value of {type}")
        return unpacker(self, type, data)

    def nothing(self, type: Descriptor, data: bytes) -> Any:
        return None

    def truth(self, type: Descriptor, data: bytes) -> Any:
        return bool(data[0] & 1)

    def integer(self, type: Descriptor, data: bytes) -> Any:
        is_signed = (type.child if type.kind == Kind.ENUM else type)._is_signed
        return signed_if(is_signed, from_bytes(data, 0, type.size), type.bits)

    def items(self, item: Descriptor, data: bytes, count: int) -> list[Any]:
        return [self.unpack(item, data[index * item.size:(index + 1) * item.size])
                for index in range(count)]

    def array(self, type: Descriptor, data: bytes) -> Any:
        return self.items(type.child, data, type.length)

    def member(self, member: Member, data: bytes) -> Any:
        if not member.host_size:
            return self.unpack(member.type, data[member.offset:member.offset + member.type.size])
        whole = member.type.child if member.type.kind == Kind.ENUM else member.type
        bits = from_bytes(data, member.offset, member.host_size) >> member.bit_offset
        number = signed_if(whole._is_signed, bits, member.bit_width)
        return self.unpack(member.type, to_bytes(number, member.type.size))

    def struct(self, type: Descriptor, data: bytes) -> Any:
        values = [self.member(each, data) for each in type.fields if each.name is not None]
        if type.flags & Trait.TUPLE:
            return tuple(values)
        if type._names == ["re", "im"] and type.name.lower().startswith("complex"):
            return complex(*values)
        if "class" not in type._cache:
            name = type.name.rpartition(".")[2]
            names = [each for each in type._names if each is not None]
            made: Any = namedtuple("struct", names, rename=True)  # type: ignore[misc]
            made.__name__ = name if name.isidentifier() else "struct"
            type._cache["class"] = made
        return type._cache["class"](*values)

    def union(self, type: Descriptor, data: bytes) -> Any:
        return data

    def tagged_union(self, type: Descriptor, data: bytes) -> Any:
        member = type.fields[active(type, data)]
        return Variant(member.name, self.member(member, data))

    def optional(self, type: Descriptor, data: bytes) -> Any:
        return self.member(type.fields[1], data) if active(type, data) else None

    def pointer(self, type: Descriptor, data: bytes) -> Any:
        from ._bridge import function_at
        from ._pointer import Pointer
        item, (address, *length) = type.child, struct.unpack("PN"[:len(data) // WORD], data)
        if item.kind == Kind.FUNCTION:
            return function_at(item, address, self.life, item.name)
        count = length[0] if length else None if type.flags & PointerFlag.MANY else 1
        if count is None or not (self.copies or length and type._is_const):
            return Pointer._typed(address, item, count, type._is_const, self.life)
        copy = _native.read(address, count * item.size)
        if length and item.kind == Kind.INT and (item.bits, item._is_signed) == (8, False):
            return copy
        return self.items(item, copy, count) if length else self.unpack(item, copy)


def active(type: Descriptor, data: bytes) -> int:
    """Which field an optional or a tagged union holds."""
    tag, bits = type.tag, 8 * type.tag.size
    number = from_bytes(data, tag.offset, tag.size)
    if tag.in_niche:
        rank = signed_if(False, number - tag.first, bits)
        return tag.untagged if rank >= len(type.fields) - 1 else rank + (rank >= tag.untagged)
    for index, member in enumerate(type.fields):
        if signed_if(False, member.value, bits) == number:
            return index
    raise ArgumentError(f"{type} has no variant with the tag {number}")


WORD = struct.calcsize("P")
UNPACKERS = {Kind.VOID: Unpacker.nothing, Kind.BOOL: Unpacker.truth, Kind.INT: Unpacker.integer,
             Kind.ENUM: Unpacker.integer, Kind.ARRAY: Unpacker.array, Kind.VECTOR: Unpacker.array,
             Kind.STRUCT: Unpacker.struct, Kind.UNION: Unpacker.union,
             Kind.TAGGED_UNION: Unpacker.tagged_union, Kind.OPTIONAL: Unpacker.optional,
             Kind.POINTER: Unpacker.pointer, Kind.SLICE: Unpacker.pointer}
