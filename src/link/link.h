/* Linking a module's objects through the system's C compiler. */
#pragma once

#include "compile/units.h"
#include "link/command.h"

typedef struct LinkRequest {
    tn_module *module;
    tn_format format; /* an executable or a shared library */
    const char *path; /* where it will go; some formats record the file's name */
    tn_compile_options compile;
    tn_link_options link;
    Outputs objects;
} LinkRequest;

/* The linker works in a folder of its own, and its product is appended to `linked`. False after
 * recording an error. */
bool link_objects(const LinkRequest *request, Buffer *linked);

/* Adds the path of one of the user's files, or records why it cannot be read. */
bool link_add_input(Command *command, const char *path);
