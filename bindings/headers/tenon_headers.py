"""Reads the public headers, for the generators of bindings. clang says what is declared, and the
headers' own text gives the comments."""

import functools
import json
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Iterator

INCLUDE = Path(__file__).resolve().parents[2] / "include"
HEADERS = sorted(INCLUDE.glob("tenon/*.h"))
# A name that ends in an underscore is a macro's machinery.
PUBLIC = re.compile(r"(tn|TN)_\w*[A-Za-z0-9]")

Node = dict[str, Any]


@dataclass(frozen=True)
class CType:
    """`const char *const *` has the name "char", two pointers, and is const."""

    name: str
    pointers: int = 0
    is_const: bool = False  # what the outermost pointer points to
    length: int = 0  # of an array
    is_slice: bool = False  # a struct of `ptr` and `len`, whose items the rest describes
    signature: "Function | None" = None  # of a pointer to a function that has no typedef
    is_innermost_const: bool = False  # what the last of several pointers points to


@dataclass(frozen=True)
class Member:
    """A parameter or a field."""

    name: str
    type: CType
    comment: str = ""


@dataclass(frozen=True)
class Function:
    """A function, or the typedef of a pointer to one."""

    name: str
    result: CType
    parameters: list[Member]
    comment: str = ""
    header: str = ""
    section: str = ""  # the title that it stands under, or else the header's first sentence


@dataclass(frozen=True)
class Struct:
    name: str
    fields: list[Member]
    comment: str


@dataclass(frozen=True)
class Constant:
    """An enumerator or a macro."""

    name: str
    value: int | str
    comment: str = ""


@dataclass(frozen=True)
class Enum:
    name: str
    enumerators: list[Constant]
    comment: str


@dataclass
class Api:
    functions: dict[str, Function] = field(default_factory=dict)
    callbacks: dict[str, Function] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    enums: dict[str, Enum] = field(default_factory=dict)
    aliases: dict[str, CType] = field(default_factory=dict)
    opaque: list[str] = field(default_factory=list)
    macros: list[Constant] = field(default_factory=list)


# ---- Comments ----

COMMENT = re.compile(r"/\*(?:(?!\*/).)*\*/", re.S)
TITLE = re.compile(r"/\* ---- (.*?) ----", re.S)


def plain(comment: str) -> str:
    lines = [re.sub(r"^\s*\* ?", "", line) for line in comment[2:-2].split("\n")]
    return "\n".join(lines).strip()


@dataclass(frozen=True)
class Position:
    header: str
    start: int
    end: int

    @property
    def text(self) -> str:
        return source(self.header)

    def above(self) -> str:
        """The comment over a declaration, or over the run of them that it is in."""
        paragraph = self.text[:self.start].rpartition("\n\n")[2]
        for found in reversed(list(COMMENT.finditer(paragraph))):
            between = paragraph[found.end():]
            if paragraph[:found.start()].rpartition("\n")[2] or "clang-format" in found[0]:
                continue
            if re.match(r"/\* (These|Each|Owned|Short)", found[0]):
                return plain(found[0])
            reach = 1 if found[0].startswith("/* Both") else 0
            return plain(found[0]) if between.count(";") <= reach else ""
        return ""

    def beside(self) -> str:
        """The comment after a member, or else the one on the lines before it."""
        after = re.match(r"[\w, *]*[,;] +(/\*.*?\*/)", self.text[self.end:].partition("\n")[0])
        if after:
            return plain(after[1])
        before = self.text[:self.start].rpartition("\n")[0]
        if not before.endswith("*/"):
            return ""
        start = before.rindex("/*")
        return "" if before[:start].rpartition("\n")[2].strip() else plain(before[start:])

    def section(self) -> str:
        titles = TITLE.findall(self.text[:self.start])
        title = titles[-1] if titles else COMMENT.findall(self.text)[0][2:-2]
        return " ".join(re.split(r"\.(?:\s|$)", plain(f"/*{title}*/"))[0].split())


@functools.cache
def source(header: str) -> str:
    """clang's offsets count bytes, as the indices of this encoding do."""
    return (INCLUDE / "tenon" / header).read_bytes().decode("latin-1")


# ---- clang's tree ----


def clang(*flags: str) -> str:
    text = "".join(f"#include <tenon/{header.name}>\n" for header in HEADERS)
    command = ["clang-19", "-std=c11", f"-I{INCLUDE}", *flags, "-xc", "-"]
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def read_tree() -> Node:
    """clang names a location's file only where it changes. Here each has it."""
    latest = ""

    def complete(node: Node) -> Node:
        nonlocal latest
        if "offset" in node:
            latest = node.setdefault("file", latest)
        return node

    tree: Node = json.loads(clang("-fsyntax-only", "-Xclang", "-ast-dump=json"),
                            object_hook=complete)
    return tree


