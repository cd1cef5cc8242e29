//! A float of any width, taken apart: its magnitude is `significand * 2^exponent`.

const Binary = @This();
const limits = @import("../math/float.zig");

class: enum { finite, infinite, nan },
is_negative: bool,
significand: u128,
exponent: i32,
fraction_bits: u7,
/// At a power of two the next float down is half as far away as the next one up.
has_closer_predecessor: bool,

pub fn of(comptime T: type, value: T) Binary {
    const width = @typeInfo(T).float.bits;
    const fraction_bits = comptime limits.floatFractionalBits(T);
    const exponent_bits = comptime limits.floatExponentBits(T);
    const exponent_mask = (1 << exponent_bits) - 1;

    const bits: limits.Bits(T) = @bitCast(value);
    const fraction: u128 = bits & ((1 << fraction_bits) - 1);
    const biased: i32 = @intCast(bits >> (width - 1 - exponent_bits) & exponent_mask);
    return .{
        .class = if (biased != exponent_mask) .finite else if (fraction == 0) .infinite else .nan,
        .is_negative = bits >> (width - 1) != 0,
        .significand = if (biased == 0) fraction else fraction | 1 << fraction_bits,
        .exponent = @as(i32, @max(biased, 1)) - exponent_mask / 2 - fraction_bits,
        .fraction_bits = fraction_bits,
        .has_closer_predecessor = fraction == 0 and biased > 1,
    };
}
