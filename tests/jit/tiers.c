/* Automatic tiers, and asking where code is. */
#include "jit/jit.h"
#include "summer.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { HOT_COUNT = 10, LLVM_COUNT = 128 * HOT_COUNT };

static tn_jit *tiered_jit(tn_context *cx, const tn_compile_options *options) {
    return tn_jit_new_with(cx, options,
                           TN_OPTIONS(tn_jit_options, .tiered = true, .hot_count = HOT_COUNT));
}

/* With the optimiser as the top tier, and with LLVM; each with debug information and without. */
static void play_in_tiers(void **scenario) {
    for (int way = 0; way < (TENON_LLVM ? 4 : 2); way++) {
        tn_compile_options options = {sizeof options, way < 2 ? TN_O1 : TN_O2,
                                      way < 2 ? TN_BACKEND_DIRECT : TN_BACKEND_DEFAULT,
                                      .debug_info = way % 2};
        play_once((Scenario)*scenario, &options,
                  TN_OPTIONS(tn_jit_options, .tiered = true, .hot_count = HOT_COUNT));
    }
}

static tn_code_site site_of(tn_code *code, const char *name) {
    tn_code_site site = {0};
    assert_true(tn_code_locate(code, name, &site));
    return site;
}

static tn_optimization settled_level(tn_code *code, const char *name) {
    assert_true(tn_code_await_tiers(code));
    return site_of(code, name).optimization;
}

static void move_to_top(const Scene *s, tn_code *code) {
    assert_true(tn_code_request_tier(code, NULL, s->options->optimization));
    tn_code_await_tiers(code);
    assert_no_error(s->cx);
}

static void calls_make_a_function_hot(Scene *s) {
    define_adder(s->m, "hot", NULL, 1);
    define_adder(s->m, "cold", NULL, 2);
    tn_code *code = add(s);
    start_module(s);
    Unary hot = find_unary(s->cx, code, "hot");
    for (int i = 1; i < HOT_COUNT; i++) assert_int_equal(hot(i), i + 1);
    assert_int_equal(settled_level(code, "hot"), TN_O0);
    hot(0);
    assert_int_equal(settled_level(code, "hot"), TN_O1);
    for (int i = 0; i < LLVM_COUNT; i++) assert_int_equal(hot(i), i + 1);
    assert_int_equal(settled_level(code, "hot"), s->options->optimization);
    assert_int_equal(hot(7), 8);
    assert_ptr_equal(find_unary(s->cx, code, "hot"), hot);
    assert_int_equal(settled_level(code, "cold"), TN_O0);
    tn_code_release(code);
}

static void so_do_the_turns_of_a_loop(Scene *s) {
    define_summer(s->m, "sum", (tn_func){0});
    tn_code *code = add(s);
    Unary sum = find_unary(s->cx, code, "sum");
    assert_int_equal(sum(1000000), expected_sum(1000000, 0));
    assert_int_equal(settled_level(code, "sum"), TN_O1);
    assert_int_equal(sum(LLVM_COUNT), expected_sum(LLVM_COUNT, 0));
    assert_int_equal(settled_level(code, "sum"), s->options->optimization);
    assert_int_equal(sum(5), 10);
    tn_code_release(code);
}

static void variables_and_addresses_stay(Scene *s) {
    start_noting(s);
    list_noter(s, ".init_array", 1);
    list_noter(s, ".fini_array", 2);
    define_bumper(s->m, "bump", define_counter(s->m, NULL, 0, 100));
    define_bumper(s->m, "bump_own", define_counter(s->m, NULL, TN_GLOBAL_THREAD_LOCAL, 200));
    tn_func inner = define_adder(s->m, "inner", NULL, 3);
    tn_set_linkage(s->m, inner.symbol, TN_LINKAGE_INTERNAL);
    tn_export(s->m, inner.symbol, "outer");
    define_locator(s, "find_function", inner.symbol);
    define_locator(s, "find_constant", define_counter(s->m, NULL, TN_GLOBAL_CONST, 5).symbol);
    tn_code *code = add(s);
    Unary bump = find_unary(s->cx, code, "bump"), bump_own = find_unary(s->cx, code, "bump_own");
    Unary find_function = find_unary(s->cx, code, "find_function");
    int64_t constant = find_unary(s->cx, code, "find_constant")(0);
    assert_int_equal(bump(1) + bump_own(1), 302);
    assert_ptr_equal(find_function(0), find_unary(s->cx, code, "outer"));

    move_to_top(s, code);
    assert_int_equal(site_of(code, "outer").optimization, s->options->optimization);
    assert_int_equal(bump(1) + bump_own(1), 304);
    assert_ptr_equal(find_function(0), find_unary(s->cx, code, "outer"));
    assert_int_equal(find_unary(s->cx, code, "find_constant")(0), constant);
    tn_code_release(code);
    assert_int_equal(noted, 12);
}

