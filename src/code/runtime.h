/* The functions of Tenon's runtime that generated code may call. */
#pragma once

typedef struct RuntimeFunction {
    const char *name;
    void *address;       /* of the library's own copy, for a JIT */
    const char *sources; /* the files of runtime/ that it needs, each followed by a space */
} RuntimeFunction;

/* The last has no name. */
extern const RuntimeFunction runtime_functions[];

/* NULL when there is none. */
const RuntimeFunction *runtime_find(const char *name);
