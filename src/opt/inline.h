/* What the inliner's files share. */
#pragma once

#include "opt/program.h"

/* Whether it can go once its one call is inlined. */
static inline bool is_called_once(const Program *program, SymbolId id) {
    const SymbolFacts *facts = &program->symbols[id];
    return facts->call_count == 1 && !facts->is_addressed &&
           (!facts->next_in_group || facts->next_in_group == id);
}

/* What a debugger is told of it, which each copy repeats however little code is left. */
static inline uint32_t description_size(const Graph *g) {
    return g->is_debugged ? g->scopes.count + g->sources.count + g->variables.count : 0;
}

/* Fills in all but the graph, from a swept one. */
void summarize(Graph *g, Prepared *prepared);

/* The callee of a call that it is possible to inline, or NULL. */
const Prepared *inlinable_callee(const Graph *g, Ref call);
/* `has_frequencies` tells whether those have been estimated, which this may do. */
bool is_worth_inlining(Graph *g, Ref call, const Prepared *callee, bool *has_frequencies);