static void a_replacement_outranks_any_tier(Scene *s) {
    tn_func step = define_adder(s->m, "step", NULL, 1);
    tn_add_attributes(s->m, step, TN_FUNC_REPLACEABLE);
    define_summer(s->m, "sum", step);
    tn_code *first = add(s);
    assert_true(tn_code_request_tier(first, "sum", s->options->optimization));
    assert_int_equal(settled_level(first, "sum"), s->options->optimization);
    start_module(s);
    define_adder(s->m, "step", NULL, 50);
    tn_code *second = add(s);
    move_to_top(s, first);
    assert_int_equal(find_unary(s->cx, first, "sum")(3), expected_sum(3, 50));
    move_to_top(s, second);
    assert_int_equal(site_of(first, "step").optimization, s->options->optimization);
    assert_int_equal(find_unary(s->cx, first, "sum")(3), expected_sum(3, 50));
    tn_code_release(first);
    tn_code_release(second);
}

static void the_module_may_change_afterwards(Scene *s) {
    tn_drop(s->m, define_adder(s->m, "f", NULL, 0));
    tn_func f = define_adder(s->m, "f", NULL, 1);
    tn_code *code = add(s);
    tn_drop(s->m, f);
    define_adder(s->m, "f", NULL, 2);
    move_to_top(s, code);
    assert_int_equal(find_unary(s->cx, code, "f")(0), 1);
    tn_code_release(code);
}

static void cancelling_leaves_only_what_is_asked_for(Scene *s) {
    define_summer(s->m, "sum", (tn_func){0});
    tn_code *code = add(s);
    tn_code_cancel_tiers(code);
    find_unary(s->cx, code, "sum")(LLVM_COUNT);
    assert_int_equal(settled_level(code, "sum"), TN_O0);
    assert_true(tn_code_request_tier(code, "sum", TN_O1));
    assert_int_equal(settled_level(code, "sum"), TN_O1);
    find_unary(s->cx, code, "sum")(LLVM_COUNT);
    assert_int_equal(settled_level(code, "sum"), TN_O1);
    tn_code_release(code);
}

/* term(i) catches what fail(i) throws, which is i + 1. */
static void exceptions_pass_between_tiers(Scene *s) {
    tn_builder *b = begin_unary(s, "fail");
    tn_throw(b, tn_add(b, tn_param(b, 0), tn_int_value(b, s->i64, 1)));
    tn_end(b);
    tn_add_attributes(s->m, tn_find_func(s->m, "fail"), TN_FUNC_NOINLINE);
    b = begin_unary(s, "term");
    tn_block caught = tn_catch_new(b, s->i64);
    tn_set_handler(b, caught);
    tn_return(b, tn_call(b, tn_find_func(s->m, "fail"), TN_VALUES(tn_param(b, 0))));
    tn_position(b, caught);
    end_with(b, tn_block_param(b, caught, 0));
    define_summer(s->m, "sum", tn_find_func(s->m, "term"));
    tn_code *code = add(s);
    tn_code_cancel_tiers(code);
    for (const char *const *name = (const char *[]){"term", "fail", "sum", NULL}; *name; name++) {
        assert_true(tn_code_request_tier(code, *name, s->options->optimization));
        assert_int_equal(settled_level(code, *name), s->options->optimization);
        assert_int_equal(find_unary(s->cx, code, "sum")(4), expected_sum(4, 1));
    }
    tn_code_release(code);
}

