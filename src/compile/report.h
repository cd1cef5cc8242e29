/* The timings and counts of a module's compilation. */
#pragma once

#include "tenon/report.h"

typedef struct Report {
    tn_timing timings[TN_PHASE_LINK + 1];
    uint64_t llvm_type_count, unit_count;
} Report;

void timing_add(tn_timing *total, tn_timing more);

static inline void timing_add_span(tn_timing *total, double start, double end) {
    timing_add(total, (tn_timing){start, end, end - start});
}
