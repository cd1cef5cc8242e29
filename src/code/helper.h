/* The functions of the C library and of the compiler's support library that generated code calls
 * where the machine has no instruction. */
#pragma once

#include "ir/stand_in.h"

/* The operations on 128-bit integers. */
/* clang-format off */
#define HELPER_DIVISIONS(X) X(DIV_UNSIGNED) X(DIV_SIGNED) X(REM_UNSIGNED) X(REM_SIGNED)
#define HELPER_CONVERSIONS(X)                                                                      \
    X(UNSIGNED_TO_FLOAT) X(SIGNED_TO_FLOAT) X(FLOAT_TO_UNSIGNED) X(FLOAT_TO_SIGNED)
/* Those on an f128 that is the target's long double. */
#define HELPER_QUADS(X)                                                                            \
    X(QUAD_ADD, "__addtf3") X(QUAD_SUB, "__subtf3") X(QUAD_MUL, "__multf3")                        \
    X(QUAD_DIV, "__divtf3") X(QUAD_SQRT, "sqrtl")                                                  \
    X(QUAD_EQ, "__eqtf2") X(QUAD_NE, "__netf2") X(QUAD_LT, "__lttf2")                              \
    X(QUAD_LE, "__letf2") X(QUAD_GT, "__gttf2") X(QUAD_GE, "__getf2")                              \
    X(QUAD_FROM_F16, "__extendhftf2") X(QUAD_TO_F16, "__trunctfhf2")                               \
    X(QUAD_FROM_F32, "__extendsftf2") X(QUAD_TO_F32, "__trunctfsf2")                               \
    X(QUAD_FROM_F64, "__extenddftf2") X(QUAD_TO_F64, "__trunctfdf2")

#define ONE_HELPER(name, ...) HELPER_##name,
#define FLOAT_HELPERS(name, ...)                                                                   \
    HELPER_##name##_F32, HELPER_##name##_F64, HELPER_##name##_F80, HELPER_##name##_F128,
typedef enum Helper {
    HELPER_COPY,
    HELPER_MOVE,
    HELPER_FILL,
    HELPER_THREAD_LOCAL,
    HELPER_THREAD_DESCRIPTOR, /* the same, but keeps every register; only a JIT has it */
    HELPER_RESUME,
    HELPER_DIVISIONS(ONE_HELPER)
    HELPER_QUADS(ONE_HELPER)
    HELPER_CONVERSIONS(FLOAT_HELPERS)
    IR_MATH_FUNCTIONS(FLOAT_HELPERS)
    HELPER_COUNT,
} Helper;
#undef ONE_HELPER
#undef FLOAT_HELPERS
/* clang-format on */

/* `real` is f32, f64 or the target's long double. */
Helper division_helper(IrOp op);
Helper conversion_helper(IrOp op, Machine real);
Helper math_helper(IrMath function, Machine real);

typedef struct HelperName {
    char text[HELPER_NAME_SIZE];
} HelperName;

HelperName helper_name(Helper helper);
