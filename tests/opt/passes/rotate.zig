const assert = @import("std").debug.assert;

// gains: branch.*branch
noinline fn steps(start: u32) u32 {
    var x = start;
    var count: u32 = 0;
    while (x > 1) : (count +%= 1) x >>= 1;
    return count;
}

pub fn main() void {
    assert(steps(0) == 0 and steps(1024) == 10);
}
