/* What a target may have to do in software: 128-bit integers, long doubles and vectors. */
#include "extras.h"

#include <string.h>

#define WIDE(high, low) ((Wide)((UnsignedWide)(high) << 64 | (low)))

static const Wide big = WIDE(0xf123456789abcdef, 0x0fedcba987654321),
                  small = WIDE(0x12, 0x3456789abcdef001);

static void check_binary(Program *p, const char *what, tn_op op, tn_type type, Wide wanted) {
    tn_value x = hidden_number(p, type, big), y = hidden_number(p, type, small);
    expect_number(p, what, tn_binary(p->b, op, TN_WRAPPING, x, y), wanted);
}

static void check_overflow(Program *p, tn_type type, Wide x, Wide y, bool wanted) {
    tn_value fault = {0}, left = hidden_number(p, type, x);
    tn_value product = tn_binary_flagged(p->b, TN_MUL, left, hidden_number(p, type, y), &fault);
    expect_number(p, "a product that may overflow", product,
                  (Wide)((UnsignedWide)x * (UnsignedWide)y));
    expect(p, "whether it overflows", fault, tn_bool_value(p->b, wanted));
}

static void check_wide_arithmetic(Program *p) {
    tn_builder *b = p->b;
    tn_type i128 = tn_int(p->cx, 128), u128 = tn_uint(p->cx, 128), i64 = tn_int(p->cx, 64);
    UnsignedWide x = (UnsignedWide)big, y = (UnsignedWide)small;
    check_binary(p, "sum", TN_ADD, i128, big + small);
    check_binary(p, "product", TN_MUL, u128, (Wide)(x * y));
    check_binary(p, "quotient", TN_DIV, i128, big / small);
    check_binary(p, "quotient", TN_DIV, u128, (Wide)(x / y));
    check_binary(p, "remainder", TN_REM, i128, big % small);
    check_binary(p, "remainder", TN_REM, u128, (Wide)(x % y));
    check_binary(p, "quotient", TN_DIV, i64, (int64_t)big / (int64_t)small);
    check_overflow(p, i128, big, small, true);
    check_overflow(p, i128, small, -12345, false);
    check_overflow(p, u128, small, small, true);
    check_overflow(p, i64, INT64_MIN / 2, 2, false);
    check_overflow(p, i64, INT64_MIN / 2, 3, true);
    tn_value count = hidden_number(p, tn_uint(p->cx, 7), 71), value = hidden_number(p, i128, big);
    expect_number(p, "left shift", tn_binary(b, TN_SHL, TN_WRAPPING, value, count),
                  (Wide)(x << 71));
    expect_number(p, "right shift", tn_binary(b, TN_SHR, TN_WRAPPING, value, count), big >> 71);
    expect_number(p, "leading zeros", tn_unary(b, TN_LEADING_ZEROS, hidden_number(p, u128, small)),
                  59);
}

static void check_wide_casts(Program *p) {
    tn_builder *b = p->b;
    tn_type i128 = tn_int(p->cx, 128), u128 = tn_uint(p->cx, 128);
    tn_type f32 = tn_float(p->cx, 32), f64 = tn_float(p->cx, 64),
            long_double = tn_c(p->cx, TN_C_LONG_DOUBLE);
    /* Just above a tie, which only its lowest bit breaks. */
    Wide above_tie = WIDE(0x0020000000000001, 1), above_f32_tie = WIDE(0x01000001, 1);
    const Wide samples[] = {big,           small, above_tie, -above_tie,
                            above_f32_tie, -3,    0,         WIDE(1ULL << 63, 0)};
    for (const Wide *x = samples; x < samples + sizeof samples / sizeof *samples; x++) {
        tn_value as_signed = hidden_number(p, i128, *x), as_unsigned = hidden_number(p, u128, *x);
        expect(p, "i128 to float", tn_cast(b, TN_CHECKED, f64, as_signed),
               tn_float_value(b, f64, (double)*x));
        expect(p, "i128 to float", tn_cast(b, TN_CHECKED, f32, as_signed),
               tn_float_value(b, f32, (float)*x));
        expect(p, "u128 to float", tn_cast(b, TN_CHECKED, f64, as_unsigned),
               tn_float_value(b, f64, (double)(UnsignedWide)*x));
    }
    const tn_type floats[] = {f32, f64, long_double};
    for (int index = 0; index < 3; index++) {
        const Wide exact[] = {-((Wide)0xabcdef << 90), (Wide)0xabcdef << 50, -7};
        for (int sample = 0; sample < 3; sample++) {
            tn_value x = hidden(p, tn_float_value(b, floats[index],
                                                  (double)exact[sample] * (sample == 2 ? 1.1 : 1)));
            expect_number(p, "float to integer", tn_cast(b, TN_CHECKED, i128, x), exact[sample]);
        }
        tn_value top = hidden(p, tn_float_value(b, floats[index], 0x1.8p127));
        expect_number(p, "float to integer", tn_cast(b, TN_CHECKED, u128, top),
                      WIDE(3ULL << 62, 0));
        expect(p, "and back",
               tn_cast(b, TN_CHECKED, floats[index], hidden_number(p, u128, WIDE(3ULL << 62, 0))),
               top);
    }
}

