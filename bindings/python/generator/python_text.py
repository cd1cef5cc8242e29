"""The enums and records, the type hints, and the docstrings."""

import re
import textwrap
from dataclasses import replace
from typing import Iterator

from . import rules
from .model import Call, Model, Shape, class_name, is_flags, is_options, member_names, short

NOTICE = "bindings/python/regenerate.py wrote this from the headers."
SIMPLE = {"VOID": "None", "BOOL": "bool", "DOUBLE": "float", "TEXT": "str", "CHARS": "str",
          "PATH": "str", "FILE": "str", "BYTES": "bytes"}
ACCEPTED = {"tn_value": "Operand", "tn_type": "TypeLike", "tn_place": "Place | Global",
            "tn_field_spec": "tuple[str, TypeLike]", "tn_location": "Location",
            "tn_case": "tuple[Operand, Operand, Block]"}
CLASSES = [class_name(name) for name in rules.OBJECTS + rules.HANDLES]


def wrapped(text: str, indent: int, hanging: int = 0) -> str:
    return "\n".join(textwrap.wrap(text, 99, initial_indent=" " * indent, break_on_hyphens=False,
                                   subsequent_indent=" " * (indent + hanging)))


def docstring(text: str, indent: int) -> str:
    lines = []
    quoted = '"""' + " " * text.startswith('"') + text + " " * text.endswith('"') + '"""'
    for paragraph in quoted.split("\n\n"):
        is_laid_out = any(line.startswith("  ") for line in paragraph.split("\n"))
        lines.append(textwrap.indent(paragraph, " " * indent) if is_laid_out else
                     wrapped(" ".join(paragraph.split()), indent))
    return "\n\n".join(lines)


def defined(name: str, parameters: list[str], result: str, text: str, indent: int) -> str:
    margin = " " * indent
    head = f"{margin}def {name}({', '.join(parameters)}) -> {result}:"
    if len(head) > 99:
        listed = "".join(f"{margin}    {each},\n" for each in parameters)
        head = f"{margin}def {name}(\n{listed}{margin}) -> {result}:"
    return f"{head}\n{docstring(text, indent + 4)}"


def default(shape: Shape) -> str:
    if "MAY_BE_NONE" in shape.flags and shape.form not in ("BOOL", "UNSIGNED"):
        return "None"
    return {
        "BOOL": "False", "DOUBLE": "0.0", "LIST": "()", "UNSIGNED": "0", "SIGNED": "0", "WIDE":
        "0"}.get(shape.form, "None")


