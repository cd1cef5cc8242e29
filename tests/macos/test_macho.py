"""test_macho.py TRIPLE TESTS: the direct back end's files for a Mac. TESTS is in the build."""

import functools
import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from mac import HERE, ROOT, compile_each, prepare, run_script
from targets import run_program, run_tool

TRIPLE, BUILT = sys.argv.pop(1), Path(sys.argv.pop(1))
TENON, TESTS = os.environ["TENON"], HERE.parent
TEMPORARY = tempfile.TemporaryDirectory(prefix="tenon-mac-")
FOLDER = Path(TEMPORARY.name)
MAC = prepare(TRIPLE, FOLDER)
PROGRAM = FOLDER / "program"
AVL = TESTS / "lang/programs/avl.zig"


def build(name, *words):
    run_tool(TENON, "build", *words, "--target", TRIPLE, "-o", FOLDER / name)
    return FOLDER / name


def compile_c(source, *flags):
    run_tool(*MAC.clang, f"-I{ROOT}/include", *flags, "-c", source, "-o", FOLDER / "c.o")
    return FOLDER / "c.o"


@functools.cache
def runtime():
    """Its objects, as a host links them."""
    (FOLDER / "runtime.c").write_text(
        "".join(f'#include "{path}"\n' for path in sorted(ROOT.glob("runtime/*.c"))))
    sources = [FOLDER / "runtime.c", *ROOT.glob("runtime/reload/*.c"),
               *(ROOT / f"runtime/panic/{name}.c" for name in ("frames", "raise", "trace"))]
    return compile_each([*MAC.clang, f"-I{ROOT}", f"-I{ROOT}/include"], sources, FOLDER)


def link_host(source, *words):
    run_tool(*MAC.clang, "-fuse-ld=lld", f"-I{ROOT}/include", source, *words, *runtime(),
             "-o", PROGRAM)
    return PROGRAM


def run_with(program, *words, target=MAC, version="15"):
    return subprocess.run([*target.runner, program, *words], capture_output=True, text=True,
                          env={**os.environ, "MACOS_VERSION": version}, check=False)


def subject(mode, *section):
    """Gives its complaint."""
    return run_tool(BUILT / "macos/macos_subject", mode, TRIPLE, FOLDER / "subject.o", *section)


def output_of(program, target=MAC):
    done = run_program(target, program)
    return done.stdout + done.stderr


class Convention(unittest.TestCase):
    def test_calls_to_and_from_clang(self):
        with mock.patch.dict(os.environ, TENON_MODES="O0 direct direct-O1"):
            self.assertFalse(run_script(TESTS / "cross/generate.py", BUILT / "cross/tenon_side",
                                        TRIPLE, "--signatures", "20", "--routes", "0"))

    def test_atomics_threads_tail_calls_and_wide_numbers(self):
        self.assertFalse(run_script(TESTS / "cross/programs.py", TRIPLE,
                                    BUILT / "cross/build_extras"))

    def test_a_tail_call_writes_nothing_past_its_arguments(self):
        """Clang may keep a local there. An argument that only the two ends know stands for it."""
        head, zeros = ", ".join(f"long {name}" for name in "abcdefgh"), "0, " * 8
        middle, ends = FOLDER / "middle.c", FOLDER / "ends.c"
        middle.write_text(f"""int last({head}, char, short, char);
            int middle({head}, char i, short j, char k) {{
                __attribute__((musttail)) return last(a, b, c, d, e, f, g, h, k, j + 1, i); }}""")
        ends.write_text(f"""int printf(const char *, ...), middle({head}, char, short, char, char);
            int last({head}, char i, short j, char k, char after) {{
                return printf("%d %d %d %d", i, j, k, after); }}
            int main() {{ middle({zeros} 1, 2, 4, 77); }}""")
        bitcode = compile_c(middle, "-O2", "-emit-llvm").rename(FOLDER / "middle.bc")
        for level in "-O0", "-O1":
            run_tool(*MAC.lld, build("middle.o", bitcode, level, "--emit", "obj"), compile_c(ends),
                     "-o", PROGRAM)
            self.assertEqual(output_of(PROGRAM), "4 3 1 77", level)

    def test_language(self):
        for level in "O0", "O1":
            self.assertFalse(run_script(TESTS / "cross/language.py", TRIPLE,
                                        BUILT / "lang/build_tests", TESTS / "lang/all.zig", level))

    def test_frames_are_chained_and_x18_is_left_alone(self):
        code = run_tool("llvm-objdump-19", "-d", "--no-show-raw-insn",
                        build("vm.o", TESTS / "lang/programs/vm.zig", "-O1", "--emit", "obj"))
        self.assertNotRegex(code, r"\b[xw]18\b")
        callers = [text for text in code.split(">:\n") if re.search(r"\t(callq|bl)\t", text)]
        self.assertTrue(callers)
        for text in callers:
            self.assertRegex(text, r"movq\t%rsp, %rbp|(mov|add)\tx29, sp")


