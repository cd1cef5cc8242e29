/* A view is a checked module as it stands, for compiling later or on another thread. It has symbols
 * of its own, which its owner may change, and shares the bodies, values and types that never do. */
#pragma once

#include "ir/module.h"

/* Nothing may be added to the view, and it is never released. False when memory runs out. */
bool module_view(tn_module *view, const tn_module *m, Arena *arena);

/* Keeps all that a view of `m` shares, however `m` is changed or released, until the second of
 * these. That one may be called on any thread. */
void module_share(tn_module *m, const tn_module *view);
void module_unshare(tn_module *m, const tn_module *view);
