//! The shortest decimal digits that read back as a given float, found with exact fractions
//! (Steele and White's free-format method). The value is `0.digits * 10^point`.

const Decimal = @This();
const Binary = @import("Binary.zig");
const Natural = @import("Natural.zig");

digits: [40]u8 = undefined,
count: isize = 0,
point: isize = 0,

pub fn shortest(number: Binary) Decimal {
    var result: Decimal = .{};
    if (number.significand == 0) {
        result.append(0);
        result.point = 1;
        return result;
    }
    var interval: Interval = undefined;
    interval.set(number);
    while (interval.reachesUp()) : (result.point += 1) interval.scale.multiply(10);
    while (true) {
        interval.timesTen();
        var next = interval.takeDigit();
        const down = interval.reachesDown();
        const up = interval.reachesUp();
        if (up and (!down or interval.isNearerUp(next))) next += 1;
        if (next == 0 and result.count == 0) result.point -= 1 else result.append(next);
        if (down or up) return result;
    }
}

/// Zero outside the stored digits.
pub fn digit(number: *const Decimal, position: isize) u8 {
    return if (position < 0 or position >= number.count) 0 else number.digits[@intCast(position)];
}

/// Keeps the first `kept` digits, rounding half up.
pub fn round(number: *Decimal, kept: isize) void {
    if (kept >= number.count) return;
    const rounds_up = number.digit(kept) >= 5;
    number.count = @max(kept, 0);
    if (!rounds_up) return;
    while (number.digit(number.count - 1) == 9) number.count -= 1;
    if (number.count > 0) {
        number.digits[@intCast(number.count - 1)] += 1;
    } else {
        number.append(1);
        number.point += 1;
    }
}

fn append(number: *Decimal, next: u8) void {
    number.digits[@intCast(number.count)] = next;
    number.count += 1;
}

/// What is left to print is `rest / scale`. Anything from `below / scale` under it to
/// `above / scale` over it reads back as the same float.
const Interval = struct {
    rest: Natural,
    scale: Natural,
    below: Natural,
    above: Natural,
    /// Reading rounds ties to even, so an even significand owns its interval's ends.
    owns_ends: bool,

    fn set(self: *Interval, number: Binary) void {
        const up: u32 = @intCast(@max(number.exponent, 0));
        const down: u32 = @intCast(@max(-number.exponent, 0));
        self.rest.set(number.significand, up + 2);
        self.scale.set(1, down + 2);
        self.above.set(2, up);
        self.below.set(if (number.has_closer_predecessor) 1 else 2, up);
        self.owns_ends = number.significand & 1 == 0;
    }

    fn timesTen(self: *Interval) void {
        self.rest.multiply(10);
        self.below.multiply(10);
        self.above.multiply(10);
    }

    fn takeDigit(self: *Interval) u8 {
        var quotient: u8 = 0;
        while (self.rest.compare(&self.scale) >= 0) : (quotient += 1) self.rest.subtract(&self.scale);
        return quotient;
    }

    fn reachesDown(self: *const Interval) bool {
        const order = self.rest.compare(&self.below);
        return order < 0 or (order == 0 and self.owns_ends);
    }

    fn reachesUp(self: *const Interval) bool {
        const order = self.rest.compareSum(&self.above, &self.scale);
        return order > 0 or (order == 0 and self.owns_ends);
    }

    fn isNearerUp(self: *const Interval, last_digit: u8) bool {
        const order = self.rest.compareSum(&self.rest, &self.scale);
        return order > 0 or (order == 0 and last_digit & 1 == 1);
    }
};
