#!/usr/bin/env python3
"""Runs a program that has no system on each such target, and asks for what they cannot have."""

import os
import signal
import struct
import subprocess
import tempfile
import unittest
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

from targets import HERE, TARGETS, run_program, skip_unless_runnable

SOURCES = HERE / "freestanding"
TRAPPED = 70

SCRIPT = """ENTRY(_start)
SECTIONS {{
    . = {code:#x};
    .text : {{ KEEP(*(.vectors)) *(.text*) *(.rodata* .srodata*) }}
    .ARM.exidx : {{ *(.ARM.exidx*) }}
    . = {data:#x};
    .data : {{ *(.data* .sdata*) }}
    .bss : {{ *(.bss* .sbss*) }}
    stack_top = {data:#x} + 16K;
}}
"""


@dataclass(frozen=True)
class Board:
    runner: tuple[str, ...]
    trap_status: int = TRAPPED
    script: str = ""


def machine(emulator, *choice, code=0, data=0x20000000):
    runner = (f"qemu-system-{emulator}", "-M", *choice, "-nodefaults", "-display", "none",
              "-semihosting", "-kernel")
    return Board(runner, script=SCRIPT.format(code=code, data=data))


BOARDS = {
    "thumbv6m-none-eabi": machine("arm", "microbit"),
    "thumbv7m-none-eabi": machine("arm", "netduino2"),
    "thumbv7em-none-eabihf": machine("arm", "netduinoplus2"),
    "aarch64-none-elf": machine("aarch64", "virt", "-cpu", "cortex-a53", code=0x40200000,
                                data=0x40300000),
    # Above the 2 GiB that the small code models reach.
    "riscv64-none-elf": Board(("qemu-riscv64",), -signal.SIGILL,
                              SCRIPT.format(code=0x80000000, data=0x80100000)),
    "x86_64-none-elf": Board((), -signal.SIGILL, SCRIPT.format(code=0x180000000, data=0x180100000)),
    "wasm32-unknown-unknown": Board(("node", str(SOURCES / "run-wasm.mjs"))),
}


def expected_output():
    text = b"The quick brown fox jumps over the lazy dog"
    level = struct.unpack("I", struct.pack("f", 1.5))[0]
    numbers = [zlib.crc32(text), zlib.crc32(text[:4] + text[:-4]), 7, -42 % 2**32, level, 5, 255]
    return "".join(f"{number:08x}\n" for number in numbers)


class Freestanding(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def build(self, triple, *words):
        command = [os.environ["TENON"], "build", *words, "--target", triple, "-o", "program"]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True)

    def test_a_program_runs_until_a_failed_check_traps(self):
        for (triple, board), level in ((row, level) for row in BOARDS.items() for level in "02"):
            with self.subTest(triple=triple, level=level):
                inputs = [SOURCES / "program.zig", SOURCES / "scaled.c"]
                if board.script:
                    (self.folder / "board.ld").write_text(board.script)
                    inputs += [SOURCES / "board.c", "board.ld"]
                self.assertEqual(self.build(triple, *inputs, f"-O{level}").stderr, "")
                target = replace(TARGETS[triple], runner=board.runner)
                done = run_program(target, self.folder / "program", patience=20)
                lines = (done.stdout + done.stderr).splitlines(keepends=True)
                printed = "".join(line for line in lines if not line.startswith("qemu"))
                self.assertEqual((printed, done.returncode), (expected_output(), board.trap_status))

    def test_what_a_target_cannot_have_is_an_error(self):
        empty = "export fn _start() void {}"
        atomic = "export fn f(x: *u{0}) u{0} {{ return @atomicRmw(u{0}, x, .Add, 1, .seq_cst); }}"
        cases = [
            ("aarch64-none-elf", empty, ["--emit", "shared"], "it has no loader"),
            ("aarch64-none-elf", "export fn f() void {}", [], "cannot find entry symbol _start"),
            ("wasm32-unknown-unknown", empty, ["--entry", "call"], "needs the C library"),
            ("thumbv7m-none-eabi", atomic.format(64), [], "no atomic instruction for 8 bytes"),
            ("thumbv6m-none-eabi", atomic.format(32), [], "no atomic instruction for 4 bytes"),
            ("thumbv6m-none-eabi", "export fn f() void { return @call(.always_tail, f, .{}); }", [],
             "needs a jump that the processor lacks"),
            ("thumbv7m-none-eabi", "export fn f(_: @Vector(4, u32)) void {}", [], "by address"),
            ("thumbv7m-none-eabi", empty, ["--cpu", "cortex-m0"], "contradicts the target"),
            ("thumbv7m-none-eabi", empty, ["--cpu", "cortex-a9"], "contradicts the target"),
            ("thumbv7em-none-eabihf", empty, ["--cpu", "cortex-m3"], "contradicts the target"),
        ]
        for triple, source, options, reason in cases:
            with self.subTest(triple=triple, reason=reason):
                (self.folder / "main.zig").write_text(source)
                done = self.build(triple, "main.zig", *options)
                self.assertIn(reason, done.stderr)
                self.assertIn(done.returncode, (1, 2))
                self.assertFalse((self.folder / "program").exists())


if __name__ == "__main__":
    for name, row in BOARDS.items():
        skip_unless_runnable(replace(TARGETS[name], runner=row.runner))
    unittest.main()
