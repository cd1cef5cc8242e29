"""A build that fails says why, and leaves the earlier output as it was."""

import os
import resource
import signal

from harness import HELLO, TENON, CommandTest, ignore_children


def limit_file_size(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


class Failures(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("a.zig", HELLO)
        self.write("out", "the earlier output")

    def assert_build_fails(self, message, *words, **options):
        before = sorted(self.folder.rglob("*"))
        self.assert_fails(message, "build", "-o", "out", *words, **options)
        self.assertEqual(self.read("out"), b"the earlier output")
        self.assertEqual(sorted(self.folder.rglob("*")), before)

    def script(self, text):
        (self.folder / self.write("fake-cc", f"#!/bin/sh\n{text}\n")).chmod(0o755)
        return {"TENON_CC": "./fake-cc"}

    def test_an_error_in_the_source(self):
        self.assert_build_fails("b.zig:1:", self.write("b.zig", "pub fn main( {}\n"))

    def test_an_undefined_symbol(self):
        self.write("b.zig", "extern fn absent() void;\npub fn main() void { absent(); }\n")
        self.assert_build_fails("undefined reference to `absent'", "b.zig")

    def test_a_missing_or_wrong_input(self):
        self.assert_build_fails("cannot read 'b.c': No such file", "a.zig", "b.c")
        self.assert_build_fails("b.c:1:", "a.zig", self.write("b.c", "int x = ;\n"))
        self.assert_build_fails("-labsent", "a.zig", "-labsent")
        self.assert_build_fails("cannot read '.': it is a folder", "a.zig", ".")
        os.mkfifo(self.folder / "pipe.o")
        self.assert_build_fails("'pipe.o': it is not a regular file", "a.zig", "pipe.o")

    def test_a_missing_linker(self):
        message = "cannot run the linker 'cc': it is not installed"
        self.assert_build_fails(message, "a.zig", env={"PATH": str(self.folder)})

    def test_a_linker_that_dies_or_makes_nothing(self):
        self.assert_build_fails("was ended by signal 9", "a.zig", env=self.script("kill -9 $$"))
        self.assert_build_fails("cannot read what the linker made", "a.zig", env=self.script(""))

    def test_an_interrupt_while_linking(self):
        def as_a_foreground_job():
            for number in (signal.SIGINT, signal.SIGHUP):
                signal.signal(number, signal.SIG_DFL)
            os.setsid()

        # The linker would outlast the test's time limit, were it not ended too.
        for name, whom in [("INT", "0"), ("INT", "$PPID"), ("TERM", "$PPID"), ("HUP", "$PPID")]:
            linker = self.script(f"kill -{name} {whom}; exec sleep 400")
            status = -signal.Signals[f"SIG{name}"]
            self.assert_build_fails(
                "", "a.zig", env=linker, preexec_fn=as_a_foreground_job, status=status
            )

    def test_a_hang_up_under_nohup(self):
        linker = self.script('kill -HUP $PPID; exec cc "$@"')
        self.call("nohup", TENON, "build", "a.zig", env=linker)
        self.assert_prints("hello\n", "./a")

    def test_a_failed_link_when_children_are_ignored(self):
        failing = self.script("echo the cause; exit 3")
        self.assert_build_fails("the cause", "a.zig", env=failing, preexec_fn=ignore_children)

    def test_a_linker_with_much_to_say(self):
        talkative = self.script("seq 1000000; exit 3")
        self.assert_build_fails("failed with status 3:\n1\n2\n", "a.zig", env=talkative)

    def test_a_disk_that_fills_part_way(self):
        for size, words in [(100, ["--emit=obj"]), (100, ["--emit=ir"]), (100, []), (8000, [])]:
            with self.subTest(size=size, words=words):
                limit = limit_file_size(size)
                self.assert_build_fails("File too large", "a.zig", *words, preexec_fn=limit)

    def test_a_full_disk(self):
        message = "cannot write '/dev/full': No space left on device"
        self.assert_fails(message, "build", "a.zig", "-o", "/dev/full")
        self.assert_build_fails(message, "a.zig", "-MF", "/dev/full")
        with open("/dev/full", "w") as full:
            self.assert_fails("No space left", "build", "a.zig", "--emit=ir", "-o-", stdout=full)

    def test_an_output_that_cannot_be_a_file(self):
        self.assert_fails("cannot write 'no/out': No such file", "build", "a.zig", "-o", "no/out")
        self.assert_fails("cannot write '.': Is a directory", "build", "a.zig", "-o", ".")

    def test_no_temporary_folder(self):
        message = "cannot make a temporary folder in 'absent'"
        self.assert_build_fails(message, "a.zig", env={"TMPDIR": "absent"})

    def test_no_depfile_without_the_output(self):
        self.assert_build_fails("-labsent", "a.zig", "-labsent", "-MF", "out.d")
        self.write("b.zig", "export var big: [9999]u8 = @splat(7);\n")
        limit = limit_file_size(2000)
        self.assert_build_fails("too large", "b.zig", "--emit=obj", "-MF", "d", preexec_fn=limit)
        for emit in ("exe", "obj", "header"):
            self.assert_build_fails("'no/d': No such", "a.zig", "--emit", emit, "-MF", "no/d")
            self.assert_fails("'no/a'", "build", "a.zig", "--emit", emit, "-o", "no/a", "-MF", "d")
            self.assertFalse((self.folder / "d").exists())

    def test_a_write_through_links_that_lead_nowhere_yet(self):
        (self.folder / "sub").mkdir()
        (self.folder / "first").symlink_to("sub/second")
        (self.folder / "sub/second").symlink_to("end")
        words = ["build", "a.zig", "--emit=obj", "-o", "first"]
        self.assert_fails("File too large", *words, preexec_fn=limit_file_size(100))
        self.assertEqual(os.listdir(self.folder / "sub"), ["second"])
        self.tenon(*words)
        self.assertEqual(self.read("sub/end")[:4], b"\x7fELF")
        self.assertTrue((self.folder / "first").is_symlink())

    def test_a_ring_of_links(self):
        (self.folder / "ring").symlink_to("ring")
        self.assert_fails("Too many levels", "build", "a.zig", "--emit=obj", "-o", "ring")
