//! Reads integers from text.

const ascii = @import("../ascii.zig");
const math = @import("../math.zig");

pub const ParseIntError = error{ Overflow, InvalidCharacter };

/// Base 0 reads the base from a `0x`, `0o` or `0b` prefix. Underscores may stand between digits.
pub fn parseInt(comptime T: type, text: []const u8, base: u8) ParseIntError!T {
    const has_sign = text.len > 0 and (text[0] == '-' or text[0] == '+');
    return parseDigits(T, text[@intFromBool(has_sign)..], base, has_sign and text[0] == '-');
}

pub fn parseUnsigned(comptime T: type, text: []const u8, base: u8) ParseIntError!T {
    return parseDigits(T, text, base, false);
}

fn parseDigits(comptime T: type, text: []const u8, given_base: u8, is_negative: bool) ParseIntError!T {
    const prefix_base = if (given_base == 0) baseOfPrefix(text) else null;
    const base = prefix_base orelse if (given_base == 0) 10 else given_base;
    const digits = if (prefix_base == null) text else text[2..];
    if (digits.len == 0 or digits[0] == '_' or digits[digits.len - 1] == '_') return error.InvalidCharacter;

    const Wide = if (@bitSizeOf(T) <= 64) u64 else @import("../meta.zig").Int(.unsigned, @bitSizeOf(T));
    const limit: Wide = if (is_negative) -math.minInt(T) else math.maxInt(T);
    var magnitude: Wide = 0;
    for (digits) |byte| {
        if (byte == '_') continue;
        const digit = try charToDigit(byte, base);
        if (digit > limit or magnitude > (limit - digit) / base) return error.Overflow;
        magnitude = magnitude * base + digit;
    }
    if (!is_negative or magnitude == 0) return @intCast(magnitude);
    return ~@as(T, @intCast(magnitude - 1));
}

fn baseOfPrefix(text: []const u8) ?u8 {
    if (text.len <= 2 or text[0] != '0') return null;
    return switch (ascii.toLower(text[1])) {
        'b' => 2,
        'o' => 8,
        'x' => 16,
        else => null,
    };
}

pub fn charToDigit(byte: u8, base: u8) error{InvalidCharacter}!u8 {
    if (!ascii.isAlphanumeric(byte)) return error.InvalidCharacter;
    const digit = if (ascii.isDigit(byte)) byte - '0' else ascii.toLower(byte) - 'a' + 10;
    return if (digit < base) digit else error.InvalidCharacter;
}
