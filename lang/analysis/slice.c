/* `object[start..end :sentinel]`. When its length is known now, it is a pointer to an array. */
#include "lang/analysis/forms.h"
#include "lang/analysis/safety.h"
#include "lang/generic/generic.h"

/* What a slice of an undefined pointer points to. */
static const uint64_t UNDEFINED_ADDRESS = 0xAAAAAA00;

typedef struct Sliced {
    Value first;  /* a many-item pointer, whose sentinel is the object's */
    Value length; /* its type is NULL when there is none */
    bool is_single;
} Sliced;

Value slice_of(Sema *s, Type *type, Value pointer, Value length) {
    if (is_constant(pointer) && is_constant(length)) {
        const Pointer *first = pointer.kind == VALUE_POINTER
                                   ? pointer.pointer
                                   : pointer_to_address(s, UNDEFINED_ADDRESS);
        return value_slice(s, type, first, (uint64_t)integer_bits(require_defined(s, length)));
    }
    tn_value parts[] = {emit_bit_cast(s, many_pointer_type(s, type), emit(s, pointer)).runtime,
                        emit(s, length)};
    return value_runtime(
        type, tn_make_aggregate(builder(s), lower_type(s, type), parts, COUNT_OF(parts)));
}

/* A pointer to one item is taken for a pointer to an array of one. */
static Value as_array_of_one(Sema *s, Value pointer, const SliceNode *node) {
    if (!node->end) fail(s, "slice of single-item pointer must be bounded");
    Type *array = make_array_type(s, pointer.type->child, 1, NULL);
    return coerce(s, pointer, make_pointer_type(s, POINTER_ONE, array, pointer.type->access, NULL));
}

static Sliced analyze_sliced(Sema *s, const SliceNode *node) {
    Value object = decay_dyn_array(s, analyze_location(s, node->object, NULL));
    if (object.type->kind == TYPE_ARRAY) object = address_of(s, object);
    if (object.type->kind != TYPE_POINTER)
        fail(s, "slice of non-array type '%s'", type_text(s, object.type));
    object = load(s, object);
    Type *type = object.type;
    bool is_single = type->pointer_size == POINTER_ONE && type->child->kind != TYPE_ARRAY;
    if (is_single) object = as_array_of_one(s, object, node);
    if (type->pointer_size == POINTER_C && s->now.safety && !is_constant(object))
        emit_check(s, optional_has_value(s, object).runtime, "attempt to use null value");
    if (type->pointer_size == POINTER_C && object.kind == VALUE_POINTER &&
        !is_weak_address(object) && !optional_has_value(s, object).integer)
        fail(s, "slice of null pointer");
    if (object.kind == VALUE_UNDEFINED && type->pointer_size == POINTER_SLICE)
        fail(s, "slice of undefined");
    return (Sliced){first_pointer(s, object), length_of(s, object), is_single};
}

typedef struct BoundFault {
    const char *cause, *detail;
} BoundFault;

static const BoundFault past_length = {"index out of bounds", "index {}, length {}"},
                        past_end = {"start index is larger than end index", "start {}, end {}"};

/* False when the bound is known now to be broken. Otherwise it is left to a safety check, whose
 * message shows `stated` for the upper bound. */
static bool check_bound(Sema *s, Value low, Operator op, Value high, Value stated,
                        BoundFault fault) {
    if (is_constant(low) && is_constant(high)) return fold_comparison(op, low, high);
    if (!s->now.safety) return true;
    Value holds = compare(s, op, low, high);
    if (!is_constant(holds) || !holds.integer)
        emit_check_of_two(s, emit(s, holds), fault.cause, fault.detail, low, stated);
    return true;
}

/* A slice may take in the object's sentinel, and one with a sentinel of its own needs room for it.
 */
static void check_end(Sema *s, const Sliced *object, Value end, bool has_sentinel) {
    bool object_has_sentinel = object->first.type->sentinel != NULL;
    bool is_in_cell = object->first.kind == VALUE_POINTER && pointer_cell(object->first.pointer);
    Value limit = object->length;
    if (object_has_sentinel && !has_sentinel)
        limit = arithmetic(s, OPERATOR_ADD_WRAP, limit, value_integer(limit.type, 1));
    Operator op = has_sentinel && !object_has_sentinel && !is_in_cell ? OPERATOR_LT : OPERATOR_LE;
    if (!check_bound(s, end, op, limit, object->length, past_length))
        fail(s, "end index %s out of bounds for length %s", value_name(s, end),
             value_name(s, limit));
}

