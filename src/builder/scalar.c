#include "builder/scalar.h"

#include "builder/value.h"

IrRef scalar_normalize_odd(Builder *b, Scalar scalar, IrRef x) {
    uint128 known;
    if (constant_bits(b, x, &known))
        return emit_constant(b, scalar.machine, extend_bits(known, scalar.bits, scalar.is_signed));
    if (!scalar.is_signed) return emit_immediate(b, IR_AND, x, low_bits(scalar.bits));
    uint32_t spare = machine_integer_bits(scalar.machine) - scalar.bits;
    return emit_immediate(b, IR_SHR_SIGNED, emit_immediate(b, IR_SHL, x, spare), spare);
}

bool uniform_bits(const Builder *b, IrRef ref, uint128 *bits) {
    const IrInstruction *in = instruction_of(b, ref);
    return constant_bits(b, in->op == IR_SPLAT ? in->a : ref, bits);
}

IrRef scalar_resize(Builder *b, IrRef x, Machine to, bool is_signed) {
    Machine from = machine_of(b, x);
    if (UNLIKELY(machine_lanes(from))) to = machine_like(from, machine_lane(to));
    if (from == to) return x;
    is_signed &= machine_lane(from) != MACHINE_BOOL;
    uint128 known;
    if (uniform_bits(b, x, &known))
        return emit_constant(
            b, to, is_signed ? extend_bits(known, machine_integer_bits(from), true) : known);
    IrOp widen = is_signed ? IR_SIGN_EXTEND : IR_ZERO_EXTEND;
    return emit_unary(b, machine_is_narrower(to, from) ? IR_TRUNCATE : widen, to, x);
}

/* No instruction moves a long double or a vector to an integer, or back. */
static IrRef reinterpret_in_memory(Builder *b, IrRef x, Machine to) {
    enum { WIDEST = sizeof(uint128) };
    Address slot = new_slot(b, WIDEST, WIDEST);
    emit_store(b, slot, x, PLACE_FRESH);
    return emit_load(b, to, slot, 0);
}

static Machine integer_holding(const Builder *b, Machine type) {
    return machine_integer(8 * machine_size(type, b->cx->target->facts.pointer_size));
}

static bool has_bit_cast(Machine type) {
    return machine_is_in(type, MACHINE_BIT(POINTER) | MACHINE_BIT(F16) | MACHINE_SMALL_FLOATS);
}

IrRef scalar_to_bits(Builder *b, IrRef x) {
    Machine from = machine_of(b, x), to = integer_holding(b, from);
    if (from == MACHINE_NONE || machine_is_integer_or_bool(from))
        return scalar_resize(b, x, to, false);
    return has_bit_cast(from) ? emit_unary(b, IR_BIT_CAST, to, x) : reinterpret_in_memory(b, x, to);
}

IrRef scalar_from_bits(Builder *b, Scalar scalar, IrRef bits) {
    Machine to = scalar.machine;
    bits = scalar_resize(b, bits, integer_holding(b, to), false);
    if (machine_is_integer(to)) return scalar_normalize(b, scalar, bits);
    if (to == MACHINE_BOOL)
        return emit_compare_immediate(b, IR_NE, emit_immediate(b, IR_AND, bits, 1), 0);
    return has_bit_cast(to) ? emit_unary(b, IR_BIT_CAST, to, bits)
                            : reinterpret_in_memory(b, bits, to);
}

IrRef scalar_extract(Builder *b, const Type *type, IrRef host, uint32_t offset, uint32_t width) {
    if (offset > 0) host = emit_immediate(b, IR_SHR_UNSIGNED, host, offset);
    return scalar_from_bits(b, (Scalar){type->machine, width, type->is_signed}, host);
}

IrRef scalar_deposit(Builder *b, IrRef x, Machine host, uint32_t offset, uint32_t width) {
    x = scalar_resize(b, scalar_to_bits(b, x), host, false);
    x = scalar_normalize(b, (Scalar){host, width, false}, x);
    uint128 known;
    if (constant_bits(b, x, &known)) return emit_constant(b, host, known << offset);
    return offset > 0 ? emit_immediate(b, IR_SHL, x, offset) : x;
}

IrRef scalar_float(Builder *b, Machine type, double number) {
    return emit_constant(b, type, constant_float_bits(number, machine_bits(type)));
}
