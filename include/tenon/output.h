/* Compiling a module to a file. Compiling does not consume the module. */
#ifndef TENON_OUTPUT_H
#define TENON_OUTPUT_H

#include "tenon/handle.h"

typedef enum tn_optimization { TN_O0, TN_O1, TN_O2, TN_O3, TN_OS } tn_optimization;

typedef enum tn_backend {
    /* The direct one at TN_O0 on x86-64 Linux without debug information; otherwise LLVM. */
    TN_BACKEND_DEFAULT,
    TN_BACKEND_LLVM,
    TN_BACKEND_DIRECT,
} tn_backend;

typedef struct tn_compile_options {
    size_t size;
    tn_optimization optimization;
    tn_backend backend;
    bool debug_info;
    uint32_t threads; /* the default is one a core; the output does not depend on it */
} tn_compile_options;

typedef struct tn_link_options {
    size_t size;
    const char *const *inputs; /* C sources, objects and archives */
    size_t input_count;
    const char *const *libraries;
    size_t library_count;
    const char *const *library_folders;
    size_t library_folder_count;
    bool link_statically;
} tn_link_options;

typedef enum tn_format {
    TN_FORMAT_OBJECT,
    TN_FORMAT_EXECUTABLE,
    TN_FORMAT_SHARED,
    TN_FORMAT_ASSEMBLY,
    TN_FORMAT_LLVM_IR,
    TN_FORMAT_IR, /* Tenon's own, as text */
} tn_format;

/* On failure a file that was already at `path` is left as it was. */
TN_API bool tn_emit(tn_module *m, tn_format format, const char *path,
                    const tn_compile_options *compile, const tn_link_options *link);

/* Lets other threads compile each function as it ends, while the front end goes on. A later tn_emit
 * or tn_jit_add with the same options uses their work; the result is the same without it. */
TN_API void tn_compile_ahead(tn_module *m, const tn_compile_options *options);

#endif
