#include "backend/native/lanes.h"

#include "backend/native/allocator.h"

void select_lanes(Compiler *c, const IrInstruction *in, IrRef result) {
    enum { MOST_OPERANDS = 3 };
    int32_t vectors[MOST_OPERANDS], home = define_in_frame(c, result);
    uint32_t count = 0;
    const uint8_t *kinds = ir_operations[in->op].operands;
    for (; count < MOST_OPERANDS && kinds[count] & OPERAND_IS_REF && in->operands[count]; count++)
        vectors[count] = use_in_frame(c, in->operands[count]);
    IrInstruction one = {.op = in->op, .flags = in->flags, .type = machine_lane(in->type)};
    for (uint32_t lane = 0; lane < machine_lanes(in->type); lane++) {
        for (uint32_t index = 0; index < count; index++) {
            Machine type = type_of(c, in->operands[index]);
            one.operands[index] =
                stand_in(c, index, machine_lane(type), vectors[index] + lane_offset(type, lane));
        }
        asm_reserve(&c->code);
        select_instruction(
            c, &one, stand_in(c, MOST_OPERANDS, one.type, home + lane_offset(in->type, lane)));
        unlock_registers(c);
    }
}

void reduce_lanes(Compiler *c, const IrInstruction *in, IrRef result) {
    uint32_t lanes = machine_lanes(type_of(c, in->a));
    int32_t vector = use_in_frame(c, in->a), partial = temporary_in_frame(c, 8);
    IrInstruction step = {.op = (uint8_t)in->b, .flags = in->flags, .type = in->type};
    for (uint32_t lane = 1; lane < lanes; lane++) {
        step.a = stand_in(c, 0, in->type, lane == 1 ? vector : partial);
        step.b = stand_in(c, 1, in->type, vector + lane_offset(in->type, lane));
        asm_reserve(&c->code);
        select_instruction(c, &step, lane + 1 < lanes ? stand_in(c, 2, in->type, partial) : result);
        unlock_registers(c);
    }
}
