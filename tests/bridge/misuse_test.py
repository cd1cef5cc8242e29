"""Programs on tenon/derive.h that must not compile, each beside a twin that does."""

import subprocess
import unittest
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "include"
COMPILERS = ["gcc", "clang-19"]

TYPES = """
#include "tenon/derive.h"
TN_DERIVE(Foo, TN_FIELD(int32_t, count), TN_FIELD(float, weight));
TN_DERIVE_TUPLE(Pair, TN_FIELD(int32_t, count), TN_FIELD(float, weight));
typedef struct Bar { int value; } Bar;
static Foo bar_as_foo(Bar bar) { return (Foo){bar.value, 0}; }
TN_TRANSPARENT(Bar, Foo, bar_as_foo);
void takes_foo(Foo_const foo);
void use(tn_module *m, Foo foo, Bar bar, Foo_const constant, Foo_pointer pointer, int *many) {
    Foo foos[1] = {{0, 0}};
    int numbers[1] = {0};
    (void)bar, (void)pointer, (void)many;
    takes_foo(Foo_to_const(m, foo));
    Foo_bind(m, &foo, Foo_global(m, "foo", constant, 0));
    TN_CONST_ARRAY(m, numbers);
    TN_CONST_ARRAY_OF(m, Foo, foos);
    %s;
}
"""

MISUSES = {
    "takes_foo(Bar_to_const(m, bar))": "Bar_const",
    "takes_foo(pointer)": "Foo_pointer",
    "takes_foo(constant.constant)": "tn_const",
    "Foo_to_const(m, bar)": "Bar",
    "Foo_to_const(m, &foo)": "Foo *",
    "Pair_to_const(m, foo)": "Pair",
    "Bar_global(m, 0, constant, 0)": "Bar_const",
    "Foo_bind(m, &foo, constant)": "Foo_pointer",
    "TN_CONST(m, many)": "int *",
    "TN_CONST_ARRAY(m, many)": "int **",
    "TN_CONST_ARRAY_OF(m, Bar, foos)": "(*)[1]",
}

EXISTING = """
#include "tenon/describe.h"
typedef struct { char red; char green; int blue; int alpha; int depth; } Pixel;
#define C(name) TN_FIELD(char, name)
#define I(name) TN_FIELD(int, name)
TN_DESCRIBE_EXISTING(Pixel, %s);
"""

WRONG_LISTS = {
    "C(red), C(green), TN_FIELD(float, blue), I(alpha), I(depth)": "Pixel.blue: the field has",
    "C(red), C(green), I(alpha), I(blue), I(depth)": "Pixel.alpha: the field is misplaced",
    "C(red), C(green), I(blue), I(depth)": "Pixel.depth: the field is misplaced, or one before",
    "C(red), C(green), I(blue), I(alpha)": "depth",
    "C(red), C(green), I(blue), I(alpha), I(depth), I(extra)": "extra",
    "C(red), I(blue), I(alpha), I(depth)": "missing",
}


class Misuse(unittest.TestCase):
    def compile(self, compiler, text, *flags):
        return subprocess.run(
            [compiler, "-std=c11", f"-I{INCLUDE}", *flags, "-fsyntax-only", "-xc", "-"],
            input=text, capture_output=True, text=True, check=False)

    def check(self, template, right, wrong):
        for compiler in COMPILERS:
            done = self.compile(compiler, template % right, "-Wall", "-Wextra", "-pedantic")
            self.assertEqual((done.returncode, done.stderr), (0, ""))
            for text, expected in wrong.items():
                with self.subTest(compiler=compiler, text=text):
                    done = self.compile(compiler, template % text)
                    self.assertNotEqual(done.returncode, 0)
                    said = [line for line in done.stderr.splitlines()
                            if "error: " in line or "note: expected" in line]
                    self.assertIn(expected, "\n".join(said))

    def test_handles_keep_types_apart(self):
        self.check(TYPES, "Bar_to_const(m, bar)", MISUSES)

    def test_a_list_must_match_its_struct(self):
        self.check(EXISTING, "C(red), C(green), I(blue), I(alpha), I(depth)", WRONG_LISTS)


if __name__ == "__main__":
    unittest.main()
