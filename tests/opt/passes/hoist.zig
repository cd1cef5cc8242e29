const assert = @import("std").debug.assert;

// gains: mul.*phi.*store
noinline fn filled(cells: []volatile u32, a: u32, b: u32) void {
    for (cells) |*cell| cell.* = a *% b;
}

// keeps: phi.*load
noinline fn aliased(cells: []u32, step: *u32) void {
    for (cells) |*cell| cell.* = step.* *% 2;
}

pub fn main() void {
    var cells: [3]u32 = undefined;
    filled(&cells, 6, 7);
    assert(cells[2] == 42);
    aliased(&cells, &cells[0]);
    assert(cells[0] == 84 and cells[2] == 168);
}
