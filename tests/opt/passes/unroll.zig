const assert = @import("std").debug.assert;

// loses: branch
noinline fn digits(three: *const [3]u32) u32 {
    var number: u32 = 0;
    for (three) |digit| number = number *% 10 +% digit;
    return number;
}

// keeps: branch
noinline fn long(start: u32) u32 {
    var x = start;
    for (0..1000) |_| x = x *% x +% 1;
    return x;
}

pub fn main() void {
    assert(digits(&.{ 4, 0, 7 }) == 407);
    assert(long(0) % 2 == 0);
}
