/* The operations on two operands: their checks, floats, comparisons and selection. */
#include "builder/arithmetic.h"
#include "tenon/control.h"

static const tn_value no_value;

/* ---- Floats ---- */

IrRef emit_math(Builder *b, IrMath function, IrRef x, IrRef y, IrRef z) {
    return emit_real_with(b, IR_MATH, function | b->float_flags, machine_of(b, x), x, y, z);
}

static IrRef emit_float(Builder *b, IrOp op, IrRef x, IrRef y) {
    return emit_real_with(b, op, b->float_flags, machine_of(b, x), x, y, 0);
}

/* Even a zero has the divisor's sign. */
static IrRef float_modulo(Builder *b, IrRef x, IrRef y) {
    IrRef remainder = emit_math(b, IR_MATH_REMAINDER, x, y, IR_NO_REF);
    IrRef is_below = emit_compare_immediate(b, IR_FLOAT_LT, remainder, 0);
    IrRef is_above = emit_compare_immediate(b, IR_FLOAT_GT, remainder, 0);
    IrRef is_negative = emit_compare_immediate(b, IR_FLOAT_LT, y, 0);
    IrRef result = emit_select(b, emit_select(b, is_negative, is_above, is_below),
                               emit_float(b, IR_FLOAT_ADD, remainder, y), remainder);
    IrRef zero = emit_constant(b, machine_of(b, x), 0);
    zero = emit_select(b, is_negative, emit_float(b, IR_FLOAT_NEGATE, zero, IR_NO_REF), zero);
    return emit_select(b, emit_compare_immediate(b, IR_FLOAT_EQ, remainder, 0), zero, result);
}

/* Of two zeros, the sum is negative only if both are. */
static IrRef extreme_of_zeros(Builder *b, bool is_min, IrRef x, IrRef y) {
    if (!is_min) return emit_float(b, IR_FLOAT_ADD, x, y);
    IrRef opposite = emit_float(b, IR_FLOAT_SUB, emit_float(b, IR_FLOAT_NEGATE, x, IR_NO_REF), y);
    return emit_float(b, IR_FLOAT_NEGATE, opposite, IR_NO_REF);
}

/* IEEE 754's minimumNumber and maximumNumber, from comparisons alone: C's fmin and the machines'
 * own instructions disagree on signalling NaNs and on the signs of zeros. */
static IrRef float_extreme(Builder *b, bool is_min, IrRef x, IrRef y) {
    if (b->float_flags) return emit_math(b, is_min ? IR_MATH_MIN : IR_MATH_MAX, x, y, IR_NO_REF);
    IrRef zeros = extreme_of_zeros(b, is_min, x, y);
    IrRef of_equals = emit_select(b, emit_compare_immediate(b, IR_FLOAT_EQ, x, 0), zeros, x);
    IrRef further = emit_select(b, emit_compare(b, is_min ? IR_FLOAT_LT : IR_FLOAT_GT, x, y), x, y);
    further = emit_select(b, emit_compare(b, IR_FLOAT_NE, y, y), x, further);
    return emit_select(b, emit_compare(b, IR_FLOAT_EQ, x, y), of_equals, further);
}

IrRef float_binary(Builder *b, tn_op op, IrRef x, IrRef y) {
    switch (op) {
    case TN_DIV_FLOOR:
        return emit_math(b, IR_MATH_FLOOR, emit_float(b, IR_FLOAT_DIV, x, y), IR_NO_REF, IR_NO_REF);
    case TN_REM: return emit_math(b, IR_MATH_REMAINDER, x, y, IR_NO_REF);
    case TN_MOD: return float_modulo(b, x, y);
    case TN_MIN: return float_extreme(b, true, x, y);
    case TN_MAX: return float_extreme(b, false, x, y);
    case TN_ADD: return emit_float(b, IR_FLOAT_ADD, x, y);
    case TN_SUB: return emit_float(b, IR_FLOAT_SUB, x, y);
    case TN_MUL: return emit_float(b, IR_FLOAT_MUL, x, y);
    default: return emit_float(b, IR_FLOAT_DIV, x, y);
    }
}

void tn_set_fast_math(tn_builder *builder, bool fast) {
    Builder *b = ENTER(builder);
    if (b) b->float_flags = fast ? IR_FAST_MATH : 0;
}

/* ---- Checks ---- */

