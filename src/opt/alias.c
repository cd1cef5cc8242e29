#include "opt/alias.h"

#include "opt/program.h"

#define KIND(name) (1 << OBJECT_##name)

const uint16_t kinds_alike[OBJECT_CONSTANT + 1] = {
    [OBJECT_ANY] = KIND(CONSTANT) - 1,
    [OBJECT_POINTEE] = KIND(ANY) | KIND(POINTEE) | KIND(ARGUMENT) | KIND(GLOBAL) | KIND(SLOT),
    [OBJECT_ARGUMENT] = KIND(ANY) | KIND(POINTEE) | KIND(ARGUMENT) | KIND(GLOBAL),
    [OBJECT_GLOBAL] = KIND(ANY) | KIND(POINTEE) | KIND(ARGUMENT),
    [OBJECT_SLOT] = KIND(ANY) | KIND(POINTEE),
    [OBJECT_UNADDRESSED] = KIND(ANY),
    [OBJECT_RESTRICTED] = KIND(ANY),
    [OBJECT_LOCAL] = KIND(ANY),
};

static bool is_step(const Graph *g, Ref ref) {
    return op_at(g, ref) == IR_OFFSET || op_at(g, ref) == IR_INDEX;
}

/* Zero if that is too far. */
static Ref origin_of(const Graph *g, Ref address) {
    enum { MOST_STEPS = 16 };
    for (int step = 0; step < MOST_STEPS; step++) {
        address = resolved(g, address);
        if (!is_step(g, address)) return address;
        address = node_at(g, address)->a;
    }
    return 0;
}

/* ---- Private objects ---- */

static bool only_addresses(const Node *user, uint32_t index) {
    if (op_has(user->op, IR_ALIGNED))
        return !is_volatile(user) && (index == 0 || user->op == IR_COPY);
    return user->op == IR_COMPARE || op_is(user->op, NODE_IS_WEAK);
}

static void note_pointer(Graph *g, Ref user, uint32_t index, Ref pointer) {
    Node *object = node_at(g, origin_of(g, pointer));
    if (object->op != IR_SLOT && object->op != IR_PARAM) return;
    const Node *n = node_at(g, user);
    if (is_step(g, user) ? !origin_of(g, user) : !only_addresses(n, index))
        object->flags &= (uint8_t)~OBJECT_IS_PRIVATE;
    if (n->op == IR_LOAD || (n->op == IR_COPY && index == 1)) object->flags |= SLOT_IS_READ;
}

static bool presume_private(Graph *g) {
    bool has_any = g->slots.count > 0;
    VECTOR_EACH (slot, &g->slots) {
        uint8_t *flags = &node_at(g, *slot)->flags;
        *flags &= (uint8_t)~SLOT_IS_READ;
        if (!(*flags & SLOT_IS_RECORD)) *flags |= OBJECT_IS_PRIVATE;
    }
    for (Node *param = node_at(g, 1); param <= node_at(g, g->plan->part_count); param++) {
        if (param->flags & PARAM_IS_RESTRICTED) param->flags |= OBJECT_IS_PRIVATE;
        has_any |= param->flags & PARAM_IS_RESTRICTED;
    }
    return has_any;
}

void find_private_objects(Graph *g) {
    if (!presume_private(g)) return;
    EACH_BLOCK (block, g) {
        EACH_NODE (ref, g, block) {
            Refs operands = operands_of(g, ref);
            for (uint32_t i = 0; i < operands.count; i++)
                if (type_at(g, operands.items[i]) == MACHINE_POINTER)
                    note_pointer(g, ref, i, operands.items[i]);
        }
    }
}

/* ---- Accesses ---- */

/* A definition that may yield to another could be any other object's second name. */
static void classify_global(const Graph *g, SymbolId id, Access *access) {
    const SymbolFacts *symbols = g->program->symbols;
    const Symbol *symbol = module_symbol(g->program->module, id);
    access->is_global = true;
    access->object = symbols[id].meant ? symbols[id].meant : id;
    const SymbolFacts *facts = &symbols[access->object];
    bool is_addressed = facts->is_addressed || symbol->is_thread_local || g->merges_globals;
    access->kind = is_addressed ? OBJECT_GLOBAL : OBJECT_UNADDRESSED;
    if (symbol->state == SYMBOL_ALIAS && !symbols[id].meant) access->kind = OBJECT_POINTEE;
    if (facts->is_constant) access->kind = OBJECT_CONSTANT;
}

