#!/usr/bin/env python3
"""Write the lists of processors and features from the tables of the LLVM versions that are named.

usage: tools/list_processors.py 19 22

It needs a C++ compiler and llvm-N-dev. Where two versions differ about a name, the later one wins.
"""

import contextlib
import re
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path
from typing import Iterable

SOURCES = Path(__file__).resolve().parent.parent / "src"

# For each of LLVM's code generators: a triple, and the features that Tenon asks about.
FAMILIES = {
    "X86": (
        "x86_64",
        "64bit 64bit-mode 32bit-mode 16bit-mode x32 x87 sse2 soft-float tagged-globals avx avx512f"
        " sse4.2 popcnt lzcnt bmi bmi2",
    ),
    "AArch64": ("aarch64", "fp-armv8 neon lse strict-align"),
    "ARM": ("arm", "vfp2sp soft-float neon mclass noarm thumb2"),
    "RISCV": ("riscv64", "64bit 32bit i e d zfinx zcf zilsd xwchc"),
    "SystemZ": ("s390x", "soft-float"),
    "WebAssembly": ("wasm32", "tail-call"),
}

# Prints a line for each CPU and feature: its kind, its name, and the features that it brings.
DUMPER = """
#include <llvm-c/Target.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
using namespace llvm;
int main(int, char **arguments) {
    LLVMInitializeAllTargetInfos();
    LLVMInitializeAllTargetMCs();
    std::string error;
    Triple triple(arguments[1]);
    auto *target = TargetRegistry::lookupTarget("", triple, error);
    auto *tables = target->createMCSubtargetInfo(TRIPLE, "", "");
    auto print = [&](const char *kind, const auto &row) {
        outs() << kind << ' ' << row.Key;
        for (auto &feature : tables->getAllProcessorFeatures())
            if (row.Implies.getAsBitset()[feature.Value]) outs() << ' ' << feature.Key;
        outs() << '\\n';
    };
    for (auto &row : tables->getAllProcessorDescriptions()) print("cpu", row);
    for (auto &row : tables->getAllProcessorFeatures()) print("feature", row);
}
"""

Table = dict[str, set[str]]


def run(*command: str, text: str = "") -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def build_dumper(version: int, folder: Path) -> str:
    program = str(folder / f"dump-{version}")
    flags = run(f"llvm-config-{version}", "--cxxflags", "--ldflags", "--libs").split()
    triple = "triple" if version >= 22 else "triple.str()"
    run("c++", f"-DTRIPLE={triple}", "-w", "-xc++", "-", "-o", program, *flags, text=DUMPER)
    return program


def closure(names: set[str], features: Table) -> set[str]:
    wider = names.union(*(features[name] for name in names))
    return names if wider == names else closure(wider, features)


def read_tables(dumpers: list[str], triple: str) -> tuple[Table, Table]:
    """Each CPU and each feature, with all that it turns on."""
    cpus: Table = {}
    features: Table = {}
    for dumper in dumpers:
        rows = [line.split() for line in run(dumper, triple).splitlines()]
        direct = {name: set(rest) for kind, name, *rest in rows if kind == "feature"}
        cpus |= {name: closure(set(rest), direct) for kind, name, *rest in rows if kind == "cpu"}
        features |= {name: closure({name}, direct) for name in direct}
    return cpus, features


def member(name: str, words: Iterable[str]) -> str:
    lines = textwrap.wrap(" ".join(sorted(words)), 76, break_on_hyphens=False)
    text = '"\n        "'.join(f" {line}" for line in lines)
    return f'    .{name} = "{text} ",'


def print_facts(family: str, facts: Iterable[str], cpus: Table, features: Table) -> None:
    print(f"\nstatic const Fact {family.lower()}_facts[] = {{")
    for fact in facts:
        print(f'{{\n    .name = "{fact}",')
        print(member("cpus", (name for name in cpus if fact in cpus[name])))
        print(member("implied_by", (name for name in features if fact in features[name])))
        print(member("needs", features[fact]), "},", sep="\n")
    print("{0}};")


def print_family(family: str, cpus: Table, features: Table) -> None:
    print_facts(family, FAMILIES[family][1].split(), cpus, features)
    print(f"\nstatic const Family {family.lower()}_family = {{")
    print(member("cpus", cpus), member("features", features), sep="\n")
    print(f"    .facts = {family.lower()}_facts,\n}};")


def print_needs_of_intrinsics(family: str, cpus: Table, features: Table) -> None:
    offered = (SOURCES / "backend/llvm/offered.inc").read_text()
    rows = offered.split(f" {family.lower()}_offers[]")[1].split("};")[0]
    needed = set(re.findall(r'"([^"\s]+)"}', rows)) | ({"avx512vl"} if family == "X86" else set())
    print_facts(family, sorted(needed), cpus, features)


def main() -> None:
    versions = sorted(int(word) for word in sys.argv[1:])
    if not versions:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        dumpers = [build_dumper(version, Path(folder)) for version in versions]
        tables = {family: read_tables(dumpers, triple) for family, (triple, _) in FAMILIES.items()}
    command = f"tools/list_processors.py {' '.join(sys.argv[1:])}"
    for name, print_part in [("target/processors.inc", print_family),
                             ("backend/llvm/features.inc", print_needs_of_intrinsics)]:
        with open(SOURCES / name, "w", encoding="ascii") as file, contextlib.redirect_stdout(file):
            print(f"/* Made by `{command}` from LLVM's tables. */")
            for family, (cpus, features) in tables.items():
                print_part(family, cpus, features)


if __name__ == "__main__":
    main()
