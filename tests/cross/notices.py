#!/usr/bin/env python3
"""The generator, given a Tenon whose x86-64 classifier knows one float register too few, must fail,
and must shrink the case to a few arguments."""

import re
import subprocess
import sys

from targets import HERE

done = subprocess.run([sys.executable, HERE / "generate.py", sys.argv[1], "x86_64-linux-gnu",
                       "--signatures", "1", "--routes", "0", "--modes", "direct"],
                      capture_output=True, text=True, check=False)
print(done.stdout, done.stderr)
if done.returncode == 77:
    sys.exit(77)
assert done.returncode == 1 and "MISMATCH" in done.stdout
reproducer = re.search(r"^void f\((.*)\);$", done.stdout, re.MULTILINE)
assert reproducer and len(reproducer[1].split(",")) <= 8
