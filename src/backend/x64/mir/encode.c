/* From allocated instructions to bytes. */
#include "backend/x64/frame.h"
#include "backend/x64/mir/instruction.h"
#include "backend/x64/select.h"

/* ---- Operands ---- */

/* For all that is not relative to the next instruction. */
static Operand operand_at(const Emission *e, const MirInstruction *in, const MirOperand *operand) {
    MirAddress address = in->address;
    Operand place = memory(RSP, address.displacement);
    if (address.kind == ADDRESS_NONE) {
        Register reg = operand_location(operand).reg;
        return reg != NO_REGISTER
                   ? direct(reg)
                   : displaced(home_operand(e, operand->value), (uint32_t)address.displacement);
    }
    if (address.kind == ADDRESS_REGISTER) place.base = operand++->reg;
    if (address.kind == ADDRESS_SLOT) place = slot_operand(e, address.target, address.displacement);
    if (address.has_index) place.index = operand->reg, place.scale_log2 = address.scale_log2;
    return place;
}

/* Whether it needs a prefix to mean the lowest byte of rsp, rbp, rsi or rdi. */
static bool names_high_byte(const MirInstruction *in, Register reg, const MirOperand *other) {
    bool is_digit =
        in->kind == X64_DIGIT || in->kind == X64_DIGIT_IN_PLACE || in->kind == X64_DIVIDE;
    bool extends = in->opcode & ESCAPE_0F && (in->opcode & 0xf7) == 0xb6;
    return (!is_digit && !extends && reg >= RSP) ||
           (in->address.kind == ADDRESS_NONE && operand_location(other).reg >= RSP &&
            operand_location(other).reg <= RDI);
}

static void write_with(Emission *e, const MirInstruction *in, Register reg,
                       const MirOperand *other) {
    Opcode opcode =
        (Opcode)(in->kind == X64_MOVE_IF ? in->opcode | MOVE_IF | in->detail : in->opcode);
    bool is_operand = in->address.kind == ADDRESS_NONE;
    if (!names_high_byte(in, reg, other)) opcode &= ~BYTE_REGISTERS;
    if (in->address.kind == ADDRESS_NEAR)
        op_with_near(e, opcode, reg, in->address.target, in->address.displacement,
                     in->immediate_size);
    else if (is_operand && other->reg == NO_REGISTER && mir_value(e->mir, other->value)->recipe)
        op_with_literal(e, opcode, reg, mir_value(e->mir, other->value)->target,
                        in->immediate_size);
    else
        asm_any(e->code, opcode, reg, operand_at(e, in, other));
    asm_bytes(e->code, (uint32_t)in->immediate, in->immediate_size);
}

static Register take_first(Emission *e, const MirOperand *operands) {
    move_value(e, operand_location(&operands[0]), operand_location(&operands[1]));
    return operands[0].reg;
}

/* ---- Sums, which need no move first ---- */

static bool try_as_address(Emission *e, const MirInstruction *in, const MirOperand *operands) {
    Register first = operands[1].reg;
    if (!(in->traits & MIR_MAY_BE_ADDRESS) || first == NO_REGISTER || first == operands[0].reg)
        return false;
    Operand sum = memory(first, in->immediate);
    if (in->kind == X64_IN_PLACE) {
        if (in->address.kind != ADDRESS_NONE || operands[2].reg == NO_REGISTER) return false;
        sum = indexed(first, operands[2].reg, 0, 0);
    }
    asm_op(e->code, (Opcode)(0x8d | (in->opcode & REX_W)), operands[0].reg, sum);
    return true;
}

static bool try_stepping(Emission *e, const MirInstruction *in, Register reg) {
    if (!(in->traits & MIR_MAY_BE_ADDRESS) || (in->immediate != 1 && in->immediate != -1))
        return false;
    asm_op(e->code, (Opcode)(0xff | (in->opcode & REX_W)), in->immediate < 0, direct(reg));
    return true;
}

/* ---- Sequences ---- */

static void encode_divide(Emission *e, const MirInstruction *in, const MirOperand *operands) {
    if (in->detail == IDIV)
        asm_plain(e->code, in->opcode & REX_W ? CQO : CDQ);
    else
        asm_arithmetic(e->code, XOR, 4, RDX, direct(RDX));
    write_with(e, in, in->detail, operands);
}

static void encode_move_float_if(Emission *e, const MirInstruction *in,
                                 const MirOperand *operands) {
    Register to = take_first(e, operands);
    Skip done = asm_skip(e->code, negated(in->detail));
    asm_move(e->code, to, operands[2].reg);
    asm_land(e->code, done);
}

