//! Classes and cases of ASCII characters.

const math = @import("math.zig");

pub const whitespace = [_]u8{ ' ', '\t', '\n', '\r', 0x0b, 0x0c };
pub const lowercase = "abcdefghijklmnopqrstuvwxyz";
pub const uppercase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub const letters = lowercase ++ uppercase;

pub fn isAscii(byte: u8) bool {
    return byte < 0x80;
}

pub fn isControl(byte: u8) bool {
    return byte < ' ' or byte == 0x7f;
}

pub fn isPrint(byte: u8) bool {
    return byte >= ' ' and byte <= '~';
}

pub fn isWhitespace(byte: u8) bool {
    return byte == ' ' or (byte >= '\t' and byte <= '\r');
}

pub fn isDigit(byte: u8) bool {
    return byte >= '0' and byte <= '9';
}

pub fn isHex(byte: u8) bool {
    return isDigit(byte) or (toLower(byte) >= 'a' and toLower(byte) <= 'f');
}

pub fn isLower(byte: u8) bool {
    return byte >= 'a' and byte <= 'z';
}

pub fn isUpper(byte: u8) bool {
    return byte >= 'A' and byte <= 'Z';
}

pub fn isAlphabetic(byte: u8) bool {
    return isLower(byte) or isUpper(byte);
}

pub fn isAlphanumeric(byte: u8) bool {
    return isAlphabetic(byte) or isDigit(byte);
}

pub fn toLower(byte: u8) u8 {
    return if (isUpper(byte)) byte - 'A' + 'a' else byte;
}

pub fn toUpper(byte: u8) u8 {
    return if (isLower(byte)) byte - 'a' + 'A' else byte;
}

pub fn lowerString(out: []u8, text: []const u8) []u8 {
    for (out[0..text.len], text) |*to, from| to.* = toLower(from);
    return out[0..text.len];
}

pub fn upperString(out: []u8, text: []const u8) []u8 {
    for (out[0..text.len], text) |*to, from| to.* = toUpper(from);
    return out[0..text.len];
}

pub fn eqlIgnoreCase(a: []const u8, b: []const u8) bool {
    if (a.len != b.len) return false;
    for (a, b) |x, y| if (toLower(x) != toLower(y)) return false;
    return true;
}

pub fn startsWithIgnoreCase(text: []const u8, prefix: []const u8) bool {
    return prefix.len <= text.len and eqlIgnoreCase(text[0..prefix.len], prefix);
}

pub fn endsWithIgnoreCase(text: []const u8, suffix: []const u8) bool {
    return suffix.len <= text.len and eqlIgnoreCase(text[text.len - suffix.len ..], suffix);
}

pub fn indexOfIgnoreCase(text: []const u8, wanted: []const u8) ?usize {
    for (0..text.len + 1) |i| if (startsWithIgnoreCase(text[i..], wanted)) return i;
    return null;
}

pub fn orderIgnoreCase(a: []const u8, b: []const u8) math.Order {
    const shared = @min(a.len, b.len);
    for (a[0..shared], b[0..shared]) |x, y| if (math.order(toLower(x), toLower(y)).differ()) |order| return order;
    return math.order(a.len, b.len);
}

pub fn lessThanIgnoreCase(a: []const u8, b: []const u8) bool {
    return orderIgnoreCase(a, b) == .lt;
}
