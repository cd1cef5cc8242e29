"""How fast Tenon compiles, beside other compilers."""

import sys
from pathlib import Path
from typing import Iterator

from measure import Bench, Cost, Row, duration, memory_share, speedup

WORKLOAD_UNITS = 2000  # 100,000 lines
OPTIMIZED_UNITS = 400
INSTANTIATIONS = 2000

DIRECT = ("--backend", "direct")
LLVM = ("--backend", "llvm")
# The mode spares Zig's own back end the safety checks, as --no-safety spares Tenon.
ZIG_WITHOUT_CHECKS = ("-fno-llvm", "-OReleaseFast", "-fstrip", "-lc")


def workload(bench: Bench, units: int) -> str:
    """Writes the program as NAME.zig and NAME.c, and returns NAME."""
    name = f"workload{units}"
    if not (bench.folder / f"{name}.c").exists():
        generator = Path(__file__).with_name("workload.py")
        bench.run([sys.executable, generator, name, "--units", str(bench.scaled(units))])
    return name


def checked_object(bench: Bench, name: str, *options: str) -> Cost:
    """The cost of making NAME.zig an object, which must print what a C compiler's NAME.c does."""
    output = f"{name}{''.join(options)}.o"
    cost = bench.cost(
        [bench.tenon, "build", f"{name}.zig", "--no-safety", "--emit=obj", "-o", output, *options]
    )
    if not (bench.folder / f"{name}-from-c").exists():
        bench.run([bench.tcc or "cc", f"{name}.c", "-o", f"{name}-from-c"])
    bench.run(["cc", output, "-o", f"{name}-from-zig"])
    bench.expect([f"./{name}-from-zig"], bench.run([f"./{name}-from-c"]))
    return cost


def check(bench: Bench) -> Iterator[Row]:
    name = workload(bench, WORKLOAD_UNITS)
    ours = bench.cost([bench.tenon, "check", f"{name}.zig", "--no-safety"])
    theirs = bench.peer_cost(bench.clang, "-fsyntax-only", f"{name}.c")
    yield speedup("check, against clang -fsyntax-only", ours, theirs, 10)


def llvm(bench: Bench) -> Iterator[Row]:
    name = workload(bench, WORKLOAD_UNITS)
    ours = checked_object(bench, name, *LLVM)
    clang = bench.peer_cost(bench.clang, "-O0", "-c", f"{name}.c")
    bench.charted["tenon, LLVM -O0"] = ours.seconds
    yield speedup("LLVM -O0, against clang -O0 -c", ours, clang, 3)
    yield memory_share("LLVM -O0, against clang -O0 -c", ours, clang, 1)


def optimized(bench: Bench) -> Iterator[Row]:
    name = workload(bench, OPTIMIZED_UNITS)
    ours = checked_object(bench, name, "-O2")
    clang = bench.peer_cost(bench.clang, "-O2", "-c", f"{name}.c")
    yield speedup("LLVM -O2, against clang -O2 -c", ours, clang, 1.6)


def direct(bench: Bench) -> Iterator[Row]:
    name = workload(bench, WORKLOAD_UNITS)
    ours = checked_object(bench, name, *DIRECT)
    clang = bench.peer_cost(bench.clang, "-O0", "-c", f"{name}.c")
    zig = bench.peer_cost(bench.zig, "build-obj", *ZIG_WITHOUT_CHECKS, f"{name}.zig")
    tcc = bench.peer_cost(bench.tcc, "-c", f"{name}.c")
    costs = {"tenon, direct": ours, "tcc": tcc, "zig -fno-llvm": zig, "clang -O0": clang}
    bench.charted |= {label: cost.seconds for label, cost in costs.items() if cost}

    yield speedup("direct, against clang -O0 -c", ours, clang, 20)
    yield memory_share("direct, against clang -O0 -c", ours, clang, 1 / 3)
    yield speedup("direct, against zig build-obj -fno-llvm", ours, zig, 8)
    yield Row(
        "direct, against tcc -c: time",
        ours.seconds / tcc.seconds if tcc else None,
        f"{ours} against {tcc}" if tcc else str(ours),
        at_most=1.8,
    )


HELLO_ZIG = """\
const std = @import("std");

pub fn main() void {
    std.debug.print("Hello, world!\\n", .{});
}
"""
HELLO_C = """\
#include <stdio.h>

int main(void) {
    fputs("Hello, world!\\n", stderr);
}
"""


def hello(bench: Bench) -> Iterator[Row]:
    command = [str(bench.tenon), "run", bench.write("hello.zig", HELLO_ZIG)]
    bench.expect(command, "Hello, world!\n")
    theirs = bench.peer_cost(bench.clang, "-O0", bench.write("hello.c", HELLO_C), "-o", "hello")
    if theirs:
        bench.expect(["./hello"], "Hello, world!\n")
        theirs = Cost(theirs.seconds + bench.cost(["./hello"]).seconds, theirs.megabytes)
    yield speedup("run hello world, against clang -O0", bench.cost(command), theirs, 10)


