/* Chooses how an operation on vectors is done. What the processor has no instructions for goes
 * through the scalar selectors. */
#include "backend/x64/packed.h"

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
        (lives_in_memory(machine_lane(in->type)) ? splat_lanes : splat_short)(c, in, result);
        break;
    case IR_INSERT: select_insert(c, in, result); break;
    case IR_SHUFFLE: select_shuffle(c, in, result); break;
    default:
        if (!try_packed(c, in, result)) select_lanes(c, in, result);
    }
}
