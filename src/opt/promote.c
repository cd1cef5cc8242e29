/* Makes SSA values of the slots that are only loaded and stored. */
#include "opt/passes.h"
#include "opt/slots.h"
#include "opt/variables.h"

/* ---- The survey ---- */

/* The bytes that the node touches through operand `index`; false if it does more than that. */
static bool is_plain_use(const Graph *g, const Node *user, uint32_t index, uint64_t *size) {
    switch (user->op) {
    case IR_LOAD:
    case IR_STORE: *size = type_size(user->type); return index == 0 && !is_volatile(user);
    case IR_COPY:
    case IR_FILL:
        *size = number_at(g, resolved(g, user->c));
        return is_constant(g, resolved(g, user->c)) && !is_volatile(user);
    case IR_SLOT_BEGIN:
    case IR_SLOT_END: *size = 0; return true;
    default: return false;
    }
}

static void note_use(SlotSurvey *s, Ref ref, uint32_t index, SlotPlace place) {
    Graph *g = s->g;
    const Node *user = node_at(g, ref);
    SlotUses *slot = &s->slots[slot_number(g, place.slot)];
    if (user->op == IR_OFFSET && place_in_slot(g, ref).slot) return;
    if (user->op == IR_LOAD || user->op == IR_STORE) place.offset += (uint64_t)(int32_t)user->c;
    uint64_t size, room = node_at(g, place.slot)->b;
    if (slot->is_held || !is_plain_use(g, user, index, &size) || size > room ||
        place.offset > room - size) {
        slot->is_held = true;
        return;
    }
    if (user->op != IR_SLOT_BEGIN && user->op != IR_SLOT_END) {
        if (!slot->type) slot->type = user->type;
        slot->is_aggregate |= place.offset != 0 || !user->type || user->type != slot->type;
    }
    scratch_add(g, &s->uses, {ref, (uint32_t)place.offset, (uint32_t)size, 0});
    *(slot->last ? &s->uses.items[slot->last].next : &slot->first) = s->uses.count - 1;
    slot->last = s->uses.count - 1;
}

static void survey_node(SlotSurvey *s, Ref ref) {
    Graph *g = s->g;
    Refs operands = operands_of(g, ref);
    for (uint32_t i = 0; i < operands.count; i++) {
        Ref operand = operands.items[i] = resolved(g, operands.items[i]);
        if (op_at(g, operand) != IR_SLOT && op_at(g, operand) != IR_OFFSET) continue;
        SlotPlace place = place_in_slot(g, operand);
        if (place.slot) note_use(s, ref, i, place);
    }
}

/* A phi may use an offset that comes later, so phis are seen last. */
static SlotSurvey survey_slots(Graph *g) {
    SlotSurvey s = {g, SCRATCH_ARRAY(g, SlotUses, g->slots.count), g->slots.count, {0}};
    scratch_add(g, &s.uses, {0});
    for (uint32_t i = 0; i < g->slots.count; i++) {
        node_at(g, g->slots.items[i])->previous = i;
        s.slots[i].is_held = node_at(g, g->slots.items[i])->flags & SLOT_IS_RECORD;
    }
    EACH_BLOCK (block, g) {
        EACH_NODE (ref, g, block)
            if (op_at(g, ref) != OP_PHI && op_at(g, ref) != OP_BIND) survey_node(&s, ref);
    }
    EACH_BLOCK (block, g) {
        EACH_PHI (phi, g, block) survey_node(&s, phi);
    }
    return s;
}

/* ---- Promotion ---- */

/* Leaves only the loads that come before any store in their blocks. */
static bool promote_within_blocks(const SlotSurvey *s, Variables *v, uint32_t number) {
    Graph *g = s->g;
    BlockId block = 0;
    Ref value = 0;
    bool is_done = true;
    EACH_USE (use, s, number) {
        Node user = *node_at(g, use->node);
        if (user.block != block) value = 0;
        block = user.block;
        if (user.op == IR_LOAD) {
            if (value) graph_replace(g, use->node, value);
            is_done &= value != 0;
            continue;
        }
        if (v->type && user.op != IR_SLOT_END) {
            value = user.op == IR_STORE ? user.b : graph_undefined(g, v->type);
            variable_define(v, block, value);
            bind_variable(g, v->slot, value, use->node);
        }
        graph_remove(g, use->node);
    }
    return is_done;
}

static BlockId block_of_use(const SlotSurvey *s, uint32_t use) {
    return node_at(s->g, s->uses.items[use].node)->block;
}

/* One that writes the slot before any other use can run, or zero. */
static BlockId block_over_uses(const SlotSurvey *s, const SlotUses *slot) {
    uint32_t op = op_at(s->g, s->uses.items[slot->first].node);
    BlockId first = block_of_use(s, slot->first);
    bool is_over = block_dominates(s->g, first, block_of_use(s, slot->last));
    return is_over && (op == IR_STORE || op == IR_SLOT_BEGIN) ? first : 0;
}

/* Many variables that meet at a block with many ways in would take the product of the two. */
static bool can_afford(const SlotSurvey *s, const Variables *v, const SlotUses *slot) {
    enum { USUAL_BUDGET = 300000, BUDGET_PER_USE = 16 };
    return v->work < USUAL_BUDGET + (uint64_t)BUDGET_PER_USE * s->uses.count ||
           block_over_uses(s, slot) == block_of_use(s, slot->last);
}

static void promote_slot(const SlotSurvey *s, Variables *v, uint32_t number) {
    Graph *g = s->g;
    variable_begin(v, s->slots[number].type, g->slots.items[number],
                   block_over_uses(s, &s->slots[number]));
    if (!promote_within_blocks(s, v, number)) {
        EACH_USE (use, s, number) {
            if (op_at(g, use->node) != IR_LOAD) continue;
            graph_replace(g, use->node, variable_at_start(v, node_at(g, use->node)->block));
        }
    }
    variable_end(v);
}

bool pass_promote(Graph *g) {
    if (g->slots.count == 0) return false;
    graph_order(g);
    SlotSurvey survey = survey_slots(g);
    bool has_changed = split_aggregates(&survey);
    if (has_changed) survey = survey_slots(g);
    Variables variables;
    variables_start(&variables, g);
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < survey.slot_count; i++) {
        if (survey.slots[i].is_held || survey.slots[i].is_aggregate) {
            g->slots.items[kept_count++] = g->slots.items[i];
        } else if (survey.slots[i].first && !can_afford(&survey, &variables, &survey.slots[i])) {
            node_at(g, g->slots.items[i])->c = 0; /* it may be only a piece of its variable */
            g->slots.items[kept_count++] = g->slots.items[i];
        } else if (survey.slots[i].first) {
            promote_slot(&survey, &variables, i);
            has_changed = true;
        }
    }
    g->slots.count = kept_count;
    return has_changed;
}
