//! Ends a program that cannot go on, saying why and where.

const stderr = @import("stderr.zig");

extern fn abort() noreturn;
extern fn raise(signal: c_int) c_int;
extern fn DebugBreak() void;
extern fn fflush(stream: ?*anyopaque) c_int;

/// `location` is "file:line:column", or empty.
pub fn fail(message: []const u8, location: [*:0]const u8) noreturn {
    report(location, message, "");
}

pub fn failWithError(name: []const u8, location: [*:0]const u8) noreturn {
    report(location, "attempt to unwrap error: ", name);
}

fn report(location: [*:0]const u8, message: []const u8, detail: []const u8) noreturn {
    // `abort` drops what the program has printed into C's buffers.
    _ = fflush(null);
    var length: usize = 0;
    while (location[length] != 0) length += 1;
    stderr.writeAll(location[0..length]);
    stderr.writeAll(if (length == 0) "panic: " else ": panic: ");
    stderr.writeAll(message);
    stderr.writeAll(detail);
    stderr.writeAll("\n");
    abort();
}

/// Stops in the debugger, or without one ends the program.
pub fn breakpoint() void {
    const trap_signal = 5;
    switch (@import("tenon_build").os) {
        .windows => DebugBreak(),
        .wasi => @trap(),
        else => _ = raise(trap_signal),
    }
}
