"""Source files as people save them: each behaves as a clean one, with the right columns."""
import tempfile
import unittest
from pathlib import Path

from support import tenon

PROGRAM = """\
// Grüße: a comment that is not ASCII.
extern fn puts(text: [*:0]const u8) c_int;
const verse =
    \\\\naïve
    \\\\two
;
pub export fn main() c_int {
    _ = puts(verse ++ "→\\u{2192}");
    return 'é' - 0xE9 + verse.len - 10;
}
"""
MISTAKE = 'const text = "é→";\nconst x = .{ "é→", missing };\n'
FORMS = {
    "clean": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "tabs": lambda text: text.replace("    ", "\t"),
    "no last newline": lambda text: text.rstrip("\n"),
    "a last comment with no newline": lambda text: text + "// end",
}


def tenon_on_bytes(contents, command):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "mon café.zig").write_bytes(contents)
        return tenon(command, "mon café.zig", cwd=folder)


class SavedFiles(unittest.TestCase):
    def test_each_form_runs_alike(self):
        for name, form in FORMS.items():
            with self.subTest(name):
                result = tenon_on_bytes(form(PROGRAM).encode(), "run")
                self.assertEqual((result.returncode, result.stdout), (0, "naïve\ntwo→→\n"))

    def test_columns_count_characters(self):
        for name, form in FORMS.items():
            with self.subTest(name):
                result = tenon_on_bytes(form(MISTAKE).encode(), "check")
                self.assertEqual(result.stderr.splitlines(), [
                    "mon café.zig:2:20: error: use of undeclared identifier 'missing'",
                    'const x = .{ "é→", missing };',
                    " " * 19 + "^",
                ])

    def test_the_caret_keeps_the_tabs_before_it(self):
        result = tenon_on_bytes("\ufeff\tconst x = y;".encode(), "check")
        self.assertIn(":1:12: error", result.stderr)
        self.assertEqual(result.stderr.splitlines()[2], "\t" + " " * 10 + "^")

    def test_another_encoding_is_named(self):
        for encoding in "utf-16", "latin-1":
            with self.subTest(encoding):
                result = tenon_on_bytes('const x = "é";'.encode(encoding), "check")
                self.assertEqual(result.returncode, 1)
                self.assertIn("not UTF-8", result.stderr)

    def test_a_file_that_cannot_be_read(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "folder.zig").mkdir()
            for name, cause in ("folder.zig", "Is a directory"), ("absent.zig", "No such file"):
                result = tenon("check", name, cwd=folder)
                self.assertEqual(result.returncode, 1)
                self.assertIn(f"cannot read '{name}': {cause}", result.stderr)
