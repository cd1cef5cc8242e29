"""What the tests of commands under Wine share."""

import os
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "cli"))
import harness  # noqa: E402
import watching  # noqa: E402, F401
from harness import HELLO, ROOT, TENON  # noqa: E402, F401

BUILD = Path(os.environ["TENON_EXE"]).parent
MINGW = "x86_64-w64-mingw32"
INCLUDE = f"-I{ROOT / 'include'}"
ABORTED = 3
# No code page has all of these. The second is past the 260 characters of Windows' older calls.
ODD = "päth 路径 🦀 & 'x' (1);%PATH%#"
LONG = "/".join([ODD] + ["a long name, and longer" * 3] * 4)


def windows(path):
    return "Z:" + str(path).replace("/", "\\")


def searching(*folders):
    """The environment in which the PATH has only those of the build's stand-ins."""
    return {"WINEPATH": ";".join(windows(BUILD / "wine" / name) for name in folders)}


class Test(harness.CommandTest):
    def setUp(self):
        super().setUp()
        self.environment = dict(os.environ)  # with another TMPDIR Wine would start another server

    def call(self, *words, **options):
        return super().call(*words, **{"stdin": subprocess.DEVNULL, "errors": "replace", **options})
