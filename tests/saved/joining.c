/* Joining modules. What a linker makes of the same two objects is the model. */
#include "tests/saved/subject.h"
#include "tests/support/ir_text.h"

typedef struct Pair {
    tn_context *cx;
    tn_module *m, *other;
    tn_jit *jit;
    tn_code *code;
} Pair;

typedef void (*Case)(Pair *p);

/* The other module is in the same context, and then in one of its own. */
static void play(void **test) {
    for (int turn = 0; turn < 2; turn++) {
        Pair p = {.m = module_for(NULL)};
        p.cx = tn_module_context(p.m);
        p.other = turn ? module_for(NULL) : tn_module_new(p.cx, "other");
        p.jit = tn_jit_new(p.cx, &ways[turn ? WAY_COUNT - 1 : 0]);
        ((Case)*test)(&p);
        assert_no_error(p.cx);
        tn_code_release(p.code);
        tn_jit_release(p.jit);
        tn_module_release(p.other);
        tn_module_release(p.m);
    }
}

#define CASE(function) {#function, play, NULL, NULL, (void *)(function)}

/* Nothing may rest on the other module afterwards. */
static void join(Pair *p) {
    tn_module_join(p->m, p->other);
    assert_no_error(p->cx);
    tn_module_release(p->other);
    p->other = NULL;
}

static int64_t run(Pair *p, const char *name, int64_t x) {
    if (!p->code) p->code = tn_jit_add(p->jit, p->m);
    return call(p->m, p->code, name, x);
}

static tn_symbol with_linkage(tn_module *m, tn_symbol symbol, tn_linkage linkage) {
    tn_set_linkage(m, symbol, linkage);
    return symbol;
}

static void everything_comes_along(Pair *p) {
    define_adder(p->m, "first", "frames", 1);
    build_subject(p->other);
    join(p);
    check_subject(p->m, &ways[0]);
    assert_int_equal(run(p, "first", 12), 10);
    Buffer file = saved(p->m);
    tn_module_release(loaded(&file));
    buffer_free(&file);
}

static void calls_go_both_ways_and_are_inlined(Pair *p) {
    define_adder(p->m, "outer", "middle", 100);
    define_adder(p->m, "inner", NULL, 1);
    define_adder(p->other, "middle", "inner", 10);
    join(p);
    assert_int_equal(run(p, "outer", 0), 111);
    if (!TENON_LLVM) return;
    Buffer text = emitted(p->m, TN_FORMAT_LLVM_IR, &ways[2]);
    assert_null(strstr(buffer_text(&text), "call i64 @middle"));
    assert_null(strstr(buffer_text(&text), "call i64 @inner"));
    buffer_free(&text);
}

static void internal_names_never_clash(Pair *p) {
    tn_module *modules[] = {p->m, p->other};
    for (int i = 0; i < 2; i++) {
        tn_global count = define_counter(modules[i], "count", 0, 100 * i);
        with_linkage(modules[i], count.symbol, TN_LINKAGE_INTERNAL);
        define_bumper(modules[i], i ? "bump_other" : "bump", count);
    }
    with_linkage(p->m, define_adder(p->m, "name", NULL, 1).symbol, TN_LINKAGE_INTERNAL);
    define_adder(p->m, "calls_own", "name", 0);
    define_adder(p->other, "name", NULL, 2);
    join(p);
    assert_int_equal(run(p, "bump", 1), 1);
    assert_int_equal(run(p, "bump_other", 1), 101);
    assert_int_equal(run(p, "calls_own", 0), 1);
    assert_int_equal(run(p, "name", 0), 2);
}

static void the_stronger_wins_and_aliases_keep_the_loser(Pair *p) {
    tn_module *modules[] = {p->m, p->other};
    static const char *const names[] = {"a", "b"}, *const aliases[] = {"weak_a", "weak_b"};
    for (int i = 0; i < 2; i++) {
        tn_symbol weak = define_adder(modules[i], names[i], NULL, 1).symbol;
        tn_export(modules[i], with_linkage(modules[i], weak, TN_LINKAGE_WEAK), aliases[i]);
        define_adder(modules[i], i ? "calls_b" : "calls_a", names[i], 0);
        define_adder(modules[!i], names[i], NULL, 2);
        with_linkage(modules[i], define_adder(modules[i], "both", NULL, i).symbol, TN_LINKAGE_WEAK);
    }
    join(p);
    assert_int_equal(run(p, "calls_a", 0) + run(p, "calls_b", 0), 4);
    assert_int_equal(run(p, "weak_a", 0) + run(p, "weak_b", 0), 2);
    assert_int_equal(run(p, "both", 0), 0);
}

