/* The order of the passes. */
#include "opt/optimizer.h"

#include "opt/copy.h"
#include "opt/inline.h"
#include "opt/passes.h"

#include <stdio.h>

typedef struct Pass {
    const char *name;
    bool (*run)(Graph *g);
    bool is_optional;
} Pass;

#define PASS_ROW(name, is_optional) {#name, pass_##name, is_optional},
static const Pass passes[PASS_COUNT] = {{"lift", NULL, false}, OPTIMIZER_PASSES(PASS_ROW)};

const char *read_pass_names(const char *names, bool to_skip, uint32_t *bits) {
    *bits = 0;
    for (const char *name = names; name && *name;) {
        size_t length = strcspn(name, ",");
        uint32_t named = 0;
        for (PassId id = 0; id < PASS_COUNT; id++) {
            bool matches = strncmp(name, passes[id].name, length) == 0 && !passes[id].name[length];
            if (length == 3 && strncmp(name, "all", length) == 0) matches = true;
            if (matches && (passes[id].is_optional || !to_skip)) named |= 1U << id;
        }
        if (!named) return name;
        *bits |= named;
        name += length + (name[length] == ',');
    }
    return NULL;
}

void list_pass_names(Buffer *text, bool to_skip) {
    for (PassId id = 0; id < PASS_COUNT; id++)
        if (passes[id].is_optional || !to_skip) buffer_format(text, "%s, ", passes[id].name);
    buffer_add(text, "or all");
}

/* ---- Running a pass ---- */

void optimizer_open(Optimizer *o, SureHeap *heap) {
    graph_open(&o->graph, heap);
    graph_open(&o->spare, heap);
    o->graph.lane_cost = o->lane_cost;
    o->graph.machine = o->machine;
    o->graph.indexes_or_displaces = o->indexes_or_displaces;
    o->kept.heap = o->transcript.heap = &heap->plain;
}

void optimizer_reset(Optimizer *o) {
    arena_rewind(&o->kept, (ArenaMark){0});
}

void optimizer_close(Optimizer *o) {
    graph_close(&o->graph);
    graph_close(&o->spare);
    arena_free(&o->kept);
    buffer_free(&o->transcript);
}

static void end_pass(Optimizer *o, PassId id) {
    Graph *g = &o->graph;
#ifdef TENON_VERIFY
    Ref culprit;
    const char *broken = graph_verify(g, &culprit);
    if (broken) {
        char message[256];
        snprintf(message, sizeof message, "after %s, %s %%%u breaks an invariant: %s",
                 passes[id].name, op_name(op_at(g, culprit)), culprit, broken);
        o->fail(o->owner, message);
    }
#endif
    if (UNLIKELY(g->program->shown_passes >> id & 1)) {
        buffer_format(&o->transcript, "after %s: ", passes[id].name);
        graph_print(g, &o->transcript);
    }
    arena_rewind(&g->scratch, (ArenaMark){0});
}

static bool is_skipped(const Optimizer *o, PassId id) {
    return o->graph.program->skipped_passes >> id & 1;
}

static bool run(Optimizer *o, PassId id) {
    if (is_skipped(o, id)) return false;
    bool has_changed = passes[id].run(&o->graph);
    end_pass(o, id);
    return has_changed;
}

/* ---- The order. Each of these leaves the graph swept. ---- */

static void tidy(Optimizer *o) {
    run(o, PASS_sweep);
    if (run(o, PASS_join)) run(o, PASS_sweep);
}

static void forward(Optimizer *o) {
    run(o, is_skipped(o, PASS_forward) ? PASS_simplify : PASS_forward);
    tidy(o);
}

/* Knowing what memory holds may free a slot of its last escape. */
static void simplify_thoroughly(Optimizer *o) {
    forward(o);
    if (!run(o, PASS_promote)) return;
    forward(o);
}

static void thread_jumps(Optimizer *o) {
    enum { MOST_ROUNDS = 3 };
    for (int round = 0; round < MOST_ROUNDS && run(o, PASS_thread); round++) {
        run(o, PASS_simplify);
        tidy(o);
    }
}

static bool has_indirect_calls(Graph *g) {
    graph_order(g);
    EACH_BLOCK (block, g) {
        EACH_NODE (ref, g, block)
            if (op_at(g, ref) == IR_CALL && op_at(g, resolved(g, list_of(g, ref)[0])) != IR_SYMBOL)
                return true;
    }
    return false;
}

static void prepare(Optimizer *o) {
    enum { MOST_ROUNDS = 3 };
    run(o, PASS_halve);
    run(o, PASS_promote);
    bool has_calls = o->graph.plans.count > 0;
    if (has_calls) run(o, PASS_simplify);
    bool has_inlined = has_calls && run(o, PASS_inline);
    for (int round = 1;; round++) {
        if (has_inlined) run(o, PASS_promote);
        bool may_find_more =
            round < MOST_ROUNDS && has_inlined && (round == 1 || has_indirect_calls(&o->graph));
        simplify_thoroughly(o);
        if (!may_find_more || !(has_inlined = run(o, PASS_inline))) break;
    }
    thread_jumps(o);
    if (run(o, PASS_overwrite)) run(o, PASS_sweep);
}

static void improve_loops(Optimizer *o) {
    enum { DEEPEST_UNROLLED = 2 };
    for (int depth = 0; depth < DEEPEST_UNROLLED && run(o, PASS_unroll); depth++)
        simplify_thoroughly(o);
    if (run(o, PASS_cap)) tidy(o);
    if (run(o, PASS_rotate)) forward(o);
    run(o, PASS_hoist);
    run(o, PASS_vectorize);
}

static void finish(Optimizer *o) {
    Graph *g = &o->graph;
    bool has_chosen = run(o, PASS_choose);
    if (has_chosen) tidy(o);
    find_loops(g);
    if (g->loops.count > 1) improve_loops(o);
    if (has_chosen || g->loops.count > 1) {
        run(o, PASS_simplify);
        run(o, PASS_sweep);
    }
    run(o, PASS_leap);
    run(o, PASS_lower);
    run(o, PASS_share);
    tidy(o);
    if (!run(o, PASS_sink)) estimate_frequencies(g);
}

/* ---- Entries ---- */

const Prepared *optimizer_prepare(Optimizer *o, const Program *program, SymbolId function) {
    Graph *g = &o->graph;
    const Symbol *symbol = module_symbol(program->module, function);
    o->transcript.length = 0;
    graph_start(g, program, function);
    graph_lift(g, symbol->body->lowerable.end
                      ? ir_lower(symbol->body, &g->scratch, o->lacks, o->machine)
                      : symbol->body);
    end_pass(o, PASS_lift);
    prepare(o);
    graph_order(g);
    graph_start(&o->spare, program, function);
    graph_copy(&o->spare, g);
    Prepared *prepared = arena_allocate(&o->kept, sizeof *prepared);
    summarize(&o->spare, prepared);
    prepared->large_inlinings = g->large_inlinings;
    prepared->graph = graph_kept(&o->spare, &o->kept);
    prepared->inlined = (IrInlined){symbol_label(symbol), symbol->location};
    return prepared;
}

Graph *optimizer_finish(Optimizer *o, const Program *program, SymbolId function) {
    o->transcript.length = 0;
    graph_start(&o->graph, program, function);
    graph_copy(&o->graph, &program->symbols[function].prepared->graph);
    finish(o);
    return &o->graph;
}
