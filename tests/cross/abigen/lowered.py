"""Compares Tenon's LLVM signatures with clang's, for the targets whose programs do not run here."""

import re
from pathlib import Path

from abigen import c_side
from abigen.model import Batch
from abigen.shrink import Case
from abigen.tenon_side import ask_tenon
from targets import TARGETS, Target, run_tool

HERE = Path(__file__).resolve().parent
FLOAT_BYTES = {"half": 2, "float": 4, "double": 8, "x86_fp80": 16, "fp128": 16}
# What LLVM makes of these on AArch64, and Tenon spells out.
TINY_ARM_RESULTS = {"<2 x i8>": ["<2 x i32>"], "<3 x i8>": ["i8"] * 3, "<4 x i8>": ["<4 x i16>"],
                    "<2 x i16>": ["<2 x i32>"]}


def split_list(text: str) -> list[str]:
    """At the commas that are in no brackets."""
    items, depth, start = [], 0, 0
    for index, character in enumerate(text + ","):
        depth += (character in "([{<") - (character in ")]}>")
        if character == "," and depth == 0:
            items.append(text[start:index].strip())
            start = index + 1
    return [item for item in items if item]


def leading_type(text: str) -> str:
    depth = 0
    for index, character in enumerate(text + " "):
        depth += (character in "([{<") - (character in ")]}>")
        if character == " " and depth == 0:
            return text[:index]
    return text


def scalar_bytes(name: str) -> int:
    return 8 if name == "ptr" else FLOAT_BYTES.get(name) or (int(name[1:]) + 7) // 8


def scattered(parameter: str) -> list[str]:
    """On Windows LLVM makes three scalars of a short vector of three lanes, as Tenon does."""
    match = re.match(r"<3 x (i8|i16)>", parameter)
    return [match[1]] * 3 if match else [parameter]


