/* Integers of up to 64 bits. */
#include "backend/x64/select.h"

typedef struct Operands {
    IrRef left, right;
} Operands;

/* For an operation that commutes: a constant goes right, and what may be overwritten left. */
static inline Operands commuted(const Compiler *c, const IrInstruction *in) {
    bool swaps = c->values[in->a].kind == VALUE_CONSTANT ||
                 (!can_overwrite(c, in->a) && can_overwrite(c, in->b));
    return swaps ? (Operands){in->b, in->a} : (Operands){in->a, in->b};
}

/* ---- Adding and logic ---- */

static inline void emit_arithmetic(Compiler *c, const IrInstruction *in, IrRef result,
                                   Arithmetic op, uint32_t size) {
    Operands operands = op == SUB ? (Operands){in->a, in->b} : commuted(c, in);
    Register left;
    int32_t number;
    if (!is_immediate(c, operands.right, &number)) {
        Operand right = use_operand(c, operands.right);
        left = take_register(c, operands.left);
        asm_arithmetic(&c->code, op, size, left, right);
    } else if (in->op == IR_ADD && !can_overwrite(c, operands.left)) {
        Operand sum = memory(use_register(c, operands.left), number);
        left = temporary(c, c->machine.general);
        asm_lea(&c->code, left, sum);
    } else {
        left = take_register(c, operands.left);
        asm_immediate(&c->code, op, size, direct(left), number);
    }
    define_register(c, result, left);
}

void select_arithmetic(Compiler *c, const IrInstruction *in, IrRef result) {
    static const uint8_t ops[] = {
        [IR_ADD] = ADD, [IR_SUB] = SUB, [IR_AND] = AND, [IR_OR] = OR, [IR_XOR] = XOR};
    emit_arithmetic(c, in, result, ops[in->op], working_size(in->type));
}

void select_add_overflow(Compiler *c, const IrInstruction *in, IrRef result) {
    emit_arithmetic(c, in, result, in->op == IR_ADD_OVERFLOW ? ADD : SUB, size_of(in->type));
    x64_of(c)->overflow = in->flags ? IF_OVERFLOW : IF_BELOW;
}

void select_overflowed(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)in;
    Register reg = temporary(c, c->machine.general);
    asm_set_if(&c->code, x64_of(c)->overflow, reg);
    define_register(c, result, reg);
}

/* ---- Multiplying and dividing ---- */

void select_multiply(Compiler *c, const IrInstruction *in, IrRef result) {
    Operands operands = commuted(c, in);
    uint32_t size = in->op == IR_MUL ? working_size(in->type) : size_of(in->type);
    Register product;
    int32_t number;
    if (size >= 4 && is_immediate(c, operands.right, &number)) {
        bool in_place = can_overwrite(c, operands.left);
        Operand left = use_operand(c, operands.left);
        product = in_place ? left.base : temporary(c, c->machine.general);
        asm_multiply(&c->code, size, product, left, number);
    } else {
        Operand right = use_operand(c, operands.right);
        product = take_register(c, operands.left);
        asm_op(&c->code, sized(IMUL_BY, size), product, right);
    }
    define_register(c, result, product);
}

void select_multiply_overflow(Compiler *c, const IrInstruction *in, IrRef result) {
    bool is_signed = in->flags;
    x64_of(c)->overflow = IF_OVERFLOW;
    if (is_signed && in->type != MACHINE_I8) {
        select_multiply(c, in, result);
        return;
    }
    claim_registers(c, REGISTER_BIT(RAX) | REGISTER_BIT(RDX));
    Operand right = use_operand(c, in->b);
    use_in(c, RAX, in->a);
    asm_unary(&c->code, is_signed ? IMUL : MUL, size_of(in->type), right);
    define_register(c, result, RAX);
}