class Linking(unittest.TestCase):
    def test_symbols_are_as_clang_has_them(self):
        def marks(path):
            lines = run_tool("llvm-nm-19", "-m", path).splitlines()
            return {line[17:] for line in lines if not re.search(r" l\S+$|_too$", line)}

        self.assertEqual(subject("direct"), "")
        self.assertEqual(marks(FOLDER / "subject.o"), marks(compile_c(HERE / "subject/twin.c")))

    def test_both_linkers_join_it_with_c(self):
        objects = [FOLDER / "subject.o", compile_c(HERE / "subject/main.c")]
        for mode, linker in zip(MAC.modes, [[*MAC.lld, "-dead_strip"], MAC.zig]):
            self.assertEqual(subject(mode), "")
            run_tool(*linker, *objects, "-o", PROGRAM)
            self.assertEqual(output_of(PROGRAM), "11131 3211131 1\n")

    def test_bitcode_calls_only_what_libsystem_has(self):
        source = FOLDER / "calls.c"
        source.write_text("""#include <stdio.h>
            volatile _Float16 half;
            volatile __int128 wide;
            int main(int count, char **words) {
                wide = half, half = wide;
                return __builtin_roundeven(wide) + __builtin_exp10f(wide) + !fopen(*words, "r");
            }""")
        bitcode = compile_c(source, "-O1", "-emit-llvm").rename(FOLDER / "calls.bc")
        for level in "-O0", "-O2":
            run_tool(*MAC.lld, build("calls.o", bitcode, level, "--emit", "obj"), "-o", PROGRAM)

    def test_constructors_destructors_and_unused_code(self):
        expected = (ROOT / "tests/linkage/guest/program.out").read_text()
        for mode in ("direct-O1", "O0", "O2"):
            run_tool(BUILT / "linkage/linkage_subject", mode, TRIPLE, "program", PROGRAM)
            self.assertEqual(output_of(PROGRAM), expected, mode)
            names = re.findall(r"^\w+", run_tool("llvm-nm-19", "-j", PROGRAM), re.M)
            self.assertEqual([name in names for name in ("_kept", "_unused")], [True, False])

    def test_wrong_sections_are_refused(self):
        for section, complaint in (".data", 'is not "segment,section"'), (
                "__DATA,__bss", "can hold only zeros"), ("a,b,c", "unknown type 'c'"):
            self.assertIn(complaint, subject("direct", section))

    def test_an_sdk_is_asked_for(self):
        done = subprocess.run([TENON, "build", AVL, "--target", TRIPLE, "-o", PROGRAM], text=True,
                              env={**os.environ, "SDKROOT": ""}, capture_output=True, check=False)
        self.assertIn("needs a macOS SDK: set SDKROOT", done.stderr)

    def test_debug_information_outlives_the_objects(self):
        self.addCleanup(os.umask, os.umask(0o027))
        build("program", AVL, "-g", "-O1")
        self.assertEqual(output_of(PROGRAM), AVL.with_suffix(".out").read_text())
        bundle = FOLDER / "program.dSYM"
        for folder in bundle, bundle / "Contents/Resources/DWARF":
            self.assertEqual(folder.stat().st_mode & 0o777, 0o750)
        run_tool("llvm-dwarfdump-19", "--verify", bundle)
        address = re.search(r"^(\w+) T _main$", run_tool("llvm-nm-19", PROGRAM), re.M)[1]
        found = run_tool("llvm-dwarfdump-19", f"--lookup=0x{address}", bundle)
        self.assertRegex(found, r"Line info: file '.*avl\.zig', line [1-9]")

    def test_tables_are_read_from_each_form_of_library(self):
        def table(path):
            return json.loads(run_tool(TENON, "inspect", path, "--json"))

        plugin = ROOT / "examples/plugin/physics.zig"
        run_tool(TENON, "build", plugin, "--emit", "shared", "-o", FOLDER / "physics.so")
        wanted = table(FOLDER / "physics.so") | {"target": TRIPLE}
        plain = build("plain.dylib", plugin, "--emit", "shared")
        with mock.patch.dict(os.environ, CCC_OVERRIDE_OPTIONS="+-Wl,-fixup_chains"):
            chained = build("chained.dylib", plugin, "--emit", "shared")
        self.assertIn("CHAINED_FIXUPS", run_tool("llvm-otool-19", "-l", chained))
        run_tool("llvm-lipo-19", "-create", chained, "-output", FOLDER / "universal.dylib")
        for library in plain, chained, FOLDER / "universal.dylib":
            self.assertEqual(table(library), wanted, library.name)


