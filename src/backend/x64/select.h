/* Instruction selection. */
#pragma once

#include "backend/native/helpers.h"
#include "backend/native/select.h"
#include "backend/x64/operand.h"

extern const Choice x64_choices[IR_OP_COUNT];

/* frame.c */
Selector select_allocate, select_stack_restore, select_stack_query, select_va_start;
Selector select_code_address;

/* select_memory.c */
Selector select_thread_local, select_offset, select_index, select_load, select_store;
Selector select_load_to_memory, select_store_from_memory, select_copy, select_fill;

/* As NativeMachine describes it. */
void load_folded_address(Compiler *c, Register to, IrRef pointer);
/* The ranges are the same or apart. It overwrites both scratch registers, and may lock others. */
void copy_bytes(Compiler *c, Operand to, Operand from, uint32_t size);

/* select_atomic.c */
Selector select_atomic_load, select_atomic_store, select_atomic_update, select_compare_exchange;
Selector select_fence;

/* select_integer.c, for up to 64 bits */
Selector select_arithmetic, select_multiply, select_shift, select_divide, select_count_zeros;
Selector select_population, select_byte_swap, select_add_overflow, select_multiply_overflow;
Selector select_overflowed;

/* It works in place on all 64 bits, and overwrites SCRATCH. */
void count_zeros_in(Compiler *c, Register reg, uint32_t bits, bool is_leading);

/* select_wide.c, for 128 bits */
Selector select_wide_arithmetic, select_wide_multiply, select_wide_shift, select_wide_rotate;
Selector select_wide_divide, select_wide_count, select_wide_byte_swap;
Selector select_wide_multiply_overflow;
Condition compare_wide(Compiler *c, const IrInstruction *in);

/* select_float.c */
Selector select_float_arithmetic, select_float_sign, select_float_sqrt, select_math;
Selector select_x87;
Condition compare_floats(Compiler *c, const IrInstruction *in);

/* select_cast.c */
Selector select_extend, select_wide_extend, select_float_resize;
Selector select_to_float, select_from_float;

/* select_vector.c, select_packed.c, select_resize.c and select_clamp.c */
Selector select_vector, select_reduce, select_first_where;
Selector select_extreme, select_magnitude, select_saturating;

/* select_condition.c */
extern const uint8_t integer_conditions[IR_PREDICATE_COUNT];
Selector select_compare, select_choice, select_memory_choice;
/* Sets the flags by the bool `a` of the instruction, and tells what then means true. */
Condition test_condition(Compiler *c, const IrInstruction *in, IrRef user);

/* select_jump.c */
Selector select_branch, select_switch, select_check, select_trap;

/* select_exception.c */
Selector select_end_of_call;
void land_from_call(Compiler *c, const MadeCall *call, Label *landing);

/* select_call.c */
Selector select_call, select_tail_call, select_return;
void accept_parameters(Compiler *c);
/* Makes the call, and leaves its results where they arrive. */
void perform_call(Compiler *c, const IrCall *call);
/* For a call that had some on the stack. */
void release_arguments(Compiler *c, const MadeCall *call);
/* As NativeMachine describes it. */
void call_helper(Compiler *c, Helper helper, IrRef result, const IrRef *arguments, uint32_t count);

static const uint8_t argument_registers[] = {RDI, RSI, RDX, RCX, R8, R9};
enum { XMM_ARGUMENTS = 8 };

/* Where a variadic function keeps those: the offset of the floats, and the whole size. */
enum { VA_FLOATS = 8 * COUNT_OF(argument_registers), VA_SIZE = VA_FLOATS + 16 * XMM_ARGUMENTS };
void save_variadic_registers(Assembler *a, const AbiPlan *plan, Operand area);
/* The call that leaves this thread's copy of the symbol in rax. */
void write_thread_local_call(Compiler *c, SymbolId symbol);
