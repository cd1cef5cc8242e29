"""Values and places: their operators, fields and items."""

from __future__ import annotations

import numbers
import operator
from typing import TYPE_CHECKING, Any, Callable, NoReturn, cast

from . import _native, raw
from ._definitions import Comparison, Kind, Mode, PointerFlag, UnaryOp
from ._errors import (
    BoundsError, ConstError, FieldError, StateError, TypeMismatch, described, public)
from ._hints import Operand, TypeLike

if TYPE_CHECKING:
    from . import Builder, Type

# Python 3.11 is slow to find an enum's member, and to combine flags.
INT, POINTER, SLICE, ARRAY, VECTOR = Kind.INT, Kind.POINTER, Kind.SLICE, Kind.ARRAY, Kind.VECTOR
STRUCT, TAGGED_UNION, OPTIONAL = Kind.STRUCT, Kind.TAGGED_UNION, Kind.OPTIONAL
UNCHECKED, LESS, MANY = Mode.UNCHECKED, Comparison.LT, int(PointerFlag.MANY)
HAS_FIELDS = (STRUCT, Kind.UNION, TAGGED_UNION, SLICE)

# Where Python named a part: the whole, the key, and the builder's count of calls.
Origin = tuple["Expression", object, int]


def update(compute: Callable[[Any, Any], Any]) -> Callable[[Place, Operand], Place]:
    def method(self: Place, other: Operand) -> Place:
        b = self._owner
        b.store(self, compute(self, other))
        object.__setattr__(self, "_updated_at", b._call_count)
        return self
    return method


@public
class Expression(_native.Operand):
    """A value or a place. A place is loaded wherever a value is wanted, and a Python number takes
    the type of the other operand. Faults follow Builder.mode.

    `/` on integers rounds toward zero; `//` and `%` round down, as Python's do."""

    __slots__ = ()
    __array_ufunc__ = None  # so that NumPy's numbers leave the operators to us
    __hash__ = object.__hash__
    _owner: Builder

    def __neg__(self) -> Value:
        return self._owner.negate(self._owner.mode, self)

    def __invert__(self) -> Value:
        return self._owner.unary(UnaryOp.NOT, self)

    def __abs__(self) -> Value:
        """Of an integer, it has the unsigned type of that width."""
        return self._owner.unary(UnaryOp.ABS, self)

    def __bool__(self) -> NoReturn:
        raise TypeMismatch("this is known only when the code runs: use `with b.if_(...)` for `if`, "
                           "and &, | and ~ for `and`, `or` and `not`")

    def __iter__(self) -> NoReturn:
        raise TypeMismatch("this is known only when the code runs: use `with b.range(...)`")

    def __repr__(self) -> str:
        b = self._owner
        is_usable = not (b._failure or b._parent.closed or b._context.closed)
        return f"<tenon.{type(self).__name__}{f' of {self.type}' if is_usable else ''}>"

    @property
    def type(self) -> Type:
        """Of the value, or of what the place holds."""
        return type_of(self)

    def cast(self, type: TypeLike) -> Value:
        """Keeps the meaning: between integers and floats, from a bool, and to or from an enum."""
        return self._owner.cast(self._owner.mode, type, self)

    def bit_cast(self, type: TypeLike) -> Value:
        """Keeps the bits, between types of one size."""
        return self._owner.bit_cast(type, self)

    def __getattr__(self, name: str) -> Any:
        """A field, also through a pointer. x["type"] reaches one whose name a method has."""
        if name.startswith(
                "__") or name in Place.__slots__ or name[:1] == "_" and self._owner._failure:
            raise AttributeError(name)
        return noted(field(self, name), self, name)

    def __getitem__(self, key: Operand) -> Any:
        """An item, whose index is checked if there is a length; or by its name, a field."""
        return noted(part(self, key), self, key)

    def __setattr__(self, name: str, value: Operand) -> None:
        assign(self, name, value)

    def __setitem__(self, key: Operand, value: Operand) -> None:
        assign(self, key, value)


@public
class Value(Expression):
    """It never changes, and belongs to the function that made it."""

    __slots__ = ()


