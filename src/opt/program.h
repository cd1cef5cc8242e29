/* What the optimiser knows of a whole module, and the order in which it takes the functions.
 *
 * Each function has a level, which is above those of the functions that it calls, cycles apart. A
 * level's functions are prepared at once, on any threads. One may look into another only if that
 * has a lower level, so what comes of it never depends on the threads. */
#pragma once

#include "opt/graph.h"

/* What preparing a function leaves for its callers, and for its own code. */
typedef struct Prepared {
    Graph graph;
    uint32_t cost;            /* about as many instructions as it makes */
    uint32_t slot_bytes;      /* capped */
    uint32_t large_inlinings; /* as its graph had */
    uint8_t call_facts;       /* CallFact */
    bool can_be_inlined;
    IrInlined inlined; /* how a debugger is to show its copies */
} Prepared;

typedef struct SymbolFacts {
    /* The caller of program_plan sets these five. */
    SymbolId near;     /* the definition in the same object that its address is of, or zero */
    bool is_exposed;   /* something outside the module may use it, whatever its linkage */
    bool is_replaced;  /* references may lead to another, of which nothing is known */
    bool is_elsewhere; /* it is not to be output, but is there */
    bool is_opaque;    /* another back end compiles it */

    bool is_needed;     /* by what must be output */
    bool is_addressed;  /* it is used otherwise than by calls, loads and stores */
    bool is_written;    /* or used by a volatile access */
    bool is_constant;   /* a global that keeps its first value */
    uint8_t call_facts; /* CallFact, from its attributes */
    SymbolId meant;     /* the definition that it surely stands for, or zero */
    SymbolId next_in_group;
    uint32_t call_count;
    uint32_t level; /* zero if it is not prepared */
    const Prepared *prepared;
} SymbolFacts;

struct Program {
    const tn_module *module;
    SymbolFacts *symbols; /* by SymbolId */
    bool is_debugged, prefers_size;
    uint32_t skipped_passes, shown_passes; /* a bit for each PassId */

    /* The functions to prepare, by rising level. */
    SymbolId *functions;
    uint32_t function_count;
};

/* `symbols` is there, and zeroed but for those five. False when memory runs out. */
bool program_plan(Program *program, Arena *arena);
/* Once all is prepared: clears `is_needed` of what has lost its last use. */
bool program_find_needed(Program *program, Arena *arena);

/* NULL unless the graph's function may look into it. */
static inline const Prepared *program_look_into(const Graph *g, SymbolId callee) {
    const SymbolFacts *symbols = g->program->symbols, *meant = &symbols[symbols[callee].meant];
    return meant->level < symbols[g->symbol].level ? meant->prepared : NULL;
}

/* CallFact, of a call of that node. */
static inline uint8_t program_call_facts(const Graph *g, Ref callee) {
    if (op_at(g, callee) != IR_SYMBOL) return 0;
    const Prepared *known = program_look_into(g, node_at(g, callee)->a);
    return g->program->symbols[node_at(g, callee)->a].call_facts | (known ? known->call_facts : 0);
}

/* ---- Within this folder ---- */

typedef void SymbolVisitor(void *data, SymbolId symbol);
/* Each that a definition's sealed body or value refers to, perhaps several times. */
void visit_references(const tn_module *m, const Symbol *symbol, SymbolVisitor *visit, void *data);
bool is_root(const Program *program, const Symbol *symbol);
/* Gives each needed function its level. */
bool program_order(Program *program, Arena *arena);
