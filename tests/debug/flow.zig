const Token = union(enum) { number: i64, word: []const u8, end };

export threadlocal var calls: u32 = 0;
var failures: u32 = 0;

fn length(token: Token) usize {
    switch (token) {
        .number => |it| return @intCast(it),
        .word => |it| {
            return it.len;
        },
        .end => return 0,
    }
}

fn digit(comptime base: u8, letter: u8) !u8 {
    errdefer failures += 1;
    if (letter < '0') return error.TooLow;
    if (letter >= '0' + base) return error.TooHigh;
    return letter - '0';
}

inline fn twice(half: u32) u32 {
    return half * 2;
}

fn total() u32 {
    var sum: u32 = 0;
    var aligned: [2]u32 align(64) = .{ 7, 8 };
    for (0..2) |item| sum += @intCast(item);
    for (&aligned) |item| {
        sum += item;
    }
    return twice(sum);
}

pub fn main() !u8 {
    calls += 1;
    _ = length(.{ .word = "four" });
    const outcome = digit(8, '9');
    const value = outcome catch |reason| blk: {
        break :blk @intFromBool(reason == error.TooHigh);
    };
    return @intCast(total() + value + try digit(8, '0'));
}
