/* Supplying Tenon's runtime to the programs that use it. */
#pragma once

#include "link/command.h"
#include "link/link.h"
#include "link/scratch.h"

/* The library carries the runtime's sources, and the linker's driver compiles those that the
 * module and the objects beside it need, which may be none. False after recording an error. */
bool runtime_add_to_link(const LinkRequest *request, Command *command, Scratch *scratch);
/* Adds one of those sources that includes no other, by its path in the project. */
bool runtime_add_source(Command *command, const char *name);

/* What the module alone needs of the runtime. The code that reports a panic comes compiled. */
typedef enum RuntimeNeed { NEEDS_NOTHING, NEEDS_PANIC, NEEDS_SOURCES } RuntimeNeed;
RuntimeNeed runtime_need(tn_module *m);