static Unary handled;

static void handle_signal(int number) {
    handled(number);
}

static void a_function_may_turn_hot_in_a_signal_s_handler(Scene *s) {
    define_summer(s->m, "sum", (tn_func){0});
    tn_code *code = add(s);
    handled = find_unary(s->cx, code, "sum");
    signal(SIGUSR2, handle_signal);
    jit_lock(s->jit); /* as if the signal had come in the midst of a call */
    raise(SIGUSR2);
    jit_unlock(s->jit);
    assert_int_equal(settled_level(code, "sum"), TN_O1);
    tn_code_release(code);
}

static tn_code *waiting_code;

static int64_t move_up_beneath(int64_t i) {
    if (i == 2) assert_true(tn_code_request_tier(waiting_code, NULL, TN_O1));
    assert_true(tn_code_await_tiers(waiting_code));
    return i;
}

static void a_body_outlasts_its_turn_while_a_call_is_in_it(Scene *s) {
    tn_jit_define_function(s->jit, "term", unary_type(s->cx), (tn_function_pointer)move_up_beneath);
    define_summer(s->m, "sum", tn_declare(s->m, "term", unary_type(s->cx)));
    waiting_code = add(s);
    assert_int_equal(find_unary(s->cx, waiting_code, "sum")(5), 10);
    assert_int_equal(site_of(waiting_code, "sum").optimization, TN_O1);
    tn_code_release(waiting_code);
}

static void a_context_s_memory_is_free_once_its_code_is_released(Scene *s) {
    for (int round = 0; round < 3; round++) {
        Ledger ledger = {0};
        tn_context *cx = ledger_context(&ledger);
        tn_module *m = tn_module_new(cx, "query");
        define_chain(m, 5);
        tn_code *code = tn_jit_add(s->jit, m);
        assert_true(tn_code_request_tier(code, NULL, TN_O1));
        usleep(200 * round);
        tn_module_release(m);
        tn_context_release(cx);
        tn_code_release(code);
        assert_int_equal(ledger.live_blocks, 0);
    }
}

static void a_child_of_a_fork_goes_on(Scene *s) {
    skip_if_emulated("QEMU 7.2 aborts when a forked child starts a thread");
    define_summer(s->m, "sum", (tn_func){0});
    define_adder(s->m, "other", NULL, 1);
    tn_code *code = add(s);
    assert_true(tn_code_request_tier(code, "other", s->options->optimization));
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        tn_code_site site;
        _exit(find_unary(s->cx, code, "sum")(100) != 4950 || !tn_code_await_tiers(code) ||
              !tn_code_locate(code, "sum", &site) || site.optimization != TN_O1);
    }
    assert_int_equal(status_of(child), 0);
    tn_code_release(code);
}

static void misuse_is_named(Scene *s) {
    define_adder(s->m, "f", NULL, 1);
    tn_code *fixed = tn_jit_add_with(s->jit, s->m, NULL);
    assert_false(tn_code_await_tiers(fixed));
    assert_error(s->cx, TN_ERROR_STATE,
                 "tn_code_await_tiers: the code was not added by tn_jit_add to a tiered JIT");
    tn_code_release(fixed);
    tn_code *code = add(s);
    assert_false(tn_code_request_tier(code, "g", TN_O1));
    assert_error(s->cx, TN_ERROR_SYMBOL, "tn_code_request_tier: the code has no export named 'g'");
    tn_jit_release(s->jit);
    s->jit = NULL;
    assert_int_equal(find_unary(s->cx, code, "f")(1), 2);
    assert_false(tn_code_request_tier(code, "f", TN_O1));
    assert_error(s->cx, TN_ERROR_STATE,
                 "tn_code_request_tier: no thread compiles for the JIT, as after it is released");
    tn_code_release(code);
}

