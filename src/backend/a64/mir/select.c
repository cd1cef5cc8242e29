/* Which selector serves which node. */
#include "backend/a64/mir/select.h"

static bool choose_integer(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (!is_word(f.type)) return false;
    switch (f.op) {
    case IR_ADD:
    case IR_SUB: a64_choose_sum(s, ref); break;
    case IR_AND:
    case IR_OR:
    case IR_XOR: a64_choose_logic(s, ref); break;
    case IR_MUL:
    case OP_MULTIPLY_HIGH: a64_choose_product(s, ref); break;
    case IR_ADD_OVERFLOW:
    case IR_SUB_OVERFLOW:
    case IR_MUL_OVERFLOW: a64_choose_overflow(s, ref); break;
    case IR_DIV_UNSIGNED:
    case IR_DIV_SIGNED:
    case IR_REM_UNSIGNED:
    case IR_REM_SIGNED: a64_choose_quotient(s, ref); break;
    case IR_SHL:
    case IR_SHR_UNSIGNED:
    case IR_SHR_SIGNED: a64_choose_shift(s, ref); break;
    case IR_ROTATE_LEFT:
    case IR_ROTATE_RIGHT: a64_choose_rotation(s, ref); break;
    case IR_LEADING_ZEROS:
    case IR_TRAILING_ZEROS:
    case IR_POPULATION:
    case IR_BYTE_SWAP: a64_choose_count(s, ref); break;
    default: return false;
    }
    return true;
}

static bool choose_conversion(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (f.op == IR_TRUNCATE) return false;
    if (f.op != IR_ZERO_EXTEND && f.op != IR_SIGN_EXTEND)
        return a64_choose_float_conversion(s, ref);
    if (!is_word(f.type)) return false;
    a64_add_extension(s, value_of(s, ref), f.a, f.op == IR_SIGN_EXTEND, working_size(f.type));
    return true;
}

static void choose_list_start(Selection *s, Ref ref) {
    uint32_t size = saves_variadic_registers(s->quick, s->g->plan) ? VA_SIZE : 0;
    if (!s->variadic_area)
        s->variadic_area = 1 + add_slot(s, (MirSlot){.size = size, .alignment = 16});
    add_instruction(s, (MirInstruction){.kind = A64_START_LIST,
                                        .address = {ADDRESS_SLOT, .target = s->variadic_area - 1}});
    add_operand(s, ROLE_USE, value_of(s, node_at(s->g, ref)->a));
}

bool a64_choose(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    IrFamily family = f.op == OP_MULTIPLY_HIGH ? FAMILY_INTEGER : ir_operations[f.op].family;
    if (family == FAMILY_LANES) return a64_choose_lanes(s, ref);
    if (machine_lanes(f.type) && family != FAMILY_MEMORY) return a64_choose_vector(s, ref);
    switch (family) {
    case FAMILY_MEMORY: return a64_choose_memory(s, ref);
    case FAMILY_ATOMIC: return a64_choose_atomic(s, ref);
    case FAMILY_INTEGER: return choose_integer(s, ref);
    case FAMILY_FLOAT: return a64_choose_float(s, ref);
    case FAMILY_CHOICE:
        return f.op == IR_COMPARE ? a64_choose_compare(s, ref) : a64_choose_select(s, ref);
    case FAMILY_CONVERSION: return choose_conversion(s, ref);
    case FAMILY_CALL: choose_list_start(s, ref); return true;
    default: a64_choose_branch(s, ref); return true;
    }
}
