/* The errors of calls that only some functions or targets allow. tests/cross runs the rest. */
#include "tests/support/fixture.h"

#include <string.h>

enum { MAX_PARAMS = 16 };

/* Begins the function "f" of `count` ints. */
static tn_builder *begin_with_ints(Fixture *f, uint32_t count, uint32_t flags) {
    tn_type params[MAX_PARAMS];
    for (uint32_t index = 0; index < count; index++) params[index] = f->i32;
    return begin(f, "f", tn_signature(f->cx, f->none, params, count, flags));
}

static tn_place new_list(Fixture *f, tn_builder *b) {
    return tn_local(b, tn_c(f->cx, TN_C_VA_LIST), NULL);
}

static void only_a_variadic_function_starts_a_list(void **state) {
    (void)state;
    Fixture f = fixture("x86_64-linux-gnu");
    tn_builder *b = begin_with_ints(&f, 1, 0);
    tn_va_start(b, new_list(&f, b));
    assert_error(f.cx, TN_ERROR_TYPE, "tn_va_start: 'f' is not variadic");
    release(&f);
}

static void the_list_is_a_va_list(void **state) {
    (void)state;
    Fixture f = fixture("x86_64-linux-gnu");
    tn_builder *b = begin_with_ints(&f, 1, TN_SIGNATURE_VARIADIC);
    tn_va_arg(b, tn_local(b, f.i64, NULL), f.i32);
    assert_error(f.cx, TN_ERROR_TYPE, "tn_va_arg: the list must be a va_list, not i64");
    release(&f);
}

static void no_argument_has_a_type_that_is_promoted(void **state) {
    (void)state;
    Fixture f = fixture("aarch64-linux-gnu");
    tn_builder *b = begin_with_ints(&f, 1, TN_SIGNATURE_VARIADIC);
    tn_va_arg(b, new_list(&f, b), f.f32);
    assert_error(f.cx, TN_ERROR_TYPE,
                 "tn_va_arg: expected a type that C's promotions leave alone, found f32");
    release(&f);
}

static bool allows_tail_call(const char *target, uint32_t count) {
    Fixture f = fixture(target);
    tn_builder *b = begin_with_ints(&f, count, 0);
    tn_value arguments[MAX_PARAMS];
    for (uint32_t index = 0; index < count; index++) arguments[index] = tn_param(b, index);
    tn_tail_call(b, tn_find_func(f.m, "f"), arguments, count);
    const tn_error *error = tn_context_error(f.cx);
    if (error) assert_int_equal(error->code, TN_ERROR_TARGET);
    if (error) assert_non_null(strstr(error->message, target));
    release(&f);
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

static void webassembly_has_no_trampoline(void **state) {
    (void)state;
    Fixture f = fixture("wasm32-wasi");
    tn_builder *b = begin_with_ints(&f, 1, TN_SIGNATURE_TENON);
    tn_type result = tn_child_type(f.cx, tn_symbol_type(f.m, tn_find_func(f.m, "f").symbol));
    tn_tail_call(b, tn_declare(f.m, "g", tn_signature(f.cx, result, NULL, 0, TN_SIGNATURE_TENON)),
                 NULL, 0);
    assert_error(f.cx, TN_ERROR_TARGET,
                 "tn_tail_call: on wasm32-wasi a tail call to another signature, or with a new "
                 "aggregate, needs TN_SIGNATURE_TAIL, since the target has no return addresses");
    release(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_variadic_function_starts_a_list),
        cmocka_unit_test(the_list_is_a_va_list),
        cmocka_unit_test(no_argument_has_a_type_that_is_promoted),
        cmocka_unit_test(a_tail_call_that_a_target_cannot_make_is_refused),
        cmocka_unit_test(webassembly_has_no_trampoline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
