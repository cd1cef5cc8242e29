//! Structs, tuples and their packed and extern forms.
const std = @import("std");
const both = @import("support.zig").both;
const hide = @import("support.zig").hide;
const expect = std.testing.expect;
const expectEqual = std.testing.expectEqual;
const expectEqualSlices = std.testing.expectEqualSlices;

const Point = struct {
    x: i32 = 0,
    y: i32 = -1,
    const origin: Point = .{ .y = 0 };
    var made: u32 = 0;
    fn at(x: i32, y: i32) Point {
        return .{ .x = x, .y = y };
    }
    fn checked(x: i32) error{Negative}!Point {
        return if (x < 0) error.Negative else .{ .x = x };
    }
    fn sum(self: Point) i32 {
        return self.x + self.y;
    }
    fn shift(self: *Point, by: i32) void {
        self.x += by;
    }
};
fn methodsAndDefaults() !void {
    var point: Point = .{ .x = 4 };
    point.shift(2);
    const pointer = &point;
    pointer.shift(1);
    try expect(pointer.sum() == 6 and Point.sum(point) == 6 and Point.at(1, 2).sum() == 3);
    try expectEqual(6, @field(Point, "sum")(point));
    @field(point, "y") = 3;
    try expectEqual(3, point.y);
}
test methodsAndDefaults {
    try both(methodsAndDefaults);
}

fn declarationLiterals() !void {
    const a: Point = .origin;
    const b: ?Point = .at(1, 2);
    const c: Point = try .checked(5);
    try expect(a.y == 0 and b.?.y == 2 and c.x == 5);
}
test declarationLiterals {
    try both(declarationLiterals);
}

test "container and static variables" {
    Point.made += 2;
    try expectEqual(2, Point.made);
    const tally = struct {
        fn next() u32 {
            const state = struct {
                var count: u32 = 10;
                threadlocal var own: u32 = 1;
            };
            state.count += state.own;
            return state.count;
        }
    };
    _ = tally.next();
    try expectEqual(12, tally.next());
}
fn fieldsAreEvaluatedInWrittenOrder() !void {
    const counter = struct {
        fn next(count: *i32) i32 {
            count.* += 1;
            return count.*;
        }
    };
    var count: i32 = 0;
    const point: Point = .{ .y = counter.next(&count), .x = counter.next(&count) };
    try expect(point.y == 1 and point.x == 2);
}
test fieldsAreEvaluatedInWrittenOrder {
    try both(fieldsAreEvaluatedInWrittenOrder);
}

fn tuples() !void {
    var tuple: struct { u8, f32, []const u8 } = .{ 1, 2, "three" };
    tuple[0] += 1;
    tuple.@"1" *= 2;
    try expect(tuple.len == 3 and tuple[0] == 2 and tuple[1] == 4);
    const joined = .{ 1, 2.5, "three" } ++ .{true} ** 2;
    try expect(joined.len == 5 and joined[4]);
    var total: usize = 0;
    inline for (.{ u8, u32, [3]u16 }) |T| total += @sizeOf(T);
    try expectEqual(11, total);
    try expect(struct { u8, bool } == struct { u8, bool });
    const array: [2]u16 = .{ tuple[0], 7 };
    const slice: []const u16 = &.{ tuple[0], 7 };
    try expectEqualSlices(u16, &array, slice);
}
test tuples {
    try both(tuples);
}

fn anonymousStructs() !void {
    const mixed = .{ .known = 5, .late = hide(u8, 6), .Type = u8, .nested = .{ .deep = "x" } };
    try expect(mixed.known + mixed.late == 11 and mixed.Type == u8 and mixed.nested.deep[0] == 'x');
    try expect(@typeInfo(@TypeOf(mixed)).@"struct".fields[0].is_comptime);
    const Fixed = struct { comptime unit: u8 = 3, count: u8 };
    var fixed: Fixed = .{ .count = 2 };
    fixed.count *= fixed.unit;
    try expect(fixed.count == 6 and @sizeOf(Fixed) == 1);
}
test anonymousStructs {
    try both(anonymousStructs);
}

fn zeroSized() !void {
    const Empty = struct {};
    const Holder = struct { a: Empty, b: void, c: u8, d: [0]u32 };
    var holder: Holder = .{ .a = .{}, .b = {}, .c = 1, .d = .{} };
    holder.a = Empty{};
    holder.c += 1;
    try expect(@sizeOf(Empty) == 0 and holder.c == 2);
}
test zeroSized {
    try both(zeroSized);
}

const Mode = enum(u2) { off, slow, fast };
const Inner = packed struct { low: u3, high: i4 };
const Control = packed struct(u16) { ready: bool, mode: Mode, inner: Inner, spare: u6 = 0 };
fn packedStructs() !void {
    var control: Control = .{ .ready = true, .mode = .fast, .inner = .{ .low = hide(u3, 5), .high = -1 } };
    try expectEqual(0b1111_101_10_1, @as(u16, @bitCast(control)));
    control.inner.high += 3;
    control.mode = .slow;
    const low = &control.inner.low;
    low.* -= 1;
    try expectEqual(*align(2:3:2) u3, @TypeOf(low));
    try expect(control == @as(Control, @bitCast(hide(u16, 0b0010_100_01_1))));
    try expect(@bitOffsetOf(Control, "spare") == 10 and @offsetOf(Control, "spare") == 1 and @bitSizeOf(Inner) == 7);
    const Wide = packed struct { a: u7, b: f32, c: u64, d: u1 };
    var wide: Wide = .{ .a = 1, .b = 2, .c = 1 << 63, .d = 1 };
    wide.b += 1;
    wide.c += 1;
    try expect(wide.a == 1 and wide.b == 3 and wide.c == (1 << 63) + 1 and wide.d == 1);
}
test packedStructs {
    try both(packedStructs);
}

fn externStructs() !void {
    const Header = extern struct { kind: u8, length: u32, flags: [2]u8, tail: u16 align(1) };
    try expect(@offsetOf(Header, "length") == 4 and @offsetOf(Header, "tail") == 10 and @sizeOf(Header) == 12);
    const Pair = extern struct { a: u16, b: u16 };
    const pair: Pair = @bitCast(hide([4]u8, .{ 1, 1, 2, 2 }));
    try expect(pair.a == 0x0101 and pair.b == 0x0202);
    var header: Header = .{ .kind = 1, .length = 0, .flags = .{ 3, 4 }, .tail = 0 };
    @as(*Pair, @ptrCast(&header.length)).b = 0xffff;
    try expectEqual(16, @popCount(header.length));
}
test externStructs {
    try both(externStructs);
}

fn swapped(point: Point) Point {
    return .{ .x = point.y, .y = point.x };
}
fn copiesAreIndependent() !void {
    var point = Point.at(1, 2);
    const before = point;
    point = swapped(point);
    try expect(before.x == 1 and point.x == 2 and point.y == 1);
    var points = [_]Point{ before, point };
    for (&points) |*each| each.shift(10);
    try expect(points[1].x == 12 and point.x == 2);
}
test copiesAreIndependent {
    try both(copiesAreIndependent);
}

test "C can be given a struct that has no bits" {
    const Marker = struct {};
    try expectEqual(@sizeOf(usize), @sizeOf(extern struct { at: [*c]Marker, marker: Marker }));
}
