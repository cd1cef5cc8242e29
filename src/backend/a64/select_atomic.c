/* Atomics, by the mapping of "C/C++ Atomics Application Binary Interface Standard for the Arm
 * 64-bit Architecture". An acquiring load never passes a releasing store, so sequential operations
 * need no more than those. Nothing else touches memory between an exclusive load and its store. */
#include "backend/a64/select.h"
#include "tenon/place.h"

static Barriers barriers_for(tn_ordering ordering) {
    switch (ordering) {
    case TN_ACQUIRE: return ACQUIRES;
    case TN_RELEASE: return RELEASES;
    case TN_ACQUIRE_RELEASE:
    case TN_SEQUENTIAL: return ACQUIRES | RELEASES;
    default: return 0;
    }
}

/* Only an exchange has a second ordering. */
static Barriers barriers_of(const IrInstruction *in) {
    return barriers_for(ir_ordering(in)) |
           (in->op == IR_COMPARE_EXCHANGE ? barriers_for(ir_failure_ordering(in)) & ACQUIRES : 0);
}

void a64_select_atomic_load(Compiler *c, const IrInstruction *in, IrRef result) {
    Register address = use_register(c, in->a), reg = destination(c);
    if (barriers_of(in))
        a64_ordered(&c->code, LDAR, size_of(in->type), reg, address);
    else
        a64_load(&c->code, size_of(in->type), reg, memory(address, 0));
    define_register(c, result, reg);
}

void a64_select_atomic_store(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)result;
    uint32_t size = size_of(type_of(c, in->b));
    Register address = use_register(c, in->a), value = use_or_zero(c, in->b);
    if (barriers_of(in))
        a64_ordered(&c->code, STLR, size, value, address);
    else
        a64_store(&c->code, size, memory(address, 0), value);
}

void a64_select_fence(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)result;
    a64_word(&c->code, barriers_of(in) & RELEASES ? DMB_ISH : DMB_ISHLD);
}

/* ---- Loops of exclusive accesses. SPARE tells whether the store failed. ---- */

static void load_exclusive(Assembler *a, const IrInstruction *in, AtomicOperands on) {
    a64_ordered(a, barriers_of(in) & ACQUIRES ? LDAXR : LDXR, size_of(in->type), on.old,
                on.address);
}

static void store_or_retry(Assembler *a, const IrInstruction *in, Register value, Register address,
                           Label *retry) {
    a64_store_exclusive(a, barriers_of(in), size_of(in->type), SPARE, value, address);
    a64_branch(a, branch_if_zero(4, SPARE, false), retry);
}

/* `left` is extended already. */
static void compare_with_narrow(Assembler *a, Machine type, bool is_signed, Register left,
                                Register right) {
    a64_extended(a, SUBS, working_size(type), ZR, left, right, extension(size_of(type), is_signed),
                 0);
}

/* ---- Updates ---- */

static tn_atomic_op operation_of(const IrInstruction *update) {
    return update->c & ~(uint32_t)IR_ATOMIC_SIGNED;
}

/* Gives the register that has the new value. */
static Register combine(Assembler *a, const IrInstruction *in, AtomicOperands on) {
    static const Binary plain[] = {
        [TN_ATOMIC_ADD] = ADD,  [TN_ATOMIC_SUB] = SUB, [TN_ATOMIC_AND] = AND,
        [TN_ATOMIC_NAND] = AND, [TN_ATOMIC_OR] = ORR,  [TN_ATOMIC_XOR] = EOR};
    tn_atomic_op op = operation_of(in);
    if (op == TN_ATOMIC_EXCHANGE) return on.operand;
    if (op == TN_ATOMIC_MIN || op == TN_ATOMIC_MAX) {
        bool is_signed = in->c & IR_ATOMIC_SIGNED;
        Condition less = is_signed ? IF_LESS : IF_BELOW;
        a64_extend(a, size_of(in->type), is_signed, SCRATCH, on.old);
        compare_with_narrow(a, in->type, is_signed, SCRATCH, on.operand);
        a64_conditional(a, CSEL, 8, SCRATCH, on.old, on.operand,
                        op == TN_ATOMIC_MIN ? less : negated(less));
    } else {
        a64_binary(a, plain[op], 8, SCRATCH, on.old, on.operand);
        if (op == TN_ATOMIC_NAND) a64_binary(a, ORN, 8, SCRATCH, ZR, SCRATCH);
    }
    return SCRATCH;
}

