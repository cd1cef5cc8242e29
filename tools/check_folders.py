#!/usr/bin/env python3
"""Check that each folder includes only the folders that the architecture puts above it, and
that the library has system headers only in the source files of src/host."""

import re
import sys
from pathlib import Path
from typing import Iterator, Optional

LIBRARY = [
    "include/tenon",
    "runtime",
    "src/base",
    "src/host",
    "src/target",
    "src/types",
    "src/abi",
    "src/ir",
    "src/metadata",
    "src/builder",
    "src/reflect",
    "src/saved",
    "src/libllvm",
    "src/import",
    "src/opt",
    "src/code",
    "src/debug",
    "src/object",
]
SYSTEM = "a system header"
LLVM, NATIVE = "src/backend/llvm", "src/backend/native"
MACHINES = ["src/backend/x64", "src/backend/a64"]

# What each folder may include, besides itself.
ALLOWED = {folder: LIBRARY[:place] for place, folder in enumerate(LIBRARY)} | {
    LLVM: LIBRARY,
    NATIVE: LIBRARY,
    **{machine: [*LIBRARY, NATIVE] for machine in MACHINES},
    "src/compile": [*LIBRARY, LLVM, *MACHINES],
    "src/link": [*LIBRARY, "src/compile"],
    "src/jit": [*LIBRARY, "src/compile"],
    "lang": ["include/tenon", "src/base", "src/host"],
    "cli": ["include/tenon", "src/base", "src/host", "lang"],
    "examples": ["include/tenon"],
}

# ISO C's, but for those whose meaning is the system's, such as signal.h and time.h.
PORTABLE = re.compile(r"(ctype|errno|float|inttypes|limits|math|setjmp|std[a-z]+|string)\.h")

INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def folder_of(path: Path) -> Optional[str]:
    """The innermost listed folder that holds a path within the project."""
    return next((str(parent) for parent in path.parents if str(parent) in ALLOWED), None)


def included_folder(root: Path, source: Path, name: str) -> Optional[str]:
    """Where an included name leads, or None for a header that any folder may have."""
    if name.startswith(("llvm/", "llvm-c/")):
        return "LLVM"
    for start in (source.parent, root / "include", root / "src", root):
        found = (start / name).resolve()
        if found.is_file() and found.is_relative_to(root):
            return folder_of(found.relative_to(root)) or str(found.parent.relative_to(root))
    return None if PORTABLE.fullmatch(name) or name.endswith(".inc") else SYSTEM


def faults_in(root: Path, source: Path) -> Iterator[str]:
    name = source.relative_to(root)
    home = folder_of(name)
    if home is None:
        yield f"{name}: its folder has no place in the order"
        return
    allowed = [None, home, *ALLOWED[home], *(["LLVM"] if home in (LLVM, "src/import") else [])]
    is_host_interface = name.parent == Path("src/host") and name.suffix == ".h"
    if not home.startswith("src/") or (home == "src/host" and not is_host_interface):
        allowed.append(SYSTEM)
    for number, line in enumerate(source.read_text(encoding="utf-8").splitlines(), 1):
        match = INCLUDE.match(line)
        if match and (folder := included_folder(root, source, match[1])) not in allowed:
            yield f"{name}:{number}: {home} may not include {folder}"


def main() -> int:
    root = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent.parent).resolve()
    tops = sorted({folder.split("/")[0] for folder in ALLOWED})
    sources = [source for top in tops for source in sorted((root / top).rglob("*.[ch]"))]
    faults = [fault for source in sources for fault in faults_in(root, source)]
    print(*faults, f"{len(sources)} files, {len(faults)} out of order", sep="\n")
    return 1 if faults or not sources else 0


if __name__ == "__main__":
    sys.exit(main())
