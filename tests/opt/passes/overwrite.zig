const assert = @import("std").debug.assert;

// loses: store.*store
noinline fn replaced(cell: *u32, x: u32) void {
    cell.* = 1;
    cell.* = x;
}

// keeps: store.*store
noinline fn read_between(cell: *u32, other: *u32) void {
    cell.* = 1;
    cell.* = other.* +% 1;
}

pub fn main() void {
    var cell: u32 = 0;
    replaced(&cell, 5);
    assert(cell == 5);
    read_between(&cell, &cell);
    assert(cell == 2);
}
