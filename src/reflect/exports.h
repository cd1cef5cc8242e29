/* The symbols that a module offers to a host. */
#pragma once

#include "ir/module.h"

typedef VECTOR(Symbol *) Exports;

/* Adds the exports of one kind, in the order of their declaration. */
bool exports_collect(tn_module *m, SymbolKind kind, Exports *exports);
/* By name, as strcmp orders them. */
void exports_sort(Exports *exports);
