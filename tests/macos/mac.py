#!/usr/bin/env python3
"""mac.py TRIPLE SCRIPT [ARGUMENT...]: runs a script of tests/cross as if that Mac's programs ran.

They are linked against the headers and the list of libSystem's names that Zig carries, and run by
loader/, under QEMU for arm64. Zig also carries the source of Apple's unwinder, which the loader
gets. That tries the convention and the files, and nothing else of macOS.
TENON_MODES may name other ways to compile than the direct back end's two, such as "O0 O2"."""

import dataclasses
import os
import platform
import runpy
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
sys.path.insert(0, str(HERE.parent / "cross"))
from targets import CLANG, TARGETS, Target, run_tool, skip_unless_runnable  # noqa: E402


class Mac(Target):
    @property
    def modes(self):
        return os.environ.get("TENON_MODES", "direct direct-O1").split()

    @property
    def linux(self):
        return self.triple.replace("apple-macos", "linux-gnu")

    @property
    def lld(self):
        return ["ld64.lld-19", "-arch", self.clang_triple.partition("-")[0], "-platform_version",
                "macos", "11", "11", "-fatal_warnings", "-syslibroot", os.environ["SDKROOT"],
                "-lSystem"]

    @property
    def zig(self):
        return [find_zig() / "bin/zig", "cc", "-target", self.triple.replace("-apple", ""),
                "-fno-sanitize=undefined", "-rtlib=none"]

    def with_loader(self, path, *more):
        """`more` are sources and options of what the loader is to offer besides libSystem."""
        run_tool(CLANG, f"--target={self.linux}", "-fuse-ld=lld", "-rdynamic",
                 *sorted(path.parent.glob("loader-parts/*.o")), *more, "-Wl,--no-as-needed", "-lm",
                 "-lgcc_s", "-o", path)
        return dataclasses.replace(self, runner=(*emulator(self.linux), str(path)))


def emulator(linux):
    machine = linux.partition("-")[0]
    return () if machine == platform.machine() else (f"qemu-{machine}", "-L", f"/usr/{linux}")


def find_zig():
    found = subprocess.run([ROOT / "tools/conda-tool", "zig=0.15.2"], stdout=subprocess.PIPE,
                           text=True, check=False)
    if found.returncode:
        print("skipped: Zig, which carries macOS's headers, cannot be had")
        sys.exit(1 if os.environ.get("CI") or os.environ.get("TENON_REQUIRE_CROSS") else 77)
    return Path(found.stdout.strip())


def make_sdk(folder):
    libc = find_zig() / "lib/zig/libc"
    (folder / "usr/lib").mkdir(parents=True)
    (folder / "usr/include").symlink_to(libc / "include/any-macos-any")
    shutil.copy(libc / "darwin/libSystem.tbd", folder / "usr/lib")
    os.environ["SDKROOT"] = str(folder)


def compile_each(compiler, sources, folder):
    """Gives the objects."""
    def compile_one(source):
        run_tool(*compiler, "-c", source, "-o", folder / f"{source.stem}.o")
        return folder / f"{source.stem}.o"

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(compile_one, sources))


def compile_loader(linux, folder):
    """Apple's unwinder takes the place of libgcc's, for Linux's libraries too."""
    unwinder = find_zig() / "lib/zig/libunwind"
    (folder / "mach-o").mkdir(parents=True)
    (folder / "mach-o/dyld.h").write_text(
        'struct mach_header;\nextern "C" void _dyld_register_func_for_remove_image(...);\n')
    (folder / "AvailabilityMacros.h").touch()
    (folder / "apple.cpp").write_text('#define __APPLE__ 1\n#include "src/libunwind.cpp"\n')
    compile_each([CLANG, f"--target={linux}", "-D_GNU_SOURCE", "-DNDEBUG", "-fno-exceptions",
                  "-fno-rtti", "-fPIC", f"-I{unwinder}", f"-I{unwinder}/include", f"-I{folder}"],
                 [folder / "apple.cpp", *unwinder.glob("src/UnwindLevel1*.c"),
                  *unwinder.glob("src/*.S"), *HERE.glob("loader/*.c")], folder)


def prepare(triple, folder):
    """From then on TARGETS has it as one that runs."""
    mac = Mac(**dataclasses.asdict(TARGETS[triple]))
    skip_unless_runnable(dataclasses.replace(mac, runner=emulator(mac.linux)))
    make_sdk(folder / "sdk")
    compile_loader(mac.linux, folder / "loader-parts")
    TARGETS[triple] = mac.with_loader(folder / "loader")
    return TARGETS[triple]


def run_script(script, *arguments):
    """Gives its status."""
    words, sys.argv = sys.argv, [str(word) for word in (script, *arguments)]
    try:
        runpy.run_path(str(script), run_name="__main__")
    except SystemExit as ending:
        return ending.code
    finally:
        sys.argv = words
    return 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="tenon-mac-") as name:
        prepare(sys.argv[1], Path(name))
        sys.exit(run_script(*sys.argv[2:]))
