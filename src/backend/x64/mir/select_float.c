/* f32 and f64, in SSE registers. */
#include "backend/x64/mir/select.h"

enum {
    SSE_MIN = ESCAPE_0F | 0x5d,
    SSE_MAX = ESCAPE_0F | 0x5f,
    SSE_MASK = ESCAPE_0F | 0xc2,
    ANDNPS = ESCAPE_0F | 0x55
};

/* ---- Arithmetic ---- */

static void add_binary(Selection *s, Ref ref, uint32_t opcode, Ref first, Ref second) {
    uint32_t size = type_size(type_at(s->g, ref));
    bool commutes = op_is(op_at(s->g, ref), NODE_COMMUTES);
    bool swaps = commutes && !is_constant(s->g, second) && can_fold_load(s, first) &&
                 !can_fold_load(s, second);
    MirInstruction in =
        with_traits(instruction(X64_IN_PLACE, scalar(opcode, size)), commutes ? MIR_COMMUTES : 0);
    Rm other = readable(s, swaps ? first : second, size);
    add_in_place(s, in, value_of(s, ref), value_of(s, swaps ? second : first), other);
}

/* It is done where its operand is put, or it would wait for whatever that register held. */
static void add_unary(Selection *s, Ref ref, MirInstruction in) {
    in.kind = X64_ON_ITSELF;
    add_digit_in_place(s, in, value_of(s, ref), value_of(s, node_at(s->g, ref)->a));
}

static void choose_math(Selection *s, Ref ref) {
    static const uint8_t roundings[IR_MATH_COUNT] = {[IR_MATH_FLOOR] = ROUND_DOWN,
                                                     [IR_MATH_CEIL] = ROUND_UP,
                                                     [IR_MATH_TRUNC] = ROUND_TOWARD_ZERO};
    NodeForm f = form_at(s->g, ref);
    IrMath function = ir_math_function(&f);
    if (features_of(s)->has_sse4 && roundings[function]) {
        uint32_t opcode = PREFIX_66 | ESCAPE_0F | ESCAPE_3A | (f.type == MACHINE_F32 ? 0x0a : 0x0b);
        add_unary(s, ref, with_immediate(instruction(0, opcode), roundings[function], 1));
        return;
    }
    ValueId arguments[3];
    uint32_t count = 0;
    for (; count < 3 && f.operands[count]; count++)
        arguments[count] = value_of(s, f.operands[count]);
    add_helper_call(s, math_helper(function, f.type), value_of(s, ref), arguments, count);
}

bool choose_float(Selection *s, Ref ref) {
    static const uint16_t opcodes[] = {[IR_FLOAT_ADD] = SSE_ADD,
                                       [IR_FLOAT_SUB] = SSE_SUB,
                                       [IR_FLOAT_MUL] = SSE_MUL,
                                       [IR_FLOAT_DIV] = SSE_DIV};
    NodeForm f = form_at(s->g, ref);
    uint32_t size = type_size(f.type);
    if (!is_small_float(f.type)) return false;
    if (f.op == IR_MATH) {
        choose_math(s, ref);
    } else if (f.op == IR_FLOAT_SQRT) {
        add_unary(s, ref, instruction(0, scalar(SSE_SQRT, size)));
    } else if (f.op == IR_FLOAT_NEGATE || f.op == IR_FLOAT_ABS) {
        ValueId mask = splat_value(s, size, sign_bit(f.type) - (f.op == IR_FLOAT_ABS));
        add_in_place(s, instruction(X64_IN_PLACE, f.op == IR_FLOAT_ABS ? ANDPS : XORPS),
                     value_of(s, ref), value_of(s, f.a), anywhere_readable(mask));
    } else {
        add_binary(s, ref, opcodes[f.op], f.a, f.b);
    }
    return true;
}

/* ---- Conversions. Those that need an unsigned 64 bits were lowered before. ---- */

