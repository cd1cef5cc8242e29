/* Instruction selection. */
#pragma once

#include "backend/a64/operand.h"
#include "backend/native/helpers.h"
#include "backend/native/select.h"

extern const Choice a64_choices[IR_OP_COUNT];

/* frame.c */
Selector a64_select_allocate, a64_select_stack_restore, a64_select_stack_query;
Selector a64_select_va_start, a64_select_code_address;

/* select_memory.c */
Selector a64_select_thread_local, a64_select_offset, a64_select_index, a64_select_load;
Selector a64_select_store, a64_select_load_to_memory, a64_select_store_from_memory;
Selector a64_select_copy, a64_select_fill;

/* As NativeMachine describes it. */
void a64_load_folded_address(Compiler *c, Register to, IrRef pointer);
/* The ranges are the same or apart, and both have that alignment. It overwrites the scratch
 * registers, and for over 16 bytes may lock others. */
void a64_copy_bytes(Compiler *c, Address to, Address from, uint32_t size, uint32_t alignment);

/* select_atomic.c */
Selector a64_select_atomic_load, a64_select_atomic_store, a64_select_atomic_update;
Selector a64_select_compare_exchange, a64_select_wide_exchange, a64_select_fence;

/* select_integer.c, for up to 64 bits */
Selector a64_select_arithmetic, a64_select_multiply, a64_select_shift, a64_select_divide;
Selector a64_select_count_zeros, a64_select_population, a64_select_byte_swap;
Selector a64_select_add_overflow, a64_select_multiply_overflow, a64_select_overflowed;

/* Of the bytes of SCRATCH_VECTOR, which it overwrites. */
void a64_count_ones(Assembler *a, Shape shape, Register to);

/* select_wide.c, for 128 bits */
Selector a64_select_wide_arithmetic, a64_select_wide_multiply, a64_select_wide_shift;
Selector a64_select_wide_rotate, a64_select_wide_divide, a64_select_wide_count;
Selector a64_select_wide_byte_swap, a64_select_wide_multiply_overflow;
Condition a64_compare_wide(Compiler *c, const IrInstruction *in);

/* select_float.c */
Selector a64_select_float_arithmetic, a64_select_float_unary, a64_select_math;
Selector a64_select_quad_arithmetic, a64_select_quad_sign;
Condition a64_compare_floats(Compiler *c, const IrInstruction *in);

/* select_cast.c */
Selector a64_select_extend, a64_select_wide_extend, a64_select_float_resize;
Selector a64_select_to_float, a64_select_from_float;

/* select_vector.c */
Selector a64_select_vector, a64_select_reduce, a64_select_first_where, a64_select_one_lane;

/* select_condition.c */
Selector a64_select_compare, a64_select_choice, a64_select_memory_choice, a64_select_extreme;
/* Tests the bool `a` of the instruction, and gives the branch that is taken if it is true. */
uint32_t a64_test_condition(Compiler *c, const IrInstruction *in, IrRef user);

/* select_jump.c */
Selector a64_select_branch, a64_select_switch, a64_select_check, a64_select_trap;
void a64_jump_always(Assembler *a, Label *target);

/* select_call.c */
Selector a64_select_call, a64_select_tail_call, a64_select_return;
void a64_accept_parameters(Compiler *c);
/* Makes the call, and leaves its results where they arrive. */
void a64_perform_call(Compiler *c, const IrCall *call);
/* For a call that had some on the stack. */
void a64_release_arguments(Compiler *c, const MadeCall *call);
/* As NativeMachine describes it. */
void a64_call_helper(Compiler *c, Helper helper, IrRef result, const IrRef *arguments,
                     uint32_t count);
