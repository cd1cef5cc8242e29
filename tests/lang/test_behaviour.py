"""Runs the tests that are written in the language, on each back end."""
import re
import unittest

from support import HERE, MODES, tenon


class Behaviour(unittest.TestCase):
    def check(self, root, files):
        written = sum(len(re.findall(r"^test ", file.read_text(), re.M)) for file in files)
        for mode in MODES:
            with self.subTest(mode=mode):
                result = tenon("test", root, *mode)
                self.assertEqual(result.stderr, f"All {written} tests passed.\n")
                self.assertEqual(result.returncode, 0)

    def test_language_and_library(self):
        files = [*HERE.glob("behaviour/*.zig"), *HERE.glob("library/*.zig"), HERE / "all.zig"]
        self.check(HERE / "all.zig", files)

    def test_beyond_zig(self):
        self.check(HERE / "behaviour/beyond.tn", [HERE / "behaviour/beyond.tn"])
