const assert = @import("std").debug.assert;

// loses: jump
noinline fn decided(x: u32) u32 {
    var is_wanted = true;
    _ = &is_wanted;
    return if (is_wanted) x +% 1 else x;
}

pub fn main() void {
    assert(decided(1) == 2);
}
