//! `std.unicode` and `std.StaticStringMap`. Zig 0.15.2's own library passes these tests too.
const std = @import("std");
const unicode = std.unicode;
const expect = std.testing.expect;
const expectEqual = std.testing.expectEqual;
const expectEqualStrings = std.testing.expectEqualStrings;
const expectError = std.testing.expectError;

test "code points of each length go there and back" {
    var iterator = unicode.Utf8View.initComptime("aé€😀").iterator();
    try expectEqualStrings("aé", iterator.peek(2));
    for ([_]u21{ 'a', 0xe9, 0x20ac, 0x1f600 }) |code| {
        var bytes: [4]u8 = undefined;
        try expectEqualStrings(iterator.peek(1), bytes[0..try unicode.utf8Encode(code, &bytes)]);
        try expectEqual(code, iterator.nextCodepoint());
    }
    try expectEqual(null, iterator.nextCodepoint());
}

test "invalid UTF-8" {
    try expectError(error.Utf8InvalidStartByte, unicode.utf8CountCodepoints("\x80"));
    try expectError(error.TruncatedInput, unicode.utf8CountCodepoints("\xe2\x82"));
    try expectError(error.Utf8ExpectedContinuation, unicode.utf8CountCodepoints("\xc3a"));
    try expectError(error.Utf8OverlongEncoding, unicode.utf8CountCodepoints("\xc0\x80"));
    try expectError(error.Utf8EncodesSurrogateHalf, unicode.utf8CountCodepoints("\xed\xa0\x80"));
    try expectError(error.Utf8CodepointTooLarge, unicode.utf8CountCodepoints("\xf4\x90\x80\x80"));
}

test "a table of keywords" {
    const Keyword = enum { in, int, @"if" };
    const keywords = std.StaticStringMap(Keyword).initComptime(.{ .{ "int", .int }, .{ "in", .in }, .{ "if", .@"if" } });
    try expectEqual(.@"if", keywords.get("if"));
    try expectEqual(null, comptime keywords.get("is"));
    try expectEqual(.int, keywords.getLongestPrefix("integer").?.value);
    try expectEqualStrings("int", keywords.keys()[2]);

    const Set = std.StaticStringMapWithEql(void, std.static_string_map.eqlAsciiIgnoreCase);
    try expect(Set.initComptime(.{.{"Oak"}}).has("oAK") and !Set.initComptime(.{}).has(""));
}
