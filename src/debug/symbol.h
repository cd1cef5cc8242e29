/* How symbols and functions look to a debugger, whichever back end describes them. */
#pragma once

#include "ir/module.h"

#define DEBUG_PRODUCER "Tenon"

enum { DEBUG_DWARF_VERSION = 4 };

/* LLVM and debuggers follow scopes by recursion, so a deeper one counts as part of its parent. */
enum { DEBUG_DEEPEST_SCOPE = 500 };

/* A debugger takes a dot for a field's, so of "list.List(u8).append" it is told only "append". */
const char *debug_short_name(const char *name);

/* NULL for a global that is not shown. */
const char *debug_symbol_name(const Symbol *symbol);
/* Of one that is shown. A debugger finds a thread-local that has no location by its exported name.
 */
bool debug_symbol_is_external(const tn_module *m, const Symbol *symbol);
/* A function that was given no location stands at its first instruction's. */
tn_location debug_symbol_location(const Symbol *symbol);

/* A unit is named for the file of its first symbol that has one, or else for its module. */
const char *debug_symbol_path(const tn_module *m, const Symbol *symbol);
const char *debug_module_path(const tn_module *m);

/* Where a breakpoint on the function belongs: after what puts the parameters in their slots. What
 * comes before gets no location. The heap jumps away when it fails. */
IrRef debug_prologue_end(const IrFunction *function, Heap *heap);
