//! Formatting into memory, and reading numbers back.

const Counter = @import("fmt/Counter.zig");
const Writer = @import("Io/Writer.zig");
const parse = @import("fmt/parse.zig");

pub const Alignment = @import("fmt/options.zig").Alignment;
pub const Case = @import("fmt/options.zig").Case;
pub const Options = @import("fmt/options.zig").Options;
pub const FormatOptions = Options;
pub const Number = @import("fmt/options.zig").Number;
pub const digitToChar = @import("fmt/integer.zig").digitToChar;

pub const ParseIntError = parse.ParseIntError;
pub const ParseFloatError = @import("fmt/FloatText.zig").ParseFloatError;
pub const parseInt = parse.parseInt;
pub const parseUnsigned = parse.parseUnsigned;
pub const parseFloat = @import("fmt/FloatText.zig").parseFloat;
pub const charToDigit = parse.charToDigit;

pub const hex_charset = "0123456789abcdef";

pub const BufPrintError = error{NoSpaceLeft};

pub fn bufPrint(buffer: []u8, comptime template: []const u8, args: anytype) BufPrintError![]u8 {
    var writer = Writer.fixed(buffer);
    writer.print(template, args) catch return error.NoSpaceLeft;
    return writer.buffered();
}

pub fn bufPrintZ(buffer: []u8, comptime template: []const u8, args: anytype) BufPrintError![:0]u8 {
    const text = try bufPrint(buffer, template ++ "\x00", args);
    return text[0 .. text.len - 1 :0];
}

/// Returns the number of bytes written, which the buffer must have room for.
pub fn printInt(buffer: []u8, value: anytype, base: u8, case: Case, options: Options) usize {
    var writer = Writer.fixed(buffer);
    writer.printInt(value, base, case, options) catch unreachable;
    return writer.end;
}

/// The number of bytes that formatting would write.
pub fn count(comptime template: []const u8, args: anytype) usize {
    var counter: Counter = undefined;
    counter.start().print(template, args) catch {};
    return counter.total();
}

pub inline fn comptimePrint(comptime template: []const u8, comptime args: anytype) *const [count(template, args):0]u8 {
    return comptime text: {
        var buffer: [count(template, args):0]u8 = undefined;
        _ = bufPrint(&buffer, template, args) catch unreachable;
        buffer[buffer.len] = 0;
        const frozen = buffer;
        break :text &frozen;
    };
}

/// Data that `{f}` prints with a function other than its own `format`.
pub fn Alt(comptime Data: type, comptime write: fn (Data, *Writer) Writer.Error!void) type {
    return struct {
        data: Data,

        pub fn format(self: @This(), w: *Writer) Writer.Error!void {
            return write(self.data, w);
        }
    };
}

pub const Formatter = Alt;

pub fn alt(data: anytype, comptime method: @Type(.enum_literal)) Alt(@TypeOf(data), @field(@TypeOf(data), @tagName(method))) {
    return .{ .data = data };
}

pub fn bytesToHex(bytes: anytype, case: Case) [bytes.len * 2]u8 {
    var text: [bytes.len * 2]u8 = undefined;
    var writer = Writer.fixed(&text);
    writer.printHex(bytes[0..], case) catch unreachable;
    return text;
}

pub fn hexToBytes(out: []u8, text: []const u8) error{ InvalidLength, NoSpaceLeft, InvalidCharacter }![]u8 {
    if (text.len % 2 != 0) return error.InvalidLength;
    if (text.len / 2 > out.len) return error.NoSpaceLeft;
    const bytes = out[0 .. text.len / 2];
    for (bytes, 0..) |*byte, i| byte.* = try charToDigit(text[2 * i], 16) << 4 | try charToDigit(text[2 * i + 1], 16);
    return bytes;
}
