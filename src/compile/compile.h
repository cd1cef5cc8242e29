/* Compiling a module that has passed module_check, through whichever back end its settled options
 * name. A call that returns false has recorded an error. */
#pragma once

#include "compile/partition.h"
#include "compile/state.h"
#include "object/object.h"

/* Files in memory. A zeroed one has none. */
typedef struct Outputs {
    Buffer *items;
    uint32_t count;
} Outputs;

/* Makes `count` empty buffers. */
bool outputs_start(tn_context *cx, Outputs *outputs, uint32_t count);
void outputs_free(tn_context *cx, Outputs *outputs);

/* For a format that is linked it gives objects, and only then may there be more than one. Free the
 * outputs either way. */
bool compile_to_files(tn_module *m, tn_format format, const tn_compile_options *options,
                      bool is_linked_alone, Outputs *outputs);

/* One module after another, so that small ones allocate nothing. A zeroed one is ready, and it must
 * not move. */
typedef struct Compilation {
    Job job;
    Object object;

    /* What the object points to. */
    VECTOR(const Code *) code; /* by SymbolId */
    const Backend *opened;     /* on the caller's thread, for small modules */
    void *compiler;
    Workers *workers;
    Outputs files;
    Arena arena;        /* for the optimiser's Program */
    Buffer *transcript; /* where the passes that are shown go, or NULL */
} Compilation;

/* Its job has been started on `m`. Each of the object's symbols that stands for one of the
 * module's has its origin. It lasts until compilation_end, which follows either way. */
bool compile_to_object(Compilation *c, tn_module *m);
void compilation_end(Compilation *c, tn_context *cx);
void compilation_free(Compilation *c);

/* ---- Within this folder: functions.c fills in `code`, and the others make `files`. ---- */

bool compile_functions(Compilation *c, const Backend *backend, OutputState *state);
bool compile_program(Compilation *c, const Backend *backend, Report *report);
bool compile_units(Compilation *c, const Backend *backend, OutputState *state, bool may_split);
/* Those from `first` on, into files that are there already. */
bool run_units(Compilation *c, const Backend *backend, const Partition *partition, uint32_t first,
               Report *report);

bool function_needs_llvm(const tn_module *m, const IrFunction *function);
/* NULL when no function does. Otherwise a direct back end needs compile_mixed. */
const Symbol *first_to_need_llvm(const tn_module *m);
bool compile_mixed(Compilation *c, const Backend *direct, OutputState *state, bool may_split);
