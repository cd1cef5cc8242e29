/* Atomic operations. The IR has them on pointers and whole machine integers; the rest is a loop. */
#include "builder/arithmetic.h"
#include "target/numbers.h"
#include "tenon/control.h"
#include "tenon/place.h"

enum { DOUBLE_WORD = 16 };

static const tn_value no_value;

typedef struct Atomic {
    Type *type;
    IrRef address;
    Machine cell;   /* what the machine reads and writes */
    uint32_t flags; /* IR_VOLATILE, or none */
} Atomic;

/* Most machines can read that much at once only by an exchange, which writes it back. */
static bool check_double_word(Builder *b, const Place *place) {
    return !(place->flags & PLACE_CONST) ||
           builder_fail(b, TN_ERROR_TYPE,
                        "an atomic %s cannot be const, because reading 16 bytes writes them too",
                        name_of(b, place->type));
}

static bool check_atomic(Builder *b, const Place *place) {
    const Type *type = place->type;
    if (type->form != FORM_SCALAR || type->kind == TN_KIND_VECTOR || type->machine == MACHINE_F80)
        return builder_fail_kind(b, "a scalar that fills 1 to 16 bytes", type);
    if (type->size > target_atomic_size(b->cx->target))
        return builder_fail(b, TN_ERROR_TARGET, "%s has no atomic instruction for %u byte%s",
                            b->cx->target->facts.triple, (unsigned)type->size,
                            type->size == 1 ? "" : "s");
    if (type->size == DOUBLE_WORD && !check_double_word(b, place)) return false;
    if (place->bits.host_size)
        return builder_fail(b, TN_ERROR_TYPE, "a place with a bit range cannot be atomic");
    return place->address.alignment >= type->size ||
           builder_fail(b, TN_ERROR_TYPE, "an atomic %s must be aligned to its size, not to %u",
                        name_of(b, type), place->address.alignment);
}

static bool use_atomic(Builder *b, tn_place handle, bool writes, Atomic *atomic) {
    Place place;
    if (!b || !(writes ? use_writable_place : use_sized_place)(b, handle, &place) ||
        !check_atomic(b, &place))
        return false;
    bool is_pointer = place.type->machine == MACHINE_POINTER;
    *atomic = (Atomic){place.type, address_ref(b, place.address),
                       is_pointer ? MACHINE_POINTER : machine_integer(8 * place.type->size),
                       place.flags & PLACE_VOLATILE ? IR_VOLATILE : 0};
    return true;
}

static IrRef emit_atomic(Builder *b, const Atomic *atomic, IrOp op, uint32_t orderings, uint32_t y,
                         uint32_t z) {
    return emit_with(b, op, orderings | atomic->flags, atomic->cell, atomic->address, y, z);
}

static IrRef to_cell(Builder *b, const Atomic *atomic, IrRef x) {
    return atomic->cell == MACHINE_POINTER ? x : scalar_to_bits(b, x);
}

static IrRef from_cell(Builder *b, const Atomic *atomic, IrRef x) {
    return atomic->cell == MACHINE_POINTER ? x : scalar_from_bits(b, scalar_of(atomic->type), x);
}

static bool use_operand(Builder *b, const Atomic *atomic, tn_value handle, IrRef *ref) {
    Value value;
    if (!use_value_as(b, handle, atomic->type, "the operand", UNNUMBERED, &value)) return false;
    *ref = value.ref;
    return true;
}

/* An ordering that acquires, or one that releases, may not suit the operation. */
static bool check_ordering(Builder *b, tn_ordering ordering, tn_ordering unsuited,
                           const char *what) {
    if (!builder_check_choice(b, "ordering", ordering, TN_SEQUENTIAL)) return false;
    return (ordering != unsuited && ordering != TN_ACQUIRE_RELEASE) ||
           builder_fail(b, TN_ERROR_ARGUMENT, "%s cannot %s", what,
                        unsuited == TN_RELEASE ? "release" : "acquire");
}

tn_value tn_atomic_load(tn_builder *builder, tn_place place, tn_ordering ordering) {
    Builder *b = ENTER(builder);
    Atomic atomic;
    if (!use_atomic(b, place, false, &atomic) || !check_ordering(b, ordering, TN_RELEASE, "a load"))
        return no_value;
    IrRef cell = emit_atomic(b, &atomic, IR_ATOMIC_LOAD, ordering, 0, 0);
    return publish_scalar(b, atomic.type, from_cell(b, &atomic, cell));
}

/* ---- Updates ---- */

static IrRef emit_exchange(Builder *b, const Atomic *atomic, IrRef expected, IrRef desired,
                           tn_ordering on_success, tn_ordering on_failure) {
    return emit_atomic(b, atomic, IR_COMPARE_EXCHANGE, on_success | on_failure << IR_FAILURE_SHIFT,
                       expected, desired);
}

static IrRef apply(Builder *b, const Atomic *atomic, tn_atomic_op op, IrRef old, IrRef x) {
    if (op == TN_ATOMIC_EXCHANGE) return x;
    static const tn_op plain[] = {
        [TN_ATOMIC_AND] = TN_AND, [TN_ATOMIC_OR] = TN_OR,   [TN_ATOMIC_XOR] = TN_XOR,
        [TN_ATOMIC_ADD] = TN_ADD, [TN_ATOMIC_SUB] = TN_SUB, [TN_ATOMIC_NAND] = TN_AND,
        [TN_ATOMIC_MIN] = TN_MIN, [TN_ATOMIC_MAX] = TN_MAX,
    };
    Arithmetic a = {.b = b, .scalar = scalar_of(atomic->type), .mode = TN_WRAPPING};
    if (machine_is_float(a.scalar.machine)) return float_binary(b, plain[op], old, x);
    IrRef result = integer_binary(&a, plain[op], old, x);
    if (op != TN_ATOMIC_NAND) return result;
    return scalar_normalize(b, a.scalar, emit_immediate(b, IR_XOR, result, ~(uint128)0));
}

