/* Operations on whole vectors whose lanes change size: conversions, comparisons and choices. A bool
 * is a byte that is 0 or 1, where the machine has masks as wide as the lanes they are about. */
#include "backend/a64/chunks.h"

typedef enum LaneKind { UNSIGNED_LANES, SIGNED_LANES, FLOAT_LANES } LaneKind;

static Shape lower_half(uint32_t lane_size) {
    return (Shape){(uint8_t)lane_size, false};
}

static void resize_lanes(Assembler *a, Register reg, LaneKind kind, uint32_t from, uint32_t to) {
    for (; from > to; from /= 2)
        a64_vector_unary(a, kind == FLOAT_LANES ? V_FCVTN : V_XTN, lower_half(from / 2), reg, reg);
    for (; from < to; from *= 2) {
        if (kind == FLOAT_LANES)
            a64_vector_unary(a, V_FCVTL, lower_half(from), reg, reg);
        else
            a64_vector_shift(a, kind == SIGNED_LANES ? V_SSHLL : V_USHLL, lower_half(from), reg,
                             reg, 0);
    }
}

/* ---- Conversions ---- */

/* Lanes grow to the wider size, change their kind there, and then shrink. */
typedef struct Change {
    LaneKind from, to;
    VectorOp op; /* or zero */
} Change;

static const Change changes[IR_OP_COUNT] = {
    [IR_SIGN_EXTEND] = {SIGNED_LANES, SIGNED_LANES, 0},
    [IR_FLOAT_RESIZE] = {FLOAT_LANES, FLOAT_LANES, 0},
    [IR_UNSIGNED_TO_FLOAT] = {UNSIGNED_LANES, FLOAT_LANES, V_UCVTF},
    [IR_SIGNED_TO_FLOAT] = {SIGNED_LANES, FLOAT_LANES, V_SCVTF},
    [IR_FLOAT_TO_UNSIGNED] = {FLOAT_LANES, UNSIGNED_LANES, V_FCVTZU},
    [IR_FLOAT_TO_SIGNED] = {FLOAT_LANES, SIGNED_LANES, V_FCVTZS},
};

void a64_select_vector_conversion(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    Change change = changes[in->op];
    uint32_t from = lane_size(type_of(c, in->a)), to = lane_size(in->type);
    bool would_round_twice = change.to == FLOAT_LANES && from > (change.op ? to : 2 * to);
    if (would_round_twice) {
        select_lanes(c, in, result);
        return;
    }
    uint32_t wider = (uint32_t)max_u64(from, to), step = CHUNK / wider;
    Address vector = use_memory(c, in->a), home = define_memory(c, result);
    for (uint32_t lane = 0; lane < machine_lanes(in->type); lane += step) {
        load_chunk(a, step * from, SCRATCH_VECTOR, vector, lane * from);
        resize_lanes(a, SCRATCH_VECTOR, change.from, from, wider);
        if (change.op) a64_vector_unary(a, change.op, whole(wider), SCRATCH_VECTOR, SCRATCH_VECTOR);
        resize_lanes(a, SCRATCH_VECTOR, change.to, wider, to);
        a64_store(a, step * to, displaced(home, lane * to), SCRATCH_VECTOR);
    }
}

/* ---- Comparisons and choices ---- */

/* The machine asks only "equal", "greater" and "at least". */
void a64_select_vector_compare(Compiler *c, const IrInstruction *in, IrRef result) {
    static const VectorOp ops[IR_PREDICATE_COUNT] = {
        [IR_EQ] = V_CMEQ,          [IR_NE] = V_CMEQ,        [IR_UNSIGNED_GT] = V_CMHI,
        [IR_UNSIGNED_GE] = V_CMHS, [IR_SIGNED_GT] = V_CMGT, [IR_SIGNED_GE] = V_CMGE,
        [IR_FLOAT_EQ] = V_FCMEQ,   [IR_FLOAT_NE] = V_FCMEQ, [IR_FLOAT_GT] = V_FCMGT,
        [IR_FLOAT_GE] = V_FCMGE};
    Assembler *a = &c->code;
    bool swaps = !ops[in->flags], inverts = in->flags == IR_NE || in->flags == IR_FLOAT_NE;
    VectorOp op = ops[swaps ? ir_predicates[in->flags].swapped : in->flags];
    uint32_t size = lane_size(type_of(c, in->a)), step = CHUNK / size;
    Register reg = temporary(c, VECTOR_REGISTERS);
    Address left = use_memory(c, swaps ? in->b : in->a);
    Address right = use_memory(c, swaps ? in->a : in->b), home = define_memory(c, result);
    for (uint32_t lane = 0; lane < machine_lanes(in->type); lane += step) {
        load_chunk(a, CHUNK, reg, left, lane * size);
        load_chunk(a, CHUNK, SCRATCH_VECTOR, right, lane * size);
        a64_vector(a, op, whole(size), reg, reg, SCRATCH_VECTOR);
        if (inverts) a64_vector_unary(a, V_NOT, WHOLE_BYTES, reg, reg);
        resize_lanes(a, reg, UNSIGNED_LANES, size, 1);
        a64_vector_shift(a, V_USHR, WHOLE_BYTES, reg, reg, 7);
        a64_store(a, step, displaced(home, lane), reg);
    }
}

void a64_select_blend(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    uint32_t size = lane_size(in->type), step = CHUNK / size;
    Register mask = temporary(c, VECTOR_REGISTERS), reg = temporary(c, VECTOR_REGISTERS);
    Address truths = use_memory(c, in->a), if_true = use_memory(c, in->b);
    Address otherwise = use_memory(c, in->c), home = define_memory(c, result);
    for (uint32_t lane = 0; lane < machine_lanes(in->type); lane += step) {
        load_chunk(a, step, mask, truths, lane);
        resize_lanes(a, mask, UNSIGNED_LANES, 1, size);
        a64_vector(a, V_CMTST, whole(size), mask, mask, mask);
        load_chunk(a, CHUNK, reg, if_true, lane * size);
        load_chunk(a, CHUNK, SCRATCH_VECTOR, otherwise, lane * size);
        a64_vector(a, V_BSL, WHOLE_BYTES, mask, reg, SCRATCH_VECTOR);
        a64_store(a, CHUNK, displaced(home, lane * size), mask);
    }
}
