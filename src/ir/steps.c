/* The simpler form of each operation that has IR_LOWERS. */
#include "ir/steps.h"

typedef struct Step {
    IrRef ref;
    Machine type;
} Step;

static Step add(Steps *s, IrRef *position, IrInstruction in) {
    if (s->instructions) s->instructions[*position] = in;
    return (Step){(*position)++, in.type};
}

/* To the type `to`, or to such lanes. */
static Step convert(Steps *s, IrOp op, Step x, Machine to) {
    to = machine_like(x.type, machine_lane(to));
    return x.type == to ? x : add(s, &s->next, (IrInstruction){.op = op, .type = to, .a = x.ref});
}

/* The bits are cut to the width of the type, or of its lanes. */
static Step constant(Steps *s, Machine type, uint64_t bits) {
    bits &= (uint64_t)low_bits(machine_bits(type));
    Step lane = add(s, &s->next_leaf,
                    (IrInstruction){.op = IR_CONSTANT,
                                    .type = machine_lane(type),
                                    .b = (uint32_t)bits,
                                    .c = (uint32_t)(bits >> 32)});
    if (!machine_lanes(type)) return lane;
    return add(s, &s->next, (IrInstruction){.op = IR_SPLAT, .type = type, .a = lane.ref});
}

static Step apply(Steps *s, IrOp op, Step x, Step y) {
    return add(s, &s->next, (IrInstruction){.op = op, .type = x.type, .a = x.ref, .b = y.ref});
}

static Step apply_number(Steps *s, IrOp op, Step x, uint64_t number) {
    return apply(s, op, x, constant(s, x.type, number));
}

static Step compare(Steps *s, IrPredicate predicate, Step x, Step y) {
    return add(s, &s->next,
               (IrInstruction){.op = IR_COMPARE,
                               .flags = predicate,
                               .type = machine_like(x.type, MACHINE_BOOL),
                               .a = x.ref,
                               .b = y.ref});
}

static Step choose(Steps *s, Step condition, Step if_true, Step if_false) {
    return add(s, &s->next,
               (IrInstruction){.op = IR_SELECT,
                               .type = if_true.type,
                               .a = condition.ref,
                               .b = if_true.ref,
                               .c = if_false.ref});
}

/* ---- Bits ---- */

static Step rotate(Steps *s, bool is_left, Step x, Step count) {
    uint32_t mask = machine_bits(x.type) - 1;
    Step back = apply(s, IR_SUB, constant(s, x.type, 0), count);
    Step kept =
        apply(s, is_left ? IR_SHL : IR_SHR_UNSIGNED, x, apply_number(s, IR_AND, count, mask));
    Step wrapped =
        apply(s, is_left ? IR_SHR_UNSIGNED : IR_SHL, x, apply_number(s, IR_AND, back, mask));
    return apply(s, IR_OR, kept, wrapped);
}

/* The lower run of each pair of runs of `width` bits: 0x55..., 0x33..., 0x0f... and so on. */
static Step lower_runs(Steps *s, Step x, uint32_t width) {
    return apply_number(s, IR_AND, x, UINT64_MAX / (((uint64_t)1 << width) + 1));
}

static Step upper_runs_lowered(Steps *s, Step x, uint32_t width) {
    return lower_runs(s, apply_number(s, IR_SHR_UNSIGNED, x, width), width);
}

/* Sums within bytes, and then a multiplication sums the bytes into the top one. */
static Step population(Steps *s, Step x) {
    x = apply(s, IR_SUB, x, upper_runs_lowered(s, x, 1));
    Step upper = upper_runs_lowered(s, x, 2);
    x = apply(s, IR_ADD, lower_runs(s, x, 2), upper);
    x = lower_runs(s, apply(s, IR_ADD, x, apply_number(s, IR_SHR_UNSIGNED, x, 4)), 4);
    if (machine_lane(x.type) == MACHINE_I8) return x;
    x = apply_number(s, IR_MUL, x, UINT64_MAX / UINT8_MAX);
    return apply_number(s, IR_SHR_UNSIGNED, x, machine_bits(x.type) - 8);
}

static Step wide_population(Steps *s, Step x) {
    Step half = convert(s, IR_ZERO_EXTEND, constant(s, MACHINE_I64, 64), MACHINE_I128);
    Step high =
        population(s, convert(s, IR_TRUNCATE, apply(s, IR_SHR_UNSIGNED, x, half), MACHINE_I64));
    Step low = population(s, convert(s, IR_TRUNCATE, x, MACHINE_I64));
    return convert(s, IR_ZERO_EXTEND, apply(s, IR_ADD, low, high), MACHINE_I128);
}

