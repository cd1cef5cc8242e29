"""Writes a batch as C. The functions mirror those of tenon_side.c; harness.h says what they do."""

from abigen.model import (BOOL, F128, Array, Batch, Record, Scalar, Signature, Type,
                          Vector, is_narrow, promoted)


def name_of(batch: Batch, of: Type | None) -> str:
    if of is None:
        return "void"
    return of.spelling if isinstance(of, Scalar) else f"T{batch.numbers[of]}"


def field_text(batch: Batch, record: Record, index: int) -> str:
    field = record.fields[index]
    text = f"{name_of(batch, record)}_{index}" if field.typedef_alignment \
        else name_of(batch, field.type)
    text += f" f{index}" if field.is_named else ""
    if field.width is not None:
        text += f" : {field.width}"
    if field.alignment:
        text += f" __attribute__((packed, aligned({field.alignment})))"
    if field.min_alignment:
        text += f" __attribute__((aligned({field.min_alignment})))"
    if field.is_packed:
        text += " __attribute__((packed))"
    gap = f"char gap{index}[{field.gap}]; " if field.gap else ""
    return gap + text + (f" /* rank {field.rank} */;" if field.rank else ";")


def complex_text(batch: Batch, record: Record) -> str:
    """The struct of the same name is there for its layout."""
    name, part = name_of(batch, record), name_of(batch, record.fields[0].type)
    spelling = "float __attribute__((mode(TC)))" if record.fields[0].type == F128 else part
    return f"struct {name} {{ {part} f0, f1; }}; typedef _Complex {spelling} {name};"


def aligned_typedefs(batch: Batch, record: Record) -> list[str]:
    return [f"typedef {name_of(batch, field.type)} {name_of(batch, record)}_{index} "
            f"__attribute__((aligned({field.typedef_alignment})));"
            for index, field in enumerate(record.fields) if field.typedef_alignment]


def record_text(batch: Batch, record: Record) -> str:
    name = name_of(batch, record)
    words = [record.keyword]
    words += ["__attribute__((packed))"] if record.is_packed else []
    words += [f"__attribute__((aligned({record.alignment})))"] if record.alignment else []
    fields = [field_text(batch, record, index) for index in range(len(record.fields))]
    text = " ".join(["typedef", *words, name, "{", *fields, "}", name + ";"])
    return f"#pragma pack({record.pack})\n{text}\n#pragma pack()" if record.pack else text


