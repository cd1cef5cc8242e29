"""The bridge from the command line: commands_test.py GENERATOR"""

import ctypes
import json
import os
import random
import shutil
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PHYSICS = ROOT / "examples" / "plugin" / "physics.zig"
SAMPLES = [HERE / "version-1" / "physics.so", HERE / "version-2" / "arena.so"]
GENERATOR = sys.argv.pop(1)
C_COMPILERS = [[*words.split(), "-Wall", "-Wextra", "-pedantic", "-Werror"]
               for words in ["gcc -xc -std=c11", "g++ -xc++", "clang-19 -xc", "clang-19 -xc++"]]

AWKWARD = r"""
const @"struct" = extern struct { int: u8, @"a b": u32, a_b: u16, @"*/": *const @"struct" };
const class = enum(u8) { new, @"two words" };
export var @"two words": u32 = 40;
export fn int(this: @"struct") u32 { return this.@"a b"; }
export fn @"say \"hi\", \\"(kind: class) u8 { return @intFromEnum(kind); }
export fn step(x: u32) u32 { return x + 1; }
"""

AWKWARD_USER = """
#include "awkward.h"
#include "awkward.h"
int main(void) {
    struct_ value = {0, 2, 0, &value};
    return !(int_(value) + two_words == 42 && say_hi(class__two_words) == 1 && step(1) == 2);
}
"""


class EntryResult(ctypes.Structure):
    _fields_ = [("status", ctypes.c_uint32), ("bytes", ctypes.c_void_p),
                ("length", ctypes.c_size_t)]


def entry_point(path):
    entry = ctypes.CDLL(str(path)).call
    entry.restype = EntryResult

    def call(name, arguments):
        request = struct.pack("<Q", len(name)) + name + arguments
        result = entry(request, ctypes.c_size_t(len(request)))
        return result.status, ctypes.string_at(result.bytes, result.length)

    return call


