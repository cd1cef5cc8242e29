//! `std.math`. Zig 0.15.2's own library passes these tests too.
const std = @import("std");
const math = std.math;
const expect = std.testing.expect;
const expectEqual = std.testing.expectEqual;
const expectError = std.testing.expectError;
const expectApproxEqAbs = std.testing.expectApproxEqAbs;

test "integer types and limits" {
    try expect(math.maxInt(u0) == 0 and math.maxInt(i1) == 0 and math.minInt(i1) == -1);
    try expect(math.maxInt(u64) == 0xffff_ffff_ffff_ffff and math.minInt(i16) == -32768);
    try expect(math.Log2Int(u32) == u5 and math.Log2Int(u33) == u6 and math.Log2IntCeil(u32) == u6);
    try expect(math.IntFittingRange(0, 256) == u9 and math.IntFittingRange(-128, 127) == i8);
}

fn checked() !void {
    try expectEqual(255, try math.add(u8, 200, 55));
    try expectError(error.Overflow, math.mul(i8, 64, 2));
    try expectError(error.Overflow, math.negate(@as(i8, -128)));
    try expectError(error.Overflow, math.divTrunc(i8, -128, -1));
    try expectError(error.DivisionByZero, math.divFloor(u8, 1, 0));
    try expectError(error.UnexpectedRemainder, math.divExact(u8, 7, 2));
    try expectEqual(-2, try math.divCeil(i32, -7, 3));
    try expectEqual(3, try math.divCeil(u32, 7, 3));
    try expectEqual(2, try math.mod(i32, -7, 3));
    try expectEqual(null, math.cast(u8, @as(i32, -1)));
    try expectEqual(200, math.cast(u8, @as(i64, 200)));
    try expectEqual(255, math.lossyCast(u8, @as(f32, 1e9)));
    try expectError(error.Overflow, math.powi(u8, 2, 8));
}

test "checked arithmetic" {
    try checked();
    try comptime checked();
}

fn integers() !void {
    try expectEqual(243, math.pow(u32, 3, 5));
    try expectEqual(15, math.sqrt(@as(u32, 255)));
    try expectEqual(4, math.sqrt(16));
    try expectEqual(6, math.gcd(@as(u32, 54), 24));
    try expectEqual(0b0000_0011, math.rotl(u8, 0b1000_0001, 1));
    try expectEqual(0b1100_0000, math.rotr(u8, 0b1000_0001, @as(usize, 9)));
    try expectEqual(0, math.shl(u8, 1, @as(usize, 8)));
    try expectEqual(4, math.shr(u8, 1, @as(isize, -2)));
    try expectEqual(9, math.log2_int(u32, 1023));
    try expectEqual(10, math.log2_int_ceil(u32, 1023));
    try expectEqual(3, math.log10(@as(u32, 1000)));
    try expectEqual(10, math.log2(1024));
    try expectEqual(64, try math.ceilPowerOfTwo(u8, 33));
    try expectEqual(32, math.floorPowerOfTwo(u8, 33));
    try expectEqual(7, math.clamp(@as(i32, 9), -7, 7));
    try expectEqual(-1, math.sign(@as(i32, -9)));
    try expect(math.order(1, 2) == .lt and math.order(2, 1).compare(.gte) and math.isPowerOfTwo(64));
}

test "integer functions" {
    try integers();
    try comptime integers();
}

fn floats() !void {
    try expectEqual(0x1.fffffep127, math.floatMax(f32));
    try expectEqual(0x1p-1022, math.floatMin(f64));
    try expectEqual(0x1p-52, math.floatEps(f64));
    try expect(math.isNan(math.nan(f32)) and math.isInf(-math.inf(f64)) and !math.isFinite(math.nan(f64)));
    try expect(math.signbit(math.copysign(@as(f32, 0), -1)));
    try expectEqual(1024, math.pow(f64, 2, 10));
    try expectEqual(2.593742460100002, math.pow(f64, 1.1, 10));
    try expectEqual(0.25, math.pow(f32, -2, -2));
    try expectApproxEqAbs(2, math.pow(f64, 8, 1.0 / 3.0), 1e-12);
    try expectApproxEqAbs(1, math.sin(math.degreesToRadians(@as(f64, 90))), 1e-12);
}

test "floats" {
    try floats();
    try comptime floats();
}

fn beyondBuiltins() !void {
    const half: f64 = 0.5;
    const results = .{
        .{ math.asin, 0.5235987755982989 },   .{ math.acos, 1.0471975511965979 },  .{ math.atan, 0.4636476090008061 },
        .{ math.sinh, 0.5210953054937474 },   .{ math.cosh, 1.1276259652063807 },  .{ math.tanh, 0.46211715726000974 },
        .{ math.asinh, 0.48121182505960347 }, .{ math.atanh, 0.5493061443340548 }, .{ math.expm1, 0.6487212707001282 },
        .{ math.log1p, 0.4054651081081644 },
    };
    inline for (results) |result| try expectApproxEqAbs(result[1], result[0](half), 1e-15);
    try expectApproxEqAbs(2.993222846126381, math.acosh(20 * half), 1e-14);
    try expectApproxEqAbs(-0.75 * math.pi, math.atan2(-half, -half), 1e-15);
    try expectEqual(5, math.hypot(@as(f32, 3), 4));
    try expectEqual(3, math.cbrt(@as(f64, 27)));
    try expectEqual(0x1p-1074, math.ldexp(half, -1073));
    try expectEqual(math.Frexp(f32){ .significand = 0.75, .exponent = 6 }, math.frexp(@as(f32, 48)));
    try expectEqual(0x1p-1074, math.pow(f64, 2, -1074));
}

test "functions that no builtin covers" {
    try beyondBuiltins();
    @setEvalBranchQuota(100_000);
    try comptime beyondBuiltins();
}

test "vectors, wrapping and neighbours" {
    try expectEqual(@Vector(2, u8){ 3, 4 }, math.rotl(@Vector(2, u8), .{ 0x81, 2 }, @as(usize, 1)));
    try expectEqual(@Vector(2, i8){ -1, 1 }, math.sign(@Vector(2, i8){ -9, 9 }));
    try expectEqual(-170, math.wrap(@as(i32, 190), 180));
    try expectEqual(-128, try math.negateCast(@as(u8, 128)));
    try expectEqual(1 + 0x1p-23, math.nextAfter(f32, 1, 2));
}
