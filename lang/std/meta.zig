//! Questions about types, and types made from other types.

const builtin = @import("builtin.zig");
const math = @import("math.zig");
const mem = @import("mem.zig");
const Type = builtin.Type;

pub fn Int(comptime signedness: builtin.Signedness, comptime bits: u16) type {
    return @Type(.{ .int = .{ .signedness = signedness, .bits = bits } });
}

pub fn Float(comptime bits: u8) type {
    return @Type(.{ .float = .{ .bits = bits } });
}

pub fn Tuple(comptime types: []const type) type {
    var members: [types.len]Type.StructField = undefined;
    for (&members, types, 0..) |*member, T, i| member.* = .{
        .name = decimal(i),
        .type = T,
        .default_value_ptr = null,
        .is_comptime = false,
        .alignment = @alignOf(T),
    };
    return @Type(.{ .@"struct" = .{ .layout = .auto, .fields = &members, .decls = &.{}, .is_tuple = true } });
}

fn decimal(comptime n: usize) [:0]const u8 {
    return (if (n < 10) "" else decimal(n / 10)) ++ [1:0]u8{'0' + n % 10};
}

pub fn ArgsTuple(comptime Function: type) type {
    const params = @typeInfo(Function).@"fn".params;
    var types: [params.len]type = undefined;
    for (&types, params) |*T, param| T.* = param.type orelse @compileError("cannot create ArgsTuple for function with an 'anytype' parameter");
    const frozen = types;
    return Tuple(&frozen);
}

pub fn Child(comptime T: type) type {
    return switch (@typeInfo(T)) {
        inline .array, .vector, .pointer, .optional => |info| info.child,
        else => @compileError("expected pointer, optional, array or vector type, found '" ++ @typeName(T) ++ "'"),
    };
}

/// The type of `value[i]`, looking through an optional.
pub fn Elem(comptime T: type) type {
    return switch (@typeInfo(T)) {
        .optional => |info| Elem(info.child),
        .pointer => |info| if (info.size == .one) Child(info.child) else info.child,
        else => Child(T),
    };
}

pub inline fn sentinel(comptime T: type) ?Elem(T) {
    return switch (@typeInfo(T)) {
        .array => |info| info.sentinel(),
        .pointer => |info| if (info.size == .one) sentinel(info.child) else info.sentinel(),
        else => @compileError("type '" ++ @typeName(T) ++ "' cannot possibly have a sentinel"),
    };
}

/// For a pointer, optional or not, the alignment of what it points to.
pub fn alignment(comptime T: type) comptime_int {
    return switch (@typeInfo(T)) {
        .pointer => |info| info.alignment,
        .optional => |info| if (@typeInfo(info.child) == .pointer) alignment(info.child) else @alignOf(T),
        else => @alignOf(T),
    };
}

pub fn containerLayout(comptime T: type) Type.ContainerLayout {
    return switch (@typeInfo(T)) {
        inline .@"struct", .@"union" => |info| info.layout,
        else => @compileError("expected struct or union type, found '" ++ @typeName(T) ++ "'"),
    };
}

pub fn declarations(comptime T: type) []const Type.Declaration {
    return switch (@typeInfo(T)) {
        inline .@"struct", .@"union", .@"enum", .@"opaque" => |info| info.decls,
        else => @compileError("expected struct, enum, union or opaque type, found '" ++ @typeName(T) ++ "'"),
    };
}

fn Field(comptime T: type) type {
    return switch (@typeInfo(T)) {
        .@"struct" => Type.StructField,
        .@"union" => Type.UnionField,
        .@"enum" => Type.EnumField,
        .error_set => Type.Error,
        else => @compileError("expected struct, union, error set or enum type, found '" ++ @typeName(T) ++ "'"),
    };
}

pub inline fn fields(comptime T: type) []const Field(T) {
    return switch (@typeInfo(T)) {
        inline .@"struct", .@"union", .@"enum" => |info| info.fields,
        else => |info| info.error_set.?,
    };
}

pub fn fieldInfo(comptime T: type, comptime field: FieldEnum(T)) Field(T) {
    return fields(T)[@intFromEnum(field)];
}

pub fn fieldIndex(comptime T: type, comptime name: []const u8) ?comptime_int {
    for (fields(T), 0..) |field, i| if (mem.eql(u8, field.name, name)) return i;
    return null;
}

pub fn fieldNames(comptime T: type) *const [fields(T).len][:0]const u8 {
    return comptime names: {
        var names: [fields(T).len][:0]const u8 = undefined;
        for (&names, fields(T)) |*name, field| name.* = field.name;
        const frozen = names;
        break :names &frozen;
    };
}

/// Every value of an enum or error set.
pub fn tags(comptime T: type) *const [fields(T).len]T {
    return comptime values: {
        var values: [fields(T).len]T = undefined;
        for (&values, fields(T)) |*value, field| value.* = @field(T, field.name);
        const frozen = values;
        break :values &frozen;
    };
}

