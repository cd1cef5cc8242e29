const assert = @import("std").debug.assert;

// without: choose

// loses: branch.*branch
noinline fn twice_asked(x: u32, cells: *volatile [2]u32) void {
    var is_large = false;
    if (x > 9) {
        cells[0] = x;
        is_large = true;
    }
    if (is_large) cells[1] = x;
}

pub fn main() void {
    var cells = [2]u32{ 0, 0 };
    twice_asked(10, &cells);
    twice_asked(9, &cells);
    assert(cells[0] == 10 and cells[1] == 10);
}
