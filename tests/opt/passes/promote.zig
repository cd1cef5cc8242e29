const assert = @import("std").debug.assert;

// loses: slot
noinline fn triangle(n: u32) u32 {
    var sum: u32 = 0;
    var i: u32 = 0;
    while (i <= n) : (i += 1) sum += i;
    return sum;
}

// loses: slot
noinline fn fibonacci(n: u32) u64 {
    var pair: struct { low: u64, high: u64 } = .{ .low = 0, .high = 1 };
    for (0..n) |_| {
        const old = pair;
        pair = .{ .low = old.high, .high = old.low + old.high };
    }
    return pair.low;
}

noinline fn bump(counter: *u32) void {
    counter.* += 1;
}

// keeps: slot
noinline fn lent(n: u32) u32 {
    var counter = n;
    bump(&counter);
    return counter;
}

pub fn main() void {
    assert(triangle(100) == 5050);
    assert(fibonacci(20) == 6765);
    assert(lent(4) == 5);
}
