#!/usr/bin/env python3
"""Writes tenon-sys's declarations from the public headers. With --check it only compares them."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from typing import Iterator

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "headers"))

from tenon_headers import Api, CType, Function, Struct, read  # noqa: E402

OUTPUT = HERE / "tenon-sys" / "src" / "generated.rs"
SCALARS = {"void": "c_void", "char": "c_char", "int": "c_int", "float": "f32", "double": "f64",
           "size_t": "usize", "uintptr_t": "usize",
           **{f"int{bits}_t": f"i{bits}" for bits in (8, 16, 32, 64)},
           **{f"uint{bits}_t": f"u{bits}" for bits in (8, 16, 32, 64)}}
KEYWORDS = {"type", "as", "in", "match", "move", "ref", "trait", "use", "where"}


def identifier(name: str) -> str:
    return f"{name}_" if name in KEYWORDS else name


def rust_type(c: CType) -> str:
    if c.signature:
        return callback(c.signature)
    if c.is_slice:
        return f"Slice<{rust_type(replace(c, is_slice=False))}>"
    constness = [c.is_const, c.is_innermost_const][:c.pointers]
    pointers = "".join("*const " if is_const else "*mut " for is_const in constness)
    name = pointers + SCALARS.get(c.name, c.name)
    return f"[{name}; {c.length}]" if c.length else name


def signature(function: Function) -> str:
    parameters = (f"{identifier(each.name)}: {rust_type(each.type)}"
                  for each in function.parameters)
    result = "" if function.result == CType("void") else f" -> {rust_type(function.result)}"
    return f"({', '.join(parameters)}){result}"


def callback(function: Function) -> str:
    return f'Option<unsafe extern "C" fn{signature(function)}>'


def record(struct: Struct) -> str:
    fields = (f"pub {identifier(each.name)}: {rust_type(each.type)}," for each in struct.fields)
    return ("#[repr(C)] #[derive(Debug, Clone, Copy)]"
            f"pub struct {struct.name} {{ {' '.join(fields)} }} zero_by_default!({struct.name});\n")


def items(api: Api) -> Iterator[str]:
    yield f"// Written by bindings/rust/{Path(__file__).name}. Do not edit it.\n"
    for macro in api.macros:
        is_text = isinstance(macro.value, str)
        value = f'&CStr = c"{macro.value}"' if is_text else f"u32 = {macro.value}"
        yield f"pub const {macro.name}: {value};"
    for enum in api.enums.values():
        yield f"\npub type {enum.name} = u32;"
        yield from (f"pub const {each.name}: {enum.name} = {each.value};"
                    for each in enum.enumerators)
    yield ""
    yield from (f"opaque!({name});" for name in api.opaque)
    yield ""
    # Those of several words only give C's macros a name of one.
    yield from (f"pub type {name} = {rust_type(c)};" for name, c in api.aliases.items()
                if " " not in c.name)
    yield from (f"pub type {name} = {callback(each)};" for name, each in api.callbacks.items())
    yield ""
    yield from map(record, api.structs.values())
    yield 'unsafe extern "C" {'
    yield from (f"pub fn {name}{signature(each)};" for name, each in api.functions.items())
    yield "}"


def main() -> None:
    text = subprocess.run(["rustfmt"], input="\n".join(items(read())), cwd=HERE, text=True,
                          stdout=subprocess.PIPE, check=True).stdout
    if sys.argv[1:] != ["--check"]:
        OUTPUT.write_text(text)
    elif OUTPUT.read_text() != text:
        sys.exit(f"{OUTPUT} differs from the headers; run {Path(__file__).resolve()}")


if __name__ == "__main__":
    main()
