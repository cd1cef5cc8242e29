"""Help, wrong usage, and what shows on a terminal."""

import json
import os
import pty
import re

from harness import HELLO, ROOT, CommandTest


class Usage(CommandTest):
    def test_help_and_version(self):
        self.assertRegex(self.tenon("--version").stdout, r"^tenon \d+\.\d+\.\d+\n$")
        for words in (["--help"], ["-h"], ["help"], ["build", "--help"]):
            self.assertIn("tenon build   FILE", self.tenon(*words).stdout)

    def test_the_manuals_have_every_option(self):
        options = set(re.findall(r"(?<![\w-])--?[A-Za-z][\w-]*", self.tenon("--help").stdout))
        options -= {"-fma", "-lNAME", "-LDIR"}
        self.assertGreater(len(options), 20)
        for page in ("command-line.md", "tenon.1"):
            text = (ROOT / "docs" / page).read_text(encoding="utf-8").replace("\\-", "-")
            self.assertEqual([option for option in options if option not in text], [], page)

    def test_wrong_usage_names_its_cause(self):
        self.write("a.zig", HELLO)
        for words, message in [
            ("", "no command was given"),
            ("compile a.zig", "unknown command 'compile'; the choices are run, build,"),
            ("run", "'run' needs a file"),
            ("run a.zig extra", "the program's own go after '--'"),
            ("check a.zig b.zig", "unexpected argument 'b.zig'"),
            ("run a.zig --fast", "unknown option '--fast'"),
            ("run a.zig --no-safe", "unknown option '--no-safe'"),
            ("run a.zig --back=llvm", "unknown option '--back=llvm'"),
            ("build a.zig b.zig", "'b.zig' is a second source file"),
            ("run a.zig -x", "unknown option '-x'"),
            ("build a.zig -MD", "unknown option '-MD'"),
            ("build a.zig -o", "'-o' needs a value"),
            ("build a.zig -MF", "'-MF' needs a value"),
            ("build a.zig -o a -MF a", "'-o' and '-MF' both name 'a'"),
            ("build a.zig --target=", "'--target=' needs a value"),
            ("build a.zig -O4", "unknown optimisation level '4'; the choices are 0, 1, 2, 3, s"),
            ("build a.zig -j 0", "-j takes a number from 1 up, not '0'"),
            ("build a.zig -j two", "-j takes a number from 1 up, not 'two'"),
            ("build a.zig --emit pdf", "unknown kind of output 'pdf'"),
            ("build a.zig --backend gcc", "unknown back end 'gcc'"),
            ("build a.zig --emit obj b.c", "'b.c' is only for building an executable"),
            ("build a.zig -o -", "what is linked needs a file"),
            ("run a.zig -o out", "'-o' is only for 'build'"),
            ("run a.zig --filter x", "'--filter' is only for 'test'"),
            ("build a.zig --json", "'--json' is only for"),
            ("targets --json", "'--json' is only for"),
            ("build a.zig --target vax", "x86_64-linux-gnu"),
            ("run a.zig --target wasm32-wasi", "code for wasm32-wasi cannot run in this process"),
            ("build a.zig --target wasm32-wasi --backend direct", "back end for wasm32-wasi"),
            ("build a.zig --emit asm --backend direct", "'--emit asm' needs the LLVM back end"),
        ]:
            with self.subTest(words):
                self.assert_fails(message, *words.split(), status=2)
        self.assertEqual(os.listdir(self.folder), ["a.zig"])

    def test_json_is_valid_whatever_a_name_holds(self):
        self.write("a.zig", r'const S = struct { @"\xc3\xa9\"\t\xff\xc3": u8 };')
        (record,) = json.loads(self.tenon("layout", "a.zig", "--json").stdout)
        self.assertEqual(record["fields"][0]["name"], '\xe9"\t\ufffd\ufffd')


class Terminal(CommandTest):
    def on_terminal(self, *words, status=0, **variables):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        variables = {"TERM": "xterm", "NO_COLOR": "", **variables}
        self.tenon(*words, status=status, stderr=terminal, env=variables)
        os.write(terminal, b"$")
        shown = b""
        while not shown.endswith(b"$"):
            shown += os.read(screen, 65536)
        return shown[:-1].decode()

    def test_colour_only_on_a_terminal(self):
        self.write("bad.zig", "pub fn main() void { missing(); }\n")
        for words, status in [(["check", "bad.zig"], 1), (["check"], 2)]:
            self.assertRegex(self.on_terminal(*words, status=status), "\033\\[[0-9;]+m")
            self.assertNotRegex(
                self.on_terminal(*words, status=status, NO_COLOR="1"), "\033\\[[0-9;]+m"
            )
            self.assertNotIn("\033", self.tenon(*words, status=status).stderr)

    def test_a_long_build_shows_progress_and_wipes_it(self):
        self.write("a.zig", HELLO)
        linker = self.write("slow-cc", '#!/bin/sh\nsleep 1\nexec cc "$@"\n')
        (self.folder / linker).chmod(0o755)
        shown = self.on_terminal("build", "a.zig", TENON_CC=f"./{linker}")
        self.assertRegex(shown, r"Compiling \d+\.\d s")
        self.assertTrue(shown.endswith("\r\033[K"))
        self.assertEqual(self.tenon("build", "a.zig", env={"TENON_CC": f"./{linker}"}).stderr, "")