static Step leading_zeros(Steps *s, Step x) {
    for (uint32_t width = 1; width < machine_bits(x.type); width *= 2)
        x = apply(s, IR_OR, x, apply_number(s, IR_SHR_UNSIGNED, x, width));
    return population(s, apply_number(s, IR_XOR, x, UINT64_MAX));
}

static Step trailing_zeros(Steps *s, Step x) {
    Step inverse = apply_number(s, IR_XOR, x, UINT64_MAX);
    return population(s, apply(s, IR_AND, inverse, apply_number(s, IR_SUB, x, 1)));
}

static Step swap_bytes(Steps *s, Step x) {
    for (uint32_t width = 8; width < machine_bits(x.type); width *= 2) {
        Step upper = upper_runs_lowered(s, x, width);
        x = apply(s, IR_OR, apply_number(s, IR_SHL, lower_runs(s, x, width), width), upper);
    }
    return x;
}

/* ---- Floats ---- */

/* A number with its top bit set is halved first, keeping its lowest bit for the rounding. */
static Step from_u64(Steps *s, Step x, Machine to) {
    Step lowest = apply_number(s, IR_AND, x, 1);
    Step half = apply(s, IR_OR, apply_number(s, IR_SHR_UNSIGNED, x, 1), lowest);
    Step is_large = compare(s, IR_SIGNED_LT, x, constant(s, x.type, 0));
    Step converted = convert(s, IR_SIGNED_TO_FLOAT, choose(s, is_large, half, x), to);
    return choose(s, is_large, apply(s, IR_FLOAT_ADD, converted, converted), converted);
}

static Step to_u64(Steps *s, Step x) {
    Step two_to_63 =
        constant(s, x.type, machine_lane(x.type) == MACHINE_F32 ? 0x5f000000 : 0x43e0000000000000);
    Step small = convert(s, IR_FLOAT_TO_SIGNED, x, MACHINE_I64);
    Step excess = convert(s, IR_FLOAT_TO_SIGNED, apply(s, IR_FLOAT_SUB, x, two_to_63), MACHINE_I64);
    Step large = apply_number(s, IR_XOR, excess, (uint64_t)1 << 63);
    return choose(s, compare(s, IR_FLOAT_LT, x, two_to_63), small, large);
}

static Step to_float(Steps *s, bool is_signed, Step x, Machine to) {
    if (machine_lane(x.type) == MACHINE_I64 && !is_signed) return from_u64(s, x, to);
    x = convert(s, is_signed ? IR_SIGN_EXTEND : IR_ZERO_EXTEND, x, MACHINE_I64);
    return convert(s, IR_SIGNED_TO_FLOAT, x, to);
}

static Step from_float(Steps *s, bool is_signed, Step x, Machine to) {
    if (machine_lane(to) == MACHINE_I64 && !is_signed) return to_u64(s, x);
    return convert(s, IR_TRUNCATE, convert(s, IR_FLOAT_TO_SIGNED, x, MACHINE_I64), to);
}

static Step absolute(Steps *s, Step x) {
    uint32_t width = machine_bits(x.type);
    Step bits = convert(s, IR_BIT_CAST, x, machine_integer(width));
    return convert(s, IR_BIT_CAST, apply_number(s, IR_AND, bits, (uint64_t)low_bits(width - 1)),
                   x.type);
}

static Step extreme(Steps *s, IrMath function, Step x, Step y) {
    return choose(s, compare(s, function == IR_MATH_MIN ? IR_FLOAT_LT : IR_FLOAT_GT, x, y), x, y);
}

IrRef write_steps(Steps *s, const IrInstruction *in, Machine operand) {
    Step x = {in->a, operand}, y = {in->b, operand};
    switch (in->op) {
    case IR_ROTATE_LEFT:
    case IR_ROTATE_RIGHT: return rotate(s, in->op == IR_ROTATE_LEFT, x, y).ref;
    case IR_LEADING_ZEROS: return leading_zeros(s, x).ref;
    case IR_TRAILING_ZEROS: return trailing_zeros(s, x).ref;
    case IR_POPULATION: return (operand == MACHINE_I128 ? wide_population : population)(s, x).ref;
    case IR_BYTE_SWAP: return swap_bytes(s, x).ref;
    case IR_UNSIGNED_TO_FLOAT:
    case IR_SIGNED_TO_FLOAT: return to_float(s, in->op == IR_SIGNED_TO_FLOAT, x, in->type).ref;
    case IR_FLOAT_TO_UNSIGNED:
    case IR_FLOAT_TO_SIGNED: return from_float(s, in->op == IR_FLOAT_TO_SIGNED, x, in->type).ref;
    case IR_FLOAT_ABS: return absolute(s, x).ref;
    default: return extreme(s, ir_math_function(in), x, y).ref;
    }
}