static void tier_up(Ledger *ledger) {
    tn_context *cx = ledger_context(ledger);
    tn_jit *jit = tiered_jit(cx, TN_OPTIONS(tn_compile_options, .backend = TN_BACKEND_DIRECT));
    tn_module *m = tn_module_new(cx, "test");
    define_summer(m, "sum", define_adder(m, NULL, NULL, 1));
    tn_code *code = tn_jit_add(jit, m);
    if (code) {
        Unary sum = (Unary)tn_code_function(code, "sum", unary_type(cx));
        assert_true(tn_code_request_tier(code, "sum", TN_O1));
        if (!tn_code_await_tiers(code))
            assert_int_equal(tn_context_error(cx)->code, TN_ERROR_MEMORY);
        assert_int_equal(sum(3), 6);
    }
    assert_true(!tn_context_error(cx) || ledger_has_refused(ledger));
    tn_code_release(code);
    tn_module_release(m);
    tn_jit_release(jit);
    tn_context_release(cx);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    assert_true(refuse_each_request(tier_up) > 40);
}

/* ---- Where code is ---- */

static const char *caller;

static int64_t note_caller(int64_t x) {
    caller = __builtin_return_address(0);
    return x;
}

static void check_sites(const Scene *s, tn_code *code, tn_optimization level) {
    Unary f = find_unary(s->cx, code, "f");
    f(0);
    tn_code_site site, whole = site_of(code, "f");
    assert_true(tn_jit_locate(s->jit, caller - 1, &site));
    assert_string_equal(site.function, "shapes.f");
    assert_int_equal(site.optimization, level);
    assert_ptr_equal(site.start, whole.start);
    assert_in_range(caller - (const char *)whole.start, 1, whole.size - 1);
    assert_string_equal(site.file ? site.file : "", s->options->debug_info ? "src/shapes.x" : "");
    assert_int_equal(site.line, s->options->debug_info ? 300 : 0);
    assert_int_equal(site.column, s->options->debug_info ? 9 : 0);
    assert_true(tn_jit_locate(s->jit, (const void *)f, &site));
    assert_ptr_equal(site.start, whole.start);
    assert_false(tn_jit_locate(s->jit, (const void *)note_caller, &site));
}

static void an_address_has_a_function_and_a_line(Scene *s) {
    tn_jit_define_function(s->jit, "host", unary_type(s->cx), (tn_function_pointer)note_caller);
    tn_file file = tn_source_file(s->cx, "src/shapes.x");
    tn_builder *b = begin_unary(s, "f");
    tn_set_source(s->m, tn_find_func(s->m, "f").symbol, "shapes.f", (tn_location){file, 10, 1});
    tn_set_location(b, (tn_location){file, 300, 9});
    tn_value x = tn_call(b, tn_declare(s->m, "host", unary_type(s->cx)), TN_VALUES(tn_param(b, 0)));
    tn_set_location(b, (tn_location){file, 12, 5});
    end_with(b, tn_binary(b, TN_XOR, TN_WRAPPING, x, tn_param(b, 0)));
    tn_code *code = add(s);
    check_sites(s, code, TN_O0);
    move_to_top(s, code);
    check_sites(s, code, s->options->optimization);
    tn_code_release(code);
}

#define IN_TIERS(function) {#function, play_in_tiers, NULL, NULL, (void *)(function)}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_TIERS(calls_make_a_function_hot),
        IN_TIERS(so_do_the_turns_of_a_loop),
        IN_TIERS(variables_and_addresses_stay),
        IN_TIERS(a_replacement_outranks_any_tier),
        IN_TIERS(the_module_may_change_afterwards),
        IN_TIERS(cancelling_leaves_only_what_is_asked_for),
        IN_TIERS(a_body_outlasts_its_turn_while_a_call_is_in_it),
        IN_TIERS(a_context_s_memory_is_free_once_its_code_is_released),
        IN_TIERS(a_child_of_a_fork_goes_on),
        IN_TIERS(exceptions_pass_between_tiers),
        IN_TIERS(a_function_may_turn_hot_in_a_signal_s_handler),
        IN_TIERS(misuse_is_named),
        IN_TIERS(an_address_has_a_function_and_a_line),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
