/* A back end does some operations by calling a helper, such as memcpy, log or __divti3. Where the
 * module has taken that name for something of its own, it calls a stand-in instead. */
#pragma once

#include "ir/module.h"

#include <string.h>

typedef struct StandIn {
    const char *helper;
    SymbolId symbol; /* with the helper's type; zero when the target has none */
    const struct StandIn *next;
} StandIn;

/* NULL when the helper itself is to be called. */
static inline const StandIn *module_stand_in(const tn_module *m, const char *helper) {
    const StandIn *stand_in = m->stand_ins;
    while (stand_in && strcmp(stand_in->helper, helper) != 0) stand_in = stand_in->next;
    return stand_in;
}

/* The narrowest integer that the target divides and converts by helpers. */
static inline Machine helped_integer(const Target *target) {
    bool has_words_of_64 = target->facts.pointer_size == 8 || target->architecture == ARCH_WASM32;
    return has_words_of_64 ? MACHINE_I128 : MACHINE_I64;
}

enum { HELPER_NAME_SIZE = 24 };

/* The helper for a division of `integer`, or for a conversion between it and `real`. */
void integer_helper_name(char name[HELPER_NAME_SIZE], IrOp op, Machine integer, Machine real);
/* The member for `real` of a family such as "log". */
void math_helper_name(char name[HELPER_NAME_SIZE], const char *family, Machine real);
