//! Stable sorting in place, the usual orders, and searching in what is sorted.

const mem = @import("mem.zig");
const Order = @import("math.zig").Order;

pub const block = stable;
pub const heap = stable;
pub const pdq = stable;
pub const heapContext = stableContext;
pub const pdqContext = stableContext;

pub fn asc(comptime T: type) fn (void, T, T) bool {
    return struct {
        fn lessThan(_: void, a: T, b: T) bool {
            return a < b;
        }
    }.lessThan;
}

pub fn desc(comptime T: type) fn (void, T, T) bool {
    return struct {
        fn lessThan(_: void, a: T, b: T) bool {
            return a > b;
        }
    }.lessThan;
}

pub fn isSorted(comptime T: type, items: []const T, context: anytype, comptime lessThan: fn (@TypeOf(context), T, T) bool) bool {
    var i: usize = 1;
    while (i < items.len) : (i += 1) if (lessThan(context, items[i], items[i - 1])) return false;
    return true;
}

/// The index of the first of the least items.
pub fn argMin(comptime T: type, items: []const T, context: anytype, comptime lessThan: fn (@TypeOf(context), T, T) bool) ?usize {
    var best: usize = 0;
    for (items, 0..) |item, i| {
        if (lessThan(context, item, items[best])) best = i;
    }
    return if (items.len == 0) null else best;
}

pub fn argMax(comptime T: type, items: []const T, context: anytype, comptime lessThan: fn (@TypeOf(context), T, T) bool) ?usize {
    return argMin(T, items, context, struct {
        fn greaterThan(inner: @TypeOf(context), a: T, b: T) bool {
            return lessThan(inner, b, a);
        }
    }.greaterThan);
}

pub fn min(comptime T: type, items: []const T, context: anytype, comptime lessThan: fn (@TypeOf(context), T, T) bool) ?T {
    return items[argMin(T, items, context, lessThan) orelse return null];
}

pub fn max(comptime T: type, items: []const T, context: anytype, comptime lessThan: fn (@TypeOf(context), T, T) bool) ?T {
    return items[argMax(T, items, context, lessThan) orelse return null];
}

/// A slice as the functions that sort by position want it.
fn Positions(comptime T: type, comptime Context: type, comptime precedes: fn (Context, T, T) bool) type {
    return struct {
        items: []T,
        context: Context,

        fn lessThan(self: *const @This(), a: usize, b: usize) bool {
            return precedes(self.context, self.items[a], self.items[b]);
        }

        fn swap(self: *const @This(), a: usize, b: usize) void {
            mem.swap(T, &self.items[a], &self.items[b]);
        }
    };
}

pub fn insertion(comptime T: type, items: []T, context: anytype, comptime lessThan: fn (@TypeOf(context), T, T) bool) void {
    insertionContext(0, items.len, &Positions(T, @TypeOf(context), lessThan){ .items = items, .context = context });
}

fn stable(comptime T: type, items: []T, context: anytype, comptime lessThan: fn (@TypeOf(context), T, T) bool) void {
    stableContext(0, items.len, &Positions(T, @TypeOf(context), lessThan){ .items = items, .context = context });
}

/// `positions` has the methods `lessThan` and `swap`, which take two indices.
pub fn insertionContext(start: usize, end: usize, positions: anytype) void {
    for (start..end) |i| {
        var at = i;
        while (at > start and positions.lessThan(at, at - 1)) : (at -= 1) positions.swap(at, at - 1);
    }
}

/// A merge sort that needs no second buffer: O(n log² n).
fn stableContext(start: usize, end: usize, positions: anytype) void {
    if (end - start <= 12) return insertionContext(start, end, positions);
    const middle = start + (end - start) / 2;
    stableContext(start, middle, positions);
    stableContext(middle, end, positions);
    merge(start, middle, end, positions);
}

/// Finds the tail of the first run and the head of the second, of one length, that belong on
/// each other's side of `middle`; exchanges them; and merges each side.
fn merge(start: usize, middle: usize, end: usize, positions: anytype) void {
    var low: usize = 0;
    var high: usize = @min(middle - start, end - middle);
    while (low < high) {
        const reach = low + (high - low) / 2;
        if (positions.lessThan(middle + reach, middle - 1 - reach)) low = reach + 1 else high = reach;
    }
    if (low == 0) return;
    for (middle..middle + low) |i| positions.swap(i - low, i);
    merge(start, middle - low, middle, positions);
    merge(middle, middle + low, end, positions);
}

/// The index of the first item that does not satisfy `holds`; those that do all come first.
pub fn partitionPoint(comptime T: type, items: []const T, context: anytype, comptime holds: fn (@TypeOf(context), T) bool) usize {
    if (items.len == 0) return 0;
    const middle = items.len / 2;
    if (!holds(context, items[middle])) return partitionPoint(T, items[0..middle], context, holds);
    return middle + 1 + partitionPoint(T, items[middle + 1 ..], context, holds);
}

/// `order` says how what is sought stands to an item.
pub fn lowerBound(comptime T: type, items: []const T, context: anytype, comptime order: fn (@TypeOf(context), T) Order) usize {
    return partitionPoint(T, items, context, struct {
        fn precedes(sought: @TypeOf(context), item: T) bool {
            return order(sought, item) == .gt;
        }
    }.precedes);
}

pub fn upperBound(comptime T: type, items: []const T, context: anytype, comptime order: fn (@TypeOf(context), T) Order) usize {
    return partitionPoint(T, items, context, struct {
        fn precedes(sought: @TypeOf(context), item: T) bool {
            return order(sought, item) != .lt;
        }
    }.precedes);
}

pub fn equalRange(comptime T: type, items: []const T, context: anytype, comptime order: fn (@TypeOf(context), T) Order) struct { usize, usize } {
    return .{ lowerBound(T, items, context, order), upperBound(T, items, context, order) };
}

pub fn binarySearch(comptime T: type, items: []const T, context: anytype, comptime order: fn (@TypeOf(context), T) Order) ?usize {
    const at = lowerBound(T, items, context, order);
    return if (at < items.len and order(context, items[at]) == .eq) at else null;
}