static IrRef update_in_loop(Builder *b, const Atomic *atomic, tn_atomic_op op, IrRef x,
                            tn_ordering ordering) {
    uint32_t attempt = new_block(b), done = new_block(b);
    if (b->site.failed) return IR_NO_REF;
    terminate(b, IR_JUMP, 0, attempt, 0, 0);
    position_at(b, attempt);
    IrRef seen = emit_atomic(b, atomic, IR_ATOMIC_LOAD, TN_RELAXED, 0, 0);
    IrRef desired = to_cell(b, atomic, apply(b, atomic, op, from_cell(b, atomic, seen), x));
    IrRef old = emit_exchange(b, atomic, seen, desired, ordering, TN_RELAXED);
    terminate(b, IR_BRANCH, TN_HINT_LIKELY, emit_compare(b, IR_EQ, old, seen), done, attempt);
    position_at(b, done);
    return old;
}

void tn_atomic_store(tn_builder *builder, tn_place place, tn_value value, tn_ordering ordering) {
    Builder *b = ENTER(builder);
    Atomic atomic;
    IrRef x;
    if (!use_atomic(b, place, true, &atomic) || !use_operand(b, &atomic, value, &x) ||
        !check_ordering(b, ordering, TN_ACQUIRE, "a store"))
        return;
    if (atomic.type->size == DOUBLE_WORD)
        update_in_loop(b, &atomic, TN_ATOMIC_EXCHANGE, x, ordering);
    else
        emit_atomic(b, &atomic, IR_ATOMIC_STORE, ordering, to_cell(b, &atomic, x), 0);
}

static bool check_update(Builder *b, tn_atomic_op op, const Type *type) {
    if (!builder_check_choice(b, "operation", op, TN_ATOMIC_MAX)) return false;
    if (op == TN_ATOMIC_EXCHANGE || type->kind == TN_KIND_INT) return true;
    bool is_bitwise =
        op == TN_ATOMIC_AND || op == TN_ATOMIC_NAND || op == TN_ATOMIC_OR || op == TN_ATOMIC_XOR;
    return (type->kind == TN_KIND_FLOAT && !is_bitwise) ||
           builder_fail_kind(b, is_bitwise ? "an integer" : "an integer or a float", type);
}

/* A narrow integer's cell must stay normal, or a later exchange would not match it. */
static bool needs_loop(tn_atomic_op op, const Type *type) {
    if (type->size == DOUBLE_WORD) return true;
    if (type->kind == TN_KIND_FLOAT) return op != TN_ATOMIC_EXCHANGE;
    bool may_carry_out = op == TN_ATOMIC_ADD || op == TN_ATOMIC_SUB || op == TN_ATOMIC_NAND;
    return may_carry_out && scalar_is_odd(scalar_of(type));
}

tn_value tn_atomic_update(tn_builder *builder, tn_atomic_op op, tn_place place, tn_value operand,
                          tn_ordering ordering) {
    Builder *b = ENTER(builder);
    Atomic atomic;
    IrRef x;
    if (!use_atomic(b, place, true, &atomic) || !use_operand(b, &atomic, operand, &x) ||
        !check_update(b, op, atomic.type) ||
        !builder_check_choice(b, "ordering", ordering, TN_SEQUENTIAL))
        return no_value;
    bool compares = op == TN_ATOMIC_MIN || op == TN_ATOMIC_MAX;
    uint32_t sign = compares && atomic.type->is_signed ? IR_ATOMIC_SIGNED : 0;
    IrRef old = needs_loop(op, atomic.type) ? update_in_loop(b, &atomic, op, x, ordering)
                                            : emit_atomic(b, &atomic, IR_ATOMIC_UPDATE, ordering,
                                                          to_cell(b, &atomic, x), op | sign);
    return publish_scalar(b, atomic.type, from_cell(b, &atomic, old));
}

tn_value tn_atomic_compare_exchange(tn_builder *builder, tn_place place, tn_value expected,
                                    tn_value desired, tn_ordering on_success,
                                    tn_ordering on_failure, tn_value *exchanged) {
    Builder *b = ENTER(builder);
    Atomic atomic;
    IrRef from, to;
    if (exchanged) *exchanged = no_value;
    if (!use_atomic(b, place, true, &atomic) || !use_operand(b, &atomic, expected, &from) ||
        !use_operand(b, &atomic, desired, &to) ||
        !builder_check_choice(b, "ordering", on_success, TN_SEQUENTIAL) ||
        !check_ordering(b, on_failure, TN_RELEASE, "a failed exchange"))
        return no_value;
    from = to_cell(b, &atomic, from);
    IrRef old = emit_exchange(b, &atomic, from, to_cell(b, &atomic, to), on_success, on_failure);
    if (exchanged)
        *exchanged = publish_scalar(b, b->cx->bool_type, emit_compare(b, IR_EQ, old, from));
    return publish_scalar(b, atomic.type, from_cell(b, &atomic, old));
}

void tn_atomic_fence(tn_builder *builder, tn_ordering ordering) {
    Builder *b = ENTER(builder);
    if (!b || !builder_check_choice(b, "ordering", ordering, TN_SEQUENTIAL)) return;
    if (ordering != TN_RELAXED) emit_with(b, IR_FENCE, ordering, MACHINE_NONE, 0, 0, 0);
}
