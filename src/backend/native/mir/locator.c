/* A piece of a variable is bound to a value from a MIR_BIND on, and at the start of a block if each
 * way in agrees. The checker's trace tells where that value is. So a variable is shown only where
 * both are certain. */
#include "backend/native/mir/locator.h"

#include "backend/native/mir/allocator.h"
#include "backend/native/mir/trace.h"
#include "base/map.h"

/* Each step of the code looks at every piece that is watched. */
enum { LARGEST_TABLE = 1 << 22, MOST_WATCHED = 512 };

typedef struct BoundPiece {
    Ref binding;   /* the OP_BIND in force, or zero */
    ValueId value; /* that it names */
    bool is_watched;
    uint32_t open_span; /* from 1 */
    uint32_t place;     /* that the open span is about, if its value is in one */
} BoundPiece;

struct Locator {
    const Mir *mir;
    Trace trace;
    bool has_trace;
    ValueId *state;

    uint32_t piece_count;
    uint32_t *piece_of; /* by the node of a binding */
    ValueId *value_of;  /* likewise */
    Ref **at_start;     /* by block: each piece's binding. NULL if the function is too large. */
    BoundPiece *pieces;
    VECTOR(uint32_t) watched; /* the pieces that are bound */
    VECTOR(VariableSpan) spans;
    uint32_t step_start; /* of the latest move or instruction */
};

/* ---- Bindings ---- */

static uint32_t number_piece(Locator *l, uint32_t *first_of_variable, Ref *next_of_piece,
                             Ref binding) {
    const Graph *g = l->mir->g;
    Ref *link = &first_of_variable[node_at(g, binding)->b];
    while (*link && node_at(g, *link)->c != node_at(g, binding)->c) link = &next_of_piece[*link];
    if (*link) return l->piece_of[*link];
    *link = binding;
    return l->piece_count++;
}

static void number_pieces(Locator *l) {
    const Mir *mir = l->mir;
    Ref *first_of_variable = MIR_ARRAY(mir, Ref, mir->g->variables.count);
    Ref *next_of_piece = MIR_ARRAY(mir, Ref, mir->g->nodes.count);
    l->piece_of = MIR_ARRAY(mir, uint32_t, mir->g->nodes.count);
    l->value_of = MIR_ARRAY(mir, ValueId, mir->g->nodes.count);
    VECTOR_EACH (in, &mir->instructions) {
        if (in->kind != MIR_BIND) continue;
        l->piece_of[in->immediate] =
            number_piece(l, first_of_variable, next_of_piece, (Ref)in->immediate);
        l->value_of[in->immediate] = in->opcode;
    }
}

static bool merge_bindings(const Locator *l, uint32_t block, const Ref *bindings) {
    const Graph *g = l->mir->g;
    Ref *known = l->at_start[block];
    bool has_changed = !known;
    if (!known)
        l->at_start[block] = arena_copy(&l->mir->g->arena, bindings, l->piece_count * sizeof(Ref));
    for (uint32_t i = 0; known && i < l->piece_count; i++) {
        if (!known[i] || (bindings[i] && node_at(g, known[i])->a == node_at(g, bindings[i])->a))
            continue;
        known[i] = 0;
        has_changed = true;
    }
    return has_changed;
}

static bool pass_bindings(const Locator *l, uint32_t index, Ref *bindings) {
    const MirBlock *block = mir_block(l->mir, index);
    bool has_changed = false;
    if (!l->at_start[index]) return false;
    memcpy(bindings, l->at_start[index], l->piece_count * sizeof(Ref));
    for (uint32_t at = block->instructions.first; at < block->instructions.end; at++) {
        const MirInstruction *in = &l->mir->instructions.items[at];
        if (in->kind == MIR_BIND) bindings[l->piece_of[in->immediate]] = (Ref)in->immediate;
    }
    VECTOR_EACH (edge, &block->successors) {
        has_changed |= merge_bindings(l, edge->block, bindings);
        if (edge->block >= l->mir->graph_block_count)
            has_changed |= merge_bindings(
                l, mir_block(l->mir, edge->block)->successors.items->block, bindings);
    }
    return has_changed;
}

static void find_bindings(Locator *l) {
    const Mir *mir = l->mir;
    if ((uint64_t)l->piece_count * mir->blocks.count > LARGEST_TABLE) return;
    Ref *bindings = MIR_ARRAY(mir, Ref, l->piece_count);
    l->at_start = MIR_ARRAY(mir, Ref *, mir->blocks.count);
    for (bool has_changed = merge_bindings(l, 0, bindings); has_changed;) {
        has_changed = false;
        for (uint32_t index = 0; index < mir->graph_block_count; index++)
            has_changed |= pass_bindings(l, index, bindings);
    }
}