@public
class Place(Expression):
    """Memory with a type. `place += 1` and its like store to it; `place = 1` is only Python's."""

    __slots__ = ("_origin", "_updated_at")

    __iadd__, __isub__ = update(operator.add), update(operator.sub)
    __imul__, __itruediv__ = update(operator.mul), update(operator.truediv)
    __ifloordiv__, __imod__ = update(operator.floordiv), update(operator.mod)
    __iand__, __ior__, __ixor__ = update(operator.and_), update(operator.or_), update(operator.xor)
    __ilshift__, __irshift__ = update(operator.lshift), update(operator.rshift)

    def load(self) -> Value:
        """What it holds at this point of the function."""
        return self._owner.load(self)

    def store(self, value: Operand) -> None:
        """Puts a value in it."""
        self._owner.store(self, value)

    def address(self) -> Value:
        """A pointer whose type carries all that the place knows."""
        return self._owner.address(self)


@public
class Block(_native.Handle):
    """A run of instructions that ends in one terminator."""

    __slots__ = ()


# ---- Parts ----

NAMES_AND_PATHS = (str, tuple)


def type_of(whole: Expression) -> Type:
    b = whole._owner
    return b.place_type(whole) if isinstance(whole, Place) else b.value_type(whole)


def loaded(given: Expression) -> Value:
    return given if isinstance(given, Value) else given._owner.load(cast(Place, given))


def noted(found: Expression, whole: Expression, key: object) -> Expression:
    if isinstance(found, Place):
        object.__setattr__(found, "_origin", (whole, key, whole._owner._call_count))
    return found


def followed(whole: Expression) -> tuple[Expression, Type, Kind]:
    """Itself, or the pointer in it if it is an optional one. Null is then a panic."""
    b, type = whole._owner, type_of(whole)
    cx = b._context
    kind = cx.kind_of(type)
    if kind == OPTIONAL and type.child.kind == POINTER:
        optional = loaded(whole)
        if b._mode != UNCHECKED:
            b.check(b.tag(optional), "null pointer")
        whole, type, kind = raw.tn_unwrap(b, optional), type.child, POINTER
    return whole, type, kind


def record_of(whole: Expression, name: str) -> tuple[Expression, Type, Kind, int]:
    whole, type, kind = followed(whole)
    cx = type._owner
    if kind == POINTER:
        whole, type = whole._owner.deref(whole), cx.child_type(type)
        kind = cx.kind_of(type)
    index = cx.find_field(type, name) if kind in HAS_FIELDS else -1
    if index < 0:
        raise FieldError(f"{type} has no field named {name!r}")
    return whole, type, kind, index


def field_at(whole: Expression, index: int) -> Expression:
    b = whole._owner
    return b.field_at(whole, index) if isinstance(whole, Place) else b.member_at(whole, index)


def field(whole: Expression, name: str) -> Expression:
    whole, _, kind, index = record_of(whole, name)
    b = whole._owner
    if kind == TAGGED_UNION and b._mode != UNCHECKED:
        tag = b.load_tag(whole) if isinstance(whole, Place) else b.tag(whole)
        b.check(b.compare(Comparison.EQ, tag, name), f"the variant is not '{name}'")
    return field_at(whole, index)


def check_index(b: Builder, index: Value | int, length: Value) -> None:
    if b._mode == UNCHECKED:
        return
    cx = b._context
    usize = cx.usize
    unsigned = index = b.uint_value(usize, index) if isinstance(index, int) else index
    type = b.value_type(index)
    if type != usize:
        if cx.kind_of(type) != INT:
            raise TypeMismatch(f"an index is an integer, not {type}")
        is_narrow = cx.bit_size_of(type) <= cx.bit_size_of(usize)
        # A negative one becomes too large.
        unsigned = b.cast(Mode.WRAPPING if is_narrow else Mode.CHECKED, usize, index)
    b.check_with(b.compare(LESS, unsigned, length), "index out of bounds",
                 "index {}, length {}", (index, length))


def index_from(key: object) -> Value | int:
    if isinstance(key, Expression):
        return loaded(key)
    if isinstance(key, numbers.Integral):
        return int(key)
    raise TypeMismatch(f"an index is an integer, not {described(key)}")


