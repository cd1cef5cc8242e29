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

    def test_ninja_with_what_make_would_misread(self):
        self.write("build.ninja", NINJA)
        self.check_rebuilds("ninja", ["[id].zig", "a=b.zig", "100%.zig", "~/x.zig"])

    def test_make_with_its_own_syntax(self):
        self.write("Makefile", MAKE)
        for decoy in ("c1.zig", "dd.zig", "e-.zig"):
            os.utime(self.folder / self.write(decoy, ""), (2**32, 2**32))
        patterns = ["c[1].zig", "d?.zig", "e*.zig", "[alone].zig"]
        syntax = ["a=b.zig", "a;b.zig", "a|b.zig", "%.zig", "~/x.zig"]
        self.check_rebuilds("make", patterns + syntax)

    def test_make_with_odd_names_at_either_end_of_the_rule(self):
        for name in ("a=b", "a%b", "a;b", "a|b", "a&", "a\\", "a ", "a\\ b", "a\\*", "a\\;b"):
            with self.subTest(name=name):
                target, source, data = f"o{name}", f"{name}.zig", f"d{name}"
                spelled = data.replace("\\", "\\\\")
                self.write(source, f'export const first = @embedFile("{spelled}")[0];\n')
                self.write(data, "x")
                self.tenon("build", source, "--emit=ir", "-o", target, "-MF", "rule")
                self.write("Makefile", self.read("rule").decode() + "\t:\n")
                question = ["make", "-rq", *(["--", target] if "%" in name else [])]
                for path in (source, data):
                    self.call(*question, env={"MAKEFLAGS": ""})
                    os.utime(self.folder / path, (2**32, 2**32))
                    self.call(*question, env={"MAKEFLAGS": ""}, status=1)
                    os.utime(self.folder / path, (1, 1))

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