class Unwinding(unittest.TestCase):
    def test_exceptions_pass_to_and_from_cxx(self):
        """C++ is Linux's here, and part of the loader."""
        target = MAC.with_loader(FOLDER / "cxx", "-DAS_ON_A_MAC", TESTS / "exceptions/host.cpp",
                                 "-lstdc++")
        objects = [FOLDER / "throwers.o", FOLDER / "catchers.o"]
        # For x86-64, Zig 0.15 misplaces the personality in any unwind table, clang's too.
        other = MAC.lld if TRIPLE.startswith("x86_64") else MAC.zig
        for modes, linker in (MAC.modes, MAC.lld), (MAC.modes[::-1], other):
            for mode, path in zip(modes, objects):
                run_tool(BUILT / "exceptions/exception_subjects", TRIPLE, mode, path.stem, "obj",
                         path)
            run_tool(*linker, "-undefined", "dynamic_lookup", *objects, *runtime(), "-o", PROGRAM)
            self.assertEqual(output_of(PROGRAM, target), "0 failures\n")

    def test_roots_are_found(self):
        for mode in *MAC.modes, "O2":
            wanted = run_tool(BUILT / "roots/build_roots", TRIPLE, mode, PROGRAM)
            self.assertEqual(output_of(PROGRAM), wanted, mode)

    def test_roots_that_another_copy_of_the_runtime_throws(self):
        library = FOLDER / "cases.so"
        wanted = run_tool(BUILT / "roots/build_roots", TRIPLE, "direct", library)
        self.assertNotIn("TLV", run_tool("llvm-otool-19", "-hv", library))
        done = run_with(link_host(TESTS / "roots/host.c", TESTS / "roots/collector.c"), library)
        self.assertEqual(done.stdout + done.stderr, wanted)


