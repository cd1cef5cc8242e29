//! Integer limits, and arithmetic that reports overflow or is defined for every operand.

const Int = @import("../meta.zig").Int;
const eachLane = @import("lanes.zig").each;

pub fn maxInt(comptime T: type) comptime_int {
    const info = @typeInfo(T).int;
    return (1 << (if (info.signedness == .signed and info.bits > 0) info.bits - 1 else info.bits)) - 1;
}

pub fn minInt(comptime T: type) comptime_int {
    const info = @typeInfo(T).int;
    return if (info.signedness == .signed and info.bits > 0) -maxInt(T) - 1 else 0;
}

/// The number of binary digits in a value that is not negative.
pub fn bitLength(comptime value: comptime_int) comptime_int {
    var length = 0;
    while (value >> (length + 8) != 0) length += 8;
    while (value >> length != 0) length += 1;
    return length;
}

/// The type of a shift amount for `T`.
pub fn Log2Int(comptime T: type) type {
    return if (T == comptime_int) T else Int(.unsigned, bitLength(@max(@bitSizeOf(T) - 1, 0)));
}

/// The type that counts the bits of `T`.
pub fn Log2IntCeil(comptime T: type) type {
    return if (T == comptime_int) T else Int(.unsigned, bitLength(@bitSizeOf(T)));
}

pub fn IntFittingRange(comptime from: comptime_int, comptime to: comptime_int) type {
    return if (from >= 0) Int(.unsigned, bitLength(to)) else Int(.signed, 1 + bitLength(@max(-from - 1, to)));
}

pub fn ByteAlignedInt(comptime T: type) type {
    return Int(@typeInfo(T).int.signedness, (@bitSizeOf(T) + 7) / 8 * 8);
}

pub fn cast(comptime T: type, x: anytype) ?T {
    return if (x < minInt(T) or x > maxInt(T)) null else @intCast(x);
}

fn unlessOverflow(comptime T: type, outcome: struct { T, u1 }) error{Overflow}!T {
    return if (outcome[1] == 0) outcome[0] else error.Overflow;
}

pub fn add(comptime T: type, a: T, b: T) error{Overflow}!T {
    return if (T == comptime_int) a + b else unlessOverflow(T, @addWithOverflow(a, b));
}

pub fn sub(comptime T: type, a: T, b: T) error{Overflow}!T {
    return if (T == comptime_int) a - b else unlessOverflow(T, @subWithOverflow(a, b));
}

pub fn mul(comptime T: type, a: T, b: T) error{Overflow}!T {
    return if (T == comptime_int) a * b else unlessOverflow(T, @mulWithOverflow(a, b));
}

pub fn negate(x: anytype) error{Overflow}!@TypeOf(x) {
    return sub(@TypeOf(x), 0, x);
}

pub fn negateCast(x: anytype) error{Overflow}!Int(.signed, @bitSizeOf(@TypeOf(x))) {
    const Signed = Int(.signed, @bitSizeOf(@TypeOf(x)));
    return if (x == -minInt(Signed)) minInt(Signed) else negate(cast(Signed, x) orelse return error.Overflow);
}

pub fn shlExact(comptime T: type, a: T, amount: Log2Int(T)) error{Overflow}!T {
    return if (T == comptime_int) a << amount else unlessOverflow(T, @shlWithOverflow(a, amount));
}

pub fn mulWide(comptime T: type, a: T, b: T) Int(@typeInfo(T).int.signedness, 2 * @bitSizeOf(T)) {
    return @as(Int(@typeInfo(T).int.signedness, 2 * @bitSizeOf(T)), a) * b;
}

pub fn powi(comptime T: type, base: T, exponent: T) error{ Overflow, Underflow }!T {
    if (base == 1 or exponent == 0) return cast(T, 1) orelse error.Overflow;
    if (base == -1) return if (exponent & 1 == 0) mul(T, base, base) else base;
    if (exponent < 0) return if (base == 0) error.Overflow else error.Underflow;
    const half = try powi(T, base, exponent >> 1);
    const square = try mul(T, half, half);
    return if (exponent & 1 == 0) square else mul(T, square, base);
}

/// A negative amount shifts the other way, and one past the width shifts everything out.
pub fn shl(comptime T: type, a: T, amount: anytype) T {
    return if (amount < 0) shiftRight(a, @abs(amount)) else shiftLeft(a, @abs(amount));
}

