/* The part of selection that knows no machine: the order of blocks, values, phis and the walk. */
#include "backend/native/mir/selection.h"

#include "backend/native/allocator.h"
#include "debug/exception_table.h"

/* ---- Values ---- */

ValueId temporary_of(Selection *s, Machine type) {
    return mir_new_value(s->mir, class_of(type), (uint32_t)align_up(home_size(type), 8));
}

ValueId recipe_value(Selection *s, ValueClass class, RecipeKind recipe, uint32_t target,
                     uint64_t number) {
    ValueId id = mir_new_value(s->mir, class, class == CLASS_GENERAL ? 8 : 16);
    MirValue *value = mir_value(s->mir, id);
    value->recipe = (uint8_t)recipe;
    value->target = target;
    value->number = number;
    return id;
}

ValueId constant_value(Selection *s, Machine type, uint128 bits) {
    ValueClass class = class_of(type);
    if (class == CLASS_GENERAL || (class == CLASS_FLOAT && bits == 0))
        return recipe_value(s, class, RECIPE_CONSTANT, 0, (uint64_t)bits);
    uint32_t size = is_short_scalar(type) ? type_size(type) : 16;
    return recipe_value(s, class, RECIPE_LITERAL, mir_literal(s->mir, bits, size), 0);
}

ValueId number_value(Selection *s, uint64_t number) {
    ValueId *known = &s->numbers[number % COUNT_OF(s->numbers)];
    if (!*known || mir_value(s->mir, *known)->number != number)
        *known = recipe_value(s, CLASS_GENERAL, RECIPE_CONSTANT, 0, number);
    return *known;
}

ValueId address_value(Selection *s, Ref base, int64_t offset) {
    enum { FARTHEST = 1 << 24 };
    const Node *n = node_at(s->g, base);
    if (offset <= -FARTHEST || offset >= FARTHEST) return 0;
    if (n->op == IR_SLOT)
        return recipe_value(s, CLASS_GENERAL, RECIPE_SLOT, s->slot_of[base], (uint64_t)offset);
    if (n->op != IR_SYMBOL) return 0;
    SymbolId near = s->g->program->symbols[n->a].near;
    if (near) return recipe_value(s, CLASS_GENERAL, RECIPE_NEAR, near, (uint64_t)offset);
    return offset ? 0 : recipe_value(s, CLASS_GENERAL, RECIPE_FAR, n->a, 0);
}

/* Zero if it has none. */
static ValueId recipe_for(Selection *s, Ref ref) {
    const Node *n = node_at(s->g, ref);
    switch (n->op) {
    case IR_CONSTANT: return constant_value(s, n->type, ir_number(&n->form));
    case IR_WIDE: return constant_value(s, n->type, s->g->wides.items[n->a]);
    case IR_SLOT:
    case IR_SYMBOL: return address_value(s, ref, 0);
    case IR_OFFSET: return address_value(s, n->a, (int64_t)ir_number(&n->form));
    case OP_TABLE:
        vector_add(s->mir->heap, &s->mir->literals,
                   {0, n->b * sizeof(uint128), &s->g->wides.items[n->a]});
        return recipe_value(s, CLASS_GENERAL, RECIPE_TABLE, s->mir->literals.count - 1, 0);
    case IR_TYPE_SELECTOR: return constant_value(s, n->type, selector_of(s->mir, n->a));
    case IR_SPLAT:
        if (!is_constant(s->g, n->a) || class_of(n->type) != CLASS_FLOAT) return 0;
        return constant_value(s, n->type,
                              in_each_lane(number_at(s->g, n->a), type_size(type_at(s->g, n->a))));
    default: return 0;
    }
}

bool is_zero_extended(const Selection *s, Ref ref) {
    uint32_t op = op_at(s->g, ref);
    if (op == OP_PHI) return !s->has_dirty_top[ref];
    return op == IR_CONSTANT ||
           (op == IR_ZERO_EXTEND && is_word(type_at(s->g, node_at(s->g, ref)->a))) ||
           s->mir->machine->extends_with_zeros(s->g, ref);
}

