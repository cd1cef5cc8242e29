"""Bodies are parsed when they are needed, and none of that shows."""
import unittest

from support import tenon, tenon_on

PROGRAM = r"""
const std = @import("std");
const limit = 3;

fn braces() usize {
    // } in a comment, with a " and a '
    const quoted = "}\"}\\";
    const lines =
        \\ }} "
    ;
    const @"}" = '}';
    return quoted.len + lines.len + @"}" + '\'' + '"' + 8 / 2;
}

fn triangle(n: u32) u32 {
    return if (n == 0) 0 else n + triangle(n - 1);
}

fn late() u32 {
    return comptime triangle(4) + @call(.always_inline, counter, .{}).first;
}

fn counter() struct { first: u32 } {
    const Local = struct {
        var count: u32 = 7;
        fn first() u32 {
            return limit;
        }
    };
    return .{ .first = Local.first() };
}

const Outer = struct {
    const step = 10;
    const Inner = union(enum) {
        none,
        fn sum(comptime T: type, x: T) T {
            return x + step + limit;
        }
    };
};

fn unused(x: u8) u8 {
    return x;
}

pub fn main() void {
    std.debug.print("{} {} ", .{ braces(), triangle(3) });
    std.debug.print("{} {} {}\n", .{ counter().first, late(), Outer.Inner.sum(u8, 1) });
}
"""
MAIN = "pub fn main() void {}\n"
FAULTS = {
    "fn f() void { 1 + ; }": "expected expression, found ';'",
    "fn f() void { missing(); }": "use of undeclared identifier 'missing'",
    "fn f(x: u8) void {}": "unused function parameter",
    "fn f(comptime T: type, _: T) void { _ = T; }": "pointless discard of function parameter",
    "fn f() void { const main = 1; _ = main; }": "local constant shadows declaration of 'main'",
    "fn f() void { @nothing(); }": "invalid builtin function: '@nothing'",
    "const S = struct { const main = 1; fn f() u8 { return main; } };": "ambiguous reference",
}


def errors(result):
    return [line.split("error: ")[1] for line in result.stderr.splitlines() if "error: " in line]


class Reading(unittest.TestCase):
    def test_a_program_runs_alike_from_a_file_and_from_a_pipe(self):
        printed = f"{4 + 5 + 125 + 39 + 34 + 4} 6 3 13 14\n"
        self.assertEqual(tenon_on(PROGRAM, "run").stderr, printed)
        self.assertEqual(tenon("run", "/dev/stdin", input=PROGRAM).stderr, printed)

    def test_a_fault_is_found_in_a_body_that_nothing_needs(self):
        for text, message in FAULTS.items():
            with self.subTest(text):
                self.assertEqual(errors(tenon_on(MAIN + text, "check")), [message])
                self.assertEqual(errors(tenon("check", "/dev/stdin", input=MAIN + text)), [message])

    def test_a_syntax_error_hides_the_others(self):
        source = "pub fn main() void { @compileError(\"no\"); }\nfn f() void { 1 + ; }\n"
        self.assertEqual(errors(tenon_on(source, "check")), ["expected expression, found ';'"])
