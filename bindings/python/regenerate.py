#!/usr/bin/env python3
"""Writes the raw layer from the headers. With --check it only tells whether that is current."""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "headers"))

import tenon_headers  # noqa: E402
from generator.c_text import CText  # noqa: E402
from generator.model import Model  # noqa: E402
from generator.python_text import PythonText  # noqa: E402


def generated() -> dict[Path, str]:
    model = Model(tenon_headers.read())
    return {HERE / "native/api.inc": CText(model).text(),
            HERE / "tenon/_definitions.py": PythonText(model).definitions(),
            HERE / "tenon/raw.pyi": PythonText(model).stub()}


def main(arguments: list[str]) -> str | None:
    if arguments not in ([], ["--check"]):
        return "usage: regenerate.py [--check]"
    for path, text in generated().items():
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            if arguments:
                return f"{path} is behind the headers; run {HERE / 'regenerate.py'}"
            path.write_text(text, encoding="utf-8")
    return None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
