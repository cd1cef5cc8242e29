const std = @import("std");

pub fn main() void {
    std.debug.print("hello from {s}\n", .{"std"});
}
