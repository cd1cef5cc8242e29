/* Logic, shifts and counts of bits, on integers of up to 64 bits. */
#include "backend/a64/mir/select.h"

/* ---- Fields ---- */

/* The lowest `width` bits of a node, extended. */
typedef struct LowBits {
    Ref source;
    uint32_t width;
    bool is_signed;
} LowBits;

/* Of a mask of low bits, or zero. */
static uint32_t width_of_mask(uint64_t mask) {
    return mask && is_power_of_two(mask + 1) ? floor_log2(mask + 1) : 0;
}

/* Any integer is its own bits, extended in whichever way its user likes. */
static LowBits low_bits_of(const Selection *s, Ref ref, bool is_signed) {
    NodeForm f = form_at(s->g, ref);
    Widening w = a64_widening(s, ref);
    uint32_t width =
        f.op == IR_AND && is_constant(s->g, f.b) ? width_of_mask(number_at(s->g, f.b)) : 8 * w.size;
    if (width && width < type_bits(f.type) && is_spare(s, ref))
        return (LowBits){f.a, width, w.is_signed};
    return (LowBits){ref, type_bits(f.type), is_signed};
}

static uint32_t taking_field(BitField op, uint32_t size, uint32_t lowest, uint32_t width) {
    return WORD_OF(a64_bit_field, op, size, X0, X0, lowest, lowest + width - 1);
}

static uint32_t placing_field(BitField op, uint32_t size, uint32_t lowest, uint32_t width) {
    return WORD_OF(a64_bit_field, op, size, X0, X0, -lowest & (8 * size - 1), width - 1);
}

static void add_unary(Selection *s, Ref ref, uint32_t word, Ref operand) {
    ValueId result = value_of(s, ref);
    a64_add_word(s, word, result, value_of(s, operand), 0);
}

/* ---- Logic ---- */

/* A mask of what has been shifted, perhaps before it was truncated. */
static bool try_masking_field(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    Ref shift = can_fold(s, f.a, IR_TRUNCATE) ? node_at(s->g, f.a)->a : f.a;
    NodeForm x = form_at(s->g, shift);
    uint64_t mask = number_at(s->g, f.b);
    uint32_t count, size = working_size(x.type), width = width_of_mask(mask);
    if (!is_word(x.type) || !is_spare(s, shift)) return false;
    if (width && is_constant_shift(s->g, x, IR_SHR_UNSIGNED, &count)) {
        width = (uint32_t)min_u64(width, type_bits(x.type) - count);
        add_unary(s, ref, taking_field(UBFM, size, count, width), x.a);
        return true;
    }
    if (!is_constant_shift(s->g, x, IR_SHL, &count) || !width_of_mask(mask >> count)) return false;
    add_unary(s, ref, placing_field(UBFM, size, count, width_of_mask(mask >> count)), x.a);
    return true;
}

static bool try_with_number(Selection *s, Ref ref, Binary op) {
    NodeForm f = form_at(s->g, ref);
    uint64_t number = number_at(s->g, f.b);
    uint32_t size = working_size(f.type), word = a64_with_immediate(op, size, number);
    if (op == AND && try_masking_field(s, ref)) return true;
    if (!word && op == AND && number <= UINT32_MAX) word = a64_with_immediate(op, 4, number);
    if (word) add_unary(s, ref, word, f.a);
    return word;
}

/* A narrow one is not, since that would set the bits above it. */
static bool is_inversion(const Graph *g, NodeForm f) {
    return f.op == IR_XOR && type_size(f.type) >= 4 && is_number(g, f.b, type_mask(f.type));
}

static Modified inverted_operand(const Selection *s, Ref inversion) {
    Modified operand = a64_logical_operand(s, node_at(s->g, inversion)->a);
    operand.fields |= BIC ^ AND;
    return operand;
}

static Modified logical_operand(const Selection *s, Ref ref) {
    return is_inversion(s->g, form_at(s->g, ref)) && is_spare(s, ref) ? inverted_operand(s, ref)
                                                                      : a64_logical_operand(s, ref);
}

