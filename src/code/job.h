/* One thread's share of a compilation. A back end reads the module, and touches neither it nor its
 * context: it allocates and reports through its job, which is safe on any thread. */
#pragma once

#include "host/clock.h"
#include "ir/module.h"
#include "tenon/output.h"

#include <limits.h>

enum { JOB_MESSAGE_SIZE = 1024 };

typedef struct Job {
    const tn_module *module;
    tn_compile_options options; /* with no defaults left in it */
    Heap heap;                  /* a failed allocation fails the job */
    uint32_t llvm_type_count;   /* for the report; the LLVM back end adds to it */
    double lowered_at;          /* it sets this to clock_seconds() when a unit's LLVM IR is whole */
    tn_error_code error;        /* the first */
    char message[JOB_MESSAGE_SIZE];
} Job;

/* The job must not move afterwards. */
void job_start(Job *job, const tn_module *module, const tn_compile_options *options);
/* Returns false. */
bool job_fail(Job *job, tn_error_code code, const char *format, ...) PRINTF_LIKE(3, 4);
/* On the context's thread: hands it the job's error, if there is one, and is then false. */
bool job_report(const Job *job);

/* The folder that debug information names. `space` may hold it. */
const char *job_debug_folder(const Job *job, char space[PATH_MAX]);

/* The context's memory, for what outlives a job. A failure is reported to nobody. */
static inline Heap heap_without_hook(const tn_context *cx) {
    return (Heap){.reallocate = cx->heap.reallocate, .data = cx->heap.data};
}
