/* Gives a load the value that an earlier load, store, copy or fill has shown to be there. It keeps
 * a short list of what memory holds, along the simplifier's walk. */
#include "opt/alias.h"
#include "opt/simplifier.h"

enum { MOST_KNOWN = 32, MOST_MERGED_VALUES = 4, LARGEST_SEARCHED_LOOP = 600 };

typedef enum Contents { HOLDS_VALUE, HOLDS_REPEATED_BYTE, HOLDS_COPY } Contents;

typedef struct Known {
    Access access;
    Ref value;           /* of a copy, its source's address */
    uint8_t contents;    /* Contents */
    bool rests_on_class; /* a write has spared it only for that */
} Known;

typedef struct Knowledge {
    const Known *items;
    uint32_t count;
} Knowledge;

typedef struct Memory {
    Known items[MOST_KNOWN];
    uint32_t count, next_victim;
    bool has_new_phis;
    Knowledge *at_end; /* by block */
} Memory;

void memory_start(Simplifier *s) {
    find_loops(s->g);
    find_private_objects(s->g);
    s->memory = SCRATCH_ROOM(s->g, Memory, 1);
    s->memory->count = s->memory->next_victim = 0;
    s->memory->has_new_phis = false;
    s->memory->at_end = SCRATCH_ARRAY(s->g, Knowledge, s->g->blocks.count);
}

static void remember(Memory *m, Access access, Ref value, Contents contents) {
    uint32_t index = m->count < MOST_KNOWN ? m->count++ : m->next_victim++ % MOST_KNOWN;
    m->items[index] = (Known){access, value, (uint8_t)contents, false};
}

/* ---- Writes ---- */

static Access source_of(const Graph *g, const Known *copy) {
    return access_at(g, copy->value, 0, copy->access.size);
}

static bool survives(const Graph *g, Known *known, const Access *written) {
    if (known->contents == HOLDS_COPY) {
        Access source = source_of(g, known);
        if (written ? may_overlap(source, *written) : !survives_opaque_writes(source)) return false;
    }
    if (!written) return survives_opaque_writes(known->access);
    if (!may_overlap(known->access, *written)) return true;
    known->rests_on_class = true;
    return known->access.base != written->base &&
           are_classes_unrelated(g, known->access.class, written->class);
}

/* NULL stands for a write that names nothing. */
static void forget(const Graph *g, Memory *m, const Access *written) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < m->count; i++)
        if (survives(g, &m->items[i], written)) m->items[count++] = m->items[i];
    m->count = count;
}

static void forget_what_is_written(const Graph *g, Memory *m, Ref ref) {
    if (is_plain_write(node_at(g, ref))) {
        Access written = access_of(g, ref);
        forget(g, m, &written);
    } else if (is_opaque_write(node_at(g, ref))) {
        forget(g, m, NULL);
    }
}

/* ---- Reads ---- */

static const Known *find_covering(const Memory *m, Access access) {
    for (const Known *known = m->items + m->count; known-- > m->items;)
        if (access_covers(known->access, access) &&
            (!known->rests_on_class || known->access.class == access.class))
            return known;
    return NULL;
}

/* Machines have no good way to reach a single byte of a vector. */
static bool is_lane_of(const Graph *g, const Known *known, Access access, Machine type) {
    Machine whole = type_at(g, known->value);
    return known->contents == HOLDS_VALUE && can_be_vector_constant(whole) &&
           machine_lane(whole) == type && access.size > 1 &&
           (access.offset - known->access.offset) % (int32_t)access.size == 0;
}

/* Zero if it cannot be had. */
static Ref value_within(Simplifier *s, Known known, Access access, Machine type) {
    uint32_t offset = (uint32_t)(access.offset - known.access.offset);
    if (known.contents == HOLDS_COPY)
        return make_access(s, with_c(form_of(IR_LOAD, type, known.value, 0), offset), 0);
    if (known.contents == HOLDS_VALUE && type_at(s->g, known.value) == type) return known.value;
    if (is_lane_of(s->g, &known, access, type))
        return make(s, form_of(IR_EXTRACT, type, known.value, offset / access.size));
    if (!is_short_scalar(type) || !is_short_scalar(type_at(s->g, known.value))) return 0;
    if (known.contents == HOLDS_REPEATED_BYTE)
        return constant(s, type, number_at(s->g, known.value) * (UINT64_MAX / UINT8_MAX));
    return type_at(s->g, known.value) == MACHINE_BOOL ? 0 : part_of(s, known.value, offset, type);
}