/// For a union whose tag numbers its fields from zero, that tag.
pub fn FieldEnum(comptime T: type) type {
    if (@typeInfo(T) == .@"union") if (@typeInfo(T).@"union".tag_type) |Own| {
        for (fields(Own), 0..) |field, i| {
            if (field.value != i) break;
        } else return Own;
    };
    return EnumOfNames(fields(T));
}

pub fn DeclEnum(comptime T: type) type {
    return EnumOfNames(declarations(T));
}

fn EnumOfNames(comptime named: anytype) type {
    var members: [named.len]Type.EnumField = undefined;
    for (&members, named, 0..) |*member, each, i| member.* = .{ .name = each.name, .value = i };
    const Backing = math.IntFittingRange(0, named.len -| 1);
    return @Type(.{ .@"enum" = .{ .tag_type = Backing, .fields = &members, .decls = &.{}, .is_exhaustive = true } });
}

pub fn Tag(comptime T: type) type {
    return switch (@typeInfo(T)) {
        .@"enum" => |info| info.tag_type,
        .@"union" => |info| info.tag_type orelse @compileError(@typeName(T) ++ " has no tag type"),
        else => @compileError("expected enum or union type, found '" ++ @typeName(T) ++ "'"),
    };
}

pub fn activeTag(value: anytype) Tag(@TypeOf(value)) {
    return value;
}

pub fn TagPayloadByName(comptime Union: type, comptime name: []const u8) type {
    return @FieldType(Union, name);
}

pub fn TagPayload(comptime Union: type, comptime tag: Tag(Union)) type {
    return @FieldType(Union, @tagName(tag));
}

pub fn stringToEnum(comptime T: type, name: []const u8) ?T {
    inline for (fields(T)) |field| if (mem.eql(u8, field.name, name)) return @field(T, field.name);
    return null;
}

pub const IntToEnumError = error{InvalidEnumTag};

pub fn intToEnum(comptime T: type, number: anytype) IntToEnumError!T {
    return @import("enums.zig").fromInt(T, number) orelse error.InvalidEnumTag;
}

pub fn isError(outcome: anytype) bool {
    _ = outcome catch return true;
    return false;
}

pub inline fn hasFn(comptime T: type, comptime name: []const u8) bool {
    return switch (@typeInfo(T)) {
        .@"struct", .@"union", .@"enum", .@"opaque" => @hasDecl(T, name) and @typeInfo(@TypeOf(@field(T, name))) == .@"fn",
        else => false,
    };
}

pub inline fn hasMethod(comptime T: type, comptime name: []const u8) bool {
    const info = @typeInfo(T);
    return hasFn(if (info == .pointer and info.pointer.size == .one) info.pointer.child else T, name);
}

/// Compares part by part, without following pointers.
pub fn eql(a: anytype, b: @TypeOf(a)) bool {
    switch (@typeInfo(@TypeOf(a))) {
        .@"struct" => |info| {
            if (info.layout == .@"packed") return a == b;
            inline for (info.fields) |field| if (!eql(@field(a, field.name), @field(b, field.name))) return false;
        },
        .@"union" => return @intFromEnum(a) == @intFromEnum(b) and switch (a) {
            inline else => |payload, tag| eql(payload, @field(b, @tagName(tag))),
        },
        .array => for (a, b) |x, y| {
            if (!eql(x, y)) return false;
        },
        .vector => return @reduce(.And, a == b),
        .optional => return eql(a orelse return b == null, b orelse return false),
        .error_union => {
            const payload = a catch |a_error| return if (b) |_| false else |b_error| a_error == b_error;
            return eql(payload, b catch return false);
        },
        .pointer => |info| return if (info.size == .slice) a.ptr == b.ptr and a.len == b.len else a == b,
        else => return a == b,
    }
    return true;
}

/// Whether equal values of `T` always have equal bytes.
pub inline fn hasUniqueRepresentation(comptime T: type) bool {
    return switch (@typeInfo(T)) {
        .bool, .@"enum", .error_set, .@"fn" => true,
        .int => @bitSizeOf(T) == 8 * @sizeOf(T),
        .pointer => |info| info.size != .slice,
        .optional => |info| @typeInfo(info.child) == .pointer and @sizeOf(T) == @sizeOf(usize),
        inline .array, .vector => |info| hasUniqueRepresentation(info.child) and @sizeOf(T) == info.len * @sizeOf(info.child),
        .@"struct" => |info| comptime filled: {
            if (info.layout == .@"packed") break :filled @bitSizeOf(T) == 8 * @sizeOf(T);
            var size = 0;
            for (info.fields) |field| {
                if (field.is_comptime) continue;
                if (!hasUniqueRepresentation(field.type)) break :filled false;
                size += @sizeOf(field.type);
            }
            break :filled size == @sizeOf(T);
        },
        else => false,
    };
}
