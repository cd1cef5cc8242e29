"""What C and C++ hosts see of Tenon's files, on each back end and level."""

import os
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

WAYS = [["--backend", "direct"], ["--backend", "direct", "-O1"]]
if os.environ["TENON_LLVM"] == "1":
    WAYS += [["--backend", "llvm"], ["-O2"]]

SHARED_VARIABLES = """
export var counter: i32 = 0;
export const limit: i32 = 7;
export threadlocal var own: i32 = 1;
var private: i32 = 0;
comptime { @export(&private, .{ .name = "renamed" }); }
var table = [_]*i32{ &counter, &private };
export fn bump(which: usize) void { counter += 1; private += 1; own += 1; table[which].* += 10; }
export fn find_limit() *const i32 { return &limit; }
"""
VARIABLES_HOST = """
#include <stdio.h>
extern int counter, renamed;
extern const int limit;
extern __thread int own;
void bump(unsigned long);
const int *find_limit(void);
int main(void) {
    counter = 100, renamed = 200, own = 300;
    bump(0), bump(1);
    printf("%d %d %d %d", counter, renamed, own, find_limit() == &limit);
}
"""

COUNTING = """
extern fn visit(row: i64) void;
export fn count(noalias rows: *i64) void {
    inline for (1..9) |row| { rows.* = row; visit(row); }
}
"""
THROWING_HOST = """
#include <cstdio>
extern "C" void count(long *);
extern "C" void visit(long row) { if (row == 5) throw 1; }
int main() {
    long rows = 0;
    try { count(&rows); } catch (int) { std::printf("%ld", rows); }
}
"""

FREESTANDING = """
export fn memcpy(to: [*]u8, from: [*]const u8, size: usize) [*]u8 {
    var at: usize = 0;
    while (at != size) : (at +%= 1) to[at] = from[at];
    return to;
}
export fn memset(to: [*]u8, byte: c_int, size: usize) [*]u8 {
    @memset(to[0..size], @intCast(byte));
    return to;
}
export fn work(to: *[5000]u8, from: *[5000]u8) void { @memset(from, 21); @memcpy(to, from); }
"""
BARE_HOST = """
void work(char *, char *);
void *memset(void *, int, unsigned long), *memcpy(void *, const void *, unsigned long);
static char to[5000], from[5000];
#ifdef __x86_64__
__attribute__((force_align_arg_pointer))
#endif
void _start(void) {
    work(to, from);
    memset(from, 2, 100);
    memcpy(to, from, 50);
    long status = to[4999] * to[49] - 42;
#ifdef __x86_64__
    __asm__ volatile("syscall" : : "a"(60), "D"(status));
#else
    __asm__ volatile("mov x0, %0; mov x8, 93; svc 0" : : "r"(status));
#endif
}
"""

PANICKING = """
fn impostor() callconv(.c) void { @trap(); }
comptime { @export(&impostor, .{ .name = "NAME" }); }
pub fn main() void { @panic("the cause"); }
"""


class Names(unittest.TestCase):
    def check_panic(self, command, folder):
        ended = subprocess.run(command, cwd=folder, stderr=subprocess.PIPE, text=True)
        self.assertIn("panic: the cause\n", ended.stderr)
        self.assertEqual(ended.returncode, -signal.SIGABRT)

    def test_a_panic_is_not_captured(self):
        tenon = os.environ["TENON"]
        for turn, name in enumerate(["write", "strlen", "fflush", "abort", "open", "close"]):
            way = WAYS[turn % len(WAYS)]
            with self.subTest(name=name), tempfile.TemporaryDirectory() as folder:
                Path(folder, "main.zig").write_text(PANICKING.replace("NAME", name))
                self.check_panic([tenon, "run", "main.zig", *way], folder)
                subprocess.run([tenon, "build", "main.zig", *way], cwd=folder, check=True)
                self.check_panic(["./main"], folder)


class Hosts(unittest.TestCase):
    def check(self, source, emit, host, host_command, wanted):
        """`emit` is the format and any further options."""
        for way in WAYS:
            with self.subTest(way=way), tempfile.TemporaryDirectory() as name:
                folder = Path(name)
                (folder / "part.zig").write_text(source)
                part = "./part.so" if emit[0] == "shared" else "part.o"
                build = [os.environ["TENON"], "build", "part.zig", "--emit", *emit, "-o", part]
                subprocess.run([*build, *way], cwd=folder, check=True)
                link = [*host_command, "-", "-xnone", part, "-o", "host"]
                subprocess.run(link, input=host, text=True, cwd=folder, check=True)
                printed = subprocess.check_output(["./host"], text=True, cwd=folder)
                self.assertEqual(printed, wanted)

    def test_a_copied_variable_stays_one(self):
        self.check(SHARED_VARIABLES, ["shared"], VARIABLES_HOST, ["cc", "-xc"], "112 212 302 1")

    def test_stores_outlive_a_throw(self):
        self.check(COUNTING, ["obj"], THROWING_HOST, ["c++", "-xc++"], "5")

    def test_a_freestanding_program_supplies_memcpy(self):
        command = ["cc", "-nostdlib", "-static", "-fno-builtin", "-xc"]
        self.check(FREESTANDING, ["obj", "--no-safety"], BARE_HOST, command, "")


if __name__ == "__main__":
    unittest.main()
