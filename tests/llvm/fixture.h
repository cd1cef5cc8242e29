/* What the tests of the LLVM back end share: a module to build in, and checks of its output. */
#pragma once

#include "tenon/sugar.h"
#include "tenon/tenon.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define LINUX "x86_64-linux-gnu"

typedef struct Fixture {
    tn_context *cx;
    tn_module *m;
    tn_type none, boolean, u8, u16, u32, u64, i8, i16, i32, i64, f32, f64;
} Fixture;

Fixture fixture_with(const tn_context_options *options);
Fixture fixture(const char *target);
void release(Fixture *f);

/* Declares a function and begins its body. */
tn_builder *begin(Fixture *f, const char *name, tn_type signature);
/* Both end the body. */
void return_value(tn_builder *b, tn_value value);
void return_void(tn_builder *b);
tn_global define_constant(Fixture *f, const char *name, tn_const value);

/* What LLVM makes of the module, to be freed. NULL if that fails. */
char *try_emit(Fixture *f, tn_format format, tn_optimization level);
/* The same, where a failure is the test's. */
char *emit(Fixture *f, tn_format format, tn_optimization level);

/* The module as running code, unoptimised. */
tn_code *load(Fixture *f);

/* Runs a program with `input` as its standard input. Gives all that it prints, to be freed. */
char *run_tool(const char *const *arguments, const char *input, int *status);

/* These pass the output through FileCheck. The patterns are lines such as "CHECK: ret void". */
void check_ir(Fixture *f, tn_optimization level, const char *patterns);
void check_assembly(Fixture *f, tn_optimization level, const char *patterns);