def children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def position_of(node: Node) -> Position:
    name, end = (each.get("expansionLoc", each) for each in (node["loc"], node["range"]["end"]))
    return Position(Path(name["file"]).name, name["offset"], end["offset"] + end["tokLen"])


def parse_type(spelling: str) -> CType:
    if array := re.fullmatch(r"(.*)\[(\d+)\]", spelling):
        return CType(parse_type(array[1]).name, length=int(array[2]))
    words = re.findall(r"\w+|\*", spelling.replace("_Bool", "bool"))
    name = " ".join(word for word in words if word not in ("const", "struct", "*"))
    pointee = spelling.rpartition("*")[0].strip()
    is_const = pointee.endswith("const") if "*" in pointee else pointee.startswith("const")
    return CType(name, words.count("*"), is_const,
                 is_innermost_const=words.count("*") > 1 and words[0] == "const")


def read_callback(node: Node) -> Function:
    """clang keeps no names of such parameters, so they are read from the text."""
    at = position_of(node)
    listed = at.text[at.start:at.end].partition("(")[2].removesuffix(")")
    parameters = [Member(name, parse_type(spelling.strip()))
                  for spelling, name in re.findall(r"([^,]*[ *])(\w+)(?:,|$)", listed)]
    result = parse_type(node["type"]["qualType"].partition("(")[0])
    return Function(node["name"], result, parameters, at.above(), at.header, at.section())


def declared_type(node: Node) -> CType:
    spelling = node["type"]["qualType"]
    return CType("", signature=read_callback(node)) if "(*)" in spelling else parse_type(spelling)


def read_function(node: Node) -> Function:
    at = position_of(node)
    parameters = [Member(each["name"], declared_type(each))
                  for each in children(node, "ParmVarDecl")]
    result = parse_type(node["type"]["qualType"].partition("(")[0])
    return Function(node["name"], result, parameters, at.above(), at.header, at.section())


def read_fields(record: Node) -> Iterator[Member]:
    unnamed = iter(children(record, "RecordDecl"))
    for node in children(record, "FieldDecl"):
        if "(unnamed struct" in node["type"]["qualType"]:
            items = next(read_fields(next(unnamed))).type
            c_type = CType(items.name, is_slice=True)
        else:
            c_type = declared_type(node)
        comment = "" if "expansionLoc" in node["loc"] else position_of(node).beside()
        yield Member(node["name"], c_type, comment)


def read_enumerators(enum: Node) -> Iterator[Constant]:
    value = -1
    for node in children(enum, "EnumConstantDecl"):
        stated = children(node, "ConstantExpr")
        value = int(stated[0]["value"]) if stated else value + 1
        yield Constant(node["name"], value, position_of(node).beside())


def read_macros() -> Iterator[Constant]:
    for name, body in sorted(re.findall(r"^#define (\w+) (.*)$", clang("-E", "-dM"), re.M)):
        body = body.replace("UINT32_MAX", "0xffffffff")
        if PUBLIC.fullmatch(name) and re.fullmatch(r'(0x[\da-f]+|\d+)U?|"\w+"', body):
            yield Constant(name, body.strip('"') if '"' in body else int(body.rstrip("U"), 0))


def add_typedef(api: Api, node: Node) -> None:
    name, spelling = node["name"], node["type"]["qualType"]
    if "(*)" in spelling:
        api.callbacks.setdefault(name, read_callback(node))  # a macro may declare it again
    elif spelling == f"struct {name}":
        api.opaque.append(name)
    elif spelling != f"enum {name}":
        api.aliases[name] = parse_type(spelling)


def read() -> Api:
    """All that the library exports, and the types and numbers that go with it, in their order."""
    api = Api(macros=list(read_macros()))
    for node in read_tree()["inner"]:
        kind, name = node["kind"], node.get("name", "")
        if not PUBLIC.fullmatch(name):
            continue
        if kind == "FunctionDecl" and node.get("storageClass") != "static":
            api.functions[name] = read_function(node)
        elif kind == "RecordDecl" and node.get("completeDefinition"):
            api.structs[name] = Struct(name, list(read_fields(node)), position_of(node).above())
        elif kind == "EnumDecl":
            api.enums[name] = Enum(name, list(read_enumerators(node)), position_of(node).above())
        elif kind == "TypedefDecl":
            add_typedef(api, node)
    api.opaque = [name for name in dict.fromkeys(api.opaque) if name not in api.structs]
    return api
