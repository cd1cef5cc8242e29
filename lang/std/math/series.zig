//! What the C library gives at run time, worked out in quadruple precision for compile time.

const math = @import("../math.zig");

/// The sum of `x * ratio^k / (2k + 1)` over every `k`.
fn oddSum(x: f128, ratio: f128) f128 {
    var sum: f128 = 0;
    var power = x;
    var divisor: f128 = 1;
    while (sum + power / divisor != sum) : (divisor += 2) {
        sum += power / divisor;
        power *= ratio;
    }
    return if (x == 0) x else sum;
}

pub fn atan(x: f128) f128 {
    if (x != x) return x;
    if (@abs(x) > 1) return math.copysign(@as(f128, math.pi / 2.0), x) - atan(1 / x);
    return if (@abs(x) > 0.125) 2 * atan(x / (1 + @sqrt(1 + x * x))) else oddSum(x, -x * x);
}

pub fn asin(x: f128) f128 {
    return atan(x / @sqrt((1 - x) * (1 + x)));
}

pub fn acos(x: f128) f128 {
    return 2 * atan(@sqrt((1 - x) / (1 + x)));
}

pub fn atan2(y: f128, x: f128) f128 {
    const slope: f128 = if (y == 0 and x == 0) 0 else if (@abs(y) == @abs(x)) 1 else @abs(y / x);
    return math.copysign(if (math.signbit(x)) math.pi - atan(slope) else atan(slope), y);
}

pub fn log1p(x: f128) f128 {
    if (x <= -1 or !math.isFinite(x)) return @log(1 + x);
    const ratio = x / (2 + x);
    if (@abs(x) <= 0.5) return 2 * oddSum(ratio, ratio * ratio);
    const parts = math.frexp(1 + x);
    return log1p(parts.significand - 1) + @as(f128, @floatFromInt(parts.exponent)) * math.ln2;
}

pub fn expm1(x: f128) f128 {
    if (!(@abs(x) < 12_000)) return @exp(x) - 1;
    if (@abs(x) > 0.25) {
        const half = expm1(x / 2);
        return half * (half + 2);
    }
    var sum = x;
    var term = x * x / 2;
    var count: f128 = 3;
    while (sum + term != sum) : (count += 1) {
        sum += term;
        term *= x / count;
    }
    return sum;
}

pub fn sinh(x: f128) f128 {
    return (expm1(x) - expm1(-x)) / 2;
}

pub fn cosh(x: f128) f128 {
    return (expm1(x) + expm1(-x)) / 2 + 1;
}

pub fn tanh(x: f128) f128 {
    const fall = expm1(-2 * @abs(x));
    return math.copysign(fall / (fall + 2), x);
}

pub fn asinh(x: f128) f128 {
    if (math.isInf(x)) return x;
    return math.copysign(log1p(@abs(x) + x * x / (1 + @sqrt(1 + x * x))), x);
}

pub fn acosh(x: f128) f128 {
    return log1p(x - 1 + @sqrt(x - 1) * @sqrt(x + 1));
}

pub fn atanh(x: f128) f128 {
    return (log1p(x) - log1p(-x)) / 2;
}

pub fn hypot(x: f128, y: f128) f128 {
    return @sqrt(x * x + y * y);
}

/// Only a first guess, which the caller refines.
pub fn cbrt(x: f128) f128 {
    return math.copysign(@exp(@log(@abs(x)) / 3), x);
}
