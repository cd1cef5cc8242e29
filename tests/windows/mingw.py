"""MinGW's compiler, and the two linkers that take its objects."""

import os
import subprocess
from pathlib import Path

from targets import TARGETS, run_program, run_tool

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
TARGET = TARGETS["x86_64-windows-gnu"]
GCC = ["x86_64-w64-mingw32-gcc", f"-I{ROOT}", f"-I{ROOT}/include", f"-I{ROOT}/src"]
LINKERS = ["GNU ld", "lld"]


def compile_c(folder, *sources, flags=("-O1",)):
    objects = [folder / f"{source.parent.name}_{source.stem}.o" for source in sources]
    for source, path in zip(sources, objects):
        run_tool(*GCC, *flags, "-c", source, "-o", path)
    return objects


def link(linker, output, *inputs):
    driver = GCC[:1]
    if linker.startswith("lld"):
        libgcc = os.path.dirname(run_tool(*driver, "-print-libgcc-file-name"))
        driver = [*TARGET.clang, f"-fuse-ld={linker}", f"-L{libgcc}"]
    done = subprocess.run([*driver, "-static-libgcc", *inputs, "-o", output], capture_output=True,
                          text=True, check=False)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr[:4000]
    return output


def stepper(folder):
    """The objects that Tenon's code is linked between."""
    return compile_c(folder, HERE / "guest/before.c", HERE / "guest/stepper.c")


def output_of(program):
    done = run_program(TARGET, program)
    assert done.returncode == 0, f"status {done.returncode}:\n{done.stdout}{done.stderr}"
    return done.stdout
