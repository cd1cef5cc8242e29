//! Comparing and rearranging slices; the rest is gathered from mem/.

const alignment = @import("mem/alignment.zig");
const bytes = @import("mem/bytes.zig");
const search = @import("mem/search.zig");
const sentinel = @import("mem/sentinel.zig");
const split = @import("mem/split.zig");
const math = @import("math.zig");
const meta = @import("meta.zig");

pub const Alignment = alignment.Alignment;
pub const isValidAlign = alignment.isValidAlign;
pub const isAligned = alignment.isAligned;
pub const isAlignedGeneric = alignment.isAlignedGeneric;
pub const alignBackward = alignment.alignBackward;
pub const alignForward = alignment.alignForward;
pub const alignBackwardAnyAlign = alignment.alignBackwardAnyAlign;
pub const alignForwardAnyAlign = alignment.alignForwardAnyAlign;
pub const alignPointerOffset = alignment.alignPointerOffset;
pub const alignPointer = alignment.alignPointer;

pub const nativeTo = bytes.nativeTo;
pub const nativeToLittle = bytes.nativeToLittle;
pub const nativeToBig = bytes.nativeToBig;
pub const toNative = bytes.toNative;
pub const littleToNative = bytes.littleToNative;
pub const bigToNative = bytes.bigToNative;
pub const readInt = bytes.readInt;
pub const writeInt = bytes.writeInt;
pub const readVarInt = bytes.readVarInt;
pub const readPackedInt = bytes.readPackedInt;
pub const writePackedInt = bytes.writePackedInt;
pub const byteSwapAllFields = bytes.byteSwapAllFields;
pub const asBytes = bytes.asBytes;
pub const toBytes = bytes.toBytes;
pub const bytesAsValue = bytes.bytesAsValue;
pub const bytesToValue = bytes.bytesToValue;
pub const bytesAsSlice = bytes.bytesAsSlice;
pub const sliceAsBytes = bytes.sliceAsBytes;

pub const startsWith = search.startsWith;
pub const endsWith = search.endsWith;
pub const indexOfScalar = search.indexOfScalar;
pub const indexOfScalarPos = search.indexOfScalarPos;
pub const lastIndexOfScalar = search.lastIndexOfScalar;
pub const indexOfAny = search.indexOfAny;
pub const indexOfAnyPos = search.indexOfAnyPos;
pub const lastIndexOfAny = search.lastIndexOfAny;
pub const indexOfNone = search.indexOfNone;
pub const indexOfNonePos = search.indexOfNonePos;
pub const lastIndexOfNone = search.lastIndexOfNone;
pub const indexOf = search.indexOf;
pub const indexOfPos = search.indexOfPos;
pub const lastIndexOf = search.lastIndexOf;
pub const indexOfDiff = search.indexOfDiff;
pub const indexOfSentinel = search.indexOfSentinel;
pub const count = search.count;
pub const containsAtLeast = search.containsAtLeast;
pub const containsAtLeastScalar = search.containsAtLeastScalar;
pub const allEqual = search.allEqual;
pub const indexOfMin = search.indexOfMin;
pub const indexOfMax = search.indexOfMax;
pub const indexOfMinMax = search.indexOfMinMax;
pub const min = search.min;
pub const max = search.max;
pub const minMax = search.minMax;
pub const trimStart = search.trimStart;
pub const trimEnd = search.trimEnd;
pub const trim = search.trim;
pub const trimLeft = search.trimLeft;
pub const trimRight = search.trimRight;

pub const len = sentinel.len;
pub const span = sentinel.span;
pub const sliceTo = sentinel.sliceTo;

pub const DelimiterType = split.DelimiterType;
pub const SplitIterator = split.SplitIterator;
pub const SplitBackwardsIterator = split.SplitBackwardsIterator;
pub const TokenIterator = split.TokenIterator;
pub const WindowIterator = split.WindowIterator;
pub const window = split.window;
pub const splitScalar = split.splitScalar;
pub const splitAny = split.splitAny;
pub const splitSequence = split.splitSequence;
pub const tokenizeScalar = split.tokenizeScalar;
pub const tokenizeAny = split.tokenizeAny;
pub const tokenizeSequence = split.tokenizeSequence;
pub const splitBackwardsScalar = split.splitBackwardsScalar;
pub const splitBackwardsAny = split.splitBackwardsAny;
pub const splitBackwardsSequence = split.splitBackwardsSequence;

