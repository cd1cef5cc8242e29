const assert = @import("std").debug.assert;

// loses: add\.i128
noinline fn sum(a: u128, b: u128) u128 {
    return a +% b;
}

// gains: multiply_high
noinline fn upper(a: u64, b: u64) u64 {
    return @truncate((@as(u128, a) *% b) >> 64);
}

pub fn main() void {
    assert(sum((1 << 64) - 1, (1 << 64) + 1) == 1 << 65);
    assert(upper(1 << 63, 10) == 5);
}