Locator *locator_new(const Mir *mir) {
    Locator *l = MIR_ARRAY(mir, Locator, 1);
    l->mir = mir;
    number_pieces(l);
    l->has_trace = l->piece_count > 0 && trace_start(&l->trace, mir);
    if (!l->has_trace) return l;
    l->state = MIR_ARRAY(mir, ValueId, l->trace.place_count);
    l->pieces = MIR_ARRAY(mir, BoundPiece, l->piece_count);
    find_bindings(l);
    return l;
}

void locator_restart(Locator *l) {
    l->spans.count = 0;
}

/* ---- Spans ---- */

static void close_span(Locator *l, BoundPiece *piece, uint32_t end) {
    if (piece->open_span) l->spans.items[piece->open_span - 1].end = end;
    piece->open_span = 0;
}

/* A home lasts longest, and after it a register that calls leave alone. */
static bool find_place(const Emission *e, BoundPiece *piece, VariableSpan *span) {
    const Locator *l = e->locator;
    const MirValue *web = web_of(e->mir, piece->value);
    RegisterSet holding = 0;
    if (l->state[piece->place = l->trace.place_of_home[piece->value]] == piece->value) {
        span->kind = SPAN_IN_FRAME;
        span->number = e->machine->frame_distance(e, web->is_incoming, web->home);
        return true;
    }
    EACH_REGISTER (reg, e->mir->touched)
        if (l->state[reg] == piece->value) holding |= REGISTER_BIT(reg);
    if (!holding) return false;
    piece->place =
        first_register(holding & e->machine->saved ? holding & e->machine->saved : holding);
    span->kind = SPAN_IN_REGISTER;
    span->number = e->machine->debugger_register(piece->place);
    return true;
}

/* False if the value is nowhere, as it then stays. */
static bool open_span(Emission *e, BoundPiece *piece, uint32_t begin) {
    Locator *l = e->locator;
    const Graph *g = e->mir->g;
    NodeForm binding = form_at(g, piece->binding);
    VariableSpan span = {begin,
                         0,
                         binding.b,
                         binding.c,
                         type_size(type_at(g, binding.a)),
                         SPAN_CONSTANT,
                         (int64_t)number_at(g, binding.a)};
    if (is_constant(g, binding.a))
        piece->value = 0;
    else if (!piece->value || !find_place(e, piece, &span))
        return false;
    arena_add(&e->mir->g->arena, &l->spans, span);
    piece->open_span = l->spans.count;
    return true;
}

/* What a step overwrites is good only where that begins, since it may be several instructions, or
 * a call that a backtrace passes through. Unless it is a move, any other copy was there throughout.
 */
static void close_lost_spans(Emission *e, bool is_move) {
    Locator *l = e->locator;
    uint32_t end = (uint32_t)min_u64(l->step_start + 1, asm_offset(e->code));
    VECTOR_EACH (index, &l->watched) {
        BoundPiece *piece = &l->pieces[*index];
        if (!piece->value || !piece->open_span || l->state[piece->place] == piece->value) continue;
        close_span(l, piece, end);
        if (!is_move) open_span(e, piece, end);
    }
}

static void open_found_spans(Emission *e) {
    Locator *l = e->locator;
    uint32_t count = 0;
    VECTOR_EACH (index, &l->watched) {
        BoundPiece *piece = &l->pieces[*index];
        piece->is_watched = piece->open_span || open_span(e, piece, asm_offset(e->code));
        if (piece->is_watched) l->watched.items[count++] = *index;
    }
    l->watched.count = count;
    l->step_start = asm_offset(e->code);
}

static void bind(Emission *e, Ref binding) {
    Locator *l = e->locator;
    BoundPiece *piece = &l->pieces[l->piece_of[binding]];
    close_span(l, piece, asm_offset(e->code));
    if (!piece->is_watched && l->watched.count == MOST_WATCHED) return;
    if (!piece->is_watched) arena_add(&e->mir->g->arena, &l->watched, l->piece_of[binding]);
    *piece = (BoundPiece){binding, l->value_of[binding], true, 0, 0};
}

static void close_all_spans(Locator *l, uint32_t end) {
    VECTOR_EACH (index, &l->watched) {
        close_span(l, &l->pieces[*index], end);
        l->pieces[*index].is_watched = false;
    }
    l->watched.count = 0;
}

/* ---- Following the code ---- */

void locate_at_block(Emission *e) {
    Locator *l = e->locator;
    if (!l->has_trace) return;
    memcpy(l->state, l->trace.at_start[e->block], l->trace.place_count * sizeof *l->state);
    trace_block_start(&l->trace, l->state, mir_block(e->mir, e->block));
    for (uint32_t i = 0; l->at_start && i < l->piece_count; i++)
        if (l->at_start[e->block][i]) bind(e, l->at_start[e->block][i]);
    open_found_spans(e);
}

