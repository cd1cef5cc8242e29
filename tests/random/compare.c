/* Runs random programs on the direct back end and on LLVM at -O0 and -O2, and compares them.
 *
 *     random_programs FIRST COUNT    tries COUNT seeds
 *     random_programs SEED           prints that program's IR */
#include "generator.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { INPUT_COUNT = 8 };

typedef struct Outcome {
    uint64_t result, total;
    uint64_t panic_line; /* zero when it returned */
} Outcome;

typedef struct Contender {
    const char *name;
    tn_backend backend;
    tn_optimization optimization;
} Contender;

static const Contender contenders[] = {{"direct", TN_BACKEND_DIRECT, TN_O0},
                                       {"LLVM -O0", TN_BACKEND_LLVM, TN_O0},
                                       {"LLVM -O2", TN_BACKEND_LLVM, TN_O2}};
enum { CONTENDER_COUNT = sizeof contenders / sizeof *contenders };

static jmp_buf after_panic;
static uint32_t panic_line;
static uint64_t panic_count;

static void on_panic(const char *cause, const char *file, uint32_t line, uint32_t column) {
    (void)cause, (void)file, (void)column;
    panic_line = line;
    longjmp(after_panic, 1);
}

static Outcome run_once(Entry entry, const uint64_t *total, uint64_t input) {
    if (setjmp(after_panic)) return (Outcome){0, *total, panic_line};
    uint64_t result = entry(input * 0x9e3779b97f4a7c15U, input % 2 ? input : ~input << 60);
    return (Outcome){result, *total, 0};
}

static bool run(tn_module *m, const Contender *contender, Outcome *outcomes) {
    tn_context *cx = tn_module_context(m);
    tn_jit *jit = tn_jit_new(cx, TN_OPTIONS(tn_compile_options, .backend = contender->backend,
                                            .optimization = contender->optimization, .threads = 1));
    tn_jit_define(jit, PANIC_NAME, panic_signature(cx), (void *)on_panic);
    tn_code *code = tn_jit_add(jit, m);
    Entry entry = (Entry)tn_code_function(code, ENTRY_NAME, entry_signature(cx));
    const uint64_t *total = tn_code_global(code, "total", tn_uint(cx, 64));
    for (uint64_t input = 0; entry && total && input < INPUT_COUNT; input++)
        outcomes[input] = run_once(entry, total, input);
    tn_code_release(code);
    tn_jit_release(jit);
    return !tn_context_error(cx);
}

static bool agree(uint64_t seed, Outcome outcomes[CONTENDER_COUNT][INPUT_COUNT]) {
    for (int input = 0; input < INPUT_COUNT; input++) {
        panic_count += outcomes[0][input].panic_line != 0;
        if (memcmp(&outcomes[0][input], &outcomes[1][input], sizeof(Outcome)) == 0 &&
            memcmp(&outcomes[0][input], &outcomes[2][input], sizeof(Outcome)) == 0)
            continue;
        printf("seed %" PRIu64 " differs on input %d:\n", seed, input);
        for (int index = 0; index < CONTENDER_COUNT; index++) {
            Outcome outcome = outcomes[index][input];
            printf("  %-9s result %016" PRIx64 ", total %016" PRIx64 ", panic at line %" PRIu64
                   "\n",
                   contenders[index].name, outcome.result, outcome.total, outcome.panic_line);
        }
        return false;
    }
    return true;
}

/* One seed in eight is for the host's own processor rather than the baseline. */
static tn_context *context_for(uint64_t seed) {
    return tn_context_new(TN_OPTIONS(tn_context_options, .cpu = seed % 8 ? NULL : "native"));
}

static bool try_seed(uint64_t seed) {
    tn_context *cx = context_for(seed);
    tn_module *m = generate_program(cx, seed);
    Outcome outcomes[CONTENDER_COUNT][INPUT_COUNT] = {0};
    bool ran = m;
    for (int index = 0; ran && index < CONTENDER_COUNT; index++)
        ran = run(m, &contenders[index], outcomes[index]);
    if (!ran)
        printf("seed %" PRIu64 ": %s\n", seed, m ? tn_context_error(cx)->message : "out of memory");
    tn_module_release(m);
    tn_context_release(cx);
    return ran && agree(seed, outcomes);
}

static void print_text(void *data, const char *bytes, size_t size) {
    fwrite(bytes, 1, size, data);
}

static bool print_seed(uint64_t seed) {
    tn_context *cx = context_for(seed);
    tn_module *m = generate_program(cx, seed);
    bool printed = tn_emit_to_memory(m, TN_FORMAT_IR, NULL, print_text, stdout);
    tn_module_release(m);
    tn_context_release(cx);
    return printed;
}

int main(int argument_count, char **arguments) {
    if (argument_count != 2 && argument_count != 3) {
        fputs("usage: random_programs FIRST COUNT, or random_programs SEED\n", stderr);
        return 2;
    }
    uint64_t first = strtoull(arguments[1], NULL, 10), failures = 0;
    if (argument_count == 2) return !print_seed(first);
    uint64_t count = strtoull(arguments[2], NULL, 10);
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (uint64_t seed = first; seed < first + count; seed++) failures += !try_seed(seed);
    printf("%" PRIu64 " functions in %" PRIu64 " programs; %" PRIu64 " of %" PRIu64
           " runs ended in a panic; %" PRIu64 " programs failed\n",
           count * FUNCTIONS_PER_PROGRAM, count, panic_count, count * INPUT_COUNT, failures);
    return failures != 0;
}
