/* Fails each allocation in turn while random programs are compiled, written and loaded. */
#include "support.h"
#include "tests/random/generator.h"
#include "tests/support/ledger.h"

static tn_compile_options options = {
    .size = sizeof options, .backend = TN_BACKEND_DIRECT, .debug_info = true, .threads = 1};

static void ignore(void *data, const char *bytes, size_t size) {
    (void)data, (void)bytes, (void)size;
}

static bool write_object(tn_module *m) {
    return tn_emit_to_memory(m, TN_FORMAT_OBJECT, &options, ignore, NULL);
}

static bool load(tn_module *m) {
    tn_context *cx = tn_module_context(m);
    tn_jit *jit = tn_jit_new(cx, &options);
    tn_jit_define_function(jit, PANIC_NAME, tn_panic_signature(cx), (tn_function_pointer)abort);
    tn_code *code = tn_jit_add(jit, m);
    tn_code_release(code);
    tn_jit_release(jit);
    return code;
}

/* Whether the action made that many requests. */
static bool survives_failure(bool (*action)(tn_module *), uint64_t seed, long request) {
    Ledger ledger = {0};
    tn_context *cx = ledger_context(&ledger);
    tn_module *m = generate_program(cx, seed);
    ledger.failing_request = ledger.requests + request;
    bool succeeded = action(m), was_refused = ledger_has_refused(&ledger);
    ledger.failing_request = 0;
    assert_int_equal(succeeded, !tn_context_error(cx));
    if (!succeeded) {
        assert_true(was_refused);
        assert_int_equal(tn_context_error(cx)->code, TN_ERROR_MEMORY);
        tn_clear_error(cx);
        assert_true(action(m));
    }
    tn_module_release(m);
    tn_context_release(cx);
    assert_int_equal(ledger.live_blocks, 0);
    return was_refused;
}

static void fail_each_request(bool (*action)(tn_module *)) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        options.optimization = seed % 2 ? TN_O0 : TN_O1;
        long request = 1;
        while (survives_failure(action, seed, request)) request++;
        assert_true(request > 20);
    }
}

static void writing_an_object_survives(void **state) {
    (void)state;
    fail_each_request(write_object);
}

static void loading_survives(void **state) {
    (void)state;
    fail_each_request(load);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(writing_an_object_survives),
                                       cmocka_unit_test(loading_survives)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