static void a_group_and_its_constructor_come_once(Pair *p) {
    tn_module *modules[] = {p->m, p->other};
    for (int i = 0; i < 2; i++) {
        tn_module *m = modules[i];
        tn_context *cx = tn_module_context(m);
        tn_global shared = define_counter(m, "shared", 0, 0);
        with_linkage(m, shared.symbol, TN_LINKAGE_DISCARDABLE);
        tn_func bump = define_bumper(m, i ? "bump_other" : "bump", shared);
        tn_func start = tn_declare(m, NULL, TN_SIGNATURE(cx, tn_void(cx)));
        tn_builder *b = tn_begin(m, start);
        tn_call(b, bump, TN_VALUES(tn_int_value(b, i64_type(cx), 10)));
        tn_return_void(b);
        tn_end(b);
        tn_set_group(m, start.symbol, "shared");
        tn_add_constructor(m, start, TN_DEFAULT_PRIORITY);
    }
    join(p);
    assert_int_equal(run(p, "bump", 1), 11);
    assert_int_equal(run(p, "bump_other", 1), 12);
}

static void the_larger_common_variable_is_kept(Pair *p) {
    tn_module *modules[] = {p->m, p->other};
    for (int i = 0; i < 2; i++) {
        tn_type type =
            tn_array(tn_module_context(modules[i]), i64_type(tn_module_context(modules[i])), 1 + i);
        tn_global global = tn_declare_global(modules[i], "pool", type, 0);
        tn_define_global(modules[i], global, tn_const_zero(modules[i], type));
        with_linkage(modules[i], global.symbol, TN_LINKAGE_COMMON);
    }
    join(p);
    assert_true(tn_module_check(p->m));
    assert_int_equal(tn_size_of(p->cx, tn_symbol_type(p->m, tn_find_global(p->m, "pool").symbol)),
                     16);
}

/* As C++ declares a class's type information to be one pointer, and defines it as three. */
static void bytes_agree_with_what_is_large_enough(Pair *p) {
    tn_declare_global(p->m, "count", tn_array(p->cx, tn_uint(p->cx, 8), 4), 0);
    define_bumper(p->other, "bump", define_counter(p->other, "count", 0, (int64_t)1 << 40));
    join(p);
    assert_int_equal(run(p, "bump", 1), ((int64_t)1 << 40) + 1);
}

/* Class 1 of one module and class 1 or 2 of the other say nothing of each other. */
static void alias_classes_do_not_cross(Pair *p) {
    tn_module *modules[] = {p->m, p->other};
    for (int i = 0; i < 2; i++) {
        tn_module *m = modules[i];
        tn_alias_class own = tn_alias_class_new(m, (tn_alias_class){0});
        tn_global cell = define_counter(m, NULL, 0, 7);
        tn_builder *b =
            tn_begin(m, tn_declare(m, i ? "theirs" : "ours", unary_type(tn_module_context(m))));
        tn_return(b, tn_add(b, tn_load_in_class(b, tn_global_place(b, cell), own), tn_param(b, 0)));
        tn_end(b);
    }
    join(p);
    assert_int_equal(count_in_ir(p->m, "alias_class"), 1);
    assert_int_equal(run(p, "theirs", 1), 8);
}

static void expect_refusal(Pair *p, tn_error_code code, const char *message) {
    Buffer before = saved(p->m);
    assert_false(tn_module_join(p->m, p->other));
    assert_error(p->cx, code, message);
    Buffer after = saved(p->m);
    assert_int_equal(before.length, after.length);
    assert_memory_equal(before.bytes, after.bytes, before.length);
    buffer_free(&before);
    buffer_free(&after);
}

static void two_definitions_change_nothing(Pair *p) {
    define_adder(p->m, "twice", "early", 1);
    define_adder(p->other, "early", NULL, 1);
    define_adder(p->other, "twice", NULL, 2);
    expect_refusal(p, TN_ERROR_SYMBOL,
                   "tn_module_join: duplicate symbol 'twice': both modules define it");
}

static void two_types_change_nothing(Pair *p) {
    define_bumper(p->m, "bump", tn_declare_global(p->m, "count", i64_type(p->cx), 0));
    tn_type narrow = tn_int(tn_module_context(p->other), 32);
    tn_define_global(p->other, tn_declare_global(p->other, "count", narrow, 0),
                     tn_const_zero(p->other, narrow));
    expect_refusal(
        p, TN_ERROR_TYPE,
        "tn_module_join: 'count' is declared as i64, but has another type: i64 stands for i32");
}

int run_joining_tests(void) {
    const struct CMUnitTest tests[] = {
        CASE(everything_comes_along),
        CASE(calls_go_both_ways_and_are_inlined),
        CASE(internal_names_never_clash),
        CASE(the_stronger_wins_and_aliases_keep_the_loser),
        CASE(a_group_and_its_constructor_come_once),
        CASE(the_larger_common_variable_is_kept),
        CASE(bytes_agree_with_what_is_large_enough),
        CASE(alias_classes_do_not_cross),
        CASE(two_definitions_change_nothing),
        CASE(two_types_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
