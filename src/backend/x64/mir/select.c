/* Which selector serves which node. */
#include "backend/x64/mir/select.h"

static void choose_thread_local(Selection *s, Ref ref) {
    add_instruction(s, (MirInstruction){.kind = X64_THREAD_LOCAL,
                                        .traits = MIR_CALLS,
                                        .address.target = node_at(s->g, ref)->a,
                                        .clobbers = caller_saved(s->mir->machine)});
    add_fixed(s, ROLE_DEFINE_FIXED, value_of(s, ref), RAX);
}

static void choose_return_address(Selection *s, Ref ref) {
    uint32_t slot = add_slot(s, (MirSlot){.is_incoming = true, .offset = -POINTER_SIZE});
    add_load(s, value_of(s, ref), POINTER_SIZE, (Rm){.address = {ADDRESS_SLOT, .target = slot}});
}

static bool choose_memory(Selection *s, Ref ref) {
    switch (op_at(s->g, ref)) {
    case IR_LOAD: return choose_load(s, ref);
    case IR_STORE: return choose_store(s, ref);
    case IR_OFFSET:
    case IR_INDEX: choose_address(s, ref); break;
    case IR_THREAD_LOCAL: choose_thread_local(s, ref); break;
    default: choose_return_address(s, ref);
    }
    return true;
}

static bool choose_integer(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (!is_word(f.type)) return false;
    switch (f.op) {
    case IR_ADD:
    case IR_SUB:
    case IR_AND:
    case IR_OR:
    case IR_XOR: choose_arithmetic(s, ref); break;
    case IR_MUL: choose_multiply(s, ref); break;
    case IR_ADD_OVERFLOW:
    case IR_SUB_OVERFLOW:
    case IR_MUL_OVERFLOW: choose_overflow(s, ref); break;
    case IR_DIV_UNSIGNED:
    case IR_DIV_SIGNED:
    case IR_REM_UNSIGNED:
    case IR_REM_SIGNED: choose_divide(s, ref); break;
    case IR_SHL:
    case IR_SHR_UNSIGNED:
    case IR_SHR_SIGNED:
    case IR_ROTATE_LEFT:
    case IR_ROTATE_RIGHT: choose_shift(s, ref); break;
    case IR_LEADING_ZEROS:
    case IR_TRAILING_ZEROS:
    case IR_POPULATION: choose_count(s, ref); break;
    case IR_BYTE_SWAP:
        add_digit_in_place(
            s, (MirInstruction){.kind = X64_BYTE_SWAP, .size = (uint8_t)type_size(f.type)},
            value_of(s, ref), value_of(s, f.a));
        break;
    default: return false;
    }
    return true;
}

static bool choose_conversion(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (f.op == IR_TRUNCATE) return false;
    if (f.op != IR_ZERO_EXTEND && f.op != IR_SIGN_EXTEND) return choose_float_conversion(s, ref);
    if (is_word(f.type)) choose_extension(s, ref);
    return is_word(f.type);
}

static void choose_branch(Selection *s, Ref ref) {
    add_instruction(s, (MirInstruction){.kind = MIR_BRANCH,
                                        .traits = MIR_READS_FLAGS,
                                        .detail = test_bool(s, node_at(s->g, ref)->a)});
}

bool choose_instructions(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (f.op == OP_MULTIPLY_HIGH) {
        choose_multiply_high(s, ref);
        return true;
    }
    IrFamily family = ir_operations[f.op].family;
    if (family == FAMILY_LANES || (machine_lanes(f.type) && family != FAMILY_MEMORY))
        return choose_vector(s, ref);
    switch (family) {
    case FAMILY_MEMORY: return choose_memory(s, ref);
    case FAMILY_ATOMIC: return choose_atomic(s, ref);
    case FAMILY_INTEGER: return choose_integer(s, ref);
    case FAMILY_FLOAT: return choose_float(s, ref);
    case FAMILY_CHOICE: return f.op == IR_COMPARE ? choose_compare(s, ref) : choose_select(s, ref);
    case FAMILY_CONVERSION: return choose_conversion(s, ref);
    case FAMILY_CALL: choose_va_start(s, ref); return true;
    default: choose_branch(s, ref); return true;
    }
}