/* A vector of constants that were stored one by one, which a load would have to wait for. */
static Ref constant_from_lanes(Simplifier *s, Access access, Machine type) {
    uint128 bits = 0;
    for (uint32_t done = 0; done < access.size;) {
        Access byte = access;
        byte.offset += (int32_t)done, byte.size = 1;
        const Known *known = find_covering(s->memory, byte);
        if (!known || known->contents != HOLDS_VALUE || !is_constant(s->g, known->value) ||
            known->access.offset != byte.offset)
            return 0;
        bits |= (uint128)number_at(s->g, known->value) << 8 * done;
        done += known->access.size;
    }
    return vector_constant(s, type, bits & low_bits(8 * access.size));
}

static void pass_load(Simplifier *s, Ref ref) {
    Access access = access_of(s->g, ref);
    const Known *known = find_covering(s->memory, access);
    Machine type = type_at(s->g, ref);
    Ref value = known                          ? value_within(s, *known, access, type)
                : can_be_vector_constant(type) ? constant_from_lanes(s, access, type)
                                               : 0;
    if (value)
        replace_node(s, ref, value);
    else
        remember(s->memory, access, ref, HOLDS_VALUE);
}

static void pass_store(Simplifier *s, Ref ref) {
    Access access = access_of(s->g, ref);
    const Known *known = find_covering(s->memory, access);
    Ref value = node_at(s->g, ref)->b;
    if (known && known->contents == HOLDS_VALUE && known->value == value) {
        remove_node(s, ref);
        return;
    }
    Access written = access;
    if (known && !known->rests_on_class && is_lane_of(s->g, known, access, type_at(s->g, value))) {
        NodeForm whole = form_of(IR_INSERT, type_at(s->g, known->value), known->value, value);
        access = known->access;
        access.class = access.class == written.class ? access.class : 0;
        value = make(s, with_c(whole, (uint32_t)(written.offset - access.offset) / written.size));
    }
    forget(s->g, s->memory, &written);
    remember(s->memory, access, value, HOLDS_VALUE);
}

/* A copy of a copy is taken from the original, which may leave the first one unread. */
static void take_from_original(Simplifier *s, Ref ref, Access to) {
    Graph *g = s->g;
    Access from = source_of_copy(g, ref);
    const Known *known = find_covering(s->memory, from);
    if (!known || known->contents == HOLDS_VALUE) return;
    Ref source = known->value;
    if (known->contents == HOLDS_COPY) {
        if (may_overlap(source_of(g, known), to)) return;
        source = make(s, offset_form(source, (uint64_t)(from.offset - known->access.offset)));
    } else {
        node_at(g, ref)->op = IR_FILL;
    }
    node_at(g, ref)->b = source;
    node_at(g, ref)->flags = 0;
}

static void pass_transfer(Simplifier *s, Ref ref) {
    Graph *g = s->g;
    Access to = access_of(g, ref);
    if (op_at(g, ref) == IR_COPY) take_from_original(s, ref, to);
    forget(g, s->memory, &to);
    NodeForm f = form_at(g, ref);
    if (f.op == IR_FILL && is_constant(g, f.b)) remember(s->memory, to, f.b, HOLDS_REPEATED_BYTE);
    if (f.op == IR_COPY && to.kind == OBJECT_LOCAL && !may_overlap(to, source_of_copy(g, ref)))
        remember(s->memory, to, f.b, HOLDS_COPY);
}

/* One that was made for the block may since have turned out to have only one value. */
static void follow_phis(const Simplifier *s) {
    Memory *m = s->memory;
    for (uint32_t i = 0; UNLIKELY(m->has_new_phis) && i < m->count; i++)
        m->items[i].value = resolved(s->g, m->items[i].value);
    m->has_new_phis = false;
}

