//! Implicit conversions, peer types and result types.
const std = @import("std");
const both = @import("support.zig").both;
const hide = @import("support.zig").hide;
const expect = std.testing.expect;
const expectEqual = std.testing.expectEqual;
const expectEqualStrings = std.testing.expectEqualStrings;

fn pointerCoercions() !void {
    var array = [_:0]u8{ 1, 2 };
    const slice: []const u8 = &array;
    const many: [*:0]const u8 = &array;
    const optional: ?[]const u8 = &array;
    const fallible: anyerror![]u8 = &array;
    const optional_many: ?[*]u8 = &array;
    try expect(slice[1] == 2 and many[0] == 1 and optional.?.len == 2 and (try fallible).len == 2 and optional_many.?[1] == 2);
    const nothing = &[_]u8{};
    const writable: [*c]u8 = nothing;
    const writable_many: [*]u8 = nothing;
    const writable_text: []u8 = "";
    try expect(writable[0..0].len + writable_many[0..0].len + writable_text.len == 0);
    var one: u8 = 5;
    const as_array: *[1]u8 = &one;
    try expectEqual(5, as_array[0]);
    const words = [_][]const u8{ "a", "bc" };
    const list: []const []const u8 = &words;
    try expectEqual(2, list[1].len);
    var inner: *u8 = &one;
    const deep: *const *const u8 = &inner;
    try expectEqual(5, deep.*.*);
}
test pointerCoercions {
    try both(pointerCoercions);
}

fn numericPeers() !void {
    try expectEqual(i16, @TypeOf(hide(i8, 1) + hide(i16, 1)));
    try expectEqual(i16, @TypeOf(hide(u8, 1), hide(i16, 1), 5));
    try expectEqual(f32, @TypeOf(hide(f32, 1), 2, 3.5));
    try expectEqual(usize, @TypeOf(hide(usize, 1) + hide(u8, 1)));
    try expectEqual(c_int, @TypeOf(hide(c_int, 1) * 2));
    const known: u64 = 200;
    const narrow: u8 = known;
    try expectEqual(200, narrow);
}
test numericPeers {
    try both(numericPeers);
}

test "peers of pointers, optionals and errors" {
    const flag = hide(bool, true);
    try expectEqual([:0]const u8, @TypeOf(if (flag) "yes" else "no"));
    try expectEqual(?u8, @TypeOf(if (flag) hide(u8, 1) else null));
    try expectEqual(error{A}!u8, @TypeOf(if (flag) hide(u8, 1) else error.A));
    try expectEqual(error{ A, B }, @TypeOf(if (flag) error.A else error.B));
    try expectEqual(error{A}!?u8, @TypeOf(hide(u8, 1), null, error.A));
    var x: u8 = 1;
    const y: u8 = 2;
    try expectEqual(*const u8, @TypeOf(&x, &y));
    try expectEqual(?*const u8, @TypeOf(hide(?*u8, null), &y));
    try expectEqual([]const u8, @TypeOf(hide([]const u8, ""), "abc", &[_]u8{}));
    try expectEqual(u8, @TypeOf(x, undefined));
    const Side = enum { left, right };
    try expectEqual(Side, @TypeOf(.left, hide(Side, .right)));
    try expectEqualStrings("no", switch (x) {
        0 => "zero",
        1 => "no",
        else => hide([]const u8, "many"),
    });
}
fn resultTypesReachInward() !void {
    const flag = hide(bool, true);
    const wide = hide(u32, 7);
    const a: u8 = if (flag) @intCast(wide) else 0;
    const b: [2]u8 = .{ @truncate(wide), switch (wide) {
        7 => @intCast(wide),
        else => 1,
    } };
    const c: *const struct { x: f32 } = &.{ .x = @floatFromInt(wide) };
    const d: anyerror!?u4 = block: {
        break :block @intCast(wide);
    };
    const e: u8 = hide(?u8, null) orelse @intCast(wide);
    const f: u8 = for (0..3) |i| {
        if (i == 2) break @intCast(i);
    } else 0;
    const g: []const u8 = &.{ @intCast(wide), 1 };
    var h: u16 = 1;
    h += @intCast(wide);
    try expect(a == 7 and b[1] == 7 and c.x == 7 and (try d).? == 7 and e == 7 and f == 2 and g[0] == 7 and h == 8);
    try expectEqual(7, hide(u3, @intCast(wide)));
}
test resultTypesReachInward {
    try both(resultTypesReachInward);
}

fn aggregateCoercions() !void {
    const small = [_]u8{ 1, hide(u8, 2) };
    const vector: @Vector(2, u8) = small;
    const back: [2]u8 = vector;
    try expectEqual(small, back);
    const tuple = .{ hide(u8, 1), 2 };
    const array: [2]u32 = tuple;
    const typed: struct { u16, f32 } = tuple;
    try expect(array[1] == 2 and typed[0] == 1 and typed[1] == 2);
    const narrow: error{A}!u8 = hide(u8, 1);
    const broad: anyerror!u8 = narrow;
    try expectEqual(1, try broad);
}
test aggregateCoercions {
    try both(aggregateCoercions);
}
