const assert = @import("std").debug.assert;

// loses: div
noinline fn seventh(x: i32) i32 {
    return @divTrunc(x, 7);
}

// loses: copy
noinline fn copied(to: *[5]u64, from: *const [5]u64) void {
    to.* = from.*;
}

// loses: switch
noinline fn sparse(x: u32) u32 {
    return switch (x) {
        1 => 10,
        1000 => 20,
        1000000 => 30,
        else => 0,
    };
}

pub fn main() void {
    assert(seventh(-50) == -7 and seventh(2147483647) == 306783378);
    var five: [5]u64 = undefined;
    copied(&five, &.{ 1, 2, 3, 4, 5 });
    assert(five[0] == 1 and five[4] == 5);
    assert(sparse(1000) == 20 and sparse(1001) == 0);
}
