/* f32 and f64. */
#include "backend/a64/mir/select.h"

/* Zero if it takes a call. */
static uint32_t float_word(NodeForm f) {
    static const uint32_t plain[IR_OP_COUNT] = {
        [IR_FLOAT_ADD] = FADD,  [IR_FLOAT_SUB] = FSUB,    [IR_FLOAT_MUL] = FMUL,
        [IR_FLOAT_DIV] = FDIV,  [IR_FLOAT_NEGATE] = FNEG, [IR_FLOAT_ABS] = FABS,
        [IR_FLOAT_SQRT] = FSQRT};
    static const uint32_t functions[IR_MATH_COUNT] = {
        [IR_MATH_FLOOR] = FRINTM,      [IR_MATH_CEIL] = FRINTP, [IR_MATH_TRUNC] = FRINTZ,
        [IR_MATH_ROUND] = FRINTA,      [IR_MATH_MIN] = FMINNM,  [IR_MATH_MAX] = FMAXNM,
        [IR_MATH_MULTIPLY_ADD] = FMADD};
    return f.op == IR_MATH ? functions[ir_math_function(&f)] : plain[f.op];
}

bool a64_choose_float(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (!is_small_float(f.type)) return false;
    ValueId arguments[3] = {0};
    uint32_t count = 0, word = float_word(f);
    for (; count < node_kinds[f.op].ref_count && f.operands[count]; count++)
        arguments[count] = value_of(s, f.operands[count]);
    if (!word) {
        add_helper_call(s, math_helper(ir_math_function(&f), f.type), value_of(s, ref), arguments,
                        count);
        return true;
    }
    a64_add_word(s, word | float_size(type_size(f.type)), value_of(s, ref), arguments[0],
                 arguments[1]);
    if (count == 3) a64_add_source(s, arguments[2], FIELD_A);
    return true;
}

bool a64_choose_float_conversion(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    Machine from = type_at(s->g, f.a);
    bool is_signed = f.op == IR_SIGNED_TO_FLOAT || f.op == IR_FLOAT_TO_SIGNED;
    uint32_t word;
    if (is_small_float(from) && is_small_float(f.type))
        word = WORD_OF(a64_float_resize, type_size(f.type), V0, type_size(from), V0);
    else if (is_word(from) && is_small_float(f.type))
        word = WORD_OF(a64_convert, is_signed ? SCVTF : UCVTF, working_size(from),
                       type_size(f.type), V0, X0);
    else if (is_small_float(from) && is_word(f.type))
        word = WORD_OF(a64_convert, is_signed ? FCVTZS : FCVTZU, working_size(f.type),
                       type_size(from), X0, V0);
    else
        return false;
    ValueId operand = is_word(from) ? a64_widened(s, f.a, is_signed, 4) : value_of(s, f.a);
    a64_add_word(s, word, value_of(s, ref), operand, 0);
    return true;
}