class Commands(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def run_tool(self, *command, status=0):
        done = subprocess.run([str(word) for word in command], capture_output=True, text=True,
                              errors="replace", cwd=self.folder, check=False, timeout=120)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr if status else done.stdout

    def tenon(self, *words, status=0):
        return self.run_tool(os.environ["TENON"], *words, status=status)

    def write(self, name, contents):
        path = self.folder / name
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def test_each_versions_sample_still_reads(self):
        for sample in SAMPLES:
            self.assertEqual(self.tenon("inspect", sample), sample.with_suffix(".txt").read_text())

    def test_inspect_compares_two_libraries(self):
        source = SAMPLES[1].with_suffix(".tn").read_text()
        self.write("arena.tn", source.replace("hp: u16 = 100,", "armour: u8 = 7, hp: u10 = 100,"))
        self.tenon("build", "arena.tn", "--emit", "shared")
        self.assertEqual(self.tenon("inspect", SAMPLES[1], "libarena.so"),
                         "field arena.Fighter.hp: from u16 to u10, if its value fits\n"
                         "field arena.Fighter.armour: added as u8, with its default\n")
        changes = json.loads(self.tenon("inspect", *SAMPLES, "--json"))["changes"]
        self.assertIn({"kind": "added", "subject": "variable", "owner": None, "from": None,
                       "to": "turns", "inferred": False, "may_refuse": False,
                       "text": "variable turns: added as u8"}, changes)
        self.assertIn("no changes", self.tenon("inspect", "libarena.so", "libarena.so"))
        self.assertIn("No such file", self.tenon("inspect", "libarena.so", "absent", status=1))
        self.assertIn("unexpected argument 'c'", self.tenon("inspect", "a", "b", "c", status=2))

    def test_identities_are_those_of_version_1(self):
        self.tenon("build", PHYSICS, "--emit", "shared", "-o", "now.so")
        now, then = (json.loads(self.tenon("inspect", path, "--json"))
                     for path in ["now.so", HERE / "version-1" / "physics.so"])
        self.assertEqual(now["types"], then["types"])

    def test_inspect_runs_no_code(self):
        self.write("boom.c", "__attribute__((constructor)) void boom(void) { __builtin_trap(); }")
        self.tenon("build", PHYSICS, "boom.c", "--emit", "shared", "-o", "boom.so")
        self.assertIn("fn dot(", self.tenon("inspect", "boom.so"))

    def test_inspect_names_what_is_wrong_with_a_file(self):
        sample = (HERE / "version-1" / "physics.so").read_bytes()
        header = struct.pack("<II", 0x544E5442, 1)
        self.write("later.so", sample.replace(header, header[:4] + struct.pack("<I", 3)))
        self.write("short.so", sample[:len(sample) // 2])
        self.write("plain.c", "int plain(void) { return 1; }")
        self.run_tool("cc", "-shared", "plain.c", "-o", "plain.so")
        self.run_tool("cc", "-c", "plain.c")
        causes = {"later.so": "a table of version 3, and this runtime reads 1 to 2",
                  "short.so": "damaged or cut short", "plain.so": "has no Tenon table",
                  "plain.o": "it is an object file", "plain.c": "it is not an ELF",
                  ".": "it is a folder", "absent.so": "No such file"}
        for name, cause in causes.items():
            self.assertIn(cause, self.tenon("inspect", name, status=1))

    def test_a_damaged_table_is_no_crash(self):
        choose = random.Random(1)
        for path in SAMPLES * 30:
            damaged = bytearray(path.read_bytes())
            for at in choose.sample([at for at, byte in enumerate(damaged) if byte], 6):
                damaged[at] = choose.randrange(256)
            files = [self.write("x.so", damaged), *choose.sample(SAMPLES, choose.randrange(2))]
            done = subprocess.run([os.environ["TENON"], "inspect", *files],
                                  capture_output=True, check=False, timeout=60)
            self.assertIn((done.returncode, done.stderr[:14]), [(0, b""), (1, b"tenon: error: ")])

    def test_an_entry_point_answers_ctypes(self):
        self.tenon("build", PHYSICS, "--emit", "shared", "--entry", "call", "-o", "physics.so")
        call = entry_point(self.folder / "physics.so")
        vectors = struct.pack("<4f", 1, 2, 3, 4)
        self.assertEqual(call(b"dot", vectors), (0, struct.pack("<f", 11)))
        self.assertEqual(call(b"dot\0", vectors), (1, b""))
        self.assertEqual(call(b"dot", vectors[:-1]), (2, b""))
        self.assertEqual(call(b"dot", vectors + b"\0"), (3, b""))
        self.assertEqual(call(b"dot", b"\xff" * 16), (4, b""))

    def test_an_entry_point_checks_errors_and_sentinels(self):
        self.write("r.zig", """
            const Request = struct { name: [1:0]u8, last: error{Busy}!u8 };
            const Reply = struct { value: anyerror!u8 };
            var reply: Reply = undefined;
            export fn echo(request: *const Request, _: *const [0:7]u8) *const Reply {
                reply = .{ .value = if (request.name[0] == 0) error.Empty else request.last };
                return &reply;
            }""")
        self.tenon("build", "r.zig", "--emit", "shared", "--entry", "call", "-o", "r.so")
        call = entry_point(self.folder / "r.so")
        busy, empty = b"\0\xff\xff\4\0\0\0Busy", b"\0\xff\xff\5\0\0\0Empty"
        self.assertEqual(call(b"echo", b"a\0" + busy + b"\7"), (0, busy))
        self.assertEqual(call(b"echo", b"\0\0" + busy + b"\7"), (0, empty))
        for invalid in [b"a\0" + empty + b"\7", b"ab" + busy + b"\7", b"a\0" + busy + b"\0"]:
            self.assertEqual(call(b"echo", invalid), (4, b""))

    def test_an_entry_point_refuses_a_type_by_name(self):
        self.write("raw.zig", "export fn fill(bytes: [*]u8) void { bytes[0] = 1; }")
        said = self.tenon("build", "raw.zig", "--emit", "obj", "--entry", "call", status=1)
        self.assertIn("parameter 1 of 'fill': [*]u8 has no Borsh encoding", said)

    def test_a_compile_time_type_has_no_descriptor(self):
        for name in ["type", "fn (anytype) void"]:
            self.write("a.tn", f"pub fn main() void {{ _ = @typeDescriptor({name}); }}")
            self.assertIn(f"a.tn:1:26: error: '{name}' exists only at compile time",
                          self.tenon("check", "a.tn", status=1))

    def test_the_runtime_is_linked_only_when_used(self):
        self.write("plain.zig", "pub fn main() void {}")
        self.write("user.tn", "pub fn main() void { @typeDescriptor(u8).print(&@as(u8, 7)); }")
        self.tenon("build", "plain.zig")
        self.tenon("build", "user.tn")
        self.assertNotIn(" tn_", self.run_tool("nm", "plain"))
        self.assertNotIn("tn_decode", self.run_tool("nm", "user"))
        self.assertEqual(self.run_tool("./user"), "7")
        self.assertEqual(self.tenon("run", "user.tn"), "7")

    def test_the_runtime_compiles_as_one_unit(self):
        sources = sorted((ROOT / "runtime").glob("*.c"))
        unit = self.write("unit.c", "".join(f'#include "{path}"\n' for path in sources))
        self.run_tool("cc", "-fsyntax-only", f"-I{ROOT}", f"-I{ROOT}/include", unit)

    def test_awkward_names_link_through_the_header(self):
        self.write("awkward.zig", AWKWARD)
        self.write("user.c", AWKWARD_USER)
        self.tenon("build", "awkward.zig", "--emit", "header")
        self.tenon("build", "awkward.zig", "--emit", "obj")
        for compiler in C_COMPILERS:
            self.run_tool(*compiler, "user.c", "-xnone", "awkward.o", "-o", "user")
            self.run_tool("./user")

    def test_headers_of_random_types_hold_their_assertions(self):
        self.run_tool(GENERATOR, os.environ["TENON_HOST"], 3, 300, "header", "samples.h")
        self.write("user.c", '#include "samples.h"\n')
        for compiler in C_COMPILERS:
            self.run_tool(*compiler, "-fsyntax-only", "user.c")
        header = (self.folder / "samples.h").read_text()
        self.write("samples.h", header.replace("int32_t first;", "int64_t first;"))
        self.assertIn("layout of", self.run_tool("cc", "-fsyntax-only", "user.c", status=1))


if __name__ == "__main__":
    unittest.main()
