"""The macros mean in C++ what they do in C: bilingual_test.py C_PROGRAM LINKER LINK_ARGUMENT..."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
C_PROGRAM, *LINK = sys.argv[1:]
del sys.argv[1:]
STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror", f"-I{HERE.parents[1]}/include", "-xc++"]
COMPILERS = ["g++", "clang++-19"]

MISUSES = {
    "TN_DESCRIBE_EXISTING(S, TN_FIELD(int, a), TN_FIELD(bool, b), TN_FIELD(char, c));":
        "S.b: the field has another type",
    "TN_DESCRIBE_EXISTING(S, TN_FIELD(int, a), TN_FIELD(char, c));": "S.c: the field is misplaced",
    "TN_DESCRIBE_EXISTING(S, TN_FIELD(int, a), TN_FIELD(char, b));": "missing",
    "tn_const f(tn_module *m, S *s) { return TN_CONST(m, s); }": "deleted",
    "tn_const f(tn_module *m, int *p) { return TN_CONST_ARRAY(m, p); }": "no matching",
}


def run(*command, source=None):
    return subprocess.run(command, input=source, capture_output=True, text=True, check=False)


class Bilingual(unittest.TestCase):
    def test_the_outputs_agree(self):
        wanted = run(C_PROGRAM).stdout.replace("_Bool", "bool")
        self.assertTrue(wanted.endswith("*align(16) const V, evaluated 1\n7.5\n"), wanted)
        for compiler in COMPILERS:
            for standard in ["-std=c++11", "-std=c++20"]:
                with self.subTest(compiler=compiler, standard=standard), \
                        tempfile.TemporaryDirectory() as folder:
                    built = run(compiler, standard, *STRICT, "-c", HERE / "bilingual.c",
                                "-o", f"{folder}/host.o")
                    self.assertEqual(built.returncode, 0, built.stderr)
                    linked = run(LINK[0], f"{folder}/host.o", *LINK[1:], "-lstdc++",
                                 "-o", f"{folder}/host")
                    self.assertEqual(linked.returncode, 0, linked.stderr)
                    self.assertEqual(run(f"{folder}/host").stdout, wanted)

    def test_misuse_does_not_compile(self):
        opening = ('extern "C" {\n#include <tenon/derive.h>\n}\n'
                   "struct S { int a; char b, c; };\n")
        for compiler in COMPILERS:
            for source, complaint in MISUSES.items():
                with self.subTest(compiler=compiler, source=source):
                    said = run(compiler, *STRICT, "-fsyntax-only", "-", source=opening + source)
                    self.assertIn(complaint, said.stderr)


if __name__ == "__main__":
    unittest.main()
