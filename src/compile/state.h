/* What this folder keeps in a module from one call to the next. */
#pragma once

#include "code/job.h"
#include "tenon/report.h"

#include <pthread.h>

typedef struct Report {
    tn_timing timings[TN_PHASE_LINK + 1];
    uint64_t llvm_type_count, unit_count;
} Report;

typedef struct OutputState {
    Report report;
    struct Pipeline *ahead; /* or NULL */
    /* While LLVM's library is being loaded ahead, the job and the thread that do it. */
    Job *preload;
    pthread_t preloader;
} OutputState;

/* Made at first need. NULL after recording an error. */
OutputState *output_state(tn_module *m);

void timing_add(tn_timing *total, tn_timing more);

static inline void timing_add_span(tn_timing *total, double start, double end) {
    timing_add(total, (tn_timing){start, end, end - start});
}
