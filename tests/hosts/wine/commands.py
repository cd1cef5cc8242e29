"""tenon.exe, tenon.dll and the runtime under Wine, as users on Windows would use them."""

import json
import re
import shutil
import socket
import subprocess
import time
from pathlib import Path

from guest import (ABORTED, BUILD, HELLO, INCLUDE, LONG, MINGW, ODD, ROOT, TENON, Test, searching,
                   watching, windows)


class Language(Test):
    def test_the_language_s_tests_pass_at_each_level(self):
        for level in "-O0", "-O1", "-O2":
            with self.subTest(level):
                self.assertIn("tests passed", self.tenon("test", ROOT / "tests/lang/all.zig",
                                                         level, "-j2").stderr)

    def test_programs_print_what_zig_s_builds_do(self):
        programs = sorted((ROOT / "tests/lang/programs").glob("*.zig"))
        self.assertTrue(programs)
        for program in programs:
            for way in ["-g"], ["-O1"], ["--tiered"]:
                with self.subTest(program=program.name, way=way):
                    self.assertEqual(self.tenon("run", program, *way).stdout,
                                     program.with_suffix(".out").read_text())


class Running(Test):
    def test_arguments_arrive_whole(self):
        self.write("main.zig", """extern fn puts([*:0]const u8) c_int;
            export fn main(count: c_int, words: [*][*:0]const u8) c_int {
                for (words[1..@intCast(count)]) |word| _ = puts(word);
                return count;
            }""")
        words = [ODD, "", 'a "b" c\\', "*.zig"]
        self.assertEqual(self.tenon("run", "main.zig", "--", *words, status=5).stdout.splitlines(),
                         words)

    def test_the_c_library_is_the_one_that_a_link_would_give(self):
        self.write("main.zig", """extern fn puts([*:0]const u8) c_int;
            extern fn snprintf([*]u8, usize, [*:0]const u8, ...) c_int;
            extern fn cbrt(f64) f64; extern fn strdup([*:0]const u8) [*:0]u8;
            extern fn atexit(*const fn () callconv(.c) void) c_int;
            extern fn GetCurrentProcessId() u32; extern fn CharUpperA([*:0]u8) [*:0]u8;
            fn last() callconv(.c) void { _ = puts("last"); }
            pub fn main() void {
                var text: [8:0]u8 = undefined;
                _ = snprintf(&text, 8, "%.0f%s", cbrt(27), "rd of many");
                _ = atexit(last);
                if (GetCurrentProcessId() > 0) _ = puts(CharUpperA(strdup(&text)));
            }""")
        self.assertEqual(self.tenon("run", "main.zig").stdout, "3RD OF \nlast\n")
        self.tenon("build", "main.zig")
        self.assert_prints("3RD OF \nlast\n", "wine", "main.exe")

    def test_a_dll_can_be_named(self):
        self.write("three.zig", "export fn three() u8 { return 3; }")
        self.write("main.zig", "extern fn three() u8; pub fn main() u8 { return three(); }")
        (self.folder / ODD).mkdir()
        self.tenon("build", "three.zig", "--emit", "shared", "-o", f"{ODD}/three.dll")
        self.tenon("run", "main.zig", "-L", ODD, "-lthree", "-lm", status=3)
        versioned = (self.folder / ODD / "three.dll").rename(self.folder / ODD / "libthree-6.dll")
        self.tenon("run", "main.zig", "-L", ODD, "-lthree", status=3)
        versioned.rename(self.folder / "three.dll")
        self.assert_fails("cannot load '-lthree'", "run", "main.zig", "-lthree")

    def test_a_panic_has_a_trace(self):
        self.write("deep.zig", "fn inner(x: u8) u8 { return x + 255; }\n"
                               "pub fn main() u8 { return inner(1); }")
        self.assertEqual(self.tenon("run", "deep.zig", status=ABORTED).stderr.splitlines()[:3],
                         ["deep.zig:1:31: panic: integer overflow: 1 + 255", "    in deep.inner",
                          "    in deep.main"])

    def test_gdb_sees_the_code(self):
        self.write("a.zig", "fn inner(x: u8) u8 {\nreturn x;\n}\n"
                            "pub fn main() u8 { var n: u8 = 4; n += inner(n + 1); return n; }")
        self.call(f"{MINGW}-strip", BUILD / "tenon.exe", "-o", "tenon.exe")
        with socket.create_server(("127.0.0.1", 0)) as free:
            place = f"127.0.0.1:{free.getsockname()[1]}"
        server = subprocess.Popen(
            ["wine", "/usr/share/win64/gdbserver.exe", place, "tenon.exe", "run", "-g", "a.zig"],
            cwd=self.folder, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(server.wait)
        self.addCleanup(server.kill)
        orders = ["set breakpoint pending on", "set sysroot .", "set tcp connect-timeout 100",
                  f"target remote {place}", "break a.zig:2", "continue", "up", "print +n",
                  "continue"]
        said = self.call(f"{MINGW}-gdb", "-batch", "-nx", *(f"-ex={order}" for order in orders),
                         "tenon.exe").stdout
        self.assertRegex(said, r"(?s)inner \(x=5.* in main \(\) at a.zig:4.*= 4.*with code 011")

    def test_a_test_that_crashes_has_failed(self):
        endless = "fn f(x: u8) u8 { return 1 +% f(x); }"
        for body, cause in [("@as(*volatile u8, @ptrFromInt(8)).* = 1;", "(access violation)"),
                            ("_ = f(0);", "a test was ended"), ('@panic("no");', "by abort")]:
            with self.subTest(cause):
                self.write("t.zig", f"{endless} test {{ {body} }}")
                self.assert_fails(cause, "test", "t.zig")

    def test_a_test_that_ends_the_process_has_failed(self):
        for call in "exit(0)", "_exit(5)", "ExitProcess(0)":
            self.write("t.zig", f"extern fn {call[:-3]}(c_int) void; test {{ {call}; }}")
            self.assert_fails("a test ended the process", "test", "t.zig")

    def test_a_program_has_the_same_stack_when_it_is_built(self):
        self.write("main.zig", """pub fn main() u8 {
            var large: [6 << 20]u8 = undefined;
            @memset(&large, 9);
            return @as(*volatile u8, &large[0]).*;
        }""")
        self.tenon("run", "main.zig", status=9)
        self.tenon("build", "main.zig")
        self.call("wine", "main.exe", status=9)

    def test_the_cache_is_used_and_must_be_private(self):
        cache = self.folder / LONG / "cache"
        self.write("main.zig", HELLO)
        self.assert_prints("hello\n", TENON, "run", "main.zig", "--cache", f"{LONG}/cache")
        entry, = cache.glob("?" * 20 + "*.tnc")
        number = entry.stat().st_ino
        self.assertEqual(self.tenon("run", "main.zig", "--cache", windows(cache)).stdout, "hello\n")
        self.assertEqual((entry.stat().st_ino, len(list(cache.iterdir()))), (number, 2))
        cache.chmod(0o777)
        self.assert_fails("another user could write there", "run", "main.zig", "--cache", cache,
                          status=2)


class Paths(Test):
    def write_program(self, folder):
        self.write(f"{folder}/sub/données.txt", "hello")
        self.write(f"{folder}/sub/part.zig", 'pub const text = @embedFile("données.txt");'
                                             'pub const Again = @import("../main.zig");')
        return self.write(f"{folder}/main.zig", """extern fn puts([*:0]const u8) c_int;
            const part = @import("sub/part.zig");
            comptime { if (part.Again != @This()) unreachable; }
            pub fn main() void { _ = puts(part.text); }""")

    def test_each_spelling_of_a_source(self):
        for folder in ODD, LONG:
            main = self.write_program(folder)
            whole = windows(self.folder / main)
            for path in main, main.replace("/", "\\"), whole:
                with self.subTest(path):
                    self.assertEqual(self.tenon("run", path).stdout, "hello\n")

    def test_a_file_is_one_however_it_is_spelt(self):
        self.write("sub/part.zig", "")
        self.tenon("check", self.write("main.zig", r"""comptime {
            if (@import("sub/part.zig") != @import("SUB\\Part.zig")) unreachable; }"""))

    def test_outputs(self):
        for folder in ODD, LONG:
            main, output = self.write_program(folder), f"{folder}/résultat 出力"
            self.tenon("build", main, "--emit", "obj", "-o", f"{output}.o", "-MF", f"{output}.d")
            self.assertIn("données.txt", self.read(f"{output}.d").decode())
            self.assertEqual(self.tenon("run", f"{output}.o").stdout, "hello\n")
            with open(self.folder / "piped", "wb") as piped:
                self.tenon("build", main, "--emit", "obj", "-o", "-", stdout=piped)
            self.assertEqual(self.read("piped"), self.read(f"{output}.o"))
        for kind in "obj", "exe":
            self.tenon("build", main, "--emit", kind, "-o", "NUL")

    def test_a_drive_s_colon_is_not_escaped_for_make(self):
        main, output = windows(self.folder / self.write("a.zig", HELLO)), windows(self.folder / "o")
        self.assertEqual(self.tenon("build", main, "--emit", "ir", "-o", output, "-MF", "-").stdout,
                         f"{output}: {main}\n")

    def test_a_link_may_pass_the_limit_of_a_command_line(self):
        self.write(f"{ODD}/a.c", "char a(void) { return 3; }")
        self.write("main.zig", "extern fn a() u8; pub fn main() u8 { return a(); }")
        self.tenon("build", "main.zig", f"{ODD}/a.c", *["-Lnowhere"] * 3000)
        self.call("wine", "main.exe", status=3)

    def test_what_only_the_compiler_or_the_linker_reads_is_spared(self):
        self.write("main.zig", HELLO)
        self.write("a.c", '#include "a.h"\n')
        self.write("a.ld", "INPUT(b.ld)\n")
        for given, read in ("a.c", "a.h"), ("a.ld", "b.ld"):
            self.assert_fails("it is one of the inputs", "build", "main.zig", given, "-o",
                              self.write(read, "/* */\n"))

    def test_a_link_with_c(self):
        self.write(f"{ODD}/main.zig", "extern fn a() u8; extern fn b() u8;"
                                      "pub fn main() u8 { return a() + b(); }")
        self.write(f"{ODD}/é.h", "#define A 3\n")
        self.write(f"{ODD}/a é.c", '#include "é.h"\nchar a(void) { return A; }')
        self.write("@b.c", "char b(void) { return 4; }")
        self.tenon("build", f"{ODD}\\main.zig", f"{ODD}\\a é.c", self.folder / "@b.c",
                   "-o", f"{ODD}\\出力.exe", "-MF", "rule", "-g", "--debug-folder", "/elsewhere")
        self.call("wine", f"{ODD}/出力.exe", status=7)
        self.assertIn("é.h", self.read("rule").decode())

    def test_inspecting_a_library(self):
        self.write(f"{LONG}/名.zig", 'export fn @"naïve"() void {}')
        self.tenon("build", f"{LONG}/名.zig", "--emit", "shared", "-o", f"{LONG}/名.dll")
        shown = json.loads(self.tenon("inspect", f"{LONG}/名.dll", "--json").stdout)
        self.assertEqual([function["name"] for function in shown["functions"]], ["naïve"])

    def test_an_input_is_spared_however_it_is_spelt(self):
        self.write("main.zig", HELLO)
        for output in "MAIN.ZIG", "main.zig.", windows(self.folder / "main.zig"):
            self.assert_fails("it is one of the inputs", "build", "main.zig", "--emit", "ir", "-o",
                              output)
        self.assert_fails("it is the output", "build", "main.zig", "--emit", "ir", "-o", "new",
                          "-MF", ".\\NEW")
        self.assertEqual(self.read("main.zig").decode(), HELLO)


class Refusals(Test):
    def test_files(self):
        (self.folder / "folder.zig").mkdir()
        (self.folder / "latin.zig").write_bytes(b"// caf\xe9\n")
        self.assert_fails(f"cannot read '{ODD}': No such file", "run", ODD)
        self.assert_fails("Is a directory", "run", "folder.zig")
        self.assert_fails("byte 0xE9 is invalid", "run", "latin.zig")
        self.assert_fails("cannot write 'no/x.o': No such file", "build",
                          self.write("main.zig", HELLO), "--emit", "obj", "-o", "no/x.o")

    def test_a_caret_counts_cells(self):
        said = self.tenon("check", self.write("a.zig", 'const a = "路é\u0301" $;'), status=1).stderr
        self.assertEqual(said.splitlines()[2], " " * 16 + "^")

    def test_what_windows_lacks(self):
        self.write("main.zig", HELLO)
        self.assert_fails("no perf", "run", "main.zig", env={"TENON_PERF": "map"}, status=2)

    def test_a_linker_is_not_taken_from_the_current_folder(self):
        (self.folder / "cc.exe").symlink_to(BUILD / "wine/compiler/cc.exe")
        self.assert_fails("cannot run the linker 'cc': it is not installed", "build",
                          self.write("main.zig", HELLO), env=searching())

    def test_a_batch_file_is_no_linker(self):
        self.assert_fails("linker './cc.bat': Exec format error", "build",
                          self.write("a.zig", HELLO), env={"TENON_CC": "./cc.bat"})

    def test_a_linker_s_complaint_is_passed_on(self):
        self.write("a.zig", "extern fn absent() void; pub fn main() void { absent(); }")
        said = self.tenon("build", "a.zig", status=1).stderr
        self.assertIn("undefined reference to `absent'", said)
        scratch, = set(re.findall(r"(/\S+)/unit0.o", said))
        self.assertTrue(Path(scratch).parent.exists() and not Path(scratch).exists(), scratch)


class Llvm(Test):
    def test_it_is_needed_only_when_asked_for(self):
        self.write("main.zig", HELLO)
        (self.folder / "LLVM-C.dll").symlink_to(BUILD / "wine/llvm_c/LLVM-C.dll")
        for way in "-O1", "--tiered":
            self.assertEqual(self.tenon("run", "main.zig", way, env=searching()).stdout, "hello\n")
        self.assert_fails("LLVM-C.dll: it is missing", "run", "main.zig", "-O2", env=searching())

    def test_its_c_api_is_enough(self):
        self.write("main.zig", HELLO)
        self.assertEqual(self.tenon("run", "main.zig", "-O2", env=searching("llvm_c")).stdout,
                         "hello\n")


class Importing(Test):
    def test_a_program_in_c(self):
        self.write("a.c", r"""#include <math.h>
            #include <stdio.h>
            #include <stdlib.h>
            int main(int count, char **words) {
                double number;
                sscanf(words[1], "%lf", &number);
                printf("%zu %Lg %d\n", sizeof(long), strtold(words[1], 0), !isnormal(number));
            }""")
        self.call("clang-19", f"--target={MINGW}", "-g", "-emit-llvm", "-c", "a.c")
        self.assertEqual(self.tenon("run", "A.BC", "-g", "--", "1e20").stdout, "4 1e+20 0\n")
        self.tenon("build", "a.bc", "-O1")
        self.assert_prints("4 0 1\n", "wine", "a.exe", "0")

    def test_the_reader_s_crash_is_an_error(self):
        self.assert_fails("it is damaged, for LLVM's reader stopped on it", "check",
                          self.write("a.ll", "@deep = global " + "[1 x " * 500000))

    def test_what_it_needs(self):
        self.write("a.ll", "@n = global i32 0")
        self.assert_fails("has only the C API", "check", "a.ll", env=searching("llvm_c"))
        shutil.copy(BUILD / "tenon.exe", self.folder)
        self.assertRegex(self.call("wine", "tenon.exe", "check", "a.ll", env=searching("llvm"),
                                   status=1).stderr, "tenon-reader-.*exe is neither beside Tenon")


class Hosts(Test):
    def build_nested(self, *options):
        output = self.folder / ("nested.dll" if "shared" in options else "nested.o")
        self.call(TENON, "build", ROOT / "tests/panic/nested.zig", *options, "-o", output)
        return output

    def link(self, compiler, *words):
        self.call(f"{MINGW}-{compiler}", INCLUDE, "-I", BUILD / "wine/include", "-static", *words,
                  BUILD / "libtenon-runtime.a", "-o", "host.exe")

    def assert_lives(self, *words):
        """Each host ends with a call that has no guard."""
        done = self.call("wine", "host.exe", *words, status=ABORTED)
        self.assertEqual(done.stdout, "alive\n")
        self.assertIn("panic: division by zero: 1 / 0", done.stderr)

    def test_a_guard_catches_a_dll_s_panic(self):
        for level in "-O0", "-O2":
            library = self.build_nested("--emit", "shared", level)
            self.link("gcc", "-O2", ROOT / "tests/panic/host.c", library, "-lpthread")
            self.assert_lives()

    def test_destructors_run_and_exceptions_pass(self):
        self.link("g++", "-Wl,-u,tn_rt_panic", ROOT / "tests/panic/host.cpp",
                  self.build_nested("--emit", "obj"))
        self.assert_lives("careless")

    def test_a_panic_may_be_caught_and_thrown_again(self):
        self.write("host.cpp", """#include <tenon/guard.h>
            extern "C" int divide(int, int);
            static int seen;
            static int relay() { try { return divide(1, 0); } catch (...) { seen = 4; throw; } }
            int main() {
                tn_guard guard;
                TN_GUARDED(&guard, relay)();
                return guard.problem.status == TN_STATUS_PANIC ? seen : 0;
            }""")
        self.link("g++", "-Wl,-u,tn_rt_panic", "host.cpp", self.build_nested("--emit", "obj"))
        self.call("wine", "host.exe", status=4)

    def test_a_panic_does_not_cross_a_callback(self):
        self.link("g++", ROOT / "tests/panic/host.cpp", self.build_nested("--emit", "shared"))
        self.assertIn("does not cross the host's callback",
                      self.call("wine", "host.exe", "careless", status=ABORTED).stderr)


class Libraries(Test):
    HEADERS = [f"/imsvc/usr/{MINGW}/include", f"/I{ROOT / 'include'}", "/I."]

    def clang_cl(self, *words):
        self.call("clang-19", "--driver-mode=cl", "/W4", "/WX", *self.HEADERS, *words)

    def test_each_header_is_clean_under_clang_cl(self):
        """MinGW's C and C++ libraries stand for Microsoft's."""
        folder = self.call(f"{MINGW}-gcc", "-print-file-name=include").stdout.strip() + "/c++"
        headers = [path.name for path in (ROOT / "include/tenon").glob("*.h")]
        sources = [self.write(name + ".c", f"#include <tenon/{name}>\n")
                   for name in headers if not name.endswith("_cxx.h")]
        self.clang_cl("/Zs", "/std:c11", *sources)
        self.write("all.cpp", "".join(f'#include "{source}"\n' for source in sources))
        self.clang_cl("/Zs", "/std:c++17", "-D__STRICT_ANSI__", "/clang:-ffreestanding",
                      f"/imsvc{folder}", f"/imsvc{folder}/{MINGW}", "all.cpp")

    def test_a_host_that_clang_cl_has_compiled(self):
        (self.folder / LONG).mkdir(parents=True)
        self.write("path.h", f'#define PATH "{LONG}/出力.dll"\n')
        self.clang_cl("/c", "/GS-", "/Zl", "/FIpath.h", "/Foclient.o", "--",
                      Path(__file__).with_name("client.c"))
        self.call("llvm-dlltool-19", "-mi386:x86-64", "-D", "tenon.dll", "-d", BUILD / "tenon.def",
                  "-l", "tenon.lib")
        (self.folder / "tenon.dll").symlink_to(BUILD / "tenon.dll")
        for library, llvm in ("tenon.lib", "llvm_c"), (BUILD / "libtenon.a", "llvm"):
            with self.subTest(library):
                self.call(f"{MINGW}-gcc", "client.o", library, "-o", "client.exe")
                self.call("wine", "client.exe", env=searching("compiler", llvm))

    def test_they_need_only_windows_and_export_only_the_api(self):
        for name in "tenon.exe", "tenon.dll", *BUILD.glob("tenon-reader-*.exe"):
            lines = self.call(f"{MINGW}-objdump", "-p", BUILD / name).stdout.splitlines()
            needed = {line.split()[-1].lower() for line in lines if "DLL Name" in line}
            self.assertEqual(needed - {"advapi32.dll"}, {"kernel32.dll", "msvcrt.dll"})
        exports = (BUILD / "tenon.def").read_text().splitlines()[1:]
        self.assertEqual([line.split()[0] for line in exports if line.split()[0][:3] != "tn_"],
                         ["__jit_debug_descriptor", "__jit_debug_register_code"])
        names = self.call(f"{MINGW}-nm", "-gj", "--defined-only", BUILD / "libtenon.a").stdout
        self.assertEqual([name for name in names.split() if not re.match(r"tn_|tenon\.|\.", name)],
                         [])


class Watching(watching.Watching, Test):
    """Linux's tests, but that Wine cannot tell whether a Linux program has a file open."""

    def tearDown(self):
        """A round that Wine has half started when the watcher ends may keep the pipe open."""
        if hasattr(self, "watcher"):
            self.watcher.terminate()
            self.watcher.stderr.close()
            self.watcher.stderr = None

    def test_each_way_of_saving(self):
        self.watch_parts()
        other = self.part.with_name("other")
        self.part.write_text(watching.part(71001))
        self.assert_built(71001)
        other.write_text(watching.part(71002))
        other.replace(self.part)
        self.assert_built(71002)
        self.part.unlink()
        time.sleep(0.02)
        self.part.write_text(watching.part(71003))
        self.assert_built(71003)

    def test_a_header_of_a_c_input_is_an_input(self):
        self.write("main.zig", "extern fn status() u8;\npub fn main() u8 { return status(); }\n")
        self.write("status.c", '#include "status.h"\nunsigned char status(void) { return S; }\n')
        self.write("status.h", "#define S 3\n")
        time.sleep(0.02)
        self.assertIn("watching 3 files", self.watch("build", "main.zig", "status.c"))
        self.write("status.h", "#define S 4\n")
        self.round()
        self.call("wine", "main.exe", status=4)

    def test_a_save_ends_a_test_that_would_not(self):
        test = 'extern fn Sleep(u32) void;\nconst std = @import("std");\ntest {{ {} }}\n'
        self.write("main.zig", test.format("try std.testing.expect(false);"))
        self.assertIn("the tests failed", self.watch("test", "main.zig"))
        self.write("main.zig", test.format('std.debug.print("stuck\\n", .{}); Sleep(1 << 30);'))
        self.read_until("stuck")
        self.write("main.zig", test.format(""))
        self.assertIn("the tests passed", self.round())
