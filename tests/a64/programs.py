#!/usr/bin/env python3
"""programs.py RANDOM_PROGRAMS: runs and reads the direct back end's code for AArch64."""

import itertools
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "cross"))
from targets import TARGETS, run_program, run_tool, skip_unless_runnable  # noqa: E402

LINUX, BARE = TARGETS["aarch64-linux-gnu"], TARGETS["aarch64-none-elf"]
RANDOM_PROGRAMS = sys.argv.pop(1)
SUBJECTS = HERE / "subjects"
LEVELS = ["-O0", "-O1"]

ORDERINGS = ["RELAXED", "ACQUIRE", "RELEASE", "ACQ_REL", "SEQ_CST"]
UPDATES = ["exchange_n", *(f"fetch_{name}" for name in "add sub and or xor nand min max".split())]
ORDERED = re.compile(r"ldar|stlr|lda?x|stl?x|dmb|cas|swp|ld(add|clr|eor|set|[su]m)")


def atomic_statements():
    for order in (f"__ATOMIC_{name}" for name in ORDERINGS):
        yield from (f"*v = __atomic_{update}(p, *v, {order})" for update in UPDATES)
        for failure in ("RELAXED", "ACQUIRE"):
            yield f"__atomic_compare_exchange_n(p, v, v[1], 0, {order}, __ATOMIC_{failure})"
        yield f"__atomic_thread_fence({order})"
    for order in ("RELAXED", "ACQUIRE", "SEQ_CST"):
        yield f"*v = __atomic_load_n(p, __ATOMIC_{order})"
    for order in ("RELAXED", "RELEASE", "SEQ_CST"):
        yield f"__atomic_store_n(p, *v, __ATOMIC_{order})"


