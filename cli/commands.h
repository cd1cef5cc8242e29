/* The commands. Each returns the exit status. */
#pragma once

#include "cli/session.h"

/* These get a session that is open, and whose front end has not yet run. */
int command_run(Session *session);
int command_build(Session *session);
int command_test(Session *session);
int command_check(Session *session);
int command_layout(Session *session);
int command_abi(Session *session);

int command_inspect(const Arguments *arguments);
int command_compare(const Arguments *arguments);
int command_targets(void);

tn_link_options link_options(const Arguments *arguments);
