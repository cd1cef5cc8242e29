//! Blocks, branches, loops, switches and defer.
const std = @import("std");
const both = @import("support.zig").both;
const hide = @import("support.zig").hide;
const expect = std.testing.expect;
const expectEqual = std.testing.expectEqual;

fn blocks() !void {
    const value = outer: {
        const inner = inner: {
            if (hide(bool, true)) break :inner hide(u8, 1);
            break :outer 0;
        };
        break :outer inner + 1;
    };
    try expectEqual(2, value);
    try expectEqual(void, @TypeOf({}));
}
test blocks {
    try both(blocks);
}

fn shortCircuits() !void {
    var calls: u8 = 0;
    const bump = struct {
        fn bump(count: *u8) bool {
            count.* += 1;
            return true;
        }
    }.bump;
    try expect(bump(&calls) or bump(&calls));
    try expect(!(hide(bool, false) and bump(&calls)));
    try expect(!(false and @compileError("not analysed")));
    try expectEqual(1, calls);
    if (hide(bool, true) and false) @compileError("the condition is known to be false");
}
test shortCircuits {
    try both(shortCircuits);
}

fn countdown(left: *u8) ?u8 {
    if (left.* == 0) return null;
    left.* -= 1;
    return left.*;
}
fn drain(left: *u8) error{Empty}!u8 {
    return countdown(left) orelse error.Empty;
}
fn whileLoops() !void {
    var i: u32 = 0;
    var j: u32 = 1;
    while (i < 10) : ({
        i += 1;
        j += i;
    }) {
        if (i % 2 == 0) continue;
        if (i == 7) break;
    }
    try expect(i == 7 and j == 29);
    try expectEqual(9, while (i < 20) : (i += 1) {
        if (i % 9 == 0) break i;
    } else 0);
    var left: u8 = 3;
    var sum: u8 = 0;
    while (countdown(&left)) |n| sum += n else sum += 10;
    left = 3;
    while (drain(&left)) |n| : (sum += n) {} else |e| try expectEqual(error.Empty, e);
    try expectEqual(16, sum);
    var slot: ?u8 = 2;
    while (slot) |*n| {
        if (n.* == 0) slot = null else n.* -= 1;
    }
}
test whileLoops {
    try both(whileLoops);
}

fn forLoops() !void {
    var array = [_]u32{ 1, 2, 3 };
    for (&array, [_]u8{ 10, 20, 30 }, 5..) |*item, add, i| item.* += add + @as(u32, @intCast(i));
    try expectEqual([_]u32{ 16, 28, 40 }, array);
    var count: usize = 0;
    rows: for (1..hide(usize, 5)) |row| {
        for (0..row) |column| {
            if (column == 2) continue :rows;
            if (row == 4) break :rows;
            count += 1;
        }
    }
    try expectEqual(5, count);
    try expectEqual(null, for (array, 0..) |item, i| {
        if (item == 0) break i;
    } else null);
    const many: [*]u32 = &array;
    for (many, 0..2) |item, _| count += item;
    try expectEqual(49, count);
    for (0..0) |_| unreachable;
}
test forLoops {
    try both(forLoops);
}

fn inlineLoops() !void {
    comptime var bits = 0;
    var total: u32 = 0;
    inline while (bits < 3) : (bits += 1) total += @as(std.meta.Int(.unsigned, bits + 1), 1 << bits);
    try expectEqual(7, total);
    inline for (.{ 1, 2, 3, 4 }) |n| {
        if (n == 2) continue;
        if (total > 10) break;
        total += n;
    }
    try expectEqual(11, total);
    const found = inline for (.{ u8, u16, u32 }) |T| {
        if (@sizeOf(T) == 2) break T;
    } else void;
    try expectEqual(u16, found);
}
test inlineLoops {
    try both(inlineLoops);
}

