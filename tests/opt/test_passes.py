"""Shows the effect of each pass of src/opt/passes.h, on the program passes/NAME.zig.

The comment above a function says what the pass does to its graph:

    // gains: PATTERN    is found with the pass, and not without it
    // loses: PATTERN    the other way round
    // keeps: PATTERN    is found either way

A pattern is a regular expression whose `.` also matches a line's end. It is tried on the finished
graph or, for a pass that cannot be skipped, on those before and after its first run. A file may
name further passes to go without either way, as `// without: a,b`.

Its `main` checks the functions' results, and is run with the pass and without.
"""
import re
import unittest
from pathlib import Path

from support import tenon

HERE = Path(__file__).resolve().parent
TABLE = (HERE / "../../src/opt/passes.h").read_text()
IS_OPTIONAL = {name: word == "true" for name, word in re.findall(r"X\((\w+), (true|false)", TABLE)}
IS_FOUND = {"gains": (False, True), "loses": (True, False), "keeps": (True, True)}


def options(skipped):
    return ["--backend", "direct", "-O1"] + ["--skip-pass", ",".join(skipped)] * bool(skipped)


def claims(source):
    """Gives the function, the verb and the pattern of each."""
    for comment, function in re.findall(r"((?:^//.*\n)+).*\bfn (\w+)", source, re.M):
        for verb, pattern in re.findall(r"^// (gains|loses|keeps): (.*)", comment, re.M):
            yield function, verb, pattern


class Passes(unittest.TestCase):
    def histories(self, path, skipped):
        """Of each function: every pass that ran, with the graph after it."""
        done = tenon("build", path, "--emit", "ir", "-o", "-", "--show-pass", "all",
                     *options(skipped))
        self.assertEqual(done.stderr, "")
        found = {}
        shown = r"^after (\w+): function @(?:\w+\.)?(\w+)\S* \{\n(.*?)^\}"
        for name, function, graph in re.findall(shown, done.stdout, re.M | re.S):
            found.setdefault(function, []).append((name, graph))
        return found

    def check(self, name):
        path = HERE / "passes" / f"{name}.zig"
        source = path.read_text()
        others = re.findall(r"^// without: (.*)", source, re.M)
        ways = [others + [name], others] if IS_OPTIONAL[name] else [others]
        for skipped in ways:
            done = tenon("run", path, *options(skipped))
            self.assertEqual((done.stderr, done.returncode), ("", 0))

        histories = [self.histories(path, skipped) for skipped in ways]
        self.assertTrue(any(verb != "keeps" for _, verb, _ in claims(source)))
        for function, verb, pattern in claims(source):
            if IS_OPTIONAL[name]:
                graphs = [history[function][-1][1] for history in histories]
            else:
                names, all_graphs = zip(*histories[0][function])
                graphs = all_graphs[names.index(name) - 1:][:2]
            with self.subTest(function=function, pattern=pattern):
                is_found = tuple(bool(re.search(pattern, graph, re.S)) for graph in graphs)
                self.assertEqual(is_found, IS_FOUND[verb], "\nwithout:\n%swith:\n%s" % (*graphs,))

    def test_each_pass_has_its_effect(self):
        self.assertIn("simplify", IS_OPTIONAL)
        for name in IS_OPTIONAL:
            with self.subTest(name):
                self.check(name)

    def test_programs_that_tempt_a_pass_to_go_wrong(self):
        path = HERE / "temptations.zig"
        count = len(re.findall(r"^test ", path.read_text(), re.M))
        for more in [], ["-g"], ["--no-safety"]:
            with self.subTest(more):
                done = tenon("test", path, *options([]), *more)
                self.assertEqual(done.stderr, f"All {count} tests passed.\n")
