/* Where a module's compilation spent its time, and how much it made. */
#ifndef TENON_REPORT_H
#define TENON_REPORT_H

#include "tenon/handle.h"

typedef enum tn_phase {
    TN_PHASE_PARSING, /* this and the next are the front end's to record */
    TN_PHASE_ANALYSIS,
    TN_PHASE_CODE_GENERATION, /* from Tenon's IR to LLVM's, or directly to machine code */
    TN_PHASE_EMIT,            /* LLVM's passes, and the making of the object */
    TN_PHASE_LINK,            /* the linker, or loading into a JIT */
} tn_phase;

/* In seconds; `start` and `end` are readings of tn_clock. Phases overlap and run on many threads,
 * so `duration` is the sum of each thread's time in the phase. All are zero if it never ran. */
typedef struct tn_timing {
    double start, end, duration;
} tn_timing;

/* A steady clock, in seconds from an arbitrary moment. */
TN_API double tn_clock(void);

/* Adds to the phase's time. */
TN_API void tn_module_add_timing(tn_module *m, tn_phase phase, tn_timing timing);
/* Covers every compilation of the module so far. */
TN_API tn_timing tn_module_timing(tn_module *m, tn_phase phase);

typedef enum tn_counter {
    TN_COUNTER_TYPES,      /* in the module's context */
    TN_COUNTER_LLVM_TYPES, /* made in all units of the latest compilation */
    TN_COUNTER_UNITS,      /* of the latest compilation */
} tn_counter;

TN_API uint64_t tn_module_counter(tn_module *m, tn_counter counter);

#endif
