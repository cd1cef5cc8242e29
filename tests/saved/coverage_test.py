"""Nothing may be added to what a module holds, or to an operation, without a thought for saving."""

import re
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]

ADVICE = """\
What a module holds has changed. Teach src/saved to write and read it, so that older files still
load, or see that it is made afresh or is no part of the output. Then say which in covered.txt."""


def without_comments(path):
    return re.sub(r"/\*.*?\*/", "", (ROOT / path).read_text(), flags=re.S)


def body_of(text, name):
    start = at = re.search(rf"\b(struct|enum) {name} {{", text).end()
    depth = 1
    while depth:
        depth += {"{": 1, "}": -1}.get(text[at], 0)
        at += 1
    return text[start:at - 1]


def members(path, name):
    text = without_comments(path)
    body = body_of(text, name)
    if f"enum {name} " in text:
        return {item.split()[0] for item in body.split(",") if item.strip()}
    body = re.sub(r"\(\*(\w+)\)\([^)]*\)", r"\1", body)
    return set(re.findall(r"(\w+)(?:\[[^]]*\])*\s*[,;]", body))


def operation_rows():
    table = without_comments("src/ir/operation.h")
    rows = re.findall(r"X\((\w+), +\w+, +(\w+), +(\w+), +(\w+),", table)
    return {f"{name}:{','.join(kinds)}" for name, *kinds in rows}


def listed():
    """Each paragraph is a header and a name, and then lines of words under a verdict."""
    text = re.sub(r"(?m)^#.*\n", "", (HERE / "covered.txt").read_text())
    for paragraph in text.strip().split("\n\n"):
        path, name, *words = paragraph.split()
        yield path, name, {word for word in words if not word.endswith(":")}


class Coverage(unittest.TestCase):
    def test_each_member_has_a_verdict(self):
        for path, name, known in listed():
            with self.subTest(name):
                found = operation_rows() if name == "IR_OPERATIONS" else members(path, name)
                self.assertEqual(found, known, ADVICE)
