/* Handing the user's files to the C compiler. */
#pragma once

#include "link/command.h"
#include "tenon/output.h"

/* Whether the compiler runs its preprocessor on the file. */
bool input_is_preprocessed(const char *path);

/* Adds one of the inputs. False after recording why it cannot be read. */
bool input_add(Command *command, const tn_link_options *link, size_t index);

/* The user's path for a file that the compiler has named, or NULL for one of the scratch folder. */
const char *input_own_path(const Scratch *scratch, const char *named);
