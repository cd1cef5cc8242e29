// Multiplies matrices and blurs the product: nested loops over arrays, which vectorise.
extern fn printf(format: [*:0]const u8, ...) c_int;

const size = 256;
const rounds = 24;

const Matrix = [size][size]u32;

var left: Matrix = undefined;
var right: Matrix = undefined;
var product: Matrix = undefined;

fn multiply(out: *Matrix, a: *const Matrix, b: *const Matrix) void {
    for (0..size) |i| {
        @memset(&out[i], 0);
        for (0..size) |k| {
            const factor = a[i][k];
            for (0..size) |j| out[i][j] +%= factor *% b[k][j];
        }
    }
}

fn blur(out: *Matrix, in: *const Matrix) void {
    for (1..size - 1) |i| {
        for (1..size - 1) |j| {
            const around = in[i - 1][j] +% in[i + 1][j] +% in[i][j - 1] +% in[i][j + 1];
            out[i][j] = (around +% in[i][j] *% 4) >> 3;
        }
    }
}

pub export fn main(argc: c_int, _: [*][*:0]u8) c_int {
    const seed: usize = @intCast(argc);
    for (0..size) |i| {
        for (0..size) |j| {
            left[i][j] = @truncate(i * 7 + j * j + seed);
            right[i][j] = @truncate((i ^ j) + seed);
        }
    }
    for (0..rounds) |_| {
        multiply(&product, &left, &right);
        blur(&left, &product);
    }
    var total: u64 = 0;
    for (0..size) |i| {
        for (0..size) |j| total = total *% 31 +% left[i][j];
    }
    _ = printf("%llu\n", @as(c_ulonglong, total));
    return 0;
}
