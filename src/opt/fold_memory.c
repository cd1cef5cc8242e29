/* Rules for loads, stores, copies and fills, which need no knowledge of other accesses. */
#include "ir/symbol.h"
#include "opt/alias.h"
#include "opt/simplifier.h"

/* The value of a global that never changes, if the bytes lie within it; or NULL. */
static const Constant *constant_behind(const Graph *g, Access access) {
    if (access.kind != OBJECT_CONSTANT || op_at(g, access.base) != IR_SYMBOL) return NULL;
    SymbolId meant = g->program->symbols[node_at(g, access.base)->a].meant;
    const Symbol *global = meant ? module_symbol(g->program->module, meant) : NULL;
    if (!global || !global->value || global->is_startup || access.offset < 0) return NULL;
    return (uint64_t)access.offset + access.size <= global->value->type->size ? global->value
                                                                              : NULL;
}

/* The first address in it that ends after `offset`, or NULL. */
static const Relocation *relocation_from(const Constant *value, uint64_t offset) {
    uint32_t low = 0, high = value->relocation_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        value->relocations[middle].offset + POINTER_SIZE > offset ? (high = middle)
                                                                  : (low = middle + 1);
    }
    return low < value->relocation_count ? &value->relocations[low] : NULL;
}

/* What is private to a group may go with it, so only its members may name that. */
static Ref address_in(Simplifier *s, const Relocation *pointer, Machine type) {
    const tn_module *m = s->g->program->module;
    const Symbol *target = symbol_merged(m, module_symbol(m, pointer->symbol));
    if (target->group && symbol_is_internal(target)) return 0;
    Ref symbol = graph_leaf(s->g, form_of(IR_SYMBOL, MACHINE_POINTER, target->id, 0));
    return part_of(s, make(s, offset_form(symbol, (uint64_t)pointer->addend)), 0, type);
}

static Ref fold_constant_load(Simplifier *s, Ref ref) {
    Machine type = type_at(s->g, ref);
    Access access = access_of(s->g, ref);
    const Constant *value = constant_behind(s->g, access);
    if (!value || (!is_short_scalar(type) && !can_be_vector_constant(type))) return 0;
    uint64_t offset = (uint64_t)access.offset;
    const Relocation *pointer = relocation_from(value, offset);
    if (pointer && pointer->offset < offset + access.size)
        return pointer->offset == offset && access.size == POINTER_SIZE && is_short_scalar(type)
                   ? address_in(s, pointer, type)
                   : 0;
    uint128 bits = constant_read(s->g->program->module->cx->target, value, offset, access.size);
    return machine_lanes(type) ? vector_constant(s, type, bits) : constant(s, type, (uint64_t)bits);
}

void fold_access(Simplifier *s, Ref ref) {
    Graph *g = s->g;
    Node *n = node_at(g, ref);
    NodeForm address = form_at(g, n->a);
    int64_t displacement = (int64_t)(ir_number(&address) + (uint64_t)(int32_t)n->c);
    if (address.op == IR_OFFSET && is_displacement(displacement)) {
        n->a = address.a;
        n->c = (uint32_t)displacement;
    }
    if (is_volatile(n)) return;
    if (n->op == IR_STORE) {
        if (op_at(g, n->b) == OP_UNDEFINED) remove_node(s, ref);
        return;
    }
    Ref value = op_at(g, n->a) == IR_SYMBOL ? fold_constant_load(s, ref) : 0;
    if (value) replace_node(s, ref, value);
}

static void copy_as_integer(Simplifier *s, NodeForm transfer, uint32_t size) {
    Machine type = machine_integer(8 * size);
    Ref value = transfer.op == IR_COPY
                    ? make_access(s, form_of(IR_LOAD, type, transfer.b, 0), 0)
                    : apply_number(s, IR_MUL, resize(s, transfer.b, type), UINT64_MAX / UINT8_MAX);
    make_access(s, form_of(IR_STORE, type, transfer.a, value), 0);
}

static void fold_copy(Simplifier *s, Ref ref) {
    enum { LARGEST_SEARCHED = 4096 };
    Graph *g = s->g;
    Access to = access_of(g, ref), from = source_of_copy(g, ref);
    const Constant *value = constant_behind(g, from);
    if (value && value->type->size <= LARGEST_SEARCHED && constant_is_zeros(value)) {
        Ref zero = constant(s, MACHINE_I8, 0);
        node_at(g, ref)->op = IR_FILL;
        node_at(g, ref)->b = zero;
    }
    if (op_at(g, ref) == IR_FILL || !may_overlap(to, from))
        node_at(g, ref)->flags &= (uint8_t)~IR_MAY_OVERLAP;
}

void fold_transfer(Simplifier *s, Ref ref) {
    Graph *g = s->g;
    if (is_volatile(node_at(g, ref))) return;
    NodeForm f = form_at(g, ref);
    uint64_t size = is_constant(g, f.c) ? number_at(g, f.c) : UINT64_MAX;
    bool is_one_word = size <= 8 && is_power_of_two(size);
    if (is_one_word) copy_as_integer(s, f, (uint32_t)size);
    if (is_one_word || size == 0 || f.a == f.b)
        remove_node(s, ref);
    else if (f.op == IR_COPY)
        fold_copy(s, ref);
}
