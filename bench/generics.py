"""What run-time generics cost and save: a metadata lookup, and a container of many types."""

from pathlib import Path
from typing import Iterator

from measure import Bench, Cost, Job, Row

SOURCES = Path(__file__).resolve().with_name("generics")
KEY_COUNT = 4000

PRELUDE = """\
const Tree = @import("{binding}_tree.tn").Tree;
extern fn printf(format: [*:0]const u8, ...) c_int;

fn keyAt(index: usize) u32 {{
    return @as(u32, @truncate(index)) *% 2654435761;
}}
"""

USE = """
const Item{n} = struct {{ id: u64, extra: [{n} % 5]u{width} = undefined }};

fn use{n}(count: usize) u64 {{
    var tree: Tree(Item{n}) = .{{}};
    for (0..count) |i| tree.put(keyAt(i), &.{{ .id = i + {n} }});
    var copy = tree.clone();
    var sum: u64 = 0;
    for (0..count) |i| sum += tree.remove(keyAt(i)).?.id + copy.get(keyAt(i)).?.id;
    copy.clear();
    return sum;
}}
"""

MAIN = """
pub fn main() void {{
    var sum: u64 = 0;
    for ([_]*const fn (usize) u64{{ {uses} }}) |use| sum += use({count});
    _ = printf("%llu\\n", sum);
}}
"""


def metadata(bench: Bench) -> Iterator[Row]:
    """Looking up a run-time generic's metadata"""
    bench.run([bench.tenon, "build", SOURCES / "lookup.tn", "-O2", "--no-safety", "-o", "lookup"])

    def job(label: str, column: int) -> Job:
        return Job(label, bench, ["./lookup"],
                   read_cost=lambda printed: Cost(float(printed.split()[column]) * 1e-9, None))

    yield Row(job("a cached lookup, no checks", 0), job("an indirect call", 1))


def write_program(bench: Bench, binding: str, type_count: int) -> str:
    tree = (SOURCES / "tree.tn").read_text().replace("Tree(dyn T", f"Tree({binding} T")
    bench.write(f"{binding}_tree.tn", tree)
    uses = "".join(USE.format(n=n, width=8 << n % 4) for n in range(type_count))
    main = MAIN.format(uses=", ".join(f"use{n}" for n in range(type_count)), count=KEY_COUNT)
    return bench.write(f"{binding}.tn", PRELUDE.format(binding=binding) + uses + main)


def program_jobs(bench: Bench, binding: str, level: str) -> tuple[Job, Job]:
    """Compiling it, and running it. The size is of the linked program's code and data."""
    type_count, program = bench.scaled(200), f"./{binding}{level}"
    build = [str(bench.tenon), "build", write_program(bench, binding, type_count), level]
    bench.run([*build, "-o", program])
    total = sum(KEY_COUNT * (KEY_COUNT - 1 + 2 * n) for n in range(type_count))
    text, data = map(int, bench.run(["size", program]).splitlines()[1].split()[:2])
    to_object = [*build, "--emit", "obj", "-o", f"{program}.o"]
    label = f"`{binding}` at `{level}`"
    return (Job(f"compiling {label}, to {(text + data) // 1024:,} KB", bench, to_object),
            Job(f"running {label}", bench, [program], prints=f"{total}\n"))


def container(bench: Bench) -> Iterator[Row]:
    """A container of 200 types"""
    for level in ["-O0", "-O2"]:
        shared, copied = (program_jobs(bench, binding, level) for binding in ("dyn", "comptime"))
        yield from map(Row, shared, copied)
