//! Writes sizes and durations with their units, for `{B}`, `{Bi}` and `{D}`.

const Writer = @import("../Io/Writer.zig");
const Options = @import("options.zig").Options;
const float = @import("float.zig");

/// As in Zig, the unit follows from the number of bits, so a decimal one may come early: `0.6kB`.
pub fn writeSize(w: *Writer, bytes: u64, is_binary: bool, options: *const Options) Writer.Error!void {
    var buffer: [128]u8 = undefined;
    var text = Writer.fixed(&buffer);
    const power = (63 - @clz(bytes | 1)) / @as(u7, if (is_binary) 10 else 9);
    var unit: f64 = 1;
    for (0..power) |_| unit *= if (is_binary) 1024 else 1000;
    try float.write(&text, @as(f64, @floatFromInt(bytes)) / unit, .decimal, &.{ .precision = if (power == 0) null else options.precision });
    if (power > 0) try text.writeByte((if (is_binary) "KMGTPEZ" else "kMGTPEZ")[power - 1]);
    try text.writeAll(if (power > 0 and is_binary) "iB" else "B");
    try options.writePadded(w, text.buffered());
}

const second = 1_000_000_000;
const day = 86_400 * second;

/// Such as `1d2h3.5s`.
pub fn writeDuration(w: *Writer, is_negative: bool, nanoseconds: u64, options: *const Options) Writer.Error!void {
    var buffer: [32]u8 = undefined;
    var text = Writer.fixed(&buffer);
    if (is_negative) try text.writeByte('-');
    var rest = nanoseconds;
    for ([_]u64{ 365 * day, 7 * day, day, 3600 * second, 60 * second }, "ywdhm") |unit, letter| {
        if (rest >= unit) try text.print("{d}{c}", .{ rest / unit, letter });
        rest %= unit;
    }
    if (rest != 0 or nanoseconds == 0) try writeSeconds(&text, rest);
    try options.writePadded(w, text.buffered());
}

/// In the largest unit that it fills, to at most three places.
fn writeSeconds(text: *Writer, nanoseconds: u64) Writer.Error!void {
    for ([_]u64{ second, 1_000_000, 1000 }, [_][]const u8{ "s", "ms", "us" }) |unit, name| {
        if (nanoseconds < unit) continue;
        try text.print("{d}.{d:0>3}", .{ nanoseconds / unit, nanoseconds % unit / (unit / 1000) });
        while (text.buffer[text.end - 1] == '0') text.undo(1);
        if (text.buffer[text.end - 1] == '.') text.undo(1);
        return text.writeAll(name);
    }
    try text.print("{d}ns", .{nanoseconds});
}
