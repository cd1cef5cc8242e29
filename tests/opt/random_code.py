#!/usr/bin/env python3
"""Compare the optimiser with another compiler on random programs.

Each program means the same on every target, so what it should print comes from this machine: from
gcc for C, and from clang's -O0 for LLVM IR. The words after "--" are options for `tenon build`.
"""
import argparse
import subprocess
import sys
import tempfile
from itertools import zip_longest
from pathlib import Path

import random_loops
import random_patterns

HERE = Path(__file__).resolve().parent
sys.path += [str(HERE.parent / "cross"), str(HERE.parent / "import")]

import csmith  # noqa: E402
from targets import CLANG, TARGETS, run_program, run_tool, skip_unless_runnable  # noqa: E402

C_FLAGS = ["-w", "-fno-strict-aliasing", "-ffp-contract=off", "-fsigned-char",
           "-I/usr/include/csmith"]


def through_c(target, source):
    module = source.with_suffix(".bc")
    run_tool(*target.clang, *C_FLAGS, "-O2", "-fPIC", "-Xclang", "-disable-llvm-passes",
             "-emit-llvm", "-c", source, "-o", module)
    return module


def printed_by(source, *compiler):
    run_tool(*compiler, source, "-lm", "-o", source.with_suffix(".host"))
    return subprocess.run([source.with_suffix(".host")], capture_output=True, text=True).stdout


# Each kind gives a module for the target, and what that should print: nothing if it never ends.


def loops(target, seed, folder):
    source = folder / "loops.c"
    source.write_text(random_loops.program(seed))
    return through_c(target, source), printed_by(source, "gcc", *C_FLAGS)


def patterns(target, seed, folder):
    source = folder / "patterns.ll"
    source.write_text(random_patterns.program(seed))
    return source, printed_by(source, CLANG, "-w", "-fno-global-isel")  # which errs on AArch64


def smith(target, seed, folder):
    expected = csmith.prepare(seed, folder, None)
    return through_c(target, folder / f"{seed}.c"), expected


KINDS = {"loops": loops, "patterns": patterns, "csmith": smith}


def differences(arguments, kind, seed, folder):
    """None if the program is of no use."""
    target, program = TARGETS[arguments.target], folder / "program"
    module, expected = KINDS[kind](target, seed, folder)
    if not expected:
        return None
    run_tool(arguments.tenon, "build", module, "-O1", "--backend", "direct", "--target",
             target.triple, *arguments.options, "-o", program)
    done = run_program(target, program)
    wrong = [f"{found} in place of {wanted}" for wanted, found
             in zip_longest(expected.splitlines(), done.stdout.splitlines()) if found != wanted]
    return wrong + [f"status {done.returncode}"] * (done.returncode != 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tenon", default="build/tenon")
    parser.add_argument("--target", default="x86_64-linux-gnu", choices=TARGETS)
    parser.add_argument("--kinds", default=",".join(KINDS), help="by default, all of %(default)s")
    parser.add_argument("--seed", type=int, default=1, help="the first")
    parser.add_argument("--count", type=int, default=3, help="of seeds for each kind")
    parser.add_argument("options", nargs="*")
    arguments = parser.parse_args()
    skip_unless_runnable(TARGETS[arguments.target])
    tried = wrong = 0
    with tempfile.TemporaryDirectory() as folder:
        for kind in arguments.kinds.split(","):
            for seed in range(arguments.seed, arguments.seed + arguments.count):
                found = differences(arguments, kind, seed, Path(folder))
                tried, wrong = tried + (found is not None), wrong + bool(found)
                if found:
                    print(f"{kind}, seed {seed}:", *found[:5], sep="\n  ", flush=True)
    print(f"{tried} programs, {wrong} wrong")
    return 1 if wrong or not tried else 0


if __name__ == "__main__":
    sys.exit(main())
