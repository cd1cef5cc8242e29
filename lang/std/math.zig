//! Constants, ordering and checked division; the rest is gathered from math/.

const float = @import("math/float.zig");
const integer = @import("math/integer.zig");
const eachLane = @import("math/lanes.zig").each;
const real = @import("math/real.zig");

pub const e = 2.718281828459045235360287471352662497757247;
pub const pi = 3.141592653589793238462643383279502884197169;
pub const phi = 1.618033988749894848204586834365638117720309;
pub const tau = 2 * pi;
pub const ln2 = 0.693147180559945309417232121458176568075500;
pub const ln10 = 2.302585092994045684017991454684364207601101;
pub const log2e = 1.442695040888963407359924681001892137426646;
pub const log10e = 0.434294481903251827651128918916605082294397;
pub const two_sqrtpi = 1.128379167095512573896158903121545171688101;
pub const sqrt2 = 1.414213562373095048801688724209698078569672;
pub const sqrt1_2 = sqrt2 / 2.0;
pub const rad_per_deg = 0.017453292519943295769236907684886127134429;
pub const deg_per_rad = 57.29577951308232087679815481410517033240547;

pub const floatExponentBits = float.floatExponentBits;
pub const floatMantissaBits = float.floatMantissaBits;
pub const floatFractionalBits = float.floatFractionalBits;
pub const floatExponentMax = float.floatExponentMax;
pub const floatExponentMin = float.floatExponentMin;
pub const floatMin = float.floatMin;
pub const floatTrueMin = float.floatTrueMin;
pub const floatMax = float.floatMax;
pub const floatEps = float.floatEps;
pub const inf = float.inf;
pub const nan = float.nan;
pub const snan = float.snan;
pub const nextAfter = float.nextAfter;
pub const isNan = float.isNan;
pub const isInf = float.isInf;
pub const isPositiveInf = float.isPositiveInf;
pub const isNegativeInf = float.isNegativeInf;
pub const isFinite = float.isFinite;
pub const isNormal = float.isNormal;
pub const isPositiveZero = float.isPositiveZero;
pub const isNegativeZero = float.isNegativeZero;
pub const signbit = float.signbit;
pub const copysign = float.copysign;
pub const approxEqAbs = float.approxEqAbs;
pub const approxEqRel = float.approxEqRel;
pub const Modf = float.Modf;
pub const modf = float.modf;
pub const Frexp = float.Frexp;
pub const frexp = float.frexp;
pub const ilogb = float.ilogb;
pub const ldexp = float.ldexp;
pub const scalbn = float.ldexp;

pub const maxInt = integer.maxInt;
pub const minInt = integer.minInt;
pub const Log2Int = integer.Log2Int;
pub const Log2IntCeil = integer.Log2IntCeil;
pub const IntFittingRange = integer.IntFittingRange;
pub const ByteAlignedInt = integer.ByteAlignedInt;
pub const cast = integer.cast;
pub const add = integer.add;
pub const sub = integer.sub;
pub const mul = integer.mul;
pub const negate = integer.negate;
pub const shlExact = integer.shlExact;
pub const negateCast = integer.negateCast;
pub const mulWide = integer.mulWide;
pub const powi = integer.powi;
pub const shl = integer.shl;
pub const shr = integer.shr;
pub const rotl = integer.rotl;
pub const rotr = integer.rotr;
pub const isPowerOfTwo = integer.isPowerOfTwo;
pub const log2_int = integer.log2_int;
pub const log2_int_ceil = integer.log2_int_ceil;
pub const log_int = integer.log_int;
pub const log10_int = integer.log10_int;
pub const floorPowerOfTwo = integer.floorPowerOfTwo;
pub const ceilPowerOfTwo = integer.ceilPowerOfTwo;
pub const ceilPowerOfTwoAssert = integer.ceilPowerOfTwoAssert;
pub const ceilPowerOfTwoPromote = integer.ceilPowerOfTwoPromote;
pub const gcd = integer.gcd;
pub const lcm = integer.lcm;

pub const sqrt = real.sqrt;
pub const pow = real.pow;
pub const log = real.log;
pub const log2 = real.log2;
pub const log10 = real.log10;
pub const degreesToRadians = real.degreesToRadians;
pub const radiansToDegrees = real.radiansToDegrees;
pub const lerp = real.lerp;
pub const atan2 = real.atan2;
pub const hypot = real.hypot;
pub const asin = real.asin;
pub const acos = real.acos;
pub const atan = real.atan;
pub const sinh = real.sinh;
pub const cosh = real.cosh;
pub const tanh = real.tanh;
pub const asinh = real.asinh;
pub const acosh = real.acosh;
pub const atanh = real.atanh;
pub const cbrt = real.cbrt;
pub const expm1 = real.expm1;
pub const log1p = real.log1p;
pub const sin = real.sin;
pub const cos = real.cos;
pub const tan = real.tan;
pub const exp = real.exp;
pub const exp2 = real.exp2;
pub const floor = real.floor;
pub const ceil = real.ceil;
pub const round = real.round;
pub const trunc = real.trunc;

