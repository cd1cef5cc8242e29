"""What cannot be imported is an error that says why, and never a crash."""

import random
import subprocess
import unittest

from support import CLANG, HERE, TENON, CommandTest


def function(body, before=""):
    return f"{before}\ndefine void @f(ptr %p) {{\n{body}\nret void\n}}\n"


UNSUPPORTED = [
    (function("%x = load bfloat, ptr %p"), "in function 'f': a value of type bfloat"),
    (function("%x = load <vscale x 2 x i8>, ptr %p"), "in function 'f': the type <vscale"),
    (function("%x = addrspacecast ptr %p to ptr addrspace(256)"), "'f': '%x = addrspacecast"),
    (function("%x = atomicrmw uinc_wrap ptr %p, i32 1 monotonic"), "'f': '%x = atomicrmw uinc"),
    (function("%x = call i32 @llvm.smul.fix.i32(i32 1, i32 2, i32 3)"),
     "in function 'f': the intrinsic llvm.smul.fix.i32 is not supported"),
    (function("call void @llvm.trap.i8()", "declare void @llvm.trap.i8()"), "does not know"),
    (function("call ghccc void %p()"), "in function 'f': calling convention 10"),
    (function("call void %p(ptr nest %p)"), "in function 'f': the attribute 'nest'"),
    (function('call void %p() ["deopt"()]'), "in function 'f': a call with an operand bundle"),
    (function("%x = load [70000 x i8], ptr %p"), "a value of type [70000 x i8]"),
    (function("call {i64, i64, i64} @g()", "declare {i64, i64, i64} @g()"), "the import 'g'"),
    (function("%x = load atomic i64, ptr %p monotonic, align 4"), "in function 'f': an atomic"),
    (function("", "@i = ifunc void (), ptr @r\ndefine ptr @r() { ret ptr @f }"), "the ifunc 'i'"),
    ("@a = external global i8\n@b = global i32 ptrtoint (ptr @a to i32)", "in global 'b'"),
    ('target triple = "mips-linux-gnu"', "mips"),
    ('target datalayout = "E"', "its data layout is not that of"),
]

UNDOMINATED = function("%x = add i32 %y, 1\n%y = add i32 1, 1")


class Refusals(CommandTest):
    def test_constructs(self):
        for text, message in UNSUPPORTED:
            with self.subTest(message):
                self.assert_fails(message, "check", self.write("input.ll", text))

    def test_what_fails_the_verifier(self):
        self.write("bad.ll", UNDOMINATED)
        self.call("llvm-as-19", "-disable-verify", "bad.ll")
        for name in ["bad.ll", "bad.bc"]:
            self.assert_fails("function 'f' fails LLVM's verifier: Instruction does not dominate",
                              "build", name)

    def test_what_is_no_ir(self):
        self.assert_fails("line 2:1: expected top-level", "check", self.write("a.ll", "\nhello"))
        self.assert_fails("it is empty", "check", self.write("a.bc", ""))
        self.assert_fails("neither LLVM's bitcode nor", "check", self.write("a.bc", "\x7fELF\0"))
        self.assert_fails("cannot read 'none.bc'", "check", "none.bc")

    def test_usage(self):
        name = self.write("a.ll", function(""))
        self.assert_fails("has no function 'main'", "run", name)
        self.assert_fails("cannot load '-lnone'", "run", name, "-lnone")
        self.assert_fails("is only for 'build', 'run' and 'check'", "test", name, status=2)
        self.assert_fails("only the first file", "build", name, "b.bc", status=2)
        self.assert_fails("one of the inputs", "build", name, "--emit", "llvm")

    def test_damaged_bitcode(self):
        self.call(*CLANG, "-O1", "-emit-llvm", "-c", HERE / "samples/features.c", "-o", "a.bc")
        sound, chance, refused = self.read("a.bc"), random.Random(1), 0
        for attempt in range(25):
            damaged = bytearray(sound if attempt % 8 else sound[:chance.randrange(len(sound))])
            for _ in range(3):
                damaged[chance.randrange(len(damaged))] ^= 1 << chance.randrange(8)
            (self.folder / "b.bc").write_bytes(damaged)
            done = subprocess.run([TENON, "check", "b.bc"], cwd=self.folder, capture_output=True)
            self.assertIn(done.returncode, (0, 1), done.stderr)
            self.assertEqual(done.returncode == 1, b"error: " in done.stderr)
            refused += done.returncode
        self.assertGreater(refused, 10)


if __name__ == "__main__":
    unittest.main()
