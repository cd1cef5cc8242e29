"""Calls between Python and compiled code. For each signature Tenon compiles a thunk that takes its
arguments from memory, so nothing here knows a calling convention."""

from __future__ import annotations

import contextlib
import ctypes
import functools
import itertools
import struct
from enum import IntEnum
from typing import TYPE_CHECKING, Any, Callable

from . import _layouts, _native, raw
from ._buffers import UNTYPED
from ._context import Context, Type
from ._definitions import Kind, Optimization
from ._descriptor import Descriptor, Reader
from ._errors import Error, TypeMismatch, described, public
from ._lifetime import Borrowed, Life
from ._packing import Packer, is_real
from ._rebuilt import rebuilt
from ._unpacking import WORD, Unpacker

if TYPE_CHECKING:
    from . import Builder, Code, Jit, Module

serials = itertools.count()


class Way(IntEnum):
    """As in native/compiled.c."""

    IN_PYTHON, NOTHING, TRUTH, SIGNED, UNSIGNED, REAL, POINTER, SLICE = range(8)


def part_of(type: Descriptor, is_result: bool = False) -> tuple[int, int, bool, int, int]:
    if type.kind == Kind.OPTIONAL and type.child.kind == Kind.POINTER and type.size == WORD:
        return part_of(type.child, is_result)
    way = Way.IN_PYTHON
    if is_real(type):
        way = Way.REAL if type.bits in (32, 64) else way
    elif type.kind == Kind.INT and 0 < type.bits <= 64:
        way = Way.SIGNED if type._is_signed else Way.UNSIGNED
    elif type.kind in (Kind.BOOL, Kind.VOID):
        way = Way.TRUTH if type.kind == Kind.BOOL else Way.NOTHING
    elif type.kind in (Kind.POINTER, Kind.SLICE) and not is_result:
        item = type.child
        if item.size and item.kind not in (*UNTYPED, Kind.FUNCTION, Kind.ARRAY, Kind.VECTOR):
            way = Way.POINTER if type.kind == Kind.POINTER else Way.SLICE
            return way, 0, not type._is_const, item.size, type.length or item.alignment
    return way, type.bits, False, type.size, 1


# ---- Thunks ----


@functools.cache
def shared_context() -> Context:
    return Context()


def shared_copy(type: Type) -> Type | None:
    """A type without names is the same in every context, so one thunk serves for all of them."""
    cx, shared = type._owner, shared_context()
    kind = cx.kind_of(type)
    if kind == Kind.INT:
        return (shared.int if cx.is_signed(type) else shared.uint)(cx.bit_size_of(type))
    if kind in (Kind.FLOAT, Kind.BOOL, Kind.VOID):
        return shared.float(type.bit_size) if kind == Kind.FLOAT else (
            shared.bool if kind == Kind.BOOL else shared.void)
    if kind == Kind.FUNCTION:
        result, *params = parts = [shared_copy(each) for each in (type.child, *type.params)]
        known = [each for each in params if each]
        return shared.signature(result, known, cx.signature_flags(type)) if result and all(
            parts) else None
    if kind not in (Kind.POINTER, Kind.SLICE) or type.child.kind not in (Kind.INT, Kind.FLOAT):
        return None
    item = shared_copy(type.child)
    if not item or cx.pointer_alignment(type) != item.alignment or any(cx.pointer_bits(type)):
        return None
    flags = cx.pointer_flags(type)
    return shared.pointer(item, flags) if kind == Kind.POINTER else shared.slice(item, flags)


def load(m: Module) -> Code:
    """Into a JIT that the module's context keeps for such things."""
    cache = m.context._cache
    jit: Jit = cache.get("jit") or cache.setdefault("jit", m.context.jit(threads=1))
    with m:
        return jit.add(m)


