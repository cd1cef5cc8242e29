/* The words of calls, returns and the function's entry. A part that the allocator keeps at home
 * goes between there and its register at the last moment. */
#include "backend/a64/mir/instruction.h"

static void carry_home_parts(Emission *e, const MirInstruction *in, Role role) {
    EACH_OPERAND (operand, e->mir, in) {
        if (operand->role != role || operand->reg == NO_REGISTER) continue;
        Location home = {operand->value, NO_REGISTER}, reg = {operand->value, operand->reg};
        role == ROLE_USE_HOME ? a64_move_value(e, reg, home) : a64_move_value(e, home, reg);
    }
}

void a64_encode_entry(Emission *e, const MirInstruction *in) {
    const AbiPlan *plan = e->mir->g->plan;
    if (in->address.kind == ADDRESS_SLOT && saves_variadic_registers(e->quick, plan))
        a64_save_variadic_registers(e->code, plan, slot_address(e, in->address.target, 0));
    carry_home_parts(e, in, ROLE_DEFINE_HOME);
}

/* A second return brings back the saved registers as they were, and so it must the homes. */
static void copy_all_homes(Emission *e, const MirInstruction *in, bool is_back) {
    if (!in->opcode) return;
    Address homes = a64_frame_address(e, false, 0), kept = slot_address(e, in->opcode - 1, 0);
    a64_copy_home(e, is_back ? homes : kept, is_back ? kept : homes, e->mir->homes_size);
    asm_reserve(e->code);
}

/* A tail call's arguments were gathered apart, since they may be made from the parameters that they
 * now replace. */
void a64_encode_call(Emission *e, const MirInstruction *in) {
    bool is_jump = in->traits & MIR_LEAVES;
    copy_all_homes(e, in, false);
    carry_home_parts(e, in, ROLE_USE_HOME);
    if (is_jump) {
        a64_copy_home(e, a64_frame_address(e, true, 0), memory(SP, 0), (uint32_t)in->immediate);
        asm_reserve(e->code);
        a64_leave_frame(e);
    }
    if (in->detail == CALLEE_REGISTER)
        a64_call_indirect(e->code, is_jump, e->machine->callee_holder);
    else
        write_call(e->quick, in->detail == CALLEE_HELPER ? FIXUP_HELPER_CALL : FIXUP_CALL,
                   in->address.target, is_jump);
    is_jump ? a64_left_frame(e) : note_call(e, in);
    copy_all_homes(e, in, true);
    carry_home_parts(e, in, ROLE_DEFINE_HOME);
}

void a64_encode_return(Emission *e, const MirInstruction *in) {
    carry_home_parts(e, in, ROLE_USE_HOME);
    a64_leave_frame(e);
    a64_word(e->code, RET);
    a64_left_frame(e);
}

void a64_encode_failure(Emission *e, const MirInstruction *check) {
    asm_reserve(e->code);
    EACH_OPERAND (operand, e->mir, check) {
        uint32_t size = operand->detail & ~EXTENDS_SIGN;
        if (size)
            a64_extend(e->code, size, operand->detail & EXTENDS_SIGN, operand->reg, operand->reg);
    }
    a64_call_from_failure(e, check->address.target);
}
