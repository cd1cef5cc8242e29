#!/usr/bin/env python3
"""encodings.py PRINTER: LLVM's disassembler must read each encoding as what was meant."""

import re
import shutil
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
PRINTER = sys.argv.pop(1)
VERSION = 19 if shutil.which("llvm-mc-19") else 22
MC = [f"llvm-mc-{VERSION}", "-triple=aarch64", "-mattr=+lse"]
WORD = 2**64 - 1


def run(*command, text=""):
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    if done.returncode or done.stderr:
        sys.exit(f"{command[0]}: {done.stderr[:4000]}")
    return done.stdout


def disassemble(code):
    listing = run(*MC, "--disassemble", text=" ".join(map(hex, code)))
    lines = [" ".join(line.partition("//")[0].split()) for line in listing.splitlines()]
    return [line for line in lines if line and not line.startswith(".")]


def assemble(texts):
    with tempfile.TemporaryDirectory() as folder:
        made = Path(folder) / "made"
        run(*MC, "-filetype=obj", "-o", made, text="\n".join(texts))
        run(f"llvm-objcopy-{VERSION}", "-O", "binary", made)
        return made.read_bytes()


class Machine:
    """Follows the few instructions that make numbers and addresses."""

    def __init__(self, instructions):
        self.values = {f"x{number}": number << 40 for number in range(31)}
        self.values |= {"sp": 31 << 40, "xzr": 0}
        for instruction in instructions:
            self.follow(*instruction.split(" ", 1))

    def terms(self, text):
        """A shift belongs to the term before it."""
        found = []
        for word in text.split(", "):
            if word.startswith("lsl #"):
                found[-1] <<= int(word[5:])
            else:
                found.append(int(word[1:], 0) if word[0] == "#" else self.values[self.whole(word)])
        return found

    @staticmethod
    def whole(register):
        return re.sub("^w", "x", register)

    def follow(self, name, operands):
        if "[" in operands:
            self.values["[]"] = sum(self.terms(operands.partition("[")[2].rstrip("]"))) & WORD
            return
        to, _, rest = operands.partition(", ")
        terms = self.terms(rest)
        if name == "movk":
            position = int(rest.partition("lsl #")[2] or 0)
            terms.append(self.values[self.whole(to)] & ~(0xffff << position))
        assert name in ("mov", "movk", "orr", "add", "sub"), name
        result = terms[0] - terms[1] if name == "sub" else sum(terms)
        self.values[self.whole(to)] = result & (WORD >> 32 if to[0] == "w" else WORD)


def read_cases():
    """Pairs of what was meant and the instructions that were written."""
    rows = [line.split("\t") for line in run(PRINTER).splitlines()]
    words = [int(word, 16) for written, _ in rows for word in written.split()]
    read = iter(disassemble(struct.pack(f"<{len(words)}I", *words)))
    return [(meant, [next(read) for _ in written.split()]) for written, meant in rows]


CASES = read_cases()


class Encodings(unittest.TestCase):
    def test_instructions_are_those_that_were_meant(self):
        cases = [(meant, written) for meant, written in CASES if " = " not in meant]
        self.assertGreater(len(cases), 8000)
        expected = iter(disassemble(assemble([meant for meant, _ in cases])))
        for meant, written in cases:
            self.assertEqual(written, [next(expected) for _ in meant.split(";")], meant)

    def test_sequences_make_their_numbers_and_reach_their_addresses(self):
        cases = [(*meant.split(" = "), written) for meant, written in CASES if " = " in meant]
        self.assertGreater(len(cases), 4000)
        for where, number, written in cases:
            self.assertEqual(Machine(written).values[where], int(number), written)

    def test_no_opcode_or_encoder_is_left_out(self):
        folder = HERE.parent.parent / "src/backend/a64"
        headers = (folder / "assembler.h").read_text() + (folder / "neon.h").read_text()
        printer = re.sub(r"\bV\(", "V_", (HERE / "encodings.c").read_text())
        names = re.findall(r"(\w+) = 0x\w{8}\b", headers) + re.findall(r" (a64_\w+)\(", headers)
        left_out = set(names) - set(re.findall(r"\w+", printer))
        reached_through_others = {"a64_access", "a64_compare", "a64_float_immediate", "a64_land",
                                  "a64_reaches", "a64_skip", "a64_with_immediate"}
        self.assertEqual(left_out, reached_through_others)


if __name__ == "__main__":
    unittest.main()
