//! Arrays, strings, sentinels and slices.
const std = @import("std");
const both = @import("support.zig").both;
const hide = @import("support.zig").hide;
const expect = std.testing.expect;
const expectEqual = std.testing.expectEqual;
const expectEqualStrings = std.testing.expectEqualStrings;
const expectEqualSlices = std.testing.expectEqualSlices;

fn initialisation() !void {
    const inferred = [_]u16{ 1, 2, 3 };
    const anonymous: [3]u16 = .{ 1, hide(u16, 2), 3 };
    try expectEqual(inferred, anonymous);
    try expectEqual([_]u8{ 7, 7, 7 }, @as([3]u8, @splat(hide(u8, 7))));
    const squares = table: {
        var table: [4]u32 = undefined;
        for (&table, 0..) |*entry, i| entry.* = @intCast(i * i);
        break :table table;
    };
    try expectEqual(9, squares[hide(usize, 3)]);
    try expectEqual(0, @sizeOf([0]u64) + @sizeOf([9]void));
}
test initialisation {
    try both(initialisation);
}

fn valueSemantics() !void {
    var original = [_][2]u8{ .{ 1, 2 }, .{ 3, 4 } };
    const copy = original;
    original[1][0] = 9;
    var second = original;
    second[1][1] = 8;
    try expect(copy[1][0] == 3 and original[1][1] == 4 and second[1][0] == 9);
    original[0] = original[1];
    original[1][0] = 0;
    try expectEqual(9, original[0][0]);
}
test valueSemantics {
    try both(valueSemantics);
}

fn concatenation() !void {
    try expectEqualStrings("abcab", "ab" ++ "c" ++ "ab");
    try expectEqual(*const [4:0]u8, @TypeOf("ab" ** 2));
    try expectEqual([_]u8{ 1, 2, 1, 2, 3 }, [_]u8{ hide(u8, 1), 2 } ** 2 ++ [_]u8{3});
    const slice: []const u8 = "xy";
    try expectEqualStrings("xyz", slice ++ "z");
    try expectEqual([_]u8{ 1, 2 }, [_]u8{1} ++ .{2});
    try expectEqual(0, ("a" ** 0).len);
    var left = [_]u8{ 1, 2 };
    left[0] = 5;
    try expectEqualSlices(u8, &.{ 5, 2, 9 }, &left ++ &[_]u8{9});
}
test concatenation {
    try both(concatenation);
}

fn strings() !void {
    try expectEqualStrings("a\tb\\\"\n", &.{ 'a', 9, 'b', 92, 34, 10 });
    try expectEqualStrings("\xe2\x82\xac", "\u{20ac}");
    try expectEqualStrings("one\n \"two\"\\n",
        \\one
        \\ "two"\n
    );
    try expectEqual(0, "abc"[3]);
    try expectEqual([3:0]u8, @TypeOf("abc".*));
    var text = "abc".*;
    text[1] = 'x';
    try expectEqualStrings("axc", &text);
}
test strings {
    try both(strings);
}

fn sentinels() !void {
    var array = [_:255]u8{ 1, hide(u8, 2) };
    try expect(array.len == 2 and array[hide(usize, 2)] == 255 and @sizeOf(@TypeOf(array)) == 3);
    const slice: [:255]u8 = &array;
    const many: [*:255]u8 = slice;
    try expect(slice[2] == 255 and many[2] == 255);
    const plain: [2]u8 = array;
    try expectEqual(2, plain[1]);
    var buffer = [_]u8{ 3, 4, 0, 5 };
    try expectEqual([:0]u8, @TypeOf(@as([:0]u8, buffer[0..hide(usize, 2) :0])));
    try expectEqual([:255]u8, @TypeOf(@as([:255]u8, slice[hide(usize, 1)..])));
    const names = [_:null]?*const u8{&plain[0]};
    try expect(names[1] == null);
    const filled: [2:9]u8 = @splat(hide(u8, 1));
    try expectEqual(9, filled[hide(usize, 2)]);
}
test sentinels {
    try both(sentinels);
}

fn slicing() !void {
    var array = [_]i32{ 1, 2, 3, 4, 5 };
    try expectEqual(*[2]i32, @TypeOf(array[1..3]));
    const middle: []i32 = array[hide(usize, 1)..4];
    middle[0] = 20;
    try expect(array[1] == 20 and middle.len == 3 and middle.ptr[2] == 4);
    try expectEqual(*[2]i32, @TypeOf(middle[hide(usize, 1)..][0..2]));
    middle[1..][0..2].* = .{ 30, 40 };
    try expectEqual([_]i32{ 1, 20, 30, 40, 5 }, array);
    try expectEqual(0, middle[3..].len);
    var single: u8 = 1;
    try expectEqual(*[1]u8, @TypeOf((&single)[0..1]));
    const many: [*]i32 = &array;
    try expectEqual([*]i32, @TypeOf(many[1..]));
    try expectEqualSlices(i32, &.{ 30, 40 }, many[2..hide(usize, 4)]);
}
test slicing {
    try both(slicing);
}

