#!/usr/bin/env python3
"""Measure Tenon beside its peers, or beside another build of Tenon, and print tables in Markdown.

The peers are clang, tcc and zig: on the PATH, or where CLANG, TCC and ZIG say.
"""

import argparse
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Callable, Iterator, Optional

import aarch64
import chart
import compile_time
import generics
import jit_server
import python_package
import real
import reloading
import run_time
from measure import CORES, Bench, Cost, Job, Row, WrongResult, measure
from table import print_table

Benchmark = Callable[[Bench], Iterator[Row]]

IN_ORDER: list[Benchmark] = [
    real.real_unoptimized,
    real.real_optimized,
    real.real_scaling,
    aarch64.aarch64_compiling,
    aarch64.aarch64_code,
    compile_time.unoptimized,
    compile_time.optimized,
    compile_time.hello,
    compile_time.instantiations,
    run_time.jit,
    python_package.python,
    jit_server.tiers,
    jit_server.shared_jit,
    jit_server.helpers,
    jit_server.cache,
    compile_time.scaling,
    compile_time.optimizer_scaling,
    compile_time.large_values,
    run_time.kernels,
    run_time.optimized_kernels,
    run_time.direct_kernels,
    generics.metadata,
    generics.container,
    reloading.edit_to_run,
    reloading.migration,
    reloading.many_reloads,
]
BENCHMARKS = {benchmark.__name__: benchmark for benchmark in IN_ORDER}


def print_heading(bench: Bench, other: Optional[Bench]) -> None:
    print(f"Tenon: {bench.build}, with LLVM {bench.llvm}")
    if other:
        print(f"the other build: {other.build}, with LLVM {other.llvm}")
    else:
        for name, option in [("clang", "--version"), ("tcc", "-v"), ("zig", "version")]:
            peer = bench.peers[name]
            print(f"{name}: {bench.run([peer, option]).splitlines()[0] if peer else 'absent'}")
    print(f"cores: {len(CORES)}")
    if bench.smoke:
        print("The inputs are tiny, so the figures mean nothing.")


def check_llvm_versions(bench: Bench, other: Optional[Bench]) -> None:
    clang, theirs = bench.peers["clang"], other.llvm if other else bench.llvm
    if clang:
        theirs = bench.run([clang, "-dumpversion"]).partition(".")[0]
    if theirs != bench.llvm:
        raise WrongResult(f"Tenon has LLVM {bench.llvm}, but the other side has {theirs}")


def jobs_of(rows: list[Row]) -> list[Job]:
    return [job for row in rows for job in (row.ours, row.against) if isinstance(job, Job)]


def own_jobs(benchmark: Benchmark, bench: Bench) -> list[Job]:
    return [job for job in dict.fromkeys(jobs_of(list(benchmark(bench)))) if not job.is_peer]


def rows_of(benchmark: Benchmark, bench: Bench, other: Optional[Bench]) -> list[Row]:
    if not other:
        return list(benchmark(bench))
    pairs = zip(own_jobs(benchmark, bench), own_jobs(benchmark, other), strict=True)
    return [Row(ours, replace(theirs, label="the other build")) for ours, theirs in pairs]


def report(name: str, bench: Bench, other: Optional[Bench], rounds: int) -> dict[Job, Cost]:
    """Prints a benchmark's table. Gives no costs if a program went wrong."""
    print(f"\n### {BENCHMARKS[name].__doc__}\n", flush=True)
    try:
        rows = rows_of(BENCHMARKS[name], bench, other)
        costs = measure(jobs_of(rows), rounds)
    except WrongResult as fault:
        print(f"{name}: {fault}", file=sys.stderr)
        return {}
    print_table(rows, costs)
    return costs


def draw_chart(costs: dict[Job, Cost], path: Path) -> None:
    times = {job.label: cost.wall for job, cost in costs.items()}
    bars = {name: times[label] for label, name in compile_time.CHARTED.items() if label in times}
    title = "Source to object: 100,000 lines, one core, no safety checks"
    path.write_text(chart.draw(title, bars))
    print(f"\nThe chart is {path}")


def absolute(text: str) -> Path:
    return Path(text).resolve()


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    parser.add_argument("--build", type=absolute, default=f"{Path(__file__).parent}/../build")
    parser.add_argument("--beside", type=absolute, metavar="BUILD", help="in place of the peers")
    parser.add_argument("--rounds", type=int, default=5, help="of turns, for each median")
    parser.add_argument("--chart", type=absolute, help="by default, compile-time.svg in the build")
    parser.add_argument("--smoke", action="store_true", help="only see that all of it runs")
    arguments = parser.parse_args()
    for name in arguments.names:
        if name not in BENCHMARKS:
            parser.error(f"unknown benchmark '{name}'; the choices are {', '.join(BENCHMARKS)}")
    for build in (arguments.build, arguments.beside):
        if build and not (build / "tenon").is_file():
            parser.error(f"'{build}' holds no build of Tenon")
    if arguments.rounds < 1:
        parser.error("there must be at least one round")
    return arguments


def run_all(arguments: argparse.Namespace, folder: Path) -> bool:
    smoke, beside = arguments.smoke, arguments.beside
    bench = Bench(arguments.build, folder / "first", smoke, has_peers=not beside)
    other = Bench(beside, folder / "other", smoke, has_peers=False) if beside else None
    check_llvm_versions(bench, other)
    print_heading(bench, other)
    rounds = 1 if smoke else arguments.rounds
    costs = {name: report(name, bench, other, rounds) for name in arguments.names or BENCHMARKS}
    if costs.get("unoptimized") and not other:
        default = (folder if smoke else bench.build) / "compile-time.svg"
        draw_chart(costs["unoptimized"], arguments.chart or default)
    return all(costs.values())


def main() -> int:
    arguments = read_arguments()
    with tempfile.TemporaryDirectory() as folder:
        try:
            return 0 if run_all(arguments, Path(folder)) else 1
        except WrongResult as fault:
            print(fault, file=sys.stderr)
            return 1


if __name__ == "__main__":
    sys.exit(main())
