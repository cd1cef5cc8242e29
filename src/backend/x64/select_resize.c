/* Operations on whole vectors whose lanes change size: conversions, comparisons and choices. A bool
 * is a byte that is 0 or 1, where the machine has masks as wide as the lanes they are about. */
#include "backend/x64/packed.h"

/* How many lanes one step takes: as many of the wider kind as fill a register. */
static uint32_t stride(uint32_t size, uint32_t other_size) {
    return CHUNK / (uint32_t)max_u64(size, other_size);
}

static void store_step(Assembler *a, uint32_t size, Operand to, Register from) {
    if (size < 4) asm_move(a, SCRATCH, from);
    asm_store(a, size, to, size < 4 ? SCRATCH : from);
}

/* Keeps the low bytes of each lane. The machine's packing saturates, so each half is first extended
 * with its sign, unless it is a mask and so already is. */
static void narrow_lanes(Assembler *a, Register reg, uint32_t from, uint32_t to, bool is_mask) {
    enum { EVEN_WORDS = 0x08 };
    for (uint32_t size = from; size > to; size /= 2) {
        if (size == 8) {
            asm_packed(a, PSHUFD, reg, reg);
            asm_bytes(a, EVEN_WORDS, 1);
            continue;
        }
        if (!is_mask) shift_lanes(a, LANES_SHL, size, reg, 4 * size);
        if (!is_mask) shift_lanes(a, LANES_SAR, size, reg, 4 * size);
        asm_packed(a, size == 4 ? PACKSSDW : PACKSSWB, reg, reg);
    }
}

uint32_t greater_opcode(uint32_t size) {
    return size == 8 ? SSE4(0x37) : SSE2(0x64 + floor_log2(size));
}

static void widen_lanes(Compiler *c, Register reg, uint32_t from, uint32_t to, bool is_signed) {
    Assembler *a = &c->code;
    for (uint32_t size = from; size < to; size *= 2) {
        asm_packed(a, XORPS, scratch_xmm(c), scratch_xmm(c));
        if (is_signed) asm_packed(a, greater_opcode(size), scratch_xmm(c), reg);
        interleave(a, size, reg, scratch_xmm(c));
    }
}

/* ---- Conversions ---- */

uint32_t float_conversion(IrOp op, Machine from, Machine to) {
    if (op == IR_FLOAT_RESIZE) return packed(SSE_RESIZE, size_of(from));
    if (op == IR_SIGNED_TO_FLOAT && from == MACHINE_I32)
        return to == MACHINE_F32 ? ESCAPE_0F | 0x5b : PREFIX_F3 | ESCAPE_0F | 0xe6;
    if (op == IR_FLOAT_TO_SIGNED && to == MACHINE_I32)
        return from == MACHINE_F32 ? PREFIX_F3 | ESCAPE_0F | 0x5b : SSE2(0xe6);
    return 0;
}

bool try_packed_conversion(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    Machine source = machine_lane(type_of(c, in->a));
    bool moves_bits = in->op == IR_TRUNCATE || in->op == IR_ZERO_EXTEND ||
                      in->op == IR_SIGN_EXTEND || in->op == IR_BIT_CAST;
    uint32_t opcode = float_conversion(in->op, source, machine_lane(in->type));
    if (!moves_bits && !opcode) return false;
    uint32_t from = size_of(source), to = lane_size(in->type), step = stride(from, to);
    Register reg = temporary(c, c->machine.floats);
    Operand vector = use_memory(c, in->a), home = define_memory(c, result);
    for (uint32_t lane = 0; lane < machine_lanes(in->type); lane += step) {
        load_chunk(a, reg, displaced(vector, lane * from), step * from);
        if (opcode)
            asm_packed(a, opcode, reg, reg);
        else if (to < from)
            narrow_lanes(a, reg, from, to, false);
        else
            widen_lanes(c, reg, from, to, in->op == IR_SIGN_EXTEND);
        store_step(a, step * to, displaced(home, lane * to), reg);
    }
    return true;
}

/* ---- Comparisons ---- */

const Comparison packed_comparisons[IR_PREDICATE_COUNT] = {
    [IR_NE] = {.inverts = true},
    [IR_UNSIGNED_LT] = {.swaps = true, .is_unsigned = true},
    [IR_UNSIGNED_LE] = {.inverts = true, .is_unsigned = true},
    [IR_UNSIGNED_GT] = {.is_unsigned = true},
    [IR_UNSIGNED_GE] = {.swaps = true, .inverts = true, .is_unsigned = true},
    [IR_SIGNED_LT] = {.swaps = true},
    [IR_SIGNED_LE] = {.inverts = true},
    [IR_SIGNED_GE] = {.swaps = true, .inverts = true},
    [IR_FLOAT_NE] = {.float_test = 4},
    [IR_FLOAT_LT] = {.float_test = 1},
    [IR_FLOAT_LE] = {.float_test = 2},
    [IR_FLOAT_GT] = {.swaps = true, .float_test = 1},
    [IR_FLOAT_GE] = {.swaps = true, .float_test = 2},
};

