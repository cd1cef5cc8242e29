//! What a name stands for: its address, the types that may mention it, and the paths that reach it.
const std = @import("std");
const both = @import("support.zig").both;
const hide = @import("support.zig").hide;
const expect = std.testing.expect;
const expectEqual = std.testing.expectEqual;

fn sameAddressTwice(number: u32) bool {
    return &number == &number;
}
fn constantsKeepTheirPlace() !void {
    try expect(sameAddressTwice(5));
    const grid = [2][2]u8{ .{ 1, 2 }, .{ 3, 4 } };
    const row: [*]const u8 = @ptrCast(&grid[1][0]);
    try expectEqual(4, row[1]);
    const Span = struct { from: u8, to: u8 };
    const span = Span{ .from = hide(u8, 6), .to = 9 };
    const whole: *const Span = @fieldParentPtr("to", &span.to);
    try expectEqual(6, whole.from);
}
test constantsKeepTheirPlace {
    try both(constantsKeepTheirPlace);
}

fn Doubler(comptime T: type) type {
    return struct {
        fn double(value: T) T {
            return value * 2;
        }
    };
}
fn apply(comptime T: type, step: *const fn (T) T, value: T) T {
    return step(value);
}
fn outerParametersAreNotGeneric() !void {
    try expect(!@typeInfo(@TypeOf(Doubler(u8).double)).@"fn".is_generic);
    try expectEqual(14, apply(u8, Doubler(u8).double, 7));
}
test outerParametersAreNotGeneric {
    try both(outerParametersAreNotGeneric);
}

fn find(key: u8) ?u32 {
    return if (key == 0) null else key;
}
fn discardedPathsNeedNoPeer() !void {
    var misses: u8 = 0;
    for (0..2) |key| _ = find(@intCast(key)) orelse {
        misses += 1;
    };
    try expectEqual(1, misses);
}
test discardedPathsNeedNoPeer {
    try both(discardedPathsNeedNoPeer);
}

fn halve(number: u8) error{ Odd, Zero }!u8 {
    return if (number == 0) error.Zero else if (number % 2 == 1) error.Odd else number / 2;
}
fn errorProngsArePeersOfThePayload() !void {
    const half = halve(hide(u8, 3)) catch |err| switch (err) {
        error.Odd => 100,
        error.Zero => null,
    };
    if (!@inComptime()) try expectEqual(?u8, @TypeOf(half));
    try expectEqual(100, half);
}
test errorProngsArePeersOfThePayload {
    try both(errorProngsArePeersOfThePayload);
}

fn cannotFail() !u8 {
    return 8;
}
fn withoutErrors() u8 {
    return try cannotFail();
}
test "a try of what cannot fail needs no error in the result" {
    try expectEqual(8, withoutErrors());
}

fn argumentsMayLeave() !void {
    var sum: u32 = 0;
    inline for (.{ @as(?u8, 1), @as(?u8, null), @as(?u8, 4) }) |item| {
        defer sum += 10;
        sum += hide(u8, item orelse continue);
    }
    try expectEqual(35, sum);
}
test argumentsMayLeave {
    try both(argumentsMayLeave);
}

test "a field of an extern struct has the alignment of its offset" {
    var header: extern struct { length: u32, kind: u8, flags: u8 } = .{ .length = 0, .kind = 1, .flags = 2 };
    try expectEqual(*align(4) u8, @TypeOf(&header.kind));
    try expectEqual(*u8, @TypeOf(&header.flags));
}
