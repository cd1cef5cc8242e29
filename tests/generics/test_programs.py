"""Run-time generics in whole programs: the language's, the examples, and hosts written in C."""
import os
import re
import tempfile
import unittest
from pathlib import Path

from support import HAS_LLVM, MODES, run, tenon, tenon_on

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
EXAMPLES = ROOT / "examples/generics"
INCLUDES = [f"-I{ROOT}", f"-I{ROOT}/include"]

# Two of these differ only in a witness, and in what lies behind a pointer.
NAMESAKE = """
const std = @import("std");
var destroyed: u8 = 0;
const Handle = struct {{ id: u32, fn onDestroy(_: *Handle) void {{ destroyed += {n}; }} }};
const Far = struct {{ bytes: [{n}]u8 }};
const Near = struct {{ far: *const Far }};
fn drop(dyn T: type, x: T) void {{
    var box: struct {{ item: T, handle: ?Handle }} = .{{ .item = x, .handle = .{{ .id = 2 }} }};
    @destroy(&box);
}}
fn farSize(dyn T: type) usize {{ return @typeDescriptor(T).fields()[0].type.?.child.?.size; }}
export fn run{n}() void {{
    drop(Handle, .{{ .id = 1 }});
    drop(u8, 1);
    std.debug.print("{{d}} {{d}}\\n", .{{ destroyed, farSize(Near) }});
}}
"""


class Generics(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def output(self, result):
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout + result.stderr

    def build(self, name, *arguments):
        self.output(tenon("build", *arguments, "-o", self.folder / name))
        return self.folder / name

    def compile_host(self, *arguments):
        self.output(run("cc", *INCLUDES, *arguments, "-o", self.folder / "host"))
        return self.folder / "host"

    def test_programs_and_examples(self):
        examples = [EXAMPLES / "mutex.tn", EXAMPLES / "inline_vector.tn"]
        for source in [*HERE.glob("programs/*.tn"), *examples]:
            for mode in MODES:
                with self.subTest(source=source.name, mode=mode):
                    self.assertEqual(self.output(tenon("run", source, *mode)),
                                     source.with_suffix(".out").read_text())

    def test_library_takes_a_type_it_never_saw(self):
        library = self.build("libstack.so", EXAMPLES / "stack_library.tn", "--emit", "shared")
        program = self.build("user", EXAMPLES / "stack_user.tn", library)
        printed = self.output(run(program, env={"LD_LIBRARY_PATH": self.folder}))
        self.assertEqual(printed, (EXAMPLES / "stack_user.out").read_text())

    def test_libraries_share_an_instance(self):
        libraries = [self.build(name, HERE / "instances.tn", "--emit", "shared")
                     for name in ["first.so", "second.so"]]
        host = self.compile_host(HERE / "libraries.c", "-ldl")
        self.assertEqual(self.output(run(host, *libraries)),
                         "one instances.Node(instances.Point,3).items\n")

    def test_namesakes_keep_their_own_metadata(self):
        user = self.folder / "user.tn"
        user.write_text("extern fn run1() void; extern fn run2() void;"
                        "pub fn main() void { run1(); run2(); }")
        for kind, suffix in [("shared", "so"), ("obj", "o")]:
            parts = []
            for n in [1, 2]:
                (self.folder / "main.tn").write_text(NAMESAKE.format(n=n))
                parts.append(self.build(f"{n}.{suffix}", self.folder / "main.tn", "--emit", kind))
            self.assertEqual(self.output(run(self.build("user", user, *parts))), "3 1\n6 2\n")

    def test_threads_under_the_sanitizer(self):
        instances = self.build("instances.o", HERE / "instances.tn", "--emit", "obj")
        names = ["value", "identity", "walk", "life", "cache", "interchange", "registry",
                 "instance", "witness", "metadata"]
        host = self.compile_host("-fsanitize=thread", "-O1", "-pthread", HERE / "threads.c",
                                 instances, *(ROOT / f"runtime/{name}.c" for name in names))
        # ThreadSanitizer cannot start under the address randomisation of recent kernels.
        fixed = ["setarch", "-R"] if run("setarch", "-R", "true").returncode == 0 else []
        self.assertEqual(self.output(run(*fixed, host)), "4000 answers agree\n")

    def test_random_types(self):
        for mode in ["direct", "direct-O1"] + ["O2"] * HAS_LLVM:
            with self.subTest(mode=mode):
                program = self.folder / "random"
                triple = self.output(run("cc", "-dumpmachine")).strip()
                wanted = self.output(run(os.environ["RANDOM_GENERICS"], triple, mode, program,
                                         env={**os.environ, "SEED": "2"}))
                self.assertEqual(self.output(run(program)), wanted)

    @unittest.skipUnless(HAS_LLVM, "this build has no LLVM")
    def test_offsets_follow_the_pointer_size(self):
        for target, width, offset in [("x86_64-linux-gnu", 64, 224), ("i686-linux-gnu", 32, 140),
                                      ("wasm32-wasi", 32, 144)]:
            with self.subTest(target=target):
                code = self.build("offsets.ll", HERE / "offsets.tn", "--emit", "llvm",
                                  "--target", target)
                self.output(run(os.environ["FILECHECK"], HERE / "offsets.tn", "--input-file", code,
                                f"-D#WIDTH={width}", f"-D#OFFSET={offset}"))

    def test_runtime_is_linked_only_for_what_needs_it(self):
        source = self.folder / "plain.tn"
        for binding, is_linked in [("comptime", False), ("dyn", True)]:
            source.write_text("""
                const Cell = struct { raw: @RawLayout(.{ .like = u8 }),
                                      fn onDestroy(_: *Cell) void {} };
                fn drop(%s T: type, value: *T) void { @destroy(value); }
                pub fn main() void { var cells: [2]Cell = undefined; drop([2]Cell, &cells); }
            """ % binding)
            symbols = self.output(run("nm", self.build("plain", source)))
            self.assertEqual(" tn_" in symbols, is_linked)

    def test_rejected(self):
        for source in (HERE / "rejected.cases").read_text().split("\n\n"):
            with self.subTest(source=source):
                mark = re.search(r"^(// *)\^ (.*)$", source, re.M)
                line = source.count("\n", 0, mark.start())
                (self.folder / "case.tn").write_text(source)
                wanted = f"case.tn:{line}:{len(mark[1]) + 1}: error: {mark[2]}"
                result = tenon("check", "case.tn", cwd=self.folder)
                self.assertEqual((result.returncode, result.stderr[:len(wanted)]), (1, wanted))

    def test_builtins_are_for_tn_files(self):
        result = tenon_on("export fn f(p: *u8) void { @destroy(p); }", "check")
        self.assertIn("'@destroy' is an extension of Tenon's, for files that end in .tn",
                      result.stderr)
