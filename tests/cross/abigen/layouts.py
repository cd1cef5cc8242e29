"""Layouts as clang gives them, and which bits of a value mean anything."""

import functools
import re
from dataclasses import dataclass, replace
from itertools import compress

from abigen import c_side
from abigen.model import Array, Batch, Record, Scalar, Type, Vector
from targets import Target, run_tool

CLANG_LAYOUT = re.compile(r"Type: \w+ T(\d+)\s+Layout: <ASTRecordLayout\s+Size:(\d+)\s+"
                          r"(?:DataSize:\d+\s+)?Alignment:(\d+)[^[]*\[([^]]*)\]")


@dataclass(frozen=True)
class Layout:
    size: int
    alignment: int
    bit_offsets: tuple[int, ...]  # of each field


Layouts = dict[Record, Layout]


def read_layout(record: Record, size: str, alignment: str, offsets: str) -> Layout:
    is_field = [each for field in record.fields for each in [False] * (field.gap > 0) + [True]]
    return Layout(int(size) // 8, int(alignment) // 8,
                  tuple(compress(map(int, re.findall(r"\d+", offsets)), is_field)))


def named_only(record: Record, layout: Layout) -> Layout:
    """No program can tell where an unnamed bit-field lies."""
    is_named = [field.is_named for field in record.fields]
    return replace(layout, bit_offsets=tuple(compress(layout.bit_offsets, is_named)))


@functools.lru_cache(maxsize=4)
def clang_layouts(target: Target, batch: Batch) -> Layouts:
    uses = "".join(f"_Static_assert(sizeof({record.keyword} T{batch.numbers[record]}) + 1, \"\");\n"
                   for record in batch.records)
    dump = run_tool(*target.clang, "-w", "-fsyntax-only", "-Xclang", "-fdump-record-layouts-simple",
                    "-xc", "-", text=c_side.type_declarations(batch) + uses)
    found = {int(number): figures for number, *figures in CLANG_LAYOUT.findall(dump)}
    return {record: read_layout(record, *found[batch.numbers[record]]) for record in batch.records}


@dataclass(frozen=True)
class Pattern:
    """Sets of bits, the first byte lowest: those that a call must keep, and those that are forced
    to 0 or 1 so that random bytes make a valid value and no NaN."""
    size: int
    kept: int = 0
    zeros: int = 0
    ones: int = 0

    def adding(self, other: "Pattern", offset: int) -> "Pattern":
        shift = offset * 8
        return Pattern(self.size, self.kept | other.kept << shift,
                       self.zeros | other.zeros << shift, self.ones | other.ones << shift)


class Patterns:
    def __init__(self, target: Target, layouts: Layouts):
        self.target, self.layouts = target, layouts
        self.of = functools.cache(self.compute)

    def compute(self, of: Type) -> Pattern:
        if isinstance(of, Scalar):
            return self.of_scalar(of)
        if isinstance(of, Array):
            return self.repeated(of.element, of.length, self.of(of.element).size * of.length)
        if isinstance(of, Vector):
            return self.repeated(of.lane, of.lanes, of.size)
        return self.of_record(of)

    def of_scalar(self, scalar: Scalar) -> Pattern:
        size = scalar.size(self.target)
        if scalar.kind == "bool":
            return Pattern(1, 0xff, zeros=0xfe)
        if scalar.kind not in ("float", "long_double"):
            return Pattern(size, (1 << size * 8) - 1)
        bits = scalar.bits or self.target.long_double_bits
        top_byte = 0 if self.target.big_endian else bits - 8
        integer_bit = 1 << 63 if bits == 80 else 0
        return Pattern(size, (1 << bits) - 1, 0x40 << top_byte, 0x20 << top_byte | integer_bit)

    def repeated(self, element: Type, count: int, size: int) -> Pattern:
        pattern, each = Pattern(size), self.of(element)
        for index in range(count):
            pattern = pattern.adding(each, index * each.size)
        return pattern

    def of_record(self, record: Record) -> Pattern:
        layout = self.layouts[record]
        pattern = Pattern(layout.size)
        for field, offset in zip(record.fields, layout.bit_offsets, strict=True):
            if not field.is_named:
                continue
            if field.width is None:
                pattern = pattern.adding(self.of(field.type), offset // 8)
                continue
            flip = 7 if self.target.big_endian else 0
            bits = sum(1 << (bit ^ flip) for bit in range(offset, offset + field.width))
            pattern = pattern.adding(Pattern(0, bits), 0)
        return pattern
