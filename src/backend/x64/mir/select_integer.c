/* Integers of up to 64 bits. An i32's operations all end in an instruction of 32 bits. */
#include "backend/x64/mir/select.h"

enum { LEA = 0x8d, UNARY = 0xf7, SHIFT_BY_NUMBER = 0xc1, SHIFT_BY_CL = 0xd3 };

static const RegisterSet rax_and_rdx = REGISTER_BIT(RAX) | REGISTER_BIT(RDX);

/* For an operation that commutes: what can be read from memory goes second. */
static NodeForm with_load_second(const Selection *s, NodeForm f, uint32_t size) {
    bool swaps = op_is(f.op, NODE_COMMUTES) && !is_constant(s->g, f.b) && can_fold_load(s, f.a) &&
                 !can_fold_load(s, f.b) && type_size(f.type) == size;
    return swaps ? flagged(form_of(f.op, f.type, f.b, f.a), f.flags) : f;
}

/* ---- Sums and logic ---- */

static void add_arithmetic(Selection *s, Ref ref, Arithmetic op, uint32_t size, uint32_t traits) {
    NodeForm f = with_load_second(s, form_at(s->g, ref), size);
    int32_t number;
    if (as_immediate(s->g, f.b, &number)) {
        MirInstruction in =
            with_traits(arithmetic_with(X64_DIGIT_IN_PLACE, op, size, number), traits);
        add_digit_in_place(s, in, value_of(s, ref), value_of(s, f.a));
        return;
    }
    MirInstruction in = instruction(X64_IN_PLACE, sized(op << 3 | 3, size));
    Rm second = readable(s, f.b, size);
    add_in_place(s, with_traits(in, traits | (op != SUB ? MIR_COMMUTES : 0)), value_of(s, ref),
                 value_of(s, f.a), second);
}

static bool is_scaled(const Selection *s, Ref ref) {
    if (!can_fold(s, ref, IR_SHL)) return false;
    Ref count = node_at(s->g, ref)->b;
    return is_constant(s->g, count) && number_at(s->g, count) <= 3;
}

static void add_lea(Selection *s, Ref ref, Ref base, Ref index, uint32_t scale_log2,
                    int32_t number) {
    Rm sum = {{ADDRESS_REGISTER, true, (uint8_t)scale_log2, .displacement = number},
              value_of(s, base),
              value_of(s, index),
              ROLE_USE};
    add_definition(s, instruction(X64_TO_REGISTER, sized(LEA, working_size(type_at(s->g, ref)))),
                   value_of(s, ref), sum);
}

/* A sum of three, or one with a small multiple. */
static bool try_lea(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    int32_t number = 0;
    if (as_immediate(s->g, f.b, &number)) {
        if (!can_fold(s, f.a, IR_ADD)) return false;
        f = form_at(s->g, f.a);
    }
    if (is_constant(s->g, f.b) || (number && (can_fold_load(s, f.a) || can_fold_load(s, f.b))))
        return false;
    if (is_scaled(s, f.a)) f = form_of(IR_ADD, f.type, f.b, f.a);
    NodeForm scaled = form_at(s->g, f.b);
    if (is_scaled(s, f.b))
        add_lea(s, ref, f.a, scaled.a, (uint32_t)number_at(s->g, scaled.b), number);
    else if (number)
        add_lea(s, ref, f.a, f.b, 0, number);
    else
        return false;
    return true;
}

/* A mask of 32 bits or fewer clears the rest by itself. */
static bool try_mask(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    uint64_t mask = number_at(s->g, f.b);
    if (!is_constant(s->g, f.b) || mask > UINT32_MAX) return false;
    if (mask == UINT8_MAX || mask == UINT16_MAX || mask == UINT32_MAX) {
        MirInstruction in =
            instruction(X64_TO_REGISTER, extending(floor_log2(mask) / 8 + 1, false, 4));
        Rm from = readable(s, f.a, type_size(f.type));
        add_definition(s, in, value_of(s, ref), from);
    } else {
        add_digit_in_place(s, arithmetic_with(X64_DIGIT_IN_PLACE, AND, 4, (int32_t)mask),
                           value_of(s, ref), value_of(s, f.a));
    }
    return true;
}

static void add_unary(Selection *s, Ref ref, Unary op, Ref operand) {
    MirInstruction in =
        instruction(X64_DIGIT_IN_PLACE, sized(UNARY, working_size(type_at(s->g, ref))));
    add_digit_in_place(s, with_detail(in, op), value_of(s, ref), value_of(s, operand));
}

