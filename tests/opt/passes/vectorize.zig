const assert = @import("std").debug.assert;

// gains: float_mul\.\S*4\S*f32|float_mul\.f32\S*4
noinline fn scale(to: []f32, from: []const f32, count: usize, factor: f32) void {
    for (0..count) |i| to[i] = from[i] * factor;
}

// gains: extract
noinline fn total(numbers: []const u32) u32 {
    var sum: u32 = 0;
    for (numbers) |number| sum +%= number;
    return sum;
}

// gains: shr_unsigned\.\S*i16
noinline fn average(to: []u8, from: []const u8) void {
    for (to, from) |*byte, other| byte.* = @truncate((@as(u32, byte.*) + other) >> 1);
}

pub fn main() void {
    var floats: [23]f32 = @splat(1);
    scale(floats[1..], &floats, 22, 2);
    assert(floats[22] == 1 << 22);
    scale(&floats, floats[1..], 22, 3);
    assert(floats[0] == 6 and floats[21] == 3 << 22 and floats[22] == 1 << 22);

    var numbers: [19]u32 = undefined;
    for (&numbers, 1..) |*number, i| number.* = @intCast(i);
    assert(total(&numbers) == 190 and total(numbers[0..4]) == 10);

    var bytes: [20]u8 = @splat(250);
    average(&bytes, "\xff" ** 20);
    assert(bytes[0] == 252 and bytes[19] == 252);
}
