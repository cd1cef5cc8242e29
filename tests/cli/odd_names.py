"""A name stays a name for the C compiler, the assembler, the linker and a debugger."""

import ctypes
import json
import unittest

from harness import HAS_LLVM, TENON, WAYS, CommandTest

CALLER = "extern fn seven() u8;\npub fn main() u8 { return seven(); }\n"
SEVEN = "char seven(void) { return 7; }\n"
COMPILERS = ("gcc", "clang-19")


class Files(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("a.zig", CALLER)

    def check_link(self, *words, **options):
        self.tenon("build", "-o", "out", *words, **options)
        self.call("./out", status=7)

    def test_objects_and_library_folders(self):
        self.call("cc", "-c", self.write("b.c", SEVEN))
        for name in ("=b", "$SYSROOT", "@b", "-b", "a,b"):
            with self.subTest(name=name):
                self.write(f"{name}/b.c", "")
                self.call("cp", "b.o", f"./{name}.o")
                self.call("ar", "rc", f"./{name}/libb.a", "b.o")
                self.check_link("--", "a.zig", f"{name}.o")
                self.check_link("a.zig", f"-L{name}", "-lb")

    def test_a_source_named_like_a_file_of_options(self):
        self.write("b.c", "these are -no-options")
        self.write("sub/@b.c", '#include "../b.h"\n')
        self.write("b.h", SEVEN)
        for compiler in COMPILERS:
            self.check_link("a.zig", "sub/@b.c", "-MF", "d", env={"TENON_CC": compiler})
            self.assertEqual(self.read("d"), b"out: a.zig \\\n  sub/@b.c \\\n  sub/../b.h\n")

    def test_outputs_and_temporary_folders(self):
        self.write("b.c", SEVEN)
        for name in ("@b.c", "-x", "=x", "a,b"):
            self.write(f"{name}.tmp/kept", "")
            self.tenon("build", "a.zig", "b.c", "-o", name, env={"TMPDIR": f"./{name}.tmp"})
            self.call(f"./{name}", status=7)

    def build_with_debug_folder(self, place, recorded, compiler):
        self.write(f"{place}/a.zig", CALLER)
        self.write(f"{place}/b.c", SEVEN)
        self.write(f"{place}/@c.c", "const char *file = __FILE__;\n")
        script = 'cd "$1" && shift && TMPDIR=$PWD exec "$@"'
        self.call("sh", "-c", script, "sh", place, TENON, "build", "a.zig", "b.c", "@c.c", "-g",
                  "--debug-folder", recorded, env={"TENON_CC": compiler})
        return self.read(f"{place}/a")

    def test_debug_information_is_the_same_from_any_folder(self):
        self.write("real/kept", "")
        (self.folder / "linked").symlink_to("real")
        for compiler in COMPILERS:
            for recorded in (".", "/a=b/c=d"):
                with self.subTest(compiler=compiler, recorded=recorded):
                    places = ("plain", "p=1", "linked")
                    built = {self.build_with_debug_folder(p, recorded, compiler) for p in places}
                    self.assertEqual(len(built), 1)
                    lines = self.call("readelf", "--debug-dump=info", "plain/a").stdout.splitlines()
                    folders = {line.split()[-1] for line in lines if "DW_AT_comp_dir" in line}
                    self.assertEqual(folders, {recorded})


class Symbols(CommandTest):
    READABLE = ["a b", "a-b", "é", "a(b)", "a=b", "#a", "a'b", "a::b<c>"]
    MISREAD = ['a"b', "a\\b", "a,b", "a;b", "%rax", "a\nb", "1a"]

    def export(self, *names):
        text = ""
        for number, name in enumerate(names):
            quoted = json.dumps(name, ensure_ascii=False)[:-1]
            text += f'export var @{quoted}.data": u8 = {number};\n'
            text += f'export fn @{quoted}"() u8 {{ return @{quoted}.data"; }}\n'
        return self.write("a.zig", text)

    def check_library(self, path, names):
        library = ctypes.CDLL(str(self.folder / path))
        for number, name in enumerate(names):
            self.assertEqual(library[name]() & 0xFF, number)
            self.assertEqual(ctypes.c_uint8.in_dll(library, f"{name}.data").value, number)

    def test_a_shared_library_exports_them(self):
        names = self.READABLE + self.MISREAD
        for number, way in enumerate(WAYS):
            self.tenon("build", self.export(*names), *way, "--emit=shared", "-o", f"{number}.so")
            self.check_library(f"{number}.so", names)

    def test_a_linker_would_see_a_version(self):
        for name, emit in [("a@b", "shared"), ("a@", "shared"), ("puts@@b", "exe"), ("@a", "exe")]:
            source = self.export(name)
            self.assert_fails("follows '@' as a version", "build", source, "-lm", "--emit", emit)

    @unittest.skipUnless(HAS_LLVM, "assembly needs LLVM")
    def test_assembly_assembles_or_is_refused(self):
        self.tenon("build", self.export(*self.READABLE), "--emit=asm")
        for compiler in COMPILERS:
            self.call(compiler, "-shared", "a.s", "-o", f"{compiler}.so")
            self.check_library(f"{compiler}.so", self.READABLE)
        for name in (*self.MISREAD, "a@b"):
            self.assert_fails("an assembler", "build", self.export(name), "--emit=asm", "-o-")
