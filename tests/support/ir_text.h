/* Looks for words in a module's printed IR. */
#pragma once

#include "ir/module.h"
#include "tests/support/context.h"

#include <string.h>

static inline int count_in_ir(tn_module *m, const char *words) {
    Buffer text = {.heap = &m->cx->heap};
    module_print(m, &text);
    int count = 0;
    for (const char *at = buffer_text(&text); (at = strstr(at, words)); at++) count++;
    buffer_free(&text);
    return count;
}
