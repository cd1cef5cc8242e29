/* Compiling modules into the running process. */
#ifndef TENON_JIT_H
#define TENON_JIT_H

#include "tenon/output.h"

typedef struct tn_jit tn_jit;
typedef struct tn_code tn_code;

/* Cast it to the function's own pointer type before calling. */
typedef void (*tn_function_pointer)(void);

TN_API tn_jit *tn_jit_new(tn_context *cx, const tn_compile_options *options);
TN_API void tn_jit_release(tn_jit *jit);

/* Offers a host's function or variable to the modules added later. */
TN_API bool tn_jit_define(tn_jit *jit, const char *name, tn_type type, void *address);

/* Compiles and loads a module, or returns NULL. Its imports are looked for among the code already
 * added, then the host's definitions, then the process's symbols. */
TN_API tn_code *tn_jit_add(tn_jit *jit, tn_module *m);
/* The same, with other options than the JIT's. */
TN_API tn_code *tn_jit_add_with(tn_jit *jit, tn_module *m, const tn_compile_options *options);

/* Code keeps what it needs, and is unloaded when no other code needs it. */
TN_API void tn_code_release(tn_code *code);

/* An exported function or global, or NULL unless it has exactly that type. */
TN_API tn_function_pointer tn_code_function(tn_code *code, const char *name, tn_type signature);
TN_API void *tn_code_global(tn_code *code, const char *name, tn_type type);

#endif
