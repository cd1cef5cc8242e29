"""What the benchmarks ask to have timed, and the timing of it."""

import json
import os
import re
import shutil
import subprocess
import time
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from statistics import median
from typing import Callable, Iterable, Optional, Sequence, Union

Word = Union[str, Path]

CORES = sorted(os.sched_getaffinity(0))
# A quick command is repeated within a round until it has had about this long.
SECONDS_A_ROUND, MOST_REPEATS = 0.3, 20


class WrongResult(Exception):
    """A benchmark's program failed or printed the wrong thing, so its time means nothing."""


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: Optional[float]
    megabytes: Optional[float] = None


@dataclass(eq=False)
class Job:
    """A command to time, pinned to that many cores."""

    label: str
    bench: "Bench"
    command: Sequence[Word]
    cores: int = 1
    is_peer: bool = False
    is_costly: bool = False  # and so timed in the first round alone
    # After the first run: what that must have printed, and a check that raises WrongResult.
    prints: Optional[str] = None
    check: Optional[Callable[[], None]] = None
    # For a program that times itself: reads what it printed.
    read_cost: Optional[Callable[[str], Cost]] = None
    counts_instructions: bool = False  # which it reads in place of the wall time


@dataclass(frozen=True)
class Row:
    """A job of Tenon's, and what it is compared with: a job, or a peer that is absent."""

    ours: Job
    against: Union[Job, str, None] = None
    # The rows of a group are followed by the geometric mean of their ratios, under this name.
    group: Optional[str] = None
    is_summed: bool = False  # then by the ratio of their sums instead


def find_peer(variable: str, name: str) -> Optional[str]:
    """The program that an environment variable names, or else the one on the PATH."""
    return shutil.which(os.environ.get(variable) or name)


@dataclass
class Bench:
    """A build of Tenon, and a scratch folder that every command runs in."""

    build: Path
    folder: Path
    smoke: bool
    has_peers: bool
    peers: dict[str, Optional[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.folder.mkdir()
        for name, usual in [("clang", f"clang-{self.llvm}"), ("tcc", "tcc"), ("zig", "zig")]:
            self.peers[name] = find_peer(name.upper(), usual) if self.has_peers else None

    @property
    def tenon(self) -> Path:
        return self.build / "tenon"

    @cached_property
    def llvm(self) -> str:
        """The major version of the LLVM that the build loads."""
        commands = json.loads((self.build / "compile_commands.json").read_text())
        if found := re.search(r"-DTENON_LLVM_MAJOR=(\d+)", str(commands)):
            return found[1]
        raise WrongResult(f"the build in {self.build} has no LLVM")

    def scaled(self, size: int) -> int:
        return max(size // 100, 2) if self.smoke else size

    def write(self, name: str, text: str) -> str:
        (self.folder / name).write_text(text)
        return name

    def run(self, command: Sequence[Word]) -> str:
        """All that the command prints; it must succeed."""
        done = subprocess.run(
            command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        if done.returncode != 0:
            words = " ".join(map(str, command))
            raise WrongResult(f"{words} ended with status {done.returncode}:\n{done.stdout}")
        return done.stdout

    def expect(self, command: Sequence[Word], expected: str) -> None:
        printed = self.run(command)
        if printed != expected:
            raise WrongResult(f"{command[0]} printed {printed!r}, not {expected!r}")

    def peer_job(self, label: str, peer: str, *arguments: Word) -> Union[Job, str]:
        program = self.peers[peer]
        return Job(label, self, [program, *arguments], is_peer=True) if program else label


def time_once(job: Job) -> Cost:
    """CPU time is the user's and the system's, of every thread and child."""
    if job.read_cost:
        return job.read_cost(job.bench.run(job.command))
    words = [str(word) for word in job.command]
    silence = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    environment = dict(os.environ)
    start = time.perf_counter()
    child = os.posix_spawnp(words[0], words, environment, file_actions=silence)
    _, status, usage = os.wait4(child, 0)
    wall = time.perf_counter() - start
    if status != 0:
        raise WrongResult(f"{' '.join(words)} failed in a timed run")
    return Cost(wall, usage.ru_utime + usage.ru_stime)


def enter(job: Job) -> None:
    os.chdir(job.bench.folder)
    os.sched_setaffinity(0, CORES[-job.cores:])


def warm_up(job: Job) -> tuple[int, float]:
    """Runs and checks it once. Gives the runs that it gets in a round, and its peak megabytes."""
    if job.counts_instructions:
        return 1, 0
    enter(job)
    start = time.perf_counter()
    printed = job.bench.run(["time", "--format=%M", "--output=kilobytes", *job.command])
    repeats = min(round(SECONDS_A_ROUND / (time.perf_counter() - start)), MOST_REPEATS)
    if job.prints not in (None, printed):
        raise WrongResult(f"{job.label} printed {printed!r}, not {job.prints!r}")
    if job.check:
        job.check()
    megabytes = int((job.bench.folder / "kilobytes").read_text()) / 1024
    return 1 if job.bench.smoke else max(repeats, 1), megabytes


def measure(jobs: Iterable[Job], rounds: int) -> dict[Job, Cost]:
    """The medians. The jobs take turns, forwards and then backwards, so that drift favours none."""
    warmed = {job: warm_up(job) for job in dict.fromkeys(jobs)}
    runs: dict[Job, list[Cost]] = {job: [] for job in warmed}
    turns = [job for turn in range(MOST_REPEATS) for job in warmed if turn < warmed[job][0]]
    for _ in range(rounds):
        for job in turns:
            if not (job.is_costly and runs[job]):
                enter(job)
                runs[job].append(time_once(job))
        turns.reverse()
    os.sched_setaffinity(0, CORES)

    def summary(job: Job) -> Cost:
        cpu = [run.cpu for run in runs[job] if run.cpu is not None]
        wall = median(run.wall for run in runs[job])
        return Cost(wall, median(cpu) if cpu else None, None if job.read_cost else warmed[job][1])

    return {job: summary(job) for job in warmed}