void choose_arithmetic(Selection *s, Ref ref) {
    static const uint8_t ops[] = {
        [IR_ADD] = ADD, [IR_SUB] = SUB, [IR_AND] = AND, [IR_OR] = OR, [IR_XOR] = XOR};
    NodeForm f = form_at(s->g, ref);
    if ((f.op == IR_ADD && try_lea(s, ref)) || (f.op == IR_AND && try_mask(s, ref))) return;
    if (f.op == IR_SUB && is_number(s->g, f.a, 0))
        add_unary(s, ref, NEG, f.b);
    else if (f.op == IR_XOR && f.type != MACHINE_BOOL && is_number(s->g, f.b, type_mask(f.type)))
        add_unary(s, ref, NOT, f.a);
    else
        add_arithmetic(s, ref, ops[f.op], working_size(f.type),
                       f.op == IR_ADD ? MIR_MAY_BE_ADDRESS : 0);
}

/* ---- Products and quotients ---- */

static void add_product(Selection *s, Ref ref, uint32_t size) {
    NodeForm f = with_load_second(s, form_at(s->g, ref), size);
    int32_t number;
    if (size >= 4 && as_immediate(s->g, f.b, &number)) {
        MirInstruction in =
            instruction(X64_TO_REGISTER, sized(fits_int8(number) ? 0x6b : 0x69, size));
        Rm factor = readable(s, f.a, size);
        add_definition(s, with_immediate(in, number, fits_int8(number) ? 1 : 4), value_of(s, ref),
                       factor);
        return;
    }
    Rm second = readable(s, f.b, size);
    add_in_place(s, with_traits(instruction(X64_IN_PLACE, sized(IMUL_BY, size)), MIR_COMMUTES),
                 value_of(s, ref), value_of(s, f.a), second);
}

/* Either half may be zero, for none. */
static void add_long_product(Selection *s, NodeForm f, ValueId low, ValueId high) {
    uint32_t size = type_size(f.type);
    bool swaps = is_constant(s->g, f.b);
    Rm second = readable(s, swaps ? f.a : f.b, size);
    ValueId first = value_of(s, swaps ? f.b : f.a);
    MirInstruction in =
        with_detail(instruction(X64_DIGIT, sized(UNARY, size)), f.flags ? IMUL : MUL);
    in.clobbers = rax_and_rdx;
    add_digit(s, in, second);
    add_fixed(s, ROLE_USE_FIXED, first, RAX);
    if (low) add_fixed(s, ROLE_DEFINE_FIXED, low, RAX);
    if (high) add_fixed(s, ROLE_DEFINE_FIXED, high, RDX);
}

void choose_multiply_high(Selection *s, Ref ref) {
    add_long_product(s, form_at(s->g, ref), 0, value_of(s, ref));
}

/* The upper half of the same product may come right before it. */
static bool try_both_halves(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    Ref before = node_at(s->g, ref)->previous;
    NodeForm high = form_at(s->g, before);
    if (high.op != OP_MULTIPLY_HIGH || high.a != f.a || high.b != f.b || !is_needed(s, before))
        return false;
    add_long_product(s, high, value_of(s, ref), value_of(s, before));
    mir_value(s->mir, value_of(s, before))->node = ref;
    return true;
}

void choose_multiply(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    uint64_t number = is_constant(s->g, f.b) ? number_at(s->g, f.b) : 0;
    if (number == 3 || number == 5 || number == 9)
        add_lea(s, ref, f.a, f.a, floor_log2(number), 0);
    else if (!try_both_halves(s, ref))
        add_product(s, ref, working_size(f.type));
}

Condition overflow_condition(NodeForm form) {
    return form.flags || form.op == IR_MUL_OVERFLOW ? IF_OVERFLOW : IF_BELOW;
}

void choose_overflow(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    uint32_t size = type_size(f.type);
    if (f.op != IR_MUL_OVERFLOW)
        add_arithmetic(s, ref, f.op == IR_ADD_OVERFLOW ? ADD : SUB, size, 0);
    else if (f.flags && size > 1)
        add_product(s, ref, size);
    else
        add_long_product(s, f, value_of(s, ref), 0);
    Ref flag = overflow_flag_of(s->g, ref);
    if (flag && is_needed(s, flag)) add_set(s, value_of(s, flag), overflow_condition(f));
}

void choose_divide(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    bool is_signed = f.op == IR_DIV_SIGNED || f.op == IR_REM_SIGNED;
    uint32_t size = working_size(f.type);
    ValueId dividend = extended(s, f.a, is_signed, size),
            divisor = extended(s, f.b, is_signed, size);
    MirInstruction in =
        with_detail(instruction(X64_DIVIDE, sized(UNARY, size)), is_signed ? IDIV : DIV);
    in.clobbers = rax_and_rdx;
    add_digit(s, in, anywhere_readable(divisor));
    add_fixed(s, ROLE_USE_FIXED, dividend, RAX);
    add_fixed(s, ROLE_DEFINE_FIXED, value_of(s, ref),
              f.op == IR_DIV_SIGNED || f.op == IR_DIV_UNSIGNED ? RAX : RDX);
}

