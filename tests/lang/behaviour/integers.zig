//! Integer literals, operators and builtins.
const std = @import("std");
const both = @import("support.zig").both;
const hide = @import("support.zig").hide;
const expect = std.testing.expect;
const expectEqual = std.testing.expectEqual;

fn literals() !void {
    try expect(0xff_ff == 65535 and 0o17 == 15 and 0b1010 == 10 and '\x41' == 65 and '\u{1f600}' == 0x1f600 and 'é' == 233);
    try expectEqual(1 << 200, (1 << 100) * (1 << 100));
    try expectEqual(-1, -(1 << 200) >> 300);
    try expectEqual(340282366920938463463374607431768211455, ~@as(u128, 0));
    try expectEqual(5, ((1 << 150) + 5) & 0xff);
    try expectEqual(-3, @divFloor(-(1 << 130) - 1, 1 << 129));
}
test literals {
    try both(literals);
}

fn wrapping() !void {
    try expectEqual(4, hide(u8, 250) +% 10);
    try expectEqual(127, hide(i8, -128) -% 1);
    try expectEqual(-128, -%hide(i8, -128));
    try expectEqual(1, hide(u3, 7) *% 7);
    try expectEqual(1, hide(u64, std.math.maxInt(u64)) *% std.math.maxInt(u64));
    try expectEqual(-2, hide(i128, std.math.maxInt(i128)) *% 2);
    try expectEqual(255, -%hide(u8, 1));
    var x: u5 = 30;
    x +%= 3;
    x *%= 31;
    try expectEqual(31, x);
}
test wrapping {
    try both(wrapping);
}

fn saturating() !void {
    try expectEqual(255, hide(u8, 250) +| 10);
    try expectEqual(0, hide(u33, 5) -| 10);
    try expectEqual(-64, hide(i7, -60) *| 2);
    try expectEqual(255, hide(u8, 3) <<| 7);
    try expectEqual(-128, hide(i8, -3) <<| hide(u32, 100));
    try expectEqual(0, hide(u8, 0) <<| 200);
    var x: i16 = 32000;
    x +|= 1000;
    try expectEqual(32767, x);
}
test saturating {
    try both(saturating);
}

fn division() !void {
    try expectEqual(3, hide(u32, 7) / 2);
    try expectEqual(1, hide(u32, 7) % 2);
    try expectEqual(-3, @divTrunc(hide(i32, -7), 2));
    try expectEqual(-4, @divFloor(hide(i32, -7), 2));
    try expectEqual(-4, @divExact(hide(i64, -8), 2));
    try expectEqual(-1, @rem(hide(i32, -7), 2));
    try expectEqual(1, @mod(hide(i32, -7), 2));
    try expectEqual(1 << 36, hide(u128, 1 << 100) / (1 << 64));
    try expectEqual(-3, -7 / 2);
}
test division {
    try both(division);
}

fn shifts() !void {
    try expectEqual(0x80, hide(u8, 0xc0) << 1);
    try expectEqual(-1, hide(i8, -128) >> 7);
    try expectEqual(8, @as(u32, 1) << hide(u5, 3));
    try expectEqual(1 << 127, @as(u128, 1) << hide(u7, 127));
    try expectEqual(12, @shlExact(hide(u8, 3), 2));
    try expectEqual(3, @shrExact(hide(u8, 12), 2));
    const count: u8 = 70;
    try expectEqual(comptime_int, @TypeOf(1 << count));
    try expectEqual(4, hide(u32, 1) << @intCast(hide(usize, 2)));
    try expectEqual(1, hide(u1, 1) >> 0);
}
test shifts {
    try both(shifts);
}

fn bitOperations() !void {
    try expectEqual(0b101, ~hide(u3, 0b010));
    try expectEqual(-6, ~hide(i32, 5));
    try expectEqual(4, @clz(hide(u12, 0x80)));
    try expectEqual(12, @ctz(hide(u12, 0)));
    try expectEqual(7, @popCount(hide(i7, -1)));
    try expectEqual(u7, @TypeOf(@clz(hide(u64, 1))));
    try expectEqual(0x563412, @byteSwap(hide(u24, 0x123456)));
    try expectEqual(0b00110, @bitReverse(hide(u5, 0b01100)));
    try expectEqual(-128, @bitReverse(hide(i8, 1)));
    try expectEqual(100, @ctz(hide(u128, 1 << 100)));
}
test bitOperations {
    try both(bitOperations);
}

