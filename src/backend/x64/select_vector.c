/* Vectors. They live in memory. What SSE2 does in one instruction goes 16 bytes at a time; the rest
 * goes through the scalar selectors, with stand-ins for the lanes. */
#include "backend/native/lanes.h"
#include "backend/x64/select.h"

static Operand lane_of(Operand vector, Machine type, uint32_t lane) {
    return displaced(vector, (uint32_t)lane_offset(type, lane));
}

/* Zero where there is no such instruction. */
static uint32_t packed_opcode(IrOp op, Machine lane) {
    static const uint32_t additions[] = {PADDB, PADDW, PADDD, PADDQ};
    static const uint32_t subtractions[] = {PSUBB, PSUBW, PSUBD, PSUBQ};
    if (lives_in_memory(lane)) return 0;
    switch (op) {
    case IR_AND: return ANDPS;
    case IR_OR: return ORPS;
    case IR_XOR: return XORPS;
    case IR_ADD: return additions[floor_log2(size_of(lane))];
    case IR_SUB: return subtractions[floor_log2(size_of(lane))];
    case IR_MUL: return lane == MACHINE_I16 ? PMULLW : 0;
    case IR_FLOAT_ADD: return packed(SSE_ADD, size_of(lane));
    case IR_FLOAT_SUB: return packed(SSE_SUB, size_of(lane));
    case IR_FLOAT_MUL: return packed(SSE_MUL, size_of(lane));
    case IR_FLOAT_DIV: return packed(SSE_DIV, size_of(lane));
    default: return 0;
    }
}

static void select_packed(Compiler *c, const IrInstruction *in, IrRef result, Opcode opcode) {
    Assembler *a = &c->code;
    Operand left = use_memory(c, in->a), right = use_memory(c, in->b);
    Operand home = define_memory(c, result);
    for (uint32_t offset = 0; offset < size_of(in->type); offset += 16) {
        asm_reserve(a);
        asm_load(a, 16, SCRATCH_XMM, displaced(left, offset));
        asm_op(a, opcode, SCRATCH_XMM, displaced(right, offset));
        asm_store(a, 16, displaced(home, offset), SCRATCH_XMM);
    }
}

static void copy_lane(Compiler *c, Machine type, Operand to, Operand from) {
    asm_reserve(&c->code);
    copy_bytes(c, to, from, size_of(machine_lane(type)));
}

static void select_splat(Compiler *c, const IrInstruction *in, IrRef result) {
    Operand from = use_memory(c, in->a), home = define_memory(c, result);
    for (uint32_t lane = 0; lane < machine_lanes(in->type); lane++)
        copy_lane(c, in->type, lane_of(home, in->type, lane), from);
}

static void select_insert(Compiler *c, const IrInstruction *in, IrRef result) {
    bool in_place = inherit_home(c, result, in->a);
    Operand home = define_memory(c, result);
    if (!in_place) copy_bytes(c, home, use_memory(c, in->a), size_of(in->type));
    copy_lane(c, in->type, lane_of(home, in->type, in->b), use_memory(c, in->c));
}

static void select_shuffle(Compiler *c, const IrInstruction *in, IrRef result) {
    Operand first = use_memory(c, in->a), second = use_memory(c, in->b);
    Operand home = define_memory(c, result);
    uint32_t count = machine_lanes(type_of(c, in->a));
    for (uint32_t lane = 0; lane < machine_lanes(in->type); lane++) {
        uint32_t pick = c->function->operands[in->c + lane];
        copy_lane(c, in->type, lane_of(home, in->type, lane),
                  lane_of(pick < count ? first : second, in->type, pick % count));
    }
}

void select_extract(Compiler *c, const IrInstruction *in, IrRef result) {
    Operand lane = lane_of(use_memory(c, in->a), in->type, in->b);
    if (lives_in_memory(in->type)) {
        copy_lane(c, in->type, define_memory(c, result), lane);
        return;
    }
    Register reg = temporary(c, bank_of(in->type));
    asm_load(&c->code, size_of(in->type), reg, lane);
    define_register(c, result, reg);
}

void select_vector(Compiler *c, const IrInstruction *in, IrRef result) {
    switch (in->op) {
    case IR_SPLAT: select_splat(c, in, result); return;
    case IR_INSERT: select_insert(c, in, result); return;
    case IR_SHUFFLE: select_shuffle(c, in, result); return;
    default: break;
    }
    uint32_t opcode = packed_opcode(in->op, machine_lane(in->type));
    if (opcode && size_of(in->type) % 16 == 0)
        select_packed(c, in, result, opcode);
    else
        select_lanes(c, in, result);
}
