/* An Object as it lies in memory. Only the very build that wrote a dump may read it, for the same
 * module, and it trusts every byte. */
#pragma once

#include "object/object.h"

/* The buffer's length is a multiple of 8, before and after. */
void object_dump(const Object *object, Buffer *dump);

/* Fills a started object, which then points into the dump. */
bool object_restore(Object *object, const char *dump);