static void update_at_once(Assembler *a, const IrInstruction *in, AtomicOperands on) {
    static const Update updates[][2] = {
        [TN_ATOMIC_EXCHANGE] = {SWP, SWP},  [TN_ATOMIC_ADD] = {LDADD, LDADD},
        [TN_ATOMIC_SUB] = {LDADD, LDADD},   [TN_ATOMIC_AND] = {LDCLR, LDCLR},
        [TN_ATOMIC_OR] = {LDSET, LDSET},    [TN_ATOMIC_XOR] = {LDEOR, LDEOR},
        [TN_ATOMIC_MIN] = {LDUMIN, LDSMIN}, [TN_ATOMIC_MAX] = {LDUMAX, LDSMAX}};
    tn_atomic_op op = operation_of(in);
    if (op == TN_ATOMIC_SUB || op == TN_ATOMIC_AND) {
        a64_binary(a, op == TN_ATOMIC_SUB ? SUB : ORN, 8, SCRATCH, ZR, on.operand);
        on.operand = SCRATCH;
    }
    a64_update(a, updates[op][!!(in->c & IR_ATOMIC_SIGNED)], barriers_of(in), size_of(in->type),
               on.old, on.operand, on.address);
}

void a64_write_update(Compiler *c, const IrInstruction *in, AtomicOperands on) {
    Assembler *a = &c->code;
    if (a64_of(c)->features.has_lse && operation_of(in) != TN_ATOMIC_NAND) {
        update_at_once(a, in, on);
        return;
    }
    Label retry = {0};
    a64_place(a, &retry);
    load_exclusive(a, in, on);
    store_or_retry(a, in, combine(a, in, on), on.address, &retry);
}

void a64_select_atomic_update(Compiler *c, const IrInstruction *in, IrRef result) {
    Register address = use_register(c, in->a), operand = use_register(c, in->b);
    Register old = temporary(c, GENERAL_REGISTERS);
    a64_write_update(c, in, (AtomicOperands){old, address, operand, NO_REGISTER});
    define_register(c, result, old);
}

/* ---- Exchanges ---- */

void a64_write_exchange(Compiler *c, const IrInstruction *in, AtomicOperands on) {
    Assembler *a = &c->code;
    if (a64_of(c)->features.has_lse) {
        a64_move(a, on.old, on.operand);
        a64_compare_and_swap(a, barriers_of(in), size_of(in->type), on.old, on.desired, on.address);
        return;
    }
    Label retry = {0};
    a64_place(a, &retry);
    load_exclusive(a, in, on);
    compare_with_narrow(a, in->type, false, on.old, on.operand);
    Skip differs = a64_skip(a, branch_if(IF_NOT_EQUAL));
    store_or_retry(a, in, on.desired, on.address, &retry);
    a64_land(a, differs);
}

void a64_select_compare_exchange(Compiler *c, const IrInstruction *in, IrRef result) {
    Register address = use_register(c, in->a), expected = use_register(c, in->b);
    Register desired = use_register(c, in->c), old = temporary(c, GENERAL_REGISTERS);
    a64_write_exchange(c, in, (AtomicOperands){old, address, expected, desired});
    define_register(c, result, old);
}

/* Only a store that succeeds shows that the two halves were read together. So a load, and an
 * exchange that fails, write back what they found. */
void a64_select_wide_exchange(Compiler *c, const IrInstruction *in, IrRef result) {
    Assembler *a = &c->code;
    bool exchanges = in->op == IR_COMPARE_EXCHANGE;
    Register address = use_register(c, in->a);
    Pair old = temporary_pair(c), written = exchanges ? temporary_pair(c) : old;
    Pair expected = exchanges ? a64_take_pair(c, in->b) : old;
    Pair desired = exchanges ? a64_take_pair(c, in->c) : old;
    Label retry = {0};
    a64_place(a, &retry);
    a64_load_exclusive_pair(a, barriers_of(in), old.low, old.high, address);
    if (exchanges) {
        a64_compare(a, 8, old.low, expected.low);
        a64_compare_if(a, 8, old.high, expected.high, IF_EQUAL, 0);
        a64_conditional(a, CSEL, 8, written.low, desired.low, old.low, IF_EQUAL);
        a64_conditional(a, CSEL, 8, written.high, desired.high, old.high, IF_EQUAL);
    }
    a64_store_exclusive_pair(a, barriers_of(in), SPARE, written.low, written.high, address);
    a64_branch(a, branch_if_zero(4, SPARE, false), &retry);
    a64_define_pair(c, result, old);
}
