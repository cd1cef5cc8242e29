/* Reloading in a JIT, for a front end that uses the public API alone. */
#include "tenon/guard.h"
#include "tests/reload/script.h"

TN_DESCRIBE_FUNCTION(Tick, int64_t, int64_t);

/* `tick` divides by its argument, adds to the state, and gives hp + bonus() + any armour. */
static tn_module *new_version(tn_context *cx, uint32_t hp_bits, bool has_armour, int64_t bonus) {
    tn_module *m = tn_module_new(cx, "game");
    tn_type i64 = tn_int(cx, 64), hp = tn_int(cx, hp_bits),
            giver = tn_signature(cx, i64, NULL, 0, 0);
    tn_func give = tn_declare(m, "bonus", giver);
    tn_set_linkage(m, give.symbol, TN_LINKAGE_INTERNAL);
    tn_builder *b = tn_begin(m, give);
    tn_return(b, tn_int_value(b, i64, bonus));
    tn_end(b);

    tn_type pointer = tn_pointer(cx, giver, TN_POINTER_CONST);
    tn_field_spec fields[] = {{"hp", hp}, {"give", pointer}, {"armour", i64}};
    tn_type player = tn_struct(cx, "Player", TN_LAYOUT_AUTO, fields, 2 + has_armour);
    tn_const first[] = {tn_const_int(m, hp, 0), tn_const_address(m, give.symbol),
                        tn_const_int(m, i64, 0)};
    if (has_armour) tn_set_default(m, player, 2, tn_const_int(m, i64, 7));
    tn_global state = tn_declare_global(m, NULL, player, 0);
    tn_define_global(m, state, tn_const_aggregate(m, player, first, 2 + has_armour));
    tn_set_table_name(m, state.symbol, "player");

    b = tn_begin(m, tn_declare(m, "tick", TN_SIGNATURE(cx, i64, i64)));
    tn_place place = tn_global_place(b, state), points = tn_field(b, place, "hp");
    tn_value gain = tn_binary(b, TN_DIV, TN_CHECKED, tn_int_value(b, i64, 1000), tn_param(b, 0));
    tn_value sum =
        tn_binary(b, TN_ADD, TN_CHECKED, tn_cast(b, TN_CHECKED, i64, tn_load(b, points)), gain);
    tn_store(b, points, tn_cast(b, TN_CHECKED, hp, sum));
    sum = tn_binary(b, TN_ADD, TN_CHECKED, sum,
                    tn_call_indirect(b, tn_load(b, tn_field(b, place, "give")), NULL, 0));
    if (has_armour)
        sum = tn_binary(b, TN_ADD, TN_CHECKED, sum, tn_load(b, tn_field(b, place, "armour")));
    tn_return(b, sum);
    tn_end(b);
    assert_no_error(cx);
    return m;
}

/* Each version has a context of its own, which goes with it. */
static const char *reload(tn_reloadable *game, uint32_t hp_bits, bool has_armour, int64_t bonus) {
    static tn_problem problem;
    tn_context *cx = tn_context_new(NULL);
    tn_module *m = new_version(cx, hp_bits, has_armour, bonus);
    bool is_done = tn_jit_reload(game, m, &problem);
    assert_no_error(cx);
    tn_module_release(m);
    tn_context_release(cx);
    return is_done ? "done" : problem.message;
}

static void a_new_version_takes_the_variables_over(void **state) {
    tn_context *cx = *state;
    tn_jit *jit = tn_jit_new(cx, NULL);
    tn_module *m = new_version(cx, 16, false, 10000);
    tn_reloadable *game = tn_jit_add_reloadable(jit, m, NULL);
    tn_module_release(m);
    Tick tick = TN_RELOADABLE_LOOKUP(game, "tick", Tick, NULL);
    assert_int_equal(tick(5), 10200);
    assert_string_equal(reload(game, 8, true, 0),
                        "cannot carry over player.hp: 200 does not fit in i8");
    assert_int_equal(tick(10), 10300);
    assert_string_equal(reload(game, 64, true, 20000), "done");
    assert_int_equal(tick(10), 20407);
    assert_string_equal(tn_reloadable_changes(game)->items[0].text,
                        "field Player.hp: from i16 to i64");
    tn_guard guard;
    TN_GUARDED(&guard, tick)(0);
    assert_int_equal(guard.problem.status, TN_STATUS_PANIC);
    assert_int_equal(tn_reload(game, NULL), TN_RELOAD_UNCHANGED);
    tn_jit_release(jit);
    tn_reloadable_close(game);
}

static void hot_code_in_tiers_is_reloaded_too(void **state) {
    tn_jit *jit = tn_jit_new_with(*state, TN_OPTIONS(tn_compile_options, .optimization = TN_O1),
                                  TN_OPTIONS(tn_jit_options, .tiered = true));
    tn_module *m = new_version(*state, 32, false, 0);
    tn_reloadable *game = tn_jit_add_reloadable(jit, m, NULL);
    tn_module_release(m);
    Tick tick = TN_RELOADABLE_LOOKUP(game, "tick", Tick, NULL);
    for (int64_t version = 0, points = 0; version < 4; version++) {
        for (int call = 0; call < 200000; call++) assert_int_equal(tick(1000), ++points + version);
        assert_string_equal(reload(game, 64, false, version + 1), "done");
    }
    tn_reloadable_close(game);
    tn_jit_release(jit);
}

static void a_module_that_fails_changes_nothing(void **state) {
    tn_context *cx = *state;
    tn_jit *jit = tn_jit_new(cx, NULL);
    tn_module *m = new_version(cx, 16, false, 0), *broken = new_version(cx, 16, false, 1);
    tn_reloadable *game = tn_jit_add_reloadable(jit, m, NULL);
    tn_builder *b =
        tn_begin(broken, tn_declare(broken, "calls", tn_signature(cx, tn_void(cx), NULL, 0, 0)));
    tn_call(b, tn_declare(broken, "nobody_has_it", tn_signature(cx, tn_void(cx), NULL, 0, 0)), NULL,
            0);
    tn_return_void(b);
    tn_end(b);
    tn_problem problem;
    assert_false(tn_jit_reload(game, broken, &problem));
    assert_string_equal(problem.message, "tn_jit_reload: unresolved symbol 'nobody_has_it'");
    assert_error(cx, TN_ERROR_SYMBOL, "tn_jit_reload: unresolved symbol 'nobody_has_it'");
    assert_int_equal(TN_RELOADABLE_LOOKUP(game, "tick", Tick, NULL)(1), 1000);
    assert_true(tn_jit_reload(game, m, NULL));
    assert_int_equal(TN_RELOADABLE_LOOKUP(game, "tick", Tick, NULL)(1), 2000);
    tn_reloadable_close(game);
    tn_module_release(broken);
    tn_module_release(m);
    tn_jit_release(jit);
}

int run_jit_tests(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_new_version_takes_the_variables_over),
        HOST_TEST(hot_code_in_tiers_is_reloaded_too),
        HOST_TEST(a_module_that_fails_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
