"""Closing, and `with` blocks."""

from __future__ import annotations

import functools
from typing import Any, Callable, Generator, Generic, NoReturn, ParamSpec, TypeVar

from ._errors import StateError, TypeMismatch, public
from ._native import Object

ANY_VERSION = -1

Self = TypeVar("Self", bound="Closable")
Given = TypeVar("Given")
Parameters = ParamSpec("Parameters")


class Closable(Object):
    """Collection does as well as closing, and either may come in any order."""

    def close(self) -> None:
        """Any later use is a StateError. What was made from it goes on working."""
        self._close()

    @property
    def closed(self) -> bool:
        """Whether close has been called."""
        return self._is_closed

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Borrowed:
    """Within this, an object serves even if another thread closes it."""

    def __init__(self, lender: Object, even_if_closed: bool = False) -> None:
        self.lender, self.even_if_closed = lender, even_if_closed

    def __enter__(self) -> None:
        self.lender._borrow(self.even_if_closed)

    def __exit__(self, *_: object) -> None:
        self.lender._return()


class Life:
    """How long some memory lasts: until its keeper is closed or reloaded. Within a `with` block
    neither happens. `kept` is whatever else it depends on."""

    def __init__(self, keeper: Object | None = None, kept: object = None) -> None:
        self.keeper, self.kept = keeper, [kept]
        self.version = keeper._version if keeper else ANY_VERSION
        self.lock = getattr(keeper, "_lock", None)  # a reloadable library's

    def keep(self, kept: object) -> None:
        (self.keeper._keep if self.keeper else self.kept.append)(kept)

    def __enter__(self) -> None:
        if self.lock:
            self.lock.acquire()
        try:
            if self.keeper and self.version not in (ANY_VERSION, self.keeper._version):
                raise StateError("the library has been reloaded since it gave this")
            if self.keeper:
                self.keeper._borrow(False)
        except StateError:
            if self.lock:
                self.lock.release()
            raise

    def __exit__(self, *_: object) -> None:
        if self.keeper:
            self.keeper._return()
        if self.lock:
            self.lock.release()


@public
class Managed(Generic[Given]):
    """For a `with` statement. Unlike contextlib's, its frames are the package's own."""

    def __init__(self, owner: Any, steps: Generator[Given, None, None]) -> None:
        self._owner, self._steps, self._is_used = owner, steps, False

    def __enter__(self) -> Given:
        if self._is_used:
            raise StateError("this serves only one `with` statement")
        self._is_used = True
        try:
            return next(self._steps)
        except BaseException as error:
            self._owner._interrupt(error)
            raise

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        if error is None:
            next(self._steps, None)
        else:
            self._owner._interrupt(error)
            self._steps.close()

    def __iter__(self) -> NoReturn:
        self._is_used = True
        raise TypeMismatch("this needs `with`, not `for`")

    def __del__(self) -> None:
        """Otherwise what was meant to be within it would be built without it."""
        if not self._is_used:
            name = getattr(self._steps, "__name__")
            self._owner._interrupt(StateError(f"{name} does nothing without `with`"))


def managed(steps: Callable[Parameters, Generator[Given, None, None]]
            ) -> Callable[Parameters, Managed[Given]]:
    """As contextlib.contextmanager, for a method whose owner wants to hear of exceptions."""
    @functools.wraps(steps)
    def method(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Managed[Given]:
        return Managed(arguments[0], steps(*arguments, **keywords))
    return method
