"""Contexts and types."""

from __future__ import annotations

import builtins
from functools import cached_property
from typing import TYPE_CHECKING, Any, Iterable, Mapping, NamedTuple

from . import _foreign, _native, raw
from ._definitions import CallRoutes, Enumerator, Kind, Layout, PointerFlag
from ._errors import TypeMismatch, described, public
from ._hints import Fields, TypeLike
from ._lifetime import Closable
from ._literals import integer, signed_if

if TYPE_CHECKING:
    from ._descriptor import Descriptor
    from .raw import LayoutLike


def pointer_flags(flags: int, const: bool, many: bool = False) -> int:
    flags = integer(flags, 32, False, "a set of flags")
    return flags | (PointerFlag.CONST if const else 0) | (PointerFlag.MANY if many else 0)


class Scalar:
    """A property of a context, such as `i32`."""

    def __set_name__(self, _: type, name: str) -> None:
        self.make = {"i": raw.tn_int, "u": raw.tn_uint, "f": raw.tn_float}[name[0]]
        self.bits = int(name[1:])
        self.__doc__ = f"The type {name}."

    def __get__(self, cx: Context, _: type | None = None) -> Type:
        return self if cx is None else self.make(cx, self.bits)


@public
class Context(Closable, raw.ContextMethods):
    """A target, and the types made for it: Context(target=None, cpu=None, features=None).

    Threads that share one take turns. Wherever a call wants a type, it also takes what `type`
    does."""

    i8, i16, i32, i64, i128 = Scalar(), Scalar(), Scalar(), Scalar(), Scalar()
    u8, u16, u32, u64, u128 = Scalar(), Scalar(), Scalar(), Scalar(), Scalar()
    f16, f32, f64 = Scalar(), Scalar(), Scalar()

    @cached_property
    def _cache(self) -> dict[object, Any]:
        return {}

    def close(self) -> None:
        """Any later use is a StateError. Its modules and their code go on working."""
        self._cache.clear()
        self._close()

    def _foreign_type(self, given: object) -> object:
        return _foreign.type_of(self, given) or given

    def type(self, given: TypeLike, name: str | None = None) -> Type:
        """The type of a NumPy dtype, a ctypes type, or Python's int, float or bool. A struct keeps
        its fields' offsets, and gets `name` if this is the first that the context sees of it."""
        made = given if isinstance(given, Type) else _foreign.type_of(self, given, name)
        if made is None:
            raise TypeMismatch(f"{described(given)} is no type, dtype or ctypes type")
        self.kind_of(made)  # which refuses another context's
        return made

    def pointer(self, pointee: TypeLike, flags: builtins.int = 0, *, const: builtins.bool = False,
                many: builtins.bool = False) -> Type:
        """A pointer is never null: C's is an `optional` of one. With `many` it can be indexed."""
        return raw.tn_pointer(self, pointee, pointer_flags(flags, const, many))

    def slice(self, element: TypeLike, flags: builtins.int = 0, *,
              const: builtins.bool = False) -> Type:
        """A many-item pointer and a length, which are its fields "ptr" and "len"."""
        return raw.tn_slice(self, element, pointer_flags(flags, const))

    def struct(self, name: str, fields: Fields, layout: LayoutLike = Layout.C) -> Type:
        """A new struct. For a recursive one, or fields with options, see `record`."""
        return raw.tn_struct(self, name, layout, fields)

    def union(self, name: str, fields: Fields, layout: LayoutLike = Layout.C) -> Type:
        """A new union without a tag."""
        return raw.tn_union(self, name, layout, fields)

    def enum(self, name: str, backing: TypeLike, values: Mapping[str, builtins.int] | Iterable[str],
             exhaustive: builtins.bool = True) -> Type:
        """A new enum, from names with their numbers or from names alone. An exhaustive one holds
        only those values, and lends the others to optionals and tags."""
        backing = self.type(backing)
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise TypeMismatch(f"an enum's values are a dict or a list, not {described(values)}")
        numbered = values if isinstance(values, Mapping) else None
        pairs = numbered.items() if numbered is not None else (
            (each, number) for number, each in enumerate(values))
        listed = [Enumerator(each, integer(number, backing.bit_size, backing.is_signed, backing))
                  for each, number in pairs]
        return raw.tn_enum(self, name, backing, listed, exhaustive)

    def enumerator_value(self, enumeration: TypeLike, index: builtins.int) -> builtins.int:
        """The number of an enum's field."""
        bits = raw.tn_enumerator_value(self, enumeration, index)
        return signed_if(self.is_signed(self.child_type(enumeration)), bits, 128)


class Field(NamedTuple):
    """Of a struct, a union or a slice."""

    name: str | None
    type: Type
    offset: int
    bit_offset: int
    bit_size: int


@public
class Type(_native.Handle):
    """Its context answers the rarer questions, such as `tag_layout_of`."""

    __slots__ = ()
    _owner: Context

    def __repr__(self) -> str:
        return "<tenon.Type of a closed context>" if self._owner.closed else self.name

    @property
    def context(self) -> Context:
        """The context that made it."""
        return self._owner

    @property
    def name(self) -> str:
        """Such as "?*const [4]u8"."""
        return self._owner.type_name(self)

    @property
    def kind(self) -> Kind:
        """Whether it is an integer, a struct and so on."""
        return self._owner.kind_of(self)

    @property
    def size(self) -> int:
        """In bytes, on the context's target."""
        return self._owner.size_of(self)

    @property
    def alignment(self) -> int:
        """In bytes, on the context's target."""
        return self._owner.align_of(self)

    @property
    def bit_size(self) -> int:
        """The width of a scalar or a packed record; for other types, that of their size."""
        return self._owner.bit_size_of(self)

    @property
    def is_signed(self) -> bool:
        """Of an integer."""
        return self._owner.is_signed(self)

    @property
    def child(self) -> Type:
        """The pointee, element or payload; the integer under an enum; a function's result."""
        return self._owner.child_type(self)

    @property
    def length(self) -> int:
        """Of an array or a vector."""
        return self._owner.length_of(self)

    @property
    def params(self) -> tuple[Type, ...]:
        """Of a signature."""
        cx = self._owner
        return tuple([cx.param_type(self, index) for index in range(cx.param_count(self))])

    @property
    def routes(self) -> CallRoutes:
        """A signature's call plan: where its arguments and its result travel."""
        return self._owner.routes_of(self)

    @property
    def fields(self) -> tuple[Field, ...]:
        """In the order that they were added."""
        cx = self._owner
        return tuple(Field(cx.field_name(self, index), cx.field_type(self, index),
                           cx.offset_of(self, index), cx.field_bit_offset(self, index),
                           cx.field_bit_size(self, index)) for index in range(cx.field_count(self)))

    @property
    def descriptor(self) -> Descriptor:
        """What the runtime knows of it, which prints, compares and encodes values."""
        from ._bridge import descriptor_of
        return descriptor_of(self)
