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

// gains: table
noinline fn days_in(month: u8) u16 {
    return switch (month) {
        1, 3, 5, 7, 8, 10, 12 => 31,
        2 => 28,
        4, 6, 9, 11 => 30,
        else => 0,
    };
}

pub fn main() void {
    assert(days_in(0) == 0 and days_in(2) == 28 and days_in(12) == 31 and days_in(13) == 0);
    assert(seventh(-50) == -7 and seventh(2147483647) == 306783378);
    var five: [5]u64 = undefined;
    copied(&five, &.{ 1, 2, 3, 4, 5 });
    assert(five[0] == 1 and five[4] == 5);
    assert(sparse(1000) == 20 and sparse(1001) == 0);
}
