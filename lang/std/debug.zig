//! Printing to standard error, assertions and panics.

const Writer = @import("Io/Writer.zig");
const stderr = @import("stderr.zig");

pub const runtime_safety = switch (@import("builtin").mode) {
    .Debug, .ReleaseSafe => true,
    .ReleaseFast, .ReleaseSmall => false,
};

pub fn print(comptime template: []const u8, args: anytype) void {
    var buffer: [512]u8 = undefined;
    var writer: Writer = .{ .buffer = &buffer, .sink = sendToStderr };
    writer.print(template, args) catch {};
    stderr.writeAll(buffer[0..writer.end]);
}

fn sendToStderr(_: *Writer, bytes: []const u8) void {
    stderr.writeAll(bytes);
}

/// Inline, so that a failure is reported at the caller's location.
pub inline fn assert(holds: bool) void {
    if (!holds) unreachable;
}

/// Inline for the same reason. A message too long for the buffer is cut short.
pub inline fn panic(comptime template: []const u8, args: anytype) noreturn {
    var buffer: [1024]u8 = undefined;
    var writer = Writer.fixed(&buffer);
    writer.print(template, args) catch {};
    @panic(writer.buffered());
}
