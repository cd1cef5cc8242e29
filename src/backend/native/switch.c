#include "backend/native/switch.h"

#include "backend/native/allocator.h"
#include "backend/native/control.h"

/* The cases before this one have failed to match. */
static void test_case(const Switch *s, const IrCase *tested) {
    bool is_range = tested->first != tested->last;
    if (is_range) s->jump_if(s, IR_UNSIGNED_LT, tested->first, s->otherwise);
    s->jump_if(s, is_range ? IR_UNSIGNED_LE : IR_EQ, tested->last, label_of(s->c, tested->block));
}

static void compare_each(const IrSearch *search, IrCases cases) {
    const Switch *s = (const Switch *)search;
    asm_reserve(&s->c->code);
    for (uint32_t index = 0; index < cases.count; index++) test_case(s, &cases.first[index]);
    s->c->machine.jump(&s->c->code, s->otherwise);
}

static void split(const IrSearch *search, IrCases below, IrCases above) {
    const Switch *s = (const Switch *)search;
    Label upper = {0};
    asm_reserve(&s->c->code);
    s->jump_if(s, IR_UNSIGNED_GE, above.first->first, &upper);
    ir_search(search, below);
    s->c->machine.place_label(&s->c->code, &upper);
    ir_search(search, above);
}

void write_entries(const Switch *s, IrCases all, uint32_t count,
                   void (*write)(Assembler *a, Label *target)) {
    const IrCase *next = all.first;
    for (uint128 number = next->first; count > 0; count--, number++) {
        if (number > next->last) next++;
        asm_reserve(&s->c->code);
        write(&s->c->code, number >= next->first ? label_of(s->c, next->block) : s->otherwise);
    }
}

void emit_switch(Compiler *c, const IrInstruction *in, Switch *s) {
    s->search.compare_each = compare_each;
    s->search.split = split;
    s->c = c;
    s->otherwise = label_of(c, ir_default_target(c->function, in));
    s->spare = temporary(c, c->machine.general);
    s->is_wide = type_of(c, in->a) == MACHINE_I128;
    if (s->is_wide) {
        s->search.table = NULL;
        fetch_into(c, s->spare, in->a, 8);
    }
    ir_search(&s->search, ir_cases(c->function, in));
}
