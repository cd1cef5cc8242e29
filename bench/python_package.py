"""The Python package beside llvmlite. bench/python/rounds.py has the work, and times itself."""

import os
import zipfile
from pathlib import Path
from typing import Iterator

from measure import Bench, Cost, Job, Row

HERE = Path(__file__).resolve().parent
PYTHON = os.environ.get("PYTHON") or "/usr/bin/python3"  # Debian's llvmlite is for this one


def install(bench: Bench) -> None:
    if not (bench.folder / "site").exists():
        printed = bench.run([PYTHON, HERE.parent / "bindings/python/wheel_backend.py", bench.build])
        with zipfile.ZipFile(printed.splitlines()[-1]) as wheel:
            wheel.extractall(bench.folder / "site")


def timed(bench: Bench, label: str, side: str, *words: object) -> Job:
    command = [
        "env", "PYTHONPATH=site", PYTHON,
        str(HERE / "python/rounds.py"), side, *map(str, words)]
    return Job(label, bench, command, is_peer=side == "llvmlite",
               read_cost=lambda printed: Cost(*map(float, printed.split())))


def python(bench: Bench) -> Iterator[Row]:
    """From Python: building and compiling a function of 200 operations, and one call"""
    install(bench)
    rows = [(f"{work}, at `-O{level}`", work, level, bench.scaled(200))
            for work in ("arithmetic", "branches") for level in (0, 1)]
    rows += [
        (f"a call with {work}", work, 0, bench.scaled(200_000)) for work in ("numbers", "array")]
    for label, *words in rows[3:5] if bench.smoke else rows:
        theirs = timed(bench, "llvmlite", "llvmlite", *words)
        yield Row(timed(bench, label, "tenon", *words), theirs)
