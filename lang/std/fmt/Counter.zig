//! A writer that keeps only the number of bytes it was given.

const Counter = @This();
const Writer = @import("../Io/Writer.zig");

writer: Writer,
scratch: [32]u8,
dropped: usize,

/// The writer points into the counter, which must not move afterwards.
pub fn start(counter: *Counter) *Writer {
    counter.writer = .{ .buffer = &counter.scratch, .sink = drop };
    counter.dropped = 0;
    return &counter.writer;
}

pub fn total(counter: *const Counter) usize {
    return counter.dropped + counter.writer.end;
}

fn drop(w: *Writer, bytes: []const u8) void {
    const counter: *Counter = @fieldParentPtr("writer", w);
    counter.dropped += bytes.len;
}
