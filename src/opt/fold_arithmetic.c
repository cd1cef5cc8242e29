/* Rules for sums, products, quotients and addresses. */
#include "opt/simplifier.h"

static Ref promised(Simplifier *s, uint32_t op, uint32_t promises, Ref a, Ref b) {
    return make(s, flagged(form_of(op, type_at(s->g, a), a, b), promises));
}

static bool is_negation(const Graph *g, NodeForm form) {
    return form.op == IR_SUB && is_number(g, form.a, 0);
}

/* ---- Sums and differences ---- */

static Ref fold_add_number(Simplifier *s, NodeForm f, uint64_t number) {
    NodeForm x = form_at(s->g, f.a);
    uint64_t inner;
    if (number == 0) return f.a;
    if (x.op == IR_SUB && is_constant(s->g, x.a))
        return apply(s, IR_SUB, constant(s, f.type, number_at(s->g, x.a) + number), x.b);
    if (!is_with_number(s->g, x, IR_ADD, &inner)) return 0;
    uint32_t promises = f.flags & x.flags;
    if (may_wrap(s, IR_ADD, x.b, f.b, true)) promises &= ~(uint32_t)IR_NO_SIGNED_WRAP;
    return promised(s, IR_ADD, promises, x.a, constant(s, f.type, inner + number));
}

Ref fold_add(Simplifier *s, NodeForm f) {
    if (is_constant(s->g, f.b)) return fold_add_number(s, f, number_at(s->g, f.b));
    NodeForm x = form_at(s->g, f.a), y = form_at(s->g, f.b);
    if (f.a == f.b) return promised(s, IR_SHL, f.flags, f.a, constant(s, f.type, 1));
    if (x.op == IR_SUB && x.b == f.b) return x.a;
    if (y.op == IR_SUB && y.b == f.a) return y.a;
    if (is_negation(s->g, y)) return apply(s, IR_SUB, f.a, y.b);
    return is_negation(s->g, x) ? apply(s, IR_SUB, f.b, x.b) : 0;
}

/* A word as another and a constant. */
typedef struct Displaced {
    Ref base;
    uint64_t offset;
} Displaced;

static Displaced displaced(const Graph *g, Ref ref) {
    NodeForm form = form_at(g, ref);
    Displaced sum = {form.a, ir_number(&form)};
    return form.op == IR_OFFSET || is_with_number(g, form, IR_ADD, &sum.offset)
               ? sum
               : (Displaced){ref, 0};
}

static Ref fold_distance(Simplifier *s, Ref to, Ref from) {
    Displaced x = displaced(s->g, to), y = displaced(s->g, from);
    NodeForm step = form_at(s->g, x.base);
    if (x.base == y.base) return constant(s, MACHINE_I64, x.offset - y.offset);
    if (step.op != IR_INDEX || step.a != y.base) return 0;
    return apply_number(s, IR_ADD, apply_number(s, IR_MUL, step.b, step.c), x.offset - y.offset);
}

Ref fold_subtract(Simplifier *s, NodeForm f) {
    const Graph *g = s->g;
    if (is_constant(g, f.b)) {
        uint64_t number = number_at(g, f.b);
        uint32_t promises = number == sign_bit(f.type) ? 0 : f.flags & IR_NO_SIGNED_WRAP;
        return promised(s, IR_ADD, promises, f.a, constant(s, f.type, -number));
    }
    NodeForm x = form_at(g, f.a), y = form_at(g, f.b);
    Displaced left = displaced(g, f.a), right = displaced(g, f.b);
    if (left.base == right.base) return constant(s, f.type, left.offset - right.offset);
    if (x.op == IR_ADD && (x.a == f.b || x.b == f.b)) return x.a == f.b ? x.b : x.a;
    if (y.op == IR_SUB && y.a == f.a) return y.b;
    if (is_negation(g, y)) return apply(s, IR_ADD, f.a, y.b);
    if (is_constant(g, f.a) && right.offset)
        return apply(s, IR_SUB, constant(s, f.type, number_at(g, f.a) - right.offset), right.base);
    bool is_of_pointers = x.op == IR_BIT_CAST && y.op == IR_BIT_CAST &&
                          type_at(g, x.a) == MACHINE_POINTER && type_at(g, y.a) == MACHINE_POINTER;
    return is_of_pointers ? fold_distance(s, x.a, y.a) : 0;
}

/* ---- Products and quotients ---- */

Ref fold_multiply(Simplifier *s, NodeForm f) {
    if (!is_constant(s->g, f.b)) return 0;
    NodeForm x = form_at(s->g, f.a);
    uint64_t number = number_at(s->g, f.b), inner;
    if (number == 0) return f.b;
    if (number == type_mask(f.type)) return apply(s, IR_SUB, constant(s, f.type, 0), f.a);
    if (is_power_of_two(number))
        return promised(s, IR_SHL, number == sign_bit(f.type) ? 0 : f.flags, f.a,
                        constant(s, f.type, floor_log2(number)));
    if (is_with_number(s->g, x, IR_MUL, &inner))
        return apply_number(s, IR_MUL, x.a, number * inner);
    if (is_with_number(s->g, x, IR_DIV_SIGNED, &inner) && inner == number && x.flags & IR_EXACT)
        return x.a;
    return is_with_number(s->g, x, IR_SHL, &inner)
               ? apply_number(s, IR_MUL, x.a, number << (inner & 63))
               : 0;
}

