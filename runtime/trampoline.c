/* The dispatcher of trampoline.h. The fences are for a signal's handler that makes tail calls. */
#include "runtime/trampoline.h"

#include "runtime/per_thread.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

DEFINE_PER_THREAD(TailParking, parking)

TailParking *tn_rt_tail_parking(void) {
    return own_parking();
}

static bool park_call(TailParking *parking, const TailCall *call) {
    size_t size = call->gate->size;
    TailCall *copy = size <= sizeof parking->space ? &parking->space.call : malloc(size);
    if (!copy) return false;
    parking->call = copy;
    atomic_signal_fence(memory_order_seq_cst);
    memcpy(copy, call, size);
    return true;
}

static const TailCall *unpark_call(TailParking *parking, char *room) {
    TailCall *parked = parking->call;
    void *copy = room + (-(uintptr_t)room & (parked->gate->alignment - 1));
    memcpy(copy, parked, parked->gate->size);
    atomic_signal_fence(memory_order_seq_cst);
    parking->call = NULL;
    if (parked != &parking->space.call) free(parked);
    return copy;
}

static void run_chain(const TailCall *call, TailOutcome *outcome);

/* A signal came while a call was parked. */
__attribute__((noinline)) static void run_chain_aside(TailParking *parking, const TailCall *call,
                                                      TailOutcome *outcome) {
    TailParking interrupted = *parking;
    parking->call = NULL;
    run_chain(call, outcome);
    parking->call = interrupted.call;
    atomic_signal_fence(memory_order_seq_cst);
    parking->space = interrupted.space;
}

/* Gives where the next call is parked, or NULL if the chain has ended. */
static TailParking *make_tail_call(const TailCall *call, TailOutcome *outcome) {
    const TailGate *gate = call->gate;
    TailParking *parking = gate->parking();
    if (parking->call) {
        run_chain_aside(parking, call, outcome);
        return NULL;
    }
    gate->invoke(call, call->callee, outcome);
    parking = gate->parking(); /* a coroutine may have moved to another thread */
    return parking->call ? parking : NULL;
}

static void run_chain(const TailCall *call, TailOutcome *outcome) {
    for (TailParking *parking = make_tail_call(call, outcome); parking;) {
        const TailGate *gate = parking->call->gate;
        char room[gate->size + gate->alignment];
        parking = make_tail_call(unpark_call(parking, room), outcome);
    }
}

/* The site is asked for each time, since a JIT may replace a gate's code. */
void tn_rt_tail_call(const TailCall *call, TailOutcome *outcome, const TailGate *own,
                     const void *return_address) {
    own->invoke(call, own->probe, outcome);
    if (outcome->site != return_address || !park_call(own->parking(), call))
        run_chain(call, outcome);
}
