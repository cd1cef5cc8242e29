//! Writes one value as its specifier asks, choosing by its type.

const Writer = @import("../Io/Writer.zig");
const Options = @import("options.zig").Options;
const Case = @import("options.zig").Case;
const Mode = @import("options.zig").Number.Mode;
const composite = @import("composite.zig");
const float = @import("float.zig");
const integer = @import("integer.zig");
const quantity = @import("quantity.zig");
const text = @import("text.zig");

/// Composite values nested deeper than this are shown as `...`.
pub const max_depth = 3;

pub fn write(w: *Writer, comptime specifier: []const u8, options: *const Options, value: anytype, depth: usize) Writer.Error!void {
    if (specifier.len > 1) {
        if (comptime is(specifier, "Bi")) return quantity.writeSize(w, value, true, options);
        if (comptime is(specifier, "b64")) return text.writeBase64(w, text.bytesOf(specifier, &value));
    }
    if (specifier.len != 1) return writeDefault(w, specifier, options, value, depth);
    return switch (specifier[0]) {
        's' => options.writePadded(w, text.bytesOf(specifier, &value)),
        'd', 'b', 'o', 'x', 'X', 'e', 'E' => writeNumber(w, specifier, options, value, depth),
        'c' => options.writePadded(w, &[1]u8{value}),
        'u' => text.writeCodePoint(w, value),
        't' => options.writePadded(w, if (@typeInfo(@TypeOf(value)) == .error_set) @errorName(value) else @tagName(value)),
        'B' => quantity.writeSize(w, value, false, options),
        'D' => quantity.writeDuration(w, value < 0, @abs(value), options),
        'f' => value.format(w),
        '*' => text.writeAddress(w, value),
        else => writeDefault(w, specifier, options, value, depth),
    };
}

fn is(comptime specifier: []const u8, comptime word: []const u8) bool {
    if (specifier.len != word.len) return false;
    return for (specifier, word) |a, b| {
        if (a != b) break false;
    } else true;
}

fn writeNumber(w: *Writer, comptime specifier: []const u8, options: *const Options, value: anytype, depth: usize) Writer.Error!void {
    const T = @TypeOf(value);
    const letter = specifier[0];
    const case: Case = if (letter == 'X' or letter == 'E') .upper else .lower;
    const mode: Mode = switch (letter) {
        'b' => .binary,
        'o' => .octal,
        'd' => .decimal,
        'x', 'X' => .hex,
        else => .scientific,
    };
    return switch (@typeInfo(T)) {
        .int => integer.write(w, value, comptime mode.base() orelse refuse(specifier, T), case, options),
        .comptime_int => options.writePadded(w, comptime integer.literalDigits(value, mode.base() orelse refuse(specifier, T), case)),
        .@"struct" => if (@hasDecl(T, "formatNumber")) value.formatNumber(w, options.toNumber(mode, case)) else refuse(specifier, T),
        .@"enum" => writeNumber(w, specifier, options, @intFromEnum(value), depth),
        .float, .comptime_float => switch (mode) {
            .scientific => float.write(w, value, .scientific, options),
            .decimal => float.write(w, value, .decimal, options),
            .hex => float.write(w, value, if (case == .upper) .upper_hex else .lower_hex, options),
            else => refuse(specifier, T),
        },
        .vector => |info| composite.writeList(w, specifier, options, &@as([info.len]info.child, value), depth),
        .pointer, .array => if (mode == .hex) text.writeHex(w, text.bytesOf(specifier, &value), case) else refuse(specifier, T),
        else => refuse(specifier, T),
    };
}

/// Serves `{}`, `{any}`, and the prefixes `?` and `!`.
fn writeDefault(w: *Writer, comptime specifier: []const u8, options: *const Options, value: anytype, depth: usize) Writer.Error!void {
    const T = @TypeOf(value);
    const info = @typeInfo(T);
    const is_any = specifier.len > 1 and comptime is(specifier, "any");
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
        .int => try integer.write(w, value, 10, .lower, options),
        .comptime_int => try options.writePadded(w, comptime integer.literalDigits(value, 10, .lower)),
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
