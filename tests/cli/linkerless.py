"""Shared libraries that Tenon writes by itself, against those that the linker makes of the same."""

import re
import shutil

from harness import CommandTest

LIBRARY = """\
extern fn exp(x: f64) f64;
extern fn realpath(path: [*:0]const u8, room: ?[*]u8) ?[*:0]u8;
extern fn from_host(x: c_int) c_int;
extern fn never_called() void;
extern var environ: [*:null]?[*:0]u8;
export var counter: c_int = 40;
var zeros: [5000]u8 align(256) = @splat(0);
var scale: *const fn (f64) callconv(.c) f64 = &exp;

export fn twice(x: c_int) c_int {
    return x * 2;
}

fn inner(index: usize) u8 {
    return zeros[index];
}

export fn work(x: c_int) c_int {
    if (x < 0) never_called();
    counter += 1;
    zeros[4999] = @intFromBool(environ[0] != null and @intFromPtr(&zeros) % 256 == 0);
    const wide = @as(u128, 1 << 100) / @as(u32, @intCast(x));
    return from_host(twice(counter)) + inner(@intCast(x)) + @as(c_int, @intFromFloat(scale(2))) +
        @as(c_int, @intCast(wide >> 85)) + (realpath("/.", null) orelse "?")[0];
}
"""

HOST = """\
#include <stdio.h>
#include <stdlib.h>
extern int counter;
int work(int);
int twice(int x) { return -x; }
int from_host(int x) { return x + 1000; }
int main(int count, char **words) {
    counter += 9;
    int result = work(count > 1 ? atoi(words[1]) : 4999);
    printf("%d %d\\n", result, counter);
}
"""

# What depends on the linker's own files, and on how the panic handler's code was compiled.
OF_THE_TOOLS = r"\.|_ITM_|__gmon_start__|__cxa_finalize|__udivti3|__environ|__getauxval|memset"


class Linkerless(CommandTest):
    def build(self, source, name="libours.so", level="-O0", **env):
        self.write("library.zig", source)
        self.tenon("build", "library.zig", "--emit", "shared", "-o", name, level, env=env)

    def dynamic_symbols(self, name):
        listed = self.call("readelf", "--dyn-syms", "-W", name).stdout
        found = re.findall(r"\d+: \w+ +(\d+) (\w+) +(\w+) +(\w+) +(\w+) (\S+)", listed)
        return {(name, size, kind, binding, seen, section == "UND")
                for size, kind, binding, seen, section, name in found
                if not re.match(OF_THE_TOOLS, name)}

    def link_host(self, library, *options):
        self.call("cc", self.write("host.c", HOST), f"./{library}", "-o", "host", *options,
                  "-Wl,--allow-shlib-undefined,-z,lazy")

    def test_it_means_what_the_linkers_does(self):
        self.build(LIBRARY, PATH="/nowhere")
        self.build(LIBRARY, "libtheirs.so", TENON_CC="cc")
        self.assertEqual(self.dynamic_symbols("libours.so"), self.dynamic_symbols("libtheirs.so"))
        self.assertFalse(self.call("readelf", "-aW", "--debug-dump=frames", "libours.so").stderr)
        self.link_host("libtheirs.so")
        self.assert_prints("1161 50\n", "./host")
        for linker in ["bfd", *(["lld"] if shutil.which("ld.lld") else [])]:
            self.link_host("libours.so", f"-fuse-ld={linker}", "-no-pie")
            self.assert_prints("1161 50\n", "./host")
        self.call("strip", "libours.so", "-o", "libstripped.so")
        self.link_host("libstripped.so")
        self.assert_prints("1161 50\n", "./host")
        self.assertIn("fn work(", self.tenon("inspect", "libstripped.so").stdout)

    def test_optimised_code_needs_no_linker_either(self):
        self.build(LIBRARY, level="-O1", PATH="/nowhere")
        self.link_host("libours.so")
        self.assert_prints("1161 50\n", "./host")

    def test_a_panic_and_a_debugger_find_its_frames(self):
        self.build(LIBRARY, PATH="/nowhere")
        self.link_host("libours.so")
        self.assertRegex(self.call("./host", "5000", status=-6).stderr,
                         r"index 5000, length 5000\n +in library.inner\n +in work\n +in main")
        shown = self.call("gdb", "-nx", "-batch", "-ex", "break from_host", "-ex", "run", "-ex",
                          "backtrace", "./host").stdout
        self.assertRegex(shown, r"#1 .* in work \(\) from ./libours.so\n#2 .* in main")

    def test_the_smallest_one_loads(self):
        self.build("", PATH="/nowhere")
        self.call("cc", self.write("empty.c", "int main(void) {}"), "-Wl,--no-as-needed",
                  "./libours.so", "-o", "empty")
        self.call("./empty")

    def test_the_linker_takes_what_is_not_covered(self):
        for source in ["threadlocal var n: u8 = 0; export fn f() u8 { return n; }",
                       'export var n: u8 linksection("mine") = 0;',
                       "extern fn atexit(*const fn () callconv(.c) void) c_int;\n"
                       "export fn f() void { _ = atexit(f); }"]:
            self.write("library.zig", source)
            self.assert_fails("cannot run the linker", "build", "library.zig", "--emit", "shared",
                              env={"PATH": "/nowhere"})
        self.build(source)
        self.assertNotIn(" atexit", self.call("nm", "-Du", "libours.so").stdout)
