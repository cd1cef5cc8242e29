/* Both of ORC's linkers, the plain one and the one for debuggers, load and unload objects. */
#include "fixture.h"

#include <malloc.h>

static tn_jit *new_jit(Fixture *f, bool debug_info) {
    return tn_jit_new(f->cx, TN_OPTIONS(tn_compile_options, .backend = TN_BACKEND_LLVM,
                                        .debug_info = debug_info));
}

static tn_code *add(Fixture *f, tn_jit *jit) {
    tn_code *code = tn_jit_add(jit, f->m);
    if (!code) fail_msg("%s", tn_context_error(f->cx)->message);
    tn_module_release(f->m);
    f->m = tn_module_new(f->cx, "next");
    return code;
}

/* (x * 2^64 / y % 1000) + fmod(x, 4), for which LLVM calls two libraries. */
static void check_helpers(bool debug_info) {
    Fixture f = fixture(NULL);
    tn_type wide = tn_uint(f.cx, 128), signature = TN_SIGNATURE(f.cx, f.f64, f.u64, f.u64);
    tn_builder *b = begin(&f, "f", signature);
    tn_value x = tn_cast(b, TN_CHECKED, wide, tn_param(b, 0));
    x = tn_mul(b, x, tn_wide_value(b, wide, (tn_wide){0, 1}));
    x = tn_div(b, x, tn_cast(b, TN_CHECKED, wide, tn_param(b, 1)));
    x = tn_cast(b, TN_CHECKED, f.f64, tn_rem(b, x, tn_uint_value(b, wide, 1000)));
    tn_value real = tn_cast(b, TN_CHECKED, f.f64, tn_param(b, 0));
    return_value(b, tn_add(b, x, tn_rem(b, real, tn_float_value(b, f.f64, 4))));
    tn_jit *jit = new_jit(&f, debug_info);
    tn_code *code = add(&f, jit);
    double got = ((double (*)(uint64_t, uint64_t))tn_code_function(code, "f", signature))(7, 3);
    assert_true(got == (double)(((unsigned __int128)7 << 64) / 3 % 1000) + 3);
    tn_code_release(code);
    tn_jit_release(jit);
    release(&f);
}

static void what_llvm_calls_by_itself_is_found(void **state) {
    (void)state;
    check_helpers(false);
    check_helpers(true);
}

static void load_and_release(Fixture *f, tn_jit *jit, int round) {
    char name[128];
    for (int i = 0; i < 20; i++) {
        snprintf(name, sizeof name, "%0100d", 20 * round + i);
        define_constant(f, name, tn_const_int(f->m, f->i32, round));
    }
    tn_code *code = add(f, jit);
    assert_int_equal(*(int *)tn_code_global(code, name, f->i32), round);
    tn_code_release(code);
}

/* Were they kept, the names of the second half would take 600 KB. */
static void the_names_of_released_code_are_forgotten(void **state) {
    (void)state;
    enum { HALF = 256 };
    Fixture f = fixture(NULL);
    tn_jit *jit = new_jit(&f, false);
    for (int round = 0; round < HALF; round++) load_and_release(&f, jit, round);
    size_t before = mallinfo2().uordblks;
    for (int round = HALF; round < 2 * HALF; round++) load_and_release(&f, jit, round);
    assert_in_range(mallinfo2().uordblks, 0, before + 100000);
    tn_jit_release(jit);
    release(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_llvm_calls_by_itself_is_found),
        cmocka_unit_test(the_names_of_released_code_are_forgotten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