class Lowering:
    """Reduces the signatures of one LLVM module to what decides where their values go."""

    def __init__(self, target: Target, text: str):
        self.text = text
        self.is_system_v = target.triple in ("x86_64-apple-macos", "x86_64-none-elf")
        self.is_arm = target.triple.startswith("aarch64")
        self.is_apple_arm = target.triple == "aarch64-apple-macos"
        self.is_windows = "windows" in target.triple
        # There the result's address is an ordinary first argument.
        if target.triple.startswith("thumb"):
            text = re.sub(r" sret\([^)]*\)", "", text)
        self.structs = dict(re.findall(r"^(%\S+) = type (.*)$", text, re.MULTILINE))
        self.bodies = dict(re.findall(r"^(?=define [^@]*@(\w+)\()(.*?)^}", text, re.M | re.S))

    def leaves(self, name: str) -> list[str]:
        """The class and size of each scalar or vector in a type."""
        name = self.structs.get(name, name)
        if name.startswith(("{", "<{")):
            members = split_list(name[name.index("{") + 1:name.rindex("}")])
            return [leaf for member in members for leaf in self.leaves(member)]
        if match := re.fullmatch(r"\[(\d+) x (.*)\]", name):
            return self.leaves(match[2]) * int(match[1])
        if match := re.fullmatch(r"<(\d+) x (.*)>", name):
            size = (1 << (int(match[1]) - 1).bit_length()) * scalar_bytes(match[2])
            return [f"float{size}" if self.is_system_v or self.is_arm and size >= 8 else name]
        if name == "void":
            return []
        return ["x87" if name == "x86_fp80" else
                f"{'float' if name in FLOAT_BYTES else 'int'}{scalar_bytes(name)}"]

    def in_registers(self, leaves: list[str]) -> list[str]:
        """A register is a register, however much of it is used."""
        words = ["int"] * 2
        return [re.sub(r"(int|float)[1-8]$", r"\1", part)
                for leaf in leaves for part in (words if leaf == "int16" else [leaf])]

    def result(self, text: str) -> list[str]:
        extension = re.findall(r"signext|zeroext", text)
        start = re.search(r"\b(void|ptr|i\d+|half|float|double|x86_fp80|fp128)\b|[<[{%]", text)
        assert start, text
        name = leading_type(text[start.start():])
        parts = scattered(name) if self.is_windows else [name]
        if self.is_arm:
            parts = TINY_ARM_RESULTS.get(name, parts)
        leaves = [leaf for part in parts for leaf in self.leaves(part)]
        if self.is_system_v and leaves in (["float32"], ["float64"]):  # LLVM splits it
            leaves = ["float16"] * (int(leaves[0][-2:]) // 16)
        return extension + self.in_registers(leaves)

    def system_v_parameters(self, parameters: list[str]) -> list[str]:
        """Clang spells an argument on the stack in several ways, so count the registers off."""
        left, found = {"int": 6, "flo": 8, "x87": 0}, []
        for text in parameters:
            leaves = self.leaves(leading_type(text))
            registers = self.in_registers(leaves)
            if match := re.search(r"byval.* align (\d+)", text):
                found.append(f"stack aligned to {match[1]}")
            elif left[leaves[0][:3]] < len(registers):
                found.append(f"stack aligned to {16 if leaves[0][-2:] in ('16', '87') else 8}")
            else:
                left[leaves[0][:3]] -= len(registers)
                found += registers
            found += re.findall(r"signext|zeroext|sret", text)
        return found

    def parameters(self, parameters: list[str]) -> list[str]:
        if self.is_system_v:
            return self.system_v_parameters(parameters)
        if not self.is_arm:
            parameters = [part for text in parameters for part in scattered(text)]
        return [" ".join(self.leaves(leading_type(text))
                         + re.findall(r"signext|zeroext|sret|byval|alignstack\(\d+\)", text))
                for text in parameters]

    def in_apple_tail(self, parameter: str) -> list[str]:
        """LLVM widens a half there. Tenon takes an array of whole vectors apart, to align it."""
        match = re.match(r"\[(\d+) x (<.*?>)\]", parameter)
        if match and self.leaves(match[2]) == ["float16"]:
            return [match[2]] * int(match[1])
        return [re.sub("^half ", "double ", parameter)]

    def signature(self, line: str) -> str:
        """Of a definition or a call. A variadic one shows how many of its parameters are fixed."""
        match = re.search(r"(?:define|call) (.*?) [@%][\w.]+\((.*)\)", line)
        assert match, line
        result, _, function_type = re.sub(r"range\(.*?\)", "", match[1]).partition(" (")
        listed = split_list(match[2][:closing_bracket(match[2])])
        spelled = split_list(function_type[:-1]) or listed
        if self.is_apple_arm and "..." in spelled:
            tail = slice(len(spelled) - 1, None)
            listed[tail] = [part for text in listed[tail] for part in self.in_apple_tail(text)]
        parameters = self.parameters([text for text in listed if text != "..."])
        fixed = f" variadic after {len(self.parameters(spelled[:-1]))}" if "..." in spelled else ""
        return f"({', '.join(parameters)}){fixed} -> {' '.join(self.result(result))}"

    def of_case(self, side: str, number: int) -> tuple[str, str]:
        """As the callee is defined, and as the caller calls it."""
        calls = [line for line in self.bodies[f"{side}_caller{number}"].splitlines()
                 if re.search(r"\bcall ", line) and "@llvm." not in line]
        definition = self.bodies[f"{side}_callee{number}"].partition("\n")[0]
        return self.signature(definition), self.signature(calls[0])


def closing_bracket(text: str) -> int:
    depth = 0
    for index, character in enumerate(text):
        depth += (character == "(") - (character == ")")
        if depth < 0:
            return index
    return len(text)


def lower_both(tool: Path, target: Target, batch: Batch, folder: Path) -> tuple[Lowering, Lowering]:
    path = folder / "tenon.ll"
    ask_tenon(tool, target, batch, "llvm", path)
    text = run_tool(*target.clang, "-w", "-I", HERE, "-S", "-emit-llvm", "-o", "-", "-xc", "-",
                    text=c_side.program(batch))
    return Lowering(target, path.read_text()), Lowering(target, text)


def signature_faults(tool: Path, target: Target, batch: Batch, folder: Path) -> dict[Case, str]:
    tenon, clang = lower_both(tool, target, batch, folder)
    pairs = [("Tenon", tenon, "tenon", "clang", clang, "c")]
    # For these the two spell one call in different ways. So each must do as it does for the kindred
    # target, on which their programs are run together.
    if target.triple.startswith(("riscv64", "wasm32")):
        kin_tenon, kin_clang = lower_both(tool, TARGETS[target.like], batch, folder)
        pairs = [("Tenon", tenon, "tenon", f"for {target.like}", kin_tenon, "tenon"),
                 ("clang", clang, "c", f"for {target.like}", kin_clang, "c")]
    faults: dict[Case, str] = {}
    for number, signature in enumerate(batch.signatures):
        for name, first, side, other_name, second, other_side in pairs:
            for one, other in zip(first.of_case(side, number), second.of_case(other_side, number)):
                if one != other:
                    faults[signature] = f"{name} lowers it to {one}\n  and {other_name} to {other}"
    return faults
