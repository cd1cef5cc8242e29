//! Functions with so many exits past deferred statements that the exits share their code.
const std = @import("std");
const expectEqual = std.testing.expectEqual;
const expectError = std.testing.expectError;
const both = @import("support.zig").both;

const Log = struct {
    hash: u32 = 0,

    fn add(log: *Log, item: u32) void {
        log.hash = log.hash *% 31 +% item +% 1;
    }

    fn of(items: []const u32) u32 {
        var log = Log{};
        for (items) |item| log.add(item);
        return log.hash;
    }
};

const exits = 80;
const Failure = error{ Even, Odd };

fn failAt(stop: u32, step: u32) Failure!void {
    if (stop == step) return if (step % 2 == 0) error.Even else error.Odd;
}

fn leaveEveryWay(log: *Log, stop: u32) Failure![2]u32 {
    defer log.add(1);
    errdefer log.add(2);
    inline for (0..exits) |step| {
        defer log.add(0);
        errdefer log.add(step);
        try failAt(stop, step);
        if (stop == 100 + step) return .{ stop, step };
        if (stop == 200 + step) return error.Odd;
        log.hash = 0;
    }
    return .{ 0, 0 };
}

test "each exit keeps its own result, and runs its own statements" {
    for (0..exits) |index| {
        const step: u32 = @intCast(index);
        const before: []const u32 = if (step == 0) &.{} else &.{0};
        for ([_]u32{ step, 100 + step, 200 + step }) |stop| {
            var log = Log{};
            var expected = Log{ .hash = Log.of(before) };
            const result = leaveEveryWay(&log, stop);
            if (stop / 100 == 1) {
                try expectEqual([2]u32{ stop, step }, try result);
                for ([_]u32{ 0, 1 }) |item| expected.add(item);
            } else {
                try expectError(if (stop < 100 and step % 2 == 0) error.Even else error.Odd, result);
                for ([_]u32{ step, 0, 2, 1 }) |item| expected.add(item);
            }
            try expectEqual(expected.hash, log.hash);
        }
    }
}

fn captureError(seen: *?Failure, stop: u32) Failure!void {
    errdefer |failure| seen.* = failure;
    inline for (0..exits) |step| try failAt(stop, step);
}

test "a shared errdefer captures the error of its exit" {
    for (0..exits + 1) |step| {
        var seen: ?Failure = null;
        captureError(&seen, @intCast(step)) catch {};
        try expectEqual(if (step == exits) null else @as(?Failure, if (step % 2 == 0) error.Even else error.Odd), seen);
    }
}

fn readVariable(seen: *u32, stop: u32) Failure!void {
    comptime var reached = 0;
    defer seen.* = reached;
    inline for (0..exits) |step| {
        try failAt(stop, step);
        reached += 1;
    }
}

test "a deferred statement sees a compile-time variable as it is at the exit" {
    for (0..exits + 1) |step| {
        var seen: u32 = 1000;
        readVariable(&seen, @intCast(step)) catch {};
        try expectEqual(step, seen);
    }
}

fn jumpEveryWay(log: *Log, stop: u32) u32 {
    return result: {
        defer log.add(1);
        loop: for (0..2) |_| {
            defer log.add(2);
            inline for (0..exits) |step| {
                if (stop == step) break :loop;
                if (stop == 100 + step) continue :loop;
                if (stop == 200 + step) break :result step;
            }
            log.add(3);
        }
        break :result 1000;
    };
}

test "break and continue share their code with their own kind alone" {
    try both(struct {
        fn run() !void {
            @setEvalBranchQuota(100_000);
            for ([_]u32{ 0, 40, exits - 1 }) |step| {
                var logs = [_]Log{.{}} ** 3;
                try expectEqual(1000, jumpEveryWay(&logs[0], step));
                try expectEqual(1000, jumpEveryWay(&logs[1], 100 + step));
                try expectEqual(step, jumpEveryWay(&logs[2], 200 + step));
                try expectEqual(Log.of(&.{ 2, 1 }), logs[0].hash);
                try expectEqual(Log.of(&.{ 2, 2, 1 }), logs[1].hash);
                try expectEqual(Log.of(&.{ 2, 1 }), logs[2].hash);
            }
        }
    }.run);
}

fn changeAfterReading(table: *[8]u32, seen: *u32, stop: u32) [8]u32 {
    const snapshot = table.*;
    defer seen.* = snapshot[stop % 8];
    defer table[0] = 0;
    inline for (0..exits) |step| {
        if (stop == step) return table.*;
        table[step % 8] += 1;
    }
    return snapshot;
}

test "the result and a constant are as they were before the deferred statements" {
    var table: [8]u32 = @splat(5);
    var seen: u32 = 0;
    try expectEqual(@as([8]u32, @splat(14)), changeAfterReading(&table, &seen, 72));
    try expectEqual(5, seen);
}
