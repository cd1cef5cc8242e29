/* Taking apart a float of any width, on any target. */
#include "runtime/value.h"

FloatParts tn_rt_float_parts(tn_wide bits, size_t width) {
    int exponent_bits = width == 16 ? 5 : width == 32 ? 8 : width == 64 ? 11 : 15;
    int stored = (int)width - exponent_bits - 1, fraction_bits = stored - (width == 80);
    uint64_t top = stored < 64 ? bits.low >> stored : bits.high >> (stored - 64);
    int most = (1 << exponent_bits) - 1, biased = (int)top & most;
    tn_wide none = {0, 0}, significand = tn_rt_extend(bits, (size_t)stored, false);
    bool is_whole = tn_rt_same_number(tn_rt_extend(bits, (size_t)fraction_bits, false), none);
    if (biased && width != 80)
        *(stored < 64 ? &significand.low : &significand.high) |= (uint64_t)1 << stored % 64;
    /* The x87 spells out the leading bit, and a number that wrongly lacks it is none. */
    bool is_nan = (biased == most && !is_whole) || (width == 80 && biased && !(bits.low >> 63));
    return (FloatParts){.significand = significand,
                        .exponent = (biased ? biased : 1) - most / 2 - fraction_bits,
                        .is_negative = top >> exponent_bits & 1,
                        .is_zero = !is_nan && tn_rt_same_number(significand, none),
                        .is_infinite = !is_nan && biased == most,
                        .is_nan = is_nan,
                        .starts_binade = is_whole && biased > 1};
}
