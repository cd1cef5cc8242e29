//! Floating-point literals, operators, builtins and conversions.
const std = @import("std");
const both = @import("support.zig").both;
const hide = @import("support.zig").hide;
const expect = std.testing.expect;
const expectEqual = std.testing.expectEqual;

fn literals() !void {
    try expect(1_0.2_5e1 == 102.5 and 0x1.8p1 == 3 and 1e-2 == 0.01);
    try expect(@as(f32, 0.1) != @as(f64, 0.1));
    try expectEqual(3, @as(u8, 3.0));
    try expectEqual(0.5, @as(f32, 1) / 2);
    try expectEqual(comptime_float, @TypeOf(1 + 0.5));
}
test literals {
    try both(literals);
}

fn arithmetic() !void {
    try expectEqual(0.30000000000000004, hide(f64, 0.1) + 0.2);
    try expectEqual(16777216, hide(f32, 16777216) + 1);
    try expectEqual(-3, @divTrunc(hide(f32, -7), 2));
    try expectEqual(-4, @divFloor(hide(f64, -7), 2));
    try expectEqual(-1.5, @rem(hide(f64, -7.5), 2));
    try expectEqual(0.5, @mod(hide(f64, -7.5), 2));
    try expectEqual(7, @mulAdd(f32, hide(f32, 2), 3, 1));
    try expectEqual(f64, @TypeOf(hide(f32, 1) + hide(f64, 1)));
}
test arithmetic {
    try both(arithmetic);
}

fn specialValues() !void {
    const nan = hide(f64, std.math.nan(f64));
    try expect(nan != nan and !(nan < 1) and !(nan >= 1));
    try expectEqual(1, @min(nan, 1));
    try expectEqual(0x8000_0000, @as(u32, @bitCast(-hide(f32, 0))));
    try expect(hide(f32, 0) == -hide(f32, 0));
    try expect(hide(f32, std.math.floatMax(f32)) * 2 == std.math.inf(f32));
    try expectEqual(1, @as(u64, @bitCast(hide(f64, 5e-324))));
}
test specialValues {
    try both(specialValues);
}

fn functions() !void {
    try expectEqual(3, @sqrt(hide(f64, 9)));
    try expectEqual(-2, @floor(hide(f32, -1.5)));
    try expectEqual(-1, @ceil(hide(f32, -1.5)));
    try expectEqual(-1, @trunc(hide(f64, -1.5)));
    try expectEqual(-3, @round(hide(f64, -2.5)));
    try expectEqual(2.5, @abs(hide(f32, -2.5)));
    try expectEqual(8, @exp2(hide(f64, 3)));
    try expectEqual(3, @log2(hide(f32, 8)));
    try expect(@abs(@sin(hide(f64, 1)) - 0.8414709848078965) < 1e-15);
    try expect(@abs(@cos(hide(f32, 1)) - 0.5403023) < 1e-6);
    try expect(@abs(@log(@exp(hide(f64, 2))) + @log10(hide(f64, 100)) + @tan(hide(f64, 0)) - 4) < 1e-14);
}
test functions {
    try both(functions);
}

fn conversions() !void {
    try expectEqual(-3, @as(i8, @intFromFloat(hide(f32, -3.9))));
    try expectEqual(0, @as(u8, @intFromFloat(hide(f64, -0.9))));
    try expectEqual(1 << 63, @as(u64, @intFromFloat(hide(f64, 0x1p63))));
    try expectEqual(0x1p64, @as(f32, @floatFromInt(hide(u64, std.math.maxInt(u64)))));
    try expectEqual(0x1p100, @as(f64, @floatFromInt(hide(u128, 1 << 100))));
    try expectEqual(0.1, @as(f32, @floatCast(hide(f64, 0.1))));
    try expectEqual(0x3ff0_0000_0000_0000, @as(u64, @bitCast(hide(f64, 1))));
    try expectEqual(1.5, @as(f64, hide(f32, 1.5)));
}
test conversions {
    try both(conversions);
}