uint32_t traits_of_op(tn_op op) {
    static const uint8_t traits[] = {
        [TN_ADD] = TAKES_NUMBERS | SATURATES | REDUCES,
        [TN_SUB] = TAKES_NUMBERS | SATURATES,
        [TN_MUL] = TAKES_NUMBERS | SATURATES | REDUCES,
        [TN_DIV] = TAKES_NUMBERS,
        [TN_DIV_FLOOR] = TAKES_NUMBERS,
        [TN_DIV_EXACT] = TAKES_NUMBERS,
        [TN_REM] = TAKES_NUMBERS,
        [TN_MOD] = TAKES_NUMBERS,
        [TN_MIN] = TAKES_NUMBERS | REDUCES,
        [TN_MAX] = TAKES_NUMBERS | REDUCES,
        [TN_AND] = TAKES_BITS | REDUCES,
        [TN_OR] = TAKES_BITS | REDUCES,
        [TN_XOR] = TAKES_BITS | REDUCES,
        [TN_SHL] = TAKES_INTEGERS | TAKES_COUNT | SATURATES,
        [TN_SHL_EXACT] = TAKES_INTEGERS | TAKES_COUNT | SATURATES,
        [TN_SHR] = TAKES_INTEGERS | TAKES_COUNT,
        [TN_SHR_EXACT] = TAKES_INTEGERS | TAKES_COUNT,
        [TN_ROTATE_LEFT] = TAKES_INTEGERS | TAKES_COUNT,
        [TN_ROTATE_RIGHT] = TAKES_INTEGERS | TAKES_COUNT,
    };
    return (uint32_t)op < COUNT_OF(traits) ? traits[op] : 0;
}

static bool is_shift(tn_op op) {
    return traits_of_op(op) & TAKES_COUNT;
}

bool check_taken(Builder *b, uint32_t traits, Type *type) {
    static const char *const wanted[] = {[TAKES_INTEGERS] = "an integer",
                                         [TAKES_FLOATS] = "a float",
                                         [TAKES_NUMBERS] = "an integer or a float",
                                         [TAKES_BITS] = "an integer or a bool"};
    tn_kind kind = lane_type(type)->kind;
    uint32_t found = kind == TN_KIND_INT     ? TAKES_INTEGERS
                     : kind == TN_KIND_FLOAT ? TAKES_FLOATS
                     : kind == TN_KIND_BOOL  ? TAKES_BOOLS
                                             : 0;
    return traits & found ||
           builder_fail_kind(b, wanted[traits & (TAKES_NUMBERS | TAKES_BITS)], type);
}

bool check_same_operands(Builder *b, const Value *x, const Value *y) {
    if (same_type(b, x->type, y->type)) return true;
    bool are_integers = x->type->kind == TN_KIND_INT && y->type->kind == TN_KIND_INT;
    return context_fail_types(b->cx, x->type, y->type, "the operands differ in %s: %s and %s",
                              are_integers && x->type->bits == y->type->bits ? "sign" : "type",
                              name_of(b, x->type), name_of(b, y->type));
}

static bool check_count(Builder *b, Type *shifted, Type *count) {
    if (lane_type(count)->kind != TN_KIND_INT || lane_type(count)->is_signed)
        return builder_fail_kind(b, "an unsigned integer as the count", count);
    return same_shape(shifted, count) ||
           context_fail_types(b->cx, shifted, count, "cannot shift %s by %s", name_of(b, shifted),
                              name_of(b, count));
}

static bool check_binary(Builder *b, tn_op op, tn_mode mode, const Value *x, const Value *y) {
    if (!builder_check_choice(b, "operation", op, TN_ROTATE_RIGHT)) return false;
    if (!check_taken(b, traits_of_op(op), x->type)) return false;
    if (mode == TN_SATURATING && !(traits_of_op(op) & SATURATES))
        return builder_fail(b, TN_ERROR_ARGUMENT, "operation %u has no saturating form", op);
    return is_shift(op) ? check_count(b, x->type, y->type) : check_same_operands(b, x, y);
}

/* ---- Dispatch ---- */

typedef struct Binary {
    tn_op op;
    Scalar right;
} Binary;

static IrRef binary_lane(Arithmetic *a, const void *details, const IrRef *operands) {
    const Binary *binary = details;
    IrRef x = operands[0], y = operands[1];
    if (machine_is_float(machine_lane(a->scalar.machine)))
        return float_binary(a->b, binary->op, x, y);
    return is_shift(binary->op) ? integer_shift(a, binary->op, x, y, binary->right)
                                : integer_binary(a, binary->op, x, y);
}

