/* What the parts of coercion share. Each attempt gives false when the types do not allow it, and
 * fails when they do but the value does not. */
#pragma once

#include "lang/analysis/analysis.h"

/* ---- coerce.c ---- */

bool try_coerce(Sema *s, Value value, Type *type, Value *result);

/* ---- coerce_pointer.c ---- */

bool try_coerce_to_pointer(Sema *s, Value value, Type *type, Value *result);
/* Whether the one address, with nothing added, is a `to`. Neither type is a slice. */
bool pointer_coerces(Sema *s, Type *to, Type *from);
