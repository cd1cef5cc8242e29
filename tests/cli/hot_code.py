"""tenon run --tiered, and what the real perf makes of a JIT's code."""

import re
import subprocess
from pathlib import Path

from harness import HAS_LLVM, ROOT, TENON, CommandTest

SPINNER = """\
extern fn printf(format: [*:0]const u8, ...) c_int;
extern fn getpid() c_int;
extern fn clock() c_long;
var calls: u64 = 0;
noinline fn churn(seed: u64) u64 {
    var x = seed;
    var i: u32 = 0;
    calls += 1;
    while (i < 20000) : (i += 1) x = (x ^ (x >> 7)) *% 6364136223846793005 +% 1;
    return x;
}
pub fn main() void {
    const expected = churn(1);
    const end = clock() + 150000;
    var rounds: u64 = 1;
    while (clock() < end) : (rounds += 1) if (churn(1) != expected) unreachable;
    if (calls != rounds) unreachable;
    _ = printf("%d\\n", getpid());
}
"""
HOT_LINE = 9

LEAVER = """\
extern fn pthread_exit(result: usize) noreturn;
pub fn main() void {
    pthread_exit(0);
}
"""


class HotCode(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("spin.zig", SPINNER)
        self.environment.update(HOME=str(self.folder), JITDUMPDIR=str(self.folder))

    def map_of(self, done):
        path = Path(f"/tmp/perf-{int(done.stdout)}.map")
        self.addCleanup(path.unlink, missing_ok=True)
        return path

    def record(self, wish, *options):
        recording = ["perf", "record", "-q", "-N", "-e", "cpu-clock:u", "-k", "1", "-o", "data"]
        return self.call(*recording, TENON, "run", "spin.zig", *options, env={"TENON_PERF": wish})

    def hottest(self, data, key):
        report = self.call("perf", "report", "-i", data, "--stdio", "-q", "--sort", key).stdout
        return next(line for line in report.splitlines() if re.search(r"churn|spin\.zig", line))

    def test_nothing_is_written_unasked(self):
        self.assertFalse(self.map_of(self.tenon("run", "spin.zig")).exists())
        self.assertEqual(list(self.folder.glob("jit-*")), [])

    def test_perf_names_each_tier_from_a_map(self):
        done = self.record("map", "--tiered", "--backend", "direct")
        names = [line.split(" ", 2)[2] for line in self.map_of(done).read_text().splitlines()]
        self.assertEqual([name.rpartition(".")[2] for name in names if "churn" in name],
                         ["churn", "churn [O1]"])
        self.assertIn("churn", self.hottest("data", "symbol"))

    def test_perf_finds_lines_in_a_dump(self):
        self.record("jitdump")
        self.call("perf", "inject", "--jit", "-i", "data", "-o", "whole")
        self.assertIn("churn", self.hottest("whole", "symbol"))
        self.assertIn(f"spin.zig:{HOT_LINE}", self.hottest("whole", "srcline"))

    def test_a_file_that_cannot_be_written_is_an_error(self):
        self.assert_fails("TENON_PERF is 'maps'; the choices are map and jitdump", "run",
                          "spin.zig", env={"TENON_PERF": "maps"}, status=2)
        self.assert_fails("cannot write 'absent/jit-", "run", "spin.zig", status=2,
                          env={"TENON_PERF": "jitdump", "JITDUMPDIR": "absent"})

    def test_a_program_may_end_while_llvm_compiles(self):
        self.write("brief.zig", SPINNER.replace("150000", "15000"))
        for _ in range(2):
            self.tenon("run", "brief.zig", "--tiered", "-O2" if HAS_LLVM else "--backend=direct")

    def test_the_tiers_thread_does_not_outlive_the_program_s(self):
        """It ends the first thread, and so what that one's stack points to would seem leaked."""
        self.tenon("run", self.write("leave.zig", LEAVER), "--tiered",
                   env={"LSAN_OPTIONS": "detect_leaks=0"})

    def test_programs_mean_the_same_in_tiers(self):
        for name in ["nbody", "sha256", "vm"]:
            source = ROOT / f"tests/lang/programs/{name}.zig"
            done = self.tenon("run", source, "--tiered", stderr=subprocess.STDOUT)
            self.assertEqual(done.stdout, source.with_suffix(".out").read_text())

    def test_only_run_has_tiers(self):
        self.assert_fails("'--tiered' is only for 'run'", "build", "spin.zig", "--tiered", status=2)
