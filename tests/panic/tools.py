"""What the tests of panics share."""
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "lang"))
from support import MODES, run, tenon  # noqa: E402

__all__ = ["HERE", "INCLUDE", "MODES", "InFolder", "run", "tenon"]

INCLUDE = f"-I{HERE.parents[1] / 'include'}"


class InFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def make(self, name, *command, tool=run):
        """The file that the command writes."""
        done = tool(*command, "-o", self.folder / name, cwd=HERE)
        self.assertEqual(done.returncode, 0, done.stderr)
        return self.folder / name

    def build(self, name, *words):
        return self.make(name, "build", *words, tool=tenon)
