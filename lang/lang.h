/* The front end as the command line sees it: a source file goes in, and a Tenon module fills. */
#pragma once

#include "tenon/context.h"

typedef enum ProgramKind {
    PROGRAM_LIBRARY, /* whatever the file exports, with a start for `pub fn main` if it has one */
    PROGRAM_EXECUTABLE, /* the same, and the lack of a main function is an error */
    PROGRAM_TESTS,      /* the test blocks, and a main function that runs them */
} ProgramKind;

typedef struct ProgramOptions {
    ProgramKind kind;
    bool no_safety;
    bool debug_information; /* give the module names, scopes and every location */
    bool has_table;         /* give the module what a table needs for reloading */
    bool colour;            /* in diagnostics */
    const char *filter;     /* keeps only the tests whose names hold this text */
    tn_allocator allocator; /* NULL for malloc */
    /* Parse each function's body only when it is needed, which takes less time and memory. A
     * failure may then need a second try. */
    bool skips_bodies;
    /* What `@import("builtin")` reports. */
    bool optimize, optimize_for_size, direct_backend;
} ProgramOptions;

typedef struct Program Program;

/* Returns NULL when memory runs out. The options' strings must outlive the program. */
Program *program_new(const ProgramOptions *options);
void program_free(Program *program);

/* A program serves for one of the next four calls. When one returns false, program_diagnostics
 * says why. The module needs nothing of the program afterwards, but asking the context about a type
 * may run the front end's callbacks, so free the program last. */

bool program_check_syntax(Program *program, const char *path);
bool program_compile(Program *program, tn_module *module, const char *path);

typedef struct ProgramItem {
    const char *name;
    tn_type type;                       /* laid out; for a function, its signature */
    const char *const *parameter_names; /* of a function; "" where it has none */
} ProgramItem;

/* These find what `names` mean in the file; a name is any expression, such as "List(u8).Node". With
 * no names they find each of the file's own declarations that is a record or enum with a layout, or
 * a function that is not generic. No function body is built. */
bool program_find_types(Program *program, tn_module *module, const char *path,
                        const char *const *names, size_t count);
bool program_find_functions(Program *program, tn_module *module, const char *path,
                            const char *const *names, size_t count);
/* What was found, in turn; NULL past the last. */
const ProgramItem *program_item(const Program *program, size_t index);

/* Whether to disregard a failure and its diagnostics, and to compile again into a new module, with
 * a new program that does not skip bodies. */
bool program_needs_second_try(const Program *program);
/* Whole lines, ready for standard error. */
const char *program_diagnostics(const Program *program);
/* The paths of the files read from disk, in turn; NULL past the last. */
const char *program_file(const Program *program, size_t index);
/* The time spent reading and parsing. The rest of a compilation is semantic analysis. */
double program_parse_seconds(const Program *program);
