/* Runs the direct back end on other threads, on functions as they come. Only the context's thread
 * calls these. */
#pragma once

#include "backend/x64/backend.h"
#include "compile/state.h"

typedef struct Pipeline Pipeline;

/* Less work than this, in instructions, does not pay for waking a thread. */
enum { PIPELINE_BATCH = 4096 };

/* NULL after recording an error. */
Pipeline *pipeline_new(tn_module *m, const tn_compile_options *options);
/* Takes NULL too. The code goes with it. */
void pipeline_free(Pipeline *pipeline);

/* Whether its code is what these options would give. */
bool pipeline_serves(const Pipeline *pipeline, const tn_compile_options *options);

/* Never reports a failure: pipeline_finish makes up for it. */
void pipeline_add(Pipeline *pipeline, const IrFunction *function);

/* Compiles what the checked module still lacks, and enters the code of each function in `code`, by
 * SymbolId. More may be added afterwards. False after recording an error. */
bool pipeline_finish(Pipeline *pipeline, const X64Code **code, Report *report);
