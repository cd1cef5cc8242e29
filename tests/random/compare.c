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

/* The log, then the result, then the line of the panic or zero. */
typedef struct Outcome {
    uint64_t words[LOG_LENGTH + 2];
} Outcome;

enum { RESULT = LOG_LENGTH, PANIC_LINE };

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

static void run_once(Entry entry, const uint64_t *log, uint64_t input, Outcome *outcome) {
    panic_line = 0;
    if (!setjmp(after_panic))
        outcome->words[RESULT] =
            entry(input * 0x9e3779b97f4a7c15U, input % 2 ? input : ~input << 60);
    outcome->words[PANIC_LINE] = panic_line;
    memcpy(outcome->words, log, LOG_LENGTH * sizeof *log);
}

static bool run(tn_module *m, const Contender *contender, Outcome *outcomes) {
    tn_context *cx = tn_module_context(m);
    tn_jit *jit = tn_jit_new(cx, TN_OPTIONS(tn_compile_options, .backend = contender->backend,
                                            .optimization = contender->optimization, .threads = 1));
    tn_jit_define_function(jit, PANIC_NAME, tn_panic_signature(cx), (tn_function_pointer)on_panic);
    tn_code *code = tn_jit_add(jit, m);
    Entry entry = (Entry)tn_code_function(code, ENTRY_NAME, entry_signature(cx));
    const uint64_t *log = tn_code_global(code, LOG_NAME, log_type(cx));
    for (uint64_t input = 0; entry && log && input < INPUT_COUNT; input++)
        run_once(entry, log, input, &outcomes[input]);
    tn_code_release(code);
    tn_jit_release(jit);
    return !tn_context_error(cx);
}

static bool agree(uint64_t seed, Outcome outcomes[CONTENDER_COUNT][INPUT_COUNT]) {
    for (int input = 0; input < INPUT_COUNT; input++) {
        panic_count += outcomes[0][input].words[PANIC_LINE] != 0;
        for (int at = PANIC_LINE; at >= 0; at--) {
            uint64_t first = outcomes[0][input].words[at];
            if (first == outcomes[1][input].words[at] && first == outcomes[2][input].words[at])
                continue;
            printf("seed %" PRIu64 ", input %d: word %d of the outcome is\n", seed, input, at);
            for (int index = 0; index < CONTENDER_COUNT; index++)
                printf("  %016" PRIx64 " with %s\n", outcomes[index][input].words[at],
                       contenders[index].name);
            return false;
        }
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
