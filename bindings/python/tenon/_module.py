"""Modules, their symbols and their constants."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Generator, Iterable

from . import _constants, _native, raw
from ._definitions import GlobalFlag, Kind, Optimization
from ._errors import SymbolError, TypeMismatch, public
from ._hints import Literal, TypeLike
from ._lifetime import Closable, managed

if TYPE_CHECKING:
    from . import Builder, Code, Type
    from .raw import BackendLike, OptimizationLike


@public
class Module(Closable, raw.ModuleMethods):
    """Functions, globals and constants: Module(context, name), or context.module(name)."""

    _has_panic_handler = False

    @cached_property
    def _open_builders(self) -> dict[Func, Builder]:
        return {}

    def _interrupt(self, _: BaseException) -> None:
        """The module is as it was once `function` has dropped its function."""

    def _declared(self, name: str | Func | None, result: TypeLike | None,
                  params: Iterable[TypeLike] | None, flags: int) -> Func:
        if isinstance(name, Func):
            return name
        if result is None:
            raise TypeMismatch("a function needs a signature, or a result type such as `void`")
        signature = self.context.type(result)
        if params is not None or signature.kind != Kind.FUNCTION:
            signature = self.context.signature(signature, () if params is None else params, flags)
        found = None if name is None else self.find_func(name)
        if found and self.context.same_type(found.type, signature):
            return found
        try:
            return self.declare(name, signature)
        except SymbolError:
            return self.find_or_declare(str(name), signature)  # which names both signatures

    @managed
    def function(self, name: str | Func | None, result: TypeLike | None = None,
                 params: Iterable[TypeLike] | None = None, *, flags: int = 0,
                 attributes: int = 0) -> Generator[Builder, None, None]:
        """Builds a function in a `with` block. Give a name with a result and parameters, a name
        with a signature, or what `declare` gave. After an exception the function is dropped."""
        function = self._declared(name, result, params, flags)
        builder = self.begin(function)
        try:
            if attributes:
                self.add_attributes(function, attributes)
            yield builder
            if not builder._has_ended:
                builder.end()
        finally:
            if self._open_builders.get(function) is builder and not self.closed:
                self.drop(function)

    def begin(self, function: Func) -> Builder:
        """Starts a body without a `with` block; Builder.end finishes it. Any number of functions
        may be under construction at once."""
        builder = raw.tn_begin(self, function)
        self._open_builders[function] = builder
        return builder

    def drop(self, function: Func) -> None:
        """Makes a function a bare declaration again, whether it is finished, unfinished or failed.
        If nothing refers to it, it is left out, and its name can be declared afresh."""
        raw.tn_drop(self, function)
        if builder := self._open_builders.pop(function, None):
            builder._failure = builder._failure or "was dropped"

    def set_panic_handler(self, handler: Func) -> None:
        """What a failed check calls, in the functions built from now on, in place of raising."""
        raw.tn_set_panic_handler(self, handler)
        self._has_panic_handler = True

    def constant(self, type: TypeLike, value: Literal) -> Const:
        """A constant from numbers, text, lists, tuples, dicts, None, arrays and other constants."""
        return _constants.constant(self, self.context.type(type), value)

    def variable(self, name: str | None, type: TypeLike, value: Literal, *, const: bool = False,
                 thread_local: bool = False) -> Global:
        """Declares a global and defines it."""
        first = self.constant(type, value)
        flags = GlobalFlag.CONST * bool(const) | GlobalFlag.THREAD_LOCAL * bool(thread_local)
        made = self.declare_global(name, type, flags)
        self.define_global(made, first)
        return made

    def compile(self, optimization: OptimizationLike = Optimization.O0, *,
                backend: BackendLike | None = None, debug_info: bool = False) -> Code:
        """Loads the module into a JIT of its own. Context.jit has the other options."""
        jit = self.context.jit(optimization=optimization, backend=backend, debug_info=debug_info)
        return jit.add(self)

    def close(self) -> None:
        """Any later use is a StateError. Its compiled code goes on working."""
        self._open_builders.clear()
        self._close()


@public
class Const(_native.Handle):
    """A typed constant, which any function of its module can use."""

    __slots__ = ()
    _owner: Module

    @property
    def type(self) -> Type:
        """The type of its value."""
        return self._owner.const_type(self)


@public
class Symbol(_native.Handle):
    """A function or a global."""

    __slots__ = ()
    _owner: Module

    @property
    def type(self) -> Type:
        """A function's signature, or the type of a global's value."""
        return self._owner.symbol_type(self)


@public
class Func(Symbol):
    """A function of a module's, for Builder.call. Python calls what Code gives."""

    __slots__ = ()


@public
class Global(Symbol):
    """A variable or a constant with an address. Builder.global_place gives its place."""

    __slots__ = ()


@public
class AliasClass(_native.Handle):
    """Accesses in unrelated classes never touch the same memory."""

    __slots__ = ()
