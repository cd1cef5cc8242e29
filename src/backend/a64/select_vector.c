/* Arithmetic on whole vectors, and their reduction. What the processor has no instructions for goes
 * through the scalar selectors. */
#include "backend/a64/chunks.h"

static VectorOp math_op(IrMath function) {
    static const VectorOp ops[IR_MATH_COUNT] = {
        [IR_MATH_FLOOR] = V_FRINTM,     [IR_MATH_CEIL] = V_FRINTP, [IR_MATH_TRUNC] = V_FRINTZ,
        [IR_MATH_ROUND] = V_FRINTA,     [IR_MATH_MIN] = V_FMINNM,  [IR_MATH_MAX] = V_FMAXNM,
        [IR_MATH_MULTIPLY_ADD] = V_FMLA};
    return ops[function];
}

/* The instruction that does it, or the most of it, for lanes of that size. Zero if there is none.
 */
static VectorOp vector_op(const IrInstruction *in, uint32_t size) {
    static const VectorOp for_any[IR_OP_COUNT] = {
        [IR_ADD] = V_ADD,           [IR_SUB] = V_SUB,
        [IR_AND] = V_AND,           [IR_OR] = V_ORR,
        [IR_XOR] = V_EOR,           [IR_ABS] = V_ABS,
        [IR_SHL] = V_USHL,          [IR_SHR_SIGNED] = V_SSHL,
        [IR_SHR_UNSIGNED] = V_USHL, [IR_POPULATION] = V_CNT,
        [IR_FLOAT_ADD] = V_FADD,    [IR_FLOAT_SUB] = V_FSUB,
        [IR_FLOAT_MUL] = V_FMUL,    [IR_FLOAT_DIV] = V_FDIV,
        [IR_FLOAT_ABS] = V_FABS,    [IR_FLOAT_NEGATE] = V_FNEG,
        [IR_FLOAT_SQRT] = V_FSQRT};
    static const VectorOp for_narrow[IR_OP_COUNT] = {
        [IR_MUL] = V_MUL,         [IR_LEADING_ZEROS] = V_CLZ, [IR_MIN_UNSIGNED] = V_UMIN,
        [IR_MIN_SIGNED] = V_SMIN, [IR_MAX_UNSIGNED] = V_UMAX, [IR_MAX_SIGNED] = V_SMAX};
    switch (in->op) {
    case IR_ADD_SATURATING: return in->flags ? V_SQADD : V_UQADD;
    case IR_SUB_SATURATING: return in->flags ? V_SQSUB : V_UQSUB;
    case IR_BYTE_SWAP: return size == 2 ? V_REV16 : size == 4 ? V_REV32 : V_REV64;
    case IR_MATH: return math_op(ir_math_function(in));
    default: return size < 8 && for_narrow[in->op] ? for_narrow[in->op] : for_any[in->op];
    }
}

/* The operands are in `regs`, which it may all overwrite. Gives the one that has the result. */
static Register compute(Assembler *a, const IrInstruction *in, const Register *regs) {
    uint32_t size = lane_size(in->type);
    Register to = in->c ? regs[2] : regs[0];
    if (in->op == IR_SHR_SIGNED || in->op == IR_SHR_UNSIGNED)
        a64_vector_unary(a, V_NEG, whole(size), regs[1], regs[1]);
    a64_vector(a, vector_op(in, size), whole(in->op == IR_BYTE_SWAP ? 1 : size), to, regs[0],
               in->b ? regs[1] : V0);
    for (uint32_t counted = 1; in->op == IR_POPULATION && counted < size; counted *= 2)
        a64_vector_unary(a, V_UADDLP, whole(counted), to, to);
    return to;
}

static void sweep(Compiler *c, const IrInstruction *in, IrRef result) {
    Register regs[COUNT_OF(in->operands)] = {0};
    Address vectors[COUNT_OF(in->operands)];
    uint32_t count = 0;
    for (; count < COUNT_OF(regs) && in->operands[count]; count++) {
        regs[count] = temporary(c, VECTOR_REGISTERS);
        vectors[count] = use_memory(c, in->operands[count]);
    }
    Address home = define_memory(c, result);
    for (uint32_t at = 0; at < size_of(in->type); at += CHUNK) {
        for (uint32_t index = 0; index < count; index++)
            load_chunk(&c->code, CHUNK, regs[index], vectors[index], at);
        a64_store(&c->code, CHUNK, displaced(home, at), compute(&c->code, in, regs));
    }
}

