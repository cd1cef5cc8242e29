"""tenon build: each kind of output, other inputs, odd names, and the same bytes every time."""

import os
import shutil
import unittest

from harness import HAS_LLVM, HELLO, TENON, WAYS, CommandTest

LIBRARY = """\
fn helper(x: c_int) c_int {
    return x * 2;
}
export fn twice(x: c_int) c_int {
    return helper(x);
}
"""
CALLS_TWICE = """\
extern fn twice(x: c_int) c_int;
pub export fn main() c_int {
    return twice(21);
}
"""
TWICE_IN_C = "int twice(int x) { return x * 2; }\n"
MAIN_IN_C = """\
int twice(int);
int helper(void) { return 21; }
int main(void) { return twice(helper()); }
"""

ODD_NAMES = ["two words", "it's \"quoted\"", "-dash", "@at", "$(touch x);`y`", "café", "a,b=c"]


class Outputs(CommandTest):
    def test_an_executable_is_named_after_its_source(self):
        self.write("src/hello.zig", HELLO)
        for way in WAYS:
            self.assertEqual(self.tenon("build", "src/hello.zig", *way).stderr, "")
            self.assert_prints("hello\n", "./hello")

    def test_a_static_executable_has_no_interpreter(self):
        self.tenon("build", self.write("a.zig", HELLO), "--static")
        self.assert_prints("hello\n", "./a")
        self.assertNotIn("INTERP", self.call("readelf", "-l", "a").stdout)

    def test_an_object_keeps_its_internals_to_itself(self):
        self.write("lib.zig", LIBRARY)
        for way in WAYS:
            self.tenon("build", "lib.zig", "--emit", "obj", *way)
            self.assert_prints("twice\n", "nm", "-gj", "--defined-only", "lib.o")
            self.call("cc", self.write("main.c", MAIN_IN_C), "lib.o", "-o", "main")
            self.call("./main", status=42)

    def test_a_shared_library_and_its_header(self):
        self.tenon("build", self.write("lib.zig", LIBRARY), "--emit", "shared")
        self.tenon("build", "lib.zig", "--emit", "header")
        self.write("main.c", '#include "lib.h"\nint main(void) { return twice(21); }\n')
        self.call("cc", "main.c", "./liblib.so", "-o", "main")
        self.call("./main", status=42)
        self.assertIn("twice", self.tenon("inspect", "liblib.so").stdout)

    def test_text_goes_to_a_file_or_to_standard_output(self):
        self.write("lib.zig", LIBRARY)
        kinds = {"ir": "lib.ir", "header": "lib.h"}
        kinds |= {"asm": "lib.s", "llvm": "lib.ll"} if HAS_LLVM else {}
        for kind, name in kinds.items():
            self.tenon("build", "lib.zig", "--emit", kind)
            printed = self.tenon("build", "lib.zig", "--emit", kind, "-o", "-").stdout
            self.assertEqual(printed.encode(), self.read(name))
            self.assertIn("twice", printed)

    def test_the_system_assembler_reads_the_assembly(self):
        self.write("a.zig", 'pub fn main() void { @import("std").debug.print("{d};", .{42}); }\n')
        if not HAS_LLVM:
            return self.assert_fails("built without LLVM", "build", "a.zig", "--emit=asm")
        for way in ([], ["-g"], ["-O2", "-g"]):
            self.tenon("build", "a.zig", "--emit=asm", *way)
            self.call("cc", "a.s", "-o", "a")
            self.assertEqual(self.call("./a").stderr, "42;")

    def test_a_link_is_followed(self):
        self.write("real/present", "old")
        for name in ("present", "absent"):
            os.symlink(f"real/{name}", self.folder / name)
            self.tenon("build", self.write("a.zig", HELLO), "-o", name)
            self.assertTrue((self.folder / name).is_symlink())
            self.assert_prints("hello\n", f"real/{name}")


