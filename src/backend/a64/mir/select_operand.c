/* The usual shapes of instructions, and the shifts and extensions that an operand can carry. */
#include "backend/a64/mir/select.h"

/* ---- Shapes ---- */

static void add_in_field(Selection *s, Role role, ValueId value, RegisterField field) {
    add_operand(s, role, value);
    vector_last(&s->mir->operands).detail = (uint8_t)field;
}

/* What a number or an extended register is added to is never zero, but the stack pointer. */
static bool may_name_zero(const MirInstruction *in, RegisterField field) {
    return field != FIELD_N ||
           ((in->opcode & 0x1f000000) != 0x11000000 && (in->opcode & 0x1f200000) != 0x0b200000);
}

void a64_add_source(Selection *s, ValueId value, RegisterField field) {
    const MirValue *source = mir_value(s->mir, value);
    bool is_zero = source->recipe == RECIPE_CONSTANT && source->class == CLASS_GENERAL &&
                   source->number == 0 && may_name_zero(latest_instruction(s), field);
    add_in_field(s, is_zero ? ROLE_USE_ANYWHERE : ROLE_USE, value, field);
}

ValueId a64_add_word(Selection *s, uint32_t word, ValueId result, ValueId n, ValueId m) {
    add_instruction(s, (MirInstruction){.kind = A64_WORD, .opcode = word});
    if (result) add_in_field(s, ROLE_DEFINE, result, FIELD_D);
    if (n) a64_add_source(s, n, FIELD_N);
    if (m) a64_add_source(s, m, FIELD_M);
    return result;
}

ValueId a64_add_update(Selection *s, uint32_t word, ValueId result, ValueId first, ValueId n,
                       ValueId m) {
    add_instruction(s, (MirInstruction){.kind = A64_WORD, .opcode = word});
    add_in_field(s, ROLE_DEFINE_OVER, result, FIELD_D);
    add_operand(s, ROLE_USE_ANYWHERE, first);
    a64_add_source(s, n, FIELD_N);
    if (m) a64_add_source(s, m, FIELD_M);
    return result;
}

/* ---- Modified operands ---- */

Widening a64_widening(const Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (f.op == IR_AND && is_constant(s->g, f.b)) {
        uint64_t mask = number_at(s->g, f.b);
        bool is_whole = mask == UINT8_MAX || mask == UINT16_MAX || mask == UINT32_MAX;
        return (Widening){f.a, is_whole ? floor_log2(mask) / 8 + 1 : 0, false};
    }
    if (f.op != IR_ZERO_EXTEND && f.op != IR_SIGN_EXTEND) return (Widening){0};
    Machine from = type_at(s->g, f.a);
    bool is_signed = f.op == IR_SIGN_EXTEND;
    return (Widening){f.a, is_signed && from == MACHINE_BOOL ? 0 : type_size(from), is_signed};
}

static uint32_t shift_fields(Shift shift, uint32_t count) {
    return WORD_OF(a64_shifted, 0, 4, X0, X0, X0, shift, count);
}

/* Only a short shift to the left is free on every processor, so no other is done twice. */
static Modified shifted_operand(const Selection *s, Ref ref, bool may_rotate) {
    enum { LONGEST_FREE_SHIFT = 4 };
    NodeForm f = form_at(s->g, ref);
    Modified plain = {ref, 0};
    uint32_t count, width = type_bits(f.type);
    bool is_shift = f.op == IR_SHL || f.op == IR_SHR_UNSIGNED || f.op == IR_SHR_SIGNED,
         is_rotation = may_rotate && (f.op == IR_ROTATE_LEFT || f.op == IR_ROTATE_RIGHT);
    if (!(is_shift || is_rotation) || !is_constant_shift(s->g, f, f.op, &count) || !count ||
        !is_spare(s, ref))
        return plain;
    if (f.op == IR_SHL && (count <= LONGEST_FREE_SHIFT || has_one_use(s->g, ref)))
        return (Modified){f.a, shift_fields(LSL, count)};
    if (f.op == IR_SHL || width < 32 || !has_one_use(s->g, ref)) return plain;
    Shift shift = is_rotation ? ROR : f.op == IR_SHR_SIGNED ? ASR : LSR;
    return (Modified){f.a, shift_fields(shift, f.op == IR_ROTATE_LEFT ? width - count : count)};
}

