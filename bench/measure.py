"""Running and timing commands, and the rows that the benchmarks report."""

import os
import shutil
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Optional, Sequence, Union

Command = Sequence[Union[str, Path]]

BUDGET_SECONDS = 3.0
FEWEST_RUNS, MOST_RUNS = 3, 30


class WrongResult(Exception):
    """A benchmark's program failed or printed the wrong thing, so its time means nothing."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{duration(self.seconds)}, {self.megabytes:.0f} MB"


@dataclass(frozen=True)
class Row:
    """One figure beside its target. It has no value when a peer is absent."""

    measure: str
    value: Optional[float]
    detail: str
    at_least: Optional[float] = None
    at_most: Optional[float] = None
    unit: str = "x"


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.1f} ms"


def find_peer(variable: str, *names: str) -> Optional[str]:
    """The program that an environment variable names, or else the first that is on the PATH."""
    candidates = [os.environ[variable]] if os.environ.get(variable) else names
    return next(filter(None, map(shutil.which, candidates)), None)


@dataclass
class Bench:
    """Where the programs are, and a scratch folder that every command runs in."""

    build: Path
    folder: Path
    smoke: bool
    clang: Optional[str] = find_peer("CLANG", "clang-19", "clang")
    tcc: Optional[str] = find_peer("TCC", "tcc")
    zig: Optional[str] = find_peer("ZIG", "zig")
    costs: dict[tuple[str, ...], Cost] = field(default_factory=dict)
    # What the chart shows: the time from source to object, by compiler.
    charted: dict[str, float] = field(default_factory=dict)

    @property
    def tenon(self) -> Path:
        return self.build / "tenon"

    def scaled(self, size: int) -> int:
        return max(size // 100, 2) if self.smoke else size

    def write(self, name: str, text: str) -> str:
        (self.folder / name).write_text(text)
        return name

    def run(self, command: Command) -> str:
        """All that the command prints; it must succeed."""
        done = subprocess.run(
            command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        if done.returncode != 0:
            words = " ".join(map(str, command))
            raise WrongResult(f"{words} ended with status {done.returncode}:\n{done.stdout}")
        return done.stdout

    def expect(self, command: Command, expected: str) -> None:
        printed = self.run(command)
        if printed != expected:
            raise WrongResult(f"{command[0]} printed {printed!r}, not {expected!r}")

    def seconds_of(self, command: Command) -> float:
        start = time.perf_counter()
        self.run(command)
        return time.perf_counter() - start

    def cost(self, command: Command) -> Cost:
        """The best of several runs, after one that warms the caches and gives the peak memory."""
        key = tuple(map(str, command))
        if key not in self.costs:
            self.run(["time", "--format=%M", "--output=kilobytes", *command])
            megabytes = int((self.folder / "kilobytes").read_text()) / 1024
            times = [self.seconds_of(command)]
            while not self.smoke and len(times) < MOST_RUNS:
                if len(times) >= FEWEST_RUNS and sum(times) > BUDGET_SECONDS:
                    break
                times.append(self.seconds_of(command))
            self.costs[key] = Cost(min(times), megabytes)
        return self.costs[key]

    def peer_cost(self, peer: Optional[str], *arguments: str) -> Optional[Cost]:
        return self.cost([peer, *arguments]) if peer else None


def speedup(measure: str, ours: Cost, theirs: Optional[Cost], target: float) -> Row:
    ratio = theirs.seconds / ours.seconds if theirs else None
    detail = duration(ours.seconds) + (f" against {duration(theirs.seconds)}" if theirs else "")
    return Row(f"{measure}: faster by", ratio, detail, at_least=target)


def memory_share(measure: str, ours: Cost, theirs: Optional[Cost], target: float) -> Row:
    ratio = ours.megabytes / theirs.megabytes if theirs else None
    detail = f"{ours.megabytes:.0f} MB" + (f" against {theirs.megabytes:.0f} MB" if theirs else "")
    return Row(f"{measure}: memory", ratio, detail, at_most=target)
