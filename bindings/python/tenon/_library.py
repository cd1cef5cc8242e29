"""Built libraries, and their tables."""

from __future__ import annotations

from typing import Any

from . import _native, raw
from ._bridge import Compiled, descriptor_of, function_at
from ._context import Type
from ._definitions import Change, Changes, TableRecord
from ._descriptor import Descriptor, Reader
from ._errors import StateError, SymbolError, TypeMismatch, described, public
from ._hints import Path
from ._lifetime import Borrowed, Closable, Life
from ._pointer import Pointer


def descriptor_for(type: Type | Descriptor) -> Descriptor:
    if not isinstance(type, (Type, Descriptor)):
        raise TypeMismatch(f"expected a Type or a Descriptor, found {described(type)}")
    return descriptor_of(type) if isinstance(type, Type) else type


@public
class Table:
    """What a library says of itself. table["name"] is a function, or a variable's Pointer."""

    def __init__(self, address: int, life: Life) -> None:
        if not isinstance(life, Life):
            raise TypeError("only Tenon makes a Table")
        self._address, self._life = address, life
        with life:
            self._record = record = _native.read_record(TableRecord, address)
            read = Reader(life).read
            self.target: str = record.target
            self.version: int = record.version
            self.functions = {each.name: read(each.signature) for each in record.functions}
            self.variables = {each.name: read(each.type) for each in record.variables}
            self.constants = {each.name: read(each.type) for each in record.constants
                              if each.name and each.type}
            self.types = {each.name: each for each in map(read, record.types)}
        self._has_code = any(each.address for each in record.functions) or any(
            each.address or each.locate for each in record.variables)

    def _require(self, name: str, listed: dict[str, Descriptor], what: str) -> Descriptor:
        if not isinstance(name, str) or name not in listed:
            raise SymbolError(f"the table has no {what} named {described(name)}")
        if not self._has_code:
            raise StateError("the library was only read, and so has no code or data")
        return listed[name]

    def function(self, name: str, signature: Type | None = None) -> Compiled:
        """An exported function, which must match the signature if one is given."""
        own = self._require(name, self.functions, "function")
        wanted = own if signature is None else descriptor_for(signature)
        with self._life:
            address = raw.tn_lookup(self._address, name, wanted._address)
        return function_at(own, address, self._life, name)

    def variable(self, name: str) -> Pointer:
        """A variable that has a name, exported or not."""
        type = self._require(name, self.variables, "function or variable")
        return Pointer._typed(lambda: raw.tn_lookup_variable(self._address, name, type._address),
                              type, 1, False, self._life)

    def __getitem__(self, name: str) -> Any:
        is_function = isinstance(name, str) and name in self.functions
        return self.function(name) if is_function else self.variable(name)

    def __contains__(self, name: str) -> bool:
        return name in self.functions or name in self.variables

    __iter__ = None

    def changes_to(self, newer: Table) -> tuple[Change, ...]:
        """What a reload from this table to the other would find."""
        if not isinstance(newer, Table):
            raise TypeMismatch(f"expected a Table, found {described(newer)}")
        with self._life, newer._life:
            changes = raw.tn_compare_tables(self._address, newer._address)
        try:
            return _native.read_record(Changes, changes).items
        finally:
            raw.tn_changes_release(changes)


@public
class Library(Closable, raw.LibraryMethods):
    """A shared library that has a table: Library(path) loads it, and library["name"] is a function
    or a variable's Pointer."""

    @staticmethod
    def read(path: Path) -> Library:
        """Only the table, of an ELF, PE or WebAssembly file for any target. No code runs."""
        return raw.tn_library_read(path)

    @property
    def table(self) -> Table:
        """Its functions, variables and types."""
        with Borrowed(self):
            if "_table" not in vars(self):
                self._table = Table(raw.tn_library_table(self), Life(self))
            return self._table

    def __getitem__(self, name: str) -> Any:
        return self.table[name]

    def __contains__(self, name: str) -> bool:
        return name in self.table

    __iter__ = None
