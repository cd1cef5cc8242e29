/* How long the runtime's records last. Most last as long as the process. Code that can be unloaded,
 * a JIT's module or a library from tn_library_open, has an owner instead, and a record that is made
 * from that code's patterns, or from another such record, is mortal: it goes with the first of
 * them.
 *
 * Each library has its own copy of the runtime's code, and they work on one another's records. So
 * the two names that end in a version get a new one when any of these records changes. */
#pragma once

#include "runtime/pattern.h"

typedef struct Registry Registry;
typedef struct Life Life;

/* One of the links by which a life depends on another. */
typedef struct Tie {
    struct Tie *next, **link;
    Life *dependent;
} Tie;

typedef enum LifeKind { LIFE_OWNER, LIFE_INSTANCE, LIFE_CACHE, LIFE_ANSWER } LifeKind;

/* The start of each record, which is one block with its ties. */
struct Life {
    Registry *registry; /* whose lock guards it; NULL unless it is mortal */
    Tie *dependents;
    Tie *ties;
    size_t tie_count;
    Life *next_ending;
    uint8_t kind; /* LifeKind */
    bool is_ending;
    bool is_pinned; /* another registry knows its address, which so is never used again */
};

typedef struct JitOwner {
    uintptr_t origin;
    Life *life;
} JitOwner;

struct Registry {
    bool is_locked;
    struct Instance **buckets;
    size_t bucket_count, instance_count;
    JitOwner *jit_owners; /* by rising address */
    size_t jit_owner_count;
};

/* The dynamic linker makes the libraries that see one another share this. */
TN_API Registry tn_rt_registry_v2;
#define TN_RT_REGISTRY_SYMBOL "tn_rt_registry_v2"

/* The owner of the library that holds this copy of the runtime, which tn_library_open fills in.
 * NO_OWNER is not zero, so that the word has a place in the file. */
#ifdef __ELF__
extern __attribute__((visibility("protected"))) uintptr_t tn_rt_owner_v2;
#else
TN_API uintptr_t tn_rt_owner_v2;
#endif
#define TN_RT_OWNER_SYMBOL "tn_rt_owner_v2"
enum { NO_OWNER = 1 };

/* A lock is held briefly and runs no user code, so spinning will do on every target. */
void tn_rt_yield(void);

static inline void tn_rt_lock(bool *is_locked) {
    while (__atomic_test_and_set(is_locked, __ATOMIC_ACQUIRE)) tn_rt_yield();
}

static inline void tn_rt_unlock(bool *is_locked) {
    __atomic_clear(is_locked, __ATOMIC_RELEASE);
}

/* `size` zeroed bytes, a multiple of a pointer's, with room for that many ties. NULL when memory
 * runs out. */
Life *tn_rt_life_new(LifeKind kind, size_t size, size_t most_ties);

/* These two need the registry's lock. `other` is mortal, or NULL for nothing. */
void tn_rt_life_tie(Registry *registry, Life *life, Life *other);
/* Frees the record, and all that depend on it. */
void tn_rt_life_end(Registry *registry, Life *life);

/* NULL when memory runs out. */
Life *tn_rt_owner_new(void);
void tn_rt_owner_end(Life *owner);

/* Keeps the library at that address loaded for good. It is absent where the linker sees to that. */
#if defined(__linux__)
__attribute__((weak, visibility("hidden"))) void tn_rt_pin_library(const void *address);
#elif defined(__APPLE__)
void tn_rt_pin_library(const void *address);
#endif
