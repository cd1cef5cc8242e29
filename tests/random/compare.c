/* Runs random programs on each back end, and compares them with the same programs written as C.
 *
 *     random_programs FIRST COUNT         tries COUNT seeds
 *     random_programs FIRST COUNT direct  without LLVM
 *     random_programs FIRST COUNT tiers   without the C either, which takes most of the time: the
 *                                         quick tier then stands in for it
 *     random_programs FIRST COUNT on TARGET RUNNER [FEATURES]
 *                                         the direct back end's code for another machine
 *     random_programs SEED                prints that program's C and its IR
 *
 * SKIP_PASS and SHOW_PASS in the environment name passes of the optimiser. */
#include "abroad.h"
#include "generator.h"
#include "reference.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SEEDS_PER_LIBRARY = 50 };

typedef struct Contender {
    const char *name;
    tn_backend backend;
    tn_optimization optimization;
} Contender;

static const Contender contenders[] = {{"direct", TN_BACKEND_DIRECT, TN_O0},
                                       {"direct -O1", TN_BACKEND_DIRECT, TN_O1},
                                       {"LLVM -O0", TN_BACKEND_LLVM, TN_O0},
                                       {"LLVM -O2", TN_BACKEND_LLVM, TN_O2}};
enum { DIRECT_CONTENDERS = 2 };
static int contender_count =
    TENON_LLVM ? sizeof contenders / sizeof *contenders : DIRECT_CONTENDERS;

static Guest guest; /* zeroed for this machine */

jmp_buf after_panic;
uint32_t panic_line;
static uint64_t panic_count;

void reference_panic(uint32_t line) {
    panic_line = line;
    longjmp(after_panic, 1);
}

static void on_panic(const char *cause, const char *file, uint32_t line, uint32_t column) {
    (void)cause, (void)file, (void)column;
    reference_panic(line);
}

static void run_twin_once(const Twin *twin, uint64_t input, Outcome *outcome) {
    panic_line = 0;
    if (!setjmp(after_panic)) {
        Cell first = {first_argument(input)}, second = {second_argument(input)}, result;
        twin->entry(&result, (Cell *[]){&first, &second});
        outcome->words[RESULT] = (uint64_t)result.bits;
    }
    outcome->words[PANIC_LINE] = panic_line;

    for (int at = 0; at < LOG_LENGTH; at++) outcome->words[at] = (uint64_t)twin->log[at].bits;
}

static tn_compile_options options_of(const Contender *contender) {
    return *TN_OPTIONS(tn_compile_options, .backend = contender->backend,
                       .optimization = contender->optimization, .threads = 1,
                       .skipped_passes = getenv("SKIP_PASS"));
}

