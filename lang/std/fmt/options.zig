//! The width, fill and precision of a placeholder, and the padding they call for.

const Writer = @import("../Io/Writer.zig");

pub const Alignment = enum { left, center, right };
pub const Case = enum { lower, upper };

pub const Options = struct {
    precision: ?usize = null,
    width: ?usize = null,
    alignment: Alignment = .right,
    fill: u8 = ' ',

    /// Writes the fill that goes before `length` bytes, and returns how much goes after them.
    pub fn padBefore(options: *const Options, w: *Writer, length: usize) Writer.Error!usize {
        const spare = (options.width orelse 0) -| length;
        const before = switch (options.alignment) {
            .left => 0,
            .center => spare / 2,
            .right => spare,
        };
        try w.splatByteAll(options.fill, before);
        return spare - before;
    }

    pub fn toNumber(options: Options, mode: Number.Mode, case: Case) Number {
        return .{ .mode = mode, .case = case, .precision = options.precision, .width = options.width, .alignment = options.alignment, .fill = options.fill };
    }

    pub fn writePadded(options: *const Options, w: *Writer, text: []const u8) Writer.Error!void {
        const after = try options.padBefore(w, text.len);
        try w.writeAll(text);
        try w.splatByteAll(options.fill, after);
    }
};

/// What a `formatNumber` method is told.
pub const Number = struct {
    mode: Mode = .decimal,
    case: Case = .lower,
    precision: ?usize = null,
    width: ?usize = null,
    alignment: Alignment = .right,
    fill: u8 = ' ',

    pub const Mode = enum {
        decimal,
        binary,
        octal,
        hex,
        scientific,

        pub fn base(mode: Mode) ?u8 {
            return ([_]?u8{ 10, 2, 8, 16, null })[@intFromEnum(mode)];
        }
    };
};
