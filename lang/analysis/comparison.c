/* The comparison operators. Numbers of any two types compare by their values. */
#include "lang/analysis/flow.h"
#include "lang/analysis/forms.h"
#include "lang/generic/generic.h"

static const char *const SPELLINGS[] = {"==", "!=", "<", "<=", ">", ">="};

static bool is_equality(Operator op) {
    return op == OPERATOR_EQ || op == OPERATOR_NE;
}

/* The operator that gives the same answer with its operands exchanged. */
static Operator mirrored(Operator op) {
    return is_equality(op) ? op : op <= OPERATOR_LE ? op + 2 : op - 2;
}

static Value emit_comparison(Sema *s, Operator op, Value left, Value right) {
    if (is_soft_float(s, left.type)) return soft_float_operation(s, op, left, right);
    tn_value x = emit(s, left), y = emit(s, right);
    return value_runtime(type_shaped(s, s->types.bool_type, left.type),
                         tn_compare(builder(s), (tn_comparison)(op - OPERATOR_EQ), x, y));
}

static Value equal_or_not(Sema *s, Operator op, Value are_equal) {
    return op == OPERATOR_EQ ? are_equal : invert(s, are_equal);
}

/* ---- Numbers ---- */

/* The answer, where the range of the run-time operand's type settles it. */
static bool settled_by_range(Sema *s, Operator op, Type *type, Value constant, bool *answer) {
    if (constant.kind == VALUE_INTEGER && type->bits >= 2 && constant.integer > 0 &&
        (type->bits > 63 || constant.integer < ((int64_t)1 << (type->bits - 1)) - 1))
        return false;
    if (is_equality(op)) {
        *answer = op == OPERATOR_NE;
        return !fold_comparison(OPERATOR_LE, integer_minimum(s, type), constant) ||
               !fold_comparison(OPERATOR_GE, integer_maximum(s, type), constant);
    }
    *answer = fold_comparison(op, integer_minimum(s, type), constant);
    return *answer == fold_comparison(op, integer_maximum(s, type), constant);
}

/* A negative number is less than any unsigned one, and the rest compare as unsigned. */
static Value compare_mixed_signs(Sema *s, Operator op, Value with_sign, Value without) {
    Value is_negative = compare(s, OPERATOR_LT, with_sign, value_integer(with_sign.type, 0));
    Value as_unsigned =
        emit_comparison(s, op, emit_conversion(s, without.type, with_sign, TN_WRAPPING), without);
    bool holds_if_less = op == OPERATOR_NE || op == OPERATOR_LT || op == OPERATOR_LE;
    return holds_if_less ? arithmetic(s, OPERATOR_OR, is_negative, as_unsigned)
                         : arithmetic(s, OPERATOR_AND, invert(s, is_negative), as_unsigned);
}

static Value compare_integers(Sema *s, Operator op, Value left, Value right) {
    Type *a = left.type, *b = right.type;
    bool answer;
    if (is_constant(right))
        return settled_by_range(s, op, a, right, &answer)
                   ? value_bool(s, answer)
                   : emit_comparison(s, op, left, value_retyped(right, a));
    if (a->is_signed != b->is_signed &&
        (a->is_signed ? b : a)->bits >= (a->is_signed ? a : b)->bits)
        return a->is_signed ? compare_mixed_signs(s, op, left, right)
                            : compare_mixed_signs(s, mirrored(op), right, left);
    Type *wider = b->bits > a->bits ? b : a;
    return emit_comparison(s, op, coerce(s, left, wider), coerce(s, right, wider));
}

/* `left` is a run-time integer. */
static Value compare_with_float(Sema *s, Operator op, Value left, Value constant) {
    bool answer;
    if (settled_by_range(s, op, left.type, constant, &answer)) return value_bool(s, answer);
    bool is_whole = real_remainder(*constant.real, 1) == 0;
    if (!is_whole && is_equality(op)) return value_bool(s, op == OPERATOR_NE);
    return emit_comparison(s, op, left, coerce(s, constant, left.type));
}

/* At least one of them is a float, and `left` is not a constant. */
static Value compare_floats(Sema *s, Operator op, Value left, Value right) {
    if (right.kind == VALUE_FLOAT && __builtin_isnan(*right.real))
        return value_bool(s, op == OPERATOR_NE);
    if (left.type->kind == TYPE_INT && is_constant(right))
        return compare_with_float(s, op, left, right);
    Type *type = left.type;
    if (right.type->kind == TYPE_FLOAT &&
        (type->kind != TYPE_FLOAT || right.type->bits > type->bits))
        type = right.type;
    left = coerce(s, left, type);
    return emit_comparison(s, op, left, coerce(s, right, type));
}

