/* A thread that is starting is in the C library or a sanitizer, with locks that a fork may not know
 * of. So its starter holds forks back, and the thread itself allows them again. */
#pragma once

void fork_hold_start(void);
void fork_allow_start(void);
