/* The optimiser, as a back end uses it: once to prepare each function of a Program, and again to
 * finish each that is still needed. */
#pragma once

#include "ir/lower.h"
#include "opt/program.h"

/* One thread's. It starts zeroed but for the first six members, and must not move. */
typedef struct Optimizer {
    IrLacks *lacks;
    LaneCost *lane_cost;
    void *machine;             /* the data for those two */
    bool indexes_or_displaces; /* as a Graph has it */
    /* For a graph that fails its verifier, in builds that have that. It does not return. */
    void (*fail)(void *owner, const char *message);
    void *owner;

    Graph graph, spare;
    Arena kept;        /* each Prepared */
    Buffer transcript; /* of the latest call: the graph after each pass that is to be shown */
} Optimizer;

void optimizer_open(Optimizer *o, SureHeap *heap);
/* Forgets all that it has prepared. */
void optimizer_reset(Optimizer *o);
void optimizer_close(Optimizer *o);

const Prepared *optimizer_prepare(Optimizer *o, const Program *program, SymbolId function);
/* Gives a graph that is lowered and swept, with its loops and frequencies, until the next call. */
Graph *optimizer_finish(Optimizer *o, const Program *program, SymbolId function);

/* Reads names of passes, between commas, as bits. "all" is each of them. Gives NULL, or the first
 * name that is of no pass, or of none that can be skipped if that is asked. */
const char *read_pass_names(const char *names, bool to_skip, uint32_t *bits);
/* All of those, between commas. */
void list_pass_names(Buffer *text, bool to_skip);
