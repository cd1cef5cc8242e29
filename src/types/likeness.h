/* Comparing the types of two contexts, by their structure. */
#pragma once

#include "types/type.h"

/* `other` belongs to a context that another thread may be using, so only what that has settled is
 * read. `own` is resolved just as far. If they differ, the error is that `name` is `use`d as `own`,
 * and where the difference lies. */
bool type_check_like(tn_context *cx, Type *own, const Type *other, const char *name,
                     const char *use);
/* The same, where one of the two is a host's, and its pointers say no more than C's do. */
bool type_check_loosely(tn_context *cx, Type *own, const Type *other, const char *name,
                        const char *use);
