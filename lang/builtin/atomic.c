/* Atomic memory operations. On a compile-time variable they are ordinary ones. */
#include "lang/builtin/invocation.h"

/* As std.builtin.AtomicOrder. */
typedef enum Order { UNORDERED, MONOTONIC, ACQUIRE, RELEASE, ACQUIRE_RELEASE, SEQUENTIAL } Order;

static tn_ordering lower_order(Order order) {
    return order == UNORDERED ? TN_RELAXED : (tn_ordering)(order - MONOTONIC);
}

/* `refused` has a bit for each order that makes no sense here. */
static Order evaluate_order(Sema *s, const Invocation *call, uint32_t argument, unsigned refused) {
    static const char *const names[] = {"unordered", "monotonic", "acquire",
                                        "release",   "acq_rel",   "seq_cst"};
    Order order = (Order)evaluate_choice(s, call->arguments[argument], "AtomicOrder");
    if (refused >> order & 1)
        fail_at(s, call->arguments[argument]->at, "@%s atomic ordering must not be %s", call->name,
                names[order]);
    return order;
}

static bool is_atomic(Type *type) {
    if (type->kind == TYPE_STRUCT) return type->record->layout == LAYOUT_PACKED;
    return type->kind == TYPE_BOOL || type->kind == TYPE_INT || type->kind == TYPE_FLOAT ||
           type->kind == TYPE_ENUM || type_is_address(type);
}

/* The location that the first two arguments give. */
static Value atomic_location(Sema *s, const Invocation *call, bool is_const) {
    Type *type = evaluate_type(s, call->arguments[0]);
    if (!is_atomic(type))
        fail_expected(s, "bool, integer, float, enum, packed struct, or pointer type", type);
    if (type_size(s, type) > 8) fail_unsupported(s, "an atomic operation on more than 64 bits");
    Value pointer = analyze(s, call->arguments[1], NULL);
    Access access = {.is_const = is_const};
    if (pointer.type->kind == TYPE_POINTER) {
        access.is_volatile = pointer.type->access.is_volatile;
        access.allows_zero = pointer.type->access.allows_zero;
    }
    /* The library wants the alignment of the size, which the hardware may or may not insist on. */
    pointer = coerce(s, pointer, make_pointer_type(s, POINTER_ONE, type, access, NULL));
    if (type_size(s, type) > type_alignment(s, type) && !s->now.comptime) {
        access = access_aligned(access, (uint32_t)type_size(s, type));
        pointer = emit_bit_cast(s, make_pointer_type(s, POINTER_ONE, type, access, NULL),
                                emit(s, pointer));
    }
    return dereference(s, pointer);
}

/* Nothing can race for a compile-time variable, or for a value of no bits. */
static bool is_ordinary(Sema *s, Value location) {
    return location_cell(location) || type_size(s, location.type) == 0;
}

Value builtin_atomic_load(Sema *s, const Invocation *call) {
    Value location = atomic_location(s, call, true);
    Order order = evaluate_order(s, call, 2, 1 << RELEASE | 1 << ACQUIRE_RELEASE);
    if (is_ordinary(s, location)) return load(s, location);
    return value_runtime(location.type,
                         tn_atomic_load(builder(s), emit_place(s, location), lower_order(order)));
}

Value builtin_atomic_store(Sema *s, const Invocation *call) {
    Value location = atomic_location(s, call, false);
    Value value = analyze_as(s, call->arguments[2], location.type);
    Order order = evaluate_order(s, call, 3, 1 << ACQUIRE | 1 << ACQUIRE_RELEASE);
    if (is_ordinary(s, location)) {
        store(s, location, value);
    } else {
        tn_place place = emit_place(s, location);
        tn_atomic_store(builder(s), place, emit(s, value), lower_order(order));
    }
    return value_void(s);
}

