/* Builds the search of ir/search.h out of blocks. Each of the switch's edges first gets a block of
 * its own, so that the search need know nothing of phis. */
#include "ir/search.h"
#include "opt/lower.h"

enum { MOST_TESTED_TARGETS = 2 };

typedef struct Lowering {
    IrSearch search;
    Graph *g;
    Ref value;
    const BlockId *targets; /* by the switch's successor */
    bool has_default;       /* that can be reached */
    BlockId *block;         /* the one at hand, which has no terminator yet */
} Lowering;

static Ref append(const Lowering *l, NodeForm form) {
    return graph_append(l->g, *l->block, form);
}

static Ref distance_from(const Lowering *l, uint128 first) {
    return first ? append_with_number(l->g, *l->block, IR_ADD, l->value, -first) : l->value;
}

/* Goes there if the comparison holds, and otherwise on in a new block. */
static void leave_if(const Lowering *l, IrPredicate predicate, Ref value, uint128 bits,
                     BlockId target) {
    Ref condition = append(l, compare_form(predicate, value, number_like(l->g, value, bits)));
    append(l, form_of(IR_BRANCH, MACHINE_NONE, condition, 0));
    BlockId next = graph_block(l->g);
    graph_add_edge(l->g, *l->block, target);
    graph_add_edge(l->g, *l->block, next);
    *l->block = next;
}

static void compare_each(const IrSearch *search, IrCases cases) {
    const Lowering *l = (const Lowering *)search;
    uint32_t tested = cases.count - (!l->has_default && cases.count > 0);
    for (const IrCase *one = cases.first; one < cases.first + tested; one++) {
        if (one->first == one->last)
            leave_if(l, IR_EQ, l->value, one->first, l->targets[one->block]);
        else
            leave_if(l, IR_UNSIGNED_LE, distance_from(l, one->first), one->last - one->first,
                     l->targets[one->block]);
    }
    graph_jump(l->g, *l->block, l->targets[tested < cases.count ? cases.first[tested].block : 0]);
}

static void split(const IrSearch *search, IrCases below, IrCases above) {
    const Lowering *l = (const Lowering *)search;
    BlockId upper = graph_block(l->g);
    leave_if(l, IR_UNSIGNED_GE, l->value, above.first->first, upper);
    ir_search(search, below);
    *l->block = upper;
    ir_search(search, above);
}

/* ---- Tables ---- */

/* A few targets are told apart by a bit for each value. */
static bool try_testing_bits(const Lowering *l, IrCases cases, Ref index, uint64_t start) {
    uint32_t targets[MOST_TESTED_TARGETS], count = 0;
    uint64_t masks[MOST_TESTED_TARGETS] = {0};
    if (cases.first[cases.count - 1].last - start >= 64) return false;
    for (const IrCase *one = cases.first; one < cases.first + cases.count; one++) {
        uint32_t at = 0;
        while (at < count && targets[at] != one->block) at++;
        if (at == MOST_TESTED_TARGETS) return false;
        if (at == count) targets[count++] = one->block;
        masks[at] |= (uint64_t)low_bits((uint32_t)(one->last - one->first) + 1)
                     << (one->first - start);
    }
    for (uint32_t i = 0; i < count; i++) {
        Ref bits = append(
            l, form_of(IR_SHR_UNSIGNED, MACHINE_I64, number_like(l->g, index, masks[i]), index));
        leave_if(l, IR_NE, append_with_number(l->g, *l->block, IR_AND, bits, 1), 0,
                 l->targets[targets[i]]);
    }
    graph_jump(l->g, *l->block, l->targets[0]);
    return true;
}

