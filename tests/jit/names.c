/* Modules in one JIT: names, types, replacement and release, for each pair of back ends. */
#include "tests/output/support.h"

#include <pthread.h>
#include <stdio.h>

typedef struct Fixture {
    tn_context *cx;
    tn_jit *jit;
    const tn_compile_options *first, *second;
} Fixture;

typedef void (*Scenario)(const Fixture *f);

static tn_module *new_module(const Fixture *f) {
    return tn_module_new(f->cx, "test");
}

static tn_code *add_adder(const Fixture *f, const tn_compile_options *way, const char *name,
                          const char *callee, int64_t addend) {
    tn_module *m = new_module(f);
    define_adder(m, name, callee, addend);
    return add_and_release(f->jit, m, way);
}

static void assert_refused(const Fixture *f, tn_module *m, tn_error_code code,
                           const char *message) {
    assert_null(tn_jit_add_with(f->jit, m, f->second));
    assert_error(f->cx, code, message);
    tn_module_release(m);
}

static void modules_call_each_other(const Fixture *f) {
    tn_code *callee = add_adder(f, f->first, "inner", NULL, 1);
    tn_code *caller = add_adder(f, f->second, "outer", "inner", 10);
    Unary outer = find_unary(f->cx, caller, "outer");
    assert_int_equal(outer(100), 111);

    /* The name is free at once, while the caller keeps the old code. */
    tn_code_release(callee);
    tn_code *again = add_adder(f, f->first, "inner", NULL, 2);
    assert_int_equal(outer(100), 111);
    assert_int_equal(((Unary)tn_jit_function(f->jit, "inner", unary_type(f->cx)))(100), 102);
    tn_code_release(again);
    tn_code_release(caller);
}

static tn_code *add_importer(const Fixture *f, uint32_t flags) {
    tn_module *m = new_module(f);
    define_bumper(m, "bump_too", tn_declare_global(m, "count", i64_type(f->cx), flags));
    return add_and_release(f->jit, m, f->second);
}

static tn_code *add_counter(const Fixture *f, uint32_t flags) {
    tn_module *m = new_module(f);
    define_bumper(m, "bump", define_counter(m, "count", flags, 5));
    return add_and_release(f->jit, m, f->first);
}

static void modules_share_globals(const Fixture *f) {
    tn_code *owner = add_counter(f, 0), *importer = add_importer(f, 0);
    assert_int_equal(find_unary(f->cx, owner, "bump")(1), 6);
    assert_int_equal(find_unary(f->cx, importer, "bump_too")(10), 16);
    assert_int_equal(*(int64_t *)tn_code_global(owner, "count", i64_type(f->cx)), 16);
    tn_code_release(owner);
    assert_int_equal(find_unary(f->cx, importer, "bump_too")(10), 26);
    tn_code_release(importer);
}

static void *bump_by_one(void *function) {
    return (void *)(intptr_t)((Unary)function)(1);
}

static void each_thread_has_its_thread_locals(const Fixture *f) {
    tn_code *owner = add_counter(f, TN_GLOBAL_THREAD_LOCAL);
    tn_code *importer = add_importer(f, TN_GLOBAL_THREAD_LOCAL);
    assert_int_equal(tn_code_global_flags(owner, "count"), TN_GLOBAL_THREAD_LOCAL);
    Unary bump_too = find_unary(f->cx, importer, "bump_too");
    assert_int_equal(find_unary(f->cx, owner, "bump")(100), 105);
    assert_int_equal(bump_too(100), 205);

    pthread_t thread;
    void *seen;
    assert_int_equal(pthread_create(&thread, NULL, bump_by_one, (void *)bump_too), 0);
    pthread_join(thread, &seen);
    assert_int_equal((intptr_t)seen, 6);
    assert_int_equal(*(int64_t *)tn_jit_global(f->jit, "count", i64_type(f->cx)), 205);
    tn_code_release(owner);
    tn_code_release(importer);
}

static int64_t triple(int64_t x) {
    return 3 * x;
}

