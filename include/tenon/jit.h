/* Compiling modules into the running process.
 *
 * A JIT takes the modules of any context whose target is the host, and many threads may use it at
 * once. A context is still for one thread at a time, so each call says whose it uses, which is also
 * where its errors go. The compiled code may be called from any thread. */
#ifndef TENON_JIT_H
#define TENON_JIT_H

#include "tenon/output.h"

typedef struct tn_jit tn_jit;
typedef struct tn_code tn_code;
typedef struct tn_pin tn_pin;

typedef struct tn_jit_options {
    size_t size;
    /* tn_jit_add compiles at TN_O0, and a thread of the JIT's compiles the functions that turn out
     * hot again: at TN_O1, and then at the level of the compile options if that is higher. */
    bool tiered;
    uint32_t hot_count; /* the calls and turns of loops that make a function hot; by default 1000 */
    /* For Linux's perf. TENON_PERF=map or TENON_PERF=jitdump in the environment sets one too. The
     * second brings debug information with it, for its lines. */
    bool perf_map, jitdump;
    /* Where compiled code is kept, and found again by any process of this user that adds an equal
     * module in the same way. It is made if need be, and no other user may be able to write there.
     */
    const char *cache_folder;
    uint64_t cache_limit; /* in bytes; by default 256 MiB */
    /* Code with a constructor or a destructor is an error, so none runs until the host calls it. */
    bool refuses_constructors;
    /* The types of the host's lookups and definitions say only what C's can, as with tn_lookup.
     * Records match by their structure, a pointer matches one that is optional or not and to one
     * item or many, and a pointer to void matches one to an opaque type. */
    bool loose_host_types;
    /* A panic in a constructor is a TN_ERROR_CALLBACK of the call that adds the code, which is then
     * released without its destructors. One in a destructor ends only that destructor. */
    bool guards_constructors;
} tn_jit_options;

/* `cx` becomes the JIT's own context. Every thread that uses the JIT calls its allocator. */
TN_API tn_jit *tn_jit_new(tn_context *cx, const tn_compile_options *options);
TN_API tn_jit *tn_jit_new_with(tn_context *cx, const tn_compile_options *compile_options,
                               const tn_jit_options *jit_options);
/* Code that was not given to tn_code_keep goes on working until that is released too, on the tier
 * that it has reached. */
TN_API void tn_jit_release(tn_jit *jit);

/* These offer a host's function or variable to the modules added later. An import of another type
 * is an error. They use the JIT's own context. */
TN_API bool tn_jit_define_function(tn_jit *jit, const char *name, tn_type signature,
                                   tn_function_pointer function);
TN_API bool tn_jit_define_global(tn_jit *jit, const char *name, tn_type type, void *address);

/* Compiles and loads a module, or returns NULL and leaves the JIT as it was. Its imports are looked
 * for among the code already added, then the host's definitions, then Tenon's runtime, the
 * process's symbols and libm. It uses the module's context, which the code keeps alive. Types of
 * two contexts must agree in their structure.
 *
 * Exporting a name that other code exports is an error, with two exceptions. A weak symbol yields
 * to the other. A function first defined as TN_FUNC_REPLACEABLE gets the new body, for all its
 * callers and pointers, and keeps it even if the new code is released.
 *
 * A module that has such a function may be added again while its earlier code is held. It keeps
 * its globals and the addresses of its functions. A module's constructors run here, once. */
TN_API tn_code *tn_jit_add(tn_jit *jit, tn_module *m);
/* The same, with other options than the JIT's, and never in tiers. */
TN_API tn_code *tn_jit_add_with(tn_jit *jit, tn_module *m, const tn_compile_options *options);

/* As tn_jit_add_with; null options are the JIT's. Modules that are added later, and optimised, may
 * inline its functions and see its constants. They still share its variables, and each function
 * still has one address. */
TN_API tn_code *tn_jit_add_helpers(tn_jit *jit, tn_module *m, const tn_compile_options *options);

