/* A build's inputs, and knowing when one has been saved: whether in place, by a rename, or by
 * removing it and writing another. */
#pragma once

#include "cli/round.h"

typedef struct Watched Watched;

/* NULL when memory runs out. */
Watched *watched_new(void);

/* A build is about to read the files. Those that were not added since the last are forgotten,
 * unless `keeps_all`. */
void watched_begin(Watched *watched, bool keeps_all);
/* The file need not exist. If it is new here, and has changed since the build began, that counts as
 * a save. False when memory runs out. */
bool watched_add(Watched *watched, const char *path);
size_t watched_count(const Watched *watched);

/* Whether each file is still as it was when the build began. */
bool watched_are_unchanged(const Watched *watched);

/* Waits until a save is complete, and is then true; or until the round has news, unless that is
 * NULL. */
bool watched_wait(Watched *watched, const Round *round);
