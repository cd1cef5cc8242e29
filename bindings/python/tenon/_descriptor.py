"""What the runtime knows of a type: a copy of a tn_descriptor, and the calls that take one."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from . import _native, raw
from ._definitions import DescriptorRecord, Kind, PointerFlag, TagDescriptor, Trait
from ._errors import LibraryError, public
from ._hints import Bytes
from ._lifetime import Life
from ._literals import signed_if


class Member(NamedTuple):
    """A field, a variant, an enumerator or a parameter. Unless `host_size` is zero, a field is
    `bit_width` bits of the integer of that many bytes at `offset`."""

    name: str | None
    type: Any  # a Descriptor; None for an enumerator
    offset: int
    value: int  # an enumerator's, or a variant's tag
    host_size: int
    bit_offset: int
    bit_width: int


@public
@dataclass(eq=False, repr=False)
class Descriptor:
    """A type as a running program knows it. Values are given as they are to a compiled function,
    except that a const pointer or slice is given as what it points to."""

    name: str
    kind: Kind
    flags: int  # Trait, and PointerFlag or SignatureFlag
    bits: int
    size: int
    alignment: int
    length: int  # of an array or a vector; the alignment that a pointer or a slice promises
    identity: int  # a hash of the name and the layout
    tag: TagDescriptor
    _address: int
    _life: Life
    child: Any = None  # a Descriptor, as Type.child
    fields: list[Member] = field(default_factory=list)
    _cache: dict[str, Any] = field(default_factory=dict)

    def __repr__(self) -> str:
        return self.name

    @property
    def _is_signed(self) -> bool:
        return bool(self.flags & Trait.SIGNED.value)

    @property
    def _is_const(self) -> bool:
        return bool(self.flags & PointerFlag.CONST.value)

    @property
    def _names(self) -> list[str | None]:
        return [each.name for each in self.fields]

    def _placed(self, value: object, kept: list[object]) -> int:
        from ._packing import Packer
        return Packer(kept, copies=True).place(self, [value])

    def format(self, value: object) -> str:
        """As compiled code prints it: `Vec2{ .x = 1.5, .y = 2 }`."""
        kept: list[object] = []
        with self._life:
            address = self._placed(value, kept)
            text = bytearray(raw.tn_format_value(self._address, address, 0, 0) + 1)
            raw.tn_format_value(self._address, address, _native.address_of(text), len(text))
        return text[:-1].decode(errors="replace")

    def equal(self, one: object, other: object) -> bool:
        """Padding and inactive variants do not count, and floats compare as numbers."""
        kept: list[object] = []
        with self._life:
            return raw.tn_values_equal(self._address, self._placed(one, kept),
                                       self._placed(other, kept))

    def matches(self, other: Descriptor) -> bool:
        """Whether two types agree in everything but their names, behind pointers too."""
        if not isinstance(other, Descriptor):
            return False
        with self._life, other._life:
            try:
                return raw.tn_descriptors_match(self._address, other._address)
            except LibraryError:
                return False

    def encode(self, value: object) -> bytes:
        """In Borsh."""
        kept: list[object] = []
        with self._life:
            raw.tn_check_encodable(self._address)
            _, encoded = raw.tn_encode(self._address, self._placed(value, kept))
        try:
            return _native.read(encoded.bytes, encoded.length)
        finally:
            _native.free(encoded.bytes)

    def decode(self, data: Bytes) -> Any:
        """From Borsh."""
        from ._packing import Packer
        from ._unpacking import Unpacker
        packer = Packer([])
        address = packer.allocate(bytes(self.size), self.alignment)
        with self._life:
            _, storage = raw.tn_decode(self._address, data, address)
        try:
            return Unpacker(Life(), copies=True).unpack(self, _native.read(address, self.size))
        finally:
            raw.tn_storage_release(storage)


class Reader:
    """Copies descriptors that last as long as `life`, each once."""

    def __init__(self, life: Life) -> None:
        self.life = life
        self.known: dict[int, Descriptor] = {}
        self.waiting: list[tuple[Descriptor, DescriptorRecord]] = []

    def begin(self, address: int) -> Descriptor | None:
        if address and address not in self.known:
            record = _native.read_record(DescriptorRecord, address)
            self.known[address] = Descriptor(
                record.name, Kind(record.kind), record.flags, record.bits, record.size,
                record.alignment, record.length, record.identity, record.tag, address, self.life)
            self.waiting.append((self.known[address], record))
        return self.known.get(address)

    def read(self, address: int) -> Descriptor:
        self.begin(address)
        while self.waiting:
            descriptor, record = self.waiting.pop()
            descriptor.child = self.begin(record.child)
            is_signed = bool(descriptor.child and descriptor.child._is_signed)
            descriptor.fields = [
                Member(each.name, self.begin(each.type), each.offset,
                       signed_if(is_signed, each.value_high << 64 | each.value_low, 128),
                       each.host_size, each.bit_offset, each.bit_width) for each in record.fields]
        return self.known[address]
