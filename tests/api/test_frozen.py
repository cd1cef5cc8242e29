"""The public headers against frozen.txt, which only ever gains lines."""

import unittest
from pathlib import Path

from declarations import declarations

FROZEN = set((Path(__file__).parent / "frozen.txt").read_text().splitlines())
CURRENT = set(declarations())


class Api(unittest.TestCase):
    maxDiff = None

    def test_nothing_released_has_changed(self):
        self.assertEqual(sorted(FROZEN - CURRENT), [], "programs depend on these")

    def test_all_that_is_new_is_listed(self):
        self.assertEqual(sorted(CURRENT - FROZEN), [], "add these to frozen.txt")


if __name__ == "__main__":
    unittest.main()
