#!/usr/bin/env python3
"""Print src/target/processors.inc from the tables of the LLVM versions that are named.

usage: tools/list_processors.py 19 22 > src/target/processors.inc

It needs a C++ compiler and llvm-N-dev. Where two versions differ about a name, the later one wins.
"""

import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path
from typing import Iterable

# For each of LLVM's code generators: a triple, and the features that Tenon asks about.
FAMILIES = {
    "X86": (
        "x86_64",
        "64bit 64bit-mode 32bit-mode 16bit-mode x32 x87 sse2 soft-float tagged-globals avx avx512f",
    ),
    "AArch64": ("aarch64", "fp-armv8"),
    "ARM": ("arm", "vfp2sp soft-float"),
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


def print_family(family: str, cpus: Table, features: Table) -> None:
    print(f"static const Fact {family.lower()}_facts[] = {{")
    for fact in FAMILIES[family][1].split():
        print(f'{{\n    .name = "{fact}",')
        print(member("cpus", (name for name in cpus if fact in cpus[name])))
        print(member("implied_by", (name for name in features if fact in features[name])))
        print(member("needs", features[fact]), "},", sep="\n")
    print(f"{{0}}}};\n\nstatic const Family {family.lower()}_family = {{")
    print(member("cpus", cpus), member("features", features), sep="\n")
    print(f"    .facts = {family.lower()}_facts,\n}};")


def main() -> None:
    versions = sorted(int(word) for word in sys.argv[1:])
    if not versions:
        sys.exit(__doc__)
    print(f"/* Made by `tools/list_processors.py {' '.join(sys.argv[1:])}` from LLVM's tables. */")
    with tempfile.TemporaryDirectory() as folder:
        dumpers = [build_dumper(version, Path(folder)) for version in versions]
        for family, (triple, _) in FAMILIES.items():
            print()
            print_family(family, *read_tables(dumpers, triple))


if __name__ == "__main__":
    main()
