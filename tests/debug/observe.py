"""Runs inside gdb, and prints as JSON what it sees of a program of optimised.py.

At each call of `probe` it notes every frame. With $STEPS it instead goes through `entry` an
instruction at a time, and notes the innermost frame, and the names of all.
"""
import json
import os

import gdb


def leaves(name, value):
    if value.type.strip_typedefs().code == gdb.TYPE_CODE_STRUCT:
        for field in value.type.fields():
            yield from leaves(f"{name}.{field.name}", value[field])
    elif not value.is_optimized_out:
        yield name, str(value)


def variables(frame):
    """Those with a value. One in memory is there before it is set, so its line must be past."""
    found, block = {}, frame.block()
    while True:
        for symbol in (each for each in block if each.is_variable or each.is_argument):
            is_in_memory = symbol.name.startswith("m")
            if not is_in_memory or symbol.line < frame.find_sal().line:
                found.update(leaves(symbol.name, symbol.value(frame)))
        if block.function:
            return found
        block = block.superblock


def frames(frame):
    while frame and frame.name() != "main":
        yield frame
        frame = frame.older()


def is_running():
    return gdb.selected_inferior().pid != 0


def at_probes():
    while is_running():
        callers = frames(gdb.newest_frame().older())
        yield [(frame.name(), frame.find_sal().line, variables(frame)) for frame in callers]
        gdb.execute("continue", to_string=True)


def at_steps(count):
    while count > 0 and (names := [frame.name() for frame in frames(gdb.newest_frame())]):
        yield names, variables(gdb.newest_frame())
        gdb.execute("stepi", to_string=True)
        count -= 1


steps = int(os.environ.get("STEPS", "0"))
gdb.execute("set breakpoint pending on")
gdb.execute("set print frame-arguments none")
gdb.execute("break entry" if steps else "break probe")
gdb.execute("run", to_string=True)
print("SEEN", json.dumps(list(at_steps(steps) if steps else at_probes())))
