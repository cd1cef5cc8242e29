/* The pieces of module_print that the optimiser's printer shares. */
#pragma once

#include "ir/module.h"

void print_machine(Buffer *text, Machine type);
void print_wide(Buffer *text, uint128 number);
void print_symbol(Buffer *text, const tn_module *m, SymbolId id);
