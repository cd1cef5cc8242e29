/* Saved modules on the command line: as the main file, and as further ones to join to it. */
#pragma once

#include "cli/session.h"
#include "tenon/context.h"

/* What the main file was saved for, where the arguments choose nothing else. */
void saved_choose_target(const Session *session, tn_context_options *options);
/* Puts the main file in the place of the session's module. */
bool saved_load(Session *session);
/* Joins the further ones. False after complaining, or with an error in the context. */
bool saved_join(Session *session);
/* Leaves a table of types where the output should have one. A module that is saved from source
 * takes its table along, since only the front end can explain its types. */
void saved_settle_table(Session *session);
