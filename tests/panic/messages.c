/* What a guard is told of the panics of code in a JIT, on each back end. */
#include "base/heap.h"
#include "tenon/guard.h"
#include "tests/support/running.h"

#include <stdio.h>
#include <string.h>

/* The message without its location. */
static const char *told(const tn_guard *guard) {
    if (guard->problem.status == TN_STATUS_OK) return "";
    assert_int_equal(guard->problem.status, TN_STATUS_PANIC);
    return strstr(guard->problem.message, ": panic: ") + strlen(": panic: ");
}

static tn_builder *begin_with(Fixture *f, const char *name, tn_type signature) {
    return tn_begin(f->m, tn_declare(f->m, name, signature));
}

/* ---- The library's own checks ---- */

typedef struct Sum {
    uint32_t bits;
    bool is_signed;
    tn_op op;
    int constant; /* which operand is `x` or `y` itself rather than a parameter, from 1 */
    int64_t x, y;
    const char *operands;
} Sum;

static const Sum sums[] = {
    {8, false, TN_ADD, 0, 200, 100, "200 + 100"},
    {8, true, TN_ADD, 1, -100, -29, "-100 + -29"},
    {8, true, TN_SUB, 2, -100, 29, "-100 - 29"},
    {8, false, TN_SUB, 1, 3, 4, "3 - 4"},
    {1, true, TN_ADD, 0, -1, -1, "-1 + -1"},
    {5, true, TN_SUB, 0, 15, -16, "15 - -16"},
    {24, false, TN_SUB, 0, 0, 16777215, "0 - 16777215"},
    {32, true, TN_MUL, 0, 65536, -65536, "65536 * -65536"},
    {63, true, TN_ADD, 2, INT64_MAX / 2, 1, "4611686018427387903 + 1"},
    {64, true, TN_SUB, 0, INT64_MIN, INT64_MAX, "-9223372036854775808 - 9223372036854775807"},
    {65, true, TN_MUL, 0, INT64_MIN, 3, "-9223372036854775808 * 3"},
    {128, false, TN_SUB, 0, 1, 2, "1 - 2"},
};

static void build_sum(Fixture *f, const char *name, const Sum *sum) {
    tn_type wide = tn_int(f->cx, 64), type = (sum->is_signed ? tn_int : tn_uint)(f->cx, sum->bits);
    tn_builder *b = begin_with(f, name, TN_SIGNATURE(f->cx, wide, wide, wide));
    tn_value x = sum->constant == 1 ? tn_int_value(b, type, sum->x)
                                    : tn_cast(b, TN_WRAPPING, type, tn_param(b, 0));
    tn_value y = sum->constant == 2 ? tn_int_value(b, type, sum->y)
                                    : tn_cast(b, TN_WRAPPING, type, tn_param(b, 1));
    finish(f, b, tn_cast(b, TN_WRAPPING, wide, tn_binary(b, sum->op, TN_CHECKED, x, y)));
}

static void an_overflow_shows_its_operands(void **state) {
    Fixture *f = *state;
    for (size_t i = 0; i < COUNT_OF(sums); i++) build_sum(f, sums[i].operands, &sums[i]);
    for (const Sum *sum = sums; sum < sums + COUNT_OF(sums); sum++) {
        int64_t (*function)(int64_t, int64_t) =
            (int64_t (*)(int64_t, int64_t))compiled(f, sum->operands);
        char expected[128];
        snprintf(expected, sizeof expected, "integer overflow: %s", sum->operands);
        tn_guard guard;
        assert_int_equal(TN_GUARDED(&guard, function)(sum->x, sum->y), 0);
        assert_string_equal(told(&guard), expected);
    }
}

/* ---- A front end's checks ---- */

typedef void (*Checked)(bool holds, double number, const void *pointer, int16_t small);

static void build_check(Fixture *f, uint32_t line, uint32_t column) {
    tn_context *cx = f->cx;
    tn_type pointer = tn_pointer(cx, tn_uint(cx, 8), 0);
    tn_builder *b = begin_with(
        f, "check",
        TN_SIGNATURE(cx, tn_void(cx), tn_bool(cx), tn_float(cx, 64), pointer, tn_int(cx, 16)));
    tn_set_location(b, (tn_location){tn_source_file(cx, "own.src"), line, column});
    tn_check_with(b, tn_param(b, 0), "100% wrong", "{} {{}} %s {} {}{",
                  TN_VALUES(tn_param(b, 0), tn_param(b, 1), tn_param(b, 2), tn_param(b, 3)));
    finish(f, b, tn_void_value(b));
}

