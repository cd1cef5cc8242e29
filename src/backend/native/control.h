/* Where jumps lead, and the failures of checks, which wait for the end of the function. */
#pragma once

#include "backend/native/compiler.h"

static inline Label *label_of(Compiler *c, uint32_t block) {
    return &c->blocks.items[c->destinations.items[block]].label;
}

/* Whether control gets there from the end of the block at hand without a jump. */
static inline bool comes_next(const Compiler *c, uint32_t block) {
    return c->destinations.items[block] == c->next_block;
}

/* Whether a debugger would have no instruction to stop at on the current line. */
static inline bool is_line_empty(const Compiler *c) {
    if (LIKELY(c->lines.count == 0)) return false;
    const Line *last = &vector_last(&c->lines);
    return last->location.line && last->offset == asm_offset(&c->code) &&
           (c->lines.count == 1 || last[-1].location.line != last->location.line);
}

/* The label for an IR_CHECK to jump to, as its very next instruction. */
Label *add_failure(Compiler *c, const IrInstruction *check);
void emit_failures(Compiler *c);
