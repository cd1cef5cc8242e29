"""Exceptions between generated code and C++: unwinding_test.py BUILDER TRIPLE"""
import os
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "cross"))
from targets import TARGETS, run_program, run_tool, skip_unless_runnable  # noqa: E402

BUILDER, TARGET = sys.argv[1], TARGETS[sys.argv[2]]
IS_NATIVE, IS_WINDOWS = TARGET.runner == (), "windows" in TARGET.triple
MODES = TARGET.modes if os.environ["TENON_LLVM"] == "1" else ["direct", "direct-O1"]
PASSED = "0 failures\n"


class Unwinding(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def host(self, name, *compiler):
        run_tool(*compiler, "-std=c++17", "-O1", "-Wno-psabi", HERE / "host.cpp",
                 "-o", self.folder / name)
        return self.folder / name

    def build(self, mode, subject, form, *inputs):
        suffix = {"obj": ".o", "lib": ".so", "exe": TARGET.executable_suffix}[form]
        path = self.folder / f"{subject}{suffix}"
        run_tool(BUILDER, TARGET.triple, mode, subject, form, path, *inputs)
        return path

    def assert_passes(self, program):
        done = run_program(TARGET, program)
        self.assertEqual(done.stdout, PASSED, done.stderr)
        self.assertEqual(done.returncode, 0)

    def test_one_executable(self):
        compiler = ["x86_64-w64-mingw32-g++"] if IS_WINDOWS else [*TARGET.clang, "-fPIC"]
        host = self.host("host.o", *compiler, "-c")
        libraries = ["-lstdc++", "-static"] if IS_WINDOWS else ["-lstdc++"]
        for mode, other in zip(MODES, MODES[1:] + MODES[:1]):
            with self.subTest(mode):
                throwers = self.build(other, "throwers", "obj")
                self.assert_passes(self.build(mode, "catchers", "exe", throwers, host, *libraries))

    @unittest.skipUnless(IS_NATIVE, "it loads libraries")
    def test_libraries_and_jit(self):
        host = self.host("libhost.so", "g++", "-shared", "-fPIC")
        for mode in MODES + ["O3", "Os"] * ("O2" in MODES):
            with self.subTest(mode):
                self.assertEqual(run_tool(BUILDER, "jit", mode, host), PASSED)
        throwers = self.build(MODES[0], "throwers", "lib", host)
        catchers = self.build(MODES[-1], "catchers", "lib", throwers, host, "-lstdc++")
        run_tool("g++", catchers, "-o", self.folder / "program")
        self.assert_passes(self.folder / "program")

    def test_without_cxx(self):
        done = run_program(TARGET, self.build(MODES[-1], "alone", "exe"))
        self.assertEqual(done.stdout, "caught\n")
        self.assertEqual(done.stderr.splitlines()[0],
                         "alone.src:12:5: panic: uncaught exception: Big")
        self.assertNotEqual(done.returncode, 0)


if __name__ == "__main__":
    skip_unless_runnable(TARGET)
    if IS_WINDOWS and not shutil.which("x86_64-w64-mingw32-g++"):
        sys.exit("MinGW's g++ is not installed (see make test-cross)")
    unittest.main(argv=sys.argv[:1] + sys.argv[3:])
