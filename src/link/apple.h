/* What a link for macOS needs that no other does. A failure is recorded in the context. */
#pragma once

#include "link/command.h"
#include "link/link.h"

/* Whether the host's own C compiler makes programs for the target, as a Mac's does for both Macs.
 */
bool apple_is_at_home(const Target *target);

bool apple_check(const LinkRequest *request);
void apple_add_options(Command *command, const LinkRequest *request);
/* After the link: puts the product's debug information beside the output. */
bool apple_keep_debug_info(const Command *command, const LinkRequest *request);
