/* A function's exception table, from its calls that land. */
#include "backend/native/mir/emission.h"
#include "backend/native/mir/selection.h"
#include "debug/exception_table.h"

typedef struct Catcher {
    Mir *mir;
    VECTOR(IrInstruction) landings;
} Catcher;

static bool is_same_landing(const Graph *g, NodeForm left, NodeForm right) {
    return left.b == right.b && left.flags == right.flags &&
           (left.b == 0 || memcmp(&g->clauses.items[left.a], &g->clauses.items[right.a],
                                  left.b * sizeof(IrClause)) == 0);
}

/* Most of a function's landings have one of a few lists of clauses. */
static uint32_t landing_number(Catcher *c, uint32_t block) {
    enum { MOST_SEARCHED = 16 };
    Graph *g = c->mir->g;
    const MirInstruction *first =
        &c->mir->instructions.items[mir_block(c->mir, block)->instructions.first];
    NodeForm landing = form_at(g, (Ref)first->immediate);
    uint32_t count = c->landings.count;
    for (uint32_t at = count - (uint32_t)min_u64(count, MOST_SEARCHED); at < count; at++)
        if (is_same_landing(g, c->landings.items[at], landing)) return at;
    scratch_add(g, &c->landings, landing);
    return c->landings.count - 1;
}

/* The table knows a type by its position. */
static const IrClause *numbered_clauses(Catcher *c) {
    Graph *g = c->mir->g;
    IrClause *clauses = SCRATCH_ARRAY(g, IrClause, g->clauses.count);
    VECTOR_EACH (landing, &c->landings) {
        for (uint32_t at = landing->a; at < landing->a + landing->b; at++) {
            clauses[at] = g->clauses.items[at];
            if (clauses[at].kind != IR_CLAUSE_FILTER)
                clauses[at].type = selector_of(c->mir, clauses[at].type) - 1;
        }
    }
    return clauses;
}

const ExceptionTable *describe_exceptions(const Emission *e, Arena *arena, uint32_t code_size) {
    Mir *mir = e->mir;
    Catcher c = {.mir = mir};
    CallSiteEntry *sites = SCRATCH_ROOM(mir->g, CallSiteEntry, e->call_sites.count);
    for (uint32_t i = 0; i < e->call_sites.count; i++) {
        CoveredSite site = e->call_sites.items[i];
        sites[i] =
            (CallSiteEntry){relaxed_offset(e, site.returns_at),
                            relaxed_offset(e, e->label_offsets[e->destinations[site.landing]]),
                            landing_number(&c, site.landing), !site.follows_uncovered};
    }
    const IrClause *clauses = numbered_clauses(&c);
    Landings landings = {mir->g->personality,     c.landings.items, clauses,
                         mir->caught_types.items, c.landings.count, mir->caught_types.count};
    return exception_table_write(arena, &mir->g->scratch, &landings, sites, e->call_sites.count,
                                 code_size);
}