void locate_after_move(Emission *e, const Move *move) {
    if (!e->locator->has_trace) return;
    trace_move(&e->locator->trace, e->locator->state, move);
    close_lost_spans(e, true);
    open_found_spans(e);
}

void locate_after_instruction(Emission *e, const MirInstruction *in) {
    Locator *l = e->locator;
    if (!l->has_trace) return;
    if (in->kind == MIR_BIND) bind(e, (Ref)in->immediate);
    if (in->traits & MIR_LEAVES) close_all_spans(l, l->step_start + 1);
    trace_instruction(&l->trace, l->state, in);
    close_lost_spans(e, false);
}

void locate_after_stores(Emission *e) {
    if (e->locator->has_trace) open_found_spans(e);
}

void locate_nothing(Emission *e) {
    close_all_spans(e->locator, asm_offset(e->code));
}

/* ---- The description ---- */

/* Inlining adds scopes at the end, but a debugger is told of each before its parent's next one. */
static const uint32_t *renumber_scopes(Graph *g, IrScope *scopes) {
    uint32_t count = g->scopes.count, *numbers = SCRATCH_ARRAY(g, uint32_t, count);
    uint32_t *next = SCRATCH_ARRAY(g, uint32_t, count), *sizes = SCRATCH_ARRAY(g, uint32_t, count);
    for (uint32_t index = count; index-- > 1;)
        sizes[g->scopes.items[index].parent] += ++sizes[index];
    for (uint32_t index = 0; index < count; index++) {
        IrScope scope = g->scopes.items[index];
        if (index) numbers[index] = next[scope.parent], next[scope.parent] += sizes[index];
        next[index] = numbers[index] + 1;
        scope.parent = numbers[scope.parent];
        scopes[numbers[index]] = scope;
    }
    return numbers;
}

/* One that goes on from a recent one becomes part of that. */
static void add_span(VariablePlace *place, VariableSpan span) {
    enum { MOST_SEARCHED = 8 };
    for (uint32_t back = 1; back <= place->span_count && back <= MOST_SEARCHED; back++) {
        VariableSpan *earlier = &place->spans[place->span_count - back];
        if (earlier->end == span.begin && earlier->offset == span.offset &&
            earlier->size == span.size && earlier->kind == span.kind &&
            earlier->number == span.number) {
            earlier->end = span.end;
            return;
        }
    }
    place->spans[place->span_count++] = span;
}

/* Each variable's spans go together, and keep their order. */
static void sort_spans(const Emission *e, Arena *arena, VariablePlace *places) {
    const Locator *l = e->locator;
    VECTOR_EACH (span, &l->spans) places[span->variable].span_count += span->begin < span->end;
    for (VariablePlace *place = places; place < places + e->mir->g->variables.count; place++) {
        place->spans = arena_allocate(arena, place->span_count * sizeof(VariableSpan));
        place->span_count = 0;
    }
    VECTOR_EACH (span, &l->spans) {
        if (span->begin >= span->end) continue;
        VariableSpan relaxed = *span;
        relaxed.begin = relaxed_offset(e, span->begin);
        relaxed.end = relaxed_offset(e, span->end);
        add_span(&places[span->variable], relaxed);
    }
}

static const VariablePlace *place_variables(const Emission *e, Arena *arena) {
    const Graph *g = e->mir->g;
    VariablePlace *places = ARENA_ARRAY(arena, VariablePlace, g->variables.count);
    sort_spans(e, arena, places);
    VECTOR_EACH (slot, &g->slots) {
        const Node *n = node_at(g, *slot);
        if (n->c && n->variable_offset == 0 && n->b >= g->variables.items[n->c - 1].type->size)
            places[n->c - 1] =
                (VariablePlace){.offset = e->machine->frame_distance(
                                    e, false, e->mir->slots.items[e->mir->slot_of[*slot]].offset)};
    }
    return places;
}

void describe_variables(const Emission *e, Arena *arena, Code *code) {
    Graph *g = e->mir->g;
    IrScope *scopes = ARENA_ARRAY(arena, IrScope, g->scopes.count);
    IrVariable *variables =
        arena_copy(arena, g->variables.items, g->variables.count * sizeof *variables);
    const uint32_t *numbers = renumber_scopes(g, scopes);
    for (uint32_t i = 0; i < g->variables.count; i++)
        variables[i].scope = numbers[variables[i].scope];
    for (uint32_t i = 0; i < code->line_count; i++)
        ((Line *)code->lines)[i].scope = numbers[code->lines[i].scope];
    code->variables = place_variables(e, arena);
    code->outline = arena_copy(
        arena, &(Outline){scopes, variables, g->scopes.count, g->variables.count}, sizeof(Outline));
}
