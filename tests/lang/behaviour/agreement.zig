//! Each integer operation on the edge values of several widths: the answers worked out at compile
//! time are the ones that run-time code gives.
const std = @import("std");

fn edges(comptime T: type) [7]T {
    const low = std.math.minInt(T);
    const high = std.math.maxInt(T);
    return .{ low, low + 1, (low + high + 1) / 2, high / 3, @divTrunc(low, 5) + 1, high - 1, high };
}

fn answers(comptime T: type, x: T, y: T) [24]T {
    const Unsigned = std.meta.Int(.unsigned, @bitSizeOf(T));
    const count: std.math.Log2Int(T) = @intCast(@as(Unsigned, @bitCast(y)) % @bitSizeOf(T));
    const divisor: T = if (y > 0) y else 1;
    return .{
        x +% y,
        x -% y,
        x *% y,
        x +| y,
        x -| y,
        x *| y,
        x << count,
        x >> count,
        x <<| count,
        (x & y) ^ (~x | y),
        @divTrunc(x, divisor),
        @divFloor(x, divisor),
        @rem(x, divisor),
        @mod(x, divisor),
        @min(x, y),
        @bitCast(@as(Unsigned, @abs(x))),
        @clz(x),
        @ctz(x),
        @popCount(x),
        @bitReverse(x),
        @addWithOverflow(x, y)[1],
        @mulWithOverflow(x, y)[1],
        @shlWithOverflow(x, count)[1],
        @intFromBool(x < @as(Unsigned, @bitCast(y))),
    };
}

fn agree(comptime T: type) !void {
    const values = comptime edges(T);
    const known = comptime known: {
        @setEvalBranchQuota(10_000);
        var known: [values.len][values.len][24]T = undefined;
        for (&known, values) |*row, x| {
            for (row, values) |*cell, y| cell.* = answers(T, x, y);
        }
        break :known known;
    };
    for (known, values) |row, x| {
        for (row, values) |cell, y| try std.testing.expectEqualSlices(T, &cell, &answers(T, x, y));
    }
}

test "compile time and run time agree" {
    inline for (.{ u5, i8, u32, i33, u64, i64, u100, i128 }) |T| try agree(T);
}
