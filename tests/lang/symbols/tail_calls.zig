//! Tail calls that pass aggregates on, too deep for a stack that grows.
//! Each gives what the same call gives when it is an ordinary one.
const assert = @import("std").debug.assert;

const Wide = struct { a: u64, b: u64, c: u64 };
const Choice = union(enum) { wide: Wide, none };
const depth = 3_000_000;

noinline fn whole(wide: Wide, turns: u64) u64 {
    return if (turns == 0) wide.c else @call(.always_tail, whole, .{ wide, turns - 1 });
}

noinline fn renamed(items: [5]u32, text: []const u8, turns: u64) u64 {
    if (turns == 0) return items[text.len];
    const same = items;
    return @call(.always_tail, renamed, .{ same, text, turns - 1 });
}

noinline fn exchanged(left: Wide, right: Wide, turns: u64) Wide {
    if (turns == 0) return left;
    return @call(.always_tail, exchanged, .{ right, left, turns - 1 });
}

noinline fn inspected(choice: Choice, maybe: ?Wide, turns: u64) u64 {
    if (turns < choice.wide.a) return maybe.?.b;
    return @call(.always_tail, inspected, .{ choice, maybe, turns - 1 });
}

noinline fn generic(comptime T: type, value: T, turns: u64) T {
    return if (turns == 0) value else @call(.always_tail, generic, .{ T, value, turns - 1 });
}

noinline fn remade(wide: Wide, turns: u64) Wide {
    if (turns == 0) return wide;
    return @call(.always_tail, remade, .{ Wide{ .a = wide.b, .b = wide.a, .c = wide.c + 1 }, turns - 1 });
}

const Foreign = extern struct { a: u64, b: u64, c: u64 };

noinline fn foreign(left: Foreign, right: Foreign, turns: u64) callconv(.c) u64 {
    if (turns < left.a) return right.c;
    return @call(.always_tail, foreign, .{ left, right, turns - 1 });
}

fn returnAddress() usize {
    return @returnAddress();
}

noinline fn isNeverInlined() bool {
    return @call(.never_inline, returnAddress, .{}) != @returnAddress();
}

pub fn main() void {
    var first: Wide = .{ .a = 1, .b = 2, .c = 3 };
    _ = &first;
    assert(whole(first, depth) == 3);
    assert(renamed(.{ 1, 2, 3, 4, 5 }, "abc", depth) == 4);
    assert(exchanged(first, .{ .a = 4, .b = 5, .c = 6 }, depth + 1).b == 5);
    assert(inspected(.{ .wide = first }, first, depth) == 2);
    assert(foreign(.{ .a = 1, .b = 2, .c = 3 }, .{ .a = 4, .b = 5, .c = 6 }, depth) == 6);
    assert(remade(first, depth + 1).a == 2 and remade(first, 7).c == 10);
    assert(isNeverInlined());
    assert(generic(Wide, first, depth).c == 3);
}
