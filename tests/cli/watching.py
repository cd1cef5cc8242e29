"""--watch, with files saved in each way that editors save them."""

import os
import select
import shutil
import subprocess
import time

from harness import TENON, CommandTest

MAIN = 'const part = @import("parts/part.zig");\nexport const value: u32 = part.value;\n'


def part(value):
    return f"pub const value = {value};\n"


class Watching(CommandTest):
    def tearDown(self):
        """A round may be under way, with its temporary files."""

    def watch(self, *words):
        self.watcher = subprocess.Popen([TENON, *words, "--watch"], cwd=self.folder, bufsize=0,
                                        env=self.environment, stderr=subprocess.PIPE)
        self.addCleanup(self.watcher.communicate)
        self.addCleanup(self.watcher.terminate)
        return self.round()

    def has_news(self, seconds):
        return bool(select.select([self.watcher.stderr], [], [], seconds)[0])

    def read_until(self, text):
        said = ""
        while text not in said:
            self.assertTrue(self.has_news(60), said)
            line = self.watcher.stderr.readline()
            self.assertTrue(line, said)
            said += line.decode()
        return said

    def round(self):
        return self.read_until("; watching")

    def watch_parts(self):
        self.part = self.folder / self.write("parts/part.zig", part(1000))
        self.write("main.zig", MAIN)
        self.assertIn("watching 2 files", self.watch("build", "main.zig", "--emit", "obj"))

    def assert_built(self, value):
        """No round on the way may fail, as one would that read half a file."""
        while value.to_bytes(4, "little") not in self.read("main.o"):
            self.assertIn("tenon: built", self.round())

    def test_each_way_of_saving(self):
        self.watch_parts()
        path, other = self.part, self.part.with_name("other")

        def in_place(text):
            path.write_text(text)

        def keeping_the_time(text):
            before = path.stat()
            path.write_text(text)
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))

        def in_pieces(text):
            with open(path, "wb", buffering=0) as file:
                file.write(text[:9].encode())
                time.sleep(0.5)
                file.write(text[9:].encode())

        def emptying_first(text):
            path.write_text("")
            time.sleep(0.02)
            path.write_text(text)

        def by_renaming(text):
            other.write_text(text)
            other.replace(path)

        def with_a_backup(text):
            path.replace(other)
            time.sleep(0.02)
            path.write_text(text)
            other.unlink()

        def as_a_link(text):
            (self.folder / "real.zig").write_text(text)
            other.symlink_to("../real.zig")
            other.replace(path)

        def behind_the_link(text):
            other.write_text(text)
            other.replace(self.folder / "real.zig")

        def by_another_name(text):
            os.link(self.folder / "real.zig", self.folder / "second.zig")
            (self.folder / "second.zig").write_text(text)

        def with_its_folder(text):
            self.write("new/part.zig", text)
            path.parent.rename(self.folder / "old")
            (self.folder / "new").rename(path.parent)
            shutil.rmtree(self.folder / "old")

        ways = [in_place, keeping_the_time, in_pieces, emptying_first, by_renaming, with_a_backup,
                as_a_link, behind_the_link, by_another_name, with_its_folder, in_place]
        for value, save in enumerate(ways, 71001):
            with self.subTest(save.__name__):
                save(part(value))
                self.assert_built(value)

    def test_an_error_leaves_the_output_and_new_inputs_are_watched(self):
        self.watch_parts()
        good = self.read("main.o")
        self.write("parts/.part.zig.swp", "an editor's own")
        self.assertFalse(self.has_news(0.3))
        self.part.write_text('pub const value = @import("later/more.zig").value;\n')
        self.assertRegex(self.round(), r"part.zig:1:\d+: error(.|\n)*the output is as it was")
        self.assertEqual(self.read("main.o"), good)
        self.write("later/data", "x" * 70001)
        self.write("parts/later/more.zig",
                   'pub const value = @embedFile("../../later/" ++ "data").len;')
        self.assert_built(70001)
        while self.has_news(0.4):
            self.round()
        self.write("later/data", "x" * 70002)
        self.assert_built(70002)

    def test_a_header_of_a_c_input_is_an_input(self):
        self.write("main.zig", "extern fn status() u8;\npub fn main() u8 { return status(); }\n")
        self.write("status.c", '#include "status.h"\nunsigned char status(void) { return S; }\n')
        self.write("status.h", "#define S 3\n")
        time.sleep(0.02)
        self.assertIn("watching 3 files", self.watch("build", "main.zig", "status.c"))
        self.write("status.h", "#define S 4\n")
        self.round()
        self.call("./main", status=4)

    def test_a_library_is_watched_by_its_names_on_the_target(self):
        """The driver fails, which spares the test a linker for each."""
        self.write("main.zig", "pub fn main() void {}\n")
        self.environment["TENON_CC"] = "false"
        for target, name in [("x86_64-linux", "libpart.so"), ("x86_64-macos", "libpart.dylib"),
                             ("x86_64-windows", "part.lib")]:
            self.watch("build", "main.zig", "--target", target, "-Llib", "-lpart")
            self.write(f"lib/{name}", "new")
            self.round()

    def test_a_busy_file_beside_an_input_does_no_harm(self):
        self.watch_parts()
        with open(self.folder / "parts/log", "wb") as log:
            chatter = subprocess.Popen(["sh", "-c", "while echo; do :; done"], stdout=log)
        self.addCleanup(chatter.wait)
        self.addCleanup(chatter.kill)
        self.part.write_text(part(71000))
        self.assert_built(71000)

    def test_check_follows(self):
        self.write("main.zig", MAIN)
        self.assertIn("the check failed", self.watch("check", "main.zig"))
        self.write("parts/part.zig", part(1))
        self.assertIn("no errors", self.round())

    def test_a_save_ends_a_test_that_would_not(self):
        test = 'const std = @import("std");\ntest "it" {{ {} }}\n'
        self.write("main.zig", test.format("try std.testing.expect(false);"))
        self.assertIn("the tests failed", self.watch("test", "main.zig"))
        self.write("main.zig", 'extern fn pause() c_int;\n' +
                   test.format('std.debug.print("stuck\\n", .{}); _ = pause();'))
        self.read_until("stuck")
        self.write("main.zig", test.format(""))
        self.assertIn("the tests passed", self.round())

    def test_wrong_usage_ends_it(self):
        self.write("main.zig", "")
        self.assert_fails("'--watch' is only for", "run", "main.zig", "--watch", status=2)
        self.assert_fails("nowhere", "check", "main.zig", "--watch", "--target", "nowhere",
                          status=2)
