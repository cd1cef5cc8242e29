"""Runs the tenon command as a user would, in an empty folder."""

import os
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TENON = os.environ["TENON"]
HAS_LLVM = os.environ["TENON_LLVM"] == "1"
WAYS = [["--backend", "direct"]] + [["--backend", "llvm"]] * HAS_LLVM
WAYS += [["--backend", "direct", "-O1"]]
ROOT = Path(__file__).resolve().parents[2]

HELLO = """\
extern fn puts(text: [*:0]const u8) c_int;
pub fn main() void {
    _ = puts("hello");
}
"""


def ignore_children():
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)


class CommandTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name, "work")
        self.temporaries = Path(scratch.name, "tmp")
        self.folder.mkdir()
        self.temporaries.mkdir()
        self.environment = {**os.environ, "TMPDIR": str(self.temporaries), "LC_ALL": "C"}

    def tearDown(self):
        self.assertEqual(list(self.temporaries.iterdir()), [])
        self.assertEqual(list(self.folder.rglob(".tenon-*")), [])

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return name

    def read(self, name):
        return (self.folder / name).read_bytes()

    def call(self, *words, status=0, env=None, **options):
        """Runs a program, which must end with that status."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        environment = {**self.environment, **(env or {})}
        done = subprocess.run(
            words, cwd=self.folder, env=environment, encoding="utf-8", timeout=300, **options
        )
        self.assertEqual(done.returncode, status, f"{words}\n{done.stdout}\n{done.stderr}")
        return done

    def tenon(self, *words, **options):
        return self.call(TENON, *words, **options)

    def assert_prints(self, expected, *words, **options):
        self.assertEqual(self.call(*words, **options).stdout, expected)

    def assert_fails(self, message, *words, status=1, **options):
        done = self.tenon(*words, status=status, **options)
        self.assertIn(message, done.stderr)
        self.assertFalse(done.stdout)

    def workload(self, units):
        """Writes large.zig, and returns what a C compiler's build of the same program prints."""
        self.call(sys.executable, ROOT / "bench/workload.py", "large", "--units", str(units))
        self.call("cc", "large.c", "-o", "from-c")
        return self.call("./from-c").stdout
