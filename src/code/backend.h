/* The one interface that every back end implements. src/compile/backends.c names them all. */
#pragma once

#include "code/code.h"
#include "code/isa.h"
#include "code/job.h"
#include "code/unit.h"

/* How much a back end compiles at a time. */
typedef enum Grain {
    /* A function, perhaps while the front end goes on. So the back end reads only what never
     * changes in a Symbol. */
    GRAIN_FUNCTION,
    /* A part of a module that has passed module_check, to a file in the job's format. */
    GRAIN_UNIT,
    /* A function of a Program, twice: first to be prepared, and then for its code. */
    GRAIN_PROGRAM,
} Grain;

/* It has the members for its back end's grain. */
typedef struct Task {
    union {
        const IrFunction *function;
        const Unit *unit;
        struct Program *program;
    };
    union {
        const Code *code; /* NULL until it is compiled, and if that failed */
        Buffer *file;     /* appended to */
    };
    const char *transcript; /* of the passes that are shown, or NULL */
    SymbolId symbol; /* the function's, whose own memory has long left the cache by the end */
    uint32_t weight; /* in instructions */
} Task;

/* A compiler is one thread's scratch memory, and the owner of each Code that it has made. Many run
 * at once. A call that fails has failed the compiler's job. */
typedef struct Backend {
    tn_backend kind;
    Grain grain;
    size_t stack_need; /* in bytes; a caller's thread with less leaves the work to another */
    bool (*serves)(const Target *target);
    /* Of a direct back end. The latter takes its place above TN_O0. */
    const Isa *isa;
    const struct Backend *optimizing;
    bool (*can_compile)(const tn_context *cx);  /* for its processor; NULL if it always can */
    bool (*can_optimize)(const tn_context *cx); /* likewise */

    /* The job outlives the compiler. */
    void *(*open)(Job *job);
    void (*compile)(void *compiler, Task *task);
    /* Forgets all code and any failure, but keeps the memory. The job may be started again. */
    void (*reset)(void *compiler);
    void (*close)(void *compiler);
} Backend;
