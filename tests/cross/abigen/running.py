"""Builds a batch on both sides, runs it under the harness, and collects the cases that differ."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from abigen import c_side
from abigen.description import describe
from abigen.disagreements import disagreement
from abigen.layouts import Pattern, Patterns, clang_layouts
from abigen.model import Batch, Scalar, is_narrow
from abigen.shrink import Case
from targets import Target, run_program, run_tool

HERE = Path(__file__).resolve().parent
LETTERS = str.maketrans("0123456789abcdef", "abcdefghijklmnop")


@dataclass(frozen=True)
class Build:
    peer: str  # clang or gcc
    mode: str  # Tenon's: O0, O2 or direct

    @property
    def peer_level(self) -> str:
        """The direct back end meets optimised C, which relies on more of the convention."""
        return "-O0" if self.mode == "O0" else "-O2"

    def __str__(self) -> str:
        side = "the direct back end" if self.mode == "direct" else f"LLVM -{self.mode}"
        return f"{side} with {self.peer} {self.peer_level}"


def builds_for(target: Target) -> list[Build]:
    peers = ["clang", "gcc"] if target.gcc else ["clang"]
    return [Build(peer, mode) for peer in peers for mode in target.modes]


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


def orders(batch: Batch) -> list[tuple[Case, str]]:
    """Each case, with the line that has the harness try it."""
    found: list[tuple[Case, str]] = [(record, f"probe {number} {batch.numbers[record]}\n")
                                     for number, record in enumerate(batch.records)]
    for number, signature in enumerate(batch.signatures):
        slots = " ".join(str(batch.numbers[of]) for of in signature.values)
        found.append((signature, f"call {number} {len(signature.values)} {slots}\n"))
    return found


@dataclass
class Outcome:
    faults: dict[Case, str] = field(default_factory=dict)
    agreed: int = 0  # signatures
    set_aside: Counter[str] = field(default_factory=Counter)


class Runner:
    """Compiles each side of a batch once for each level, however many builds use it."""

    def __init__(self, tool: Path, target: Target, batch: Batch, folder: Path):
        self.tool, self.target, self.batch, self.folder = tool, target, batch, folder
        self.shapes, self.description = shape_lines(target, batch), describe(batch)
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

    def link(self, build: Build) -> Path:
        tenon_object = self.folder / f"tenon-{build.mode}.o"
        if tenon_object not in self.built:
            run_tool(self.tool, self.target.tenon_name, build.mode, tenon_object,
                     text=self.description)
            self.built.add(tenon_object)
        program = self.folder / f"program{self.target.executable_suffix}"
        run_tool(self.tool, self.target.tenon_name, "link", program, tenon_object,
                 self.c_object(build.peer, build.peer_level, self.source),
                 self.c_object("clang", "-O1", HERE / "harness.c"))
        return program

    def reports(self, program: Path, lines: list[str]) -> list[str]:
        """What the harness says of each line. After a crash it is started again on the rest."""
        said: list[str] = []
        while len(said) < len(lines):
            done = run_program(self.target, program, self.shapes + "".join(lines[len(said):]))
            more = [line for line in done.stdout.splitlines() if line.startswith(("call", "probe"))]
            if not more:
                raise SystemExit(f"{program} did not start:\n{done.stderr}")
            if not more[-1].endswith(("ok", "differs")):
                more[-1] += " crashed"
            said += more
        return said

    def run(self, build: Build) -> Outcome:
        outcome = Outcome()
        cases = orders(self.batch)
        reports = self.reports(self.link(build), [line for _, line in cases])
        for (case, _), report in zip(cases, reports, strict=True):
            kind, _, *words = report.split()
            if words[-1] == "ok":
                outcome.agreed += kind == "call"
            elif reason := disagreement(self.target, build.peer, case):
                outcome.set_aside[reason] += 1
            elif kind == "call" and "Tenon->C" not in words:
                outcome.set_aside[f"{build.peer} disagrees with itself"] += 1
            else:
                last = max(index for index, word in enumerate(words) if "->" in word or not index)
                outcome.faults[case] = " ".join(words[last:])
        return outcome
