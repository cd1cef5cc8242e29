"""What run-time generics cost and save: a metadata lookup, and a container of many types."""

from pathlib import Path
from typing import Iterator

from measure import Bench, Row, duration

SOURCES = Path(__file__).with_name("generics")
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
    bench.run([bench.tenon, "build", SOURCES / "lookup.tn", "-O2", "--no-safety", "-o", "lookup"])
    lookup, call = map(float, bench.run(["./lookup"]).split())
    detail = f"{lookup:.1f} ns against {call:.1f} ns"
    yield Row("a cached metadata lookup, in indirect calls", lookup / call, detail, at_most=5)


def write_program(bench: Bench, binding: str, type_count: int) -> str:
    tree = (SOURCES / "tree.tn").read_text().replace("Tree(dyn T", f"Tree({binding} T")
    bench.write(f"{binding}_tree.tn", tree)
    uses = "".join(USE.format(n=n, width=8 << n % 4) for n in range(type_count))
    main = MAIN.format(uses=", ".join(f"use{n}" for n in range(type_count)), count=KEY_COUNT)
    return bench.write(f"{binding}.tn", PRELUDE.format(binding=binding) + uses + main)


def measure_program(bench: Bench, binding: str, level: str) -> tuple[int, float, float]:
    """The linked program's bytes of code and data, and the seconds to compile and to run it."""
    type_count, program = bench.scaled(200), f"./{binding}{level}"
    build = [str(bench.tenon), "build", write_program(bench, binding, type_count), level]
    bench.run([*build, "-o", program])
    total = sum(KEY_COUNT * (KEY_COUNT - 1 + 2 * n) for n in range(type_count))
    bench.expect([program], f"{total}\n")
    text, data = map(int, bench.run(["size", program]).splitlines()[1].split()[:2])
    to_object = [*build, "--emit", "obj", "-o", f"{program}.o"]
    # An optimised build of 200 copies takes many seconds, so it is timed only once.
    compiling = bench.cost(to_object).seconds if level == "-O0" else bench.seconds_of(to_object)
    return text + data, compiling, bench.cost([program]).seconds


def container(bench: Bench) -> Iterator[Row]:
    for level in ["-O0", "-O2"]:
        size, compiling, running = measure_program(bench, "dyn", level)
        other_size, other_compiling, other_running = measure_program(bench, "comptime", level)
        subject = f"200 types with dyn at {level}, against comptime"
        yield Row(f"{subject}: smaller by", other_size / size,
                  f"{size // 1024} KB against {other_size // 1024} KB", at_least=5)
        yield Row(f"{subject}: compiles faster by", other_compiling / compiling,
                  f"{duration(compiling)} against {duration(other_compiling)}", at_least=1)
        yield Row(f"{subject}: run time", running / other_running,
                  f"{duration(running)} against {duration(other_running)}")
