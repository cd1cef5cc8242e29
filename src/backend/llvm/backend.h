/* What the rest of the library asks of the LLVM back end. The module has passed module_check. A
 * call that fails has failed its job. */
#pragma once

#include "code/binding.h"
#include "code/job.h"
#include "code/unit.h"

/* Loads LLVM, once for the process, from any thread. The calls below do so too. */
bool llvm_load_library(Job *job);

/* Appends the unit to `output` as TN_FORMAT_OBJECT, TN_FORMAT_ASSEMBLY or TN_FORMAT_LLVM_IR. Many
 * run at once, each in an LLVM context of its own. With a binding, of which only `bound` is filled
 * in yet, the object is for llvm_load. */
bool llvm_compile(Job *job, const Unit *unit, tn_format format, const Binding *binding,
                  Buffer *output);

/* ---- In a JIT. An engine outlives its images, and neither needs the module once loaded. ---- */

typedef struct LlvmEngine LlvmEngine;
typedef struct LlvmImage LlvmImage;

LlvmEngine *llvm_engine_new(Job *job);
void llvm_engine_free(LlvmEngine *engine);

/* `objects` has one for each of the module's units. */
LlvmImage *llvm_load(LlvmEngine *engine, Job *job, const Buffer *objects, uint32_t count,
                     const Binding *binding);
void llvm_unload(LlvmImage *image);
