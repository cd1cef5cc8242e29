"""apart_on_windows.py BUILDER: a program throws, and a library with its own runtime collects."""

import sys
import tempfile
from pathlib import Path

from programs import prints
from targets import TARGETS, run_tool, skip_unless_runnable

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ["tests/roots/collector.c", "runtime/roots.c", "runtime/root_table.c",
           "runtime/thrown_roots.c"]


def main() -> int:
    target = TARGETS["x86_64-windows-gnu"]
    skip_unless_runnable(target)
    with tempfile.TemporaryDirectory(prefix="tenon-roots-") as folder:
        library, program = Path(folder) / "collector.dll", Path(folder) / "program.exe"
        run_tool("x86_64-w64-mingw32-gcc", "-shared", "-static-libgcc", f"-I{ROOT}",
                 f"-I{ROOT}/include", *(ROOT / source for source in SOURCES), "-o", library)
        wanted = run_tool(sys.argv[1], target.triple, "O0", program, library)
        return 0 if prints(target, program, wanted, "a collector in a library") else 1


if __name__ == "__main__":
    sys.exit(main())
