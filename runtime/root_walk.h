/* The parts of tn_visit_roots. */
#pragma once

#include "runtime/root_table.h"
#include "tenon/roots.h"

#if defined(__x86_64__) || defined(__i386__)
#define OWN_ROOT_MARK ROOT_MARK_X86
#elif defined(__aarch64__)
#define OWN_ROOT_MARK ROOT_MARK_AARCH64
#elif defined(__riscv)
#define OWN_ROOT_MARK ROOT_MARK_RISCV
#elif defined(__s390x__)
#define OWN_ROOT_MARK ROOT_MARK_S390X
#endif

#if defined(OWN_ROOT_MARK) && (defined(__ELF__) || defined(__APPLE__) || defined(_WIN64))
#define TN_RT_ROOTS 1
#endif

typedef struct RootWalk {
    tn_root_visitor visit;
    void *data;
    size_t count;
    const unsigned char *table; /* of the frame at hand */
} RootWalk;

/* The roots that a frame's record has at the call that it is making. */
void tn_rt_visit_record(RootWalk *walk, void **record);
/* Those of a thrown value. */
void tn_rt_visit_value(RootWalk *walk, const unsigned char *table, void *value);
/* Those of all the exceptions that the thread has thrown, and that have not ended. */
void tn_rt_visit_exceptions(RootWalk *walk);
