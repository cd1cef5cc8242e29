/* An object file in a JIT. A module of bare names stands for it, and is bound like any other. */
#pragma once

#include "jit/jit.h"

/* `file` is aligned as the heap's blocks are. NULL after recording an error. */
tn_module *object_file_module(tn_context *cx, const Buffer *file);
bool object_file_has_debug_info(const tn_context *cx, const Buffer *file);

/* In place of compiling that module. */
bool object_file_read(Binder *binder);
