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

// keeps: branch.*branch.*branch
noinline fn search(sorted: [*]const u32, count: usize, key: u32) usize {
    var low: usize = 0;
    var high = count;
    while (low < high) {
        const middle = (low +% high) / 2;
        if (sorted[middle] < key) low = middle +% 1 else high = middle;
    }
    return low;
}

pub fn main() void {
    assert(search(&[_]u32{ 2, 3, 5, 7, 11 }, 5, 6) == 3);
    assert(distance(3, 10) == 7 and distance(10, 3) == 7);
    assert(guarded(null) == 0);
}
