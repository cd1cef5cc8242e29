const assert = @import("std").debug.assert;

// without: forward

// loses: mul
noinline fn folded(x: u32) u32 {
    var six: u32 = 2;
    six *%= 3;
    return x +% six;
}

// loses: mul.*mul
noinline fn numbered(x: u32, y: u32) u32 {
    return (x *% y) ^ ((x *% y) >> 3);
}

// loses: panic
noinline fn total(items: []const u8) u8 {
    var sum: u8 = 0;
    var i: usize = 0;
    while (i < items.len) : (i += 1) sum +%= items[i];
    return sum;
}

// keeps: panic
noinline fn one_too_far(items: []const u8, i: usize) u8 {
    return if (i <= items.len) items[i] else 0;
}

// gains: load.i32.*byte_swap
noinline fn big_endian(bytes: *const [4]u8) u32 {
    return @as(u32, bytes[0]) << 24 | @as(u32, bytes[1]) << 16 | @as(u32, bytes[2]) << 8 | bytes[3];
}

pub fn main() void {
    assert(big_endian(&.{ 1, 2, 3, 4 }) == 0x01020304);
    assert(folded(1) == 7);
    assert(numbered(8, 2) == 18);
    assert(total(&.{ 1, 2, 3 }) == 6);
    assert(one_too_far(&.{ 1, 2, 3 }, 2) == 3);
}
