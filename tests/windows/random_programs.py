"""random_programs.py BUILDER FIRST COUNT: random programs from both tiers, beside their twins."""

import re
import sys
import tempfile
from pathlib import Path

from mingw import HERE, ROOT, TARGET, compile_c, link, output_of, stepper
from targets import run_tool, skip_unless_runnable

# The twins' reference has glibc's names for what MinGW keeps in libquadmath.
QUAD_FUNCTIONS = """sqrt sin cos tan exp exp2 log log2 log10 floor ceil trunc round fabs fmod fmin
                    fmax fma copysign""".split()
QUAD_NAMES = ["-includequadmath.h", *(f"-D{name}f128={name}q" for name in QUAD_FUNCTIONS)]
RUNTIME = [ROOT / f"runtime/{name}.c" for name in ("exception", "personality", "trampoline")]


def main():
    builder, first, count = sys.argv[1:]
    skip_unless_runnable(TARGET)
    with tempfile.TemporaryDirectory(prefix="tenon-windows-") as name:
        folder = Path(name)
        run_tool(builder, folder, first, count)
        before, after = stepper(folder)
        support = compile_c(folder, HERE / "guest/random.c", ROOT / "tests/random/reference.c",
                            folder / "twins.c", *RUNTIME, flags=("-w", *QUAD_NAMES))
        output = output_of(link("GNU ld", folder / "random.exe", before,
                                *sorted(folder.glob("program_*.o")), after, *support,
                                "-static", "-lquadmath"))
    print(output, end="")
    return not re.fullmatch(rf"{count} programs agree\n[1-9]\d{{3,}} instructions unwind\n", output)


if __name__ == "__main__":
    sys.exit(main())
