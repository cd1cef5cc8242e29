"""tenon run, test and check."""

import re
import signal

from harness import HAS_LLVM, HELLO, ROOT, TENON, WAYS, CommandTest, ignore_children

ECHO = """\
extern fn puts(text: [*:0]const u8) c_int;
pub export fn main(count: c_int, words: [*]const ?[*:0]const u8) c_int {
    var i: usize = 0;
    while (words[i]) |word| : (i += 1) _ = puts(word);
    return count;
}
"""
OVERFLOW = """\
pub export fn main(count: c_int) c_int {
    var small: u8 = 255;
    small += @intCast(count);
    return 7;
}
"""
SYSTEM = """\
extern fn printf(format: [*:0]const u8, ...) c_int;
extern fn atexit(handler: *const fn () callconv(.c) void) c_int;
extern fn cbrt(x: f64) f64;
extern fn getchar() c_int;
fn farewell() callconv(.c) void {
    _ = printf("bye");
}
pub fn main() void {
    _ = atexit(&farewell);
    _ = printf("%g %c ", cbrt(27.0), getchar());
}
"""
HEAP = """\
extern fn mallinfo2() extern struct { size: usize, others: [9]usize };
pub fn main() u8 {
    return @intFromBool(mallinfo2().size > 1 << 28);
}
"""
TESTS = """\
const std = @import("std");
test "sums" {
    try std.testing.expect(1 + 1 == 2);
}
test "wrong" {
    try std.testing.expect(1 + 1 == 3);
}
test "crash" {
    @trap();
}
"""

COUNTS_THREADS = """\
extern fn system(command: [*:0]const u8) c_int;
pub fn main() void {
    _ = system("ls /proc/$PPID/task | wc -l");
}
"""

# Twice its size is more than the usual stack of 8 MiB.
LARGE_RESULT = """\
const S = struct {
    count: u8,
    buffer: [5 << 20]u8,
    fn init(count: u8) S {
        return .{ .count = count, .buffer = undefined };
    }
};
fn last(s: *S) u8 {
    s.buffer[s.buffer.len - 1] = s.count;
    return s.buffer[s.buffer.len - 1];
}
noinline fn inferred() u8 {
    var s = S.init(3);
    return last(&s);
}
noinline fn stated() u8 {
    var s: S = S.init(4);
    return last(&s);
}
pub fn main() u8 {
    return inferred() + stated();
}
"""

LIFE = """\
extern fn puts(text: [*:0]const u8) c_int;
fn start() callconv(.c) void {
    _ = puts("start");
}
fn end() callconv(.c) void {
    _ = puts("end");
}
export const first: *const fn () callconv(.c) void linksection(".init_array") = &start;
export const last: *const fn () callconv(.c) void linksection(".fini_array") = &end;
test "between" {
    _ = puts("test");
}
"""


class Run(CommandTest):
    def test_getopt_starts_afresh(self):
        words = ["run", ROOT / "tests/cli/options.zig", "-O0", "--", "-b", "last", "-a"]
        self.assert_prints("b a last\n", TENON, *words)

    def test_arguments_and_status_are_the_programs_own(self):
        self.write("echo.zig", ECHO)
        for way in WAYS:
            words = ["run", "echo.zig", *way, "--", "--help", "two words", "--", ""]
            self.assert_prints("echo.zig\n--help\ntwo words\n--\n\n", TENON, *words, status=5)

    def test_a_program_has_libc_libm_its_input_and_exit_handlers(self):
        self.write("system.zig", SYSTEM)
        for way in WAYS:
            self.assert_prints("3 x bye", TENON, "run", "system.zig", *way, input="x")

    def test_a_program_starts_as_the_only_thread(self):
        self.write("a.zig", COUNTS_THREADS)
        for way in WAYS:
            self.assert_prints("1\n", TENON, "run", "a.zig", "-j", "2", *way)

    def test_a_large_result_takes_the_stack_once(self):
        self.write("a.zig", LARGE_RESULT)
        for way in WAYS:
            self.tenon("run", "a.zig", *way, status=7)

    def test_a_program_has_an_ordinary_heap(self):
        self.tenon("run", self.write("heap.zig", HEAP))

    def test_safety_is_on_unless_refused(self):
        self.write("overflow.zig", OVERFLOW)
        for way in WAYS:
            words = ["run", "overflow.zig", *way]
            self.assert_fails("overflow.zig:3:", *words, status=-signal.SIGABRT)
        self.tenon("run", "overflow.zig", "--no-safety", status=7)

    def test_an_unresolved_symbol_is_named(self):
        self.write("a.zig", "extern fn absent() void;\npub fn main() void { absent(); }\n")
        self.assert_fails("unresolved symbol 'absent'", "run", "a.zig")

    def test_a_program_needs_a_main(self):
        self.write("a.zig", "export fn f() void {}\n")
        self.assert_fails("main", "run", "a.zig")
        self.assert_fails("main", "build", "a.zig")
        self.tenon("check", "a.zig")


