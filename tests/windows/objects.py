"""objects.py SUBJECT: Tenon's COFF, as two linkers, LLVM's tools and Wine take it."""

import itertools
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from mingw import HERE, LINKERS, TARGET, compile_c, link, output_of, stepper
from targets import run_program, run_tool, skip_unless_runnable

SUBJECT = sys.argv.pop(1)
TIERS = ["direct", "direct-O1"]
HAS_LLVM = os.environ["TENON_LLVM"] == "1"


def address_of(name, program):
    return re.search(rf"^(\w+) T {name}$", run_tool("llvm-nm-19", program), re.M)[1]


class Objects(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="tenon-windows-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.program = self.folder / "program.exe"

    def write(self, mode, kind):
        run_tool(SUBJECT, mode, TARGET.triple, kind, self.folder / f"{kind}.o")
        return self.folder / f"{kind}.o"

    def guest(self, name):
        return compile_c(self.folder, HERE / f"guest/{name}.c", flags=())[0]

    def test_frames_unwind_at_every_instruction(self):
        (before, after), guest = stepper(self.folder), self.guest("frames")
        for mode, linker in zip(TIERS, LINKERS):
            frames = self.write(mode, "frames")
            link(linker, self.program, before, frames, after, guest, "-Wl,--stack,8000000")
            self.assertRegex(output_of(self.program), r"\A[1-9]\d{3,} instructions unwind\n\Z")
        described = run_tool("llvm-readobj-19", "--unwind", frames)
        for operation in ("PUSH_NONVOL", "ALLOC_SMALL", "ALLOC_LARGE", "SET_FPREG",
                          "SAVE_XMM128 reg=XMM15", "SAVE_XMM128_FAR"):
            self.assertIn(operation, described)

    def test_copies_become_one_and_constructors_keep_their_order(self):
        source = HERE.parent / "linkage/guest/copies.c"
        guest = compile_c(self.folder, source)[0]
        pairs = [TIERS]
        if HAS_LLVM:
            pairs += [["O0", "O2"], ["O2", "direct"], ["direct-O1", "O0"]]
        for modes, linker in itertools.product(pairs, LINKERS):
            with self.subTest(linker=linker, modes=modes):
                objects = [self.write(mode, f"copies{copy}") for copy, mode in enumerate(modes)]
                link(linker, self.program, guest, *objects, "-Wl,--gc-sections")
                self.assertEqual(output_of(self.program), source.with_suffix(".out").read_text())
                ranges = run_tool("llvm-readobj-19", "--unwind", self.program)
                starts = re.findall(r"StartAddress: .*\(0x(\w+)\)", ranges.lower(), re.I)
                self.assertEqual(len(starts), len(set(starts)))
                self.assertIn(address_of("shared", self.program), starts)

    def test_a_dll_shares_functions_and_variables(self):
        guest, library = self.guest("user"), self.folder / "library.dll"
        pairs = [TIERS, TIERS[::-1]] + [["O2", "O0"]] * HAS_LLVM
        for linker, modes in zip(itertools.cycle(LINKERS), pairs):
            with self.subTest(linker=linker, modes=modes):
                link(linker, library, "-shared", self.write(modes[0], "library"))
                exports = run_tool("llvm-readobj-19", "--coff-exports", library)
                self.assertEqual(re.findall(r"Name: (.+)", exports),
                                 ["copied", "copied_too", "count_in_library", "count_in_thread",
                                  "library_number"])
                link(linker, self.program, guest, self.write(modes[1], "user"), library)
                self.assertEqual(output_of(self.program), "loaded\n41 42 42\n9 2\n9 2\n11 4\n")

    def test_thread_locals_are_aligned_and_a_weak_import_finds_a_later_weak_definition(self):
        guest, weak = self.folder / "guest.o", self.write("direct", "weak")
        run_tool(*TARGET.clang, "-c", HERE / "guest/realigned.c", "-o", guest)
        linkers = itertools.cycle(["GNU ld", "lld-22"])
        for mode, linker in zip(TIERS + ["O0", "O2"] * HAS_LLVM, linkers):
            with self.subTest(linker=linker, mode=mode):
                link(linker, self.program, guest, self.write(mode, "realigned"), weak)
                self.assertEqual(output_of(self.program), "0 0 0 4950 text 0 8\n" * 3 + "5\n")

    def test_a_lone_program_has_even_its_exported_thread_locals_aligned(self):
        run_tool(SUBJECT, "direct", TARGET.triple, "alone", self.program)
        self.assertEqual(run_program(TARGET, self.program).returncode, 40)

    def test_counts_pass_16_bits(self):
        guest = self.guest("chain")
        for kind, mark, linker in (("relocations", "IMAGE_SCN_LNK_NRELOC_OVFL", "GNU ld"),
                                   ("sections", "SectionCount: 70002", "lld")):
            path = self.write("direct", kind)
            part = "--file-headers" if kind == "sections" else "--sections"
            self.assertIn(mark, run_tool("llvm-readobj-19", part, path))
            self.assertEqual(output_of(link(linker, self.program, guest, path)), "end\n")

    def test_what_coff_cannot_hold_is_refused(self):
        refusals = {"overaligned": "more alignment than the 4096 bytes that COFF has",
                    "huge": "2 GiB",
                    "leaderless": "the group 'nobody' has no exported member",
                    "logarithm": "the module has its own 'log'"}
        modes = ["direct", "O0"] if HAS_LLVM else ["direct"]
        for mode, kind in itertools.product(modes, refusals):
            done = subprocess.run([SUBJECT, mode, TARGET.triple, kind, self.program],
                                  capture_output=True, text=True, check=False)
            self.assertIn(refusals[kind], done.stderr)
            self.assertFalse(self.program.exists())

    @unittest.skipUnless(HAS_LLVM and os.path.exists(os.environ["TENON"]), "it needs the importer")
    def test_imported_c_prints_what_clangs_build_does(self):
        bitcode, path = self.folder / "features.bc", self.folder / "features.o"
        run_tool(*TARGET.clang, "-w", "-emit-llvm", "-c", HERE.parent / "import/samples/features.c",
                 "-o", bitcode)
        expected = output_of(link("lld", self.program, bitcode))
        run_tool(os.environ["TENON"], "build", bitcode, "-O1", "--emit", "obj", "-o", path)
        self.assertEqual(output_of(link("GNU ld", self.program, path)), expected)

    @unittest.skipUnless(os.path.exists(os.environ["TENON"]), "it needs the compiler")
    def test_debug_information_survives_linking(self):
        source, path = self.folder / "lines.zig", self.folder / "lines.o"
        source.write_text("threadlocal var calls: i32 = 0;\n"
                          "export fn main() i32 {\n    calls +%= 1;\n    return calls -% 1;\n}\n")
        for level, linker in zip(["-O0", "-O1"], LINKERS):
            run_tool(os.environ["TENON"], "build", source, "--target", TARGET.triple, "-g", level,
                     "--emit", "obj", "-o", path)
            run_tool("llvm-dwarfdump-19", "--verify", path)
            link(linker, self.program, path)
            address = address_of("main", self.program)
            self.assertRegex(run_tool("llvm-symbolizer-19", "-e", self.program, f"0x{address}"),
                             r"\Amain\n.*lines\.zig:[23]:")


if __name__ == "__main__":
    skip_unless_runnable(TARGET)
    unittest.main()
