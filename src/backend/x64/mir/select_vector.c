/* Vectors of up to 16 bytes, in SSE registers. What lies above a shorter one is undefined. */
#include "backend/x64/mir/select.h"
#include "backend/x64/packed.h"

/* clang-format off */
enum {
    MOVD_TO_XMM = SSE2(0x6e), MOVD_FROM_XMM = SSE2(0x7e), MOVSS = ESCAPE_0F | 0x10,
    PSHUFLW = PREFIX_F2 | ESCAPE_0F | 0x70, SHUFPS = ESCAPE_0F | 0xc6, PMULUDQ = SSE2(0xf4),
    PINSRW = SSE2(0xc4), PMADDWD = SSE2(0xf5), PACKUSWB = SSE2(0x67), UNPACK_HIGH = 8, PUNPCKHQDQ = SSE2(0x6d),
};
/* clang-format on */

static ValueId fresh(Selection *s) {
    return temporary_of(s, MACHINE_F128);
}

/* Only a literal is sure to be aligned, and to have all 16 bytes. */
static Rm packed_operand(const Selection *s, ValueId value) {
    return mir_value(s->mir, value)->recipe == RECIPE_LITERAL ? anywhere_readable(value)
                                                              : in_register(value);
}

/* Each of these takes a result of zero for a temporary one. */
static ValueId combine(Selection *s, uint32_t opcode, ValueId result, ValueId first,
                       ValueId second) {
    return add_in_place(s, instruction(X64_IN_PLACE, opcode), result ? result : fresh(s), first,
                        packed_operand(s, second));
}

static ValueId permute(Selection *s, uint32_t opcode, ValueId result, ValueId from,
                       uint32_t order) {
    MirInstruction in = with_immediate(instruction(X64_TO_REGISTER, opcode), order, 1);
    return add_definition(s, in, result ? result : fresh(s), in_register(from));
}

static ValueId shift_by(Selection *s, LaneShift shift, uint32_t size, ValueId result, ValueId from,
                        uint32_t count) {
    MirInstruction in =
        with_detail(instruction(X64_DIGIT_IN_PLACE, SSE2(0x70 + floor_log2(size))), shift);
    return add_digit_in_place(s, with_immediate(in, count, 1), result ? result : fresh(s), from);
}

static uint32_t unpacking(uint32_t size, bool is_high) {
    if (size == 8) return is_high ? PUNPCKHQDQ : PUNPCKLQDQ;
    return SSE2(0x60 + floor_log2(size) + (is_high ? UNPACK_HIGH : 0));
}

static ValueId zeros(Selection *s) {
    if (!s->zeros) s->zeros = recipe_value(s, CLASS_FLOAT, RECIPE_CONSTANT, 0, 0);
    return s->zeros;
}

/* ---- Arithmetic ---- */

static bool has_empty_upper_halves(const Graph *g, Ref ref) {
    NodeForm f = form_at(g, ref);
    if (f.op == IR_ZERO_EXTEND) return true;
    Ref number = (f.op == IR_AND || f.op == IR_SHR_UNSIGNED) && op_at(g, f.b) == IR_SPLAT
                     ? node_at(g, f.b)->a
                 : f.op == IR_SPLAT ? f.a
                                    : 0;
    if (!is_constant(g, number)) return false;
    return f.op == IR_SHR_UNSIGNED ? number_at(g, number) >= 32
                                   : number_at(g, number) <= UINT32_MAX;
}

