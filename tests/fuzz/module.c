/* Fuzzes the reader of saved modules, past the size and the checksum, which it puts right. What
 * loads must save, load again, join, and pass LLVM's verifier and both back ends. */
#include "saved/format.h"
#include "tests/fuzz/fuzz.h"

static void seal(uint8_t *file, size_t size) {
    for (int i = 0; i < 8; i++) file[SAVED_SIZE_AT + i] = (uint8_t)((uint64_t)size >> 8 * i);
    Digest digest = digest_of(file, size - DIGEST_SIZE);
    memcpy(file + size - DIGEST_SIZE, &digest, DIGEST_SIZE);
}

/* An object would hold every byte of it. */
static bool has_huge_data(const tn_module *m) {
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(m, id);
        if (symbol->alignment >> 16 ||
            (symbol->value && (symbol->type->size | symbol->type->alignment) >> 16))
            return true;
    }
    return false;
}

static void compile(tn_module *m, size_t size) {
    tn_context *cx = tn_module_context(m);
    compile_module(m, TN_FORMAT_IR, (tn_compile_options){0});
    /* Only LLVM can tell what is wrong with a statement, and its error is a back end's. */
    if (m->has_machine_code || has_huge_data(m)) return;
    if (tn_context_target(cx) == tn_target_at(0))
        compile_module(m, TN_FORMAT_OBJECT,
                       (tn_compile_options){.backend = TN_BACKEND_DIRECT,
                                            .optimization = size % 2 ? TN_O1 : TN_O0,
                                            .debug_info = true});
    compile_module(m, TN_FORMAT_LLVM_IR,
                   (tn_compile_options){.backend = TN_BACKEND_LLVM, .debug_info = true});
}

static void use(tn_module *m, size_t size) {
    tn_context *cx = tn_module_context(m);
    save_and_load(m);
    compile(m, size);
    tn_module *twice = tn_module_new(cx, "twice");
    for (int i = 0; i < 2 && tn_module_join(twice, m); i++) tn_module_check(twice);
    take_error(cx);
    tn_module_release(twice);
}

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t limit) __attribute__((weak));
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t limit, unsigned seed);

/* Most changes leave each number its length, so that all after it is still read as it was. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t limit, unsigned seed) {
    if (seed % 8 == 0 || size < 4) return LLVMFuzzerMutate(bytes, size, limit);
    size_t at = rand_r(&seed) % size;
    for (int count = 1 + rand_r(&seed) % 5 / 2; count > 0; count--) {
        int chosen = rand_r(&seed) % 2 ? bytes[at] + rand_r(&seed) % 9 - 4 : rand_r(&seed);
        bytes[at] = (uint8_t)((bytes[at] & 0x80) | (chosen & 0x7f));
        at = (at + 1 + rand_r(&seed) % 6) % size;
    }
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size < SAVED_HEADER_SIZE + DIGEST_SIZE) return 0;
    uint8_t *file = memcpy(malloc(size), bytes, size);
    seal(file, size);
    tn_context_options options = {.size = sizeof options};
    tn_saved_options(file, size, &options);
    tn_context *cx = tn_context_new(&options);
    tn_module *m = tn_module_load(cx, file, size);
    free(file);
    require((m == NULL) == take_error(cx), "a result disagrees with the error");
    if (m) use(m, size);
    tn_module_release(m);
    tn_context_release(cx);
    return 0;
}
