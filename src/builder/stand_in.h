/* Gives a module the stand-ins of ir/stand_in.h. */
#pragma once

#include "ir/stand_in.h"

/* What the module's imports will be bound to before any library, as far as that is known. */
typedef struct Neighbours {
    bool (*define)(const void *state, const char *name); /* or NULL */
    const void *state;
} Neighbours;

/* What every output does before it compiles, within the caller's own public call: module_check, and
 * then whatever stand-ins the module's names call for. */
bool module_prepare(tn_module *m, Neighbours neighbours);

/* ---- stand_in_body.c. Each builds an internal function with its helper's type. ---- */

tn_func build_memory_move(tn_module *m);
tn_func build_memory_fill(tn_module *m);
tn_func build_text_length(tn_module *m);
tn_func build_abort(tn_module *m);
tn_func build_division(tn_module *m, IrOp op, uint32_t bits);
tn_func build_conversion(tn_module *m, IrOp op, uint32_t bits, uint32_t float_bits);
