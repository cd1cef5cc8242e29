/* A switch, as the search of ir/search.h. Nothing is allocated once the first jump is out, so every
 * edge sees the same registers. */
#pragma once

#include "backend/native/compiler.h"
#include "ir/search.h"

typedef struct Switch {
    IrSearch search; /* a machine fills in its `table` */
    /* If the value stands so to the number. The predicate is IR_EQ or an unsigned one. */
    void (*jump_if)(const struct Switch *s, IrPredicate predicate, uint128 number, Label *target);
    Register low;   /* the value, extended with zeros, or the lower half of 128 bits */
    Register spare; /* free, or the upper half */
    bool is_wide;
    Compiler *c;
    Label *otherwise;
} Switch;

/* The machine has filled in all up to `low`. */
void emit_switch(Compiler *c, const IrInstruction *in, Switch *s);

/* Calls `write` for each entry of a table, with where that leads. */
void write_entries(const Switch *s, IrCases all, uint32_t count,
                   void (*write)(Assembler *a, Label *target));
