"""The commands `tenon layout`, `tenon abi` and `tenon targets`. The figures are clang's."""

import json
import os
import subprocess
import unittest


def tenon(*arguments):
    return subprocess.run([os.environ["TENON"], *arguments], capture_output=True, text=True,
                          timeout=60, check=False)


class Describe(unittest.TestCase):
    maxDiff = None

    def output(self, command, *arguments, target="x86_64-linux-gnu"):
        done = tenon(command, "shapes.tn", *arguments, "--target", target)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def layout(self, name, target):
        [found] = json.loads(self.output("layout", name, "--json", target=target))
        fields = [(field["bit_offset"], field["bit_size"]) for field in found["fields"]]
        return found["size"], found["align"], fields

    def test_layout_as_json(self):
        self.assertEqual(json.loads(self.output("layout", "Sample", "--json")), [{
            "name": "Sample", "size": 16, "align": 8, "fields": [
                {"name": "unit", "bit_offset": 0, "bit_size": 8},
                {"name": "scale", "bit_offset": 8, "bit_size": 8},
                {"name": "reading", "bit_offset": 64, "bit_size": 64}]}])

    def test_layout_follows_the_target(self):
        self.assertEqual(self.layout("Sample", "i386-linux"), (12, 4, [(0, 8), (8, 8), (32, 64)]))
        bit_fields = [(0, 3), (32, 0), (32, 10)]
        self.assertEqual(self.layout("Status", "x86_64-linux-gnu"), (6, 2, bit_fields))
        self.assertEqual(self.layout("Status", "s390x-linux-gnu"), (6, 2, bit_fields))
        self.assertEqual(self.layout("Status", "arm64-linux-gnu"), (8, 4, bit_fields))
        self.assertEqual(self.layout("List(u8)", "wasm32-wasi"), (8, 4, [(0, 32), (32, 32)]))

    def test_every_type_is_listed_under_its_own_name(self):
        names = [found["name"] for found in json.loads(self.output("layout", "--json"))]
        self.assertEqual(names,
                         ["Sample", "Status", "Flags", "Cell", "Shape", "Ledger", 'a "name"'])

    def test_drawings(self):
        with open("shapes.layout", encoding="utf-8") as wanted:
            self.assertEqual(self.output("layout"), wanted.read())

    def test_calls_as_text(self):
        with open("shapes.abi", encoding="utf-8") as wanted:
            self.assertEqual(self.output("abi"), wanted.read())

    def test_calls_as_json(self):
        found = json.loads(self.output("abi", "make_ledger", "--json", target="aarch64-linux-gnu"))
        self.assertEqual(found, [{
            "name": "make_ledger", "convention": "AAPCS64", "variadic": False, "stack_size": 0,
            "params": [{"name": "seed", "type": "i64", "passing": "direct", "pieces": [
                {"offset": 0, "size": 8, "location": "x0", "extension": "none"}]}],
            "result": {"type": "shapes.Ledger", "passing": "indirect", "pieces": [
                {"offset": 0, "size": 8, "location": "x8", "extension": "none"}]}}])

    def test_a_wrong_name_prints_nothing_but_the_error(self):
        for command, name in [("layout", "Missing"), ("abi", "Missing"), ("abi", "Sample")]:
            done = tenon(command, "shapes.tn", name, "--json")
            self.assertEqual((done.returncode, done.stdout), (1, ""))
            self.assertIn(name, done.stderr)

    def test_targets_are_those_that_an_error_lists(self):
        triples = [line.split()[0] for line in tenon("targets").stdout.splitlines()]
        self.assertEqual(len(triples), 21)
        refused = tenon("layout", "shapes.tn", "--target", "vax-dec-ultrix")
        self.assertNotEqual(refused.returncode, 0)
        for triple in triples:
            self.assertIn(triple, refused.stderr)


if __name__ == "__main__":
    unittest.main()
