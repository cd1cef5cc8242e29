//! Writes strings, code points and addresses.

const Writer = @import("../Writer.zig");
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

/// As UTF-8; a value that is no Unicode scalar becomes the replacement character.
pub fn writeCodePoint(w: *Writer, code: u21) Writer.Error!void {
    if (code < 0x80) return w.writeByte(@intCast(code));
    if (code > 0x10ffff or (code >= 0xd800 and code <= 0xdfff)) return w.writeAll("\u{fffd}");
    var trailing: u5 = if (code < 0x800) 1 else if (code < 0x10000) 2 else 3;
    const marker = @as(u32, 0xff80) >> trailing;
    try w.writeByte(@truncate(marker | code >> 6 * trailing));
    while (trailing > 0) {
        trailing -= 1;
        try w.writeByte(@intCast(0x80 | (code >> 6 * trailing & 0x3f)));
    }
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
