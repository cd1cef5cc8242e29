/* A context and a module for one test, and a way to run what it builds on each back end. */
#pragma once

#include "tenon/tenon.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct Fixture {
    tn_context *cx;
    tn_module *m;
    tn_jit *jit;
    tn_code *code;
    const tn_compile_options *options;
    tn_type none, truth, u8, u16, u32, u64, i8, i32, i64, f32, f64, usize;
} Fixture;

static inline int set_up(void **state) {
    static Fixture fixture;
    tn_context *cx = tn_context_new(NULL);
    fixture = (Fixture){
        .cx = cx,
        .m = tn_module_new(cx, "test"),
        .options = *state,
        .none = tn_void(cx),
        .truth = tn_bool(cx),
        .usize = tn_usize(cx),
        .u8 = tn_uint(cx, 8),
        .u16 = tn_uint(cx, 16),
        .u32 = tn_uint(cx, 32),
        .u64 = tn_uint(cx, 64),
        .i8 = tn_int(cx, 8),
        .i32 = tn_int(cx, 32),
        .i64 = tn_int(cx, 64),
        .f32 = tn_float(cx, 32),
        .f64 = tn_float(cx, 64),
    };
    *state = &fixture;
    return 0;
}

static inline int tear_down(void **state) {
    Fixture *f = *state;
    tn_code_release(f->code);
    tn_jit_release(f->jit);
    tn_module_release(f->m);
    tn_context_release(f->cx);
    return 0;
}

static inline void assert_no_error(const Fixture *f) {
    const tn_error *error = tn_context_error(f->cx);
    if (error) fail_msg("%s", error->message);
}

/* Asserts the pending error, and clears it. */
#define assert_error(f, wanted_code, wanted_message)                                    \
    do {                                                                                \
        const tn_error *pending = tn_context_error((f)->cx);                            \
        assert_string_equal(pending ? pending->message : "(no error)", wanted_message); \
        assert_int_equal(pending ? pending->code : TN_OK, wanted_code);                 \
        tn_clear_error((f)->cx);                                                        \
    } while (0)

static inline tn_builder *begin(Fixture *f, const char *name, tn_type signature) {
    return tn_begin(f->m, tn_declare(f->m, name, signature));
}

static inline void finish(Fixture *f, tn_builder *b, tn_value result) {
    tn_return(b, result);
    tn_end(b);
    assert_no_error(f);
}

/* The module is compiled at the first call. */
static inline tn_function_pointer compiled(Fixture *f, const char *name) {
    if (!f->jit) f->jit = tn_jit_new(f->cx, f->options);
    if (!f->code) f->code = tn_jit_add(f->jit, f->m);
    assert_no_error(f);
    tn_type signature = tn_symbol_type(f->m, tn_find_func(f->m, name).symbol);
    tn_function_pointer function = tn_code_function(f->code, name, signature);
    assert_no_error(f);
    return function;
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

#define TEST_WITH(function, label, ...)            \
    {#function label, function, set_up, tear_down, \
     (void *)TN_OPTIONS(tn_compile_options, __VA_ARGS__)}

#define TEST_DIRECT(function) TEST_WITH(function, " (direct)", .backend = TN_BACKEND_DIRECT)
#if TENON_LLVM
#define TEST_UNOPTIMIZED(function) \
    TEST_DIRECT(function), TEST_WITH(function, " (LLVM -O0)", .backend = TN_BACKEND_LLVM)
#define TEST_EVERYWHERE(function) \
    TEST_UNOPTIMIZED(function), TEST_WITH(function, " (LLVM -O2)", .optimization = TN_O2)
#else
#define TEST_UNOPTIMIZED(function) TEST_DIRECT(function)
#define TEST_EVERYWHERE(function) TEST_DIRECT(function)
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

/* ---- Seeded random numbers (SplitMix64) ---- */

static inline uint64_t next_random(uint64_t *seed) {
    uint64_t mixed = *seed += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebU;
    return mixed ^ mixed >> 31;
}
