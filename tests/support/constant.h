/* Looks inside a module's constants. */
#pragma once

#include "ir/module.h"
#include "tests/support/context.h"

static inline const Constant *inside(tn_module *m, tn_const handle) {
    assert_no_error(m->cx);
    return module_constant_from_handle(m, handle);
}