uint32_t comparison_opcode(IrPredicate predicate, uint32_t size) {
    if (ir_predicates[predicate].is_float) return packed(ESCAPE_0F | 0xc2, size);
    if (predicate != IR_EQ && predicate != IR_NE) return greater_opcode(size);
    return size == 8 ? SSE4(0x29) : PCMPEQB + floor_log2(size);
}

static bool try_comparison(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    uint32_t size = lane_size(type_of(c, in->a)), step = stride(size, 1);
    uint32_t opcode = if_available(c, comparison_opcode(in->flags, size));
    if (!opcode) return false;
    Comparison how = packed_comparisons[in->flags];
    Register reg = temporary(c, c->machine.floats), ones = repeated(c, 1, 1);
    Register signs = how.is_unsigned ? repeated(c, size, (uint64_t)1 << (8 * size - 1)) : reg;
    Operand left = use_memory(c, how.swaps ? in->b : in->a);
    Operand right = use_memory(c, how.swaps ? in->a : in->b), home = define_memory(c, result);
    for (uint32_t lane = 0, lanes = machine_lanes(in->type); lane < lanes; lane += step) {
        load_chunk(a, reg, displaced(left, lane * size), (lanes - lane) * size);
        load_chunk(a, scratch_xmm(c), displaced(right, lane * size), (lanes - lane) * size);
        if (how.is_unsigned) asm_packed(a, XORPS, reg, signs);
        if (how.is_unsigned) asm_packed(a, XORPS, scratch_xmm(c), signs);
        asm_packed(a, opcode, reg, scratch_xmm(c));
        if (ir_predicates[in->flags].is_float) asm_bytes(a, how.float_test, 1);
        narrow_lanes(a, reg, size, 1, true);
        asm_packed(a, how.inverts ? ANDNPS : ANDPS, reg, ones);
        store_step(a, step, displaced(home, lane), reg);
    }
    return true;
}

/* ---- Choices ---- */

static void select_blend(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    uint32_t size = lane_size(in->type), step = stride(size, 1);
    Register is_false = temporary(c, c->machine.floats), reg = temporary(c, c->machine.floats);
    Operand truths = use_memory(c, in->a), if_true = use_memory(c, in->b);
    Operand if_false = use_memory(c, in->c), home = define_memory(c, result);
    for (uint32_t lane = 0, lanes = machine_lanes(in->type); lane < lanes; lane += step) {
        load_chunk(a, scratch_xmm(c), displaced(truths, lane), step);
        asm_packed(a, XORPS, is_false, is_false);
        asm_packed(a, PCMPEQB, is_false, scratch_xmm(c));
        for (uint32_t width = 1; width < size; width *= 2) interleave(a, width, is_false, is_false);
        load_chunk(a, reg, displaced(if_false, lane * size), (lanes - lane) * size);
        load_chunk(a, scratch_xmm(c), displaced(if_true, lane * size), (lanes - lane) * size);
        asm_packed(a, ANDPS, reg, is_false);
        asm_packed(a, ANDNPS, is_false, scratch_xmm(c));
        asm_packed(a, ORPS, reg, is_false);
        asm_store(a, CHUNK, displaced(home, lane * size), reg);
    }
}

bool try_packed_choice(Compiler *c, const IrInstruction *in, IrRef result) {
    if (in->op == IR_COMPARE) return try_comparison(c, in, result);
    select_blend(c, in, result);
    return true;
}

/* The chunks are searched from the last, so that an earlier find replaces a later one. */
void select_first_where(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    uint32_t lanes = machine_lanes(type_of(c, in->a)), size = size_of(in->type);
    Register index = temporary(c, c->machine.general), reg = temporary(c, bank_for(c, in->type));
    Operand truths = use_memory(c, in->a), vector = use_memory(c, in->b);
    asm_constant(a, index, 0);
    for (uint32_t end = lanes, first; end > 0; end = first) {
        first = (end - 1) / CHUNK * CHUNK;
        load_chunk(a, scratch_xmm(c), displaced(truths, first), end - first);
        shift_lanes(a, LANES_SHL, 2, scratch_xmm(c), 7);
        asm_packed(a, PMOVMSKB, SCRATCH, scratch_xmm(c));
        asm_immediate(a, AND, 4, direct(SCRATCH), (int32_t)low_bits(end - first));
        asm_op(a, BSF, SCRATCH, direct(SCRATCH));
        asm_lea(a, SCRATCH, memory(SCRATCH, (int32_t)first));
        asm_move_if(a, IF_NOT_EQUAL, index, direct(SCRATCH));
    }
    asm_load(a, size, reg, indexed(RBP, index, floor_log2(size), vector.displacement));
    define_register(c, result, reg);
}
