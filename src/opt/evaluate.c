#include "opt/evaluate.h"

#include <math.h>

/* ---- Integers ---- */

static int128 exact_value(Machine type, bool is_signed, uint64_t bits) {
    return is_signed ? (int128)signed_value(type, bits) : (int128)bits;
}

bool overflows(NodeForm form, uint64_t a, uint64_t b) {
    uint128 x = (uint128)exact_value(form.type, form.flags, a);
    uint128 y = (uint128)exact_value(form.type, form.flags, b);
    uint128 exact = form.op == IR_ADD_OVERFLOW ? x + y : form.op == IR_SUB_OVERFLOW ? x - y : x * y;
    return exact != extend_bits(exact, type_bits(form.type), form.flags);
}

static bool divide(NodeForm form, uint64_t a, uint64_t b, uint64_t *result) {
    int64_t x = signed_value(form.type, a), y = signed_value(form.type, b);
    bool is_signed = form.op == IR_DIV_SIGNED || form.op == IR_REM_SIGNED;
    if (b == 0 || (is_signed && y == -1 && a == sign_bit(form.type))) return false;
    if (form.op == IR_DIV_SIGNED || form.op == IR_DIV_UNSIGNED)
        *result = is_signed ? (uint64_t)(x / y) : a / b;
    else
        *result = is_signed ? (uint64_t)(x % y) : a % b;
    return true;
}

static uint64_t rotated_left(uint64_t a, uint64_t count, uint32_t width) {
    count &= width - 1;
    return count ? a << count | a >> (width - count) : a;
}

static bool evaluate_bits(NodeForm form, uint64_t a, uint64_t b, uint64_t *result) {
    uint32_t width = type_bits(form.type);
    switch (form.op) {
    case IR_SHL: *result = a << (b & 63); return b < width;
    case IR_SHR_UNSIGNED: *result = a >> (b & 63); return b < width;
    case IR_SHR_SIGNED:
        *result = (uint64_t)(signed_value(form.type, a) >> (b & 63));
        return b < width;
    case IR_ROTATE_LEFT: *result = rotated_left(a, b, width); return true;
    case IR_ROTATE_RIGHT: *result = rotated_left(a, -b, width); return true;
    case IR_LEADING_ZEROS: *result = a ? width - 1 - floor_log2(a) : width; return true;
    case IR_TRAILING_ZEROS: *result = a ? (uint64_t)__builtin_ctzll(a) : width; return true;
    case IR_POPULATION: *result = (uint64_t)__builtin_popcountll(a); return true;
    case IR_BYTE_SWAP: *result = __builtin_bswap64(a) >> (64 - width); return true;
    default: return false;
    }
}

static bool compare_integers(IrPredicate predicate, Machine type, uint64_t a, uint64_t b) {
    Relation relation = predicate_relation(predicate);
    uint64_t bias = relation.is_signed ? sign_bit(type) : 0;
    return relation.outcomes & (a == b ? EQUAL : (a ^ bias) < (b ^ bias) ? BELOW : ABOVE);
}

static bool evaluate_integer(NodeForm form, Machine from, const uint64_t *operands,
                             uint64_t *result) {
    uint64_t a = operands[0], b = operands[1];
    switch (form.op) {
    case IR_ADD: *result = a + b; return true;
    case IR_SUB: *result = a - b; return true;
    case IR_MUL: *result = a * b; return true;
    case IR_AND: *result = a & b; return true;
    case IR_OR: *result = a | b; return true;
    case IR_XOR: *result = a ^ b; return true;
    case IR_DIV_UNSIGNED:
    case IR_DIV_SIGNED:
    case IR_REM_UNSIGNED:
    case IR_REM_SIGNED: return divide(form, a, b, result);
    case IR_ADD_OVERFLOW: *result = a + b; return !overflows(form, a, b);
    case IR_SUB_OVERFLOW: *result = a - b; return !overflows(form, a, b);
    case IR_MUL_OVERFLOW: *result = a * b; return !overflows(form, a, b);
    case IR_OVERFLOWED: *result = false; return true; /* or its operand would not be known */
    case OP_MULTIPLY_HIGH:
        *result = (uint64_t)((uint128)exact_value(from, form.flags, a) *
                                 (uint128)exact_value(from, form.flags, b) >>
                             64);
        return true;
    case IR_OFFSET: *result = a + ir_number(&form); return true;
    case IR_INDEX: *result = a + b * form.c; return true;
    case IR_COMPARE: *result = compare_integers(form.flags, from, a, b); return true;
    case IR_SIGN_EXTEND: *result = (uint64_t)signed_value(from, a); return true;
    case IR_TRUNCATE:
    case IR_ZERO_EXTEND:
    case IR_FREEZE: *result = a; return true;
    default: return evaluate_bits(form, a, b, result);
    }
}

/* ---- Floats. An f32's one operation gives the same if it is done on doubles and then rounded. A
 * host may flush tiny numbers to zero, and a NaN's bits are left open, so those are not touched. */

static bool read_float(Machine type, uint64_t bits, double *value) {
    float narrow;
    memcpy(&narrow, &(uint32_t){(uint32_t)bits}, sizeof narrow);
    memcpy(value, &bits, sizeof *value);
    bool is_usual = type == MACHINE_F32 ? isnormal(narrow) : isnormal(*value);
    if (type == MACHINE_F32) *value = narrow;
    return machine_is_in(type, MACHINE_SMALL_FLOATS) && (is_usual || !(bits & ~sign_bit(type)));
}

