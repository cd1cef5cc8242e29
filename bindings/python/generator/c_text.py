"""The tables that the extension works from, and a few lines of C for each function."""

import json
from typing import Iterator

from . import rules
from .model import Call, Model, Shape, class_name, is_flags, member_names, spell
from .python_text import NOTICE, PythonText

HAS_CLASS = {"HANDLE", "OBJECT", "ENUM", "RECORD", "POINTER", "OPTIONS", "PROBLEM"}


def table(declaration: str, rows: list[str]) -> str:
    return f"{declaration}[] = {{\n" + "".join(f"    {row},\n" for row in rows) + "    {0},\n};"


class CText:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.python = PythonText(model)
        self.classes = [*(f"tn_{name}" for name in rules.OBJECTS + rules.HANDLES),
                        *model.api.enums, *model.records]

    def member(self, shape: Shape) -> str:
        fields = [f'"{shape.name}"', f"FORM_{shape.form}", shape.offset]
        inner = shape.item if shape.form in ("LIST", "OUT") else shape.form
        if inner != shape.form:
            fields.append(f".item = FORM_{inner}")
        if inner in HAS_CLASS:
            fields.append(f".which = OF_{shape.c_name}")
        if shape.form == "CALLBACK":
            fields.append(f".which = BACK_{shape.c_name}")
        elif inner not in ("VOID", "OBJECT", "BYTES", "RECEIVER"):
            fields.append(f".size = sizeof({shape.c_name or 'char *'})")
        if shape.partner != "0":
            fields += [f".partner = {shape.partner}", f".count_size = sizeof({shape.count_type})"]
        flags = shape.flags | ({"TAKES_TEXT"} if shape.c_name == "char" else set())
        if flags:
            fields.append(f".flags = {' | '.join(sorted(flags))}")
        if shape.hint[0] != "NATURAL":
            fields += [f".hint = HINT_{shape.hint[0]}", f".source = {shape.hint[1]}"]
        return f"{{{', '.join(fields)}}}"

    def members(self, name: str, shapes: list[Shape]) -> str:
        return table(f"static const Member {name}_members", [*map(self.member, shapes)])

    def class_row(self, name: str) -> str:
        fields = [f'"{class_name(name)}"']
        if name in self.model.records:
            fields.append(f".members = {name}_members")
        if enum := self.model.api.enums.get(name):
            count = 0 if is_flags(enum) else len(enum.enumerators)
            if count and [each.value for each in enum.enumerators] != list(range(count)):
                raise ValueError(f"{name} has gaps, and so the extension cannot check its range")
            fields.append(f".choice_count = {count}")
        elif name in self.model.records:
            fields.append(f".size = sizeof({name})")
        return f"{{{', '.join(fields)}}}"

    def signature(self, name: str, call: Call) -> str:
        return (f"{name}_members, {self.member(call.result)}, {' | '.join(call.traits) or 0}")

    def callback(self, use: str, call: Call) -> Iterator[str]:
        declared = call.declared
        result = spell(declared.result)
        parameters = [(spell(each.type), each.name) for each in declared.parameters]
        yield self.members(use, call.members)
        yield f"static {result} {use}({', '.join(map(' '.join, parameters))}) {{"
        yield "    Slots slots = {0};"
        for index, (c_type, name) in enumerate(parameters):
            yield f"    AT({c_type}, {index + 1}) = {name};"
        yield f"    call_back(&callbacks[BACK_{use}], data, slots);"
        if result != "void":
            yield f"    return AT({result}, 0);"
        yield "}\n"

    def function(self, index: int, call: Call) -> Iterator[str]:
        declared = call.declared
        arguments = ", ".join(
            f"AT({'void *' if each.type.pointers or each.type.signature else each.type.name}, "
            f"{at + 1})" for at, each in enumerate(declared.parameters))
        result = "" if call.result.form == "VOID" else f"AT({spell(declared.result)}, 0) = "
        yield self.members(call.name, call.members)
        yield f"ENTRY({call.name}, {index}, {result}{call.name}({arguments}))\n"

    def function_row(self, call: Call) -> str:
        texts = [call.method, ", ".join(self.python.parameters(call, 0, False)),
                 self.python.documentation(call)]
        return (f'{{{{"{call.name}", {self.signature(call.name, call)}}}, run_{call.name}, '
                f"enter_{call.name},\n     {', '.join(map(json.dumps, texts))}}}")

    def constants(self) -> Iterator[str]:
        for enum in self.model.api.enums.values():
            for name, each in zip(member_names(enum), enum.enumerators):
                yield f'{{"{each.name}", .which = OF_{enum.name}, .text = "{name}"}}'
        for macro in self.model.api.macros:
            yield f'{{"{macro.name}", .{"text" if isinstance(macro.value, str) else "number"} = ' \
                  f"{macro.name}}}"

    def lines(self) -> Iterator[str]:
        model = self.model
        yield f"/* {NOTICE} */"
        yield "enum {\n" + "".join(f"    OF_{name},\n" for name in self.classes) + "};"
        yield "enum {\n" + "".join(f"    BACK_{use},\n" for use in model.callbacks) + "};\n"
        yield from (self.members(name, fields) for name, fields in model.records.items())
        yield table("Class classes", [*map(self.class_row, self.classes)])
        yield table("const Constant constants", [*self.constants()]) + "\n"
        for use, call in model.callbacks.items():
            yield from self.callback(use, call)
        yield table("const Callback callbacks", [
            f'{{{{"{use}", {self.signature(use, call)}}}, (tn_function_pointer){use}}}'
            for use, call in model.callbacks.items()]) + "\n"
        for index, call in enumerate(model.functions):
            yield from self.function(index, call)
        yield table("const Function functions", [*map(self.function_row, model.functions)])

    def text(self) -> str:
        return "\n".join(self.lines()) + "\n"
