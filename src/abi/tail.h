/* Tenon's own convention in its form for tail calls, TN_SIGNATURE_TAIL.
 *
 * A function's parts are so many words and so many floats at most, so that to a machine all such
 * functions look alike and one can jump to another. The first word, after the address of a result,
 * points to the *area*, or is null. Every value that has no parts travels there.
 *
 * The area lies in the frame of whoever made the last ordinary call. It is aligned to a word, and
 * its first word holds its size. A callee copies its values out as it begins, so the area is free
 * again for the arguments of its tail call. If they do not fit, that call is an ordinary one with a
 * new area, whose size is a larger power of two. So a chain of any length keeps one frame at most
 * for each such size. */
#pragma once

#include "abi/plan.h"

typedef struct TailCapacity {
    uint32_t words, floats;
} TailCapacity;

/* Only as many as LLVM can pass in a tail call on that target. */
TailCapacity tail_capacity(const Target *target);

static inline uint32_t tail_area_part(const AbiPlan *plan) {
    return plan->result.passing == PASS_INDIRECT;
}
