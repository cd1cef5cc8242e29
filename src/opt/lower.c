/* The last change to a graph. Afterwards there are no promises, no divisions by constants, no short
 * copies or fills, no slots aligned beyond the stack, and no switches but tables. */
#include "opt/lower.h"

#include "opt/calls.h"
#include "opt/loop.h"
#include "opt/passes.h"

enum { LONGEST_UNROLLED = 128, LONGEST_OVERLAPPING = 64, VECTOR_SIZE = 16, STACK_ALIGNMENT = 16 };

/* ---- Copies and fills. The last piece may go over the end of the one before it. ---- */

typedef struct Chunk {
    uint32_t offset;
    Machine type;
} Chunk;

enum { MOST_CHUNKS = LONGEST_UNROLLED / VECTOR_SIZE + 1 };

static uint32_t cut_into_chunks(uint32_t length, Chunk *chunks) {
    uint32_t count = 0;
    for (uint32_t done = 0, size; done < length; done += size) {
        uint32_t left = length - done;
        size = left >= VECTOR_SIZE ? VECTOR_SIZE : 1U << floor_log2(left);
        if (size < left && size < VECTOR_SIZE && 2 * size <= length) {
            size *= 2;
            done = length - size;
        }
        Machine type =
            size == VECTOR_SIZE ? machine_vector(MACHINE_I8, size) : machine_integer(8 * size);
        chunks[count++] = (Chunk){done, type};
    }
    return count;
}

static Ref access_chunk(Graph *g, Ref at, NodeForm access, Chunk chunk) {
    return graph_insert(g, at,
                        flagged(with_c(access, chunk.offset), node_at(g, at)->flags & IR_VOLATILE));
}

static Ref repeated_byte(Graph *g, Ref at, Ref byte, Machine type) {
    if (machine_lanes(type)) return graph_insert(g, at, form_of(IR_SPLAT, type, byte, 0));
    Ref ones = graph_constant(g, type, UINT64_MAX / UINT8_MAX);
    if (is_constant(g, byte))
        return graph_constant(g, type, number_at(g, byte) * number_at(g, ones));
    if (type == MACHINE_I8) return byte;
    Ref wide = graph_insert(g, at, form_of(IR_ZERO_EXTEND, type, byte, 0));
    return graph_insert(g, at, form_of(IR_MUL, type, wide, ones));
}

static void lower_transfer(Graph *g, Ref ref) {
    NodeForm f = form_at(g, ref);
    bool reads_first = f.op == IR_COPY && f.flags & IR_MAY_OVERLAP;
    uint32_t longest =
        reads_first || g->program->prefers_size ? LONGEST_OVERLAPPING : LONGEST_UNROLLED;
    if (!is_constant(g, f.c) || number_at(g, f.c) > longest) return;
    Chunk chunks[MOST_CHUNKS];
    Ref values[MOST_CHUNKS];
    uint32_t count = cut_into_chunks((uint32_t)number_at(g, f.c), chunks);
    for (uint32_t i = 0; i < count; i++) {
        Machine type = chunks[i].type;
        if (f.op == IR_COPY)
            values[i] = access_chunk(g, ref, form_of(IR_LOAD, type, f.b, 0), chunks[i]);
        else
            values[i] =
                i && type == chunks[i - 1].type ? values[i - 1] : repeated_byte(g, ref, f.b, type);
    }
    for (uint32_t i = 0; i < count; i++)
        access_chunk(g, ref, form_of(IR_STORE, chunks[i].type, f.a, values[i]), chunks[i]);
    graph_remove(g, ref);
}

/* ---- Checks ---- */

/* A failure can read a value or extend one, but anything more would be done on the way past it. */
static bool computes_for_failure(const Graph *g, Ref check) {
    Refs operands = operands_of(g, check);
    if (plan_of(g, check)->stack_size) return true;
    for (uint32_t i = 2; i < operands.count; i++) {
        const Node *n = node_at(g, resolved(g, operands.items[i]));
        bool extends = (n->op == IR_ZERO_EXTEND || n->op == IR_SIGN_EXTEND) && is_word(n->type);
        if (!is_short_scalar(n->type) || n->type == MACHINE_F16) return true;
        if (op_is(n->op, NODE_IS_PURE) && !extends && !is_overflow_op(n->op) &&
            n->op != IR_TRUNCATE && g->uses.items[n - g->nodes.items] <= 1)
            return true;
    }
    return false;
}

/* ---- Arithmetic ---- */

Ref expand(Expander *e, NodeForm form) {
    Graph *g = e->g;
    if (!e->numbers.slots) node_table_start(&e->numbers, &g->scratch, 0);
    Ref *slot = node_table_slot(g, &e->numbers, form);
    if (*slot && block_dominates(g, node_at(g, *slot)->block, node_at(g, e->at)->block))
        return *slot;
    Ref made = graph_insert(g, e->at, form);
    node_table_put(g, &e->numbers, &g->scratch, slot, made);
    return made;
}

