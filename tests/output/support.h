/* Small modules and checks that the tests of the output share. */
#pragma once

#include "tests/support/context.h"

typedef int64_t (*Unary)(int64_t);

/* The direct back end, then, if the library has LLVM, that at TN_O0 and at TN_O2. */
enum { WAY_COUNT = TENON_LLVM ? 3 : 1 };
extern const tn_compile_options ways[3];

tn_type i64_type(tn_context *cx);
/* fn (i64) i64 */
tn_type unary_type(tn_context *cx);

/* Defines name(x) as callee(x) + addend, or without a callee as x + addend. */
tn_func define_adder(tn_module *m, const char *name, const char *callee, int64_t addend);
/* Defines name(x) as `global += x`, which gives the sum. */
tn_func define_bumper(tn_module *m, const char *name, tn_global global);
tn_global define_counter(tn_module *m, const char *name, uint32_t flags, int64_t value);

/* Exports chain(x), which goes through `length` internal functions, each with an internal constant
 * and a loop's worth of arithmetic. expected_chain computes the same in C. */
void define_chain(tn_module *m, uint32_t length);
int64_t expected_chain(int64_t x, uint32_t length);

/* Adds the module and releases it; the adding must succeed. */
tn_code *add_and_release(tn_jit *jit, tn_module *m, const tn_compile_options *options);
Unary find_unary(tn_context *cx, tn_code *code, const char *name);
