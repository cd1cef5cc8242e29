#include "ir/operation.h"

#define ROW(name, family, a, b, c, traits)                                   \
    {{OPERAND_##a, OPERAND_##b, OPERAND_##c},                                \
     FAMILY_##family,                                                        \
     (traits) | (FAMILY_##family == FAMILY_TERMINATOR ? IR_TERMINATOR : 0) | \
         ((OPERAND_##a | OPERAND_##b | OPERAND_##c) & OPERAND_LEADS_ON ? IR_LEADS_ON : 0)},
const IrOperation ir_operations[IR_OP_COUNT] = {IR_OPERATIONS(ROW)};

const IrPredicateFacts ir_predicates[IR_PREDICATE_COUNT] = {
    [IR_EQ] = {"eq", IR_EQ, false},
    [IR_NE] = {"ne", IR_NE, false},
    [IR_UNSIGNED_LT] = {"ult", IR_UNSIGNED_GT, false},
    [IR_UNSIGNED_LE] = {"ule", IR_UNSIGNED_GE, false},
    [IR_UNSIGNED_GT] = {"ugt", IR_UNSIGNED_LT, false},
    [IR_UNSIGNED_GE] = {"uge", IR_UNSIGNED_LE, false},
    [IR_SIGNED_LT] = {"slt", IR_SIGNED_GT, false},
    [IR_SIGNED_LE] = {"sle", IR_SIGNED_GE, false},
    [IR_SIGNED_GT] = {"sgt", IR_SIGNED_LT, false},
    [IR_SIGNED_GE] = {"sge", IR_SIGNED_LE, false},
    [IR_FLOAT_EQ] = {"feq", IR_FLOAT_EQ, true},
    [IR_FLOAT_NE] = {"fne", IR_FLOAT_NE, true},
    [IR_FLOAT_LT] = {"flt", IR_FLOAT_GT, true},
    [IR_FLOAT_LE] = {"fle", IR_FLOAT_GE, true},
    [IR_FLOAT_GT] = {"fgt", IR_FLOAT_LT, true},
    [IR_FLOAT_GE] = {"fge", IR_FLOAT_LE, true},
};

#define NAME(name, ...) #name,
const char *ir_operation_name(IrOp op) {
    static const char *const names[] = {IR_OPERATIONS(NAME)};
    return names[op];
}

#define TEXT(name, text) text,
const char *ir_math_name(IrMath function) {
    static const char *const names[] = {IR_MATH_FUNCTIONS(TEXT)};
    return names[function];
}
