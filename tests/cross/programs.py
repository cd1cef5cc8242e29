#!/usr/bin/env python3
"""Builds whole programs for a target, and runs them.

    programs.py TARGET SOURCE...   with the tenon command; each prints its NAME.out
    programs.py TARGET BUILDER     with a tool on the library, which prints what its program should
"""

import os
import sys
import tempfile
from pathlib import Path

from targets import HERE, TARGETS, Target, run_program, run_tool, skip_unless_runnable

LEVELS = ["O0", "O2"]


def prints(target: Target, program: Path, wanted: str, label: str) -> bool:
    done = run_program(target, program)
    if done.returncode == 0 and done.stdout + done.stderr == wanted:
        return True
    print(f"{target.triple}: {label} ended with status {done.returncode}, and printed\n"
          f"{done.stdout}{done.stderr}in place of\n{wanted}")
    return False


def run_builder(target: Target, program: Path, builder: Path) -> list[bool]:
    support = HERE / "extras/support.c"
    return [prints(target, program, run_tool(builder, target.triple, mode, program, support),
                   f"{builder.name} at {mode}") for mode in target.modes]


def run_sources(target: Target, program: Path, sources: list[Path]) -> list[bool]:
    results = []
    for source in sources:
        c_files = [path for path in [source.with_suffix(".c")] if path.exists()]
        for level in LEVELS:
            run_tool(os.environ["TENON"], "build", source, *c_files, "--target", target.triple,
                     f"-{level}", "-o", program)
            wanted = source.with_suffix(".out").read_text()
            results.append(prints(target, program, wanted, f"{source.name} at {level}"))
    return results


def main() -> int:
    target, what = TARGETS[sys.argv[1]], [Path(word).resolve() for word in sys.argv[2:]]
    skip_unless_runnable(target)
    with tempfile.TemporaryDirectory(prefix="tenon-cross-") as folder:
        program = Path(folder) / f"program{target.executable_suffix}"
        if what[0].suffix in (".zig", ".tn"):
            results = run_sources(target, program, what)
        else:
            results = run_builder(target, program, what[0])
    print(f"{target.triple}: {results.count(True)} of {len(results)} programs ran as they should")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
