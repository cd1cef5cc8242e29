"""Calls the example plug-in's entry point from JavaScript, as a contract host would."""

import os
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "cross"))
from targets import TARGETS, run_tool, skip_unless_runnable  # noqa: E402

EXAMPLE = HERE.parents[1] / "examples" / "plugin"

skip_unless_runnable(TARGETS["wasm32-wasi"])
with tempfile.TemporaryDirectory() as folder:
    module = Path(folder) / "physics.wasm"
    run_tool(os.environ["TENON"], "build", EXAMPLE / "physics.zig", "--target", "wasm32-wasi",
             "--emit", "shared", "--entry", "call", "-o", module)
    printed = run_tool("node", "--no-warnings", EXAMPLE / "host.mjs", module)
assert printed == "dot: 11\ndot, cut short: status 2\ncross: status 1\n", printed
