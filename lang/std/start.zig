//! The C `main` of a program whose own `main` is an ordinary Zig function.

const root = @import("root");
const stderr = @import("stderr.zig");

pub fn main(_: c_int, _: [*][*:0]u8) callconv(.c) c_int {
    return exitStatus(root.main());
}

/// With debug information the compiler calls this from the program's `main`, and skips the above.
pub fn exitStatus(result: anytype) c_int {
    if (@typeInfo(@TypeOf(result)) != .error_union) return status(result);
    return status(result catch |err| {
        stderr.writeAll("error: ");
        stderr.writeAll(@errorName(err));
        stderr.writeAll("\n");
        return 1;
    });
}

fn status(result: anytype) c_int {
    if (@TypeOf(result) == void) return 0;
    if (@TypeOf(result) == u8) return result;
    @compileError("expected return type of main to be 'void', '!void', 'noreturn', 'u8', or '!u8'");
}
