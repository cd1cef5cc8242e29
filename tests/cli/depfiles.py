"""With -MF, Ninja and Make rebuild what changed and nothing else."""

import os
import shlex

from harness import TENON, CommandTest

COMPILE = f"{shlex.quote(TENON)} build --emit obj"
NINJA = f"""\
rule tenon
  command = {COMPILE} $in -o $out -MF $out.d
  description = made $out
  depfile = $out.d
  deps = gcc
build a.o: tenon a.zig
build b.o: tenon b.zig
"""
MAKE = f"""\
all: a.o b.o
%.o: %.zig
\t@echo made $@
\t@{COMPILE} $< -o $@ -MF $@.d
-include a.o.d b.o.d
"""


def importer(name, *paths):
    terms = " + ".join(f'@import("{path}").value' for path in paths).replace('/"q"', '/\\"q\\"')
    return f"export fn {name}() u32 {{ return {terms}; }}\n"


class Depfiles(CommandTest):
    def rebuilt_by(self, tool):
        lines = self.call(tool, env={"MAKEFLAGS": ""}).stdout.splitlines()
        return sorted(line.split()[-1] for line in lines if "made " in line)

    def check_rebuilds(self, tool, odd_paths):
        self.write("a.zig", importer("a", "both.zig", *odd_paths))
        self.write("b.zig", importer("b", "both.zig"))
        for path in ["both.zig", "neither.zig", *odd_paths]:
            self.write(path, "pub const value = 1;\n")
        self.assertEqual(self.rebuilt_by(tool), ["a.o", "b.o"])
        self.assertEqual(self.rebuilt_by(tool), [])

        changes = {"both.zig": ["a.o", "b.o"], "neither.zig": [], "b.zig": ["b.o"]}
        for path, outputs in (changes | {path: ["a.o"] for path in odd_paths}).items():
            before = (self.folder / path).stat().st_mtime_ns
            later = max((self.folder / name).stat().st_mtime_ns for name in ("a.o", "b.o")) + 10**9
            os.utime(self.folder / path, ns=(later, later))
            self.assertEqual(self.rebuilt_by(tool), outputs, path)
            os.utime(self.folder / path, ns=(before, before))

    def test_ninja(self):
        self.write("build.ninja", NINJA)
        self.check_rebuilds("ninja", ["two words/#1.zig", "$x.zig", "-dash.zig", "é:è.zig"])

    def test_make(self):
        self.write("Makefile", MAKE)
        odd_paths = ["two words/#1.zig", "$x.zig", "-dash.zig", "é:è.zig", "it's/\"q\".zig"]
        self.check_rebuilds("make", odd_paths)

    def test_the_rule_lists_link_inputs_but_not_std(self):
        self.write("a.zig", 'pub fn main() void { @import("std").debug.assert(true); }\n')
        self.tenon("build", "a.zig", self.write("b.c", "int b;\n"), "-o", "my out", "-MFa.d")
        self.assertEqual(self.read("a.d"), b"my\\ out: a.zig \\\n  b.c\n")

    def test_the_rule_lists_the_headers_of_c_inputs(self):
        headers = ["two words/#1.h", "$x.h", "é:è.h", "a-long-name-" * 9 + ".h"]
        includes = "".join(f'#include "{self.write(header, "")}"\n' for header in headers)
        self.write("-b c.c", f"#include <stdio.h>\n{includes}")
        self.write("a.zig", "pub fn main() void {}\n")
        for compiler in ["gcc", "clang-19"]:
            self.tenon("build", "-MF", "a.d", "--", "a.zig", "-b c.c", env={"TENON_CC": compiler})
            listed = self.read("a.d").decode().replace("./", "").rstrip().split(" \\\n  ")
            escaped = [r"two\ words/\#1.h", "$$x.h", r"é\:è.h", headers[-1]]
            self.assertEqual(listed, ["a: a.zig", r"-b\ c.c", *escaped])

    def test_a_line_break_cannot_be_spelled(self):
        self.write("a\nb.zig", "")
        self.assert_fails("line break", "build", "a\nb.zig", "--emit=obj", "-MF", "a.d")