pub const CompareOperator = enum { lt, lte, eq, gte, gt, neq };

pub const Order = enum {
    gt,
    lt,
    eq,

    pub fn invert(self: Order) Order {
        return switch (self) {
            .gt => .lt,
            .lt => .gt,
            .eq => .eq,
        };
    }

    pub fn differ(self: Order) ?Order {
        return if (self == .eq) null else self;
    }

    pub fn compare(self: Order, operator: CompareOperator) bool {
        const difference: i2 = if (self == .lt) -1 else @intFromBool(self == .gt);
        return holds(difference, operator, 0);
    }
};

pub fn order(a: anytype, b: anytype) Order {
    return if (a < b) .lt else if (a > b) .gt else .eq;
}

pub const compare = holds;

fn holds(a: anytype, operator: CompareOperator, b: anytype) bool {
    return switch (operator) {
        .lt => a < b,
        .lte => a <= b,
        .eq => a == b,
        .gte => a >= b,
        .gt => a > b,
        .neq => a != b,
    };
}

pub fn clamp(x: anytype, lowest: anytype, highest: anytype) @TypeOf(x, lowest, highest) {
    if (@typeInfo(@TypeOf(x, lowest, highest)) != .vector and lowest > highest) unreachable;
    return @max(lowest, @min(x, highest));
}

pub inline fn sign(x: anytype) @TypeOf(x) {
    if (@typeInfo(@TypeOf(x)) == .vector) return eachLane(sign, x, .{});
    return if (x > 0) 1 else if (x < 0) -1 else 0;
}

/// `x` moved by whole periods into the range from `-reach` up to, but not including, `reach`.
pub fn wrap(x: anytype, reach: anytype) @TypeOf(x) {
    const T = @TypeOf(x);
    const Wide = if (@typeInfo(T) == .int) i128 else T;
    const wrapped = @mod(@as(Wide, x) + reach, 2 * @as(Wide, reach)) - reach;
    return if (Wide == T) wrapped else @intCast(wrapped);
}

/// Converts between any two number types, saturating; NaN becomes zero.
pub fn lossyCast(comptime T: type, x: anytype) T {
    const is_float = @typeInfo(@TypeOf(x)) == .float or @TypeOf(x) == comptime_float;
    if (@typeInfo(T) == .float) return if (is_float) @floatCast(x) else @floatFromInt(x);
    if (!is_float) return cast(T, x) orelse if (x < 0) minInt(T) else maxInt(T);
    if (x != x) return 0;
    if (x >= @as(@TypeOf(x), @floatFromInt(maxInt(T)))) return maxInt(T);
    if (x <= @as(@TypeOf(x), @floatFromInt(minInt(T)))) return minInt(T);
    return @intFromFloat(x);
}

const DivisionError = error{ DivisionByZero, Overflow };

fn checkDivision(comptime T: type, a: T, b: T) DivisionError!void {
    if (b == 0) return error.DivisionByZero;
    if (@typeInfo(T) == .int and b == -1 and a == minInt(T)) return error.Overflow;
}

pub fn divTrunc(comptime T: type, a: T, b: T) DivisionError!T {
    try checkDivision(T, a, b);
    return @divTrunc(a, b);
}

pub fn divFloor(comptime T: type, a: T, b: T) DivisionError!T {
    try checkDivision(T, a, b);
    return @divFloor(a, b);
}

pub fn divCeil(comptime T: type, a: T, b: T) DivisionError!T {
    const rounded_down = try divFloor(T, a, b);
    if (@typeInfo(T) == .float or T == comptime_float) return @ceil(a / b);
    return if (@divTrunc(a, b) * b == a) rounded_down else rounded_down + 1;
}

pub fn divExact(comptime T: type, a: T, b: T) (DivisionError || error{UnexpectedRemainder})!T {
    const quotient = try divTrunc(T, a, b);
    return if (quotient * b == a) quotient else error.UnexpectedRemainder;
}

const RemainderError = error{ DivisionByZero, NegativeDenominator };

pub fn mod(comptime T: type, a: T, b: T) RemainderError!T {
    return if (b == 0) error.DivisionByZero else if (b < 0) error.NegativeDenominator else @mod(a, b);
}

pub fn rem(comptime T: type, a: T, b: T) RemainderError!T {
    return if (b == 0) error.DivisionByZero else if (b < 0) error.NegativeDenominator else @rem(a, b);
}
