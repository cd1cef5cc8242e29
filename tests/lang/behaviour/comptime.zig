//! Evaluation at compile time, and the types that it makes.
const std = @import("std");
const hide = @import("support.zig").hide;
const expect = std.testing.expect;
const expectEqual = std.testing.expectEqual;

const primes = sieve: {
    @setEvalBranchQuota(100_000);
    var composite = [_]bool{false} ** 1000;
    var found: []const u16 = &.{};
    for (2..composite.len) |n| {
        if (composite[n]) continue;
        found = found ++ [_]u16{n};
        var multiple = n * n;
        while (multiple < composite.len) : (multiple += n) composite[multiple] = true;
    }
    break :sieve found;
};
test "a table made at compile time is read at run time" {
    try expect(primes.len == 168 and primes[hide(usize, 167)] == 997);
}
fn bump(counter: *u32) u32 {
    counter.* += 1;
    return counter.*;
}
test "calls that change variables are not memoised" {
    comptime var counter: u32 = 0;
    try expectEqual(3, comptime bump(&counter) + bump(&counter));
    comptime var Chosen = u8;
    if (counter == 2) Chosen = u16;
    try expectEqual(u16, Chosen);
}
fn Stack(comptime T: type, comptime capacity: usize) type {
    return struct {
        items: [capacity]T = undefined,
        count: usize = 0,
        const Self = @This();
        const Item = T;
        var instances: u8 = 0;
        fn push(self: *Self, item: T) void {
            self.items[self.count] = item;
            self.count += 1;
        }
    };
}
fn Named(comptime name: []const u8) type {
    return struct {
        const label = name;
    };
}
fn Ignoring(comptime _: type) type {
    return struct { x: u8 };
}
test "generic types are one type for equal captures" {
    try expect(Stack(u8, 2) == Stack(u8, 1 + 1) and Stack(u8, 2) != Stack(u8, 3) and Stack(u8, 2).Item == u8);
    try expect(Named("ab") == Named("a" ++ "b") and Named("ab") != Named("ac"));
    try expect(Ignoring(u8) == Ignoring(u16));
    Stack(u8, 2).instances += 1;
    try expectEqual(0, Stack(u16, 2).instances);
    const filled = comptime filled: {
        var stack: Stack(type, 2) = .{};
        stack.push(u8);
        stack.push(bool);
        break :filled stack;
    };
    try expectEqual(bool, filled.items[1]);
}
const List = block: {
    const T = [10]u8;
    break :block struct { array: T, next: ?*@This() = null };
};
test "a field's type outlives the block that named it" {
    var list: List = undefined;
    list.array[1] = 1;
    try expectEqual(1, list.array[1]);
}
fn adder(comptime amount: u8) fn (u8) u8 {
    return struct {
        fn add(x: u8) u8 {
            return x + amount;
        }
    }.add;
}
test "closures over constants" {
    try expectEqual(7, adder(3)(adder(4)(hide(u8, 0))));
    inline for (0..3) |i| try expectEqual(i, struct {
        const captured = i;
    }.captured);
    const runtime = hide(u16, 1);
    try expectEqual(2, @sizeOf(struct { field: @TypeOf(runtime) }));
}
fn where() u8 {
    return if (@inComptime()) 1 else 2;
}
test "@inComptime" {
    try expect(comptime where() == 1);
    try expectEqual(2, where());
}
test "@TypeOf runs nothing" {
    var counter: u32 = 0;
    try expectEqual(u32, @TypeOf(bump(&counter)));
    try expectEqual(0, counter);
}
test "pointers between compile-time variables" {
    comptime {
        const Node = struct { value: u8, next: ?*@This() };
        var nodes: [3]Node = undefined;
        for (&nodes, 0..) |*node, i| node.* = .{ .value = i, .next = if (i < 2) &nodes[i + 1] else null };
        const snapshot = nodes;
        nodes[0].next.?.next.?.value = 9;
        try expect(nodes[2].value == 9 and snapshot[2].value == 2 and snapshot[1].next.?.value == 9);
    }
}
const Setting = struct { name: []const u8, Type: type, limit: comptime_int = 0 };
const settings = [_]Setting{ .{ .name = "width", .Type = u16, .limit = 1 << 70 }, .{ .name = "on", .Type = bool } };
test "values with no run-time form lend their parts" {
    var letters: usize = 0;
    inline for (settings) |setting| letters += hide([]const u8, setting.name).len + @sizeOf(setting.Type);
    try expectEqual(10, letters);
}
const unused_and_broken: u8 = @compileError("never analysed");
const used_before_declared = declared_later + 1;
const declared_later = 1;
test "declarations are lazy, and in any order" {
    try expectEqual(2, used_before_declared);
    try expectEqual(3, @import("support.zig").hide(u8, 3));
    try expect(std.mem.startsWith(u8, @embedFile("support.zig"), "//! What"));
}

test "what a type settles is known at compile time" {
    var record: struct { count: u8, none: u0, gaps: [2]void } = .{ .count = 1, .none = 0, .gaps = .{ {}, {} } };
    record.count += 1;
    try comptime expect(record.none == 0 and record.gaps[1] == {});
    if (@intFromError(hide(error{Only}, error.Only)) != @intFromError(error.Only)) @compileError("another error");
    const unset: u4 = undefined;
    if (unset > 15 or -1 == unset) @compileError("out of range");
}

const Board = struct {
    cells: [3][2]u8 = undefined,
    name: *const [4]u8 = "oaks",
    pair: struct { u8, u8 } = .{ 1, 2 },
    comptime sides: usize = 6,

    fn firstRow(board: anytype) [board.cells[0].len]u8 {
        return board.cells[0];
    }
};

test "a run-time object's fixed lengths and comptime fields are known at compile time" {
    var board: Board = .{};
    const pointer = &board;
    const rows: []const [2]u8 = board.cells[0..hide(usize, 2)];
    try expectEqual(3, comptime board.cells.len);
    try expectEqual(2, comptime pointer.cells[0].len);
    try expectEqual(2, comptime rows[0].len);
    try expectEqual(4, comptime pointer.*.name.len);
    try expectEqual(2, comptime @field(pointer, "pair").len);
    try expectEqual(6, comptime pointer.sides);
    try expectEqual([2]u8, @TypeOf(pointer.firstRow()));
    try expectEqual(6, comptime @field(pointer, "sides"));
    @field(board, "sides") = 6;
    const mixed = &.{ hide(u8, 1), .{ "oak", hide(u8, 2) } };
    try expectEqual('k', comptime mixed[1][0][2]);
}

test "a comptime block may discard what is known only at run time" {
    const table = [_]u8{ 1, 2 };
    var index: usize = 0;
    index += 1;
    comptime {
        _ = table[index];
        _ = index + 1;
        _ = &index;
    }
    try std.testing.expectEqual(2, table[index]);
}
