/* What a module can tell a host about itself: descriptors, a symbol table, entry points, and a C
 * header. tenon/runtime.h is the host's side of it.
 *
 * An export is a defined symbol that has a name, is not internal and is not hidden. These calls see
 * the exports that exist when they are made. */
#ifndef TENON_REFLECT_H
#define TENON_REFLECT_H

#include "tenon/handle.h"

/* The Tenon type of a tn_descriptor. */
TN_API tn_type tn_descriptor_type(tn_context *cx);
/* The constant global that holds the descriptor of `type`; the same one each time. It resolves
 * every type that `type` reaches. */
TN_API tn_global tn_descriptor_global(tn_module *m, tn_type type);

/* Writes a value of any type and a newline to standard output, as tn_print_value does. */
TN_API void tn_print_line(tn_builder *b, tn_value value);

/* Exports, as "tenon_table", a tn_table of the exported functions, of the variables that have a
 * name, exported or not, and of the types that those and tn_descriptor_global reach. */
TN_API tn_global tn_add_table(tn_module *m);

/* ---- What a table says for reloading (tenon/reload.h). Call these before tn_add_table. ---- */

/* The name by which the module's next version knows a variable, a constant or a function. It is
 * otherwise the symbol's own, or else its name in the source. Equal names are numbered, in the
 * order of these calls and then of their symbols. NULL leaves a variable out of the table. */
TN_API void tn_set_table_name(tn_module *m, tn_symbol symbol, const char *name);
/* What a struct's field holds in data that was made before the struct had it. */
TN_API void tn_set_default(tn_module *m, tn_type record, uint32_t index, tn_const value);
/* Says that what an earlier version called `from` is now `to`, as tn_reloadable_rename does. */
TN_API void tn_add_rename(tn_module *m, const char *owner, const char *from, const char *to);

/* ---- Entry points and headers ---- */

/* Exports a tn_entry_point that calls the given named functions, or with a null list every export
 * but main. A parameter or result that has no Borsh encoding is an error that names it. On wasm32,
 * where a host cannot call malloc, NAME_allocate(size) and NAME_free(pointer) are exported too. */
TN_API tn_func tn_add_entry_point(tn_module *m, const char *name, const tn_func *functions,
                                  size_t count);

/* The text of a header that declares the exports to C and C++. It lives as long as the module. */
TN_API const char *tn_c_header(tn_module *m);

#endif
