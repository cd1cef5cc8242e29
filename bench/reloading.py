"""What hot reloading takes: from a save to its code, for each object, and over many reloads."""

import sys
from pathlib import Path
from typing import Iterator

from measure import CORES, Bench, Cost, Job, Row

HERE = Path(__file__).resolve().parent

# Each call of `current` runs the whole program, and counts itself in a variable.
ZIG_ENDING = """
var state: struct { calls: u64 = 0, sum: u64 = 0, name: []const u8 = "game" } = .{};
export fn current() u64 {
    state.sum +%= all(state.calls);
    state.calls += 1;
    return edition * 1000 + state.calls;
}
const edition = 100;"""

C_ENDING = """
static struct { uint64_t calls, sum; const char *name; } state = {0, 0, "game"};
uint64_t current(void) {
    state.sum += all(state.calls);
    return 100 * 1000 + ++state.calls;
}
"""

RING = """
const Node = struct {{ {fields}, next: ?*Node = null, name: []const u8 = "node" }};
var first: *Node = undefined;
export fn join(from: *Node, to: *Node) void {{
    from.next = to;
    first = from;
}}
export fn count() u64 {{
    var total: u64 = first.hp;
    var node = first.next.?;
    while (node != first) : (node = node.next.?) total += node.hp;
    return total;
}}
"""


def build_host(bench: Bench) -> str:
    if not (bench.folder / "reloading").exists():
        bench.run(["cc", "-O2", HERE / "reloading.c", f"-I{HERE.parent}/include", "-o", "reloading",
                   bench.build / "libtenon-runtime.a"])
    return "./reloading"


def seconds(printed: str) -> Cost:
    return Cost(float(printed), None)


def edit_to_run(bench: Bench) -> Iterator[Row]:
    """From saving a script of 10,000 lines to running its new code"""
    bench.run([sys.executable, HERE / "workload.py", "script", "--units", str(bench.scaled(200))])
    for name, ending in [("script.zig", ZIG_ENDING), ("script.c", C_ENDING)]:
        bench.write(name, (bench.folder / name).read_text() + ending)
    clang = bench.peer_job("`clang -O0 -shared`", "clang", "-O0", "-shared", "-fPIC", "script.c",
                           "-o", "from-c.so")
    edits = "1" if bench.smoke else "15"
    command = [build_host(bench), "edit", str(bench.tenon), "script.zig", edits]
    for cores in sorted({1, len(CORES)}):
        label = f"`--watch` and a reload, on {cores} core{'s' * (cores > 1)}"
        yield Row(Job(label, bench, command, cores, read_cost=seconds), clang)


def build_rings(bench: Bench) -> list[str]:
    versions = {"old.so": "hp: u16 = 1, x: f32 = 0",
                "new.so": "x: f64 = 0, armour: u8 = 7, hp: u32 = 1"}
    for name, fields in versions.items():
        source = bench.write("ring.zig", RING.format(fields=fields))
        bench.run([bench.tenon, "build", source, "--emit", "shared", "-o", name])
    return list(versions)


def migration(bench: Bench) -> Iterator[Row]:
    """Migrating objects that point to one another at random"""
    command = [build_host(bench), "migrate", *build_rings(bench)]
    jobs = [Job(f"each of {count:,}", bench, [*command, str(count)], read_cost=seconds)
            for count in map(bench.scaled, [10_000, 100_000, 1_000_000])]
    yield from map(Row, jobs[1:], jobs)


def many_reloads(bench: Bench) -> Iterator[Row]:
    """Memory over many reloads of 100 objects"""
    command = [build_host(bench), "repeat", *build_rings(bench)]
    few, many = (Job(f"{count:,} reloads", bench, [*command, str(count)])
                 for count in map(bench.scaled, [100, 10_000]))
    yield Row(many, few)
