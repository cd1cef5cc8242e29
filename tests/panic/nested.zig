//! The script, with a function that calls its host back, and so cannot be in an entry point.

comptime {
    _ = @import("script.zig");
}

export fn hundredth(callback: *const fn (i32) callconv(.c) i32, x: i32) i32 {
    return @divTrunc(100, callback(x));
}
