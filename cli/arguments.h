/* What the command line asks for. */
#pragma once

#include "tenon/output.h"

enum { EXIT_ERRORS = 1, EXIT_USAGE = 2 };

typedef enum Action {
    ACTION_RUN,
    ACTION_BUILD,
    ACTION_TEST,
    ACTION_CHECK,
    ACTION_LAYOUT,
    ACTION_ABI,
    ACTION_INSPECT,
    ACTION_TARGETS,
    ACTION_HELP,
    ACTION_VERSION,
} Action;

typedef enum Emit {
    EMIT_EXECUTABLE,
    EMIT_OBJECT,
    EMIT_SHARED,
    EMIT_ASSEMBLY,
    EMIT_LLVM,
    EMIT_IR,
    EMIT_HEADER,
    EMIT_MODULE,
} Emit;

static inline bool emit_needs_llvm(Emit emit) {
    return emit == EMIT_ASSEMBLY || emit == EMIT_LLVM;
}

/* What the main file is, by its suffix. */
typedef enum InputKind { INPUT_SOURCE, INPUT_LLVM, INPUT_MODULE, INPUT_OBJECT } InputKind;

typedef struct Words {
    const char **items;
    size_t count;
} Words;

typedef struct Arguments {
    Action action;
    const char *file;
    InputKind input;
    Words operands; /* after the file: link inputs, type or function names, or a program's own */
    Words modules;  /* saved ones, to join to it */

    const char *target, *cpu, *features;
    tn_compile_options compile;
    bool no_safety, link_statically, tiered, time_report;

    Emit emit;
    const char *output, *depfile, *entry;
    Words libraries, library_folders;

    const char *filter, *cache;
    bool syntax_only, json, watch;
} Arguments;

/* Explains wrong usage on standard error, and is then false. Free the arguments either way. */
bool arguments_read(Arguments *arguments, int count, char **words);
void arguments_free(Arguments *arguments);
