/* Conversions between integers and floats of every size. */
#include "backend/x64/select.h"

/* ---- Integers ---- */

void select_truncate(X64Compiler *c, const IrInstruction *in, IrRef result) {
    define_register(c, result, take_register(c, in->a));
}

void select_extend(X64Compiler *c, const IrInstruction *in, IrRef result) {
    define_register(c, result, take_extended(c, in->a, in->op == IR_SIGN_EXTEND));
}

static void extend_to_wide(X64Compiler *c, IrRef from, bool is_signed, IrRef result) {
    Register reg = take_extended(c, from, is_signed);
    Operand home = define_memory(c, result);
    asm_store(&c->code, 8, home, reg);
    if (is_signed)
        asm_shift(&c->code, SAR, 8, reg, 63);
    else
        asm_constant(&c->code, reg, 0);
    asm_store(&c->code, 8, displaced(home, 8), reg);
}

void select_wide_extend(X64Compiler *c, const IrInstruction *in, IrRef result) {
    extend_to_wide(c, in->a, in->op == IR_SIGN_EXTEND, result);
}

void select_bit_cast(X64Compiler *c, const IrInstruction *in, IrRef result) {
    if (lives_in_xmm(in->type) == lives_in_xmm(type_of(c, in->a))) {
        define_register(c, result, take_register(c, in->a));
        return;
    }
    Register reg = temporary(c, bank_of(in->type));
    use_in(c, reg, in->a);
    define_register(c, result, reg);
}

/* ---- Floats ---- */

static void resize_through_x87(X64Compiler *c, const IrInstruction *in, IrRef result) {
    asm_x87_load(&c->code, size_of(type_of(c, in->a)), use_memory(c, in->a));
    if (in->type == MACHINE_F80) {
        asm_x87_store(&c->code, 10, define_memory(c, result));
        return;
    }
    Operand narrowed = temporary_memory(c, 8);
    asm_x87_store(&c->code, size_of(in->type), narrowed);
    Register reg = temporary(c, XMM_REGISTERS);
    asm_load(&c->code, size_of(in->type), reg, narrowed);
    define_register(c, result, reg);
}

void select_float_resize(X64Compiler *c, const IrInstruction *in, IrRef result) {
    Machine from = type_of(c, in->a);
    if (in->type == MACHINE_F80 || from == MACHINE_F80) {
        resize_through_x87(c, in, result);
    } else {
        Register reg = take_register(c, in->a);
        asm_op(&c->code, scalar(SSE_RESIZE, size_of(from)), reg, direct(reg));
        define_register(c, result, reg);
    }
}

/* ---- Between the two. Whatever involves a type that lives in memory is left to the helpers for
 * 128-bit integers. ---- */

static Helper conversion_helper(const IrInstruction *in, Machine float_type) {
    return helper_for(HELPER_CONVERT, in->op - IR_UNSIGNED_TO_FLOAT, float_type);
}

static IrRef wide_stand_in(X64Compiler *c) {
    return stand_in(c, STAND_IN_COUNT - 1, MACHINE_I128, temporary_memory(c, 16));
}

static void to_float_by_helper(X64Compiler *c, const IrInstruction *in, IrRef result) {
    IrRef wide = in->a;
    if (type_of(c, wide) != MACHINE_I128) {
        wide = wide_stand_in(c);
        extend_to_wide(c, in->a, in->op == IR_SIGNED_TO_FLOAT, wide);
    }
    call_helper(c, conversion_helper(in, in->type), result, &wide, 1);
}

/* The machine converts only signed integers. One of 2^63 or more is halved first, keeping its
 * lowest bit so that it rounds the same way, and the float is doubled. */
static void from_unsigned_word(Assembler *a, uint32_t size, Register to, Register from) {
    Opcode convert = scalar(REX_W | SSE_FROM_INTEGER, size);
    asm_op(a, convert, to, direct(from));
    asm_test(a, 8, from);
    Skip done = asm_skip(a, IF_NO_SIGN);
    asm_move(a, SCRATCH, from);
    asm_shift(a, SHR, 8, from, 1);
    asm_immediate(a, AND, 4, direct(SCRATCH), 1);
    asm_arithmetic(a, OR, 8, from, direct(SCRATCH));
    asm_op(a, convert, to, direct(from));
    asm_op(a, scalar(SSE_ADD, size), to, direct(to));
    asm_land(a, done);
}

void select_to_float(X64Compiler *c, const IrInstruction *in, IrRef result) {
    Machine from = type_of(c, in->a);
    if (lives_in_memory(from) || lives_in_memory(in->type)) {
        to_float_by_helper(c, in, result);
        return;
    }
    bool is_signed = in->op == IR_SIGNED_TO_FLOAT;
    Register integer = take_extended(c, in->a, is_signed), reg = temporary(c, XMM_REGISTERS);
    asm_op(&c->code, XORPS, reg, direct(reg)); /* or the conversion would wait for its old value */
    if (from == MACHINE_I64 && !is_signed)
        from_unsigned_word(&c->code, size_of(in->type), reg, integer);
    else
        asm_op(&c->code, scalar(REX_W | SSE_FROM_INTEGER, size_of(in->type)), reg, direct(integer));
    define_register(c, result, reg);
}

/* A float of 2^63 or more converts to 2^63 itself; the rest is converted apart and added. */
static void add_excess(Assembler *a, uint32_t size, Register to, Register from) {
    uint64_t minus_two_to_63 = size == 4 ? 0xdf000000 : 0xc3e0000000000000;
    asm_test(a, 8, to);
    Skip done = asm_skip(a, IF_NO_SIGN);
    asm_constant(a, SCRATCH, minus_two_to_63);
    asm_move(a, SCRATCH_XMM, SCRATCH);
    asm_op(a, scalar(SSE_ADD, size), SCRATCH_XMM, direct(from));
    asm_op(a, scalar(REX_W | SSE_TO_INTEGER, size), SCRATCH, direct(SCRATCH_XMM));
    asm_arithmetic(a, OR, 8, to, direct(SCRATCH));
    asm_land(a, done);
}

void select_from_float(X64Compiler *c, const IrInstruction *in, IrRef result) {
    Machine from = type_of(c, in->a);
    if (lives_in_memory(from) || lives_in_memory(in->type)) {
        /* A narrower result is the start of the wide one, in rax. */
        call_helper(c, conversion_helper(in, from), result, in->operands, 1);
        return;
    }
    Register source = use_register(c, in->a), reg = temporary(c, GENERAL_REGISTERS);
    asm_op(&c->code, scalar(REX_W | SSE_TO_INTEGER, size_of(from)), reg, direct(source));
    if (in->type == MACHINE_I64 && in->op == IR_FLOAT_TO_UNSIGNED)
        add_excess(&c->code, size_of(from), reg, source);
    define_register(c, result, reg);
}
