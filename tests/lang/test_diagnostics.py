"""Programs that are rejected, and programs that fail a safety check.

Each file in rejected/ and safety/ holds programs, with a blank line between one and the next. A
comment `// ^ text` points at the place in the line above where `text` must be reported.
"""
import re
import signal
import tempfile
import unittest
from pathlib import Path

from support import BACKENDS, HERE, tenon, tenon_on


def cases(folder):
    """Each program, with where its message belongs and what it says."""
    paths = sorted((HERE / folder).glob("*.cases"))
    assert paths
    for path in paths:
        for source in path.read_text().split("\n\n"):
            mark = re.search(r"^( *// *)\^ (.*)$", source, re.M)
            line = source.count("\n", 0, mark.start())
            yield source, f"case.zig:{line}:{len(mark[1]) + 1}: ", mark[2]


class Diagnostics(unittest.TestCase):
    def test_rejected(self):
        for source, place, text in cases("rejected"):
            with self.subTest(source=source):
                result = tenon_on(source, "check")
                self.assertEqual(result.returncode, 1)
                self.assertEqual(result.stderr.partition("\n")[0], f"{place}error: {text}")

    def test_two_types_with_one_name_are_told_apart(self):
        source = """const std = @import("std");
const Own = @import("other/Writer.zig");
const Std = std.Io.Writer;
export fn f() void { %s }
"""
        for body in ["var w: Own = .{}; _ = @as(*Std, &w);",
                     "var w: Own = .{}; _ = @as(?*const Std, &w);",
                     "_ = @TypeOf(@as(*Std, undefined), @as(*Own, undefined));",
                     "_ = @as(*const fn (*Own) void, @as(*const fn (*Std) void, undefined));",
                     "var w: Own = .{}; Std.undo(&w, 0);"]:
            with self.subTest(body=body), tempfile.TemporaryDirectory() as folder:
                Path(folder, "other").mkdir()
                Path(folder, "other/Writer.zig").write_text("end: u8 = 0,\n")
                Path(folder, "case.zig").write_text(source % body)
                report = tenon("check", "case.zig", cwd=folder).stderr
                places = re.findall(r"^(.*?):.*the \w+ 'Writer' is declared here", report, re.M)
                self.assertCountEqual(places, ["<std>/Io/Writer.zig", "other/Writer.zig"], report)

    def test_safety(self):
        for source, place, text in cases("safety"):
            for backend in BACKENDS:
                with self.subTest(source=source, backend=backend):
                    result = tenon_on(source, "run", *backend)
                    self.assertEqual(result.stderr.partition("\n")[0], f"{place}panic: {text}")
                    self.assertEqual(result.returncode, -signal.SIGABRT)

    def test_checks_can_be_turned_off(self):
        body = "var u = U{ .a = 1 }; _ = &u; var x: u8 = 255; x += u.a; return 3;"
        program = "const U = union { a: u8 }; pub fn main() u8 { %s }"
        self.assertEqual(tenon_on(program % body, "run").returncode, -signal.SIGABRT)
        self.assertEqual(tenon_on(program % body, "run", "--no-safety").returncode, 3)
        unchecked = program % ("@setRuntimeSafety(false); " + body)
        self.assertEqual(tenon_on(unchecked, "run").returncode, 3)
