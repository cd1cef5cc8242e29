/* Every integer operation and cast, in each mode and at many widths, against exact arithmetic. */
#include "base/number.h"
#include "tests/support/random.h"
#include "tests/support/running.h"

#include <gmp.h>
#include <math.h>
#include <stdio.h>

/* One more mode stands for the calls that give a flag. */
enum { FLAGGED = TN_SATURATING + 1, OPERANDS = 14 };

typedef struct Integer {
    uint32_t bits;
    bool is_signed;
} Integer;

static const uint32_t widths[] = {1, 5, 8, 16, 24, 32, 33, 64, 100, 128};
enum { INTEGERS = 2 * sizeof widths / sizeof *widths };

static Integer integer_at(uint32_t index) {
    return (Integer){widths[index / 2], index % 2};
}

static tn_type type_of(Fixture *f, Integer integer) {
    return (integer.is_signed ? tn_int : tn_uint)(f->cx, integer.bits);
}

/* The edges of the range, a few small numbers, and then random ones. */
static uint128 operand_at(Integer integer, uint32_t index, uint64_t *seed) {
    uint128 top = (uint128)1 << (integer.bits - 1);
    uint128 edges[] = {0, 1, 2, 3, -1, -2, top, top - 1, top + 1, integer.bits, integer.bits - 1};
    uint128 noise =
        from_wide((tn_wide){next_random(seed), next_random(seed)}) >> next_random(seed) % 128;
    return extend_bits(index < sizeof edges / sizeof *edges ? edges[index] : noise, integer.bits,
                       integer.is_signed);
}

/* ---- The oracle ---- */

static void set_exact(mpz_t exact, Integer integer, uint128 bits) {
    bool is_negative = integer.is_signed && bits >> 127;
    uint128 magnitude = is_negative ? -bits : bits;
    mpz_import(exact, 1, -1, sizeof magnitude, 0, 0, &magnitude);
    if (is_negative) mpz_neg(exact, exact);
}

typedef struct Outcome {
    uint128 wrapped, nearest;
    bool is_fault;
} Outcome;

static Outcome fit(const mpz_t exact, Integer integer) {
    mpz_t low;
    mpz_init(low);
    mpz_fdiv_r_2exp(low, exact, 128);
    uint128 bits = 0, highest = low_bits(integer.bits - integer.is_signed);
    mpz_export(&bits, NULL, -1, sizeof bits, 0, 0, low);
    Outcome outcome = {.wrapped = extend_bits(bits, integer.bits, integer.is_signed)};
    set_exact(low, integer, outcome.wrapped);
    outcome.is_fault = mpz_cmp(low, exact) != 0;
    uint128 limit = mpz_sgn(exact) > 0 ? highest : integer.is_signed ? ~highest : 0;
    outcome.nearest = outcome.is_fault ? limit : outcome.wrapped;
    mpz_clear(low);
    return outcome;
}

static void exact_rotation(mpz_t result, const mpz_t x, uint32_t width, uint32_t left) {
    mpz_fdiv_r_2exp(result, x, width);
    mpz_t twice;
    mpz_init(twice);
    mpz_mul_2exp(twice, result, width);
    mpz_ior(twice, twice, result);
    mpz_fdiv_q_2exp(result, twice, width - left);
    mpz_clear(twice);
}