void memory_pass_node(Simplifier *s, Ref ref) {
    follow_phis(s);
    const Node *n = node_at(s->g, ref);
    switch (is_volatile(n) ? IR_NOTHING : n->op) {
    case IR_LOAD: pass_load(s, ref); break;
    case IR_STORE: pass_store(s, ref); break;
    case IR_COPY:
    case IR_FILL: pass_transfer(s, ref); break;
    default: forget_what_is_written(s->g, s->memory, ref);
    }
}

/* ---- Blocks ---- */

static const Known *find_like(const Graph *g, Knowledge knowledge, const Known *model) {
    for (const Known *known = knowledge.items; known < knowledge.items + knowledge.count; known++)
        if (known->access.base == model->access.base &&
            known->access.offset == model->access.offset &&
            known->access.size == model->access.size && known->contents == model->contents &&
            known->access.class == model->access.class &&
            type_at(g, known->value) == type_at(g, model->value))
            return known;
    return NULL;
}

static Ref merged_value(Simplifier *s, const Ref *values, uint32_t count) {
    Ref phi = graph_phi(s->g, s->block, type_at(s->g, values[0]));
    for (uint32_t i = 0; i < count; i++) phi_add(s->g, phi, values[i]);
    note_new_node(s, phi);
    s->memory->has_new_phis = true;
    return phi;
}

/* Whether each way in from earlier blocks knows it too, perhaps with a value of its own. */
static bool merge_known(Simplifier *s, Known *known, bool may_differ) {
    const Graph *g = s->g;
    Edges predecessors = block_at(g, s->block)->predecessors;
    Ref values[MOST_MERGED_VALUES];
    bool differs = false;
    for (uint32_t i = 0; i < predecessors.count; i++) {
        if (is_retreat(g, predecessors.items[i].block, s->block)) continue;
        const Known *other = find_like(g, s->memory->at_end[predecessors.items[i].block], known);
        if (!other) return false;
        differs |= other->value != known->value;
        if (differs && (!may_differ || known->contents != HOLDS_VALUE)) return false;
        known->rests_on_class |= other->rests_on_class;
        if (may_differ) values[i] = other->value;
    }
    if (differs) known->value = merged_value(s, values, predecessors.count);
    return true;
}

static void forget_what_loop_writes(Simplifier *s, const Loop *loop) {
    const Graph *g = s->g;
    uint32_t budget = LARGEST_SEARCHED_LOOP;
    EACH_BLOCK_OF (block, g, loop) {
        EACH_NODE (ref, g, block) {
            if (budget-- == 0) s->memory->count = 0;
            if (s->memory->count == 0) return;
            forget_what_is_written(g, s->memory, ref);
        }
    }
}

static bool is_entered_from_aside(const Graph *g, BlockId block) {
    VECTOR_EACH (edge, &block_at(g, block)->predecessors) {
        if (is_retreat(g, edge->block, block) && !block_dominates(g, block, edge->block))
            return true;
    }
    return false;
}

void memory_enter_block(Simplifier *s) {
    const Graph *g = s->g;
    Memory *m = s->memory;
    Edges predecessors = block_at(g, s->block)->predecessors;
    m->count = 0;
    if (predecessors.count == 0 || is_entered_from_aside(g, s->block)) return;
    const Edge *first = predecessors.items;
    while (is_retreat(g, first->block, s->block)) first++;
    Knowledge earlier = m->at_end[first->block];
    bool loops = is_header(g, s->block);
    for (uint32_t i = 0; i < earlier.count; i++) {
        m->items[m->count] = earlier.items[i];
        m->count +=
            predecessors.count == 1 ||
            merge_known(s, &m->items[m->count], !loops && predecessors.count <= MOST_MERGED_VALUES);
    }
    if (loops) forget_what_loop_writes(s, &g->loops.items[block_at(g, s->block)->loop]);
}

void memory_leave_block(Simplifier *s) {
    Memory *m = s->memory;
    if (m->count == 0 || block_at(s->g, s->block)->successors.count == 0) return;
    follow_phis(s);
    m->at_end[s->block] =
        (Knowledge){arena_copy(&s->g->scratch, m->items, m->count * sizeof(Known)), m->count};
}
