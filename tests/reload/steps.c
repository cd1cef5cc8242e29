/* The diff, the plan and the conversion of numbers, each alone and with no library. */
#include "runtime/reload/number.h"
#include "runtime/reload/plan.h"
#include "tests/reload/script.h"
#include "tests/support/random.h"

#include <math.h>

TN_DESCRIBE(Point, TN_FIELD(float, x), TN_FIELD(float, y));
TN_DESCRIBE(Flat, TN_FIELD(float, x), TN_FIELD(float, y), TN_FIELD(uint8_t, hp),
            TN_FIELD(bool, gone));
TN_DESCRIBE(Nested, TN_FIELD(uint32_t, hp), TN_FIELD(Point, at), TN_FIELD(double, added));
TN_DESCRIBE(Counted, TN_FIELD(int32_t, count), TN_POINTER_FIELD(Flat, flat));
TN_DESCRIBE(Renamed, TN_FIELD(int32_t, total), TN_POINTER_FIELD(Nested, flat));

typedef struct Steps {
    Catalog empty;
    Diff diff;
} Steps;

static int open_diff(void **state) {
    static const tn_table table = {.magic = TN_TABLE_MAGIC, .version = TN_TABLE_VERSION};
    static Steps steps;
    assert_true(tn_rt_catalog_open(&steps.empty, &table));
    tn_rt_diff_open(&steps.diff, &steps.empty, &steps.empty, NULL);
    *state = &steps;
    return 0;
}

static int close_diff(void **state) {
    tn_rt_diff_close(&((Steps *)*state)->diff);
    tn_rt_catalog_close(&((Steps *)*state)->empty);
    return 0;
}

static void a_diff_links_members(void **state) {
    const Pair *outer =
        tn_rt_pair(&((Steps *)*state)->diff, TN_DESCRIPTOR(Counted), TN_DESCRIPTOR(Renamed));
    assert_int_equal(outer->links.items[0].grounds, BY_INFERENCE);
    const Pair *pair = outer->links.items[1].pair->links.items[1].pair->child;
    const char *targets[] = {"at.x", "at.y", "hp"};
    assert_int_equal(pair->links.count, 4);
    for (size_t i = 0; i < 3; i++) assert_string_equal(pair->links.items[i].to.path, targets[i]);
    assert_int_equal(pair->links.items[1].to.offset, offsetof(Nested, at));
    assert_null(pair->links.items[3].to.field);
    assert_int_equal(pair->additions.count, 1);
    assert_string_equal(pair->additions.items[0].to.path, "added");
}

static void a_plan_knows_what_stays(void **state) {
    Diff *diff = &((Steps *)*state)->diff;
    const Pair *renamed = tn_rt_pair(diff, TN_DESCRIPTOR(Counted), TN_DESCRIPTOR(Renamed));
    const Pair *nested = tn_rt_pair(diff, TN_DESCRIPTOR(Flat), TN_DESCRIPTOR(Nested));
    const Pair *signs = tn_rt_pair(diff, TN_DESCRIPTOR(int32_t), TN_DESCRIPTOR(uint32_t));
    assert_true(tn_rt_make_plans(diff, 0, NULL));
    assert_true(renamed->plan.is_verbatim && renamed->plan.has_pointers);
    assert_false(nested->plan.is_verbatim || nested->plan.has_pointers || signs->plan.is_verbatim);
}

/* A long double holds every value of these types, so C's own conversions say what is exact. */
#define CHECK_NUMBER(From, value, To, least, most)                                            \
    do {                                                                                      \
        long double exact = (value);                                                          \
        bool fits = exact >= (least) && exact <= (most) && (long double)(To)exact == exact;   \
        To got = 0;                                                                           \
        assert_int_equal(tn_rt_convert_number(TN_DESCRIPTOR(From), (const uint8_t *)&(value), \
                                              TN_DESCRIPTOR(To), (uint8_t *)&got),            \
                         fits);                                                               \
        assert_true(!fits || got == (To)exact);                                               \
    } while (0)

static void numbers_convert_exactly_or_not_at_all(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        int64_t whole =
            (int64_t)((uint64_t)((int64_t)next_random(&seed) >> round % 64) << round % 61);
        double real = ldexp((double)(whole >> 11), round % 400 - 220);
        CHECK_NUMBER(int64_t, whole, int8_t, INT8_MIN, INT8_MAX);
        CHECK_NUMBER(int64_t, whole, uint32_t, 0, UINT32_MAX);
        CHECK_NUMBER(int64_t, whole, float, -FLT_MAX, FLT_MAX);
        CHECK_NUMBER(double, real, float, -FLT_MAX, FLT_MAX);
        CHECK_NUMBER(double, real, int64_t, INT64_MIN, INT64_MAX);
        CHECK_NUMBER(double, real, tn_long_double, -LDBL_MAX, LDBL_MAX);
    }
    float special[] = {-INFINITY, NAN, -0.0F};
    double wide[3];
    for (int i = 0; i < 3; i++)
        assert_true(tn_rt_convert_number(TN_DESCRIPTOR(float), (uint8_t *)&special[i],
                                         TN_DESCRIPTOR(double), (uint8_t *)&wide[i]));
    assert_true(wide[0] == -INFINITY && isnan(wide[1]) && wide[2] == 0 && signbit(wide[2]));
}

int run_step_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_diff_links_members, open_diff, close_diff),
        cmocka_unit_test_setup_teardown(a_plan_knows_what_stays, open_diff, close_diff),
        cmocka_unit_test(numbers_convert_exactly_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
