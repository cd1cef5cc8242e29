"""Compiling into the running process."""

from __future__ import annotations

from typing import Any, Callable

from . import _buffers, raw
from ._bridge import Callback, Compiled, bridge_of, c_function_address, compiled, descriptor_of
from ._context import Context, Type
from ._definitions import GlobalFlag, Kind
from ._errors import ArgumentError, SymbolError, TypeMismatch, described, public
from ._hints import TypeLike
from ._library import Table
from ._lifetime import Borrowed, Closable, Life
from ._pointer import Pointer


def require_type(given: object) -> Type:
    if not isinstance(given, Type):
        raise TypeMismatch(f"expected a Type, found {described(given)}")
    return given


@public
class Jit(Closable, raw.JitMethods):
    """Modules that call each other and the host: Jit(context, **options), or context.jit(...).

    It takes the modules of any context, from many threads at once. Code stays in it until that
    Code is closed."""

    _context: Context

    def define_function(self, name: str, signature: Type, function: Callable[..., Any]) -> None:
        """Offers a function of Python's or of ctypes' to the modules that are added later. An
        exception in Python's is raised by the call that led to it."""
        signature = require_type(signature)
        if not callable(function) or signature.kind != Kind.FUNCTION:
            raise TypeMismatch("define_function takes a name, a signature and a function")
        if not isinstance(name, str):
            raise TypeMismatch(f"expected a name, found {described(name)}")
        descriptor = descriptor_of(signature)
        if (address := c_function_address(descriptor, function)) is None:
            Callback(descriptor, function).add_to(self, name, signature)
        else:
            raw.tn_jit_define_function(self, name, signature, address)
            self._keep(function)

    def define_global(self, name: str, type: TypeLike, buffer: Any) -> None:
        """Offers a writable buffer that holds one `type` to the modules that are added later."""
        type = self._context.type(type)
        item = descriptor_of(type)
        view = _buffers.view_of(buffer, item)
        address, count = _buffers.locate(view, item, item.alignment, False)
        if count == 0:
            raise ArgumentError(f"{item} needs an item, and the buffer is empty")
        raw.tn_jit_define_global(self, name, type, address)
        self._keep(view)

    def function(self, name: str, signature: Type) -> Compiled:
        """An export of any of its code. While the result lasts, no code is unloaded."""
        pin = self.pin()
        address = raw.tn_jit_function_in(self, require_type(signature).context, name, signature)
        return compiled(bridge_of(signature), address, Life(pin), name)

    def variable(self, name: str, type: Type) -> Pointer:
        """The same for a global, which can only be read this way; Code.variable writes."""
        def locate() -> int:
            return raw.tn_jit_global_in(self, require_type(type).context, name, type)

        pin = self.pin()
        locate()
        return Pointer._typed(locate, descriptor_of(type), 1, True, Life(pin))


@public
class Code(Closable, raw.CodeMethods):
    """A module that a JIT has loaded. code["name"] is an exported function, or a global's Pointer.
    Closing it frees its names, and unloads it once no call and no other code needs it."""

    _context: Context

    def function(self, name: str, signature: Type | None = None) -> Compiled:
        """An export, which must have the signature if one is given. Code from `add_object` has no
        types, so it needs one, and nothing checks that."""
        with Borrowed(self), Borrowed(self._context, even_if_closed=True):
            signature = self.symbol_type(name) if signature is None else signature
            address = raw.tn_code_function(self, name, signature)
            return compiled(bridge_of(signature), address, Life(self), name)

    def variable(self, name: str, type: TypeLike | None = None) -> Pointer:
        """An exported global. One from `add_object` needs its type, and can only be read."""
        with Borrowed(self), Borrowed(self._context, even_if_closed=True):
            type = self.symbol_type(name) if type is None else self._context.type(type)
            address = raw.tn_code_global(self, name, type)
            try:
                flags = self.global_flags(name)
            except TypeMismatch:
                flags = GlobalFlag.CONST | GlobalFlag.THREAD_LOCAL
            found = type
            locate = (lambda: raw.tn_code_global(self, name, found)) if (
                flags & GlobalFlag.THREAD_LOCAL) else None
            return Pointer._typed(locate or address, descriptor_of(type), 1,
                                  bool(flags & GlobalFlag.CONST), Life(self))

    def __getitem__(self, name: str) -> Any:
        with Borrowed(self), Borrowed(self._context, even_if_closed=True):
            type = self.symbol_type(name)
            return self.function(name, type) if type.kind == Kind.FUNCTION else self.variable(name)

    def __contains__(self, name: str) -> bool:
        try:
            self.symbol_type(name)
        except SymbolError:
            return False
        except TypeMismatch:
            return isinstance(name, str)
        return True

    __iter__ = None

    @property
    def table(self) -> Table:
        """What Module.add_table listed."""
        with Borrowed(self):
            name = raw.TN_TABLE_SYMBOL
            return Table(raw.tn_code_global(self, name, self.symbol_type(name)), Life(self))


@public
class Pin(Closable, raw.PinMethods):
    """While it lasts, no code is unloaded that was closed or replaced after it was made. A call
    from Python takes one by itself."""
