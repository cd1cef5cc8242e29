const assert = @import("std").debug.assert;

fn larger(a: u32, b: u32) u32 {
    return if (a > b) a else b;
}

// loses: call
noinline fn largest(a: u32, b: u32, c: u32) u32 {
    return larger(larger(a, b), c);
}

// keeps: call @\S*largest
noinline fn refused(a: u32) u32 {
    return largest(a, 2, 3) +% 1;
}

pub fn main() void {
    assert(largest(1, 9, 5) == 9);
    assert(refused(1) == 4);
}
