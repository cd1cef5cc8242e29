/* Finding a table's function, and matching types. */
#pragma once

#include "tenon/runtime.h"

/* What a host's `void *` may point to. A host that reloads cannot know its library's types. */
typedef enum Strictness { VOID_MATCHES_OPAQUE, VOID_MATCHES_ANY } Strictness;

/* As tn_descriptors_match. The problem begins with `function`, unless that is NULL. */
bool tn_rt_match(const char *function, const tn_descriptor *expected, const tn_descriptor *actual,
                 Strictness strictness, tn_problem *problem);

/* Whether it is a table of a known version. The problem begins with `subject`. */
bool tn_rt_check_table(const tn_table *table, const char *subject, tn_problem *problem);
/* NULL on failure. */
const tn_table_function *tn_rt_find_function(const tn_table *table, const char *name,
                                             tn_problem *problem);

/* Of a function, or of a pointer to one. */
static inline const tn_descriptor *tn_rt_signature(const tn_descriptor *type) {
    while (type->kind == TN_KIND_OPTIONAL || type->kind == TN_KIND_POINTER) type = type->child;
    return type;
}
