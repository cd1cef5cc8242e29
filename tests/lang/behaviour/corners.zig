//! Rarely written forms of expressions, literals and declarations.
const std = @import("std");
const both = @import("support.zig").both;
const hide = @import("support.zig").hide;
const expect = std.testing.expect;
const expectEqual = std.testing.expectEqual;
const expectEqualStrings = std.testing.expectEqualStrings;
const expectError = std.testing.expectError;

const @"a global with spaces" = 1;
const @"u8" = 2;
test "quoted identifiers" {
    const @"if" = struct { @"1": u8, A: u8 }{ .@"1" = @"a global with spaces", .A = @"u8" };
    try expectEqual(3, @"if".@"1" + @"if".A);
}
fn selfAssignment() !void {
    var array = [_]u8{ 1, 2 };
    array = .{ array[1], array[0] };
    try expectEqual([_]u8{ 2, 2 }, array);
    const Pair = struct { a: u8, b: u8 };
    var pair: Pair = .{ .a = 1, .b = 2 };
    pair = Pair{ .a = pair.b, .b = pair.a };
    try expect(pair.a == 2 and pair.b == 1);
}
test selfAssignment {
    try both(selfAssignment);
}

fn touch(count: *u8, array: *[2]u8) *u8 {
    count.* += 1;
    return &array[1];
}
fn updateEvaluatesItsTargetOnce() !void {
    var count: u8 = 0;
    var array = [_]u8{ 0, 5 };
    touch(&count, &array).* *= 2;
    try expect(count == 1 and array[1] == 10);
}
test updateEvaluatesItsTargetOnce {
    try both(updateEvaluatesItsTargetOnce);
}

fn branchesAsPlaces() !void {
    var a: u8 = 1;
    var b: u8 = 2;
    (if (hide(bool, false)) a else b) = 7;
    const pointer = &switch (hide(u8, 0)) {
        0 => a,
        else => b,
    };
    pointer.* += 1;
    var maybe: ?u8 = 3;
    (maybe orelse a) += 1;
    try expect(a == 2 and b == 7 and maybe == 4);
}
test branchesAsPlaces {
    try both(branchesAsPlaces);
}

fn voidValues() !void {
    var units: [3]void = @splat({});
    for (&units) |*unit| unit.* = {};
    const slice: []void = units[1..];
    try expect(slice.len == 2 and slice[0] == {});
    var unit = void{};
    unit = if (hide(bool, true)) {};
    try expectEqual({}, unit);
}
test voidValues {
    try both(voidValues);
}

fn temporaries() !void {
    const Counter = struct {
        n: u8,
        fn get(self: *const @This()) u8 {
            return self.n;
        }
        fn make(n: u8) @This() {
            return .{ .n = n };
        }
    };
    try expectEqual(3, Counter.make(3).get());
    try expectEqual(2, ([_]u8{ 1, hide(u8, 2) })[hide(usize, 1)]);
    try expectEqual(1, hide([2]u8, .{ 0, 1 })[1..].len);
    try expectEqual('b', ("ab" ++ "c")[hide(usize, 1)]);
}
test temporaries {
    try both(temporaries);
}

fn pointersToLiterals() !void {
    const text: *const [2]u8 = &.{ 'a', 'b' };
    const terminated: [*:0]const u8 = &.{ 'a', 'b' };
    const with_end: [:0]const u8 = &.{ 'a', hide(u8, 'b') };
    const nested: []const []const u8 = &.{ "a", &.{'b'}, text };
    const tuple = .{ 1, 2, 3 };
    const from_tuple: []const u8 = &tuple;
    const optional: ?*const ?u8 = &null;
    try expect(terminated[2] == 0 and with_end[2] == 0 and nested[2].len == 2 and from_tuple[2] == 3 and optional.?.* == null);
}
test pointersToLiterals {
    try both(pointersToLiterals);
}

fn emptyLiterals() !void {
    const Defaults = struct { a: u8 = 1 };
    const a: Defaults = .{};
    const b: [0]u8 = .{};
    const c: *const Defaults = &.{};
    const d: []const u8 = &[_]u8{};
    const e: [:0]const u8 = &.{};
    const f: []u8 = &[0]u8{};
    const g: []u8 = "";
    try expect(a.a == c.a and b.len + d.len + e.len + f.len + g.len == 0 and e[0] == 0);
}
test emptyLiterals {
    try both(emptyLiterals);
}

fn undefinedValues() !void {
    const Pair = struct { a: u8, b: [2]u8 };
    var pair: Pair = .{ .a = 1, .b = undefined };
    pair.b[1] = 2;
    var maybe: ?Pair = @as(Pair, undefined);
    maybe.?.a = 3;
    var choice: union(enum) { a: u8, b: Pair } = .{ .b = undefined };
    choice.b.a = 4;
    var pointer: *u8 = undefined;
    pointer = &pair.a;
    try expect(pair.b[1] == 2 and maybe.?.a == 3 and choice == .b and choice.b.a == 4 and pointer.* == 1);
    try expectEqual(@TypeOf(undefined), @TypeOf(undefined, undefined));
}
test undefinedValues {
    try both(undefinedValues);
}

