//! Roots, powers, logarithms and trigonometry. What no builtin covers comes from the C library,
//! in double precision, or at compile time from series.zig.

const float = @import("float.zig");
const eachLane = @import("lanes.zig").each;
const integer = @import("integer.zig");
const math = @import("../math.zig");
const Int = @import("../meta.zig").Int;

const c = struct {
    extern fn asin(f64) f64;
    extern fn acos(f64) f64;
    extern fn atan(f64) f64;
    extern fn atan2(f64, f64) f64;
    extern fn sinh(f64) f64;
    extern fn cosh(f64) f64;
    extern fn tanh(f64) f64;
    extern fn asinh(f64) f64;
    extern fn acosh(f64) f64;
    extern fn atanh(f64) f64;
    extern fn cbrt(f64) f64;
    extern fn expm1(f64) f64;
    extern fn log1p(f64) f64;
    extern fn hypot(f64, f64) f64;
};

fn beyondBuiltins(comptime T: type, comptime name: []const u8, operands: anytype) T {
    return @floatCast(@call(.auto, @field(if (@inComptime()) @import("series.zig") else c, name), operands));
}

inline fn isInteger(comptime T: type) bool {
    return T == comptime_int or @typeInfo(T) == .int;
}

fn Root(comptime T: type) type {
    return if (@typeInfo(T) == .int) Int(.unsigned, (@bitSizeOf(T) + 1) / 2) else T;
}

pub fn sqrt(x: anytype) Root(@TypeOf(x)) {
    const T = @TypeOf(x);
    if (T == comptime_int) return integer.root(T, x);
    return if (isInteger(T)) @intCast(integer.root(Int(.unsigned, @max(@bitSizeOf(T), 8)), x)) else @sqrt(x);
}

/// The whole part of the exponent is applied by squaring, so that small powers are exact.
pub fn pow(comptime T: type, base: T, exponent: T) T {
    if (isInteger(T)) return integer.powi(T, base, exponent) catch unreachable;
    if (exponent == 0 or base == 1) return 1;
    if (base != base or exponent != exponent) return float.nan(T);
    if (float.isInf(exponent)) return if (base == -1) 1 else if ((@abs(base) < 1) == (exponent > 0)) 0 else float.inf(T);
    if (@abs(exponent) == 0.5 and base > 0) return if (exponent > 0) @sqrt(base) else 1 / @sqrt(base);

    const is_extreme = base == 0 or float.isInf(base);
    var whole = @trunc(@abs(exponent));
    var fraction = @abs(exponent) - whole;
    if (fraction != 0 and is_extreme) return if ((base == 0) == (exponent > 0)) 0 else float.inf(T);
    if (fraction != 0 and base < 0) return float.nan(T);
    if (fraction > 0.5) {
        fraction -= 1;
        whole += 1;
    }
    var result: T = if (fraction == 0) 1 else @exp(fraction * @log(base));
    var square = base;
    while (whole > 0) : (whole = @trunc(whole / 2)) {
        if (@rem(whole, 2) == 1) result *= square;
        square *= square;
    }
    if (exponent > 0) return result;
    // The power may be too large for the type although its inverse is not too small.
    return if (float.isInf(result) and !is_extreme) pow(T, 1 / base, -exponent) else 1 / result;
}

pub fn log(comptime T: type, base: T, x: T) T {
    if (isInteger(T)) return integer.log_int(T, base, x);
    if (base == 2 or base == 10) return if (base == 2) @log2(x) else @log10(x);
    const Wide = if (T == f32) f64 else T;
    return @floatCast(@log(@as(Wide, x)) / @log(@as(Wide, base)));
}

pub fn log2(x: anytype) @TypeOf(x) {
    return if (isInteger(@TypeOf(x))) @intCast(integer.log2_int(@TypeOf(x), x)) else @log2(x);
}

pub fn log10(x: anytype) @TypeOf(x) {
    return if (isInteger(@TypeOf(x))) @intCast(integer.log10_int(x)) else @log10(x);
}

