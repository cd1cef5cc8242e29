//! What the hosts of hosts_test.py call.

const Five = extern struct { items: [5]i64 };

export fn divide(a: i32, b: i32) i32 {
    return @divTrunc(a, b);
}

noinline fn pick(items: []const i64, index: usize) i64 {
    return items[index];
}

export fn item(five: Five, index: u32) i64 {
    return pick(&five.items, index);
}

/// Some arguments come on the stack, and the result goes back through memory.
export fn spread(a: u8, b: u8, c: u8, d: u8, e: u8, f: u8, g: u8, h: u8, i: u8, x: f64) Five {
    return .{ .items = .{ a + b, c + d, e + f, g + h + i, @intFromFloat(x) } };
}

export fn halve(x: f64, by: u32) f64 {
    return x / @as(f64, @floatFromInt(8 / by));
}

export fn refuse(code: u32) void {
    @import("std").debug.panic("code {d}", .{code});
}