fn classify(byte: u8) u8 {
    const newline = '\n';
    return switch (byte) {
        'a'...'z', 'A'...'Z', '_' => 1,
        '0'...'9' => |digit| digit - '0' + 10,
        newline, std.ascii.toLower(' ') => 2,
        else => |other| other,
    };
}
fn switches() !void {
    try expect(classify('Q') == 1 and classify('7') == 17 and classify(' ') == 2 and classify('!') == '!');
    try expectEqual(2, switch (hide(i2, -1)) {
        -2 => 1,
        -1 => @as(u8, 2),
        0...1 => 3,
    });
    try expectEqual(1, switch (hide(bool, false)) {
        true => @as(u8, 0),
        false => 1,
    });
    try expectEqual(1, switch (hide(u128, 1 << 100)) {
        0...1 << 99 => @as(u8, 0),
        1 << 100 => 1,
        else => 2,
    });
    try expectEqual(4, switch (u32) {
        u8, u16 => 2,
        u32 => 4,
        else => @compileError("not analysed"),
    });
    try expectEqual(1, switch (.left) {
        .left => 1,
        else => 2,
    });
}
test switches {
    try both(switches);
}

fn inlineProngs() !void {
    const widths = [_]type{ u8, u16, u32, u64 };
    try expectEqual(4, switch (hide(u2, 2)) {
        inline else => |i| @as(usize, @sizeOf(widths[i])),
    });
    try expectEqual(2, switch (hide(usize, 1)) {
        inline 0...3 => |i| @as(usize, @sizeOf(widths[i])),
        else => 0,
    });
    const Number = union(enum) { small: u8, large: u64, none };
    var number = hide(Number, .{ .large = 5 });
    switch (number) {
        inline .small, .large => |*payload, tag| payload.* += @tagName(tag).len,
        .none => {},
    }
    try expectEqual(10, number.large);
    try expectEqual(1, switch (hide(bool, true)) {
        inline else => |flag| @as(u8, comptime @intFromBool(flag)),
    });
}
test inlineProngs {
    try both(inlineProngs);
}

fn labelledSwitches() !void {
    var steps: u8 = 0;
    const result = state: switch (hide(u32, 6)) {
        1 => break :state steps,
        else => |n| {
            steps += 1;
            continue :state if (n % 2 == 0) n / 2 else 3 * n + 1;
        },
    };
    try expectEqual(8, result);
    const Step = union(enum) { add: u8, double, stop };
    step: switch (hide(Step, .{ .add = 2 })) {
        .add => |n| {
            defer steps += n;
            continue :step .double;
        },
        .double => {
            steps *= 2;
            continue :step if (steps < 30) .{ .add = 1 } else .stop;
        },
        .stop => {},
    }
    try expectEqual(42, steps);
}
test labelledSwitches {
    try both(labelledSwitches);
}

fn returnsBeforeDefer(log: *u32) u32 {
    defer log.* = log.* * 10 + 1;
    defer {
        log.* = log.* * 10 + 2;
    }
    if (log.* == 99) {
        defer log.* = 0;
    }
    return log.*;
}
fn deferring() !void {
    var log: u32 = 3;
    try expect(returnsBeforeDefer(&log) == 3 and log == 321);
    log = 0;
    for (0..4) |i| {
        defer log += 1;
        if (i == 1) continue;
        defer log += 10;
        if (i == 2) break;
    }
    try expectEqual(23, log);
    const snapshot = block: {
        var pair = [_]u8{ 1, 2 };
        defer pair[0] = 9;
        break :block pair;
    };
    try expectEqual(1, snapshot[0]);
}
test deferring {
    try both(deferring);
}

fn stop() noreturn {
    @branchHint(.cold);
    unreachable;
}
fn divergence() !void {
    const a: u8 = if (hide(bool, true)) 1 else stop();
    const b = hide(?u8, 2) orelse return error.Missing;
    const c = if (b == 2) likely: {
        @branchHint(.likely);
        break :likely b;
    } else @panic("never");
    try expectEqual(5, a + b + c);
    try expectEqual(noreturn, @TypeOf(stop()));
}
test divergence {
    try both(divergence);
}
