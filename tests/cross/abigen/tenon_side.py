"""Hands a batch to tenon_side.c, in the form that it reads: a line for each type and signature."""

import math
from pathlib import Path

from abigen.layouts import Layout, Layouts, clang_layouts
from abigen.model import Array, Batch, Record, Scalar, Signature, Type
from targets import Target, run_tool


def told_order(record: Record) -> list[int]:
    """The indices of its fields, in the order in which Tenon is told of them."""
    ranks = [field.rank or math.inf for field in record.fields]
    return sorted(range(len(ranks)), key=ranks.__getitem__)


def field_words(batch: Batch, record: Record, index: int, layout: Layout) -> list[int]:
    field = record.fields[index]
    return [index, batch.numbers[field.type], field.is_named, field.alignment,
            field.width is not None, field.width or 0,
            field.rank > 0, layout.bit_offsets[index] // 8 if field.rank else 0,
            field.min_alignment, field.is_packed, field.typedef_alignment]


def type_words(batch: Batch, of: Type, layouts: Layouts) -> tuple[str, list[int]]:
    if isinstance(of, Scalar):
        return of.kind, [of.bits]
    if isinstance(of, Array):
        return "array", [batch.numbers[of.element], of.length]
    if isinstance(of, Record) and of.is_complex:
        return "complex", [batch.numbers[of.fields[0].type]]
    if isinstance(of, Record):
        fields = [word for index in told_order(of)
                  for word in field_words(batch, of, index, layouts[of])]
        return of.keyword, [of.alignment, of.pack, of.is_packed, len(of.fields), *fields]
    return "vector", [batch.numbers[of.lane], of.lanes]


def signature_words(batch: Batch, signature: Signature) -> tuple[str, list[int]]:
    return "call", [len(signature.params), len(signature.arguments), signature.tail is not None,
                    signature.result is not None, *(batch.numbers[of] for of in signature.values)]


def ask_tenon(tool: Path, target: Target, batch: Batch, *request: str | Path) -> str:
    layouts = clang_layouts(target, batch)
    lines = [type_words(batch, of, layouts) for of in batch.numbers]
    lines += [signature_words(batch, signature) for signature in batch.signatures]
    text = "".join(f"{word} {' '.join(str(int(number)) for number in numbers)}\n"
                   for word, numbers in lines)
    return run_tool(tool, target.tenon_name, *request, text=text)


def tenon_layouts(tool: Path, target: Target, batch: Batch) -> Layouts:
    layouts = {}
    lines = ask_tenon(tool, target, batch, "layouts").splitlines()
    for record, line in zip(batch.records, lines, strict=True):
        size, alignment, *offsets = map(int, line.split())
        told = zip(told_order(record), offsets, strict=True)
        layouts[record] = Layout(size, alignment, tuple(offset for _, offset in sorted(told)))
    return layouts
