import contextlib
import inspect
import tempfile
import traceback
import unittest
from pathlib import Path

import tenon


class Case(unittest.TestCase):
    def setUp(self):
        self.cx = tenon.Context()
        self.m = self.cx.module("test")

    def function(self, result, params, body, **options):
        """`body` is given the builder and the parameters, and returns the result."""
        m = self.cx.module("one")
        with m.function("f", result, params) as b:
            value = body(b, *b.params)
            if not b.is_terminated:
                b.ret(value)
        return m.compile(**options)["f"]

    def identity(self, type):
        return self.function(type, [type], lambda b, x: x)

    def folder(self):
        return Path(self.enterContext(tempfile.TemporaryDirectory()))

    @contextlib.contextmanager
    def refused(self, kind, text):
        """The traceback must end in the test, at the line that the error names."""
        with self.assertRaisesRegex(kind, text):
            try:
                yield
            except tenon.Error as error:
                last = traceback.extract_tb(error.__traceback__)[-1]
                self.assertEqual(Path(last.filename).parent, Path(__file__).parent)
                self.assertIn(f"{last.filename}:{last.lineno}: ", str(error))
                raise


def line():
    return inspect.currentframe().f_back.f_lineno
