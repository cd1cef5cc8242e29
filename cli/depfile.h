/* The rule that -MF writes, for Make and Ninja. */
#pragma once

#include "base/buffer.h"

/* Appends "target: prerequisites". False if a name has a line break, which no rule can hold. */
bool depfile_rule(Buffer *rule, const char *target, const char *const *prerequisites, size_t count);
