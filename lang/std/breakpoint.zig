//! What `@breakpoint` calls.

extern fn raise(signal: c_int) c_int;
extern fn DebugBreak() void;

/// Stops in the debugger, or without one ends the program.
pub fn breakpoint() void {
    const trap_signal = 5;
    switch (@import("tenon_build").os) {
        .windows => DebugBreak(),
        .wasi, .freestanding => @trap(),
        else => _ = raise(trap_signal),
    }
}
