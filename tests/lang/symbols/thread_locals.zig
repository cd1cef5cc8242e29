//! Thread-locals under each qualifier. Zig 0.15.2 (-fllvm -lc) exits 0.
const assert = @import("std").debug.assert;

const Pair = struct { low: u8 = 1, high: u64 = 2 };

threadlocal var wide: u32 align(64) = 1;
threadlocal var page: [3]u8 align(4096) = @splat(0);
threadlocal var narrow: u64 align(1) = 5;
threadlocal var pair: Pair align(32) = .{};
threadlocal var maybe: ?u16 align(16) = null;
export threadlocal var shared: [2]u32 align(128) = .{ 7, 8 };
export threadlocal var named: u32 align(16) = 9;

const imported = struct {
    extern threadlocal var shared: u32 align(128);
};

extern fn pthread_create(*usize, ?*anyopaque, *const fn (?*anyopaque) callconv(.c) ?*anyopaque, ?*anyopaque) c_int;
extern fn pthread_join(usize, ?*?*anyopaque) c_int;

noinline fn isAligned(pointer: anytype, alignment: usize) bool {
    var address = @intFromPtr(pointer);
    return @as(*volatile usize, &address).* % alignment == 0;
}

/// Finds the first values, whatever another thread has done to its own.
fn change(_: ?*anyopaque) callconv(.c) ?*anyopaque {
    assert(isAligned(&wide, 64) and isAligned(&page, 4096) and isAligned(&pair, 32));
    assert(isAligned(&maybe, 16) and isAligned(&shared, 128));
    wide += 1;
    narrow += wide;
    page[wide] += 3;
    pair.high += pair.low;
    assert(maybe == null);
    maybe = 4;
    maybe.? += 1;
    imported.shared += 10;
    @as(*volatile u32, &shared[1]).* += 1;
    @extern(*u32, .{ .name = "named", .is_thread_local = true }).* += 1;
    const holder = .{ .both = @extern(*[2]u32, .{ .name = "shared", .is_thread_local = true }) };
    assert(wide == 2 and narrow == 7 and page[2] == 3 and pair.high == 3 and maybe == 5);
    assert(holder.both[0] == 17 and holder.both[1] == 9 and named == 10);
    return null;
}

pub fn main() void {
    _ = change(null);
    var thread: usize = undefined;
    assert(pthread_create(&thread, null, change, null) == 0);
    assert(pthread_join(thread, null) == 0);
}
