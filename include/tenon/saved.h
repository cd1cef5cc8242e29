/* Saving a module, loading it again, and joining modules. docs/saved-modules.md is the guide. */
#ifndef TENON_SAVED_H
#define TENON_SAVED_H

#include "tenon/context.h"
#include "tenon/output.h"

/* Gives `receiver` the module, which must pass tn_module_check, in a form that every later release
 * loads. tn_emit with TN_FORMAT_MODULE writes the same bytes to a file.
 *
 * Types are saved as far as they have been resolved. What a callback has not yet been asked stays
 * unknown, and asking the loaded type for it is an error. */
TN_API bool tn_module_save(tn_module *m, tn_receiver receiver, void *data);

/* A new module, which can be compiled, joined, added to and saved like any other. Its records,
 * enums and opaque types are new ones. The context has the target that it was saved for. Bytes that
 * are truncated, altered or anything but a saved module are a TN_ERROR_ARGUMENT. */
TN_API tn_module *tn_module_load(tn_context *cx, const void *bytes, size_t size);

/* Sets the `target`, `cpu` and `features` to those of the context that saved the module; they point
 * into `bytes`. False, with nothing set, if the bytes do not begin as a saved module does. */
TN_API bool tn_saved_options(const void *bytes, size_t size, tn_context_options *options);

/* Copies all of `other` into `m`, and joins their names as a linker would, so that a call from one
 * to the other can be inlined. `other` must pass tn_module_check. It may belong to any context with
 * the same target, and does not change. The handles of `m` stay valid.
 *
 * Two definitions of a name are an error unless one yields, and so are two types for it that differ
 * in structure. Then `m` is as it was. Internal names never clash. */
TN_API bool tn_module_join(tn_module *m, tn_module *other);

#endif
