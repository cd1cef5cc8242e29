/* Addresses, immediates, and the usual shapes of instructions. */
#include "backend/x64/mir/select.h"

/* ---- Addresses ---- */

static bool is_scale(uint32_t scale) {
    return scale <= 8 && is_power_of_two(scale);
}

/* One that is in a register anyway is better taken from there. */
static bool is_in_register(const Selection *s, Ref ref) {
    return is_needed(s, ref) && !mir_value(s->mir, s->value_of[ref])->recipe;
}

static bool is_worth_folding(const Selection *s, Ref index) {
    enum { MOST_USES = 6 };
    return index == s->at ||
           (!is_needed(s, index) && is_at_hand(s, index) && s->g->uses.items[index] <= MOST_USES);
}

Rm address_operand(Selection *s, Ref pointer, int32_t displacement) {
    enum { MOST_STEPS = 4, FARTHEST_FROM_SYMBOL = 1 << 24 };
    Rm rm = {.address = {ADDRESS_REGISTER, .displacement = displacement}, .role = ROLE_USE};
    Ref index = 0;
    for (int step = 0; step < MOST_STEPS; step++) {
        const Node *n = node_at(s->g, pointer);
        int64_t sum = (int64_t)(ir_number(&n->form) + (uint64_t)rm.address.displacement);
        if (n->op == IR_OFFSET && is_displacement(sum) &&
            (pointer == s->at || !is_in_register(s, pointer)))
            rm.address.displacement = (int32_t)sum;
        else if (n->op == IR_INDEX && !index && is_scale(n->c) && is_worth_folding(s, pointer))
            index = n->b, rm.address.scale_log2 = (uint8_t)floor_log2(n->c);
        else
            break;
        pointer = n->a;
    }
    const Node *base = node_at(s->g, pointer);
    bool is_close = rm.address.displacement > -FARTHEST_FROM_SYMBOL &&
                    rm.address.displacement < FARTHEST_FROM_SYMBOL;
    SymbolId near =
        base->op == IR_SYMBOL && !index && is_close ? s->g->program->symbols[base->a].near : 0;
    if (base->op == IR_SLOT || near) {
        rm.address.kind = near ? ADDRESS_NEAR : ADDRESS_SLOT;
        rm.address.target = near ? near : s->slot_of[pointer];
    } else {
        rm.first = value_of(s, pointer);
    }
    rm.address.has_index = index;
    if (index) rm.second = value_of(s, index);
    return rm;
}

Rm readable(Selection *s, Ref ref, uint32_t size) {
    if (can_fold_load(s, ref) && type_size(type_at(s->g, ref)) == size)
        return address_operand(s, node_at(s->g, ref)->a, (int32_t)node_at(s->g, ref)->c);
    return anywhere_readable(value_of(s, ref));
}

/* ---- Immediates ---- */

bool as_immediate(const Graph *g, Ref ref, int32_t *number) {
    if (!is_constant(g, ref)) return false;
    Machine type = type_at(g, ref);
    int64_t value =
        type == MACHINE_BOOL ? (int64_t)number_at(g, ref) : signed_value(type, number_at(g, ref));
    *number = (int32_t)value;
    return fits_int32(value);
}

MirInstruction arithmetic_with(X64Kind kind, Arithmetic op, uint32_t size, int32_t number) {
    bool is_short = size > 1 && fits_int8(number);
    MirInstruction in = with_detail(instruction(kind, sized(is_short ? 0x83 : 0x81, size)), op);
    return with_immediate(in, number, is_short ? 1 : (uint32_t)min_u64(size, 4));
}

/* ---- Shapes ---- */

ValueId add_definition(Selection *s, MirInstruction in, ValueId result, Rm from) {
    add_instruction(s, in);
    add_operand(s, ROLE_DEFINE, result);
    add_place(s, from);
    return result;
}

ValueId add_in_place(Selection *s, MirInstruction in, ValueId result, ValueId first, Rm second) {
    if (second.address.kind != ADDRESS_NONE) in.traits &= (uint8_t)~MIR_COMMUTES;
    add_digit_in_place(s, in, result, first);
    add_place(s, second);
    return result;
}

ValueId add_digit_in_place(Selection *s, MirInstruction in, ValueId result, ValueId first) {
    add_instruction(s, in);
    add_operand(s, ROLE_DEFINE_OVER, result);
    add_operand(s, ROLE_USE_ANYWHERE, first);
    return result;
}

void add_with_register(Selection *s, MirInstruction in, ValueId reg, Rm other) {
    add_instruction(s, in);
    add_operand(s, ROLE_USE, reg);
    add_place(s, other);
}

void add_digit(Selection *s, MirInstruction in, Rm operand) {
    add_instruction(s, in);
    add_place(s, operand);
}

/* ---- Extending ---- */

Opcode extending(uint32_t size, bool is_signed, uint32_t to) {
    enum { MOVZX = ESCAPE_0F | 0xb7, MOVSX = ESCAPE_0F | 0xbf, MOVSXD = REX_W | 0x63 };
    if (size >= 4)
        return size == 4 && is_signed && to == 8 ? (Opcode)MOVSXD : sized(MOV_LOAD, size);
    return sized(is_signed ? MOVSX | (to == 8 ? REX_W : 0) : MOVZX, size == 1 ? 1 : 4);
}

ValueId extended(Selection *s, Ref ref, bool is_signed, uint32_t to) {
    uint32_t size = type_size(type_at(s->g, ref));
    if (size >= to || (!is_signed && is_zero_extended(s, ref))) return value_of(s, ref);
    Rm narrow = readable(s, ref, size);
    return add_definition(s, instruction(X64_TO_REGISTER, extending(size, is_signed, to)),
                          temporary_of(s, MACHINE_I64), narrow);
}
