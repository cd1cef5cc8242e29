"""Python's objects as the bytes of a value."""

from __future__ import annotations

import ctypes
import struct
import sys
from typing import TYPE_CHECKING, Any

from . import _buffers, _floats, _layouts, _literals, _native
from ._definitions import Kind, PointerFlag, Trait
from ._errors import ArgumentError, ConstError, RangeError, TypeMismatch

if TYPE_CHECKING:
    from ._descriptor import Descriptor, Member

NUMBERS = (Kind.BOOL, Kind.INT, Kind.FLOAT, Kind.ENUM)
BY_REFERENCE = type(ctypes.byref(ctypes.c_int()))


def to_bytes(number: int, size: int) -> bytes:
    return (number & (1 << 8 * size) - 1).to_bytes(size, sys.byteorder)


def from_bytes(data: bytes | bytearray, offset: int, size: int) -> int:
    return int.from_bytes(data[offset:offset + size], sys.byteorder)


def is_real(type: Descriptor) -> bool:
    return type.kind == Kind.FLOAT or bool(type.flags & Trait.FLOAT_BITS.value)


class Packer:
    """What the bytes point to goes into `kept`. With `copies`, a const pointer or slice is given
    as what it points to."""

    def __init__(self, kept: list[object], copies: bool = False) -> None:
        self.kept, self.copies = kept, copies

    def allocate(self, data: bytes, alignment: int) -> int:
        block = memoryview(bytearray(len(data) + alignment))
        self.kept.append(block)
        skipped = -_native.address_of(block) % alignment
        block[skipped:skipped + len(data)] = data
        return _native.address_of(block) + skipped

    def place(self, type: Descriptor, values: list[Any]) -> int:
        """The address of an array of them, with room for a sentinel of zero."""
        packed = b"".join(self.pack(type, each) for each in values)
        return self.allocate(packed + bytes(type.size), max(type.alignment, 1))

    def pack(self, type: Descriptor, value: Any) -> bytes:
        if isinstance(value, ctypes._SimpleCData) and type.kind in NUMBERS:
            value = value.value
        if is_real(type):
            try:
                return to_bytes(_floats.to_bits(_literals.real(value, type), type.bits), type.size)
            except OverflowError:
                raise RangeError(f"the number does not fit in {type}") from None
        packer = PACKERS.get(type.kind)
        if not packer:
            raise TypeMismatch(f"Python cannot give a value of {type}")
        return packer(self, type, value)

    def nothing(self, type: Descriptor, value: Any) -> bytes:
        if value is not None:
            raise _literals.refusal(value, type)
        return b""

    def truth(self, type: Descriptor, value: Any) -> bytes:
        return bytes([_literals.truth(value)])

    def integer(self, type: Descriptor, value: Any) -> bytes:
        return to_bytes(_literals.integer(value, type.bits, type._is_signed, type), type.size)

    def enum(self, type: Descriptor, value: Any) -> bytes:
        if isinstance(value, str):
            value = type.fields[_literals.position(value, type._names, type)].value
        number = _literals.integer(value, type.bits, type.child._is_signed, type)
        if not type.flags & Trait.NON_EXHAUSTIVE and all(number != each.value
                                                         for each in type.fields):
            raise ArgumentError(f"{type} has no value {number}")
        return to_bytes(number, type.size)

    def array(self, type: Descriptor, value: Any) -> bytes:
        values = _literals.items(value, type.length, type)
        return b"".join(self.pack(type.child, each) for each in values).ljust(type.size, b"\0")

    # ---- Records ----

    def put(self, data: bytearray, member: Member, value: Any) -> None:
        packed, at = self.pack(member.type, value), member.offset
        if member.host_size:
            whole = member.type.child if member.type.kind == Kind.ENUM else member.type
            number = _literals.signed_if(whole._is_signed, from_bytes(packed, 0, len(packed)),
                                         member.type.bits)
            _literals.integer(number, member.bit_width, whole._is_signed,
                              f"the {member.bit_width} bits of '{member.name}'")
            bits = (number & (1 << member.bit_width) - 1) << member.bit_offset
            packed = to_bytes(from_bytes(data, at, member.host_size) | bits, member.host_size)
        data[at:at + len(packed)] = packed

    def copied(self, type: Descriptor, value: Any) -> bytes | None:
        """A record that ctypes or NumPy holds."""
        is_held = isinstance(value, (ctypes.Structure, ctypes.Union)) or getattr(
            getattr(value, "dtype", None), "names", None)
        if not is_held:
            return None
        view = _buffers.view_of(value, type)
        if hasattr(value, "dtype") and value.shape == ():
            if _buffers.fits(type, _layouts.of_dtype(value.dtype)):
                return bytes(value.tobytes())
        elif _buffers.count_items(view, type) == 1:
            return view.tobytes()
        raise _literals.refusal(value, type)

    def struct(self, type: Descriptor, value: Any) -> bytes:
        if (copy := self.copied(type, value)) is not None:
            return copy
        data = bytearray(type.size)
        for member, each in zip(type.fields, _literals.field_values(value, type._names, type)):
            if member.name is not None:
                self.put(data, member, each)
        return bytes(data)

    def variant(self, type: Descriptor, index: int, payload: Any) -> bytes:
        data, tag, member = bytearray(type.size), type.tag, type.fields[index]
        if member.type:
            self.put(data, member, payload)
        if not (tag.in_niche and index == tag.untagged):
            number = tag.first + index - (index > tag.untagged) if tag.in_niche else member.value
            data[tag.offset:tag.offset + tag.size] = to_bytes(number, tag.size)
        return bytes(data)

    def union(self, type: Descriptor, value: Any) -> bytes:
        if type.kind == Kind.UNION and isinstance(value, bytes) and len(value) == type.size:
            return value
        return self.copied(type, value) or self.variant(
            type, *_literals.variant(value, type._names, type))

    def optional(self, type: Descriptor, value: Any) -> bytes:
        is_null = value is None or (is_c_pointer(value) and not value)
        return self.variant(type, 0, None) if is_null else self.variant(type, 1, value)

    # ---- Pointers ----

    def items_of(self, type: Descriptor, value: Any) -> tuple[int, int | None]:
        """Their address, and their number if it is known."""
        from ._pointer import Pointer
        item = type.child
        is_single = type.kind == Kind.POINTER and not type.flags & PointerFlag.MANY
        if isinstance(getattr(value, "pointer", None), Pointer):  # an object of a reloadable's
            value = value.pointer
        if isinstance(value, Pointer):
            self.kept.append(value)
            return value._as(type)
        if isinstance(value, BY_REFERENCE):
            value = referent(value)
        if is_c_pointer(value):
            self.kept.append(value)
            return c_address(type, value), None
        if isinstance(value, (str, bytes)) and item.kind == Kind.INT and item.size == 1:
            if not type._is_const:
                raise ConstError(
                    f"{value.__class__.__name__} is read-only, and {type} is not const")
            text = value.encode() if isinstance(value, str) else value
            self.kept.append(text)  # Python keeps a zero after it
            return _native.address_of(text), len(text)
        if self.copies and type._is_const:
            values = [value] if is_single else _literals.items(value, None, type)
            return self.place(item, values), len(values)
        view = _buffers.view_of(value, type)
        self.kept.append(view)
        return _buffers.locate(view, item, type.length or item.alignment, type._is_const)

    def pointer(self, type: Descriptor, value: Any) -> bytes:
        if type.child.kind == Kind.FUNCTION:
            from ._bridge import function_address
            return struct.pack("P", function_address(type.child, value, self.kept))
        address, count = self.items_of(type, value)
        if not address and not type.flags & PointerFlag.ALLOW_ZERO:
            raise ArgumentError(f"{type} cannot be null")
        if type.kind == Kind.SLICE:
            if count is None:
                raise TypeMismatch(f"{type} needs a length, which a pointer does not have")
            return struct.pack("PN", address, count)
        if count == 0 and not type.flags & PointerFlag.MANY:
            raise ArgumentError(f"{type} needs an item, and the buffer is empty")
        return struct.pack("P", address)