/* No machine has the remainders of floats or the whole products of 64-bit lanes. And of two causes
 * of a panic, the one in the earlier lane must be found first. */
static bool needs_lanes_apart(const Arithmetic *a, tn_op op) {
    if (machine_is_float(a->scalar.machine)) return op == TN_REM || op == TN_MOD;
    switch (op) {
    case TN_MUL: return minds_faults(a) && a->scalar.bits > 32;
    case TN_DIV:
    case TN_DIV_FLOOR:
    case TN_DIV_EXACT:
    case TN_SHL_EXACT:
    case TN_SHR_EXACT: return a->mode == TN_CHECKED;
    default: return false;
    }
}

/* Leaves the faults in `a`, and gives the operands' type. */
static tn_value binary(Arithmetic *a, tn_op op, tn_value left, tn_value right, Type **type) {
    Builder *b = a->b;
    Value x, y;
    if (!b || !use_value(b, left, &x) || !use_value(b, right, &y) ||
        !check_binary(b, op, a->mode, &x, &y))
        return no_value;
    a->scalar = scalar_of(x.type);
    *type = x.type;
    if (UNLIKELY(x.type->kind == TN_KIND_VECTOR) && x.type->length == 0) return publish(b, x);
    if (UNLIKELY(y.type->form == FORM_EMPTY) && is_shift(op)) return publish(b, x);
    Binary details = {op, scalar_of(y.type)};
    IrRef operands[] = {x.ref, y.ref};
    if (LIKELY(x.type->kind != TN_KIND_VECTOR))
        return publish_scalar(b, x.type, binary_lane(a, &details, operands));
    return publish_scalar(
        b, x.type,
        (needs_lanes_apart(a, op) ? each_lane : all_lanes)(a, binary_lane, &details, operands, 2));
}

static tn_value binary_in_mode(Builder *b, tn_op op, tn_mode mode, tn_value x, tn_value y) {
    Type *type;
    return binary(&(Arithmetic){.b = b, .mode = mode}, op, x, y, &type);
}

tn_value tn_binary(tn_builder *builder, tn_op op, tn_mode mode, tn_value x, tn_value y) {
    Builder *b = ENTER(builder);
    if (!b || !builder_check_choice(b, "mode", mode, TN_SATURATING)) return no_value;
    return binary_in_mode(b, op, mode, x, y);
}

tn_value tn_binary_flagged(tn_builder *builder, tn_op op, tn_value x, tn_value y, tn_value *fault) {
    Arithmetic a = {.b = ENTER(builder), .mode = MODE_FLAGGED};
    Type *type = NULL;
    tn_value result = binary(&a, op, x, y, &type);
    if (fault) *fault = result.owner ? publish_faults(&a, type) : no_value;
    return result;
}

tn_value tn_binary_or_jump(tn_builder *builder, tn_op op, tn_value x, tn_value y,
                           tn_block on_fault) {
    Arithmetic a = {.b = ENTER(builder), .mode = MODE_FLAGGED};
    Builder *b = a.b;
    Type *type;
    if (!b || !use_target(b, on_fault, 0)) return no_value;
    tn_value result = binary(&a, op, x, y, &type);
    uint32_t next = new_block(b);
    if (b->site.failed) return no_value;
    IrRef is_fault = a.faults ? any_lane(b, a.faults) : emit_constant(b, MACHINE_BOOL, false);
    terminate(b, IR_BRANCH, TN_HINT_UNLIKELY, is_fault, on_fault.index, next);
    position_at(b, next);
    return result;
}

tn_value tn_add(tn_builder *builder, tn_value x, tn_value y) {
    return binary_in_mode(ENTER(builder), TN_ADD, TN_CHECKED, x, y);
}

tn_value tn_sub(tn_builder *builder, tn_value x, tn_value y) {
    return binary_in_mode(ENTER(builder), TN_SUB, TN_CHECKED, x, y);
}

tn_value tn_mul(tn_builder *builder, tn_value x, tn_value y) {
    return binary_in_mode(ENTER(builder), TN_MUL, TN_CHECKED, x, y);
}

tn_value tn_div(tn_builder *builder, tn_value x, tn_value y) {
    return binary_in_mode(ENTER(builder), TN_DIV, TN_CHECKED, x, y);
}

tn_value tn_rem(tn_builder *builder, tn_value x, tn_value y) {
    return binary_in_mode(ENTER(builder), TN_REM, TN_CHECKED, x, y);
}