static void encode_table_jump(Emission *e, const MirOperand *operands) {
    Register table = operands[0].reg, target = operands[1].reg;
    asm_lea_relative(e->code, table);
    refer_to_data(e, true, e->block, -4);
    asm_load_signed(e->code, 4, target, indexed(table, operands[2].reg, 2, 0));
    asm_arithmetic(e->code, ADD, 8, target, direct(table));
    asm_jump_indirect(e->code, target);
}

/* The arguments of calls stay below what is allocated. */
static void encode_allocate(Emission *e, const MirInstruction *in, const MirOperand *operands) {
    int32_t outgoing = (int32_t)align_up(e->mir->outgoing_size, 16);
    Register result = operands[0].reg;
    asm_lea(e->code, result, memory(RSP, outgoing));
    asm_arithmetic(e->code, SUB, 8, result, direct(operands[1].reg));
    asm_immediate(e->code, AND, 8, direct(result), -in->immediate);
    asm_lea(e->code, SCRATCH, memory(result, -outgoing));
    frame_descend_to_scratch(e->code);
}

static void encode_other(Emission *e, const MirInstruction *in, const MirOperand *operands) {
    Assembler *a = e->code;
    switch (in->kind) {
    case X64_EXCLUDE_UNORDERED: asm_exclude_unordered(a); break;
    case MIR_PAIR:
        for (uint32_t half = 0; half < 2; half++)
            asm_store(a, 8, displaced(home_operand(e, operands[0].value), 8 * half),
                      operands[1 + half].reg);
        break;
    case X64_THREAD_LOCAL:
        write_thread_local_call(e->quick, in->address.target), note_call(e, in);
        break;
    case MIR_ALLOCATE: encode_allocate(e, in, operands); break;
    case MIR_ALIGN_STACK: asm_immediate(a, AND, 8, direct(RSP), -in->immediate); break;
    case MIR_STACK_POINTER: asm_move(a, operands[0].reg, RSP); break;
    case MIR_FRAME_POINTER: asm_lea(a, operands[0].reg, memory(RBP, -base_distance(e))); break;
    case MIR_TRAP: asm_plain(a, UD2); break;
    case MIR_SET_STACK: asm_move(a, RSP, operands[0].reg); break;
    default:
        write_root_key(a, operands[0].reg,
                       slot_operand(e, (uint32_t)in->immediate, 0).displacement + base_distance(e));
    }
}

void encode_instruction(Emission *e, const MirInstruction *in) {
    Assembler *a = e->code;
    const MirOperand *operands = mir_operands(e->mir, in);
    switch (in->kind) {
    case X64_TO_CLEARED:
        asm_op(a, XORPS, operands[0].reg, direct(operands[0].reg)); /* fall through */
    case X64_TO_REGISTER: write_with(e, in, operands[0].reg, operands + 1); break;
    case X64_FROM_VECTOR: write_with(e, in, operands[1].reg, operands); break;
    case X64_ON_ITSELF: write_with(e, in, take_first(e, operands), operands); break;
    case X64_MOVE_IF:
    case X64_IN_PLACE:
        if (!try_as_address(e, in, operands))
            write_with(e, in, take_first(e, operands), operands + 2);
        break;
    case X64_DIGIT: write_with(e, in, in->detail, operands); break;
    case X64_DIGIT_IN_PLACE:
        if (!try_as_address(e, in, operands) && !try_stepping(e, in, take_first(e, operands)))
            write_with(e, in, in->detail, operands);
        break;
    case X64_SHIFT_BY:
        asm_shift_by(a, in->detail, in->size, operands[0].reg, operands[1].reg, operands[2].reg);
        break;
    case X64_BYTE_SWAP: asm_byte_swap(a, in->size, take_first(e, operands)); break;
    case X64_DIVIDE: encode_divide(e, in, operands); break;
    case X64_SET:
        asm_set_if(a, in->detail, operands[0].reg);
        asm_load(a, 1, operands[0].reg, direct(operands[0].reg));
        break;
    case X64_MOVE_FLOAT_IF: encode_move_float_if(e, in, operands); break;
    case X64_PLAIN: asm_plain(a, (Plain)in->opcode); break;
    case MIR_ENTRY: encode_entry(e, in); break;
    case MIR_CALL: encode_call(e, in); break;
    case MIR_RETURN: encode_return(e, in); break;
    case MIR_TABLE_JUMP: encode_table_jump(e, operands); break;
    default: encode_other(e, in, operands);
    }
}
