//! Expectations for `test` blocks. One that fails prints both values and returns an error; the
//! test runner adds the location.

const math = @import("math.zig");
const mem = @import("mem.zig");
const meta = @import("meta.zig");
const fmt = @import("fmt.zig");
const Writer = @import("Io/Writer.zig");

fn explain(comptime template: []const u8, args: anytype) void {
    if (@inComptime()) @compileError(fmt.comptimePrint(template, args));
    @import("test_runner.zig").clearTrace();
    @import("debug.zig").print(template ++ "\n", args);
}

fn mismatch(expected: anytype, actual: anytype) error{TestExpectedEqual} {
    explain("expected {any}, found {any}", .{ expected, actual });
    return error.TestExpectedEqual;
}

pub fn expect(holds: bool) error{TestUnexpectedResult}!void {
    if (holds) return;
    if (!@inComptime()) explain("expected true, found false", .{});
    return error.TestUnexpectedResult;
}

pub fn expectError(expected: anyerror, outcome: anytype) error{ TestExpectedError, TestUnexpectedError }!void {
    const payload = outcome catch |actual| {
        if (actual == expected) return;
        explain("expected {any}, found {any}", .{ expected, actual });
        return error.TestUnexpectedError;
    };
    explain("expected {any}, found {any}", .{ expected, payload });
    return error.TestExpectedError;
}

/// Pointers and slices are equal when they refer to the same memory.
pub inline fn expectEqual(expected: anytype, actual: anytype) error{TestExpectedEqual}!void {
    return compare(@TypeOf(expected, actual), .shallow, expected, actual);
}

/// Pointers and slices are equal when what they refer to is.
pub inline fn expectEqualDeep(expected: anytype, actual: anytype) error{TestExpectedEqual}!void {
    return compare(@TypeOf(expected, actual), .deep, expected, actual);
}

const Depth = enum { shallow, deep };

fn compare(comptime T: type, comptime depth: Depth, expected: T, actual: T) error{TestExpectedEqual}!void {
    switch (@typeInfo(T)) {
        .void, .null, .undefined => {},
        .@"fn" => if (expected != actual) return mismatch(&expected, &actual),
        .pointer => try comparePointers(T, depth, expected, actual),
        .array => |info| try compareItems(info.child, depth, &expected, &actual),
        .vector => |info| try compare([info.len]info.child, depth, expected, actual),
        .@"struct" => |info| inline for (info.fields) |field| {
            try compare(field.type, depth, @field(expected, field.name), @field(actual, field.name));
        },
        .@"union" => |info| {
            if (info.layout != .auto) return compareOverlays(T, expected, actual);
            try compare(meta.Tag(T), depth, expected, actual);
            switch (expected) {
                inline else => |payload, tag| try compare(@TypeOf(payload), depth, payload, @field(actual, @tagName(tag))),
            }
        },
        .optional => |info| {
            if ((expected == null) != (actual == null)) return mismatch(expected, actual);
            try compare(info.child, depth, expected orelse return, actual orelse return);
        },
        .error_union => |info| {
            const wanted = expected catch return if (!meta.eql(expected, actual)) mismatch(expected, actual);
            try compare(info.payload, depth, wanted, actual catch return mismatch(expected, actual));
        },
        else => if (expected != actual) return mismatch(expected, actual),
    }
}

/// An extern or packed union has no active field, so its bits are compared.
fn compareOverlays(comptime T: type, expected: T, actual: T) error{TestExpectedEqual}!void {
    const Bits = meta.Int(.unsigned, @bitSizeOf(T));
    inline for (meta.fields(T)) |field| {
        if (@bitSizeOf(field.type) != @bitSizeOf(T)) @compileError("cannot compare untagged unions whose fields differ in size: " ++ @typeName(T));
    }
    if (@typeInfo(T).@"union".layout == .@"packed") return compare(Bits, .shallow, @bitCast(expected), @bitCast(actual));
    return compareItems(u8, .shallow, mem.asBytes(&expected), mem.asBytes(&actual));
}

fn comparePointers(comptime T: type, comptime depth: Depth, expected: T, actual: T) error{TestExpectedEqual}!void {
    const info = @typeInfo(T).pointer;
    const can_follow = info.size == .one and @typeInfo(info.child) != .@"fn" and @typeInfo(info.child) != .@"opaque";
    if (depth == .deep and can_follow) return compare(info.child, depth, expected.*, actual.*);
    if (depth == .deep and info.size == .slice) return compareItems(info.child, depth, expected, actual);
    if (meta.eql(expected, actual)) return;
    if (info.size == .slice and expected.ptr == actual.ptr) {
        explain("expected slice len {d}, found {d}", .{ expected.len, actual.len });
    } else {
        const hint = if (info.size == .slice) "; expectEqualSlices compares what slices hold" else "";
        explain("expected {*}, found {*}" ++ hint, .{ expected, actual });
    }
    return error.TestExpectedEqual;
}

const most_shown = 32;

