"""Takes a value apart, with each part where clang puts it."""

from collections.abc import Iterator
from dataclasses import dataclass

from abigen.layouts import Layouts
from abigen.model import Array, Field, Record, Scalar, Signature, Type, Vector
from targets import Target


@dataclass(frozen=True)
class Part:
    field: Field  # an element, or the whole value, stands as a plain one
    bit: int  # from the start of the whole
    size: int  # of its type
    alignment: int  # of its type; a scalar's or a vector's is taken to be its size
    parent: Type | None

    @property
    def type(self) -> Type:
        return self.field.type

    @property
    def bits(self) -> int:
        return 8 * self.size if self.field.width is None else self.field.width


@dataclass(frozen=True)
class Value:
    role: str  # "param", "before a tail", "tail" or "result"
    parts: list[Part]  # the whole comes first

    @property
    def type(self) -> Type:
        return self.parts[0].type

    @property
    def size(self) -> int:
        return self.parts[0].size

    @property
    def alignment(self) -> int:
        return self.parts[0].alignment

    @property
    def leaves(self) -> list[Part]:
        """The scalars, vectors and bit-fields that take up room."""
        return [part for part in self.parts if isinstance(part.type, Scalar | Vector) and part.bits]

    @property
    def named(self) -> list[Part]:
        """The leaves that hold data. An empty record has none."""
        return [leaf for leaf in self.leaves if leaf.field.is_named]


@dataclass(frozen=True)
class Dissector:
    target: Target
    layouts: Layouts

    def measure(self, of: Type) -> tuple[int, int]:
        if isinstance(of, Record):
            return self.layouts[of].size, self.layouts[of].alignment
        if isinstance(of, Array):
            size, alignment = self.measure(of.element)
            return size * of.length, alignment
        size = of.size if isinstance(of, Vector) else of.size(self.target)
        return size, size

    def parts(self, field: Field, bit: int = 0, parent: Type | None = None) -> Iterator[Part]:
        of = field.type
        yield Part(field, bit, *self.measure(of), parent)
        if isinstance(of, Record):
            for member, offset in zip(of.fields, self.layouts[of].bit_offsets, strict=True):
                yield from self.parts(member, bit + offset, of)
        elif isinstance(of, Array):
            stride = 8 * self.measure(of.element)[0]
            for index in range(of.length):
                yield from self.parts(Field(of.element), bit + index * stride, of)

    def values(self, signature: Signature) -> list[Value]:
        fixed = "param" if signature.tail is None else "before a tail"
        roles = [fixed] * len(signature.params) + ["tail"] * len(signature.tail or ())
        return [Value(role, list(self.parts(Field(of))))
                for role, of in zip([*roles, "result"], signature.values)]
