//! Writes one value as its specifier asks, choosing by its type.

const Writer = @import("../Writer.zig");
const Options = @import("options.zig").Options;
const Case = @import("options.zig").Case;
const composite = @import("composite.zig");
const float = @import("float.zig");
const integer = @import("integer.zig");
const text = @import("text.zig");

/// Composite values nested deeper than this are shown as `...`.
pub const max_depth = 3;

pub fn write(w: *Writer, comptime specifier: []const u8, options: *const Options, value: anytype, depth: usize) Writer.Error!void {
    if (specifier.len != 1) return writeDefault(w, specifier, options, value, depth);
    return switch (specifier[0]) {
        's' => options.writePadded(w, text.bytesOf(specifier, &value)),
        'd', 'b', 'o', 'x', 'X', 'e', 'E' => writeNumber(w, specifier, options, value, depth),
        'c' => options.writePadded(w, &[1]u8{value}),
        'u' => text.writeCodePoint(w, value),
        't' => options.writePadded(w, if (@typeInfo(@TypeOf(value)) == .error_set) @errorName(value) else @tagName(value)),
        'f' => value.format(w),
        '*' => text.writeAddress(w, value),
        else => writeDefault(w, specifier, options, value, depth),
    };
}

fn writeNumber(w: *Writer, comptime specifier: []const u8, options: *const Options, value: anytype, depth: usize) Writer.Error!void {
    const T = @TypeOf(value);
    const letter = specifier[0];
    const case: Case = if (letter == 'X') .upper else .lower;
    const base = switch (letter) {
        'b' => 2,
        'o' => 8,
        'd' => 10,
        'x', 'X' => 16,
        else => 0,
    };
    return switch (@typeInfo(T)) {
        .int, .comptime_int => if (base == 0) refuse(specifier, T) else integer.write(w, value, base, case, options),
        .@"enum" => writeNumber(w, specifier, options, @intFromEnum(value), depth),
        .float, .comptime_float => switch (base) {
            0 => float.write(w, value, .scientific, options),
            10 => float.write(w, value, .decimal, options),
            16 => float.write(w, value, if (case == .upper) .upper_hex else .lower_hex, options),
            else => refuse(specifier, T),
        },
        .vector => |info| composite.writeList(w, specifier, options, &@as([info.len]info.child, value), depth),
        .pointer, .array => if (base == 16) text.writeHex(w, text.bytesOf(specifier, &value), case) else refuse(specifier, T),
        else => refuse(specifier, T),
    };
}

/// Serves `{}`, `{any}`, and the prefixes `?` and `!`.
fn writeDefault(w: *Writer, comptime specifier: []const u8, options: *const Options, value: anytype, depth: usize) Writer.Error!void {
    const T = @TypeOf(value);
    const info = @typeInfo(T);
    const is_any = specifier.len == 3 and specifier[0] == 'a' and specifier[1] == 'n' and specifier[2] == 'y';
    if (info == .optional or info == .error_union) {
        const prefix = if (info == .optional) "?" else "!";
        if (!is_any and (specifier.len == 0 or specifier[0] != prefix[0])) {
            @compileError("cannot print " ++ @typeName(T) ++ " without a specifier (i.e. {" ++ prefix ++ "} or {any})");
        }
        const inner = if (is_any) specifier else specifier[1..];
        if (info == .optional) return write(w, inner, options, value orelse return options.writePadded(w, "null"), depth);
        return write(w, inner, options, value catch |err| return write(w, "", options, err, depth), depth);
    }
    if (specifier.len != 0 and !is_any) refuse(specifier, T);
    switch (info) {
        .int, .comptime_int => try integer.write(w, value, 10, .lower, options),
        .float, .comptime_float => try float.write(w, value, .decimal, options),
        .bool => try options.writePadded(w, if (value) "true" else "false"),
        .void => try options.writePadded(w, "void"),
        .null => try options.writePadded(w, "null"),
        .type => try options.writePadded(w, @typeName(value)),
        .enum_literal => try w.writeAll("." ++ @tagName(value)),
        .error_set => {
            try w.writeAll("error.");
            try w.writeAll(@errorName(value));
        },
        else => try composite.write(w, specifier, options, value, depth),
    }
}

pub fn refuse(comptime specifier: []const u8, comptime T: type) noreturn {
    @compileError("invalid format string '" ++ specifier ++ "' for type '" ++ @typeName(T) ++ "'");
}
