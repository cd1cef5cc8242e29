//! Optionals, error sets and error unions.
const std = @import("std");
const both = @import("support.zig").both;
const hide = @import("support.zig").hide;
const expect = std.testing.expect;
const expectEqual = std.testing.expectEqual;
const expectEqualStrings = std.testing.expectEqualStrings;
const expectError = std.testing.expectError;

fn optionals() !void {
    var maybe: ?u32 = null;
    try expect(maybe == null and (maybe orelse 4) == 4 and maybe != 4);
    maybe = 1;
    if (maybe) |*n| n.* += 1;
    maybe.? += 1;
    try expect(maybe.? == 3 and maybe == 3 and maybe == hide(?u32, 3) and maybe != hide(?u32, null));
    try expect(hide(?void, {}) != null and hide(?u0, null) == null and hide(?noreturn, null) == null);
    try expectEqual(2, hide(?u8, null) orelse hide(?u8, null) orelse 2);
    var x: u8 = 1;
    const pointer: ?*u8 = &x;
    pointer.?.* = 2;
    try expect(pointer == &x and x == 2);
    const text: ?[]const u8 = "abc";
    try expectEqual(3, text.?.len);
}
test optionals {
    try both(optionals);
}

const ReadError = error{ Closed, Short };
const AnyError = ReadError || error{ Short, Full };
fn read(n: u8) ReadError!u8 {
    return switch (n) {
        0 => error.Closed,
        1 => ReadError.Short,
        else => n,
    };
}
fn errorSets() !void {
    try expectEqual(3, @typeInfo(AnyError).error_set.?.len);
    const wide: AnyError = hide(ReadError, error.Short);
    const any: anyerror = wide;
    try expect(any == error.Short and wide != error.Full);
    try expectEqual(error.Short, @as(ReadError, @errorCast(any)));
    try expectEqualStrings("Short", @errorName(any));
    try expectEqual(any, @errorFromInt(@intFromError(wide)));
    try expect(error{ A, B } == error{ B, A } and @TypeOf(error.A) == error{A});
    const narrowed: ReadError!u8 = @errorCast(hide(anyerror!u8, 5));
    try expectEqual(5, try narrowed);
}
test errorSets {
    try both(errorSets);
}

fn catching() !void {
    try expectEqual(7, read(0) catch 7);
    try expectEqual(2, read(1) catch |e| switch (e) {
        error.Closed => @as(u8, 1),
        error.Short => 2,
    });
    var outcome = read(4);
    if (outcome) |*n| n.* += 1 else |_| unreachable;
    try expectEqual(5, outcome catch unreachable);
    outcome = error.Closed;
    if (outcome) |_| unreachable else |e| try expectEqual(error.Closed, e);
    const nested: ReadError!?u8 = null;
    try expectEqual(null, try nested);
    const other_way: ?ReadError!u8 = hide(u8, 3);
    try expectEqual(3, try other_way.?);
}
test catching {
    try both(catching);
}

fn narrowing(n: u8) error{Closed}!u8 {
    return read(n) catch |e| switch (e) {
        error.Short => 0,
        else => |rest| return rest,
    };
}
fn inferred(n: u8) !u8 {
    if (n == 9) return error.Nine;
    return try read(n) + 1;
}
fn recursive(n: u8) !u8 {
    if (n == 0) return error.Bottom;
    return try recursive(n - 1);
}
fn infallible() !u8 {
    return 1;
}
fn inference() !void {
    try expectError(error.Closed, narrowing(0));
    try expectError(error.Nine, inferred(9));
    try expectError(error.Bottom, recursive(3));
    try expectEqual(1, try infallible());
}
test inference {
    try both(inference);
}

test "an inferred set is what the body returns" {
    const Set = @typeInfo(@typeInfo(@TypeOf(inferred)).@"fn".return_type.?).error_union.error_set;
    try expectEqual(3, @typeInfo(Set).error_set.?.len);
    const declared: (ReadError || error{Nine})!u8 = inferred(2);
    try expectEqual(3, try declared);
    try expectEqual(3, inferred(1) catch |e| switch (e) {
        error.Nine => @as(u8, 1),
        error.Closed => 2,
        error.Short => 3,
    });
    try expectEqual(1, infallible() catch |e| switch (e) {});
}
fn cleanup(n: u8, log: *u32, seen: *?anyerror) !u8 {
    defer log.* = log.* * 10 + 1;
    errdefer |e| {
        log.* = log.* * 10 + 2;
        seen.* = e;
    }
    {
        errdefer log.* = 0;
    }
    return read(n);
}
fn errorDefers() !void {
    var log: u32 = 0;
    var seen: ?anyerror = null;
    _ = try cleanup(5, &log, &seen);
    try expect(log == 1 and seen == null);
    try expectError(error.Short, cleanup(1, &log, &seen));
    try expect(log == 121 and seen.? == error.Short);
}
test errorDefers {
    try both(errorDefers);
}

fn largePayloads() !void {
    const make = struct {
        fn make(fails: bool) ![40]u64 {
            if (fails) return error.No;
            return @splat(3);
        }
    }.make;
    try expectEqual(3, (try make(false))[39]);
    try expectError(error.No, make(true));
    const unit: anyerror!void = {};
    try unit;
}
test largePayloads {
    try both(largePayloads);
}

fn largeSets() !void {
    const Many = error{ A, B, C, D, E, F, G, H, I, J };
    try expectEqual(error.J, @as(Many, @errorCast(hide(anyerror, error.J))));
    try expectEqual(1, @as(Many!u8, @errorCast(hide(anyerror!u8, 1))));
}
test largeSets {
    try both(largeSets);
}