/* ---- Comparing and choosing ---- */

/* Pointers meet in whichever of their types accepts the other. */
static Type *common_type(Builder *b, const Value *x, const Value *y) {
    if (accepts(b, x->type, y->type)) return x->type;
    if (accepts(b, y->type, x->type)) return y->type;
    return check_same_operands(b, x, y) ? x->type : NULL;
}

static bool check_comparable(Builder *b, tn_comparison comparison, Type *type) {
    Type *lane = lane_type(type);
    if (lane->kind == TN_KIND_INT || lane->kind == TN_KIND_FLOAT || type_is_address(lane))
        return true;
    if (comparison != TN_EQ && comparison != TN_NE)
        return builder_fail_kind(b, "an integer, a float or a pointer", type);
    bool is_scalar =
        lane->form == FORM_SCALAR || lane->kind == TN_KIND_ENUM || lane->layout == TN_LAYOUT_PACKED;
    return is_scalar || builder_fail_kind(b, "a scalar", type);
}

static IrPredicate predicate_for(tn_comparison comparison, Scalar scalar) {
    static const struct {
        uint8_t of_unsigned, of_signed, of_floats;
    } predicates[] = {
        [TN_EQ] = {IR_EQ, IR_EQ, IR_FLOAT_EQ},
        [TN_NE] = {IR_NE, IR_NE, IR_FLOAT_NE},
        [TN_LT] = {IR_UNSIGNED_LT, IR_SIGNED_LT, IR_FLOAT_LT},
        [TN_LE] = {IR_UNSIGNED_LE, IR_SIGNED_LE, IR_FLOAT_LE},
        [TN_GT] = {IR_UNSIGNED_GT, IR_SIGNED_GT, IR_FLOAT_GT},
        [TN_GE] = {IR_UNSIGNED_GE, IR_SIGNED_GE, IR_FLOAT_GE},
    };
    if (machine_is_float(scalar.machine)) return predicates[comparison].of_floats;
    return scalar.is_signed ? predicates[comparison].of_signed : predicates[comparison].of_unsigned;
}

tn_value tn_compare(tn_builder *builder, tn_comparison comparison, tn_value x, tn_value y) {
    Builder *b = ENTER(builder);
    Value left, right;
    if (!b || !builder_check_choice(b, "comparison", comparison, TN_GE) ||
        !use_value(b, x, &left) || !use_value(b, y, &right))
        return no_value;
    Type *type = common_type(b, &left, &right);
    if (!type || !check_comparable(b, comparison, type)) return no_value;
    IrRef ref = emit_compare(b, predicate_for(comparison, scalar_of(type)), left.ref, right.ref);
    return publish_lanes(b, shaped_like(b, type, b->cx->bool_type), ref);
}

static Value select_value(Builder *b, Type *type, IrRef condition, const Value *x, const Value *y) {
    if (type->form == FORM_EMPTY) return empty_value(b, type);
    if (type->form == FORM_MEMORY) {
        IrRef first = address_ref(b, value_frozen(b, x, type->alignment));
        IrRef second = address_ref(b, value_frozen(b, y, type->alignment));
        return memory_value(
            type, (Address){emit_select(b, condition, first, second), 0, type->alignment});
    }
    if (machine_lanes(type->machine) && !machine_lanes(machine_of(b, condition)))
        condition = emit_unary(b, IR_SPLAT, machine_vector(MACHINE_BOOL, type->length), condition);
    Value chosen = scalar_value(type, emit_select(b, condition, x->ref, y->ref));
    if (type->form == FORM_PAIR) chosen.length = emit_select(b, condition, x->length, y->length);
    return chosen;
}

tn_value tn_select(tn_builder *builder, tn_value condition, tn_value if_true, tn_value if_false) {
    Builder *b = ENTER(builder);
    Value test, x, y;
    if (!b || !peek_value(b, condition, &test) || !use_value(b, if_true, &x) ||
        !use_value(b, if_false, &y))
        return no_value;
    Type *type = common_type(b, &x, &y), *truth = b->cx->bool_type;
    if (type && test.type->kind == TN_KIND_VECTOR) truth = shaped_like(b, type, truth);
    if (!type || !truth || !use_value_as(b, condition, truth, "the condition", UNNUMBERED, &test))
        return no_value;
    return publish(b, select_value(b, type, test.ref, &x, &y));
}
