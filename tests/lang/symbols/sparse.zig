//! Large constants that are mostly undefined, in each place where one can be used.
//! Zig 0.15.2 (-lc) exits 0.
const assert = @import("std").debug.assert;

const size = 128 << 10;

const Buffer = struct {
    length: u32 = 1,
    name: []const u8 = "buffer",
    owner: *u8 = undefined,
    bytes: [size]u8 = undefined,
    limit: ?bool = null,

    const empty: Buffer = .{};

    fn isFresh(buffer: *const Buffer) bool {
        return buffer.length == 1 and buffer.name.len == 6 and buffer.limit == null;
    }
};
const Outer = struct { first: Buffer = .{}, last: ?Buffer = .{}, none: ?Buffer = null };
const Plain = extern struct { bytes: [size]u8 = undefined, mark: u8 = 7 };
const Choice = union(enum) { large: Buffer, small: u8, nothing };
const Links = struct { count: u32 = 0, items: [size]*u8 = undefined };

const text = made: {
    var bytes: [size:0]u8 = undefined;
    bytes[1] = 'b';
    break :made bytes;
};

var global: Outer = .{};
var pool: [4]Buffer = @splat(.{});
var links: Links = .{};
var loose: [size]*u8 = undefined;
var byte: u8 = 0;

extern fn malloc(usize) *align(16) anyopaque;
extern fn free(?*anyopaque) void;
var last_stored: ?*anyopaque = null;

noinline fn make(comptime T: type, comptime value: T) T {
    return value;
}

noinline fn attempt(fails: bool) !Buffer {
    if (fails) return error.Refused;
    return .{};
}

noinline fn takes(outer: Choice) bool {
    return outer.large.isFresh();
}

/// Stores over memory in which no byte is right by chance. It lasts until the next call.
noinline fn stored(comptime T: type, comptime value: T, old: u8) *T {
    free(last_stored);
    const place: *T = @ptrCast(malloc(@sizeOf(T)));
    last_stored = @ptrCast(place);
    @memset(@as([*]u8, @ptrCast(place))[0..@sizeOf(T)], old);
    place.* = value;
    return place;
}

fn isWhole(outer: *const Outer) bool {
    return outer.first.isFresh() and outer.last.?.isFresh() and outer.none == null;
}

fn checkStores(old: u8) void {
    assert(stored(Buffer, .empty, old).isFresh() and isWhole(stored(Outer, .{}, old)));
    assert(stored(Plain, .{}, old).mark == 7 and stored(?Links, .{}, old).*.?.count == 0);
    assert(stored(Choice, .{ .small = 3 }, old).small == 3);
    assert(stored(Choice, .nothing, old).* == .nothing);
    assert(stored(?Choice, .{ .large = .{} }, old).*.?.large.isFresh());
    assert(stored(anyerror!Buffer, error.Refused, old).* == error.Refused);
    assert(stored(?anyerror!Links, @as(anyerror!Links, error.Refused), old).* != null);
    assert((stored(anyerror!Plain, .{}, old).* catch unreachable).mark == 7);
    assert(stored([3]Buffer, @splat(.{}), old)[2].isFresh());
    assert(stored([2]Plain, .{ .{}, .{ .mark = 8 } }, old)[1].mark == 8);
    const copy = stored([size:0]u8, text, old);
    assert(copy[1] == 'b' and copy[size] == 0);
}

fn checkResults() void {
    assert(make(Buffer, .{}).isFresh() and isWhole(&make(Outer, .{})));
    assert(make(?Buffer, null) == null and make(Choice, .{ .small = 4 }).small == 4);
    assert(attempt(true) == error.Refused and (attempt(false) catch unreachable).isFresh());
    assert(takes(.{ .large = .{} }));
}

pub fn main() void {
    defer free(last_stored);
    assert(isWhole(&global) and pool[0].isFresh() and pool[3].isFresh());
    global.first.bytes[size - 1] = 1;
    loose[links.count] = &byte;
    const wrapped: ?Links = links;
    assert(wrapped != null);
    var local = Buffer{};
    local.bytes[0] = 0;
    assert(local.isFresh());
    for ([_]u8{ 0, 1, 2, 0xff }) |old| checkStores(old);
    checkResults();
}
