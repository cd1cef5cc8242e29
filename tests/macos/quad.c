/* The quadruple precision that the command has on a Mac, against this machine's. */
#include "lang/value/quad.h"
#include "lang/quad/soft.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { ROUNDS = 4000, BIAS = 16383 };

static uint64_t random_word(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return state ^ state >> 29;
}

static Quad bits(Real x) {
    Quad word;
    memcpy(&word, &x, sizeof word);
    return word;
}

/* Runs of ones or zeros make ties, and the exponents are often at an end of a format's range. */
static Real random_real(void) {
    static const int centres[] = {0, 0, 0, 0, 0, 0, 60, 112, 127, -140, 1023, -1060, BIAS, -BIAS};
    if (random_word() % 16 == 0)
        return (Real[]){0, -0.0, 1, -1, INFINITY, -INFINITY, NAN, 1000}[random_word() % 8];
    int exponent = centres[random_word() % COUNT_OF(centres)] + (int)(random_word() % 17) - 8;
    Quad fraction = (Quad)random_word() << 64 | random_word(), run = low_bits(random_word() % 113);
    fraction = (Quad[]){fraction, fraction | run, fraction & ~run}[random_word() % 3];
    Quad biased = exponent < -BIAS ? 0 : exponent > BIAS ? 2 * BIAS : exponent + BIAS;
    Quad word = (fraction & (QUAD_SIGN | low_bits(112))) | biased << 112;
    Real x;
    memcpy(&x, &word, sizeof x);
    return x;
}

static void expect_near(const char *what, Real x, Quad got, Real wanted, unsigned slack) {
    if (__builtin_isnan(wanted) ? soft_compare(got, got) == UNORDERED
                                : got - bits(wanted) + slack <= 2 * (Quad)slack)
        return;
    char text[64];
    quad_to_text(text, sizeof text, 36, x);
    fail_msg("%s differs for %s", what, text);
}

#define EXPECT(got, wanted) expect_near(#wanted, x, got, wanted, 0)

static void arithmetic(void **state) {
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        Real x = random_real(), y = random_real(), z = round % 4 ? random_real() : -(x * y);
        Quad a = bits(x), b = bits(y);
        EXPECT(soft_multiply_add(a, QUAD_ONE, b), x + y);
        EXPECT(soft_multiply_add(a, b, QUAD_SIGN), x * y);
        EXPECT(soft_multiply_add(a, b, bits(z)), QUAD(fma)(x, y, z));
        EXPECT(soft_divide(a, b), x / y);
        EXPECT(soft_remainder(a, b), QUAD(fmod)(x, y));
        EXPECT(soft_root(a), QUAD(sqrt)(x));
        assert_int_equal(soft_compare(a, b), x < y ? -1 : x > y ? 1 : x == y ? 0 : UNORDERED);
    }
}

static void conversions(void **state) {
    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        Real x = random_real();
        Quad a = bits(x);
        int exponent = (int)(random_word() % 400) - 200;
        EXPECT(soft_convert(DOUBLE, QUADRUPLE, soft_convert(QUADRUPLE, DOUBLE, a)), (double)x);
        EXPECT(soft_convert(SINGLE, QUADRUPLE, soft_convert(QUADRUPLE, SINGLE, a)), (float)x);
        EXPECT(soft_from_magnitude(false, a), (Real)a);
        EXPECT(soft_scale(a, exponent), QUAD(ldexp)(x, exponent));
        EXPECT(soft_whole(a, DOWNWARD), QUAD(floor)(x));
        EXPECT(soft_whole(a, UPWARD), QUAD(ceil)(x));
        EXPECT(soft_whole(a, TOWARD_ZERO), QUAD(trunc)(x));
        EXPECT(soft_whole(a, TIES_AWAY), QUAD(round)(x));
        EXPECT(soft_whole(a, TIES_TO_EVEN), QUAD(rint)(x));
        if (x <= 0 || !(x < 0x1p128)) continue;
        assert_true(soft_magnitude(a) == (uint128)x);
        assert_int_equal(soft_exponent(a), QUAD(ilogb)(x));
    }
}

/* glibc promises these only to within a few units of the last place. */
static void functions(void **state) {
    (void)state;
    enum { SLACK = 3 };
    for (int round = 0; round < ROUNDS / 20; round++) {
        Real x = random_real();
        Quad a = bits(x);
        expect_near("exp", x, soft_power(BASE_E, a), QUAD(exp)(x), SLACK);
        expect_near("exp2", x, soft_power(BASE_2, a), QUAD(exp2)(x), SLACK);
        expect_near("log", x, soft_logarithm(BASE_E, a), QUAD(log)(x), SLACK);
        expect_near("log2", x, soft_logarithm(BASE_2, a), QUAD(log2)(x), SLACK);
        expect_near("log10", x, soft_logarithm(BASE_10, a), QUAD(log10)(x), SLACK);
        if (__builtin_isfinite(x) && QUAD(fabs)(x) > 0x1p1000 * (Real)0x1p100) continue; /* slow */
        expect_near("sin", x, soft_circular(SINE, a), QUAD(sin)(x), SLACK);
        expect_near("cos", x, soft_circular(COSINE, a), QUAD(cos)(x), SLACK);
        expect_near("tan", x, soft_circular(TANGENT, a), QUAD(tan)(x), SLACK);
    }
}

static void texts(void **state) {
    (void)state;
    static const char *const literals[] = {"0x1.8p3",
                                           "0xAb.cP-16500",
                                           "0x1p-16495",
                                           "0x1.01p-16495",
                                           "1e5000",
                                           "1E-5000",
                                           "0.0e99999",
                                           "00.001",
                                           "1e99999999999999999999",
                                           "0x1.00000000000000000000000000008p0"};
    for (size_t i = 0; i < COUNT_OF(literals); i++)
        expect_near(literals[i], 0, soft_from_text(literals[i]), quad_from_text(literals[i]), 0);
    for (int round = 0; round < ROUNDS / 4; round++) {
        Real x = random_real();
        int digits = 1 + (int)(random_word() % 37);
        char got[64], wanted[64];
        soft_to_text(got, sizeof got, digits, bits(x));
        quad_to_text(wanted, sizeof wanted, digits, x);
        assert_string_equal(got, wanted);
        EXPECT(soft_from_text(wanted), quad_from_text(wanted));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(arithmetic), cmocka_unit_test(conversions),
                                       cmocka_unit_test(functions), cmocka_unit_test(texts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