static Value updated(Sema *s, tn_atomic_op op, Value old, Value operand) {
    bool is_float = old.type->kind == TYPE_FLOAT;
    switch (op) {
    case TN_ATOMIC_EXCHANGE: return operand;
    case TN_ATOMIC_ADD:
        return arithmetic(s, is_float ? OPERATOR_ADD : OPERATOR_ADD_WRAP, old, operand);
    case TN_ATOMIC_SUB:
        return arithmetic(s, is_float ? OPERATOR_SUB : OPERATOR_SUB_WRAP, old, operand);
    case TN_ATOMIC_AND: return arithmetic(s, OPERATOR_AND, old, operand);
    case TN_ATOMIC_NAND:
        return fold_complement(s, require_known(s, arithmetic(s, OPERATOR_AND, old, operand)));
    case TN_ATOMIC_OR: return arithmetic(s, OPERATOR_OR, old, operand);
    case TN_ATOMIC_XOR: return arithmetic(s, OPERATOR_XOR, old, operand);
    default: return arithmetic(s, op == TN_ATOMIC_MIN ? OPERATOR_MIN : OPERATOR_MAX, old, operand);
    }
}

Value builtin_atomic_update(Sema *s, const Invocation *call) {
    /* In the order of std.builtin.AtomicRmwOp. */
    static const tn_atomic_op operations[] = {TN_ATOMIC_EXCHANGE, TN_ATOMIC_ADD,  TN_ATOMIC_SUB,
                                              TN_ATOMIC_AND,      TN_ATOMIC_NAND, TN_ATOMIC_OR,
                                              TN_ATOMIC_XOR,      TN_ATOMIC_MAX,  TN_ATOMIC_MIN};
    Value location = atomic_location(s, call, false);
    tn_atomic_op op = operations[evaluate_choice(s, call->arguments[2], "AtomicRmwOp")];
    bool is_bitwise = op >= TN_ATOMIC_AND && op <= TN_ATOMIC_XOR;
    if (op != TN_ATOMIC_EXCHANGE && location.type->kind != TYPE_INT &&
        (is_bitwise || location.type->kind != TYPE_FLOAT || is_soft_float(s, location.type)))
        fail_at(s, call->arguments[2]->at, "@atomicRmw cannot do this operation on '%s'",
                type_text(s, location.type));
    Value operand = analyze_as(s, call->arguments[3], location.type);
    Order order = evaluate_order(s, call, 4, 1 << UNORDERED);
    if (is_ordinary(s, location)) {
        Value old = load(s, location);
        store(s, location, updated(s, op, old, operand));
        return old;
    }
    tn_place place = emit_place(s, location);
    return value_runtime(location.type, tn_atomic_update(builder(s), op, place, emit(s, operand),
                                                         lower_order(order)));
}

/* The weak form never fails without cause, which is within what it promises. */
Value builtin_compare_exchange(Sema *s, const Invocation *call) {
    Value location = atomic_location(s, call, false);
    Type *type = location.type, *result = make_optional_type(s, type);
    if (type->kind == TYPE_FLOAT)
        fail_expected(s, "bool, integer, enum, packed struct, or pointer type", type);
    Value expected = analyze_as(s, call->arguments[2], type),
          desired = analyze_as(s, call->arguments[3], type);
    Order on_success = evaluate_order(s, call, 4, 1 << UNORDERED);
    Order on_failure =
        evaluate_order(s, call, 5, 1 << UNORDERED | 1 << RELEASE | 1 << ACQUIRE_RELEASE);
    if (on_failure > on_success)
        fail_at(s, call->arguments[5]->at,
                "failure atomic ordering must be no stricter than success");
    if (is_ordinary(s, location)) {
        Value old = load(s, location);
        if (type_size(s, type) && !value_same(s, old, require_known(s, expected)))
            return optional_wrap(s, result, old);
        store(s, location, desired);
        return value_null(result);
    }
    tn_place place = emit_place(s, location);
    tn_value from = emit(s, expected), to = emit(s, desired), exchanged = {0};
    tn_value old = tn_atomic_compare_exchange(builder(s), place, from, to, lower_order(on_success),
                                              lower_order(on_failure), &exchanged);
    tn_value failure = emit(s, optional_wrap(s, result, value_runtime(type, old)));
    return value_runtime(result,
                         tn_select(builder(s), exchanged, emit(s, value_null(result)), failure));
}
