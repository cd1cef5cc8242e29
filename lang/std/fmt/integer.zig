//! Writes integers in any base up to 36.

const Writer = @import("../Io/Writer.zig");
const Options = @import("options.zig").Options;
const Case = @import("options.zig").Case;

/// A signed type shows `+` when a width is given, so that columns of mixed signs line up.
pub fn write(w: *Writer, value: anytype, base: u8, case: Case, options: *const Options) Writer.Error!void {
    const T = @TypeOf(value);
    const info = @typeInfo(T).int;
    const Wide = if (info.bits <= 64) u64 else u128;
    if (info.signedness == .unsigned) return writeMagnitude(Wide, w, null, value, base, case, options);
    const sign: ?u8 = if (value < 0) '-' else if ((options.width orelse 0) > 0) '+' else null;
    return writeMagnitude(Wide, w, sign, @abs(value), base, case, options);
}

fn writeMagnitude(comptime T: type, w: *Writer, sign: ?u8, magnitude: T, base: u8, case: Case, options: *const Options) Writer.Error!void {
    var text: [1 + @bitSizeOf(T)]u8 = undefined;
    var start: usize = text.len;
    var rest = magnitude;
    while (rest != 0 or start == text.len) : (rest /= base) {
        start -= 1;
        text[start] = digitToChar(@intCast(rest % base), case);
    }
    if (sign) |byte| {
        start -= 1;
        text[start] = byte;
    }
    try options.writePadded(w, text[start..]);
}

/// A `comptime_int` may be wider than any run-time integer, so it is spelled at compile time.
pub fn literalDigits(comptime value: comptime_int, comptime base: comptime_int, comptime case: Case) []const u8 {
    var digits: []const u8 = "";
    var rest = @abs(value);
    while (rest != 0 or digits.len == 0) : (rest /= base) digits = [1]u8{digitToChar(rest % base, case)} ++ digits;
    return if (value < 0) "-" ++ digits else digits;
}

pub fn digitToChar(digit: u8, case: Case) u8 {
    if (digit < 10) return '0' + digit;
    return digit - 10 + @as(u8, if (case == .upper) 'A' else 'a');
}