test "other widths at compile time" {
    try comptime expect(@as(u16, @bitCast(@as(f16, 1.5))) == 0x3e00 and @as(f16, 2048) + 1 == 2048);
    try comptime expect(@as(u80, @bitCast(@as(f80, 1))) == 0x3fff_8000_0000_0000_0000);
    try comptime expect(@as(f128, 1) + 0x1p-112 != 1 and @as(comptime_int, @intFromFloat(1e30)) == 1000000000000000000000000000000);
}
fn floatMode() !void {
    @setFloatMode(.optimized);
    try expectEqual(6, hide(f64, 2) * 3);
}
test floatMode {
    try both(floatMode);
}

fn everyWidth() !void {
    inline for (.{ f16, f80, f128 }) |T| {
        const third = hide(T, 1) / 3;
        try expectEqual(@as(T, 1) / 3, third);
        try expectEqual(1, third * 3);
        try expectEqual(std.math.floatTrueMin(T), hide(T, std.math.floatMin(T)) * std.math.floatEps(T));
        try expect(hide(T, std.math.floatMax(T)) * 2 == std.math.inf(T) and -third < 0);
        try expectEqual(1.5, @sqrt(hide(T, 2.25)));
        try expectEqual(0.5, @mod(hide(T, -7.5), 2));
        try expect(@round(hide(T, -2.5)) == -3 and @floor(-third) == -1 and @ceil(third) == 1);
        try expectEqual(-128, @as(i8, @intFromFloat(hide(T, -128.5))));
        try expectEqual(0.25, @as(f32, @floatCast(@as(T, @floatFromInt(hide(i32, 1))) / 4)));
        try expectEqual(7, @reduce(.Add, hide(@Vector(2, T), .{ 1, 2 }) + @Vector(2, T){ 2, 2 }));
    }
}
test everyWidth {
    try both(everyWidth);
}

fn operations(x: anytype, y: @TypeOf(x)) [5]@TypeOf(x) {
    return .{ x + y, x - y, x * y, x / y, @as(f16, @floatCast(x)) };
}
// At compile time the host's own arithmetic gives the answers.
test "software floats round as compile-time ones do" {
    @setEvalBranchQuota(100_000);
    inline for (.{ f16, f128 }) |T| {
        const Bits = std.meta.Int(.unsigned, @bitSizeOf(T));
        const cases = comptime cases: {
            var cases: [300]struct { T, T, [5]T } = undefined;
            var state: u128 = 1;
            for (&cases) |*case| {
                state = state *% 0x2360ed051fc65da44385df649fccf645 +% 1;
                const bits: Bits = @truncate(state >> (128 - @bitSizeOf(T)));
                const x: T = @bitCast(bits);
                const y: T = @bitCast(bits ^ @as(Bits, @truncate(@byteSwap(state))) >> @intCast(state % 61 % @bitSizeOf(T)));
                case.* = if (x == x and y == y) .{ x, y, operations(x, y) } else .{ 1, 1, .{ 2, 0, 1, 1, 1 } };
            }
            break :cases cases;
        };
        for (cases) |case| try expectEqual(case[2], operations(case[0], case[1]));
    }
}

fn literalsAreRoundedBeforeComparing() !void {
    const known: f32 = 9.9;
    try expect(known == 9.9 and hide(f32, 9.9) == 9.9);
}
test literalsAreRoundedBeforeComparing {
    try both(literalsAreRoundedBeforeComparing);
}

fn modulus() !void {
    inline for (.{ f16, f32, f64 }) |T| {
        try expectEqual(1, @mod(hide(T, -5), 3));
        try expect(std.math.isPositiveZero(@mod(hide(T, -6), 3)));
    }
    try expectEqual(0, @mod(hide(f32, -1e-7), 1000));
    try expectEqual(.{ 1, 2 }, @mod(hide(@Vector(2, f32), .{ -5, 5 }), @Vector(2, f32){ 3, 3 }));
}
test "@mod stays from zero up to, but not including, the divisor" {
    // Zig's own back end for x86-64 differs here from its compile-time arithmetic and from LLVM.
    if (@import("builtin").zig_backend != .stage2_x86_64) try modulus();
    try comptime modulus();
}