fn compareItems(comptime T: type, comptime depth: Depth, expected: []const T, actual: []const T) error{TestExpectedEqual}!void {
    const shared = @min(expected.len, actual.len);
    const at = for (0..shared) |i| {
        compare(T, depth, expected[i], actual[i]) catch break i;
    } else if (expected.len == actual.len) return else shared;
    if (@max(expected.len, actual.len) <= most_shown) {
        explain("slices differ at index {d}: expected {any}, found {any}", .{ at, expected, actual });
    } else {
        const shown = .{ expected[at..@min(expected.len, at + most_shown)], actual[at..@min(actual.len, at + most_shown)] };
        explain("slices of {d} and {d} items differ from index {d} on: expected {any}, found {any}", .{ expected.len, actual.len, at } ++ shown);
    }
    return error.TestExpectedEqual;
}

pub fn expectEqualSlices(comptime T: type, expected: []const T, actual: []const T) error{TestExpectedEqual}!void {
    return compareItems(T, .shallow, expected, actual);
}

pub fn expectEqualSentinel(comptime T: type, comptime end: T, expected: [:end]const T, actual: [:end]const T) error{TestExpectedEqual}!void {
    try expectEqualSlices(T, expected, actual);
    try compare(T, .shallow, end, expected[expected.len]);
    try compare(T, .shallow, end, actual[actual.len]);
}

pub fn expectEqualStrings(expected: []const u8, actual: []const u8) error{TestExpectedEqual}!void {
    const at = mem.indexOfDiff(u8, expected, actual) orelse return;
    explain("expected \"{s}\", found \"{s}\" (they differ at index {d})", .{ expected, actual, at });
    return error.TestExpectedEqual;
}

pub fn expectStringStartsWith(actual: []const u8, prefix: []const u8) error{TestExpectedStartsWith}!void {
    if (mem.startsWith(u8, actual, prefix)) return;
    explain("expected a string that starts with \"{s}\", found \"{s}\"", .{ prefix, actual });
    return error.TestExpectedStartsWith;
}

pub fn expectStringEndsWith(actual: []const u8, suffix: []const u8) error{TestExpectedEndsWith}!void {
    if (mem.endsWith(u8, actual, suffix)) return;
    explain("expected a string that ends with \"{s}\", found \"{s}\"", .{ suffix, actual });
    return error.TestExpectedEndsWith;
}

/// A writer that holds text of any length against what is expected, and keeps none of it.
const Matcher = struct {
    writer: Writer,
    /// What has yet to come; null once something else has.
    rest: ?[]const u8,

    fn take(w: *Writer, bytes: []const u8) void {
        const self: *Matcher = @fieldParentPtr("writer", w);
        const rest = self.rest orelse return;
        self.rest = if (mem.startsWith(u8, rest, bytes)) rest[bytes.len..] else null;
    }
};

pub fn expectFmt(expected: []const u8, comptime template: []const u8, args: anytype) error{ TestExpectedEqual, WriteFailed }!void {
    var buffer: [64]u8 = undefined;
    var matcher: Matcher = .{ .writer = .{ .buffer = &buffer, .sink = Matcher.take }, .rest = expected };
    try matcher.writer.print(template, args);
    try matcher.writer.flush();
    if (matcher.rest) |rest| if (rest.len == 0) return;
    if (@inComptime()) return expectEqualStrings(expected, fmt.comptimePrint(template, args));
    @import("debug.zig").print("expected \"{s}\", found \"", .{expected});
    explain(template ++ "\"", args);
    return error.TestExpectedEqual;
}

pub inline fn expectApproxEqAbs(expected: anytype, actual: anytype, tolerance: anytype) error{TestExpectedApproxEqAbs}!void {
    const T = @TypeOf(expected, actual, tolerance);
    if (math.approxEqAbs(T, expected, actual, tolerance)) return;
    explainDistance(T, "absolute", expected, actual, tolerance);
    return error.TestExpectedApproxEqAbs;
}

pub inline fn expectApproxEqRel(expected: anytype, actual: anytype, tolerance: anytype) error{TestExpectedApproxEqRel}!void {
    const T = @TypeOf(expected, actual, tolerance);
    if (math.approxEqRel(T, expected, actual, tolerance)) return;
    explainDistance(T, "relative", expected, actual, tolerance);
    return error.TestExpectedApproxEqRel;
}

fn explainDistance(comptime T: type, kind: []const u8, expected: T, actual: T, tolerance: T) void {
    explain("expected {d}, found {d} (outside the {s} tolerance {d})", .{ expected, actual, kind, tolerance });
}

/// Makes the compiler analyse every public declaration of `T`, and so find the tests inside them.
pub fn refAllDecls(comptime T: type) void {
    inline for (comptime meta.declarations(T)) |declaration| _ = &@field(T, declaration.name);
}

pub fn refAllDeclsRecursive(comptime T: type) void {
    inline for (comptime meta.declarations(T)) |declaration| {
        const member = &@field(T, declaration.name);
        if (@TypeOf(member.*) == type) switch (@typeInfo(member.*)) {
            .@"struct", .@"enum", .@"union", .@"opaque" => refAllDeclsRecursive(member.*),
            else => {},
        };
    }
}
