/* Tail calls that cannot be jumps: between signatures, or with aggregates of the caller's own.
 *
 * The caller writes the call down, and a dispatcher makes it through the *gate* of its signature. A
 * gate has one call instruction, so a function whose return address follows that of its own
 * signature's gate has nothing between itself and a dispatcher. It parks its call and returns, and
 * that dispatcher goes on. Any other function starts a dispatcher. Jumps keep both the signature
 * and the return address, so they may come between. Nothing is remembered while a callee runs, so
 * exceptions, longjmp and changes of stack leave nothing stale.
 *
 * A gate is a discardable constant that is named after its signature, so modules share it, with the
 * copy of the runtime that it came from. A change to these layouts needs new names. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define TAIL_GATE_PREFIX "tn_rt_gate1_"

/* A cell for each part of the arguments follows these, and then the values that are lent. */
enum { TAIL_CELL_SIZE = 8, TAIL_FIRST_CELL = 16, TAIL_PARKING_SIZE = 512 };

typedef struct TailCall {
    const struct TailGate *gate;
    void (*callee)(void);
} TailCall;

/* Two cells. */
typedef struct TailOutcome {
    uint64_t result;
    void *site;
} TailOutcome;

/* Where a call waits from its caller's return until the dispatcher has copied it. */
typedef struct TailParking {
    TailCall *call; /* NULL, `space`, or from malloc */
    union {
        TailCall call;
        char bytes[TAIL_PARKING_SIZE];
    } space;
} TailParking;

typedef struct TailGate {
    /* Calls `callee` with the call's arguments, and stores its result. */
    void (*invoke)(const TailCall *call, void (*callee)(void), TailOutcome *outcome);
    /* A callee that reads no argument, and stores its return address as the site. */
    void (*probe)(void);
    TailParking *(*parking)(void);
    size_t size, alignment; /* of a call */
} TailGate;

/* This thread's. */
TailParking *tn_rt_tail_parking(void);

/* `own` is the caller's gate, for whose cells `call` has room too. The caller must then return the
 * outcome's result at once. */
void tn_rt_tail_call(const TailCall *call, TailOutcome *outcome, const TailGate *own,
                     const void *return_address);