/* Returns whether the operation is a fault for some other reason than its result's size. */
static bool exact_binary(mpz_t result, tn_op op, const mpz_t x, const mpz_t y, uint32_t width) {
    if (op >= TN_DIV && op <= TN_MOD && mpz_sgn(y) == 0) {
        mpz_set(result, x);
        return true;
    }
    uint32_t count = mpz_fdiv_ui(y, width);
    switch (op) {
    case TN_ADD: mpz_add(result, x, y); break;
    case TN_SUB: mpz_sub(result, x, y); break;
    case TN_MUL: mpz_mul(result, x, y); break;
    case TN_DIV_FLOOR: mpz_fdiv_q(result, x, y); break;
    case TN_DIV:
    case TN_DIV_EXACT: mpz_tdiv_q(result, x, y); break;
    case TN_REM: mpz_tdiv_r(result, x, y); break;
    case TN_MOD: mpz_fdiv_r(result, x, y); break;
    case TN_MIN: mpz_set(result, mpz_cmp(x, y) < 0 ? x : y); break;
    case TN_MAX: mpz_set(result, mpz_cmp(x, y) > 0 ? x : y); break;
    case TN_AND: mpz_and(result, x, y); break;
    case TN_OR: mpz_ior(result, x, y); break;
    case TN_XOR: mpz_xor(result, x, y); break;
    case TN_SHL:
    case TN_SHL_EXACT: mpz_mul_2exp(result, x, count); break;
    case TN_SHR:
    case TN_SHR_EXACT: mpz_fdiv_q_2exp(result, x, count); break;
    case TN_ROTATE_LEFT: exact_rotation(result, x, width, count); return false;
    case TN_ROTATE_RIGHT: exact_rotation(result, x, width, width - count); return false;
    }
    return (op >= TN_SHL && mpz_cmp_ui(y, width) >= 0) ||
           (op == TN_DIV_EXACT && !mpz_divisible_p(x, y)) ||
           (op == TN_SHR_EXACT && !mpz_divisible_2exp_p(x, count));
}

static Integer right_of(tn_op op, Integer integer) {
    return op >= TN_SHL ? (Integer){8, false} : integer;
}

static Outcome expect_binary(tn_op op, Integer integer, uint128 left, uint128 right) {
    mpz_t x, y, exact;
    mpz_inits(x, y, exact, NULL);
    set_exact(x, integer, left);
    set_exact(y, right_of(op, integer), right);
    bool is_fault = exact_binary(exact, op, x, y, integer.bits);
    Outcome outcome = fit(exact, integer);
    bool drops_bits = op == TN_SHL || op >= TN_ROTATE_LEFT;
    outcome.is_fault = is_fault || (outcome.is_fault && !drops_bits);
    if (op == TN_SHL || op == TN_SHL_EXACT) {
        mpz_mul_2exp(exact, x, right);
        outcome.nearest = fit(exact, integer).nearest;
    }
    mpz_clears(x, y, exact, NULL);
    return outcome;
}

/* ---- Subjects: functions from two numbers in memory to a third, and a flag ---- */

typedef bool (*Subject)(const void *x, const void *y, uint128 *result);

static const char *subject_name(uint32_t first, uint32_t second, uint32_t mode) {
    static char name[40];
    snprintf(name, sizeof name, "subject_%u_%u_%u", first, second, mode);
    return name;
}

static tn_builder *begin_subject(Fixture *f, const char *name, tn_type x, tn_type y) {
    tn_context *cx = f->cx;
    return begin(f, name,
                 TN_SIGNATURE(cx, f->boolean, tn_pointer(cx, x, 0), tn_pointer(cx, y, 0),
                              tn_pointer(cx, tn_uint(cx, 128), 0)));
}

static tn_value operand(tn_builder *b, uint32_t index) {
    return tn_load(b, tn_deref(b, tn_param(b, index)));
}

static void end_subject(Fixture *f, tn_builder *b, tn_value result, tn_value flag) {
    tn_store(b, tn_deref(b, tn_param(b, 2)), tn_cast(b, TN_WRAPPING, tn_uint(f->cx, 128), result));
    finish(f, b, flag);
}

static bool panics(Subject subject, const void *x, const void *y, uint128 *result, bool *flag) {
    if (setjmp(last_panic()->escape)) return true;
    *flag = subject(x, y, result);
    return false;
}

