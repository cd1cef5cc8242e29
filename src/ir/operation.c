#include "ir/operation.h"

#define ROW(name, a, b, c, traits) {{OPERAND_##a, OPERAND_##b, OPERAND_##c}, traits},
const IrOperation ir_operations[IR_OP_COUNT] = {IR_OPERATIONS(ROW)};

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
