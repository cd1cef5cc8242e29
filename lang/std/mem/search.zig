//! Finding items and runs of items in slices.

const eql = @import("../mem.zig").eql;

pub fn startsWith(comptime T: type, items: []const T, prefix: []const T) bool {
    return prefix.len <= items.len and eql(T, items[0..prefix.len], prefix);
}

pub fn endsWith(comptime T: type, items: []const T, suffix: []const T) bool {
    return suffix.len <= items.len and eql(T, items[items.len - suffix.len ..], suffix);
}

pub fn indexOfScalar(comptime T: type, items: []const T, wanted: T) ?usize {
    return indexOfScalarPos(T, items, 0, wanted);
}

pub fn indexOfScalarPos(comptime T: type, items: []const T, start: usize, wanted: T) ?usize {
    var i = start;
    while (i < items.len) : (i += 1) if (items[i] == wanted) return i;
    return null;
}

pub fn lastIndexOfScalar(comptime T: type, items: []const T, wanted: T) ?usize {
    return lastIndexOfAny(T, items, &.{wanted});
}

pub fn indexOfAny(comptime T: type, items: []const T, set: []const T) ?usize {
    return firstWhere(T, items, 0, set, true);
}

pub fn indexOfAnyPos(comptime T: type, items: []const T, start: usize, set: []const T) ?usize {
    return firstWhere(T, items, start, set, true);
}

pub fn lastIndexOfAny(comptime T: type, items: []const T, set: []const T) ?usize {
    return lastWhere(T, items, set, true);
}

pub fn indexOfNone(comptime T: type, items: []const T, set: []const T) ?usize {
    return firstWhere(T, items, 0, set, false);
}

pub fn indexOfNonePos(comptime T: type, items: []const T, start: usize, set: []const T) ?usize {
    return firstWhere(T, items, start, set, false);
}

pub fn lastIndexOfNone(comptime T: type, items: []const T, set: []const T) ?usize {
    return lastWhere(T, items, set, false);
}

fn firstWhere(comptime T: type, items: []const T, start: usize, set: []const T, is_member: bool) ?usize {
    var i = start;
    while (i < items.len) : (i += 1) if ((indexOfScalar(T, set, items[i]) != null) == is_member) return i;
    return null;
}

fn lastWhere(comptime T: type, items: []const T, set: []const T, is_member: bool) ?usize {
    var end = items.len;
    while (end > 0) : (end -= 1) if ((indexOfScalar(T, set, items[end - 1]) != null) == is_member) return end - 1;
    return null;
}

pub fn indexOf(comptime T: type, items: []const T, run: []const T) ?usize {
    return indexOfPos(T, items, 0, run);
}

pub fn indexOfPos(comptime T: type, items: []const T, start: usize, run: []const T) ?usize {
    var i = start;
    while (i + run.len <= items.len) : (i += 1) if (startsWith(T, items[i..], run)) return i;
    return null;
}

pub fn lastIndexOf(comptime T: type, items: []const T, run: []const T) ?usize {
    for (0..items.len + 1) |dropped| {
        const end = items.len - dropped;
        if (endsWith(T, items[0..end], run)) return end - run.len;
    }
    return null;
}

pub fn indexOfDiff(comptime T: type, a: []const T, b: []const T) ?usize {
    const shared = @min(a.len, b.len);
    for (0..shared) |i| if (a[i] != b[i]) return i;
    return if (a.len == b.len) null else shared;
}

pub fn indexOfSentinel(comptime T: type, comptime sentinel: T, items: [*:sentinel]const T) usize {
    var i: usize = 0;
    while (items[i] != sentinel) i += 1;
    return i;
}

/// Counts runs that do not overlap.
pub fn count(comptime T: type, items: []const T, run: []const T) usize {
    if (run.len == 0) unreachable;
    var found: usize = 0;
    var from: usize = 0;
    while (indexOfPos(T, items, from, run)) |at| : (found += 1) from = at + run.len;
    return found;
}

pub fn containsAtLeast(comptime T: type, items: []const T, times: usize, run: []const T) bool {
    return count(T, items, run) >= times;
}

pub fn containsAtLeastScalar(comptime T: type, items: []const T, times: usize, wanted: T) bool {
    return count(T, items, &.{wanted}) >= times;
}

pub fn allEqual(comptime T: type, items: []const T, wanted: T) bool {
    for (items) |item| if (item != wanted) return false;
    return true;
}

pub fn indexOfMin(comptime T: type, items: []const T) usize {
    var best: usize = 0;
    for (items[1..], 1..) |item, i| {
        if (item < items[best]) best = i;
    }
    return best;
}

pub fn indexOfMax(comptime T: type, items: []const T) usize {
    var best: usize = 0;
    for (items[1..], 1..) |item, i| {
        if (item > items[best]) best = i;
    }
    return best;
}

pub fn indexOfMinMax(comptime T: type, items: []const T) struct { usize, usize } {
    return .{ indexOfMin(T, items), indexOfMax(T, items) };
}

pub fn min(comptime T: type, items: []const T) T {
    return items[indexOfMin(T, items)];
}

pub fn max(comptime T: type, items: []const T) T {
    return items[indexOfMax(T, items)];
}

pub fn minMax(comptime T: type, items: []const T) struct { T, T } {
    return .{ min(T, items), max(T, items) };
}

pub fn trimStart(comptime T: type, items: []const T, unwanted: []const T) []const T {
    return items[indexOfNone(T, items, unwanted) orelse items.len ..];
}

pub fn trimEnd(comptime T: type, items: []const T, unwanted: []const T) []const T {
    return items[0..if (lastIndexOfNone(T, items, unwanted)) |last| last + 1 else 0];
}

pub fn trim(comptime T: type, items: []const T, unwanted: []const T) []const T {
    return trimEnd(T, trimStart(T, items, unwanted), unwanted);
}

pub const trimLeft = trimStart;
pub const trimRight = trimEnd;