fn sliceFields() !void {
    var array = [_]u8{ 1, 2, 3 };
    var slice: []u8 = &array;
    slice.len -= 1;
    slice.ptr += 1;
    try expectEqualSlices(u8, &.{ 2, 3 }, slice);
    const length = &slice.len;
    length.* = 1;
    try expectEqual(1, slice.len);
    var built: []const u8 = undefined;
    built.ptr = &array;
    built.len = 2;
    try expectEqual(2, built[1]);
    const empty: []u32 = &.{};
    try expectEqual(0, empty.len);
}
test sliceFields {
    try both(sliceFields);
}

fn copyingAndFilling() !void {
    var buffer: [6]u16 = undefined;
    @memset(&buffer, hide(u16, 0x0102));
    @memcpy(buffer[0..2], &[_]u16{ 1, 2 });
    @memcpy(buffer[hide(usize, 4)..].ptr, buffer[0..2]);
    try expectEqual([_]u16{ 1, 2, 0x0102, 0x0102, 1, 2 }, buffer);
    @memmove(buffer[1..4], buffer[0..3]);
    try expectEqual([_]u16{ 1, 1, 2, 0x0102, 1, 2 }, buffer);
    var options: [2]?[2]u8 = undefined;
    @memset(&options, .{ 1, 2 });
    try expectEqual(2, options[1].?[1]);
    @memset(buffer[0..hide(usize, 0)], undefined);
}
test copyingAndFilling {
    try both(copyingAndFilling);
}

fn destructuring() !void {
    const x, var y, _ = [_]u8{ 1, hide(u8, 2), 3 };
    y += x;
    var pair: [2]u8 = undefined;
    pair[1], pair[0] = .{ x, y };
    try expectEqual([_]u8{ 3, 1 }, pair);
    const a: u16, const b: f32 = if (y == 3) .{ 1, 2 } else .{ 3, 4 };
    try expect(a == 1 and b == 2);
}
test destructuring {
    try both(destructuring);
}

test "a large array is copied, filled and compared" {
    var big: [1 << 16]u32 = @splat(1);
    big[hide(usize, 40000)] = 2;
    const copy = big;
    big[40000] = 3;
    try expectEqual(2, copy[40000]);
}

fn destructuringThroughControlFlow() !void {
    const wide = hide(u32, 7);
    const narrow: u8, const other = block: {
        if (wide == 0) break :block .{ 0, wide };
        break :block .{ @intCast(wide), wide + 1 };
    };
    const a: u8, const b: u8 = if (wide == 7) hide([2]u8, .{ 1, 2 }) else hide([2]u8, .{ 3, 4 });
    try expect(narrow == 7 and other == 8 and a + b == 3);
}
test destructuringThroughControlFlow {
    try both(destructuringThroughControlFlow);
}

test "arrays that grow from one long array stay apart" {
    const text = "x" ** 300 ++ "y";
    const first = text ++ "a";
    const second = text ++ "b";
    const third = first ++ "c";
    try std.testing.expectEqualStrings("ya", first[300..]);
    try std.testing.expectEqualStrings("yb", second[300..]);
    try std.testing.expectEqualStrings("yac", third[300..]);
    var end: usize = first.len;
    _ = &end;
    try std.testing.expectEqual(0, first[end]);

    const table = [_]u32{ 1, 2 } ** 200 ++ [_]u32{3};
    const longer = table ++ [_]u32{4};
    comptime var changed = table ++ [_]u32{5};
    changed[0] = 9;
    var copy = longer;
    copy[1] = 8;
    try std.testing.expectEqual(.{ 1, 2, 4, 9, 5 }, .{ table[0], longer[1], longer[401], changed[0], changed[401] });
    try std.testing.expectEqualSlices(u32, &.{ 1, 8, 1 }, copy[0..3]);
}

test "long arrays are joined and repeated at run time" {
    var part: [20]u16 = undefined;
    for (&part, 0..) |*item, i| item.* = @intCast(i);
    const joined = [_:99]u16{ 50, 51 } ++ part;
    try std.testing.expectEqualSlices(u16, &.{ 50, 51, 0, 1 }, joined[0..4]);
    try std.testing.expectEqualSlices(u16, &.{ 19, 99 }, @as([*]const u16, &joined)[21..23]);
    const repeated = part ** 7;
    for (repeated, 0..) |item, i| try std.testing.expectEqual(i % 20, item);
}

test "long constants that are equal have one address" {
    const first = "ab" ** 200;
    const second = "abab" ** 100;
    try comptime std.testing.expect(first == second);
    var pointer = first;
    _ = &pointer;
    try std.testing.expect(pointer == second);
}
