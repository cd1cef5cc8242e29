//! The script, with a function that calls its host back, and so cannot be in an entry point.

comptime {
    _ = @import("script.zig");
}

export fn hundredth(callback: *const fn (i32) callconv(.c) i32, x: i32) i32 {
    return @divTrunc(100, callback(x));
}

extern fn qsort(*anyopaque, usize, usize, *const fn (*u8, *u8) callconv(.c) c_int) void;

fn order(a: *u8, b: *u8) callconv(.c) c_int {
    return a.* * b.*;
}

/// Fails beneath frames of the C library.
export fn sort() void {
    var items = [_]u8{ 16, 16 };
    qsort(&items, items.len, 1, &order);
}
