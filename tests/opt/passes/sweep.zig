const assert = @import("std").debug.assert;

// loses: xor
// keeps: volatile
noinline fn unused(x: u32, cell: *volatile u32) u32 {
    _ = x ^ 99;
    _ = cell.*;
    return x;
}

pub fn main() void {
    var cell: u32 = 0;
    assert(unused(3, &cell) == 3);
}
