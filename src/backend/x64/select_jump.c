/* Jumps, branches, checks and switches. */
#include "backend/native/control.h"
#include "backend/x64/select.h"
#include "ir/search.h"

static void jump_if(Compiler *c, Condition condition, uint32_t block) {
    asm_jump(&c->code, condition, label_of(c, block));
}

/* As the last thing in a block. */
static void go_on_to(Compiler *c, uint32_t block) {
    if (!comes_next(c, block)) jump_if(c, ALWAYS, block);
}

void select_jump(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)result;
    if (!comes_next(c, in->a) || is_line_empty(c)) jump_if(c, ALWAYS, in->a);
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

/* Nothing is allocated once the first jump is out, so every edge sees the same registers. */
typedef struct Switch {
    IrSearch search;
    Compiler *c;
    Register low, high; /* the value, extended with zeros; `high` only for 128 bits */
    Register spare;
    uint32_t otherwise;
} Switch;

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
    if (s->high == NO_REGISTER) {
        emit_with_word(s, CMP, s->low, (uint64_t)number);
        return;
    }
    emit_with_word(s, CMP, s->high, (uint64_t)(number >> 64));
    Skip decided = asm_skip(&s->c->code, IF_NOT_EQUAL);
    emit_with_word(s, CMP, s->low, (uint64_t)number);
    asm_land(&s->c->code, decided);
}

/* The cases before this one have failed to match. */
static void test_case(const Switch *s, const IrCase *tested) {
    compare_with(s, tested->first);
    if (tested->first == tested->last) {
        jump_if(s->c, IF_EQUAL, tested->block);
        return;
    }
    jump_if(s->c, IF_BELOW, s->otherwise);
    compare_with(s, tested->last);
    jump_if(s->c, IF_BELOW_OR_EQUAL, tested->block);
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
    jump_if(s->c, IF_ABOVE_OR_EQUAL, s->otherwise);
    asm_lea_label(a, SCRATCH, &table);
    asm_lea(a, SCRATCH, indexed(SCRATCH, s->spare, 2, 4));
    asm_load_signed(a, 4, s->spare, memory(SCRATCH, -4));
    asm_arithmetic(a, ADD, 8, SCRATCH, direct(s->spare));
    asm_jump_indirect(a, SCRATCH);
    asm_place(a, &table);
    for (uint128 number = cases->first; entry_count > 0; entry_count--, number++) {
        if (number > cases->last) cases++;
        uint32_t block = number >= cases->first ? cases->block : s->otherwise;
        asm_reserve(a);
        asm_distance(a, label_of(s->c, block));
    }
}

static void compare_each(const IrSearch *search, IrCases cases) {
    const Switch *s = (const Switch *)search;
    asm_reserve(&s->c->code);
    for (uint32_t index = 0; index < cases.count; index++) test_case(s, &cases.first[index]);
    jump_if(s->c, ALWAYS, s->otherwise);
}

static void split(const IrSearch *search, IrCases below, IrCases above) {
    const Switch *s = (const Switch *)search;
    Assembler *a = &s->c->code;
    Label upper = {0};
    asm_reserve(a);
    compare_with(s, above.first->first);
    asm_jump(a, IF_ABOVE_OR_EQUAL, &upper);
    ir_search(search, below);
    asm_place(a, &upper);
    ir_search(search, above);
}

void select_switch(Compiler *c, const IrInstruction *in, IrRef result) {
    (void)result;
    Switch s = {{compare_each, split, emit_table},
                c,
                NO_REGISTER,
                NO_REGISTER,
                temporary(c, c->machine.general),
                ir_default_target(c->function, in)};
    if (type_of(c, in->a) == MACHINE_I128) {
        s.low = take_register(c, in->a);
        s.search.table = NULL;
        s.high = s.spare;
        fetch_into(c, s.high, in->a, 8);
    } else {
        s.low = take_extended(c, in->a, false);
    }
    ir_search(&s.search, ir_cases(c->function, in));
}
