#!/usr/bin/env python3
"""Builds the wheel: for pip, as PEP 517 has it, or as `wheel_backend.py BUILD_FOLDER`, which leaves
it in BUILD_FOLDER/dist. It needs no Python package, so it works where pip can fetch none.

CMake builds the library and the extension. The setting `build` names a folder that is already
configured; without it both are built afresh, with the LLVM back end if LLVM's headers are there."""

import base64
import hashlib
import io
import os
import re
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
VERSION = re.findall(r"project\(Tenon VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
TAG = "cp311-abi3-" + re.sub(r"\W", "_", sysconfig.get_platform())
SOURCES = ("CMakeLists.txt LICENSE pyproject.toml bindings/python cmake docs/python.md include "
           "packaging runtime src").split()

Settings = dict[str, str] | None


def metadata() -> bytes:
    return (f"Metadata-Version: 2.1\nName: tenon\nVersion: {VERSION}\n"
            "Summary: Typed code generation for language front ends\nRequires-Python: >=3.11\n"
            "Description-Content-Type: text/markdown\n\n").encode() + (
                ROOT / "docs/python.md").read_bytes()


def configure(build: Path) -> None:
    command = ["cmake", "-S", str(ROOT), "-B", str(build), "-DCMAKE_BUILD_TYPE=Release",
               "-DCMAKE_C_FLAGS_RELEASE=-O2", "-DTENON_COMPILER=OFF",
               f"-DTENON_PYTHON_INCLUDE={sysconfig.get_path('include')}"]
    tried = subprocess.run(command, capture_output=True, text=True)
    if tried.returncode:
        lacks_llvm = "LLVM's headers were not found" in tried.stderr
        subprocess.run(command + ["-DTENON_LLVM=OFF"] * lacks_llvm, check=True)


def contents(build: Path) -> dict[str, bytes]:
    jobs = str(len(os.sched_getaffinity(0)))
    subprocess.run(
        ["cmake", "--build", str(build), "--target", "tenon_python", "-j", jobs], check=True)
    library = f"libtenon.so.{VERSION.partition('.')[0]}"
    sources = [path for path in sorted((HERE / "tenon").iterdir())
               if path.suffix in (".py", ".pyi", ".typed")]
    binaries = [build / "bindings/python/_native.abi3.so", build / library]
    wheel = f"Wheel-Version: 1.0\nGenerator: tenon\nRoot-Is-Purelib: false\nTag: {TAG}\n"
    about = {
        "METADATA": metadata(), "WHEEL": wheel.encode(), "LICENSE": (ROOT / "LICENSE").read_bytes()}
    return {**{f"tenon/{path.name}": path.read_bytes() for path in sources + binaries},
            **{f"tenon-{VERSION}.dist-info/{name}": data for name, data in about.items()}}


def write_wheel(folder: Path, files: dict[str, bytes]) -> str:
    def digest(data: bytes) -> str:
        return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")

    record = f"tenon-{VERSION}.dist-info/RECORD"
    lines = [f"{name},sha256={digest(data)},{len(data)}\n" for name, data in files.items()]
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as wheel:
        for name, data in {**files, record: "".join([*lines, f"{record},,\n"]).encode()}.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if ".so" in name else 0o100644) << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"tenon-{VERSION}-{TAG}.whl"
    path.with_suffix(".part").write_bytes(archive.getvalue())
    return path.with_suffix(".part").replace(path).name


def build_wheel(wheel_directory: str, config_settings: Settings = None,
                metadata_directory: str | None = None) -> str:
    if config_settings and "build" in config_settings:
        return write_wheel(Path(wheel_directory), contents(Path(config_settings["build"])))
    with tempfile.TemporaryDirectory() as build:
        configure(Path(build))
        return write_wheel(Path(wheel_directory), contents(Path(build)))


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    name = f"tenon-{VERSION}"
    with tarfile.open(Path(sdist_directory) / f"{name}.tar.gz", "w:gz") as archive:
        for source in SOURCES:
            archive.add(ROOT / source, f"{name}/{source}",
                        filter=lambda entry: None if "__pycache__" in entry.name else entry)
        entry = tarfile.TarInfo(f"{name}/PKG-INFO")
        entry.size = len(metadata())
        archive.addfile(entry, io.BytesIO(metadata()))
    return f"{name}.tar.gz"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: wheel_backend.py BUILD_FOLDER")
    dist = Path(sys.argv[1]) / "dist"
    try:
        print(dist / build_wheel(str(dist), {"build": sys.argv[1]}))
    except subprocess.CalledProcessError:
        sys.exit("The extension was not built. It needs the headers of Python 3.11 or later.")
