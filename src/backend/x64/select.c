/* Which selector serves which operation. */
#include "backend/x64/select.h"

/* A call receives its own results. */
static void select_nothing(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)c, (void)in, (void)result;
}

const Choice x64_choices[IR_OP_COUNT] = {
    [IR_THREAD_LOCAL] = {select_thread_local, NULL},
    [IR_OFFSET] = {select_offset, NULL},
    [IR_INDEX] = {select_index, NULL},
    [IR_LOAD] = {select_load, select_load_to_memory},
    [IR_STORE] = {select_store, select_store_from_memory},
    [IR_COPY] = {select_copy, NULL},
    [IR_FILL] = {select_fill, NULL},
    [IR_ALLOCATE] = {select_allocate, NULL},
    [IR_STACK_SAVE] = {select_stack_query, NULL},
    [IR_STACK_RESTORE] = {select_stack_restore, NULL},
    [IR_RETURN_ADDRESS] = {select_stack_query, NULL},
    [IR_FRAME_ADDRESS] = {select_stack_query, NULL},

    [IR_ATOMIC_LOAD] = {select_atomic_load, NULL},
    [IR_ATOMIC_STORE] = {select_atomic_store, NULL},
    [IR_ATOMIC_UPDATE] = {select_atomic_update, NULL},
    [IR_COMPARE_EXCHANGE] = {select_compare_exchange, NULL},
    [IR_FENCE] = {select_fence, NULL},

    [IR_ADD] = {select_arithmetic, select_wide_arithmetic},
    [IR_SUB] = {select_arithmetic, select_wide_arithmetic},
    [IR_MUL] = {select_multiply, select_wide_multiply},
    [IR_AND] = {select_arithmetic, select_wide_arithmetic},
    [IR_OR] = {select_arithmetic, select_wide_arithmetic},
    [IR_XOR] = {select_arithmetic, select_wide_arithmetic},
    [IR_SHL] = {select_shift, select_wide_shift},
    [IR_SHR_UNSIGNED] = {select_shift, select_wide_shift},
    [IR_SHR_SIGNED] = {select_shift, select_wide_shift},
    [IR_DIV_UNSIGNED] = {select_divide, select_wide_divide},
    [IR_DIV_SIGNED] = {select_divide, select_wide_divide},
    [IR_REM_UNSIGNED] = {select_divide, select_wide_divide},
    [IR_REM_SIGNED] = {select_divide, select_wide_divide},
    [IR_ROTATE_LEFT] = {select_shift, select_wide_rotate},
    [IR_ROTATE_RIGHT] = {select_shift, select_wide_rotate},
    [IR_LEADING_ZEROS] = {select_count_zeros, select_wide_count},
    [IR_TRAILING_ZEROS] = {select_count_zeros, select_wide_count},
    [IR_POPULATION] = {select_population, select_wide_count},
    [IR_BYTE_SWAP] = {select_byte_swap, select_wide_byte_swap},
    [IR_ADD_OVERFLOW] = {select_add_overflow, select_wide_arithmetic},
    [IR_SUB_OVERFLOW] = {select_add_overflow, select_wide_arithmetic},
    [IR_MUL_OVERFLOW] = {select_multiply_overflow, select_wide_multiply_overflow},
    [IR_OVERFLOWED] = {select_overflowed, NULL},

    [IR_FLOAT_ADD] = {select_float_arithmetic, select_x87},
    [IR_FLOAT_SUB] = {select_float_arithmetic, select_x87},
    [IR_FLOAT_MUL] = {select_float_arithmetic, select_x87},
    [IR_FLOAT_DIV] = {select_float_arithmetic, select_x87},
    [IR_FLOAT_NEGATE] = {select_float_sign, select_x87},
    [IR_FLOAT_ABS] = {select_float_sign, select_x87},
    [IR_FLOAT_SQRT] = {select_float_sqrt, select_x87},
    [IR_MATH] = {select_math, NULL},

    [IR_COMPARE] = {select_compare, NULL},
    [IR_SELECT] = {select_choice, select_memory_choice},

    [IR_FREEZE] = {select_truncate, NULL},
    [IR_TRUNCATE] = {select_truncate, NULL},
    [IR_ZERO_EXTEND] = {select_extend, select_wide_extend},
    [IR_SIGN_EXTEND] = {select_extend, select_wide_extend},
    [IR_FLOAT_RESIZE] = {select_float_resize, NULL},
    [IR_UNSIGNED_TO_FLOAT] = {select_to_float, NULL},
    [IR_SIGNED_TO_FLOAT] = {select_to_float, NULL},
    [IR_FLOAT_TO_UNSIGNED] = {select_from_float, NULL},
    [IR_FLOAT_TO_SIGNED] = {select_from_float, NULL},
    [IR_BIT_CAST] = {select_bit_cast, NULL},
    [IR_EXTRACT] = {select_extract, NULL},

    [IR_CALL] = {select_call, NULL},
    [IR_RESULT] = {select_nothing, NULL},
    [IR_CHECK] = {select_check, NULL},
    [IR_VA_START] = {select_va_start, NULL},

    [IR_JUMP] = {select_jump, NULL},
    [IR_BRANCH] = {select_branch, NULL},
    [IR_SWITCH] = {select_switch, NULL},
    [IR_RETURN] = {select_return, NULL},
    [IR_TAIL_CALL] = {select_tail_call, NULL},
    [IR_UNREACHABLE] = {select_trap, NULL},
    [IR_TRAP] = {select_trap, NULL},
};
