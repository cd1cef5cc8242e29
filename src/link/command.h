/* Running another program, with no shell between. */
#pragma once

#include "base/vector.h"
#include "link/scratch.h"

/* Start one with command_new. After a failed allocation it ignores what is added, and fails to
 * run. Its first word is the program, which command_execute chooses. */
typedef struct Command {
    tn_context *cx;
    Scratch *scratch;
    VECTOR(const char *) words;
    bool failed;
} Command;

Command command_new(Scratch *scratch);
void command_free(Command *command);

void command_add(Command *command, const char *word);
/* The words end with NULL. */
void command_add_all(Command *command, const char *const *words);
void command_add_joined(Command *command, const char *prefix, const char *text);
/* Whatever it begins with, the program will not take it for an option. */
void command_add_path(Command *command, const char *path);

/* Runs the first of `programs`, which end with NULL, that is installed. Unless it succeeds, records
 * an error that holds what it printed. `product` is the file that it is to make. */
bool command_execute(Command *command, const char *const *programs, const char *product);