static void jump_through_table(const Lowering *l, IrCases cases, Ref index, uint64_t start) {
    Graph *g = l->g;
    uint32_t first = g->cases.count;
    graph_add_edge(g, *l->block, l->targets[0]);
    for (const IrCase *one = cases.first; one < cases.first + cases.count; one++) {
        const BasicBlock *target = block_at(g, l->targets[one->block]);
        if (!target->predecessors.count || vector_last(&target->predecessors).block != *l->block)
            graph_add_edge(g, *l->block, l->targets[one->block]);
        uint32_t successor = vector_last(&block_at(g, l->targets[one->block])->predecessors).index;
        vector_add(g->heap, &g->cases, {one->first - start, one->last - start, successor});
    }
    append(l, flagged(with_c(form_of(IR_SWITCH, MACHINE_NONE, index, first), cases.count),
                      SWITCH_IS_TABLE));
}

/* ---- Tables of constants, for cases that only give phis their values ---- */

enum { MOST_LOOKUPS = 3, LONGEST_LOOKUP = 1024 };

/* By each entry's index: the edge that it takes into their one block. */
typedef struct Lookup {
    BlockId merge;
    uint32_t *edges, count;
} Lookup;

static bool find_entries(const Lowering *l, IrCases cases, uint64_t start, Lookup *lookup) {
    const IrCase *next = cases.first;
    for (uint32_t i = 0; i < lookup->count; i++) {
        if (start + i > next->last) next++;
        bool is_case = start + i >= next->first || !l->has_default;
        Edge edge = *block_at(l->g, l->targets[is_case ? next->block : 0])->successors.items;
        if (i > 0 && edge.block != lookup->merge) return false;
        lookup->merge = edge.block;
        lookup->edges[i] = edge.index;
    }
    return true;
}

/* The size of an entry for it; zero if all are the same value, and too large if it can have none.
 */
static uint32_t entry_size(const Graph *g, const Lookup *lookup, Ref phi) {
    bool differ = false, are_constants = true;
    uint64_t bits = 0;
    for (uint32_t i = 0; i < lookup->count; i++) {
        Ref value = list_of(g, phi)[lookup->edges[i]];
        differ |= value != list_of(g, phi)[lookup->edges[0]];
        are_constants &= is_constant(g, value);
        bits |= number_at(g, value);
    }
    if (!differ || !are_constants) return differ ? UINT32_MAX : 0;
    return machine_is_integer(type_at(g, phi)) && bits <= UINT8_MAX ? 1
                                                                    : type_size(type_at(g, phi));
}

static Ref look_up(const Lowering *l, const Lookup *lookup, Ref phi, Ref index) {
    Graph *g = l->g;
    Machine type = type_at(g, phi);
    uint32_t size = entry_size(g, lookup, phi), first = g->wides.count;
    if (size == 0) return list_of(g, phi)[lookup->edges[0]];
    for (uint32_t i = 0; i < lookup->count; i++) {
        uint32_t offset = i * size % sizeof(uint128);
        if (offset == 0) vector_add(g->heap, &g->wides, 0);
        vector_last(&g->wides) |= (uint128)number_at(g, list_of(g, phi)[lookup->edges[i]])
                                  << 8 * offset;
    }
    Ref address = append(l, form_of(OP_TABLE, MACHINE_POINTER, first, g->wides.count - first));
    address = append(l, with_c(form_of(IR_INDEX, MACHINE_POINTER, address, index), size));
    if (size == type_size(type)) return append(l, form_of(IR_LOAD, type, address, 0));
    return append(
        l, form_of(IR_ZERO_EXTEND, type, append(l, form_of(IR_LOAD, MACHINE_I8, address, 0)), 0));
}

static bool try_looking_up(const Lowering *l, IrCases cases, Ref index, uint64_t start) {
    Graph *g = l->g;
    uint64_t count = (uint64_t)cases.first[cases.count - 1].last - start + 1;
    if (count > LONGEST_LOOKUP) return false;
    Lookup lookup = {0, SCRATCH_ROOM(g, uint32_t, count), (uint32_t)count};
    if (!find_entries(l, cases, start, &lookup)) return false;
    uint32_t table_count = 0;
    EACH_PHI (phi, g, lookup.merge) {
        uint32_t size = entry_size(g, &lookup, phi);
        table_count += size != 0;
        if (size == UINT32_MAX || table_count > MOST_LOOKUPS) return false;
    }
    EACH_PHI (phi, g, lookup.merge) phi_add(g, phi, look_up(l, &lookup, phi, index));
    graph_jump(g, *l->block, lookup.merge);
    return true;
}

