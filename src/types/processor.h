/* The processor that a context was made for. */
#pragma once

#include "target/processor.h"
#include "types/context.h"

static inline Processor context_processor(const tn_context *cx) {
    return (Processor){cx->cpu, cx->features};
}

/* For whatever depends on it: call plans, and code. */
static inline bool context_check_processor(tn_context *cx) {
    char message[256];
    return (!cx->cpu && !cx->features) ||
           processor_check(cx->target, context_processor(cx), message, sizeof message) ||
           context_fail(cx, TN_ERROR_TARGET, "%s", message);
}
