"""The stack trace under a panic's message: traces_test.py HAS_LIBBACKTRACE"""
import re
import sys
import unittest

from tools import HERE, MODES, InFolder, run, tenon

HAS_LINES = sys.argv[1] == "1"
MESSAGE = "deep.zig:6:17: panic: index out of bounds: index 5, length 3"


class Traces(InFolder):
    def frames(self, done):
        message, *frames = done.stderr.splitlines()
        self.assertEqual(message, MESSAGE)
        return [frame.removeprefix("    in ") for frame in frames]

    def traces(self, *options):
        """Of an executable, and of the same program in the JIT."""
        yield self.frames(run(self.build("deep", "deep.zig", *options)))
        yield self.frames(tenon("run", "deep.zig", *options, cwd=HERE))

    def test_functions_are_named(self):
        for mode in MODES:
            with self.subTest(mode=mode):
                for frames in self.traces(*mode):
                    self.assertEqual(frames[:2], ["deep.inner", "deep.outer"])
                    self.assertRegex(frames[-1], r"^(start\.)?main$")

    @unittest.skipUnless(HAS_LINES, "this system's gcc has no libbacktrace")
    def test_debug_information_gives_lines(self):
        for mode in MODES:
            with self.subTest(mode=mode):
                for frames in self.traces("-g", *mode):
                    self.assertEqual([re.sub(" at .*/", " ", frame) for frame in frames],
                                     ["inner deep.zig:6", "outer deep.zig:10", "main deep.zig:14"])

    def test_a_test_is_named(self):
        frames = self.frames(tenon("test", "deep.zig", cwd=HERE))
        self.assertEqual(frames[:2], ["deep.inner", "deep.outer"])
        self.assertIn("a test", frames[2])

    def test_exports_with_the_c_librarys_names_are_not_called(self):
        source = self.folder / "names.zig"
        source.write_text("export fn open(x: u8) u8 { return x + 200; }\n"
                          "export fn fflush() void { @trap(); }\n"
                          "pub fn main() void { _ = open(100); }\n")
        for options in [], ["-g"]:
            lines = run(self.build("names", source, *options)).stderr.splitlines()
            self.assertRegex(lines[0], r"integer overflow: 100 \+ 200$")
            self.assertRegex(lines[1], r"^    in (names\.)?open$")

    def test_a_stripped_executable_gives_offsets(self):
        program = self.make("stripped", "strip", self.build("deep", "deep.zig"))
        self.assertRegex(self.frames(run(program))[0], r"^the executable\+0x[0-9a-f]+$")

    def test_a_deep_stack_is_cut_short(self):
        source = self.folder / "down.zig"
        source.write_text("fn down(n: u16) u16 { return down(n - 1) + 1; }\n"
                          "pub fn main() void { _ = down(999); }\n")
        lines = run(self.build("down", source)).stderr.splitlines()
        self.assertEqual(lines[1:-1], ["    in down.down"] * 64)
        self.assertRegex(lines[-1], r"^    and 9\d\d more frames$")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
