/* What the fuzz targets share. Each defines the function below, and aborts on finding a fault. */
#pragma once

#include "tenon/tenon.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static inline void require(bool holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "fault: %s\n", what);
    abort();
}

/* Input may be refused, but never by a verifier or a back end. Clears the error, if there is one,
 * and says whether there was. */
static inline bool take_error(tn_context *cx) {
    const tn_error *error = tn_context_error(cx);
    if (!error) return false;
    require(error->code != TN_ERROR_BACKEND, error->message);
    tn_clear_error(cx);
    return true;
}

static inline void discard_output(void *data, const char *bytes, size_t size) {
    (void)data, (void)bytes, (void)size;
}

/* In a build with TENON_VERIFY, making LLVM's IR runs LLVM's verifier on it. */
static inline void compile_module(tn_module *m, tn_format format, tn_compile_options options) {
    if (options.backend == TN_BACKEND_LLVM && !TENON_LLVM) return;
    options.size = sizeof options;
    options.threads = 1;
    bool is_compiled = tn_emit_to_memory(m, format, &options, discard_output, NULL);
    require(is_compiled != take_error(tn_module_context(m)), "a result disagrees with the error");
}

static inline void load_again(void *context, const char *bytes, size_t size) {
    tn_module *again = tn_module_load(context, bytes, size);
    require(again, again ? "" : tn_context_error(context)->message);
    tn_module_release(again);
}

static inline void save_and_load(tn_module *m) {
    require(tn_module_save(m, load_again, tn_module_context(m)), "a module cannot be saved");
}
