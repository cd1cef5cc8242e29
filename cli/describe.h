/* The commands that show what the library knows of a target. They print to standard output. */
#pragma once

#include "lang/lang.h"

/* Each describes what the program has found. False after complaining, or with an error left in the
 * context. */
bool describe_layouts(tn_context *cx, const Program *program, bool json);
bool describe_calls(tn_context *cx, const Program *program, bool json);