static Ref fold_unsigned_division(Simplifier *s, NodeForm f) {
    bool is_quotient = f.op == IR_DIV_UNSIGNED;
    Range x = range_at(s, f.a), y = range_at(s, f.b);
    if (x.high < y.low) return is_quotient ? constant(s, f.type, 0) : f.a;
    if (y.low == y.high && is_power_of_two(y.low))
        return is_quotient ? promised(s, IR_SHR_UNSIGNED, f.flags, f.a,
                                      constant(s, f.type, floor_log2(y.low)))
                           : apply_number(s, IR_AND, f.a, y.low - 1);
    if (f.type != MACHINE_I64 || x.high > UINT32_MAX || y.high > UINT32_MAX) return 0;
    Ref dividend = resize(s, f.a, MACHINE_I32);
    return resize(s, apply(s, f.op, dividend, resize(s, f.b, MACHINE_I32)), f.type);
}

Ref fold_divide(Simplifier *s, NodeForm f) {
    bool is_quotient = f.op == IR_DIV_UNSIGNED || f.op == IR_DIV_SIGNED;
    NodeForm x = form_at(s->g, f.a);
    if (is_number(s->g, f.b, 1)) return is_quotient ? f.a : constant(s, f.type, 0);
    if (f.op == IR_DIV_UNSIGNED || f.op == IR_REM_UNSIGNED) return fold_unsigned_division(s, f);
    if (is_natural(s, f.a) && is_natural(s, f.b))
        return promised(s, is_quotient ? IR_DIV_UNSIGNED : IR_REM_UNSIGNED, f.flags, f.a, f.b);
    if (is_quotient && x.op == IR_MUL && x.b == f.b && x.flags & IR_NO_SIGNED_WRAP) return x.a;
    uint64_t number = number_at(s->g, f.b);
    bool is_shift = is_quotient && f.flags & IR_EXACT && is_constant(s->g, f.b) &&
                    is_power_of_two(number) && number != sign_bit(f.type);
    return is_shift
               ? promised(s, IR_SHR_SIGNED, IR_EXACT, f.a, constant(s, f.type, floor_log2(number)))
               : 0;
}

Ref fold_overflow(Simplifier *s, NodeForm f) {
    IrOp op = f.op == IR_ADD_OVERFLOW ? IR_ADD : f.op == IR_SUB_OVERFLOW ? IR_SUB : IR_MUL;
    bool is_safe = !may_wrap(s, op, f.a, f.b, f.flags) ||
                   (op == IR_SUB && !f.flags && !(possible_outcomes(s, f.a, f.b, false) & BELOW));
    if (is_safe)
        return promised(s, op, f.flags ? IR_NO_SIGNED_WRAP : IR_NO_UNSIGNED_WRAP, f.a, f.b);
    return 0;
}

/* ---- Addresses. Constants move outwards, where a load or a store takes them in. ---- */

Ref fold_offset(Simplifier *s, NodeForm f) {
    NodeForm x = form_at(s->g, f.a);
    if (ir_number(&f) == 0) return f.a;
    return x.op == IR_OFFSET ? make(s, offset_form(x.a, ir_number(&x) + ir_number(&f))) : 0;
}

static Ref indexed(Simplifier *s, Ref base, Ref index, uint32_t scale, uint64_t offset) {
    Ref address = make(s, with_c(form_of(IR_INDEX, MACHINE_POINTER, base, index), scale));
    return make(s, offset_form(address, offset));
}

/* An index that is a narrower sum with a constant, if extending it hides no wrap. */
static Ref fold_extended_index(Simplifier *s, NodeForm f, NodeForm extension) {
    NodeForm sum = form_at(s->g, extension.a);
    uint64_t number;
    if (!is_with_number(s->g, sum, IR_ADD, &number)) return 0;
    bool is_signed = extension.op == IR_SIGN_EXTEND || !(sum.flags & IR_NO_UNSIGNED_WRAP);
    if (is_signed && !(sum.flags & IR_NO_SIGNED_WRAP)) return 0;
    if (is_signed && extension.op == IR_ZERO_EXTEND && !is_natural(s, extension.a)) return 0;
    if (is_signed) number = (uint64_t)signed_value(sum.type, number);
    Ref index = convert(s, is_signed ? IR_SIGN_EXTEND : IR_ZERO_EXTEND, sum.a, MACHINE_I64);
    return indexed(s, f.a, index, f.c, number * f.c);
}

Ref fold_index(Simplifier *s, NodeForm f) {
    enum { LARGEST_SCALE = 8 };
    NodeForm base = form_at(s->g, f.a), index = form_at(s->g, f.b);
    uint64_t number;
    if (index.op == IR_CONSTANT || f.c == 0)
        return make(s, offset_form(f.a, ir_number(&index) * f.c));
    if (base.op == IR_OFFSET) return indexed(s, base.a, f.b, f.c, ir_number(&base));
    if (is_with_number(s->g, index, IR_ADD, &number))
        return indexed(s, f.a, index.a, f.c, number * f.c);
    if (is_with_number(s->g, index, IR_SHL, &number) && number <= 3 &&
        (uint64_t)f.c << number <= LARGEST_SCALE)
        return indexed(s, f.a, index.a, f.c << number, 0);
    bool is_exact_quotient =
        index.flags & IR_EXACT &&
        ((is_with_number(s->g, index, IR_SHR_SIGNED, &number) && number < 32 &&
          f.c == 1U << number) ||
         (is_with_number(s->g, index, IR_DIV_SIGNED, &number) && number == f.c));
    if (is_exact_quotient) return indexed(s, f.a, index.a, 1, 0);
    return index.op == IR_SIGN_EXTEND || index.op == IR_ZERO_EXTEND
               ? fold_extended_index(s, f, index)
               : 0;
}