/* Unsigned. */
static void divide_by_power_of_two(Compiler *c, const IrInstruction *in, IrRef result,
                                   int32_t divisor) {
    Register reg = take_register(c, in->a);
    if (in->op == IR_DIV_UNSIGNED)
        asm_shift(&c->code, SHR, size_of(in->type), reg, floor_log2((uint64_t)divisor));
    else
        asm_immediate(&c->code, AND, 4, direct(reg), divisor - 1);
    define_register(c, result, reg);
}

void select_divide(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    bool is_signed = in->op == IR_DIV_SIGNED || in->op == IR_REM_SIGNED;
    int32_t number;
    if (!is_signed && is_immediate(c, in->b, &number) && number > 0 &&
        is_power_of_two((uint64_t)number)) {
        divide_by_power_of_two(c, in, result, number);
        return;
    }
    uint32_t size = size_of(in->type), working = working_size(in->type);
    claim_registers(c, REGISTER_BIT(RAX) | REGISTER_BIT(RDX));
    use_in(c, RAX, in->a);
    Operand divisor = size < 4 ? direct(take_extended(c, in->b, is_signed)) : use_operand(c, in->b);
    if (size < 4) (is_signed ? asm_load_signed : asm_load)(a, size, RAX, direct(RAX));
    if (is_signed)
        asm_plain(a, working == 8 ? CQO : CDQ);
    else
        asm_arithmetic(a, XOR, 4, RDX, direct(RDX));
    asm_unary(a, is_signed ? IDIV : DIV, working, divisor);
    define_register(c, result, in->op == IR_DIV_SIGNED || in->op == IR_DIV_UNSIGNED ? RAX : RDX);
}

/* ---- Bits ---- */

void select_shift(Compiler *c, const IrInstruction *in, IrRef result) {
    static const uint8_t ops[] = {[IR_SHL] = SHL,
                                  [IR_SHR_UNSIGNED] = SHR,
                                  [IR_SHR_SIGNED] = SAR,
                                  [IR_ROTATE_LEFT] = ROL,
                                  [IR_ROTATE_RIGHT] = ROR};
    uint32_t size = in->op == IR_SHL ? working_size(in->type) : size_of(in->type);
    Register reg;
    int32_t count;
    if (is_immediate(c, in->b, &count)) {
        reg = take_register(c, in->a);
        asm_shift(&c->code, ops[in->op], size, reg, (uint32_t)count & (8 * size - 1));
    } else {
        if (c->values[in->b].reg == RCX) {
            use_register(c, in->b);
        } else {
            claim_registers(c, REGISTER_BIT(RCX));
            use_in(c, RCX, in->b);
        }
        reg = take_register(c, in->a);
        asm_shift_by_cl(&c->code, ops[in->op], size, reg);
    }
    define_register(c, result, reg);
}

/* A bit scan gives the position of the highest or lowest one, and sets the zero flag for none. */
void count_zeros_in(Compiler *c, Register reg, uint32_t bits, bool is_leading) {
    Assembler *a = &c->code;
    asm_constant(a, SCRATCH, is_leading ? 2 * bits - 1 : bits);
    asm_op(a, sized(is_leading ? BSR : BSF, 8), reg, direct(reg));
    asm_move_if(a, IF_EQUAL, reg, direct(SCRATCH));
    if (is_leading) asm_immediate(a, XOR, 4, direct(reg), (int32_t)bits - 1);
}

void select_count_zeros(Compiler *c, const IrInstruction *in, IrRef result) {
    Register reg = take_extended(c, in->a, false);
    count_zeros_in(c, reg, machine_integer_bits(in->type), in->op == IR_LEADING_ZEROS);
    define_register(c, result, reg);
}

void select_population(Compiler *c, const IrInstruction *in, IrRef result) {
    Register reg = take_extended(c, in->a, false);
    asm_op(&c->code, sized(POPCNT, 8), reg, direct(reg));
    define_register(c, result, reg);
}

void select_byte_swap(Compiler *c, const IrInstruction *in, IrRef result) {
    Register reg = take_register(c, in->a);
    asm_byte_swap(&c->code, size_of(in->type), reg);
    define_register(c, result, reg);
}
