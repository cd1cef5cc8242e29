"""What gdb shows of random programs at -O1 is what it shows at -O0, or nothing.

    optimised.py FIRST_SEED COUNT

Each integer has a mark in its lowest byte, so that any instruction can tell a stranger's value.
"""
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
TENON = os.environ["TENON"]
# A leak checker cannot run under a debugger.
DEBUGGED = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0", "DEBUGINFOD_URLS": ""}
PRELUDE = """\
const Pair = struct { low: u32, high: u64 };
var seen: u64 = 0;
noinline fn probe(n: u64) void { @as(*volatile u64, &seen).* +%= n; }
noinline fn lend(cell: *u64) void { cell.* +%= 256; }"""
FUNCTIONS, STEPS = 4, 250


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lines = PRELUDE.splitlines()
        self.marks = {}

    def name(self, letter, *fields):
        name = f"{letter}{len(self.marks)}"
        for place in [name + field for field in fields] or [name]:
            self.marks[place] = len(self.marks) % 255 + 1
        return name

    def number(self, known):
        first, second = (f"@as(u64, {self.random.choice(known)})" for _ in range(2))
        return self.random.choice([
            f"{first} *% 31 +% {second}", f"{first} ^ ({second} >> 3)", f"{first} +% 1000",
            f"@as(u64, {self.random.randrange(1 << 20)})", f"{first} / ({second} | 1)"])

    def marked(self, place, number):
        value = f"({number}) << 8 | {self.marks[place]}"
        return f"@truncate({value})" if place.endswith(".low") else value

    def declare(self, known):
        """Gives the places that it has added."""
        kind = self.random.choice("vvvvmpr")
        name = self.name(kind, *[".low", ".high"] * (kind == "p"))
        if kind == "r":
            self.marks[name] = None
            self.lines += [f"const {name}: f64 = @floatFromInt(({self.number(known)}) & 4095);",
                           f"if ({name} > 3000) probe(@intFromFloat({name}));"]
            return []
        places = [f"{name}.low", f"{name}.high"] if kind == "p" else [name]
        values = [self.marked(place, self.number(known)) for place in places]
        value = "Pair = .{ .low = %s, .high = %s }" if kind == "p" else "u64 = %s"
        self.lines += [f"var {name}: {value % (*values,)};",
                       f"lend(&{name});" if kind == "m" else f"_ = &{name};"]
        return places

    def assign(self, known, callees):
        place = self.random.choice([each for each in known if each[0] in "vmp"])
        number = self.number(known)
        if callees and self.random.random() < 0.4:
            callee, parameters = self.random.choice(callees)
            arguments = (self.marked(each, self.number(known)) for each in parameters)
            number = f"{callee}({', '.join(arguments)})"
        self.lines.append(f"{place} = {self.marked(place, number)};")

    def block(self, known, callees, depth):
        known = list(known)
        for _ in range(self.random.randint(1, 7 - 2 * depth)):
            kind = self.random.choice("ddaaapp" + "iil" * (depth < 2))
            if kind == "d":
                known += self.declare(known)
            elif kind == "a":
                self.assign(known, callees)
            elif kind == "p":
                self.lines.append(f"probe({self.random.choice(known)});")
            elif kind == "i":
                self.lines.append(f"if (({self.number(known)}) & 512 == 0) {{")
                self.block(known, callees, depth + 1)
                self.lines.append("} else {")
                self.block(known, callees, depth + 1)
                self.lines.append("}")
            else:
                turns = self.random.choice(["2", f"({self.number(known)}) >> 9 & 3"])
                self.lines.append(f"for (0..{turns}) |_| {{")
                self.block(known, [], depth + 1)
                self.lines.append("}")
        return known

    def function(self, name, keyword, callees):
        parameters = [self.name("a") for _ in range(self.random.choice([1, 2, 8]))]
        own = self.name("v")
        self.lines += [f"{keyword}fn {name}({', '.join(f'{p}: u64' for p in parameters)}) u64 {{",
                       f"var {own}: u64 = {self.marked(own, ' ^ '.join(parameters))};",
                       f"_ = &{own};"]
        known = self.block([*parameters, own], callees, 0)
        for callee, others in callees[-1:]:
            arguments = ", ".join(self.marked(each, own) for each in others)
            self.lines.append(f"{own} = {self.marked(own, f'{callee}({arguments})')};")
        self.lines += [f"probe({own});", f"return {' +% '.join(known[::2])};", "}"]
        return name, parameters

    def program(self):
        functions = []
        for index in range(FUNCTIONS):
            keyword = self.random.choice(["", "", "noinline "])
            functions.append(self.function(f"step{index}", keyword, functions))
        _, parameters = self.function("entry", "noinline ", functions)
        arguments = ", ".join(str(self.marks[each] + 4096) for each in parameters)
        return "\n".join([*self.lines, f"pub fn main() void {{ _ = entry({arguments}); }}", ""])


def observe(*command, steps=0):
    done = subprocess.run(["gdb", "-nx", "-batch", "-x", HERE / "observe.py", "--args", *command],
                          env={**DEBUGGED, "STEPS": str(steps)}, capture_output=True, text=True,
                          timeout=300)
    _, is_there, seen = done.stdout.partition("SEEN ")
    assert is_there, done.stdout[-1000:] + done.stderr
    return json.loads(seen.splitlines()[0])


def compare(plain, optimised):
    """Gives the share of the values that are shown."""
    assert len(plain) == len(optimised)
    known = shown = 0
    for truth, stack in zip(plain, optimised):
        assert [frame[:2] for frame in stack] == [frame[:2] for frame in truth], (stack, truth)
        for (name, line, values), (_, _, true_values) in zip(stack, truth):
            assert values.items() <= true_values.items(), (name, line, values, true_values)
            known, shown = known + len(true_values), shown + len(values)
    return shown / known


def check_steps(steps, marks):
    for names, values in steps:
        assert names[-1] == "entry", names
        for place, value in values.items():
            if marks.get(place) and place[0] != "m":
                assert int(value) % 256 == marks[place], (names, place, value)


def check(seed, folder):
    writer, source = Writer(seed), folder / f"seed{seed}.zig"
    source.write_text(writer.program())
    options = [source, "-g", "--backend", "direct"]
    for level in "-O0", "-O1":
        subprocess.run([TENON, "build", *options, level, "-o", folder / level], check=True)
    optimised = [TENON, "run", *options, "-O1"] if seed % 3 == 0 else [folder / "-O1"]
    check_steps(observe(folder / "-O1", steps=STEPS), writer.marks)
    return compare(observe(folder / "-O0"), observe(*optimised))


def main(first, count):
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, first + count):
            print(f"seed {seed}: ", end="", flush=True)
            share = check(seed, Path(folder))
            print(f"{share:.0%} of the values are shown")
            assert share > 0.1


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
