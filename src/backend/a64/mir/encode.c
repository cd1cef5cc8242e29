/* From allocated instructions to words. */
#include "backend/a64/mir/instruction.h"

static Register register_or_zero(const MirOperand *operand) {
    return operand->reg == NO_REGISTER ? ZR : operand->reg;
}

static void take_first(Emission *e, const MirOperand *operands) {
    a64_move_value(e, operand_location(&operands[0]), operand_location(&operands[1]));
}

/* Erratum 835769 of the Cortex-A53: a multiplication that adds to 64 bits may be wrong right after
 * a load or a store. The quick tier's always follow an instruction of their own. */
static bool needs_pause(const Emission *e, uint32_t word) {
    enum { ACCESS_MASK = 0x0a000000, ACCESS = 0x08000000, PRODUCT_MASK = 0x7f400000 };
    bool accumulates = word >> 31 && (word & PRODUCT_MASK) == MADD && (word >> FIELD_A & 31) != ZR;
    return accumulates && asm_offset(e->code) &&
           (word_at(e->code->next - INSTRUCTION_SIZE) & ACCESS_MASK) == ACCESS &&
           e->quick->job->module->cx->target->convention != CONVENTION_APPLE_ARM64;
}

static void encode_word(Emission *e, const MirInstruction *in) {
    uint32_t word = in->opcode;
    EACH_OPERAND (operand, e->mir, in) {
        word |= (register_or_zero(operand) & 31) << operand->detail;
        if (operand->role == ROLE_DEFINE_OVER) take_first(e, operand++);
    }
    if (needs_pause(e, word)) a64_word(e->code, NOP);
    a64_word(e->code, word);
}

/* ---- Memory ---- */

/* Of one without an index. */
static Address address_in(const Emission *e, const MirInstruction *in, const MirOperand *base) {
    MirAddress address = in->address;
    switch (address.kind) {
    case ADDRESS_REGISTER: return memory(base->reg, address.displacement);
    case ADDRESS_SLOT: return slot_address(e, address.target, address.displacement);
    case ADDRESS_OUTGOING: return memory(SP, address.displacement);
    default: return displaced(home_address(e, base->value), (uint32_t)address.displacement);
    }
}

static void encode_access(Emission *e, const MirInstruction *in, const MirOperand *operands) {
    Register reg = register_or_zero(operands);
    if (in->address.has_index)
        a64_access_extended(e->code, in->opcode, in->size, reg, operands[1].reg, operands[2].reg,
                            in->address.extension, in->address.scale_log2);
    else
        a64_access(e->code, in->opcode, in->size, reg, address_in(e, in, operands + 1));
}

static void encode_pair(Emission *e, const MirInstruction *in, const MirOperand *operands) {
    Address at = address_in(e, in, operands + 2);
    a64_pair(e->code, in->opcode, in->size, register_or_zero(operands),
             register_or_zero(operands + 1), at.base, at.displacement, NO_INDEX);
}

static void encode_stepping(Emission *e, const MirInstruction *in, const MirOperand *operands) {
    take_first(e, operands);
    a64_access_and_step(e->code, in->opcode, in->size, register_or_zero(operands + 2),
                        operands[0].reg, in->immediate,
                        in->address.displacement ? PRE_INDEX : POST_INDEX);
}

static void encode_atomic(Emission *e, const MirInstruction *in, const MirOperand *operands) {
    NodeForm form = form_at(e->mir->g, (Ref)in->immediate);
    AtomicOperands on = {operands[0].reg, operands[1].reg, operands[2].reg,
                         operands[in->operand_count - 1].reg};
    (form.op == IR_ATOMIC_UPDATE ? a64_write_update : a64_write_exchange)(e->quick, &form, on);
}

/* ---- Sequences ---- */

static void encode_table_jump(Emission *e, const MirOperand *operands) {
    Register table = operands[0].reg, target = operands[1].reg;
    a64_data_address(e, table, true, e->block);
    a64_access_extended(e->code, LOAD_SIGNED, 4, target, table, operands[2].reg, UXTX, 2);
    a64_binary(e->code, ADD, 8, target, table, target);
    a64_call_indirect(e->code, true, target);
}

/* The arguments of calls stay below what is allocated. */
static void encode_allocate(Emission *e, const MirInstruction *in, const MirOperand *operands) {
    int32_t outgoing = (int32_t)align_up(e->mir->outgoing_size, 16);
    Register result = operands[0].reg;
    a64_address(e->code, result, memory(SP, outgoing));
    a64_binary(e->code, SUB, 8, result, result, operands[1].reg);
    a64_immediate(e->code, AND, 8, result, result, -(uint64_t)in->immediate);
    a64_address(e->code, SCRATCH, memory(result, -outgoing));
    a64_descend_to_scratch(e->code);
}

static void encode_other(Emission *e, const MirInstruction *in, const MirOperand *operands) {
    Assembler *a = e->code;
    switch (in->kind) {
    case MIR_TRAP: a64_word(a, BRK); break;
    case MIR_PAIR: {
        Address home = home_address(e, operands[0].value);
        a64_pair(a, STORE, 8, operands[1].reg, operands[2].reg, home.base, home.displacement,
                 NO_INDEX);
        break;
    }
    case MIR_ALLOCATE: encode_allocate(e, in, operands); break;
    case MIR_ALIGN_STACK:
        a64_address(a, SCRATCH, memory(SP, 0));
        a64_immediate(a, AND, 8, SP, SCRATCH, -(uint64_t)in->immediate);
        break;
    case MIR_STACK_POINTER: a64_address(a, operands[0].reg, memory(SP, 0)); break;
    case MIR_FRAME_POINTER: a64_move(a, operands[0].reg, FP); break;
    case MIR_SET_STACK: a64_address(a, SP, memory(operands[0].reg, 0)); break;
    case MIR_CODE_ADDRESS:
        a64_write_root_key(a, operands[0].reg,
                           a64_frame_distance(e, false, e->mir->slots.items[in->immediate].offset) +
                               INCOMING_ARGUMENTS);
        break;
    case A64_ADDRESS: a64_address(a, operands[0].reg, address_in(e, in, operands + 1)); break;
    case A64_ATOMIC: encode_atomic(e, in, operands); break;
    case A64_THREAD_LOCAL:
        a64_write_thread_local(e->quick, in->address.target), note_call(e, in);
        break;
    default:
        a64_start_list(e->quick, e->mir->g->plan, operands[0].reg, a64_frame_address(e, true, 0),
                       slot_address(e, in->address.target, 0));
    }
}

void a64_encode(Emission *e, const MirInstruction *in) {
    const MirOperand *operands = mir_operands(e->mir, in);
    switch (in->kind) {
    case A64_WORD:
    case A64_ORDERED: encode_word(e, in); break;
    case A64_ACCESS: encode_access(e, in, operands); break;
    case A64_PAIR: encode_pair(e, in, operands); break;
    case A64_STEPPING: encode_stepping(e, in, operands); break;
    case MIR_ENTRY: a64_encode_entry(e, in); break;
    case MIR_CALL: a64_encode_call(e, in); break;
    case MIR_RETURN: a64_encode_return(e, in); break;
    case MIR_TABLE_JUMP: encode_table_jump(e, operands); break;
    default: encode_other(e, in, operands);
    }
}
