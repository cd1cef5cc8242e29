"""Whole programs print what Zig 0.15.2's build of each prints, and start and end as they should."""
import tempfile
import unittest
from pathlib import Path

from support import HERE, MODES, run, tenon, tenon_on

PROGRAMS = sorted((HERE / "programs").glob("*.zig"))


class Programs(unittest.TestCase):
    def check(self, program, result):
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertEqual(result.stdout, program.with_suffix(".out").read_text())

    def test_run(self):
        self.assertTrue(PROGRAMS)
        for program in PROGRAMS:
            for mode in MODES:
                with self.subTest(program=program.name, mode=mode):
                    self.check(program, tenon("run", program, *mode))

    def test_build(self):
        for program in PROGRAMS:
            for mode in MODES[0], MODES[-1] + ["--no-safety"]:
                with self.subTest(program=program.name, mode=mode), \
                        tempfile.TemporaryDirectory() as folder:
                    built = tenon("build", program, "-o", Path(folder, "program"), *mode)
                    self.assertEqual(built.stderr, "")
                    self.check(program, run(Path(folder, "program")))

    def test_a_returned_literal_is_built_in_the_callers_space(self):
        source = """const S = extern struct { a: u64, b: u64, c: u64 };
            export fn f(a: u64) S { return .{ .a = a, .b = a, .c = 1 }; }
            export fn g(a: u64) S { return f(a); }"""
        ir = tenon_on(source, "build", "--emit", "ir", "-o", "/dev/stdout").stdout
        self.assertEqual((ir.count("store"), ir.count("copy")), (3, 0))


class Main(unittest.TestCase):
    def test_each_result_type(self):
        hello = '@import("std").debug.print("{s} {d}\\n", .{ "hi", 2 });'
        tail_call = "return @call(.always_tail, g, .{});"
        for source, status, text in [
            ("pub fn main() void { %s }" % hello, 0, "hi 2\n"),
            ("pub fn main() !void { %s }" % hello, 0, "hi 2\n"),
            ("pub fn main() u8 { return 7; }", 7, ""),
            ("pub fn main() !u8 { return 8; }", 8, ""),
            ("pub fn main() !void { return error.Stuck; }", 1, "error: Stuck\n"),
            ("extern fn exit(c_int) noreturn; pub fn main() noreturn { exit(9); }", 9, ""),
            ("fn g() u8 { return 4; } pub fn main() u8 { %s }" % tail_call, 4, ""),
            ("fn g() anyerror!void { return error.Far; } pub fn main() anyerror!void { %s }"
             % tail_call, 1, "error: Far\n"),
        ]:
            for flags in [], ["-g"]:
                with self.subTest(source=source, flags=flags):
                    result = tenon_on(source, "run", *flags)
                    self.assertEqual((result.returncode, result.stderr), (status, text))

    def test_faults_are_found_with_and_without_debug_information(self):
        for source, text in [
            ("pub fn main() u32 { return 1; }", "expected return type of main"),
            ("pub fn main() ?u8 { @trap(); }", "expected return type of main"),
            ("pub fn main() u8 { comptime { return 3; } }", "cannot return value at comptime"),
            ("pub fn main() callconv(.naked) noreturn { @trap(); }", "naked"),
            ("fn g(_: u8) void {} pub fn main() void { @call(.always_tail, g, .{1}); }",
             "cannot tail-call"),
        ]:
            for flags in [], ["-g"]:
                with self.subTest(source=source, flags=flags):
                    result = tenon_on(source, "run", *flags)
                    self.assertEqual(result.returncode, 1)
                    self.assertIn(text, result.stderr.partition("\n")[0])


class Runner(unittest.TestCase):
    SOURCE = """const testing = @import("std").testing;
fn helper(x: u8) !void {
    try testing.expectEqual(3, x);
}
test "numbers" {
    try helper(4);
}
test "strings" {
    try testing.expectEqualStrings("oak", "ash");
}
test "skipped" {
    return error.SkipZigTest;
}
test "passing" {}
"""

    def test_a_failure_shows_its_location_and_both_values(self):
        result = tenon_on(self.SOURCE, "test")
        self.assertEqual(result.returncode, 1)
        self.assertEqual(result.stderr.splitlines(), [
            "expected 3, found 4",
            'case.zig:3:5: error: test "numbers" failed: TestExpectedEqual',
            "case.zig:6:5: note: passed on from here",
            'expected "oak", found "ash" (they differ at index 0)',
            'case.zig:9:5: error: test "strings" failed: TestExpectedEqual',
            'case.zig:11:1: skipped test "skipped"',
            "1 passed; 1 skipped; 2 failed.",
        ])

    def test_what_a_failure_shows(self):
        for call, text in [
            ('expectFmt("1", "{d}", .{12})', 'expected "1", found "12"'),
            ('expectFmt("12", "{d}", .{1})', 'expected "12", found "1"'),
            ('expectEqualSlices(u8, "a" ** 99 ++ "b", "a" ** 99)',
             "slices of 100 and 99 items differ from index 99 on: expected { 98 }, found {  }"),
        ]:
            with self.subTest(call=call):
                result = tenon_on('test { try @import("std").testing.%s; }' % call, "test")
                self.assertEqual((result.returncode, result.stderr.splitlines()[0]), (1, text))

    def test_filter(self):
        result = tenon_on(self.SOURCE, "test", "--filter", "pass")
        self.assertEqual((result.returncode, result.stderr), (0, "All 1 tests passed.\n"))
