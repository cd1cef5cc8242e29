/* x86's f128, by the calls that gcc makes: to the routines in chapter 4 of its manual of internals,
 * and to glibc's functions of ISO/IEC TS 18661-3. */
#include "builder/real.h"
#include "builder/value.h"
#include "ir/stand_in.h"
#include "target/numbers.h"

#include <stdio.h>

static Type *type_of_machine(Builder *b, Machine type) {
    return machine_is_float(type) ? type_float(b->cx, machine_bits(type))
                                  : type_integer(b->cx, machine_bits(type), false);
}

/* With the instruction's operands. */
static IrRef call_routine(Builder *b, const char *name, Machine result, const IrInstruction *in) {
    Type *params[COUNT_OF(in->operands)];
    Value arguments[COUNT_OF(in->operands)];
    uint32_t count = 0;
    for (; count < COUNT_OF(params) && in->operands[count]; count++) {
        params[count] = type_of_machine(b, machine_of(b, in->operands[count]));
        arguments[count] = scalar_value(params[count], in->operands[count]);
    }
    Type *signature = type_signature(b->cx, type_of_machine(b, result), params, count, 0);
    const AbiPlan *plan = signature ? abi_plan(b->cx, signature) : NULL;
    if (!plan || b->site.failed) return IR_NO_REF;
    IrRef callee = emit_symbol(b, module_support(b->m, SYMBOL_FUNCTION, name, signature));
    return emit_call(b, plan, callee, arguments).ref;
}

static IrRef call_math(Builder *b, const char *family, const IrInstruction *in) {
    const tn_target *facts = &b->cx->target->facts;
    char name[HELPER_NAME_SIZE];
    snprintf(name, sizeof name, "%sf128", family);
    if (target_has_quad_math(b->cx->target)) return call_routine(b, name, in->type, in);
    builder_fail(b, TN_ERROR_TARGET, "the C library of %s has no %s, which this needs for an f128",
                 facts->triple, name);
    return IR_NO_REF;
}

/* Each routine gives an int that stands to zero as its operands do to each other. */
static IrRef compare(Builder *b, const IrInstruction *in) {
    static const struct {
        const char *routine;
        IrPredicate of_answer;
    } rows[IR_PREDICATE_COUNT] = {
        [IR_FLOAT_EQ] = {"__eqtf2", IR_EQ},        [IR_FLOAT_NE] = {"__netf2", IR_NE},
        [IR_FLOAT_LT] = {"__lttf2", IR_SIGNED_LT}, [IR_FLOAT_LE] = {"__letf2", IR_SIGNED_LE},
        [IR_FLOAT_GT] = {"__gttf2", IR_SIGNED_GT}, [IR_FLOAT_GE] = {"__getf2", IR_SIGNED_GE},
    };
    IrRef answer = call_routine(b, rows[in->flags].routine, MACHINE_I32, in);
    return emit_compare_immediate(b, rows[in->flags].of_answer, answer, 0);
}

static IrRef resize(Builder *b, const IrInstruction *in) {
    static const char *const routines[MACHINE_SCALAR_COUNT][2] = {
        [MACHINE_F32] = {"__trunctfsf2", "__extendsftf2"},
        [MACHINE_F64] = {"__trunctfdf2", "__extenddftf2"},
        [MACHINE_F80] = {"__trunctfxf2", "__extendxftf2"},
    };
    bool widens = in->type == MACHINE_F128;
    return call_routine(b, routines[widens ? machine_of(b, in->a) : in->type][widens], in->type,
                        in);
}

/* A narrower integer goes by way of 64 bits. */
static IrRef convert_integer(Builder *b, IrInstruction in) {
    bool gives_float = in.type == MACHINE_F128;
    Machine integer = gives_float ? machine_of(b, in.a) : in.type;
    Machine passed = integer == MACHINE_I128 ? MACHINE_I128 : MACHINE_I64;
    char name[HELPER_NAME_SIZE];
    integer_helper_name(name, in.op, passed, MACHINE_F128);
    if (!gives_float) return scalar_resize(b, call_routine(b, name, passed, &in), integer, false);
    in.a = scalar_resize(b, in.a, passed, in.op == IR_SIGNED_TO_FLOAT);
    return call_routine(b, name, MACHINE_F128, &in);
}

IrRef emulate_quad(Builder *b, IrInstruction in) {
    switch (in.op) {
    case IR_FLOAT_ADD: return call_routine(b, "__addtf3", in.type, &in);
    case IR_FLOAT_SUB: return call_routine(b, "__subtf3", in.type, &in);
    case IR_FLOAT_MUL: return call_routine(b, "__multf3", in.type, &in);
    case IR_FLOAT_DIV: return call_routine(b, "__divtf3", in.type, &in);
    case IR_FLOAT_SQRT: return call_math(b, "sqrt", &in);
    case IR_MATH: return call_math(b, ir_math_name(ir_math_function(&in)), &in);
    case IR_COMPARE: return compare(b, &in);
    case IR_FLOAT_RESIZE: return resize(b, &in);
    default: return convert_integer(b, in);
    }
}
