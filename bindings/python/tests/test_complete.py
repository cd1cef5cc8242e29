"""The package against the headers and the library."""

import ast
import inspect
import re
import subprocess
import unittest
from pathlib import Path

import tenon
from tenon import raw

SOURCE = Path(__file__).resolve().parents[1]
PACKAGE = Path(tenon.__file__).parent
FROZEN = (SOURCE.parents[1] / "tests/api/frozen.txt").read_text()

# Only tenon.raw has these.
FOR_C_ALONE = {
    "errors are exceptions": "context_error clear_error builder_failed",
    "close and collection do these": "context_release module_release jit_release code_release "
                                     "code_keep pin_release library_close reloadable_close",
    "every call is guarded": "call_guarded guard_next",
    "Module.constant converts Python's values": "host_type host_const host_array host_bind",
    "another call does it all": "jit_new jit_function jit_global print_value",
    "for compiled code to import": "visit_roots object_at",
}


class Complete(unittest.TestCase):
    def test_the_generated_files_are_current(self):
        subprocess.run([SOURCE / "regenerate.py", "--check"], check=True)

    def test_the_raw_layer_has_all_that_the_library_exports(self):
        listed = subprocess.check_output(
            ["nm", "-D", "--defined-only", *PACKAGE.glob("libtenon.*")], text=True)
        exported = set(re.findall(r" T (tn_(?!rt_)\w+)", listed))
        self.assertGreater(len(exported), 300)
        self.assertEqual({name for name in vars(raw) if name.startswith("tn_")}, exported)

    def test_it_has_every_enumerator(self):
        numbers = {
            name: int(value)
            for name, value in re.findall(r"enumerator (\w+) = (\d+)", FROZEN)}
        self.assertGreater(len(numbers), 200)
        self.assertEqual({name: getattr(raw, name) for name in numbers}, numbers)

    def test_the_rest_of_the_package_reaches_every_function(self):
        kinds = [each for name, each in vars(raw).items() if name.endswith("Methods")]
        documented = " ".join(
            inspect.getdoc(member) or "" for kind in kinds for member in vars(kind).values())
        used = "".join(path.read_text() for path in PACKAGE.glob("*.py"))
        reached = {*re.findall(r"It is (tn_\w+),", documented), *re.findall(r"raw\.(tn_\w+)", used),
                   "tn_context_new", "tn_library_open", "tn_reloadable_open"}  # as their classes
        self.assertEqual({name for name in vars(raw) if name.startswith("tn_")} - reached,
                         {f"tn_{name}" for names in FOR_C_ALONE.values() for name in names.split()})

    def test_the_hints_name_the_real_parameters(self):
        def compare(owner, definitions):
            for node in definitions:
                if isinstance(node, ast.ClassDef):
                    compare(getattr(owner, node.name), node.body)
                elif isinstance(
                        node,
                        ast.FunctionDef) and not node.decorator_list and node.name != "__init__":
                    self.assertEqual([each.arg for each in node.args.args + node.args.kwonlyargs],
                                     list(inspect.signature(getattr(owner, node.name)).parameters))
        compare(raw, ast.parse((PACKAGE / "raw.pyi").read_text()).body)

    def test_all_that_is_public_has_a_docstring(self):
        self.assertIn("A loaded aggregate is a snapshot", tenon.Builder.load.__doc__)
        for kind in vars(tenon).values():
            if isinstance(kind, type) and kind.__module__ == "tenon":
                for name, member in inspect.getmembers(kind):
                    if name[0] != "_" and (callable(member) or isinstance(member, property)):
                        self.assertTrue(inspect.getdoc(member), f"{kind}.{name}")
