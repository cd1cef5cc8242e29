/* What a link needs where the system is not a usual one: musl, WASI, or none at all. */
#pragma once

#include "link/command.h"
#include "link/link.h"

/* Whether the target has such an output, and this machine its C library. Records why not. */
bool system_check(const LinkRequest *request, Scratch *scratch);

/* These go before the inputs. */
void system_add_options(Command *command, const LinkRequest *request);
/* These go after the user's libraries, whose own definitions then count. */
bool system_add_supplies(Command *command, const LinkRequest *request);
