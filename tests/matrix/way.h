/* The way to compile, which run.py gives in $WAY as the words of the tenon command. */
#pragma once

#include "tenon/tenon.h"

tn_compile_options way_options(void);

/* As tn_jit_new and tn_emit, with those options whatever the caller's are. */
tn_jit *way_jit_new(tn_context *cx, const tn_compile_options *ignored);
bool way_emit(tn_module *m, tn_format format, const char *path, const tn_compile_options *ignored,
              const tn_link_options *link);