static void check_start(Sema *s, Value start, Value end, bool is_end_written) {
    if (!check_bound(s, start, OPERATOR_LE, end, end, is_end_written ? past_end : past_length))
        fail(s, "start index %s is larger than end index %s", value_name(s, start),
             value_name(s, end));
}

static void check_sentinel(Sema *s, Value first, Value end, Value sentinel) {
    bool is_known = first.kind == VALUE_POINTER && is_constant(end) && pointer_cell(first.pointer);
    if (!is_known && (!s->now.safety || s->now.comptime)) return;
    Value found = load(s, element_within(s, first, end));
    if (!is_known)
        emit_check(s, emit(s, compare(s, OPERATOR_EQ, found, sentinel)), "sentinel mismatch");
    else if (!value_same(s, found, sentinel))
        fail(s, "value in memory does not match slice sentinel: expected '%s', found '%s'",
             value_name(s, sentinel), value_name(s, found));
}

Value advance_pointer(Sema *s, Value pointer, Value count, bool is_backward) {
    Type *type = pointer.type, *element = type->child;
    Type *result =
        make_pointer_type(s, type->pointer_size, element,
                          element_access(s, type->access, element, count), type->sentinel);
    if (pointer.kind == VALUE_UNDEFINED || (count.kind == VALUE_INTEGER && count.integer == 0))
        return pointer;
    if (is_constant(pointer) && is_constant(count)) {
        uint64_t steps = (uint64_t)integer_bits(require_defined(s, count));
        const Pointer *first = require_defined(s, pointer).pointer;
        return value_pointer(
            result, pointer_to_element(s, first, element, (int64_t)(is_backward ? -steps : steps)));
    }
    tn_builder *b = builder(s);
    tn_value base = emit(s, pointer), steps = emit(s, count);
    if (is_backward)
        steps = tn_negate(b, TN_WRAPPING, emit_bit_cast(s, s->types.isize, steps).runtime);
    return emit_bit_cast(s, result, tn_advance(b, base, steps));
}

/* The bounds have been checked, so this cannot overflow. */
static Value span(Sema *s, Value start, Value end) {
    if (start.kind == VALUE_INTEGER && start.integer == 0) return end;
    return arithmetic(s, OPERATOR_SUB_WRAP, end, start);
}

static Value make_slice(Sema *s, Value first, Value length, const Value *sentinel) {
    Type *element = first.type->child;
    Access access = first.type->access;
    if (!length.type)
        return recast_address(s, first,
                              make_pointer_type(s, POINTER_MANY, element, access, sentinel));
    if (!is_constant(length))
        return slice_of(s, make_pointer_type(s, POINTER_SLICE, element, access, sentinel), first,
                        length);
    Type *array = make_array_type(s, element, (uint64_t)integer_bits(length), sentinel);
    return recast_address(s, first, make_pointer_type(s, POINTER_ONE, array, access, NULL));
}

static Value analyze_bound(Sema *s, const Sliced *object, const Node *node) {
    return require_defined(s, (object->is_single ? evaluate : analyze_as)(s, node, s->types.usize));
}

Value analyze_slice(Sema *s, const SliceNode *node) {
    Sliced object = analyze_sliced(s, node);
    const Value *own = object.first.type->sentinel;
    Value start = analyze_bound(s, &object, node->start), length = object.length, stated;
    Value end = node->end ? analyze_bound(s, &object, node->end) : length;
    bool keeps_end = !node->end || (length.type && is_constant(length) && is_constant(end) &&
                                    integer_compare(end, length) == 0);
    const Value *sentinel = keeps_end ? own : NULL;
    if (node->sentinel) {
        stated = require_defined(s, evaluate(s, node->sentinel, object.first.type->child));
        sentinel = &stated;
        if (!end.type && !same_sentinel(s, own, sentinel))
            fail(s,
                 "sentinel-terminated slicing of many-item pointer must match existing sentinel");
    }
    if (length.type && (node->end || (node->sentinel && !own)))
        check_end(s, &object, end, node->sentinel != NULL);
    if (end.type) check_start(s, start, end, node->end != NULL);
    if (end.type && node->sentinel) check_sentinel(s, object.first, end, stated);
    if (object.first.kind == VALUE_UNDEFINED && end.kind == VALUE_INTEGER && is_constant(start) &&
        integer_compare(start, end) != 0)
        fail(s, "non-zero length slice of undefined pointer");
    return make_slice(s, advance_pointer(s, object.first, start, false),
                      end.type ? span(s, start, end) : end, sentinel);
}
