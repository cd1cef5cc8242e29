const assert = @import("std").debug.assert;

// gains: select
noinline fn common(a: []const u8, b: []const u8) usize {
    var i: usize = 0;
    while (i < a.len and i < b.len) : (i += 1) {
        if (a[i] != b[i]) break;
    }
    return i;
}

// gains: select
noinline fn down_to(start: i32, floor: i32, other: i32, trace: *volatile i32) i32 {
    var i = start;
    while (true) : (i -= 1) {
        if (i < floor) break;
        if (other > i) break;
        trace.* = i;
    }
    return i;
}

// keeps: slt.*ult|ult.*slt
noinline fn mixed(limit: i32, room: u32, trace: *volatile i32) i32 {
    var i: i32 = -3;
    while (i < limit and @as(u32, @bitCast(i)) < room) : (i +%= 1) trace.* = i;
    return i;
}

pub fn main() void {
    var trace: i32 = 0;
    assert(common("tenon", "ten") == 3 and common("te", "tenon") == 2 and common("ab", "ax") == 1);
    assert(down_to(9, 2, -4, &trace) == 1 and down_to(9, -7, 5, &trace) == 4);
    assert(down_to(1, 2, -4, &trace) == 1);
    assert(mixed(5, 9, &trace) == -3 and mixed(5, 0xffffffff, &trace) == -1);
}
