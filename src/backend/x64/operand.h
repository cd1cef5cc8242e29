/* The allocator's registers and homes, as the operands of x86-64's instructions. */
#pragma once

#include "backend/native/allocator.h"
#include "backend/x64/compiler.h"

/* Whether it is a constant that an instruction can hold, extended with its sign. */
static inline bool is_immediate(const Compiler *c, IrRef ref, int32_t *number) {
    if (!is_constant_value(c, ref)) return false;
    int64_t extended = (int64_t)constant_bits(c, ref, true);
    *number = (int32_t)extended;
    return fits_int32(extended);
}

/* A register or its home, to read its working_size from. */
static inline Operand use_operand(Compiler *c, IrRef ref) {
    const Value *value = &c->values[ref];
    if (value->reg != NO_REGISTER || value->kind != VALUE_COMPUTED || size_of(value->type) < 4)
        return direct(use_register(c, ref));
    note_read(c, ref);
    return memory(RBP, value->home);
}

/* A register that may be overwritten, with an integer of up to 8 bytes extended to all 64 bits. */
static inline Register take_extended(Compiler *c, IrRef ref, bool is_signed) {
    uint32_t size = size_of(type_of(c, ref));
    if (size == 8 || (!is_signed && c->values[ref].is_zero_extended)) return take_register(c, ref);
    bool in_place = can_overwrite(c, ref);
    Operand from = use_operand(c, ref);
    Register to = in_place ? from.base : temporary(c, c->machine.general);
    (is_signed ? asm_load_signed : asm_load)(&c->code, size, to, from);
    return to;
}

static inline Operand use_memory(Compiler *c, IrRef ref) {
    return memory(RBP, use_in_frame(c, ref));
}

static inline Operand slot_memory(Compiler *c, IrRef slot) {
    return memory(RBP, slot_in_frame(c, slot));
}

static inline Operand define_memory(Compiler *c, IrRef ref) {
    return memory(RBP, define_in_frame(c, ref));
}

static inline Operand temporary_memory(Compiler *c, uint32_t size) {
    return memory(RBP, temporary_in_frame(c, size));
}
