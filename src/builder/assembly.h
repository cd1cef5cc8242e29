/* An assembly statement on its way from the front end's words to LLVM's. */
#pragma once

#include "builder/value.h"
#include "ir/statement.h"
#include "target/constraint.h"

/* Rust makes an output of each register that a call changes. */
enum { MOST_OPERANDS = 128, NOT_TIED = -1 };

typedef struct AsmOperand {
    Constraint constraint; /* the one that was chosen */
    bool is_read, is_written, is_early, has_place;
    int tied_to; /* the output whose register an input shares */
    Place place;
    Value value;       /* if it has no place */
    Type *type;        /* of either */
    Machine carrier;   /* what its register holds */
    uint32_t position; /* in LLVM's order, where outputs come first */
} AsmOperand;

/* ---- assembly_operand.c ---- */

/* Checks each, and all of them together, and chooses their constraints. */
bool use_asm_operands(Builder *b, const tn_asm_operand *given, uint32_t count,
                      AsmOperand *operands);
/* Adds each to `constraints`, and tells whether memory is among them. */
bool use_clobbers(Builder *b, const char *list, const AsmOperand *operands, uint32_t count,
                  Buffer *constraints, bool *has_memory);

/* ---- assembly_template.c ---- */

/* Checks it, and appends it with the operands' positions for their numbers. */
bool use_template(Builder *b, const char *text, const AsmOperand *operands, uint32_t count,
                  Buffer *out);

/* ---- intrinsic.c ---- */

/* Its results are the instructions that follow it. */
IrRef emit_statement(Builder *b, IrOp op, uint32_t flags, const IrStatement *statement);