static void check_floats(Program *p, tn_type type) {
    tn_builder *b = p->b;
    tn_value x = hidden(p, tn_float_value(b, type, 6.25)),
             y = hidden(p, tn_float_value(b, type, -2.5));
    expect(p, "quotient", tn_div(b, x, y), tn_float_value(b, type, -2.5));
    expect(p, "remainder", tn_rem(b, x, y), tn_float_value(b, type, 1.25));
    expect(p, "square root", tn_unary(b, TN_SQRT, x), tn_float_value(b, type, 2.5));
    expect(p, "rounding", tn_unary(b, TN_ROUND, y), tn_float_value(b, type, -3));
    expect(p, "floor", tn_unary(b, TN_FLOOR, x), tn_float_value(b, type, 6));
    expect(p, "logarithm", tn_unary(b, TN_LOG2, hidden(p, tn_float_value(b, type, 8))),
           tn_float_value(b, type, 3));
    expect(p, "minimum", tn_binary(b, TN_MIN, TN_CHECKED, x, y), y);
    expect(p, "multiply-add", tn_multiply_add(b, x, y, x), tn_float_value(b, type, -9.375));
}

/* Lane n holds `first + n * step`. */
static tn_value ramp(const Program *p, tn_type vector, int first, int step) {
    tn_value lanes[16];
    uint64_t count = tn_length_of(p->cx, vector);
    for (uint64_t index = 0; index < count; index++)
        lanes[index] = tn_cast(p->b, TN_WRAPPING, tn_child_type(p->cx, vector),
                               number(p, p->b, tn_int(p->cx, 32), first + (Wide)index * step));
    return hidden(p, tn_make_aggregate(p->b, vector, lanes, count));
}

static void expect_lane(Program *p, const char *what, tn_value lane, int wanted) {
    expect_number(p, what, tn_cast(p->b, TN_WRAPPING, tn_int(p->cx, 32), lane), wanted);
}

static void check_vector(Program *p, tn_type lane, int count) {
    tn_builder *b = p->b;
    tn_type vector = tn_vector(p->cx, lane, (uint32_t)count);
    tn_value rising = ramp(p, vector, 1, 1), twos = ramp(p, vector, 2, 0);
    tn_value last = hidden_number(p, tn_usize(p->cx), count - 1);
    tn_value doubled = tn_mul(b, rising, twos);
    expect_lane(p, "a lane of a product", tn_item(b, doubled, last), 2 * count);
    expect_lane(p, "a lane of a quotient", tn_item(b, tn_div(b, doubled, twos), last), count);
    expect_lane(p, "the greatest lane", tn_reduce(b, TN_MAX, tn_add(b, rising, twos)), count + 2);
    tn_value capped = tn_select(b, tn_compare(b, TN_GT, rising, twos), twos, rising);
    expect_lane(p, "the sum of chosen lanes", tn_reduce(b, TN_ADD, capped), 2 * count - 1);
    tn_value mixed = tn_shuffle(b, rising, doubled, TN_LIST(uint32_t, 2 * count - 1, 0, 1));
    expect_lane(p, "a shuffled lane", tn_item(b, mixed, number(p, b, tn_usize(p->cx), 0)),
                2 * count);
    expect_lane(p, "the sum of shuffled lanes", tn_reduce(b, TN_ADD, mixed), 2 * count + 3);
    tn_value replaced = tn_replace_lane(b, tn_splat(b, vector, tn_item(b, twos, last)), last,
                                        tn_item(b, rising, last));
    expect_lane(p, "the sum after replacing", tn_reduce(b, TN_ADD, replaced), 3 * count - 2);
}

/* `big` is the least power of two from which the float no longer counts by ones. */
static void check_rounding(Program *p, uint32_t bits, Wide big) {
    tn_builder *b = p->b;
    tn_type type = tn_float(p->cx, bits), wide = tn_int(p->cx, 128);
    tn_value x = hidden(p, tn_cast(b, TN_CHECKED, type, hidden_number(p, wide, big)));
    tn_value one = hidden(p, tn_float_value(b, type, 1)),
             three = hidden(p, tn_float_value(b, type, 3));
    expect_number(p, "each sum rounds",
                  tn_cast(b, TN_CHECKED, wide, tn_add(b, tn_add(b, x, one), one)), big);
    expect_number(p, "a tie goes to even", tn_cast(b, TN_CHECKED, wide, tn_add(b, x, three)),
                  big + 4);
    expect_number(p, "an exact difference", tn_cast(b, TN_CHECKED, wide, tn_sub(b, x, one)),
                  big - 1);
}

static void check_rare_floats(Program *p) {
    const tn_target *target = tn_context_target(p->cx);
    if (!strstr("s390x wasm32", target->architecture)) {
        check_floats(p, tn_float(p->cx, 16));
        check_rounding(p, 16, 1 << 11);
    }
    if (strcmp(target->architecture, "arm") != 0 && strcmp(target->system, "macos") != 0)
        check_rounding(p, 128, (Wide)1 << 113);
}

void check_numbers(Program *p) {
    tn_context *cx = p->cx;
    check_wide_arithmetic(p);
    check_wide_casts(p);
    check_floats(p, tn_float(cx, 32));
    check_floats(p, tn_float(cx, 64));
    check_floats(p, tn_c(cx, TN_C_LONG_DOUBLE));
    check_rare_floats(p);
    check_vector(p, tn_uint(cx, 8), 16);
    check_vector(p, tn_int(cx, 16), 2);
    check_vector(p, tn_int(cx, 32), 3);
    check_vector(p, tn_uint(cx, 64), 8);
    check_vector(p, tn_float(cx, 32), 4);
    check_vector(p, tn_float(cx, 64), 4);
}
