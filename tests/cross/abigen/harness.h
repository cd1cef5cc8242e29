/* What the generated code of both sides shares with the harness.
 *
 * For each signature a side has a caller and a callee. The arguments, and then the result, each
 * have a slot: the sender reads the value at sent[slot], and the receiver writes it to got[slot].
 * For each record a side has a probe, which notes its size and alignment, swaps each integer field
 * with a note, and notes each other field's offset. */
#pragma once

enum { MAX_SLOTS = 24, MAX_NOTES = 16 };

typedef void (*Function)(void);

typedef struct __attribute__((aligned(16))) Note {
    long long low, high;
} Note;

extern void *sent[MAX_SLOTS], *got[MAX_SLOTS];

/* Receives an aggregate and then overwrites it, as a callee may its own copy. */
void keep(int slot, void *parameter);

/* For each signature C's caller and callee, then Tenon's; for each record C's probe, then Tenon's.
 */
extern const Function calls[], probes[];
