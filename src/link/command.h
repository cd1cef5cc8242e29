/* A command line for the C compiler, and how it fared. */
#pragma once

#include "base/vector.h"
#include "link/scratch.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Start one with command_new. It takes a NULL word for an error that has been recorded, and then
 * fails to run. Its first word is the program, which command_execute chooses. */
typedef struct Command {
    tn_context *cx;
    Scratch *scratch;
    VECTOR(const char *) words;
    const char *product;      /* the file that it is to make */
    bool prints_product;      /* on its standard output */
    const char *folder_alias; /* as a Child has it */
    bool failed;

    /* Of the latest run. */
    int error;
    Ending ending;
    Buffer transcript;
} Command;

Command command_new(Scratch *scratch);
void command_free(Command *command);

void command_add(Command *command, const char *word);
/* The words end with NULL. */
void command_add_all(Command *command, const char *const *words);
void command_add_joined(Command *command, const char *prefix, const char *text);
/* Whatever it begins with, the program and its linker will take it for a path. */
void command_add_path(Command *command, const char *path);
void command_add_joined_path(Command *command, const char *prefix, const char *path);

/* Runs the first of `programs`, which end with NULL, that is installed. Its failure is not yet an
 * error. */
bool command_execute(Command *command, const char *const *programs);
/* Records why the latest run failed, with what it printed, and returns false. */
bool command_fail(const Command *command);
/* Appends the product. False after recording an error. */
bool command_read_product(const Command *command, Buffer *contents);
