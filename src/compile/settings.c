/* Checks options, and chooses the back end and the number of threads. */
#include "compile/settings.h"

#include "compile/backends.h"
#include "host/thread.h"
#include "types/processor.h"

static bool needs_llvm(tn_format format) {
    return format == TN_FORMAT_ASSEMBLY || format == TN_FORMAT_LLVM_IR;
}

static bool suits_direct_backend(const Target *target, const tn_compile_options *options,
                                 tn_format format) {
    return backend_find(TN_BACKEND_DIRECT, target) && options->optimization == TN_O0 &&
           !needs_llvm(format);
}

static bool check_direct_backend(tn_context *cx, tn_format format) {
    if (!backend_find(TN_BACKEND_DIRECT, cx->target))
        return context_fail(cx, TN_ERROR_TARGET,
                            "the direct back end is for x86-64 with ELF, not %s",
                            cx->target->facts.triple);
    return !needs_llvm(format) ||
           context_fail(cx, TN_ERROR_BACKEND, "the direct back end writes machine code, not %s",
                        format == TN_FORMAT_ASSEMBLY ? "assembly" : "LLVM IR");
}

bool settle_options(tn_context *cx, const tn_compile_options *given, tn_format format,
                    tn_compile_options *settled) {
    if (!context_read_options(cx, settled, sizeof *settled, given, "tn_compile_options"))
        return false;
    if ((uint32_t)format > TN_FORMAT_MODULE)
        return context_fail(cx, TN_ERROR_ARGUMENT, "%d is not a format", (int)format);
    if ((uint32_t)settled->optimization > TN_OS)
        return context_fail(cx, TN_ERROR_ARGUMENT, "%d is not an optimisation level",
                            (int)settled->optimization);
    if ((uint32_t)settled->backend > TN_BACKEND_DIRECT)
        return context_fail(cx, TN_ERROR_ARGUMENT, "%d is not a back end", (int)settled->backend);
    if (!context_check_processor(cx)) return false;

    settled->size = sizeof *settled;
    if (settled->threads == 0) settled->threads = core_count();
    if (settled->threads > MOST_THREADS) settled->threads = MOST_THREADS;
    if (settled->backend == TN_BACKEND_DEFAULT &&
        !suits_direct_backend(cx->target, settled, format))
        settled->backend = TN_BACKEND_LLVM;
    return settled->backend == TN_BACKEND_LLVM || check_direct_backend(cx, format);
}

static bool check_names(tn_context *cx, const char *const *names, size_t count, const char *what) {
    for (size_t i = 0; i < count; i++)
        if (!names || !names[i] || !names[i][0])
            return context_fail(cx, TN_ERROR_ARGUMENT, "%s %zu has no name", what, i);
    return true;
}

bool settle_link_options(tn_context *cx, const tn_link_options *given, tn_link_options *settled) {
    return context_read_options(cx, settled, sizeof *settled, given, "tn_link_options") &&
           check_names(cx, settled->inputs, settled->input_count, "input") &&
           check_names(cx, settled->libraries, settled->library_count, "library") &&
           check_names(cx, settled->library_folders, settled->library_folder_count,
                       "library folder") &&
           check_names(cx, settled->arguments, settled->argument_count, "argument");
}

tn_backend tn_chosen_backend(tn_context *cx, const tn_compile_options *options) {
    tn_compile_options settled;
    bool valid =
        context_enter(cx, __func__) && settle_options(cx, options, TN_FORMAT_OBJECT, &settled);
    return valid && settled.backend != TN_BACKEND_LLVM ? TN_BACKEND_DIRECT : TN_BACKEND_LLVM;
}