GENERIC_STACK = """\
extern fn printf(format: [*:0]const u8, ...) c_int;

fn Stack(comptime T: type, comptime capacity: usize) type {
    return struct {
        items: [capacity]T = undefined,
        count: usize = 0,

        fn push(self: *@This(), item: T) void {
            self.items[self.count] = item;
            self.count += 1;
        }

        fn pop(self: *@This()) ?T {
            if (self.count == 0) return null;
            self.count -= 1;
            return self.items[self.count];
        }
    };
}

fn through(comptime T: type, comptime capacity: usize, item: T) u64 {
    var stack: Stack(T, capacity) = .{};
    stack.push(item);
    return if (stack.pop()) |top| top.value else 0;
}
"""


def instantiations(bench: Bench) -> Iterator[Row]:
    count = bench.scaled(INSTANTIATIONS)
    parts = [GENERIC_STACK]
    for i in range(count):
        parts.append(f"const Item{i} = struct {{ value: u{16 + i % 48}, live: bool = true }};")
        parts.append(
            f"fn use{i}() u64 {{ return through(Item{i}, {1 + i % 9}, .{{ .value = {i} }}); }}"
        )
    parts += ["pub export fn main() c_int {", "    var sum: u64 = 0;"]
    parts += [f"    sum += use{i}();" for i in range(count)]
    parts += ['    _ = printf("%llu\\n", @as(c_ulonglong, sum));', "    return 0;", "}", ""]
    name = bench.write("instantiations.zig", "\n".join(parts))

    bench.expect([bench.tenon, "run", name], f"{sum(range(count))}\n")
    ours = bench.cost([bench.tenon, "check", name])
    zig = bench.peer_cost(bench.zig, "build-obj", "-fno-llvm", "-fno-emit-bin", "-lc", name)
    yield speedup(f"check {count} instantiations, against zig", ours, zig, 3)


def growth(measure: str, small: Cost, large: Cost) -> Iterator[Row]:
    detail = f"{duration(small.seconds)} to {duration(large.seconds)}"
    yield Row(f"{measure}: time", large.seconds / small.seconds, detail, at_most=12)
    detail = f"{small.megabytes:.0f} MB to {large.megabytes:.0f} MB"
    yield Row(f"{measure}: memory", large.megabytes / small.megabytes, detail, at_most=12)


def long_function(bench: Bench, statements: int) -> str:
    """Writes one function of assignments, with a branch in every fifth, in both languages."""
    zig = ["extern fn printf(format: [*:0]const u8, ...) c_int;"]
    zig += ["pub export fn main(argc: c_int) c_int {", "var x: u64 = @intCast(argc);"]
    c = ["int printf(const char *, ...);", "int main(int argc, char **argv) {"]
    c += ["unsigned long long x = argc;"]
    for i in range(bench.scaled(statements)):
        branches = i % 5 == 0
        zig.append(f"if (x & 4 == 0) x ^= {i};" if branches else f"x = x *% 31 +% {i};")
        c.append(f"if ((x & 4) == 0) x ^= {i};" if branches else f"x = x * 31 + {i};")
    zig += ['_ = printf("%llu\\n", @as(c_ulonglong, x));', "return 0;", "}", ""]
    c += ['printf("%llu\\n", x);', "return 0;", "}", ""]
    bench.write(f"long{statements}.zig", "\n".join(zig))
    bench.write(f"long{statements}.c", "\n".join(c))
    return f"long{statements}"


def scaling(bench: Bench) -> Iterator[Row]:
    for measure, write, size, options in [
        ("LLVM -O0, 10,000 to 100,000 lines", workload, WORKLOAD_UNITS // 10, LLVM),
        ("direct, 100,000 to a million lines", workload, WORKLOAD_UNITS, DIRECT),
        ("direct, one function of 10,000 to 100,000", long_function, 10_000, DIRECT),
    ]:
        small, large = (checked_object(bench, write(bench, size * n), *options) for n in (1, 10))
        yield from growth(measure, small, large)


LARGE_STRUCT = """\
const Large = extern struct { head: u64, bytes: [1 << 20]u8, tail: u32 };
var first: Large = undefined;
var second: Large = undefined;

fn changed(large: Large) Large {
    var copy = large;
    copy.tail += 1;
    return copy;
}

pub export fn main() c_int {
    first.tail = 41;
    second = changed(first);
    return if (second.tail == 42) 0 else 1;
}
"""
LARGE_CONSTANT = """\
const table: [16 << 20]u8 = "0123456789abcdef".* ** (1 << 20);
var copy: [table.len]u8 = undefined;

pub export fn main(argc: c_int) c_int {
    copy = table;
    return if (copy[table.len - @as(usize, @intCast(argc))] == 'f') 0 else 1;
}
"""


def large_values(bench: Bench) -> Iterator[Row]:
    for measure, name, text in [
        ("copying a 1 MB struct", "large_struct.zig", LARGE_STRUCT),
        ("copying a 16 MB constant array", "large_constant.zig", LARGE_CONSTANT),
    ]:
        bench.write(name, text)
        times = {}
        for label, options in [("direct", DIRECT), ("LLVM -O0", LLVM), ("-O2", ("-O2",))]:
            bench.expect([bench.tenon, "run", name, *options], "")
            times[label] = bench.cost([bench.tenon, "build", name, "--emit=obj", *options]).seconds
        detail = ", ".join(f"{label} {duration(seconds)}" for label, seconds in times.items())
        yield Row(f"{measure}: slowest compile", max(times.values()), detail, at_most=1, unit=" s")
