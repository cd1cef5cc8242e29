/* The calls whose exceptions land in the function.
 *
 * A landing starts a trace, so all that it needs is in a home or a pinned register, and the
 * unwinder restores those. The path that does not throw moves nothing for it. */
#pragma once

#include "backend/native/compiler.h"

/* The call that has just been made lands in that block. */
void note_covered_call(Compiler *c, uint32_t landing);
/* Once every block is placed. */
void emit_landing_detours(Compiler *c);
const ExceptionTable *keep_exception_table(Compiler *c);
