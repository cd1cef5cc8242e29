"""What a declaration says of its symbol holds on each back end, under each loader."""
import os
import re
import tempfile
import unittest
from pathlib import Path

from support import HERE, MODES, run, tenon, tenon_on

FOLDER = HERE / "symbols"
CC = os.environ.get("CC", "cc")
FIXED = ["-fno-pic", "-no-pie"]


class Symbols(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.output = Path(folder.name, "output")

    def succeeds(self, result):
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def check_program(self, name):
        for mode in MODES:
            with self.subTest(mode=mode, loader="linker"):
                self.succeeds(tenon("build", FOLDER / name, "-o", self.output, *mode))
                self.succeeds(run(self.output))
            with self.subTest(mode=mode, loader="jit"):
                self.succeeds(tenon("run", FOLDER / name, *mode))

    def test_thread_locals(self):
        self.check_program("thread_locals.zig")

    def test_sections(self):
        self.check_program("sections.zig")

    def test_imports(self):
        self.check_program("imports.zig")

    def test_tail_calls(self):
        self.check_program("tail_calls.zig")

    def test_undefined_parts_take_no_room(self):
        self.check_program("sparse.zig")
        for mode in MODES:
            with self.subTest(mode=mode):
                self.succeeds(tenon("build", FOLDER / "sparse.zig", "-o", self.output, *mode))
                self.assertLess(self.output.stat().st_size, 100 << 10)

    def test_a_constructor_sees_a_sparse_variable(self):
        source = """
            var large: struct { mark: u8 = 7, bytes: [1 << 20]u8 = undefined } = .{};
            fn start() callconv(.c) void { large.mark += 1; }
            const entry: *const fn () callconv(.c) void linksection(".init_array") = &start;
            pub fn main() u8 { _ = &entry; return large.mark; }"""
        self.succeeds(tenon_on(source, "build", "-o", self.output))
        self.assertEqual(run(self.output).returncode, 8)

    def host_prints(self, library, *flags):
        self.succeeds(run(CC, *flags, FOLDER / "host.c", library, "-o", self.output))
        return self.succeeds(run(self.output))

    def test_a_host_and_a_library_share_each_export(self):
        library, shared = self.output.with_name("library.so"), "11 21 31 41 51\n====="
        for mode in MODES:
            with self.subTest(mode=mode):
                self.succeeds(tenon("build", FOLDER / "library.zig", "--emit", "shared",
                                    "-o", library, *mode))
                self.assertEqual(self.host_prints(library, "-fPIE", "-pie"), shared)
                # Such a host has stubs of its own for the three functions, which Tenon's link binds
                # within the library.
                self.assertEqual(self.host_prints(library, *FIXED)[:-3], shared[:-3])

    def test_an_object_takes_a_functions_address_by_its_name(self):
        library, part = self.output.with_name("library.so"), self.output.with_name("library.o")
        for mode in MODES:
            with self.subTest(mode=mode):
                self.succeeds(tenon("build", FOLDER / "library.zig", "--emit", "obj",
                                    "-o", part, *mode))
                self.succeeds(run(CC, "-shared", part, "-o", library))
                self.assertEqual(self.host_prints(library, *FIXED), "11 21 31 41 51\n=====")

    def test_linkage_and_visibility(self):
        source = """
            var a: u32 = 1; const b: u32 = 2; threadlocal var c: u32 = 3;
            fn d() callconv(.c) void {}
            export var strong: u32 = 4;
            comptime {
                @export(&a, .{ .name = "a", .linkage = .weak, .visibility = .protected });
                @export(&b, .{ .name = "b", .visibility = .hidden });
                @export(&c, .{ .name = "c", .linkage = .link_once });
                @export(&d, .{ .name = "d", .linkage = .weak, .visibility = .hidden });
            }
            export fn use() u32 {
                return @extern(*u32, .{ .name = "near", .visibility = .hidden }).* +
                    @extern(*u32, .{ .name = "strong", .linkage = .weak }).?.*;
            }"""
        for mode in MODES:
            with self.subTest(mode=mode):
                self.succeeds(tenon_on(source, "build", "--emit", "obj", "-o", self.output, *mode))
                rows = re.findall(r"(GLOBAL|WEAK) +(\w+) +\w+ (\w+)$",
                                  run("readelf", "-sW", self.output).stdout, re.M)
                self.assertLessEqual({
                    ("WEAK", "PROTECTED", "a"), ("GLOBAL", "HIDDEN", "b"), ("WEAK", "DEFAULT", "c"),
                    ("WEAK", "HIDDEN", "d"), ("GLOBAL", "HIDDEN", "near"),
                    ("GLOBAL", "DEFAULT", "strong")}, set(rows))
