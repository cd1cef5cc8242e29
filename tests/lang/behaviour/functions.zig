//! Functions: pointers, generics, inlining and the C convention.
const std = @import("std");
const both = @import("support.zig").both;
const hide = @import("support.zig").hide;
const expect = std.testing.expect;
const expectEqual = std.testing.expectEqual;
const expectEqualStrings = std.testing.expectEqualStrings;

fn add(a: i32, b: i32) i32 {
    return a + b;
}
fn subtract(a: i32, b: i32) i32 {
    return a - b;
}
const Operation = *const fn (i32, i32) i32;
const operations = [_]Operation{ add, &subtract };
fn functionPointers() !void {
    try expectEqual(1, operations[hide(usize, 1)](3, 2));
    var chosen: ?Operation = null;
    chosen = add;
    try expect(chosen.?(1, 2) == 3 and chosen == &add and chosen != &subtract);
    const Table = struct { apply: Operation = subtract };
    try expectEqual(-1, (Table{}).apply(1, 2));
    const alias = add;
    try expectEqual(5, @call(.auto, alias, .{ 2, hide(i32, 3) }));
    try expectEqual(5, @call(.always_inline, add, .{ 2, 3 }));
}
test functionPointers {
    try both(functionPointers);
}

fn largest(comptime T: type, items: []const T) T {
    var best = items[0];
    for (items) |item| best = @max(best, item);
    return best;
}
fn twice(x: anytype) @TypeOf(x) {
    return x + x;
}
fn sum(items: anytype) i64 {
    var total: i64 = 0;
    inline for (items) |item| total += item;
    return total;
}
fn mapped(comptime n: usize, items: [n]i32, comptime f: fn (i32, i32) i32) [n]i32 {
    var result = items;
    for (&result) |*item| item.* = f(item.*, 1);
    return result;
}
fn generics() !void {
    try expect(largest(u8, "abc") == 'c' and largest(f32, &.{ 1, 2.5 }) == 2.5);
    try expect(twice(hide(u8, 2)) == 4 and twice(1.5) == 3 and twice(1 << 100) == 1 << 101);
    try expectEqual(6, sum(.{ hide(u8, 1), 2, hide(i32, 3) }));
    try expectEqual([_]i32{ 0, 1 }, mapped(2, .{ 1, 2 }, subtract));
}
test generics {
    try both(generics);
}

inline fn pick(flag: bool, a: anytype, b: anytype) @TypeOf(a, b) {
    if (flag) return a;
    return b;
}
inline fn increment(x: u8) u8 {
    return x + 1;
}
fn inlining() !void {
    try expectEqual(2, pick(hide(bool, false), hide(u8, 1), 2));
    if (increment(1) != 2) @compileError("an inline call of constants is a constant");
    try expectEqual(3, increment(increment(hide(u8, 1))));
}
test inlining {
    try both(inlining);
}

fn isEven(n: u32) bool {
    return n == 0 or isOdd(n - 1);
}
fn isOdd(n: u32) bool {
    return n != 0 and isEven(n - 1);
}
noinline fn many(a: u8, b: f32, c: i128, d: [3]u8, e: void, f: ?u16, g: f64, h: []const u8, i: u64, j: bool, noalias k: *u8) f64 {
    _ = e;
    k.* = a + d[2] + h[0];
    return b + g + @as(f64, @floatFromInt(c + f.? + i + @intFromBool(j)));
}
fn argumentsAndRecursion() !void {
    try expect(isEven(10) and isOdd(7));
    var out: u8 = 0;
    try expectEqual(11, many(1, 0.5, -2, .{ 0, 0, 2 }, {}, 4, 1.5, "\x03", 6, true, &out));
    try expectEqual(6, out);
}
test argumentsAndRecursion {
    try both(argumentsAndRecursion);
}

