/* The errors of calls that only some functions or targets allow. tests/cross runs the rest. */
#include "tenon/tenon.h"
#include "tests/unit/types_support.h"

#include <string.h>

typedef struct Fixture {
    tn_context *cx;
    tn_module *m;
    tn_func function;
    tn_builder *b;
} Fixture;

/* Begins a function of `count` ints. */
static Fixture begin(const char *target, uint32_t count, uint32_t flags) {
    tn_context *cx = context_for(target);
    tn_module *m = tn_module_new(cx, "test");
    tn_type params[16];
    for (uint32_t index = 0; index < count; index++) params[index] = tn_int(cx, 32);
    tn_func function = tn_declare(m, "f", tn_signature(cx, tn_void(cx), params, count, flags));
    return (Fixture){cx, m, function, tn_begin(m, function)};
}

static void finish(Fixture fixture) {
    tn_module_release(fixture.m);
    tn_context_release(fixture.cx);
}

static tn_place new_list(Fixture fixture) {
    return tn_local(fixture.b, tn_c(fixture.cx, TN_C_VA_LIST), NULL);
}

static void only_a_variadic_function_starts_a_list(void **state) {
    (void)state;
    Fixture f = begin("x86_64-linux-gnu", 1, 0);
    tn_va_start(f.b, new_list(f));
    assert_error(f.cx, TN_ERROR_TYPE, "tn_va_start: 'f' is not variadic");
    finish(f);
}

static void the_list_is_a_va_list(void **state) {
    (void)state;
    Fixture f = begin("x86_64-linux-gnu", 1, TN_SIGNATURE_VARIADIC);
    tn_va_arg(f.b, tn_local(f.b, tn_int(f.cx, 64), NULL), tn_int(f.cx, 32));
    assert_error(f.cx, TN_ERROR_TYPE, "tn_va_arg: the list must be a va_list, not i64");
    finish(f);
}

static void no_argument_has_a_type_that_is_promoted(void **state) {
    (void)state;
    Fixture f = begin("aarch64-linux-gnu", 1, TN_SIGNATURE_VARIADIC);
    tn_va_arg(f.b, new_list(f), tn_float(f.cx, 32));
    assert_error(f.cx, TN_ERROR_TYPE,
                 "tn_va_arg: expected a type that C's promotions leave alone, found f32");
    finish(f);
}

static bool allows_tail_call(const char *target, uint32_t count) {
    Fixture f = begin(target, count, TN_SIGNATURE_TENON);
    tn_value arguments[16];
    for (uint32_t index = 0; index < count; index++) arguments[index] = tn_param(f.b, index);
    tn_tail_call(f.b, f.function, arguments, count);
    const tn_error *error = tn_context_error(f.cx);
    if (error) assert_int_equal(error->code, TN_ERROR_TARGET);
    if (error) assert_non_null(strstr(error->message, target));
    finish(f);
    return error == NULL;
}

static void a_tail_call_that_a_target_cannot_make_is_refused(void **state) {
    (void)state;
    assert_true(allows_tail_call("s390x-linux-gnu", 4));
    assert_false(allows_tail_call("s390x-linux-gnu", 5));
    assert_true(allows_tail_call("riscv64-linux-gnu", 8));
    assert_false(allows_tail_call("riscv64-linux-gnu", 9));
    assert_true(allows_tail_call("i686-linux-gnu", 16));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_variadic_function_starts_a_list),
        cmocka_unit_test(the_list_is_a_va_list),
        cmocka_unit_test(no_argument_has_a_type_that_is_promoted),
        cmocka_unit_test(a_tail_call_that_a_target_cannot_make_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
