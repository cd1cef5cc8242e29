/* What each target's C compiler is called, and what it must be told in order to link. */
#pragma once

#include "link/command.h"
#include "link/link.h"

/* These go before the inputs, and after them. */
void driver_add_options(Command *command, const LinkRequest *request);
void driver_add_libraries(Command *command, const LinkRequest *request);

/* As command_execute, with the user's own words after the command's. */
bool driver_run(Command *command, const LinkRequest *request);