def vector_text(vector: Vector, name: str) -> str:
    """gcc has no vector of three lanes, so there the padding is a lane."""
    exact, padded = (f"typedef {vector.lane.spelling} {name} __attribute__((vector_size({size})));"
                     for size in (vector.lane.bits // 8 * vector.lanes, vector.size))
    return exact if exact == padded else f"#ifdef __clang__\n{exact}\n#else\n{padded}\n#endif"


def type_declarations(batch: Batch) -> str:
    lines = []
    for of in batch.numbers:
        name = name_of(batch, of)
        if isinstance(of, Vector):
            lines.append(vector_text(of, name))
        elif isinstance(of, Array):
            lines.append(f"typedef {name_of(batch, of.element)} {name}[{of.length}];")
        elif isinstance(of, Record):
            lines += aligned_typedefs(batch, of)
            lines.append((complex_text if of.is_complex else record_text)(batch, of))
    return "".join(line + "\n" for line in lines)


def prototype(batch: Batch, signature: Signature, name: str) -> str:
    params = [f"{name_of(batch, of)} a{index}" for index, of in enumerate(signature.params)]
    params += ["..."] if signature.tail is not None else []
    return f"{name_of(batch, signature.result)} {name}({', '.join(params) or 'void'})"


def send(batch: Batch, of: Type, slot: int) -> str:
    if of == BOOL:
        return f"(_Bool)(*(long long *)sent[{slot}] & 1)"
    if is_narrow(of):
        return f"({name_of(batch, of)})*(long long *)sent[{slot}]"
    return f"*({name_of(batch, of)} *)sent[{slot}]"


def receive(batch: Batch, of: Type, slot: int, value: str) -> str:
    return f"*({'long long' if is_narrow(of) else name_of(batch, of)} *)got[{slot}] = {value};"


def callee(batch: Batch, signature: Signature, number: int) -> str:
    body = [f"keep({slot}, &a{slot});" if isinstance(of, Record)
            else receive(batch, of, slot, f"a{slot}") for slot, of in enumerate(signature.params)]
    if signature.tail:
        fixed = len(signature.params)
        body.append(f"__builtin_va_list list; __builtin_va_start(list, a{fixed - 1});")
        for slot, of in enumerate(signature.tail, fixed):
            value = f"__builtin_va_arg(list, {name_of(batch, promoted(of))})"
            body.append(receive(batch, of, slot, value))
    if signature.result:
        body.append(f"return {send(batch, signature.result, len(signature.arguments))};")
    return f"{prototype(batch, signature, f'c_callee{number}')} {{ {' '.join(body)} }}"


def caller(batch: Batch, signature: Signature, number: int) -> str:
    arguments = [send(batch, of, slot) for slot, of in enumerate(signature.arguments)]
    call = f"((__typeof__(&c_callee{number}))callee)({', '.join(arguments)})"
    result = signature.result
    body = receive(batch, result, len(arguments), call) if result else call + ";"
    return f"void c_caller{number}(Function callee) {{ {body} }}"


def probe(batch: Batch, record: Record, number: int) -> str:
    name = name_of(batch, record)
    # On i686 the second gives what a double would prefer, and gcc caps the first for vectors.
    alignment = "_Alignof" if record.is_complex else "__alignof__"
    body = [f"notes[0].low = sizeof({name}); notes[1].low = {alignment}({name});"]
    for index, field in enumerate(record.fields):
        note, member, of = f"notes[{index + 2}]", f"record->f{index}", field.type
        if not field.is_named:
            continue
        if isinstance(of, Scalar) and of.is_integer and (of != BOOL or field.width):
            wide = "__int128" if of.bits > 64 else "long long"
            body.append(f"{{ {wide} *note = (void *)&{note}, old = {member}; "
                        f"{member} = *note{' & 1' if of == BOOL else ''}; *note = old; }}")
        else:
            body.append(f"{note}.low = (char *)&{member} - (char *)record;")
    parameters = f"{record.keyword} {name} *record, Note *notes"
    return f"void c_probe{number}({parameters}) {{ {' '.join(body)} }}"


def table(name: str, count: int, functions: list[str]) -> str:
    """The functions of both sides, for the harness. Tenon's are declared with their own types."""
    rows = [", ".join(f"(Function){function}{number}" for function in functions)
            for number in range(count)]
    return f"const Function {name}[] = {{\n" + "".join(row + ",\n" for row in rows) + "0};"


def program(batch: Batch) -> str:
    lines = ['#include "harness.h"', type_declarations(batch)]
    for number, signature in enumerate(batch.signatures):
        lines += [callee(batch, signature, number), caller(batch, signature, number),
                  f"__typeof__(c_callee{number}) tenon_callee{number};",
                  f"void tenon_caller{number}(Function);"]
    for number, record in enumerate(batch.records):
        lines += [probe(batch, record, number), f"void tenon_probe{number}(void *, Note *);"]
    lines.append(table("calls", len(batch.signatures),
                       ["c_caller", "c_callee", "tenon_caller", "tenon_callee"]))
    lines.append(table("probes", len(batch.records), ["c_probe", "tenon_probe"]))
    return "\n".join(lines) + "\n"


def reproducer(case: Signature | Record) -> str:
    """The declarations that a case needs, and nothing else."""
    if isinstance(case, Record):
        return type_declarations(Batch(records=[case]))
    batch = Batch([case])
    text = type_declarations(batch) + prototype(batch, case, "f") + ";"
    if case.tail:
        text += f" /* tail: {', '.join(name_of(batch, of) for of in case.tail)} */"
    return text + "\n"
