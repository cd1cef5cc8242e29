//! Formatting into memory, and reading numbers back.

const Counter = @import("fmt/Counter.zig");
const Writer = @import("Writer.zig");
const parse = @import("fmt/parse.zig");

pub const Alignment = @import("fmt/options.zig").Alignment;
pub const Case = @import("fmt/options.zig").Case;
pub const Options = @import("fmt/options.zig").Options;
pub const FormatOptions = Options;
pub const digitToChar = @import("fmt/integer.zig").digitToChar;

pub const ParseIntError = parse.ParseIntError;
pub const ParseFloatError = parse.ParseFloatError;
pub const parseInt = parse.parseInt;
pub const parseUnsigned = parse.parseUnsigned;
pub const parseFloat = parse.parseFloat;
pub const charToDigit = parse.charToDigit;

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
pub fn printInt(buffer: []u8, value: anytype, comptime base: u8, case: Case, options: Options) usize {
    var writer = Writer.fixed(buffer);
    @import("fmt/integer.zig").write(&writer, value, base, case, &options) catch unreachable;
    return writer.end;
}

/// The number of bytes that formatting would write.
pub fn count(comptime template: []const u8, args: anytype) usize {
    var counter: Counter = undefined;
    counter.start().print(template, args) catch {};
    return counter.total();
}

pub inline fn comptimePrint(comptime template: []const u8, comptime args: anytype) *const [comptimeCount(template, args):0]u8 {
    return comptime text: {
        var buffer: [comptimeCount(template, args):0]u8 = undefined;
        _ = bufPrint(&buffer, template, args) catch unreachable;
        buffer[buffer.len] = 0;
        const frozen = buffer;
        break :text &frozen;
    };
}

fn comptimeCount(comptime template: []const u8, comptime args: anytype) usize {
    @setEvalBranchQuota(1_000_000);
    return count(template, args);
}

pub fn bytesToHex(bytes: anytype, case: Case) [bytes.len * 2]u8 {
    var text: [bytes.len * 2]u8 = undefined;
    var writer = Writer.fixed(&text);
    @import("fmt/text.zig").writeHex(&writer, bytes[0..], case) catch unreachable;
    return text;
}

pub fn hexToBytes(out: []u8, text: []const u8) error{ InvalidLength, NoSpaceLeft, InvalidCharacter }![]u8 {
    if (text.len % 2 != 0) return error.InvalidLength;
    if (text.len / 2 > out.len) return error.NoSpaceLeft;
    const bytes = out[0 .. text.len / 2];
    for (bytes, 0..) |*byte, i| byte.* = try charToDigit(text[2 * i], 16) << 4 | try charToDigit(text[2 * i + 1], 16);
    return bytes;
}
