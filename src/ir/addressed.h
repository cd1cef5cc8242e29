#pragma once

#include "ir/module.h"

/* By SymbolId: whether the module's code or data does anything with a symbol but call it. An alias
 * counts as what it names. The caller frees it. NULL after recording an error. */
bool *module_find_addressed(const tn_module *m, Heap *heap);