/* A scalar operation that only the vector unit has. */
void a64_select_one_lane(Compiler *c, const IrInstruction *in, IrRef result) {
    Register regs[] = {temporary(c, VECTOR_REGISTERS), SCRATCH_VECTOR, SCRATCH_VECTOR};
    a64_move(&c->code, regs[0], use_register(c, in->a));
    if (in->b) a64_move(&c->code, regs[1], use_register(c, in->b));
    Register to = destination(c);
    a64_move(&c->code, to, compute(&c->code, in, regs));
    define_register(c, result, to);
}

static void splat(Compiler *c, const IrInstruction *in, IrRef result) {
    a64_duplicate(&c->code, whole(lane_size(in->type)), SCRATCH_VECTOR, use_register(c, in->a), 0);
    Address home = define_memory(c, result);
    for (uint32_t at = 0; at < size_of(in->type); at += CHUNK) {
        asm_reserve(&c->code);
        a64_store(&c->code, CHUNK, displaced(home, at), SCRATCH_VECTOR);
    }
}

static Selector *selector_for(const Compiler *c, const IrInstruction *in) {
    bool is_wide =
        lives_in_memory(machine_lane(in->type)) || lives_in_memory(machine_lane(type_of(c, in->a)));
    switch (in->op) {
    case IR_SPLAT: return is_wide ? splat_lanes : splat;
    case IR_INSERT: return select_insert;
    case IR_SHUFFLE: return select_shuffle;
    case IR_COMPARE: return is_wide ? select_lanes : a64_select_vector_compare;
    case IR_SELECT: return is_wide ? select_lanes : a64_select_blend;
    default: break;
    }
    if (!is_wide && ir_operations[in->op].family == FAMILY_CONVERSION)
        return a64_select_vector_conversion;
    return !is_wide && vector_op(in, lane_size(in->type)) ? sweep : select_lanes;
}

void a64_select_vector(Compiler *c, const IrInstruction *in, IrRef result) {
    selector_for(c, in)(c, in, result);
}

/* ---- From a vector to a scalar ---- */

/* The chunks are combined, and then the halves of what is left. Floats keep their order. */
void a64_select_reduce(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    uint32_t size = size_of(type_of(c, in->a)), of_lane = size_of(in->type);
    VectorOp op = vector_op(&(IrInstruction){.op = (uint8_t)in->b}, of_lane);
    if (!op || machine_is_float(in->type) || !is_power_of_two(size)) {
        reduce_lanes(c, in, result);
        return;
    }
    Register sum = temporary(c, VECTOR_REGISTERS), reg = temporary(c, GENERAL_REGISTERS);
    Address vector = use_memory(c, in->a);
    load_chunk(a, CHUNK, sum, vector, 0);
    for (uint32_t at = CHUNK; at < size; at += CHUNK) {
        load_chunk(a, CHUNK, SCRATCH_VECTOR, vector, at);
        a64_vector(a, op, whole(of_lane), sum, sum, SCRATCH_VECTOR);
    }
    for (uint32_t half = (uint32_t)min_u64(size, CHUNK) / 2; half >= of_lane; half /= 2) {
        a64_vector_window(a, true, SCRATCH_VECTOR, sum, sum, half);
        a64_vector(a, op, whole(of_lane), sum, sum, SCRATCH_VECTOR);
    }
    a64_move(a, reg, sum);
    define_register(c, result, reg);
}

/* If no earlier lane is true, the last will do. */
void a64_select_first_where(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    uint32_t size = size_of(in->type);
    Register index = temporary(c, GENERAL_REGISTERS), reg = temporary(c, bank_for(c, in->type));
    int32_t truths = use_in_frame(c, in->a), vector = use_in_frame(c, in->b);
    Label next_lane = {0};
    a64_constant(a, index, 0);
    a64_place(a, &next_lane);
    a64_load(a, 1, SCRATCH, indexed(FP, index, 0, truths));
    Skip found = a64_skip(a, branch_if_zero(4, SCRATCH, false));
    a64_immediate(a, ADD, 4, index, index, 1);
    a64_immediate(a, SUBS, 4, ZR, index, machine_lanes(type_of(c, in->a)) - 1);
    a64_jump(a, IF_BELOW, &next_lane);
    a64_land(a, found);
    a64_load(a, size, reg, indexed(FP, index, floor_log2(size), vector));
    define_register(c, result, reg);
}
