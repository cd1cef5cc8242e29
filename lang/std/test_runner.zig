//! The `main` of `tenon test`: runs each test block and reports the ones that fail.

const builtin = @import("builtin");
const print = @import("debug.zig").print;

extern fn fflush(stream: ?*anyopaque) c_int;

/// The `try` expressions that the latest error has passed through, innermost first.
var trace: [16][*:0]const u8 = undefined;
var trace_length: usize = 0;
var traced_error: anyerror = error.Unexpected;

/// In a test build the compiler calls this whenever a `try` outside std passes an error on.
pub fn traceError(err: anyerror, location: [*:0]const u8) void {
    if (err != traced_error) trace_length = 0;
    traced_error = err;
    if (trace_length == trace.len) return;
    trace[trace_length] = location;
    trace_length += 1;
}

/// Called where an error begins, so that errors handled earlier leave no steps in its trace.
pub fn clearTrace() void {
    trace_length = 0;
}

pub fn main(_: c_int, _: [*][*:0]u8) callconv(.c) c_int {
    var skipped: usize = 0;
    var failed: usize = 0;
    for (builtin.test_functions) |case| {
        clearTrace();
        const outcome = case.func();
        _ = fflush(null);
        outcome catch |err| {
            if (err == error.SkipZigTest) {
                print("{s}: skipped test \"{s}\"\n", .{ case.location, case.name });
                skipped += 1;
            } else {
                reportFailure(case.name, case.location, err);
                failed += 1;
            }
        };
    }
    const passed = builtin.test_functions.len - skipped - failed;
    if (skipped + failed == 0) {
        print("All {d} tests passed.\n", .{passed});
    } else {
        print("{d} passed; {d} skipped; {d} failed.\n", .{ passed, skipped, failed });
    }
    return @intFromBool(failed != 0);
}

fn reportFailure(name: []const u8, declared_at: [*:0]const u8, err: anyerror) void {
    const steps = trace[0..if (err == traced_error) trace_length else 0];
    const origin = if (steps.len == 0) declared_at else steps[0];
    print("{s}: error: test \"{s}\" failed: {t}\n", .{ origin, name, err });
    for (steps, 0..) |step, i| {
        if (i > 0) print("{s}: note: passed on from here\n", .{step});
    }
}
