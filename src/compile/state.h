/* What compiling keeps in a module from one call to the next. */
#pragma once

#include "compile/workers.h"

typedef struct OutputState {
    tn_module *module;
    Report report;
    Workers *ahead;           /* or NULL */
    uint32_t discarded_count; /* of their tasks, for tn_compile_once */
} OutputState;

/* Made at first need. NULL after recording an error. */
OutputState *output_state(tn_module *m);

static inline Task function_task(const IrFunction *function) {
    return (Task){
        .function = function, .symbol = function->symbol, .weight = function->instruction_count};
}