static Value compare_numbers(Sema *s, Operator op, Value left, Value right) {
    if (left.type->kind == TYPE_COMPTIME_FLOAT && right.type->kind == TYPE_FLOAT)
        left = coerce(s, left, right.type);
    if (right.type->kind == TYPE_COMPTIME_FLOAT && left.type->kind == TYPE_FLOAT)
        right = coerce(s, right, left.type);
    if (is_constant(left) && is_constant(right))
        return value_bool(s, fold_comparison(op, left, right));
    if (is_constant(left)) return compare_numbers(s, mirrored(op), right, left);
    bool are_integers = type_is_integer(left.type) && type_is_integer(right.type);
    return are_integers ? compare_integers(s, op, left, right) : compare_floats(s, op, left, right);
}

static Value compare_vectors(Sema *s, Operator op, Value left, Value right) {
    if (!is_constant(left) || !is_constant(right)) return emit_comparison(s, op, left, right);
    Value *lanes = items_new(s, left.type->length);
    for (uint64_t i = 0; i < left.type->length; i++)
        lanes[i] = compare(s, op, value_item(s, left, i), value_item(s, right, i));
    return value_items(type_shaped(s, s->types.bool_type, left.type), lanes);
}

/* ---- Everything else ---- */

bool type_has_equality(const Type *type) {
    switch (type->kind) {
    case TYPE_STRUCT: return type->record->layout == LAYOUT_PACKED;
    case TYPE_POINTER: return type->pointer_size != POINTER_SLICE;
    case TYPE_OPTIONAL:
    case TYPE_VECTOR: return type_has_equality(type->child);
    case TYPE_ARRAY:
    case TYPE_UNION:
    case TYPE_ERROR_UNION:
    case TYPE_DYN_ARRAY:
    case TYPE_RAW:
    case TYPE_NORETURN:
    case TYPE_UNDEFINED: return false;
    case TYPE_DYN: return type->child != NULL; /* a count */
    default: return true;
    }
}

/* Compares what a wrapper holds with `other`. One that holds no such thing is unequal to it. */
static Value compare_within(Sema *s, Value is_there, Value wrapper,
                            Value (*take)(Sema *s, Value wrapper), Value other) {
    if (is_constant(is_there))
        return is_there.integer ? compare(s, OPERATOR_EQ, take(s, wrapper), other) : is_there;
    tn_builder *b = builder(s);
    Merge merge = merge_for(s, NULL, s->types.bool_type);
    tn_block present = tn_block_new(b), absent = tn_block_new(b);
    tn_branch(b, is_there.runtime, present, absent);
    tn_position(b, present);
    merge_add(s, &merge, compare(s, OPERATOR_EQ, take(s, wrapper), other));
    tn_position(b, absent);
    return merge_finish(s, &merge, value_bool(s, false));
}

static Value optionals_equal(Sema *s, Value left, Value right) {
    Value has_left = optional_has_value(s, left);
    Value same_payloads = compare_within(s, has_left, left, optional_payload, right);
    if (right.type->kind != TYPE_OPTIONAL) return same_payloads;
    Value has_either = arithmetic(s, OPERATOR_OR, has_left, optional_has_value(s, right));
    return arithmetic(s, OPERATOR_OR, same_payloads, invert(s, has_either));
}

/* The result's type is NULL if what the two have in common is no optional. */
static Value optional_holds(Sema *s, Value optional, Value payload) {
    Type *type = peer_type(s, (Value[]){optional, payload}, 2);
    if (type->kind != TYPE_OPTIONAL) return (Value){0};
    optional = coerce(s, optional, type);
    return optionals_equal(s, optional, coerce(s, payload, type->child));
}

static bool constants_equal(Sema *s, Value left, Value right) {
    if (left.kind == VALUE_VARIANT && right.kind == VALUE_VARIANT)
        return constants_equal(s, left.variant->payload, right.variant->payload);
    if (left.kind == VALUE_POINTER && right.kind == VALUE_POINTER)
        return pointer_equal(s, left.pointer, right.pointer);
    if (s->dyn) check_comparable(s, left, right);
    return value_same(s, left, right);
}

/* The name under which a constant address is imported or exported, if it is. */
static Name linked_name(Value address) {
    if (address.kind == VALUE_VARIANT) address = address.variant->payload;
    if (address.kind != VALUE_POINTER) return NO_NAME;
    const Pointer *root = pointer_root(address.pointer);
    const Node *node = root->kind == POINTER_TO_FUNCTION ? &root->function->node->node
                       : root->kind == POINTER_TO_GLOBAL ? root->global->node
                       : root->kind == POINTER_TO_CELL && root->cell->declaration
                           ? root->cell->declaration->node
                           : NULL;
    return node && (node->detail & (MODIFIER_EXTERN | MODIFIER_EXPORT)) ? member_name(node)
                                                                        : NO_NAME;
}

