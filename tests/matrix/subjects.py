"""What the matrix runs: each example and language test, and what it must do on every path."""

import os
import re
import signal
import subprocess
from collections import namedtuple
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES, LANG = ROOT / "examples", ROOT / "tests/lang"
LOADERS = ("exe", "shared", "jit")

Subject = namedtuple("Subject", "name check loaders", defaults=[LOADERS])


class Wrong(Exception):
    pass


class Trial:
    """One back end, level and loader, and an empty folder to try a subject in."""

    def __init__(self, build, folder, way, loader):
        self.build, self.folder, self.way, self.loader = build, folder, way, loader
        self.tenon, self.helpers = build / "tenon", build / "tests/matrix"
        # Leaks are other tests' business, and a preloaded library comes before the sanitizer's.
        sanitizer = "detect_leaks=0:verify_asan_link_order=0"
        self.environment = {**os.environ, "WAY": " ".join(way), "ASAN_OPTIONS": sanitizer}

    def run(self, *words, status=0, **options):
        """All that it prints; it must end with that status."""
        done = subprocess.run(
            words, cwd=self.folder, env=self.environment, text=True, errors="replace", timeout=300,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options,
        )
        if done.returncode != status:
            raise Wrong(f"{Path(words[0]).name} ended with {done.returncode}:\n{done.stdout}")
        return done.stdout

    def link(self, source, emit, output, *inputs):
        self.run(self.tenon, "build", source, *inputs, *self.way, "--emit", emit, "-o", output)
        return self.folder / output

    def start(self, product, **options):
        host = [self.helpers / "matrix_host"] if self.loader == "shared" else []
        return self.run(*host, product, **options)

    def run_main(self, source, *libraries, **options):
        if self.loader != "jit":
            return self.start(self.link(source, self.loader, "product", *libraries), **options)
        self.environment["LD_PRELOAD"] = ":".join(map(str, libraries))
        return self.run(self.tenon, "run", source, *self.way, **options)

    def run_tests(self, source):
        if self.loader == "jit":
            return self.run(self.tenon, "test", source, *self.way)
        self.run(self.helpers / "matrix_tests", source, self.loader, "product")
        return self.start(self.folder / "product")


def expect(printed, expected):
    if printed != expected:
        raise Wrong(f"it printed\n{printed}\nin place of\n{expected}")


def program(source, expected, trial):
    expect(trial.run_main(source), expected)


def test_blocks(source, count, trial):
    expect(trial.run_tests(source), f"All {count} tests passed.\n")


def failed_check(text, trial):
    mark = re.search(r"^( *// *)\^ (.*)$", text, re.M)
    line = text.count("\n", 0, mark.start())
    (trial.folder / "case.zig").write_text(text)
    printed = trial.run_main("case.zig", status=-signal.SIGABRT)
    expect(printed.partition("\n")[0], f"case.zig:{line}:{len(mark[1]) + 1}: panic: {mark[2]}")


def stack_example(trial):
    library = trial.link(EXAMPLES / "generics/stack_library.tn", "shared", "libstack.so")
    user = EXAMPLES / "generics/stack_user.tn"
    expect(trial.run_main(user, library), user.with_suffix(".out").read_text())


def plugin_example(trial):
    source = EXAMPLES / "plugin/physics.zig"
    (trial.folder / "physics.zig").write_text(source.read_text().replace("mass: f32", "mass: u32"))
    same = trial.link(source, "shared", "same.so")
    changed = trial.link("physics.zig", "shared", "changed.so")
    printed = trial.run(trial.build / "examples/plugin/example_host", same, changed)
    expect(printed, (EXAMPLES / "plugin/host.out").read_text())


def first_example(trial):
    expect(trial.run(trial.helpers / "matrix_first"), (EXAMPLES / "first.out").read_text())


def tutorial_example(trial):
    """It uses a JIT, and then makes an executable."""
    printed = trial.run(EXAMPLES / "tutorial/run", trial.helpers / "matrix_peg")
    expect(printed, (EXAMPLES / "tutorial/peg.out").read_text())


def found(folder, pattern):
    paths = sorted(folder.glob(pattern))
    assert paths, f"nothing is at {folder / pattern}"
    return [(str(path.relative_to(ROOT)), path) for path in paths]


def subjects():
    yield Subject("examples/first.c", first_example, ["jit"])
    yield Subject("examples/tutorial", tutorial_example, ["jit"])
    yield Subject("examples/plugin", plugin_example, ["shared"])
    yield Subject("examples/generics/stack_user.tn", stack_example)
    sources = found(EXAMPLES, "*.zig") + found(EXAMPLES, "generics/*.tn")
    sources += found(LANG, "programs/*.zig") + found(ROOT, "tests/generics/programs/*.tn")
    for name, path in sources:
        if not path.name.startswith("stack"):
            yield Subject(name, partial(program, path, path.with_suffix(".out").read_text()))
    for name, path in found(LANG, "cycles/*.zig"):
        if not path.name.startswith("error-"):
            yield Subject(name, partial(program, path, ""))
    for name, path in found(LANG, "behaviour/*.*") + found(LANG, "library/*.zig"):
        if count := len(re.findall(r"^test ", path.read_text(), re.M)):
            yield Subject(name, partial(test_blocks, path, count))
    for name, path in found(LANG, "safety/*.cases"):
        for number, text in enumerate(path.read_text().split("\n\n"), 1):
            yield Subject(f"{name}:{number}", partial(failed_check, text))
