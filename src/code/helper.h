/* The functions of the C library and of the compiler's support library that generated code calls
 * where the machine has no instruction. */
#pragma once

#include "ir/operation.h"
#include "target/machine.h"

/* A family has one member for each of f32, f64 and f80. */
enum { HELPER_FAMILY = 3 };

typedef enum Helper {
    HELPER_COPY,
    HELPER_MOVE,
    HELPER_FILL,
    HELPER_THREAD_LOCAL,
    /* Of 128-bit integers, in the order of their IrOps. */
    HELPER_DIVIDE,
    /* Families. The first four convert 128-bit integers, in the order of their IrOps. */
    HELPER_CONVERT = HELPER_DIVIDE + 4,
    HELPER_MATH = HELPER_CONVERT + 4 * HELPER_FAMILY,
    HELPER_COUNT = HELPER_MATH + IR_MATH_COUNT * HELPER_FAMILY,
} Helper;

/* The member for `type` of the family that comes `index` families after `first`. */
static inline Helper helper_for(Helper first, uint32_t index, Machine type) {
    return (Helper)(first + index * HELPER_FAMILY + (type - MACHINE_F32));
}

const char *helper_name(Helper helper);
