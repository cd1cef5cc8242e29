#!/usr/bin/env python3
"""linkage.py SUBJECT TARGET: tests/linkage's duplicates, sections, variables and constructors, on
another target. Where its programs cannot run, LLVM's tools read the objects."""

import re
import sys
import tempfile
import unittest
from pathlib import Path

from targets import TARGETS, run_program, run_tool, skip_unless_runnable

GUEST = Path(__file__).resolve().parent.parent / "linkage/guest"
SUBJECT, TARGET = sys.argv.pop(1), TARGETS[sys.argv.pop(1)]

MAIN = r"""#include <stdio.h>
int entry0(int), entry1(int), used(int), general(int), local(int), initial(int), exec(int);
int common(int), common_data = 40;
int main(void) {
    printf("%u ", entry0(1));
    printf("%u ", entry1(1));
    printf("%d %d %d %d ", general(1), local(1), initial(1), exec(1));
    printf("%d %d\n", common(1), used(2));
}
"""


def shared(number, x):
    for _ in range(60):
        x = (x * 3 + number) % 2**32
    return x


class Linkage(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.program = self.folder / f"program{TARGET.executable_suffix}"

    def write(self, mode, kind):
        run_tool(SUBJECT, mode, TARGET.triple, kind, self.folder / f"{kind}.o")
        return self.folder / f"{kind}.o"


class Running(Linkage):
    def test_objects_meet_each_other_and_c(self):
        (self.folder / "main.c").write_text(MAIN)
        objects = [self.write("O0", "few0"), self.write("O2", "few1"),
                   self.write("O2", "variables"), self.write("O0", "collected")]
        run_tool(SUBJECT, "O0", TARGET.triple, "link", self.program, self.folder / "main.c",
                 *objects)
        total = shared(0, 1) + shared(1, 1)
        self.assertEqual(run_program(TARGET, self.program).stdout,
                         f"once\n{(total + 1) % 2**32} {(total + 2) % 2**32} 1 11 21 31 41 3\n")
        names = run_tool("llvm-nm-19", "-j", self.program).split()
        self.assertEqual([names.count(name) for name in ("shared0", "used", "unused")], [1, 1, 0])
        self.assertTrue(any(name.startswith("kept") and "data" not in name for name in names))

    def test_constructors_run_by_priority(self):
        for mode in ("O0", "O2"):
            run_tool(SUBJECT, mode, TARGET.triple, "program", self.program)
            self.assertEqual(run_program(TARGET, self.program).stdout,
                             (GUEST / "program.out").read_text())


class MachO(Linkage):
    def test_symbols_have_the_marks_that_apples_linker_reads(self):
        objects = [self.write("O0", kind) for kind in ("few0", "variables", "collected")]
        symbols = run_tool("llvm-nm-19", "-m", *objects)
        for pattern in (r"\(__TEXT,__text\) weak external .*_shared0$",
                        r"\(__DATA,__data\) weak external .*_calls$",
                        r"\(common\) .*_common_data$", r"\(__DATA,__thread_vars\) .*_exec_data$",
                        r"\[no dead strip\] _kept"):
            self.assertRegex(symbols, re.compile(pattern, re.M))
        self.assertIn("__mod_init_func", run_tool("llvm-objdump-19", "-h", objects[0]))

    def test_lld_keeps_one_of_each_duplicate(self):
        objects = [self.write("O0", "few0"), self.write("O2", "few1")]
        run_tool("ld64.lld-19", "-dylib", "-arch", TARGET.clang_triple.partition("-")[0],
                 "-platform_version", "macos", "11", "11", "-undefined", "dynamic_lookup", *objects,
                 "-o", self.program)
        self.assertEqual(run_tool("llvm-nm-19", "-j", self.program).split().count("_shared0"), 1)


if __name__ == "__main__":
    skip_unless_runnable(TARGET)
    unittest.main(defaultTest="MachO" if TARGET.runner is None else "Running")
