/* Runs random programs on another machine: many in one executable, under an emulator. */
#include "abroad.h"

#include "generator.h"

#include <stdlib.h>
#include <unistd.h>

tn_context *guest_context(const Guest *guest) {
    return tn_context_new(
        TN_OPTIONS(tn_context_options, .target = guest->target, .features = guest->features));
}

/* With the table that guest.c reads. */
static bool fill_module(tn_module *m, uint64_t first, uint64_t count) {
    tn_const *words = calloc(2 * count + 1, sizeof *words);
    if (!words) return false;
    for (uint64_t index = 0; index < count; index++) {
        Sibling program = generate_sibling(m, first + index);
        words[2 * index] = tn_const_address(m, program.entry.symbol);
        words[2 * index + 1] = tn_const_address(m, program.log.symbol);
    }
    words[2 * count] = tn_const_uint(m, tn_uint(tn_module_context(m), 64), 0);
    tn_const table = tn_const_tuple(m, words, 2 * count + 1);
    tn_define_global(m, tn_declare_global(m, "guest_programs", tn_const_type(m, table), 0), table);
    free(words);
    return true;
}

static bool build(const Guest *guest, const tn_compile_options *options, uint64_t first,
                  uint64_t count, const char *path) {
    tn_context *cx = guest_context(guest);
    tn_module *m = new_random_module(cx);
    bool is_built = fill_module(m, first, count) &&
                    tn_emit(m, TN_FORMAT_EXECUTABLE, path, options,
                            TN_OPTIONS(tn_link_options, .input_count = 1,
                                       .inputs = (const char *[]){GUEST_SOURCE}));
    if (tn_context_error(cx)) puts(tn_context_error(cx)->message);
    tn_module_release(m);
    tn_context_release(cx);
    return is_built;
}

uint64_t run_abroad(const Guest *guest, const tn_compile_options *options, uint64_t first,
                    uint64_t count, Outcome *outcomes) {
    char path[] = "/tmp/tenon-guest-XXXXXX", command[256];
    int descriptor = mkstemp(path);
    if (descriptor < 0) return 0;
    close(descriptor);
    snprintf(command, sizeof command, "%s %s", guest->runner, path);
    FILE *output = build(guest, options, first, count, path) ? popen(command, "r") : NULL;
    uint64_t finished = output ? fread(outcomes, INPUT_COUNT * sizeof *outcomes, count, output) : 0;
    if (output) pclose(output);
    unlink(path);
    return finished;
}
