/* windows_random FOLDER FIRST COUNT: writes an object of each seed's program from each tier, and
 * twins.c, which has them all as C and lists them for guest/random.c. */
#include "base/buffer.h"
#include "ir/symbol.h"
#include "tests/random/generator.h"

#include <stdlib.h>

enum { TIER_COUNT = 2 };

/* Half of the programs have a processor with more than SSE2, which any that runs Wine has too. */
static tn_context *context_for(uint64_t seed) {
    return tn_context_new(TN_OPTIONS(tn_context_options, .target = "x86_64-windows-gnu",
                                     .cpu = seed % 2 ? NULL : "x86-64-v2"));
}

/* Many programs are linked together, so each exports only this. */
static void export_alone(tn_module *m, const char *name) {
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        Symbol *symbol = module_symbol(m, id);
        if (symbol->name && !symbol_is_import(symbol))
            tn_set_linkage(m, symbol_handle(m, symbol), TN_LINKAGE_INTERNAL);
    }
    const tn_const parts[] = {tn_const_address(m, tn_find_func(m, ENTRY_NAME).symbol),
                              tn_const_address(m, tn_find_global(m, LOG_NAME).symbol)};
    tn_const_global(m, name, tn_const_tuple(m, parts, COUNT_OF(parts)), 0);
}

static bool write_program(const char *folder, uint64_t seed, int tier, FILE *twins) {
    char name[64], path[4096];
    snprintf(name, sizeof name, "program_%" PRIu64 "_%d", seed, tier);
    snprintf(path, sizeof path, "%s/%s.o", folder, name);
    tn_context *cx = context_for(seed);
    tn_module *m = generate_twins(cx, seed, tier == 0 ? twins : NULL);
    export_alone(m, name);
    bool is_written = tn_emit(m, TN_FORMAT_OBJECT, path,
                              TN_OPTIONS(tn_compile_options, .backend = TN_BACKEND_DIRECT,
                                         .optimization = tier ? TN_O1 : TN_O0,
                                         .keep_frame_pointers = seed % 3 == 0),
                              NULL);
    if (!is_written) fprintf(stderr, "%s: %s\n", name, tn_context_error(cx)->message);
    fprintf(twins, "extern const Compiled %s;\n", name);
    tn_module_release(m);
    tn_context_release(cx);
    return is_written;
}

/* Some programs ask for a function of f128, which MinGW's library lacks. */
static uint64_t next_seed(uint64_t seed) {
    for (;; seed++) {
        tn_context *cx = context_for(seed);
        tn_module_release(generate_program(cx, seed));
        bool is_refused = tn_context_error(cx) && tn_context_error(cx)->code == TN_ERROR_TARGET;
        tn_context_release(cx);
        if (!is_refused) return seed;
    }
}

static bool write_programs(const char *folder, uint64_t seed, uint64_t count, FILE *twins) {
    Buffer list = {.heap = &(Heap){0}};
    bool is_written = true;
    fputs("#include \"tests/windows/guest/random.h\"\n", twins);
    for (; count > 0; count--, seed++) {
        seed = next_seed(seed);
        buffer_format(&list, "{%" PRIu64 ", &" TWIN_NAME ", {", seed, seed);
        for (int tier = 0; tier < TIER_COUNT; tier++) {
            is_written &= write_program(folder, seed, tier, twins);
            buffer_format(&list, "&program_%" PRIu64 "_%d, ", seed, tier);
        }
        buffer_add(&list, "}},\n");
    }
    fprintf(twins, "const Program programs[] = {\n%s{0}};\n", buffer_text(&list));
    buffer_free(&list);
    return is_written;
}

int main(int count, char **words) {
    if (count != 4) return 2;
    char path[4096];
    snprintf(path, sizeof path, "%s/twins.c", words[1]);
    FILE *twins = fopen(path, "w");
    if (!twins) return 1;
    bool is_written =
        write_programs(words[1], strtoull(words[2], NULL, 10), strtoull(words[3], NULL, 10), twins);
    return fclose(twins) != 0 || !is_written;
}
