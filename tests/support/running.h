/* Runs what a test builds on each back end, and catches its panics. */
#pragma once

#include "tests/support/fixture.h"

static inline int set_up(void **state) {
    static Fixture current;
    current = fixture(NULL);
    current.options = *state;
    *state = &current;
    return 0;
}

/* A test leaves no error that it has not asserted. */
static inline int tear_down(void **state) {
    Fixture *f = *state;
    assert_no_error(f->cx);
    release(f);
    return 0;
}

/* Releases the module and its code, and goes on in the same context and JIT. */
static inline void start_new_module(Fixture *f) {
    tn_code_release(f->code);
    tn_module_release(f->m);
    f->code = NULL;
    f->m = tn_module_new(f->cx, "test");
}

static inline void finish(Fixture *f, tn_builder *b, tn_value result) {
    tn_return(b, result);
    tn_end(b);
    assert_no_error(f->cx);
}

/* The module is compiled at the first call. */
static inline tn_function_pointer compiled(Fixture *f, const char *name) {
    if (!f->jit) f->jit = tn_jit_new(f->cx, f->options);
    if (!f->code) f->code = tn_jit_add(f->jit, f->m);
    assert_no_error(f->cx);
    tn_type signature = tn_symbol_type(f->m, tn_find_func(f->m, name).symbol);
    tn_function_pointer function = tn_code_function(f->code, name, signature);
    assert_no_error(f->cx);
    return function;
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

#define TEST_WITH(function, label, ...)            \
    {#function label, function, set_up, tear_down, \
     (void *)TN_OPTIONS(tn_compile_options, __VA_ARGS__)}

#define TEST_DIRECT(function) TEST_WITH(function, " (direct)", .backend = TN_BACKEND_DIRECT)
#define TEST_DIRECT_OPTIMIZED(function) \
    TEST_WITH(function, " (direct -O1)", .backend = TN_BACKEND_DIRECT, .optimization = TN_O1)
#if TENON_LLVM
#define TEST_UNOPTIMIZED(function) \
    TEST_DIRECT(function), TEST_WITH(function, " (LLVM -O0)", .backend = TN_BACKEND_LLVM)
#define TEST_EVERYWHERE(function)                                \
    TEST_UNOPTIMIZED(function), TEST_DIRECT_OPTIMIZED(function), \
        TEST_WITH(function, " (LLVM -O2)", .optimization = TN_O2)
#else
#define TEST_UNOPTIMIZED(function) TEST_DIRECT(function)
#define TEST_EVERYWHERE(function) TEST_DIRECT(function), TEST_DIRECT_OPTIMIZED(function)
#endif

/* ---- Catching panics ---- */

typedef struct Panic {
    jmp_buf escape;
    const char *cause, *file;
    uint32_t line, column;
} Panic;

static inline Panic *last_panic(void) {
    static Panic panic;
    return &panic;
}

static inline void on_panic(const char *cause, const char *file, uint32_t line, uint32_t column) {
    Panic *panic = last_panic();
    panic->cause = cause;
    panic->file = file;
    panic->line = line;
    panic->column = column;
    longjmp(panic->escape, 1);
}

static inline void catch_panics(Fixture *f) {
    tn_type signature = tn_panic_signature(f->cx);
    f->jit = tn_jit_new(f->cx, f->options);
    tn_jit_define_function(f->jit, "on_panic", signature, (tn_function_pointer)on_panic);
    tn_set_panic_handler(f->m, tn_declare(f->m, "on_panic", signature));
}