/* Whether its operand's register or home already holds it. */
static bool is_another_name(const Selection *s, const Node *n) {
    if (n->op == IR_FREEZE) return true;
    if (n->op == IR_ZERO_EXTEND) return is_word(n->type) && is_zero_extended(s, n->a);
    if (n->op == IR_TRUNCATE) return is_word(type_at(s->g, n->a));
    return (n->op == IR_BIT_CAST || n->op == OP_REINTERPRET) &&
           class_of(n->type) == class_of(type_at(s->g, n->a));
}

ValueId new_value_for(Selection *s, Ref ref) {
    Ref named = ref;
    while (!s->value_of[named] && is_another_name(s, node_at(s->g, named)))
        named = node_at(s->g, named)->a;
    ValueId value = s->value_of[named] ? s->value_of[named] : recipe_for(s, named);
    if (!value) {
        value = temporary_of(s, type_at(s->g, named));
        mir_value(s->mir, value)->node = named;
        mir_value(s->mir, value)->is_narrow =
            is_word(type_at(s->g, named)) && type_size(type_at(s->g, named)) <= 4;
        if (op_at(s->g, named) == OP_UNDEFINED) mir_value(s->mir, value)->recipe = RECIPE_UNDEFINED;
    }
    for (; ref != named; ref = node_at(s->g, ref)->a) s->value_of[ref] = value;
    return s->value_of[named] = value;
}

void add_copy(Selection *s, ValueId to, ValueId from) {
    add_instruction(s, (MirInstruction){.kind = MIR_COPY});
    add_operand(s, mir_value(s->mir, to)->class == CLASS_MEMORY ? ROLE_DEFINE_HOME : ROLE_DEFINE,
                to);
    add_operand(s, ROLE_USE_ANYWHERE, from);
}

ValueId value_with_home(Selection *s, Ref ref) {
    ValueId value = value_of(s, ref);
    if (!mir_value(s->mir, value)->recipe) return value;
    ValueId copy = temporary_of(s, type_at(s->g, ref));
    add_copy(s, copy, value);
    return copy;
}

ValueId value_in_class(Selection *s, ValueId value, ValueClass class) {
    if (mir_value(s->mir, value)->class == class) return value;
    ValueId copy = mir_new_value(s->mir, class, 8);
    add_instruction(s, (MirInstruction){.kind = MIR_COPY});
    add_operand(s, ROLE_DEFINE, copy);
    add_operand(s, ROLE_USE, value);
    return copy;
}

MirInstruction *add_instruction(Selection *s, MirInstruction in) {
    in.first_operand = s->mir->operands.count;
    if (s->g->is_debugged) in.source = s->g->source_of.items[s->at];
    if (in.clobbers) in.traits |= MIR_IS_CONSTRAINED;
    s->mir->has_calls |= in.traits & MIR_CALLS;
    vector_add(s->mir->heap, &s->mir->instructions, in);
    return latest_instruction(s);
}

void add_fixed(Selection *s, Role role, ValueId value, Register reg) {
    MirInstruction *in = latest_instruction(s);
    vector_add(s->mir->heap, &s->mir->operands, {value, (uint8_t)role, (uint8_t)reg, false, 0});
    in->operand_count++;
    if (role == ROLE_USE_FIXED || role == ROLE_DEFINE_FIXED) in->traits |= MIR_IS_CONSTRAINED;
}

void add_place(Selection *s, MirPlace place) {
    latest_instruction(s)->address = place.address;
    if (place.first) add_operand(s, place.role, place.first);
    if (place.second) add_operand(s, ROLE_USE, place.second);
}

uint32_t add_slot(Selection *s, MirSlot slot) {
    vector_add(s->mir->heap, &s->mir->slots, slot);
    return s->mir->slots.count - 1;
}

uint32_t selector_of(Mir *mir, SymbolId type) {
    uint32_t index = 0;
    while (index < mir->caught_types.count && mir->caught_types.items[index] != type) index++;
    if (index == mir->caught_types.count) vector_add(mir->heap, &mir->caught_types, type);
    return exception_selector(index);
}

/* ---- Before the walk ---- */

