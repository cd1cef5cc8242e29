//! Vectors, and atomic operations.
const std = @import("std");
const both = @import("support.zig").both;
const hide = @import("support.zig").hide;
const expect = std.testing.expect;
const expectEqual = std.testing.expectEqual;

const Ints = @Vector(4, i32);
fn lanewise() !void {
    const a = hide(Ints, .{ 1, -2, 3, -4 });
    const twos: Ints = @splat(2);
    try expectEqual(Ints{ 4, -2, 8, -6 }, a * twos + twos);
    try expectEqual(Ints{ -1, 2, -3, 4 }, -a);
    try expectEqual(Ints{ 0, -1, 1, -2 }, a >> @splat(1));
    try expectEqual(@Vector(4, u32){ 1, 2, 3, 4 }, @abs(a));
    try expectEqual(Ints{ 1, -2, 2, -4 }, @min(a, twos));
    try expectEqual(@Vector(2, u8){ 255, 3 }, hide(@Vector(2, u8), .{ 250, 1 }) +| @Vector(2, u8){ 9, 2 });
    try expectEqual(@Vector(2, f32){ 2, 3 }, @sqrt(hide(@Vector(2, f32), .{ 4, 9 })));
    try expectEqual(@Vector(4, u6){ 1, 31, 2, 30 }, @popCount(a));
    const sums, const carries = @addWithOverflow(hide(@Vector(2, u8), .{ 255, 1 }), @Vector(2, u8){ 1, 1 });
    try expect(sums[0] == 0 and carries[0] == 1 and carries[1] == 0);
}
test lanewise {
    try both(lanewise);
}

fn comparingAndReducing() !void {
    const a = hide(Ints, .{ 1, -2, 3, -4 });
    const positive = a > @as(Ints, @splat(0));
    try expect(@reduce(.Or, positive) and !@reduce(.And, positive));
    try expectEqual(Ints{ 1, 0, 3, 0 }, @select(i32, positive, a, @as(Ints, @splat(0))));
    try expect(@reduce(.Add, a) == -2 and @reduce(.Mul, a) == 24 and @reduce(.Min, a) == -4);
    try expectEqual(2, @popCount(@as(u4, @bitCast(positive))));
    try expectEqual(@Vector(4, u1){ 0, 1, 0, 1 }, @intFromBool(!positive));
}
test comparingAndReducing {
    try both(comparingAndReducing);
}

fn lanes() !void {
    var a = hide(Ints, .{ 1, 2, 3, 4 });
    a[2] = 30;
    a[0] += a[3];
    try expectEqual([_]i32{ 5, 2, 30, 4 }, @as([4]i32, a));
    try expectEqual(@Vector(3, i32){ 4, 8, 5 }, @shuffle(i32, a, @Vector(2, i32){ 7, 8 }, @Vector(3, i32){ 3, -2, 0 }));
    try expectEqual(Ints{ 4, 30, 2, 5 }, @shuffle(i32, a, undefined, [_]i32{ 3, 2, 1, 0 }));
    var array = [_]i32{ 1, 2, 3, 4, 5 };
    const loaded: Ints = array[1..5].*;
    array[0..4].* = loaded;
    try expectEqual(5, array[3]);
}
test lanes {
    try both(lanes);
}

fn conversions() !void {
    const a = hide(Ints, .{ 1, 2, 3, 300 });
    try expectEqual(@Vector(4, f32){ 1, 2, 3, 300 }, @as(@Vector(4, f32), @floatFromInt(a)));
    try expectEqual(@Vector(4, i8){ 1, 2, 3, 44 }, @as(@Vector(4, i8), @truncate(a)));
    try expectEqual(@Vector(4, i64){ 1, 2, 3, 300 }, @as(@Vector(4, i64), a));
    try expectEqual(0x0101_0101, @as(u32, @bitCast(hide(@Vector(4, u8), @splat(1)))));
}
test conversions {
    try both(conversions);
}

fn atomics() !void {
    var x: u32 = 5;
    try expectEqual(5, @atomicRmw(u32, &x, .Add, 2, .seq_cst));
    try expectEqual(7, @atomicRmw(u32, &x, .Max, 9, .monotonic));
    try expectEqual(9, @cmpxchgStrong(u32, &x, 1, 2, .acq_rel, .acquire));
    while (@cmpxchgWeak(u32, &x, 9, 3, .seq_cst, .seq_cst)) |_| {}
    try expectEqual(3, @atomicLoad(u32, &x, .acquire));
    var pointer: ?*u32 = null;
    @atomicStore(?*u32, &pointer, &x, .release);
    try expect(@atomicRmw(?*u32, &pointer, .Xchg, null, .seq_cst) == &x);
    var flag = false;
    try expect(!@atomicRmw(bool, &flag, .Xchg, true, .acquire) and flag);
}
test atomics {
    try both(atomics);
}
