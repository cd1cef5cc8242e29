/* Casts that keep a value's meaning, and those that keep its bits. */
#include "builder/arithmetic.h"

static const tn_value no_value;

typedef struct Cast {
    const Type *from, *to; /* of a lane */
} Cast;

/* ---- To integers ---- */

static IrRef clamp(Arithmetic *a, IrRef is_below, IrRef is_above, IrRef x) {
    Builder *b = a->b;
    Scalar to = a->scalar;
    if (is_below) x = emit_select(b, is_below, emit_constant(b, to.machine, scalar_lowest(to)), x);
    if (is_above) x = emit_select(b, is_above, emit_constant(b, to.machine, scalar_highest(to)), x);
    return x;
}

/* Before the lanes are narrowed, which is the shape that a machine's packing instructions have. */
static IrRef saturate_lanes(Arithmetic *a, Scalar from, IrRef x) {
    Builder *b = a->b;
    Scalar to = a->scalar;
    if ((int128)scalar_lowest(from) < (int128)scalar_lowest(to))
        x = emit_immediate(b, IR_MAX_SIGNED, x, scalar_lowest(to));
    if (scalar_highest(from) > scalar_highest(to))
        x = emit_immediate(b, integer_operation(TN_MIN, from.is_signed), x, scalar_highest(to));
    return scalar_resize(b, x, to.machine, from.is_signed);
}

static IrRef integer_to_integer(Arithmetic *a, Scalar from, IrRef x) {
    Builder *b = a->b;
    Scalar to = a->scalar;
    if (a->mode == TN_SATURATING && machine_lanes(to.machine)) return saturate_lanes(a, from, x);
    bool may_be_below = (int128)scalar_lowest(from) < (int128)scalar_lowest(to);
    bool may_be_above = scalar_highest(from) > scalar_highest(to);
    IrRef resized = scalar_resize(b, x, to.machine, from.is_signed);
    if (a->mode == TN_UNCHECKED || (!may_be_below && !may_be_above)) return resized;
    if (a->mode == TN_WRAPPING) return scalar_normalize(b, to, resized);

    IrPredicate greater = from.is_signed ? IR_SIGNED_GT : IR_UNSIGNED_GT;
    IrRef is_below = IR_NO_REF, is_above = IR_NO_REF;
    if (may_be_below) is_below = emit_compare_immediate(b, IR_SIGNED_LT, x, scalar_lowest(to));
    if (may_be_above) is_above = emit_compare_immediate(b, greater, x, scalar_highest(to));
    if (a->mode == TN_SATURATING) return clamp(a, is_below, is_above, resized);
    report_fault(a, either(b, is_below, is_above), "integer does not fit in destination type",
                 &(PanicDetail){"{}", {shown_number(from, x)}});
    return a->mode == TN_CHECKED ? resized : scalar_normalize(b, to, resized);
}

/* Infinite when it is too large for a float, which then compares as it should. */
static IrRef power_of_two(Builder *b, Machine type, uint32_t exponent) {
    double power = 1;
    while (exponent-- > 0) power *= 2;
    return scalar_float(b, type, power);
}

static IrRef float_to_integer(Arithmetic *a, Scalar source, IrRef x) {
    Builder *b = a->b;
    Shown shown = shown_number(source, x);
    if (source.machine == MACHINE_F16) x = resize_real(b, x, MACHINE_F32);
    Machine from = machine_of(b, x);
    Scalar to = a->scalar;
    IrRef whole = emit_float_to_integer(b, to.machine, x, to.is_signed);
    if (a->mode == TN_UNCHECKED) return whole;

    /* The lowest integer less one may be no float, but the distance to it is exact when it is near.
     */
    IrRef bound = power_of_two(b, from, to.bits - to.is_signed);
    IrRef above_lowest = to.is_signed ? emit_real(b, IR_FLOAT_ADD, from, x, bound) : x;
    IrRef is_below = emit_compare(b, IR_FLOAT_LE, above_lowest, scalar_float(b, from, -1));
    IrRef is_above = emit_compare(b, IR_FLOAT_GE, x, bound);
    IrRef is_nan = emit_compare(b, IR_FLOAT_NE, x, x);
    if (a->mode == TN_CHECKED || a->mode == MODE_FLAGGED)
        report_fault(a, either(b, is_nan, either(b, is_below, is_above)),
                     "integer part of floating point value out of bounds",
                     &(PanicDetail){"{}", {shown}});
    if (a->mode == TN_CHECKED) return whole;
    return clamp(a, is_below, is_above,
                 emit_select(b, is_nan, emit_constant(b, to.machine, 0), whole));
}

