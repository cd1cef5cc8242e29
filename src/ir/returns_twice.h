/* Which calls may return a second time, as setjmp does. */
#pragma once

#include "ir/module.h"

#include <string.h>

/* Those of a function with the attribute, and of the imports that C compilers know by name. Like
 * any attribute, it is settled only at final emission. */
static inline bool symbol_returns_twice(const tn_module *m, const Symbol *callee) {
    static const char *const names[] = {"setjmp", "sigsetjmp", "savectx", "vfork", "getcontext"};
    if (callee->attributes & TN_FUNC_RETURNS_TWICE) return true;
    if (callee->state == SYMBOL_ALIAS)
        return module_symbol(m, callee->aliased)->attributes & TN_FUNC_RETURNS_TWICE;
    if (callee->state == SYMBOL_DEFINED || !callee->name) return false;
    const char *name = callee->name + strspn(callee->name, "_");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0) return true;
    return false;
}
