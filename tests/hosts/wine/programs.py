#!/usr/bin/env python3
"""programs.py BUILD [PATTERN]: builds the cmocka programs, and runs them under Wine.

It runs all that CMake knows of, less what left_out.txt names, and prints those with the reasons."""

import fnmatch
import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SLOWEST = "reload", "jit_lifetimes", "depth"  # they go first, so that none ends alone


def read_left_out():
    """Each entry is names, a colon and a reason. A name is PROGRAM, or PROGRAM/CASE."""
    text = Path(__file__).with_name("left_out.txt").read_text(encoding="utf-8")
    entries = re.split(r"\n\n+", re.sub(r"(?m)^#.*\n", "", text).strip())
    return [(names.split(), " ".join(reason.split()))
            for names, reason in (entry.split(":", 1) for entry in entries)]


def find_programs(build):
    """Gives each name its file and its folder. CTest's other tests are scripts for Linux."""
    listing = subprocess.check_output(["ctest", "--test-dir", build, "--show-only=json-v1"])
    found = {}
    for test in json.loads(listing)["tests"]:
        program = test.get("command", [""])[-1]
        if Path(program).name == f"test_{test['name']}.exe":
            properties = {each["name"]: each["value"] for each in test["properties"]}
            found[test["name"]] = program, properties["WORKING_DIRECTORY"]
    return found


def run(name, program, folder, cases):
    """Whether it passes, and how many cases ran."""
    start = time.monotonic()
    done = subprocess.run(["timeout", "300", "wine", program], cwd=folder, text=True, check=False,
                          errors="replace", stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT,
                          env={**os.environ, "LEFT_OUT": f" {' '.join(cases)} "})
    unknown = set(cases) - set(re.findall(r"^LEFT OUT (\S+)", done.stdout, re.MULTILINE))
    count = done.stdout.count("[       OK ]")
    skips = "[  SKIPPED ]" in done.stdout
    passes = done.returncode == 0 and count > 0 and not unknown and not skips
    report = f"{name}: {count} cases passed in {time.monotonic() - start:.1f} s"
    if not passes:
        said = re.sub(r"(?m)^\[ RUN .*\n\[ +OK .*\n", "", done.stdout)
        report = f"{name} FAILED with status {done.returncode}:\n{said}"
    print(report, *(f"{name} has no case {case}" for case in unknown), sep="\n", flush=True)
    return passes, count


def main():
    build, pattern = sys.argv[1], (sys.argv[2:] or [""])[0]
    programs = find_programs(build)
    order = sorted(programs, key=lambda name: name not in SLOWEST)
    cases = {name: [] for name in order if re.search(pattern, name)}
    for names, reason in read_left_out():
        print(f"Left out, for {reason}", *names, sep="\n    ")
        for program, _, case in (name.partition("/") for name in names):
            for name in fnmatch.filter(list(cases), program):
                cases[name].append(case) if case else cases.pop(name)
    subprocess.check_call(["ninja", "--quiet", "-C", build, *(f"test_{name}" for name in cases)])
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda name: run(name, *programs[name], cases[name]), cases))
    passed = sum(passes for passes, _ in results)
    print(f"{passed} of {len(results)} programs passed, with {sum(n for _, n in results)} cases")
    return 0 if results and passed == len(results) else 1


if __name__ == "__main__":
    sys.exit(main())
