"""Whole programs print what clang's own build of each prints."""

import os
import re
import unittest

from support import CLANG, HERE, TENON, UNOPTIMIZED, CommandTest, make_both_sides

LIBRARIES = ["-lstdc++", "-lm"]

HOST = os.environ["TENON_HOST"].split("-")[0]

MACHINE = {"x86_64": """\
#include <emmintrin.h>
int main(void) {
    int sum = 4, step = 3;
    __asm__("addl %2, %0; incl %1" : "+r"(sum), "+m"(step) : "ri"(step) : "cc");
    return sum + step + _mm_cvtsd_si32(_mm_set_sd(sum * 4.01));
}
""", "aarch64": """\
#include <arm_neon.h>
int main(void) {
    int sum = 4, step = 3;
    __asm__("add %w0, %w0, %w2; str %w3, %1" : "+r"(sum), "=Q"(step) : "rI"(step), "r"(4) : "cc");
    return sum + step + vaddvq_s32(vdupq_n_s32(sum));
}
"""}[HOST]

CALL_WITH_40 = {"x86_64": "mov $40, %edi; jmp plus_two@PLT", "aarch64": "mov w0, 40; b plus_two"}
OUTER_ASSEMBLY = r"""
__asm__(".globl answer\nanswer:\n.cfi_startproc\nCALL\n.cfi_endproc");
int answer(void);
int plus_two(int n) { return n + 2; }
int main(void) { return answer(); }
""".replace("CALL", CALL_WITH_40[HOST])

INLINED = """\
void abort(void);
static inline void inner(int n) {
    if (n) abort();
}
int main(int count, char **words) {
    inner(count);
}
"""

PROMISES = """\
struct S { int n; float f; int items[4]; };
void use(int *) __attribute__((nothrow));
int f(struct S *restrict s, long i) {
    int local[9];
    use(local);
    if (__builtin_expect(s->n, 0)) s->f = 1;
    return s->items[i] + 1;
}
"""


class Programs(CommandTest):
    def bitcode(self, source, *options):
        self.call(*CLANG, *options, "-emit-llvm", "-c", source, "-o", "program.bc")
        return "program.bc"

    def expected_of(self, source):
        self.call(*CLANG, source, *LIBRARIES, "-o", "expected")
        return self.call("./expected").stdout

    def check_program(self, name):
        source = HERE / "samples" / name
        expected = self.expected_of(source)
        for made, ways in [(["-O0", "-g"], [["-g"]]), (["-O2", "-g"], [[], ["-O1", "-g"]]),
                           (UNOPTIMIZED, [["-O1"], ["-O2"], ["--backend", "llvm"]])]:
            program = self.bitcode(source, *made)
            for way in ways:
                with self.subTest(made=made, way=way):
                    self.assert_prints(expected, TENON, "run", program, *way, *LIBRARIES)
        self.tenon("build", program, *LIBRARIES)
        self.assert_prints(expected, "./program")

    def test_c(self):
        self.check_program("features.c")

    def test_cpp(self):
        self.check_program("objects.cpp")

    def test_text(self):
        source = HERE / "samples/shapes.ll"
        expected = self.expected_of(source)
        for level in ["-O0", "-O1", "-O2"]:
            self.assert_prints(expected, TENON, "run", source, level)

    def test_text_as_an_editor_saves_it(self):
        text = "\ufeffdefine i32 @main() {\r\n  ret i32 7\r\n}"
        self.tenon("run", self.write("saved.ll", text), status=7)

    def test_calls_to_and_from_clangs_code(self):
        expected = self.expected_of(HERE / "samples/features.c")
        make_both_sides(self)
        for ours, theirs in [("callees.bc", "callers.bc"), ("callers.bc", "callees.bc")]:
            self.tenon("build", ours, "--emit", "obj", "-o", "ours.o")
            self.call(*CLANG, "ours.o", theirs, "-lm", "-o", "mixed")
            self.assert_prints(expected, "./mixed")

    def test_assembly_and_the_machines_intrinsics(self):
        self.tenon("run", self.bitcode(self.write("machine.c", MACHINE)), status=7 + 4 + 28)

    def test_assembly_outside_a_function(self):
        program = self.bitcode(self.write("outer.c", OUTER_ASSEMBLY))
        for level in ["-O0", "-O2"]:
            self.tenon("build", program, level)
            self.call("./program", status=42)
        self.assert_fails("answer", "run", program)

    def test_lines_and_inlined_calls(self):
        self.tenon("build", self.bitcode(self.write("lines.c", INLINED), "-O2", "-g"), "-g")
        trace = self.call("gdb", "-nx", "-batch", "-ex", "run", "-ex", "bt", "./program").stdout
        self.assertRegex(trace, r"inner \(\) at \S*lines.c:3\n.*main \(\) at \S*lines.c:6")

    def test_promises_are_kept_for_an_optimiser_alone(self):
        program = self.bitcode(self.write("promises.c", PROMISES), *UNOPTIMIZED)
        rich, bare = [self.tenon("build", program, level, "--emit", "ir", "-o", "-").stdout
                      for level in ["-O1", "-O0"]]
        for word in ["alias_class", "slot_begin", "slot_end", r"add\.i32 .*\["]:
            self.assertRegex(rich, word)
            self.assertIsNone(re.search(word, bare))
        lowered = self.tenon("build", program, "--emit", "llvm", "-o", "-").stdout
        self.assertIn("branch_weights", lowered)

    def test_the_triple_is_the_default_target(self):
        program = self.bitcode(self.write("one.c", "int one(void) { return 1; }"),
                               "--target=s390x-linux-gnu")
        for options in [[], ["--cpu", "z14"]]:
            self.tenon("build", program, "--emit", "obj", *options)
            self.assertIn("S/390", self.call("readelf", "-h", "program.o").stdout)
        self.assert_fails("it is for s390x", "run", program)
        self.assert_fails("the target is riscv64", "check", program, "--target", "riscv64-linux")

    def test_a_shared_library_and_its_depfile(self):
        self.tenon("build", self.bitcode(self.write("one.c", "int one(void) { return 41; }")),
                   "--emit", "shared", "-MF", "rule.d")
        self.assertEqual(self.read("rule.d"), b"libprogram.so: program.bc\n")
        user = self.write("user.ll", "declare i32 @one()\ndefine i32 @main() {\n"
                                     "%n = call i32 @one()\nret i32 %n\n}\n")
        self.tenon("run", user, "-L.", "-lprogram", status=41)


if __name__ == "__main__":
    unittest.main()
