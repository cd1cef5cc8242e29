/* Compiling modules into the running process.
 *
 * A JIT and its modules belong to one context, whose target is the host. The compiled code may be
 * called from any thread. */
#ifndef TENON_JIT_H
#define TENON_JIT_H

#include "tenon/output.h"

typedef struct tn_jit tn_jit;
typedef struct tn_code tn_code;

TN_API tn_jit *tn_jit_new(tn_context *cx, const tn_compile_options *options);
/* Code that was not given to tn_code_keep goes on working until that is released too. */
TN_API void tn_jit_release(tn_jit *jit);

/* These offer a host's function or variable to the modules added later. An import of another type
 * is an error. */
TN_API bool tn_jit_define_function(tn_jit *jit, const char *name, tn_type signature,
                                   tn_function_pointer function);
TN_API bool tn_jit_define_global(tn_jit *jit, const char *name, tn_type type, void *address);

/* Compiles and loads a module, or returns NULL and leaves the JIT as it was. Its imports are looked
 * for among the code already added, then the host's definitions, then Tenon's runtime, the
 * process's symbols and libm.
 *
 * Exporting a name that other code exports is an error, with two exceptions. A weak symbol yields
 * to the other. A function first defined as TN_FUNC_REPLACEABLE gets the new body, for all its
 * callers and pointers, and keeps it even if the new code is released.
 *
 * A module that has such a function may be added again while its earlier code is held. It keeps
 * its globals and the addresses of its functions. A module's constructors run here, once. */
TN_API tn_code *tn_jit_add(tn_jit *jit, tn_module *m);
/* The same, with other options than the JIT's. */
TN_API tn_code *tn_jit_add_with(tn_jit *jit, tn_module *m, const tn_compile_options *options);

/* Frees its names for other modules at once. It stays loaded while other code needs it. Then its
 * exit handlers and destructors run, which otherwise they do at the process's exit. */
TN_API void tn_code_release(tn_code *code);
/* Hands the code to its JIT, and tn_jit_release then releases it too. */
TN_API void tn_code_keep(tn_code *code);

/* An exported function or global, or NULL and an error unless it has exactly that type. Of a
 * thread-local it is the calling thread's copy. */
TN_API tn_function_pointer tn_code_function(tn_code *code, const char *name, tn_type signature);
TN_API void *tn_code_global(tn_code *code, const char *name, tn_type type);

/* The same, among all the code that has not been released and the host's definitions. */
TN_API tn_function_pointer tn_jit_function(tn_jit *jit, const char *name, tn_type signature);
TN_API void *tn_jit_global(tn_jit *jit, const char *name, tn_type type);

#endif
