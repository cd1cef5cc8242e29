"""Input past a stated limit ends in a diagnostic, and large input below it compiles."""
import unittest

from support import tenon_on


def at_compile_time(body, declarations=""):
    return f"{declarations}\ncomptime {{ {body} }}\n"


REFUSED = [
    (at_compile_time("while (true) {}"), "backwards branches"),
    (at_compile_time("var x = 3; while (true) x *= x;"), "limit"),
    (at_compile_time("_ = 1 << (1 << 40);"), "wider than the limit"),
    (at_compile_time("_ = " + "9" * 200000 + ";"), "longer than the limit"),
    (at_compile_time("_ = f(0);", "fn f(n: u32) u32 { return f(n + 1); }"), "limit"),
    (at_compile_time("var a: [1 << 40]u32 = undefined; a[1] = 1;"), "limit"),
    (at_compile_time("_ = @sizeOf([1 << 62][1 << 62]u8);"), "limit"),
    (at_compile_time("_ = @sizeOf(F(0));",
                     "fn F(comptime n: u32) type { return struct { next: F(n + 1) }; }"), "deep"),
    ("fn f(comptime n: u32) void { f(n + 1); } export fn g() void { f(0); }", "limit"),
    ("inline fn f() void { f(); } export fn g() void { f(); }", "limit"),
    ("export fn g() void { inline while (true) {} }", "backwards branches"),
    (at_compile_time("_ = " + "(" * 100000 + "1" + ")" * 100000 + ";"), "limit"),
    ("export fn f() void " + "{" * 100000 + "}" * 100000, "limit"),
    (at_compile_time("_ = " + "*" * 100000 + "u8;"), "limit"),
]

ACCEPTED = [
    at_compile_time("_ = " + "(" * 1000 + "1" + ")" * 1000 + ";"),
    at_compile_time("if (" + " + ".join(["1"] * 5000) + ' != 5000) @compileError("sum");'),
    at_compile_time('if (f(5000) != 5000) @compileError("depth");',
                    "fn f(n: u32) u32 { return if (n == 0) 0 else 1 + f(n - 1); }"),
    at_compile_time("var a: [200000]u32 = undefined; for (&a, 0..) |*x, i| x.* = i;"
                    "for (1..a.len) |i| a[i] +%= a[i - 1];"),
    at_compile_time("var T = u8; for (0..100) |_| T = struct { T, T }; _ = @typeName(T);"),
    "const big: [16 << 20]u8 = @splat(7); export fn f(i: usize) u8 { return big[i]; }",
    "const big = [_]u8{ 1, 2 } ** (8 << 20); export fn f(i: usize) u8 { return big[i]; }",
    "const S = extern struct { a: [1 << 20]u8 }; export fn f(a: *S, b: *S) void { a.* = b.*; }",
]


class Limits(unittest.TestCase):
    def test_refused(self):
        for source, text in REFUSED:
            with self.subTest(source=source[:120]):
                result = tenon_on(source, "check")
                self.assertEqual(result.returncode, 1)
                self.assertRegex(result.stderr[:1000], rf"^case\.zig:\d+:\d+: error: .*{text}")

    def test_accepted(self):
        for source in ACCEPTED:
            with self.subTest(source=source[:120]):
                result = tenon_on(source, "check")
                self.assertEqual((result.returncode, result.stderr[:1000]), (0, ""))
