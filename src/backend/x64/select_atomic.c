/* Atomics. Every plain load acquires and every plain store releases, and a locked instruction is a
 * full fence, so only a sequential store or fence needs more than the weakest ordering does. */
#include "backend/x64/select.h"
#include "tenon/place.h"

/* cmpxchg16b takes rbx, which may be pinned, and so is put back. A load offers zero for zero. */
static void exchange_wide(Compiler *c, const IrInstruction *in, IrRef result) {
    enum { CMPXCHG16B = REX_W | ESCAPE_0F | 0xc7 };
    static const uint8_t halves[] = {RAX, RDX, RBX, RCX};
    Assembler *a = &c->code;
    claim_registers(c, REGISTER_BIT(RAX) | REGISTER_BIT(RCX) | REGISTER_BIT(RDX));
    Register address = take_register(c, in->a);
    Operand saved = temporary_memory(c, 8), home = define_memory(c, result);
    asm_store(a, 8, saved, RBX);
    for (uint32_t index = 0; index < COUNT_OF(halves); index++) {
        if (in->op == IR_ATOMIC_LOAD)
            asm_constant(a, halves[index], 0);
        else
            fetch_into(c, halves[index], index < 2 ? in->b : in->c, 8 * (index % 2));
    }
    asm_plain(a, LOCK);
    asm_op(a, (Opcode)CMPXCHG16B, 1, memory(address, 0));
    asm_load(a, 8, RBX, saved);
    asm_store(a, 8, home, RAX);
    asm_store(a, 8, displaced(home, 8), RDX);
    if (in->op == IR_ATOMIC_LOAD) return;
    note_read(c, in->b);
    note_read(c, in->c);
}

void select_atomic_load(Compiler *c, const IrInstruction *in, IrRef result) {
    if (in->type == MACHINE_I128) {
        exchange_wide(c, in, result);
        return;
    }
    Register reg = take_register(c, in->a);
    asm_load(&c->code, size_of(in->type), reg, memory(reg, 0));
    define_register(c, result, reg);
}

void select_atomic_store(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)result;
    Operand address = memory(use_register(c, in->a), 0);
    Opcode opcode = ir_ordering(in) == TN_SEQUENTIAL ? XCHG : MOV_STORE;
    Register value = take_register(c, in->b);
    asm_op(&c->code, sized(opcode, size_of(type_of(c, in->b))), value, address);
}

void select_fence(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)result;
    if (ir_ordering(in) == TN_SEQUENTIAL) asm_plain(&c->code, MFENCE);
}

static void emit_locked(Assembler *a, Opcode opcode, uint32_t size, Register reg, Operand address) {
    asm_plain(a, LOCK);
    asm_op(a, sized(opcode, size), reg, address);
}

/* SCRATCH becomes its own value combined with `operand`. */
static void combine(Assembler *a, uint32_t operation, uint32_t size, Register operand) {
    tn_atomic_op op = operation & ~(uint32_t)IR_ATOMIC_SIGNED;
    if (op == TN_ATOMIC_MIN || op == TN_ATOMIC_MAX) {
        Condition less = operation & IR_ATOMIC_SIGNED ? IF_LESS : IF_BELOW;
        asm_arithmetic(a, CMP, size, operand, direct(SCRATCH));
        asm_move_if(a, op == TN_ATOMIC_MIN ? less : negated(less), SCRATCH, direct(operand));
        return;
    }
    Arithmetic logic = op == TN_ATOMIC_OR ? OR : op == TN_ATOMIC_XOR ? XOR : AND;
    asm_arithmetic(a, logic, 8, SCRATCH, direct(operand));
    if (op == TN_ATOMIC_NAND) asm_unary(a, NOT, 8, direct(SCRATCH));
}

static void update_in_loop(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    uint32_t size = size_of(in->type);
    claim_registers(c, REGISTER_BIT(RAX));
    Operand address = memory(use_register(c, in->a), 0);
    Register operand = use_register(c, in->b);
    Label retry = {0};
    asm_load(a, size, RAX, address);
    asm_place(a, &retry);
    asm_move(a, SCRATCH, RAX);
    combine(a, in->c, size, operand);
    emit_locked(a, CMPXCHG, size, SCRATCH, address);
    asm_jump(a, IF_NOT_EQUAL, &retry);
    define_register(c, result, RAX);
}

void select_atomic_update(Compiler *c, const IrInstruction *in, IrRef result) {
    tn_atomic_op op = in->c & ~(uint32_t)IR_ATOMIC_SIGNED;
    if (op != TN_ATOMIC_EXCHANGE && op != TN_ATOMIC_ADD && op != TN_ATOMIC_SUB) {
        update_in_loop(c, in, result);
        return;
    }
    Operand address = memory(use_register(c, in->a), 0);
    Register reg = take_register(c, in->b);
    if (op == TN_ATOMIC_SUB) asm_unary(&c->code, NEG, 8, direct(reg));
    emit_locked(&c->code, op == TN_ATOMIC_EXCHANGE ? XCHG : XADD, size_of(in->type), reg, address);
    define_register(c, result, reg);
}

void select_compare_exchange(Compiler *c, const IrInstruction *in, IrRef result) {
    if (in->type == MACHINE_I128) {
        exchange_wide(c, in, result);
        return;
    }
    claim_registers(c, REGISTER_BIT(RAX));
    Operand address = memory(use_register(c, in->a), 0);
    Register desired = use_register(c, in->c);
    use_in(c, RAX, in->b);
    emit_locked(&c->code, CMPXCHG, size_of(in->type), desired, address);
    define_register(c, result, RAX);
}
