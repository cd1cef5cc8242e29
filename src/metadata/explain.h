/* Asking a front end about its own types: the work under tenon/explain.h. */
#pragma once

#include "metadata/host.h"

/* What a descriptor or a pattern is of. A zeroed one is of nothing. */
typedef struct Subject {
    Type *type;
    const void *own; /* NULL for the type's default */
} Subject;

/* Each of these that returns false or zero has recorded an error. */

/* The same for equal subjects. */
uint64_t subject_key(tn_module *m, Subject subject);
/* The part of `whole` that has that index and type; the type may be NULL. */
bool subject_part(tn_module *m, Subject whole, uint32_t index, Type *type, Subject *part);
/* Its text and its errors last only until the front end runs again. */
bool subject_explain(tn_module *m, Subject subject, tn_explanation *explanation);

/* A function's signature, or the type of a global's value. */
Subject subject_of_symbol(const tn_module *m, const Symbol *symbol);
/* Whether the subject differs from its type's default. */
bool subject_is_special(const tn_module *m, Subject subject);
