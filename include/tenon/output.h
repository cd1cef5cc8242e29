/* Compiling a module to a file or to memory. Compiling does not consume the module. */
#ifndef TENON_OUTPUT_H
#define TENON_OUTPUT_H

#include "tenon/handle.h"

typedef enum tn_optimization { TN_O0, TN_O1, TN_O2, TN_O3, TN_OS } tn_optimization;

typedef enum tn_backend {
    /* The direct one for machine code at TN_O0 and TN_O1, where it serves the target, and otherwise
     * LLVM if Tenon has that. The functions that use tenon/machine.h always go to LLVM. */
    TN_BACKEND_DEFAULT,
    TN_BACKEND_LLVM,
    TN_BACKEND_DIRECT,
} tn_backend;

/* Runs on the caller's thread as LLVM finishes a module's units. It must not call Tenon. */
typedef void (*tn_progress)(void *data, uint32_t units_done, uint32_t unit_count);

typedef struct tn_compile_options {
    size_t size;
    tn_optimization optimization;
    tn_backend backend;
    bool debug_info;
    uint32_t threads; /* the default is one a core; the output does not depend on it */
    tn_progress progress;
    void *progress_data;
    /* Where debug information says that relative source paths start. The default is the current
     * folder; with "." the output is the same wherever it is built. */
    const char *debug_folder;
    /* Gives each function and global a section of its own, which a linker's --gc-sections drops if
     * nothing uses it. tn_emit's own linking then does so. */
    bool separate_sections;
    /* Every function keeps a frame pointer at every level, for profilers that walk the stack. */
    bool keep_frame_pointers;
    /* For finding a fault in Tenon's own optimiser: names of its passes between commas, or "all".
     * It goes without the first, and TN_FORMAT_IR gives each function after each of the second. */
    const char *skipped_passes, *shown_passes;
} tn_compile_options;

/* The back end that makes machine code under these options; never the default. */
TN_API tn_backend tn_chosen_backend(tn_context *cx, const tn_compile_options *options);

typedef struct tn_link_options {
    size_t size;
    const char *const *inputs; /* C sources, objects, archives and shared libraries */
    size_t input_count;
    const char *const *libraries;
    size_t library_count;
    const char *const *library_folders;
    size_t library_folder_count;
    /* For another machine's Linux this is also the default, unless a shared library is named. */
    bool link_statically;
    /* The C compiler that links: one program, by name or path. The default is cc for the host and
     * clang with lld for any other target. */
    const char *driver;
    /* Further words for the driver, such as "-Iinclude" or "-Wl,-rpath,$ORIGIN". They go last. */
    const char *const *arguments;
    size_t argument_count;
} tn_link_options;

typedef enum tn_format {
    TN_FORMAT_OBJECT,
    TN_FORMAT_EXECUTABLE,
    TN_FORMAT_SHARED,
    TN_FORMAT_ASSEMBLY,
    TN_FORMAT_LLVM_IR,
    TN_FORMAT_IR,     /* Tenon's own, as text */
    TN_FORMAT_MODULE, /* as tenon/saved.h has it */
} tn_format;

/* On failure `path` is left as it was. It may not lead to a file that the build reads or names: one
 * given to tn_source_file, an input, a header or a library. An executable or shared library gets
 * libc, libm and, if it uses any of it, Tenon's runtime. */
TN_API bool tn_emit(tn_module *m, tn_format format, const char *path,
                    const tn_compile_options *compile_options, const tn_link_options *link_options);

/* As tn_emit, and writes `bytes`, such as a depfile's, to a second file under the same rules.
 * Neither file is replaced until both are ready. */
TN_API bool tn_emit_with_companion(tn_module *m, tn_format format, const char *path,
                                   const tn_compile_options *compile_options,
                                   const tn_link_options *link_options, const char *companion_path,
                                   const char *bytes, size_t size);

/* Receives all of an output at once. A zero byte follows it, and it lasts only for the call. It may
 * release the module and the context. */
typedef void (*tn_receiver)(void *data, const char *bytes, size_t size);

/* As tn_emit, for the formats that need no linker. */
TN_API bool tn_emit_to_memory(tn_module *m, tn_format format,
                              const tn_compile_options *compile_options, tn_receiver receiver,
                              void *data);

/* For a depfile: gives `receiver` the path of each header that a C source among the inputs
 * includes, as tn_emit would find it. The system's headers are left out. */
TN_API bool tn_list_headers(tn_module *m, const tn_compile_options *compile_options,
                            const tn_link_options *link_options, tn_receiver receiver, void *data);

/* Lets other threads compile each function as it ends, while the front end goes on. A later tn_emit
 * or tn_jit_add with the same options uses their work; the result is the same without it. LLVM
 * needs the whole module, so for it they only load the library. */
TN_API void tn_compile_ahead(tn_module *m, const tn_compile_options *options);

/* The same, with a promise that saves time and much memory: the module will only become machine
 * code, with these options. At TN_O0 and without debug information, the direct back end then frees
 * each function's IR once it has its code, and on one thread it works within tn_end.
 *
 * What needs the IR is then TN_ERROR_STATE: other options or formats, saving, joining, tiers,
 * replaceable functions, a table for reloading, code that needs LLVM, and dropping a function that
 * has ended. */
TN_API void tn_compile_once(tn_module *m, const tn_compile_options *options);

#endif
