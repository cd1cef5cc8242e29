/* Checks options, and chooses the back end and the number of threads. */
#include "compile/settings.h"

#include "compile/backends.h"
#include "host/thread.h"
#include "opt/optimizer.h"
#include "types/processor.h"

static bool needs_llvm(tn_format format) {
    return format == TN_FORMAT_ASSEMBLY || format == TN_FORMAT_LLVM_IR;
}

static bool can_compile(const Backend *direct, const tn_context *cx) {
    return !direct->can_compile || direct->can_compile(cx);
}

static bool suits_direct_backend(const tn_context *cx, const tn_compile_options *options,
                                 tn_format format) {
    const Backend *direct = backend_find(TN_BACKEND_DIRECT, cx->target);
    bool is_low = options->optimization == TN_O0 ||
                  (options->optimization == TN_O1 && backend_optimizing(direct, cx));
    return direct && !needs_llvm(format) &&
           ((is_low && can_compile(direct, cx)) || !backend_find(TN_BACKEND_LLVM, cx->target));
}

static bool check_direct_backend(tn_context *cx, tn_format format) {
    const Backend *direct = backend_find(TN_BACKEND_DIRECT, cx->target);
    if (!direct)
        return context_fail(cx, TN_ERROR_TARGET, "this Tenon has no direct back end for %s",
                            cx->target->facts.triple);
    if (!can_compile(direct, cx))
        return context_fail(cx, TN_ERROR_BACKEND, "the features '%s' need the LLVM back end",
                            cx->features);
    return !needs_llvm(format) ||
           context_fail(cx, TN_ERROR_BACKEND, "the direct back end writes machine code, not %s",
                        format == TN_FORMAT_ASSEMBLY ? "assembly" : "LLVM IR");
}

static bool check_pass_names(tn_context *cx, const char *names, bool to_skip) {
    uint32_t bits;
    const char *unknown = read_pass_names(names, to_skip, &bits);
    if (!unknown) return true;
    Buffer known = {.heap = &cx->heap};
    list_pass_names(&known, to_skip);
    context_fail(cx, TN_ERROR_ARGUMENT, "'%.*s' is no pass that can be %s; those are %s",
                 (int)strcspn(unknown, ","), unknown, to_skip ? "skipped" : "shown",
                 buffer_text(&known));
    buffer_free(&known);
    return false;
}

static bool check_passes(tn_context *cx, const tn_compile_options *options) {
    if (!check_pass_names(cx, options->skipped_passes, true) ||
        !check_pass_names(cx, options->shown_passes, false))
        return false;
    bool optimizes = options->backend != TN_BACKEND_LLVM && options->optimization != TN_O0;
    return !options->shown_passes || optimizes ||
           context_fail(cx, TN_ERROR_ARGUMENT,
                        "passes are shown only when the direct back end optimises");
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
    if (format != TN_FORMAT_IR) settled->shown_passes = NULL;
    /* Apple's ABIs ask for a chain of frames. */
    if (cx->target->object_format == OBJECT_MACHO) settled->keep_frame_pointers = true;
    if (settled->threads == 0) settled->threads = core_count();
    if (settled->threads > MOST_THREADS) settled->threads = MOST_THREADS;
    if (settled->backend == TN_BACKEND_DEFAULT && !suits_direct_backend(cx, settled, format))
        settled->backend = TN_BACKEND_LLVM;
    return check_passes(cx, settled) &&
           (settled->backend == TN_BACKEND_LLVM || check_direct_backend(cx, format));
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