class Panics(unittest.TestCase):
    DIVISION = f"{TESTS}/panic/script.zig:6:12: panic: division by zero: %d / 0\n"

    def assert_lives(self, done):
        """Each host ends with a call that has no guard."""
        self.assertEqual(done.stdout, "alive\n", done.stderr)
        self.assertTrue(done.stderr.startswith(self.DIVISION % 1), done.stderr)

    def test_an_entry_point_has_a_guard(self):
        host = compile_c(TESTS / "panic/entry_host.c")
        said = output_of(build("program", TESTS / "panic/script.zig", host, "--entry", "call"))
        self.assertEqual(said, f"12 {self.DIVISION % 7}3\n12 {self.DIVISION % 7}")

    def test_a_guard_takes_any_signature_in_another_file(self):
        library = build("nested.dylib", TESTS / "panic/nested.zig", "--emit", "shared")
        self.assert_lives(run_with(link_host(TESTS / "panic/host.c", "-DOPEN"), library))

    def test_destructors_run_and_exceptions_pass(self):
        """The host is a Mac's, and only C++'s library is Linux's."""
        target = MAC.with_loader(FOLDER / "cxx", "-Wl,--no-as-needed", "-lstdc++")
        run_tool(MAC.zig[0], "c++", *MAC.zig[2:], "-O1", f"-I{ROOT}/include", "-c",
                 TESTS / "panic/host.cpp", "-o", FOLDER / "host.o")
        host = [FOLDER / "host.o", "-Wl,-undefined,dynamic_lookup"]
        link_host(*host, build("nested.o", TESTS / "panic/nested.zig", "--emit", "obj"))
        self.assert_lives(run_with(PROGRAM, "careless", target=target))
        link_host(*host, build("nested.dylib", TESTS / "panic/nested.zig", "--emit", "shared"))
        done = run_with(PROGRAM, "careless", target=target)
        self.assertIn("a panic does not cross the host's callback", done.stderr)

    def test_an_object_finds_the_runtime_in_a_library(self):
        run_tool(*MAC.lld, "-dylib", *runtime(), "-o", FOLDER / "runtime.dylib")
        run_tool(*MAC.lld, build("values.o", TESTS / "panic/values.zig", "--emit", "obj"),
                 FOLDER / "runtime.dylib", "-o", PROGRAM)
        self.assertIn("integer overflow: -100 + -100\n", run_program(MAC, PROGRAM, "0").stderr)

    def test_a_trace_has_names(self):
        for options in ["-O1"], ["--backend", "llvm"]:
            said = output_of(build("program", TESTS / "panic/deep.zig", *options))
            frames = re.findall(r"^    in (.*)", said, re.M)
            self.assertEqual(frames[:2], ["deep.inner", "deep.outer"])
            self.assertRegex(frames[-1], r"^(start\.)?main$")
        run_tool("llvm-strip-19", "-x", build("program", TESTS / "panic/deep.zig"))
        self.assertRegex(output_of(PROGRAM).splitlines()[1], r"^    in /.*/program\+0x")

    def test_an_object_panics_without_the_runtime(self):
        for backend in "direct", "llvm":
            path = build("values.o", TESTS / "panic/values.zig", "--emit=obj", "--backend", backend)
            run_tool(*MAC.lld, path, "-o", PROGRAM)
            self.assertRegex(run_program(MAC, PROGRAM, "0").stderr, "panic: integer overflow\n")


class Loading(unittest.TestCase):
    def test_a_library_is_unloaded_and_reloaded(self):
        source, library = FOLDER / "rules.zig", FOLDER / "rules.dylib"
        text = (HERE / "hosts/rules.zig").read_text()
        source.write_text(text.replace("stride = 1", "stride = 10"))
        second = build(library, source, "--emit", "shared").rename(FOLDER / "second.dylib")
        source.write_text(text)
        build(library, source, "--emit", "shared", "--entry", "call")
        opener = link_host(HERE / "hosts/opener.c")
        self.assertIn("macOS 11 loads no two libraries with one absolute install name",
                      run_with(opener, library, second, version="11").stdout)
        done = run_with(opener, library, second)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("panic: integer overflow: 11 + 250", done.stdout)


if __name__ == "__main__":
    with TEMPORARY:
        unittest.main()
