/* Times one round of a warm JIT on each back end: build a function of 20 operations through the
 * API, compile and load it, call it, and release it. Prints the microseconds of the direct back
 * end, and then of LLVM's. */
#include "tenon/tenon.h"

#include <stdio.h>
#include <stdlib.h>

enum { OPERATION_COUNT = 20, BATCH_COUNT = 9 };

static const tn_op operations[] = {TN_ADD, TN_MUL, TN_XOR, TN_SUB};

/* Each operation takes the result so far and, by turns, the parameter or a constant. */
static uint64_t expected(uint64_t x, uint64_t seed) {
    uint64_t result = x;
    for (uint64_t step = 0; step < OPERATION_COUNT; step++) {
        uint64_t operand = step % 3 ? seed + step : x;
        switch (operations[step % 4]) {
        case TN_ADD: result += operand; break;
        case TN_MUL: result *= operand; break;
        case TN_XOR: result ^= operand; break;
        default: result -= operand; break;
        }
    }
    return result;
}

static tn_module *build(tn_context *cx, tn_type signature, uint64_t seed) {
    tn_module *m = tn_module_new(cx, "round");
    tn_builder *b = tn_begin(m, tn_declare(m, "compute", signature));
    tn_type u64 = tn_uint(cx, 64);
    tn_value x = tn_param(b, 0), result = x;
    for (uint64_t step = 0; step < OPERATION_COUNT; step++) {
        tn_value operand = step % 3 ? tn_uint_value(b, u64, seed + step) : x;
        result = tn_binary(b, operations[step % 4], TN_WRAPPING, result, operand);
    }
    tn_return(b, result);
    tn_end(b);
    return m;
}

static void run_round(tn_context *cx, tn_jit *jit, uint64_t seed) {
    tn_type signature = TN_SIGNATURE(cx, tn_uint(cx, 64), tn_uint(cx, 64));
    tn_module *m = build(cx, signature, seed);
    tn_code *code = tn_jit_add(jit, m);
    tn_module_release(m);
    uint64_t (*compute)(uint64_t) =
        (uint64_t (*)(uint64_t))tn_code_function(code, "compute", signature);
    if (!compute || compute(12345) != expected(12345, seed)) {
        fprintf(stderr, "%s\n", compute ? "a wrong result" : tn_context_error(cx)->message);
        exit(1);
    }
    tn_code_release(code);
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The median of the batches, so the first one serves to warm the JIT. */
static double microseconds_per_round(tn_backend backend, uint64_t rounds_per_batch) {
    tn_context *cx = tn_context_new(NULL);
    tn_jit *jit = tn_jit_new(cx, TN_OPTIONS(tn_compile_options, .backend = backend));
    double times[BATCH_COUNT];
    for (int batch = 0; batch < BATCH_COUNT; batch++) {
        double start = tn_clock();
        for (uint64_t round = 0; round < rounds_per_batch; round++) run_round(cx, jit, round);
        times[batch] = (tn_clock() - start) * 1e6 / (double)rounds_per_batch;
    }
    tn_jit_release(jit);
    tn_context_release(cx);
    qsort(times, BATCH_COUNT, sizeof *times, compare_doubles);
    return times[BATCH_COUNT / 2];
}

int main(void) {
    printf("%.2f\n", microseconds_per_round(TN_BACKEND_DIRECT, 10000));
    printf("%.2f\n", microseconds_per_round(TN_BACKEND_LLVM, 200));
    return 0;
}
