#!/usr/bin/env python3
"""Prints what a program can depend on in the public headers, a fact a line, as clang reads them."""

import json
import re
import subprocess
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "include"
HEADERS = sorted(INCLUDE.glob("tenon/*.h"))

# A name that ends in an underscore is a macro's machinery.
PUBLIC = re.compile(r"(tn|TN)_\w*[A-Za-z0-9]")


def clang(*flags):
    source = "".join(f"#include <tenon/{header.name}>\n" for header in HEADERS)
    command = ["clang-19", "-std=c11", f"-I{INCLUDE}", *flags, "-xc", "-"]
    return subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True,
                          check=True).stdout


def children(node, kind):
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def type_of(node):
    return re.sub(r"\(unnamed struct at .*?\)", "{...}", node["type"]["qualType"])


def enumerators(enum):
    value = -1
    for enumerator in children(enum, "EnumConstantDecl"):
        stated = children(enumerator, "ConstantExpr")
        value = int(stated[0]["value"]) if stated else value + 1
        yield f"enumerator {enumerator['name']} = {value}"


def facts_of(node):
    kind, name = node["kind"], node["name"]
    if kind == "EnumDecl":
        yield from enumerators(node)
    elif kind == "RecordDecl":
        for index, field in enumerate(children(node, "FieldDecl")):
            yield f"member {name} {index:2} {field['name']}: {type_of(field)}"
    elif kind == "FunctionDecl":
        yield f"function {name}: {type_of(node)}"
    elif kind == "TypedefDecl":
        yield f"type {name}: {type_of(node)}"


def macros():
    for name, parameters in re.findall(r"^#define (\w+)(\(.*?\))?", clang("-E", "-dM"), re.M):
        if PUBLIC.fullmatch(name):
            yield f"macro {name}{parameters}"


def declarations():
    tree = json.loads(clang("-fsyntax-only", "-Xclang", "-ast-dump=json"))
    public = [node for node in tree["inner"] if PUBLIC.fullmatch(node.get("name", ""))]
    facts = {fact for node in public for fact in facts_of(node)}
    return sorted(facts | set(macros()) | {f"header {header.name}" for header in HEADERS})


if __name__ == "__main__":
    print("\n".join(declarations()))