static void choose_to_float(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    bool is_signed = f.op == IR_SIGNED_TO_FLOAT;
    uint32_t from = type_size(type_at(s->g, f.a)),
             size = from == 8 || (from == 4 && !is_signed) ? 8 : 4;
    Rm integer = from == size ? readable(s, f.a, size)
                              : anywhere_readable(extended(s, f.a, is_signed, size));
    Opcode opcode = scalar(SSE_FROM_INTEGER | (size == 8 ? REX_W : 0), type_size(f.type));
    add_definition(s, instruction(X64_TO_CLEARED, opcode), value_of(s, ref), integer);
}

static void choose_from_float(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    uint32_t size = type_size(type_at(s->g, f.a));
    bool is_long = f.type == MACHINE_I64 || (f.type == MACHINE_I32 && f.op == IR_FLOAT_TO_UNSIGNED);
    Rm real = readable(s, f.a, size);
    add_definition(
        s, instruction(X64_TO_REGISTER, scalar(SSE_TO_INTEGER | (is_long ? REX_W : 0), size)),
        value_of(s, ref), real);
}

bool choose_float_conversion(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    Machine from = type_at(s->g, f.a);
    if (is_small_float(from) && is_small_float(f.type))
        add_unary(s, ref, instruction(0, scalar(SSE_RESIZE, type_size(from))));
    else if (is_word(from) && is_small_float(f.type))
        choose_to_float(s, ref);
    else if (is_small_float(from) && is_word(f.type))
        choose_from_float(s, ref);
    else
        return false;
    return true;
}

/* ---- Choices without a branch ---- */

static ValueId add_logic(Selection *s, uint32_t opcode, ValueId result, ValueId first,
                         ValueId second) {
    MirInstruction in =
        with_traits(instruction(X64_IN_PLACE, opcode), opcode != ANDNPS ? MIR_COMMUTES : 0);
    return add_in_place(s, in, result, first, in_register(second));
}

static void add_masked_choice(Selection *s, Ref ref, NodeForm test) {
    static const uint8_t tests[IR_PREDICATE_COUNT] = {
        [IR_FLOAT_EQ] = 0, [IR_FLOAT_LT] = 1, [IR_FLOAT_LE] = 2, [IR_FLOAT_NE] = 4};
    NodeForm f = form_at(s->g, ref);
    MirInstruction in = with_immediate(
        instruction(X64_IN_PLACE, scalar(SSE_MASK, type_size(f.type))), tests[test.flags], 1);
    ValueId mask = temporary_of(s, f.type), kept = temporary_of(s, f.type),
            other = temporary_of(s, f.type);
    ValueId left = value_of(s, test.a), right = value_of(s, test.b), result = value_of(s, ref);
    add_in_place(s, in, mask, left, anywhere_readable(right));
    if (is_number(s->g, f.c, 0) || is_number(s->g, f.b, 0)) {
        bool keeps_true = is_number(s->g, f.c, 0);
        add_logic(s, keeps_true ? ANDPS : ANDNPS, result, mask,
                  value_of(s, keeps_true ? f.b : f.c));
        return;
    }
    add_logic(s, ANDPS, kept, value_of(s, f.b), mask);
    add_logic(s, ANDNPS, other, mask, value_of(s, f.c));
    add_logic(s, ORPS, result, kept, other);
}

/* The machine's minimum and maximum give their second operand unless the first is strictly so. */
bool choose_float_select(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref), test = form_at(s->g, f.a);
    if (!is_small_float(f.type) || test.op != IR_COMPARE || type_at(s->g, test.a) != f.type ||
        !is_at_hand(s, f.a))
        return false;
    if (test.flags == IR_FLOAT_GT || test.flags == IR_FLOAT_GE)
        test = compare_form(ir_predicates[test.flags].swapped, test.b, test.a);
    if (test.flags == IR_FLOAT_LT && test.a == f.b && test.b == f.c)
        add_binary(s, ref, SSE_MIN, f.b, f.c);
    else if (test.flags == IR_FLOAT_LT && test.a == f.c && test.b == f.b)
        add_binary(s, ref, SSE_MAX, f.b, f.c);
    else
        add_masked_choice(s, ref, test);
    return true;
}