def item(whole: Expression, key: Any) -> Expression:
    """Much of building passes through here, so the usual cases make no call in Python."""
    index = key if key.__class__ is int else index_from(key)
    b = whole._owner
    type = b.value_type(whole) if isinstance(whole, Value) else type_of(whole)
    kind = b._context.kind_of(type)
    if kind == OPTIONAL:
        whole, type, kind = followed(whole)
    if kind == POINTER:
        if b._context.pointer_flags(type) & MANY:
            return b.index(whole, index)
        has_items = type.child.kind in (ARRAY, VECTOR)
        return item(b.deref(whole), index) if has_items else only(whole, index)
    if isinstance(index, int) and index < 0:
        raise BoundsError(f"an index into {type} cannot be negative")
    if kind == SLICE:
        whole = loaded(whole)
        check_index(b, index, b.member_at(whole, 1))
        return b.index(whole, index)
    if kind == STRUCT and isinstance(index, int):
        return field_at(whole, index)
    if kind not in (ARRAY, VECTOR):
        raise TypeMismatch(f"{type} cannot be indexed")
    if kind == ARRAY and b._context.is_dynamic(type):
        check_index(b, index, b.count_value(b._context.count_of(type)))
    elif isinstance(index, Value) or not type.length:  # the library checks any other constant
        check_index(b, index, b.uint_value(b._context.usize, type.length))
    return b.element(whole, index) if isinstance(whole, Place) else b.item(whole, index)


def only(pointer: Expression, index: object) -> Place:
    if not isinstance(index, int) or index != 0:
        raise TypeMismatch(f"{type_of(pointer)} points to one item, which is [0]; "
                           "a slice or a pointer with many=True has more")
    return pointer._owner.deref(pointer)


def part(whole: Expression, key: Any) -> Expression:
    if not isinstance(key, NAMES_AND_PATHS) or key == ():
        return item(whole, key)
    if isinstance(key, str):
        return field(whole, key)
    for each in key:
        whole = part(whole, each)
    return whole


# ---- Assignment ----


def origin_of(given: object) -> Origin | None:
    return getattr(given, "_origin", None) if isinstance(given, Place) else None


def path_to(origin: Origin) -> tuple[Expression, list[object]]:
    whole, key, _ = origin
    root, keys = path_to(outer) if (outer := origin_of(whole)) else (whole, [])
    return root, [*keys, key]


def may_overlap(one: Origin, other: Origin) -> bool:
    (root, keys), (other_root, other_keys) = path_to(one), path_to(other)
    return root is other_root and not any(
        isinstance(key, (int, str)) and type(key) is type(other_key) and key != other_key
        for key, other_key in zip(keys, other_keys))


def refuse_overwritten(b: Builder, origin: Origin) -> None:
    """`x[i], x[j] = x[j], x[i]` would load the second place after the store to the first."""
    for assigned in reversed(b._flow.assigned):
        if assigned[2] <= origin[2]:
            return
        if may_overlap(assigned, origin):
            raise StateError("this place may have been assigned to since it was named: say which "
                             "value is meant with .load(), as in `x[i], x[j] = x[j].load(), "
                             "x[i].load()`")


def assign(whole: Expression, key: Any, value: Operand) -> None:
    b = whole._owner
    if isinstance(value, Place) and (origin := origin_of(value)):
        # Python ends `x.y += 1` by assigning what has just been stored.
        if origin[0] is whole and origin[1] is key and getattr(
                value, "_updated_at", None) == b._call_count:
            b._flow.assigned.append((whole, key, b._call_count))
            return
        refuse_overwritten(b, origin)
    if isinstance(key, str):
        record, type, kind, index = record_of(whole, key)
        is_variant = kind == TAGGED_UNION
        value = b.make_variant(type, index, value) if is_variant else value
        target = record if is_variant else field_at(record, index)
    else:
        target = part(whole, key)
    if not isinstance(target, Place):
        raise ConstError("a value never changes: put it in a place first, with b.var")
    b.store(target, value)
    b._flow.assigned.append((whole, key, b._call_count))
