/* Floats as text. The C library is the judge: the text reads back as the same bits, and no text
 * with fewer digits does. */
#include "tenon/runtime.h"
#include "tests/support/context.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef __uint128_t Bits;

/* glibc declares this only to gcc. */
#ifdef __SIZEOF_FLOAT128__
__extension__ typedef __float128 Quad;
#else
typedef long double Quad;
#endif
Quad read_quad(const char *text, char **end) __asm__("strtof128");

static const char *text_of(Bits bits, int width) {
    static char text[100];
    tn_descriptor type = {.kind = TN_KIND_FLOAT, .name = "float", .bits = (uint16_t)width};
    type.size = width == 80 ? 16 : (size_t)width / 8;
    tn_format_value(&type, &bits, text, sizeof text);
    return text;
}

static double half_value(unsigned bits) {
    int exponent = (int)(bits >> 10);
    return ldexp((bits & 1023) + (exponent ? 1024 : 0), (exponent ? exponent : 1) - 25);
}

static bool reads_as(const char *text, Bits bits, int width) {
    if (width == 16) {
        double read = strtod(text, NULL), own = half_value((unsigned)bits);
        double low = (own + half_value((unsigned)bits - 1)) / 2;
        double high = (own + half_value((unsigned)bits + 1)) / 2;
        return (read > low && read < high) || (bits % 2 == 0 && (read == low || read == high));
    }
    union {
        Bits bits;
        float narrow;
        double wide;
        long double extended;
        Quad widest;
    } read = {0};
    if (width == 32) read.narrow = strtof(text, NULL);
    if (width == 64) read.wide = strtod(text, NULL);
    if (width == 80) read.extended = strtold(text, NULL);
    if (width == 128) read.widest = read_quad(text, NULL);
    return read.bits << (128 - width) == bits << (128 - width);
}

/* The two numbers around the text that have one digit fewer. */
static void assert_shortest(const char *text, Bits bits, int width) {
    Bits digits = 0;
    int exponent = strchr(text, 'e') ? (int)strtol(strchr(text, 'e') + 1, NULL, 10) : 0;
    for (const char *at = text; *at && *at != 'e'; at++) {
        if (*at != '.') digits = 10 * digits + (Bits)(*at - '0');
        exponent -= *at != '.' && memchr(text, '.', (size_t)(at - text));
    }
    for (; digits % 10 == 0; digits /= 10) exponent++;
    for (int up = 0; digits > 9 && up < 2; up++) {
        char shorter[100];
        Bits kept = digits / 10 + (Bits)up, split = 1000000000000000000U;
        snprintf(shorter, sizeof shorter, "%lu%018lue%d", (unsigned long)(kept / split),
                 (unsigned long)(kept % split), exponent + 1);
        if (reads_as(shorter, bits, width)) fail_msg("%s could be %s", text, shorter);
    }
}

static void assert_exact(Bits bits, int width) {
    const char *text = text_of(bits, width);
    if (!reads_as(text, bits, width)) fail_msg("the f%d %s reads back as another", width, text);
    assert_shortest(text, bits, width);
}

static Bits assemble(int width, int exponent_bits, unsigned exponent, Bits fraction) {
    int stored = width - exponent_bits - 1;
    fraction &= ((Bits)1 << (stored - (width == 80))) - 1;
    return (Bits)exponent << stored | fraction | (Bits)(width == 80 && exponent) << 63;
}

static void check_width(int width, int exponent_bits, int rounds) {
    unsigned most = (1U << exponent_bits) - 2, edges[] = {0, 1, 2, most / 2, most - 1, most};
    Bits state = 1, fractions[] = {0, 1, 2, ~(Bits)0};
    for (size_t i = 1; i < 24; i++)
        assert_exact(assemble(width, exponent_bits, edges[i / 4], fractions[i % 4]), width);
    for (int i = 0; i < rounds; i++) {
        state = state * ((Bits)0x2360ed051fc65da4U << 64 | 0x4385df649fccf645U) + 1;
        unsigned exponent = 1 + (unsigned)(state >> 96) % most;
        assert_exact(assemble(width, exponent_bits, exponent, i % 4 ? state ^ state >> 64 : 0),
                     width);
    }
}

static void every_width_reads_back(void **state) {
    (void)state;
    for (unsigned bits = 1; bits < 0x7c00; bits++) assert_exact(bits, 16);
    check_width(32, 8, 20000);
    check_width(64, 11, 5000);
    if (LDBL_MANT_DIG == 64) check_width(80, 15, 200);
    check_width(128, 15, 200);
}

static void assert_double(double number, const char *expected) {
    Bits bits = 0;
    memcpy(&bits, &number, sizeof number);
    assert_string_equal(text_of(bits, 64), expected);
}

static void the_notation_is_that_of_literals(void **state) {
    (void)state;
    assert_double(-0.0, "-0");
    assert_double(-INFINITY, "-inf");
    assert_double(-NAN, "nan");
    assert_double(0.0001, "0.0001");
    assert_double(0.00001234, "1.234e-05");
    assert_double(-123.5, "-123.5");
    assert_double(1e14, "100000000000000");
    assert_double(1e15, "1e+15");
    assert_double(9007199254740992, "9007199254740992");
    assert_double(1e23, "1e+23");
    assert_double(5e-324, "5e-324");
    assert_string_equal(text_of(0x7bff, 16), "65500");
    assert_string_equal(text_of((Bits)0xffff << 64 | (Bits)1 << 63, 80), "-inf");
    assert_string_equal(text_of((Bits)0x7fff << 112 | 1, 128), "nan");
}

/* The test's command makes this locale, whose decimal point is a comma. */
static void the_locale_changes_nothing(void **state) {
    (void)state;
    assert_non_null(setlocale(LC_NUMERIC, "comma"));
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_double(1.5, "1.5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_width_reads_back),
        cmocka_unit_test(the_notation_is_that_of_literals),
        cmocka_unit_test(the_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
