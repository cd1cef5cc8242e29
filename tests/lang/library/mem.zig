//! `std.mem`, `std.sort` and `std.ascii`. Zig 0.15.2's own library passes these tests too.
const std = @import("std");
const mem = std.mem;
const expect = std.testing.expect;
const expectEqual = std.testing.expectEqual;
const expectEqualSlices = std.testing.expectEqualSlices;
const expectEqualStrings = std.testing.expectEqualStrings;

fn searching() !void {
    const text = "mortise and tenon";
    try expect(mem.eql(u8, "", "") and !mem.eql(u8, "ab", "ac"));
    try expect(mem.startsWith(u8, text, "mort") and mem.endsWith(u8, text, "non") and !mem.endsWith(u8, "n", "non"));
    try expectEqual(8, mem.indexOf(u8, text, "and"));
    try expectEqual(null, mem.indexOf(u8, text, "ant"));
    try expectEqual(16, mem.lastIndexOf(u8, text, "n"));
    try expectEqual(13, mem.indexOfScalarPos(u8, text, 7, 'e'));
    try expectEqual(11, mem.lastIndexOfScalar(u8, text, ' '));
    try expectEqual(2, mem.indexOfAny(u8, text, "tr"));
    try expectEqual(2, mem.indexOfDiff(u8, "ab", "abc"));
    try expectEqual(2, mem.count(u8, "aaaaa", "aa"));
    try expectEqual(.lt, mem.order(u8, "ab", "abc"));
    try expectEqualStrings("a b", mem.trim(u8, " \ta b ", " \t"));
    try expectEqualStrings("", mem.trimEnd(u8, "  ", " "));
    try expectEqual(.{ -2, 9 }, mem.minMax(i8, &.{ 3, -2, 9, 0 }));
}

test "searching" {
    try searching();
    try comptime searching();
}

fn expectParts(iterator: anytype, parts: []const []const u8) !void {
    var rest = iterator;
    for (parts) |part| try expectEqualStrings(part, rest.next().?);
    try expect(rest.next() == null);
}

fn splitting() !void {
    try expectParts(mem.splitScalar(u8, "a,,b,", ','), &.{ "a", "", "b", "" });
    try expectParts(mem.splitSequence(u8, "a::b:c", "::"), &.{ "a", "b:c" });
    try expectParts(mem.splitBackwardsAny(u8, "a,b;", ",;"), &.{ "", "b", "a" });
    try expectParts(mem.tokenizeAny(u8, " a  b\n", " \n"), &.{ "a", "b" });
    try expectParts(mem.tokenizeSequence(u8, "<><>a<>", "<>"), &.{"a"});
    try expectParts(mem.window(u8, "abcde", 2, 2), &.{ "ab", "cd", "e" });
    var words = mem.tokenizeScalar(u8, "one  two three", ' ');
    _ = words.next();
    try expectEqualStrings("two three", words.rest());
}

test "splitting" {
    try splitting();
    try comptime splitting();
}

fn rearranging() !void {
    var items = [_]u8{ 1, 2, 3, 4, 5 };
    mem.rotate(u8, &items, 2);
    try expectEqualSlices(u8, &.{ 3, 4, 5, 1, 2 }, &items);
    mem.reverse(u8, &items);
    mem.copyBackwards(u8, items[1..], items[0..4]);
    try expectEqualSlices(u8, &.{ 2, 2, 1, 5, 4 }, &items);
    mem.sort(u8, &items, {}, std.sort.desc(u8));
    try expectEqualSlices(u8, &.{ 5, 4, 2, 2, 1 }, &items);
    var out: [7]u8 = undefined;
    try expectEqual(2, mem.replace(u8, "a-b-c", "-", "<>", &out));
    try expectEqualStrings("a<>b<>c", &out);
    try expectEqualStrings("AB1", std.ascii.upperString(&out, "aB1"));
    try expectEqual(16, mem.alignForward(usize, 9, 8));
}

test "rearranging" {
    try rearranging();
    try comptime rearranging();
}

test "sorting keeps equal items in order" {
    const Entry = struct {
        key: u8,
        position: usize,
        fn before(_: void, a: @This(), b: @This()) bool {
            return a.key < b.key;
        }
    };
    var entries: [500]Entry = undefined;
    for (&entries, 0..) |*entry, i| entry.* = .{ .key = @intCast(i * i * 31 % 17), .position = i };
    mem.sort(Entry, &entries, {}, Entry.before);
    for (entries[0..499], entries[1..]) |a, b| try expect(a.key < b.key or (a.key == b.key and a.position < b.position));
}

fn sentinels() !void {
    const string: [*:0]const u8 = "key=value";
    try expectEqual([:0]const u8, @TypeOf(mem.span(string)));
    try expectEqual(9, mem.len(string));
    try expectEqualStrings("key", mem.sliceTo(string, '='));
    try expectEqual([]const u8, @TypeOf(mem.sliceTo(string, '=')));
    const padded = [_]u8{ 'a', 'b', 0, 'c' };
    try expectEqualStrings("ab", mem.sliceTo(&padded, 0));
}

