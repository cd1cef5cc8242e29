"""tn_library_open gives the file that is at the path now: loading_test.py OPENER"""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
OPENER = sys.argv.pop(1)

PLAIN = "var total: c_int = 0; export fn run() c_int { total += %d; return total; }"

GENERIC = """
var total: c_int = 0;
const Handle = struct { id: u32, fn onDestroy(_: *Handle) void { total += %d; } };
fn drop(dyn T: type, x: T) void { var held: ?T = x; @destroy(&held); }
export fn run() c_int { drop(Handle, .{ .id = 1 }); return total; }
"""

SLOW_START = """
extern fn usleep(c_uint) c_int;
fn start() callconv(.c) void { _ = usleep(50000); }
export const first: *const fn () callconv(.c) void linksection(".init_array") = &start;
"""

NEEDY = "extern fn need() c_int; export fn run() c_int { return need(); }"

CONTAINER = "export fn size_of_three(dyn T: type) usize { return @sizeOf([3]T); }"
CONTAINER_USER = """
extern fn size_of_three(dyn T: type) usize;
const Item = struct { bytes: [%d]u8 };
export fn run() c_int { return @intCast(size_of_three(Item)); }
"""


class Loading(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.built = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.built)
        for name, source in [("plain", PLAIN), ("generic", GENERIC)]:
            for step in [1, 10]:
                cls.build(f"{name}{step}.so", source % step, "shared", "-g")

    @classmethod
    def build(cls, name, source, kind, *options, driver=""):
        (cls.built / "main.tn").write_text(source)
        subprocess.run([os.environ["TENON"], "build", "main.tn", "--emit", kind, "-o", name,
                        *options], cwd=cls.built, check=True,
                       env={**os.environ, "TENON_CC": str(driver)})

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def driver(self, added, without="nothing"):
        path = self.folder / "driver"
        path.write_text(f'#!/bin/sh\nfor word; do shift; [ "$word" = {without} ] || '
                        f'set -- "$@" "$word"; done\nexec cc "$@" {added}\n')
        path.chmod(0o755)
        return path

    def place(self, name, path):
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(self.built / name, self.folder / path)

    def tool(self, *command, **options):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True,
                              check=False, timeout=120, **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.strip()

    def host(self, *steps, **options):
        return self.tool(OPENER, *(word for step in steps for word in step.split(" ", 1)),
                         **options)

    def test_threads_that_open_a_file_at_once_share_it(self):
        self.build("slow.so", PLAIN % 1 + SLOW_START, "shared")
        self.place("slow.so", "a.so")
        self.assertEqual(self.host("race a.so", "close 0", "call 1", "close 1", "open a.so"),
                         "1 2 3 1")

    def test_a_rebuilt_file(self):
        for name in ["plain", "generic"]:
            new = self.built / f"{name}10.so"
            for change in [f"cp {new} p.so", f"cp {new} new.so && mv new.so p.so",
                           f"dd if={new} of=p.so conv=notrunc"]:
                with self.subTest(name=name, change=change):
                    self.place(f"{name}1.so", "p.so")
                    self.assertEqual(self.host("open p.so", f"shell {change}", "open p.so",
                                               "call 0", "close 0", "call 1"), "1 10 2 20")
                    self.place(f"{name}1.so", "p.so")
                    self.assertEqual(self.host("open p.so", "close 0", f"shell {change}",
                                               "open p.so"), "1 10")

    def test_names_are_only_names(self):
        self.place("plain1.so", "p.so")
        self.place("plain10.so", "$ORIGIN/p.so")
        self.assertEqual(self.host("open p.so", "open $ORIGIN/p.so"), "1 10")
        self.assertEqual(self.host("open p.so", "cd $ORIGIN", "open p.so"), "1 10")

    def test_an_unchanged_file_has_one_set_of_variables(self):
        self.place("plain1.so", "p.so")
        self.assertEqual(self.host("open p.so", "open ./p.so", "close 0", "call 1", "close 1",
                                   "open p.so"), "1 2 3 1")
        replace = f"shell cp {self.built}/plain10.so new.so && mv new.so p.so"
        self.assertEqual(self.host("dlopen ./p.so", "open p.so", replace, "open p.so"), "1 2 10")

    def test_origin_is_the_files_own_folder(self):
        (self.built / "need.c").write_text("int need(void) { return 42; }")
        subprocess.run(["cc", "-shared", "need.c", "-o", "libneed.so"], cwd=self.built, check=True)
        for tags in ["enable", "disable"]:
            driver = self.driver(
                f"-L. -lneed '-Wl,--{tags}-new-dtags,-rpath,/none:${{ORIGIN}}/../lib'")
            self.build("needy.so", NEEDY, "shared", driver=driver)
            for folder in ["plain", "a:b $LIB"]:
                self.place("needy.so", f"{folder}/bin/p.so")
                self.place("libneed.so", f"{folder}/lib/libneed.so")
                self.assertEqual(self.host(f"open {folder}/bin/p.so"), "42")
        self.place("needy.so", "p.so")
        self.assertRegex(self.host("open p.so"), "^cannot load 'p.so', .*: libneed.so: ")

    def test_a_needed_library_that_is_open_is_not_loaded_again(self):
        self.build("libcore.so", PLAIN % 1 + "export fn need() c_int { return run(); }", "shared")
        self.build("by_path.so", NEEDY, "shared", self.built / "libcore.so")
        self.build("by_name.so", NEEDY, "shared", "-L", ".", "-l", "core")
        core = f"open {self.built}/libcore.so"
        for user in ["by_path.so", "by_name.so"]:
            said = self.host(core, f"open {self.built}/{user}", "close 0", "call 1", "close 1",
                             core, env={**os.environ, "LD_LIBRARY_PATH": f"/none:{self.built}"})
            self.assertEqual(said, "1 2 3 1")

    def test_a_library_linked_by_hand_outlives_dlclose(self):
        driver = self.driver(f"-D_GNU_SOURCE '{ROOT}/runtime/pin.c'", without="-Wl,-z,nodelete")
        self.build("by_hand.so", GENERIC % 1, "shared", driver=driver)
        self.place("by_hand.so", "p.so")
        self.assertNotIn("NODELETE", self.tool("readelf", "-d", "p.so"))
        self.assertEqual(self.host("cycle p.so", "dlopen ./p.so", "dlclose ./p.so",
                                   "dlopen ./p.so"), "1 flat 1 2")

    def test_closing_leaves_nothing(self):
        self.place("generic1.so", "p.so")
        self.assertEqual(self.host("cycle p.so"), "1 flat")

    def test_a_library_that_stays_forgets_the_types_of_one_that_goes(self):
        self.build("container.so", CONTAINER, "shared")
        for size in [2, 5]:
            self.build(f"user{size}.so", CONTAINER_USER % size, "shared",
                       self.built / "container.so")
        steps = [step for number, size in enumerate([2, 5, 2, 5])
                 for step in [f"open {self.built}/user{size}.so", f"close {number}"]]
        self.assertEqual(self.host(*steps, f"cycle {self.built}/user2.so"), "6 15 6 15 6 flat")

    def test_without_room_for_a_copy_nothing_is_stale(self):
        self.place("plain1.so", "p.so")
        self.place("plain10.so", "new.so")
        said = self.host("open p.so", "shell mv new.so p.so", "open p.so", "close 0", "open p.so",
                         preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (512, 512)))
        self.assertRegex(said, "^1 cannot load .* cannot be copied to memory: .* 10$")

    def test_a_debugger_sees_the_source(self):
        self.place("plain1.so", "p.so")
        said = self.tool("gdb", "-batch", "-nx", "-ex", "set breakpoint pending on", "-ex",
                         "break main.tn:1", "-ex", "run open p.so", "-ex", "backtrace", OPENER)
        self.assertRegex(said, r"#0 .*run \(\) at .*main.tn:1")


if __name__ == "__main__":
    unittest.main()