/* ---- To enums ---- */

/* Enumerators that count up by one are tested together. */
static IrRef is_no_enumerator(Builder *b, const Type *type, IrRef x) {
    IrRef is_outside = emit_constant(b, MACHINE_BOOL, true);
    for (uint32_t first = 0, last = 0; first < type->field_count; first = ++last) {
        while (last + 1 < type->field_count &&
               type->fields[last + 1].value == type->fields[last].value + 1)
            last++;
        IrRef distance = emit_immediate(b, IR_SUB, x, type->fields[first].value);
        IrRef is_past = emit_compare_immediate(b, IR_UNSIGNED_GT, distance, last - first);
        is_outside =
            first == 0 ? is_past : emit_binary(b, IR_AND, MACHINE_BOOL, is_outside, is_past);
    }
    return is_outside;
}

/* An exhaustive enum has no wrapped or nearest value, so those modes panic too. A flagged fault
 * gives the first enumerator. */
static IrRef integer_to_enum(Arithmetic *a, const Cast *cast, IrRef x) {
    Builder *b = a->b;
    x = integer_to_integer(a, scalar_of(cast->from), x);
    if (!cast->to->is_exhaustive || a->mode == TN_UNCHECKED) return x;
    IrRef is_invalid = is_no_enumerator(b, cast->to, x);
    report_fault(a, is_invalid, "invalid enum value",
                 &(PanicDetail){"{}", {shown_number(a->scalar, x)}});
    if (a->mode != MODE_FLAGGED || cast->to->field_count == 0) return x;
    return emit_select(b, is_invalid,
                       emit_constant(b, a->scalar.machine, cast->to->fields[0].value), x);
}

/* ---- Casts of meaning ---- */

static IrRef cast_lane(Arithmetic *a, const void *details, const IrRef *operands) {
    const Cast *cast = details;
    Builder *b = a->b;
    Scalar from = scalar_of(cast->from), to = a->scalar;
    IrRef x = operands[0];
    if (cast->from == cast->to) return x;
    if (cast->to->kind == TN_KIND_ENUM) return integer_to_enum(a, cast, x);
    if (cast->from->kind == TN_KIND_BOOL)
        return integer_to_integer(a, (Scalar){MACHINE_I8, 1, false},
                                  scalar_resize(b, x, MACHINE_I8, false));
    if (cast->to->kind == TN_KIND_INT)
        return machine_is_float(from.machine) ? float_to_integer(a, from, x)
                                              : integer_to_integer(a, from, x);
    return machine_is_float(from.machine) ? resize_real(b, x, machine_lane(to.machine))
                                          : emit_integer_to_float(b, to.machine, x, from.is_signed);
}

static bool can_cast(const Type *from, const Type *to) {
    bool is_number = from->kind == TN_KIND_INT || from->kind == TN_KIND_FLOAT;
    switch (to->kind) {
    case TN_KIND_INT: return is_number || from->kind == TN_KIND_BOOL || from->kind == TN_KIND_ENUM;
    case TN_KIND_FLOAT: return is_number;
    case TN_KIND_ENUM: return from == to || from->kind == TN_KIND_INT;
    default: return to->kind == TN_KIND_BOOL && from == to;
    }
}

