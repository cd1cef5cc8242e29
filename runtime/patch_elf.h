/* What must change in a library for a copy of it, loaded from elsewhere, to stand for it. Each call
 * leaves alone a file of another width or byte order, which the loader then refuses. */
#pragma once

#include "runtime/image.h"
#include "runtime/life.h"

/* Has the library's generic metadata go with the owner, so that the library can be unloaded. False
 * if it takes its metadata from a runtime that is not its own, and so must stay. */
bool tn_rt_elf_give_owner(Image *image, Life *owner);

/* Spells out $ORIGIN, in the names and search paths of what the library needs, as `folder`. False
 * when memory runs out. */
bool tn_rt_elf_set_origin(Image *image, const char *folder);
