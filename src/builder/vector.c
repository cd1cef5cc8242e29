/* Vectors: applying scalar arithmetic lane by lane, and the operations on lanes themselves. */
#include "builder/arithmetic.h"

enum { MOST_OPERANDS = 3 };

static const tn_value no_value;

static IrRef extract(Builder *b, IrRef vector, uint32_t lane) {
    return emit_binary(b, IR_EXTRACT, machine_lane(machine_of(b, vector)), vector, lane);
}

/* The first lane fills the vector, so that no lane is ever undefined. */
static IrRef insert(Builder *b, IrRef vector, uint32_t lanes, uint32_t lane, IrRef x) {
    Machine type = machine_vector(machine_of(b, x), lanes);
    return lane == 0 ? emit_unary(b, IR_SPLAT, type, x)
                     : emit_with(b, IR_INSERT, 0, type, vector, lane, x);
}

IrRef each_lane(Arithmetic *a, LaneOperation operation, const void *details, const IrRef *operands,
                uint32_t count) {
    Builder *b = a->b;
    uint32_t lanes = machine_lanes(machine_of(b, operands[0]));
    if (lanes == 0) return operation(a, details, operands);
    IrRef result = IR_NO_REF, faults = IR_NO_REF;
    for (uint32_t lane = 0; lane < lanes; lane++) {
        IrRef scalars[MOST_OPERANDS];
        for (uint32_t i = 0; i < count; i++) scalars[i] = extract(b, operands[i], lane);
        a->faults = IR_NO_REF;
        result = insert(b, result, lanes, lane, operation(a, details, scalars));
        if (a->faults) faults = insert(b, faults, lanes, lane, a->faults);
    }
    a->faults = faults;
    return result;
}

static bool suits_machines(Machine type) {
    return machine_lanes(type) > 1 && machine_bits(type) <= 64;
}

IrRef all_lanes(Arithmetic *a, LaneOperation operation, const void *details, const IrRef *operands,
                uint32_t count) {
    Machine type = machine_like(machine_of(a->b, operands[0]), a->scalar.machine);
    bool is_whole = suits_machines(type) && a->scalar.bits > 0;
    for (uint32_t i = 0; is_whole && i < count; i++)
        is_whole = suits_machines(machine_of(a->b, operands[i]));
    if (!is_whole) return each_lane(a, operation, details, operands, count);
    a->scalar.machine = type;
    return operation(a, details, operands);
}

IrRef any_lane(Builder *b, IrRef truths) {
    uint32_t lanes = machine_lanes(machine_of(b, truths));
    if (lanes <= 1) return lanes ? extract(b, truths, 0) : truths;
    return emit_binary(b, IR_REDUCE, MACHINE_BOOL, truths, IR_OR);
}

void emit_panic_for_lanes(Builder *b, IrRef faults, const char *cause, const PanicDetail *detail) {
    PanicDetail first = *detail;
    for (Shown *value = first.values; value < first.values + MOST_PANIC_VALUES; value++)
        if (value->ref)
            value->ref = emit_binary(b, IR_FIRST_WHERE, machine_lane(machine_of(b, value->ref)),
                                     faults, value->ref);
    emit_panic_showing(b, any_lane(b, faults), true, cause, &first);
}

Type *shaped_like(Builder *b, Type *shape, Type *lane) {
    Type *type =
        lane && shape->kind == TN_KIND_VECTOR ? type_vector(b->cx, lane, shape->length) : lane;
    return type && type_lay_out(b->cx, type) ? type : NULL;
}

tn_value publish_lanes(Builder *b, Type *type, IrRef ref) {
    if (!type) return no_value;
    if (type->form == FORM_EMPTY) return publish(b, empty_value(b, type));
    if (type->kind == TN_KIND_VECTOR && !machine_lanes(machine_of(b, ref)))
        ref = emit_unary(b, IR_SPLAT, type->machine, ref);
    return publish_scalar(b, type, ref);
}

tn_value publish_faults(Arithmetic *a, Type *shape) {
    Builder *b = a->b;
    IrRef faults = a->faults ? a->faults : emit_constant(b, MACHINE_BOOL, false);
    return publish_lanes(b, shaped_like(b, shape, b->cx->bool_type), faults);
}

/* ---- The public calls ---- */

static bool check_vector(Builder *b, const Type *type) {
    return type && (type->kind == TN_KIND_VECTOR || builder_fail_kind(b, "a vector", type));
}

static bool use_vector(Builder *b, tn_value handle, Value *vector) {
    return b && use_value(b, handle, vector) && check_vector(b, vector->type);
}

tn_value tn_splat(tn_builder *builder, tn_type vector, tn_value lane) {
    Builder *b = ENTER(builder);
    Type *type = b ? use_type(b, vector) : NULL;
    Value each;
    if (!check_vector(b, type) ||
        !use_value_as(b, lane, type->child, "the lane", UNNUMBERED, &each))
        return no_value;
    return publish_lanes(b, type, each.ref);
}