fn noreturnPayloads() !void {
    const Never = union(enum) { a: u8, b: noreturn };
    switch (hide(Never, .{ .a = 1 })) {
        .a => |a| try expectEqual(1, a),
        .b => @compileError("never analysed"),
    }
    const always = struct {
        fn fails() error{Always}!noreturn {
            return error.Always;
        }
    };
    always.fails() catch |e| try expectEqual(error.Always, e);
    const Empty = enum {};
    try expectEqual(0, @typeInfo(Empty).@"enum".fields.len);
}
test noreturnPayloads {
    try both(noreturnPayloads);
}

fn comparingUnusualTypes() !void {
    try expect(u8 == u8 and u8 != i8 and .a == .a and .a != .b and {} == {});
    try expect(touch == touch and &touch == &touch);
    try expect(hide(?type, u8).? == u8);
    try expect(hide(?bool, true) == true and hide(?bool, null) != false);
    try expect(hide(anyerror!u8, error.A) == error.A);
}
test comparingUnusualTypes {
    try both(comparingUnusualTypes);
}

fn bitCasts() !void {
    const Bits = packed struct { a: u4, b: u4, c: enum(u4) { x = 3, y }, d: i4 };
    const bits: Bits = @bitCast(hide(u16, 0xf421));
    try expect(bits.a == 1 and bits.c == .y and bits.d == -1);
    try expectEqual(0x01010101, @as(u32, @bitCast(hide([2]u16, .{ 0x0101, 0x0101 }))));
    try expectEqual([_]u8{ 0xff, 0xff, 0xff }, @as([3]u8, @bitCast(hide(i24, -1))));
    try expectEqual(true, @as(bool, @bitCast(hide(u1, 1))));
    try expectEqual(1, @as(f32, @bitCast(hide(packed struct { m: u23, e: u8, s: u1 }, .{ .m = 0, .e = 127, .s = 0 }))));
}
test bitCasts {
    try both(bitCasts);
}

fn Tree(comptime T: type) type {
    return struct {
        root: ?*Node = null,
        const Node = struct { value: T, children: [2]?*Node = .{ null, null }, owner: ?*Tree(T) = null };
        const Visitor = *const fn (*Node, ?*anyopaque) Error!void;
        const Error = error{Stop};
    };
}
fn nestedGenerics() !void {
    var node: Tree(u8).Node = .{ .value = 1 };
    var tree: Tree(u8) = .{ .root = &node };
    node.owner = &tree;
    try expectEqual(1, node.owner.?.root.?.value);
    try expectEqual(@sizeOf(usize), @sizeOf(Tree(u8).Visitor));
}
test nestedGenerics {
    try both(nestedGenerics);
}

fn Result(comptime flag: bool) type {
    return if (flag) u8 else void;
}
fn sometimes(comptime flag: bool, x: Result(flag)) Result(flag) {
    if (flag) return x + 1;
}
fn lengthOf(pointer: anytype, index: std.math.IntFittingRange(0, pointer.len)) usize {
    return pointer.len - index;
}
fn typeOrValue(x: anytype) usize {
    return if (@TypeOf(x) == type) @sizeOf(x) else if (@TypeOf(x) == @TypeOf(null)) 0 else if (@typeInfo(@TypeOf(x)) == .@"fn") x() else @tagName(x).len;
}
fn seven() usize {
    return 7;
}
fn dependentSignatures() !void {
    sometimes(false, {});
    try expectEqual(2, sometimes(true, 1));
    try expectEqual(1, lengthOf("abc", 2));
    try expectEqual(14, typeOrValue(u32) + typeOrValue(null) + typeOrValue(.abc) + typeOrValue(seven));
}
test dependentSignatures {
    try both(dependentSignatures);
}

test "comptime blocks inside run-time code" {
    var total: u32 = hide(u32, 1);
    comptime var steps = 0;
    comptime {
        steps += 2;
    }
    total += comptime block: {
        var sum: u32 = 0;
        for ("abc") |c| sum += c - 'a';
        break :block sum;
    };
    inline for (0..steps) |i| {
        comptime var inner = i;
        inner += 1;
        defer total += inner;
    }
    comptime var a, const b = .{ 1, 2 };
    a += b;
    try expect(total == 7 and a == 3);
}
fn earlyInline(x: u8) u8 {
    inline for (.{ 1, 2, 3 }) |n| {
        if (x == n) return n * 10;
    } else return 0;
}
inline fn typeOfSize(comptime size: usize) type {
    return if (size == 1) u8 else u16;
}
inline fn withDefer(log: *u8, fails: bool) !u8 {
    defer log.* += 1;
    errdefer log.* += 10;
    if (fails) return error.Inline;
    return 5;
}
fn inlineForms() !void {
    try expect(earlyInline(2) == 20 and earlyInline(9) == 0 and typeOfSize(1) == u8);
    var log: u8 = 0;
    try expectEqual(5, try withDefer(&log, hide(bool, false)));
    try expectError(error.Inline, withDefer(&log, hide(bool, true)));
    try expectEqual(12, log);
}
test inlineForms {
    try both(inlineForms);
}

