/* The back ends that this build of the library has. */
#pragma once

#include "code/backend.h"

/* NULL when none of that kind serves the target. In settled options the default is the direct one,
 * with LLVM for the functions that need it. */
const Backend *backend_find(tn_backend kind, const Target *target);

/* NULL for a machine whose code cannot be loaded. */
const Isa *backend_isa(const Target *target);
/* The same for settled options, with the tier that their level asks for. */
const Backend *backend_choose(const tn_compile_options *options, const tn_context *cx);
/* What takes its place above TN_O0, or NULL. */
const Backend *backend_optimizing(const Backend *backend, const tn_context *cx);