static bool run(tn_module *m, const Contender *contender, Outcome *outcomes) {
    tn_context *cx = tn_module_context(m);
    tn_compile_options options = options_of(contender);
    tn_jit *jit = tn_jit_new(cx, &options);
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

static bool agree(uint64_t seed, const char *name, const Outcome *expected, const Outcome *actual) {
    for (int input = 0; input < INPUT_COUNT; input++) {
        for (int at = 0; at <= PANIC_LINE; at++) {
            if (actual[input].words[at] == expected[input].words[at]) continue;
            printf("seed %" PRIu64 ", input %d: word %d of the outcome should be %016" PRIx64
                   ", but is %016" PRIx64 " with %s\n",
                   seed, input, at, expected[input].words[at], actual[input].words[at], name);
            return false;
        }
    }
    return true;
}

/* One seed in eight is for the host's own processor rather than the baseline. */
static tn_context *context_for(uint64_t seed) {
    if (guest.target) return guest_context(&guest);
    return tn_context_new(TN_OPTIONS(tn_context_options, .cpu = seed % 8 ? NULL : "native"));
}

static void run_twin(uint64_t seed, void *twins, Outcome *outcomes) {
    char name[32];
    snprintf(name, sizeof name, TWIN_NAME, seed);
    const Twin *twin = dlsym(twins, name);
    for (uint64_t input = 0; input < INPUT_COUNT; input++)
        run_twin_once(twin, input, &outcomes[input]);
}

static void count_panics(const Outcome *outcomes) {
    for (int input = 0; input < INPUT_COUNT; input++)
        panic_count += outcomes[input].words[PANIC_LINE] != 0;
}

/* Without twins, the first contender says what is expected. */
static bool try_seed(uint64_t seed, void *twins) {
    Outcome expected[INPUT_COUNT] = {0};
    if (twins) run_twin(seed, twins, expected);
    tn_context *cx = context_for(seed);
    tn_module *m = generate_program(cx, seed);
    bool ran = m && (twins || run(m, contenders, expected)), agreed = true;
    count_panics(expected);
    for (int index = !twins; ran && index < contender_count; index++) {
        Outcome actual[INPUT_COUNT] = {0};
        ran = run(m, &contenders[index], actual);
        agreed &= ran && agree(seed, contenders[index].name, expected, actual);
    }
    if (!ran)
        printf("seed %" PRIu64 ": %s\n", seed, m ? tn_context_error(cx)->message : "out of memory");
    tn_module_release(m);
    tn_context_release(cx);
    return ran && agreed;
}

/* Returns how many failed. */
static uint64_t try_abroad(uint64_t first, uint64_t count, void *twins) {
    static Outcome actual[DIRECT_CONTENDERS][SEEDS_PER_LIBRARY][INPUT_COUNT];
    uint64_t finished = count, failures = 0;
    for (int index = 0; index < DIRECT_CONTENDERS; index++) {
        tn_compile_options options = options_of(&contenders[index]);
        uint64_t own = run_abroad(&guest, &options, first, count, *actual[index]);
        if (own < count)
            printf("seed %" PRIu64 " did not end with %s\n", first + own, contenders[index].name);
        if (own < finished) finished = own;
    }
    for (uint64_t at = 0; at < finished; at++) {
        Outcome expected[INPUT_COUNT] = {0};
        run_twin(first + at, twins, expected);
        count_panics(expected);
        bool agreed = true;
        for (int index = 0; index < DIRECT_CONTENDERS; index++)
            agreed &= agree(first + at, contenders[index].name, expected, actual[index][at]);
        failures += !agreed;
    }
    return failures + count - finished;
}

static void write_twins(FILE *text, uint64_t first, uint64_t count) {
    fputs("#include \"" REFERENCE_HEADER "\"\n", text);
    for (uint64_t seed = first; seed < first + count; seed++) {
        tn_context *cx = context_for(seed);
        tn_module_release(generate_twins(cx, seed, text));
        tn_context_release(cx);
    }
}

/* Returns a handle from dlopen, or NULL. */
static void *compile_twins(uint64_t first, uint64_t count) {
    char path[] = "/tmp/tenon-twins-XXXXXX", command[128];
    int descriptor = mkstemp(path);
    if (descriptor < 0) return NULL;
    close(descriptor);
    snprintf(command, sizeof command, "cc -w -pipe -shared -fPIC -x c - -o %s", path);
    FILE *compiler = popen(command, "w");
    if (compiler) write_twins(compiler, first, count);
    void *twins = compiler && pclose(compiler) == 0 ? dlopen(path, RTLD_NOW) : NULL;
    unlink(path);
    return twins;
}

/* Returns how many failed. */
static uint64_t try_seeds(uint64_t first, uint64_t count, bool has_twins) {
    void *twins = has_twins ? compile_twins(first, count) : NULL;
    if (has_twins && !twins) {
        printf("cannot compile and load the C of the seeds from %" PRIu64 " on\n", first);
        return count;
    }
    uint64_t failures = guest.target ? try_abroad(first, count, twins) : 0;
    for (uint64_t seed = first; !guest.target && seed < first + count; seed++)
        failures += !try_seed(seed, twins);
    if (twins) dlclose(twins);
    return failures;
}

static void print_text(void *data, const char *bytes, size_t size) {
    fwrite(bytes, 1, size, data);
}

static bool print_seed(uint64_t seed) {
    tn_context *cx = context_for(seed);
    tn_module *m = generate_twins(cx, seed, stdout);
    const tn_compile_options *options =
        TN_OPTIONS(tn_compile_options, .optimization = TN_O1, .skipped_passes = getenv("SKIP_PASS"),
                   .shown_passes = getenv("SHOW_PASS"));
    bool printed = tn_emit_to_memory(m, TN_FORMAT_IR, options, print_text, stdout);
    tn_module_release(m);
    tn_context_release(cx);
    return printed;
}

int main(int argument_count, char **arguments) {
    bool has_twins = argument_count != 4 || strcmp(arguments[3], "tiers") != 0;
    if (argument_count == 4 && (!has_twins || strcmp(arguments[3], "direct") == 0)) {
        contender_count = DIRECT_CONTENDERS;
    } else if ((argument_count == 6 || argument_count == 7) && strcmp(arguments[3], "on") == 0) {
        guest = (Guest){arguments[4], arguments[5], arguments[6]};
    } else if (argument_count != 2 && argument_count != 3) {
        fputs("usage: random_programs FIRST COUNT [direct | tiers | on TARGET RUNNER [FEATURES]]\n"
              "       random_programs SEED\n",
              stderr);
        return 2;
    }
    uint64_t first = strtoull(arguments[1], NULL, 10), failures = 0;
    if (argument_count == 2) return !print_seed(first);
    uint64_t count = strtoull(arguments[2], NULL, 10);
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (uint64_t done = 0; done < count; done += SEEDS_PER_LIBRARY)
        failures += try_seeds(first + done,
                              count - done < SEEDS_PER_LIBRARY ? count - done : SEEDS_PER_LIBRARY,
                              has_twins);
    printf("%" PRIu64 " functions in %" PRIu64 " programs; %" PRIu64 " of %" PRIu64
           " runs ended in a panic; %" PRIu64 " programs failed\n",
           count * (FUNCTIONS_PER_PROGRAM + SMALL_FUNCTIONS), count, panic_count,
           count * INPUT_COUNT, failures);
    return failures != 0;
}
