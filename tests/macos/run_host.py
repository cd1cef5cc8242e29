#!/usr/bin/env python3
"""run_host.py TRIPLE BUILD: runs the library that is built there for a Mac, under the stand-in."""

import os
import sys
import tempfile
from pathlib import Path

from mac import HERE, ROOT, prepare
from targets import run_program, run_tool


def main() -> int:
    with tempfile.TemporaryDirectory(prefix="tenon-mac-") as name:
        mac, built = prepare(sys.argv[1], Path(name)), Path(sys.argv[2]).resolve()
        roots = [ROOT / f"tests/roots/{part}.c" for part in ("program", "cases", "collector")]
        run_tool(*mac.clang, "-fuse-ld=lld", f"-I{ROOT}", f"-I{ROOT}/include", HERE / "hosts/jit.c",
                 *roots, built / "libtenon.dylib", "-o", Path(name, "jit"))
        Path(name, "libtenon.0.dylib").symlink_to(built / "libtenon.dylib")
        # The two tell the unwinder of their code in different ways.
        for version in "11", "15":
            os.environ["MACOS_VERSION"] = version
            done = run_program(mac, Path(name, "jit"))
            if done.returncode or done.stdout != "done\n":
                sys.exit(f"macOS {version}, status {done.returncode}:\n{done.stdout}{done.stderr}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
