/* Keeps an output, and its companion, from replacing a file that the build reads or names. Each
 * check is false after recording an error. */
#pragma once

#include "link/link.h"

/* Whether there is any file to be replaced. */
bool spare_is_needed(const LinkRequest *request);

/* The context's source files, and those that the options give by their paths. */
bool spare_named_files(const LinkRequest *request);
/* Libraries, and whatever the sources among the inputs include. */
bool spare_found_files(const LinkRequest *request, Scratch *scratch);
/* Those in the file that a linker has written for --dependency-file. */
bool spare_listed_files(const LinkRequest *request, const char *list_path);