class PythonText:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.api = model.api

    def given_type(self, shape: Shape) -> str:
        """What Python is given."""
        if shape.form in ("LIST", "OUT"):
            item = self.given_type(replace(shape, form=shape.item, flags=frozenset()))
            return f"tuple[{item}, ...]" if shape.form == "LIST" else item
        is_class = shape.form in ("HANDLE", "OBJECT", "ENUM", "RECORD", "POINTER")
        name = class_name(shape.c_name) if is_class else SIMPLE.get(shape.form, "int")
        return name + " | None" * ("MAY_BE_NONE" in shape.flags and default(shape) == "None")

    def taken_type(self, shape: Shape) -> str:
        """What Python may give."""
        if shape.form == "LIST":
            item = self.taken_type(replace(shape, form=shape.item, flags=frozenset()))
            name = "Fields" if shape.c_name == "tn_field_spec" else f"Iterable[{item}]"
        elif shape.form == "CALLBACK":
            call = self.model.callbacks[shape.c_name]
            results = [each for each in call.members if each.form == "OUT"] or [call.result]
            is_ignored = results[0].form in ("BOOL", "VOID")
            result = "object" if is_ignored else self.taken_type(results[0])
            name = f"Callable[[{', '.join(map(self.given_type, call.given))}], {result}]"
        elif shape.form == "ENUM":
            name = f"{class_name(shape.c_name)}Like"
        elif shape.form in ("PATH", "BYTES"):
            name = "Path" if shape.form == "PATH" else "Bytes" + " | str" * (shape.c_name == "char")
        else:
            name = ACCEPTED.get(shape.c_name) or self.given_type(replace(shape, flags=frozenset()))
        has_default = shape.flags & {"MAY_BE_NONE", "HAS_DEFAULT"}
        return name + " | None" * bool(has_default and default(shape) == "None")

    def result_type(self, call: Call) -> str:
        if any(member.form == "RECEIVER" for member in call.members):
            return "list[str]" if "GIVES_PATHS" in call.traits else "bytes"
        further = [self.given_type(member) for member in call.members if member.form == "OUT"]
        if not further:
            return self.given_type(call.result)
        if call.result.form == "BOOL":
            return f"{further[0]} | None"
        return f"tuple[{self.given_type(call.result)}, {further[0]}]"

    def options(self, call: Call) -> list[Shape]:
        return [
            field for member in call.members if member.form == "OPTIONS"
            for field in self.model.records[member.c_name] if "IS_ALWAYS_SET" not in field.flags]

    def parameters(self, call: Call, skipped: int, with_types: bool) -> list[str]:
        def parameter(shape: Shape, has_default: bool) -> str:
            if not with_types:
                return shape.name + f"={default(shape)}" * has_default
            return f"{shape.name}: {self.taken_type(shape)}" + f" = {default(shape)}" * has_default

        keywords = [parameter(field, True) for field in self.options(call)]
        return [parameter(shape, "HAS_DEFAULT" in shape.flags)
                for shape in call.given[skipped:]] + ["*"] * bool(keywords) + keywords

    def documentation(self, call: Call) -> str:
        declared = call.declared
        options = [f"`{field.name}`: {field.comment}" for field in self.options(call)
                   if field.comment]
        origin = f"It is {declared.name}, of tenon/{declared.header}."
        return "\n\n".join([declared.comment or f"{declared.section}.", *options, origin])

    # ---- _definitions.py ----

    def enums(self) -> Iterator[str]:
        for enum in self.api.enums.values():
            lines = [f"class {class_name(enum.name)}({'IntFlag' if is_flags(enum) else 'Choice'}):",
                     docstring(f"{enum.comment}\n\nIt is {enum.name}.".strip(), 4), ""]
            for name, each in zip(member_names(enum), enum.enumerators):
                lines.append(f"    {name} = {each.value}")
                lines += [docstring(each.comment, 4)] if each.comment else []
            yield "\n".join(lines)

    def records(self) -> Iterator[str]:
        taken = {shape.c_name for call in self.model.functions for shape in call.given}
        for name, fields in self.model.records.items():
            if is_options(self.api.structs[name]) and name != "tn_context_options":
                continue
            lines = [f"class {class_name(name)}(NamedTuple):",
                     docstring(f"{self.api.structs[name].comment}\n\nIt is {name}.".strip(), 4), ""]
            for index, shape in enumerate(fields):
                is_taken = name in taken or name == "tn_explanation"
                if not is_taken and shape.form != "HANDLE" and name not in ("tn_change",):
                    shape = replace(shape, flags=frozenset())
                has_default = is_taken and (index > 0 or name == "tn_explanation")
                line = f"    {shape.name}: {self.given_type(shape)}"
                line += f" = {default(shape)}" * has_default
                lines.append(line + "  # type: ignore[assignment]" * (shape.name == "count"))
                lines += [docstring(shape.comment, 4)] if shape.comment else []
            yield "\n".join(lines)

    def definitions(self) -> str:
        parts = [*self.enums(), *self.records()]
        names = re.findall(r"^class (\w+)", "\n".join(parts), re.M)
        used = [name for name in sorted(CLASSES) if re.search(rf": .*\b{name}\b", "".join(
            re.findall(r"^    \w+: .*\n?", "\n".join(parts), re.M)))]
        public = ", ".join(f'"{name}"' for name in names if not name.endswith("Record"))
        head = (f'"""The enums and structs. {NOTICE}"""\n\nfrom __future__ import annotations\n\n'
                "from enum import IntFlag\nfrom typing import TYPE_CHECKING, NamedTuple\n\n"
                "from ._choice import Choice\n\nif TYPE_CHECKING:\n"
                f"    from . import {', '.join(used)}\n\n__all__ = [\n{wrapped(public, 4)}\n]")
        return "\n\n\n".join([head, *parts]) + "\n"

    # ---- raw.pyi ----

    def aliases(self) -> Iterator[str]:
        taken = {shape.c_name for call in self.model.functions
                 for shape in call.given + self.options(call)}
        for enum in self.api.enums.values():
            if enum.name in taken:
                name = class_name(enum.name)
                words = ", ".join(f'"{each.lower()}"' for each in member_names(enum))
                number = "int, " * (name == "Optimization")
                yield f"{name}Like = Union[{name}, {number}Literal[\n{wrapped(words, 4)}]]"

    def methods(self, owner: str) -> str:
        parts = []
        for call in self.model.functions:
            text, result = self.documentation(call), self.result_type(call)
            if "CONSTRUCTS" in call.traits and call.result.c_name == f"tn_{owner}":
                parameters = ["self", *self.parameters(call, 0, True)]
                parts.append(defined("__init__", parameters, "None", text, 4))
            if call.method and short(call.members[0].c_name) == owner:
                parameters = ["self", *self.parameters(call, 1, True)]
                if owner == "context":  # which has methods of these names
                    *parameters, result = (
                        re.sub(r"(?<!^)\b(int|bool|tuple)\b", r"builtins.\1", f" {each}").strip()
                        for each in [*parameters, result])
                parts.append("    @property\n" * ("IS_PROPERTY" in call.traits) +
                             defined(call.method, parameters, result, text, 4))
        return f"class {class_name(owner)}Methods(Object):\n" + ("\n\n".join(parts) or "    pass")

    def stub(self) -> str:
        numbers = [f"{each.name}: {class_name(enum.name)}" for enum in self.api.enums.values()
                   for each in enum.enumerators]
        numbers += [f"{each.name}: {type(each.value).__name__}" for each in self.api.macros]
        functions = [defined(call.name, self.parameters(call, 0, True), self.result_type(call),
                             self.documentation(call), 0) for call in self.model.functions]
        body = "\n\n\n".join(["\n".join([*self.aliases(), "", *numbers]), *functions,
                              *map(self.methods, rules.OBJECTS)])
        code = re.sub(r'""".*?"""', "", body, flags=re.S)

        def imports(module: str, names: list[str]) -> str:
            used = [name for name in sorted(names) if re.search(rf"\b{name}\b", code)]
            return f"from {module} import (\n{wrapped(', '.join(used), 4)})\n"

        return (
            f'"""Every function, by its name in C. {NOTICE}"""\n\nimport builtins\n'
            "from typing import Callable, Iterable, Literal, Union\n\n" + imports(".", CLASSES) +
            imports("._definitions", [*map(class_name, [*self.api.enums, *self.model.records])]) +
            "from ._hints import Bytes, Fields, Operand, Path, TypeLike\n"
            f"from ._native import Object\n\n{body}\n")
