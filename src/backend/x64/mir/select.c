/* Which selector serves which node. */
#include "backend/x64/mir/select.h"

#include "backend/native/allocator.h"

static void add_read(Selection *s, Ref ref, Register reg) {
    s->mir->needs_frame_pointer = true;
    add_instruction(s, with_detail(instruction(X64_READ_REGISTER, 0), reg));
    add_operand(s, ROLE_DEFINE, value_of(s, ref));
}

static void choose_allocate(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    MirInstruction in =
        with_immediate(instruction(X64_ALLOCATE, 0), (int64_t)max_u64(f.b, FRAME_ALIGNMENT), 0);
    in.clobbers = REGISTER_BIT(SCRATCH);
    s->mir->needs_frame_pointer = s->mir->moves_stack_pointer = true;
    add_instruction(s, in);
    add_operand(s, ROLE_DEFINE_EARLY, value_of(s, ref));
    add_operand(s, ROLE_USE, value_of(s, f.a));
}

static void choose_code_address(Selection *s, Ref ref) {
    const Ref *record = s->g->slots.items;
    while (!(node_at(s->g, *record)->flags & SLOT_IS_RECORD)) record++;
    add_instruction(s, with_immediate(instruction(X64_CODE_ADDRESS, 0), s->slot_of[*record], 0));
    add_operand(s, ROLE_DEFINE, value_of(s, ref));
}

static void choose_thread_local(Selection *s, Ref ref) {
    add_instruction(s, (MirInstruction){.kind = X64_THREAD_LOCAL,
                                        .traits = MIR_CALLS,
                                        .address.target = node_at(s->g, ref)->a,
                                        .clobbers = caller_saved(s->mir->machine)});
    add_fixed(s, ROLE_DEFINE_FIXED, value_of(s, ref), RAX);
}

static void choose_transfer(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    Helper helper = f.op == IR_FILL            ? HELPER_FILL
                    : f.flags & IR_MAY_OVERLAP ? HELPER_MOVE
                                               : HELPER_COPY;
    ValueId to = value_of(s, f.a),
            from = f.op == IR_FILL ? extended(s, f.b, false, 4) : value_of(s, f.b);
    add_helper_call(s, helper, 0, (ValueId[]){to, from, value_of(s, f.c)}, 3);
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
    case IR_COPY:
    case IR_FILL: choose_transfer(s, ref); break;
    case IR_THREAD_LOCAL: choose_thread_local(s, ref); break;
    case IR_ALLOCATE: choose_allocate(s, ref); break;
    case IR_STACK_SAVE: add_read(s, ref, RSP); break;
    case IR_FRAME_ADDRESS: add_read(s, ref, RBP); break;
    case IR_RETURN_ADDRESS: choose_return_address(s, ref); break;
    case IR_CODE_ADDRESS: choose_code_address(s, ref); break;
    default:
        add_digit(s, instruction(X64_SET_STACK, 0),
                  in_register(value_of(s, node_at(s->g, ref)->a)));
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

/* A cast within one class of registers has made no node of its own. */
static bool choose_conversion(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (f.op == IR_BIT_CAST || f.op == OP_REINTERPRET) {
        ValueId from = value_of(s, f.a);
        add_instruction(s, (MirInstruction){.kind = MIR_COPY});
        add_operand(
            s, s->mir->machine->class_of(f.type) == CLASS_MEMORY ? ROLE_DEFINE_HOME : ROLE_DEFINE,
            value_of(s, ref));
        add_operand(s,
                    mir_value(s->mir, from)->recipe &&
                            mir_value(s->mir, from)->class != CLASS_MEMORY
                        ? ROLE_USE
                        : ROLE_USE_ANYWHERE,
                    from);
        return true;
    }
    if (f.op == IR_TRUNCATE) return false;
    if (f.op != IR_ZERO_EXTEND && f.op != IR_SIGN_EXTEND) return choose_float_conversion(s, ref);
    if (is_word(f.type)) choose_extension(s, ref);
    return is_word(f.type);
}

static void choose_table_jump(Selection *s, Ref ref) {
    add_instruction(s, with_immediate(instruction(X64_TABLE_JUMP, 0), ref, 0));
    add_operand(s, ROLE_DEFINE_EARLY, temporary_of(s, MACHINE_I64));
    add_operand(s, ROLE_DEFINE, temporary_of(s, MACHINE_I64));
    add_operand(s, ROLE_USE, value_of(s, node_at(s->g, ref)->a));
}

static void choose_terminator(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    switch (f.op) {
    case IR_BRANCH:
        add_instruction(s, (MirInstruction){.kind = MIR_BRANCH,
                                            .traits = MIR_READS_FLAGS,
                                            .detail = test_bool(s, f.a)});
        break;
    case IR_SWITCH: choose_table_jump(s, ref); break;
    case IR_RETURN: choose_return(s, ref); break;
    case IR_TAIL_CALL: choose_call(s, ref); break;
    case IR_RESUME:
        add_helper_call(s, HELPER_RESUME, 0, (ValueId[]){value_of(s, f.a)}, 1);
        add_instruction(s, (MirInstruction){.kind = MIR_DEAD_END});
        break;
    default: add_instruction(s, instruction(X64_PLAIN, UD2));
    }
}

static bool choose_own(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (f.op == OP_REINTERPRET) return choose_conversion(s, ref);
    if (f.op == OP_MULTIPLY_HIGH) {
        choose_multiply_high(s, ref);
    } else if (f.op == OP_HALF) {
        ValueId half = half_of(s, f.a, f.b);
        add_copy(s, value_of(s, ref), half);
    } else {
        ValueId low = value_of(s, f.a), high = value_of(s, f.b);
        add_pair(s, value_of(s, ref), low, high);
    }
    return true;
}

static bool choose_call_family(Selection *s, Ref ref) {
    uint32_t op = op_at(s->g, ref);
    (op == IR_CALL ? choose_call : op == IR_CHECK ? choose_check : choose_va_start)(s, ref);
    return true;
}

bool choose_instructions(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (f.op >= IR_OP_COUNT) return choose_own(s, ref);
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
    case FAMILY_CALL: return choose_call_family(s, ref);
    default: choose_terminator(s, ref); return true;
    }
}