static void check(Subject subject, const char *name, uint32_t mode, uint128 x, uint128 y,
                  Outcome expected, bool always_panics) {
    if (mode == TN_UNCHECKED && expected.is_fault) return; /* the promise would be broken */
    uint128 result = 0;
    bool flag = false, panicked = panics(subject, &x, &y, &result, &flag);
    bool should_panic =
        mode == TN_CHECKED ? expected.is_fault : mode == TN_WRAPPING && always_panics;
    uint128 wanted = mode == TN_SATURATING ? expected.nearest : expected.wrapped;
    if (panicked == should_panic &&
        (panicked || (result == wanted && flag == (mode == FLAGGED && expected.is_fault))))
        return;
    fail_msg("%s of %#lx:%lx and %#lx:%lx gave %#lx:%lx, flag %d, panic %d", name, to_wide(x).high,
             to_wide(x).low, to_wide(y).high, to_wide(y).low, to_wide(result).high,
             to_wide(result).low, flag, panicked);
}

/* ---- Binary operations ---- */

static bool has_mode(tn_op op, uint32_t mode) {
    if (mode == TN_SATURATING) return op <= TN_MUL || op == TN_SHL || op == TN_SHL_EXACT;
    bool has_faults = op < TN_MIN || (op >= TN_SHL && op < TN_ROTATE_LEFT);
    return has_faults || mode == TN_CHECKED;
}

static void build_binary(Fixture *f, const char *name, Integer integer, tn_op op, uint32_t mode) {
    tn_builder *b = begin_subject(f, name, type_of(f, integer), type_of(f, right_of(op, integer)));
    tn_value x = operand(b, 0), y = operand(b, 1), flag = tn_bool_value(b, false);
    tn_value result =
        mode == FLAGGED ? tn_binary_flagged(b, op, x, y, &flag) : tn_binary(b, op, mode, x, y);
    end_subject(f, b, result, flag);
}

static void check_binary(Fixture *f, const char *name, Integer integer, tn_op op, uint32_t mode) {
    Subject subject = (Subject)compiled(f, name);
    uint64_t seed = op;
    for (uint32_t i = 0; i < OPERANDS * OPERANDS; i++) {
        uint128 x = operand_at(integer, i / OPERANDS, &seed);
        uint128 y = op >= TN_SHL && i % 2 ? (integer.bits + i % OPERANDS / 2 - 3) & 0xff
                                          : operand_at(right_of(op, integer), i % OPERANDS, &seed);
        check(subject, name, mode, x, y, expect_binary(op, integer, x, y),
              op >= TN_DIV && op <= TN_MOD && y == 0);
    }
}

static void binary_operations_are_exact(void **state) {
    Fixture *f = *state;
    catch_panics(f);
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t i = 0; i < INTEGERS; i++)
            for (tn_op op = TN_ADD; op <= TN_ROTATE_RIGHT; op++)
                for (uint32_t mode = 0; mode <= FLAGGED; mode++)
                    if (has_mode(op, mode))
                        (pass ? check_binary : build_binary)(f, subject_name(i, op, mode),
                                                             integer_at(i), op, mode);
}

/* ---- Unary operations ---- */

static uint128 expect_unary(tn_unary_op op, Integer integer, uint128 x) {
    uint32_t width = integer.bits, leading = 0, trailing = 0, ones = 0;
    uint128 reversed = 0, swapped = 0;
    while (leading < width && !(x >> (width - 1 - leading) & 1)) leading++;
    while (trailing < width && !(x >> trailing & 1)) trailing++;
    for (uint32_t i = 0; i < width; i++) {
        ones += x >> i & 1;
        reversed = reversed << 1 | (x >> i & 1);
        if (i % 8 == 0) swapped = swapped << 8 | (x >> i & 0xff);
    }
    uint128 results[] = {
        ~x, integer.is_signed && x >> 127 ? -x : x, leading, trailing, ones, swapped, reversed};
    return extend_bits(results[op], width,
                       integer.is_signed && (op == TN_NOT || op > TN_POPULATION));
}

static void build_unary(Fixture *f, const char *name, Integer integer, tn_unary_op op) {
    tn_builder *b = begin_subject(f, name, type_of(f, integer), f->u8);
    end_subject(f, b, tn_unary(b, op, operand(b, 0)), tn_bool_value(b, false));
}

