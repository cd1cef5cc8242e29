/* Keeps a function's managed pointers where a collector can find and change them. It is done once,
 * to the sealed function, in ordinary loads and stores: runtime/root_table.h has what they make. */
#pragma once

#include "ir/module.h"

/* What the builder knows and the IR does not. Both lists have an item for each instruction. */
typedef struct RootMarks {
    bool *is_managed;  /* its result is a managed pointer */
    Type **slot_types; /* of a slot that has managed pointers; otherwise NULL */
} RootMarks;

/* Rewrites a function that nothing has read yet; its new instructions go to `kept`. False after an
 * error. */
bool ir_keep_roots(tn_module *m, IrFunction *function, RootMarks marks, Arena *kept,
                   Arena *scratch);

/* The table for a thrown value that has roots, as a literal. NULL after an error. */
Symbol *ir_thrown_root_table(tn_module *m, SymbolId thrower, const Type *type);

/* The ROOT_MARK_SIZE bytes that a back end puts twice at the start of a function that has a
 * `root_record`. It must not inline such a function, whose frame is to be its own. */
const char *ir_root_mark(const Target *target);
