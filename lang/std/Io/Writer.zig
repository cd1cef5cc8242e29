//! A buffer that formatted text is written into, and what a `format` method receives.

const Writer = @This();
const template = @import("../fmt/template.zig");
const value = @import("../fmt/value.zig");
const fmt = @import("../fmt.zig");

buffer: []u8,
end: usize = 0,
/// Takes the buffer's contents when it is full. Without a sink, a full buffer is an error.
sink: ?*const fn (*Writer, []const u8) void = null,

pub const Error = error{WriteFailed};

pub fn fixed(buffer: []u8) Writer {
    return .{ .buffer = buffer };
}

pub fn buffered(w: *const Writer) []u8 {
    return w.buffer[0..w.end];
}

pub fn unusedCapacityLen(w: *const Writer) usize {
    return w.buffer.len - w.end;
}

/// Takes back bytes that are still in the buffer.
pub fn undo(w: *Writer, count: usize) void {
    w.end -= count;
}

pub fn flush(w: *Writer) Error!void {
    const sink = w.sink orelse return;
    sink(w, w.buffer[0..w.end]);
    w.end = 0;
}

pub fn writeByte(w: *Writer, byte: u8) Error!void {
    if (w.end == w.buffer.len) {
        if (w.sink == null) return error.WriteFailed;
        try w.flush();
    }
    w.buffer[w.end] = byte;
    w.end += 1;
}

pub fn writeAll(w: *Writer, bytes: []const u8) Error!void {
    for (bytes) |byte| try w.writeByte(byte);
}

pub fn write(w: *Writer, bytes: []const u8) Error!usize {
    try w.writeAll(bytes);
    return bytes.len;
}

pub fn splatByteAll(w: *Writer, byte: u8, count: usize) Error!void {
    for (0..count) |_| try w.writeByte(byte);
}

pub fn splatBytesAll(w: *Writer, bytes: []const u8, count: usize) Error!void {
    for (0..count) |_| try w.writeAll(bytes);
}

pub fn writeInt(w: *Writer, comptime T: type, integer: T, endian: @import("../builtin.zig").Endian) Error!void {
    var bytes: [@divExact(@bitSizeOf(T), 8)]u8 = undefined;
    @import("../mem.zig").writeInt(T, &bytes, integer, endian);
    try w.writeAll(&bytes);
}

pub fn alignBuffer(w: *Writer, text: []const u8, width: usize, alignment: fmt.Alignment, fill: u8) Error!void {
    try w.alignBufferOptions(text, .{ .width = width, .alignment = alignment, .fill = fill });
}

pub fn alignBufferOptions(w: *Writer, text: []const u8, options: fmt.Options) Error!void {
    try options.writePadded(w, text);
}

pub fn printInt(w: *Writer, integer: anytype, base: u8, case: fmt.Case, options: fmt.Options) Error!void {
    const T = @TypeOf(integer);
    const Sized = if (T == comptime_int) @import("../math.zig").IntFittingRange(integer, integer) else T;
    try @import("../fmt/integer.zig").write(w, @as(Sized, integer), base, case, &options);
}

pub fn printHex(w: *Writer, bytes: []const u8, case: fmt.Case) Error!void {
    try @import("../fmt/text.zig").writeHex(w, bytes, case);
}

/// Writes `text` with each `{...}` replaced by an argument; docs/language.md lists the specifiers.
pub fn print(w: *Writer, comptime text: []const u8, args: anytype) Error!void {
    @setEvalBranchQuota(1000 + 100 * text.len);
    inline for (comptime template.parse(text, @TypeOf(args))) |piece| {
        if (piece.literal.len > 0) try w.writeAll(piece.literal);
        const hole = piece.hole orelse continue;
        var options = hole.options;
        if (hole.width_argument) |name| options.width = @field(args, name);
        if (hole.precision_argument) |name| options.precision = @field(args, name);
        try value.write(w, hole.specifier, &options, @field(args, hole.argument), value.max_depth);
    }
}
