"""Layouts as clang and as Tenon give them, and which bits of a value mean anything."""

import functools
import re
from dataclasses import dataclass
from pathlib import Path

from abigen import c_side
from abigen.description import describe
from abigen.model import Array, Batch, Record, Scalar, Type, Vector
from targets import Target, run_tool

CLANG_LAYOUT = re.compile(r"Type: \w+ T(\d+)\s+Layout: <ASTRecordLayout\s+Size:(\d+)\s+"
                          r"(?:DataSize:\d+\s+)?Alignment:(\d+)[^[]*\[([^]]*)\]")


@dataclass(frozen=True)
class Layout:
    size: int
    alignment: int
    bit_offsets: tuple[int, ...]  # of the named fields


def make_layout(record: Record, size: int, alignment: int, offsets: list[int]) -> Layout:
    named = [offset for field, offset in zip(record.fields, offsets, strict=True) if field.is_named]
    return Layout(size, alignment, tuple(named))


def clang_layouts(target: Target, batch: Batch) -> dict[Record, Layout]:
    uses = "".join(f"_Static_assert(sizeof(T{batch.numbers[record]}) + 1, \"\");\n"
                   for record in batch.records)
    dump = run_tool(*target.clang, "-w", "-fsyntax-only", "-Xclang", "-fdump-record-layouts-simple",
                    "-xc", "-", text=c_side.type_declarations(batch) + uses)
    found = {int(number): (int(size) // 8, int(alignment) // 8,
                           [int(offset) for offset in offsets.replace(",", " ").split()])
             for number, size, alignment, offsets in CLANG_LAYOUT.findall(dump)}
    return {record: make_layout(record, *found[batch.numbers[record]]) for record in batch.records}


def tenon_layouts(tool: Path, target: Target, batch: Batch) -> dict[Record, Layout]:
    lines = run_tool(tool, target.tenon_name, "layouts", text=describe(batch)).splitlines()
    rows = [[int(word) for word in line.split()] for line in lines]
    return {record: make_layout(record, row[0], row[1], row[2:])
            for record, row in zip(batch.records, rows, strict=True)}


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
    def __init__(self, target: Target, layouts: dict[Record, Layout]):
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
        named = [field for field in record.fields if field.is_named]
        for field, offset in zip(named, layout.bit_offsets):
            if field.width is None:
                pattern = pattern.adding(self.of(field.type), offset // 8)
                continue
            flip = 7 if self.target.big_endian else 0
            bits = sum(1 << (bit ^ flip) for bit in range(offset, offset + field.width))
            pattern = pattern.adding(Pattern(0, bits), 0)
        return pattern
