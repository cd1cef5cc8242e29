//! What the behaviour tests share. Zig 0.15.2 passes every `.zig` test in this folder.

/// Runs a case at run time and again at compile time.
pub fn both(comptime case: anytype) !void {
    try case();
    try comptime case();
}

/// The same, for a case that Zig's compiler gets wrong at compile time.
pub fn bothInTenon(comptime case: anytype) !void {
    try if (@import("builtin").zig_backend == .other) both(case) else case();
}

/// Gives its argument back, known only at run time unless the caller runs at compile time.
pub fn hide(comptime T: type, value: T) T {
    return value;
}
