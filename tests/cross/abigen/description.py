"""Writes a batch in the form that tenon_side.c reads: a line for each type and signature."""

from abigen.model import Array, Batch, Field, Record, Scalar, Signature, Type


def field_words(batch: Batch, field: Field) -> list[int]:
    return [batch.numbers[field.type], field.is_named, field.alignment, field.width is not None,
            field.width or 0]


def type_words(batch: Batch, of: Type) -> tuple[str, list[int]]:
    if isinstance(of, Scalar):
        return of.kind, [of.bits]
    if isinstance(of, Array):
        return "array", [batch.numbers[of.element], of.length]
    if isinstance(of, Record):
        fields = [word for field in of.fields for word in field_words(batch, field)]
        return of.keyword, [of.alignment, of.pack, of.is_packed, len(of.fields), *fields]
    return "vector", [batch.numbers[of.lane], of.lanes]


def signature_words(batch: Batch, signature: Signature) -> tuple[str, list[int]]:
    return "call", [len(signature.params), len(signature.arguments), signature.tail is not None,
                    signature.result is not None, *(batch.numbers[of] for of in signature.values)]


def describe(batch: Batch) -> str:
    lines = [type_words(batch, of) for of in batch.numbers]
    lines += [signature_words(batch, signature) for signature in batch.signatures]
    return "".join(f"{word} {' '.join(str(int(number)) for number in numbers)}\n"
                   for word, numbers in lines)
