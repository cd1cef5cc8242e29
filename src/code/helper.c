#include "code/helper.h"

#define OF_EACH_FLOAT(name)               \
    {[MACHINE_F32] = HELPER_##name##_F32, \
     [MACHINE_F64] = HELPER_##name##_F64, \
     [MACHINE_F80] = HELPER_##name##_F80, \
     [MACHINE_F128] = HELPER_##name##_F128}

#define DIVISION(name) [IR_##name] = HELPER_##name,
Helper division_helper(IrOp op) {
    static const uint8_t helpers[] = {HELPER_DIVISIONS(DIVISION)};
    return helpers[op];
}

#define CONVERSION(name) [IR_##name] = OF_EACH_FLOAT(name),
Helper conversion_helper(IrOp op, Machine real) {
    static const uint8_t helpers[][MACHINE_SCALAR_COUNT] = {HELPER_CONVERSIONS(CONVERSION)};
    return helpers[op][real];
}

#define MATH(name, text) [IR_MATH_##name] = OF_EACH_FLOAT(name),
Helper math_helper(IrMath function, Machine real) {
    static const uint8_t helpers[][MACHINE_SCALAR_COUNT] = {IR_MATH_FUNCTIONS(MATH)};
    return helpers[function][real];
}

typedef struct Purpose {
    uint8_t op, function, real;
} Purpose;

#define FLOAT_PURPOSES(name, op, function)               \
    [HELPER_##name##_F32] = {op, function, MACHINE_F32}, \
    [HELPER_##name##_F64] = {op, function, MACHINE_F64}, \
    [HELPER_##name##_F80] = {op, function, MACHINE_F80}, \
    [HELPER_##name##_F128] = {op, function, MACHINE_F128},
#define DIVISION_PURPOSE(name) [HELPER_##name] = {IR_##name, 0, MACHINE_NONE},
#define CONVERSION_PURPOSES(name) FLOAT_PURPOSES(name, IR_##name, 0)
#define MATH_PURPOSES(name, text) FLOAT_PURPOSES(name, IR_NOTHING, IR_MATH_##name)

static HelperName computing_helper_name(Helper helper) {
    /* clang-format off */
    static const Purpose purposes[HELPER_COUNT] = {
        HELPER_DIVISIONS(DIVISION_PURPOSE)
        HELPER_CONVERSIONS(CONVERSION_PURPOSES)
        IR_MATH_FUNCTIONS(MATH_PURPOSES)
    };
    /* clang-format on */
    Purpose purpose = purposes[helper];
    HelperName name;
    if (purpose.op == IR_NOTHING)
        math_helper_name(name.text, ir_math_name(purpose.function), purpose.real);
    else
        integer_helper_name(name.text, purpose.op, MACHINE_I128, purpose.real);
    return name;
}

#define NAMED(name, text) \
    case HELPER_##name: return (HelperName){text};

HelperName helper_name(Helper helper) {
    switch (helper) {
        HELPER_QUADS(NAMED)
    case HELPER_COPY: return (HelperName){"memcpy"};
    case HELPER_MOVE: return (HelperName){"memmove"};
    case HELPER_FILL: return (HelperName){"memset"};
    case HELPER_THREAD_LOCAL: return (HelperName){"__tls_get_addr"};
    case HELPER_THREAD_DESCRIPTOR: return (HelperName){".descriptor"};
    case HELPER_RESUME: return (HelperName){"_Unwind_Resume"};
    default: return computing_helper_name(helper);
    }
}
