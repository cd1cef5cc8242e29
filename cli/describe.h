/* The commands that show what the library knows of a target. They print to standard output. */
#pragma once

#include "lang/lang.h"

/* Each describes what the program has found, and returns an exit status: 1 with an error left in
 * the context, or 0. */
int describe_layouts(tn_context *cx, const Program *program, bool json);
int describe_calls(tn_context *cx, const Program *program, bool json);

void describe_targets(void);