class Programs(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def clang(self, target, text, name, *flags):
        run_tool(*target.clang, "-O2", "-c", "-xc", "-", "-o", self.folder / name, *flags,
                 text=text)
        return self.folder / name

    def bitcode(self, target, text, *flags):
        return self.clang(target, text, "subject.bc", "-emit-llvm", "-Xclang",
                          "-disable-llvm-passes", *flags)

    def tenon(self, target, *words, backend="direct"):
        run_tool(os.environ["TENON"], "build", *words, "--target", target.triple, "--backend",
                 backend, "-o", self.folder / "built")
        return self.folder / "built"

    @staticmethod
    def listing(path):
        """Each function's instructions."""
        text = run_tool("llvm-objdump-19", "-d", "--no-leading-addr", "--no-show-raw-insn",
                        "--mattr=+lse", path)
        return {name: [" ".join(line.split()) for line in body.splitlines()]
                for name, body in re.findall(r"^<(\S+)>:\n((?:.+\n)+)", text, re.M)}

    def test_random_programs_agree_with_their_twins(self):
        for first, count, *features in [("1", "30"), ("31", "10", "+lse")]:
            subprocess.run([RANDOM_PROGRAMS, first, count, "on", LINUX.triple, *LINUX.runner,
                            *features], check=True)

    def test_the_unwinder_is_right_at_every_instruction(self):
        text = (SUBJECTS / "frames.c").read_text()
        stepper = self.clang(LINUX, (SUBJECTS / "stepper.c").read_text(), "stepper.o")
        for level in LEVELS:
            program = self.tenon(LINUX, self.bitcode(LINUX, text), stepper, level)
            done = run_program(LINUX, program)
            self.assertEqual((done.stdout, done.returncode), ("782 after many steps\n", 0), level)

    def test_branches_reach_across_a_mebibyte(self):
        main = self.clang(LINUX, "int printf(const char *, ...); long far(long, long); int main() {"
                                 'printf("%ld %ld", far(5, 2), far(0, 2)); }', "main.o")
        program = self.tenon(LINUX, SUBJECTS / "far.zig", main)
        sizes = run_tool("llvm-nm-19", "--size-sort", "-S", "-r", program).split()
        self.assertGreater(int(sizes[1], 16), 2**20)
        self.assertEqual(run_program(LINUX, program).stdout, "213 0")

    def test_atomics_have_the_barriers_that_clang_gives_them(self):
        """An emulator on a stronger machine would not show a missing one."""
        cases = list(itertools.product(["signed char", "unsigned long"], atomic_statements()))
        text = "".join(f"void f{number}({of} *p, {of} *v) {{ {statement}; }}\n"
                       for number, (of, statement) in enumerate(cases))

        def ordered(path):
            functions = self.listing(path)
            return [(case, sorted({line if line.startswith("dmb") else line.split()[0]
                                   for line in functions[f"f{number}"] if ORDERED.match(line)}))
                    for number, case in enumerate(cases)]

        subject = self.bitcode(LINUX, text, "-mno-outline-atomics")
        for architecture, words in [("armv8-a", []), ("armv8-a+lse", ["--features", "+lse"])]:
            expected = ordered(self.clang(LINUX, text, "clang.o", "-mno-outline-atomics",
                                          f"-march={architecture}"))
            for level in LEVELS:
                made = self.tenon(LINUX, subject, "--emit", "obj", level, *words)
                for ours, theirs in zip(ordered(made), expected):
                    # No instruction does a nand at once, and either kind of loop will do.
                    if not (words and "nand" in ours[0][1]):
                        self.assertEqual(ours, theirs, level)

    def test_no_multiplication_adds_right_after_an_access(self):
        """Erratum 835769 of the Cortex-A53."""
        subject = self.bitcode(LINUX, """
            long add(long *p, long a, long b) { return *p + a * b; }
            long take(long *p, long a, long b) { return *p - a * b; }
            long widen(long *p, int a, int b) { return *p + (long)a * b; }""")
        for backend, level in [*(("direct", level) for level in LEVELS), ("llvm", "-O2")]:
            made = self.tenon(LINUX, subject, "--emit", "obj", level, backend=backend)
            before = [earlier.split()[0] for body in self.listing(made).values()
                      for earlier, line in zip(body, body[1:])
                      if re.match(r"[su]?m(add|sub)l? x", line)]
            self.assertEqual(before, [] if level == "-O0" else ["nop"] * 3, (backend, level))

    def test_mapping_symbols_tell_code_from_data(self):
        subject = self.bitcode(LINUX, """
            typedef long Pair __attribute__((vector_size(16)));
            long first(long x) { return x + 1; }
            long second(long x) { return x + 2; }
            Pair with_data(Pair x) { return x ^ (Pair){0xd65f03c0d65f03c0, 0xd503201fd503201f}; }
            long last(long x) { return x + 3; }""")
        for kind in ("obj", "shared"):
            made = self.tenon(LINUX, subject, "--emit", kind, "-O1")
            functions = self.listing(made)
            self.assertIn(".word 0xd65f03c0", " ".join(functions["with_data"]), kind)
            self.assertEqual(functions["last"][:2], ["add x0, x0, #0x3", "ret"], kind)

    def test_features_that_restrict_the_code_are_left_to_llvm(self):
        source = self.folder / "sum.zig"
        source.write_text("export fn sum(a: u64, b: u64) u64 { return a +% b; }")
        for features, is_direct in [("+reserve-x18", True), ("+reserve-x20", False),
                                    ("-neon", False), ("-neon,+neon", True)]:
            command = [os.environ["TENON"], "build", source, "--target", LINUX.triple, "--emit",
                       "obj", "--features", features, "-o", self.folder / "sum.o"]
            run_tool(*command)
            done = subprocess.run([*command, "--backend", "direct"], capture_output=True, text=True)
            self.assertEqual(done.stderr, "" if is_direct else
                             f"tenon: error: the features '{features}' need the LLVM back end\n")

    def test_bare_metal_gets_only_aligned_accesses(self):
        text = """typedef int Lanes __attribute__((vector_size(16)));
            struct __attribute__((packed)) Loose { char c; long l; double d; __int128 w; Lanes v; };
            void add(struct Loose *p) { p->l += 1; p->d += 1; p->w += 1; p->v += p->v; }
            void copy(struct Loose *p) { p[0] = p[1]; }
            void fill(struct Loose *p) { __builtin_memset(p, 1, 15); }"""
        for level in LEVELS:
            made = self.tenon(BARE, self.bitcode(BARE, text), "--emit", "obj", level)
            accesses = [line for body in self.listing(made).values() for line in body
                        if re.match(r"(ld|st).*\[x(?!29|17)", line)]
            self.assertGreater(len(accesses), 20)
            for line in accesses:
                self.assertRegex(line, r"^(ld|st)u?r(b w| b)", level)


if __name__ == "__main__":
    skip_unless_runnable(LINUX)
    unittest.main()