static void survey_block(Selection *s, BlockId block) {
    uint32_t writes = 0;
    EACH_NODE (ref, s->g, block) {
        const Node *n = node_at(s->g, ref);
        s->writes_before[ref] = writes;
        writes += (node_traits(n) & (IR_WRITES | IR_ORDERED)) != 0;
        s->mir->returns_twice |= n->op == IR_CALL && n->flags & CALL_RETURNS_TWICE;
    }
}

/* Phis are presumed clean. If a few rounds do not settle that, none is. */
static void find_dirty_tops(Selection *s) {
    enum { MOST_ROUNDS = 4 };
    bool has_changed = true;
    for (int round = 0; has_changed; round++) {
        has_changed = false;
        EACH_BLOCK (block, s->g) {
            EACH_PHI (phi, s->g, block) {
                if (s->has_dirty_top[phi] || type_size(type_at(s->g, phi)) >= 8) continue;
                Refs values = operands_of(s->g, phi);
                uint32_t clean = 0;
                while (round < MOST_ROUNDS && clean < values.count &&
                       is_zero_extended(s, values.items[clean]))
                    clean++;
                has_changed |= s->has_dirty_top[phi] = clean < values.count;
            }
        }
    }
}

/* ---- Blocks ---- */

static float bounded(float frequency) {
    return frequency < 1e-4F ? 1e-4F : frequency > 1e6F ? 1e6F : frequency;
}

/* A loop is taken to be the blocks that are as cold as its header. */
static void note_loops(const Selection *s, const uint32_t *index_of, BlockId id) {
    const Graph *g = s->g;
    MirBlock *block = mir_block(s->mir, index_of[id]);
    const Loop *loop = &g->loops.items[block_at(g, id)->loop];
    if (loop->header && block_at(g, loop->header)->is_cold == block->is_cold)
        block->loop = index_of[loop->header];
    if (block->loop) mir_block(s->mir, block->loop)->loop_end = index_of[id] + 1;
    if (id != loop->header) return;
    BlockId outer = g->loops.items[loop->parent].header;
    block->has_inner_loops = loop->has_children;
    if (outer && block_at(g, outer)->is_cold == block->is_cold) block->outer_loop = index_of[outer];
}

static BlockId *order_blocks(Selection *s) {
    Graph *g = s->g;
    Mir *mir = s->mir;
    BlockId *order = MIR_ARRAY(mir, BlockId, g->order.count);
    uint32_t *index_of = MIR_ARRAY(mir, uint32_t, g->blocks.count), count = 0;
    for (int is_cold = 0; is_cold < 2; is_cold++) {
        VECTOR_EACH (id, &g->nested)
            if (block_at(g, *id)->is_cold == is_cold) order[index_of[*id] = count++] = *id;
    }
    vector_set_count(mir->heap, &mir->blocks, mir->graph_block_count = count);
    for (uint32_t index = 0; index < count; index++) {
        const BasicBlock *from = block_at(g, order[index]);
        MirBlock *block = mir_block(mir, index);
        *block = (MirBlock){.predecessors = from->predecessors,
                            .successors = from->successors,
                            .frequency = bounded(from->frequency),
                            .is_cold = from->is_cold};
        block->predecessors.items = arena_copy(&g->arena, from->predecessors.items,
                                               from->predecessors.count * sizeof(Edge));
        block->successors.items =
            arena_copy(&g->arena, from->successors.items, from->successors.count * sizeof(Edge));
        VECTOR_EACH (edge, &block->predecessors) edge->block = index_of[edge->block];
        VECTOR_EACH (edge, &block->successors) edge->block = index_of[edge->block];
        note_loops(s, index_of, order[index]);
    }
    for (MirBlock *header = mir_block(mir, count); header-- > mir->blocks.items;) {
        uint32_t *outer_end = &mir_block(mir, header->outer_loop)->loop_end;
        if (header->outer_loop && header->loop_end > *outer_end) *outer_end = header->loop_end;
    }
    return order;
}

