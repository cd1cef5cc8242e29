/* jit_latency direct|llvm ROUNDS: times one round of a warm JIT, which is to build a function of 20
 * operations through the API, compile and load it, call it, and release it. Prints its seconds of
 * wall time, and of CPU time. */
#include "tenon/tenon.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { OPERATION_COUNT = 20 };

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

int main(int count, char **words) {
    if (count != 3) return 2;
    tn_backend backend = strcmp(words[1], "llvm") == 0 ? TN_BACKEND_LLVM : TN_BACKEND_DIRECT;
    uint64_t rounds = strtoull(words[2], NULL, 10);
    tn_context *cx = tn_context_new(NULL);
    tn_jit *jit = tn_jit_new(cx, TN_OPTIONS(tn_compile_options, .backend = backend));
    for (uint64_t round = 0; round <= rounds / 10; round++) run_round(cx, jit, round);

    double start = tn_clock();
    clock_t cpu_start = clock();
    for (uint64_t round = 0; round < rounds; round++) run_round(cx, jit, round);
    double cpu = (double)(clock() - cpu_start) / CLOCKS_PER_SEC, wall = tn_clock() - start;
    printf("%g %g\n", wall / (double)rounds, cpu / (double)rounds);
    tn_jit_release(jit);
    tn_context_release(cx);
    return 0;
}
