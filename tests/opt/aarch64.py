"""What is particular to the optimiser's code for AArch64. Programs run under QEMU, and must print
what clang's own build of them does."""
import re
import sys
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path += [str(HERE.parent / "cli"), str(HERE.parent / "cross")]

from harness import CommandTest  # noqa: E402
from targets import TARGETS, skip_unless_runnable  # noqa: E402

TARGET = TARGETS["aarch64-linux-gnu"]
CLANG = [*TARGET.clang, "-w", "-fPIC", "-ffp-contract=off"]
SAMPLES = HERE.parent / "import/samples"

# Each store takes six instructions with its number and its address, so there is over 1 MB.
LARGE = """
#include <stdio.h>
static char bytes[1 << 25];
__attribute__((noinline)) double large(char *p, unsigned long key, double x) {
    x *= 1.1;
    switch (key % 8) {
    case 0: x += 0.3; p[1] = 1; break;
    case 1: x -= 0.7; break;
    case 2: x *= x; break;
    case 3: p[2] = 7; break;
    case 5: x = -x; p[3] = 9; break;
    }
    if (key & 16)
        for (int turn = 0; turn < 2; turn++) {
STORES
        }
    return x + (key * 0x123456789abcdef1 >> 40) + p[(1 << 24) + 70000];
}
int main(void) {
    for (int key = 10; key < 24; key++) printf("%a\\n", large(bytes + 4 * key, key, key));
}
"""

# A short function for each instruction.
IDIOMS = {
    r"madd": "long f(long a, long b, long c) { return a * b + c; }",
    r"smull": "long f(int a, int b) { return (long)a * b; }",
    r"add\s.*sxtw #3": "long *f(long *a, int i) { return a + i; }",
    r"ldr\s.*sxtw #2\]": "int f(int *a, int i) { return a[i]; }",
    r"ldrsh\sx": "long f(short *a) { return a[3]; }",
    r"eor\s.*lsr #7": "unsigned f(unsigned a) { return a ^ a >> 7; }",
    r"bic": "long f(long a, long b) { return a & ~b; }",
    r"and\s.*0xff00ff00": "unsigned f(unsigned a) { return a & 0xff00ff00; }",
    r"ubfx": "unsigned f(unsigned a) { return a >> 5 & 63; }",
    r"bfi": "unsigned f(unsigned a, unsigned b) { return a & ~0xf0 | (b & 15) << 4; }",
    r"ccmp": "int f(int a, int b, int c) { return (a < b & b < c) ? a : c; }",
    r"cinc": "int f(int a, int b) { return a + (a < b); }",
    r"tbn?z": "void f(int a, volatile int *b) { if (a & 8) *b = 1; }",
    r"cbn?z": "void f(volatile int *b) { if (b) *b = 1; }",
    r"ldp": "long f(long *a) { return a[1] ^ a[2]; }",
    r"stp\sxzr, xzr": "void f(long *a) { a[4] = 0; a[5] = 0; }",
    r"ldrb\s.*\], #": "char *f(char *a) { while (*a++); return a; }",
    r"cm[gl]t\sv": "int f(signed char *a, int n) { int s = 0;"
                   "for (int i = 0; i < n; i++) s += a[i] < 0 ? -a[i] : a[i]; return s; }",
    r"ldr\s.*lsl #3\]": "long f(long *a, long k) { long i = 0; while (a[i + 5] != k) i = i * 2 + 1;"
                        "return i; }",
    r"umulh": "unsigned long f(unsigned long a) { return a / 10; }",
    r"add\sv.*4s": "void f(int *a, int n) { for (int i = 0; i < n; i++) a[i] += 3; }",
}

INLINED = """\
void abort(void);
static inline void inner(int n) {
    if (n) abort();
}
int outer(int count) {
    inner(count - 1);
    return count;
}
"""


class AArch64(CommandTest):
    def bitcode(self, source, *options):
        self.call(*CLANG, "-O2", "-Xclang", "-disable-llvm-passes", "-emit-llvm", "-c", source,
                  *options, "-o", "program.bc")
        return "program.bc"

    def optimized(self, module, *options):
        self.tenon("build", module, "-O1", *options, "--emit", "obj", "-o", "program.o")
        return "program.o"

    def printed(self, *inputs):
        self.call(*CLANG, "-fuse-ld=lld", "-static", *inputs, "-lstdc++", "-lm")
        return self.call(*TARGET.runner, "./a.out").stdout

    def listing(self, *inputs):
        return self.call("llvm-objdump-19", "-dr", "--no-show-raw-insn", *inputs).stdout

    def check_program(self, source):
        module = self.bitcode(source, "-g")
        expected = self.printed(module)
        for options in [[], ["-g"], ["--cpu", "neoverse-n1"], ["--skip-pass", "all"]]:
            with self.subTest(options):
                self.assertEqual(self.printed(self.optimized(module, *options)), expected)

    def test_the_features_of_c(self):
        self.check_program(SAMPLES / "features.c")

    def test_objects_and_exceptions(self):
        self.check_program(SAMPLES / "objects.cpp")

    def test_what_a_frame_holds(self):
        self.check_program(HERE / "frames.c")

    def test_a_function_too_large_for_its_branches_and_literals(self):
        stores = (f"((volatile int *)p)[{(1 << 22) + 1024 + n}] = {0x12340001 + 2 * n};"
                  for n in range(48000))
        module = self.bitcode(self.write("large.c", LARGE.replace("STORES", "\n".join(stores))))
        found = self.printed(self.optimized(module))
        self.assertGreater(len(self.read("program.o")), 1 << 20)
        self.assertEqual(found, self.printed(module))

    def test_idioms_get_their_instructions(self):
        self.write("idioms.c", "\n".join(text.replace("f(", f"f{number}(", 1)
                                         for number, text in enumerate(IDIOMS.values())))
        listing = self.listing(self.optimized(self.bitcode("idioms.c")))
        functions = dict(re.findall(r"<f(\d+)>:\n(.*?)(?:\n\n|\Z)", listing, re.DOTALL))
        for number, pattern in enumerate(IDIOMS):
            self.assertRegex(functions[str(number)], pattern)

    def test_a_debugger_sees_inlined_frames(self):
        self.optimized(self.bitcode(self.write("inlined.c", INLINED), "-g"), "-g")
        self.call("llvm-dwarfdump-19", "--verify", "program.o")
        call = re.search(r"(\w+):\s+R_AARCH64_CALL26\s+abort", self.listing("program.o"))
        frames = self.call("llvm-symbolizer-19", "-e", "program.o", f"0x{call[1]}").stdout
        self.assertRegex(frames, r"inner\n.*inlined.c:3:\d+\nouter\n.*inlined.c:6:")

    def test_no_accesses_are_joined_where_each_must_be_aligned(self):
        source = self.write("bytes.c", "int f(unsigned char *p) { return p[0] | p[1] << 8; }")
        self.assertIn("ldrh", self.listing(self.optimized(self.bitcode(source))))
        for backend in [[], ["--backend", "direct"]]:
            strict = self.optimized("program.bc", "--features", "+strict-align", *backend)
            self.assertNotIn("ldrh", self.listing(strict))


if __name__ == "__main__":
    skip_unless_runnable(TARGET)
    unittest.main()