/* Machines scale an index by a small power of two at most. */
static void lower_index(Expander *e) {
    enum { LARGEST_SCALE = 8 };
    Graph *g = e->g;
    NodeForm f = form_at(g, e->at);
    uint32_t scale = is_power_of_two(f.c) ? 1 : alignment_at(LARGEST_SCALE, f.c),
             factor = f.c / scale;
    if (f.c == 0 || (f.c <= LARGEST_SCALE && is_power_of_two(f.c))) return;
    bool shifts = is_power_of_two(factor);
    Ref number = graph_constant(g, MACHINE_I64, shifts ? floor_log2(factor) : factor);
    Ref index = expand(e, form_of(shifts ? IR_SHL : IR_MUL, MACHINE_I64, f.b, number));
    node_at(g, e->at)->form = with_c(form_of(IR_INDEX, MACHINE_POINTER, f.a, index), scale);
}

/* Where an access has an index or a displacement but not both, a base that the loop leaves alone
 * takes the displacement before it. */
static void displace_base(Expander *e) {
    Graph *g = e->g;
    Ref access = e->at;
    NodeForm f = form_at(g, access), element = form_at(g, f.a);
    const Loop *loop = &g->loops.items[block_at(g, node_at(g, access)->block)->loop];
    if (f.c == 0 || element.op != IR_INDEX || !has_one_use(g, f.a) || !loop->header ||
        (element.c != 1 && element.c != type_size(f.type)) || is_invariant(g, f.a, loop) ||
        !is_invariant(g, element.a, loop))
        return;
    e->at = place_before(g, loop);
    if (e->at) {
        element.a = expand(e, offset_form(element.a, (uint64_t)(int32_t)f.c));
        f.a = graph_insert(g, access, element);
        node_at(g, access)->form = with_c(f, 0);
    }
    e->at = access;
}

/* ---- Slots ---- */

/* The node becomes an address within a larger slot, worked out on entry. */
static void align_slot(Graph *g, uint32_t index) {
    Ref slot = g->slots.items[index], start = block_at(g, ENTRY_BLOCK)->first;
    uint32_t alignment = node_at(g, slot)->a;
    uint64_t size = min_u64((uint64_t)node_at(g, slot)->b + alignment, UINT32_MAX);
    Ref room = graph_node(g, form_of(IR_SLOT, MACHINE_POINTER, STACK_ALIGNMENT, (uint32_t)size));
    g->slots.items[index] = room;
    Ref mask = graph_constant(g, MACHINE_I64, -(uint64_t)alignment);
    Ref address = graph_insert(g, start, offset_form(room, alignment));
    address = graph_insert(g, start, form_of(IR_BIT_CAST, MACHINE_I64, address, 0));
    address = graph_insert(g, start, form_of(IR_AND, MACHINE_I64, address, mask));
    *node_at(g, slot) = (Node){.form = form_of(IR_BIT_CAST, MACHINE_POINTER, address, 0)};
    graph_link(g, slot, ENTRY_BLOCK, start);
}

/* ---- The pass ---- */

static void lower_within_block(Expander *e) {
    Graph *g = e->g;
    resolve_operands(g, e->at);
    NodeForm f = form_at(g, e->at);
    switch (f.op) {
    case IR_ASSUME:
    case IR_RANGE: graph_remove(g, e->at); break;
    case IR_SLOT_BEGIN:
    case IR_SLOT_END:
        if (op_at(g, f.a) != IR_SLOT) graph_remove(g, e->at);
        break;
    case IR_INDEX: lower_index(e); break;
    case IR_LOAD:
    case IR_STORE:
        if (g->indexes_or_displaces) displace_base(e);
        break;
    case IR_COPY:
    case IR_FILL: lower_transfer(g, e->at); break;
    case IR_DIV_UNSIGNED:
    case IR_DIV_SIGNED:
    case IR_REM_UNSIGNED:
    case IR_REM_SIGNED:
        if (is_constant(g, f.b) && number_at(g, f.b)) graph_replace(g, e->at, lower_division(e));
        break;
    default: break;
    }
}

/* A failure that splits no block has all its arguments in registers. */
static bool passes_on_stack(const Graph *g, Ref check) {
    const AbiPlan *plan = plan_of(g, check);
    return plan->parts[plan->part_count - 1].location.bank == BANK_STACK;
}

/* What changes the blocks is left until the end, and taken from the last, so that splitting a block
 * moves few nodes. */
bool pass_lower(Graph *g) {
    g->indexes_or_displaces ? find_loops(g) : graph_order(g);
    for (uint32_t i = 0; i < g->slots.count; i++)
        if (node_at(g, g->slots.items[i])->a > STACK_ALIGNMENT) align_slot(g, i);
    Expander e = {.g = g};
    VECTOR(Ref) branching = {0};
    EACH_BLOCK (block, g) {
        EACH_NODE (ref, g, block) {
            e.at = ref;
            lower_within_block(&e);
            if (op_at(g, ref) == IR_SWITCH ||
                (op_at(g, ref) == IR_CHECK &&
                 (computes_for_failure(g, ref) || passes_on_stack(g, ref))))
                scratch_add(g, &branching, ref);
        }
    }
    while (branching.count) {
        Ref ref = vector_pop(&branching);
        op_at(g, ref) == IR_SWITCH ? lower_switch(g, node_at(g, ref)->block)
                                   : (void)expand_check(g, ref);
    }
    return true;
}