/* SSE2 multiplies only the even lanes of 4 bytes, into lanes of 8. */
static void multiply_by_halves(Selection *s, Ref ref) {
    enum { ODD_LANES = 0xf5, EVEN_LANES_TOGETHER = 0x08 };
    NodeForm f = form_at(s->g, ref);
    ValueId a = value_of(s, f.a), b = value_of(s, f.b), result = value_of(s, ref);
    if (lane_size(f.type) == 4) {
        ValueId odd = permute(s, PSHUFD, 0, a, ODD_LANES);
        odd = combine(s, PMULUDQ, 0, odd,
                      op_at(s->g, f.b) == IR_SPLAT ? b : permute(s, PSHUFD, 0, b, ODD_LANES));
        ValueId even = permute(s, PSHUFD, 0, combine(s, PMULUDQ, 0, a, b), EVEN_LANES_TOGETHER);
        combine(s, unpacking(4, false), result, even,
                permute(s, PSHUFD, 0, odd, EVEN_LANES_TOGETHER));
        return;
    }
    ValueId upper = 0;
    if (!has_empty_upper_halves(s->g, f.a))
        upper = combine(s, PMULUDQ, 0, shift_by(s, LANES_SHR, 8, 0, a, 32), b);
    if (!has_empty_upper_halves(s->g, f.b)) {
        ValueId crossed = combine(s, PMULUDQ, 0, shift_by(s, LANES_SHR, 8, 0, b, 32), a);
        upper = upper ? combine(s, PADDQ, 0, upper, crossed) : crossed;
    }
    ValueId lower = combine(s, PMULUDQ, upper ? 0 : result, a, b);
    if (upper) combine(s, PADDQ, result, lower, shift_by(s, LANES_SHL, 8, 0, upper, 32));
}

static bool is_widened_short(const Graph *g, Ref ref) {
    return op_at(g, ref) == IR_SIGN_EXTEND &&
           machine_lane(type_at(g, node_at(g, ref)->a)) == MACHINE_I16;
}

/* One instruction multiplies signed lanes of 2 bytes, and adds each pair of the products. */
static bool try_multiplying_shorts(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (f.op != IR_MUL || machine_lane(f.type) != MACHINE_I32 || machine_lanes(f.type) == 1 ||
        !is_widened_short(s->g, f.a) || !is_widened_short(s->g, f.b))
        return false;
    ValueId a = combine(s, unpacking(2, false), 0, value_of(s, node_at(s->g, f.a)->a), zeros(s));
    ValueId b = combine(s, unpacking(2, false), 0, value_of(s, node_at(s->g, f.b)->a), zeros(s));
    combine(s, PMADDWD, value_of(s, ref), a, b);
    return true;
}

static bool choose_lane_shift(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref), counts = form_at(s->g, f.b);
    uint32_t size = lane_size(f.type);
    LaneShift shift = f.op == IR_SHL ? LANES_SHL : f.op == IR_SHR_SIGNED ? LANES_SAR : LANES_SHR;
    if (counts.op != IR_SPLAT || size == 1 || (size == 8 && shift == LANES_SAR)) return false;
    if (is_constant(s->g, counts.a)) {
        shift_by(s, shift, size, value_of(s, ref), value_of(s, f.a),
                 (uint8_t)number_at(s->g, counts.a));
        return true;
    }
    ValueId count = extended(s, counts.a, false, 4);
    count =
        add_definition(s, instruction(X64_TO_REGISTER, MOVD_TO_XMM), fresh(s), in_register(count));
    combine(s, SSE2(0xc0 + 8 * shift + floor_log2(size)), value_of(s, ref), value_of(s, f.a),
            count);
    return true;
}