class Test(CommandTest):
    def test_status_is_one_unless_every_test_passes(self):
        self.write("tests.zig", TESTS)
        self.tenon("test", "tests.zig", "--filter", "sums")
        self.assert_fails("wrong", "test", "tests.zig", "--filter", "wrong")
        self.assert_fails("signal", "test", "tests.zig", "--filter", "crash")
        self.tenon("test", "tests.zig", status=1)

    def test_a_test_that_ends_the_process_has_failed(self):
        for call in "exit(0)", "exit(5)", "_exit(0)":
            self.write("a.zig", f"extern fn {call[:-3]}(c_int) void; test {{ {call}; }}")
            self.assert_fails("a test ended the process", "test", "a.zig")

    def test_constructors_and_destructors_run_once(self):
        self.assert_prints("start\ntest\nend\n", TENON, "test", self.write("a.zig", LIFE))

    def test_a_parent_that_ignores_its_children(self):
        self.tenon("test", self.write("a.zig", 'test "passes" {}\n'), preexec_fn=ignore_children)


class Check(CommandTest):
    def test_syntax_only_stops_before_types(self):
        self.write("a.zig", "pub fn main() void { const x: u8 = true; _ = x; }\n")
        self.tenon("check", "a.zig", "--syntax-only")
        self.assert_fails("a.zig:1:36: error: ", "check", "a.zig")

    def test_columns_count_characters_and_the_caret_counts_their_width(self):
        line = '\tconst a = "é日😀e\u0301" + missing;'
        self.write("a.zig", f"\ufeffpub fn main() void {{\r\n{line}\r\n_ = a; }}")
        message, shown, caret = self.tenon("check", "a.zig", status=1).stderr.splitlines()
        self.assertIn("a.zig:2:22: error: ", message)
        self.assertEqual([shown, caret], [line, "\t" + " " * 21 + "^"])

    def test_a_character_that_cannot_be_seen_is_named(self):
        self.write("a.zig", "const\u00a0a = 1;")
        self.assert_fails("(U+00A0)", "check", "a.zig")

    def test_lines_that_end_in_a_carriage_return_alone(self):
        self.write("a.zig", "// This would hide the error.\rconst x = ;\r")
        self.assert_fails("'a.zig' ends its lines with CR alone", "check", "a.zig")

    def test_a_missing_file_and_a_folder(self):
        self.assert_fails("No such file or directory", "check", "absent.zig")
        (self.folder / "folder.zig").mkdir()
        self.assertRegex(self.tenon("check", "folder.zig", status=1).stderr, "directory|a folder")


class TimeReport(CommandTest):
    def test_the_table_adds_up(self):
        self.write("a.zig", HELLO)
        for way in WAYS:
            report = self.tenon("build", "a.zig", "--time-report", *way).stderr
            pattern = r"^([a-z -]+?) +([\d.]+) +([\d.]+) +([\d.]+) +([\d.]+)%$"
            rows = re.findall(pattern, report, re.M)
            phases = ["parsing", "semantic analysis", "code generation", "back-end emit", "link"]
            self.assertEqual([row[0] for row in rows], [*phases, "total"])
            self.assertAlmostEqual(sum(float(row[4]) for row in rows[:-1]), 100, delta=0.3)
            for _, start, end, _, _ in rows:
                self.assertTrue(0 <= float(start) <= float(end) <= float(rows[-1][2]))

            ours, llvms = re.search(r"Tenon types: (\d+), LLVM types: (\d+)", report).groups()
            self.assertGreater(int(ours), 0)
            self.assertEqual(int(llvms) > 0, HAS_LLVM and "direct" not in way)
