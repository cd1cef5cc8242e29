"""Makes a failing case small, by trying many slightly smaller ones at once."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeVar

from abigen.model import Array, Record, Signature, Type, children

Case = Signature | Record
Item = TypeVar("Item")

MAX_ROUNDS = 40


def with_one(items: tuple[Item, ...], index: int, *others: Item) -> tuple[Item, ...]:
    return (*items[:index], *others, *items[index + 1:])


def smaller_records(record: Record) -> Iterator[Record]:
    if record.is_complex:
        return
    for index in range(len(record.fields)):
        yield replace(record, fields=with_one(record.fields, index))
    if record.alignment:
        yield replace(record, alignment=0)
    if record.pack:
        yield replace(record, pack=0)
    if record.is_packed:
        yield replace(record, is_packed=False)
    if any(field.rank for field in record.fields):
        yield replace(record, fields=tuple(replace(each, rank=0, gap=0) for each in record.fields))
    for index, field in enumerate(record.fields):
        simpler = [replace(field, type=of) for of in smaller_types(field.type)]
        simpler += [replace(field, alignment=0), replace(field, min_alignment=0),
                    replace(field, is_packed=False), replace(field, typedef_alignment=0)]
        for other in (each for each in simpler if each != field):
            yield replace(record, fields=with_one(record.fields, index, other))


def smaller_types(of: Type) -> Iterator[Type]:
    yield from children(of)
    if isinstance(of, Record):
        yield from smaller_records(of)
    elif isinstance(of, Array):
        yield from (Array(element, of.length) for element in smaller_types(of.element))


def smaller_values(of: Type) -> Iterator[Type]:
    return (other for other in smaller_types(of) if not isinstance(other, Array))


def smaller_lists(values: tuple[Type, ...], keep_last: bool) -> Iterator[tuple[Type, ...]]:
    count = len(values) - keep_last
    yield from (values[count:], values[count // 2:]) if count > 2 else ()
    yield from (with_one(values, index) for index in range(count))
    for index in range(count):
        yield from (with_one(values, index, other) for other in smaller_values(values[index]))


def smaller_signatures(signature: Signature) -> Iterator[Signature]:
    if signature.result:
        yield replace(signature, result=None)
    if signature.tail is not None:
        yield replace(signature, tail=None)
        yield from (replace(signature, tail=tail) for tail in smaller_lists(signature.tail, False))
    for params in smaller_lists(signature.params, keep_last=signature.tail is not None):
        yield replace(signature, params=params)
    if signature.result:
        yield from (replace(signature, result=of) for of in smaller_values(signature.result))


def smaller_cases(case: Case) -> list[Case]:
    if isinstance(case, Signature):
        return list(smaller_signatures(case))
    return [of for of in smaller_types(case) if isinstance(of, Record)]


def shrink(case: Case, fault: str,
           find_faults: Callable[[list[Case]], dict[Case, str]]) -> tuple[Case, str]:
    for _ in range(MAX_ROUNDS):
        candidates = smaller_cases(case)
        faults = find_faults(candidates) if candidates else {}
        failing = [candidate for candidate in candidates if candidate in faults]
        if not failing:
            break
        case, fault = failing[0], faults[failing[0]]
    return case, fault
