/* Decimal and hexadecimal text. */
#include "lang/quad/exact.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* No tie has as many digits, and no number is as far from 1, in powers of ten or of sixteen. */
enum { MOST_DIGITS = 12000, FARTHEST = MOST_DIGITS + 5000 };

/* The power goes above the line or below it. */
static void scale_by_ten(mp_int *above, mp_int *below, int exponent) {
    NUMBER(power);
    mp_set(&power, 5);
    surely(mp_expt_u32(&power, (uint32_t)abs(exponent), &power));
    shift(&power, abs(exponent));
    mp_int *scaled = exponent < 0 ? below : above;
    surely(mp_mul(scaled, &power, scaled));
}

/* ---- Reading ---- */

static void add_digit(mp_int *number, mp_digit radix, mp_digit digit) {
    surely(mp_mul_d(number, radix, number));
    surely(mp_add_d(number, digit, number));
}

/* Gives the power of the radix that the digits are to be scaled by. Those past the most count only
 * as a last 1, if any is not zero. */
static int64_t read_digits(const char **at, mp_digit radix, mp_int *number) {
    int64_t scale = 0, count = 0;
    bool is_past_point = false, has_lost = false;
    for (; **at == '.' || (radix == 16 ? isxdigit(**at) : isdigit(**at)); ++*at) {
        is_past_point |= **at == '.';
        if (**at == '.') continue;
        mp_digit digit = (mp_digit)(isdigit(**at) ? **at - '0' : tolower(**at) - 'a' + 10);
        count += count || digit;
        if (count <= MOST_DIGITS) add_digit(number, radix, digit);
        has_lost |= count > MOST_DIGITS && digit;
        scale += (count > MOST_DIGITS) - is_past_point;
    }
    if (has_lost) add_digit(number, radix, 1);
    return scale - has_lost;
}

static int64_t clamped(int64_t number, int64_t limit) {
    return number > limit ? limit : number < -limit ? -limit : number;
}

Quad soft_from_text(const char *text) {
    if (*text == '-') return QUAD_SIGN | soft_from_text(text + 1);
    if (isalpha(*text)) return quad_of(*text == 'i' ? INFINITY : NAN);
    bool is_hexadecimal = text[0] == '0' && tolower(text[1]) == 'x';
    if (is_hexadecimal) text += 2;
    NUMBER(above);
    NUMBER(below);
    int64_t scale = read_digits(&text, is_hexadecimal ? 16 : 10, &above);
    int64_t exponent = *text ? clamped(strtoll(text + 1, NULL, 10), INT64_MAX / 2) : 0;
    if (is_hexadecimal)
        return nearest_quad(&above, NULL, (int)clamped(4 * scale + exponent, 4LL * FARTHEST));
    mp_set(&below, 1);
    scale_by_ten(&above, &below, (int)clamped(scale + exponent, FARTHEST));
    return nearest_quad(&above, &below, 0);
}

/* ---- Writing ---- */

enum { FIGURES_SIZE = 48 };

/* The figures of the size of x over 10 to that power, rounded to a whole number. */
static void write_figures(char figures[FIGURES_SIZE], Quad x, int power) {
    Parts parts = parts_of(QUADRUPLE, x & ~QUAD_SIGN);
    NUMBER(above);
    NUMBER(below);
    NUMBER(rest);
    set_to_parts(&above, parts, 0);
    mp_set(&below, 1);
    shift(parts.exponent < 0 ? &below : &above, abs(parts.exponent));
    scale_by_ten(&above, &below, -power);
    surely(mp_div(&above, &below, &above, &rest));
    shift(&rest, 1);
    mp_ord order = mp_cmp(&rest, &below);
    if (order == MP_GT || (order == MP_EQ && mp_isodd(&above))) surely(mp_incr(&above));
    surely(mp_to_radix(&above, figures, FIGURES_SIZE, NULL, 10));
}

/* The first guess at the exponent is right, or too low. */
void soft_to_text(char *text, size_t capacity, int digits, Quad x) {
    if (!is_ordinary(x)) {
        snprintf(text, capacity, "%g", stand_in_for(x));
        return;
    }
    char figures[FIGURES_SIZE];
    int exponent = (int)floor(soft_exponent(x) * log10(2)) - 1;
    do write_figures(figures, x, ++exponent - digits + 1);
    while (strlen(figures) > (size_t)digits);

    bool is_plain = exponent >= -4 && exponent < digits;
    int whole = !is_plain ? 1 : exponent < 0 ? 0 : exponent + 1, count = digits;
    while (count > whole && figures[count - 1] == '0') count--;
    char ending[16] = "";
    if (!is_plain) snprintf(ending, sizeof ending, "e%+03d", exponent);
    snprintf(text, capacity, "%s%.*s%.*s%.*s%s", x & QUAD_SIGN ? "-" : "", whole, figures,
             whole ? count > whole : 1 - exponent, whole ? "." : "0.000", count - whole,
             figures + whole, ending);
}
