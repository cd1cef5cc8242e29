/* One thread's share of a compilation. A back end reads the module, and touches neither it nor its
 * context: it allocates and reports through its job, which is safe on any thread. */
#pragma once

#include "host/clock.h"
#include "ir/module.h"
#include "tenon/output.h"

enum { JOB_MESSAGE_SIZE = 1024 };

/* What a JIT may do with a symbol that the module defines. */
typedef enum Exposure {
    EXPOSURE_USUAL,
    EXPOSURE_OPEN,     /* find it, and send its references to another that means the same */
    EXPOSURE_REPLACED, /* send them to one of which nothing is known */
    EXPOSURE_LOADED,   /* it has this already, so the output only refers to it */
} Exposure;

typedef struct Job {
    const tn_module *module;
    tn_compile_options options; /* as settle_options leaves them */
    tn_format format;           /* of a unit's file: an object, assembly or LLVM's IR */
    bool may_be_loaded;         /* that file, by tn_jit_add_object */
    bool is_linked_alone;       /* with no other code that could name its symbols */
    const uint8_t *exposures;   /* an Exposure for each SymbolId; NULL outside a JIT */
    const bool *left_out;       /* by SymbolId: another object defines it; or NULL */
    Heap heap;                  /* a failed allocation fails the job */
    uint32_t llvm_type_count;   /* for the report; the LLVM back end adds to it */
    double lowered_at;          /* it sets this to clock_seconds() when a unit's LLVM IR is whole */
    tn_error_code error;        /* the first */
    tn_location location;       /* its place in the source, if that is known */
    char message[JOB_MESSAGE_SIZE];
} Job;

/* For an object outside a JIT, until it is told otherwise. The job must not move afterwards. */
void job_start(Job *job, const tn_module *module, const tn_compile_options *options);
/* The same work, for another thread. */
void job_start_like(Job *job, const Job *model);
/* Returns false. */
bool job_fail(Job *job, tn_error_code code, const char *format, ...) PRINTF_LIKE(3, 4);
/* On the context's thread: hands it the job's error, if there is one, and is then false. */
bool job_report(const Job *job);

static inline Exposure job_exposure(const Job *job, SymbolId id) {
    return job->exposures ? job->exposures[id] : EXPOSURE_USUAL;
}

static inline bool job_leaves_out(const Job *job, SymbolId id) {
    return job_exposure(job, id) == EXPOSURE_LOADED || (job->left_out && job->left_out[id]);
}

/* What a JIT loads is laid out as for ELF, but on Windows, whose unwinder needs COFF's tables. */
static inline ObjectFormat job_file_format(const Job *job) {
    ObjectFormat format = job->module->cx->target->object_format;
    return job->exposures && format != OBJECT_COFF ? OBJECT_ELF : format;
}

/* The folder that debug information names. The empty buffer may come to hold it. */
const char *job_debug_folder(const Job *job, Buffer *space);

/* The context's memory, for what outlives a job. A failure is reported to nobody. */
static inline Heap heap_without_hook(const tn_context *cx) {
    return (Heap){.reallocate = cx->heap.reallocate, .data = cx->heap.data};
}
