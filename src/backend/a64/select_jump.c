/* Jumps, branches, checks and switches. */
#include "backend/a64/select.h"
#include "backend/native/control.h"
#include "backend/native/switch.h"

void a64_jump_always(Assembler *a, Label *target) {
    a64_branch(a, B, target);
}

void a64_select_branch(Compiler *c, const IrInstruction *in, IrRef result) {
    uint32_t branch = a64_test_condition(c, in, result);
    if (comes_next(c, in->b)) {
        a64_branch(&c->code, opposite_branch(branch), label_of(c, in->c));
    } else {
        a64_branch(&c->code, branch, label_of(c, in->b));
        if (!comes_next(c, in->c)) a64_jump_always(&c->code, label_of(c, in->c));
    }
}

/* Also for what is never reached, so that a call's return address stays within its function. */
void a64_select_trap(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)in, (void)result;
    a64_word(&c->code, BRK);
}

void a64_select_check(Compiler *c, const IrInstruction *in, IrRef result) {
    uint32_t branch = a64_test_condition(c, in, result);
    a64_branch(&c->code, in->flags ? branch : opposite_branch(branch), add_failure(c, in));
}

/* ---- Switches ---- */

static void jump_by_comparison(const Switch *s, IrPredicate predicate, uint128 number,
                               Label *target) {
    Assembler *a = &s->c->code;
    Skip decided = {0};
    if (s->is_wide) {
        a64_immediate(a, SUBS, 8, ZR, s->spare, (uint64_t)(number >> 64));
        decided = a64_skip(a, branch_if(IF_NOT_EQUAL));
    }
    a64_immediate(a, SUBS, 8, ZR, s->low, (uint64_t)number);
    if (s->is_wide) a64_land(a, decided);
    a64_jump(a, a64_conditions[predicate], target);
}

/* The table follows, and each entry is a jump. */
static void emit_table(const IrSearch *search, IrCases cases, uint32_t entry_count) {
    const Switch *s = (const Switch *)search;
    Assembler *a = &s->c->code;
    asm_reserve(a);
    a64_immediate(a, SUB, 8, s->spare, s->low, (uint64_t)cases.first->first);
    a64_immediate(a, SUBS, 8, ZR, s->spare, entry_count);
    a64_jump(a, IF_ABOVE_OR_EQUAL, s->otherwise);
    a64_word(a, a64_aimed(ADR | SCRATCH, 3 * INSTRUCTION_SIZE));
    a64_shifted(a, ADD, 8, SCRATCH, SCRATCH, s->spare, LSL, floor_log2(INSTRUCTION_SIZE));
    a64_call_indirect(a, true, SCRATCH);
    write_entries(s, cases, entry_count, a64_jump_always);
}

void a64_select_switch(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)result;
    Register low = type_of(c, in->a) == MACHINE_I128 ? take_register(c, in->a)
                                                     : use_extended(c, in->a, false, 8);
    emit_switch(c, in,
                &(Switch){.search.table = emit_table, .jump_if = jump_by_comparison, .low = low});
}
