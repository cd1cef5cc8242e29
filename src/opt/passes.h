/* The passes, each of which has a file of its name. A pass tells whether it has changed anything.
 * One that is "after a sweep" counts on exact uses, and on no reference to a replaced node. */
#pragma once

#include "opt/program.h"

/* The second column says whether code can be made without the pass. */
/* clang-format off */
#define OPTIMIZER_PASSES(X)                                                                        \
    /* An i128's operations become those of its halves. */                                        \
    X(halve, true)                                                                                 \
    /* Slots whose addresses are not passed on become values, an aggregate's piece by piece. */   \
    X(promote, true)                                                                               \
    /* Folds operations, branches and checks by what is known on the way to them, and numbers     \
     * values. The second also takes what is loaded from earlier loads and stores. */             \
    X(simplify, true)                                                                              \
    X(forward, true)                                                                               \
    /* Removes what nothing uses. */                                                              \
    X(sweep, false)                                                                                \
    /* After a sweep: joins blocks, and passes by the empty ones. */                              \
    X(join, true)                                                                                  \
    /* Puts the bodies of callees in the place of calls. */                                       \
    X(inline, true)                                                                                \
    /* After a sweep: a path on which a branch is decided gets its own copy of the block. */      \
    X(thread, true)                                                                                \
    /* After a sweep: removes the stores that nothing reads. */                                   \
    X(overwrite, true)                                                                             \
    /* After a sweep: a short loop that turns a known few times is written out. */                \
    X(unroll, true)                                                                                \
    /* After a sweep: a branch around little work becomes a choice between values. */             \
    X(choose, true)                                                                                \
    /* After a sweep: a loop with two bounds on one value tests only the nearer. */               \
    X(cap, true)                                                                                   \
    /* After a sweep: a loop's test goes to its end. */                                           \
    X(rotate, true)                                                                                \
    /* After a sweep: what is the same at each turn is done before the loop. */                   \
    X(hoist, true)                                                                                 \
    /* After a sweep: several turns of a loop go at once, in vectors. */                          \
    X(vectorize, true)                                                                             \
    /* After a sweep: a last call becomes a jump. */                                              \
    X(leap, true)                                                                                  \
    /* Leaves only what a machine's selector takes: see lower.c. */                               \
    X(lower, false)                                                                                \
    /* Equal blocks that report an error become one. */                                           \
    X(share, true)                                                                                 \
    /* After a sweep: work moves to the path that needs it. */                                    \
    X(sink, true)

#define PASS_ENUMERATOR(name, is_optional) PASS_##name,
typedef enum PassId { PASS_lift, OPTIMIZER_PASSES(PASS_ENUMERATOR) PASS_COUNT } PassId;
#undef PASS_ENUMERATOR

#define PASS_DECLARATION(name, is_optional) bool pass_##name(Graph *g);
OPTIMIZER_PASSES(PASS_DECLARATION)
#undef PASS_DECLARATION
/* clang-format on */
