//! Values whose every part is zero, for C interfaces.

const asBytes = @import("bytes.zig").asBytes;

pub fn zeroes(comptime T: type) T {
    switch (@typeInfo(T)) {
        .int, .float, .comptime_int, .comptime_float => return 0,
        .bool => return false,
        .void => return {},
        .optional, .null => return null,
        .@"enum" => return @enumFromInt(0),
        inline .array, .vector => |info| return @splat(zeroes(info.child)),
        .pointer => |info| return switch (info.size) {
            .c => null,
            .slice => if (info.sentinel()) |end| &[0:end]info.child{} else &.{},
            .one, .many => if (info.is_allowzero) @ptrFromInt(0) else @compileError("only nullable and allowzero pointers can be set to zero"),
        },
        .@"struct" => |info| {
            var result: T = undefined;
            if (info.layout == .@"extern" and !@inComptime()) @memset(asBytes(&result), 0);
            inline for (info.fields) |field| {
                if (!field.is_comptime) @field(result, field.name) = zeroes(field.type);
            }
            return result;
        },
        .@"union" => |info| {
            if (info.layout == .auto) @compileError("cannot set a " ++ @typeName(T) ++ " to zero");
            var result: T = undefined;
            @memset(asBytes(&result), 0);
            return result;
        },
        else => @compileError("cannot set a " ++ @typeName(T) ++ " to zero"),
    }
}

/// Fields that `given` leaves out take their default value, or else zero.
pub fn zeroInit(comptime T: type, given: anytype) T {
    const Given = @TypeOf(given);
    const given_info = @typeInfo(Given).@"struct";
    if (!given_info.is_tuple) inline for (given_info.fields) |field| {
        if (!@hasField(T, field.name)) @compileError("no field named '" ++ field.name ++ "' in " ++ @typeName(T));
    };
    var result: T = undefined;
    inline for (@typeInfo(T).@"struct".fields, 0..) |field, i| {
        if (field.is_comptime) continue;
        const is_struct = @typeInfo(field.type) == .@"struct";
        @field(result, field.name) = if (given_info.is_tuple and i < given_info.fields.len)
            given[i]
        else if (@hasField(Given, field.name))
            if (is_struct) zeroInit(field.type, @field(given, field.name)) else @field(given, field.name)
        else
            field.defaultValue() orelse if (is_struct) zeroInit(field.type, .{}) else zeroes(field.type);
    }
    return result;
}
