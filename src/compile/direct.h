/* A checked module's functions as machine code, from the direct back end. */
#pragma once

#include "compile/pipeline.h"

typedef struct DirectCode {
    const X64Code **by_symbol;
    Pipeline *own_pipeline; /* or NULL, when the code is kept by another */
} DirectCode;

/* Uses what was compiled ahead. Failing that, a small module goes to `spare` on this thread, if
 * there is one, whose job is `job`. False after recording an error. Free the code either way. */
bool direct_compile(tn_module *m, Job *job, X64Compiler *spare, DirectCode *code);
void direct_free(tn_module *m, DirectCode *code);

/* False after recording an error. */
bool direct_write_object(tn_module *m, const tn_compile_options *options, Buffer *object);
