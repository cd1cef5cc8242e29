"""Compares the registers and stack slots that tn_routes_of names with those in which LLVM has
clang's functions find their arguments. Running code cannot show these: on most targets LLVM places
a plan's parts by itself."""

import re
from pathlib import Path

from abigen import c_side
from abigen.model import Batch, Signature, Vector
from abigen.shrink import Case
from abigen.tenon_side import ask_tenon
from targets import Target, run_tool

HERE = Path(__file__).resolve().parent
S390X_SAVE_AREA = 160  # LLVM counts from its end

# From the names that either side uses to one name for each register.
X86_NAMES = [(r"^[re]?([cd])[xl]$", r"\1x"), (r"^[re]?([sd]i)l?$", r"\1"), (r"^(r[89]).$", r"\1")]
NAMES = {
    "x86_64": X86_NAMES,
    "i686": X86_NAMES,
    "aarch64": [(r"^w", "x"), (r"^[bhsdq]", "v")],
    "arm": [],
    "riscv64": [(r"^a", "x1"), (r"^fa", "f1"), (r"_[hfd]$", "")],
    "s390x": [(r"[dls]$", "")],
}


def register_name(target: Target, name: str) -> str:
    for pattern, replacement in NAMES[(target.like or target.triple).partition("-")[0]]:
        name = re.sub(pattern, replacement, name)
    return name


def llvm_functions(target: Target, batch: Batch) -> list[str]:
    """The machine code of each callee, just after its instructions are selected."""
    callees = [c_side.callee(batch, case, number) for number, case in enumerate(batch.signatures)]
    source = "\n".join(['#include "harness.h"', c_side.type_declarations(batch), *callees])
    options = ["-stop-after=finalize-isel", "-fast-isel=false", "-global-isel=false"]
    text = run_tool(*target.clang, "-w", "-I", HERE, "-S", "-o", "-", "-xc", "-",
                    *(word for option in options for word in ("-mllvm", option)), text=source)
    return re.split(r"^name: +c_callee\d+$", text, flags=re.MULTILINE)[1:]


def compare(target: Target, route: str, function: str) -> str | None:
    pieces = [(name, int(size)) for name, size in re.findall(r"(\S+):(\d+)", route)]
    ours = [register_name(target, name) for name, _ in pieces if not name.startswith("stack")]
    theirs = [register_name(target, name) for name in re.findall(r"\{ reg: '\$(\w+)'", function)]
    if target.triple.startswith("s390x") and "r2" not in theirs and ours[:1] == ["r2"]:
        del ours[0]  # the address for a result without a size, which the callee never reads
    if ours != theirs:
        return f"Tenon names {' '.join(ours)}\n  and LLVM uses {' '.join(theirs)}"

    # Both are taken in whole words. LLVM puts the part of a struct that ARM splits below zero.
    word = target.pointer_size
    origin = S390X_SAVE_AREA if target.triple.startswith("s390x") else 0
    objects = function.partition("fixedStack:")[2].partition("\nstack:")[0]
    used = {origin + max(int(offset), 0) // word * word
            for offset, size in re.findall(r"offset: (-?\d+), size: (\d+)", objects)
            if int(offset) + int(size) > 0}
    spans = [range(int(name[6:]) // word * word, int(name[6:]) + size)
             for name, size in pieces if name.startswith("stack")]
    if all(span.start in used for span in spans) and \
            all(any(offset in span for span in spans) for offset in used):
        return None
    return f"Tenon has the stack as {spans}\n  and LLVM reads it at {sorted(used)}"


def is_comparable(signature: Signature) -> bool:
    """A variadic function saves every register, and a long vector's route shows only its first."""
    return signature.tail is None and \
        not any(isinstance(of, Vector) and of.size > 16 for of in signature.values)


def route_faults(tool: Path, target: Target, batch: Batch) -> dict[Case, str]:
    batch = Batch(filter(is_comparable, batch.signatures))
    routes = ask_tenon(tool, target, batch, "routes").splitlines()
    faults = [compare(target, route, function)
              for route, function in zip(routes, llvm_functions(target, batch), strict=True)]
    return {case: fault for case, fault in zip(batch.signatures, faults) if fault}
