"""What calls take in place of Tenon's own objects."""

import array
import mmap
import os
from typing import TYPE_CHECKING, Any, Iterable, Mapping, Protocol, SupportsFloat, Union

if TYPE_CHECKING:
    from . import Const, Place, Symbol, Type, Value


class DataType(Protocol):
    """A NumPy dtype."""

    @property
    def isalignedstruct(self) -> bool: ...


Bytes = Union[bytes, bytearray, memoryview, "array.array[int]", mmap.mmap]
Path = Union[str, "os.PathLike[str]"]
TypeLike = Union["Type", type[Any], DataType]
Fields = Union[Mapping[str, TypeLike], Iterable[tuple[str, TypeLike]]]
Literal = Union["Const", "Symbol", complex, SupportsFloat, str, None, Iterable[Any]]
Operand = Union["Value", "Place", Literal]
