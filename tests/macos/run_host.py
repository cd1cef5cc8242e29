#!/usr/bin/env python3
"""run_host.py TRIPLE BUILD: runs the library that is built there for a Mac, under the stand-in."""

import os
import sys
import tempfile
from pathlib import Path

from mac import HERE, ROOT, Mac, compile_each, prepare
from targets import run_program, run_tool


def check_command(mac: Mac, tenon: Path) -> None:
    program = ROOT / "tests/cli/options.zig"
    said = run_tool(*mac.runner, tenon, "run", program, "--", "-b", "-a", "c")
    if said != "b a c\n":
        sys.exit(f"getopt has not started afresh for a program that is run: {said}")


def check_archive(mac: Mac, runtime: Path, host: Path) -> None:
    """An archive gives a link only the members that it asks for."""
    run_tool(*mac.lld, "-dylib", "-dead_strip", "-u", "_tn_library_open", runtime, "-o", host)
    if "__tenon_thread1" not in run_tool("llvm-otool-19", "-l", host):
        sys.exit("a host that opens libraries leaves it to them to make the runtime's key")


def main() -> int:
    with tempfile.TemporaryDirectory(prefix="tenon-mac-") as name:
        mac, built = prepare(sys.argv[1], Path(name)), Path(sys.argv[2]).resolve()
        roots = [ROOT / f"tests/roots/{part}.c" for part in ("program", "cases", "collector")]
        objects = compile_each([*mac.clang, f"-I{ROOT}", f"-I{ROOT}/include"],
                               [HERE / "hosts/jit.c", *roots], Path(name))
        Path(name, "libtenon.0.dylib").symlink_to(built / "libtenon.dylib")
        # A JIT tells the two versions' unwinders of its code in different ways.
        for version, library in ("11", "libtenon.a"), ("15", "libtenon.dylib"):
            run_tool(*mac.lld, *objects, built / library, "-o", Path(name, "jit"))
            os.environ["MACOS_VERSION"] = version
            done = run_program(mac, Path(name, "jit"))
            if done.returncode or done.stdout != "done\n":
                sys.exit(f"macOS {version}, status {done.returncode}:\n{done.stdout}{done.stderr}")
        check_archive(mac, built / "libtenon-runtime.a", Path(name, "host"))
        if sys.argv[1].startswith("aarch64"):  # the Mac for which the command is built
            check_command(mac, built / "tenon")
    return 0


if __name__ == "__main__":
    sys.exit(main())
