//! Pointers: their kinds, arithmetic, alignment and casts.
const std = @import("std");
const both = @import("support.zig").both;
const bothInTenon = @import("support.zig").bothInTenon;
const hide = @import("support.zig").hide;
const expect = std.testing.expect;
const expectEqual = std.testing.expectEqual;
const expectEqualSlices = std.testing.expectEqualSlices;

const endian = @import("builtin").cpu.arch.endian();
fn addresses() !void {
    var x: i32 = 1;
    const pointer = &x;
    const to_pointer = &pointer;
    to_pointer.*.* += 1;
    try expect(x == 2 and pointer == &x);
    try expectEqual(*const *i32, @TypeOf(to_pointer));
    var pair = [_]u8{ 1, 2 };
    try expect(&pair[0] != &pair[1] and &pair[1] == &pair[hide(usize, 1)]);
    try expectEqual(*const comptime_int, @TypeOf(&5));
    const literal: *const u8 = &5;
    try expectEqual(5, literal.*);
}
test addresses {
    try both(addresses);
}

fn arithmetic() !void {
    var array = [_]u32{ 1, 2, 3, 4 };
    var many: [*]u32 = &array;
    many += 3;
    many -= hide(usize, 1);
    try expect(many[0] == 3 and (many - 2)[1] == 2);
    try expectEqual(2, many - @as([*]u32, &array));
    try expectEqual(3, &array[3] - &array[0]);
    try expect(many == array[2..].ptr);
}
test arithmetic {
    try both(arithmetic);
}

fn fixedAddresses() !void {
    const pointer: *u32 = @ptrFromInt(hide(usize, 0x1000));
    try expectEqual(0x1000, @intFromPtr(pointer));
    try expectEqual(0x1008, @intFromPtr(@as([*]u32, @ptrCast(pointer)) + 2));
    try expect(@as(?*u8, @ptrFromInt(hide(usize, 0))) == null);
    try expectEqual(0, @intFromPtr(@as(*allowzero u8, @ptrFromInt(0))));
    const Registers = extern struct { control: u32, data: u32 };
    try expectEqual(0x2004, @intFromPtr(&@as(*volatile Registers, @ptrFromInt(0x2000)).data));
    try expectEqual(@sizeOf(usize), @sizeOf(?*u8));
}
test fixedAddresses {
    try both(fixedAddresses);
}

fn reinterpreting() !void {
    var word: u32 = 0x01020304;
    const bytes: *[4]u8 = @ptrCast(&word);
    try expectEqual(if (endian == .little) 4 else 1, bytes[0]);
    bytes[if (endian == .little) 3 else 0] = 0xff;
    try expectEqual(0xff020304, word);
    var storage: [8]u8 align(4) = @splat(0x11);
    const second: *u32 = @ptrCast(@alignCast(&storage[4]));
    second.* = 0x22222222;
    try expectEqual([_]u8{ 0x11, 0x11, 0x11, 0x11, 0x22, 0x22, 0x22, 0x22 }, storage);
    const float: f32 = 1;
    try expectEqual(0x3f800000, @as(*const u32, @ptrCast(&float)).*);
    var grid = [2][2]u8{ .{ 1, 2 }, .{ 3, 4 } };
    const flat: [*]u8 = @ptrCast(&grid);
    flat[2] += flat[3];
    try expectEqual(7, grid[1][0]);
}
test reinterpreting {
    try both(reinterpreting);
}

fn castingSlices() !void {
    var words = [_]u16{ 0x0101, 0x0202, 0x0303 };
    const bytes: []u8 = @ptrCast(@as([]u16, &words));
    try expect(bytes.len == 6 and bytes[4] == 3);
    const back: []u16 = @ptrCast(@alignCast(bytes[2..]));
    try expect(back.len == 2 and back[0] == 0x0202);
    const text: []const u8 = "abc";
    try expectEqual([]u8, @TypeOf(@constCast(text)));
}
test castingSlices {
    try both(castingSlices);
}

fn erasure() !void {
    const Counter = struct { count: u32, step: u8 };
    var counter: Counter = .{ .count = 1, .step = 2 };
    const erased: ?*anyopaque = &counter;
    const typed: *Counter = @ptrCast(@alignCast(erased));
    typed.count += typed.step;
    try expectEqual(3, counter.count);
    const Handle = opaque {
        fn count(self: *@This()) u32 {
            return @as(*Counter, @ptrCast(@alignCast(self))).count;
        }
    };
    try expectEqual(3, @as(*Handle, @ptrCast(&counter)).count());
}
test erasure {
    try both(erasure);
}

fn qualifiers() !void {
    var x: u8 = 1;
    const watched: *const volatile u8 = &x;
    @constCast(@volatileCast(watched)).* = 2;
    try expectEqual(2, watched.*);
    try expectEqual(?*u8, @TypeOf(@constCast(@as(?*const u8, null))));
}
test qualifiers {
    try both(qualifiers);
}

fn parents() !void {
    const Node = struct { tag: u8, link: u64, inner: struct { depth: u16 } };
    var node: Node = .{ .tag = 1, .link = 2, .inner = .{ .depth = 3 } };
    const from_link: *Node = @fieldParentPtr("link", &node.link);
    try expect(from_link == &node);
    const inner: *@FieldType(Node, "inner") = @fieldParentPtr("depth", &node.inner.depth);
    const from_inner: *Node = @alignCast(@fieldParentPtr("inner", inner));
    from_inner.tag = 9;
    try expectEqual(9, node.tag);
}
test parents {
    try both(parents);
}

