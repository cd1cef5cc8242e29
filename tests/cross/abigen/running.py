"""Builds a batch on both sides, runs it under the harness, and collects the cases that differ."""

import os
import re
import signal
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from abigen import c_side
from abigen.disagreements import disagreement, upgraded_on_import
from abigen.layouts import Pattern, Patterns, clang_layouts
from abigen.model import Batch, Record, Scalar, Signature, is_narrow, within
from abigen.shrink import Case
from abigen.tenon_side import ask_tenon
from targets import Target, run_program, run_tool

HERE = Path(__file__).resolve().parent
PATIENCE = 10  # seconds for one case: a call whose sides disagree may never come back
LETTERS = str.maketrans("0123456789abcdef", "abcdefghijklmnop")
DIRECT_MODES = {"direct": "the direct back end", "direct-O1": "the direct back end at -O1"}


@dataclass(frozen=True)
class Build:
    peer: str  # clang or gcc
    mode: str  # Tenon's: O0, O2, direct or direct-O1
    is_imported: bool = False  # the C side is clang's bitcode, which Tenon compiles

    @property
    def peer_level(self) -> str:
        """The direct back end meets optimised C, which relies on more of the convention."""
        return "-O0" if self.mode == "O0" and not self.is_imported else "-O2"

    def __str__(self) -> str:
        side = DIRECT_MODES.get(self.mode, f"LLVM -{self.mode}")
        peer = "imported bitcode" if self.is_imported else f"{self.peer} {self.peer_level}"
        return f"{side} with {peer}"


def builds_for(target: Target) -> list[Build]:
    peers = ["clang", "gcc"] if target.gcc else ["clang"]
    builds = [Build(peer, mode) for peer in peers for mode in target.modes]
    return builds + [Build("clang", target.modes[0], is_imported=True)] * ("TENON" in os.environ)


def shape_line(number: int, narrow_bits: int, pattern: Pattern) -> str:
    sets = [bits.to_bytes(pattern.size, "little").hex().translate(LETTERS)
            for bits in (pattern.kept, pattern.zeros, pattern.ones)]
    return f"shape {number} {narrow_bits} {pattern.size} {' '.join(sets)}\n"


def shape_lines(target: Target, batch: Batch) -> str:
    patterns = Patterns(target, clang_layouts(target, batch))
    lines = []
    for of, number in batch.numbers.items():
        if isinstance(of, Scalar) and is_narrow(of):
            lines.append(shape_line(number, -of.bits if of.kind == "int" else of.bits, Pattern(8)))
        else:
            lines.append(shape_line(number, 0, patterns.of(of)))
    return "".join(lines)


@dataclass(frozen=True)
class Direction:
    caller: str
    callee: str

    def __str__(self) -> str:
        return f"{self.caller}->{self.callee}"


SIDES = ["C", "Tenon"]  # as the harness numbers them
ACROSS = [Direction("Tenon", "C"), Direction("C", "Tenon")]
C_ALONE, TENON_ALONE = Direction("C", "C"), Direction("Tenon", "Tenon")


def call_line(batch: Batch, number: int, direction: Direction) -> str:
    values = batch.signatures[number].values
    words = [number, SIDES.index(direction.caller), SIDES.index(direction.callee), len(values),
             *(batch.numbers[of] for of in values)]
    return f"call {' '.join(map(str, words))}\n"


@dataclass
class Outcome:
    faults: dict[Case, str] = field(default_factory=dict)
    agreed: int = 0  # signatures
    set_aside: Counter[str] = field(default_factory=Counter)

    def add(self, case: Case, report: str, excuse: str | None) -> None:
        if excuse:
            self.set_aside[excuse] += 1
        else:
            self.faults[case] = report


