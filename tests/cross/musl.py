#!/usr/bin/env python3
"""What musl's programs need beyond glibc's: an unwinder that works, and a runtime that compiles."""

import os
import signal
import tempfile
import unittest
from pathlib import Path

from targets import HERE, TARGETS, run_program, run_tool, skip_unless_runnable

TARGET = TARGETS["x86_64-linux-musl"]
ROOT = HERE.parent.parent

OVERFLOW = """export fn bump(x: u8) u8 { return x + 1; }
pub fn main() void { _ = bump(255); }
"""


class Musl(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def build(self, name, *words):
        run_tool(os.environ["TENON"], "build", *words, "--target", TARGET.triple,
                 "-o", self.folder / name)
        return self.folder / name

    def test_a_panic_has_its_trace_and_nothing_is_glibcs(self):
        (self.folder / "main.zig").write_text(OVERFLOW)
        program = self.build("main", self.folder / "main.zig", "--backend", "direct")
        done = run_program(TARGET, program)
        self.assertEqual(done.returncode, -signal.SIGABRT)
        self.assertRegex(done.stderr, r"panic: integer overflow.*\n    in .*bump\n    in .*main")
        self.assertNotIn(b"GLIBC", program.read_bytes())

        library = self.build("libbump.so", self.folder / "main.zig", "--emit", "shared")
        needed = [line.split()[-1] for line in run_tool("readelf", "-d", library).splitlines()
                  if "NEEDED" in line]
        self.assertEqual(needed, ["[libc.so]"])

    def test_the_whole_runtime_compiles(self):
        run_tool(*TARGET.clang, "-fsyntax-only", "-Werror", "-I", ROOT, "-I", ROOT / "include",
                 *sorted(ROOT.glob("runtime/*.c")))

    def test_generic_code_runs_with_the_runtime(self):
        source = HERE.parent / "generics/programs/dyn.tn"
        done = run_program(TARGET, self.build("dyn", source))
        self.assertEqual(done.stdout + done.stderr, source.with_suffix(".out").read_text())


if __name__ == "__main__":
    skip_unless_runnable(TARGET)
    unittest.main()
