//! A float of any format, with fourteen more bits than the widest has. Its magnitude is
//! `significand * 2^exponent`. The lowest bit also records that something smaller was dropped,
//! which is all that rounding needs to know.

const Number = @This();
const Binary = @import("../fmt/Binary.zig");
const limits = @import("../math/float.zig");

class: enum { zero, finite, infinite, nan },
is_negative: bool = false,
/// In a finite number, bit `top` is the highest that is set.
significand: u128 = 0,
exponent: i32 = 0,

pub const top = 126;
const nan: Number = .{ .class = .nan };

pub fn scaled(is_negative: bool, magnitude: u128, exponent: i32) Number {
    if (magnitude == 0) return .{ .class = .zero, .is_negative = is_negative };
    const excess = 127 - top - @as(i32, @clz(magnitude));
    const significand = if (excess > 0) shiftDown(magnitude, excess) else magnitude << @intCast(-excess);
    return .{ .class = .finite, .is_negative = is_negative, .significand = significand, .exponent = exponent + excess };
}

fn shiftDown(bits: u128, count: i32) u128 {
    if (count > 127) return @intFromBool(bits != 0);
    return bits >> @intCast(count) | @intFromBool(@ctz(bits) < count);
}

pub fn of(value: anytype) Number {
    if (@typeInfo(@TypeOf(value)) == .int) return scaled(value < 0, @abs(value), 0);
    const parts = Binary.of(@TypeOf(value), value);
    if (parts.class == .finite) return scaled(parts.is_negative, parts.significand, parts.exponent);
    return .{ .class = if (parts.class == .nan) .nan else .infinite, .is_negative = parts.is_negative };
}

/// To the nearest `T`, with a tie going to the even one.
pub fn rounded(x: Number, comptime T: type) T {
    const fraction_bits = limits.floatFractionalBits(T);
    const Bits = limits.Bits(T);
    var bits: Bits = @bitCast(if (x.class == .nan) limits.nan(T) else if (x.class == .zero) @as(T, 0) else limits.inf(T));
    if (x.class == .finite) {
        var exponent: i32 = @max(x.exponent + top, limits.floatExponentMin(T));
        const quarters = shiftDown(x.significand, exponent - fraction_bits - 2 - x.exponent);
        var kept = (quarters + 1 + (quarters >> 2 & 1)) >> 2;
        if (kept >> (fraction_bits + 1) != 0) {
            kept >>= 1;
            exponent += 1;
        }
        const biased: u128 = if (kept >> fraction_bits == 0) 0 else @intCast(exponent + limits.floatExponentMax(T));
        const stored = kept & ((1 << limits.floatMantissaBits(T)) - 1);
        if (exponent <= limits.floatExponentMax(T)) bits = @intCast(biased << limits.floatMantissaBits(T) | stored);
    }
    return @bitCast(bits | @as(Bits, @intFromBool(x.is_negative)) << (@bitSizeOf(T) - 1));
}

/// The magnitude without its fraction, or null if 128 bits cannot hold that.
pub fn wholePart(x: Number) ?u128 {
    if (x.class == .zero or (x.class == .finite and x.exponent < -top)) return 0;
    if (x.class != .finite or x.exponent > 127 - top) return null;
    return if (x.exponent < 0) x.significand >> @intCast(-x.exponent) else x.significand << @intCast(x.exponent);
}

pub fn add(x: Number, y: Number) Number {
    if (x.class == .nan or y.class == .nan) return nan;
    const signs_differ = x.is_negative != y.is_negative;
    if (x.class == .infinite) return if (y.class == .infinite and signs_differ) nan else x;
    if (x.class == .zero and y.class == .zero) return scaled(x.is_negative and y.is_negative, 0, 0);
    if (x.class == .zero or y.class == .infinite) return y;
    if (y.class == .zero) return x;
    if (x.exponent < y.exponent or (x.exponent == y.exponent and x.significand < y.significand)) return add(y, x);
    const smaller = shiftDown(y.significand, x.exponent - y.exponent);
    const sum = if (signs_differ) x.significand - smaller else x.significand + smaller;
    return scaled(x.is_negative and sum != 0, sum, x.exponent);
}

/// `x * y + z`. The product is kept whole, in two halves.
pub fn multiplyAdd(x: Number, y: Number, z: Number) Number {
    const is_negative = x.is_negative != y.is_negative;
    if (x.class != .finite or y.class != .finite) {
        const has_zero = x.class == .zero or y.class == .zero;
        const has_infinity = x.class == .infinite or y.class == .infinite;
        if (x.class == .nan or y.class == .nan or (has_zero and has_infinity)) return nan;
        return add(.{ .class = if (has_zero) .zero else .infinite, .is_negative = is_negative }, z);
    }
    const x_low: u64 = @truncate(x.significand);
    const y_low: u64 = @truncate(y.significand);
    const middle = (x.significand >> 64) * y_low + (y.significand >> 64) * x_low;
    const low, const carry = @addWithOverflow(@as(u128, x_low) * y_low, middle << 64);
    const high = (x.significand >> 64) * (y.significand >> 64) + (middle >> 64) + carry;
    const exponent = x.exponent + y.exponent;
    return scaled(is_negative, high, exponent + 128).add(z).add(scaled(is_negative, low, exponent));
}

pub fn divide(x: Number, y: Number) Number {
    const is_negative = x.is_negative != y.is_negative;
    if (x.class == .nan or y.class == .nan or (x.class == y.class and x.class != .finite)) return nan;
    if (x.class == .infinite or y.class == .zero) return .{ .class = .infinite, .is_negative = is_negative };
    if (x.class == .zero or y.class == .infinite) return scaled(is_negative, 0, 0);
    const quotient, const rest = longDivision(x.significand, y.significand, top);
    return scaled(is_negative, quotient | @intFromBool(rest != 0), x.exponent - y.exponent - top);
}

/// Has the sign of `x`.
pub fn remainder(x: Number, y: Number) Number {
    if (x.class == .nan or y.class == .nan or x.class == .infinite or y.class == .zero) return nan;
    if (x.class == .zero or y.class == .infinite or x.exponent < y.exponent) return x;
    return scaled(x.is_negative, longDivision(x.significand, y.significand, @intCast(x.exponent - y.exponent))[1], y.exponent);
}

/// The low bits of the quotient, and the remainder, of `dividend * 2^places / divisor`.
fn longDivision(dividend: u128, divisor: u128, places: usize) struct { u128, u128 } {
    var quotient: u128 = 0;
    var rest = dividend;
    for (0..places + 1) |place| {
        if (place > 0) rest <<= 1;
        quotient = quotient << 1 | @intFromBool(rest >= divisor);
        if (rest >= divisor) rest -= divisor;
    }
    return .{ quotient, rest };
}

/// One bit of the root for each two of the operand, as on paper.
pub fn squareRoot(x: Number) Number {
    if (x.class == .zero or (x.class == .infinite and !x.is_negative)) return x;
    if (x.class == .nan or x.is_negative) return nan;
    const root_bits = 120;
    const is_odd: u1 = @intCast(x.exponent & 1);
    var unread = x.significand << is_odd;
    var root: u128 = 0;
    var rest: u128 = 0;
    for (0..root_bits) |_| {
        rest = rest << 2 | unread >> 126;
        unread <<= 2;
        const trial = root << 2 | 1;
        root = root << 1 | @intFromBool(rest >= trial);
        if (rest >= trial) rest -= trial;
    }
    return scaled(false, root | @intFromBool(rest != 0), @divExact(x.exponent - is_odd, 2) + 64 - root_bits);
}