def is_c_pointer(value: object) -> bool:
    return isinstance(value, (ctypes._Pointer, ctypes.c_void_p, ctypes.c_char_p))


def referent(reference: Any) -> memoryview:
    view = memoryview(reference._obj)
    if ctypes.cast(reference, ctypes.c_void_p).value != ctypes.addressof(reference._obj):
        raise ArgumentError("byref with an offset has no type to check; pass a ctypes pointer")
    return view


def c_address(type: Descriptor, pointer: Any) -> int:
    if isinstance(pointer, ctypes.c_char_p) and not type._is_const:
        raise ConstError(f"c_char_p is read-only, and {type} is not const")
    if not isinstance(pointer, ctypes.c_void_p) and type.child.kind not in _buffers.UNTYPED:
        pointee = ctypes.c_char if isinstance(pointer, ctypes.c_char_p) else pointer._type_
        if not _buffers.fits(type.child, _layouts.of_ctype(pointee)):
            raise TypeMismatch(f"expected {type}, found a pointer to {pointee.__name__}")
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


PACKERS = {Kind.VOID: Packer.nothing, Kind.BOOL: Packer.truth, Kind.INT: Packer.integer,
           Kind.ENUM: Packer.enum, Kind.ARRAY: Packer.array, Kind.VECTOR: Packer.array,
           Kind.STRUCT: Packer.struct, Kind.UNION: Packer.union, Kind.TAGGED_UNION: Packer.union,
           Kind.OPTIONAL: Packer.optional, Kind.POINTER: Packer.pointer, Kind.SLICE: Packer.pointer}