fn Angle(comptime T: type) type {
    return if (T == comptime_int) comptime_float else T;
}

pub fn degreesToRadians(angle: anytype) Angle(@TypeOf(angle)) {
    if (@typeInfo(@TypeOf(angle)) == .vector) return eachLane(degreesToRadians, angle, .{});
    return angle * math.rad_per_deg;
}

pub fn radiansToDegrees(angle: anytype) Angle(@TypeOf(angle)) {
    if (@typeInfo(@TypeOf(angle)) == .vector) return eachLane(radiansToDegrees, angle, .{});
    return angle * math.deg_per_rad;
}

pub fn lerp(a: anytype, b: anytype, t: anytype) @TypeOf(a, b, t) {
    return @mulAdd(@TypeOf(a, b, t), b - a, t, a);
}

pub fn atan2(y: anytype, x: anytype) @TypeOf(x, y) {
    return beyondBuiltins(@TypeOf(x, y), "atan2", .{ y, x });
}

pub fn hypot(x: anytype, y: anytype) @TypeOf(x, y) {
    return beyondBuiltins(@TypeOf(x, y), "hypot", .{ x, y });
}

pub fn asin(x: anytype) @TypeOf(x) {
    return beyondBuiltins(@TypeOf(x), "asin", .{x});
}

pub fn acos(x: anytype) @TypeOf(x) {
    return beyondBuiltins(@TypeOf(x), "acos", .{x});
}

pub fn atan(x: anytype) @TypeOf(x) {
    return beyondBuiltins(@TypeOf(x), "atan", .{x});
}

pub fn sinh(x: anytype) @TypeOf(x) {
    return beyondBuiltins(@TypeOf(x), "sinh", .{x});
}

pub fn cosh(x: anytype) @TypeOf(x) {
    return beyondBuiltins(@TypeOf(x), "cosh", .{x});
}

pub fn tanh(x: anytype) @TypeOf(x) {
    return beyondBuiltins(@TypeOf(x), "tanh", .{x});
}

pub fn asinh(x: anytype) @TypeOf(x) {
    return beyondBuiltins(@TypeOf(x), "asinh", .{x});
}

pub fn acosh(x: anytype) @TypeOf(x) {
    return beyondBuiltins(@TypeOf(x), "acosh", .{x});
}

pub fn atanh(x: anytype) @TypeOf(x) {
    return beyondBuiltins(@TypeOf(x), "atanh", .{x});
}

/// A step of Newton's method makes the roots of cubes exact, which the C library's are not.
pub fn cbrt(x: anytype) @TypeOf(x) {
    if (x == 0 or !float.isFinite(x)) return x;
    const guess = beyondBuiltins(@TypeOf(x), "cbrt", .{x});
    return guess - (guess - x / (guess * guess)) / 3;
}

pub fn expm1(x: anytype) @TypeOf(x) {
    return beyondBuiltins(@TypeOf(x), "expm1", .{x});
}

pub fn log1p(x: anytype) @TypeOf(x) {
    return beyondBuiltins(@TypeOf(x), "log1p", .{x});
}

pub inline fn sin(x: anytype) @TypeOf(x) {
    return @sin(x);
}

pub inline fn cos(x: anytype) @TypeOf(x) {
    return @cos(x);
}

pub inline fn tan(x: anytype) @TypeOf(x) {
    return @tan(x);
}

pub inline fn exp(x: anytype) @TypeOf(x) {
    return @exp(x);
}

pub inline fn exp2(x: anytype) @TypeOf(x) {
    return @exp2(x);
}

pub inline fn floor(x: anytype) @TypeOf(x) {
    return @floor(x);
}

pub inline fn ceil(x: anytype) @TypeOf(x) {
    return @ceil(x);
}

pub inline fn round(x: anytype) @TypeOf(x) {
    return @round(x);
}

pub inline fn trunc(x: anytype) @TypeOf(x) {
    return @trunc(x);
}
