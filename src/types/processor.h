/* The processor that a context was made for. */
#pragma once

#include "target/processor.h"
#include "types/context.h"

static inline Processor context_processor(const tn_context *cx) {
    return (Processor){cx->cpu, cx->features};
}

static inline bool same_choice(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static inline bool context_has_same_processor(const tn_context *a, const tn_context *b) {
    return a == b || (same_choice(a->cpu, b->cpu) && same_choice(a->features, b->features));
}

/* For whatever depends on it: call plans, and code. */
static inline bool context_check_processor(tn_context *cx) {
    char message[256];
    return (!cx->cpu && !cx->features) ||
           processor_check(cx->target, context_processor(cx), message, sizeof message) ||
           context_fail(cx, TN_ERROR_TARGET, "%s", message);
}
