"""Saved modules and objects on the command line."""

import os
import unittest
from pathlib import Path

from harness import HAS_LLVM, HELLO, ROOT, WAYS, CommandTest

SAMPLES = Path(__file__).resolve().parent / "version-1"
for_x86_64 = unittest.skipUnless(os.environ["TENON_HOST"].startswith("x86_64"),
                                 "the samples are for that machine")

CALLER = """\
extern fn printf(format: [*:0]const u8, ...) c_int;
extern fn bump(by: c_int) c_int;
pub fn main() void {
    _ = bump(40);
    _ = printf("%d\\n", bump(2));
}
"""
ECHO = """\
extern fn puts(text: [*:0]const u8) c_int;
export fn main(count: c_int, words: [*]const [*:0]const u8) c_int {
    _ = puts(words[1]);
    return count;
}
"""
BUMPER = """\
var count: c_int = 0;
const Pair = extern struct { low: c_int, high: ?*const Pair };
export fn bump(by: c_int) c_int {
    count += by;
    return count;
}
export fn low(pair: *const Pair) c_int {
    return pair.low;
}
"""


class Saving(CommandTest):
    def save(self, name, text, *options):
        self.tenon("build", self.write(f"{name}.zig", text), "--emit", "module", *options)
        return f"{name}.tnm"

    def test_a_saved_module_runs_and_builds(self):
        saved = self.save("hello", HELLO, "-g")
        (self.folder / "hello.zig").unlink()
        self.tenon("check", saved)
        for way in WAYS:
            self.assertEqual(self.tenon("run", saved, *way, "-g").stdout, "hello\n")
        self.tenon("build", saved)
        self.assert_prints("hello\n", "./hello")

    @for_x86_64
    def test_the_language_s_tests_of_version_1_still_pass(self):
        for name in ("integers", "floats", "vectors", "generics"):
            for way in WAYS[:2]:
                done = self.tenon("run", SAMPLES / f"{name}.tnm", *way)
                self.assertRegex(done.stderr + done.stdout, r"All \d+ tests passed|destroyed once")

    def test_a_library_keeps_its_table(self):
        source = ROOT / "tests/bridge/explained.tn"
        self.tenon("build", source, "--emit", "module", "-o", "saved.tnm")
        shown = []
        for file in (source, "saved.tnm"):
            self.tenon("build", file, "--emit", "shared", "-o", "library.so")
            shown.append(self.tenon("inspect", "library.so", "--json").stdout)
        self.assertEqual(shown[0], shown[1])

    @for_x86_64
    def test_a_library_of_version_1_still_has_its_table(self):
        self.tenon("build", SAMPLES / "library.tnm", "--emit", "shared", "-g")
        self.assertIn("Pair", self.tenon("inspect", "liblibrary.so").stdout)
        caller = self.write("caller.zig", CALLER)
        self.assertEqual(self.tenon("run", caller, SAMPLES / "library.tnm").stdout, "42\n")

    @unittest.skipUnless(HAS_LLVM, "only LLVM reads its IR")
    def test_an_untyped_variable_stays_out_of_the_table(self):
        self.tenon("build", self.write("raw.ll", "@cursor = global ptr null\n"), "--emit", "module")
        for files in (["raw.tnm"], [self.save("bumper", BUMPER), "raw.tnm"]):
            self.tenon("build", *files, "--emit", "shared", "-o", "raw.so")
            self.assertNotIn("cursor", self.tenon("inspect", "raw.so").stdout)

    def test_further_modules_are_joined(self):
        caller, bumper = self.save("caller", CALLER), self.save("bumper", BUMPER)
        for files in ([caller, bumper], [bumper, caller], ["caller.zig", bumper]):
            self.assertEqual(self.tenon("run", *files, "--", "own.tnm").stdout, "42\n")
        self.tenon("build", caller, bumper, "--emit", "shared", "-o", "both.so", "-MF", "both.d")
        self.assertIn("Pair", self.tenon("inspect", "both.so").stdout)
        self.assertIn(b"bumper.tnm", self.read("both.d"))
        self.assert_fails("duplicate symbol 'bump'", "build", caller, bumper, bumper)
        self.assert_fails("it is one of the inputs", "build", caller, bumper, "-o", bumper)

    @unittest.skipUnless(HAS_LLVM, "only LLVM compiles for another machine")
    def test_its_target_is_the_default(self):
        saved = self.save("bumper", BUMPER, "--target", "riscv64-linux-gnu")
        text = self.tenon("build", saved, "--emit", "llvm", "-o", "-").stdout
        self.assertIn('target triple = "riscv64', text)
        self.assert_fails("the module is for riscv64-linux-gnu", "run", saved)

    def test_an_object_runs_without_a_linker(self):
        source = self.write("echo.zig", ECHO)
        for way in WAYS:
            self.tenon("build", source, "--emit", "obj", "-g", "--separate-sections", *way)
            done = self.tenon("run", "echo.o", "--", "word", status=2, env={"PATH": ""})
            self.assertEqual(done.stdout, "word\n")
        (self.folder / "cut.o").write_bytes(self.read("echo.o")[:-1])
        self.assert_fails("cannot run 'cut.o': the object is truncated or damaged", "run", "cut.o")

    def test_a_run_can_be_cached(self):
        source = self.write("hello.zig", HELLO)
        for _ in range(2):
            self.assertEqual(self.tenon("run", source, "--cache", "a/b").stdout, "hello\n")
            self.assertEqual(len(list(self.folder.glob("a/b/*"))), 2)  # an entry, and the tally

    def test_a_wrong_file_is_named(self):
        whole = self.read(self.save("hello", HELLO))
        (self.folder / "cut.tnm").write_bytes(whole[:-1])
        self.assert_fails("cannot load 'cut.tnm': the saved module is truncated", "run", "cut.tnm")
        self.assert_fails("cannot load 'text.tnm': this is not a saved module",
                          "build", "hello.tnm", self.write("text.tnm", HELLO))
        self.assert_fails("cannot read 'absent.tnm'", "run", "hello.tnm", "absent.tnm")
        self.assert_fails("is only for 'build', 'run' and 'check'", "test", "hello.tnm", status=2)
