/* A fork that does not outlive its parent, for which POSIX has no call. */
#pragma once

#include <sys/types.h>

/* As fork. The child gets that signal when the parent ends. */
pid_t fork_offspring(int last_signal);
