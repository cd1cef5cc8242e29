/* The bytes of calls, returns and the function's entry. A part that the allocator keeps at home
 * goes between there and its register at the last moment. */
#include "backend/x64/mir/instruction.h"
#include "backend/x64/select.h"
#include "backend/x64/windows.h"

static bool travels_from_home(const MirOperand *operand, Role role) {
    return operand->role == role && operand->reg != NO_REGISTER;
}

static uint32_t travelling_size(const Emission *e, const MirOperand *operand) {
    return is_xmm(operand->reg) ? mir_value(e->mir, operand->value)->size : 8;
}

/* The first long double ends on top of the x87 stack. */
static void send_from_homes(Emission *e, const MirInstruction *in) {
    const MirOperand *first = mir_operands(e->mir, in);
    for (const MirOperand *operand = first + in->operand_count; operand-- > first;) {
        if (!travels_from_home(operand, ROLE_USE_HOME)) continue;
        Operand home = home_operand(e, operand->value);
        if (operand->reg == X87_STACK)
            asm_x87_load(e->code, 10, home);
        else
            asm_load(e->code, travelling_size(e, operand), operand->reg, home);
    }
}

static void receive_at_homes(Emission *e, const MirInstruction *in) {
    EACH_OPERAND (operand, e->mir, in) {
        if (!travels_from_home(operand, ROLE_DEFINE_HOME)) continue;
        Operand home = home_operand(e, operand->value);
        if (operand->reg == X87_STACK)
            asm_x87_store(e->code, 10, home);
        else
            asm_store(e->code, travelling_size(e, operand), home, operand->reg);
    }
}

void encode_entry(Emission *e, const MirInstruction *in) {
    const AbiPlan *plan = e->mir->g->plan;
    if (in->address.kind == ADDRESS_SLOT)
        (is_windows(e->quick) ? windows_save_variadic_registers : save_variadic_registers)(
            e->code, plan, slot_operand(e, in->address.target, 0));
    receive_at_homes(e, in);
}

/* They were gathered apart, since they may be made from the parameters that they now replace. */
static void replace_incoming_arguments(Emission *e, uint32_t size) {
    for (uint32_t done = shadow_size(e->quick); done < size; done += 8) {
        asm_reserve(e->code);
        asm_load(e->code, 8, SCRATCH, memory(RSP, (int32_t)done));
        asm_store(e->code, 8, frame_operand(e, true, (int32_t)done), SCRATCH);
    }
    asm_reserve(e->code);
}

/* A second return brings back the saved registers as they were, and so it must the homes. */
static void copy_all_homes(Emission *e, const MirInstruction *in, bool is_back) {
    if (!in->opcode) return;
    Operand homes = frame_operand(e, false, 0), kept = slot_operand(e, in->opcode - 1, 0);
    copy_home(e, is_back ? homes : kept, is_back ? kept : homes, e->mir->homes_size);
    asm_reserve(e->code);
}

void encode_call(Emission *e, const MirInstruction *in) {
    bool is_jump = in->traits & MIR_LEAVES;
    copy_all_homes(e, in, false);
    send_from_homes(e, in);
    if (is_jump) replace_incoming_arguments(e, (uint32_t)in->immediate), leave_frame(e, false);
    if (in->detail == CALLEE_REGISTER) {
        asm_call_indirect(e->code, is_jump, CALLEE_HOLDER);
    } else {
        asm_call_relative(e->code, is_jump);
        add_fixup(e->quick, in->detail == CALLEE_HELPER ? FIXUP_HELPER_CALL : FIXUP_CALL,
                  in->address.target);
    }
    is_jump ? left_frame(e) : note_call(e, in);
    if (is_windows(e->quick) && in->traits & MIR_IS_COVERED) windows_end_covered_call(e->code);
    copy_all_homes(e, in, true);
    receive_at_homes(e, in);
}

void encode_return(Emission *e, const MirInstruction *in) {
    RegisterSet carried = 0;
    EACH_OPERAND (operand, e->mir, in) carried |= REGISTER_BIT(operand->reg);
    send_from_homes(e, in);
    leave_frame(e, !(carried & REGISTER_BIT(RCX)));
    asm_plain(e->code, RET);
    left_frame(e);
}

void encode_failure(Emission *e, const MirInstruction *check) {
    asm_reserve(e->code);
    EACH_OPERAND (operand, e->mir, check) {
        uint32_t size = operand->detail & ~EXTENDS_SIGN;
        if (size)
            (operand->detail & EXTENDS_SIGN ? asm_load_signed : asm_load)(
                e->code, size, operand->reg, direct(operand->reg));
    }
    call_from_failure(e, check->address.target);
}