tn_value tn_replace_lane(tn_builder *builder, tn_value vector, tn_value index, tn_value lane) {
    Builder *b = ENTER(builder);
    Value whole, part;
    IrRef position;
    if (!use_vector(b, vector, &whole) || !use_index(b, whole.type, index, &position) ||
        !use_value_as(b, lane, whole.type->child, "the lane", UNNUMBERED, &part))
        return no_value;
    uint128 known;
    if (whole.type->form == FORM_SCALAR && constant_bits(b, position, &known))
        return publish_scalar(
            b, whole.type,
            emit_with(b, IR_INSERT, 0, whole.type->machine, whole.ref, known, part.ref));
    Place copy = {whole.type, value_copy(b, &whole, 0), .flags = PLACE_FRESH};
    Place element = place_element(b, &copy, position);
    store_value(b, &element, &part);
    return publish(b, finish_fresh(b, &copy));
}

static bool push_lanes(Builder *b, const Type *source, const uint32_t *lanes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (lanes[i] >= 2 * source->length)
            return builder_fail(b, TN_ERROR_ARGUMENT, "two of %s have no lane %u",
                                name_of(b, source), lanes[i]);
        if (!vector_push(b->heap, &b->draft.operands, lanes[i])) return false;
    }
    return true;
}

tn_value tn_shuffle(tn_builder *builder, tn_value x, tn_value y, const uint32_t *lanes,
                    size_t count) {
    Builder *b = ENTER(builder);
    Value left, right;
    if (!use_vector(b, x, &left) || !use_value(b, y, &right) ||
        !check_same_operands(b, &left, &right) || !builder_check_list(b, lanes, count))
        return no_value;
    Type *type = type_vector(b->cx, left.type->child, count);
    if (!type || !type_lay_out(b->cx, type)) return no_value;
    uint32_t first = b->draft.operands.count;
    if (!push_lanes(b, left.type, lanes, count)) return no_value;
    if (type->form == FORM_EMPTY) return publish(b, empty_value(b, type));
    return publish_scalar(b, type,
                          emit_with(b, IR_SHUFFLE, 0, type->machine, left.ref, right.ref, first));
}

static bool check_reduction(Builder *b, tn_op op, const Type *vector) {
    bool is_numeric = traits_of_op(op) & TAKES_FLOATS;
    if (!(traits_of_op(op) & REDUCES))
        return builder_fail(b, TN_ERROR_ARGUMENT, "operation %u cannot reduce a vector", op);
    if (vector->length == 0) return builder_fail_kind(b, "at least one lane", vector);
    tn_kind kind = vector->child->kind;
    return kind == TN_KIND_INT || kind == (is_numeric ? TN_KIND_FLOAT : TN_KIND_BOOL) ||
           builder_fail_kind(b, is_numeric ? "integers or floats" : "integers or bools", vector);
}

static IrRef half_of(Builder *b, IrRef vector, bool is_upper) {
    Machine type = machine_of(b, vector);
    uint32_t count = machine_lanes(type) / 2, first = b->draft.operands.count;
    for (uint32_t i = 0; i < count; i++)
        if (!vector_push(b->heap, &b->draft.operands, is_upper * count + i)) return IR_NO_REF;
    return emit_with(b, IR_SHUFFLE, 0, machine_vector(machine_lane(type), count), vector, vector,
                     first);
}

static IrRef reduce_in_turn(Arithmetic *a, tn_op op, IrRef vector) {
    Builder *b = a->b;
    IrRef result = extract(b, vector, 0);
    for (uint32_t i = 1; i < machine_lanes(machine_of(b, vector)); i++) {
        IrRef lane = extract(b, vector, i);
        result = machine_is_float(a->scalar.machine) ? float_binary(b, op, result, lane)
                                                     : integer_binary(a, op, result, lane);
    }
    return result;
}

/* The order makes no difference to the least or the greatest of floats, so halves are combined. */
static IrRef reduce_to_extreme(Arithmetic *a, tn_op op, IrRef vector) {
    Builder *b = a->b;
    uint32_t lanes = machine_lanes(machine_of(b, vector));
    for (; lanes > 2 && lanes % 2 == 0; lanes /= 2) {
        IrRef lower = half_of(b, vector, false), upper = half_of(b, vector, true);
        vector = float_binary(b, op, lower, upper);
    }
    return reduce_in_turn(a, op, vector);
}

static IrRef reduce(Arithmetic *a, tn_op op, IrRef vector) {
    Builder *b = a->b;
    Machine lane = a->scalar.machine;
    if (!suits_machines(machine_of(b, vector))) return reduce_in_turn(a, op, vector);
    if (!machine_is_float(lane)) {
        IrOp step = integer_operation(op, a->scalar.is_signed);
        return scalar_normalize(b, a->scalar, emit_binary(b, IR_REDUCE, lane, vector, step));
    }
    if (op == TN_MIN || op == TN_MAX) return reduce_to_extreme(a, op, vector);
    if (lane == MACHINE_F16) return reduce_in_turn(a, op, vector);
    return emit_with(b, IR_REDUCE, b->float_flags, lane, vector,
                     op == TN_ADD ? IR_FLOAT_ADD : IR_FLOAT_MUL, 0);
}

tn_value tn_reduce(tn_builder *builder, tn_op op, tn_value vector) {
    Builder *b = ENTER(builder);
    Value whole;
    if (!use_vector(b, vector, &whole) || !check_reduction(b, op, whole.type)) return no_value;
    if (whole.type->form == FORM_EMPTY) return publish(b, empty_value(b, whole.type->child));
    Arithmetic a = {.b = b, .scalar = scalar_of(whole.type), .mode = TN_WRAPPING};
    return publish_scalar(b, whole.type->child, reduce(&a, op, whole.ref));
}