fn errorSwitches() !void {
    const outcome = hide(error{ A, B, C }!u8, error.B);
    try expectEqual(2, if (outcome) |n| n else |e| switch (e) {
        error.A => 1,
        error.B, error.C => |some| @errorName(@as(error{ B, C }, some)).len + 1,
    });
    try expectEqual(1, switch (hide(anyerror, error.Z)) {
        error.A => @as(u8, 0),
        else => 1,
    });
    try expectEqual(1, switch (hide(error{ A, B }, error.B)) {
        inline else => |e| comptime @errorName(e).len,
    });
    try expectEqual(anyerror, anyerror || error{A});
}
test errorSwitches {
    try both(errorSwitches);
}

const Config = struct {
    name: []const u8 = "none",
    sizes: [2]u8 = @splat(4),
    next: ?*const Config = null,
    hook: ?*const fn () usize = null,
    mode: union(enum) { off, level: u8 } = .off,
    outcome: anyerror!u8 = error.Unset,
    ratio: f64 = 0.5,
    flags: packed struct { a: bool = true, b: u3 = 5 } = .{},
};
var live: Config = .{ .next = &.{ .name = "inner", .hook = seven, .mode = .{ .level = 3 }, .outcome = 1 } };
var grid: [2][3]i16 = .{ .{ 1, 2, 3 }, @splat(-1) };
var blank: [1000]Config = undefined;
test "globals of every kind of type" {
    const inner = live.next.?;
    try expect(inner.hook.?() == 7 and inner.mode.level == 3 and try inner.outcome == 1 and inner.flags.b == 5);
    try expectError(error.Unset, live.outcome);
    live.flags.b += 1;
    live.mode = .{ .level = 9 };
    live.name.len -= 1;
    grid[1][hide(usize, 2)] += grid[0][2];
    blank[999] = live;
    try expect(blank[999].flags.b == 6 and blank[999].mode.level == 9 and blank[999].name.len == 3 and grid[1][2] == 2);
}
fn countDown(n: u32, sum: u32) u32 {
    if (n == 0) return sum;
    return @call(.always_tail, countDown, .{ n - 1, sum +% n });
}
fn aligned() align(64) u8 {
    return 1;
}
test "call modifiers and function alignment" {
    try expectEqual(6, @call(.compile_time, countDown, .{ 3, 0 }));
    try expectEqual(7, @call(.never_inline, seven, .{}));
    try expectEqual(1, @as(*align(64) const fn () u8, &aligned)());
}
fn tupleForms() !void {
    const Pair = struct { u8, []const u8 };
    const pairs = [_]Pair{ .{ 1, "a" }, .{ 2, "bc" } };
    var total: usize = 0;
    for (pairs) |pair| {
        const number, const text = pair;
        total += number + text.len;
    }
    var mutable: struct { u8, u16 } = .{ 1, 2 };
    inline for (&mutable) |*item| item.* += 1;
    const pointer = &mutable;
    pointer[1] += 1;
    try expect(total == 6 and mutable[0] == 2 and mutable[1] == 4 and pointer.len == 2);
    try expectEqual(3, (.{ 1, 2 } ++ .{} ++ .{3})[2]);
    try expectEqual(2, @field(mutable, "0"));
}
test tupleForms {
    try both(tupleForms);
}

fn loopsWithResults() !void {
    const a = outer: while (true) {
        while (hide(bool, true)) break :outer hide(u8, 1);
    };
    const b = for ([_]u8{}) |x| {
        break x;
    } else 2;
    const c: ?u8 = while (hide(bool, false)) {
        break 1;
    } else null;
    var i: u8 = 0;
    while (block: {
        i += 1;
        break :block i < 3;
    }) {}
    for (0..2) |_| {
        for (0..0) |_| {} else continue;
        unreachable;
    }
    try expect(a == 1 and b == 2 and c == null and i == 3);
}
test loopsWithResults {
    try both(loopsWithResults);
}

fn enumForms() !void {
    const Big = enum(u64) { low = 1, high = 1 << 63 };
    try expectEqualStrings("high", @tagName(hide(Big, .high)));
    const Signed = enum(i2) { minus = -1, zero, one };
    try expectEqual(1, switch (hide(Signed, .minus)) {
        .minus => @as(u8, 1),
        .zero, .one => 0,
    });
    const Computed = enum(u8) {
        a = base,
        b = base * 2,
        const base = 3;
    };
    try expectEqual(6, @intFromEnum(Computed.b));
    const Lone = union(enum) { only: u32 };
    try expectEqual(5, switch (hide(Lone, .{ .only = 5 })) {
        .only => |x| x,
    });
    const Wrapped = anyerror!?Signed;
    try expectEqual(.one, (try hide(Wrapped, .one)).?);
}
test enumForms {
    try both(enumForms);
}
