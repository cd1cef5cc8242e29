//! Panics with values of each width, one for each digit on the standard input.

extern fn getchar() c_int;

var narrow: i8 = -100;
var word: u64 = 1 << 63;
var wide: i128 = -1 << 126;
var single: f32 = -0.1e10;
var double: f64 = 256.5;

pub fn main() void {
    switch (getchar()) {
        '0' => narrow += narrow,
        '1' => word *= 3,
        '2' => wide *= narrow,
        '3' => word = @intFromFloat(single),
        '4' => narrow = @intFromFloat(double),
        else => @panic("by hand"),
    }
}
