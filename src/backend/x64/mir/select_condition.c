/* Comparisons, and what reads their flags: choices. */
#include "backend/x64/mir/select.h"
#include "backend/x64/select.h"

enum { TEST_NUMBER = 0xf7, BIT_TEST = ESCAPE_0F | 0xa3 };

/* A comparison that is done for several users must not load for each. */
static bool is_done_once(const Selection *s, Ref test) {
    return test == s->at || (has_one_use(s->g, test) && !is_needed(s, test));
}

static Rm compared(Selection *s, Ref test, Ref operand) {
    return is_done_once(s, test) ? readable(s, operand, type_size(type_at(s->g, operand)))
                                 : anywhere_readable(value_of(s, operand));
}

static bool is_folded_load(Rm rm) {
    return rm.address.kind != ADDRESS_NONE;
}

/* ---- Words ---- */

/* A bit that a count picks, as (x >> n) & 1 or as x & (1 << n). */
static bool try_bit_test(Selection *s, NodeForm mask) {
    const Graph *g = s->g;
    Ref word = 0, count = 0;
    if (type_size(mask.type) < 4) return false;
    if (is_number(g, mask.b, 1) && can_fold(s, mask.a, IR_SHR_UNSIGNED)) {
        word = node_at(g, mask.a)->a, count = node_at(g, mask.a)->b;
    } else if (can_fold(s, mask.b, IR_SHL) && is_number(g, node_at(g, mask.b)->a, 1)) {
        word = mask.a, count = node_at(g, mask.b)->b;
    }
    if (!word || is_constant(g, count)) return false;
    ValueId position = value_of(s, count);
    add_with_register(s, instruction(X64_TO_REGISTER, sized(BIT_TEST, type_size(mask.type))),
                      position, in_register(value_of(s, word)));
    return true;
}

/* Gives the condition for some bit being set. */
static Condition test_mask(Selection *s, Ref test, NodeForm mask) {
    uint32_t size = type_size(mask.type);
    int32_t number;
    if (try_bit_test(s, mask)) return IF_BELOW;
    if (as_immediate(s->g, mask.b, &number)) {
        uint64_t bits = number_at(s->g, mask.b);
        size = bits <= UINT8_MAX ? 1 : bits <= INT32_MAX && size == 8 ? 4 : size;
        MirInstruction in = instruction(X64_DIGIT, sized(TEST_NUMBER, size));
        add_digit(s, with_immediate(in, number, (uint32_t)min_u64(size, 4)),
                  compared(s, test, mask.a));
    } else {
        Rm other = compared(s, test, mask.b);
        add_with_register(s, instruction(X64_TO_REGISTER, sized(TEST, size)), value_of(s, mask.a),
                          other);
    }
    return IF_NOT_EQUAL;
}

static void compare_with_number(Selection *s, Rm left, uint32_t size, int32_t number) {
    if (number == 0 && !is_folded_load(left))
        add_with_register(s, instruction(X64_TO_REGISTER, sized(TEST, size)), left.first,
                          in_register(left.first));
    else
        add_digit(s, arithmetic_with(X64_DIGIT, CMP, size, number), left);
}

static Condition compare_words(Selection *s, Ref test) {
    NodeForm f = form_at(s->g, test);
    uint32_t size = type_size(type_at(s->g, f.a));
    int32_t number;
    if (f.flags <= IR_NE && is_number(s->g, f.b, 0) && can_fold(s, f.a, IR_AND)) {
        Condition is_set = test_mask(s, test, form_at(s->g, f.a));
        return f.flags == IR_NE ? is_set : negated(is_set);
    }
    if (as_immediate(s->g, f.b, &number)) {
        compare_with_number(s, compared(s, test, f.a), size, number);
        return integer_conditions[f.flags];
    }
    bool swaps = is_done_once(s, test) && can_fold_load(s, f.a) && !can_fold_load(s, f.b);
    Rm right = compared(s, test, swaps ? f.a : f.b);
    add_with_register(s, instruction(X64_TO_REGISTER, sized(CMP << 3 | 3, size)),
                      value_of(s, swaps ? f.b : f.a), right);
    return integer_conditions[swaps ? ir_predicates[f.flags].swapped : f.flags];
}

/* ---- Any bool ---- */

/* A NaN sets the zero, parity and carry flags, so "above" is false of it as "below" would not be.
 */
