/* In optimised code, small callees are inlined into the other units too. */
#include "fixture.h"

#include <unistd.h>

enum { CALLERS = 200, STEPS = 40 };

static tn_func define_step(Fixture *f, tn_type signature, tn_func inner, const char *name) {
    tn_func step = tn_declare(f->m, name, signature);
    tn_set_linkage(f->m, step.symbol, TN_LINKAGE_INTERNAL);
    tn_builder *b = tn_begin(f->m, step);
    tn_value x = tn_param(b, 0);
    if (inner.symbol.index) x = tn_call(b, inner, TN_VALUES(x));
    return_value(b, tn_binary(b, TN_MUL, TN_WRAPPING, x, tn_param(b, 0)));
    return step;
}

/* Its sums weigh on the partition, and cost the optimiser little. */
static tn_const define_caller(Fixture *f, tn_type signature, tn_func callee, uint64_t seed) {
    tn_func caller = tn_declare(f->m, NULL, signature);
    tn_builder *b = tn_begin(f->m, caller);
    tn_value x = tn_param(b, 0);
    for (uint64_t i = 1; i <= STEPS; i++)
        x = tn_binary(b, TN_ADD, TN_WRAPPING, x, tn_uint_value(b, f->u64, seed + i));
    return_value(b, tn_call(b, callee, TN_VALUES(x)));
    return tn_const_address(f->m, caller.symbol);
}

/* The callers are reached through a table, whose own unit refers to them all. */
static bool any_call_remains(uint32_t attributes) {
    Fixture f = fixture(LINUX);
    tn_type signature = TN_SIGNATURE(f.cx, f.u64, f.u64);
    tn_func inner = define_step(&f, signature, (tn_func){0}, "inner_step");
    tn_func outer = define_step(&f, signature, inner, "outer_step");
    tn_add_attributes(f.m, inner, attributes);
    tn_const callers[CALLERS];
    for (uint64_t i = 0; i < CALLERS; i++) callers[i] = define_caller(&f, signature, outer, i);
    tn_type table = tn_array(f.cx, tn_const_type(f.m, callers[0]), CALLERS);
    define_constant(&f, "table", tn_const_aggregate(f.m, table, callers, CALLERS));

    char path[] = "/tmp/tenon-units-XXXXXX";
    int file = mkstemp(path), status;
    if (file < 0) abort();
    close(file);
    assert_true(tn_emit(f.m, TN_FORMAT_OBJECT, path,
                        TN_OPTIONS(tn_compile_options, .optimization = TN_O2), NULL));
    assert_true(tn_module_counter(f.m, TN_COUNTER_UNITS) > 1);
    const char *objdump = TOOLS "/llvm-objdump";
    char *relocations = run_tool((const char *[]){objdump, "-r", path, NULL}, "", &status);
    unlink(path);
    bool remains = strstr(relocations, "_step");
    free(relocations);
    assert_int_equal(status, 0);
    release(&f);
    return remains;
}

static void small_callees_are_inlined_everywhere(void **state) {
    (void)state;
    assert_false(any_call_remains(0));
    assert_true(any_call_remains(TN_FUNC_NOINLINE));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(small_callees_are_inlined_everywhere)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
