/* Building a function's body: its start and end, locations, and the simplest values.
 *
 * Every call is checked in the front end's own types. After the first failure the builder does
 * nothing more, and tn_end returns false. Any number of functions may be under construction at
 * once. Where a call wants a pointer or slice, it also takes one that is less const or volatile, or
 * more aligned; no other conversion is implicit.
 *
 * A value never changes. One made from a constant may be used anywhere in its function; any other
 * only where its definition dominates. */
#ifndef TENON_BUILDER_H
#define TENON_BUILDER_H

#include "tenon/handle.h"

/* Starts the body, positioned in its entry block. The builder can be called for as long as the
 * module lives. Once its function and 256 later ones have been dropped, it may serve another. */
TN_API tn_builder *tn_begin(tn_module *m, tn_func function);
/* Checks the body as a whole and seals it. Blocks that nothing reaches are left out. */
TN_API bool tn_end(tn_builder *b);
TN_API bool tn_builder_failed(const tn_builder *b);
TN_API tn_module *tn_builder_module(const tn_builder *b);

/* The location of what is built from now on: for errors, panics and debuggers. */
TN_API void tn_set_location(tn_builder *b, tn_location location);

TN_API tn_value tn_param(tn_builder *b, uint32_t index);
TN_API tn_type tn_value_type(tn_builder *b, tn_value value);

/* ---- Constants as values ---- */

/* Of an integer, an enum or a packed record. A value that the type cannot hold is an error. */
TN_API tn_value tn_int_value(tn_builder *b, tn_type type, int64_t value);
TN_API tn_value tn_uint_value(tn_builder *b, tn_type type, uint64_t value);
TN_API tn_value tn_wide_value(tn_builder *b, tn_type type, tn_wide value);
TN_API tn_value tn_float_value(tn_builder *b, tn_type type, double value);
TN_API tn_value tn_bool_value(tn_builder *b, bool value);
TN_API tn_value tn_void_value(tn_builder *b);
/* As tn_const_string. */
TN_API tn_value tn_string_value(tn_builder *b, const char *bytes, size_t length);
/* Storing it writes nothing, except what keeps an optional around it from reading as null. */
TN_API tn_value tn_undefined_value(tn_builder *b, tn_type type);
TN_API tn_value tn_const_value(tn_builder *b, tn_const constant);
/* A const pointer to the function. */
TN_API tn_value tn_func_value(tn_builder *b, tn_func function);

/* ---- Aggregates as values ---- */

/* A struct from its fields in order, an array or vector from its elements, or a slice from a
 * many-item pointer and a usize. */
TN_API tn_value tn_make_aggregate(tn_builder *b, tn_type type, const tn_value *items, size_t count);
/* A union or tagged union whose active field is `index`. */
TN_API tn_value tn_make_variant(tn_builder *b, tn_type type, uint32_t index, tn_value payload);
TN_API tn_value tn_make_some(tn_builder *b, tn_type optional, tn_value payload);
TN_API tn_value tn_make_null(tn_builder *b, tn_type optional);

/* A field of a struct, union or slice. A tagged union's tag is not checked. */
TN_API tn_value tn_member(tn_builder *b, tn_value aggregate, const char *name);
TN_API tn_value tn_member_at(tn_builder *b, tn_value aggregate, uint32_t index);
/* An element of an array or a lane of a vector. Only a constant index is checked. */
TN_API tn_value tn_item(tn_builder *b, tn_value aggregate, tn_value index);
/* The payload of an optional that is not null. */
TN_API tn_value tn_unwrap(tn_builder *b, tn_value optional);
/* A tagged union's tag as its enum; for an optional, a bool that is true unless it is null. */
TN_API tn_value tn_tag(tn_builder *b, tn_value value);

/* ---- Scopes and names ---- */

/* The locals made before tn_scope_end live only until then, and a debugger shows them only there.
 * Scopes nest in the order of the calls. Control may leave one by any path, and enter it at any
 * block; a local whose making is jumped over exists all the same. */
TN_API void tn_scope_begin(tn_builder *b);
/* The same for the body of a function that the front end expands in place, which stands at
 * `source`. A debugger shows it as a frame of its own, called from the current location. */
TN_API void tn_scope_begin_inlined(tn_builder *b, const char *name, tn_location source);
TN_API void tn_scope_end(tn_builder *b);

/* Gives a debugger the name of a value, or of a parameter's. Each costs a stack slot. */
TN_API void tn_name_value(tn_builder *b, tn_value value, const char *name);
TN_API void tn_name_param(tn_builder *b, uint32_t index, const char *name);

#endif