static bool choose_packed_arithmetic(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    Machine lane = machine_lane(f.type);
    uint32_t size = lane_size(f.type), opcode = packed_opcode(s->quick, f.op, f.flags, lane);
    if (f.op == IR_SHL || f.op == IR_SHR_UNSIGNED || f.op == IR_SHR_SIGNED)
        return choose_lane_shift(s, ref);
    if (try_multiplying_shorts(s, ref)) return true;
    if (f.op == IR_FLOAT_NEGATE || f.op == IR_FLOAT_ABS) {
        ValueId mask = splat_value(s, size, sign_bit(lane) - (f.op == IR_FLOAT_ABS));
        combine(s, f.op == IR_FLOAT_ABS ? ANDPS : XORPS, value_of(s, ref), value_of(s, f.a), mask);
    } else if (!opcode && f.op == IR_MUL && size >= 4) {
        multiply_by_halves(s, ref);
    } else if (!opcode) {
        return false;
    } else if (!f.b) {
        add_definition(s, instruction(X64_TO_REGISTER, opcode), value_of(s, ref),
                       in_register(value_of(s, f.a)));
    } else {
        ValueId second = value_of(s, f.b);
        combine(s, opcode, value_of(s, ref), value_of(s, f.a), second);
        if (op_is(f.op, NODE_COMMUTES) && !mir_value(s->mir, second)->recipe)
            latest_instruction(s)->traits |= MIR_COMMUTES;
    }
    return true;
}

/* ---- Masks, which have all the bits of a lane set or none ---- */

typedef struct Mask {
    ValueId value;
    bool is_inverted;
} Mask;

/* Zero if it is no comparison of such lanes that the processor has. */
static Mask mask_of(Selection *s, Ref condition, uint32_t size) {
    NodeForm f = form_at(s->g, condition);
    if (f.op != IR_COMPARE || !is_packed(type_at(s->g, f.a)) ||
        lane_size(type_at(s->g, f.a)) != size)
        return (Mask){0};
    uint32_t opcode = if_available(s->quick, comparison_opcode(f.flags, size));
    if (!opcode) return (Mask){0};
    Comparison how = packed_comparisons[f.flags];
    ValueId left = value_of(s, how.swaps ? f.b : f.a), right = value_of(s, how.swaps ? f.a : f.b);
    if (how.is_unsigned) {
        ValueId signs = splat_value(s, size, (uint64_t)1 << (8 * size - 1));
        left = combine(s, XORPS, 0, left, signs), right = combine(s, XORPS, 0, right, signs);
    }
    ValueId mask = combine(s, opcode, 0, left, right);
    if (ir_predicates[f.flags].is_float)
        *latest_instruction(s) = with_immediate(*latest_instruction(s), how.float_test, 1);
    return (Mask){mask, how.inverts};
}

static bool choose_blend(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    Mask mask = mask_of(s, f.a, lane_size(f.type));
    if (!mask.value) return false;
    ValueId kept = combine(s, ANDPS, 0, value_of(s, mask.is_inverted ? f.c : f.b), mask.value);
    ValueId other = combine(s, ANDNPS, 0, mask.value, value_of(s, mask.is_inverted ? f.b : f.c));
    combine(s, ORPS, value_of(s, ref), kept, other);
    return true;
}

/* ---- Conversions ---- */

static bool choose_widening(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    Machine from = type_at(s->g, f.a);
    bool is_signed = f.op == IR_SIGN_EXTEND;
    Mask mask = machine_lane(from) == MACHINE_BOOL ? mask_of(s, f.a, lane_size(f.type)) : (Mask){0};
    if (mask.value) {
        ValueId truth =
            splat_value(s, lane_size(f.type), is_signed ? type_mask(machine_lane(f.type)) : 1);
        combine(s, mask.is_inverted ? ANDNPS : ANDPS, value_of(s, ref), mask.value, truth);
        return true;
    }
    if (!is_packed(from) || machine_lane(from) == MACHINE_BOOL) return false;
    ValueId value = value_of(s, f.a);
    for (uint32_t size = lane_size(from); size < lane_size(f.type); size *= 2) {
        ValueId upper = is_signed ? combine(s, greater_opcode(size), 0, zeros(s), value) : zeros(s);
        value = combine(s, unpacking(size, false),
                        2 * size == lane_size(f.type) ? value_of(s, ref) : 0, value, upper);
    }
    return true;
}

