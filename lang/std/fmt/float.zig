//! Writes floating-point numbers. A precision rounds the shortest digits, half up, as Zig does.

const Writer = @import("../Io/Writer.zig");
const Options = @import("options.zig").Options;
const Binary = @import("Binary.zig");
const Decimal = @import("Decimal.zig");
const digitToChar = @import("integer.zig").digitToChar;
const Counter = @import("Counter.zig");

pub const Style = enum { decimal, scientific, lower_hex, upper_hex };

pub fn write(w: *Writer, value: anytype, style: Style, options: *const Options) Writer.Error!void {
    const number = if (@TypeOf(value) == comptime_float) comptime Binary.of(f128, value) else Binary.of(@TypeOf(value), value);
    return writePadded(w, number, style, options);
}

fn writePadded(w: *Writer, number: Binary, style: Style, options: *const Options) Writer.Error!void {
    if (options.width == null) return writeBare(w, number, style, options.precision);
    var counter: Counter = undefined;
    try writeBare(counter.start(), number, style, options.precision);
    const after = try options.padBefore(w, counter.total());
    try writeBare(w, number, style, options.precision);
    try w.splatByteAll(options.fill, after);
}

fn writeBare(w: *Writer, number: Binary, style: Style, precision: ?usize) Writer.Error!void {
    if (number.is_negative) try w.writeByte('-');
    switch (number.class) {
        .infinite => return w.writeAll(if (style == .upper_hex) "INF" else "inf"),
        .nan => return w.writeAll(if (style == .upper_hex) "NAN" else "nan"),
        .finite => {},
    }
    switch (style) {
        .decimal => try writeDecimal(w, Decimal.shortest(number), precision),
        .scientific => try writeScientific(w, Decimal.shortest(number), precision),
        .lower_hex, .upper_hex => try writeHex(w, number, style, precision),
    }
}

fn writeDecimal(w: *Writer, shortest: Decimal, precision: ?usize) Writer.Error!void {
    var number = shortest;
    const places: isize = if (precision) |count| @intCast(count) else @max(0, number.count - number.point);
    number.round(number.point + places);
    if (number.point <= 0) try w.writeByte('0');
    try writeDigits(w, &number, 0, number.point);
    if (places > 0) try w.writeByte('.');
    try writeDigits(w, &number, number.point, number.point + places);
}

fn writeScientific(w: *Writer, shortest: Decimal, precision: ?usize) Writer.Error!void {
    var number = shortest;
    const places: isize = if (precision) |count| @intCast(count) else number.count - 1;
    number.round(1 + places);
    try writeDigits(w, &number, 0, 1);
    if (places > 0) try w.writeByte('.');
    try writeDigits(w, &number, 1, 1 + places);
    try w.print("e{d}", .{number.point - 1});
}

fn writeDigits(w: *Writer, number: *const Decimal, from: isize, to: isize) Writer.Error!void {
    var at = from;
    while (at < to) : (at += 1) try w.writeByte('0' + number.digit(at));
}

fn writeHex(w: *Writer, number: Binary, style: Style, precision: ?usize) Writer.Error!void {
    var nibbles: u7 = (number.fraction_bits + 3) / 4;
    var bits = number.significand << (4 * nibbles - number.fraction_bits);
    var exponent = if (bits == 0) 0 else number.exponent + number.fraction_bits;
    if (precision) |wanted| {
        if (wanted < nibbles) {
            const dropped: u7 = @intCast(4 * (nibbles - wanted));
            const half = @as(u128, 1) << (dropped - 1);
            bits = (bits + half - 1 + (bits >> dropped & 1)) >> dropped; // a tie goes to the even digit
            nibbles = @intCast(wanted);
        }
        if (bits >> 4 * nibbles > 1) {
            bits >>= 1;
            exponent += 1;
        }
    } else if (bits == 0) {
        nibbles = 1;
    } else while (nibbles > 0 and bits & 15 == 0) : (nibbles -= 1) bits >>= 4;

    const places = precision orelse nibbles;
    try w.writeAll(if (bits >> 4 * nibbles == 0) "0x0" else "0x1");
    if (places > 0) try w.writeByte('.');
    for (1..places + 1) |place| {
        const digit = if (place > nibbles) 0 else bits >> @intCast(4 * (nibbles - place)) & 15;
        try w.writeByte(digitToChar(@intCast(digit), if (style == .upper_hex) .upper else .lower));
    }
    try w.print("p{d}", .{exponent});
}
