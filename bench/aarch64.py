"""Tenon for AArch64, from any host: the time to compile, and the instructions run under QEMU."""

import re
from functools import partial
from pathlib import Path
from typing import Iterator

import compile_time
import real
from measure import Bench, Cost, Job, Row, Word, WrongResult

TRIPLE = "aarch64-linux-gnu"
QEMU = "qemu-aarch64"


def clang(bench: Bench) -> list[Word]:
    return [real.tool(bench, "clang"), f"--target={TRIPLE}"]


def bitcode(bench: Bench, source: Path) -> str:
    """The libraries are all in headers, which Debian has once for every machine."""
    return real.bitcode(bench, source, TRIPLE, "-idirafter", "/usr/include")


def compiling(bench: Bench, label: str, source: str, level: str, triple: str) -> Job:
    command: list[Word] = [bench.tenon, "build", source, level, "--backend", "direct", "--target",
                           triple, "--emit", "obj", "-o", f"{Path(source).stem}{level}-{triple}.o"]
    return Job(label, bench, command)


def link(bench: Bench, job: Job) -> list[Word]:
    """Gives the command that runs the job's object."""
    program = Path(job.command[-1]).stem
    bench.run([*clang(bench), "-fuse-ld=lld", "-static", job.command[-1], "-lstdc++", "-lm", "-o",
               program])
    return [QEMU, program]


def check_workload(bench: Bench, job: Job, name: str) -> None:
    bench.run(["cc", f"{name}.c", "-o", "from-c"])
    bench.expect(link(bench, job), bench.run(["./from-c"]))


def aarch64_compiling(bench: Bench) -> Iterator[Row]:
    """Compiling for AArch64"""
    for level, units in [("-O0", compile_time.WORKLOAD_UNITS),
                         ("-O1", compile_time.OPTIMIZED_UNITS)]:
        name, label = compile_time.workload(bench, units), f"{50 * units:,} lines, `{level}`"
        ours = compiling(bench, label, f"{name}.zig", level, TRIPLE)
        ours.check = partial(check_workload, bench, ours, name)
        yield Row(ours, compiling(bench, "for x86-64", f"{name}.zig", level, "x86_64-linux-gnu"))
        for source in real.sources(bench):
            yield Row(compiling(bench, source.stem, bitcode(bench, source), level, TRIPLE),
                      compiling(bench, "for x86-64", real.bitcode(bench, source), level,
                                "x86_64-linux-gnu"),
                      f"real programs at `{level}`, in all", is_summed=True)


def build_counter(bench: Bench) -> str:
    release = re.search(r"version (\d+)", bench.run([QEMU, "--version"]))
    version = 2 if release and int(release[1]) >= 9 else 1
    bench.run(["cc", "-O2", "-shared", "-fPIC", f"-DPLUGIN_VERSION={version}",
               real.HERE / "count_instructions.c", "-o", "counter.so"])
    return "./counter.so"


def counting(bench: Bench, label: str, maker: Job, counter: str, expected: str) -> Job:
    def read_count(printed: str) -> Cost:
        count = re.search(r"^\d+\n", printed.replace(expected, "", 1))
        if expected not in printed or not count:
            raise WrongResult(f"{label} printed {printed!r}, not {expected!r} and a count")
        return Cost(int(count[0]), None)

    emulator, program = link(bench, maker)
    return Job(label, bench, [emulator, "-plugin", counter, program], is_peer=maker.is_peer,
               is_costly=True, read_cost=read_count, counts_instructions=True)


def aarch64_code(bench: Bench) -> Iterator[Row]:
    """Real programs for AArch64 at `-O1`, under QEMU"""
    counter = build_counter(bench)
    for source in real.sources(bench):
        ours = compiling(bench, source.stem, bitcode(bench, source), "-O1", TRIPLE)
        command = [*clang(bench), "-O2", "-fPIC", "-c", bitcode(bench, source), "-o",
                   f"{source.stem}-clang-{TRIPLE}.o"]
        theirs = Job("`clang -O2`", bench, command, is_peer=True)
        for job in (ours, theirs):
            bench.run(job.command)
        own, other = (real.code_size(bench, Path(job.command[-1]).stem) for job in (ours, theirs))
        expected = real.expected_of(bench, source)
        label = f"{source.stem}, with {own / other:.2f}× clang's code"
        yield Row(counting(bench, label, ours, counter, expected),
                  counting(bench, theirs.label, theirs, counter, expected), "mean")
