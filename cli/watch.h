/* --watch: doing a command again whenever one of its inputs is saved. */
#pragma once

#include "cli/session.h"

/* Each round has a process of its own, and only in those does this return true: the caller then
 * does the command once. It is false, after complaining, if the watching cannot go on. */
bool watch_for_rounds(const Arguments *arguments);

/* In a round, once the front end has read its files: tells the watcher of them. If one was saved
 * meanwhile it may have been read in part, and the round ends here. Elsewhere it does nothing. */
void watch_note_inputs(Session *session);
/* Just before a round exits. Elsewhere it does nothing. */
void watch_end_round(void);
