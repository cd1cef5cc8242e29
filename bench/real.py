"""Real programs, from the bitcode that clang's front end makes of them."""

import shutil
import sys
from functools import partial
from pathlib import Path
from typing import Iterator

from measure import Bench, Cost, Job, Row, Word, WrongResult

HERE = Path(__file__).resolve().parent
SOURCES = sorted(HERE.glob("real/*.c")) + sorted(HERE.glob("real/*.cpp"))
SMALLEST, LARGEST_IN_C = HERE / "real/hashes.c", HERE / "real/javascript.c"
BRIEFLY = ["-DROUNDS=100"]
COPIES = 10


def sources(bench: Bench) -> list[Path]:
    return [SMALLEST] if bench.smoke else SOURCES


def tool(bench: Bench, name: str) -> str:
    if found := shutil.which(f"{name}-{bench.llvm}"):
        return found
    raise WrongResult(f"{name}-{bench.llvm} is not installed")


def bitcode(bench: Bench, source: Path, triple: str = "x86_64-linux-gnu", *options: str) -> str:
    name = f"{source.stem}-{triple}.bc"
    if not (bench.folder / name).exists():
        bench.run([tool(bench, "clang"), "-w", "-O2", "-fPIC", "-ffp-contract=off", "-Xclang",
                   "-disable-llvm-passes", "-emit-llvm", "-c", source, "-o", name,
                   f"--target={triple}", *options, *BRIEFLY * bench.smoke])
    return name


def expected_of(bench: Bench, source: Path) -> str:
    if not bench.smoke:
        return source.with_suffix(".out").read_text()
    bench.run(["cc", *BRIEFLY, source, "-o", "brief"])
    return bench.run(["./brief"])


def link(bench: Bench, program: str) -> None:
    bench.run(["cc", f"{program}.o", "-lstdc++", "-lm", "-o", program])


def code_size(bench: Bench, program: str) -> int:
    """Of the machine code in an object."""
    rows = [line.split() for line in bench.run(["size", "-A", f"{program}.o"]).splitlines()]
    return sum(int(row[1]) for row in rows if row and row[0].startswith(".text"))


def by_tenon(bench: Bench, source: Path, level: str) -> Job:
    """It leaves a program of the source's name and the level. Clang's ends in "-clang"."""
    program = f"{source.stem}{level}"
    command: list[Word] = [bench.tenon, "build", bitcode(bench, source), level, "--backend",
                           "direct", "--emit", "obj", "-o", f"{program}.o"]
    return Job(source.stem, bench, command, check=partial(link, bench, program))


def by_clang(bench: Bench, source: Path, level: str) -> Job:
    program = f"{source.stem}{level}-clang"
    command = [tool(bench, "clang"), level, "-fPIC", "-c", bitcode(bench, source), "-o",
               f"{program}.o"]
    return Job(f"`clang {level}`", bench, command, is_peer=True, is_costly=True)


def by_llc(bench: Bench, source: Path) -> Job:
    """Its object may not link, since llc does not inline what must always be."""
    command = [tool(bench, "llc"), "-O0", "-filetype=obj", "-relocation-model=pic",
               bitcode(bench, source), "-o", "llc.o"]
    return Job("`llc -O0`", bench, command, is_peer=True)


def running(bench: Bench, source: Path, level: str, peer: Job) -> Row:
    expected = expected_of(bench, source)
    ours = Job(f"{source.stem}, run", bench, [f"./{source.stem}{level}"], prints=expected)
    program = f"./{Path(peer.command[-1]).stem}"
    return Row(ours, Job(peer.label, bench, [program], is_peer=True, prints=expected), "run, mean")


def without_reading(job: Job, *reader: Word) -> Job:
    def read_cost(printed: str) -> Cost:
        return Cost(float(printed), float(printed))

    command: list[Word] = [sys.executable, HERE / "without_reading.py", *job.command, "--", *reader]
    return Job(f"{job.label}, less reading", job.bench, command, is_peer=job.is_peer,
               read_cost=read_cost)


def real_unoptimized(bench: Bench) -> Iterator[Row]:
    """Real programs at `-O0`"""
    jobs = {each: (by_tenon(bench, each, "-O0"), by_llc(bench, each)) for each in sources(bench)}
    for ours, theirs in jobs.values():
        yield Row(ours, theirs, "bitcode to object, in all", is_summed=True)
    for source, (ours, theirs) in jobs.items():
        reader = [tool(bench, "opt"), "-disable-verify", "-disable-output", bitcode(bench, source)]
        yield Row(without_reading(ours), without_reading(theirs, *reader),
                  "less reading, in all", is_summed=True)
    for source in jobs:
        clang = by_clang(bench, source, "-O0")
        bench.run(clang.command)
        link(bench, f"{source.stem}-O0-clang")
        yield running(bench, source, "-O0", clang)


def real_optimized(bench: Bench) -> Iterator[Row]:
    """Real programs at `-O1`, on the direct back end"""
    jobs = {each: (by_tenon(bench, each, "-O1"), by_clang(bench, each, "-O2"))
            for each in sources(bench)}

    def note_size(source: Path, ours: Job) -> None:
        link(bench, f"{source.stem}-O2-clang")
        own, other = (code_size(bench, source.stem + end) for end in ("-O1", "-O2-clang"))
        ours.label += f", with {own / other:.2f}× clang's code"

    for source, (ours, theirs) in jobs.items():
        theirs.check = partial(note_size, source, ours)
        yield Row(ours, theirs, "bitcode to object, in all", is_summed=True)
    for source, (_, theirs) in jobs.items():
        yield running(bench, source, "-O1", theirs)


def joined_copies(bench: Bench, source: Path, count: int) -> str:
    """One module with that many copies of a program, each with a main of its own."""
    text = bench.run([tool(bench, "opt"), "-S", "-passes=internalize",
                      "-internalize-public-api-list=main", bitcode(bench, source)])
    copies = [bench.write(f"copy{i}.ll", text.replace("@main(", f"@main{i}("))
              for i in range(count)]
    bench.run([tool(bench, "llvm-link"), *copies, "-o", f"copies{count}.bc"])
    return f"copies{count}.bc"


def real_scaling(bench: Bench) -> Iterator[Row]:
    """Ten times a real program"""
    source, count = (SMALLEST, 2) if bench.smoke else (LARGEST_IN_C, COPIES)
    inputs = {f"{count} copies of {source.stem}": joined_copies(bench, source, count),
              "one": joined_copies(bench, source, 1)}
    for level in ["-O0", "-O1"]:
        options = [level, "--backend", "direct", "--emit", "obj"]
        many, one = (Job(f"{label}, `{level}`", bench, [bench.tenon, "build", name, *options])
                     for label, name in inputs.items())
        yield Row(many, one)
