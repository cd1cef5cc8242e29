//! The formats of floating-point types: their limits, special values and parts.

const meta = @import("../meta.zig");
const Number = @import("../soft_float/Number.zig");

fn Format(comptime T: type) type {
    if (T == comptime_float) return f128;
    return if (@typeInfo(T) == .float) T else @compileError("expected a float type, found '" ++ @typeName(T) ++ "'");
}

/// The unsigned integer as wide as `T`.
pub fn Bits(comptime T: type) type {
    return meta.Int(.unsigned, @bitSizeOf(Format(T)));
}

pub inline fn floatExponentBits(comptime T: type) comptime_int {
    return switch (@bitSizeOf(Format(T))) {
        16 => 5,
        32 => 8,
        64 => 11,
        else => 15,
    };
}

pub inline fn floatMantissaBits(comptime T: type) comptime_int {
    return @bitSizeOf(Format(T)) - 1 - floatExponentBits(T);
}

/// Only the x87 format stores its leading one.
pub inline fn floatFractionalBits(comptime T: type) comptime_int {
    return if (@bitSizeOf(Format(T)) == 80) 63 else floatMantissaBits(T);
}

pub inline fn floatExponentMax(comptime T: type) comptime_int {
    return (1 << (floatExponentBits(T) - 1)) - 1;
}

pub inline fn floatExponentMin(comptime T: type) comptime_int {
    return 1 - floatExponentMax(T);
}

/// `1.fraction * 2^exponent`; an exponent past the largest gives infinity or NaN.
inline fn compose(comptime T: type, comptime exponent: comptime_int, comptime fraction: comptime_int) T {
    const stored_one = (1 << floatMantissaBits(T)) - (1 << floatFractionalBits(T));
    const bits: Bits(T) = (exponent + floatExponentMax(T)) << floatMantissaBits(T) | stored_one | fraction;
    return @as(Format(T), @bitCast(bits));
}

pub inline fn floatMin(comptime T: type) T {
    return compose(T, floatExponentMin(T), 0);
}

pub inline fn floatTrueMin(comptime T: type) T {
    return @as(Format(T), @bitCast(@as(Bits(T), 1)));
}

pub inline fn floatMax(comptime T: type) T {
    return compose(T, floatExponentMax(T), (1 << floatFractionalBits(T)) - 1);
}

pub inline fn floatEps(comptime T: type) T {
    return compose(T, -floatFractionalBits(T), 0);
}

pub inline fn inf(comptime T: type) T {
    return compose(T, floatExponentMax(T) + 1, 0);
}

pub inline fn nan(comptime T: type) T {
    return compose(T, floatExponentMax(T) + 1, 1 << (floatFractionalBits(T) - 1));
}

pub inline fn snan(comptime T: type) T {
    return compose(T, floatExponentMax(T) + 1, 1 << (floatFractionalBits(T) - 2));
}

/// The neighbour of `x` in the direction of `toward`.
pub fn nextAfter(comptime T: type, x: T, toward: T) T {
    if (x == toward) return toward;
    if (@typeInfo(T) != .float) return if (x < toward) x + 1 else x - 1;
    if (isNan(x) or isNan(toward)) return nan(T);
    if (x == 0) return copysign(floatTrueMin(T), toward);
    const bits: Bits(T) = @bitCast(x);
    return @bitCast(if ((x < toward) == (x > 0)) bits + 1 else bits - 1);
}

pub fn isNan(x: anytype) bool {
    return x != x;
}

pub inline fn isInf(x: anytype) bool {
    return @abs(x) == inf(@TypeOf(x));
}

pub inline fn isPositiveInf(x: anytype) bool {
    return x == inf(@TypeOf(x));
}

pub inline fn isNegativeInf(x: anytype) bool {
    return x == -inf(@TypeOf(x));
}

pub fn isFinite(x: anytype) bool {
    return @abs(x) < inf(@TypeOf(x));
}

pub fn isNormal(x: anytype) bool {
    return isFinite(x) and @abs(x) >= floatMin(@TypeOf(x));
}

pub inline fn isPositiveZero(x: anytype) bool {
    return x == 0 and !signbit(x);
}

pub inline fn isNegativeZero(x: anytype) bool {
    return x == 0 and signbit(x);
}

pub fn signbit(x: anytype) bool {
    const T = @TypeOf(x);
    if (@typeInfo(T) == .int or T == comptime_int) return x < 0;
    return @as(Bits(T), @bitCast(@as(Format(T), x))) >> (@bitSizeOf(Format(T)) - 1) != 0;
}

pub fn copysign(magnitude: anytype, sign: @TypeOf(magnitude)) @TypeOf(magnitude) {
    return if (signbit(magnitude) == signbit(sign)) magnitude else -magnitude;
}

pub fn approxEqAbs(comptime T: type, x: T, y: T, tolerance: T) bool {
    return x == y or @abs(x - y) <= tolerance;
}

pub fn approxEqRel(comptime T: type, x: T, y: T, tolerance: T) bool {
    return x == y or @abs(x - y) <= @max(@abs(x), @abs(y)) * tolerance;
}

pub fn Modf(comptime T: type) type {
    return struct { fpart: T, ipart: T };
}

pub fn modf(x: anytype) Modf(@TypeOf(x)) {
    return .{ .fpart = x - @trunc(x), .ipart = @trunc(x) };
}

pub fn Frexp(comptime T: type) type {
    return struct { significand: T, exponent: i32 };
}

/// A finite number other than zero has a significand from a half up to one.
pub fn frexp(x: anytype) Frexp(@TypeOf(x)) {
    if (x == 0 or !isFinite(x)) return .{ .significand = x, .exponent = 0 };
    return .{ .significand = ldexp(x, -1 - ilogb(x)), .exponent = 1 + ilogb(x) };
}

/// The exponent of the highest bit. Zero and NaN give the least `i32`, and infinity the greatest.
pub fn ilogb(x: anytype) i32 {
    const number = Number.of(@as(Format(@TypeOf(x)), x));
    return switch (number.class) {
        .finite => number.exponent + Number.top,
        .infinite => (1 << 31) - 1,
        .zero, .nan => -(1 << 31),
    };
}

/// `x * 2^exponent`.
pub fn ldexp(x: anytype, exponent: i32) @TypeOf(x) {
    const beyond_any_range = 1 << 16;
    var number = Number.of(@as(Format(@TypeOf(x)), x));
    number.exponent += @max(-beyond_any_range, @min(exponent, beyond_any_range));
    return number.rounded(Format(@TypeOf(x)));
}
