/* Values meet at the iterated dominance frontier of the blocks that define them (Cytron and
 * others). Any other block has the value of the nearest site that dominates it. */
#include "opt/variables.h"

#include <stdlib.h>

typedef struct Frontier {
    BlockId block;
    struct Frontier *next;
} Frontier;

void bind_variable(Graph *g, Ref slot, Ref value, Ref next) {
    const Node *place = node_at(g, slot);
    if (LIKELY(!place->c)) return;
    NodeForm form = form_of(OP_BIND, MACHINE_NONE, value, place->c - 1);
    graph_insert(g, next, with_c(form, place->variable_offset));
}

void variables_start(Variables *v, Graph *g) {
    *v = (Variables){.g = g, .site_of = SCRATCH_ARRAY(g, uint32_t, g->blocks.count)};
    scratch_add(g, &v->sites, {0});
}

void variable_begin(Variables *v, Machine type, Ref slot, BlockId top) {
    v->top = top;
    v->type = type;
    v->slot = slot;
}

static Site *site_at(Variables *v, BlockId block) {
    if (!v->site_of[block]) {
        v->site_of[block] = v->sites.count;
        scratch_add(v->g, &v->sites, {.block = block, .position = block_at(v->g, block)->position});
    }
    return &v->sites.items[v->site_of[block]];
}

void variable_define(Variables *v, BlockId block, Ref value) {
    site_at(v, block)->last = value;
}

/* ---- Where values meet ---- */

/* Inner loops come first. A block in one leads to its header, which can then speak for it. */
static void add_to_frontiers(Variables *v, BlockId from, BlockId merge) {
    Graph *g = v->g;
    for (BlockId end = block_at(g, merge)->dominator; from != end;
         from = block_at(g, from)->dominator) {
        Frontier **first = &v->frontiers[from];
        if (*first && (*first)->block != merge && block_dominates(g, (*first)->block, from))
            first = &v->frontiers[from = (*first)->block];
        if (*first && (*first)->block == merge) return;
        Frontier *added = SCRATCH_ROOM(g, Frontier, 1);
        *added = (Frontier){merge, *first};
        *first = added;
    }
}

static void find_frontiers(Variables *v) {
    Graph *g = v->g;
    v->frontiers = SCRATCH_ARRAY(g, Frontier *, g->blocks.count);
    EACH_BLOCK_BACKWARDS (block, g) {
        VECTOR_EACH (edge, &block_at(g, block)->predecessors)
            add_to_frontiers(v, edge->block, block);
    }
}

static int compare_sites(const void *left, const void *right) {
    return ((const Site *)left)->position < ((const Site *)right)->position ? -1 : 1;
}

static void sort_sites(Variables *v) {
    enum { FEW_SITES = 24 };
    Site *sites = v->sites.items;
    if (v->sites.count > FEW_SITES)
        qsort(sites + 1, v->sites.count - 1, sizeof *sites, compare_sites);
    for (uint32_t i = 2; i < v->sites.count; i++) {
        Site site = sites[i];
        uint32_t at = i;
        for (; sites[at - 1].position > site.position; at--) sites[at] = sites[at - 1];
        sites[at] = site;
    }
    for (uint32_t i = 1; i < v->sites.count; i++) v->site_of[sites[i].block] = i;
}

static void close_sites_before(Variables *v, uint32_t position) {
    while (v->enclosing.count > 1) {
        const Site *site = &v->sites.items[vector_last(&v->enclosing)];
        uint32_t end = site->position + block_at(v->g, site->block)->dominated_count;
        if (end > position) return;
        v->enclosing.count--;
        scratch_add(v->g, &v->reaches, {end, vector_last(&v->enclosing)});
    }
}

static void place_sites(Variables *v) {
    if (!v->frontiers) find_frontiers(v);
    for (uint32_t i = 1; i < v->sites.count; i++) {
        for (const Frontier *f = v->frontiers[v->sites.items[i].block]; f; f = f->next, v->work++)
            if (f->block != v->top && block_dominates(v->g, v->top, f->block))
                site_at(v, f->block)->merges = true;
    }
    sort_sites(v);
    v->enclosing.count = 0;
    for (uint32_t i = 0; i < v->sites.count; i++) {
        close_sites_before(v, v->sites.items[i].position);
        scratch_add(v->g, &v->enclosing, i);
        scratch_add(v->g, &v->reaches, {v->sites.items[i].position, i});
    }
    close_sites_before(v, UINT32_MAX);
}

/* ---- Asking ---- */

static Ref phi_of(Variables *v, Site *site) {
    if (site->phi) return site->phi;
    site->phi = graph_phi(v->g, site->block, v->type);
    scratch_add(v->g, &v->unfilled, site->phi);
    if (v->g->is_debugged)
        bind_variable(v->g, v->slot, site->phi, first_ordinary(v->g, site->block));
    return site->phi;
}

/* Most variables are given a value once, before all their uses. */
static bool has_lone_site_over(const Variables *v, BlockId block) {
    return v->sites.count == 2 && block_dominates(v->g, v->sites.items[1].block, block);
}

Ref variable_at_end(Variables *v, BlockId block) {
    if (has_lone_site_over(v, block)) return v->sites.items[1].last;
    if (!v->reaches.count) place_sites(v);
    const Reach *reach = v->reaches.items;
    uint32_t position = block_at(v->g, block)->position;
    for (uint32_t count = v->reaches.count; count > 1; count -= count / 2)
        if (reach[count / 2].position <= position) reach += count / 2;
    Site *site = &v->sites.items[reach->site];
    if (!reach->site) return graph_undefined(v->g, v->type);
    return site->last ? site->last : phi_of(v, site);
}

Ref variable_at_start(Variables *v, BlockId block) {
    BlockId dominator = block_at(v->g, block)->dominator;
    if (has_lone_site_over(v, dominator)) return v->sites.items[1].last;
    if (!v->reaches.count) place_sites(v);
    Site *site = &v->sites.items[v->site_of[block]];
    return site->merges ? phi_of(v, site) : variable_at_end(v, dominator);
}

void variable_end(Variables *v) {
    Graph *g = v->g;
    while (v->unfilled.count) {
        Ref phi = vector_pop(&v->unfilled);
        v->work += node_at(g, phi)->c;
        VECTOR_EACH (edge, &block_at(g, node_at(g, phi)->block)->predecessors)
            phi_add(g, phi, variable_at_end(v, edge->block));
    }
    while (v->sites.count > 1) v->site_of[vector_pop(&v->sites).block] = 0;
    v->reaches.count = 0;
}
