/* Comparisons, and the choice between two values. */
#include "backend/native/fold.h"
#include "backend/x64/select.h"

const uint8_t integer_conditions[IR_PREDICATE_COUNT] = {
    [IR_EQ] = IF_EQUAL,          [IR_NE] = IF_NOT_EQUAL,
    [IR_UNSIGNED_LT] = IF_BELOW, [IR_UNSIGNED_LE] = IF_BELOW_OR_EQUAL,
    [IR_UNSIGNED_GT] = IF_ABOVE, [IR_UNSIGNED_GE] = IF_ABOVE_OR_EQUAL,
    [IR_SIGNED_LT] = IF_LESS,    [IR_SIGNED_LE] = IF_LESS_OR_EQUAL,
    [IR_SIGNED_GT] = IF_GREATER, [IR_SIGNED_GE] = IF_GREATER_OR_EQUAL};

static Condition compare_integers(Compiler *c, const IrInstruction *in) {
    bool swaps = c->values[in->a].kind == VALUE_CONSTANT;
    IrRef left = swaps ? in->b : in->a, right = swaps ? in->a : in->b;
    uint32_t size = size_of(type_of(c, left));
    Register reg = use_register(c, left);
    int32_t number;
    if (!is_immediate(c, right, &number))
        asm_arithmetic(&c->code, CMP, size, reg, use_operand(c, right));
    else if (number == 0)
        asm_test(&c->code, size, reg);
    else
        asm_immediate(&c->code, CMP, size, direct(reg), number);
    return integer_conditions[swaps ? ir_predicates[in->flags].swapped : in->flags];
}

static Condition emit_comparison(Compiler *c, const IrInstruction *in) {
    if (ir_predicates[in->flags].is_float) return compare_floats(c, in);
    return type_of(c, in->a) == MACHINE_I128 ? compare_wide(c, in) : compare_integers(c, in);
}

void select_compare(Compiler *c, const IrInstruction *in, IrRef result) {
    Condition condition = emit_comparison(c, in);
    unlock_registers(c);
    Register reg = temporary(c, c->machine.general);
    asm_set_if(&c->code, condition, reg);
    define_register(c, result, reg);
}

Condition test_condition(Compiler *c, const IrInstruction *in, IrRef user) {
    if (!c->values[user].fuses_condition) {
        asm_test(&c->code, 1, use_register(c, in->a));
        return IF_NOT_EQUAL;
    }
    IrRef opposite = negation_of(c, in->a);
    const IrInstruction *source = &c->instructions[opposite ? opposite : in->a];
    Condition condition =
        source->op == IR_COMPARE ? emit_comparison(c, source) : x64_of(c)->overflow;
    return opposite ? negated(condition) : condition;
}

void select_choice(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    Condition condition = test_condition(c, in, result);
    Register if_true = use_register(c, in->b), reg = take_register(c, in->c);
    if (is_xmm(reg)) {
        Skip done = asm_skip(a, negated(condition));
        asm_move(a, reg, if_true);
        asm_land(a, done);
    } else {
        asm_move_if(a, condition, reg, direct(if_true));
    }
    define_register(c, result, reg);
}

void select_memory_choice(Compiler *c, const IrInstruction *in, IrRef result) {
    Condition condition = test_condition(c, in, result);
    Operand if_true = use_memory(c, in->b), if_false = use_memory(c, in->c);
    Operand home = define_memory(c, result);
    copy_bytes(c, home, if_false, size_of(in->type));
    Skip done = asm_skip(&c->code, negated(condition));
    copy_bytes(c, home, if_true, size_of(in->type));
    asm_land(&c->code, done);
}
