"""The examples, built with MinGW against tenon.dll and the runtime as a user would build them."""

import subprocess
from pathlib import Path

from guest import BUILD, INCLUDE, MINGW, ROOT, Test

EXAMPLES = ROOT / "examples"
LIBRARY, RUNTIME = [f"-L{BUILD}", "-ltenon"], [f"-L{BUILD}", "-ltenon-runtime"]


class Examples(Test):
    def build(self, source, *words, compiler="gcc"):
        self.call(f"{MINGW}-{compiler}", "-Wall", "-Wextra", "-Werror", INCLUDE, EXAMPLES / source,
                  *words, "-o", "example.exe")

    def output(self, *words, given="/dev/null"):
        with open(EXAMPLES / given, "rb") as text:
            return self.call("wine", *words, stdin=text, stderr=subprocess.STDOUT).stdout

    def assert_shows(self, printed, name):
        self.assertEqual(printed, (EXAMPLES / name).read_text())

    def test_those_of_one_file(self):
        for source in EXAMPLES.glob("*.c"):
            self.build(source, *LIBRARY)
            self.assert_shows(self.output("example.exe"), source.with_suffix(".out"))

    def test_peg(self):
        self.build("tutorial/peg.c", *LIBRARY)
        self.output("example.exe", EXAMPLES / "tutorial/ball.peg", "ball.exe")
        session = self.output("example.exe", given="tutorial/session.peg")
        self.assert_shows(session + self.output("ball.exe"), "tutorial/peg.out")

    def test_wedge(self):
        self.build("wedge/wedge.c", *LIBRARY)
        for options in [], ["--stress"], ["--stress", "-O2"]:
            self.assert_shows(self.output("example.exe", *options, given="wedge/tour.wedge"),
                              "wedge/tour.out")

    def test_query(self):
        self.build("query/engine.cpp", EXAMPLES / "query/helpers.c", f"-I{Path(__file__).parent}",
                   *LIBRARY, "-static", "-pthread", compiler="g++")
        self.assert_shows(self.output("example.exe"), "query/engine.out")

    def test_plugin(self):
        self.build("plugin/host.c", *RUNTIME)
        source = (EXAMPLES / "plugin/physics.zig").read_text()
        for name, mass in ("same.dll", "f32"), ("changed.dll", "u32"):
            self.write("physics.zig", source.replace("mass: f32", f"mass: {mass}"))
            self.tenon("build", "physics.zig", "--emit", "shared", "-o", name)
        self.assert_shows(self.output("example.exe", "same.dll", "changed.dll"), "plugin/host.out")

    def test_game(self):
        self.build("game/game.c", *RUNTIME, "-Wl,-u,tn_rt_panic")
        self.call("python3", ROOT / "tests/reload/game.py", "wine", self.folder / "example.exe",
                  "rules.dll")
