"""Seeded random types and signatures, weighted toward the shapes that conventions tell apart."""

import random
from dataclasses import replace
from itertools import takewhile

from abigen.model import (BOOL, F16, F32, F64, F128, I8, I16, I32, I64, I128, LONG_DOUBLE, POINTER,
                          U8, U16, U32, U64, U128, Array, Field, Record, Scalar, Signature, Type,
                          Vector, complex_of, has_scalar, within)
from targets import Target

MAX_LEAVES = 40  # keeps every value within the harness's buffers
ALIGNMENTS = [1, 2, 4, 8, 16, 32]


def leaf_count(of: Type) -> int:
    if isinstance(of, Record):
        return 1 + sum(leaf_count(field.type) for field in of.fields)
    return max(of.length, 1) * leaf_count(of.element) if isinstance(of, Array) else 1


class Randomizer:
    def __init__(self, target: Target, seed: str):
        self.target, self.random = target, random.Random(seed)
        self.integers = [BOOL, I8, U8, I16, U16, I32, U32, I64, U64] * 2
        self.integers += [I128, U128] if target.has_int128 else []
        self.floats = [of for of in (F16, F32, F32, F64, F64, LONG_DOUBLE, F128)
                       if has_scalar(target, of)]
        self.scalars = self.integers + [F32, F64] * 4 + self.floats + [POINTER, POINTER]
        self.lanes = [of for of in (U8, I16, I32, U64, F16, F32, F32, F64)
                      if has_scalar(target, of)]
        self.has_avx = target.features == "+avx"
        self.records: list[Record] = []

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def vector(self, size: int = 0) -> Vector:
        size = size or self.random.choice([2, 4, 8, 8, 8, 16, 16, 16, 16, 32, 64])
        lane = self.random.choice([lane for lane in self.lanes if lane.bits <= size * 8])
        lanes = size * 8 // lane.bits
        return Vector(lane, 3 if lanes == 4 and self.chance(0.1) else lanes)

    def member(self) -> Type:
        if self.chance(0.12):
            return Array(self.member(), self.random.choice([0, 1, 1, 2, 2, 3, 3, 4, 5, 7]))
        if self.records and self.chance(0.2):
            return min(self.random.choices(self.records, k=2), key=leaf_count)
        if self.chance(0.04):
            return complex_of(self.random.choice(self.floats))
        return self.vector() if self.chance(0.06) else self.random.choice(self.scalars)

    def bit_field(self) -> Field:
        integer = self.random.choice(self.integers)
        if self.chance(0.1):
            return Field(integer, 0, is_named=False)
        width = self.random.randint(1, min(integer.bits, self.random.choice([8, 32, 128])))
        return Field(integer, width, is_named=self.chance(0.88))

    def alignment(self, probability: float) -> int:
        return self.random.choice(ALIGNMENTS) if self.chance(probability) else 0

    def field(self, bit_field_share: float) -> Field:
        field = self.bit_field() if self.chance(bit_field_share) else Field(self.member())
        field = replace(field, alignment=self.alignment(0.05), min_alignment=self.alignment(0.04),
                        is_packed=self.chance(0.05), typedef_alignment=self.alignment(0.05))
        return replace(field, typedef_alignment=0) if misleads_clang(self.target, field) else field

    def alike_fields(self) -> list[Field]:
        """Floats or vectors of one size, now and then spoiled by a stranger."""
        base: Type = self.random.choice([*self.floats, self.vector(8), self.vector(16)])
        fields = []
        for _ in range(self.random.choice([1, 1, 2, 2, 2, 3, 4, 5])):
            member = self.vector(base.size) if isinstance(base, Vector) else base
            if isinstance(member, Scalar) and self.chance(0.1):
                member = complex_of(member)
            if self.chance(0.15):
                member = Array(member, self.random.randint(1, 3))
            if self.chance(0.15):
                member = Record((Field(member),), self.random.choice(["struct", "union"]))
            fields.append(Field(member))
        if self.chance(0.25):
            stranger = self.random.choice([self.field(0.4), Field(Record(())),
                                           Field(I32, 0, is_named=False)])
            fields.insert(self.random.randint(0, len(fields)), stranger)
        return fields

    def fields(self) -> list[Field]:
        if self.chance(0.25):
            return self.alike_fields()
        share = self.random.choice([0, 0, 0, 0.3, 0.8])
        count = 0 if self.chance(0.02) else self.random.choice([1, 1, 2, 2, 2, 2, 3, 3, 4, 5, 8])
        return [self.field(share) for _ in range(count)]

    def with_offsets(self, fields: list[Field], may_have_gaps: bool) -> list[Field]:
        """Has Tenon told of the first fields in any order, each with its offset."""
        plain = len(list(takewhile(lambda field: field.width is None, fields)))
        count = plain if self.chance(0.7) else self.random.randint(0, plain)
        ranks = self.random.sample(range(1, count + 1), count)
        gaps = self.random.choices([0, 0, 1, 3, 8, 21] if may_have_gaps else [0], k=count)
        return [replace(field, rank=rank, gap=gap)
                for field, rank, gap in zip(fields, ranks, gaps)] + fields[count:]

    def record(self, may_have_gaps: bool = False) -> Record:
        """C fills a gap with a member, which calls would see: no later value may have one."""
        while True:
            fields, keyword = self.fields(), "union" if self.chance(0.15) else "struct"
            if keyword == "struct" and self.chance(0.15):
                fields = self.with_offsets(fields, may_have_gaps)
            record = Record(tuple(fields), keyword,
                            alignment=self.random.choice(ALIGNMENTS) if self.chance(0.07) else 0,
                            pack=self.random.choice(ALIGNMENTS[:5]) if self.chance(0.1) else 0,
                            is_packed=self.chance(0.1))
            if leaf_count(record) <= MAX_LEAVES:
                self.records.append(record)
                return record

    def value(self, scalars: list[Scalar]) -> Type:
        if self.chance(0.5):
            return self.random.choice(scalars)
        if self.chance(0.08):
            return self.vector()
        if self.chance(0.08):
            return complex_of(self.random.choice(self.floats))
        if self.chance(0.3) or not self.records:
            return self.record()
        return self.random.choice(self.records[-40:])

    def signature(self) -> Signature:
        # A run of one kind of scalar uses up that kind of register.
        scalars = self.random.choice([self.scalars, self.scalars, self.integers, self.floats])
        filler = self.random.choices(scalars, k=self.random.randint(2, 8) * self.chance(0.35))
        values = [*filler, *(self.value(scalars) for _ in range(self.random.randint(0, 6)))]
        result = self.value(self.scalars) if self.chance(0.9) else None
        if not self.chance(0.2):
            return Signature(result, tuple(values))
        fixed = self.random.randint(0, len(values) // 2)
        # va_start wants a last parameter that promotion leaves alone.
        last = self.random.choice([I32, I64, F64, POINTER])
        tail = [value for value in values[fixed:] if not (self.has_avx and crashes_gcc(value))]
        return Signature(result, (*values[:fixed], last), tuple(tail))


def crashes_gcc(of: Type) -> bool:
    """With AVX, gcc 12 cannot compile va_arg of a union that holds a vector of 32 bytes."""
    unions = [part for part in within(of) if isinstance(part, Record) and part.keyword == "union"]
    return any(isinstance(part, Vector) and part.size == 32
               for union in unions for part in within(union))


def misleads_clang(target: Target, field: Field) -> bool:
    """For MinGW clang lets no typedef lower a number's alignment, so it cannot give the layout."""
    of = field.type
    while isinstance(of, Array):
        of = of.element
    return target.triple == "x86_64-windows-gnu" and isinstance(of, Scalar) and \
        field.typedef_alignment < of.size(target)
