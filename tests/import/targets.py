"""Bitcode for other machines, run under QEMU beside clang's own build of it."""

import unittest

from support import CLANG, CommandTest, make_both_sides

EMULATORS = {"aarch64-linux-gnu": "aarch64", "riscv64-linux-gnu": "riscv64",
             "arm-linux-gnueabihf": "arm", "i686-linux-gnu": "i386", "s390x-linux-gnu": "s390x"}


class Targets(CommandTest):
    def printed(self, triple, *inputs):
        self.call(*CLANG, f"--target={triple}", "-fuse-ld=lld", "-static", *inputs, "-lm")
        return self.call(f"qemu-{EMULATORS[triple]}", "./a.out").stdout

    def test_calls_to_and_from_clangs_code(self):
        for triple in EMULATORS:
            with self.subTest(triple):
                make_both_sides(self, f"--target={triple}")
                expected = self.printed(triple, "callers.bc")
                for ours, theirs in [("callees.bc", "callers.bc"), ("callers.bc", "callees.bc")]:
                    self.tenon("build", ours, "--emit", "obj", "-o", "ours.o")
                    self.assertEqual(self.printed(triple, "ours.o", theirs), expected)


if __name__ == "__main__":
    unittest.main()