/* The low bits of one word, above the high bits of another. */
static bool try_window(Selection *s, Ref ref, Ref high, Ref low) {
    NodeForm x = form_at(s->g, high), y = form_at(s->g, low);
    uint32_t left, right;
    if (type_size(x.type) < 4 || !is_constant_shift(s->g, x, IR_SHL, &left) ||
        !is_constant_shift(s->g, y, IR_SHR_UNSIGNED, &right) || left + right != type_bits(x.type) ||
        !is_spare(s, high) || !is_spare(s, low))
        return false;
    ValueId result = value_of(s, ref), upper = value_of(s, x.a);
    a64_add_word(s, WORD_OF(a64_extract, type_size(x.type), X0, X0, X0, right), result, upper,
                 value_of(s, y.a));
    return true;
}

/* One word, with a field that is cleared and then filled from another. */
static bool try_inserting(Selection *s, Ref ref, Ref cleared, Ref field) {
    NodeForm x = form_at(s->g, cleared), y = form_at(s->g, field);
    if (type_size(x.type) < 4 || !can_fold(s, cleared, IR_AND) || !is_constant(s->g, x.b) ||
        !has_one_use(s->g, field) || !is_spare(s, field))
        return false;
    uint32_t lowest = 0, whole = type_bits(x.type);
    LowBits bits = low_bits_of(s, is_constant_shift(s->g, y, IR_SHL, &lowest) ? y.a : field, false);
    uint32_t width = (uint32_t)min_u64(bits.width, whole - lowest);
    if (bits.is_signed || width == whole ||
        (number_at(s->g, x.b) ^ (uint64_t)low_bits(width) << lowest) != type_mask(x.type))
        return false;
    ValueId result = value_of(s, ref), first = value_of(s, x.a);
    a64_add_update(s, placing_field(BFM, whole / 8, lowest, width), result, first,
                   value_of(s, bits.source), 0);
    return true;
}

static bool try_merging(Selection *s, Ref ref, Ref one, Ref other) {
    return try_window(s, ref, one, other) || try_inserting(s, ref, one, other);
}

void a64_choose_logic(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    Binary op = f.op == IR_AND ? AND : f.op == IR_OR ? ORR : EOR;
    ValueId result = value_of(s, ref);
    uint32_t size = integer_size(working_size(f.type));
    if (is_inversion(s->g, f)) {
        Modified operand = inverted_operand(s, ref);
        a64_add_word(s, ORR | size | operands(X0, ZR, X0) | operand.fields, result, 0,
                     value_of(s, operand.ref));
        return;
    }
    if (is_constant(s->g, f.b) && try_with_number(s, ref, op)) return;
    if (op == ORR && (try_merging(s, ref, f.a, f.b) || try_merging(s, ref, f.b, f.a))) return;
    Modified right = logical_operand(s, f.b), left = logical_operand(s, f.a);
    if (!right.fields && left.fields) right = left, f.a = f.b;
    ValueId first = value_of(s, f.a);
    a64_add_word(s, op | size | right.fields, result, first, value_of(s, right.ref));
}

/* ---- Shifts ---- */

static void shift_left(Selection *s, Ref ref, uint32_t count) {
    NodeForm f = form_at(s->g, ref);
    LowBits bits = low_bits_of(s, f.a, false);
    uint32_t width = (uint32_t)min_u64(bits.width, type_bits(f.type) - count);
    add_unary(s, ref,
              placing_field(bits.is_signed ? SBFM : UBFM, working_size(f.type), count, width),
              bits.source);
}

static void shift_right(Selection *s, Ref ref, uint32_t count) {
    NodeForm f = form_at(s->g, ref), x = form_at(s->g, f.a);
    bool is_signed = f.op == IR_SHR_SIGNED;
    LowBits bits = low_bits_of(s, f.a, is_signed);
    uint32_t before, whole = type_bits(f.type);
    if (is_constant_shift(s->g, x, IR_SHL, &before) && before <= count && is_spare(s, f.a))
        bits = (LowBits){x.a, whole - before, is_signed}, count -= before;
    else if (count >= bits.width || bits.is_signed > is_signed)
        bits = (LowBits){f.a, whole, is_signed};
    add_unary(
        s, ref,
        taking_field(bits.is_signed ? SBFM : UBFM, working_size(f.type), count, bits.width - count),
        bits.source);
}

