/* Fuzzes sequences of API calls. The first byte picks the target and the second how to compile.
 * Whatever the builder accepts, LLVM's verifier and both back ends must accept too, and it must
 * load once it is saved. */
#include "tests/fuzz/api.h"

#include "tenon/reflect.h"

enum { COMPILE_DEBUG = 1, COMPILE_REFLECT = 2, COMPILE_OBJECT = 12, COMPILE_OPTIMIZE = 16 };

static const tn_target *choose_target(uint8_t choice) {
    uint32_t count = 1;
    while (tn_target_at(count)) count++;
    return tn_target_at(choice < 128 ? 0 : choice % count);
}

/* A function's steps end at the next one that works on the module. */
static void run_steps(Fuzzer *f, const Step *steps, size_t count) {
    tn_func function = module_step(f, (Step){0, 1, 2, 3, 4, 3});
    for (size_t first = 0, next = 0; next <= count; next++) {
        if (next < count && steps[next].call >= MODULE_CALLS) continue;
        if (function.symbol.owner && next > first) {
            define_function(f, function, steps + first, next - first);
            function = (tn_func){0};
        }
        tn_func declared = next < count ? module_step(f, steps[next]) : (tn_func){0};
        if (declared.symbol.owner) function = declared;
        first = next + 1;
    }
}

static void reflect(Fuzzer *f) {
    tn_add_entry_point(f->m, "entry", NULL, 0);
    take_error(f->cx);
    tn_add_table(f->m);
    take_error(f->cx);
    tn_c_header(f->m);
    take_error(f->cx);
}

/* The default back end gives LLVM the functions that need it. */
static void compile_or_refuse(Fuzzer *f, tn_compile_options options) {
    options.size = sizeof options;
    options.backend = 0;
    options.threads = 1;
    bool is_compiled = tn_emit_to_memory(f->m, TN_FORMAT_OBJECT, &options, discard_output, NULL);
    require(is_compiled == !tn_context_error(f->cx), "a result disagrees with the error");
}

static void compile(Fuzzer *f, uint8_t how) {
    if (how & COMPILE_REFLECT) reflect(f);
    if (!tn_module_check(f->m)) return (void)take_error(f->cx);
    save_and_load(f->m);
    bool is_object = (how & COMPILE_OBJECT) == COMPILE_OBJECT;
    tn_compile_options options = {.backend = TN_BACKEND_LLVM, .debug_info = how & COMPILE_DEBUG};
    if (is_object && how & COMPILE_OPTIMIZE) options.optimization = TN_O2;
    if (f->has_machine_code) return compile_or_refuse(f, options);
    compile_module(f->m, is_object ? TN_FORMAT_OBJECT : TN_FORMAT_LLVM_IR, options);
    options = (tn_compile_options){.backend = TN_BACKEND_DIRECT, .debug_info = how & COMPILE_DEBUG};
    if (tn_context_target(f->cx) != tn_target_at(0)) return;
    compile_module(f->m, TN_FORMAT_OBJECT, options);
    options.optimization = TN_O1;
    compile_module(f->m, TN_FORMAT_OBJECT, options);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size < 2) return 0;
    Fuzzer f = {.cx = tn_context_new(
                    TN_OPTIONS(tn_context_options, .target = choose_target(bytes[0])->triple))};
    f.m = tn_module_new(f.cx, "fuzz");
    module_start(&f);
    run_steps(&f, (const Step *)(bytes + 2), (size - 2) / sizeof(Step));
    compile(&f, bytes[1]);
    tn_context_release(f.cx);
    tn_module_release(f.m);
    return 0;
}
