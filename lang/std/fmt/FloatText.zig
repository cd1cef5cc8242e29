//! Reads a float from text, exactly: the magnitude is `digits * 5^fives * 2^twos` until it is rounded.

const FloatText = @This();
const Natural = @import("Natural.zig");
const Number = @import("../soft_float/Number.zig");
const ascii = @import("../ascii.zig");
const limits = @import("../math/float.zig");
const charToDigit = @import("parse.zig").charToDigit;

rest: []const u8,
digits: Natural = undefined,
/// Whether a digit past those that are kept was not zero.
is_inexact: bool = false,
fives: i64 = 0,
twos: i64 = 0,

pub const ParseFloatError = error{InvalidCharacter};

/// More than it takes to tell which `f64` is nearest to any text.
const kept_bits = 2600;
/// No float is as large as two to this power, nor as small as its inverse.
const out_of_range = 17_000;

/// Decimal, hexadecimal after `0x`, `inf`, `infinity` or `nan`. Underscores may stand between digits.
pub fn parseFloat(comptime T: type, text: []const u8) ParseFloatError!T {
    var reader: FloatText = .{ .rest = text };
    const is_negative = reader.readSign();
    var number = try reader.readMagnitude(limits.floatFractionalBits(T));
    number.is_negative = is_negative and number.class != .nan;
    return number.rounded(T);
}

fn accept(self: *FloatText, word: []const u8) bool {
    if (!ascii.startsWithIgnoreCase(self.rest, word)) return false;
    self.rest = self.rest[word.len..];
    return true;
}

fn readSign(self: *FloatText) bool {
    return !self.accept("+") and self.accept("-");
}

fn readDigit(self: *FloatText, base: u8) ?u8 {
    if (self.rest.len == 0) return null;
    const digit = charToDigit(self.rest[0], base) catch return null;
    self.rest = self.rest[1..];
    if (self.rest.len < 2 or self.rest[0] != '_') return digit;
    _ = charToDigit(self.rest[1], base) catch return digit;
    self.rest = self.rest[1..];
    return digit;
}

/// Moves the point by that many digits.
fn shift(self: *FloatText, base: u8, places: i64) void {
    self.twos += if (base == 16) 4 * places else places;
    if (base == 10) self.fives += places;
}

/// Returns how many digits there were.
fn readDigits(self: *FloatText, base: u8) i64 {
    var count: i64 = 0;
    while (self.readDigit(base)) |digit| : (count += 1) {
        if (self.digits.bitLength() < kept_bits) {
            self.digits.multiplyAdd(base, digit);
        } else {
            self.shift(base, 1);
            if (digit != 0) self.is_inexact = true;
        }
    }
    return count;
}

fn readExponent(self: *FloatText) ParseFloatError!i64 {
    const is_negative = self.readSign();
    var exponent: i32 = self.readDigit(10) orelse return error.InvalidCharacter;
    while (self.readDigit(10)) |digit| exponent = exponent *| 10 +| digit;
    return if (is_negative) -exponent else exponent;
}

fn readMagnitude(self: *FloatText, fraction_bits: u7) ParseFloatError!Number {
    if (ascii.eqlIgnoreCase(self.rest, "nan")) return .{ .class = .nan };
    if (ascii.eqlIgnoreCase(self.rest, "inf") or ascii.eqlIgnoreCase(self.rest, "infinity")) return .{ .class = .infinite };
    const base: u8 = if (self.accept("0x")) 16 else 10;
    self.digits.length = 0;
    const before = self.readDigits(base);
    const after = if (self.accept(".")) self.readDigits(base) else 0;
    self.shift(base, -after);
    if (base == 10 and self.accept("e")) self.shift(base, try self.readExponent());
    if (base == 16 and self.accept("p")) self.twos += try self.readExponent();
    if (before + after == 0 or self.rest.len != 0) return error.InvalidCharacter;
    return self.approximate(fraction_bits);
}

/// Long division, to a few bits more than rounding needs.
fn approximate(self: *FloatText, fraction_bits: u7) Number {
    const dividend = &self.digits;
    const size = @as(i64, @intCast(dividend.bitLength())) + self.twos + @divTrunc(self.fives * 2322, 1000);
    if (dividend.length == 0 or size < -out_of_range) return .{ .class = .zero };
    if (size > out_of_range) return .{ .class = .infinite };
    var divisor: Natural = undefined;
    divisor.set(1, 0);
    (if (self.fives < 0) &divisor else dividend).scale(5, @intCast(@abs(self.fives)));
    const lead = @as(i32, @intCast(dividend.bitLength())) - @as(i32, @intCast(divisor.bitLength()));
    (if (lead > 0) &divisor else dividend).scale(2, @abs(lead));

    const places = fraction_bits + 4;
    var quotient: u128 = 0;
    for (0..places) |_| {
        const fits = dividend.compare(&divisor) >= 0;
        if (fits) dividend.subtract(&divisor);
        quotient = (quotient | @intFromBool(fits)) << 1;
        dividend.multiply(2);
    }
    quotient |= @intFromBool(self.is_inexact or dividend.length != 0);
    return .scaled(false, quotient, @intCast(self.twos + lead - places));
}
