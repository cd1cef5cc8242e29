#!/usr/bin/env python3
"""tidy.py FILE...: runs clang-tidy on those of the files that build/ compiles, once on each.
A file that is for macOS or Windows alone is read with that system's headers.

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
ZIG = "zig=0.15.2"  # it carries macOS's headers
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


@functools.cache
def flags_for(system: str) -> list[str]:
    if system == "windows":
        return ["--target=x86_64-w64-mingw32"]
    zig = subprocess.check_output([ROOT / "tools/conda-tool", ZIG], text=True).strip()
    return ["--target=arm64-apple-macos11", "-nostdlibinc", "-Xclang", "-mlong-double-128",
            "-isystem", f"{zig}/lib/zig/libc/include/any-macos-any"]


def wine_entry(path: Path) -> dict[str, str]:
    """For what serves the tests under Wine. One file is Linux's, and cmocka.h is this machine's."""
    system = [] if path.name == "doorway.c" else flags_for("windows")
    folders = [f"-I{ROOT / name}" for name in ("include", "src", ".")]
    others = ["-idirafter/usr/include", "-idirafter/usr/lib/llvm-19/include"]
    words = ["clang-19", *system, "-D_GNU_SOURCE", *folders, *others, "-o"]
    return {"file": str(path), "command": shlex.join(words)}


def foreign_entry(path: Path) -> dict[str, str] | None:
    """How the product's file is compiled, if it is for another system."""
    top, *_ = path.relative_to(ROOT).parts
    systems = [system for system in ("macos", "windows")
               if path.parent.name == system or path.stem.endswith(f"_{system}")]
    if path.parent == ROOT / "tests/hosts/wine" and path.suffix == ".c":
        return wine_entry(path)
    if not systems or path.suffix != ".c" or top not in ("cli", "lang", "runtime", "src"):
        return None
    folders = [f"-I{ROOT / name}" for name in ("include", "src", ".")]
    words = ["clang-19", *flags_for(systems[0]), "-std=gnu17", "-Wall", "-Wextra", *folders, "-o"]
    return {"file": str(path), "command": shlex.join(words)}


def main() -> int:
    entries = json.loads((ROOT / "build/compile_commands.json").read_text(encoding="utf-8"))
    by_file = {Path(entry["file"]).resolve(): entry for entry in reversed(entries)}
    # The rest are headers and inputs of tests, some of them wrong on purpose.
    paths = [Path(name).resolve() for name in sys.argv[1:]]
    chosen = [entry for path in paths if (entry := foreign_entry(path) or by_file.get(path))]
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(is_clean, chosen))
    print(f"clang-tidy: {results.count(True)} of {len(results)} compiled files are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
