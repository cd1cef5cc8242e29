/* Each twin_NAME makes the builder's call tn_NAME, and writes the same step as C, in the terms of
 * reference.h. The C learns from the library only what a handle's number and type are. */
#pragma once

#include "generator.h"

/* twin_values.c */
tn_value twin_wide_value(Generator *g, tn_type type, tn_wide number);
tn_value twin_int_value(Generator *g, tn_type type, int64_t number);
tn_value twin_uint_value(Generator *g, tn_type type, uint64_t number);
tn_value twin_bool_value(Generator *g, bool truth);
tn_value twin_float_value(Generator *g, tn_type type, double number);
tn_value twin_binary(Generator *g, tn_op op, tn_mode mode, tn_value x, tn_value y);
tn_value twin_binary_flagged(Generator *g, tn_op op, tn_value x, tn_value y, tn_value *fault);
tn_value twin_binary_or_jump(Generator *g, tn_op op, tn_value x, tn_value y, tn_block on_fault);
tn_value twin_negate(Generator *g, tn_mode mode, tn_value x);
tn_value twin_unary(Generator *g, tn_unary_op op, tn_value x);
tn_value twin_multiply_add(Generator *g, tn_value x, tn_value y, tn_value z);
tn_value twin_compare(Generator *g, tn_comparison comparison, tn_value x, tn_value y);
tn_value twin_select(Generator *g, tn_value condition, tn_value x, tn_value y);
tn_value twin_cast(Generator *g, tn_mode mode, tn_type type, tn_value x);
tn_value twin_cast_flagged(Generator *g, tn_type type, tn_value x, tn_value *fault);
tn_value twin_bit_cast(Generator *g, tn_type type, tn_value x);
tn_value twin_make_aggregate(Generator *g, tn_type type, const tn_value *items, uint32_t count);
tn_value twin_member_at(Generator *g, tn_value record, uint32_t index);
tn_value twin_item(Generator *g, tn_value vector, tn_value index);
tn_value twin_splat(Generator *g, tn_type type, tn_value lane);
tn_value twin_replace_lane(Generator *g, tn_value vector, tn_value index, tn_value lane);
tn_value twin_shuffle(Generator *g, tn_value x, tn_value y, const uint32_t *picks, uint32_t count);
tn_value twin_reduce(Generator *g, tn_op op, tn_value vector);

/* twin_places.c */
tn_place twin_local(Generator *g, tn_type type, const char *name);
tn_place twin_local_aligned(Generator *g, tn_type type, const char *name, uint32_t alignment);
tn_place twin_global_place(Generator *g, tn_global global);
tn_place twin_field_at(Generator *g, tn_place record, uint32_t index);
tn_place twin_element(Generator *g, tn_place array, tn_value index);
tn_place twin_index(Generator *g, tn_value pointer, tn_value index);
tn_place twin_deref(Generator *g, tn_value pointer);
tn_value twin_address(Generator *g, tn_place place);
tn_value twin_stack_allocate(Generator *g, tn_type type, tn_value count);
tn_value twin_stack_allocate_aligned(Generator *g, tn_type type, tn_value count,
                                     uint32_t alignment);
tn_place twin_volatile(Generator *g, tn_place place);
tn_value twin_pointer_difference(Generator *g, tn_value x, tn_value y);
tn_value twin_load(Generator *g, tn_place place);
void twin_store(Generator *g, tn_place place, tn_value value);
void twin_memory_copy(Generator *g, tn_place to, tn_place from, tn_value count);
void twin_memory_move(Generator *g, tn_place to, tn_place from, tn_value count);
void twin_memory_fill(Generator *g, tn_place to, tn_value item, tn_value count);
tn_value twin_atomic_load(Generator *g, tn_place place, tn_ordering ordering);
void twin_atomic_store(Generator *g, tn_place place, tn_value value, tn_ordering ordering);
tn_value twin_atomic_update(Generator *g, tn_atomic_op op, tn_place place, tn_value operand,
                            tn_ordering ordering);
tn_value twin_atomic_compare_exchange(Generator *g, tn_place place, tn_value expected,
                                      tn_value desired, tn_ordering success, tn_ordering failure,
                                      tn_value *exchanged);

/* twin_flow.c; a block has at most one parameter */
void twin_define_zeroed(Generator *g, tn_global global);
void twin_begin(Generator *g, tn_func function);
void twin_end(Generator *g);
void twin_publish(Generator *g, tn_func entry);
tn_value twin_param(Generator *g, uint32_t index);
tn_value twin_va_arg(Generator *g, tn_place list, tn_type type, uint32_t index);
tn_value twin_func_value(Generator *g, tn_func function);
tn_value twin_call(Generator *g, tn_func callee, const tn_value *arguments, uint32_t count);
tn_value twin_call_indirect(Generator *g, tn_value pointer, const tn_value *arguments,
                            uint32_t count);
void twin_tail_call_indirect(Generator *g, tn_value pointer, const tn_value *arguments,
                             uint32_t count);
void twin_return(Generator *g, tn_value value);
tn_block twin_block_new_with(Generator *g, const tn_type *param, uint32_t count);
tn_value twin_block_param(Generator *g, tn_block block);
void twin_position(Generator *g, tn_block block);
void twin_jump(Generator *g, tn_block target);
void twin_jump_with(Generator *g, tn_block target, tn_value argument);
void twin_branch_hinted(Generator *g, tn_value condition, tn_block if_true, tn_block if_false,
                        tn_hint hint);
void twin_switch(Generator *g, tn_value value, const tn_case *cases, uint32_t count,
                 tn_block otherwise);
void twin_check(Generator *g, tn_value condition);
/* Room for a value of either of the program's thrown types. */
void twin_define_thrown(Generator *g);
void twin_throw(Generator *g, tn_value value);
/* Each goes to the handler's block, while the one that it lies within is current. The first gives
 * what was caught, and the second releases it. */
tn_value twin_enter_catch(Generator *g, tn_block handler, tn_type type);
void twin_enter_catch_all(Generator *g, tn_block handler);
void twin_enter_cleanup(Generator *g, tn_block handler);
void twin_resume(Generator *g, tn_block cleanup);
/* By way of a constant table of the targets' addresses. */
void twin_jump_indirect(Generator *g, tn_value index, const tn_block *targets, uint32_t count);