static Condition compare_small_floats(Selection *s, Ref test) {
    NodeForm f = form_at(s->g, test);
    bool swaps = f.flags == IR_FLOAT_LT || f.flags == IR_FLOAT_LE;
    Rm right = compared(s, test, swaps ? f.a : f.b);
    Opcode opcode = packed(SSE_COMPARE, type_size(type_at(s->g, f.a)));
    add_with_register(s, instruction(X64_TO_REGISTER, opcode), value_of(s, swaps ? f.b : f.a),
                      right);
    if (f.flags == IR_FLOAT_LT || f.flags == IR_FLOAT_GT) return IF_ABOVE;
    if (f.flags == IR_FLOAT_LE || f.flags == IR_FLOAT_GE) return IF_ABOVE_OR_EQUAL;
    if (f.a == f.b) return f.flags == IR_FLOAT_EQ ? IF_NO_PARITY : IF_PARITY;
    add_instruction(s, with_traits(instruction(X64_EXCLUDE_UNORDERED, 0), MIR_READS_FLAGS));
    return f.flags == IR_FLOAT_EQ ? IF_EQUAL : IF_NOT_EQUAL;
}

static Condition compare_plainly(Selection *s, Ref test) {
    return is_word(type_at(s->g, node_at(s->g, test)->a)) ? compare_words(s, test)
                                                          : compare_small_floats(s, test);
}

Condition test_bool(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (is_plain_comparison(s->g, f) && (is_at_hand(s, ref) || is_constant(s->g, f.b)))
        return compare_plainly(s, ref);
    if (f.op == IR_OVERFLOWED && flags_reach(s, ref)) return overflow_condition(form_at(s->g, f.a));
    if (can_fold(s, ref, IR_XOR) && is_number(s->g, f.b, 1)) return negated(test_bool(s, f.a));
    if (can_fold(s, ref, IR_AND)) return test_mask(s, ref, f);
    compare_with_number(s, readable(s, ref, 1), 1, 0);
    return IF_NOT_EQUAL;
}

void add_set(Selection *s, ValueId result, Condition condition) {
    add_instruction(s,
                    with_traits(with_detail(instruction(X64_SET, 0), condition), MIR_READS_FLAGS));
    add_operand(s, ROLE_DEFINE, result);
}

bool choose_compare(Selection *s, Ref ref) {
    if (!is_plain_comparison(s->g, form_at(s->g, ref))) return false;
    Condition condition = compare_plainly(s, ref);
    add_set(s, value_of(s, ref), condition);
    return true;
}

/* ---- Their users, which ask for their other operands first ---- */

/* A conditional move leaves the flags alone, so the next one on the same condition needs no test.
 */
static Condition test_for_choice(Selection *s, Ref ref) {
    Mir *mir = s->mir;
    Ref condition = node_at(s->g, ref)->a, before = node_at(s->g, ref)->previous;
    uint32_t instruction_count = mir->instructions.count, operand_count = mir->operands.count;
    Condition holds = test_bool(s, condition);
    bool is_tested = op_at(s->g, before) == IR_SELECT && node_at(s->g, before)->a == condition &&
                     is_word(type_at(s->g, before)) && op_at(s->g, condition) == IR_COMPARE &&
                     is_at_hand(s, condition) && makes_instructions(s, before) &&
                     mir->instructions.count == instruction_count + 1 &&
                     latest_instruction(s)->address.kind == ADDRESS_NONE;
    if (is_tested) mir->instructions.count = instruction_count, mir->operands.count = operand_count;
    return holds;
}

bool choose_select(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    ValueClass class = class_of(f.type);
    if (class == CLASS_MEMORY) return false;
    if (class == CLASS_FLOAT && choose_float_select(s, ref)) return true;
    ValueId if_true = value_of(s, f.b), if_false = value_of(s, f.c);
    MirInstruction in = class == CLASS_FLOAT
                            ? instruction(X64_MOVE_FLOAT_IF, 0)
                            : instruction(X64_MOVE_IF, working_size(f.type) == 8 ? REX_W : 0);
    in = with_traits(with_detail(in, test_for_choice(s, ref)), MIR_READS_FLAGS | MIR_COMMUTES);
    add_in_place(s, in, value_of(s, ref), if_false,
                 class == CLASS_FLOAT ? in_register(if_true) : anywhere_readable(if_true));
    return true;
}