class Inputs(CommandTest):
    def test_c_files_objects_archives_and_libraries(self):
        self.write("main.zig", CALLS_TWICE)
        self.call("cc", "-c", self.write("twice.c", TWICE_IN_C))
        self.call("ar", "rc", "libtwice.a", "twice.o")
        for inputs in ["twice.c", "twice.o", "libtwice.a", "-L. -ltwice", "-l twice -L ."]:
            self.tenon("build", "main.zig", *inputs.split())
            self.call("./main", status=42)

    def test_main_may_be_in_c(self):
        self.tenon("build", self.write("lib.zig", LIBRARY), self.write("main.c", MAIN_IN_C))
        self.call("./lib", status=42)

    def test_an_object_that_needs_the_runtime_gets_it(self):
        self.write("lib.zig", LIBRARY)
        self.tenon("build", "lib.zig", "--emit", "obj", "--entry", "call")
        self.assertIn("tn_", self.call("nm", "-u", "lib.o").stdout)
        self.tenon("build", self.write("main.zig", CALLS_TWICE), "lib.o")
        self.call("./main", status=42)

        self.tenon("build", self.write("plain.zig", HELLO))
        self.assertNotIn(" tn_", self.call("nm", "plain").stdout)

    def test_a_name_stays_a_name(self):
        for name in ODD_NAMES:
            with self.subTest(name):
                self.write(f"{name}.zig", CALLS_TWICE)
                self.write(f"{name}/twice.c", TWICE_IN_C)
                self.tenon("build", "-o", f"{name}.out", "--", f"{name}.zig", f"{name}/twice.c")
                self.call(f"./{name}.out", status=42)

                self.call("cc", "-c", f"./{name}/twice.c", "-o", "twice.o")
                self.call("ar", "rc", f"./{name}/lib{name}.a", "twice.o")
                self.tenon("build", "-L", name, "-l", name, "-o", "out", "--", f"{name}.zig")
                self.call("./out", status=42)
        self.assertFalse((self.folder / "x").exists())

    def test_a_symbol_stays_a_symbol(self):
        name = '-rf \\"a b\\" $(x)'
        self.write("lib.zig", f'export fn @"{name}"() c_int {{ return 42; }}\n')
        main = f'pub export fn main() c_int {{ return @"{name}"(); }}\n'
        self.write("main.zig", f'extern fn @"{name}"() c_int;\n{main}')
        for way in WAYS:
            self.tenon("build", "lib.zig", "--emit", "obj", *way)
            self.tenon("build", "main.zig", "lib.o", *way)
            self.call("./main", status=42)

    def test_a_shared_library_is_known_by_its_suffix(self):
        (self.folder / self.write("echo-cc", '#!/bin/sh\necho "$@"; exit 1\n')).chmod(0o755)
        self.write("a.zig", HELLO)
        names = {"libx.so.1": False, "lib.sound.so": False, "lib.sound.a": True}
        for name, is_static in names.items() if HAS_LLVM else []:
            words = ["build", "a.zig", self.write(name, ""), "--target", "riscv64-linux-gnu"]
            command = self.tenon(*words, env={"TENON_CC": "./echo-cc"}, status=1).stderr
            self.assertEqual("-static" in command.split(), is_static, command)

    @unittest.skipUnless(HAS_LLVM, "a build without LLVM may lack AArch64")
    def test_a_named_driver_gets_no_option_that_zig_s_refuses(self):
        (self.folder / self.write("echo-cc", '#!/bin/sh\necho "$@"; exit 1\n')).chmod(0o755)
        words = ["build", self.write("a.zig", HELLO), "--target", "aarch64-linux-gnu"]
        command = self.tenon(*words, env={"TENON_CC": "./echo-cc"}, status=1).stderr
        self.assertIn("-fPIC", command.split())
        self.assertNotIn("--fix-cortex", command)

    def test_a_temporary_folder_with_an_odd_name(self):
        (self.folder / "-a b").mkdir()
        self.tenon("build", self.write("a.zig", HELLO), env={"TMPDIR": "-a b"})
        self.assert_prints("hello\n", "./a")
        self.assertEqual(os.listdir(self.folder / "-a b"), [])


class Reproducible(CommandTest):
    def test_bytes_do_not_depend_on_the_folder_or_the_run(self):
        self.write("a/main.zig", CALLS_TWICE)
        self.write("a/twice.c", TWICE_IN_C)
        shutil.copytree(self.folder / "a", self.folder / "elsewhere")
        debug = ["-g", "--debug-folder", "."]
        for way in WAYS:
            for kind in (["twice.c"], ["--emit=shared"], ["--emit=obj"], ["twice.c", *debug]):
                for folder in ("a", "elsewhere"):
                    self.call("env", "-C", folder, TENON, "build", "main.zig", "-oout", *way, *kind)
                self.assertTrue(self.read("a/out") == self.read("elsewhere/out"), [way, kind])