class Runner:
    """Compiles each side of a batch once for each level, however many builds use it."""

    def __init__(self, tool: Path, target: Target, batch: Batch, folder: Path):
        self.tool, self.target, self.batch, self.folder = tool, target, batch, folder
        self.shapes = shape_lines(target, batch)
        self.source = folder / "peer.c"
        self.source.write_text(c_side.program(batch))
        self.built: set[Path] = set()

    def c_object(self, compiler: str, level: str, source: Path) -> Path:
        path = self.folder / f"{source.stem}-{compiler}{level}.o"
        gcc = [str(self.target.gcc), *self.target.flags]
        command = self.target.clang if compiler == "clang" else gcc
        if path not in self.built and not (source.parent == HERE and path.exists()):
            run_tool(*command, "-w", "-fno-strict-aliasing", level, "-I", HERE, "-c", source,
                     "-o", path)
        self.built.add(path)
        return path

    def imported_object(self) -> Path:
        bitcode, path = self.folder / "peer.bc", self.folder / "peer-imported.o"
        run_tool(*self.target.clang, "-w", "-fno-strict-aliasing", "-I", HERE, "-c", "-emit-llvm",
                 self.source, "-o", bitcode)
        features = ["--features", self.target.features] * bool(self.target.features)
        run_tool(os.environ["TENON"], "build", bitcode, "--target", self.target.triple, *features,
                 "--emit", "obj", "-o", path)
        return path

    def link(self, build: Build) -> Path:
        tenon_object = self.folder / f"tenon-{build.mode}.o"
        if tenon_object not in self.built:
            ask_tenon(self.tool, self.target, self.batch, build.mode, tenon_object)
            self.built.add(tenon_object)
        program = self.folder / f"program{self.target.executable_suffix}"
        peer = (self.imported_object() if build.is_imported else
                self.c_object(build.peer, build.peer_level, self.source))
        run_tool(self.tool, self.target.tenon_name, "link", program, tenon_object, peer,
                 self.c_object("clang", "-O1", HERE / "harness.c"))
        return program

    def failures(self, program: Path, lines: list[str]) -> list[str]:
        """How each line failed, or "". After a crash the harness is started again on the rest."""
        said: list[str] = []
        while len(said) < len(lines):
            done = run_program(self.target, program, self.shapes + "".join(lines[len(said):]),
                               PATIENCE)
            more = re.findall(r"^(?:call|probe) \d+ ?(ok$|.*differs$)?", done.stdout, re.MULTILINE)
            if not more:
                raise SystemExit(f"{program} did not start:\n{done.stderr}")
            ending = "hung" if done.returncode == -signal.SIGKILL else "crashed"
            said += ["" if report == "ok" else report or ending for report in more]
        return said

    def failed_probes(self, program: Path) -> dict[Record, str]:
        lines = [f"probe {number} {self.batch.numbers[record]}\n"
                 for number, record in enumerate(self.batch.records)]
        reports = zip(self.batch.records, self.failures(program, lines), strict=True)
        return {record: f"the probe of its fields {report}" for record, report in reports if report}

    def failed_calls(self, program: Path, numbers: Iterable[int],
                     directions: list[Direction]) -> dict[int, dict[Direction, str]]:
        trials = [(number, direction) for number in numbers for direction in directions]
        reports = self.failures(program, [call_line(self.batch, *trial) for trial in trials])
        failed: dict[int, dict[Direction, str]] = {}
        for (number, direction), report in zip(trials, reports, strict=True):
            if report:
                failed.setdefault(number, {})[direction] = report
        return failed

    def excuse(self, peer: str, case: Case) -> str | None:
        return disagreement(self.target, peer, case, clang_layouts(self.target, self.batch))

    def excuse_layout(self, build: Build, record: Record) -> str | None:
        return self.excuse(build.peer, record) or \
            (upgraded_on_import(self.target, record) if build.is_imported else None)

    def excuse_call(self, build: Build, signature: Signature, failed: dict[Direction, str],
                    misplaced: dict[Record, str]) -> str | None:
        """Nothing excuses Tenon from agreeing with itself."""
        peer = build.peer
        if TENON_ALONE in failed:
            return None
        for of in signature.values:
            for part in within(of):
                if isinstance(part, Record) and part in misplaced:
                    return self.excuse_layout(build, part)
        agrees_with_one_side = C_ALONE in failed and not all(way in failed for way in ACROSS)
        return self.excuse(peer, signature) or \
            self.excuse(f"{peer} {build.peer_level}", signature) or \
            (f"{peer} disagrees with itself" if agrees_with_one_side else None)

    def run(self, build: Build) -> Outcome:
        program, signatures = self.link(build), self.batch.signatures
        misplaced = self.failed_probes(program)
        across = self.failed_calls(program, range(len(signatures)), ACROSS)
        alone = self.failed_calls(program, across, [C_ALONE, TENON_ALONE])
        outcome = Outcome(agreed=len(signatures) - len(across))
        for record, report in misplaced.items():
            outcome.add(record, report, self.excuse_layout(build, record))
        for number, failed in across.items():
            failed |= alone.get(number, {})
            report = "; ".join(f"{direction}: {how.removesuffix(' differs')}"
                               for direction, how in failed.items())
            outcome.add(signatures[number], report,
                        self.excuse_call(build, signatures[number], failed, misplaced))
        return outcome
