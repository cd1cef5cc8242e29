//! The width, fill and precision of a placeholder, and the padding they call for.

const Writer = @import("../Writer.zig");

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

    pub fn writePadded(options: *const Options, w: *Writer, text: []const u8) Writer.Error!void {
        const after = try options.padBefore(w, text.len);
        try w.writeAll(text);
        try w.splatByteAll(options.fill, after);
    }
};
