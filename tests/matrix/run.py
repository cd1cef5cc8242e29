#!/usr/bin/env python3
"""Run each example and language test on every back end, level and loader, with and without -g."""

import argparse
import itertools
import os
import random
import resource
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from subjects import ROOT, Trial, Wrong, subjects

LEVELS = {"direct": ["-O0", "-O1", "-Os"]}
if os.environ.get("TENON_LLVM", "1") == "1":
    LEVELS["llvm"] = ["-O0", "-O1", "-O2", "-O3", "-Os"]
WAYS = [
    ["--backend", backend, level, *debug]
    for backend, levels in LEVELS.items()
    for level in levels
    for debug in ([], ["-g"])
]
SAMPLE_ODDS = 3  # a sample has about one subject in this many


def cells_of(subject):
    return list(itertools.product([subject], WAYS, subject.loaders))


def sample_of(subject, seed):
    """Seeds that follow each other go through all of a subject's cells."""
    cells = cells_of(subject)
    cells += [None] * (len(cells) * (SAMPLE_ODDS - 1))
    random.Random(subject.name).shuffle(cells)
    cell = cells[seed % len(cells)]
    return [cell] if cell else []


def seed_of_checkout():
    """The time of its commit, so that the sample moves on, and a failure can be repeated."""
    if not (ROOT / ".git").exists():
        return 0
    log = subprocess.run(["git", "log", "-1", "--format=%ct"], cwd=ROOT, capture_output=True)
    return int(log.stdout or 0)


def name_of(cell):
    subject, way, loader = cell
    return f"{subject.name} as {loader}, {' '.join(way)}:"


def passes(build, cell):
    subject, way, loader = cell
    with tempfile.TemporaryDirectory() as folder:
        try:
            subject.check(Trial(build, Path(folder), way, loader))
        except (Wrong, subprocess.TimeoutExpired) as fault:
            print(f"WRONG {name_of(cell)} {fault}", flush=True)
            return False
    return True


def read_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build's folder")
    parser.add_argument("--only", default="", metavar="TEXT", help="in a cell's name")
    parser.add_argument("--sample", action="store_true", help="some subjects, on one path each")
    parser.add_argument("--seed", type=int, help="of the sample; the default is the commit's time")
    parser.add_argument("-j", type=int, default=len(os.sched_getaffinity(0)), metavar="JOBS")
    return parser.parse_args()


def main():
    arguments = read_arguments()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    choose = cells_of
    if arguments.sample:
        seed = seed_of_checkout() if arguments.seed is None else arguments.seed
        print(f"the sample of seed {seed}", flush=True)
        choose = partial(sample_of, seed=seed)
    cells = [cell for subject in subjects() for cell in choose(subject)]
    cells = [cell for cell in cells if arguments.only in name_of(cell)]
    with ThreadPoolExecutor(arguments.j) as pool:
        passed = sum(pool.map(partial(passes, arguments.build.resolve()), cells))
    print(f"{passed} of {len(cells)} passed")
    return 0 if cells and passed == len(cells) else 1


if __name__ == "__main__":
    sys.exit(main())
