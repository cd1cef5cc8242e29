/* What the optimising tier's selectors for x86-64 share. Sizes are in bytes. As in the quick tier,
 * the bits of a register above a narrow integer are undefined, unless is_zero_extended says more.
 */
#pragma once

#include "backend/native/mir/selection.h"
#include "backend/x64/mir/instruction.h"

static inline const X64Features *features_of(const Selection *s) {
    return &x64_of(s->quick)->features;
}

/* An r/m, before it is added to an instruction. */
typedef MirPlace Rm;

static inline Rm in_register(ValueId value) {
    return (Rm){.first = value, .role = ROLE_USE};
}

static inline Rm anywhere_readable(ValueId value) {
    return (Rm){.first = value, .role = ROLE_USE_ANY};
}

static inline MirInstruction instruction(X64Kind kind, uint32_t opcode) {
    return (MirInstruction){.kind = (uint8_t)kind, .opcode = opcode};
}

static inline MirInstruction with_detail(MirInstruction in, uint32_t detail) {
    in.detail = (uint8_t)detail;
    return in;
}

static inline MirInstruction with_immediate(MirInstruction in, int64_t number, uint32_t size) {
    in.immediate = (int32_t)number;
    in.immediate_size = (uint8_t)size;
    return in;
}

static inline MirInstruction with_traits(MirInstruction in, uint32_t traits) {
    in.traits |= (uint8_t)traits;
    return in;
}

/* ---- select_operand.c ---- */

Rm address_operand(Selection *s, Ref pointer, int32_t displacement);
/* A register, a home, or the memory that it is loaded from, to read that many bytes from. */
Rm readable(Selection *s, Ref ref, uint32_t size);
/* Whether it is a constant that an instruction can hold, extended with its sign. */
bool as_immediate(const Graph *g, Ref ref, int32_t *number);
/* `op` with a number, which is short where it can be. */
MirInstruction arithmetic_with(X64Kind kind, Arithmetic op, uint32_t size, int32_t number);

/* These add a whole instruction of the kind that their operands suit, and give its result. */
ValueId add_definition(Selection *s, MirInstruction in, ValueId result, Rm from);
ValueId add_in_place(Selection *s, MirInstruction in, ValueId result, ValueId first, Rm second);
ValueId add_digit_in_place(Selection *s, MirInstruction in, ValueId result, ValueId first);
void add_with_register(Selection *s, MirInstruction in, ValueId reg, Rm other);
void add_digit(Selection *s, MirInstruction in, Rm operand);

/* The opcode that reads an integer and extends it, to at least `to` bytes. */
Opcode extending(uint32_t size, bool is_signed, uint32_t to);
/* An integer, extended to at least 4 or 8 bytes. */
ValueId extended(Selection *s, Ref ref, bool is_signed, uint32_t to);

/* ---- The selectors. Those that give a bool may leave the node to the quick tier. ---- */

/* select.c */
bool choose_instructions(Selection *s, Ref ref);

/* select_integer.c */
void choose_arithmetic(Selection *s, Ref ref);
void choose_multiply(Selection *s, Ref ref);
void choose_multiply_high(Selection *s, Ref ref);
void choose_overflow(Selection *s, Ref ref);
void choose_divide(Selection *s, Ref ref);
void choose_shift(Selection *s, Ref ref);
void choose_count(Selection *s, Ref ref);
void choose_extension(Selection *s, Ref ref);
Condition overflow_condition(NodeForm form);

/* select_condition.c */
/* Sets the flags by a bool, and tells what then means true. The next instruction must read them. */
Condition test_bool(Selection *s, Ref ref);
bool choose_compare(Selection *s, Ref ref);
bool choose_select(Selection *s, Ref ref);
void add_set(Selection *s, ValueId result, Condition condition);

/* select_float.c and select_vector.c */
bool choose_float(Selection *s, Ref ref);
bool choose_float_conversion(Selection *s, Ref ref);
bool choose_float_select(Selection *s, Ref ref);
bool choose_vector(Selection *s, Ref ref);

/* lane_cost.c */
LaneCost cost_by_lanes;

/* select_memory.c */
ValueId add_address_of(Selection *s, Rm place);
void choose_address(Selection *s, Ref ref);
bool choose_load(Selection *s, Ref ref);
bool choose_store(Selection *s, Ref ref);
bool choose_atomic(Selection *s, Ref ref);
/* `size` is 1, 2, 4, 8 or 16. */
void add_load(Selection *s, ValueId result, uint32_t size, Rm from);
void add_store(Selection *s, Rm to, uint32_t size, ValueId value);
/* False if it is no constant that an instruction can store. */
bool try_storing_number(Selection *s, Rm to, uint32_t size, Ref ref);

/* select_call.c */
void choose_va_start(Selection *s, Ref ref);
void pass_variadic(Selection *s, Passage *p, const AbiPlan *plan, const Ref *parts);
void pass_variadic_on_windows(Selection *s, Passage *p, const AbiPlan *plan, const Ref *parts);
Register register_of(AbiLocation location);
