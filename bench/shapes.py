"""Programs of one shape and any size, which would show an optimiser's cost to be more than linear.

Each gives the lines of a module whose `main` has, or leads to, about that many statements.
"""

from typing import Callable, Iterable

Lines = list[str]

PRELUDE = [
    "extern fn printf(format: [*:0]const u8, ...) c_int;",
    "export var cells: [256]u64 = @splat(7);",
]


def main(body: Iterable[str]) -> Lines:
    start = ["pub export fn main(argc: c_int) c_int {", "var x: u64 = @intCast(argc);"]
    return [*PRELUDE, *start, *body, '_ = printf("%llu\\n", x);', "return 0;", "}"]


def straight(size: int) -> Lines:
    return main(f"x = (x ^ cells[{i % 256}]) *% {2 * i + 3};" if i % 4 else
                f"cells[x >> 56] = x +% {i};" for i in range(size))


def checks(size: int) -> Lines:
    return main(f"x = cells[(x + {i}) % 251] + (x >> 1);" for i in range(size))


def branches(size: int) -> Lines:
    return main(f"if (x & {1 << i % 8} == 0) cells[{i % 256}] = x else x = x *% 31 +% {i};"
                for i in range(size // 3))


def exits(size: int) -> Lines:
    tests = (f"x = x *% 31 +% {i}; if (x == {i}) break :search;" for i in range(size // 3))
    return main(["search: {", *tests, "}"])


def loops(size: int) -> Lines:
    return main(f"for (0..{'x & 7' if i % 4 else 3}) |i| x = x *% 31 +% cells[i] +% {i};"
                for i in range(size // 2))


def calls(size: int) -> Lines:
    callee = "fn mix(a: u64, b: u64) u64 { return if (a > b) a -% b else a *% 33 +% b; }"
    return [callee, *main(f"x = mix(x, {i});" for i in range(size))]


def switch(size: int) -> Lines:
    prongs = (f"{i + i // 100 * 50} => x = x *% {2 * i + 3}," for i in range(size))
    return main(["for (0..100) |i| switch ((x +% i) % 1000) {", *prongs, "else => x +%= 1,", "};"])


def copies(size: int) -> Lines:
    steps = (f"var v{i + 1} = v{i}; x = x *% 3 +% v{i + 1}; v{i + 1} = v{i + 1};"
             for i in range(size // 3))
    return main(["const v0 = x;", *steps])


def live_values(size: int) -> Lines:
    made = (f"const v{i} = cells[{i % 256}] *% (x +% {i});" +
            f" if (v{i} & 8 == 0) cells[{i % 251}] = x;" * (i % 10 == 0) for i in range(size // 2))
    return main([*made, *(f"x = x *% 3 +% v{i};" for i in range(size // 2))])


def live_variables(size: int) -> Lines:
    count = size // 4
    declared = (f"var v{i} = x +% {i};" for i in range(count))
    changed = (f"if (x >> {i % 60} & 1 == 0) v{i} *%= v{(i + 1) % count};" for i in range(count))
    used = (f"x = x *% 3 +% v{i};" for i in range(count))
    return main([*declared, "for (0..x + 2) |_| {", *changed, "x +%= v0;", "}", *used])


def nests(size: int) -> Lines:
    """The front end limits the depth, so ten times the size has ten nests."""
    depth = 100
    opened = [f"for (0..(x | 1) & 1) |_| {{ x = x *% 31 +% {i}; if (x != {i}) {{"
              for i in range(depth)]
    return main((opened + ["} x +%= cells[x & 255]; }"] * depth) * max(size // (4 * depth), 1))


def interpreter(size: int) -> Lines:
    """Each variable would need a value for each prong."""
    count = size // 3
    declared = (f"var v{i} = x +% {i};" for i in range(count))
    prongs = (f"{i} => v{i} *%= v{(i + 1) % count}," for i in range(count))
    used = (f"x = x *% 3 +% v{i};" for i in range(count))
    loop = ["for (0..100) |i| switch (x +% i) {", *prongs, "else => x +%= 1,", "};"]
    return main([*declared, *loop, *used])


def chain(size: int) -> Lines:
    count = size // 2 + 1
    links = (f"fn g{i}(x: u64) u64 {{ cells[x & 255] +%= {i}; return g{i + 1}(x *% 3 +% 1); }}"
             for i in range(count))
    return [*links, f"fn g{count}(x: u64) u64 {{ return x; }}", *main(["x = g0(x);"])]


def wrappers(size: int) -> Lines:
    """Each function calls the next twice, and folds to one sum."""
    count = size // 2 + 1
    links = (f"fn g{i}(x: u64) u64 {{ return g{i + 1}(g{i + 1}(x) +% {i}); }}"
             for i in range(count))
    return [*links, f"fn g{count}(x: u64) u64 {{ return x; }}", *main(["x = g0(x);"])]


def deep_nest(size: int) -> Lines:
    """In LLVM IR, which has no limit on depth. Every other loop tests at its top."""
    depth = size // 4 + 1
    lines = ["define i64 @nest(i64 %n, ptr %x) {", *(f"%i{d} = alloca i64" for d in range(depth))]
    for d in range(depth):
        lines += [f"store i64 0, ptr %i{d}", f"br label %top{d}", f"top{d}:"]
        if d % 2:
            lines += [f"%a{d} = load i64, ptr %i{d}", f"%t{d} = icmp ult i64 %a{d}, %n",
                      f"br i1 %t{d}, label %body{d}, label %done{d}", f"body{d}:"]
    for d in reversed(range(depth)):
        lines += [f"%b{d} = load i64, ptr %i{d}", f"%c{d} = add i64 %b{d}, 1",
                  f"store i64 %c{d}, ptr %i{d}", f"store volatile i64 %c{d}, ptr %x",
                  f"%u{d} = icmp ult i64 %c{d}, %n",
                  f"br label %top{d}" if d % 2 else f"br i1 %u{d}, label %top{d}, label %done{d}",
                  f"done{d}:"]
    return [*lines, "ret i64 0", "}"]


def suffix(lines: Lines) -> str:
    return ".ll" if lines[0].startswith("define") else ".zig"


SHAPES: dict[str, Callable[[int], Lines]] = {
    "a straight line": straight,
    "safety checks": checks,
    "branches": branches,
    "ways to one exit": exits,
    "loops": loops,
    "calls to inline": calls,
    "one switch": switch,
    "copies of a local": copies,
    "values live at once": live_values,
    "variables live around a loop": live_variables,
    "an interpreter's variables": interpreter,
    "nests of loops": nests,
    "one deep nest": deep_nest,
    "a chain of functions": chain,
    "a chain of wrappers": wrappers,
}
