"""Python's view of memory that compiled code owns."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Callable, Iterator

from . import _native
from ._buffers import UNTYPED
from ._definitions import Kind
from ._errors import ArgumentError, BoundsError, ConstError, TypeMismatch, public
from ._lifetime import Life
from ._literals import integer
from ._packing import Packer
from ._unpacking import WORD, Unpacker

if TYPE_CHECKING:
    from ._descriptor import Descriptor


@public
class Pointer:
    """A global, or a pointer or slice that compiled code has given. Reading it makes a copy.

    Pointer(address) has no type. It can be passed for any pointer, and nothing checks it."""

    __slots__ = ("_locate", "_item", "_count", "_is_const", "_life")

    def __init__(self, address: int) -> None:
        address = integer(address, 8 * WORD, False, "an address")
        self._locate: Callable[[], int] = lambda: address
        self._item: Descriptor | None = None
        self._count: int | None = None
        self._is_const, self._life = False, Life()

    @staticmethod
    def _typed(address: int | Callable[[], int], item: Descriptor, count: int | None,
               is_const: bool, life: Life) -> Pointer:
        """A thread-local has a function for its address."""
        made = Pointer(address if isinstance(address, int) else 0)
        if not isinstance(address, int):
            made._locate = address
        made._item, made._count, made._is_const, made._life = item, count, is_const, life
        return made

    def _as(self, type: Descriptor) -> tuple[int, int | None]:
        """The address and the count with which it stands for a pointer or a slice."""
        item: Any = self._item
        count, wanted = self._count, type.child
        if self._is_const and not type._is_const:
            raise ConstError(f"the pointer is const, and {type} is not")
        if item and item.kind not in UNTYPED and wanted.kind not in UNTYPED:
            while item.identity != wanted.identity and item.kind == Kind.ARRAY:
                item, count = item.child, count and count * item.length
            if item.identity != wanted.identity and not wanted.matches(item):
                raise TypeMismatch(f"expected {type}, found a pointer to {self._item}")
        elif wanted.kind not in UNTYPED:
            count = None
        return self.address, count

    def _find(self, index: int) -> tuple[Descriptor, int]:
        if not self._item or self._item.kind in UNTYPED:
            raise TypeMismatch("the pointer's items have no type")
        index = integer(index, 8 * WORD, True, "an index")
        if self._count is not None and not -self._count <= index < self._count:
            raise BoundsError(f"index {index} is out of bounds for length {self._count}")
        if not (address := self._locate()):
            raise ArgumentError("the pointer is null")
        if self._count and index < 0:
            index += self._count
        return self._item, address + index * self._item.size

    def __getitem__(self, index: int) -> Any:
        with self._life:
            item, address = self._find(index)
            return Unpacker(self._life).unpack(item, _native.read(address, item.size))

    def __setitem__(self, index: int, value: Any) -> None:
        if self._is_const:
            raise ConstError("the pointer is const")
        with self._life:
            item, address = self._find(index)
            kept: list[object] = []
            _native.write(address, Packer(kept).pack(item, value))
            if kept:  # what the memory now points to must last as long as it does
                self._life.keep(kept)

    def __len__(self) -> int:
        if self._count is None:
            raise TypeMismatch("the pointer has no length")
        return self._count

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(len(self)))

    def __bool__(self) -> bool:
        return self.address != 0

    def __repr__(self) -> str:
        return f"<tenon.Pointer to {self._item or 'anything'}>"

    @property
    def address(self) -> int:
        """Of a thread-local, that of the calling thread's copy."""
        with self._life:
            return self._locate()

    @property
    def value(self) -> Any:
        """The first item, to be read or assigned."""
        return self[0]

    @value.setter
    def value(self, value: Any) -> None:
        self[0] = value
