/* Rules for conversions, and for floats and halves. */
#include "opt/simplifier.h"

/* ---- Integers ---- */

static bool is_cheap_to_narrow(const Graph *g, Ref ref, Machine to) {
    NodeForm form = form_at(g, ref);
    bool extends = form.op == IR_ZERO_EXTEND || form.op == IR_SIGN_EXTEND;
    return form.op == IR_CONSTANT || (extends && type_at(g, form.a) == to);
}

Ref fold_truncate(Simplifier *s, NodeForm f) {
    NodeForm x = form_at(s->g, f.a);
    if (x.op == IR_ZERO_EXTEND || x.op == IR_SIGN_EXTEND || x.op == IR_TRUNCATE)
        return convert(s, type_bits(type_at(s->g, x.a)) > type_bits(f.type) ? IR_TRUNCATE : x.op,
                       x.a, f.type);
    bool ignores_upper_bits = x.op == IR_ADD || x.op == IR_SUB || x.op == IR_MUL ||
                              x.op == IR_AND || x.op == IR_OR || x.op == IR_XOR;
    Ref simpler = under_mask(s, f.a, type_mask(f.type));
    if (simpler != f.a) return resize(s, simpler, f.type);
    if (!ignores_upper_bits || !has_one_use(s->g, f.a) || !is_cheap_to_narrow(s->g, x.a, f.type))
        return 0;
    Ref left = resize(s, x.a, f.type);
    return apply(s, x.op, left, resize(s, x.b, f.type));
}

Ref fold_extend(Simplifier *s, NodeForm f) {
    NodeForm x = form_at(s->g, f.a);
    if (x.op == IR_ZERO_EXTEND || x.op == f.op) return convert(s, x.op, x.a, f.type);
    bool undoes_truncation = x.op == IR_TRUNCATE && is_word(type_at(s->g, x.a));
    if (f.op == IR_ZERO_EXTEND)
        return undoes_truncation
                   ? apply_number(s, IR_AND, resize(s, x.a, f.type), type_mask(x.type))
                   : 0;
    if (is_natural(s, f.a)) return resize(s, f.a, f.type);
    if (!undoes_truncation || type_at(s->g, x.a) != f.type) return 0;
    Range wide = range_at(s, x.a);
    int64_t limit = (int64_t)sign_bit(x.type);
    return wide.least >= -limit && wide.most < limit ? x.a : 0;
}

Ref part_of(Simplifier *s, Ref value, uint32_t offset, Machine type) {
    Machine from = type_at(s->g, value), piece = machine_integer(8 * type_size(type));
    if (from == type && offset == 0) return value;
    value = convert(s, from == MACHINE_BOOL ? IR_ZERO_EXTEND : IR_BIT_CAST, value,
                    machine_integer(8 * type_size(from)));
    value = resize(s, apply_number(s, IR_SHR_UNSIGNED, value, 8 * offset), piece);
    if (type != MACHINE_BOOL) return convert(s, IR_BIT_CAST, value, type);
    return make(s, compare_form(IR_NE, value, constant(s, piece, 0)));
}

/* ---- Floats ---- */

/* The exponent of a float that is a normal power of two, whose inverse is one too; or zero. */
static uint64_t exact_exponent(Machine type, uint64_t bits, uint64_t *bias, uint32_t *shift) {
    *shift = type == MACHINE_F32 ? 23 : 52;
    *bias = (sign_bit(type) >> *shift >> 1) - 1;
    uint64_t exponent = bits >> *shift;
    return exponent << *shift == bits && exponent < 2 * *bias ? exponent : 0;
}

static Ref fold_scaling(Simplifier *s, NodeForm f) {
    uint64_t bias;
    uint32_t shift;
    if (!is_constant(s->g, f.b)) return 0;
    uint64_t exponent = exact_exponent(f.type, number_at(s->g, f.b), &bias, &shift);
    if (exponent == bias) return f.a;
    if (f.op == IR_FLOAT_MUL) return exponent == bias + 1 ? apply(s, IR_FLOAT_ADD, f.a, f.a) : 0;
    return exponent ? apply_number(s, IR_FLOAT_MUL, f.a, (2 * bias - exponent) << shift) : 0;
}

/* The f32 that an f64 is exactly, or zero. */
static Ref as_narrow_float(Simplifier *s, Ref ref) {
    NodeForm form = form_at(s->g, ref);
    if (form.op == IR_FLOAT_RESIZE) return type_at(s->g, form.a) == MACHINE_F32 ? form.a : 0;
    if (form.op != IR_CONSTANT) return 0;
    Ref narrow = convert(s, IR_FLOAT_RESIZE, ref, MACHINE_F32);
    return is_constant(s->g, narrow) && convert(s, IR_FLOAT_RESIZE, narrow, MACHINE_F64) == ref
               ? narrow
               : 0;
}

