//! `std.meta` and the passing side of `std.testing`. Zig 0.15.2's own library passes these tests too.
const std = @import("std");
const meta = std.meta;
const testing = std.testing;
const expect = testing.expect;
const expectEqual = testing.expectEqual;

const Wood = enum(u8) { oak = 3, ash };
const Joint = union(enum) { glued, pegged: u8, wedged: ?[2]u16 };
const Board = struct {
    wood: Wood,
    joint: Joint,
    pub const standard = 18;
    pub fn plane(_: Board) void {}
};

test "types from types" {
    try expect(meta.Int(.signed, 9) == i9 and meta.Child(?u8) == u8 and meta.Elem(*[2]u16) == u16);
    try expect(meta.Tag(Wood) == u8 and meta.FieldEnum(Joint) == meta.Tag(Joint));
    try expectEqual(1, @intFromEnum(meta.FieldEnum(Board).joint));
    try expect(meta.Tuple(&.{ u8, bool }) == struct { u8, bool });
    try expect(meta.ArgsTuple(fn (u8, f32) void) == struct { u8, f32 });
    try expectEqual(0, meta.sentinel(*const [2:0]u8));
}

test "fields and declarations" {
    try expectEqual(2, meta.fields(Board).len);
    try expectEqual(1, meta.fieldIndex(Board, "joint"));
    try expectEqual(Wood, meta.fieldInfo(Board, .wood).type);
    try testing.expectEqualStrings("ash", meta.fieldNames(Wood)[1]);
    try testing.expectEqualSlices(Wood, &.{ .oak, .ash }, meta.tags(Wood));
    try expect(meta.hasMethod(*Board, "plane") and !meta.hasFn(Board, "standard") and !meta.hasFn(u8, "plane"));
    testing.refAllDeclsRecursive(Board);
}

fn values() !void {
    try expectEqual(.ash, meta.stringToEnum(Wood, "ash"));
    try expectEqual(null, meta.stringToEnum(Wood, "elm"));
    try expectEqual(.ash, try meta.intToEnum(Wood, 4));
    try testing.expectError(error.InvalidEnumTag, meta.intToEnum(Wood, @as(u32, 5)));
    const board: Board = .{ .wood = .oak, .joint = .{ .wedged = .{ 1, 2 } } };
    var other = board;
    try expect(meta.eql(board, other) and meta.activeTag(board.joint) == .wedged);
    try expectEqual(board, other);
    try testing.expectEqualDeep(&board, &other);
    other.joint.wedged.?[1] = 3;
    try expect(!meta.eql(board, other));
    other.joint = .glued;
    try expect(!meta.eql(board, other));
    try expectEqual(@as(anyerror!u8, error.Split), @as(anyerror!u8, error.Split));
}

test "values" {
    try values();
    try comptime values();
}

test "the builtin module" {
    const builtin = @import("builtin");
    const first_byte = @as([2]u8, @bitCast(@as(u16, 1)))[0];
    try expect(builtin.is_test);
    try expectEqual(first_byte == 1, builtin.cpu.arch.endian() == .little);
    try expectEqual(@bitSizeOf(usize), builtin.target.ptrBitWidth());
}

test "unique representations" {
    try expect(meta.hasUniqueRepresentation(struct { a: u32, b: [2]u16 }));
    try expect(!meta.hasUniqueRepresentation(extern struct { a: u32, b: u8 }) and !meta.hasUniqueRepresentation(f32));
}

test "enums" {
    const Open = enum(u8) { ash, _ };
    try std.testing.expectEqualSlices(Wood, &.{ .oak, .ash }, std.enums.values(Wood));
    try expect(std.enums.fromInt(Wood, 3) == .oak and std.enums.fromInt(Wood, -1) == null);
    try expect(std.enums.tagName(Open, @enumFromInt(3)) == null);
}

test "untagged unions compare by their bits" {
    const Word = packed union { unsigned: u8, signed: i8 };
    const Holder = packed struct { word: Word };
    try expect(std.meta.eql(Holder{ .word = .{ .signed = -1 } }, Holder{ .word = .{ .unsigned = 255 } }));
    try expectEqual(Word{ .signed = -1 }, Word{ .unsigned = 255 });
}