static void check_unary(Fixture *f, const char *name, Integer integer, tn_unary_op op) {
    uint64_t seed = op;
    for (uint32_t i = 0; i < 3 * OPERANDS; i++) {
        uint128 x = operand_at(integer, i, &seed);
        Outcome expected = {.wrapped = expect_unary(op, integer, x)};
        check((Subject)compiled(f, name), name, TN_CHECKED, x, 0, expected, false);
    }
}

static void unary_operations_are_exact(void **state) {
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t i = 0; i < INTEGERS; i++)
            for (tn_unary_op op = TN_NOT; op <= TN_BIT_REVERSE; op++)
                if (op != TN_BYTE_SWAP || integer_at(i).bits % 8 == 0)
                    (pass ? check_unary : build_unary)(*state, subject_name(i, op, 0),
                                                       integer_at(i), op);
}

/* ---- Casts. The source after the last integer is f64. ---- */

static void build_cast(Fixture *f, const char *name, uint32_t from, Integer to, uint32_t mode) {
    tn_builder *b =
        begin_subject(f, name, from < INTEGERS ? type_of(f, integer_at(from)) : f->f64, f->u8);
    tn_value x = operand(b, 0), flag = tn_bool_value(b, false);
    tn_type type = type_of(f, to);
    tn_value result =
        mode == FLAGGED ? tn_cast_flagged(b, type, x, &flag) : tn_cast(b, mode, type, x);
    end_subject(f, b, result, flag);
}

static Outcome expect_from_float(mpz_t exact, Integer to, uint32_t index, uint128 *bits) {
    double top = ldexp(1, (int)(to.bits - to.is_signed));
    const double samples[OPERANDS] = {0,
                                      -0.99,
                                      -1,
                                      1.5,
                                      top,
                                      nextafter(top, 0),
                                      top - 1,
                                      -top,
                                      -top - 0.5,
                                      -top - 1,
                                      nextafter(-top, -INFINITY),
                                      1e300,
                                      -1e300,
                                      NAN};
    union {
        double number;
        uint64_t bits;
    } sample = {samples[index]};
    *bits = sample.bits;
    if (isnan(sample.number)) return (Outcome){.is_fault = true};
    mpz_set_d(exact, sample.number);
    Outcome outcome = fit(exact, to);
    outcome.wrapped = outcome.nearest;
    return outcome;
}

static void check_cast(Fixture *f, const char *name, uint32_t from, Integer to, uint32_t mode) {
    mpz_t exact;
    mpz_init(exact);
    uint64_t seed = from;
    for (uint32_t i = 0; i < OPERANDS && from == INTEGERS; i++) {
        uint128 x;
        Outcome expected = expect_from_float(exact, to, i, &x);
        check((Subject)compiled(f, name), name, mode, x, 0, expected, false);
    }
    for (uint32_t i = 0; i < 2 * OPERANDS && from < INTEGERS; i++) {
        Integer source = integer_at(from);
        uint128 x = operand_at(i % 2 ? source : to, i / 2, &seed);
        x = extend_bits(x, source.bits, source.is_signed);
        set_exact(exact, source, x);
        check((Subject)compiled(f, name), name, mode, x, 0, fit(exact, to), false);
    }
    mpz_clear(exact);
}

static void casts_are_exact(void **state) {
    catch_panics(*state);
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t from = 0; from <= INTEGERS; from++)
            for (uint32_t to = 0; to < INTEGERS; to++)
                for (uint32_t mode = 0; mode <= FLAGGED; mode++)
                    (pass ? check_cast : build_cast)(*state, subject_name(from, to, mode), from,
                                                     integer_at(to), mode);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_UNOPTIMIZED(binary_operations_are_exact),
        TEST_DIRECT_OPTIMIZED(binary_operations_are_exact),
        TEST_UNOPTIMIZED(unary_operations_are_exact),
        TEST_DIRECT_OPTIMIZED(unary_operations_are_exact),
        TEST_UNOPTIMIZED(casts_are_exact),
        TEST_DIRECT_OPTIMIZED(casts_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
