//! A whole number wide enough for the range of `f128`. Limbs run from the least significant, and
//! the last is not zero.

const Natural = @This();

limbs: [520]u32,
length: usize,

pub fn set(self: *Natural, value: u128, shift: u32) void {
    self.length = shift / 32;
    @memset(self.limbs[0..self.length], 0);
    var rest = value;
    while (rest != 0) : (rest >>= 32) self.push(@truncate(rest));
    self.multiply(@as(u32, 1) << @intCast(shift % 32));
}

fn push(self: *Natural, top: u32) void {
    self.limbs[self.length] = top;
    self.length += 1;
}

fn limb(self: *const Natural, index: usize) i64 {
    return if (index < self.length) self.limbs[index] else 0;
}

pub fn bitLength(self: *const Natural) usize {
    return if (self.length == 0) 0 else 32 * self.length - @clz(self.limbs[self.length - 1]);
}

pub fn multiply(self: *Natural, factor: u32) void {
    self.multiplyAdd(factor, 0);
}

/// Multiplies by `base^exponent`, as many factors at a time as a limb holds.
pub fn scale(self: *Natural, comptime base: u8, exponent: usize) void {
    var factor: u32 = 1;
    for (0..exponent) |_| {
        factor *= base;
        if (factor <= 0xffff_ffff / @as(u32, base)) continue;
        self.multiply(factor);
        factor = 1;
    }
    self.multiply(factor);
}

pub fn multiplyAdd(self: *Natural, factor: u32, addend: u32) void {
    var carry: u64 = addend;
    for (self.limbs[0..self.length]) |*each| {
        carry += @as(u64, each.*) * factor;
        each.* = @truncate(carry);
        carry >>= 32;
    }
    if (carry != 0) self.push(@intCast(carry));
}

pub fn subtract(self: *Natural, smaller: *const Natural) void {
    var carry: i64 = 0;
    for (0..self.length) |i| {
        carry += self.limb(i) - smaller.limb(i);
        self.limbs[i] = @intCast(carry & 0xffff_ffff);
        carry >>= 32;
    }
    while (self.length > 0 and self.limbs[self.length - 1] == 0) self.length -= 1;
}

/// Has the sign of `self - other`.
pub fn compare(self: *const Natural, other: *const Natural) i64 {
    var i: usize = @max(self.length, other.length);
    while (i > 0) {
        i -= 1;
        if (self.limb(i) != other.limb(i)) return self.limb(i) - other.limb(i);
    }
    return 0;
}

/// Has the sign of `self + addend - other`. Lower limbs cannot undo a lead of two.
pub fn compareSum(self: *const Natural, addend: *const Natural, other: *const Natural) i64 {
    var lead: i64 = 0;
    var i: usize = @max(self.length, addend.length, other.length);
    while (i > 0 and lead > -2 and lead < 2) {
        i -= 1;
        lead = lead * (1 << 32) + self.limb(i) + addend.limb(i) - other.limb(i);
    }
    return lead;
}