/* Two declarations may name one symbol, and weak imports that do not exist are all null. */
static bool only_linker_knows(Sema *s, Value left, Value right) {
    if (!type_is_address(left.type)) return false;
    Name name = s->now.comptime ? NO_NAME : linked_name(left);
    bool may_be_equal =
        (name && name == linked_name(right)) || is_weak_address(left) || is_weak_address(right);
    return may_be_equal && !value_same(s, left, right);
}

static Value compare_alike(Sema *s, Operator op, Value left, Value right) {
    Type *type = left.type;
    bool has_order = type_is_number(type_scalar(type)) || type_is_pointer(type, POINTER_C);
    if (!type_has_equality(type) || (!is_equality(op) && !has_order))
        fail(s, "operator %s not allowed for type '%s'", SPELLINGS[op - OPERATOR_EQ],
             type_text(s, type));
    if (type->kind == TYPE_VECTOR) return compare_vectors(s, op, left, right);
    if (type->kind == TYPE_OPTIONAL && !type_is_address(type))
        return equal_or_not(s, op, optionals_equal(s, left, right));
    if (type->kind == TYPE_ENUM && type_only_value(s, type, &(Value){0}))
        return value_bool(s, op == OPERATOR_EQ);
    if (!is_constant(left) || !is_constant(right) || only_linker_knows(s, left, right))
        return emit_comparison(s, op, left, right);
    if (is_equality(op))
        return value_bool(s, constants_equal(s, left, right) == (op == OPERATOR_EQ));
    int64_t distance;
    if (!pointer_distance(s, left.pointer, right.pointer, s->types.u8, &distance))
        return emit_comparison(s, op, left, right);
    return value_bool(s, fold_comparison(op, value_integer(s->types.isize, distance),
                                         value_integer(s->types.isize, 0)));
}

static Value has_tag(Sema *s, Value tagged_union, Value tag) {
    int32_t index = is_constant(tag) ? enum_index(s, tag) : -1;
    if (index >= 0 && field_type(s, tagged_union.type, (uint32_t)index)->kind == TYPE_NORETURN)
        return value_bool(s, false);
    return compare(s, OPERATOR_EQ, union_tag(s, tagged_union), tag);
}

/* The forms of equality that `left` decides. The result's type is NULL if it is none of them. */
static Value special_equality(Sema *s, Value left, Value right) {
    TypeKind kind = left.type->kind, other = right.type->kind;
    if (other == TYPE_NULL) {
        if (kind != TYPE_NULL && kind != TYPE_OPTIONAL && !type_is_pointer(left.type, POINTER_C))
            fail(s, "comparison of '%s' with null", type_text(s, left.type));
        return invert(s, optional_has_value(s, left));
    }
    if (kind == TYPE_UNION && left.type->record->is_tagged &&
        (other == TYPE_ENUM || other == TYPE_ENUM_LITERAL))
        return has_tag(s, left, coerce(s, right, record_tag(s, left.type)));
    if (kind == TYPE_ERROR_UNION && other == TYPE_ERROR_SET)
        return compare_within(s, invert(s, error_union_is_payload(s, left)), left,
                              error_union_error, right);
    if (kind == TYPE_OPTIONAL && other != TYPE_OPTIONAL && !type_is_address(left.type))
        return optional_holds(s, left, right);
    return (Value){0};
}

/* The range of an integer's type may settle the answer, whatever its value. */
static Value compare_undefined(Sema *s, Operator op, Value undefined, Value other) {
    bool answer;
    if (undefined.type->kind == TYPE_INT && type_is_integer(other.type) && is_constant(other) &&
        other.kind != VALUE_UNDEFINED && settled_by_range(s, op, undefined.type, other, &answer))
        return value_bool(s, answer);
    return value_undefined(type_shaped(s, s->types.bool_type, undefined.type));
}

Value compare(Sema *s, Operator op, Value left, Value right) {
    if (left.kind == VALUE_UNDEFINED) return compare_undefined(s, op, left, right);
    if (right.kind == VALUE_UNDEFINED) return compare_undefined(s, mirrored(op), right, left);
    if (type_is_number(left.type) && type_is_number(right.type))
        return compare_numbers(s, op, left, right);
    if (left.type->kind == TYPE_ERROR_SET && right.type->kind == TYPE_ERROR_SET)
        left.type = right.type = s->types.anyerror;
    if (left.type == right.type) return compare_alike(s, op, left, right);
    if (is_equality(op)) {
        Value equal = left.type->kind == TYPE_NULL ? (Value){0} : special_equality(s, left, right);
        if (!equal.type) equal = special_equality(s, right, left);
        if (equal.type) return equal_or_not(s, op, equal);
    }
    check_shapes(s, left.type, right.type);
    Type *type = peer_type(s, (Value[]){left, right}, 2);
    left = coerce(s, left, type);
    return compare_alike(s, op, left, coerce(s, right, type));
}