static void a_check_shows_values_of_each_kind(void **state) {
    Fixture *f = *state;
    build_check(f, 3, 14);
    Checked check = (Checked)compiled(f, "check");
    tn_guard guard;
    TN_GUARDED(&guard, check)(false, 0.1, (const void *)0xbeef, -300);
    assert_string_equal(guard.problem.message,
                        "own.src:3:14: panic: 100% wrong: false {0.1} %s 0xbeef -300{");
    TN_GUARDED(&guard, check)(true, 0, "", 0);
    assert_string_equal(told(&guard), "");
}

static void a_position_of_any_size_is_kept(void **state) {
    Fixture *f = *state;
    static const uint32_t positions[][2] = {
        {4194303, 1023}, {4194304, 1}, {1, 1024}, {UINT32_MAX, UINT32_MAX}};
    for (size_t i = 0; i < COUNT_OF(positions); i++) {
        start_new_module(f);
        build_check(f, positions[i][0], positions[i][1]);
        tn_guard guard;
        TN_GUARDED(&guard, (Checked)compiled(f, "check"))(false, 0, "", 0);
        char expected[64];
        int length = sprintf(expected, "own.src:%u:%u: ", positions[i][0], positions[i][1]);
        assert_memory_equal(guard.problem.message, expected, length);
    }
}

static void a_front_ends_handler_gets_the_bare_cause_under_a_guard_too(void **state) {
    Fixture *f = *state;
    catch_panics(f);
    build_check(f, 3, 14);
    Checked check = (Checked)compiled(f, "check");
    static tn_guard guard;
    last_panic()->cause = "";
    if (!setjmp(last_panic()->escape)) TN_GUARDED(&guard, check)(false, 0, "", 0);
    assert_string_equal(last_panic()->cause, "100% wrong");
    assert_int_equal(last_panic()->line, 3);
}

static void a_long_path_leaves_room_for_the_cause(void **state) {
    Fixture *f = *state;
    char path[2000] = {0}, cause[2000] = "why";
    memset(path, 'p', sizeof path - 1);
    for (char *end = cause + 3; end < cause + 1800;) end = stpcpy(end, "\xc3\xa9");
    tn_builder *b = begin_with(f, "fail", TN_SIGNATURE(f->cx, tn_void(f->cx)));
    tn_set_location(b, (tn_location){tn_source_file(f->cx, path), 1, 2});
    tn_panic(b, cause);
    tn_end(b);
    tn_guard guard;
    TN_GUARDED(&guard, compiled(f, "fail"))();
    assert_non_null(strstr(guard.problem.message, "ppp:1:2: panic: why"));
    assert_int_equal((uint8_t)guard.problem.message[strlen(guard.problem.message) - 1], 0xa9);
}

static void a_detail_must_fit_its_values(void **state) {
    Fixture *f = *state;
    static const char *const errors[] = {"the detail shows 2 values, but 1 was given",
                                         "from 1 to 4 values, not 5", "a slice of bytes"};
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        tn_builder *b = begin_with(f, NULL, TN_SIGNATURE(f->cx, tn_void(f->cx)));
        tn_value x = tn_bool_value(b, true);
        if (i == 0) tn_panic_with(b, "cause", "{} {}", TN_VALUES(x));
        if (i == 1) tn_panic_with(b, "cause", "{}{}{}{}{}", TN_VALUES(x, x, x, x, x));
        if (i == 2) tn_panic_with(b, "cause", "{}", TN_VALUES(tn_void_value(b)));
        assert_false(tn_end(b));
        assert_non_null(strstr(tn_context_error(f->cx)->message, errors[i]));
        tn_clear_error(f->cx);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_EVERYWHERE(an_overflow_shows_its_operands),
        TEST_EVERYWHERE(a_check_shows_values_of_each_kind),
        TEST_EVERYWHERE(a_front_ends_handler_gets_the_bare_cause_under_a_guard_too),
        TEST_EVERYWHERE(a_position_of_any_size_is_kept),
        TEST(a_long_path_leaves_room_for_the_cause),
        TEST(a_detail_must_fit_its_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
