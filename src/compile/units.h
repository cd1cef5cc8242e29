/* Compiling a checked module with LLVM, a unit to a thread. */
#pragma once

#include "code/binding.h"
#include "tenon/output.h"

/* What came of each unit, in order. A zeroed one is empty. */
typedef struct Outputs {
    Buffer *items;
    uint32_t count;
} Outputs;

typedef struct UnitRequest {
    const tn_compile_options *options;
    tn_format format; /* one that llvm_compile takes */
    bool may_split;
    const Binding *binding; /* for a JIT, or NULL */
} UnitRequest;

/* False after recording an error. Free the outputs either way. */
bool units_compile(tn_module *m, const UnitRequest *request, Outputs *outputs);

/* Makes `count` empty buffers. False after recording an error. */
bool outputs_start(tn_context *cx, Outputs *outputs, uint32_t count);
void outputs_free(tn_context *cx, Outputs *outputs);