static void code_reaches_the_host(const Fixture *f) {
    int64_t count = 40;
    assert_true(
        tn_jit_define_function(f->jit, "triple", unary_type(f->cx), (tn_function_pointer)triple));
    assert_true(tn_jit_define_global(f->jit, "count", i64_type(f->cx), &count));
    tn_code *by_name = add_adder(f, f->first, "a", "triple", 1), *importer = add_importer(f, 0);
    tn_code *by_libc = add_adder(f, f->first, "b", "llabs", 1);
    assert_int_equal(find_unary(f->cx, by_name, "a")(5), 16);
    assert_int_equal(find_unary(f->cx, by_libc, "b")(-5), 6);
    find_unary(f->cx, importer, "bump_too")(2);
    assert_int_equal(count, 42);

    assert_false(
        tn_jit_define_function(f->jit, "a", unary_type(f->cx), (tn_function_pointer)triple));
    assert_error(f->cx, TN_ERROR_SYMBOL,
                 "tn_jit_define_function: duplicate symbol 'a': the JIT has it already");
    assert_false(tn_jit_define_global(f->jit, "c", unary_type(f->cx), &count));
    assert_error(f->cx, TN_ERROR_TYPE, "tn_jit_define_global: 'c' is a function, not a global");
    tn_code_release(by_name);
    tn_code_release(by_libc);
    tn_code_release(importer);
}

static void an_error_is_at_its_symbol(const Fixture *f) {
    tn_code_keep(add_counter(f, 0));
    tn_location at = {tn_source_file(f->cx, "a.src"), 7, 3};
    tn_module *m = new_module(f);
    tn_global count = tn_declare_global(m, "count", i64_type(f->cx), TN_GLOBAL_THREAD_LOCAL);
    tn_set_source(m, count.symbol, "count", at);
    define_bumper(m, "bump_too", count);
    assert_refused(f, m, TN_ERROR_SYMBOL,
                   "a.src:7:3: tn_jit_add_with: 'count' is not thread-local, but is imported as "
                   "thread-local");
}

static void callers_reach_a_replaced_body(const Fixture *f) {
    tn_module *m = new_module(f);
    tn_add_attributes(m, define_adder(m, "step", NULL, 1), TN_FUNC_REPLACEABLE);
    define_adder(m, "walk", "step", 0);
    define_adder(m, "helper", NULL, 1000);
    tn_code *original = add_and_release(f->jit, m, f->first);
    Unary step = find_unary(f->cx, original, "step"), walk = find_unary(f->cx, original, "walk");
    assert_int_equal(walk(0), 1);

    /* Each of the two now needs the other. */
    tn_code *replacement = add_adder(f, f->second, "step", "helper", 2);
    assert_int_equal(walk(0), 1002);
    assert_ptr_equal(find_unary(f->cx, replacement, "step"), step);
    tn_code_release(replacement);
    assert_int_equal(step(0), 1002);

    /* A replacement that fails changes nothing. */
    m = new_module(f);
    define_adder(m, "step", "nowhere", 3);
    assert_refused(f, m, TN_ERROR_SYMBOL, "tn_jit_add_with: unresolved symbol 'nowhere'");
    assert_int_equal(walk(0), 1002);

    tn_code *third = add_adder(f, f->first, "step", NULL, 4);
    assert_int_equal(walk(0), 4);
    tn_code_release(original);
    assert_int_equal(step(0), 4);
    tn_code_release(third);
}

static void a_weak_definition_yields(const Fixture *f) {
    tn_code *strong = add_adder(f, f->first, "hook", NULL, 1);
    tn_module *m = new_module(f);
    tn_set_linkage(m, define_adder(m, "hook", NULL, 2).symbol, TN_LINKAGE_WEAK);
    define_adder(m, "use", "hook", 0);
    tn_code *weak = add_and_release(f->jit, m, f->second);
    tn_code_release(strong);
    assert_int_equal(find_unary(f->cx, weak, "use")(0), 1);
    tn_code_release(weak);
}

