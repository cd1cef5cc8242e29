"""Messages, traces and guards on another machine: targets_test.py TRIPLE"""
import sys
import unittest

from tools import HERE, INCLUDE, InFolder

sys.path.insert(0, str(HERE.parent / "cross"))
from targets import TARGETS, run_program, skip_unless_runnable  # noqa: E402

TARGET = TARGETS[sys.argv[1]]
OUT_OF_BOUNDS = "integer part of floating point value out of bounds"
MESSAGES = ["integer overflow: -100 + -100", f"integer overflow: {2**63} * 3",
            f"integer overflow: {-2**126} * -100", f"{OUT_OF_BOUNDS}: -1e+09",
            f"{OUT_OF_BOUNDS}: 256.5", "by hand"]


class OnTarget(InFolder):
    def program(self, *inputs):
        return self.build(f"program{TARGET.executable_suffix}", *inputs, "--target", TARGET.triple)

    def compiled(self, source):
        return self.make(source.replace("/", "_") + ".o", *TARGET.clang, INCLUDE, "-I../..", "-O2",
                         "-fPIC", "-c", source)

    def test_values(self):
        program = self.program("values.zig")
        for digit, message in enumerate(MESSAGES):
            lines = run_program(TARGET, program, str(digit)).stderr.splitlines()
            self.assertEqual(lines[0].partition(" panic: ")[2], message)
            if "linux" in TARGET.triple and "arm-" not in TARGET.triple:
                self.assertEqual(lines[1], "    in values.main")

    def test_entry_point(self):
        host = self.compiled("entry_host.c")
        done = run_program(TARGET, self.program("script.zig", host, "--entry", "call", "-O2"))
        message = "script.zig:6:12: panic: division by zero: 7 / 0\n"
        if TARGET.triple == "wasm32-wasi":
            self.assertTrue(done.stderr.startswith(message) and done.returncode, done)
        else:
            self.assertEqual(done.stdout, f"12 {message}3\n12 {message}")

    def test_any_signature(self):
        if TARGET.triple != "aarch64-linux-gnu":
            self.skipTest("only hosts have tn_guard_next")
        sources = ["host.c", "../../runtime/guard.c", "../../runtime/guard_host.c"]
        done = run_program(TARGET, self.program("nested.zig", *map(self.compiled, sources)))
        self.assertEqual(done.stdout, "alive\n", done.stderr)


if __name__ == "__main__":
    skip_unless_runnable(TARGET)
    unittest.main(argv=sys.argv[:1])
