#include "backend/native/mir/machine.h"

#define EACH_VECTOR(X)                                                                          \
    X(values), X(instructions), X(operands), X(blocks), X(slots), X(literals), X(caught_types), \
        X(uses), X(moves), X(failures)

void mir_start(Mir *mir, Graph *g) {
#define EMPTY(name) mir->name.count = 0
    EACH_VECTOR(EMPTY);
    mir->g = g;
    mir->needs_frame_pointer = mir->moves_stack_pointer = mir->returns_twice = false;
    mir->has_calls = mir->has_roots = false;
    mir->outgoing_size = mir->locals_size = 0;
    mir->touched = 0;
    vector_make_room(mir->heap, &mir->moves, 1);
    vector_make_room(mir->heap, &mir->operands, 1);
    mir_new_value(mir, CLASS_MEMORY, 0);
}

void mir_free(Mir *mir) {
#define FREE(name) vector_free(&mir->heap->plain, &mir->name)
    EACH_VECTOR(FREE);
}

ValueId mir_new_value(Mir *mir, ValueClass class, uint32_t size) {
    ValueId id = mir->values.count;
    vector_make_room(mir->heap, &mir->values, 1);
    mir->values.items[mir->values.count++] = (MirValue){.class = (uint8_t)class,
                                                        .size = size,
                                                        .start = UINT32_MAX,
                                                        .wanted = NO_REGISTER,
                                                        .web = id,
                                                        .reg = NO_REGISTER,
                                                        .hint = NO_REGISTER};
    return id;
}

uint32_t mir_literal(Mir *mir, uint128 bits, uint32_t size) {
    enum { MOST_SEARCHED = 32 };
    uint32_t count = mir->literals.count;
    for (uint32_t at = count - (uint32_t)min_u64(count, MOST_SEARCHED); at < count; at++)
        if (mir->literals.items[at].bits == bits && mir->literals.items[at].size == size &&
            !mir->literals.items[at].table)
            return at;
    vector_add(mir->heap, &mir->literals, {bits, size, NULL});
    return mir->literals.count - 1;
}

uint32_t mir_split_edge(Mir *mir, uint32_t from, uint32_t index) {
    uint32_t middle = mir->blocks.count;
    const MirBlock *source = mir_block(mir, from);
    Edge *edge = &source->successors.items[index], *ends = MIR_ARRAY(mir, Edge, 2);
    ends[0] = (Edge){from, index, 0};
    ends[1] = (Edge){edge->block, edge->index, 1};
    edge->block = middle;
    edge->index = 0;
    vector_add(mir->heap, &mir->blocks,
               {.predecessors = {ends, 1, 1},
                .successors = {ends + 1, 1, 1},
                .frequency = source->frequency * edge->share,
                .is_cold = source->is_cold || mir_block(mir, ends[1].block)->is_cold ||
                           edge->share < 0.001F});
    return middle;
}
