const assert = @import("std").debug.assert;

// gains: select
// loses: branch
noinline fn distance(a: u32, b: u32) u32 {
    return if (a > b) a -% b else b -% a;
}

// keeps: branch
noinline fn guarded(cell: ?*u32) u32 {
    return if (cell) |there| there.* else 0;
}

pub fn main() void {
    assert(distance(3, 10) == 7 and distance(10, 3) == 7);
    assert(guarded(null) == 0);
}
