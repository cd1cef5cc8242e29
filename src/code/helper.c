#include "code/helper.h"

#define OF_EACH_FLOAT(name)               \
    {[MACHINE_F32] = HELPER_##name##_F32, \
     [MACHINE_F64] = HELPER_##name##_F64, \
     [MACHINE_F80] = HELPER_##name##_F80}

#define DIVISION(name, text) [IR_##name] = HELPER_##name,
Helper division_helper(IrOp op) {
    static const uint8_t helpers[] = {HELPER_DIVISIONS(DIVISION)};
    return helpers[op];
}

#define CONVERSION(name, ...) [IR_##name] = OF_EACH_FLOAT(name),
Helper conversion_helper(IrOp op, Machine real) {
    static const uint8_t helpers[][MACHINE_SCALAR_COUNT] = {HELPER_CONVERSIONS(CONVERSION)};
    return helpers[op][real];
}

#define MATH(name, text) [IR_MATH_##name] = OF_EACH_FLOAT(name),
Helper math_helper(IrMath function, Machine real) {
    static const uint8_t helpers[][MACHINE_SCALAR_COUNT] = {IR_MATH_FUNCTIONS(MATH)};
    return helpers[function][real];
}

#define DIVISION_NAME(name, text) [HELPER_##name] = {text},
#define FLOAT_NAMES(name, f32, f64, f80) \
    [HELPER_##name##_F32] = {f32}, [HELPER_##name##_F64] = {f64}, [HELPER_##name##_F80] = {f80},
#define CONVERSION_NAMES(name, start, end) \
    FLOAT_NAMES(name, start "sf" end, start "df" end, start "xf" end)
#define MATH_NAMES(name, text) FLOAT_NAMES(name, text "f", text, text "l")

const char *helper_name(Helper helper) {
    /* clang-format off */
    static const char names[HELPER_COUNT][16] = {
        [HELPER_COPY] = "memcpy", [HELPER_MOVE] = "memmove", [HELPER_FILL] = "memset",
        [HELPER_THREAD_LOCAL] = "__tls_get_addr", [HELPER_RESUME] = "_Unwind_Resume",
        HELPER_DIVISIONS(DIVISION_NAME)
        HELPER_CONVERSIONS(CONVERSION_NAMES)
        IR_MATH_FUNCTIONS(MATH_NAMES)
    };
    /* clang-format on */
    return names[helper];
}
