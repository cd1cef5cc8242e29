/* What may stand for a value: a place, which is loaded, or a Python object, which takes its type
 * from the other arguments. Only numbers are made here; Builder.value makes the rest. */
#include "native.h"

static const tn_type no_type;

static tn_type type_of_function(const Call *call, const Handle *function) {
    return tn_symbol_type(call->module->pointer,
                          (tn_symbol){function->bits.owner, function->bits.index});
}

/* Zeroed for anything that is not this call's. */
static tn_type type_of(const Call *call, PyObject *given) {
    if (!given || !PyObject_TypeCheck(given, handle_type)) return no_type;
    const Handle *handle = (const Handle *)given;
    tn_type bits = handle->bits;
    if (handle->owner == call->context) return bits;
    if (handle->owner == call->module && (handle->which == FUNC || handle->which == GLOBAL))
        return type_of_function(call, handle);
    if (handle->owner == call->module && handle->which == CONST)
        return tn_const_type(call->module->pointer, (tn_const){bits.owner, bits.index});
    if (handle->owner == call->builder && handle->which == VALUE)
        return tn_value_type(call->builder->pointer, (tn_value){bits.owner, bits.index});
    if (handle->owner == call->builder && handle->which == PLACE)
        return tn_place_type(call->builder->pointer, (tn_place){bits.owner, bits.index});
    return no_type;
}

static tn_type part_of(tn_context *cx, tn_type whole, size_t position) {
    switch (tn_kind_of(cx, whole)) {
    case TN_KIND_POINTER: {
        tn_type pointee = tn_child_type(cx, whole);
        return tn_kind_of(cx, pointee) == TN_KIND_FUNCTION ? part_of(cx, pointee, position)
                                                           : no_type;
    }
    case TN_KIND_FUNCTION:
        return position < tn_param_count(cx, whole) ? tn_param_type(cx, whole, position) : no_type;
    case TN_KIND_STRUCT:
    case TN_KIND_UNION:
    case TN_KIND_TAGGED_UNION:
        return position < tn_field_count(cx, whole) ? tn_field_type(cx, whole, position) : no_type;
    case TN_KIND_SLICE: return position == 1 ? tn_usize(cx) : no_type;
    case TN_KIND_ARRAY:
    case TN_KIND_VECTOR: return tn_child_type(cx, whole);
    default: return no_type;
    }
}

static tn_type peer_type(const Call *call, int first) {
    tn_type type = no_type;
    for (int i = first; i < SLOT_COUNT && !type.owner; i++) type = type_of(call, call->given[i]);
    return type;
}

static tn_type second_operand_type(const Call *call, tn_context *cx) {
    tn_type peer = peer_type(call, call->parameter->source);
    if (!peer.owner || call->first_choice < TN_SHL) return peer;
    if (tn_kind_of(cx, peer) != TN_KIND_VECTOR) return tn_uint(cx, 32);
    tn_type lane = tn_uint(cx, tn_bit_size_of(cx, tn_child_type(cx, peer)));
    return tn_vector(cx, lane, tn_length_of(cx, peer));
}

static tn_type count_type(tn_context *cx, PyObject *given) {
    int overflow = 0;
    bool is_negative = PyLong_Check(given) && PyLong_AsLongLongAndOverflow(given, &overflow) < 0;
    return is_negative && overflow <= 0 ? tn_isize(cx) : tn_usize(cx);
}

/* A source that is a dtype or the like has been converted, and its Type is the call's latest. */
static tn_type source_type(const Call *call) {
    tn_type type = type_of(call, call->given[call->parameter->source]);
    return type.owner ? type : call->latest_type;
}

static tn_type hinted_type(const Call *call, PyObject *given) {
    tn_context *cx = call->context->pointer;
    switch (call->parameter->hint) {
    case HINT_NATURAL: return no_type;
    case HINT_COUNT: return count_type(cx, given);
    case HINT_RESULT:
        return tn_child_type(cx, type_of_function(call, (const Handle *)call->builder->function));
    case HINT_PEER: return peer_type(call, call->parameter->source);
    case HINT_OPERAND: return second_operand_type(call, cx);
    default: break;
    }
    tn_type source = source_type(call);
    if (!source.owner || call->parameter->hint == HINT_SAME) return source;
    if (call->parameter->hint == HINT_CHILD) return tn_child_type(cx, source);
    return part_of(cx, source,
                   call->parameter->hint == HINT_PART ? (size_t)call->position
                                                      : call->latest_number);
}

static bool fits(tn_context *cx, tn_type type, long long number) {
    bool is_signed = tn_is_signed(cx, type);
    uint64_t magnitude_bits = tn_bit_size_of(cx, type) - is_signed;
    if (number < 0 && !is_signed) return false;
    return magnitude_bits >= 63 || (number < 0 ? ~number : number) >> magnitude_bits == 0;
}

static bool make_number(const Call *call, tn_type type, PyObject *given, tn_value *value) {
    tn_kind kind = type.owner ? tn_kind_of(call->context->pointer, type) : TN_KIND_NONE;
    if (kind == TN_KIND_FLOAT && PyFloat_CheckExact(given)) {
        *value = tn_float_value(call->builder->pointer, type, PyFloat_AsDouble(given));
        return true;
    }
    if (kind != TN_KIND_INT || !PyLong_CheckExact(given)) return false;
    int overflow;
    long long number = PyLong_AsLongLongAndOverflow(given, &overflow);
    if (overflow || !fits(call->context->pointer, type, number)) return false;
    *value = tn_int_value(call->builder->pointer, type, number);
    return true;
}

bool value_to_c(Call *call, PyObject *given, tn_value *value) {
    const Handle *handle = as_handle(given, VALUE);
    if (!handle && (handle = as_handle(given, PLACE))) {
        if (!check_owner(call, handle)) return false;
        *value =
            tn_load(call->builder->pointer, (tn_place){handle->bits.owner, handle->bits.index});
        return true;
    }
    if (!handle) {
        tn_type type = hinted_type(call, given);
        if (!check_context(call)) return false;
        if (make_number(call, type, given, value)) return check_context(call);
        PyObject *hint = type.owner ? handle_new(TYPE, type, call->context) : Py_NewRef(Py_None);
        PyObject *made = call_keep(
            call, PyObject_CallMethod((PyObject *)call->builder, "_literal", "NO", hint, given));
        if (!made) return false;
        if (!(handle = as_handle(made, VALUE))) return refuse(call, call->parameter, "Value", made);
    }
    *value = (tn_value){handle->bits.owner, handle->bits.index};
    return check_owner(call, handle);
}
