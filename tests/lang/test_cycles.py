"""Types that refer to themselves: only true cycles are errors, whatever the order of the text."""
import re
import unittest

from support import HERE, tenon_on

# The lines of each true cycle's links, in the file as it is written.
LINKS = {
    "error-array": {2},
    "error-constant-loop": {2, 3},
    "error-direct": {2},
    "error-mutual": {2, 3, 4},
    "error-optional": {2},
    "error-own-size": {2},
}


def orders(path):
    """The file, and the file with its declarations reversed."""
    source = path.read_text()
    declarations = re.split(r"^(?=const |fn |pub )", source, flags=re.M)
    return source, "".join(reversed(declarations))


class Cycles(unittest.TestCase):
    def test_legal(self):
        paths = [path for path in (HERE / "cycles").glob("*.zig") if path.stem not in LINKS]
        self.assertTrue(paths)
        for path in paths:
            for source in orders(path):
                with self.subTest(source=source):
                    result = tenon_on(source, "run")
                    self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_true_cycles_show_each_link(self):
        for name, numbers in LINKS.items():
            written, backward = orders(HERE / "cycles" / f"{name}.zig")
            links = {written.splitlines()[number - 1] for number in numbers}
            for source in written, backward:
                with self.subTest(source=source):
                    result = tenon_on(source, "check")
                    self.assertEqual(result.returncode, 1)
                    self.assertIn("depends on itself", result.stderr)
                    shown = re.findall(r"^case\.zig:(\d+):\d+: ", result.stderr, re.M)
                    lines = {source.splitlines()[int(number) - 1] for number in shown}
                    self.assertLessEqual(links, lines, result.stderr)