pub fn shr(comptime T: type, a: T, amount: anytype) T {
    return if (amount < 0) shiftLeft(a, @abs(amount)) else shiftRight(a, @abs(amount));
}

fn shiftLeft(a: anytype, amount: anytype) @TypeOf(a) {
    const T = @TypeOf(a);
    if (@typeInfo(T) == .vector) return eachLane(shiftLeft, a, .{amount});
    return if (amount >= @bitSizeOf(T)) 0 else a << @intCast(amount);
}

fn shiftRight(a: anytype, amount: anytype) @TypeOf(a) {
    const T = @TypeOf(a);
    if (@typeInfo(T) == .vector) return eachLane(shiftRight, a, .{amount});
    if (amount < @bitSizeOf(T)) return a >> @intCast(amount);
    return if (a < 0) -1 else 0;
}

pub fn rotl(comptime T: type, x: T, amount: anytype) T {
    return rotate(x, amount, true);
}

pub fn rotr(comptime T: type, x: T, amount: anytype) T {
    return rotate(x, amount, false);
}

fn rotate(x: anytype, amount: anytype, comptime is_left: bool) @TypeOf(x) {
    if (@typeInfo(@TypeOf(x)) == .vector) return eachLane(rotate, x, .{ amount, is_left });
    const bits = @bitSizeOf(@TypeOf(x));
    if (bits == 0) return 0;
    const Amount = if (@TypeOf(amount) == comptime_int or @bitSizeOf(@TypeOf(amount)) < 32) i32 else @TypeOf(amount);
    const ahead: u16 = @intCast(@mod(@as(Amount, amount), bits));
    const behind = (bits - ahead) % bits;
    return x << @intCast(if (is_left) ahead else behind) | x >> @intCast(if (is_left) behind else ahead);
}

pub fn isPowerOfTwo(x: anytype) bool {
    if (x <= 0) unreachable;
    return x & (x - 1) == 0;
}

pub fn log2_int(comptime T: type, x: T) Log2Int(T) {
    return if (T == comptime_int) bitLength(x) - 1 else @intCast(@bitSizeOf(T) - 1 - @clz(x));
}

pub fn log2_int_ceil(comptime T: type, x: T) Log2IntCeil(T) {
    return if (T == comptime_int) bitLength(x - 1) else @bitSizeOf(T) - @clz(x - 1);
}

pub fn log_int(comptime T: type, base: T, x: T) Log2Int(T) {
    if (x <= 0 or base <= 1) unreachable;
    var exponent: Log2Int(T) = 0;
    var rest = x;
    while (rest >= base) : (rest = @divTrunc(rest, base)) exponent += 1;
    return exponent;
}

pub fn log10_int(x: anytype) Log2Int(@TypeOf(x)) {
    return if (x < 10) 0 else log_int(@TypeOf(x), 10, x);
}

pub fn floorPowerOfTwo(comptime T: type, x: T) T {
    return if (x <= 0) 0 else @as(T, 1) << @intCast(log2_int(T, x));
}

pub fn ceilPowerOfTwo(comptime T: type, x: T) error{Overflow}!T {
    return if (isPowerOfTwo(x)) x else add(T, floorPowerOfTwo(T, x), floorPowerOfTwo(T, x));
}

pub fn ceilPowerOfTwoAssert(comptime T: type, x: T) T {
    return ceilPowerOfTwo(T, x) catch unreachable;
}

pub fn ceilPowerOfTwoPromote(comptime T: type, x: T) Int(.unsigned, @bitSizeOf(T) + 1) {
    return ceilPowerOfTwoAssert(Int(.unsigned, @bitSizeOf(T) + 1), x);
}

pub fn gcd(a: anytype, b: anytype) @TypeOf(a, b) {
    var x: @TypeOf(a, b) = a;
    var y: @TypeOf(a, b) = b;
    while (y != 0) {
        const remainder = x % y;
        x = y;
        y = remainder;
    }
    return x;
}

pub fn lcm(a: anytype, b: anytype) @TypeOf(a, b) {
    return if (a == 0 or b == 0) 0 else @abs(a) / gcd(@abs(a), @abs(b)) * @abs(b);
}

/// The square root, rounded down.
pub fn root(comptime T: type, x: T) T {
    if (x < 2) return x;
    const guess = root(T, x >> 2) << 1;
    return if (guess + 1 <= x / (guess + 1)) guess + 1 else guess;
}
