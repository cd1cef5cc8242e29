//! Writes strings, code points and addresses.

const Writer = @import("../Io/Writer.zig");
const Case = @import("options.zig").Case;
const integer = @import("integer.zig");
const refuse = @import("value.zig").refuse;

/// The bytes of the array, slice or C string that `place` points to.
pub inline fn bytesOf(comptime specifier: []const u8, place: anytype) []const u8 {
    const T = @TypeOf(place.*);
    return switch (@typeInfo(T)) {
        .array => place,
        .pointer => |info| if (info.size == .one or info.size == .slice) place.* else untilZero(place.*),
        else => refuse(specifier, T),
    };
}

fn untilZero(string: [*:0]const u8) []const u8 {
    var length: usize = 0;
    while (string[length] != 0) length += 1;
    return string[0..length];
}

pub fn writeHex(w: *Writer, bytes: []const u8, case: Case) Writer.Error!void {
    for (bytes) |byte| {
        try w.writeByte(integer.digitToChar(byte >> 4, case));
        try w.writeByte(integer.digitToChar(byte & 15, case));
    }
}

pub fn writeBase64(w: *Writer, bytes: []const u8) Writer.Error!void {
    const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    var at: usize = 0;
    while (at < bytes.len) : (at += 3) {
        const count: usize = @min(bytes.len - at, 3);
        var group: u24 = 0;
        for (0..3) |i| group = group << 8 | if (i < count) bytes[at + i] else 0;
        for (0..4) |i| try w.writeByte(if (i > count) '=' else alphabet[group >> @intCast(18 - 6 * i) & 63]);
    }
}

/// As UTF-8; a value that is no Unicode scalar becomes the replacement character.
pub fn writeCodePoint(w: *Writer, code: u21) Writer.Error!void {
    var bytes: [4]u8 = undefined;
    const length = @import("../unicode.zig").utf8Encode(code, &bytes) catch return w.writeAll("\u{fffd}");
    try w.writeAll(bytes[0..length]);
}

pub fn writeAddress(w: *Writer, pointer: anytype) Writer.Error!void {
    const T = @TypeOf(pointer);
    const info = switch (@typeInfo(T)) {
        .pointer => |info| info,
        .optional => |optional| @typeInfo(optional.child).pointer,
        else => @compileError("cannot format non-pointer type " ++ @typeName(T) ++ " with * specifier"),
    };
    try w.writeAll(@typeName(@import("../meta.zig").Child(T)) ++ "@");
    try integer.write(w, @intFromPtr(if (info.size == .slice) pointer.ptr else pointer), 16, .lower, &.{});
}