/* Loads what tn_emit wrote as TN_FORMAT_OBJECT, as it would the module. It uses `cx`. An object has
 * no types, so its imports and exports match any. The bytes are needed only during the call. */
TN_API tn_code *tn_jit_add_object(tn_jit *jit, tn_context *cx, const void *bytes, size_t size);

/* Whether it came from the cache folder. It uses no context. */
TN_API bool tn_code_was_cached(const tn_code *code);

/* Frees its names for other modules at once. It stays loaded while other code needs it. Then its
 * exit handlers and destructors run, which otherwise they do at the process's exit. Like the next
 * three, it uses no context. */
TN_API void tn_code_release(tn_code *code);
/* Hands the code to its JIT, and tn_jit_release then releases it too. */
TN_API void tn_code_keep(tn_code *code);

/* While a pin lasts, no code is unloaded that was released or replaced after it was made. So a
 * thread that holds one may look up and call what other threads are releasing. Any thread may
 * release it. NULL when memory runs out. */
TN_API tn_pin *tn_jit_pin(tn_jit *jit);
TN_API void tn_pin_release(tn_pin *pin);

/* An exported function or global, or NULL and an error unless it has exactly that type. Of a
 * thread-local it is the calling thread's copy. They use the context of the code's module. */
TN_API tn_function_pointer tn_code_function(tn_code *code, const char *name, tn_type signature);
TN_API void *tn_code_global(tn_code *code, const char *name, tn_type type);
/* The type that those two want for an export, as tn_symbol_type gave it. It is an error for code
 * from tn_jit_add_object. */
TN_API tn_type tn_code_symbol_type(tn_code *code, const char *name);
/* The tn_global_flag of such an export, and so whether the host may write to it. */
TN_API uint32_t tn_code_global_flags(tn_code *code, const char *name);

/* The same lookups, among all the code that has not been released and the host's definitions. The
 * first two use the JIT's own context. */
TN_API tn_function_pointer tn_jit_function(tn_jit *jit, const char *name, tn_type signature);
TN_API void *tn_jit_global(tn_jit *jit, const char *name, tn_type type);
TN_API tn_function_pointer tn_jit_function_in(tn_jit *jit, tn_context *cx, const char *name,
                                              tn_type signature);
TN_API void *tn_jit_global_in(tn_jit *jit, tn_context *cx, const char *name, tn_type type);

/* ---- Tiers, of code that tn_jit_add gave to a tiered JIT ---- */

/* Has an exported function, or with a null name every function, compiled in the background. A
 * function only moves up, and the levels above TN_O1 count as one. Like the next, it uses the
 * context of the code's module. */
TN_API bool tn_code_request_tier(tn_code *code, const char *name, tn_optimization level);
/* Waits for all that was asked for or has turned out hot. False if some of it has failed to compile
 * since the last wait; those functions go on as they were. */
TN_API bool tn_code_await_tiers(tn_code *code);
/* From now on no function moves up, unless it is asked for again. It uses no context, and does not
 * wait. */
TN_API void tn_code_cancel_tiers(tn_code *code);

/* ---- Where code is ---- */

/* Its texts last as long as that code is loaded. */
typedef struct tn_code_site {
    const char *function; /* its name in the source, if it has one */
    const void *start;    /* of this body, which need not be the function's address */
    size_t size;
    tn_optimization optimization;
    const char *file; /* NULL without debug information */
    uint32_t line, column;
} tn_code_site;

/* False if the address is in none of the JIT's functions, which is no error. For a return address,
 * ask about the byte before it. It uses no context, and is not for a signal's handler. */
TN_API bool tn_jit_locate(tn_jit *jit, const void *address, tn_code_site *site);
/* The start of the body that an exported function has now. It uses the code's context. */
TN_API bool tn_code_locate(tn_code *code, const char *name, tn_code_site *site);

#endif
