//! Enums and unions.
const std = @import("std");
const both = @import("support.zig").both;
const bothInTenon = @import("support.zig").bothInTenon;
const hide = @import("support.zig").hide;
const expect = std.testing.expect;
const expectEqual = std.testing.expectEqual;
const expectEqualStrings = std.testing.expectEqualStrings;

const Suit = enum {
    clubs,
    hearts,
    @"odd one",
    const favourite: Suit = .hearts;
    fn isRed(self: Suit) bool {
        return self == .hearts;
    }
};
const Status = enum(i16) { failed = -5, next, ok = 200, moved = 301 };
const Open = enum(u8) { zero, nine = 9, _ };
fn enums() !void {
    try expect(hide(Suit, .hearts).isRed() and Suit.favourite != .clubs);
    try expectEqual(u2, @typeInfo(Suit).@"enum".tag_type);
    try expectEqual(-4, @intFromEnum(hide(Status, .next)));
    try expectEqual(Status.moved, @as(Status, @enumFromInt(hide(u32, 301))));
    try expectEqualStrings("odd one", @tagName(hide(Suit, .@"odd one")));
    try expectEqualStrings("ok", @tagName(hide(Status, .ok)));
    try expectEqualStrings("free", @tagName(.free));
    const Single = enum { only };
    try expect(@sizeOf(Single) == 0 and hide(Single, .only) == .only);
    const maybe: ?Suit = .clubs;
    try expect(maybe == .clubs and maybe != .hearts);
}
test enums {
    try both(enums);
}

fn nonExhaustiveEnums() !void {
    const other: Open = @enumFromInt(hide(u8, 77));
    try expectEqual(77, @intFromEnum(other));
    try expectEqual(2, switch (other) {
        .zero => 0,
        .nine => 1,
        _ => @as(u8, 2),
    });
    try expectEqual(2, switch (other) {
        .zero => 0,
        else => @as(u8, 2),
    });
    try expectEqualStrings("nine", @tagName(hide(Open, .nine)));
    const Index = enum(u32) { _ };
    try expect(@as(Index, @enumFromInt(3)) == hide(Index, @enumFromInt(3)));
}
test nonExhaustiveEnums {
    try both(nonExhaustiveEnums);
}

const Shape = union(enum) {
    point,
    circle: f32,
    box: struct { w: u8, h: u8 },
    fn area(self: Shape) f32 {
        return switch (self) {
            .point => 0,
            .circle => |radius| 3 * radius * radius,
            .box => |box| @floatFromInt(box.w * box.h),
        };
    }
};
fn taggedUnions() !void {
    var shape: Shape = .point;
    try expect(shape == .point and shape.area() == 0);
    shape = .{ .box = .{ .w = 2, .h = 3 } };
    switch (shape) {
        .box => |*box| box.w += 1,
        else => unreachable,
    }
    shape.box.h += 1;
    try expectEqual(12, shape.area());
    shape = @unionInit(Shape, "circle", hide(f32, 2));
    try expect(shape.circle == 2 and @intFromEnum(shape) == 1 and .circle == shape);
    try expectEqualStrings("circle", @tagName(shape));
    const tag: std.meta.Tag(Shape) = shape;
    try expect(tag == shape);
}
test taggedUnions {
    try both(taggedUnions);
}

fn explicitTags() !void {
    const Reply = union(Status) { failed: []const u8, next, ok: u64, moved: u64 };
    const reply = hide(Reply, .{ .moved = 7 });
    try expectEqual(301, @intFromEnum(reply));
    switch (reply) {
        inline .ok, .moved => |code, tag| try expect(code == 7 and tag == .moved),
        else => unreachable,
    }
    const Numbered = union(enum(u8)) { a: u8 = 10, b = 20 };
    try expectEqual(20, @intFromEnum(hide(Numbered, .b)));
    const Bare = union(Suit) { clubs, hearts, @"odd one" };
    const from_tag: Bare = hide(Suit, .hearts);
    try expect(from_tag == .hearts);
}
test explicitTags {
    try both(explicitTags);
}

fn plainUnions() !void {
    const Cell = union { int: i64, pair: [2]f32 };
    var cell: Cell = .{ .int = 1 };
    cell.int += 1;
    try expectEqual(2, cell.int);
    cell = .{ .pair = .{ 1, 2 } };
    cell.pair[1] = 5;
    try expectEqual(5, cell.pair[1]);
}
test plainUnions {
    try both(plainUnions);
}

