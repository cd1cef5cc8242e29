#!/usr/bin/env python3
"""Run csmith's random programs through the importer, and compare their checksums with gcc's.

Each runs from unoptimised bitcode and from clang's -O2. With --cache, a later run reuses the
bitcode and the checksums. The words after "--" are options for `tenon run`.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SMALL = ["--max-funcs", "4", "--max-block-depth", "3", "--max-array-len-per-dim", "4",
         "--max-expr-complexity", "8", "--no-argc"]
# A seed's remainder chooses what else its program has.
FLAVOURS = [[], ["--inline-function"], ["--no-volatiles"], ["--no-volatiles", "--no-pointers"]]
KINDS = [".bc", ".O2.bc"]

# Ends gcc's build of a program once it has computed for a tenth of a second.
TIMER = """
#include <sys/time.h>
__attribute__((constructor)) static void start_timer(void) {
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = 100000}, 0);
}
"""


def prepare(seed, cache, clang):
    """Makes the program's files, and gives its checksum; an endless one has none. Without a clang
    there is no bitcode."""
    expected = cache / f"{seed}.out"
    if expected.exists():
        return expected.read_text()
    with tempfile.TemporaryDirectory() as folder:
        def call(*words):
            subprocess.run(words, cwd=folder, check=True)

        source, headers = cache / f"{seed}.c", ["-w", "-I/usr/include/csmith"]
        call("csmith", "--seed", str(seed), *SMALL, *FLAVOURS[seed % len(FLAVOURS)], "-o", source)
        Path(folder, "timed.c").write_text(f'#include "{source}"\n{TIMER}')
        call("gcc", *headers, "-pipe", "timed.c", "-o", "program")
        done = subprocess.run([f"{folder}/program"], capture_output=True, text=True)
        checksum = done.stdout if done.returncode == 0 else ""
        if checksum and clang:
            bitcode, plain = ["-O2", "-fPIC", "-emit-llvm", "-c"], cache / f"{seed}.bc"
            call(clang, *headers, *bitcode, "-Xclang", "-disable-llvm-passes", source, "-o", plain)
            call(clang, *bitcode, plain, "-o", cache / f"{seed}.O2.bc")
    expected.write_text(checksum)
    return checksum


def agrees(command, expected):
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=120)
        found = f"status {done.returncode}, {(done.stdout + done.stderr)[:400]!r}"
    except subprocess.TimeoutExpired:
        done, found = None, "it did not end"
    if done and (done.returncode, done.stdout) == (0, expected):
        return True
    print(*command, f"should print {expected!r}: {found}", flush=True)
    return False


def try_seed(seed, cache, arguments):
    expected = prepare(seed, cache, arguments.clang)
    if not expected:
        return "endless"
    if arguments.prepare:
        return "prepared"
    commands = [[arguments.tenon, "run", cache / f"{seed}{kind}", *arguments.options]
                for kind in KINDS]
    return "agree" if all([agrees(command, expected) for command in commands]) else "differ"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tenon", default=os.environ.get("TENON", "build/tenon"))
    parser.add_argument("--clang", default="clang-19")
    parser.add_argument("--cache", type=Path)
    parser.add_argument("--seed", type=int, default=1, help="the first")
    parser.add_argument("--count", type=int, default=6, help="of seeds")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--prepare", action="store_true", help="only fill the cache")
    parser.add_argument("options", nargs="*")
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.count)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(arguments.jobs) as pool:
        cache = (arguments.cache or Path(folder)).resolve()
        cache.mkdir(parents=True, exist_ok=True)
        tally = Counter(pool.map(lambda seed: try_seed(seed, cache, arguments), seeds))
    print(", ".join(f"{count} {outcome}" for outcome, count in sorted(tally.items())))
    return 1 if tally["differ"] or tally["endless"] == len(seeds) else 0


if __name__ == "__main__":
    sys.exit(main())
