"""What the importer's tests share. Clang 19's bitcode suits each LLVM that Tenon can load."""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "cli"))

from harness import TENON, CommandTest  # noqa: E402

CLANG = ["clang-19", "-w", "-fPIC", "-ffp-contract=off"]
UNOPTIMIZED = ["-O2", "-Xclang", "-disable-llvm-passes"]
CALLEES = ["doubled", "turned", "crowded", "squared", "narrowed", "summed"]

__all__ = ["CLANG", "HERE", "TENON", "UNOPTIMIZED", "CommandTest", "make_both_sides"]


def make_both_sides(test, *options):
    """Makes callees.bc, whose functions take the place of the weak ones in callers.bc."""
    command = [*CLANG, *options, "-emit-llvm", "-c", HERE / "samples/features.c"]
    test.call(*command, "-DAPART=__attribute__((weak))", "-o", "callers.bc")
    test.call(*command, "-o", "all.bc")
    chosen = [f"--func={name}" for name in CALLEES]
    test.call("llvm-extract-19", *chosen, "all.bc", "-o", "callees.bc")
