//! `@typeInfo`, `@Type` and the other questions about types.
const std = @import("std");
const both = @import("support.zig").both;
const hide = @import("support.zig").hide;
const expect = std.testing.expect;
const expectEqual = std.testing.expectEqual;
const expectEqualStrings = std.testing.expectEqualStrings;

const Sample = struct {
    id: u32 = 7,
    name: [:0]const u8 align(16),
    pub const shown = 1;
    const hidden = 2;
    pub fn method(_: Sample, _: anytype) void {}
};
test "describing scalars and pointers" {
    try expectEqual(std.builtin.Type.Int{ .signedness = .signed, .bits = 9 }, @typeInfo(i9).int);
    try expect(@typeInfo(f64).float.bits == 64 and @typeInfo(void) == .void and @typeInfo(@TypeOf(.a)) == .enum_literal);
    const pointer = @typeInfo([*:5]align(2) const volatile u32).pointer;
    try expect(pointer.size == .many and pointer.is_const and pointer.is_volatile and pointer.alignment == 2 and pointer.sentinel() == 5);
    try expect(@typeInfo([3]u8).array.sentinel() == null and @typeInfo(@Vector(4, u8)).vector.len == 4);
    try expect(@typeInfo(anyerror).error_set == null and @typeInfo(anyerror!u8).error_union.payload == u8);
}
test "describing containers and functions" {
    const info = @typeInfo(Sample).@"struct";
    try expect(info.layout == .auto and !info.is_tuple and info.fields.len == 2 and info.decls.len == 2);
    try expect(info.fields[0].defaultValue() == 7 and info.fields[1].default_value_ptr == null and info.fields[1].alignment == 16);
    try expectEqualStrings("method", info.decls[1].name);
    const choice = @typeInfo(union(enum(u4)) { a: u8 = 3, b }).@"union";
    try expect(choice.fields[1].type == void and @typeInfo(choice.tag_type.?).@"enum".fields[1].value == 4);
    const function = @typeInfo(@TypeOf(Sample.method)).@"fn";
    try expect(function.is_generic and function.params[0].type == Sample and function.params[1].type == null);
    try expect(@typeInfo(fn (noalias *u8, ...) callconv(.c) u8).@"fn".is_var_args);
    try expectEqual(u9, @typeInfo(packed struct { a: u8, b: bool }).@"struct".backing_integer.?);
}
test "@Type undoes @typeInfo" {
    inline for (.{ type, void, bool, noreturn, u0, i77, f32, comptime_int, *const u8, [:0]u8, [*c]u8, *align(1) u32, *allowzero volatile u8, [2:1]u8, ?u8, anyerror!u8, error{ A, B }, @Vector(2, f32), fn (u8) void, struct { u8, bool }, @TypeOf(null) }) |T| {
        try expect(@Type(@typeInfo(T)) == T);
    }
}
fn Optionals(comptime T: type) type {
    var fields = @typeInfo(T).@"struct".fields[0..].*;
    for (&fields) |*field| {
        field.type = ?field.type;
        field.default_value_ptr = &@as(field.type, null);
        field.alignment = @alignOf(field.type);
    }
    return @Type(.{ .@"struct" = .{ .layout = .auto, .fields = &fields, .decls = &.{}, .is_tuple = false } });
}
const Tag = @Type(.{ .@"enum" = .{ .tag_type = u8, .fields = &.{ .{ .name = "a", .value = 4 }, .{ .name = "b", .value = 8 } }, .decls = &.{}, .is_exhaustive = true } });
const Made = @Type(.{ .@"union" = .{ .layout = .auto, .tag_type = Tag, .fields = &.{ .{ .name = "a", .type = u16, .alignment = 2 }, .{ .name = "b", .type = void, .alignment = 1 } }, .decls = &.{} } });
const Flags = @Type(.{ .@"struct" = .{ .layout = .@"packed", .fields = &.{
    .{ .name = "on", .type = bool, .default_value_ptr = &true, .is_comptime = false, .alignment = 0 },
    .{ .name = "level", .type = u3, .default_value_ptr = null, .is_comptime = false, .alignment = 0 },
}, .decls = &.{}, .is_tuple = false } });
fn madeTypes() !void {
    var patch: Optionals(Sample) = .{};
    patch.id = 3;
    try expect(patch.id == 3 and patch.name == null);
    const made = hide(Made, .{ .a = 5 });
    try expect(made.a == 5 and @intFromEnum(made) == 4);
    try expectEqualStrings("b", @tagName(hide(Tag, .b)));
    try expectEqual(0b1011, @as(u4, @bitCast(hide(Flags, .{ .level = 5 }))));
}
test madeTypes {
    try both(madeTypes);
}

