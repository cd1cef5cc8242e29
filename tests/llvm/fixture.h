/* What the tests of the LLVM back end share: a module to build in, and checks of its output. */
#pragma once

#include "base/heap.h"
#include "tests/support/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LINUX "x86_64-linux-gnu"

/* Both end a function's body. */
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
