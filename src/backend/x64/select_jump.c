/* Jumps, branches, checks and switches. */
#include "backend/native/control.h"
#include "backend/native/switch.h"
#include "backend/x64/select.h"

static void jump_if(Compiler *c, Condition condition, uint32_t block) {
    asm_jump(&c->code, condition, label_of(c, block));
}

/* As the last thing in a block. */
static void go_on_to(Compiler *c, uint32_t block) {
    if (!comes_next(c, block)) jump_if(c, ALWAYS, block);
}

void select_branch(Compiler *c, const IrInstruction *in, IrRef result) {
    Condition condition = test_condition(c, in, result);
    if (comes_next(c, in->b)) {
        jump_if(c, negated(condition), in->c);
    } else {
        jump_if(c, condition, in->b);
        go_on_to(c, in->c);
    }
}

/* Also for what is never reached, so that a call's return address stays within its function. */
void select_trap(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)in, (void)result;
    asm_plain(&c->code, UD2);
}

void select_check(Compiler *c, const IrInstruction *in, IrRef result) {
    Condition condition = test_condition(c, in, result);
    asm_jump(&c->code, in->flags ? condition : negated(condition), add_failure(c, in));
}

/* ---- Switches ---- */

static void emit_with_word(const Switch *s, Arithmetic op, Register left, uint64_t right) {
    Assembler *a = &s->c->code;
    if (fits_int32((int64_t)right)) {
        asm_immediate(a, op, 8, direct(left), (int32_t)right);
    } else {
        asm_constant(a, SCRATCH, right);
        asm_arithmetic(a, op, 8, left, direct(SCRATCH));
    }
}

/* Sets the flags as an unsigned comparison of the value with `number` does. */
static void compare_with(const Switch *s, uint128 number) {
    if (!s->is_wide) {
        emit_with_word(s, CMP, s->low, (uint64_t)number);
        return;
    }
    emit_with_word(s, CMP, s->spare, (uint64_t)(number >> 64));
    Skip decided = asm_skip(&s->c->code, IF_NOT_EQUAL);
    emit_with_word(s, CMP, s->low, (uint64_t)number);
    asm_land(&s->c->code, decided);
}

static void jump_by_comparison(const Switch *s, IrPredicate predicate, uint128 number,
                               Label *target) {
    compare_with(s, number);
    asm_jump(&s->c->code, integer_conditions[predicate], target);
}

/* The table follows the jump. Each entry is the distance from its own end to its block. */
static void emit_table(const IrSearch *search, IrCases all, uint32_t entry_count) {
    const Switch *s = (const Switch *)search;
    const IrCase *cases = all.first;
    Assembler *a = &s->c->code;
    Label table = {0};
    asm_reserve(a);
    asm_move(a, s->spare, s->low);
    if (cases->first) emit_with_word(s, SUB, s->spare, (uint64_t)cases->first);
    emit_with_word(s, CMP, s->spare, entry_count);
    asm_jump(a, IF_ABOVE_OR_EQUAL, s->otherwise);
    asm_lea_label(a, SCRATCH, &table);
    asm_lea(a, SCRATCH, indexed(SCRATCH, s->spare, 2, 4));
    asm_load_signed(a, 4, s->spare, memory(SCRATCH, -4));
    asm_arithmetic(a, ADD, 8, SCRATCH, direct(s->spare));
    asm_jump_indirect(a, SCRATCH);
    asm_place(a, &table);
    write_entries(s, all, entry_count, asm_distance);
}

void select_switch(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)result;
    Register low = type_of(c, in->a) == MACHINE_I128 ? take_register(c, in->a)
                                                     : take_extended(c, in->a, false);
    emit_switch(c, in,
                &(Switch){.search.table = emit_table, .jump_if = jump_by_comparison, .low = low});
}