test "asking for members" {
    try expect(@hasField(Sample, "id") and !@hasField(Sample, "shown") and @hasField(Tag, "a") and @hasField(struct { u8 }, "0"));
    try expect(@hasDecl(Sample, "hidden") and !@hasDecl(Sample, "id") and !@hasDecl(std.mem, "missing"));
    try expect(@FieldType(Made, "a") == u16 and @field(Sample, "sho" ++ "wn") == 1 and @field(Tag, "b") == .b);
    try expectEqual(error.Named, @field(anyerror, "Named"));
}
fn Pair(comptime T: type, comptime n: u8) type {
    return struct {
        items: [n]T,
        const Inner = enum { x };
    };
}
test "names of types" {
    try expectEqualStrings("?*const [3:0]u8", @typeName(?*const [3:0]u8));
    try expectEqualStrings("[]align(1) volatile u32", @typeName([]align(1) volatile u32));
    try expectEqualStrings("[*:0]const c_int", @typeName([*:0]const c_int));
    try expectEqualStrings("error{Only}!usize", @typeName(error{Only}!usize));
    try expectEqualStrings("*const fn (u8, bool) void", @typeName(*const fn (u8, bool) void));
    try expectEqualStrings("@Vector(4, f32)", @typeName(@Vector(4, f32)));
    try expectEqualStrings("struct { u8, i16 }", @typeName(struct { u8, i16 }));
    try expect(std.mem.endsWith(u8, @typeName(Sample), "reflection.Sample"));
    try expect(std.mem.endsWith(u8, @typeName(Pair(u8, 3)), "reflection.Pair(u8,3)"));
    try expect(std.mem.endsWith(u8, @typeName(Pair(?u8, 1).Inner), "reflection.Pair(?u8,1).Inner"));
}
test "sizes" {
    try expect(@sizeOf(u24) == 4 and @bitSizeOf(u24) == 24 and @sizeOf(bool) == 1 and @bitSizeOf(bool) == 1);
    try expect(@sizeOf([3]u16) == 6 and @sizeOf([]u8) == 2 * @sizeOf(usize) and @sizeOf(anyerror) == 2);
    try expect(@sizeOf(comptime_int) == 0 and @sizeOf(type) == 0 and @alignOf(u8) == 1 and @bitSizeOf([2]u16) == 32);
}

fn Single(comptime _: u8, comptime value: u8) type {
    return @Type(.{ .@"enum" = .{ .tag_type = u8, .fields = &.{.{ .name = "a", .value = value }}, .decls = &.{}, .is_exhaustive = true } });
}
test "one @Type makes one type of one description" {
    try expect(Single(1, 7) == Single(2, 7));
    try expect(Single(1, 7) != Single(1, 8));
}

test "types of what is never run" {
    const slice: []align(16) const u8 = undefined;
    try expectEqual(*align(16) const u8, @TypeOf(&slice[0]));
    try expectEqual(std.meta.Int(.unsigned, @bitSizeOf(isize)), @TypeOf(@abs(@as(isize, 1))));
    try std.testing.expectEqualStrings("error{Ash,Oak,Yew}", @typeName(error{ Yew, Ash, Oak }));
}