static ObjectKind kind_of_node(const Node *origin) {
    bool is_private = origin->flags & OBJECT_IS_PRIVATE;
    if (origin->op == IR_SLOT) return is_private ? OBJECT_LOCAL : OBJECT_SLOT;
    if (origin->op != IR_PARAM) return origin->op ? OBJECT_POINTEE : OBJECT_ANY;
    if (origin->flags & PARAM_IS_BORROWED) return OBJECT_CONSTANT;
    return is_private ? OBJECT_RESTRICTED : OBJECT_ARGUMENT;
}

Access access_at(const Graph *g, Ref address, int32_t offset, uint32_t size) {
    Access access = {.base = resolved(g, address), .offset = offset, .size = size};
    int64_t sum = (int64_t)(number_at(g, access.base) + (uint64_t)offset);
    if (op_at(g, access.base) == IR_OFFSET && is_displacement(sum)) {
        access.base = resolved(g, node_at(g, access.base)->a);
        access.offset = (int32_t)sum;
    }
    access.object = origin_of(g, access.base);
    const Node *origin = node_at(g, access.object);
    if (origin->op == IR_SYMBOL || origin->op == IR_THREAD_LOCAL)
        classify_global(g, origin->a, &access);
    else
        access.kind = kind_of_node(origin);
    return access;
}

static uint32_t size_given_by(const Graph *g, Ref length) {
    length = resolved(g, length);
    return is_constant(g, length) ? (uint32_t)min_u64(number_at(g, length), UNKNOWN_SIZE)
                                  : UNKNOWN_SIZE;
}

Access access_of(const Graph *g, Ref ref) {
    const Node *n = node_at(g, ref);
    if (n->op == IR_COPY || n->op == IR_FILL) return access_at(g, n->a, 0, size_given_by(g, n->c));
    if (n->op != IR_LOAD && n->op != IR_STORE)
        return access_at(g, n->a, 0, (uint32_t)min_u64(node_at(g, n->a)->b, UNKNOWN_SIZE));
    Access access = access_at(g, n->a, (int32_t)n->c, type_size(n->type));
    access.class = n->alias_class;
    return access;
}

Access source_of_copy(const Graph *g, Ref ref) {
    return access_at(g, node_at(g, ref)->b, 0, size_given_by(g, node_at(g, ref)->c));
}

bool are_classes_unrelated(const Graph *g, AliasId a, AliasId b) {
    if (!a || !b || a == b) return false;
    const tn_module *m = g->program->module;
    uint32_t left = module_alias_class(m, a)->depth, right = module_alias_class(m, b)->depth;
    for (; left > right; left--) a = module_alias_class(m, a)->parent;
    for (; right > left; right--) b = module_alias_class(m, b)->parent;
    return a != b;
}

static uint64_t size_behind_parameter(const Graph *g, uint32_t part) {
    for (const AbiValue *value = g->plan->params; value < g->plan->params + g->plan->param_count;
         value++)
        if (value->part_count && value->first_part == part)
            return value->passing == PASS_DIRECT ? 0 : value->type->size;
    return 0;
}

static uint64_t known_size(const Graph *g, const Node *base) {
    if (base->op == IR_SLOT) return base->b;
    if (base->op == IR_PARAM) return base->flags ? size_behind_parameter(g, base->a) : 0;
    if (base->op != IR_SYMBOL) return 0;
    const Symbol *global = module_symbol(g->program->module, base->a);
    return global->value ? global->value->type->size : 0;
}

bool is_always_readable(const Graph *g, Access access) {
    return access.offset >= 0 &&
           (uint64_t)access.offset + access.size <= known_size(g, node_at(g, access.base));
}