static tn_value cast(Arithmetic *a, Type *type, tn_value x) {
    Builder *b = a->b;
    Value operand;
    if (!type || !use_value(b, x, &operand)) return no_value;
    Cast details = {lane_type(operand.type), lane_type(type)};
    if (!can_cast(details.from, details.to) || !same_shape(operand.type, type)) {
        context_fail_types(b->cx, type, operand.type, "cannot cast %s to %s",
                           name_of(b, operand.type), name_of(b, type));
        return no_value;
    }
    if (type->kind == TN_KIND_VECTOR && type->length == 0) return publish(b, empty_value(b, type));
    a->scalar = scalar_of(type);
    return publish_lanes(b, type, all_lanes(a, cast_lane, &details, &operand.ref, 1));
}

tn_value tn_cast(tn_builder *builder, tn_mode mode, tn_type type, tn_value x) {
    Builder *b = ENTER(builder);
    if (!b || !builder_check_choice(b, "mode", mode, TN_SATURATING)) return no_value;
    return cast(&(Arithmetic){.b = b, .mode = mode}, use_type(b, type), x);
}

tn_value tn_cast_flagged(tn_builder *builder, tn_type type, tn_value x, tn_value *fault) {
    Arithmetic a = {.b = ENTER(builder), .mode = MODE_FLAGGED};
    Type *to = a.b ? use_type(a.b, type) : NULL;
    tn_value result = cast(&a, to, x);
    if (fault) *fault = result.owner ? publish_faults(&a, to) : no_value;
    return result;
}

/* ---- Casts of bits ---- */

static bool is_plain_scalar(const Type *type) {
    return type->form == FORM_SCALAR && type->kind != TN_KIND_VECTOR;
}

/* Its lanes lie closer together in its bits than in its bytes. */
static bool has_narrow_lanes(const Type *type) {
    return type->kind == TN_KIND_VECTOR && type->child->bits < 8 * type->child->size;
}

static uint64_t bit_size(const Type *type) {
    return type->kind == TN_KIND_VECTOR ? type->length * type->child->bits : type_bit_size(type);
}

/* As in memory, the first lane is the lowest on a little-endian target and the highest otherwise.
 */
static uint32_t lane_offset(const Builder *b, const Type *vector, uint32_t lane) {
    return vector->child->bits *
           (b->cx->target->facts.big_endian ? vector->length - 1 - lane : lane);
}

static IrRef bits_of(Builder *b, const Value *value, uint32_t count) {
    const Type *type = value->type;
    if (is_plain_scalar(type)) return scalar_to_bits(b, value->ref);
    if (!has_narrow_lanes(type)) return load_bytes(b, value_source(b, value).address, count / 8, 0);
    Machine whole = machine_integer(count);
    IrRef bits = emit_constant(b, whole, 0);
    for (uint32_t i = 0; i < type->length; i++) {
        IrRef lane = emit_binary(b, IR_EXTRACT, type->child->machine, value->ref, i);
        lane = scalar_deposit(b, lane, whole, lane_offset(b, type, i), type->child->bits);
        bits = emit_binary(b, IR_OR, whole, bits, lane);
    }
    return bits;
}

static Value value_from_bits(Builder *b, Type *type, IrRef bits, uint32_t count) {
    if (is_plain_scalar(type))
        return scalar_value(type, scalar_from_bits(b, scalar_of(type), bits));
    Place place = fresh_place(b, type);
    if (!has_narrow_lanes(type)) store_bytes(b, place.address, bits, count / 8, place.flags);
    for (uint32_t i = 0; has_narrow_lanes(type) && i < type->length; i++) {
        IrRef lane =
            scalar_extract(b, type->child, bits, lane_offset(b, type, i), type->child->bits);
        emit_store(b, address_at(b, place.address, i * type->child->size), lane, place.flags);
    }
    return finish_fresh(b, &place);
}

/* A vector's padding may make it larger than what it is cast from. A collector goes by the type of
 * a slot, so two types share none if either has roots. */