/* ---- Bits ---- */

void choose_shift(Selection *s, Ref ref) {
    static const uint8_t ops[] = {[IR_SHL] = SHL,
                                  [IR_SHR_UNSIGNED] = SHR,
                                  [IR_SHR_SIGNED] = SAR,
                                  [IR_ROTATE_LEFT] = ROL,
                                  [IR_ROTATE_RIGHT] = ROR};
    NodeForm f = form_at(s->g, ref);
    Shift op = ops[f.op];
    uint32_t size = op == SHL ? working_size(f.type) : type_size(f.type);
    ValueId result = value_of(s, ref), shifted = value_of(s, f.a);
    if (is_constant(s->g, f.b)) {
        MirInstruction in =
            with_detail(instruction(X64_DIGIT_IN_PLACE, sized(SHIFT_BY_NUMBER, size)), op);
        add_digit_in_place(s,
                           with_immediate(in, (int64_t)(number_at(s->g, f.b) & (8 * size - 1)), 1),
                           result, shifted);
        return;
    }
    ValueId count = value_of(s, plain_count(s, f.b, size));
    if (features_of(s)->has_bmi2 && size >= 4 && op != ROL && op != ROR) {
        add_definition(s,
                       (MirInstruction){.kind = X64_SHIFT_BY, .detail = op, .size = (uint8_t)size},
                       result, in_register(shifted));
        add_operand(s, ROLE_USE, count);
        return;
    }
    add_digit_in_place(s,
                       with_detail(instruction(X64_DIGIT_IN_PLACE, sized(SHIFT_BY_CL, size)), op),
                       result, shifted);
    add_fixed(s, ROLE_USE_FIXED, count, RCX);
}

static ValueId add_number(Selection *s, Arithmetic op, ValueId result, ValueId value,
                          int32_t number) {
    return add_digit_in_place(s, arithmetic_with(X64_DIGIT_IN_PLACE, op, 4, number), result, value);
}

/* A bit scan gives the position of the highest or lowest one, and sets the zero flag for none. */
static void add_scan(Selection *s, ValueId result, ValueId value, uint32_t bits, bool is_leading) {
    ValueId position = temporary_of(s, MACHINE_I64),
            chosen = is_leading ? temporary_of(s, MACHINE_I64) : result;
    ValueId for_zero =
        recipe_value(s, CLASS_GENERAL, RECIPE_CONSTANT, 0, is_leading ? 2 * bits - 1 : bits);
    add_definition(s,
                   instruction(X64_TO_REGISTER, sized(is_leading ? BSR : BSF, bits == 64 ? 8 : 4)),
                   position, in_register(value));
    MirInstruction choice = with_detail(instruction(X64_MOVE_IF, 0), IF_NOT_EQUAL);
    add_in_place(s, with_traits(choice, MIR_READS_FLAGS | MIR_COMMUTES), chosen, for_zero,
                 in_register(position));
    if (is_leading) add_number(s, XOR, result, chosen, (int32_t)bits - 1);
}

void choose_count(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    uint32_t size = working_size(f.type);
    bool is_leading = f.op == IR_LEADING_ZEROS;
    ValueId value = extended(s, f.a, false, size);
    bool has_instruction = type_size(f.type) == size &&
                           (is_leading ? features_of(s)->has_lzcnt : features_of(s)->has_bmi);
    if (f.op != IR_POPULATION && !has_instruction) {
        add_scan(s, value_of(s, ref), value, type_bits(f.type), is_leading);
        return;
    }
    uint32_t opcode = f.op == IR_POPULATION ? POPCNT : PREFIX_F3 | (is_leading ? BSR : BSF);
    add_definition(s, instruction(X64_TO_REGISTER, sized(opcode, size)), value_of(s, ref),
                   anywhere_readable(value));
}

void choose_extension(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    uint32_t size = type_size(type_at(s->g, f.a));
    bool spreads_bool = f.op == IR_SIGN_EXTEND && type_at(s->g, f.a) == MACHINE_BOOL;
    Opcode opcode = extending(size, f.op == IR_SIGN_EXTEND && !spreads_bool, working_size(f.type));
    Rm narrow = readable(s, f.a, size);
    ValueId wide = spreads_bool ? temporary_of(s, f.type) : value_of(s, ref);
    add_definition(s, instruction(X64_TO_REGISTER, opcode), wide, narrow);
    MirInstruction negation =
        with_detail(instruction(X64_DIGIT_IN_PLACE, sized(UNARY, working_size(f.type))), NEG);
    if (spreads_bool) add_digit_in_place(s, negation, value_of(s, ref), wide);
}
