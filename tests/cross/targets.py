"""What the tests know of each target without Tenon: how C is compiled for it, and how it runs."""

import fcntl
import functools
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import IO

HERE = Path(__file__).resolve().parent
CLANG = shutil.which("clang-19") or shutil.which("clang-22") or "clang"
# Without its debugger, Wine ends a program that crashes.
QUIET_WINE = {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "winedbg.exe,mscoree,mshtml="}


@dataclass(frozen=True)
class Target:
    triple: str
    clang_triple: str
    flags: tuple[str, ...] = ()
    runner: tuple[str, ...] | None = None  # None when its programs are only compiled
    pointer_size: int = 8
    has_int128: bool = True
    long_double_size: int = 16
    long_double_bits: int = 128
    big_endian: bool = False
    gcc: str | None = None  # a second judge of its calls
    features: str = ""  # Tenon's, to match `flags`
    like: str = ""  # the target whose C compilers have the same faults

    @property
    def tenon_name(self) -> str:
        return f"{self.triple},{self.features}" if self.features else self.triple

    @property
    def clang(self) -> list[str]:
        return [CLANG, f"--target={self.clang_triple}", *self.flags]

    @property
    def modes(self) -> list[str]:
        """The ways in which Tenon compiles for it."""
        is_direct = self.triple.startswith(("x86_64-linux", "x86_64-none", "aarch64-linux",
                                            "aarch64-none", "x86_64-windows-gnu"))
        return ["O0", "O2", "direct", "direct-O1"] if is_direct else ["O0", "O2"]

    @property
    def passes_vectors(self) -> bool:
        return not self.triple.startswith("thumb")

    @property
    def executable_suffix(self) -> str:
        return ".exe" if "windows" in self.triple else ""


def runner_for(machine: str) -> tuple[str, ...]:
    is_own = os.environ.get("TENON_HOST", platform.machine()).startswith(machine)
    return () if is_own else (f"qemu-{machine}",)


WASI = ("node", "--no-warnings", str(HERE / "run-wasi.mjs"))
MUSL = ("-nostdlibinc", "-idirafter/usr/include/x86_64-linux-musl")
RV64GC = ("-march=rv64gc", "-mabi=lp64d")


def cortex_m(triple: str, cpu: str) -> Target:
    return Target(triple, triple, (f"-mcpu={cpu}",), pointer_size=4, has_int128=False,
                  long_double_size=8, long_double_bits=64, like="arm-linux-gnueabihf")


TARGETS = {
    target.tenon_name: target
    for target in [
        Target("x86_64-linux-gnu", "x86_64-linux-gnu", runner=runner_for("x86_64"),
               long_double_bits=80, gcc="gcc"),
        Target("x86_64-linux-gnu", "x86_64-linux-gnu", ("-mavx",), ("qemu-x86_64", "-cpu", "max"),
               long_double_bits=80, gcc="gcc", features="+avx"),
        Target("aarch64-linux-gnu", "aarch64-linux-gnu", runner=runner_for("aarch64")),
        Target("riscv64-linux-gnu", "riscv64-linux-gnu", runner=("qemu-riscv64",)),
        Target("i686-linux-gnu", "i686-linux-gnu", ("-march=pentium4", "-msse2"), ("qemu-i386",),
               pointer_size=4, has_int128=False, long_double_size=12, long_double_bits=80),
        Target("i686-linux-gnu", "i686-linux-gnu", ("-march=pentium4", "-mavx"),
               ("qemu-i386", "-cpu", "max"), pointer_size=4, has_int128=False,
               long_double_size=12, long_double_bits=80, features="+avx"),
        Target("arm-linux-gnueabihf", "arm-linux-gnueabihf", ("-mfpu=neon",), ("qemu-arm",),
               pointer_size=4, has_int128=False, long_double_size=8, long_double_bits=64),
        Target("s390x-linux-gnu", "s390x-linux-gnu", runner=("qemu-s390x",), big_endian=True),
        Target("wasm32-wasi", "wasm32-wasi", ("--sysroot=/usr",), WASI, pointer_size=4),
        Target("x86_64-windows-gnu", "x86_64-w64-mingw32", runner=("wine",), long_double_bits=80,
               gcc="x86_64-w64-mingw32-gcc"),
        Target("aarch64-apple-macos", "arm64-apple-macosx11", long_double_size=8,
               long_double_bits=64),
        Target("x86_64-apple-macos", "x86_64-apple-macosx11", long_double_bits=80),
        Target("x86_64-windows-msvc", "x86_64-pc-windows-msvc", long_double_size=8,
               long_double_bits=64),
        Target("x86_64-linux-musl", "x86_64-linux-musl", MUSL, (), long_double_bits=80,
               like="x86_64-linux-gnu"),
        Target("aarch64-linux-musl", "aarch64-linux-musl"),
        Target("riscv64-linux-musl", "riscv64-linux-musl", like="riscv64-linux-gnu"),
        Target("x86_64-none-elf", "x86_64-none-elf", long_double_bits=80, like="x86_64-linux-gnu"),
        Target("aarch64-none-elf", "aarch64-none-elf"),
        Target("riscv64-none-elf", "riscv64-none-elf", RV64GC, like="riscv64-linux-gnu"),
        cortex_m("thumbv6m-none-eabi", "cortex-m0"),
        cortex_m("thumbv7m-none-eabi", "cortex-m3"),
        cortex_m("thumbv7em-none-eabihf", "cortex-m4"),
        Target("wasm32-unknown-unknown", "wasm32-unknown-unknown", pointer_size=4,
               like="wasm32-wasi"),
    ]
}


