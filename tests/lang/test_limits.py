"""Input past a stated limit ends in a diagnostic, and large input below it compiles."""
import resource
import tempfile
import unittest
from pathlib import Path

from support import tenon, tenon_on


def at_compile_time(body, declarations=""):
    return f"{declarations}\ncomptime {{ {body} }}\n"


def each(pattern, count=50000, separator=" "):
    """The pattern `count` times, with the number of each in place of `#`."""
    return separator.join(pattern.replace("#", str(i)) for i in range(count))


def in_function(body, declarations=""):
    return f"""{declarations}
extern fn use(u32) void;
extern fn asks(u32) bool;
fn fails(a: u32) !void {{ if (asks(a)) return error.No; }}
fn f(a: u32) !void {{ try fails(a); {body} }}
export fn g(a: u32) void {{ f(a) catch {{}}; }}
"""


HUGE_QUOTA = "@setEvalBranchQuota(1_000_000_000); "

# Each is refused on a proof, long before it has used its quota.
HOPELESS = [at_compile_time(HUGE_QUOTA + body) for body in [
    "while (true) {}",
    "var i = 0; while (true) : (i += 1) { for (0..9) |j| { if (j == i) break; } continue; }",
    "var i = 0; var n = 0; i += 1; while (i < 10) n += i;",
    "var i = 0; while (true) { if (i == 5000) break; if (i < 4000) i += 1; }",
    'var s: []const u8 = ""; while (true) s = s ++ "ab";',
    'var s: []const u8 = ""; while (true) s = "ab" ** 99 ++ s;',
    "var s: []const u32 = &.{ 1, 2 }; while (true) s = s ++ s;",
    "var n = 0; for (0..1 << 40) |i| n += i;",
    "s: switch (@as(u8, 0)) { 0 => continue :s 1, 1 => continue :s 2, else => continue :s 0 }",
]] + [in_function(HUGE_QUOTA + body) for body in [
    "switch (a) { inline else => |v| use(v) }",
    "switch (@as(i128, a)) { -9...9 => {}, inline else => {} }",
    "switch (a) { inline 0...4_000_000_000 => |v| use(v), else => {} }",
    "inline for (0..1 << 32) |i| use(i);",
    "comptime var i = 0; inline while (true) : (i += 1) use(i);",
]]

REFUSED = [
    (at_compile_time("var i = 0; while (i != 1) i += 2;"), "1000000 backwards"),
    (at_compile_time("var i: u8 = 0; while (true) i += 1;"), "overflow"),
    (each("comptime { var i = 0; while (i != 1) i += 2; }", 1000), "1000000 backwards"),
    (at_compile_time("_ = F(0).v;", "fn F(comptime n: u32) type { return struct { const v = b: {"
                     "for (0..9000) |_| {" + "{}" * 100 + "} break :b F(n + 1).v; }; }; }"),
     "limit of 30000000 steps"),
    (at_compile_time("_ = error{" + each("e#,", 65536) + "};"), "limited to 65535 errors"),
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
    at_compile_time("@setEvalBranchQuota(0xffff_ffff); for (0..1_100_000) |_| {}"),
    # Each of these looks endless from some angle.
    at_compile_time("var i = 0; const p = &i; while (i < 5000) p.* += 1;"),
    at_compile_time("var i = 0; var o = 0; var p = &o; for (0..2) |turn| {"
                    "while (i < turn * 5000) p.* += 1; p = &i; }"),
    at_compile_time("var i = 0; o: while (true) while (true) : (i += 1) if (i > 5000) break :o;"),
    at_compile_time("f() catch {};", "fn f() !void { var i = 0; while (true) : (i += 1) try g(i); }"
                    "fn g(i: comptime_int) !void { if (i > 5000) return error.Done; }"),
    at_compile_time("for (0..1 << 40) |i| if (i > 5000) break;"),
    at_compile_time("s: switch (5000) { 0 => {}, else => |n| continue :s n - 1 }"),
    in_function("switch (a) { 3...0xffff_ffff => {}, inline else => |v| use(v) }"),
    # Each of these would pass the cap if its cost grew with the square of its size, or faster.
    in_function(each("defer use(#); errdefer use(#); try fails(#); if (asks(#)) return;", 5000)),
    in_function("while (asks(a)) {" + each("defer use(#); if (asks(#)) break;", 5000) + "}"),
    in_function(each("errdefer use(#); if (asks(#)) return;")),
    in_function("switch (e) {" + each("error.e# => |own| use(@intFromError(own)),") + "}",
                "var e: error{" + each("e#,") + "} = undefined;"),
    in_function(each("try h();", 20000), "fn h() error{" + each("e#,", 20000) + "}!void {}"),
    in_function("const e = switch (a) {" + each("# => error.e#,", 30000) + "else => error.z };"
                "return e;"),
    in_function(each("h(table);", 5000),
                "fn h(_: anytype) void {} const table = [_]u32{" + each("#,") + "};"),
    "export fn f(p: *[1 << 22]u8, q: *[1 << 24]u8) void { q.* = (p.* ++ p.*) ** 2; }",
    at_compile_time("_ = " + each("error{e#}", 30000, "||") + ";"),
    at_compile_time("_ = switch (u8) {" + each("[#]u8 => #,") + "else => 0 };"),
    at_compile_time('var s: []const u8 = ""; for (0..5000) |_| s = s ++ "ab" ** 50;'),
    at_compile_time("var s: []const u32 = &.{}; for (0..2000) |i| s = s ++ [_]u32{i} ** 50;"),
    at_compile_time("_ = " + "@sizeOf(if (" * 40 + "true" + ") u8 else u16) != 0" * 40 + ";"),
]


def cap_time():
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


def check(source):
    """Also gives the most memory that any run so far has held, in MiB."""
    result = tenon_on(source, "check", preexec_fn=cap_time)
    return result, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10


class Limits(unittest.TestCase):
    def test_refused(self):
        for source, text in REFUSED:
            with self.subTest(source=source[:200]):
                result, memory = check(source)
                self.assertEqual(result.returncode, 1)
                self.assertRegex(result.stderr[:1000], rf"^case\.zig:\d+:\d+: error: .*{text}")
                self.assertLess(memory, 1024)

    def test_hopeless(self):
        for source in HOPELESS:
            with self.subTest(source=source):
                result = tenon_on(source, "check", preexec_fn=cap_time)
                self.assertEqual(result.returncode, 1)
                self.assertRegex(result.stderr, r"^case\.zig:\d+:\d+: error: .*10000000 backwards")
                self.assertRegex(result.stderr, "note: .*(no quota|copies of a prong)")

    def test_accepted(self):
        for source in ACCEPTED:
            with self.subTest(source=source[:300]):
                result, memory = check(source)
                self.assertEqual((result.returncode, result.stderr[:1000]), (0, ""))
                self.assertLess(memory, 1024)

    def test_a_long_chain_of_imports(self):
        with tempfile.TemporaryDirectory() as root:
            folder = Path(root, "a-folder-with-a-long-name")
            folder.mkdir()
            for i in range(500):
                (folder / f"{i}.zig").write_text(
                    f'comptime {{ _ = @import("../{folder.name}/{i + 1}.zig"); }}')
            (folder / "500.zig").write_text('comptime { @compileError("the end"); }')
            result = tenon("check", f"{folder.name}/0.zig", cwd=root)
        self.assertEqual(result.stderr.partition("\n")[0],
                         f"{folder.name}/500.zig:1:12: error: the end")
