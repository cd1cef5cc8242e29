"""How each parameter, result and field crosses between C and Python."""

import keyword
import re
from dataclasses import dataclass, field, replace
from os.path import commonprefix
from typing import Callable, Iterator

from tenon_headers import Api, CType, Enum, Function, Member, Struct

from . import rules

COUNT = re.compile(r"(\w+_)?count|size|length")
SCALARS = {"void": "VOID", "bool": "BOOL", "double": "DOUBLE", "tn_wide": "WIDE",
           "int32_t": "SIGNED", "int64_t": "SIGNED", "size_t": "UNSIGNED", "tn_file": "UNSIGNED"}


def short(name: str) -> str:
    return name.removeprefix("tn_")


def class_name(name: str) -> str:
    renamed = {"error": "ErrorRecord", "descriptor": "DescriptorRecord", "table": "TableRecord",
               "bytes": "BytesRecord"}
    return renamed.get(short(name)) or short(name).title().replace("_", "")


def identifier(name: str) -> str:
    return name + "_" * keyword.iskeyword(name)


def spell(c_type: CType) -> str:
    """Well enough to be passed, since all pointers travel alike."""
    stars = " " + "*" * c_type.pointers if c_type.pointers else ""
    return f"{'const ' * c_type.is_const}{c_type.name}{stars}"


def is_options(struct: Struct) -> bool:
    return (struct.fields[0].name, struct.fields[0].type.name) == ("size", "size_t")


def is_flags(enum: Enum) -> bool:
    return enum.name.endswith(("_flag", "_attribute", "_trait"))


def member_names(enum: Enum) -> list[str]:
    names = [each.name for each in enum.enumerators]
    prefix = commonprefix([name for name in names if name != "TN_OK"]).rpartition("_")[0] + "_"
    return [name.removeprefix(prefix).removeprefix("TN_") for name in names]


@dataclass(frozen=True)
class Shape:
    """A Member of native/native.h, which explains the forms."""

    form: str
    c_name: str = ""  # of the scalar, class or callback
    name: str = ""
    item: str = "VOID"
    offset: str = "0"
    partner: str = "0"
    count_type: str = "size_t"
    flags: frozenset[str] = frozenset()
    hint: tuple[str, int] = ("NATURAL", 0)
    comment: str = ""

    @property
    def is_given(self) -> bool:
        """Whether Python's caller gives it by position."""
        return self.form not in ("OPTIONS", "OUT", "PROBLEM", "RECEIVER")


@dataclass
class Call:
    """A function or a callback."""

    declared: Function
    members: list[Shape]
    result: Shape
    traits: list[str] = field(default_factory=list)
    method: str = ""

    @property
    def name(self) -> str:
        return self.declared.name

    @property
    def given(self) -> list[Shape]:
        return [member for member in self.members if member.is_given]


def slot(index: int, _: str) -> str:
    return f"SLOT({index + 1})"