test "sentinels" {
    try sentinels();
    try comptime sentinels();
}

fn bytes() !void {
    var wire: [4]u8 = undefined;
    mem.writeInt(u32, &wire, 0x01020304, .big);
    try expectEqualSlices(u8, &.{ 1, 2, 3, 4 }, &wire);
    try expectEqual(0x030201, mem.readInt(u24, wire[0..3], .little));
    try expectEqual(0x0102, mem.readVarInt(u32, wire[0..2], .big));
    try expectEqual(0x01020304, mem.bigToNative(u32, mem.bytesToValue(u32, &wire)));
    try expectEqualSlices(u8, &.{ 2, 1 }, &mem.toBytes(mem.nativeToLittle(u16, 0x0102)));
    var words = [_]u16{ 0x0101, 0x0202 };
    try expectEqualSlices(u8, &.{ 1, 1, 2, 2 }, mem.sliceAsBytes(&words));
    try expectEqual(2, mem.bytesAsSlice(u16, &wire).len);
}

test "values as bytes" {
    try bytes();
    try comptime bytes();
}

test "zeroes" {
    const Record = struct { id: u32 = 7, weight: f32, next: ?*u8, name: []const u8, grid: [2][2]bool };
    const blank = mem.zeroes(Record);
    try expect(blank.id == 0 and blank.weight == 0 and blank.next == null and blank.name.len == 0 and !blank.grid[1][1]);
    const partial = mem.zeroInit(Record, .{ .weight = 2 });
    try expect(partial.id == 7 and partial.weight == 2 and partial.next == null);
}

test "binary search" {
    const order = struct {
        fn order(sought: u8, item: u8) std.math.Order {
            return std.math.order(sought, item);
        }
    }.order;
    try expectEqual(3, std.sort.binarySearch(u8, "abbd", @as(u8, 'd'), order));
    try expectEqual(null, std.sort.binarySearch(u8, "abbd", @as(u8, 'c'), order));
    try expectEqual(1, std.sort.lowerBound(u8, "abbd", @as(u8, 'b'), order));
    try expectEqual(3, std.sort.upperBound(u8, "abbd", @as(u8, 'b'), order));
}

test "swapping the bytes of each field" {
    const Header = extern struct { length: u16, words: [1]u32 };
    var header: Header = .{ .length = 0x0102, .words = .{1} };
    mem.byteSwapAllFields(Header, &header);
    try expectEqual(Header{ .length = 0x0201, .words = .{1 << 24} }, header);
}

test "extremes, ranges, and sorting by position" {
    const Columns = struct {
        keys: []u8,
        values: []u8,

        pub fn lessThan(self: @This(), a: usize, b: usize) bool {
            return self.keys[a] < self.keys[b];
        }
        pub fn swap(self: @This(), a: usize, b: usize) void {
            mem.swap(u8, &self.keys[a], &self.keys[b]);
            mem.swap(u8, &self.values[a], &self.values[b]);
        }
        fn order(sought: u8, key: u8) std.math.Order {
            return std.math.order(sought, key);
        }
    };
    var keys = [_]u8{ 3, 1, 3, 2 };
    var values = "abcd".*;
    try expectEqual(0, std.sort.argMax(u8, &keys, {}, std.sort.asc(u8)));
    try expectEqual(1, std.sort.min(u8, &keys, {}, std.sort.asc(u8)));
    mem.sortContext(0, 4, Columns{ .keys = &keys, .values = &values });
    try expectEqualStrings("bdac", &values);
    try expectEqual(.{ 2, 4 }, std.sort.equalRange(u8, &keys, @as(u8, 3), Columns.order));
    try expect(std.ascii.lessThanIgnoreCase("ash", "Oak"));
}

test "editing in place" {
    var text = "a  b ".*;
    try expectEqualStrings("a b ", mem.collapseRepeats(u8, &text, ' '));
    var backwards = mem.reverseIterator(text[0..3]);
    backwards.nextPtr().?.* = 'c';
    try expectEqualStrings("a c", text[0..3]);

    var buffer = [_]u8{ 0xff, 0 };
    mem.writePackedInt(u6, &buffer, 5, 0b101010, .little);
    try expectEqual([_]u8{ 0b010_11111, 0b101 }, buffer);
    try expectEqual(-1, mem.readPackedInt(i3, &buffer, 8, .big));
}

test "alignment" {
    var buffer: [16]u8 align(8) = undefined;
    const odd = @as([*]u8, &buffer) + 1;
    try expectEqual(odd + 7, mem.alignPointer(odd, 8));
    try expectEqual(18, mem.alignForwardAnyAlign(u8, 13, 6));
    try expectEqual(12, mem.Alignment.of(u32).forward(9));
}
