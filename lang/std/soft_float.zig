//! Arithmetic for `f16`, and for `f80` and `f128` where the machine has neither. The compiler keeps
//! such a float as an integer, and calls the function here that has an operation's name.

const Number = @import("soft_float/Number.zig");
const Bits = @import("math/float.zig").Bits;

pub fn add(x: anytype, y: @TypeOf(x)) @TypeOf(x) {
    return Number.of(x).add(.of(y)).rounded(@TypeOf(x));
}

pub fn subtract(x: anytype, y: @TypeOf(x)) @TypeOf(x) {
    return add(x, negate(y));
}

pub fn multiply(x: anytype, y: @TypeOf(x)) @TypeOf(x) {
    return mulAdd(x, y, -0.0);
}

pub fn mulAdd(x: anytype, y: @TypeOf(x), z: @TypeOf(x)) @TypeOf(x) {
    return Number.of(x).multiplyAdd(.of(y), .of(z)).rounded(@TypeOf(x));
}

pub fn divide(x: anytype, y: @TypeOf(x)) @TypeOf(x) {
    return Number.of(x).divide(.of(y)).rounded(@TypeOf(x));
}

pub fn divTrunc(x: anytype, y: @TypeOf(x)) @TypeOf(x) {
    return trunc(x / y);
}

pub fn divFloor(x: anytype, y: @TypeOf(x)) @TypeOf(x) {
    return floor(x / y);
}

pub fn rem(x: anytype, y: @TypeOf(x)) @TypeOf(x) {
    return Number.of(x).remainder(.of(y)).rounded(@TypeOf(x));
}

pub fn sqrt(x: anytype) @TypeOf(x) {
    return Number.of(x).squareRoot().rounded(@TypeOf(x));
}

pub fn min(x: anytype, y: @TypeOf(x)) @TypeOf(x) {
    return if (x != x or y < x) y else x;
}

pub fn max(x: anytype, y: @TypeOf(x)) @TypeOf(x) {
    return if (x != x or y > x) y else x;
}

pub fn negate(x: anytype) @TypeOf(x) {
    return @bitCast(@as(Bits(@TypeOf(x)), @bitCast(x)) ^ 1 << (@bitSizeOf(@TypeOf(x)) - 1));
}

pub fn abs(x: anytype) @TypeOf(x) {
    return @bitCast(@as(Bits(@TypeOf(x)), @bitCast(x)) << 1 >> 1);
}

pub fn trunc(x: anytype) @TypeOf(x) {
    const number = Number.of(x);
    return Number.scaled(number.is_negative, number.wholePart() orelse return x, 0).rounded(@TypeOf(x));
}

pub fn floor(x: anytype) @TypeOf(x) {
    const whole = trunc(x);
    return if (whole > x) whole - 1 else whole;
}

pub fn ceil(x: anytype) @TypeOf(x) {
    return -floor(-x);
}

pub fn round(x: anytype) @TypeOf(x) {
    const whole = trunc(x);
    return if (x - whole >= 0.5) whole + 1 else if (x - whole <= -0.5) whole - 1 else whole;
}

/// An integer that is ordered as the float is, or null for a NaN.
fn rank(x: anytype) ?i128 {
    const number = Number.of(x);
    if (number.class == .nan) return null;
    const magnitude: i128 = @intCast(@as(Bits(@TypeOf(x)), @bitCast(abs(x))));
    return if (number.is_negative) -magnitude else magnitude;
}

pub fn equal(x: anytype, y: @TypeOf(x)) bool {
    return (rank(x) orelse return false) == (rank(y) orelse return false);
}

pub fn unequal(x: anytype, y: @TypeOf(x)) bool {
    return !equal(x, y);
}

pub fn less(x: anytype, y: @TypeOf(x)) bool {
    return (rank(x) orelse return false) < (rank(y) orelse return false);
}

pub fn atMost(x: anytype, y: @TypeOf(x)) bool {
    return less(x, y) or equal(x, y);
}

pub fn greater(x: anytype, y: @TypeOf(x)) bool {
    return less(y, x);
}

pub fn atLeast(x: anytype, y: @TypeOf(x)) bool {
    return atMost(y, x);
}

/// Inline, so that a failure is reported at the cast.
pub inline fn convert(comptime T: type, x: anytype) T {
    if (@typeInfo(T) == .float) return Number.of(x).rounded(T);
    return toInteger(T, .of(x)) orelse @panic("integer part of floating point value out of bounds");
}

fn toInteger(comptime T: type, number: Number) ?T {
    const cast = @import("math/integer.zig").cast;
    const magnitude = number.wholePart() orelse return null;
    if (!number.is_negative or magnitude == 0) return cast(T, magnitude);
    return cast(T, ~(cast(i128, magnitude - 1) orelse return null));
}