def skip_unless_runnable(target: Target) -> None:
    """Exits as a skipped test when a tool is missing; in CI, as a failed one."""
    for tool in [CLANG, target.gcc, *(target.runner or ())[:1]]:
        if tool and not shutil.which(tool):
            print(f"skipped {target.triple}: {tool} is not installed (see make test-cross)")
            required = os.environ.get("CI") or os.environ.get("TENON_REQUIRE_CROSS")
            sys.exit(1 if required else 77)


def wait_while_printing(process: subprocess.Popen[bytes], output: IO[str], patience: float) -> None:
    """Ends a process that has begun to print, and then prints nothing for that many seconds."""
    printed = 0
    while process.poll() is None:
        try:
            process.wait(patience)
        except subprocess.TimeoutExpired:
            before, printed = printed, os.fstat(output.fileno()).st_size
            if 0 < before == printed:
                process.kill()


@functools.cache
def set_up_wine() -> None:
    """Its first run makes its folder and says so, which would pass for a program's output."""
    folder = Path(os.environ.get("WINEPREFIX") or Path.home() / ".wine")
    with open(__file__, "rb") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "drive_c").exists():
            subprocess.run(["wine", "wineboot"], env={**os.environ, **QUIET_WINE}, check=True,
                           stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=300)


def run_once(target: Target, program: Path, text: str,
             patience: float) -> subprocess.CompletedProcess[str]:
    assert target.runner is not None
    if target.runner == ("wine",):
        set_up_wine()
    # Wine's services inherit the streams and linger for seconds, for which a pipe would wait.
    scratch = functools.partial(tempfile.TemporaryFile, "w+", errors="replace")
    with scratch() as given, scratch() as output, scratch() as errors:
        given.write(text)
        given.seek(0)
        process = subprocess.Popen([*target.runner, program], stdin=given, stdout=output,
                                   stderr=errors, cwd=program.parent,
                                   env={**os.environ, **QUIET_WINE})
        wait_while_printing(process, output, patience)
        output.seek(0)
        errors.seek(0)
        return subprocess.CompletedProcess(process.args, process.wait(), output.read(),
                                           errors.read())


def run_program(target: Target, program: Path, text: str = "",
                patience: float = 300) -> subprocess.CompletedProcess[str]:
    """Runs it with `text` as its input. Line ends in the output are those of this system."""
    done = run_once(target, program, text, patience)
    # Now and then Wine ends without a word before the program has run.
    if target.runner == ("wine",) and done.returncode and not done.stdout + done.stderr:
        return run_once(target, program, text, patience)
    return done


def run_tool(*command: str | Path, text: str = "") -> str:
    """Its output. A tool that fails ends the test."""
    words = [str(word) for word in command]
    done = subprocess.run(words, input=text, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(words)} ended with status {done.returncode}:\n{done.stderr[:4000]}")
    return done.stdout
