/* Exact conversions. They use integers alone, so they serve floats that the machine lacks. */
#include "runtime/reload/number.h"

/* ---- Wide integers. A distance is below 128. ---- */

static tn_wide shift_up(tn_wide number, int distance) {
    if (distance >= 64) return (tn_wide){0, number.low << distance % 64};
    if (distance == 0) return number;
    return (tn_wide){number.low << distance,
                     number.high << distance | number.low >> (64 - distance)};
}

static tn_wide shift_down(tn_wide number, int distance) {
    if (distance >= 64) return (tn_wide){number.high >> (distance - 64), 0};
    if (distance == 0) return number;
    return (tn_wide){number.low >> distance | number.high << (64 - distance),
                     number.high >> distance};
}

static tn_wide negate(tn_wide number) {
    return (tn_wide){-number.low, ~number.high + (number.low == 0)};
}

static tn_wide with_bits(tn_wide number, uint64_t bits, int position) {
    tn_wide added = shift_up((tn_wide){bits, 0}, position);
    return (tn_wide){number.low | added.low, number.high | added.high};
}

static int bit_length(tn_wide number) {
    if (number.high) return 128 - __builtin_clzll(number.high);
    return number.low ? 64 - __builtin_clzll(number.low) : 0;
}

/* ---- Numbers ---- */

/* The significand is odd, unless the number is zero. */
static FloatParts take_apart(const tn_descriptor *type, const uint8_t *value) {
    tn_wide bits = tn_rt_integer(type, value);
    bool is_negative = type->flags & TN_TRAIT_SIGNED && bits.high >> 63;
    FloatParts parts = {is_negative ? negate(bits) : bits, .is_negative = is_negative,
                        .is_zero = !bits.low && !bits.high};
    if (tn_rt_is_float(type)) parts = tn_rt_float_parts(bits, type->bits);
    tn_wide digits = parts.significand;
    if (!digits.low && !digits.high) return parts;
    int zeros = digits.low ? __builtin_ctzll(digits.low) : 64 + __builtin_ctzll(digits.high);
    parts.significand = shift_down(digits, zeros);
    parts.exponent += zeros;
    return parts;
}

static bool make_integer(FloatParts parts, const tn_descriptor *type, tn_wide *bits) {
    *bits = (tn_wide){0, 0};
    if (parts.is_zero) return true;
    bool is_signed = type->flags & TN_TRAIT_SIGNED;
    int digits = bit_length(parts.significand), length = digits + parts.exponent;
    bool is_lowest = parts.is_negative && digits == 1 && length == type->bits;
    if (parts.is_nan || parts.is_infinite || parts.exponent < 0 ||
        (parts.is_negative && !is_signed) || (length > type->bits - is_signed && !is_lowest))
        return false;
    *bits = shift_up(parts.significand, parts.exponent);
    if (parts.is_negative) *bits = negate(*bits);
    return true;
}

static int exponent_width(int width) {
    return width == 16 ? 5 : width == 32 ? 8 : width == 64 ? 11 : 15;
}

/* With the leading bit, which only the x87 stores. */
static int precision_of(int width) {
    return width - exponent_width(width) - (width == 80);
}

static bool make_float(FloatParts parts, int width, tn_wide *bits) {
    int precision = precision_of(width), stored = width - exponent_width(width) - 1;
    int bias = (1 << (exponent_width(width) - 1)) - 1, biased = 0;
    tn_wide digits = {0, 0};
    if (parts.is_nan || parts.is_infinite) {
        biased = 2 * bias + 1;
        digits = with_bits(digits, parts.is_nan ? 3 : 2, precision - 2);
    } else if (!parts.is_zero) {
        int highest = parts.exponent + bit_length(parts.significand) - 1;
        biased = highest + bias > 0 ? highest + bias : 0;
        int lowest = (biased ? highest : 1 - bias) - (precision - 1);
        if (highest > bias || parts.exponent < lowest) return false;
        digits = shift_up(parts.significand, parts.exponent - lowest);
    }
    *bits = with_bits(tn_rt_extend(digits, (size_t)stored, false), (uint64_t)biased, stored);
    *bits = with_bits(*bits, parts.is_negative, width - 1);
    return true;
}

bool tn_rt_convert_number(const tn_descriptor *from_type, const uint8_t *from,
                          const tn_descriptor *to_type, uint8_t *to) {
    FloatParts parts = take_apart(from_type, from);
    tn_wide bits;
    bool fits = tn_rt_is_float(to_type) ? make_float(parts, to_type->bits, &bits)
                                        : make_integer(parts, to_type, &bits);
    if (fits) tn_rt_store(to, to_type->size, bits);
    return fits;
}

bool tn_rt_holds_every_number(const tn_descriptor *to, const tn_descriptor *from) {
    if (tn_rt_is_float(from)) return tn_rt_is_float(to) && to->bits >= from->bits;
    bool had_sign = from->flags & TN_TRAIT_SIGNED, has_sign = to->flags & TN_TRAIT_SIGNED;
    if (tn_rt_is_float(to)) return precision_of(to->bits) >= from->bits - had_sign;
    return (has_sign || !had_sign) && to->bits - has_sign >= from->bits - had_sign;
}
