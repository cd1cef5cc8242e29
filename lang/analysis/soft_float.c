/* Floats that the target has no instructions for. The library sees each as an unsigned integer, and
 * an operation on one is a call into std/soft_float.zig. */
#include "lang/analysis/analysis.h"

enum { MOST_OPERANDS = 3 };

Value soft_float_call(Sema *s, const char *name, Type *result, const Value *operands,
                      uint32_t count) {
    if (result->kind != TYPE_VECTOR)
        return call_with_values(s, library_value(s, "soft_float.zig", name), operands, count,
                                CALL_AUTO);
    Value *lanes = SCRATCH_ARRAY(s, Value, result->length), scalars[MOST_OPERANDS];
    for (uint64_t lane = 0; lane < result->length; lane++) {
        Value index = integer_from_u64(s, s->types.usize, lane);
        for (uint32_t i = 0; i < count; i++)
            scalars[i] = operands[i].kind == VALUE_TYPE
                             ? operands[i]
                             : load(s, element_within(s, operands[i], index));
        lanes[lane] = soft_float_call(s, name, result->child, scalars, count);
    }
    return aggregate_of(s, result, lanes, result->length);
}

Value soft_float_operation(Sema *s, Operator op, Value left, Value right) {
    static const char *const names[] = {
        [OPERATOR_ADD] = "add",
        [OPERATOR_SUB] = "subtract",
        [OPERATOR_MUL] = "multiply",
        [OPERATOR_DIV] = "divide",
        [OPERATOR_DIV_EXACT] = "divide",
        [OPERATOR_DIV_TRUNC] = "divTrunc",
        [OPERATOR_DIV_FLOOR] = "divFloor",
        [OPERATOR_REMAINDER] = "rem",
        [OPERATOR_REM] = "rem",
        [OPERATOR_MIN] = "min",
        [OPERATOR_MAX] = "max",
        [OPERATOR_EQ] = "equal",
        [OPERATOR_NE] = "unequal",
        [OPERATOR_LT] = "less",
        [OPERATOR_LE] = "atMost",
        [OPERATOR_GT] = "greater",
        [OPERATOR_GE] = "atLeast",
    };
    Type *result = op >= OPERATOR_EQ ? type_shaped(s, s->types.bool_type, left.type) : left.type;
    return soft_float_call(s, names[op], result, (Value[]){left, right}, 2);
}

Value emit_conversion(Sema *s, Type *type, Value number, tn_mode mode) {
    if (is_soft_float(s, type) || is_soft_float(s, number.type))
        return soft_float_call(s, "convert", type,
                               (Value[]){value_type(s, type_scalar(type)), number}, 2);
    tn_type lowered = lower_type(s, type);
    return value_runtime(type, tn_cast(builder_for(s, mode), mode, lowered, number.runtime));
}

void refuse_soft_floats_in_c(Sema *s, Type *type) {
    while (type->kind == TYPE_ARRAY) type = type->child;
    if (is_soft_float(s, type))
        fail_unsupported(s, syntax_format(&s->syntax, "on this target, passing '%s' to or from C",
                                          type_text(s, type)));
    if ((type->kind != TYPE_STRUCT && type->kind != TYPE_UNION) ||
        type->record->layout != LAYOUT_EXTERN || type->record->lacks_soft_floats)
        return;
    check_stack(&s->syntax, s->at);
    for (uint32_t i = 0; i < type->record->field_count; i++)
        refuse_soft_floats_in_c(s, field_type(s, type, i));
    type->record->lacks_soft_floats = true;
}