def cached(type: Type, make: Callable[[Type], Any]) -> Any:
    with Borrowed(type._owner, even_if_closed=True):
        if type._owner.target == shared_context().target:
            type = shared_copy(type) or type
        cache, key = type._owner._cache, (make, type)
        return cache.get(key) or cache.setdefault(key, make(type))


def make_descriptor(type: Type) -> Descriptor:
    m, name = type.context.module("descriptor"), f"descriptor {next(serials)}"
    m.export(m.descriptor_global(type), name)
    code = load(m)
    return Reader(Life(code)).read(raw.tn_code_global(code, name, code.symbol_type(name)))


def descriptor_of(type: Type) -> Descriptor:
    descriptor: Descriptor = cached(type, make_descriptor)
    return descriptor


class Bridge:
    """What the functions of one signature share."""

    def __init__(self, signature: Type, descriptor: Descriptor | None = None) -> None:
        if signature.kind != Kind.FUNCTION:
            raise TypeMismatch(f"expected a signature, found {signature}")
        self.signature = descriptor or descriptor_of(signature)
        cx, name = signature.context, f"thunk {next(serials)}"
        m, address = cx.module("thunk"), cx.pointer(cx.u8)
        with m.function(name, cx.void, [cx.pointer(address, many=True)]) as b:
            slots = b.param(0)
            arguments = [b.place_at(slots[2 + index], 0, type, 1).load()
                         for index, type in enumerate(signature.params)]
            result = b.call_indirect(slots[0].bit_cast(cx.pointer(signature, const=True)),
                                     arguments)
            b.place_at(slots[1], 0, signature.child, 1).store(result)
        self.code = load(m)
        parts = [part_of(self.signature.child, True),
                 *(part_of(each.type) for each in self.signature.fields)]
        self.plan = _native.Plan(raw.tn_code_function(self.code, name, self.code.symbol_type(name)),
                                 parts)


def bridge_of(signature: Type) -> Bridge:
    bridge: Bridge = cached(signature, Bridge)
    return bridge


def type_for(signature: Descriptor) -> Type:
    if "type" not in signature._cache:
        signature._cache["type"] = rebuilt(Context(), signature)
    type: Type = signature._cache["type"]
    return type


def function_at(signature: Descriptor, address: int, life: Life, name: str) -> Compiled:
    if "bridge" not in signature._cache:
        signature._cache["bridge"] = Bridge(type_for(signature), signature)
    bridge = signature._cache["bridge"]
    return compiled(bridge, address, life if life.keeper else Life(bridge.code), name)


# ---- Python calling compiled code ----


@public
class Compiled(_native.Callable):
    """A compiled function. A call checks its arguments, runs without the GIL, and raises Panic if
    a safety check fails. It keeps its code alive."""

    __name__: str
    signature: Descriptor
    _bridge: Bridge
    _pointer: int
    _life: Life

    def __repr__(self) -> str:
        return f"<{self.__name__}: {self.signature}>"

    @property
    def address(self) -> int:
        """For C, ctypes and their like. A panic aborts under such a call, which has no guard."""
        with self._life:
            return self._pointer

    def _pack(self, index: int, value: object, kept: list[object]) -> bytes:
        try:
            return Packer(kept).pack(self.signature.fields[index].type, value)
        except Error as error:
            error.text = f"argument {index + 1} of {self.__name__}: {error.text}"
            error.args = (error.text,)
            raise

    def _unpack(self, data: bytes, arguments: tuple[Any, ...], kept: object) -> Any:
        """A pointer in the result may lead into an argument, which must then stay where it is."""
        views = []
        for each in arguments:
            with contextlib.suppress(TypeError, ValueError):
                views.append(memoryview(each))
        life = Life(self._life.keeper, (arguments, kept, views, self._life.kept))
        return Unpacker(life).unpack(self.signature.child, data)


def compiled(bridge: Bridge, address: int, life: Life, name: str) -> Compiled:
    assert life.keeper
    made = Compiled(bridge.plan, address, life.keeper, life.version)
    made.__name__, made.signature, made._bridge = name, bridge.signature, bridge
    made._pointer, made._life = address, life
    return made