/* The machine's packing saturates, so each lane is first made to fit. */
static void choose_narrowing(Selection *s, Ref ref) {
    enum { EVEN_LANES_TOGETHER = 0x08 };
    NodeForm f = form_at(s->g, ref);
    ValueId value = value_of(s, f.a);
    for (uint32_t size = lane_size(type_at(s->g, f.a)); size > lane_size(f.type); size /= 2) {
        ValueId result = size / 2 == lane_size(f.type) ? value_of(s, ref) : 0;
        if (size == 4)
            value = shift_by(s, LANES_SAR, 4, 0, shift_by(s, LANES_SHL, 4, 0, value, 16), 16);
        if (size == 2) value = combine(s, ANDPS, 0, value, splat_value(s, 2, UINT8_MAX));
        value = size == 8 ? permute(s, PSHUFD, result, value, EVEN_LANES_TOGETHER)
                          : combine(s, size == 4 ? PACKSSDW : PACKUSWB, result, value, value);
    }
}

static bool choose_packed_conversion(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    Machine from = type_at(s->g, f.a);
    if (f.op == IR_ZERO_EXTEND || f.op == IR_SIGN_EXTEND) return choose_widening(s, ref);
    uint32_t opcode = float_conversion(f.op, machine_lane(from), machine_lane(f.type));
    if (!is_packed(from) || (f.op != IR_TRUNCATE && !opcode)) return false;
    if (f.op == IR_TRUNCATE)
        choose_narrowing(s, ref);
    else
        add_definition(s, instruction(X64_TO_REGISTER, opcode), value_of(s, ref),
                       in_register(value_of(s, f.a)));
    return true;
}

/* ---- Lanes ---- */

static ValueId in_lowest_lane(Selection *s, Ref scalar) {
    return value_in_class(s, value_of(s, scalar), CLASS_FLOAT);
}

static void choose_splat(Selection *s, Ref ref) {
    enum { LOWER_HALF_TWICE = 0x44 };
    uint32_t size = lane_size(type_at(s->g, ref));
    ValueId value = in_lowest_lane(s, node_at(s->g, ref)->a);
    if (size == 1) value = combine(s, unpacking(1, false), 0, value, value);
    if (size <= 2) value = permute(s, PSHUFLW, 0, value, 0);
    permute(s, PSHUFD, value_of(s, ref), value, size == 8 ? LOWER_HALF_TWICE : 0);
}

static void choose_extract(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    uint32_t offset = f.b * type_size(f.type);
    ValueId vector = value_of(s, f.a), result = value_of(s, ref);
    if (offset && mir_value(s->mir, result)->class == CLASS_FLOAT) {
        shift_by(s, BYTES_SHR, 8, result, vector, offset);
        return;
    }
    if (offset) vector = shift_by(s, BYTES_SHR, 8, 0, vector, offset);
    add_instruction(s, (MirInstruction){.kind = MIR_COPY});
    add_operand(s, ROLE_DEFINE, result);
    add_operand(s, ROLE_USE, vector);
}

/* A lane of 4 bytes is swapped to the bottom, replaced, and swapped back. */
static bool choose_insert(Selection *s, Ref ref) {
    static const uint8_t swaps[] = {0xe4, 0xe1, 0xc6, 0x27};
    NodeForm f = form_at(s->g, ref);
    uint32_t size = lane_size(f.type);
    if (size == 1) return false;
    ValueId vector = value_of(s, f.a), result = value_of(s, ref);
    if (size == 2) {
        add_in_place(s, with_immediate(instruction(X64_IN_PLACE, PINSRW), f.c, 1), result, vector,
                     in_register(value_of(s, f.b)));
        return true;
    }
    ValueId lane = in_lowest_lane(s, f.b);
    MirInstruction merge =
        instruction(X64_IN_PLACE, f.c && size == 8 ? PUNPCKLQDQ : scalar(MOVSS, size));
    bool is_swapped = f.c && size == 4;
    if (is_swapped) vector = permute(s, PSHUFD, 0, vector, swaps[f.c]);
    vector = add_in_place(s, merge, is_swapped ? fresh(s) : result, vector, in_register(lane));
    if (is_swapped) permute(s, PSHUFD, result, vector, swaps[f.c]);
    return true;
}

