/* What else a linker and a loader can be told of a module's symbols. */
#ifndef TENON_LINKAGE_H
#define TENON_LINKAGE_H

#include "tenon/handle.h"

/* Puts a definition in a group, which a linker keeps or drops whole: of the groups of one name in
 * several modules it keeps the first. Only its own members may refer to an internal one. A
 * TN_LINKAGE_DISCARDABLE symbol that is given no group is in the one of its own name. On Windows a
 * group has the name of one of its members, and Mach-O has no groups. */
TN_API void tn_set_group(tn_module *m, tn_symbol symbol, const char *group);

/* The definition stays in the program though nothing refers to it, whatever the optimiser and a
 * linker's --gc-sections would do. Duplicates of a discardable one are still dropped. */
TN_API void tn_keep(tn_module *m, tn_symbol symbol);

/* That of a constructor which has none in C. Those up to 100 are meant for the system. */
#define TN_DEFAULT_PRIORITY 65535

/* The function takes and returns nothing. It runs when the program starts, or its library or JIT
 * code is loaded: the lower priorities first, and within one in the order of these calls. If it is
 * in a group it runs only for the group that is kept. */
TN_API void tn_add_constructor(tn_module *m, tn_func function, uint32_t priority);
/* The same, at the exit or the unloading, and in the opposite order. */
TN_API void tn_add_destructor(tn_module *m, tn_func function, uint32_t priority);

/* Each promises more than the one before, and so lets code find a thread-local sooner. */
typedef enum tn_thread_model {
    TN_THREAD_GENERAL_DYNAMIC,
    TN_THREAD_LOCAL_DYNAMIC, /* it is in the library or executable that uses it */
    TN_THREAD_INITIAL_EXEC,  /* it is in the executable, or in a library that starts with that */
    TN_THREAD_LOCAL_EXEC,    /* it and its users are in the executable */
} tn_thread_model;

/* It matters only in ELF files. */
TN_API void tn_set_thread_model(tn_module *m, tn_global global, tn_thread_model model);

/* Gives a symbol that is not yet defined its full type, as `int a[3]` does after `extern int a[]`.
 * A global was declared as an opaque type, or as an array of no elements of the same type. A
 * function was declared with the same result and no parameters, as `int f()` is. What was built
 * before keeps the type that it saw. */
TN_API void tn_complete(tn_module *m, tn_symbol symbol, tn_type type);

#endif
