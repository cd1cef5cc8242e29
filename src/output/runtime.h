/* Supplying Tenon's runtime to the programs that use it. */
#pragma once

#include "ir/module.h"
#include "output/command.h"
#include "output/scratch.h"

/* The library's own copy of one of the runtime's functions, or NULL. */
void *runtime_find(const char *name);

bool runtime_is_used(const tn_module *m);

/* The library carries the runtime's sources, and the linker's driver compiles them for the target.
 * False after recording an error. */
bool runtime_add_to_link(Command *command, Scratch *scratch);