static void names_and_types_are_checked(const Fixture *f) {
    tn_context *cx = f->cx;
    tn_code *code = add_counter(f, 0);
    tn_module *m = new_module(f);
    define_adder(m, "bump", NULL, 1);
    assert_refused(
        f, m, TN_ERROR_SYMBOL,
        "tn_jit_add_with: duplicate symbol 'bump': other code in the JIT defines it, and "
        "not as replaceable");
    m = new_module(f);
    define_adder(m, "user", "count", 1);
    assert_refused(f, m, TN_ERROR_TYPE,
                   "tn_jit_add_with: 'count' has type i64, but is imported as fn (i64) i64");
    m = new_module(f);
    define_bumper(m, "user", tn_declare_global(m, "count", i64_type(cx), TN_GLOBAL_THREAD_LOCAL));
    assert_refused(f, m, TN_ERROR_SYMBOL,
                   "tn_jit_add_with: 'count' is not thread-local, but is imported as thread-local");

    assert_null(tn_code_function(code, "bump", TN_SIGNATURE(cx, i64_type(cx), tn_uint(cx, 64))));
    assert_error(
        cx, TN_ERROR_TYPE,
        "tn_code_function: 'bump' has type fn (i64) i64, but is asked for as fn (u64) i64");
    assert_null(tn_code_function(code, "count", unary_type(cx)));
    assert_error(cx, TN_ERROR_TYPE, "tn_code_function: 'count' is a global, not a function");
    assert_true(tn_same_type(cx, tn_code_symbol_type(code, "bump"), unary_type(cx)));
    assert_true(tn_same_type(cx, tn_code_symbol_type(code, "count"), i64_type(cx)));
    assert_int_equal(tn_code_global_flags(code, "count"), 0);
    assert_int_equal(tn_code_symbol_type(code, "absent").owner, 0);
    assert_error(cx, TN_ERROR_SYMBOL, "tn_code_symbol_type: the code has no export named 'absent'");
    assert_null(tn_code_global(code, "absent", i64_type(cx)));
    assert_error(cx, TN_ERROR_SYMBOL, "tn_code_global: the code has no export named 'absent'");
    tn_code_release(code);
}

static void for_each_pair(void **scenario) {
    for (int first = 0; first < WAY_COUNT; first++) {
        for (int second = 0; second < WAY_COUNT; second++) {
            tn_context *cx = tn_context_new(NULL);
            Fixture fixture = {cx, tn_jit_new(cx, NULL), &ways[first], &ways[second]};
            ((Scenario)*scenario)(&fixture);
            assert_no_error(cx);
            tn_jit_release(fixture.jit);
            tn_context_release(cx);
        }
    }
}

static void a_module_of_many_units_loads(void **state) {
    (void)state;
    enum { LENGTH = 300 };
    for (int way = 0; way < WAY_COUNT; way++) {
        tn_context *cx = tn_context_new(NULL);
        tn_jit *jit = tn_jit_new(cx, &ways[way]);
        tn_module *m = tn_module_new(cx, "large");
        tn_compile_ahead(m, &ways[way]);
        define_chain(m, LENGTH);
        tn_code *code = tn_jit_add(jit, m);
        assert_true(way == 0 || tn_module_counter(m, TN_COUNTER_UNITS) > 1);
        tn_module_release(m);
        assert_int_equal(find_unary(cx, code, "chain")(7), expected_chain(7, LENGTH));
        tn_code_release(code);
        tn_jit_release(jit);
        tn_context_release(cx);
    }
}

static void assert_is_foreign(tn_context *other, const char *call, tn_context *host) {
    char message[128];
    snprintf(message, sizeof message,
             "%s: code for wasm32-wasi cannot run in this process, which is %s", call,
             tn_context_target(host)->triple);
    assert_error(other, TN_ERROR_TARGET, message);
}

