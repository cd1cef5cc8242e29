"""Drives gdb through the sessions in this folder, and verifies the DWARF.

    debug.py SUBJECT DWARFDUMP LLD [unittest's arguments]

A session has "(gdb) COMMAND" lines, each followed by lines that its output must
hold in that order. In those, "..." stands for any text.
"""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
TENON = os.environ["TENON"]
SUBJECT, DWARFDUMP, LLD = sys.argv[1:4]
PROMPT = "(gdb) "
SEPARATOR = "@@@"
# A leak checker cannot run under a debugger.
DEBUGGED = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0", "DEBUGINFOD_URLS": ""}


def read_session(name):
    steps = []
    for line in (HERE / f"{name}.session").read_text().splitlines():
        if line.startswith(PROMPT):
            steps.append((line[len(PROMPT):], []))
        elif line and not line.startswith("# "):
            steps[-1][1].append(line)
    return steps


def pattern(line):
    """It matches a whole line, whatever the spacing, after any "$1 = " or the thread's name, which
    gdb gives once a process has had a second one."""
    pieces = (re.escape(piece).replace(r"\ ", r"\s+") for piece in line.split("..."))
    return r'\s*(\$\d+ = |Thread \d+ ".*" hit )?' + ".*".join(pieces)


class EitherBackEnd:
    """What must hold whichever back end the subclass names."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.output = str(Path(folder.name) / "output")

    def run_command(self, *command, env=None):
        result = subprocess.run(command, cwd=HERE, env=env, text=True, timeout=120,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(result.returncode, 0, result.stdout)
        return result.stdout

    def follow(self, session, *program):
        steps = read_session(session)
        options = ["-ex", "set breakpoint pending on", "-ex", "set width 0"]
        for command, _ in steps:
            options += ["-ex", f"echo {SEPARATOR}\\n", "-ex", command]
        printed = self.run_command("gdb", "-nx", "-batch", *options, "--args", *program,
                                   env=DEBUGGED)
        outputs = printed.split(SEPARATOR + "\n")[1:]
        self.assertEqual(len(outputs), len(steps), printed)
        for (command, expected), output in zip(steps, outputs):
            lines = iter(output.splitlines())
            for line in expected:
                found = any(re.fullmatch(pattern(line), actual) for actual in lines)
                self.assertTrue(found, f"{command}\nexpected: {line}\nprinted:\n{output}")

    def verify(self):
        self.assertIn("No errors.", self.run_command(DWARFDUMP, "--verify", self.output))

    def build(self, source, *options):
        self.run_command(TENON, "build", source, "-g", "--backend", self.backend, "-o",
                         self.output, *options)
        self.verify()

    def follow_built_and_in_memory(self, name, *options):
        self.build(f"{name}.zig", *options)
        self.follow(name, self.output)
        self.follow(name, TENON, "run", "-g", "--backend", self.backend, *options, f"{name}.zig")

    def test_types_in_a_library(self):
        for target in self.targets:
            with self.subTest(target):
                self.run_command(SUBJECT, self.backend, target, self.output + ".o")
                # On several threads, lld sometimes spoils the data of an s390x library.
                self.run_command(LLD, "--threads=1", "-shared", f"{self.output}.o", "-o",
                                 self.output)
                self.verify()
                self.follow("types", self.output)

    def test_code_that_a_jit_loads_and_releases(self):
        self.follow("jit", SUBJECT, self.backend)

    def test_a_tour_of_types_and_frames(self):
        self.follow_built_and_in_memory("tour")

    def test_captures_errors_and_main(self):
        self.follow_built_and_in_memory("flow")
        self.follow("executable", self.output)

    def test_stepping_through_a_loop(self):
        self.follow_built_and_in_memory("steps")

    def test_a_main_that_calls_itself(self):
        self.run_command(TENON, "run", "-g", "--backend", self.backend, "again.zig")

    def test_a_path_with_spaces_and_accents(self):
        source = Path(self.output).with_name("déjà vu") / "steps.zig"
        source.parent.mkdir()
        source.write_bytes((HERE / source.name).read_bytes())
        self.build(source)
        self.follow("steps", self.output)

    def test_a_large_program(self):
        self.follow_built_and_in_memory("units")
        units = self.run_command(DWARFDUMP, "--recurse-depth=0", self.output).count('("Tenon")')
        self.assertEqual(units > 1, self.backend == "llvm")

    def test_the_language_means_the_same_with_debug_information(self):
        report = self.run_command(TENON, "test", "-g", "--backend", self.backend, "../lang/all.zig")
        self.assertIn("passed", report)


class Direct(EitherBackEnd, unittest.TestCase):
    backend = "direct"
    targets = [f"{name}-linux-gnu" for machine, name in [("x64", "x86_64"), ("a64", "aarch64")]
               if machine in os.environ["TENON_MACHINES"]]

    def test_optimised_code(self):
        self.build("flow.zig", "-O1")
        self.build("tour.zig", "-O1")
        self.follow("optimised", self.output)
        self.follow_built_and_in_memory("inlined", "-O1")


class Llvm(EitherBackEnd, unittest.TestCase):
    backend = "llvm"
    # Either byte order, and either size of pointer.
    targets = ["x86_64-linux-gnu", "i686-linux-gnu", "s390x-linux-gnu"]

    def test_other_object_formats(self):
        for target in "aarch64-apple-macos", "x86_64-windows-gnu", "wasm32-wasi":
            with self.subTest(target):
                self.run_command(SUBJECT, self.backend, target, self.output)
                self.assertIn('"Tagged"', self.run_command(DWARFDUMP, self.output))
                self.verify()

    def test_optimised_code(self):
        self.build("tour.zig", "-O2")
        self.follow("optimised", self.output)
        self.build("flow.zig", "-O2")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[4:])
