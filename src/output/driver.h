/* What each target's C compiler is called, and what it must be told in order to link. */
#pragma once

#include "output/command.h"
#include "output/link.h"

/* In order of preference, ending with NULL. */
const char *const *driver_names(const Target *target);

/* These go before the inputs, and after them. */
void driver_add_options(Command *command, const LinkRequest *request);
void driver_add_libraries(Command *command, const LinkRequest *request);