static void select_phis(Selection *s, BlockId id, MirBlock *block) {
    EACH_PHI (phi, s->g, id) block->phi_count++;
    if (block->phi_count == 0) return;
    MirPhi *next = block->phis = MIR_ARRAY(s->mir, MirPhi, block->phi_count);
    EACH_PHI (phi, s->g, id) {
        Refs values = operands_of(s->g, phi);
        *next = (MirPhi){value_of(s, phi), NO_REGISTER, MIR_ARRAY(s->mir, ValueId, values.count)};
        for (uint32_t i = 0; i < values.count; i++)
            next->arguments[i] = value_of(s, values.items[i]);
        next++;
    }
}

/* ---- The walk ---- */

static void reverse_from(Mir *mir, uint32_t first) {
    for (uint32_t last = mir->instructions.count; first + 1 < last--; first++) {
        MirInstruction held = mir->instructions.items[first];
        mir->instructions.items[first] = mir->instructions.items[last];
        mir->instructions.items[last] = held;
    }
}

bool makes_instructions(const Selection *s, Ref ref) {
    const Node *n = node_at(s->g, ref);
    if (n->op == IR_RESULT || n->op == IR_SELECTOR || n->op == IR_OVERFLOWED || n->op == OP_PHI)
        return false;
    if (op_has(n->op, IR_HINT)) return n->op == OP_BIND;
    if (has_effect(n) || n->op == IR_CALL || is_overflow_op(n->op)) return true;
    return is_needed(s, ref) && mir_value(s->mir, s->value_of[ref])->node == ref;
}

static void select_node(Selection *s, Ref ref) {
    s->at = ref;
    if (!select_common(s, ref) && !s->mir->machine->select(s, ref)) select_borrowed(s, ref);
}

/* Each node's instructions are reversed, and in the end the whole. */
static void select_block(Selection *s, BlockId id, MirBlock *block) {
    Mir *mir = s->mir;
    block->instructions.end = mir->instructions.count;
    EACH_NODE_BACKWARDS (ref, s->g, id) {
        if (!makes_instructions(s, ref)) continue;
        uint32_t first = mir->instructions.count;
        select_node(s, ref);
        reverse_from(mir, first);
    }
    if (id == ENTRY_BLOCK) {
        uint32_t first = mir->instructions.count;
        s->at = 0;
        pass_parameters(s);
        reverse_from(mir, first);
    }
    block->instructions.first = mir->instructions.count;
}

/* A debugger's variable asks for no value, so it learns only now whether there is one. */
static void find_bound_values(const Selection *s) {
    VECTOR_EACH (in, &s->mir->instructions) {
        if (in->kind != MIR_BIND) continue;
        Ref value = node_at(s->g, (Ref)in->immediate)->a;
        while (!is_needed(s, value) && is_another_name(s, node_at(s->g, value)))
            value = node_at(s->g, value)->a;
        in->opcode = s->value_of[value];
    }
}

void mir_select(Mir *mir, Compiler *quick) {
    Graph *g = mir->g;
    uint32_t count = g->nodes.count;
    Selection s = {mir,
                   g,
                   quick,
                   0,
                   MIR_ARRAY(mir, ValueId, count),
                   SCRATCH_ROOM(g, uint32_t, count),
                   MIR_ARRAY(mir, uint32_t, count),
                   SCRATCH_ARRAY(g, bool, count),
                   .zeros = 0};
    EACH_BLOCK (block, g) survey_block(&s, block);
    find_dirty_tops(&s);
    share_slots(&s);
    mir->slot_of = s.slot_of;
    const BlockId *order = order_blocks(&s);
    for (uint32_t index = 0; index < mir->blocks.count; index++)
        select_phis(&s, order[index], mir_block(mir, index));
    for (uint32_t index = mir->blocks.count; index-- > 0;)
        select_block(&s, order[index], mir_block(mir, index));
    reverse_from(mir, 0);
    VECTOR_EACH (block, &mir->blocks) {
        block->instructions = (Span){mir->instructions.count - block->instructions.first,
                                     mir->instructions.count - block->instructions.end};
    }
    if (mir->machine->combine) mir->machine->combine(mir);
    if (g->is_debugged) find_bound_values(&s);
    vector_add(mir->heap, &mir->instructions, {0});
}
