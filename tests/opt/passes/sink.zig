const assert = @import("std").debug.assert;

// gains: branch.*mul
noinline fn seldom(cell: *volatile u32, a: u32, b: u32) void {
    const product = a *% b;
    if (a == 6) cell.* = product;
}

pub fn main() void {
    var cell: u32 = 0;
    seldom(&cell, 6, 7);
    seldom(&cell, 5, 7);
    assert(cell == 42);
}