static bool write_float(Machine type, double value, bool may_be_zero, uint64_t *bits) {
    float narrow = (float)value;
    uint32_t narrow_bits;
    memcpy(&narrow_bits, &narrow, sizeof narrow_bits);
    memcpy(bits, &value, sizeof *bits);
    if (type == MACHINE_F32) *bits = narrow_bits;
    return read_float(type, *bits, &value) && (value != 0 || may_be_zero);
}

static bool compare_floats(IrPredicate predicate, double x, double y) {
    switch (predicate) {
    case IR_FLOAT_EQ: return x == y;
    case IR_FLOAT_NE: return x != y;
    case IR_FLOAT_LT: return x < y;
    case IR_FLOAT_LE: return x <= y;
    case IR_FLOAT_GT: return x > y;
    default: return x >= y;
    }
}

static bool to_integer(NodeForm form, double x, uint64_t *result) {
    double limit = 2.0 * (double)sign_bit(form.type);
    bool is_signed = form.op == IR_FLOAT_TO_SIGNED;
    if (!(is_signed ? fabs(x) < limit / 2 : x > -1 && x < limit)) return false;
    *result = is_signed ? (uint64_t)(int64_t)x : (uint64_t)x;
    return true;
}

static bool evaluate_float(NodeForm form, Machine from, const uint64_t *operands,
                           uint64_t *result) {
    double x, y = 0;
    if (!read_float(from, operands[0], &x) || (form.b && !read_float(from, operands[1], &y)))
        return false;
    bool has_zero = x == 0 || (form.b && y == 0);
    switch (form.op) {
    case IR_FLOAT_ADD: return write_float(form.type, x + y, x == -y, result);
    case IR_FLOAT_SUB: return write_float(form.type, x - y, x == y, result);
    case IR_FLOAT_MUL: return write_float(form.type, x * y, has_zero, result);
    case IR_FLOAT_DIV: return y != 0 && write_float(form.type, x / y, has_zero, result);
    case IR_FLOAT_SQRT: return x >= 0 && write_float(form.type, sqrt(x), has_zero, result);
    case IR_FLOAT_RESIZE: return write_float(form.type, x, has_zero, result);
    case IR_FLOAT_NEGATE: *result = operands[0] ^ sign_bit(from); return true;
    case IR_FLOAT_ABS: *result = operands[0] & ~sign_bit(from); return true;
    case IR_COMPARE: *result = compare_floats(form.flags, x, y); return true;
    case IR_FLOAT_TO_SIGNED:
    case IR_FLOAT_TO_UNSIGNED: return to_integer(form, x, result);
    default: return false;
    }
}

/* A larger integer would be rounded twice on its way to an f32. */
static bool to_float(NodeForm form, Machine from, uint64_t a, uint64_t *result) {
    int128 exact = exact_value(from, form.op == IR_SIGNED_TO_FLOAT, a), limit = (int128)1 << 53;
    return exact > -limit && exact < limit &&
           write_float(form.type, (double)(int64_t)exact, true, result);
}

bool evaluate_form(NodeForm form, Machine from, const uint64_t operands[3], uint64_t *result) {
    if (!is_short_scalar(form.type)) return false;
    bool is_known = true;
    if (form.op == IR_SELECT)
        *result = operands[operands[0] ? 1 : 2];
    else if (form.op == IR_BIT_CAST)
        *result = operands[0];
    else if (form.op == IR_SIGNED_TO_FLOAT || form.op == IR_UNSIGNED_TO_FLOAT)
        is_known = to_float(form, from, operands[0], result);
    else
        is_known =
            (is_word(from) ? evaluate_integer : evaluate_float)(form, from, operands, result);
    if (is_known) *result &= type_mask(form.type);
    return is_known;
}

uint32_t successor_for(const Graph *g, NodeForm terminator, uint64_t operand) {
    if (terminator.op == IR_BRANCH) return !operand;
    if (terminator.c == 0) return 0;
    const IrCase *found = &g->cases.items[terminator.b];
    for (uint32_t count = terminator.c; count > 1; count -= count / 2)
        if (found[count / 2].first <= operand) found += count / 2;
    return operand >= found->first && operand <= found->last ? found->block : 0;
}

/* ---- Trials ---- */

Trial trial_start(const Graph *g, Arena *arena) {
    uint64_t *numbers = arena_allocate(arena, g->nodes.count * sizeof(uint64_t));
    return (Trial){g, numbers, ARENA_ARRAY(arena, uint32_t, g->nodes.count), 1};
}

bool trial_run(Trial *t, Ref ref) {
    NodeForm form = form_at(t->g, ref);
    uint64_t operands[3] = {0}, result;
    uint32_t count = node_kinds[form.op].ref_count;
    t->rounds[ref] = 0;
    if (!op_is(form.op, NODE_IS_PURE) || count == 0) return false;
    for (uint32_t i = 0; i < count; i++)
        if (!trial_get(t, form.operands[i], &operands[i])) return false;
    if (!evaluate_form(form, type_at(t->g, form.a), operands, &result)) return false;
    trial_set(t, ref, result);
    return true;
}
