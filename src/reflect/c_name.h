/* Turning any text into a name that is harmless in C and in C++. */
#pragma once

#include "base/buffer.h"
#include "base/intern.h"

/* The names in use in one scope. Start one as `(CScope){.names.arena.heap = heap}`. */
typedef struct CScope {
    Interner names;
    Map next_suffix; /* by hash, so that many equal names do not take quadratic time */
} CScope;

bool c_name_is_identifier(const char *text);
/* Whether the text can stand as it is: an identifier that no keyword or standard macro claims. */
bool c_name_is_harmless(const char *text);

/* A harmless name close to `wanted`, which is new in `scope` and absent from `avoided` (or NULL).
 * It lives as long as the scope. When memory runs out it is "?", and the heap has been told. */
const char *c_name_claim(CScope *scope, const CScope *avoided, const char *wanted);
void c_scope_free(CScope *scope);

/* Adds the text as the inside of a string literal. */
void c_add_escaped(Buffer *output, const char *text);
