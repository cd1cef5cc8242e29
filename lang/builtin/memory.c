/* Copying and filling runs of elements. */
#include "lang/analysis/safety.h"
#include "lang/builtin/invocation.h"
#include "lang/generic/generic.h"

typedef struct Run {
    Value first;  /* a many-item pointer */
    Value length; /* its type is NULL when the pointer has none */
} Run;

static Run run_of(Sema *s, Value pointer, const Node *node) {
    if (pointer.type->kind == TYPE_POINTER) pointer = decay_dyn_array(s, pointer);
    Type *type = pointer.type;
    if (type->kind != TYPE_POINTER ||
        (type->pointer_size == POINTER_ONE && !type_is_sequence(type->child)))
        fail_at(s, node->at, "type '%s' is not an indexable pointer", type_text(s, type));
    require_defined(s, pointer);
    return (Run){first_pointer(s, pointer), length_of(s, pointer)};
}

static Run destination_of(Sema *s, const Invocation *call, const char *action) {
    Run run = run_of(s, analyze(s, call->arguments[0], NULL), call->arguments[0]);
    if (run.first.type->access.is_const)
        fail_at(s, call->arguments[0]->at, "cannot %s constant pointer", action);
    return run;
}

static bool is_in_cell(Value pointer) {
    return pointer.kind == VALUE_POINTER && pointer_cell(pointer.pointer);
}

/* The run as the location of one array. */
static Value array_at(Sema *s, Value first, Value length) {
    uint64_t count = (uint64_t)integer_bits(require_known(s, length));
    return value_reference(make_array_type(s, first.type->child, count, NULL), first.pointer,
                           first.type->access);
}

static bool is_empty(Value length) {
    return length.kind == VALUE_INTEGER && length.integer == 0;
}

static Value common_length(Sema *s, const Invocation *call, Run to, Run from) {
    if (!to.length.type && !from.length.type) fail(s, "unknown copy length");
    if (!to.length.type || !from.length.type) return to.length.type ? to.length : from.length;
    if (is_constant(to.length) && is_constant(from.length)) {
        if (compare(s, OPERATOR_NE, to.length, from.length).integer)
            fail(s, "non-matching copy lengths");
    } else if (s->now.safety) {
        const char *cause = call->variant ? "@memmove arguments have non-equal lengths"
                                          : "@memcpy arguments have non-equal lengths";
        emit_check_of_two(s, compare(s, OPERATOR_EQ, to.length, from.length).runtime, cause,
                          "{} and {}", to.length, from.length);
    }
    return is_constant(to.length) ? to.length : from.length;
}

static void check_known_overlap(Sema *s, Value to, Value from, Value length) {
    int64_t distance;
    if (to.kind != VALUE_POINTER || from.kind != VALUE_POINTER || length.kind != VALUE_INTEGER)
        return;
    if (type_is_comptime_only(s, to.type->child) || type_is_dynamic(s, to.type->child) ||
        type_size(s, to.type->child) == 0)
        return;
    if (!pointer_distance(s, to.pointer, from.pointer, to.type->child, &distance)) return;
    if (distance < length.integer && distance > -length.integer)
        fail(s, "'@memcpy' arguments alias");
}

/* Two runs of one size are apart when, with wrapping, each starts that far after the other. */
static void emit_overlap_check(Sema *s, Value to, Value from, Value length) {
    Type *usize = s->types.usize;
    Value size = arithmetic(s, OPERATOR_MUL_WRAP, length, size_value(s, to.type->child));
    Value a = emit_bit_cast(s, usize, emit(s, to)), b = emit_bit_cast(s, usize, emit(s, from));
    Value gap = arithmetic(s, OPERATOR_MIN, arithmetic(s, OPERATOR_SUB_WRAP, a, b),
                           arithmetic(s, OPERATOR_SUB_WRAP, b, a));
    emit_check(s, emit(s, compare(s, OPERATOR_GE, gap, size)), "@memcpy arguments alias");
}

static Run source_of(Sema *s, const Node *node, Type *element) {
    Value source = analyze(s, node, NULL);
    if (type_is_pointer(source.type, POINTER_ONE) && type_is_tuple(source.type->child))
        source =
            coerce(s, source,
                   make_pointer_type(s, POINTER_SLICE, element, (Access){.is_const = true}, NULL));
    Run run = run_of(s, source, node);
    if (!coerces_in_memory(s, element, run.first.type->child))
        fail(s, "pointer element type '%s' cannot coerce into element type '%s'",
             type_text(s, run.first.type->child), type_text(s, element));
    return run;
}

Value builtin_copy_memory(Sema *s, const Invocation *call) {
    bool may_overlap = call->variant;
    Run to = destination_of(s, call, "copy to");
    Type *element = to.first.type->child;
    Run from = source_of(s, call->arguments[1], element);
    Value length = common_length(s, call, to, from);
    if (is_empty(length)) return value_void(s);
    if (!may_overlap) check_known_overlap(s, to.first, from.first, length);
    if (is_in_cell(to.first)) {
        Value elements = load(s, array_at(s, require_known(s, from.first), length));
        store(s, array_at(s, to.first, length), elements);
        return value_void(s);
    }
    if (!may_overlap && s->now.safety) emit_overlap_check(s, to.first, from.first, length);
    Value source =
        emit_bit_cast(s, make_pointer_type(s, POINTER_MANY, element, from.first.type->access, NULL),
                      emit(s, from.first));
    tn_place target = tn_deref(builder(s), emit(s, to.first)),
             origin = tn_deref(builder(s), source.runtime);
    (may_overlap ? tn_memory_move : tn_memory_copy)(builder(s), target, origin, emit(s, length));
    return value_void(s);
}

Value builtin_fill_memory(Sema *s, const Invocation *call) {
    Run run = destination_of(s, call, "memset");
    if (!run.length.type) fail_at(s, call->arguments[0]->at, "unknown @memset length");
    Value element = analyze_as(s, call->arguments[1], run.first.type->child);
    if (is_empty(run.length)) return value_void(s);
    if (is_in_cell(run.first)) {
        Value array = array_at(s, run.first, run.length);
        if (element.kind != VALUE_UNDEFINED) require_known(s, element);
        store(s, array, value_repeated(s, array.type, element));
        return value_void(s);
    }
    tn_place first = tn_deref(builder(s), emit(s, run.first));
    tn_value item = emit(s, element);
    tn_memory_fill(builder(s), first, item, emit(s, run.length));
    return value_void(s);
}

/* A prefetch is only a hint, which Zig lets a target ignore. */
Value builtin_prefetch(Sema *s, const Invocation *call) {
    Value pointer = analyze(s, call->arguments[0], NULL);
    if (pointer.type->kind != TYPE_POINTER && !type_is_address(pointer.type))
        fail_expected(s, "pointer", pointer.type);
    evaluate(s, call->arguments[1], builtin_type(s, "PrefetchOptions"));
    return value_void(s);
}
