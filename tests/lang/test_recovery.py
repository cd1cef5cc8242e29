"""One run reports the errors of all independent declarations, each once and in order."""
import re
import tempfile
import unittest
from pathlib import Path

from support import HERE, tenon, tenon_on


def error_lines(result):
    return [int(line) for line in re.findall(r"^case\.zig:(\d+):\d+: error: ", result.stderr, re.M)]


class Recovery(unittest.TestCase):
    def test_each_marked_line_and_no_other(self):
        """A line that ends in `// error` has one error; a blank line parts two programs."""
        for source in (HERE / "recovery.cases").read_text().split("\n\n"):
            marked = [number for number, line in enumerate(source.splitlines(), 1)
                      if line.endswith("// error")]
            commands = ["test"] if "test " in source else ["check", "build", "run", "test"]
            if "fn main" in source:
                commands.remove("test")
            for command in [[name] for name in commands] + [[commands[-1], "-g"]]:
                with self.subTest(source=source, command=command):
                    result = tenon_on(source, *command)
                    self.assertEqual(result.returncode, 1)
                    self.assertEqual(error_lines(result), marked, result.stderr)
                    self.assertEqual(result.stderr.count(": error: "), len(marked), result.stderr)

    def test_a_broken_file_is_reported_once_and_spoils_no_other(self):
        files = {
            "case.zig": """export fn a() void { _ = @import("unparsed.zig").x; }
                           export fn b() void { _ = @import("unparsed.zig").y; }
                           export fn c() void { _ = @import("unresolved.zig").x; }
                           export fn d() void { @import("sound.zig").f(); }""",
            "unparsed.zig": "pub const x = ;",
            "unresolved.zig": "pub const x = 1;\nfield: missing,",
            "sound.zig": "pub fn f() void { const x = 1;\n\n_ = @as(bool, x); }",
        }
        with tempfile.TemporaryDirectory() as folder:
            for name, text in files.items():
                Path(folder, name).write_text(text)
            report = tenon("check", "case.zig", cwd=folder).stderr
        self.assertEqual(re.findall(r"^(\S+:\d+):\d+: error: ", report, re.M),
                         ["unparsed.zig:1", "unresolved.zig:2", "sound.zig:3"])

    def test_there_is_a_limit(self):
        for count in 100, 101, 5000:
            source = "".join(f"export fn g{i}() u8 {{ return 256; }}\n" for i in range(count))
            result = tenon_on(source, "check")
            self.assertEqual(error_lines(result), list(range(1, 101)))
            self.assertEqual("there are more errors" in result.stderr, count > 100)
