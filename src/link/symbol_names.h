/* A symbol's name may hold any text, but linkers and assemblers give some of it a meaning. */
#pragma once

#include "ir/module.h"
#include "tenon/output.h"

/* Fails if the tool that reads the format would take an external name for something else. */
bool symbol_names_check(tn_module *m, tn_format format, const tn_link_options *link);

/* Rewrites each `"name" = other`, which GNU as cannot read, with the directive that means the same.
 * False when memory runs out. */
bool symbol_names_respell_aliases(Buffer *assembly);
