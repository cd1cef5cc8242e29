const assert = @import("std").debug.assert;

noinline fn read(cell: *const u32) u32 {
    return cell.*;
}

// gains: tail_call
noinline fn passed_on(cells: *const [2]u32) u32 {
    return read(&cells[1]);
}

// keeps: = call
noinline fn own_frame(x: u32) u32 {
    var cell = x;
    return read(&cell);
}

pub fn main() void {
    assert(passed_on(&.{ 1, 2 }) == 2);
    assert(own_frame(3) == 3);
}