fn overflowFlags() !void {
    try expectEqual(.{ 4, 1 }, @addWithOverflow(hide(u8, 250), 10));
    try expectEqual(.{ -5, 0 }, @subWithOverflow(hide(i8, 5), 10));
    try expectEqual(.{ 0, 1 }, @mulWithOverflow(hide(u64, 1 << 32), 1 << 32));
    try expectEqual(.{ 0x80, 1 }, @shlWithOverflow(hide(u8, 0xc0), 1));
    const sum, const carry = @addWithOverflow(hide(u4, 15), hide(u8, 1));
    try expect(sum == 16 and carry == 0);
}
test overflowFlags {
    try both(overflowFlags);
}

fn extremes() !void {
    try expectEqual(u4, @TypeOf(@min(hide(u32, 3), 15)));
    try expectEqual(-3, @min(hide(i8, -3), hide(u64, 9)));
    try expectEqual(9, @max(hide(i8, -3), hide(u64, 9), 4));
    try expectEqual(2.5, @max(hide(f32, 2.5), 1));
    try expectEqual(comptime_int, @TypeOf(@max(1, 2)));
    try expectEqual(128, @abs(hide(i8, -128)));
    try expectEqual(u8, @TypeOf(@abs(hide(i8, 1))));
}
test extremes {
    try both(extremes);
}

test "@min narrows by the range of a run-time operand" {
    try expectEqual(u4, @TypeOf(@min(hide(u32, 3), 15)));
    try expectEqual(u7, @TypeOf(@max(hide(i8, -3), 0)));
    try expectEqual(i8, @TypeOf(@min(hide(i8, -3), hide(u64, 9))));
}
fn comparisonAcrossTypes() !void {
    try expect(hide(i8, -1) < hide(u64, 0));
    try expect(hide(u64, 1 << 63) > hide(i64, -1));
    try expect(hide(u8, 255) < 256 and hide(u8, 0) > -1 and hide(u8, 1) != 1000);
    try expect(hide(u128, 1 << 127) > hide(i128, -1));
    try expect(hide(u8, 2) == 2.0);
}
test comparisonAcrossTypes {
    try both(comparisonAcrossTypes);
}

fn casts() !void {
    try expectEqual(200, @as(u8, @intCast(hide(i64, 200))));
    try expectEqual(0xcd, @as(u8, @truncate(hide(u16, 0xabcd))));
    try expectEqual(-1, @as(i4, @truncate(hide(i32, 15))));
    try expectEqual(255, @as(u8, @truncate(-1)));
    try expectEqual(-1, @as(i8, @bitCast(hide(u8, 255))));
    try expectEqual(1, @intFromBool(hide(bool, true)));
    try expectEqual(-5, @as(i128, hide(i3, -1)) * 5);
    try expectEqual(255, @as(i9, hide(u8, 255)));
    const wrapped: ?u8 = @intCast(hide(u32, 7));
    try expectEqual(7, wrapped.?);
}
test casts {
    try both(casts);
}

fn zeroWidth() !void {
    var nothing: u0 = 0;
    nothing += 0;
    try expectEqual(0, @as(u32, nothing));
    try expectEqual(0, @as(u0, @truncate(hide(u8, 9))));
    try expectEqual(0, @sizeOf(u0));
}
test zeroWidth {
    try both(zeroWidth);
}

test "wide integers at compile time" {
    const wide: u256 = 1 << 255;
    try comptime expect(wide +% wide == 0 and @clz(wide >> 3) == 3 and @as(i256, @bitCast(wide)) < 0);
    try comptime expect(@byteSwap(wide) == 0x80 and @as(u8, @truncate(wide - 1)) == 255);
}
fn precedence() !void {
    try expectEqual(7, 1 + 2 * 3);
    try expectEqual(0, 4 | 1 & 2);
    try expectEqual(16, 1 << 2 + 2);
    try expect(1 & 1 == 1 and !false or false);
    try expectEqual(true, hide(bool, true) != hide(bool, false));
    try expectEqual(true, hide(bool, true) ^ hide(bool, false) & true);
}
test precedence {
    try both(precedence);
}
