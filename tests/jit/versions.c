/* Adding a module again, on any back end, changes its code and nothing else. */
#include "scenario.h"

#include <string.h>

static void make_replaceable(Scene *s, tn_func function) {
    tn_add_attributes(s->m, function, TN_FUNC_REPLACEABLE);
}

/* Releases the version before, as a host that tiers up does. */
static tn_code *add_again(Scene *s, tn_code *earlier, int way) {
    tn_code *code = tn_jit_add_with(s->jit, s->m, &ways[way % WAY_COUNT]);
    assert_no_error(s->cx);
    tn_code_release(earlier);
    return code;
}

static void variables_keep_their_values(Scene *s) {
    static const char *const names[] = {"private", "exported", "per_thread", "aliased", "weak"};
    tn_global globals[] = {define_counter(s->m, NULL, 0, 0), define_counter(s->m, "count", 0, 0),
                           define_counter(s->m, NULL, TN_GLOBAL_THREAD_LOCAL, 0),
                           define_counter(s->m, NULL, 0, 0),
                           define_counter(s->m, "yielding", 0, 0)};
    tn_export(s->m, globals[3].symbol, "alias");
    tn_set_linkage(s->m, globals[4].symbol, TN_LINKAGE_WEAK);
    for (int i = 0; i < 5; i++) make_replaceable(s, define_bumper(s->m, names[i], globals[i]));
    tn_code *code = add(s);
    const int64_t *count = tn_code_global(code, "count", s->i64);
    for (int round = 1; round <= 4; round++) {
        for (int i = 0; i < 5; i++) assert_int_equal(find_unary(s->cx, code, names[i])(1), round);
        code = add_again(s, code, round);
        assert_ptr_equal(tn_code_global(code, "count", s->i64), count);
        assert_int_equal(*(int64_t *)tn_jit_global(s->jit, "alias", s->i64), round);
    }
    tn_code_release(code);

    /* Once no version is held, the module starts afresh. */
    code = add(s);
    assert_int_equal(find_unary(s->cx, code, "private")(1), 1);
    tn_code_release(code);
}

static void addresses_stay_the_same(Scene *s) {
    static const char *const names[] = {"function", "constant", "text"};
    tn_func helper = define_adder(s->m, "helper", NULL, 5);
    tn_set_linkage(s->m, helper.symbol, TN_LINKAGE_INTERNAL);
    make_replaceable(s, define_locator(s, names[0], helper.symbol));
    make_replaceable(
        s, define_locator(s, names[1], define_counter(s->m, NULL, TN_GLOBAL_CONST, 9).symbol));
    tn_builder *b = begin_unary(s, names[2]);
    end_with(b, tn_bit_cast(b, s->i64, tn_string_value(b, "lasting", strlen("lasting"))));
    make_replaceable(s, tn_find_func(s->m, names[2]));

    tn_code *code = add(s);
    intptr_t first[3];
    for (int i = 0; i < 3; i++) first[i] = find_unary(s->cx, code, names[i])(0);
    for (int round = 1; round <= 3; round++) {
        tn_drop(s->m, helper);
        define_adder(s->m, "helper", NULL, round);
        code = add_again(s, code, round);
        for (int i = 0; i < 3; i++)
            assert_int_equal(find_unary(s->cx, code, names[i])(0), first[i]);
        assert_int_equal(((Unary)first[0])(10), 10 + round);
        assert_int_equal(*(const int64_t *)first[1], 9);
        assert_string_equal((const char *)first[2], "lasting");
    }
    tn_code_release(code);
}

static void a_global_that_comes_later_lasts_too(Scene *s) {
    make_replaceable(s, define_adder(s->m, "step", NULL, 0));
    tn_code *code = add(s);
    tn_drop(s->m, tn_find_func(s->m, "step"));
    define_bumper(s->m, "step", define_counter(s->m, NULL, 0, 100));
    for (int round = 1; round <= 3; round++) {
        code = add_again(s, code, round);
        assert_int_equal(find_unary(s->cx, code, "step")(1), 100 + round);
    }
    tn_code_release(code);
}

static void constructors_and_destructors_run_once(Scene *s) {
    start_noting(s);
    list_noter(s, ".init_array", 1);
    list_noter(s, ".fini_array", 2);
    place_in(s, "table", tn_const_int(s->m, s->i64, 3), 0);
    tn_global start = tn_declare_global(s->m, "__start_table", s->i64, 0);
    make_replaceable(s, define_bumper(s->m, "step", start));
    tn_code *code = add(s);
    for (int round = 1; round <= 3; round++) {
        code = add_again(s, code, round);
        assert_int_equal(find_unary(s->cx, code, "step")(1), 3 + round);
    }
    assert_int_equal(noted, 1);
    tn_code_release(code);
    assert_int_equal(noted, 12);
}

static void versions_between_the_first_and_the_last_are_unloaded(Scene *s) {
    make_replaceable(s, define_bumper(s->m, "step", define_counter(s->m, NULL, 0, 0)));
    tn_code *code = add_again(s, add_again(s, add(s), 0), 0);
    long blocks = s->ledger->live_blocks;
    for (int round = 0; round < 100; round++) code = add_again(s, code, 0);
    assert_int_equal(s->ledger->live_blocks, blocks);
    tn_code_release(code);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENARIO(variables_keep_their_values),
        SCENARIO(addresses_stay_the_same),
        SCENARIO(a_global_that_comes_later_lasts_too),
        SCENARIO(constructors_and_destructors_run_once),
        SCENARIO(versions_between_the_first_and_the_last_are_unloaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
