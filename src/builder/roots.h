/* What the builder does for managed pointers, beyond what ir/roots.h does to the sealed function.
 */
#pragma once

#include "builder/builder.h"

/* The slot holds a value of the type, which has managed pointers. */
void note_root_slot(Builder *b, Address slot, Type *type);
/* Leaves no stale pointer in a place whose contents become undefined. */
void clear_roots(Builder *b, const Place *place);
/* Fails for a type with managed pointers, which cannot be followed `where`. */
bool check_no_roots(Builder *b, const Type *type, const char *where);

/* As draft_seal, in a context that has managed pointers. */
const IrFunction *seal_with_roots(Builder *b);