class Model:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.callbacks: dict[str, Call] = {}
        self.records = {name: self.fields(struct) for name, struct in api.structs.items()
                        if short(name) not in rules.HANDLES and short(name) not in rules.NO_RECORD}
        self.functions = [self.function(each) for each in api.functions.values()]

    def plain(self, c_type: CType, key: str) -> Shape:
        """Of what is no list."""
        c_type = self.api.aliases[c_type.name] if c_type.name.endswith("r_pointer") else c_type
        name, pointers = c_type.name, c_type.pointers
        if name == "char" and (c_type.is_const or c_type.length):
            return Shape("CHARS" if c_type.length else "PATH" if key in rules.PATHS else "TEXT")
        if key in rules.TOKENS:
            return Shape("UNSIGNED", "uintptr_t")
        if short(name) in rules.OBJECTS:
            return Shape("OBJECT", name)
        if pointers and name in self.api.structs and short(name) not in rules.ADDRESSED:
            return Shape("POINTER", name)
        if pointers or c_type.signature or name in self.api.callbacks:
            return Shape("ADDRESS", "void *")
        if short(name) in rules.HANDLES:
            return Shape("HANDLE", name)
        if key == "location.file":
            return Shape("FILE", name)
        if name in SCALARS or name.startswith("uint"):
            return Shape(SCALARS.get(name, "UNSIGNED"), name)
        if name in self.api.enums:
            return Shape("ENUM", name)
        if name in self.api.structs:
            return Shape("RECORD", name)
        raise ValueError(f"generator/model.py has no form for {spell(c_type)}, in {key}")

    def within(self, form: str, c_type: CType, key: str) -> Shape:
        """A list of what the type points to, or a further result."""
        if form == "LIST" and c_type.pointers < 2 and c_type.name in ("char", "void", "uint8_t"):
            return Shape("BYTES", c_type.name)
        inner = self.plain(CType(c_type.name, max(c_type.pointers - 1, 0), c_type.is_const), key)
        return replace(inner, form=form, item=inner.form)

    def callback(self, member: Member) -> Function | None:
        """Its declaration, if it has data by which to find a Python function."""
        declared = member.type.signature or self.api.callbacks.get(member.type.name)
        has_data = declared and any(each.name == "data" for each in declared.parameters)
        return declared if has_data else None

    def shape(self, owner: str, members: list[Member], index: int,
              offset_of: Callable[[int, str], str]) -> tuple[Shape, int | None]:
        """Also gives the position of the count or the data that goes with it."""
        member = members[index]
        c_type, key = member.type, f"{owner}.{member.name}"
        later = list(enumerate(members))[index + 1:]
        if c_type.is_slice:
            length = offset_of(index, f"{member.name}.len")
            return replace(self.within("LIST", c_type, key), partner=length), None
        if declared := self.callback(member):
            data = next(at for at, each in later if each.name.endswith("data"))
            if c_type.name == "tn_receiver":
                return Shape("RECEIVER"), data
            self.add_callback(f"{owner}_{member.name}", declared)
            return Shape("CALLBACK", f"{owner}_{member.name}"), data
        if c_type.name == "tn_problem" and c_type.pointers:
            return Shape("PROBLEM", c_type.name), None
        struct = self.api.structs.get(c_type.name)
        if struct and is_options(struct) and c_type.is_const:
            return Shape("OPTIONS", c_type.name), None
        is_opaque = short(c_type.name) in rules.ADDRESSED or short(c_type.name) in rules.OBJECTS
        is_list = c_type.is_const and (member.name == "bytes" or c_type.pointers == 2 or
                                       not (is_opaque or c_type.name == "char"))
        counts = [at for at, each in later[:2] if COUNT.fullmatch(each.name)]
        if is_list and counts:
            shape = self.within("LIST", c_type, key)
            return replace(shape, count_type=members[counts[0]].type.name), counts[0]
        is_result = (c_type.pointers == 2 or c_type.pointers == 1 and not is_opaque and
                     c_type.name not in ("char", "uint8_t")) and member.name != "root"
        if is_result and not c_type.is_const:
            return self.within("OUT", c_type, key), None
        return self.plain(c_type, key), None

    def shapes(self, owner: str, members: list[Member],
               offset_of: Callable[[int, str], str]) -> Iterator[Shape]:
        partners: set[int] = set()
        for index, member in enumerate(members):
            key = f"{owner}.{member.name}"
            if index in partners or key in rules.LEFT_OUT:
                continue
            shape, partner = self.shape(owner, members, index, offset_of)
            flags = {"MAY_BE_NONE"} if key in rules.MAY_BE_NONE else set()
            flags |= {"IS_ALWAYS_SET"} if key in rules.ALWAYS_SET else set()
            if partner is not None:
                shape = replace(shape, partner=offset_of(partner, members[partner].name))
                flags |= {"SHARES_COUNT"} if partner in partners and shape.form == "LIST" else set()
                partners.add(partner)
            yield replace(shape, name=identifier(member.name), flags=frozenset(flags),
                          offset=offset_of(index, member.name), comment=member.comment)

    def fields(self, struct: Struct) -> list[Shape]:
        shapes = self.shapes(short(struct.name), struct.fields,
                             lambda _, name: f"offsetof({struct.name}, {name})")
        return [replace(shape, flags=shape.flags | {"MAY_BE_NONE"})
                if shape.form in ("HANDLE", "TEXT", "FILE") or is_options(struct) else shape
                for shape in list(shapes)[is_options(struct):]]

    def call(self, name: str, declared: Function, members: list[Shape]) -> Call:
        result = self.plain(declared.result, f"{name}.")
        if name in rules.MAY_GIVE_NONE:
            result = replace(result, flags=frozenset({"MAY_BE_NONE"}))
        traits = [trait for trait, names in rules.TRAITS.items() if name in names]
        return Call(declared, members, result, traits)

    def add_callback(self, use: str, declared: Function) -> None:
        shapes = self.shapes(short(declared.name), declared.parameters, slot)
        members = [shape for shape in shapes if shape.name not in ("cx", "data")]
        self.callbacks[use] = self.call(short(declared.name), declared, members)

    def function(self, declared: Function) -> Call:
        name = short(declared.name)
        call = self.call(name, declared, list(self.shapes(name, declared.parameters, slot)))
        given = [shape.name for shape in call.given]
        may_be_left_out = True
        for index, shape in reversed(list(enumerate(call.members))):
            if shape.is_given:
                may_be_left_out &= f"{name}.{shape.name}" in rules.HAS_DEFAULT
                flags = shape.flags | ({"HAS_DEFAULT"} if may_be_left_out else set())
                call.members[index] = replace(shape, flags=flags, hint=hint(name, shape, given))
        call.method = method_name(call)
        return call


def hint(function: str, shape: Shape, given: list[str]) -> tuple[str, int]:
    if shape.c_name in ("tn_value", "tn_case"):
        for patterns, rule, source in rules.HINTS:
            if f"{function}.{shape.name}" in rules.Names(patterns):
                return rule, given.index(source) if source else 0
    return "NATURAL", 0


def method_name(call: Call) -> str:
    """A call is a method of its first parameter, unless a wrong address could make it crash."""
    name = short(call.name)
    has_address = any("ADDRESS" in (shape.form, shape.item)
                      for shape in [*call.members, call.result])
    if has_address or name in rules.RAW_ONLY or call.members[:1] == []:
        return ""
    if call.members[0].form != "OBJECT":
        return ""
    return rules.RENAMED.get(name) or identifier(
        name.removeprefix(short(call.members[0].c_name) + "_"))