export fn behaviour_exported(x: c_int) c_int {
    return x + 1;
}
comptime {
    @export(&tripled, .{ .name = "behaviour_tripled" });
}
fn tripled(x: c_int) callconv(.c) c_int {
    return 3 * x;
}
export var behaviour_variable: c_int = 5;
const imported = struct {
    extern fn behaviour_exported(x: c_int) c_int;
    extern fn behaviour_tripled(x: c_int) c_int;
    extern var behaviour_variable: c_int;
    extern "c" fn snprintf(buffer: [*]u8, size: usize, format: [*:0]const u8, ...) c_int;
    extern "c" fn qsort(items: *anyopaque, count: usize, size: usize, order: *const fn (*const anyopaque, *const anyopaque) callconv(.c) c_int) void;
};
test "exports are found by their names" {
    try expectEqual(9, imported.behaviour_tripled(imported.behaviour_exported(2)));
    imported.behaviour_variable += 1;
    try expectEqual(6, behaviour_variable);
    const length = @extern(*const fn ([*:0]const u8) callconv(.c) usize, .{ .name = "strlen" });
    try expectEqual(3, length("abc"));
}
test "calling C, and being called back" {
    var buffer: [32]u8 = undefined;
    const length = imported.snprintf(&buffer, buffer.len, "%d %s %.1f", @as(c_int, -3), "ab", @as(f64, 2.5));
    try expectEqualStrings("-3 ab 2.5", buffer[0..@intCast(length)]);
    var bytes = "tenon".*;
    imported.qsort(&bytes, bytes.len, 1, struct {
        fn order(a: *const anyopaque, b: *const anyopaque) callconv(.c) c_int {
            return @as(c_int, @as(*const u8, @ptrCast(a)).*) - @as(*const u8, @ptrCast(b)).*;
        }
    }.order);
    try expectEqualStrings("ennot", &bytes);
}
fn weighted(count: c_int, ...) callconv(.c) f64 {
    var list = @cVaStart();
    defer @cVaEnd(&list);
    var copy = @cVaCopy(&list);
    defer @cVaEnd(&copy);
    var result: f64 = @floatFromInt(@cVaArg(&copy, c_int));
    for (0..@intCast(count)) |_| result += @as(f64, @floatFromInt(@cVaArg(&list, c_int))) * @cVaArg(&list, f64);
    return result;
}
test "defining a variadic function" {
    try expectEqual(9, weighted(2, @as(c_int, 2), @as(f64, 0.5), @as(c_int, 3), @as(f64, 2)));
}
test "@src" {
    const here = @src();
    try expectEqualStrings("test.@src", here.fn_name);
    try expect(std.mem.endsWith(u8, here.file, "functions.zig") and here.column == 18);
}

fn widthOf(_: anytype, number: anytype) usize {
    return @bitSizeOf(@TypeOf(number));
}
test "a coercion can fix the type of a generic parameter" {
    const narrowed: fn (anytype, u12) usize = widthOf;
    try expectEqual(12, narrowed(null, 1));
}

test "a function of what exists only at compile time is generic" {
    try expect(@typeInfo(fn (comptime_int) void).@"fn".is_generic);
    try expect(@typeInfo(fn () type).@"fn".is_generic);
    try expect(!@typeInfo(fn (u8) u8).@"fn".is_generic);
}

fn callWith(comptime function: fn (c_int) callconv(.c) c_int, argument: c_int) c_int {
    return function(argument);
}
test "@extern gives a function" {
    try expectEqual(3, callWith(@extern(*const fn (c_int) callconv(.c) c_int, .{ .name = "abs" }).*, -3));
}

const Wide = struct { a: u64, b: u64, c: u64, d: u64 };

noinline fn exchanged(wide: *const Wide) Wide {
    return .{ .a = wide.b, .b = wide.a, .c = wide.d, .d = wide.c };
}

noinline fn exchangedAgain(wide: *const Wide, seen: *u64) Wide {
    const result = exchanged(wide);
    defer seen.* = result.a + wide.a;
    return result;
}

noinline fn firstOfTwo(wide: *const Wide, early: bool) Wide {
    const first = exchanged(wide);
    if (early) return .{ .a = first.d, .b = first.c, .c = first.b, .d = first.a };
    return first;
}

test "a result that is made in the caller's space disturbs nothing that is still read" {
    var wide = Wide{ .a = 1, .b = 2, .c = 3, .d = 4 };
    var seen: u64 = 0;
    wide = exchangedAgain(&wide, &seen);
    try std.testing.expectEqual(Wide{ .a = 2, .b = 1, .c = 4, .d = 3 }, wide);
    try std.testing.expectEqual(3, seen);
    try std.testing.expectEqual(Wide{ .a = 4, .b = 3, .c = 2, .d = 1 }, firstOfTwo(&wide, true));
    try std.testing.expectEqual(Wide{ .a = 1, .b = 2, .c = 3, .d = 4 }, firstOfTwo(&wide, false));
}
