#!/usr/bin/env python3
"""language.py TARGET BUILD_TESTS FILE [LEVEL]: builds the tests in FILE, and runs them."""

import re
import sys
import tempfile
from pathlib import Path

from targets import TARGETS, run_program, run_tool, skip_unless_runnable


def main() -> int:
    target, builder, source = TARGETS[sys.argv[1]], sys.argv[2], sys.argv[3]
    level = sys.argv[4] if len(sys.argv) > 4 else "O0"
    skip_unless_runnable(target)
    with tempfile.TemporaryDirectory(prefix="tenon-cross-") as folder:
        program = Path(folder) / f"tests{target.executable_suffix}"
        run_tool(builder, target.triple, level, source, program)
        done = run_program(target, program)
    print(f"{target.triple}: {done.stderr}", end="")
    passed = re.fullmatch(r"All [1-9]\d+ tests passed\.\n", done.stderr)
    return 0 if passed and done.returncode == 0 else 1


if __name__ == "__main__":
    sys.exit(main())
