/* A JIT on the direct back end, with one module at a time under construction. */
#pragma once

#include "tenon/tenon.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef uint64_t (*Unary)(uint64_t);

typedef struct Bench {
    tn_context *cx;
    tn_jit *jit;
    tn_type u64, unary;
    tn_module *m;
    tn_builder *b;
    tn_func function;
} Bench;

typedef struct Loaded {
    tn_code *code;
    Unary function;
} Loaded;

int open_bench(void **state);
int close_bench(void **state);
#define BENCH_TEST(test) cmocka_unit_test_setup_teardown(test, open_bench, close_bench)

/* Starts a module and its one exported function, of type Unary, and gives the parameter. */
tn_value begin_unary(Bench *bench);
/* Returns `result` from the function, and loads the module. */
Loaded load_unary(Bench *bench, tn_value result);

tn_value number(Bench *bench, uint64_t value);
tn_value wrapping(Bench *bench, tn_op op, tn_value x, tn_value y);

/* Runs `action` in a child process, and gives its exit status, or 128 plus its fatal signal. */
int status_of_child(int (*action)(void *), void *data);
