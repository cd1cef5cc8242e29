/* A module holds functions, globals and constants. It keeps its context alive.
 *
 * A symbol may be used, exported or given a linkage before or after it is defined. It starts with
 * external linkage: exported once defined, imported otherwise. One without a name is internal.
 * Only an internal name may begin with a dot, "llvm." or a byte of 1, which assemblers reserve. */
#ifndef TENON_MODULE_H
#define TENON_MODULE_H

#include "tenon/handle.h"

TN_API tn_module *tn_module_new(tn_context *cx, const char *name);
TN_API void tn_module_release(tn_module *m);
TN_API tn_context *tn_module_context(const tn_module *m);

/* Checks what only the whole module shows: no function is unfinished or failed, and no internal
 * symbol is undefined. Compiling does this first. */
TN_API bool tn_module_check(tn_module *m);

/* ---- Functions ---- */

/* A name that the module already has is an error. */
TN_API tn_func tn_declare(tn_module *m, const char *name, tn_type signature);
/* The function of that name, if the module has one; then another signature is an error. */
TN_API tn_func tn_find_or_declare(tn_module *m, const char *name, tn_type signature);

/* Makes a function a bare declaration again, whether it is finished, unfinished or failed. If
 * nothing refers to it, it is left out of the output, and its name can be declared afresh. */
TN_API void tn_drop(tn_module *m, tn_func function);

typedef enum tn_func_attribute {
    TN_FUNC_NORETURN = 1,
    TN_FUNC_COLD = 2,
    TN_FUNC_INLINE = 4, /* always, where the back end inlines at all */
    TN_FUNC_NOINLINE = 8,
    TN_FUNC_READONLY = 16, /* writes no memory that its caller can see */
    /* In a JIT a later module may define it again, and all its callers then reach the new body. */
    TN_FUNC_REPLACEABLE = 32,
    /* A direct call of it may return again, as setjmp does. It is never inlined. */
    TN_FUNC_RETURNS_TWICE = 64,
    TN_FUNC_INLINE_HINT = 128, /* it is worth inlining at a larger size than others are */
    TN_FUNC_NO_UNWIND = 256,   /* no exception leaves it, and no panic that a guard catches */
} tn_func_attribute;

/* Promises about a pointer parameter. */
typedef enum tn_param_attribute {
    TN_PARAM_NOALIAS = 1,
    TN_PARAM_NONNULL = 2,
    TN_PARAM_READONLY = 4,
} tn_param_attribute;

TN_API void tn_add_attributes(tn_module *m, tn_func function, uint32_t attributes);
TN_API void tn_add_param_attributes(tn_module *m, tn_func function, uint32_t index,
                                    uint32_t attributes);

/* What a failed check calls, and the same type as Tenon's. It must not return. The default
 * goes to the host's guard (tenon/guard.h), or else prints a message and a trace and aborts. */
typedef void (*tn_panic_handler)(const char *cause, const char *file, uint32_t line,
                                 uint32_t column);
TN_API tn_type tn_panic_signature(tn_context *cx);
/* Chooses the handler for the functions built from now on. */
TN_API void tn_set_panic_handler(tn_module *m, tn_func handler);

/* ---- Globals ---- */

typedef enum tn_global_flag {
    TN_GLOBAL_CONST = 1,
    TN_GLOBAL_THREAD_LOCAL = 2,
} tn_global_flag;

TN_API tn_global tn_declare_global(tn_module *m, const char *name, tn_type type, uint32_t flags);
TN_API void tn_define_global(tn_module *m, tn_global global, tn_const value);

/* ---- Either ---- */

typedef enum tn_linkage {
    TN_LINKAGE_EXTERNAL,
    TN_LINKAGE_INTERNAL, /* unseen outside the module; an error if used and never defined */
    TN_LINKAGE_WEAK,     /* yields to another definition; if none exists, its address is null */
    /* One of many definitions that mean the same, as an inline function's in C++ (LLVM's
     * linkonce_odr). It may be inlined, a linker keeps one, and every module that uses it defines
     * it. Unless it is given to tn_keep, it may be left out where nothing needs it. */
    TN_LINKAGE_DISCARDABLE,
    /* A variable that is defined as zeros. It is one with others of its name, and yields to a
     * definition that is not common. */
    TN_LINKAGE_COMMON,
} tn_linkage;

typedef enum tn_visibility {
    TN_VISIBILITY_DEFAULT,
    TN_VISIBILITY_HIDDEN,
    TN_VISIBILITY_PROTECTED,
} tn_visibility;

TN_API void tn_set_linkage(tn_module *m, tn_symbol symbol, tn_linkage linkage);
TN_API void tn_set_visibility(tn_module *m, tn_symbol symbol, tn_visibility visibility);
TN_API void tn_set_section(tn_module *m, tn_symbol symbol, const char *section);
/* Raises the alignment; it never lowers one. */
TN_API void tn_set_alignment(tn_module *m, tn_symbol symbol, uint32_t alignment);

/* What a debugger shows: the name in the source, which need not be unique, and where it stands. A
 * symbol without a name of its own takes one from this in the output. */
TN_API void tn_set_source(tn_module *m, tn_symbol symbol, const char *name, tn_location location);

/* Exports `symbol`, which this module must define, under a further name. The result has a linkage
 * and visibility of its own. If the name was declared as an import, that import now means
 * `symbol`. */
TN_API tn_symbol tn_export(tn_module *m, tn_symbol symbol, const char *name);

/* These return a zeroed handle when the name is not of that kind, which is no error. */
TN_API tn_func tn_find_func(tn_module *m, const char *name);
TN_API tn_global tn_find_global(tn_module *m, const char *name);

/* Whether it has a body or a value, is being built, or is another name for a symbol. */
TN_API bool tn_is_defined(tn_module *m, tn_symbol symbol);

/* A function's signature, or the type of a global's value. */
TN_API tn_type tn_symbol_type(tn_module *m, tn_symbol symbol);

#endif
