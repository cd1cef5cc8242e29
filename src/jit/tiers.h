/* Automatic tiers.
 *
 * A tiered module is compiled quickly, and each of its functions counts on a gauge and is reached
 * through a jump. When a gauge runs down, a lane's thread compiles that function again, in a batch
 * with others that are due, and points the jump at the new body. The batch has no data: it refers
 * to the first image's.
 *
 * Nothing can tell when the last thread has left a body, for one may be asleep there, or parked on
 * a coroutine's stack. So each stays until its module's code is unloaded. A function only moves up,
 * and so has at most three. */
#pragma once

#include "compile/compile.h"
#include "host/thread.h"
#include "ir/counting.h"
#include "jit/image.h"
#include "jit/stubs.h"

/* Each tier above the first has its own, so that LLVM holds up nothing but itself. */
enum { LANE_OPTIMIZER, LANE_LLVM, LANE_COUNT };

typedef struct Gauge Gauge;
typedef struct Tiered Tiered;
typedef struct Tiering Tiering;

typedef struct Lane {
    tn_jit *jit;
    _Atomic(Gauge *) run_down; /* running code adds to this list, without the lock */
    Semaphore has_work;
    Thread thread;
    bool is_running;
    Tiered *first, *last; /* that are waiting */
} Lane;

/* A JIT's. Its lock guards what may change. */
typedef struct Tiers {
    tn_compile_options given; /* with the level of the top tier, and not settled */
    tn_compile_options quick;
    bool reaches_llvm;
    uint32_t hot_count;
    const AbiPlan *count_plan;

    Lane lanes[LANE_COUNT];
    bool is_stopped;
    uint32_t fork_depth; /* at which the threads were started */
    struct Waiter *waiters;
} Tiers;

struct Gauge {
    atomic_uint left;
    atomic_bool has_run_down;
    Lane *lane;
    Tiered **members; /* that then move up */
    uint32_t member_count;
    Gauge *next;
};

/* What is kept of each of a tiered module's symbols. */
struct Tiered {
    void *address;
    uint8_t exposure; /* as it would have been without tiers */

    /* Of a function that can move up. */
    Tiering *tiering;
    _Atomic(void *) *target;
    Stub *stub;                 /* if the target is one that later code may take over */
    uint8_t level;              /* of its present body */
    uint8_t wanted[LANE_COUNT]; /* TN_O0 unless it is in that lane */
    Tiered *next[LANE_COUNT];
    Gauge gauge;
    Tiered *self; /* as its gauge's one member */
};

/* Functions that were compiled together. */
typedef struct Batch {
    Arena arena; /* holds the record itself */
    Image image;
    Gauge gauge; /* its members are the functions, whether or not it counts */
    struct Batch *next;
} Batch;

/* A piece of code's. It outlives that while a lane is still reading it. */
struct Tiering {
    /* These never change once the code is published. */
    Arena arena;    /* holds the record itself */
    tn_context *cx; /* whose memory that is; retained */
    tn_module *origin, view;
    OutputState output;
    Table files; /* of the context */
    Tiered *symbols;

    tn_code *code; /* NULL once it is unloaded */
    Batch *batches;
    uint32_t waiting_count, busy_count; /* of its functions in lanes, and of lanes at work on it */
    uint32_t cancel_count;
    tn_error_code failure; /* the first since the host last asked */
    char *message;         /* or NULL */
};

static inline int lane_of(tn_optimization level) {
    return level == TN_O1 ? LANE_OPTIMIZER : LANE_LLVM;
}

/* The levels above TN_O1 are all the same tier. */
static inline bool is_higher_tier(tn_optimization level, tn_optimization than) {
    return min_u64(level, TN_O2) > min_u64(than, TN_O2);
}

/* ---- lanes.c ---- */

/* Without the lock. The first is false after recording an error. */
bool tiers_open(tn_jit *jit, const tn_compile_options *given, uint32_t hot_count);
void tiers_close(tn_jit *jit);

/* The rest are called under it. This starts the threads that are missing, as after a fork. */
bool tiers_run(tn_jit *jit, bool needs_llvm);
/* Drops it until a lane has finished a batch, or the tiers have stopped. */
void tiers_await(tn_jit *jit);
void tiers_wake(Tiers *tiers);
/* Puts the members of each gauge that has run down in their lanes. */
void tiers_collect(Tiers *tiers);
void tiers_want(Tiers *tiers, Tiered *function, tn_optimization level);
/* Stops the gauges, empties the lanes of its functions, and disowns what they are working on. */
void tiers_cancel(Tiers *tiers, Tiering *tiering);

/* Once the gauge has its members: starts it, and gives what makes code count on it. */
Counter gauge_start(Gauge *gauge, Tiers *tiers, int lane);

/* ---- batch.c ---- */

/* A lane's work on some functions of one module. */
typedef struct Promotion {
    tn_jit *jit;
    Tiering *tiering;
    tn_optimization level;
    bool counts;
    VECTOR(Tiered *) functions;

    tn_context *cx;
    Arena scratch;
    tn_module view;
    OutputState output;
    Binding binding;
    Compilation compilation;
    Batch *batch;
} Promotion;

/* Without the lock, with it, and then without it again. If one of the first two is false, the
 * promotion's context has the error; a null one stands for a lack of memory. */
bool promotion_compile(Promotion *p);
bool promotion_install(Promotion *p);
void promotion_end(Promotion *p);

/* Under the lock. */
void batch_free(Batch *batch, Loader *loader);
