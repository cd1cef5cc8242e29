//! Rounding addresses and sizes to an alignment.

const math = @import("../math.zig");

/// A power of two, kept as its logarithm.
pub const Alignment = enum(math.Log2Int(usize)) {
    @"1",
    @"2",
    @"4",
    @"8",
    @"16",
    @"32",
    @"64",
    _,

    pub inline fn of(comptime T: type) Alignment {
        return comptime fromByteUnits(@alignOf(T));
    }

    pub fn fromByteUnits(bytes: usize) Alignment {
        if (!isValidAlign(bytes)) unreachable;
        return @enumFromInt(@ctz(bytes));
    }

    pub fn toByteUnits(self: Alignment) usize {
        return @as(usize, 1) << @intFromEnum(self);
    }

    pub fn order(a: Alignment, b: Alignment) math.Order {
        return math.order(@intFromEnum(a), @intFromEnum(b));
    }

    pub fn compare(a: Alignment, operator: math.CompareOperator, b: Alignment) bool {
        return a.order(b).compare(operator);
    }

    pub fn min(a: Alignment, b: Alignment) Alignment {
        return if (a.order(b) == .lt) a else b;
    }

    pub fn max(a: Alignment, b: Alignment) Alignment {
        return if (a.order(b) == .gt) a else b;
    }

    pub fn forward(self: Alignment, address: usize) usize {
        return alignForward(usize, address, self.toByteUnits());
    }

    pub fn backward(self: Alignment, address: usize) usize {
        return alignBackward(usize, address, self.toByteUnits());
    }

    pub fn check(self: Alignment, address: usize) bool {
        return isAligned(address, self.toByteUnits());
    }
};

pub fn isValidAlign(alignment: usize) bool {
    return @popCount(alignment) == 1;
}

pub fn isAligned(address: usize, alignment: usize) bool {
    return isAlignedGeneric(usize, address, alignment);
}

pub fn isAlignedGeneric(comptime T: type, address: T, alignment: T) bool {
    return alignBackward(T, address, alignment) == address;
}

pub fn alignBackward(comptime T: type, address: T, alignment: T) T {
    if (!math.isPowerOfTwo(alignment)) unreachable;
    return address - (address & (alignment - 1));
}

pub fn alignForward(comptime T: type, address: T, alignment: T) T {
    return alignBackward(T, address + (alignment - 1), alignment);
}

pub fn alignBackwardAnyAlign(comptime T: type, address: T, alignment: T) T {
    return address - @mod(address, alignment);
}

pub fn alignForwardAnyAlign(comptime T: type, address: T, alignment: T) T {
    return alignBackwardAnyAlign(T, address + (alignment - 1), alignment);
}

/// How many items a many-item pointer must move on to be aligned; null if no count does that.
pub fn alignPointerOffset(pointer: anytype, alignment: usize) ?usize {
    const address = @intFromPtr(pointer);
    const gap = alignBackward(usize, math.add(usize, address, alignment - 1) catch return null, alignment) - address;
    return math.divExact(usize, gap, @sizeOf(@TypeOf(pointer[0]))) catch null;
}

pub fn alignPointer(pointer: anytype, alignment: usize) ?@TypeOf(pointer) {
    return @alignCast(pointer + (alignPointerOffset(pointer, alignment) orelse return null));
}
