"""What GNU ld and lld make of groups, separate sections, common variables and thread models."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SUBJECT = sys.argv.pop(1)
GUEST = Path(__file__).resolve().parent / "guest"
MODES = ["direct", "direct-O1"] + ["O0", "O2"] * (os.environ["TENON_LLVM"] == "1")
HOST = os.environ["TENON_HOST"]
# The relocations of the initial-exec and local-exec models.
INITIAL, EXEC = {"x86_64-linux-gnu": ("R_X86_64_GOTTPOFF", "R_X86_64_TPOFF32"),
                 "aarch64-linux-gnu": ("R_AARCH64_TLSIE_", "R_AARCH64_TLSLE_")}[HOST]
LINKERS = ["-fuse-ld=bfd", "-fuse-ld=lld"]


def shared(number, x):
    for _ in range(60):
        x = (x * 3 + number) % 2**32
    return x


class Objects(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_here(self, *command):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stderr), (0, ""), command)
        return done.stdout

    def write(self, mode, kind):
        self.run_here(SUBJECT, mode, HOST, kind, f"{kind}.o")
        return f"{kind}.o"

    def link(self, source, *words):
        (self.folder / "main.c").write_text("int printf(const char *, ...);\n" + source)
        self.run_here("gcc", "main.c", *words, "-o", "main")
        return self.run_here("./main")

    def bytes_of_shared(self):
        rows = [line.split() for line in self.run_here("nm", "-S", "main").splitlines()]
        return sum(int(row[1], 16) for row in rows if row[-1].startswith("shared"))

    def text_size(self):
        return int(re.search(r"^\.text +(\d+)", self.run_here("size", "-A", "main"), re.M)[1])

    def test_a_linker_keeps_one_of_each_duplicate_from_any_back_end(self):
        objects = [self.write(mode, f"entry{i}") for i, mode in enumerate(MODES + ["direct"])]
        source = "int entry0(int), entry1(int);\n"
        source += 'int main(void) { printf("%u ", entry0(1)); printf("%u", entry1(1)); }'
        total = sum(shared(number, 1) for number in range(200))
        for linker in LINKERS:
            with self.subTest(linker):
                printed = self.link(source, linker, *objects)
                self.assertEqual(printed, f"once\n{(total + 1) % 2**32} {(total + 2) % 2**32}")
                self.assertLess(self.text_size(), 1.3 * self.bytes_of_shared())

    def test_each_kind_of_copy_becomes_one(self):
        guest = GUEST / "copies.c"
        for linker, modes in zip(LINKERS, [(MODES[0], MODES[-1]), (MODES[-1], MODES[1])]):
            objects = [self.write(mode, f"copies{copy}") for copy, mode in enumerate(modes)]
            self.run_here("gcc", guest, *objects, linker, "-Wl,--gc-sections", "-o", "main")
            self.assertEqual(self.run_here("./main"), guest.with_suffix(".out").read_text())

    def test_ten_modules_have_the_text_of_one_but_for_their_entries(self):
        sizes = []
        for count in (1, 10):
            objects = [self.write("direct", f"entry{i}") for i in range(count)]
            self.link("int main(void) {}", *objects)
            rows = [line.split() for line in self.run_here("nm", "-S", "main").splitlines()]
            entries = sum(int(row[1], 16) for row in rows if row[-1].startswith("entry"))
            sizes.append(self.text_size() - entries)
        self.assertAlmostEqual(sizes[0], sizes[1], delta=10 * 16)  # each may be padded

    def test_unused_sections_are_dropped_and_kept_ones_are_not(self):
        for mode, linker in ((mode, linker) for mode in MODES for linker in LINKERS):
            with self.subTest(mode=mode, linker=linker):
                source = 'int used(int); int main(void) { printf("%d", used(2)); }'
                words = (linker, "-Wl,--gc-sections", self.write(mode, "collected"))
                self.assertEqual(self.link(source, *words), "3")
                names = set(self.run_here("nm", "-j", "main").split())
                self.assertLessEqual({"used", "used_data", "kept", "kept_data"}, names)
                self.assertFalse({"unused", "unused_data"} & names)

    def test_thread_models_and_a_common_variable_that_c_defines(self):
        names = ["general", "local", "initial", "exec", "common"]
        source = "int common_data = 40;\n" + "".join(f"int {name}(int);\n" for name in names)
        calls = "".join(f'printf("%d ", {name}(1));' for name in names)
        for mode in MODES:
            with self.subTest(mode):
                built = self.write(mode, "variables")
                self.assertEqual(self.link(f"{source}int main(void) {{{calls}}}", built),
                                 "1 11 21 31 41 ")
                relocations = self.run_here("readelf", "-rW", built)
                self.assertRegex(relocations, f"{INITIAL}.* initial_data")
                self.assertRegex(relocations, f"{EXEC}.* exec_data")

    def test_constructors_run_by_priority(self):
        for mode in MODES:
            with self.subTest(mode):
                self.run_here(SUBJECT, mode, HOST, "program", "main")
                self.assertEqual(self.run_here("./main"), (GUEST / "program.out").read_text())
                self.assertNotIn("unused", self.run_here("nm", "-j", "main").split())

    def test_an_object_has_more_sections_than_its_header_can_count(self):
        source = "extern void **chain; int main(void) { void **at = chain;"
        source += 'for (int i = 0; i < 70000; i++) at = *at; printf("%s", (char *)at); }'
        self.assertEqual(self.link(source, "-fuse-ld=lld", self.write("direct", "sections")), "end")


if __name__ == "__main__":
    unittest.main()
