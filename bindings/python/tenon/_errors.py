"""The exceptions, and how they come to point at the line of the package's user."""

from __future__ import annotations

import functools
import os
import re
import sys
from types import CodeType, FrameType, FunctionType, TracebackType
from types import MethodType  # noqa: F401, for the extension
from typing import TYPE_CHECKING, Any, Callable, TypeVar, cast

from ._definitions import ErrorCode, ErrorRecord, Location, Note, Status
from ._native import Entry

if TYPE_CHECKING:
    from . import Type

PACKAGE = os.path.join(os.path.dirname(__file__), "")

Function = TypeVar("Function", bound=Callable[..., Any])
Class = TypeVar("Class", bound=type)


def path_of(code: CodeType) -> bytes | None:
    """None within this package."""
    return None if code.co_filename.startswith(PACKAGE) else os.fsencode(code.co_filename)


def caller() -> Location:
    frame: FrameType | None = sys._getframe()
    while frame and not path_of(frame.f_code):
        frame = frame.f_back
    return Location(frame.f_code.co_filename, frame.f_lineno) if frame else Location(None)


def prefix(location: Location) -> str:
    known = [str(part) for part in location if part]
    return ":".join(known) + ": " if known else ""


class Error(Exception):
    """Any error of Tenon's. Its `location` is the line of Python that was at fault, or the one
    that the front end gave to Builder.set_location."""

    code: ErrorCode | None = None
    call: str | None = None  # the library's function that refused
    expected: Type | None = None
    actual: Type | None = None
    notes: tuple[Note, ...] = ()

    __module__ = "tenon"

    def __init_subclass__(cls) -> None:
        if cls.__module__ == __name__:
            cls.__module__ = "tenon"

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.text = text
        self.location = caller()

    def __str__(self) -> str:
        head = prefix(self.location) + (f"{self.call}: " if self.call else "") + self.text
        return head + "".join(f"\n{prefix(note.location)}note: {note.text}" for note in self.notes)

    def __reduce__(self) -> tuple[Any, ...]:
        """Types cannot go to another process."""
        return type(self), (self.text,), {**vars(self), "expected": None, "actual": None}


class TypeMismatch(Error, TypeError):
    """A value, a place or a Python object of the wrong type."""

    code = ErrorCode.TYPE


class ConstError(TypeMismatch):
    """A write to what is constant, or a read-only buffer where code may write."""

    code = ErrorCode.CONST


class ArgumentError(Error, ValueError):
    """An argument of the right type that cannot be used."""

    code = ErrorCode.ARGUMENT


class RangeError(ArgumentError, OverflowError):
    """A Python number that its type cannot hold."""


class BoundsError(ArgumentError, IndexError):
    """A Python index that is out of range."""


class FieldError(ArgumentError, AttributeError):
    """A field that the type does not have."""


class HandleError(Error, ValueError):
    """What belongs to another context, module or function."""

    code = ErrorCode.HANDLE


class StateError(Error, RuntimeError):
    """A call at the wrong time, as on what is closed, has ended or has failed."""

    code = ErrorCode.STATE


class SymbolError(Error, KeyError):
    """A name that is missing or taken."""

    code = ErrorCode.SYMBOL


class OutputError(Error, OSError):
    """A file could not be written or linked."""


class OutOfMemory(Error, MemoryError):
    """An allocation failed."""


class LibraryError(Error):
    """The runtime refused a file, a lookup, a reload or a value. `status` says why."""

    status = Status.OK


class Panic(Error):
    """A safety check failed in compiled code. Its `location` is where that check was built."""

    def __str__(self) -> str:
        return f"{prefix(self.location)}panic: {self.text}"


BY_CODE: dict[ErrorCode | None, type[Error]] = {
    ErrorCode.MEMORY: OutOfMemory, ErrorCode.OUTPUT: OutputError,
    **{each.code: each for each in (TypeMismatch, ConstError, ArgumentError, HandleError,
                                    StateError, SymbolError)}}

# One who writes `with` blocks has never heard of terminators.
ADVICE = {"has no terminator": "some path ends without `ret`",
          "already has its terminator": "nothing can follow `ret`, `break_` or their like",
          "reached without it": "what a branch or a loop changes needs `b.var`, and then `+=` or "
                                "`store`, for `=` only gives a Python name to another value"}


def as_panic(message: str) -> Panic | None:
    if not (found := re.fullmatch(r"(.*?):(\d+):(\d+): panic: (.*)", message, re.S)):
        return None
    panic = Panic(found[4])
    panic.location = Location(found[1], int(found[2]), int(found[3]))
    return panic


def from_record(record: ErrorRecord) -> Error:
    if record.code == ErrorCode.CALLBACK and (panic := as_panic(record.text)):
        return panic
    advice = [text for ending, text in ADVICE.items() if record.text.endswith(ending)]
    error = BY_CODE.get(record.code, Error)("; ".join([record.text, *advice]))
    error.code, error.call, error.notes = record.code, record.call, record.notes
    error.expected, error.actual = record.expected, record.actual
    if any(record.location):
        error.location = record.location
    return error


def from_problem(status: int, message: bytes) -> Error:
    text = message.decode(errors="replace")
    if status == Status.PANIC:
        return as_panic(text) or Panic(text)
    error = LibraryError(text + ", as does Module.add_table" * text.endswith("includes one"))
    error.status = Status(status)
    return error


# ---- Tracebacks ----


def trim(error: BaseException) -> None:
    """Takes this package's frames out of an Error's traceback."""
    if not isinstance(error, Error):
        return
    entries, entry = [], error.__traceback__
    while entry:
        entries.append(entry)
        entry = entry.tb_next
    rest: TracebackType | None = None
    for entry in reversed(entries):
        if path_of(entry.tb_frame.f_code):
            entry.tb_next, rest = rest, entry
    error.__traceback__ = rest


def blames_caller(function: Function) -> Function:
    return cast(Function, functools.update_wrapper(Entry(function), function))


def public(cls: Class) -> Class:
    """Has each of a class's methods and properties blame its caller."""
    for name, member in list(vars(cls).items()):
        if name.startswith("_") and not name.endswith("__"):
            continue
        if isinstance(member, FunctionType):
            setattr(cls, name, blames_caller(member))
        elif isinstance(member, staticmethod):
            setattr(cls, name, staticmethod(blames_caller(member.__func__)))
        elif isinstance(member, property) and member.fget:
            setter = member.fset and blames_caller(member.fset)
            setattr(cls, name, property(blames_caller(member.fget), setter))
    cls.__module__ = "tenon"
    return cls


def described(value: object) -> str:
    """For a message: short, whatever the value."""
    is_plain = value is None or isinstance(value, float) or (
        isinstance(value, int) and value.bit_length() < 200) or (
        isinstance(value, str) and len(value) < 40)
    return repr(value) if is_plain else type(value).__name__
