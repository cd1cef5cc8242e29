#!/usr/bin/env python3
"""Compares Tenon's layouts and calls with the C compilers', on fixed and on random cases."""

import argparse
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from abigen import c_side, lowered, routes
from abigen.cases import fixed_cases
from abigen.disagreements import disagreement
from abigen.layouts import clang_layouts, named_only
from abigen.model import Batch, Record, Signature, Vector, within
from abigen.randomize import Randomizer
from abigen.running import Build, Runner, builds_for
from abigen.shrink import Case, shrink
from abigen.tenon_side import tenon_layouts
from targets import TARGETS, Target, skip_unless_runnable

SIGNATURES_PER_PROGRAM = 500
LAYOUTS_PER_RUN = 2000
MODES = ["O0", "O2", "direct", "direct-O1"]

Check = Callable[[Batch], dict[Case, str]]


def batch_of(cases: list[Case]) -> Batch:
    return Batch([case for case in cases if isinstance(case, Signature)],
                 [case for case in cases if isinstance(case, Record)])


def has_vector(signature: Signature) -> bool:
    return any(isinstance(part, Vector) for value in signature.values for part in within(value))


def shares(total: int, most: int) -> Iterator[tuple[int, int]]:
    return ((start, min(most, total - start)) for start in range(0, total, most))


class Comparison:
    def __init__(self, tool: Path, target: Target, folder: Path, max_reproducers: int):
        self.tool, self.target, self.folder = tool, target, folder
        self.reproducers_left = max_reproducers
        self.totals: Counter[str] = Counter()
        self.mismatches = 0

    def report(self, what: str, faults: dict[Case, str], check: Check) -> None:
        self.mismatches += len(faults)
        for case, fault in list(faults.items())[:self.reproducers_left]:
            self.reproducers_left -= 1
            name = getattr(case, "name", "") or "a random case"
            case, fault = shrink(case, fault, lambda cases: check(batch_of(cases)))
            print(f"MISMATCH on {self.target.triple}, {what}, in {name}:\n  {fault}\n"
                  f"{c_side.reproducer(case)}", flush=True)

    def excuse(self, batch: Batch, case: Case) -> str | None:
        return disagreement(self.target, "clang", case, clang_layouts(self.target, batch))

    def unexplained(self, batch: Batch, faults: dict[Case, str]) -> dict[Case, str]:
        return {case: fault for case, fault in faults.items() if not self.excuse(batch, case)}

    def layout_faults(self, batch: Batch) -> dict[Case, str]:
        ours = tenon_layouts(self.tool, self.target, batch)
        theirs = clang_layouts(self.target, batch)
        return {record: f"Tenon has {ours[record]}\n  and clang {theirs[record]}"
                for record in batch.records
                if named_only(record, ours[record]) != named_only(record, theirs[record])}

    def signature_faults(self, batch: Batch) -> dict[Case, str]:
        return lowered.signature_faults(self.tool, self.target, batch, self.folder)

    def route_faults(self, batch: Batch) -> dict[Case, str]:
        return routes.route_faults(self.tool, self.target, batch)

    def compare_with_clang(self, what: str, batch: Batch, check: Check) -> None:
        faults = check(batch)
        count = len(batch.signatures or batch.records)
        self.totals[f"{what} agree with clang"] += count - len(faults)
        reasons = [self.excuse(batch, case) for case in faults]
        self.totals.update(f"{what} set aside: {reason}" for reason in reasons if reason)
        self.report(what, self.unexplained(batch, faults),
                    lambda small: self.unexplained(small, check(small)))

    def compare_layouts(self, records: list[Record]) -> None:
        self.compare_with_clang("layouts", Batch(records=records), self.layout_faults)

    def run_alone(self, build: Build) -> Check:
        folder = self.folder / "shrinking"
        folder.mkdir(exist_ok=True)
        return lambda batch: Runner(self.tool, self.target, batch, folder).run(build).faults

    def compare_running(self, batch: Batch, modes: list[str]) -> None:
        runner = Runner(self.tool, self.target, batch, self.folder)
        for build in builds_for(self.target):
            if build.mode not in modes:
                continue
            outcome = runner.run(build)
            self.totals[f"signatures agree, {build}"] += outcome.agreed
            for reason, count in outcome.set_aside.items():
                self.totals[f"set aside, {build}: {reason}"] += count
            self.report(str(build), outcome.faults, self.run_alone(build))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", type=Path, help="the build's tests/cross/tenon_side")
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--signatures", type=int, default=0, help="how many random ones")
    parser.add_argument("--layouts", type=int, default=0, help="how many random ones")
    parser.add_argument("--routes", type=int, default=SIGNATURES_PER_PROGRAM,
                        help="of about how many signatures to check the registers and stack slots")
    parser.add_argument("--modes", nargs="*", choices=MODES, default=MODES,
                        help="those of Tenon's to run, where the target has them")
    parser.add_argument("--reproducers", type=int, default=1, help="how many to print")
    return parser.parse_args()


def compare(comparison: Comparison, options: argparse.Namespace) -> None:
    target = comparison.target
    for start, count in shares(options.layouts, LAYOUTS_PER_RUN):
        randomizer = Randomizer(target, f"layouts {options.seed} {start}")
        comparison.compare_layouts([randomizer.record(may_have_gaps=True) for _ in range(count)])
    for start, count in shares(options.signatures, SIGNATURES_PER_PROGRAM):
        randomizer = Randomizer(target, f"signatures {options.seed} {start}")
        fixed = fixed_cases(target) if start == 0 else []
        signatures = fixed + [randomizer.signature() for _ in range(count)]
        if not target.passes_vectors:
            signatures = [case for case in signatures if not has_vector(case)]
        only_probed = [randomizer.record(may_have_gaps=True) for _ in range(count // 10)]
        batch = Batch(signatures, only_probed)
        comparison.compare_layouts(batch.records)
        has_registers = not target.triple.startswith("wasm32")
        if start < options.routes and has_registers:
            comparable = Batch(filter(routes.is_comparable, batch.signatures))
            comparison.compare_with_clang("routes", comparable, comparison.route_faults)
        if not options.modes:
            continue
        if target.runner is None:
            comparison.compare_with_clang("lowered signatures", batch, comparison.signature_faults)
        else:
            comparison.compare_running(batch, options.modes)


def main() -> int:
    options = parse_arguments()
    target = TARGETS[options.target]
    skip_unless_runnable(target)
    with tempfile.TemporaryDirectory(prefix="tenon-abi-") as folder:
        comparison = Comparison(options.tool.resolve(), target, Path(folder), options.reproducers)
        compare(comparison, options)
    for what, count in sorted(comparison.totals.items()):
        print(f"{target.triple}: {count} {what}")
    print(f"{target.triple}: {comparison.mismatches} mismatches")
    return 1 if comparison.mismatches else 0


if __name__ == "__main__":
    sys.exit(main())
