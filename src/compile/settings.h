/* Checking a caller's options, and filling in their defaults. */
#pragma once

#include "tenon/output.h"

/* `given` may be NULL. False after recording an error. */
bool settle_options(tn_context *cx, const tn_compile_options *given, tn_format format,
                    tn_compile_options *settled);
bool settle_link_options(tn_context *cx, const tn_link_options *given, tn_link_options *settled);
