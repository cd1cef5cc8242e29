/* Arithmetic on whole vectors, and their reduction. */
#include "backend/x64/packed.h"

static uint32_t integer_opcode(IrOp op, bool is_signed, uint32_t size) {
    /* For lanes of 1, 2, 4 and 8 bytes. */
    static const uint32_t opcodes[IR_OP_COUNT][4] = {
        [IR_AND] = {ANDPS, ANDPS, ANDPS, ANDPS},
        [IR_OR] = {ORPS, ORPS, ORPS, ORPS},
        [IR_XOR] = {XORPS, XORPS, XORPS, XORPS},
        [IR_ADD] = {PADDB, PADDW, PADDD, PADDQ},
        [IR_SUB] = {PSUBB, PSUBW, PSUBD, PSUBQ},
        [IR_MUL] = {0, PMULLW, SSE4(0x40)},
        [IR_MIN_UNSIGNED] = {SSE2(0xda), SSE4(0x3a), SSE4(0x3b)},
        [IR_MIN_SIGNED] = {SSE4(0x38), SSE2(0xea), SSE4(0x39)},
        [IR_MAX_UNSIGNED] = {SSE2(0xde), SSE4(0x3e), SSE4(0x3f)},
        [IR_MAX_SIGNED] = {SSE4(0x3c), SSE2(0xee), SSE4(0x3d)},
        [IR_ADD_SATURATING] = {SSE2(0xdc), SSE2(0xdd)},
        [IR_SUB_SATURATING] = {SSE2(0xd8), SSE2(0xd9)},
        [IR_ABS] = {SSE4(0x1c), SSE4(0x1d), SSE4(0x1e)},
    };
    enum { SIGNED_SATURATION = 0x10 };
    uint32_t opcode = opcodes[op][floor_log2(size)];
    bool saturates = op == IR_ADD_SATURATING || op == IR_SUB_SATURATING;
    return opcode && saturates && is_signed ? opcode + SIGNED_SATURATION : opcode;
}

uint32_t packed_opcode(Compiler *c, IrOp op, uint32_t flags, Machine lane) {
    static const uint16_t of_floats[IR_OP_COUNT] = {[IR_FLOAT_ADD] = SSE_ADD,
                                                    [IR_FLOAT_SUB] = SSE_SUB,
                                                    [IR_FLOAT_MUL] = SSE_MUL,
                                                    [IR_FLOAT_DIV] = SSE_DIV,
                                                    [IR_FLOAT_SQRT] = SSE_SQRT};
    if (of_floats[op]) return packed(of_floats[op], size_of(lane));
    return if_available(c, integer_opcode(op, flags, size_of(lane)));
}

/* An instruction that works on each chunk of a in turn. */
typedef struct Sweep {
    uint32_t opcode;
    IrRef right;    /* its other operand, or else: */
    Register fixed; /* one register for all chunks, or NO_REGISTER for the chunk itself */
} Sweep;

static void sweep(Compiler *c, const IrInstruction *in, IrRef result, Sweep how) {
    Assembler *a = &c->code;
    Register other = how.right                  ? temporary(c, c->machine.floats)
                     : how.fixed != NO_REGISTER ? how.fixed
                                                : scratch_xmm(c);
    Operand left = use_memory(c, in->a), right = how.right ? use_memory(c, how.right) : left;
    Operand home = define_memory(c, result);
    for (uint32_t at = 0, size = size_of(in->type); at < size; at += CHUNK) {
        load_chunk(a, scratch_xmm(c), displaced(left, at), size - at);
        if (how.right) load_chunk(a, other, displaced(right, at), size - at);
        asm_packed(a, how.opcode, scratch_xmm(c), other);
        asm_store(a, CHUNK, displaced(home, at), scratch_xmm(c));
    }
}