/* One operation on f32s rounds the same, whether or not it goes through an f64. */
static Ref fold_narrowed(Simplifier *s, NodeForm wide, Machine result) {
    if (type_at(s->g, wide.a) != MACHINE_F64) return 0;
    bool has_two = wide.b;
    wide.a = as_narrow_float(s, wide.a);
    if (wide.a && has_two) wide.b = as_narrow_float(s, wide.b);
    wide.type = result;
    return wide.a && (wide.b || !has_two) ? make(s, wide) : 0;
}

static Ref fold_resize(Simplifier *s, NodeForm f) {
    NodeForm x = form_at(s->g, f.a);
    if (f.type != MACHINE_F32 || x.type == MACHINE_F16) return 0;
    if (x.op == IR_FLOAT_RESIZE && type_at(s->g, x.a) == f.type) return x.a;
    bool is_basic =
        x.op < IR_OP_COUNT && ir_operations[x.op].family == FAMILY_FLOAT && x.op != IR_MATH;
    return is_basic ? fold_narrowed(s, x, f.type) : 0;
}

/* An f64 holds any i32, and is quick to make. */
static Ref fold_to_float(Simplifier *s, NodeForm f) {
    NodeForm x = form_at(s->g, f.a);
    if (machine_lanes(f.type)) return 0;
    if (f.type == MACHINE_F80 && type_size(x.type) <= 4)
        return convert(s, IR_FLOAT_RESIZE, convert(s, f.op, f.a, MACHINE_F64), f.type);
    bool is_short = x.op == IR_ZERO_EXTEND &&
                    machine_is_in(type_at(s->g, x.a), MACHINE_BIT(I8) | MACHINE_BIT(I16));
    return is_short && machine_is_in(f.type, MACHINE_SMALL_FLOATS)
               ? convert(s, IR_UNSIGNED_TO_FLOAT, x.a, f.type)
               : 0;
}

static Ref fold_float(Simplifier *s, NodeForm f) {
    NodeForm x = form_at(s->g, f.a);
    switch (f.op) {
    case IR_FLOAT_MUL:
    case IR_FLOAT_DIV: return fold_scaling(s, f);
    case IR_FLOAT_SUB: return is_number(s->g, f.b, 0) ? f.a : 0;
    case IR_FLOAT_NEGATE: return x.op == IR_FLOAT_NEGATE ? x.a : 0;
    case IR_FLOAT_RESIZE: return fold_resize(s, f);
    default: return 0;
    }
}

/* ---- Halves ---- */

static Ref fold_half(Simplifier *s, NodeForm f) {
    NodeForm x = form_at(s->g, f.a);
    if (x.op == OP_PAIR) return x.operands[f.b];
    if (x.op == OP_UNDEFINED) return graph_undefined(s->g, f.type);
    return x.op == IR_WIDE ? constant(s, f.type, (uint64_t)(s->g->wides.items[x.a] >> 64 * f.b))
                           : 0;
}

Ref fold_other(Simplifier *s, NodeForm f) {
    NodeForm x = form_at(s->g, f.a), y = form_at(s->g, node_kinds[f.op].ref_count > 1 ? f.b : 0);
    switch (f.op) {
    case IR_BIT_CAST: return x.op == f.op && type_at(s->g, x.a) == f.type ? x.a : 0;
    case IR_FREEZE: return x.op == IR_CONSTANT ? f.a : 0;
    case IR_SELECT: return machine_lanes(f.type) ? 0 : fold_select(s, f);
    case IR_COMPARE: return x.op == IR_FLOAT_RESIZE ? fold_narrowed(s, f, f.type) : 0;
    case IR_EXTRACT:
    case OP_REINTERPRET: return fold_lanes(s, f);
    case IR_SIGNED_TO_FLOAT:
    case IR_UNSIGNED_TO_FLOAT: return fold_to_float(s, f);
    case OP_HALF: return fold_half(s, f);
    case OP_PAIR: return x.op == OP_HALF && y.op == OP_HALF && x.a == y.a && x.b < y.b ? x.a : 0;
    case OP_MULTIPLY_HIGH: return is_number(s->g, f.b, 0) ? f.b : 0;
    default:
        return machine_lanes(f.type)                         ? fold_lanes(s, f)
               : machine_is_in(f.type, MACHINE_SMALL_FLOATS) ? fold_float(s, f)
                                                             : 0;
    }
}
