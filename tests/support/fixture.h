/* A context, a module and the usual types, for one test that builds functions. */
#pragma once

#include "tenon/tenon.h"
#include "tests/support/context.h"

typedef struct Fixture {
    tn_context *cx;
    tn_module *m;
    tn_type none, boolean, u8, u16, u32, u64, usize, i8, i16, i32, i64, f32, f64;
    /* For the tests that run the module through running.h. */
    const tn_compile_options *options;
    tn_jit *jit;
    tn_code *code;
} Fixture;

static inline Fixture fixture_in(tn_context *cx) {
    return (Fixture){
        .cx = cx,
        .m = tn_module_new(cx, "test"),
        .none = tn_void(cx),
        .boolean = tn_bool(cx),
        .u8 = tn_uint(cx, 8),
        .u16 = tn_uint(cx, 16),
        .u32 = tn_uint(cx, 32),
        .u64 = tn_uint(cx, 64),
        .usize = tn_usize(cx),
        .i8 = tn_int(cx, 8),
        .i16 = tn_int(cx, 16),
        .i32 = tn_int(cx, 32),
        .i64 = tn_int(cx, 64),
        .f32 = tn_float(cx, 32),
        .f64 = tn_float(cx, 64),
    };
}

static inline Fixture fixture_with(const tn_context_options *options) {
    return fixture_in(tn_context_new(options));
}

static inline Fixture fixture(const char *target) {
    return fixture_in(context_for(target));
}

static inline void release(Fixture *f) {
    tn_code_release(f->code);
    tn_jit_release(f->jit);
    tn_module_release(f->m);
    tn_context_release(f->cx);
}

/* Declares a function and begins its body. */
static inline tn_builder *begin(Fixture *f, const char *name, tn_type signature) {
    return tn_begin(f->m, tn_declare(f->m, name, signature));
}
