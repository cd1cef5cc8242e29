/* A function that is dropped and defined again, over and over, in one module. */
#include "tests/support/running.h"

#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { EARLY = 2000, LATE = 30000 };

static atomic_long live_bytes;

static void *measure(void *data, void *block, size_t size) {
    (void)data;
    live_bytes -= (long)malloc_usable_size(block);
    if (size == 0) {
        free(block);
        return NULL;
    }
    void *resized = realloc(block, size);
    live_bytes += (long)malloc_usable_size(resized);
    return resized;
}

typedef enum Way { WHOLE, UNFINISHED, FAILED, AFRESH, WAY_COUNT } Way;

static tn_builder *define(Fixture *f, tn_func function, int64_t result, Way way) {
    tn_builder *b = tn_begin(f->m, function);
    tn_place local = tn_local(b, f->i64, "a local with a name");
    tn_store(b, local, tn_int_value(b, f->i64, result));
    if (way == UNFINISHED) return b;
    if (way == FAILED) tn_call(b, function, TN_VALUES(tn_load(b, local)));
    tn_return(b, tn_load(b, local));
    assert_int_equal(tn_end(b), way != FAILED);
    tn_clear_error(f->cx);
    return b;
}

static void redefine(uint32_t threads) {
    Fixture f = fixture_with(TN_OPTIONS(tn_context_options, .allocator = measure));
    f.options = TN_OPTIONS(tn_compile_options, .backend = TN_BACKEND_DIRECT, .threads = threads);
    tn_compile_ahead(f.m, f.options);
    tn_type signature = TN_SIGNATURE(f.cx, f.i64);
    tn_func function = tn_declare(f.m, "f", signature);
    long early = 0, late = 0;
    for (int round = 0; round < LATE; round++) {
        define(&f, function, round, round % WAY_COUNT);
        tn_drop(f.m, function);
        if (round % WAY_COUNT == AFRESH) function = tn_declare(f.m, "f", signature);
        long *peak = round < EARLY ? &early : &late;
        if (live_bytes > *peak) *peak = live_bytes;
    }
    assert_true(late - early < LATE);
    define(&f, function, -1, WHOLE);
    assert_int_equal(((int64_t (*)(void))compiled(&f, "f"))(), -1);
    release(&f);
    assert_int_equal(live_bytes, 0);
}

static void memory_stays_flat(void **state) {
    (void)state;
    redefine(1);
}

static void memory_stays_flat_while_workers_compile(void **state) {
    (void)state;
    redefine(2);
}

static void an_old_builder_does_not_reach_the_new_body(void **state) {
    Fixture *f = *state;
    tn_func function = tn_declare(f->m, "f", TN_SIGNATURE(f->cx, f->i64));
    tn_builder *old = define(f, function, 1, UNFINISHED);
    tn_drop(f->m, function);
    tn_builder *b = tn_begin(f->m, function);
    tn_trap(old);
    assert_error(f->cx, TN_ERROR_STATE, "tn_trap: the function has already ended");
    finish(f, b, tn_int_value(b, f->i64, 2));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_stays_flat),
        cmocka_unit_test(memory_stays_flat_while_workers_compile),
        TEST_DIRECT(an_old_builder_does_not_reach_the_new_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
