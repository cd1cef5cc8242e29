/* Making vectors, and moving and combining their lanes. */
#include "lang/builtin/invocation.h"
#include "lang/generic/generic.h"

Value builtin_vector_type(Sema *s, const Invocation *call) {
    uint64_t length = evaluate_unsigned(s, call->arguments[0], make_int_type(s, false, 32));
    return value_type(s, make_vector_type(s, evaluate_type(s, call->arguments[1]), length));
}

Value builtin_splat(Sema *s, const Invocation *call) {
    Type *type = result_type(s, call);
    if (type->kind == TYPE_DYN_ARRAY) {
        Value item = analyze_as(s, call->arguments[0], type->child);
        return value_runtime(type, emit_repeated(s, type, item));
    }
    if (!type_is_sequence(type)) fail_expected(s, "array or vector type", type);
    Value element = analyze_as(s, call->arguments[0], type->child);
    if (type->length == 0) element = value_undefined(type->child);
    if (is_constant(element)) return value_repeated(s, type, element);
    tn_builder *b = builder(s);
    if (type->kind == TYPE_VECTOR)
        return value_runtime(type, tn_splat(b, lower_type(s, type), element.runtime));

    Value array = emit_temporary(s, type);
    tn_value length = emit(s, usize_value(s, type->length));
    tn_place first = tn_element(b, array.place, emit(s, usize_value(s, 0)));
    tn_memory_fill(b, first, element.runtime, length);
    if (type->sentinel) tn_store(b, tn_element(b, array.place, length), emit(s, *type->sentinel));
    return load(s, array);
}

/* An argument as a vector of `lane`, as long as it says it is. */
static Value vector_operand(Sema *s, Value operand, Type *lane) {
    if (operand.type->kind == TYPE_UNDEFINED) return value_undefined(make_vector_type(s, lane, 0));
    if (!type_is_sequence(operand.type) && !type_is_tuple(operand.type))
        fail_expected(s, "vector or array", operand.type);
    return coerce(s, operand, make_vector_type(s, lane, item_count(operand.type)));
}

static Value lane_of(Sema *s, Value vector, uint64_t index) {
    return load(s, element_within(s, vector, usize_value(s, index)));
}

/* The lanes of the second vector follow those of the first. */
static uint32_t shuffled_lane(Sema *s, Value choice, const Value sources[2], uint64_t position) {
    bool is_second = choice.integer < 0;
    uint64_t index = (uint64_t)(is_second ? ~choice.integer : choice.integer);
    if (index >= sources[is_second].type->length)
        fail(s, "mask element at index '%llu' selects out-of-bounds index",
             (unsigned long long)position);
    return (uint32_t)(index + (is_second ? sources[0].type->length : 0));
}

Value builtin_shuffle(Sema *s, const Invocation *call) {
    Type *lane = evaluate_type(s, call->arguments[0]);
    Value sources[2];
    for (int i = 0; i < 2; i++)
        sources[i] = vector_operand(s, analyze(s, call->arguments[1 + i], NULL), lane);
    Value mask =
        vector_operand(s, evaluate(s, call->arguments[3], NULL), make_int_type(s, true, 32));
    Type *type = make_vector_type(s, lane, mask.type->length);
    uint64_t split = sources[0].type->length;
    bool is_one_instruction = !is_constant(sources[0]) &&
                              (sources[1].type == sources[0].type || sources[1].type->length == 0);

    uint32_t *indices = SCRATCH_ARRAY(s, uint32_t, type->length);
    Value *lanes = SCRATCH_ARRAY(s, Value, type->length);
    for (uint64_t i = 0; i < type->length; i++) {
        Value choice = value_item(s, mask, i);
        indices[i] = choice.kind == VALUE_UNDEFINED ? 0 : shuffled_lane(s, choice, sources, i);
        if (is_one_instruction || choice.kind == VALUE_UNDEFINED)
            lanes[i] = value_undefined(lane);
        else
            lanes[i] = lane_of(s, sources[indices[i] >= split],
                               indices[i] - (indices[i] >= split ? split : 0));
    }
    if (!is_one_instruction) return aggregate_of(s, type, lanes, type->length);
    tn_value second = emit(s, sources[sources[1].type->length != 0]);
    return value_runtime(type,
                         tn_shuffle(builder(s), sources[0].runtime, second, indices, type->length));
}

Value builtin_select(Sema *s, const Invocation *call) {
    Type *lane = evaluate_type(s, call->arguments[0]);
    Value choice = vector_operand(s, analyze(s, call->arguments[1], NULL), s->types.bool_type);
    Type *type = make_vector_type(s, lane, choice.type->length);
    Value a = analyze_as(s, call->arguments[2], type), b = analyze_as(s, call->arguments[3], type);
    if (!is_constant(choice) || !is_constant(a) || !is_constant(b)) {
        tn_value condition = emit(s, choice), if_true = emit(s, a), if_false = emit(s, b);
        return value_runtime(type, tn_select(builder(s), condition, if_true, if_false));
    }
    Value *lanes = items_new(s, type->length);
    for (uint64_t i = 0; i < type->length; i++) {
        Value chosen = value_item(s, choice, i);
        lanes[i] = chosen.kind == VALUE_UNDEFINED ? value_undefined(lane)
                                                  : value_item(s, chosen.integer ? a : b, i);
    }
    return value_items(type, lanes);
}

/* In the order of std.builtin.ReduceOp. */
static const struct {
    Operator on_integers, on_floats;
    tn_op lowered;
} reductions[] = {
    {OPERATOR_AND, OPERATOR_AND, TN_AND},      {OPERATOR_OR, OPERATOR_OR, TN_OR},
    {OPERATOR_XOR, OPERATOR_XOR, TN_XOR},      {OPERATOR_MIN, OPERATOR_MIN, TN_MIN},
    {OPERATOR_MAX, OPERATOR_MAX, TN_MAX},      {OPERATOR_ADD_WRAP, OPERATOR_ADD, TN_ADD},
    {OPERATOR_MUL_WRAP, OPERATOR_MUL, TN_MUL},
};

Value builtin_reduce(Sema *s, const Invocation *call) {
    uint32_t choice = evaluate_choice(s, call->arguments[0], "ReduceOp");
    Value vector = analyze(s, call->arguments[1], NULL);
    if (vector.type->kind != TYPE_VECTOR || vector.type->length == 0)
        fail_expected(s, "vector with lanes", vector.type);
    Type *lane = vector.type->child;
    bool is_bitwise = reductions[choice].lowered >= TN_AND;
    if (lane->kind != TYPE_INT && lane->kind != (is_bitwise ? TYPE_BOOL : TYPE_FLOAT))
        fail_expected(s,
                      is_bitwise ? "vector of integers or bools" : "vector of integers or floats",
                      vector.type);
    if (!is_constant(vector) && !is_soft_float(s, lane))
        return value_runtime(lane,
                             tn_reduce(builder(s), reductions[choice].lowered, vector.runtime));

    Operator op =
        lane->kind == TYPE_FLOAT ? reductions[choice].on_floats : reductions[choice].on_integers;
    Value result = lane_of(s, vector, 0);
    for (uint64_t i = 1; i < vector.type->length; i++)
        result = arithmetic(s, op, result, lane_of(s, vector, i));
    return result;
}
