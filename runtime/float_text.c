/* Steele and White's free-format method: digits are taken from the exact value until they lie
 * nearer to it than to either of its neighbours. */
#include "runtime/float_text.h"

#include "runtime/value.h"

#include <stdio.h>

/* The least 128-bit float is 2 to the -16494. A number from here on prints with an exponent. */
enum { LIMB_COUNT = 16640 / 32, MOST_DIGITS = 40, FIRST_LARGE_EXPONENT = 15 };

/* ---- Large numbers ---- */

typedef struct Large {
    size_t count; /* the highest limb is not zero */
    uint32_t limbs[LIMB_COUNT];
} Large;

static void trim(Large *number) {
    while (number->count && !number->limbs[number->count - 1]) number->count--;
}

static void multiply(Large *number, uint32_t factor) {
    uint64_t carry = 0;
    for (size_t i = 0; i < number->count; i++, carry >>= 32)
        number->limbs[i] = (uint32_t)(carry += (uint64_t)number->limbs[i] * factor);
    if (carry) number->limbs[number->count++] = (uint32_t)carry;
}

/* Sets it to `start`, times 2 to the `twos` and 10 to the `tens`, each where it is positive. */
static void set_large(Large *number, tn_wide start, int twos, int tens) {
    size_t zeros = twos > 0 ? (size_t)twos / 32 : 0;
    memset(number->limbs, 0, zeros * sizeof *number->limbs);
    for (size_t i = 0; i < 4; i++)
        number->limbs[zeros + i] = (uint32_t)((i < 2 ? start.low : start.high) >> i % 2 * 32);
    number->count = zeros + 4;
    trim(number);
    if (twos > 0) multiply(number, 1U << twos % 32);
    for (; tens >= 9; tens -= 9) multiply(number, 1000000000);
    for (; tens > 0; tens--) multiply(number, 10);
}

static int64_t limb(const Large *number, size_t index) {
    return index < number->count ? number->limbs[index] : 0;
}

/* The sign of `a + times * b - c`. */
static int compare_sum(const Large *a, int times, const Large *b, const Large *c) {
    int64_t carry = 0;
    bool is_zero = true;
    for (size_t i = 0; i < a->count || i < b->count || i < c->count; i++, carry >>= 32) {
        carry += limb(a, i) + times * limb(b, i) - limb(c, i);
        is_zero &= (uint32_t)carry == 0;
    }
    return carry < 0 ? -1 : carry > 0 || !is_zero;
}

static void subtract(Large *number, const Large *other) {
    int64_t carry = 0;
    for (size_t i = 0; i < number->count; i++, carry >>= 32)
        number->limbs[i] = (uint32_t)(carry += number->limbs[i] - limb(other, i));
    trim(number);
}

/* ---- Digits ---- */

/* What is left of the value is `rest / scale`. Half of the way to the neighbour below is
 * `margin / scale`, and to the one above `upper` times that. */
typedef struct Fraction {
    Large rest, scale, margin;
    int upper;
    bool wins_ties; /* a number halfway to a neighbour reads back as this one */
} Fraction;

static bool may_round_up(const Fraction *f) {
    return compare_sum(&f->rest, f->upper, &f->margin, &f->scale) > (f->wins_ties ? -1 : 0);
}

static bool may_round_down(const Fraction *f) {
    return compare_sum(&f->rest, 0, &f->rest, &f->margin) < (f->wins_ties ? 1 : 0);
}

/* Scales the value to below 1, and returns the power of ten that it was divided by. */
static int start_fraction(Fraction *f, const FloatParts *number) {
    tn_wide significand = number->significand, one = {1, 0};
    int length = significand.high ? 128 - __builtin_clzll(significand.high)
                                  : 64 - __builtin_clzll(significand.low);
    int twos = number->exponent, tens = (twos + length - 1) * 30103 / 100000 - 1;
    int above = twos > 0 ? twos : 0, below = twos < 0 ? -twos : 0;
    f->upper = number->starts_binade ? 2 : 1;
    f->wins_ties = significand.low % 2 == 0;
    set_large(&f->rest, significand, above + f->upper, -tens);
    set_large(&f->margin, one, above, -tens);
    set_large(&f->scale, one, below + f->upper, tens);
    for (; compare_sum(&f->rest, 0, &f->rest, &f->scale) >= 0; tens++) multiply(&f->scale, 10);
    return tens;
}

/* Returns the power of ten of the first digit. Only the first can round up past 9. */
static int shortest_digits(const FloatParts *number, char digits[MOST_DIGITS]) {
    Fraction f;
    int exponent = start_fraction(&f, number) - 1;
    for (char *next = digits;; next++) {
        multiply(&f.rest, 10);
        multiply(&f.margin, 10);
        for (*next = '0'; compare_sum(&f.rest, 0, &f.rest, &f.scale) >= 0; ++*next)
            subtract(&f.rest, &f.scale);
        bool up = may_round_up(&f), down = may_round_down(&f);
        if (!up && !down) continue;
        int half = compare_sum(&f.rest, 1, &f.rest, &f.scale);
        *next += up && (!down || half > 0 || (half == 0 && *next % 2));
        next[1] = '\0';
        if (*next <= '9') return exponent;
        *next = '1';
        return exponent + 1;
    }
}

/* As printf's %g, except that a whole number has no exponent until it is large. */
static void place_point(char *text, size_t size, const char *digits, int exponent) {
    static const char zeros[] = "000000000000000";
    int count = (int)strlen(digits), whole = exponent + 1;
    if (exponent < -4 || (exponent >= count && exponent >= FIRST_LARGE_EXPONENT))
        snprintf(text, size, "%c%s%se%+03d", *digits, count > 1 ? "." : "", digits + 1, exponent);
    else if (whole <= 0)
        snprintf(text, size, "0.%.*s%s", -whole, zeros, digits);
    else if (whole >= count)
        snprintf(text, size, "%s%.*s", digits, whole - count, zeros);
    else
        snprintf(text, size, "%.*s.%s", whole, digits, digits + whole);
}

void tn_rt_float_text(tn_wide bits, size_t width, char text[FLOAT_TEXT_SIZE]) {
    FloatParts number = tn_rt_float_parts(bits, width);
    size_t size = FLOAT_TEXT_SIZE - 1;
    if (number.is_negative && !number.is_nan) *text++ = '-';
    if (number.is_nan || number.is_infinite || number.is_zero) {
        snprintf(text, size, "%s", number.is_nan ? "nan" : number.is_zero ? "0" : "inf");
        return;
    }
    char digits[MOST_DIGITS];
    int exponent = shortest_digits(&number, digits);
    place_point(text, size, digits, exponent);
}
