#pragma once

#include "link/command.h"
#include "link/link.h"

/* Whether the module has taken names that the panic code cannot do without. */
bool panic_would_be_captured(const LinkRequest *request);
/* Whether the link can take the panic code as libtenon carries it, and so compile nothing. */
bool panic_is_prebuilt(const LinkRequest *request);
/* Otherwise the runtime's sources must be in the scratch folder, and on the include path. */
bool panic_add_to_link(const LinkRequest *request, Command *command, Scratch *scratch);
