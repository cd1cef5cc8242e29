const assert = @import("std").debug.assert;

extern fn exit(status: c_int) noreturn;

fn step(cell: *volatile u32) void {
    if (cell.* == 0) exit(3);
    cell.* -%= 1;
}

// loses: @exit.*@exit
noinline fn twice(cell: *volatile u32) void {
    step(cell);
    step(cell);
}

// keeps: @exit.*@exit
noinline fn either(cell: *volatile u32) void {
    step(cell);
    if (cell.* == 0) exit(4);
}

pub fn main() void {
    var cell: u32 = 5;
    twice(&cell);
    either(&cell);
    assert(cell == 2);
}
