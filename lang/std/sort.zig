//! Stable sorting in place, the usual orders, and searching in what is sorted.

const mem = @import("mem.zig");
const Order = @import("math.zig").Order;

pub const block = stable;
pub const heap = stable;
pub const pdq = stable;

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

pub fn insertion(comptime T: type, items: []T, context: anytype, comptime lessThan: fn (@TypeOf(context), T, T) bool) void {
    for (0..items.len) |i| {
        const moving = items[i];
        var at = i;
        while (at > 0 and lessThan(context, moving, items[at - 1])) : (at -= 1) items[at] = items[at - 1];
        items[at] = moving;
    }
}

/// A merge sort that needs no second buffer: O(n log² n).
fn stable(comptime T: type, items: []T, context: anytype, comptime lessThan: fn (@TypeOf(context), T, T) bool) void {
    if (items.len <= 12) return insertion(T, items, context, lessThan);
    const middle = items.len / 2;
    stable(T, items[0..middle], context, lessThan);
    stable(T, items[middle..], context, lessThan);
    merge(T, items, middle, context, lessThan);
}

/// Finds the tail of the first run and the head of the second, of one length, that belong on
/// each other's side of `middle`; exchanges them; and merges each side.
fn merge(comptime T: type, items: []T, middle: usize, context: anytype, comptime lessThan: fn (@TypeOf(context), T, T) bool) void {
    var low: usize = 0;
    var high: usize = @min(middle, items.len - middle);
    while (low < high) {
        const reach = low + (high - low) / 2;
        if (lessThan(context, items[middle + reach], items[middle - 1 - reach])) low = reach + 1 else high = reach;
    }
    if (low == 0) return;
    for (items[middle - low .. middle], items[middle .. middle + low]) |*a, *b| mem.swap(T, a, b);
    merge(T, items[0..middle], middle - low, context, lessThan);
    merge(T, items[middle..], low, context, lessThan);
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

pub fn binarySearch(comptime T: type, items: []const T, context: anytype, comptime order: fn (@TypeOf(context), T) Order) ?usize {
    const at = lowerBound(T, items, context, order);
    return if (at < items.len and order(context, items[at]) == .eq) at else null;
}
