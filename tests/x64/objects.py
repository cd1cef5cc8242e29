"""The direct back end's objects, as linkers, binutils and gdb see them."""

import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SUBJECT = str(Path(sys.argv.pop(1)).resolve())
USER = Path(__file__).with_name("user.c").resolve()
LINKERS = ("bfd", "lld")
STRICT = "-Wl,--fatal-warnings,-z,text,-z,now"


class Objects(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        (cls.folder / "subject.src").write_text("text\n" * 1000)
        for kind in ("plain", "debug", "optimized"):
            cls.command(SUBJECT, kind, f"{kind}.o")
        cls.command("cc", "-c", "-fPIC", "-D_GNU_SOURCE", USER, "-o", "user.o")

    @classmethod
    def command(cls, *words):
        done = subprocess.run(words, cwd=cls.folder, capture_output=True, text=True, timeout=60)
        if done.returncode != 0:
            raise AssertionError(f"{words} gave {done.returncode}:\n{done.stdout}{done.stderr}")
        return done.stdout

    def link(self, linker, *words):
        self.command("cc", f"-fuse-ld={linker}", STRICT, *words, "-lm", "-pthread")

    def debug(self, program, *commands):
        """Gives what gdb prints, without the addresses."""
        script = [word for command in commands for word in ("-ex", command)]
        text = self.command("gdb", "-nx", "-batch", *script, "--args", *program)
        return re.sub(r"0x[0-9a-f]+ in ", "", text)

    def test_executables_of_every_kind_run(self):
        for linker in LINKERS:
            for kind in ("-pie", "-no-pie", "-static"):
                with self.subTest(linker=linker, kind=kind):
                    self.link(linker, kind, "user.o", "plain.o", "-o", "program")
                    self.command("./program")

    def test_optimized_code_runs_and_unwinds(self):
        self.link("bfd", "user.o", "optimized.o", "-o", "program")
        self.command("./program")
        self.link("lld", "-shared", "optimized.o", "-o", "liboptimized.so")
        self.link("lld", "user.o", "./liboptimized.so", "-o", "program")
        self.command("./program")
        listing = self.command("objdump", "--disassemble=wrapped", "optimized.o")
        self.assertRegex(listing, r"(?s)\tcmp .*\tpush ", "its prologue is to come late")

    def test_a_shared_library_runs_and_exports_only_what_it_should(self):
        for linker in LINKERS:
            with self.subTest(linker=linker):
                self.link(linker, "-shared", "debug.o", "-o", "libsubject.so")
                self.link(linker, "user.o", "./libsubject.so", "-o", "program")
                self.command("./program")
                exported = self.command("nm", "-D", "--defined-only", "libsubject.so").split()
                self.assertIn("alias", exported)
                for name in ("hidden", "secret", "inner", "fmod"):
                    self.assertNotIn(name, exported)

    def test_each_symbol_is_in_the_section_that_a_c_compiler_would_choose(self):
        table = self.command("objdump", "-t", "plain.o")
        rows = re.findall(r"^\w+ (.{7}) (\S+)\t\w+ (?:\.hidden )?(\S+)$", table, re.MULTILINE)
        found = {name: (flags.split(), section) for flags, section, name in rows}
        self.assertEqual(found["outer"], (["g", "F"], ".text"))
        self.assertEqual(found["forward"], (["l", "F"], ".text.elsewhere"))
        self.assertEqual(found["weak"], (["w", "F"], ".text"))
        self.assertEqual(found["data"], (["g", "O"], ".data"))
        self.assertEqual(found["aligned"], (["g", "O"], ".rodata"))
        self.assertEqual(found["greeting"], (["g", "O"], ".data.rel.ro"))
        self.assertEqual(found["large_zeros"], (["g", "O"], ".bss"))
        self.assertEqual(found["local"], (["g"], ".tdata"))
        self.assertLess((self.folder / "plain.o").stat().st_size, 20000)
        self.assertRegex(self.command("objdump", "-h", "plain.o"), r"\.rodata .* 2\*\*12")

    def test_a_named_section_holds_its_members_in_order(self):
        self.command("objcopy", "-O", "binary", "-j", "entries", "plain.o", "entries")
        expected = b"".join(value.to_bytes(8, "little") for value in (1, 2, 3))
        self.assertEqual((self.folder / "entries").read_bytes(), expected)

    def test_gdb_names_the_frames_without_line_tables(self):
        self.link("bfd", "user.o", "plain.o", "-o", "program")
        text = self.debug(["./program"], "break host", "run", "backtrace")
        self.assertRegex(text, r"#1 +inner \(\)\n#2 +outer \(\)\n#3 +main \(\)")

    def test_gdb_follows_the_lines(self):
        for linker in LINKERS:
            with self.subTest(linker=linker):
                self.link(linker, "user.o", "debug.o", "-o", "program")
                text = self.debug(
                    ["./program"], "break outer", "run", "next", "next", "step",
                )
                lines = re.findall(r"^(\d+)\t", text, re.MULTILINE)
                self.assertEqual(lines, ["301", "302", "303", "21"])

    def test_gdb_sees_code_in_a_jit_come_and_go(self):
        text = self.debug(
            [SUBJECT, "jit"], "set breakpoint pending on", "break subject.src:12", "run",
            "backtrace", "info functions ^outer$", "continue", "backtrace",
            "break tn_jit_release", "continue", "info functions ^outer$",
        )
        frames = r"#0 +inner \(\) at subject.src:12\n#1 +outer \(\) at subject.src:303\n#2 .*\n"
        self.assertEqual(len(re.findall(frames, text)), 2, text)
        self.assertEqual(len(re.findall(r"^300:.* outer", text, re.MULTILINE)), 1, text)


if __name__ == "__main__":
    unittest.main()