Modified a64_logical_operand(const Selection *s, Ref ref) {
    return shifted_operand(s, ref, true);
}

/* An extension that a load does, or that needs no instruction, is better left to itself. */
static bool is_dear(const Selection *s, Ref ref, Widening w) {
    return w.size && is_spare(s, ref) &&
           (op_at(s->g, ref) == IR_AND ||
            (w.is_signed ? !can_fold_load(s, w.source) : !is_zero_extended(s, w.source)));
}

Modified a64_arithmetic_operand(const Selection *s, Ref ref, uint32_t count) {
    enum { LONGEST_AFTER_EXTENSION = 4 };
    uint32_t more, width = type_bits(type_at(s->g, ref));
    if (is_constant_shift(s->g, form_at(s->g, ref), IR_SHL, &more) && count + more < width &&
        shifted_operand(s, ref, false).fields)
        count += more, ref = node_at(s->g, ref)->a;
    Widening w = a64_widening(s, ref);
    if (count <= LONGEST_AFTER_EXTENSION && is_dear(s, ref, w))
        return (Modified){w.source, WORD_OF(a64_extended, 0, 4, X0, X0, X0,
                                            extension(w.size, w.is_signed), count)};
    return count ? (Modified){ref, shift_fields(LSL, count)} : shifted_operand(s, ref, false);
}

/* ---- Extending ---- */

ValueId a64_add_extension(Selection *s, ValueId result, Ref ref, bool is_signed, uint32_t to) {
    Machine type = type_at(s->g, ref);
    if (is_signed && type != MACHINE_BOOL && can_fold_load(s, ref)) {
        a64_load_into(s, result, ref, to == 8 ? LOAD_SIGNED : LOAD_SIGNED_WORD);
        return result;
    }
    uint32_t top = type == MACHINE_BOOL ? 0 : type_bits(type) - 1;
    uint32_t word = !is_signed && type == MACHINE_I32
                        ? WORD_OF(a64_binary, ORR, 4, X0, X0, ZR)
                        : WORD_OF(a64_bit_field, is_signed ? SBFM : UBFM, to, X0, X0, 0, top);
    return a64_add_word(s, word, result, value_of(s, ref), 0);
}

ValueId a64_widened(Selection *s, Ref ref, bool is_signed, uint32_t to) {
    if (type_size(type_at(s->g, ref)) >= to || (!is_signed && is_zero_extended(s, ref)))
        return value_of(s, ref);
    return a64_add_extension(s, new_word(s), ref, is_signed, to);
}

/* Every selector must keep to this, whichever instructions it chooses. */
static bool is_clean(const Graph *g, Ref ref, int depth) {
    const Node *n = node_at(g, ref);
    bool is_whole = n->type == MACHINE_I32;
    if (!is_word(n->type) || depth < 0) return false;
    switch (n->op) {
    case IR_CONSTANT:
    case IR_LOAD:
    case IR_ZERO_EXTEND:
    case IR_SHR_UNSIGNED:
    case IR_DIV_UNSIGNED:
    case IR_REM_UNSIGNED:
    case IR_LEADING_ZEROS:
    case IR_TRAILING_ZEROS:
    case IR_POPULATION: return true;
    case IR_COMPARE: return is_plain_comparison(g, n->form);
    case IR_AND: return is_whole || is_clean(g, n->b, depth - 1) || is_clean(g, n->a, depth - 1);
    case IR_OR:
    case IR_XOR: return is_whole || (is_clean(g, n->b, depth - 1) && is_clean(g, n->a, depth - 1));
    case IR_SELECT:
        return is_whole || (is_clean(g, n->b, depth - 1) && is_clean(g, n->c, depth - 1));
    case IR_ADD:
    case IR_SUB:
    case IR_MUL:
    case IR_SHL:
    case IR_SHR_SIGNED:
    case IR_ROTATE_LEFT:
    case IR_ROTATE_RIGHT:
    case IR_DIV_SIGNED:
    case IR_REM_SIGNED:
    case IR_ADD_OVERFLOW:
    case IR_SUB_OVERFLOW:
    case IR_BYTE_SWAP:
    case IR_SIGN_EXTEND: return is_whole;
    default: return false;
    }
}

bool a64_extends_with_zeros(const Graph *g, Ref ref) {
    enum { DEEPEST = 2 };
    return is_clean(g, ref, DEEPEST);
}
