#include "backend/native/lanes.h"

#include "backend/native/allocator.h"

void select_lanes(Compiler *c, const IrInstruction *in, IrRef result) {
    enum { MOST_OPERANDS = 3 };
    int32_t vectors[MOST_OPERANDS], home = define_in_frame(c, result);
    uint32_t count = 0;
    for (; count < MOST_OPERANDS && ir_operations[in->op].operands[count] == OPERAND_REF; count++)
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