/* The machine shifts all lanes by one count, and has no shift of bytes nor a signed one of 8. */
static bool try_shift(Compiler *c, const IrInstruction *in, IrRef result) {
    uint32_t size = lane_size(in->type);
    const IrInstruction *counts = &c->instructions[in->b];
    if (counts->op != IR_SPLAT || c->instructions[counts->a].op != IR_CONSTANT || size == 1 ||
        (size == 8 && in->op == IR_SHR_SIGNED))
        return false;
    uint32_t row = in->op == IR_SHL ? 0xf0 : in->op == IR_SHR_SIGNED ? 0xe0 : 0xd0;
    Register count = repeated(c, 8, ir_number(&c->instructions[counts->a]));
    note_read(c, in->b);
    sweep(c, in, result, (Sweep){SSE2(row + floor_log2(size)), .fixed = count});
    return true;
}

static bool try_rounding(Compiler *c, const IrInstruction *in, IrRef result) {
    IrMath function = ir_math_function(in);
    Rounding rounding = function == IR_MATH_FLOOR  ? ROUND_DOWN
                        : function == IR_MATH_CEIL ? ROUND_UP
                                                   : ROUND_TOWARD_ZERO;
    if (!x64_of(c)->features.has_sse4 ||
        (rounding == ROUND_TOWARD_ZERO && function != IR_MATH_TRUNC))
        return false;
    Operand from = use_memory(c, in->a), home = define_memory(c, result);
    for (uint32_t at = 0, size = size_of(in->type); at < size; at += CHUNK) {
        load_chunk(&c->code, scratch_xmm(c), displaced(from, at), size - at);
        asm_round_lanes(&c->code, rounding, lane_size(in->type), scratch_xmm(c));
        asm_store(&c->code, CHUNK, displaced(home, at), scratch_xmm(c));
    }
    return true;
}

bool try_packed_arithmetic(Compiler *c, const IrInstruction *in, IrRef result) {
    uint32_t size = lane_size(in->type);
    uint64_t sign = (uint64_t)1 << (8 * size - 1);
    Sweep how;
    switch (in->op) {
    case IR_SHL:
    case IR_SHR_UNSIGNED:
    case IR_SHR_SIGNED: return try_shift(c, in, result);
    case IR_MATH: return try_rounding(c, in, result);
    case IR_FLOAT_NEGATE: how = (Sweep){XORPS, .fixed = repeated(c, size, sign)}; break;
    case IR_FLOAT_ABS: how = (Sweep){ANDPS, .fixed = repeated(c, size, sign - 1)}; break;
    default:
        how = (Sweep){packed_opcode(c, in->op, in->flags, machine_lane(in->type)), in->b,
                      NO_REGISTER};
    }
    if (how.opcode) sweep(c, in, result, how);
    return how.opcode;
}

/* The chunks are combined, and then the halves of what is left. Floats keep their order. */
void select_reduce(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    uint32_t size = size_of(type_of(c, in->a));
    uint32_t opcode = machine_is_float(in->type) ? 0 : packed_opcode(c, in->b, 0, in->type);
    if (!opcode || !is_power_of_two(size)) {
        reduce_lanes(c, in, result);
        return;
    }
    Register sum = temporary(c, c->machine.floats), reg = temporary(c, c->machine.general);
    Operand vector = use_memory(c, in->a);
    load_chunk(a, sum, vector, size);
    for (uint32_t at = CHUNK; at < size; at += CHUNK) {
        load_chunk(a, scratch_xmm(c), displaced(vector, at), CHUNK);
        asm_packed(a, opcode, sum, scratch_xmm(c));
    }
    for (uint32_t half = (uint32_t)min_u64(size, CHUNK) / 2; half >= size_of(in->type); half /= 2) {
        asm_move(a, scratch_xmm(c), sum);
        shift_lanes(a, BYTES_SHR, 8, scratch_xmm(c), half);
        asm_packed(a, opcode, sum, scratch_xmm(c));
    }
    asm_move(a, reg, sum);
    define_register(c, result, reg);
}
