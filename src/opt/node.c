#include "opt/node.h"

#define IS_REF(kind) ((OPERAND_##kind & OPERAND_IS_REF) != 0)
#define HAS_LIST(kind) (OPERAND_##kind == OPERAND_CALL || OPERAND_##kind == OPERAND_RESULTS)

#define IS_PURE(op, family)                                                                 \
    ((family) == FAMILY_INTEGER || (family) == FAMILY_FLOAT || (family) == FAMILY_CHOICE || \
     (family) == FAMILY_CONVERSION || (family) == FAMILY_LANES || (op) == IR_OFFSET ||      \
     (op) == IR_INDEX || (op) == IR_THREAD_LOCAL || (op) == IR_TYPE_SELECTOR)
#define COMMUTES(op)                                                                          \
    ((op) == IR_ADD || (op) == IR_MUL || (op) == IR_AND || (op) == IR_OR || (op) == IR_XOR || \
     (op) == IR_ADD_OVERFLOW || (op) == IR_MUL_OVERFLOW || (op) == IR_FLOAT_ADD ||            \
     (op) == IR_FLOAT_MUL)
#define MAKES_PROMISES(op)                                                          \
    ((op) == IR_ADD || (op) == IR_SUB || (op) == IR_MUL || (op) == IR_SHL ||        \
     (op) == IR_SHR_UNSIGNED || (op) == IR_SHR_SIGNED || (op) == IR_DIV_UNSIGNED || \
     (op) == IR_DIV_SIGNED)
#define IS_WEAK(op) ((op) == IR_SLOT_BEGIN || (op) == IR_SLOT_END || (op) == IR_RANGE)

#define SEALED_KIND(name, family, a, b, c, traits)                                               \
    {IS_REF(a) + IS_REF(b) + IS_REF(c),                                                          \
     (HAS_LIST(a) | HAS_LIST(b)) * NODE_HAS_LIST |                                               \
         IS_PURE(IR_##name, FAMILY_##family) * NODE_IS_PURE |                                    \
         COMMUTES(IR_##name) * NODE_COMMUTES | MAKES_PROMISES(IR_##name) * NODE_MAKES_PROMISES | \
         IS_WEAK(IR_##name) * NODE_IS_WEAK,                                                      \
     (traits) | (FAMILY_##family == FAMILY_TERMINATOR) * IR_TERMINATOR},
#define OWN_KIND(name, ref_count, properties) \
    {ref_count, properties, (properties) & NODE_IS_WEAK ? IR_HINT : 0},

/* NOLINTNEXTLINE(misc-redundant-expression): each row is compared with itself too */
const NodeKind node_kinds[OP_COUNT] = {IR_OPERATIONS(SEALED_KIND) GRAPH_OPERATIONS(OWN_KIND)};

static const Relation relations[IR_PREDICATE_COUNT] = {
    [IR_EQ] = {EQUAL, false},          [IR_NE] = {BELOW | ABOVE, false},
    [IR_UNSIGNED_LT] = {BELOW, false}, [IR_UNSIGNED_LE] = {BELOW | EQUAL, false},
    [IR_UNSIGNED_GT] = {ABOVE, false}, [IR_UNSIGNED_GE] = {ABOVE | EQUAL, false},
    [IR_SIGNED_LT] = {BELOW, true},    [IR_SIGNED_LE] = {BELOW | EQUAL, true},
    [IR_SIGNED_GT] = {ABOVE, true},    [IR_SIGNED_GE] = {ABOVE | EQUAL, true},
};

Relation predicate_relation(IrPredicate predicate) {
    return relations[predicate];
}

IrPredicate relation_predicate(Relation relation) {
    static const uint8_t predicates[ANY_OUTCOME][2] = {
        [EQUAL] = {IR_EQ, IR_EQ},
        [BELOW | ABOVE] = {IR_NE, IR_NE},
        [BELOW] = {IR_UNSIGNED_LT, IR_SIGNED_LT},
        [BELOW | EQUAL] = {IR_UNSIGNED_LE, IR_SIGNED_LE},
        [ABOVE] = {IR_UNSIGNED_GT, IR_SIGNED_GT},
        [ABOVE | EQUAL] = {IR_UNSIGNED_GE, IR_SIGNED_GE},
    };
    return predicates[relation.outcomes][relation.is_signed];
}

#define NAME(name, ...) #name,
const char *op_name(uint32_t op) {
    static const char *const names[] = {GRAPH_OPERATIONS(NAME)};
    return op < IR_OP_COUNT ? ir_operation_name(op) : names[op - IR_OP_COUNT];
}