var aligned_global: u8 align(64) = 1;
test "alignment is part of the type, and is honoured" {
    var local: [3]u8 align(128) = undefined;
    try expectEqual(*align(128) [3]u8, @TypeOf(&local));
    try expectEqual(*align(2) u8, @TypeOf(&local[2]));
    try expectEqual(*u8, @TypeOf(&local[hide(usize, 2)]));
    try expect(@intFromPtr(&local) % 128 == 0 and @intFromPtr(&aligned_global) % 64 == 0);
    const Spaced = struct { a: u8, b: u8 align(16) };
    try expect(@alignOf(Spaced) == 16 and @sizeOf(Spaced) == 16);
    try expect(*align(4) u32 == *u32 or @typeInfo(*align(4) u32).pointer.alignment == 4);
    var bytes = [_]u8{ 0, 1, 1, 1, 1 };
    try expectEqual(0x01010101, @as(*align(1) u32, @ptrCast(&bytes[1])).*);
}
fn cPointers() !void {
    var array = [_]u8{ 1, 2, 3 };
    var pointer: [*c]u8 = &array;
    try expect(pointer != null and pointer != 0 and pointer.* == 1 and pointer[2] == 3);
    pointer += 1;
    const single: *u8 = pointer;
    const optional: ?[*]u8 = pointer;
    try expect(single.* == 2 and optional.?[1] == 3);
    try expectEqualSlices(u8, &.{ 2, 3 }, pointer[0..2]);
    pointer = null;
    try expect(pointer == null and (pointer orelse single) == single);
    if (pointer) |_| return error.NotNull;
}
test cPointers {
    try both(cPointers);
}

const Ring = struct { next: *const Ring, id: u8 };
const first_ring: Ring = .{ .next = &second_ring, .id = 1 };
const second_ring: Ring = .{ .next = &first_ring, .id = 2 };
var numbers = [_]u16{ 1, 2, 3 };
const into_numbers: *u16 = &numbers[2];
var tail_of_numbers: []u16 = numbers[1..];
test "globals that point to globals" {
    try expectEqual(1, hide(*const Ring, &first_ring).next.next.id);
    into_numbers.* = 30;
    try expectEqual(30, tail_of_numbers[1]);
}

fn addressesSurviveReinterpretation() !void {
    const Reading = extern struct { count: u32, target: *const u32 };
    const Signed = extern struct { count: i32, target: *const i32 };
    var target: u32 = 5;
    const signed: Signed = @bitCast(Reading{ .count = 1, .target = &target });
    target += 1;
    try expectEqual(6, signed.target.*);
    const absent: [*]allowzero const u8 = @ptrCast(hide(?[]const u32, null));
    try expectEqual(0, @intFromPtr(absent));
}
test addressesSurviveReinterpretation {
    try both(addressesSurviveReinterpretation);
}

test "nested arrays with no run-time form can be seen flat" {
    const grid = [2][2]type{ .{ u8, u16 }, .{ u32, u64 } };
    const flat: *const [4]type = @ptrCast(&grid);
    try expectEqual(u32, flat[2]);
    const rows: *const [1][4]type = @ptrCast(&grid);
    try expectEqual(u8, rows[0][0]);
}

test "a packed struct holds an address that is known at compile time" {
    const Tagged = packed struct { target: *const u8, tag: u4 };
    var tagged: Tagged = .{ .target = &aligned_global, .tag = 2 };
    tagged.tag += 1;
    try expect(tagged.target == &aligned_global and tagged.tag == 3);
}

fn nestedHosts() !void {
    const Inner = packed struct { low: u3, high: u13 };
    var outer: packed struct { first: u16, inner: Inner } = .{ .first = 9, .inner = .{ .low = 1, .high = 2 } };
    const high = &outer.inner.high;
    high.* += 500;
    outer.inner.low = 6;
    try expect(outer.first == 9 and outer.inner.low == 6 and outer.inner.high == 502);
    if (@import("builtin").cpu.arch.endian() == .little) try expect(@TypeOf(high) == *align(2:3:2) u13);
}
test nestedHosts {
    try bothInTenon(nestedHosts);
}

test "a pointer to what has one value need not be defined" {
    const nowhere: *const struct { none: u0 } = undefined;
    try expectEqual(0, nowhere.*.none);
}

test "an optional pointer is one that allows zero" {
    var number: u16 = 8;
    const loose: *allowzero u16 = hide(?*u16, &number);
    try expectEqual(8, loose.*);
}

test "the parent of whole bytes may be bits of a host" {
    const Word = packed struct(u32) { lead: u12, rest: packed struct { gap: u4, byte: u8, tail: u8 } };
    var word: Word = @bitCast(hide(u32, 0x12345678));
    const rest: @TypeOf(&word.rest) = @alignCast(@fieldParentPtr("byte", &word.rest.byte));
    try expect(rest.gap == 5 and rest.tail == 0x12);
    const fixed: Word = @bitCast(@as(u32, 0x12345678));
    const known: @TypeOf(&fixed.rest) = @alignCast(@fieldParentPtr("byte", &fixed.rest.byte));
    try expect(known == &fixed.rest);
}

var tagged_target: u8 = 7;
test "an address is packed within a local aggregate" {
    const Tagged = packed struct { tag: u8, to: *u8 };
    var links = [_]?Tagged{ null, .{ .tag = 2, .to = &tagged_target } };
    links[1].?.tag += 1;
    try expect(links[0] == null and links[1].?.tag == 3 and links[1].?.to.* == 7);
}
