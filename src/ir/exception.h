/* What a function's landings refer to.
 *
 * A landing is a block that begins with IR_LANDING and IR_SELECTOR. Only the second successor of an
 * IR_RETURNED is one, and nothing else leads to one. */
#pragma once

#include "ir/function.h"

typedef enum IrClauseKind {
    IR_CLAUSE_CATCH,
    IR_CLAUSE_FILTER, /* it has no type, and matches what the ALLOWED ones right after it do not */
    IR_CLAUSE_ALLOWED,
} IrClauseKind;

typedef struct IrClause {
    uint32_t kind; /* IrClauseKind */
    uint32_t type; /* a position in `types` */
} IrClause;

/* The flag of a landing that is entered even if no clause matches. */
enum { IR_CLEANS_UP = 1 };

/* Each reference is to a leaf, and so keeps its number when the function's code is changed. */
typedef struct IrExceptions {
    IrRef personality;  /* an IR_SYMBOL */
    const IrRef *types; /* each an IR_SYMBOL, or a null constant that matches anything */
    const IrClause *clauses;
    uint32_t type_count, clause_count;
} IrExceptions;

/* The symbol, or zero for the type that matches anything. */
static inline SymbolId ir_caught_symbol(const IrFunction *function, uint32_t type) {
    const IrInstruction *leaf = &function->instructions[function->exceptions->types[type]];
    return leaf->op == IR_SYMBOL ? leaf->a : 0;
}

/* How many types a filter allows. */
static inline uint32_t ir_allowed_count(const IrClause *filter, const IrClause *end) {
    const IrClause *next = filter + 1;
    while (next < end && next->kind == IR_CLAUSE_ALLOWED) next++;
    return (uint32_t)(next - filter) - 1;
}

/* The block where an exception from an IR_CALL or IR_CHECK lands, or zero. */
static inline uint32_t ir_landing_of(const IrFunction *function, const IrInstruction *call) {
    if (!function->exceptions) return 0;
    const IrInstruction *next = call + 1;
    while (next->op == IR_RESULT) next++;
    return next->op == IR_RETURNED ? next->c : 0;
}
