"""How fast the compiled code runs, and how soon a JIT has it running."""

from pathlib import Path
from statistics import geometric_mean
from typing import Iterator

from measure import Bench, Row, WrongResult

KERNELS = sorted(Path(__file__).with_name("kernels").glob("*.zig"))
KERNEL_OF_SEVERAL_UNITS = "stages"
BACK_ENDS = {"-O0": "direct", "-O2": "llvm"}


def kernel_ratio(bench: Bench, clang: str, kernel: Path, level: str) -> float:
    """Our run time over clang's. Tenon's square root sets no errno, so nor need clang's."""
    ours, theirs = f"./{kernel.stem}{level}-tenon", f"./{kernel.stem}{level}-clang"
    options = [level, "--backend", BACK_ENDS[level], "--no-safety", "--time-report"]
    report = bench.run([bench.tenon, "build", kernel, *options, "-o", ours])
    units = int(report.rpartition("units: ")[2])
    if level == "-O2" and kernel.stem == KERNEL_OF_SEVERAL_UNITS and units < 2:
        raise WrongResult(f"{kernel.name} is meant to span several units, but has one")
    bench.run([clang, kernel.with_suffix(".c"), level, "-fno-math-errno", "-lm", "-o", theirs])
    bench.expect([ours], bench.run([theirs]))
    return bench.cost([ours]).seconds / bench.cost([theirs]).seconds


def kernel_row(bench: Bench, measure: str, level: str, target: float) -> Row:
    if not bench.clang:
        return Row(measure, None, "", at_most=target)
    ratios = {kernel.stem: kernel_ratio(bench, bench.clang, kernel, level) for kernel in KERNELS}
    detail = ", ".join(f"{name} {ratio:.2f}" for name, ratio in ratios.items())
    return Row(measure, geometric_mean(ratios.values()), detail, at_most=target)


def kernels(bench: Bench) -> Iterator[Row]:
    yield kernel_row(bench, "kernels at -O2, against clang -O2: run time", "-O2", 1.05)


def direct_kernels(bench: Bench) -> Iterator[Row]:
    yield kernel_row(bench, "kernels, direct, against clang -O0: run time", "-O0", 1)


def jit(bench: Bench) -> Iterator[Row]:
    direct, llvm = map(float, bench.run([bench.build / "bench" / "bench_jit_latency"]).split())
    detail = f"{direct:.1f} us against {llvm:.0f} us"
    yield Row("one JIT round, against ORC at -O0: faster by", llvm / direct, detail, at_least=20)