# ---- Compiled code calling Python ----


class Callback:
    """Compiled code holds its address, so it must outlast that code."""

    def __init__(self, signature: Descriptor, function: Callable[..., Any]) -> None:
        self.signature, self.function = signature, function
        self.pointed_to: list[object] = []

    def __call__(self, slots: int) -> None:
        params = self.signature.fields
        result, *addresses = struct.unpack(f"{len(params) + 1}P",
                                           _native.read(slots, (len(params) + 1) * WORD))
        unpacker = Unpacker(Life())
        returned = self.function(*(unpacker.unpack(each.type, _native.read(address, each.type.size))
                                   for each, address in zip(params, addresses)))
        if self.signature.child.kind != Kind.VOID:
            _native.write(result, Packer(self.pointed_to).pack(self.signature.child, returned))

    def build(self, b: Builder, signature: Type) -> None:
        cx, m = signature.context, b.module
        address = cx.pointer(cx.u8)
        result = b.local(signature.child)
        b.memory_fill(b.place_at(result.address(), 0, cx.u8), 0, signature.child.size)
        places = [result, *(b.var(each.type, each) for each in b.params)]
        slots = b.var(cx.array(address, len(places)),
                      [each.address().bit_cast(address) for each in places])
        call_python = cx.pointer(cx.signature(cx.bool, [cx.usize, slots.address().type]),
                                 const=True)
        succeeded = b.call_indirect(m.const_pointer(call_python, _native.CALL_PYTHON),
                                    [id(self), slots.address()])
        b.check(succeeded, "a Python callback raised an exception")
        b.ret(result)

    def add_to(self, jit: Jit, name: str, signature: Type) -> Code:
        jit._keep(self)
        with signature.context.module("callback") as m:
            with m.function(name, signature) as b:
                self.build(b, signature)
            return jit.add_with(m, optimization=Optimization.O0)


def travels_as(type: Descriptor, ctype: Any) -> bool:
    """ctypes' users are loose with signs and pointers, and may give a converter for a type."""
    if not _layouts.is_ctype(ctype):
        return ctype is not None
    layout = _layouts.of_ctype(ctype)
    if layout.kind == Kind.ARRAY:
        return type.size == WORD
    return type.size == layout.size and is_real(type) == (layout.kind == Kind.FLOAT)


def c_function_address(signature: Descriptor, given: Any) -> int | None:
    """None unless it is a function of ctypes'. One that states its parameters is checked."""
    if not isinstance(given, getattr(ctypes, "_CFuncPtr")):
        return None
    if given.argtypes is not None:
        params, result = [each.type for each in signature.fields], signature.child
        has_result = given.restype is not ctypes.c_int or hasattr(given, "_argtypes_")  # or default
        agrees = len(params) == len(given.argtypes) and all(map(travels_as, params, given.argtypes))
        if not agrees or has_result and result.size and not travels_as(result, given.restype):
            raise TypeMismatch(f"expected {signature}, found a ctypes function of other types")
    return ctypes.cast(given, ctypes.c_void_p).value or 0


def function_address(signature: Descriptor, given: Any, kept: list[object]) -> int:
    """Of what is passed for a pointer to a function. It lasts as long as `kept`."""
    kept.append(given)
    if isinstance(given, Compiled):
        if given.signature.identity != signature.identity and not signature.matches(
                given.signature):
            raise TypeMismatch(f"expected {signature}, found {given.signature}")
        return given.address
    if address := c_function_address(signature, given):
        return address
    if not callable(given) or address == 0:
        raise TypeMismatch(f"expected a function for {signature}, found {described(given)}")
    type = type_for(signature)
    code = Callback(signature, given).add_to(type.context.jit(threads=1), "callback", type)
    kept.append(code)
    return raw.tn_code_function(code, "callback", type)
