/* What the optimising tier's selectors for AArch64 share. Sizes are in bytes. As in the quick tier,
 * the bits of a register above a narrow integer are undefined, unless is_zero_extended says more.
 */
#pragma once

#include "backend/a64/mir/instruction.h"
#include "backend/native/mir/selection.h"

/* The right operand of an addition, a comparison or a logical instruction: a node, and the bits of
 * the instruction that shift or extend it. */
typedef struct Modified {
    Ref ref;
    uint32_t fields;
} Modified;

/* An integer that is another's lowest `size` bytes, extended. The size is zero if it is none. */
typedef struct Widening {
    Ref source;
    uint32_t size;
    bool is_signed;
} Widening;

/* ---- select_operand.c ---- */

/* Adds an A64_WORD, and gives its result. Any of the values may be absent. */
ValueId a64_add_word(Selection *s, uint32_t word, ValueId result, ValueId n, ValueId m);
/* One whose result begins as `first`. */
ValueId a64_add_update(Selection *s, uint32_t word, ValueId result, ValueId first, ValueId n,
                       ValueId m);
/* A further operand of the latest instruction. */
void a64_add_source(Selection *s, ValueId value, RegisterField field);

static inline void sets_flags(const Selection *s) {
    latest_instruction(s)->detail = SETS_FLAGS;
}

static inline ValueId new_word(Selection *s) {
    return temporary_of(s, MACHINE_I64);
}

static inline ValueId new_vector(Selection *s) {
    return temporary_of(s, MACHINE_F128);
}

/* Whether its work may be done by its users, and so perhaps not by itself. */
static inline bool is_spare(const Selection *s, Ref ref) {
    return !is_needed(s, ref) && is_at_hand(s, ref);
}

/* Whether it is that shift, by a constant below the width. */
static inline bool is_constant_shift(const Graph *g, NodeForm f, uint32_t op, uint32_t *count) {
    if (f.op != op || !is_constant(g, f.b) || number_at(g, f.b) >= type_bits(f.type)) return false;
    *count = (uint32_t)number_at(g, f.b);
    return true;
}

Widening a64_widening(const Selection *s, Ref ref);
/* Each gives the node itself if that is best. The second shifts it left by `count` besides, which
 * is at most 3. */
Modified a64_logical_operand(const Selection *s, Ref ref);
Modified a64_arithmetic_operand(const Selection *s, Ref ref, uint32_t count);
/* Extends to exactly `to` bytes, which are 4 or 8. */
ValueId a64_add_extension(Selection *s, ValueId result, Ref ref, bool is_signed, uint32_t to);
ValueId a64_widened(Selection *s, Ref ref, bool is_signed, uint32_t to);
bool a64_extends_with_zeros(const Graph *g, Ref ref);

/* ---- The selectors. Those that give a bool may leave the node to the quick tier. ---- */

/* select.c */
bool a64_choose(Selection *s, Ref ref);

/* select_arithmetic.c */
void a64_add_number(Selection *s, ValueId result, uint32_t size, Ref left, int64_t number);
/* Of ADD or SUB, where the right operand is first shifted left by `count`. */
void a64_add_sum(Selection *s, Ref ref, Binary op, uint32_t count);
void a64_choose_sum(Selection *s, Ref ref);
void a64_choose_product(Selection *s, Ref ref);
void a64_choose_quotient(Selection *s, Ref ref);
void a64_choose_overflow(Selection *s, Ref ref);
Condition a64_overflow_condition(NodeForm form);

/* select_bits.c */
void a64_choose_logic(Selection *s, Ref ref);
void a64_choose_shift(Selection *s, Ref ref);
void a64_choose_rotation(Selection *s, Ref ref);
void a64_choose_count(Selection *s, Ref ref);

/* select_condition.c */
uint8_t a64_test(Selection *s, Ref ref);
void a64_add_set(Selection *s, ValueId result, Condition condition);
/* Gives `if_true`, or else what `op` makes of the other. */
void a64_add_choice(Selection *s, Conditional op, Ref ref, Condition condition, ValueId if_true,
                    ValueId otherwise);
bool a64_choose_compare(Selection *s, Ref ref);
bool a64_choose_select(Selection *s, Ref ref);
void a64_choose_branch(Selection *s, Ref ref);

/* select_float.c, select_vector.c and select_lanes.c */
bool a64_choose_float(Selection *s, Ref ref);
bool a64_choose_float_conversion(Selection *s, Ref ref);
bool a64_choose_vector(Selection *s, Ref ref);
bool a64_choose_lanes(Selection *s, Ref ref);
LaneCost a64_lane_cost;

/* select_memory.c */
MirPlace a64_place_of(Selection *s, Ref pointer, int32_t displacement);
ValueId a64_add_address(Selection *s, MirPlace place);
void a64_add_load(Selection *s, ValueId result, uint32_t size, MirPlace from);
void a64_add_store(Selection *s, MirPlace to, uint32_t size, ValueId value);
/* Does the node's load, with that Access. */
void a64_load_into(Selection *s, ValueId result, Ref load, Access access);
bool a64_choose_memory(Selection *s, Ref ref);
bool a64_choose_atomic(Selection *s, Ref ref);
