#!/usr/bin/env python3
"""tidy.py FILE...: runs clang-tidy on those of the files that build/ compiles, once on each.

A clean result is remembered in the user's cache, under a hash of all that it depended on."""

import functools
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tenon/tidy"
TIDY = ["clang-tidy-19", "--quiet"]
CLANG_FLAGS = ["-Wno-ignored-optimization-argument", "-fno-caret-diagnostics"]


def run(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=ROOT / "build", text=True, errors="replace", check=False,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


@functools.cache
def digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


@functools.cache
def version() -> str:
    return run(*TIDY, "--version").stdout


def record_of(source: str, compiler: str, flags: list[str]) -> Path | None:
    """The file that says that this very input was clean. None if it does not preprocess."""
    rule = run(compiler, *flags, "-M", source)
    if rule.returncode:
        return None
    call = repr([version(), TIDY, CLANG_FLAGS, source, flags])
    key = hashlib.sha256(call.replace(str(ROOT), "").encode())
    _target, *inputs = shlex.split(rule.stdout.replace("\\\n", ""))
    settings = [folder / ".clang-tidy" for folder in Path(source).parents]
    for path in [*filter(Path.exists, settings), *(ROOT / "build" / name for name in inputs)]:
        key.update(digest(path))
    return CACHE / key.hexdigest()


def is_clean(entry: dict[str, str]) -> bool:
    compiler, *flags = shlex.split(entry["command"])
    flags = flags[:flags.index("-o")]
    record = record_of(entry["file"], compiler, flags)
    if record and record.exists():
        return True
    done = run(*TIDY, entry["file"], "--", *flags, *CLANG_FLAGS)
    if done.returncode:
        print(done.stdout, end="", flush=True)
    elif record:
        record.touch()
    return done.returncode == 0


def main() -> int:
    entries = json.loads((ROOT / "build/compile_commands.json").read_text(encoding="utf-8"))
    by_file = {Path(entry["file"]).resolve(): entry for entry in reversed(entries)}
    # The rest are headers and inputs of tests, some of them wrong on purpose.
    chosen = [by_file[path] for name in sys.argv[1:] if (path := Path(name).resolve()) in by_file]
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(is_clean, chosen))
    print(f"clang-tidy: {results.count(True)} of {len(results)} compiled files are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