static Value reinterpret(Builder *b, Type *type, const Value *value) {
    Place source = {value->type, .flags = PLACE_FRESH};
    if (type->has_roots && type->form == FORM_MEMORY) {
        source.address = slot_for(b, type, value->type->alignment);
        store_value(b, &source, value);
    } else if (type->size > value->type->size || value->type->has_roots) {
        source.address = new_slot(b, type->size, max_u64(type->alignment, value->type->alignment));
        store_value(b, &source, value);
    } else {
        source.address = value_frozen(b, value, 1);
    }
    source.type = type;
    return finish_fresh(b, &source);
}

static Value bit_cast(Builder *b, Type *type, const Value *value, uint64_t count) {
    const Type *from = value->type;
    if (count == 0) return empty_value(b, type);
    bool is_same_register = from->form == FORM_SCALAR && from->machine == type->machine &&
                            !scalar_is_odd(scalar_of(type));
    if (is_same_register || (from->form == FORM_PAIR && type->form == FORM_PAIR)) {
        bool is_new_root = type->has_roots && !from->has_roots;
        IrRef ref =
            is_new_root ? emit_unary(b, IR_FREEZE, MACHINE_POINTER, value->ref) : value->ref;
        return (Value){type, .ref = ref, .length = value->length};
    }
    bool is_bitwise = is_plain_scalar(from) || is_plain_scalar(type) || has_narrow_lanes(from) ||
                      has_narrow_lanes(type);
    if (!is_bitwise) return reinterpret(b, type, value);
    if (count <= 8 * sizeof(uint128))
        return value_from_bits(b, type, bits_of(b, value, count), count);
    builder_fail(b, TN_ERROR_LIMIT, "a vector of narrow lanes can be cast only up to 128 bits");
    return *value;
}

tn_value tn_bit_cast(tn_builder *builder, tn_type type, tn_value x) {
    Builder *b = ENTER(builder);
    Type *to = b ? use_type(b, type) : NULL;
    Value operand;
    if (!to || !use_value(b, x, &operand)) return no_value;
    if (to == operand.type) return x;
    if (!type_check_static(b->cx, to) || !type_check_static(b->cx, operand.type)) return no_value;
    uint64_t count = bit_size(to);
    if (count == bit_size(operand.type)) return publish(b, bit_cast(b, to, &operand, count));
    context_fail_types(b->cx, to, operand.type, "%s and %s differ in their number of bits",
                       name_of(b, operand.type), name_of(b, to));
    return no_value;
}

/* The IR freezes at most 64 bits at a time. */
static IrRef freeze_bits(Builder *b, IrRef bits) {
    if (machine_of(b, bits) != MACHINE_I128)
        return emit_unary(b, IR_FREEZE, machine_of(b, bits), bits);
    IrRef halves[] = {bits, emit_immediate(b, IR_SHR_UNSIGNED, bits, 64)};
    for (size_t i = 0; i < COUNT_OF(halves); i++) {
        halves[i] = freeze_bits(b, scalar_resize(b, halves[i], MACHINE_I64, false));
        halves[i] = scalar_resize(b, halves[i], MACHINE_I128, false);
    }
    return emit_binary(b, IR_OR, MACHINE_I128, halves[0], emit_immediate(b, IR_SHL, halves[1], 64));
}

tn_value tn_freeze(tn_builder *builder, tn_value x) {
    Builder *b = ENTER(builder);
    Value operand;
    if (!b || !use_value(b, x, &operand)) return no_value;
    Type *type = operand.type;
    if (type_is_address(type))
        return publish_scalar(b, type, emit_unary(b, IR_FREEZE, MACHINE_POINTER, operand.ref));
    if (type->kind != TN_KIND_BOOL && type->kind != TN_KIND_INT && type->kind != TN_KIND_FLOAT) {
        builder_fail_kind(b, "a bool, an integer, a float or a pointer", type);
        return no_value;
    }
    if (type->form == FORM_EMPTY) return x;
    IrRef bits = freeze_bits(b, scalar_to_bits(b, operand.ref));
    return publish_scalar(b, type, scalar_from_bits(b, scalar_of(type), bits));
}
