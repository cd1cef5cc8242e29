#include "backend/native/lanes.h"

#include "backend/native/allocator.h"

/* ---- Moving lanes ---- */

static void copy_lane(Compiler *c, Machine type, int32_t to, int32_t from) {
    asm_reserve(&c->code);
    c->machine.copy(c, to, from, lane_size(type));
}

void splat_lanes(Compiler *c, const IrInstruction *in, IrRef result) {
    int32_t from = use_in_frame(c, in->a), home = define_in_frame(c, result);
    for (uint32_t lane = 0; lane < machine_lanes(in->type); lane++)
        copy_lane(c, in->type, home + lane_offset(in->type, lane), from);
}

void select_insert(Compiler *c, const IrInstruction *in, IrRef result) {
    bool in_place = inherit_home(c, result, in->a);
    int32_t home = define_in_frame(c, result);
    if (!in_place) c->machine.copy(c, home, use_in_frame(c, in->a), size_of(in->type));
    copy_lane(c, in->type, home + lane_offset(in->type, in->b), use_in_frame(c, in->c));
}

void select_shuffle(Compiler *c, const IrInstruction *in, IrRef result) {
    int32_t first = use_in_frame(c, in->a), second = use_in_frame(c, in->b);
    int32_t home = define_in_frame(c, result);
    uint32_t count = machine_lanes(type_of(c, in->a));
    for (uint32_t lane = 0; lane < machine_lanes(in->type); lane++) {
        uint32_t pick = c->function->operands[in->c + lane];
        copy_lane(c, in->type, home + lane_offset(in->type, lane),
                  (pick < count ? first : second) + lane_offset(in->type, pick % count));
    }
}

void select_extract(Compiler *c, const IrInstruction *in, IrRef result) {
    int32_t lane = use_in_frame(c, in->a) + lane_offset(in->type, in->b);
    if (lives_in_memory(in->type)) {
        copy_lane(c, in->type, define_in_frame(c, result), lane);
        return;
    }
    Register reg = temporary(c, bank_for(c, in->type));
    c->machine.load(&c->code, in->type, reg, lane);
    define_register(c, result, reg);
}

/* ---- Computing ---- */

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
