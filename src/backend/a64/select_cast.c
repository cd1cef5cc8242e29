/* Conversions between integers and floats of every size. */
#include "backend/a64/select.h"

/* ---- Integers ---- */

void a64_select_extend(Compiler *c, const IrInstruction *in, IrRef result) {
    bool is_signed = in->op == IR_SIGN_EXTEND, is_done = c->values[in->a].is_zero_extended;
    Register from = use_register(c, in->a), to = destination(c);
    if (is_done && !is_signed)
        a64_move(&c->code, to, from);
    else
        a64_extend(&c->code, size_of(type_of(c, in->a)), is_signed, to, from);
    c->values[result].is_zero_extended = !is_signed;
    define_register(c, result, to);
}

void a64_select_wide_extend(Compiler *c, const IrInstruction *in, IrRef result) {
    bool is_signed = in->op == IR_SIGN_EXTEND;
    Register low = use_extended(c, in->a, is_signed, 8);
    if (is_signed) a64_shift(&c->code, ASR, 8, SCRATCH, low, 63);
    a64_define_pair(c, result, (Pair){low, is_signed ? SCRATCH : ZR});
}

/* ---- Floats ---- */

static Helper quad_resize_helper(Machine from, Machine to) {
    static const uint8_t helpers[MACHINE_SCALAR_COUNT][2] = {
        [MACHINE_F16] = {HELPER_QUAD_TO_F16, HELPER_QUAD_FROM_F16},
        [MACHINE_F32] = {HELPER_QUAD_TO_F32, HELPER_QUAD_FROM_F32},
        [MACHINE_F64] = {HELPER_QUAD_TO_F64, HELPER_QUAD_FROM_F64}};
    return to == MACHINE_F128 ? helpers[from][true] : helpers[to][false];
}

/* An f16 lives in a general register. */
void a64_select_float_resize(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    Machine source = type_of(c, in->a);
    if (lives_in_memory(source) || lives_in_memory(in->type)) {
        a64_call_helper(c, quad_resize_helper(source, in->type), result, in->operands, 1);
        return;
    }
    Register from = use_register(c, in->a), to = result_register(c, bank_for(c, in->type));
    Register read = source == MACHINE_F16 ? SCRATCH_VECTOR : from;
    Register written = in->type == MACHINE_F16 ? SCRATCH_VECTOR : to;
    a64_move(a, read, from);
    a64_float_resize(a, size_of(in->type), written, size_of(source), read);
    a64_move(a, to, written);
    define_register(c, result, to);
}

/* ---- Between the two ---- */

void a64_select_to_float(Compiler *c, const IrInstruction *in, IrRef result) {
    Machine source = type_of(c, in->a);
    if (lives_in_memory(source) || lives_in_memory(in->type)) {
        to_float_by_helper(c, in, result);
        return;
    }
    bool is_signed = in->op == IR_SIGNED_TO_FLOAT;
    Register from = use_extended(c, in->a, is_signed, 4), to = temporary(c, VECTOR_REGISTERS);
    a64_convert(&c->code, is_signed ? SCVTF : UCVTF, working_size(source), size_of(in->type), to,
                from);
    define_register(c, result, to);
}

void a64_select_from_float(Compiler *c, const IrInstruction *in, IrRef result) {
    Machine source = type_of(c, in->a);
    if (lives_in_memory(source) || lives_in_memory(in->type)) {
        from_float_by_helper(c, in, result);
        return;
    }
    Register from = use_register(c, in->a), to = temporary(c, GENERAL_REGISTERS);
    a64_convert(&c->code, in->op == IR_FLOAT_TO_SIGNED ? FCVTZS : FCVTZU, working_size(in->type),
                size_of(source), to, from);
    define_register(c, result, to);
}