static void a_jit_takes_only_its_own_machine(void **state) {
    (void)state;
    tn_context *cx = tn_context_new(NULL);
    tn_context *other = tn_context_new(TN_OPTIONS(tn_context_options, .target = "wasm32-wasi"));
    assert_null(tn_jit_new(other, NULL));
    assert_is_foreign(other, "tn_jit_new", cx);

    tn_jit *jit = tn_jit_new(cx, NULL);
    tn_module *foreign = tn_module_new(other, "foreign");
    assert_null(tn_jit_add(jit, foreign));
    assert_is_foreign(other, "tn_jit_add", cx);
    tn_module_release(foreign);
    tn_jit_release(jit);
    tn_context_release(other);
    tn_context_release(cx);
}

static tn_jit *jit_for_a_binding(tn_context *cx) {
    return tn_jit_new_with(
        cx, NULL,
        TN_OPTIONS(tn_jit_options, .refuses_constructors = true, .loose_host_types = true));
}

static void a_jit_may_refuse_constructors(void **unused) {
    (void)unused;
    tn_context *cx = tn_context_new(NULL);
    tn_jit *jit = jit_for_a_binding(cx);
    for (int is_destructor = 0; is_destructor < 2; is_destructor++) {
        tn_module *m = tn_module_new(cx, "test");
        tn_func trap = tn_declare(m, "trap", TN_SIGNATURE(cx, tn_void(cx)));
        tn_builder *b = tn_begin(m, trap);
        tn_trap(b);
        tn_end(b);
        (is_destructor ? tn_add_destructor : tn_add_constructor)(m, trap, TN_DEFAULT_PRIORITY);
        assert_null(tn_jit_add(jit, m));
        assert_error(
            cx, TN_ERROR_STATE,
            "tn_jit_add: the code has a constructor or a destructor, and this JIT runs none");
        tn_module_release(m);
    }
    tn_jit_release(jit);
    tn_context_release(cx);
}

static tn_type pointer_to_record(tn_context *cx, tn_type field, uint32_t flags) {
    return tn_pointer(cx, tn_struct(cx, "Box", TN_LAYOUT_C, TN_FIELDS({"item", field})), flags);
}

static void host_types_may_be_loose(void **unused) {
    (void)unused;
    tn_context *cx = tn_context_new(NULL);
    tn_jit *jit = jit_for_a_binding(cx);
    tn_type i64 = i64_type(cx), host = tn_optional(cx, pointer_to_record(cx, i64, 0));
    static void *variable;
    tn_jit_define_global(jit, "boxes", host, (void *)&variable);
    tn_module *m = tn_module_new(cx, "test");
    tn_global boxes = tn_declare_global(m, "boxes", pointer_to_record(cx, i64, TN_POINTER_MANY), 0);
    tn_const_global(m, "address", tn_const_address(m, boxes.symbol), 0);
    tn_code *code = add_and_release(jit, m, NULL);
    assert_ptr_equal(*(void **)tn_code_global(code, "address", tn_pointer(cx, host, 0)), &variable);

    tn_type others[] = {pointer_to_record(cx, tn_uint(cx, 64), 0),
                        pointer_to_record(cx, i64, TN_POINTER_CONST),
                        tn_optional(cx, pointer_to_record(cx, i64, TN_POINTER_ALLOW_ZERO))};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        assert_null(tn_jit_global(jit, "boxes", others[i]));
        assert_int_equal(tn_context_error(cx)->code, TN_ERROR_TYPE);
        tn_clear_error(cx);
    }
    tn_code_release(code);
    tn_jit_release(jit);
    tn_context_release(cx);
}

#define SCENARIO(function) {#function, for_each_pair, NULL, NULL, (void *)(function)}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENARIO(modules_call_each_other),
        SCENARIO(modules_share_globals),
        SCENARIO(each_thread_has_its_thread_locals),
        SCENARIO(code_reaches_the_host),
        SCENARIO(an_error_is_at_its_symbol),
        SCENARIO(callers_reach_a_replaced_body),
        SCENARIO(a_weak_definition_yields),
        SCENARIO(names_and_types_are_checked),
        cmocka_unit_test(a_module_of_many_units_loads),
        cmocka_unit_test(a_jit_takes_only_its_own_machine),
        cmocka_unit_test(a_jit_may_refuse_constructors),
        cmocka_unit_test(host_types_may_be_loose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
