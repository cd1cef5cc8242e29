"""A program large enough for several of LLVM's units still makes one sound object."""

import re

from harness import CommandTest


class Units(CommandTest):
    def build_object(self, *options):
        report = self.tenon("build", "large.zig", "--emit=obj", "--time-report", *options).stderr
        self.assertGreater(int(re.search(r"units: (\d+)", report)[1]), 1)
        return self.read("large.o")

    def check_object(self, units, *options):
        expected = self.workload(units)
        self.assertTrue(self.build_object("-j1", *options) == self.build_object("-j3", *options))
        self.assert_prints("main\n", "nm", "-gj", "--defined-only", "large.o")
        self.assertNotIn(".tn.", self.call("nm", "large.o").stdout)
        for linker in (["cc"], ["clang-19", "-fuse-ld=lld"]):
            self.assertEqual(self.call(*linker, "large.o", "-o", "large").stderr, "")
            self.assert_prints(expected, "./large")

    def test_unoptimised_with_debug_information(self):
        self.check_object(120, "-g", "--backend", "llvm")
        for name in ("large.o", "large"):
            self.call("llvm-dwarfdump-19", "--verify", name)
        frames = self.call("readelf", "--debug-dump=frames", "large.o").stdout
        functions = self.call("readelf", "--syms", "--wide", "large.o").stdout
        self.assertEqual(frames.count(" FDE "), functions.count(" FUNC "))
        self.assertNotIn("ZERO terminator", frames)

    def test_optimised(self):
        self.check_object(50, "-O2")
