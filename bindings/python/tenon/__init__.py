"""Tenon: typed code generation, into this process or into files.

    cx = tenon.Context()
    m = cx.module("demo")
    with m.function("add", cx.i32, [cx.i32, cx.i32]) as b:
        x, y = b.params
        b.ret(x + y)
    m.compile()["add"](2, 3)

A function of the C API is a method of its first parameter, without "tn_". tenon.raw has them all
under their own names.
"""

# flake8: noqa: F401, F403
import sys as _sys

from . import _native  # which makes tenon.raw
from . import _definitions, _errors, raw as raw
from ._definitions import *
from ._errors import (
    ArgumentError as ArgumentError, BoundsError as BoundsError, ConstError as ConstError,
    Error as Error, FieldError as FieldError, HandleError as HandleError,
    LibraryError as LibraryError, OutOfMemory as OutOfMemory, OutputError as OutputError,
    Panic as Panic, RangeError as RangeError, StateError as StateError, SymbolError as SymbolError,
    TypeMismatch as TypeMismatch)
from ._hints import Bytes as Bytes, Operand as Operand, TypeLike as TypeLike
from ._context import Context as Context, Field as Field, Type as Type
from ._module import (
    AliasClass as AliasClass, Const as Const, Func as Func, Global as Global, Module as Module,
    Symbol as Symbol)
from ._values import Block as Block, Expression as Expression, Place as Place, Value as Value
from ._builder import Builder as Builder
from ._descriptor import Descriptor as Descriptor, Member as Member
from ._unpacking import Variant as Variant
from ._pointer import Pointer as Pointer
from ._bridge import Compiled as Compiled
from ._library import Library as Library, Table as Table
from ._reloading import Instance as Instance, Reloadable as Reloadable
from ._jit import Code as Code, Jit as Jit, Pin as Pin

for _name, _each in list(_sys.modules.items()):
    if _name.startswith("tenon._"):
        setattr(_each, "__within_tenon__", True)
_native.register(_errors, {**vars(_definitions), **globals()})

__version__ = raw.tn_version()
clock = raw.tn_clock


def targets() -> list[_definitions.Target]:
    """The known targets."""
    known: list[_definitions.Target] = []
    while target := raw.tn_target_at(len(known)):
        known.append(target)
    return known


@_errors.blames_caller
def saved_context(saved: Bytes) -> Context:
    """A new context for Context.load_module, with the target that these bytes were saved for."""
    options = raw.tn_saved_options(saved)
    if options is None:
        raise ArgumentError("the bytes are no saved module")
    return Context(target=options.target, cpu=options.cpu, features=options.features)
