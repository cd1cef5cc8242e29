"""test_macho.py TRIPLE TESTS: the direct back end's files for a Mac. TESTS is in the build."""

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from mac import HERE, ROOT, prepare, run_script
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

    def test_constructors_destructors_and_unused_code(self):
        run_tool(BUILT / "linkage/linkage_subject", "direct-O1", TRIPLE, "program", PROGRAM)
        self.assertEqual(output_of(PROGRAM), "first\nsecond\nonce\nlater\nlast\n")
        names = run_tool("llvm-nm-19", "-j", PROGRAM).split()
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
        build("program", AVL, "-g", "-O1")
        self.assertEqual(output_of(PROGRAM), AVL.with_suffix(".out").read_text())
        bundle = FOLDER / "program.dSYM"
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
        """C++ and Tenon's runtime are Linux's here, and part of the loader."""
        runtime = FOLDER / "runtime.c"
        runtime.write_text("".join(f'#include "runtime/{name}.c"\n' for name in (
            "exception personality life cache value walk identity interchange registry instance "
            "witness metadata").split()))
        target = MAC.with_loader(FOLDER / "cxx", f"-I{ROOT}", f"-I{ROOT}/include", runtime,
                                 TESTS / "exceptions/host.cpp", "-lstdc++")
        objects = [FOLDER / "throwers.o", FOLDER / "catchers.o"]
        # For x86-64, Zig 0.15 misplaces the personality in any unwind table, clang's too.
        other = MAC.lld if TRIPLE.startswith("x86_64") else MAC.zig
        for modes, linker in (MAC.modes, MAC.lld), (MAC.modes[::-1], other):
            for mode, path in zip(modes, objects):
                run_tool(BUILT / "exceptions/exception_subjects", TRIPLE, mode, path.stem, "obj",
                         path)
            run_tool(*linker, "-undefined", "dynamic_lookup", *objects, "-o", PROGRAM)
            self.assertEqual(output_of(PROGRAM, target), "0 failures\n")

    def test_a_guard_catches_a_panic(self):
        host = compile_c(TESTS / "panic/entry_host.c")
        said = output_of(build("program", TESTS / "panic/script.zig", host, "--entry", "call"))
        message = f"{TESTS}/panic/script.zig:6:12: panic: division by zero: 7 / 0\n"
        self.assertEqual(said, f"12 {message}3\n12 {message}")

    def test_a_guard_takes_any_signature(self):
        source = FOLDER / "host.c"
        source.write_text("".join(f'#include "{name}.c"\n' for name in (
            "tests/panic/host", "runtime/guard", "runtime/guard_host", "runtime/guard_host_macos")))
        program = build("program", TESTS / "panic/nested.zig", compile_c(source, f"-I{ROOT}"))
        self.assertEqual(run_program(MAC, program).stdout, "alive\n")

    def test_an_object_panics_without_the_runtime(self):
        for backend in "direct", "llvm":
            path = build("values.o", TESTS / "panic/values.zig", "--emit=obj", "--backend", backend)
            run_tool(*MAC.lld, path, "-o", PROGRAM)
            self.assertRegex(run_program(MAC, PROGRAM, "0").stderr, "panic: integer overflow\n")


if __name__ == "__main__":
    with TEMPORARY:
        unittest.main()
