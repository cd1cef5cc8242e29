"""No output replaces a file that the build reads or names, and any other it does replace."""

import os

from harness import HELLO, CommandTest


class Sparing(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("a.zig", HELLO)

    def assert_spared(self, path, *words, **options):
        before = self.read(path)
        for outputs in (["-o", path], ["-o", "new", "-MF", path]):
            with self.subTest(path=path, words=words, outputs=outputs):
                message = f"cannot write '{path}': it is one of the inputs"
                self.assert_fails(message, "build", *words, *outputs, **options)
                self.assertEqual(self.read(path), before)
                self.assertFalse((self.folder / "new").exists())

    def library(self, path):
        self.call("cc", "-c", "-fPIC", self.write("mine.c", "int mine;\n"))
        (self.folder / path).parent.mkdir(exist_ok=True)
        words = ["ar", "rc", path] if path.endswith(".a") else ["cc", "-shared", "-o", path]
        self.call(*words, "mine.o")
        return path

    def test_a_source_by_any_spelling(self):
        (self.folder / "link").symlink_to("a.zig")
        (self.folder / "here").symlink_to(".")
        os.link(self.folder / "a.zig", self.folder / "twin")
        for path in ("./a.zig", "link", "twin", "here/a.zig", str(self.folder / "a.zig")):
            self.assert_spared(path, "a.zig", "--emit=header")
        self.assert_fails("it is one of the inputs", "build", self.write("bare", HELLO))

    def test_files_that_analysis_never_reaches(self):
        self.write("a.zig", HELLO + 'fn unused() void { _ = @import( // why\n "sub/b.zig"); }\n')
        self.write("sub/b.zig", "` not even Zig '\"' \n" + '@import("../a.zig") @import("c.tn")')
        self.write("sub/c.tn", r'const data = @embedFile("../d\x61t\u{e9}\"");')
        for path in ("sub/b.zig", "sub/c.tn", self.write('daté"', "data")):
            self.assert_spared(path, "a.zig", "--emit=obj")

    def test_a_comment_or_a_string_names_nothing(self):
        self.write("a.zig", '// @embedFile("std")\nconst text =\n\\\\@embedFile("std")\n;\n'
                   'const more = "@embedFile(\\"std\\")";\nconst std = @import("std");\n')
        self.tenon("build", "a.zig", "--emit=obj", "-o", self.write("std", "an earlier output"))

    def test_what_a_c_input_includes(self):
        self.write("b.c", '#include "two words.h"\n#include <system.h>\n')
        self.write("two words.h", '#include "inner"\n')
        for compiler in ("gcc", "clang-19"):
            env = {"TENON_CC": compiler, "C_INCLUDE_PATH": "include"}
            headers = [self.write("inner", ""), self.write("include/system.h", ""), "two words.h"]
            for path in headers:
                self.assert_spared(path, "a.zig", "b.c", env=env)

    def test_what_an_assembler_includes(self):
        self.write("b.s", '.include "more.inc"\n')
        self.write("more.inc", '.incbin "first"\n')
        self.write("c.c", r'__asm__(".incbin \"second\"");')
        for path in ("more.inc", self.write("first", "1"), self.write("second", "2")):
            self.assert_spared(path, "a.zig", "b.s", "c.c")

    def test_libraries(self):
        self.assert_spared(self.library("lib/libb.a"), "a.zig", "-Llib", "-lb")
        self.assert_spared(self.library("c.so"), "a.zig", "-L.", "-l:c.so")
        (self.folder / "libd.so").symlink_to(self.library("libd.so.1"))
        self.assert_spared("libd.so.1", "a.zig", "-L.", "-ld")
        self.library("liba.so")
        self.assert_fails("'liba.so': it is one", "build", "a.zig", "--emit=shared", "-L.", "-la")

    def test_what_only_the_linker_finds(self):
        self.write("libscript.so", f'INPUT("{self.library("two words/libb.a")}")\n')
        for linker in ("bfd", "gold", "lld"):
            driver = self.write("driver", f'#!/bin/sh\nexec cc -fuse-ld={linker} "$@"\n')
            (self.folder / driver).chmod(0o755)
            env = {"TENON_CC": "./driver", "LIBRARY_PATH": "two words"}
            self.assert_spared("two words/libb.a", "a.zig", "-lb", env=env)
            self.assert_spared("two words/libb.a", "a.zig", "-L.", "-lscript", env=env)
        self.assert_spared("driver", "a.zig", env=env)

    def test_a_member_of_a_thin_archive(self):
        self.library("sub/libb.a")
        self.call("ar", "rcT", "sub/libthin.a", "mine.o")
        self.assert_spared("mine.o", "a.zig", "sub/libthin.a")
        self.assert_spared("mine.o", "a.zig", "-Lsub", "-lthin")

    def test_a_library_may_share_its_name_with_one_in_an_earlier_folder(self):
        self.library("lib/liba.so")
        for _ in range(2):
            self.tenon("build", "a.zig", "--emit=shared", "-Llib", "-L.", "-la")

    def test_a_linker_that_cannot_list_its_inputs(self):
        refusal = 'case "$*" in *--dependency-file*) echo "unknown: $*"; exit 1;; esac'
        (self.folder / self.write("old", f'#!/bin/sh\n{refusal}\nexec cc "$@"\n')).chmod(0o755)
        self.tenon("build", "a.zig", "-o", self.write("out", ""), env={"TENON_CC": "./old"})
        self.assert_prints("hello\n", "./out")

    def test_the_depfile_is_not_the_output(self):
        (self.folder / "link").symlink_to("out")
        for depfile in ("./out", "link", "../work/out"):
            self.assert_fails("it is the output", "build", "a.zig", "-o", "out", "-MF", depfile)
        self.assert_fails("it is the output", "build", "a.zig", "--emit=header", "-MF", "a.h")
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.zig", "link"])
