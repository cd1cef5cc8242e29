#!/usr/bin/env python3
"""Measure Tenon beside its peers on two cores, and print each figure with its target.

The peers are clang, tcc and zig: on the PATH, or where CLANG, TCC and ZIG say.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path
from typing import Callable, Iterator

import chart
import compile_time
import generics
import run_time
from measure import Bench, Row, WrongResult

CORES = 2

Benchmark = Callable[[Bench], Iterator[Row]]

IN_ORDER: list[Benchmark] = [
    compile_time.check,
    compile_time.llvm,
    compile_time.optimized,
    compile_time.direct,
    compile_time.hello,
    compile_time.instantiations,
    compile_time.scaling,
    compile_time.large_values,
    run_time.kernels,
    run_time.direct_kernels,
    run_time.jit,
    generics.metadata,
    generics.container,
]
BENCHMARKS = {benchmark.__name__: benchmark for benchmark in IN_ORDER}


def target_of(row: Row) -> str:
    if row.at_least is not None:
        return f">= {row.at_least:.3g}{row.unit}"
    return "" if row.at_most is None else f"<= {row.at_most:.3g}{row.unit}"


def verdict_on(row: Row) -> str:
    if row.value is None:
        return "absent"
    if row.at_least is not None:
        return "met" if row.value >= row.at_least else "MISSED"
    return "" if row.at_most is None else "met" if row.value <= row.at_most else "MISSED"


def print_line(measure: str, value: str, target: str, verdict: str, detail: str) -> None:
    print(f"| {measure:<54} | {value:>7} | {target:>9} | {verdict:<6} | {detail} |", flush=True)


def print_heading(bench: Bench) -> None:
    peers = [("clang", bench.clang, "--version"), ("tcc", bench.tcc, "-v")]
    for name, peer, option in [*peers, ("zig", bench.zig, "version")]:
        print(f"{name}: {bench.run([peer, option]).splitlines()[0] if peer else 'absent'}")
    print(f"cores: {len(os.sched_getaffinity(0))}")
    print("The inputs are tiny, so no figure is judged.\n" if bench.smoke else "")
    print_line("Measure", "Figure", "Target", "", "Detail")
    print_line("-" * 54, "-" * 6 + ":", "-" * 8 + ":", "-" * 6, "---")


def report(bench: Bench, name: str) -> bool:
    """Prints a benchmark's rows. False if it went wrong; a missed target is only reported."""
    try:
        for row in BENCHMARKS[name](bench):
            value = "" if row.value is None else f"{row.value:.2f}{row.unit}"
            verdict = "" if bench.smoke and row.value is not None else verdict_on(row)
            print_line(row.measure, value, target_of(row), verdict, row.detail)
    except WrongResult as fault:
        print(f"{name}: {fault}", file=sys.stderr)
        return False
    return True


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    parser.add_argument("--build", type=Path, default=Path(__file__).parent.parent / "build")
    parser.add_argument("--chart", type=Path, help="by default, compile-time.svg in the build")
    parser.add_argument("--smoke", action="store_true", help="only see that all of it runs")
    arguments = parser.parse_args()
    for name in arguments.names:
        if name not in BENCHMARKS:
            parser.error(f"unknown benchmark '{name}'; the choices are {', '.join(BENCHMARKS)}")
    return arguments


def main() -> int:
    arguments = read_arguments()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.build.resolve(), Path(folder), arguments.smoke)
        print_heading(bench)
        outcomes = [report(bench, name) for name in arguments.names or BENCHMARKS]
    if len(bench.charted) > 1 and not bench.smoke:
        path = arguments.chart or bench.build / "compile-time.svg"
        path.write_text(chart.draw("Source to object: 100,000 lines, two cores", bench.charted))
        print(f"\nThe chart is {path}")
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
