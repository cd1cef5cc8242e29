"""Runs the compiler under test on files and on source text."""
import os
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
HAS_LLVM = os.environ.get("TENON_LLVM", "1") == "1"
DIRECT = [["--backend", "direct"]]
LLVM = [["--backend", "llvm"]] if HAS_LLVM else []
BACKENDS = DIRECT + LLVM
MODES = BACKENDS + [backend + ["-O1"] for backend in DIRECT]
MODES += [backend + ["-O2"] for backend in LLVM]


def run(*command, **options):
    words = [str(word) for word in command]
    return subprocess.run(words, capture_output=True, text=True, errors="replace", timeout=120,
                          **options)


def tenon(*arguments, **options):
    return run(os.environ["TENON"], *arguments, **options)


def tenon_on(source, command, *arguments, **options):
    """Diagnostics name the source `case.zig`."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "case.zig").write_text(source)
        return tenon(command, "case.zig", *arguments, cwd=folder, **options)
