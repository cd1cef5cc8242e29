"""How fast Tenon compiles, beside other compilers."""

import sys
from functools import partial
from pathlib import Path
from typing import Iterator

import shapes
from measure import Bench, Job, Row, find_peer

WORKLOAD_UNITS = 2000  # 100,000 lines
OPTIMIZED_UNITS = 400
INSTANTIATIONS = 2000

DIRECT = ("--backend", "direct")
LLVM = ("--backend", "llvm")
NO_CHECKS = "--no-safety"
# The mode spares Zig's own back end the safety checks, as --no-safety spares Tenon.
ZIG_WITHOUT_CHECKS = ("-fno-llvm", "-OReleaseFast", "-fstrip", "-lc")

# The labels of the jobs that the chart shows, and its names for them.
CHARTED = {
    "direct, no checks": "tenon, direct",
    "LLVM at `-O0`, no checks": "tenon, LLVM -O0",
    "`tcc -c`": "tcc",
    "`zig build-obj -fno-llvm`": "zig -fno-llvm",
    "`clang -O0 -c`": "clang -O0",
}


def workload(bench: Bench, units: int) -> str:
    """Writes the program as NAME.zig and NAME.c, and returns NAME."""
    name = f"workload{units}"
    if not (bench.folder / f"{name}.c").exists():
        generator = Path(__file__).resolve().with_name("workload.py")
        bench.run([sys.executable, generator, name, "--units", str(bench.scaled(units))])
    return name


def check_object(bench: Bench, name: str, output: str) -> None:
    """It must print what a C compiler's NAME.c does. tcc is quickest at a million lines."""
    if not (bench.folder / f"{name}-from-c").exists():
        bench.run([find_peer("TCC", "tcc") or "cc", f"{name}.c", "-o", f"{name}-from-c"])
    bench.run(["cc", output, "-o", f"{name}-from-zig"])
    bench.expect([f"./{name}-from-zig"], bench.run([f"./{name}-from-c"]))


def to_object(bench: Bench, label: str, name: str, *options: str, cores: int = 1) -> Job:
    output = f"{name}{''.join(options)}-{cores}.o"
    command = [str(bench.tenon), "build", f"{name}.zig", "--emit=obj", "-o", output, *options]
    return Job(label, bench, command, cores, check=partial(check_object, bench, name, output))


def back_end_jobs(bench: Bench, label: str, name: str, *options: str) -> tuple[Job, Job, Job]:
    """With the default checks, without them, and with them on two cores."""
    return (to_object(bench, label, name, *options),
            to_object(bench, f"{label}, no checks", name, *options, NO_CHECKS),
            to_object(bench, f"{label}, on two cores", name, *options, cores=2))


def unoptimized(bench: Bench) -> Iterator[Row]:
    """Compiling 100,000 lines"""
    name = workload(bench, WORKLOAD_UNITS)
    syntax = bench.peer_job("`clang -fsyntax-only`", "clang", "-fsyntax-only", f"{name}.c")
    clang = bench.peer_job("`clang -O0 -c`", "clang", "-O0", "-c", f"{name}.c")
    tcc = bench.peer_job("`tcc -c`", "tcc", "-c", f"{name}.c")
    zig = bench.peer_job("`zig build-obj -fno-llvm`", "zig", "build-obj", *ZIG_WITHOUT_CHECKS,
                         f"{name}.zig")
    check = [str(bench.tenon), "check", f"{name}.zig"]
    yield Row(Job("`check`", bench, check), syntax)
    yield Row(Job("`check`, no checks", bench, [*check, NO_CHECKS]), syntax)

    checked, unchecked, on_two = back_end_jobs(bench, "direct", name, *DIRECT)
    yield from (Row(ours, peer) for peer in (clang, tcc) for ours in (checked, unchecked))
    yield Row(unchecked, zig)
    yield Row(on_two, checked)

    checked, unchecked, on_two = back_end_jobs(bench, "LLVM at `-O0`", name, *LLVM)
    yield from (Row(checked, clang), Row(unchecked, clang), Row(on_two, checked))


def optimized(bench: Bench) -> Iterator[Row]:
    """Optimising 20,000 lines"""
    name = workload(bench, OPTIMIZED_UNITS)
    clang = bench.peer_job("`clang -O2 -c`", "clang", "-O2", "-c", f"{name}.c")
    for level in ["-O1", "-O2"]:
        checked, unchecked, on_two = back_end_jobs(bench, f"`{level}`", name, level)
        yield from (Row(checked, clang), Row(unchecked, clang), Row(on_two, checked))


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
    """Running hello world from its source"""
    ours = Job("`tenon run`", bench, [bench.tenon, "run", bench.write("hello.zig", HELLO_ZIG)])
    tcc = bench.peer_job("`tcc -run`", "tcc", "-run", bench.write("hello.c", HELLO_C))
    for job in (ours, tcc):
        if isinstance(job, Job):
            bench.expect(job.command, "Hello, world!\n")
    yield Row(ours, tcc)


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
    """Instantiating generics with 2,000 types"""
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
    zig = bench.peer_job("`zig build-obj -fno-emit-bin`", "zig", "build-obj", "-fno-llvm",
                         "-fno-emit-bin", "-lc", name)
    yield Row(Job("`check`", bench, [bench.tenon, "check", name]), zig)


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
    """Ten times the input"""
    for label, count, write, size, options in [
        ("LLVM at `-O0`, {:,} lines", 10_000, workload, WORKLOAD_UNITS // 10, LLVM),
        ("direct, {:,} lines", 100_000, workload, WORKLOAD_UNITS, DIRECT),
        ("direct, one function of {:,} statements", 10_000, long_function, 10_000, DIRECT),
    ]:
        large, small = (
            to_object(bench, label.format(count * n), write(bench, size * n), *options)
            for n in (10, 1)
        )
        yield Row(large, small)


def optimizer_scaling(bench: Bench) -> Iterator[Row]:
    """Ten times the statements, at `-O1`"""
    for label, shape in shapes.SHAPES.items():
        jobs = []
        for size in (100_000, 10_000):
            lines = shape(bench.scaled(size))
            name = bench.write(f"{shape.__name__}{size}{shapes.suffix(lines)}", "\n".join(lines))
            command = [str(bench.tenon), "build", name, "--emit=obj", "-O1", *DIRECT]
            jobs.append(Job(f"{label}, {size:,}", bench, command, is_costly=size > 10_000))
        yield Row(jobs[0], jobs[1])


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
    """Compiling a copy of a large value"""
    for subject, name, text in [
        ("a 1 MB struct", "large_struct.zig", LARGE_STRUCT),
        ("a 16 MB constant", "large_constant.zig", LARGE_CONSTANT),
    ]:
        bench.write(name, text)
        for way, options in [("direct", DIRECT), ("LLVM at `-O0`", LLVM), ("`-O2`", ("-O2",))]:
            bench.expect([bench.tenon, "run", name, *options], "")
            command = [str(bench.tenon), "build", name, "--emit=obj", *options]
            yield Row(Job(f"{subject}, {way}", bench, command))