/* The most that a word can be, by its look. */
static uint64_t highest_of(const Graph *g, Ref ref) {
    NodeForm f = form_at(g, ref);
    if (f.op == IR_AND && is_constant(g, f.b)) return number_at(g, f.b);
    return type_mask(f.op == IR_ZERO_EXTEND ? type_at(g, f.a) : f.type);
}

/* A few idle entries save a subtraction. */
static void table(const IrSearch *search, IrCases cases, uint32_t entry_count) {
    enum { MOST_IDLE_ENTRIES = 4 };
    const Lowering *l = (const Lowering *)search;
    uint64_t first = (uint64_t)cases.first->first, start = first <= MOST_IDLE_ENTRIES ? 0 : first;
    uint64_t highest = first - start + entry_count - 1;
    Ref index = distance_from(l, start);
    if (l->has_default && highest < highest_of(l->g, index))
        leave_if(l, IR_UNSIGNED_GT, index, highest, l->targets[0]);
    if (type_at(l->g, index) != MACHINE_I64)
        index = append(l, form_of(IR_ZERO_EXTEND, MACHINE_I64, index, 0));
    if (!try_looking_up(l, cases, index, start) && !try_testing_bits(l, cases, index, start))
        jump_through_table(l, cases, index, start);
}

/* ---- The switch ---- */

/* Edges that are alike share a block, and neighbouring cases that share one become a range. */
static IrCases merged_cases(const Lowering *l, NodeForm choice, const uint32_t *meant) {
    IrCase *cases = SCRATCH_ROOM(l->g, IrCase, choice.c), *end = cases;
    for (uint32_t i = 0; i < choice.c; i++) {
        IrCase one = l->g->cases.items[choice.b + i];
        one.block = meant[one.block];
        if (end > cases && end[-1].block == one.block && end[-1].last + 1 == one.first)
            end[-1].last = one.last;
        else if (one.block)
            *end++ = one;
    }
    return (IrCases){cases, (uint32_t)(end - cases)};
}

/* The loops will be found again, so each target keeps its first edge in place of its loop. */
static const uint32_t *find_alike_edges(Graph *g, BlockId block) {
    Edges successors = block_at(g, block)->successors;
    uint32_t *meant = SCRATCH_ROOM(g, uint32_t, successors.count);
    for (uint32_t i = 0; i < successors.count; i++)
        block_at(g, successors.items[i].block)->loop = UINT32_MAX;
    for (uint32_t i = 0; i < successors.count; i++) {
        uint32_t *first = &block_at(g, successors.items[i].block)->loop;
        if (*first == UINT32_MAX) *first = i;
        meant[i] = are_edges_alike(g, successors.items[*first], successors.items[i]) ? *first : i;
    }
    return meant;
}

void lower_switch(Graph *g, BlockId block) {
    Ref ref = block_at(g, block)->last;
    NodeForm choice = form_at(g, ref);
    uint32_t count = block_at(g, block)->successors.count;
    bool has_default = op_at(g, first_ordinary(g, successor_of(g, block, 0))) != IR_UNREACHABLE;
    const uint32_t *meant = find_alike_edges(g, block);
    BlockId *targets = SCRATCH_ROOM(g, BlockId, count);
    for (uint32_t i = 0; i < count; i++) targets[i] = graph_split_edge(g, block, i);
    graph_drop_successors(g, block);
    graph_follow_source(g, ref);
    graph_remove(g, ref);
    bool is_wide = type_at(g, choice.a) == MACHINE_I128;
    Lowering l = {
        {compare_each, split, is_wide ? NULL : table}, g, choice.a, targets, has_default, &block};
    ir_search(&l.search, merged_cases(&l, choice, meant));
}
