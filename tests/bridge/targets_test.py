"""Random samples on one target: targets_test.py GENERATOR TRIPLE [SEED COUNT]

The program runs check.c, and calls each function through the generated C header. The table is then
read back from a library for that target, without running it. Where the target has a loader, a
host opens the example plug-in.
"""

import json
import os
import re
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "cross"))
from targets import TARGETS, run_program, run_tool, skip_unless_runnable  # noqa: E402

PHYSICS = HERE.parents[1] / "examples" / "plugin" / "physics.zig"

CALLER = """
#include "samples.h"
#include "tenon/runtime.h"
#include <stdio.h>

extern const tn_table tenon_table;
int run_suite(void);

static int differs(const char *name, const void *result, const void *value) {
    const tn_table_function *function = tenon_table.functions.ptr;
    while (__builtin_strcmp(function->name, name) != 0) function++;
    if (tn_values_equal(function->signature->child, result, value)) return 0;
    return printf("%%s returned another value to C\\n", name), 1;
}

#define CALL(n) { \\
    __typeof__(echo_##n(value_##n)) result = echo_##n(value_##n); \\
    failures += differs("echo " #n, &result, &value_##n); }

int main(void) {
    int failures = run_suite();
    %s
    printf("%%d failures\\n", failures);
}
"""


def check_loading(target):
    """Naming a shared library makes the host a dynamic program, which can load others."""
    build = [os.environ["TENON"], "build", "--target", target.triple, "-o"]
    is_linux = "linux" in target.triple
    os.environ["QEMU_LD_PREFIX"] = f"/usr/{target.triple}"
    with tempfile.TemporaryDirectory() as name:
        plugin, host = Path(name) / "physics.so", Path(name) / f"host{target.executable_suffix}"
        run_tool(*build, plugin, PHYSICS, "--emit", "shared")
        run_tool(*build, host, HERE / "host.tn", *([plugin] if is_linux else []))
        said = run_program(target, host).stderr
    if target.triple == "wasm32-wasi":
        assert said.startswith("cannot read 'physics.so'"), said
    else:
        assert said == "11\ndot: the result: expected f64, found f32\n", said


def main(generator, triple, seed="2", count="60"):
    target = TARGETS[triple]
    skip_unless_runnable(target)
    check_loading(target)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        generate = [generator, triple, seed, count]
        run_tool(*generate, "header", folder / "samples.h")
        header = (folder / "samples.h").read_text()
        declared = re.findall(r"^(?!void e).*echo_(\d+)\(", header, re.MULTILINE)
        assert len(declared) > int(count) / 2
        caller = folder / "caller.c"
        caller.write_text(CALLER % "\n    ".join(f"CALL({number})" for number in declared))
        program = folder / f"samples{target.executable_suffix}"
        run_tool(*generate, "program", program, caller, HERE / "check.c")
        done = run_program(target, program)
        assert done.stdout == "0 failures\n", done.stdout + done.stderr

        run_tool(*generate, "shared", folder / "samples.library")
        table = json.loads(
            run_tool(os.environ["TENON"], "inspect", folder / "samples.library", "--json"))
    assert table["target"] == triple
    echoes = [f for f in table["functions"] if f["name"].startswith("echo ")]
    assert [f["name"] for f in echoes] == sorted(f"echo {n}" for n in range(int(count)))
    assert all(f["parameters"] == [f["result"]] for f in echoes)
    result = next(t for t in table["types"] if t["name"] == "tn_entry_result")
    word = target.pointer_size
    assert [(f["name"], f["offset"]) for f in result["fields"]] == [
        ("status", 0), ("bytes", word), ("length", 2 * word)]


if __name__ == "__main__":
    main(*sys.argv[1:])
