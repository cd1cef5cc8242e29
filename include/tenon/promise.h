/* Promises to the optimiser. They make no code, and nothing checks them: a run that breaks one is
 * undefined, and one that keeps them all means what it would without them. */
#ifndef TENON_PROMISE_H
#define TENON_PROMISE_H

#include "tenon/handle.h"

/* The bool is true whenever control gets here. */
TN_API void tn_assume(tn_builder *b, tn_value condition);
/* Whenever control gets here, the integer or enum is from `first` to `last`, both included. They
 * are constants of its type. If `last` is the lower, the range wraps around the type's ends. This
 * tells an optimiser most when it comes right after the tn_load of the value. */
TN_API void tn_assume_range(tn_builder *b, tn_value value, tn_value first, tn_value last);

/* For lifetimes that do not nest as scopes do. The place is that of a local which was made outside
 * any scope. Once either call has named it, it is used only after a beginning and before the next
 * end, and each beginning makes its contents undefined. */
TN_API void tn_begin_lifetime(tn_builder *b, tn_place local);
TN_API void tn_end_lifetime(tn_builder *b, tn_place local);

/* ---- Alias classes ----
 * They form trees. Two classes are related if they are one, or one is an ancestor of the other.
 * Accesses in unrelated classes never touch the same byte of a live object, unless both only read.
 * An access without a class may touch anything. */

/* clang-format off */
/* Owned by a module. A zeroed one is no class. */
typedef struct tn_alias_class { uint32_t owner, index; } tn_alias_class;
/* clang-format on */

/* Each call makes a new one. `parent` may be zeroed. A tree has at most 255 levels. */
TN_API tn_alias_class tn_alias_class_new(tn_module *m, tn_alias_class parent);

/* As tn_load and tn_store. The class is ignored for a bit range, which shares its bytes with
 * others, and for an aggregate that is copied whole. */
TN_API tn_value tn_load_in_class(tn_builder *b, tn_place place, tn_alias_class alias_class);
TN_API void tn_store_in_class(tn_builder *b, tn_place place, tn_value value,
                              tn_alias_class alias_class);

#endif