pub const zeroes = @import("mem/zeroes.zig").zeroes;
pub const zeroInit = @import("mem/zeroes.zig").zeroInit;
pub const sort = @import("sort.zig").block;
pub const sortUnstable = sort;
pub const sortContext = @import("sort.zig").pdqContext;
pub const sortUnstableContext = sortContext;
pub const byte_size_in_bits = 8;

pub fn eql(comptime T: type, a: []const T, b: []const T) bool {
    if (a.len != b.len) return false;
    for (a, b) |x, y| if (x != y) return false;
    return true;
}

pub fn order(comptime T: type, a: []const T, b: []const T) math.Order {
    const at = indexOfDiff(T, a, b) orelse return .eq;
    return if (at < a.len and at < b.len) math.order(a[at], b[at]) else math.order(a.len, b.len);
}

pub fn orderZ(comptime T: type, a: [*:0]const T, b: [*:0]const T) math.Order {
    return order(T, span(a), span(b));
}

pub fn lessThan(comptime T: type, a: []const T, b: []const T) bool {
    return order(T, a, b) == .lt;
}

pub fn copyForwards(comptime T: type, to: []T, from: []const T) void {
    for (0..from.len) |i| to[i] = from[i];
}

pub fn copyBackwards(comptime T: type, to: []T, from: []const T) void {
    for (1..from.len + 1) |back| to[from.len - back] = from[from.len - back];
}

pub fn swap(comptime T: type, a: *T, b: *T) void {
    const held = a.*;
    a.* = b.*;
    b.* = held;
}

pub fn reverse(comptime T: type, items: []T) void {
    for (0..items.len / 2) |i| swap(T, &items[i], &items[items.len - 1 - i]);
}

/// Moves the first `amount` items to the end.
pub fn rotate(comptime T: type, items: []T, amount: usize) void {
    reverse(T, items);
    reverse(T, items[0 .. items.len - amount]);
    reverse(T, items[items.len - amount ..]);
}

pub fn reverseIterator(items: anytype) ReverseIterator(meta.Elem(@TypeOf(items)), @typeInfo(@TypeOf(items)).pointer.is_const) {
    return .{ .left = items };
}

fn ReverseIterator(comptime T: type, comptime is_const: bool) type {
    return struct {
        left: if (is_const) []const T else []T,

        pub fn next(self: *@This()) ?T {
            return (self.nextPtr() orelse return null).*;
        }

        pub fn nextPtr(self: *@This()) ?@TypeOf(&self.left[0]) {
            if (self.left.len == 0) return null;
            defer self.left.len -= 1;
            return &self.left[self.left.len - 1];
        }
    };
}

/// Shortens each run of `repeated` to one, in place.
pub fn collapseRepeats(comptime T: type, items: []T, repeated: T) []T {
    var kept: usize = 0;
    for (items) |item| {
        if (item == repeated and kept > 0 and items[kept - 1] == repeated) continue;
        items[kept] = item;
        kept += 1;
    }
    return items[0..kept];
}

pub fn replaceScalar(comptime T: type, items: []T, old: T, new: T) void {
    for (items) |*item| {
        if (item.* == old) item.* = new;
    }
}

/// Writes `items` to `out` with each run `old` replaced, and returns how many were.
pub fn replace(comptime T: type, items: []const T, old: []const T, new: []const T, out: []T) usize {
    var parts = splitSequence(T, items, old);
    var written: usize = 0;
    var replaced: usize = 0;
    while (parts.next()) |part| : (replaced += 1) {
        const joint = if (parts.index == null) new[0..0] else new;
        copyForwards(T, out[written..], part);
        copyForwards(T, out[written + part.len ..], joint);
        written += part.len + joint.len;
    }
    return replaced - 1;
}

pub fn replacementSize(comptime T: type, items: []const T, old: []const T, new: []const T) usize {
    const times = count(T, items, old);
    return items.len - times * old.len + times * new.len;
}

/// Makes the optimiser compute `value` although nothing reads it.
pub fn doNotOptimizeAway(value: anytype) void {
    if (@inComptime() or @sizeOf(@TypeOf(value)) == 0) return;
    var slot: @TypeOf(value) = undefined;
    @as(*volatile @TypeOf(value), &slot).* = value;
}
