/* Linking a module's objects through the system's C compiler. */
#pragma once

#include "compile/compile.h"
#include "link/command.h"

typedef struct LinkRequest {
    tn_module *module;
    tn_format format;
    const char *path;      /* where it will go; some formats record the file's name */
    const char *companion; /* the path of a file that is written with it, or NULL */
    tn_compile_options compile;
    tn_link_options link;
    Outputs objects;
} LinkRequest;

/* The linker works in a folder of its own, and its product is appended to `linked`. False after
 * recording an error, as when it reads a file that the request would replace. */
bool link_objects(const LinkRequest *request, Buffer *linked);
