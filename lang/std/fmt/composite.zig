//! Writes enums, structs, unions, arrays and pointers, for `{}` and `{any}`.

const Writer = @import("../Io/Writer.zig");
const Options = @import("options.zig").Options;
const meta = @import("../meta.zig");
const text = @import("text.zig");
const writeValue = @import("value.zig").write;

/// `specifier` is empty or "any".
pub fn write(w: *Writer, comptime specifier: []const u8, options: *const Options, value: anytype, depth: usize) Writer.Error!void {
    const T = @TypeOf(value);
    if (specifier.len == 0 and meta.hasMethod(T, "format")) {
        @compileError("ambiguous format string; specify {f} to call format method, or {any} to skip it");
    }
    switch (@typeInfo(T)) {
        .@"enum" => try writeEnum(w, value),
        .@"struct" => |info| try writeFields(w, options, value, info.is_tuple, depth),
        .@"union" => try writeUnion(w, options, value, depth),
        .vector => |info| try writeList(w, specifier, options, &@as([info.len]info.child, value), depth),
        .array => {
            if (specifier.len == 0) @compileError("cannot format array without a specifier (i.e. {s} or {any})");
            try writeList(w, specifier, options, &value, depth);
        },
        .pointer => try writePointer(w, specifier, options, value, depth),
        else => @compileError("unable to format type '" ++ @typeName(T) ++ "'"),
    }
}

fn writePointer(w: *Writer, comptime specifier: []const u8, options: *const Options, pointer: anytype, depth: usize) Writer.Error!void {
    const info = @typeInfo(@TypeOf(pointer)).pointer;
    if (info.size == .one) switch (@typeInfo(info.child)) {
        .@"enum", .@"struct", .@"union" => return write(w, specifier, options, pointer.*, depth),
        .array => {},
        else => return text.writeAddress(w, pointer),
    };
    if (specifier.len == 0) @compileError("cannot format slice or pointer without a specifier (i.e. {s}, {x}, {*} or {any})");
    if (info.size == .many or info.size == .c) return text.writeAddress(w, pointer);
    try writeList(w, specifier, options, pointer, depth);
}

pub fn writeList(w: *Writer, comptime specifier: []const u8, options: *const Options, items: anytype, depth: usize) Writer.Error!void {
    if (depth == 0) return w.writeAll("{ ... }");
    try w.writeAll("{ ");
    for (items, 0..) |item, i| {
        if (i > 0) try w.writeAll(", ");
        try writeValue(w, specifier, options, item, depth - 1);
    }
    try w.writeAll(" }");
}

fn writeEnum(w: *Writer, value: anytype) Writer.Error!void {
    const name = @import("../enums.zig").tagName(@TypeOf(value), value) orelse return w.print("@enumFromInt({d})", .{value});
    try w.writeByte('.');
    try w.writeAll(name);
}

fn writeUnion(w: *Writer, options: *const Options, value: anytype, depth: usize) Writer.Error!void {
    const info = @typeInfo(@TypeOf(value)).@"union";
    if (info.layout != .auto) return writeFields(w, options, value, false, depth);
    if (info.tag_type == null or depth == 0) return w.writeAll(".{ ... }");
    switch (value) {
        inline else => |payload, tag| {
            try w.writeAll(".{ ." ++ @tagName(tag) ++ " = ");
            try writeValue(w, "any", options, payload, depth - 1);
            try w.writeAll(" }");
        },
    }
}

fn writeFields(w: *Writer, options: *const Options, value: anytype, comptime is_tuple: bool, depth: usize) Writer.Error!void {
    if (depth == 0) return w.writeAll(".{ ... }");
    try w.writeAll(".{");
    inline for (meta.fields(@TypeOf(value)), 0..) |field, i| {
        try w.writeAll(if (i == 0) " " else ", ");
        if (!is_tuple) try w.writeAll("." ++ field.name ++ " = ");
        try writeValue(w, "any", options, @field(value, field.name), depth - 1);
    }
    try w.writeAll(" }");
}