void a64_choose_shift(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    uint32_t size = working_size(f.type);
    if (is_constant(s->g, f.b)) {
        uint32_t count = (uint32_t)number_at(s->g, f.b) & (type_bits(f.type) - 1);
        (f.op == IR_SHL ? shift_left : shift_right)(s, ref, count);
        return;
    }
    Binary op = f.op == IR_SHL ? LSLV : f.op == IR_SHR_SIGNED ? ASRV : LSRV;
    ValueId result = value_of(s, ref),
            shifted = op == LSLV ? value_of(s, f.a) : a64_widened(s, f.a, op == ASRV, size);
    a64_add_word(s, op | integer_size(size), result, shifted,
                 value_of(s, plain_count(s, f.b, size)));
}

/* A narrow one is first repeated throughout a word. */
void a64_choose_rotation(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    uint32_t size = working_size(f.type);
    bool is_left = f.op == IR_ROTATE_LEFT;
    ValueId result = value_of(s, ref), bits = a64_widened(s, f.a, false, size);
    for (uint32_t width = type_bits(f.type); width < 32; width *= 2)
        bits = a64_add_word(s, WORD_OF(a64_shifted, ORR, 4, X0, X0, X0, LSL, width), new_word(s),
                            bits, bits);
    if (is_constant(s->g, f.b)) {
        uint32_t count = (uint32_t)number_at(s->g, f.b);
        count = (is_left ? -count : count) & (8 * size - 1);
        a64_add_word(s, WORD_OF(a64_extract, size, X0, X0, X0, count), result, bits, bits);
        return;
    }
    ValueId count = value_of(s, plain_count(s, f.b, size));
    if (is_left) count = a64_add_word(s, SUB | operands(X0, ZR, X0), new_word(s), 0, count);
    a64_add_word(s, RORV | integer_size(size), result, bits, count);
}

/* ---- Counts ---- */

static void count_ones(Selection *s, ValueId result, ValueId bits) {
    Shape bytes = {1, false};
    ValueId counts = a64_add_word(s, WORD_OF(a64_vector_unary, V_CNT, bytes, V0, V0), new_vector(s),
                                  value_in_class(s, bits, CLASS_FLOAT), 0);
    counts =
        a64_add_word(s, WORD_OF(a64_vector_unary, V_ADDV, bytes, V0, V0), new_vector(s), counts, 0);
    a64_add_word(s, WORD_OF(a64_extract_lane, 1, X0, V0, 0), result, counts, 0);
}

void a64_choose_count(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    uint32_t size = working_size(f.type), width = type_bits(f.type);
    uint32_t leading = WORD_OF(a64_unary, CLZ, size, X0, X0);
    ValueId result = value_of(s, ref);
    if (f.op == IR_BYTE_SWAP) {
        add_unary(s, ref, WORD_OF(a64_unary, width == 16 ? REV16 : REV, size, X0, X0), f.a);
    } else if (f.op == IR_POPULATION) {
        count_ones(s, result, a64_widened(s, f.a, false, 8));
    } else if (f.op == IR_TRAILING_ZEROS) {
        ValueId bits = value_of(s, f.a);
        if (width < 32)
            bits = a64_add_word(s, a64_with_immediate(ORR, 4, 1U << width), new_word(s), bits, 0);
        bits = a64_add_word(s, WORD_OF(a64_unary, RBIT, size, X0, X0), new_word(s), bits, 0);
        a64_add_word(s, leading, result, bits, 0);
    } else {
        ValueId bits = a64_widened(s, f.a, false, size);
        bits = a64_add_word(s, leading, width < 32 ? new_word(s) : result, bits, 0);
        if (width < 32) a64_add_word(s, a64_with_immediate(SUB, 4, 32 - width), result, bits, 0);
    }
}