fn overlays() !void {
    const Word = extern union { whole: u32, bytes: [4]u8, float: f32 };
    var word: Word = .{ .float = 1 };
    try expectEqual(0x3f800000, word.whole);
    word.whole = 0x01010101;
    word.bytes[1] = 0;
    try expectEqual(3, @popCount(word.whole));
    const Bits = packed union { number: u6, halves: packed struct { low: u3, high: u3 } };
    var bits: Bits = .{ .number = 0o52 };
    try expectEqual(5, bits.halves.high);
    bits.halves.low = 7;
    try expectEqual(0o57, bits.number);
    try expectEqual(0o57, @as(u6, @bitCast(bits)));
}
test overlays {
    try both(overlays);
}

const Expression = union(enum) { number: i32, negate: *const Expression, sum: []const Expression };
fn evaluate(expression: Expression) i32 {
    switch (expression) {
        .number => |number| return number,
        .negate => |inner| return -evaluate(inner.*),
        .sum => |terms| {
            var total: i32 = 0;
            for (terms) |term| total += evaluate(term);
            return total;
        },
    }
}
fn recursiveUnions() !void {
    try expectEqual(-1, evaluate(.{ .sum = &.{ .{ .number = 2 }, .{ .negate = &.{ .number = hide(i32, 3) } } } }));
}
test recursiveUnions {
    try both(recursiveUnions);
}

fn nestedTags() !void {
    const Inner = union(enum) { none, flag: bool };
    var values = [_]??Inner{ null, @as(?Inner, null), .none, .{ .flag = false } };
    try expect(values[0] == null and values[1].? == null and values[2].?.? == .none and !values[3].?.?.flag);
    values[0] = values[3];
    values[0].?.?.flag = true;
    try expect(values[0].?.?.flag and !values[3].?.?.flag);
}
test nestedTags {
    try both(nestedTags);
}

fn groupedCaptures() !void {
    const Reading = union(enum) { small: u8, large: u32, near: u16 align(8), far: u16 align(4), plain: u16 };
    switch (Reading{ .small = 3 }) {
        .small, .large => |number| try expect(@TypeOf(number) == u32 and number == 3),
        else => unreachable,
    }
    var readings = [_]Reading{ .{ .near = 1 }, .{ .far = 2 }, .{ .plain = 3 } };
    for (&readings) |*reading| switch (reading.*) {
        .near, .far => |*number| {
            try expect(@TypeOf(number) == *align(4) u16);
            number.* += 10;
        },
        else => {},
    };
    for (readings, [_]u16{ 11, 12, 3 }) |reading, wanted| switch (reading) {
        .near, .far, .plain => |number| try expectEqual(wanted, number),
        else => unreachable,
    };
}
test groupedCaptures {
    try bothInTenon(groupedCaptures);
}

test "a prong that only noreturn fields lead to is not analysed" {
    const Outcome = union(enum) { never: noreturn, done: u8 };
    switch (hide(Outcome, .{ .done = 4 })) {
        .done => |code| try expectEqual(4, code),
        else => @compileError("no field is left"),
    }
}

test "a union of one field has its tag at compile time" {
    const Tag = enum(comptime_int) { only = 33 };
    var value: union(Tag) { only: u8 } = .{ .only = 1 };
    value.only += 1;
    try expectEqual(33, @intFromEnum(comptime @as(Tag, value)));
    switch (value) {
        .only => |payload| try expectEqual(2, payload),
    }
}

fn sparseEnums() !void {
    const Code = enum(i16) { a = -5, b = 7, c = 100, d = 200, e = 300, f = 400, g = 500, h = 600, i = -700 };
    try expectEqual(.i, @as(Code, @enumFromInt(hide(?i32, -700) orelse 7)));
    try std.testing.expectEqualStrings("a", @tagName(hide(Code, .a)));
    try std.testing.expectEqualStrings("i", @tagName(hide(Code, .i)));
    try std.testing.expectEqualStrings("b", @tagName(hide(enum(u8) { a, b, _ }, .b)));
}
test sparseEnums {
    try both(sparseEnums);
}
