"""Replacing a library's code while the program runs, and keeping its data."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING, Any, Callable, Generator

from . import _buffers, _native, raw
from ._bridge import Compiled, bridge_of, compiled
from ._context import Type
from ._definitions import Change, Changes, ReloadOutcome, UnfitValue
from ._descriptor import Descriptor, Reader
from ._errors import StateError, SymbolError, TypeMismatch, public
from ._library import Table, descriptor_for
from ._lifetime import ANY_VERSION, Borrowed, Closable, Life, managed
from ._packing import Packer
from ._pointer import Pointer
from ._unpacking import Unpacker

if TYPE_CHECKING:
    from . import Module


@public
class Reloadable(Closable, raw.ReloadableMethods):
    """Reloadable(path), or Jit.add_reloadable(module). library["name"] is a function that always
    runs the newest version, or a variable's Pointer. A Pointer lasts until the next reload."""

    _table: Table | None = None

    @property
    def _lock(self) -> threading.RLock:
        lock: threading.RLock = vars(self).setdefault("_the_lock", threading.RLock())
        return lock

    def _interrupt(self, _: BaseException) -> None:
        """The library's calls change nothing when they fail."""

    @managed
    def _turn(self) -> Generator[None, None, None]:
        with self._lock, Borrowed(self):
            if self._is_reloading:
                raise StateError("the library is being reloaded")
            yield

    @property
    def table(self) -> Table:
        """That of the version that is running."""
        with self._turn():
            self._table = self._table or Table(raw.tn_reloadable_table(self), Life(self))
            return self._table

    def __getitem__(self, name: str) -> Any:
        found = self.table[name]
        return Newest(self, found) if isinstance(found, Compiled) else found

    def __contains__(self, name: str) -> bool:
        return name in self.table

    __iter__ = None

    def function(self, name: str, signature: Type) -> Compiled:
        """As library["name"], but a version that lacks the function, or does not match the
        signature, is refused. A pointer to void in that matches a pointer to anything."""
        descriptor_for(signature)
        bridge = bridge_of(signature)
        with self._turn():
            address = raw.tn_reloadable_lookup(self, name, bridge.signature._address)
            self._keep(bridge)
            life = Life(self)
            life.version = ANY_VERSION
            return compiled(bridge, address, life, name)

    def reload(self, module: Module | None = None) -> bool:
        """Switches to the version that the file holds now, or in a JIT to `module`. False if it is
        the one that is running. A refusal is a LibraryError, and has changed nothing."""
        with self._turn():
            if self._running:
                raise StateError("the library cannot be reloaded while its code is running")
            self._is_reloading = True
            before = raw.tn_reloadable_table(self)
            try:
                if module is None:
                    return raw.tn_reload(self) == ReloadOutcome.DONE
                return raw.tn_jit_reload(self, module)
            finally:
                if raw.tn_reloadable_table(self) != before:
                    self._version, self._table = self._version + 1, None
                self._is_reloading = False

    @property
    def changes(self) -> tuple[Change, ...]:
        """Those of the latest reload that was done."""
        with self._turn():
            address = raw.tn_reloadable_changes(self)
            return _native.read_record(Changes, address).items if address else ()

    def rename(self, owner: str | None, old: str, new: str | None) -> None:
        """The field or variant `old` of the type `owner` is now `new`. Without an owner it is a
        variable, a constant, a function or a type. Without `new` it is gone."""
        with self._turn():
            raw.tn_reloadable_rename(self, owner, old, new)

    def convert(self, name: str, converter: Callable[[Any], Any]) -> None:
        """For a variable, a type or a field ("Player.hp") whose value cannot be carried over. The
        converter is given the old value, or None for a new field. It returns the new one, or
        NotImplemented, and may be asked twice."""
        if not callable(converter):
            raise TypeMismatch("a converter is a function")
        kept: list[object] = []

        def complete(unfit: UnfitValue) -> bool:
            read, old = Reader(Life()).read, None
            if unfit.from_type:
                type = read(unfit.from_type)
                old = Unpacker(Life()).unpack(type, _native.read(unfit.from_, type.size))
            if (new := converter(old)) is not NotImplemented:
                _native.write(unfit.to, Packer(kept).pack(read(unfit.to_type), new))
            return new is not NotImplemented

        with self._turn():
            raw.tn_reloadable_convert(self, name, complete)

    def _descriptor(self, type: str | Type | Descriptor) -> Descriptor:
        if not isinstance(type, str):
            self._keep(descriptor := descriptor_for(type))
            return descriptor
        if address := raw.tn_lookup_type(raw.tn_reloadable_table(self), type):
            return Reader(Life(self)).read(address)
        raise SymbolError(f"the table has no type named {type!r}")

    def new_object(self, type: str | Type | Descriptor, count: int = 1) -> Instance:
        """Values that a reload carries over. Each field starts as its default, or else as zero."""
        with self._turn(), (descriptor := self._descriptor(type))._life:
            return Instance(self, raw.tn_object_new(self, descriptor._address, count), count)

    def register_object(self, type: str | Type | Descriptor, buffer: Any) -> Instance:
        """The same for a buffer's items. If their layout changes, they move out of it."""
        with self._turn(), (descriptor := self._descriptor(type))._life:
            view = _buffers.view_of(buffer, descriptor)
            address, count = _buffers.locate(view, descriptor, descriptor.alignment, False)
            made = raw.tn_object_register(self, descriptor._address, address, count)
            self._keep(view)
            return Instance(self, made, count)


@public
class Newest:
    """A reloadable library's function, which is looked up again after each reload."""

    def __init__(self, library: Reloadable, function: Compiled) -> None:
        self._library, self._function = library, function

    def __call__(self, *arguments: Any) -> Any:
        if self._function._life.version != self._library._version:
            self._function = self._library.table.function(self._function.__name__)
        return self._function(*arguments)


@public
class Instance:
    """An object of a reloadable library's. It can be passed for a pointer, before and after any
    reload, and lasts until it or the library is closed."""

    def __init__(self, library: Reloadable, address: int, count: int) -> None:
        self._library, self._address, self._count = library, address, count

    def _locate(self) -> int:
        if not self._address:
            raise StateError("the Instance is closed")
        return raw.tn_object_address(self._address)

    @property
    def pointer(self) -> Pointer:
        """To its values, until the next reload."""
        with self._library._turn():
            self._locate()
            life = Life(self._library)
            type = Reader(life).read(raw.tn_object_type(self._address))
            return Pointer._typed(self._locate, type, self._count, False, life)

    def close(self) -> None:
        """Destroys the values through their witnesses, unless they were registered."""
        if self._address and not self._library.closed:
            with self._library._turn():
                if self._library._running:
                    raise StateError(
                        "an object cannot be closed while the library's code is running")
                address, self._address = self._address, 0
                raw.tn_object_release(address)
