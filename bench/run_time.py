"""How fast the compiled code runs, and how soon a JIT has it running."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Iterator, Union

from measure import Bench, Cost, Job, Row, WrongResult

HERE = Path(__file__).resolve().parent
KERNELS = sorted(HERE.glob("kernels/*.zig"))
KERNEL_OF_SEVERAL_UNITS = "stages"
BACK_ENDS = {"-O0": "direct", "-O1": "direct", "-O2": "llvm"}


def kernel_in_c(bench: Bench, kernel: Path, level: str) -> tuple[Union[Job, str], str]:
    """The peer, and what it prints. Tenon's square root sets no errno, so nor need clang's."""
    clang, program, label = bench.peers["clang"], f"./{kernel.stem}{level}-c", f"`clang {level}`"
    source = kernel.with_suffix(".c")
    bench.run([clang or "cc", source, level, "-fno-math-errno", "-lm", "-o", program])
    return Job(label, bench, [program], is_peer=True) if clang else label, bench.run([program])


def kernel_job(bench: Bench, kernel: Path, level: str, is_checked: bool, expected: str) -> Job:
    safety = [] if is_checked else ["--no-safety"]
    program = f"./{kernel.stem}{level}{''.join(safety)}"
    options = [level, "--backend", BACK_ENDS[level], *safety, "--time-report"]
    report = bench.run([bench.tenon, "build", kernel, *options, "-o", program])
    units = int(report.rpartition("units: ")[2])
    if level == "-O2" and kernel.stem == KERNEL_OF_SEVERAL_UNITS and units < 2:
        raise WrongResult(f"{kernel.name} is meant to span several units, but has one")
    label = f"{kernel.stem}, no checks" if safety else kernel.stem
    return Job(label, bench, [program], prints=expected)


def kernel_rows(bench: Bench, level: str) -> Iterator[Row]:
    in_c = {kernel: kernel_in_c(bench, kernel, level) for kernel in KERNELS}
    for group, is_checked in [("mean", True), ("mean, no checks", False)]:
        for kernel, (peer, expected) in in_c.items():
            yield Row(kernel_job(bench, kernel, level, is_checked, expected), peer, group)


def kernels(bench: Bench) -> Iterator[Row]:
    """Running code from `-O2`"""
    return kernel_rows(bench, "-O2")


def optimized_kernels(bench: Bench) -> Iterator[Row]:
    """Running code from `-O1`"""
    for kernel in KERNELS:
        expected = kernel_in_c(bench, kernel, "-O2")[1]
        own, other = (kernel_job(bench, kernel, level, True, expected) for level in ["-O1", "-O2"])
        yield Row(own, replace(other, label="`-O2`"), "mean")


def direct_kernels(bench: Bench) -> Iterator[Row]:
    """Running code from `-O0`"""
    return kernel_rows(bench, "-O0")


def read_seconds(printed: str) -> Cost:
    wall, cpu = map(float, printed.split())
    return Cost(wall, cpu)


def build_host(bench: Bench, name: str) -> None:
    """Compiles NAME.c of this folder against the build's library."""
    cache = (bench.build / "CMakeCache.txt").read_text()
    checkout = re.findall(r"^CMAKE_HOME_DIRECTORY:INTERNAL=(.*)$", cache, re.M)[0]
    bench.run(["cc", "-O2", f"-I{checkout}/include", HERE / f"{name}.c",
               bench.build / "libtenon.a", "-pthread", "-ldl", "-lm", "-o", name])


def jit(bench: Bench) -> Iterator[Row]:
    """One round of a JIT"""
    build_host(bench, "jit_latency")

    def rounds(label: str, backend: str, count: int) -> Job:
        command = ["./jit_latency", backend, str(bench.scaled(count))]
        return Job(label, bench, command, read_cost=read_seconds)

    yield Row(rounds("direct", "direct", 20_000), rounds("LLVM at `-O0`", "llvm", 200))
