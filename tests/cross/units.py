"""units.py TARGET: a program of several units is the same with any -j, links, and runs."""

import os
import re
import sys
import tempfile
from pathlib import Path

from targets import HERE, TARGETS, run_program, run_tool, skip_unless_runnable


def build(target, source, output, *options):
    tenon = os.environ["TENON"]
    run_tool(tenon, "build", source, "--target", target.triple, "-o", output, *options)
    return output.read_bytes()


def check(target, folder):
    source, program = folder / "large.zig", folder / f"large{target.executable_suffix}"
    run_tool(sys.executable, HERE / "../../bench/workload.py", folder / "large", "--units", "120")
    run_tool("cc", folder / "large.c", "-o", folder / "from-c")
    # The functions that units share get names that a linker's directive cannot hold as they are.
    source.write_text(re.sub(r"\b(group|run)\d+", r'@"\g<0> \\"a, b\\""', source.read_text()))

    if build(target, source, program, "-g", "-j1") != build(target, source, program, "-g", "-j3"):
        sys.exit("the program's bytes depend on -j, or on the run")
    expected, printed = run_tool(folder / "from-c"), run_program(target, program).stdout
    if printed != expected:
        sys.exit(f"it printed {printed!r}, not {expected!r}")


if __name__ == "__main__":
    skip_unless_runnable(TARGETS[sys.argv[1]])
    with tempfile.TemporaryDirectory() as scratch:
        check(TARGETS[sys.argv[1]], Path(scratch))
