/* Vectors, which live in memory: moving their lanes, and choosing how an operation is done. What
 * the processor has no instructions for goes through the scalar selectors. */
#include "backend/x64/packed.h"

static Operand lane_of(Operand vector, Machine type, uint32_t lane) {
    return displaced(vector, (uint32_t)lane_offset(type, lane));
}

static void copy_lane(Compiler *c, Machine type, Operand to, Operand from) {
    asm_reserve(&c->code);
    copy_bytes(c, to, from, size_of(machine_lane(type)));
}

static void splat_short(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    use_in(c, SCRATCH, in->a);
    asm_move(a, scratch_xmm(c), SCRATCH);
    for (uint32_t size = lane_size(in->type); size < CHUNK; size *= 2)
        interleave(a, size, scratch_xmm(c), scratch_xmm(c));
    Operand home = define_memory(c, result);
    for (uint32_t at = 0; at < size_of(in->type); at += CHUNK) {
        asm_reserve(a);
        asm_store(a, CHUNK, displaced(home, at), scratch_xmm(c));
    }
}

static void splat_wide(Compiler *c, const IrInstruction *in, IrRef result) {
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
    Register reg = temporary(c, bank_of(c, in->type));
    asm_load(&c->code, size_of(in->type), reg, lane);
    define_register(c, result, reg);
}

static bool try_packed(Compiler *c, const IrInstruction *in, IrRef result) {
    if (lives_in_memory(machine_lane(in->type)) || lives_in_memory(machine_lane(type_of(c, in->a))))
        return false;
    switch (ir_operations[in->op].family) {
    case FAMILY_CHOICE: return try_packed_choice(c, in, result);
    case FAMILY_CONVERSION: return try_packed_conversion(c, in, result);
    default: return try_packed_arithmetic(c, in, result);
    }
}

void select_vector(Compiler *c, const IrInstruction *in, IrRef result) {
    switch (in->op) {
    case IR_SPLAT:
        (lives_in_memory(machine_lane(in->type)) ? splat_wide : splat_short)(c, in, result);
        break;
    case IR_INSERT: select_insert(c, in, result); break;
    case IR_SHUFFLE: select_shuffle(c, in, result); break;
    default:
        if (!try_packed(c, in, result)) select_lanes(c, in, result);
    }
}
