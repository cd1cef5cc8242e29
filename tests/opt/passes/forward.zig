const assert = @import("std").debug.assert;

// loses: load
noinline fn stored(cell: *[2]u32, x: u32) u32 {
    cell[0] = x;
    cell[1] = 0;
    return cell[0];
}

// keeps: load
noinline fn aliased(first: *u32, second: *u32) u32 {
    first.* = 1;
    second.* = 2;
    return first.*;
}

// keeps: load.*load
noinline fn watched(cell: *volatile u32) u32 {
    return cell.* +% cell.*;
}

// loses: slot
noinline fn offset_lanes(x: @Vector(4, u32), last: u32) @Vector(4, u32) {
    var step: @Vector(4, u32) = @splat(0);
    inline for (1..3) |lane| step[lane] = lane * 10;
    step[3] = last;
    return x +% step;
}

pub fn main() void {
    assert(@reduce(.And, offset_lanes(@splat(1), 30) == @Vector(4, u32){ 1, 11, 21, 31 }));
    var cell: [2]u32 = undefined;
    assert(stored(&cell, 7) == 7);
    assert(aliased(&cell[0], &cell[0]) == 2);
    assert(watched(&cell[0]) == 4);
}