static bool is_unpacking(const uint32_t *picks, uint32_t count, uint32_t source_count,
                         uint32_t first) {
    for (uint32_t i = 0; i < count; i++)
        if (picks[i] != first + i / 2 + i % 2 * source_count) return false;
    return true;
}

/* Whether the lanes move in whole words of 4 bytes. Each gets its source's number, from 0 to 7. */
static bool find_words(NodeForm f, const uint32_t *picks, uint32_t source_count,
                       uint32_t words[4]) {
    uint32_t size = lane_size(f.type);
    for (uint32_t byte = 0; byte < type_size(f.type); byte++) {
        uint32_t pick = picks[byte / size],
                 from = pick / source_count * 16 + pick % source_count * size + byte % size;
        if (byte % 4 == 0) words[byte / 4] = from / 4;
        if (from != 4 * words[byte / 4] + byte % 4) return false;
    }
    for (uint32_t word = type_size(f.type) / 4; word < 4; word++) words[word] = words[word - 1];
    return true;
}

static ValueId shuffle_words(Selection *s, ValueId result, ValueId low, ValueId high,
                             const uint32_t *words) {
    uint32_t order = words[0] % 4 | words[1] % 4 << 2 | words[2] % 4 << 4 | words[3] % 4 << 6;
    if (low == high) return permute(s, PSHUFD, result, low, order);
    return add_in_place(s, with_immediate(instruction(X64_IN_PLACE, SHUFPS), order, 1),
                        result ? result : fresh(s), low, in_register(high));
}

static bool choose_shuffle(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    Machine from = type_at(s->g, f.a);
    const uint32_t *picks = &s->g->lists.items[f.c];
    uint32_t count = machine_lanes(f.type), source_count = machine_lanes(from), words[4] = {0};
    if (!is_packed(from)) return false;
    bool is_high =
        type_size(from) == 16 && is_unpacking(picks, count, source_count, source_count / 2);
    if (is_high || is_unpacking(picks, count, source_count, 0)) {
        combine(s, unpacking(lane_size(from), is_high), value_of(s, ref), value_of(s, f.a),
                value_of(s, f.b));
        return true;
    }
    if (!find_words(f, picks, source_count, words)) return false;
    ValueId sources[4];
    for (uint32_t i = 0; i < 4; i++) sources[i] = value_of(s, words[i] < 4 ? f.a : f.b);
    if (sources[0] == sources[1] && sources[2] == sources[3]) {
        shuffle_words(s, value_of(s, ref), sources[0], sources[2], words);
        return true;
    }
    ValueId low =
        shuffle_words(s, 0, sources[0], sources[1], (uint32_t[]){words[0], 0, words[1], 0});
    ValueId high =
        shuffle_words(s, 0, sources[2], sources[3], (uint32_t[]){words[2], 0, words[3], 0});
    shuffle_words(s, value_of(s, ref), low, high, (uint32_t[]){0, 2, 0, 2});
    return true;
}

bool choose_vector(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (!is_packed(f.op == IR_EXTRACT ? type_at(s->g, f.a) : f.type)) return false;
    switch (f.op) {
    case IR_SPLAT: choose_splat(s, ref); return true;
    case IR_EXTRACT: choose_extract(s, ref); return true;
    case IR_INSERT: return choose_insert(s, ref);
    case IR_SHUFFLE: return choose_shuffle(s, ref);
    case IR_SELECT: return choose_blend(s, ref);
    case IR_COMPARE:
    case IR_MATH: return false;
    default:
        return ir_operations[f.op].family == FAMILY_CONVERSION ? choose_packed_conversion(s, ref)
                                                               : choose_packed_arithmetic(s, ref);
    }
}
