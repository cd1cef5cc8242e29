/* Run-time generics: functions that are compiled once for every type, the types they work with,
 * and copying, taking and destroying values. docs/generics.md is the guide.
 *
 * A type is dependent if it mentions a parameter, and dynamic if its layout is then known only at
 * run time: `*T` is dependent, and `?T` is dynamic too. The builder's ordinary calls take both. */
#ifndef TENON_GENERIC_H
#define TENON_GENERIC_H

#include "tenon/metadata.h"
#include "tenon/record.h"

/* ---- Parameters. Each call makes a new one, which any number of generics may list. ---- */

/* Of one record or function, and in one type. */
#define TN_MAX_PARAMETERS 32

/* Stands for any type that has a size. */
TN_API tn_type tn_type_parameter(tn_context *cx, const char *name);
/* Stands for any count. A count has a type's handle, so that one list can hold both. */
TN_API tn_type tn_count_parameter(tn_context *cx, const char *name);
TN_API tn_type tn_count(tn_context *cx, uint64_t count);

/* ---- Dependent types ----
 * Pointers, slices, arrays, optionals and tuples take them as they are. */

TN_API tn_type tn_array_counted(tn_context *cx, tn_type element, tn_type count);
/* The length of any array, as a count. */
TN_API tn_type tn_count_of(tn_context *cx, tn_type array);

/* As tn_record, for one whose fields mention `parameters`; the result stands for `Name(T)` itself.
 * The parameters are added to a name that mentions none of them. */
TN_API tn_type tn_generic_record(tn_context *cx, tn_kind kind, const char *name,
                                 const tn_type *parameters, size_t count,
                                 const tn_record_options *options);

/* The type of a function that is generic over `parameters`, which include all that `signature`
 * mentions. */
TN_API tn_type tn_generic_signature(tn_context *cx, const tn_type *parameters, size_t count,
                                    tn_type signature);

/* A generic record or signature with an argument for each parameter; they may be dependent. Equal
 * arguments give one type. */
TN_API tn_type tn_instantiate(tn_context *cx, tn_type generic, const tn_type *arguments,
                              size_t count);

/* Asking a dynamic type for its size, alignment or offsets is an error; see tn_size_value. */
TN_API bool tn_is_dynamic(tn_context *cx, tn_type type);

/* ---- Raw layouts: storage that cannot be copied, and lends no niche ----
 * Taking one copies its bytes and destroying it does nothing, unless it moves as its like type:
 * then both run that type's own operation on each element. Its kind is TN_KIND_UNION. */

TN_API tn_type tn_raw_bytes(tn_context *cx, uint64_t size, uint32_t alignment);
TN_API tn_type tn_raw_like(tn_context *cx, tn_type like, bool moves_as_like);
TN_API tn_type tn_raw_like_array(tn_context *cx, tn_type like, tn_type count, bool moves_as_like);
/* The contents, as the like type or as an array of it or of bytes. */
TN_API tn_place tn_raw_contents(tn_builder *b, tn_place raw);

/* ---- Value witnesses ---- */

/* Each function replaces the operation that the record would derive from its fields. For a generic
 * record they may be generic over its parameters. Another module imports them by name. */
typedef struct tn_witnesses {
    size_t size;
    tn_func copy;    /* fn (to: *Record, from: *const Record) void */
    tn_func take;    /* fn (to: *Record, from: *Record) void */
    tn_func destroy; /* fn (*Record) void */
    bool non_copyable;
} tn_witnesses;

/* Call it before the witnesses are first needed, or from the record's `lazy_witnesses`. */
TN_API bool tn_set_witnesses(tn_module *m, tn_type record, const tn_witnesses *witnesses);

/* The tn_witness_flag that hold whatever the type's parameters turn out to be. */
TN_API uint32_t tn_witness_flags(tn_context *cx, tn_type type);

/* These run the witnesses, where tn_load and tn_store move bytes alone. `to` holds no value before
 * a copy or a take; `from` holds none after a take. Copying a non-copyable type is an error, or a
 * panic where that shows only at run time. */
TN_API void tn_copy(tn_builder *b, tn_place to, tn_place from);
TN_API void tn_take(tn_builder *b, tn_place to, tn_place from);
TN_API void tn_destroy(tn_builder *b, tn_place place);
/* These destroy the value in `to` first, which must not own `from`. Given one place twice, they do
 * nothing. */
TN_API void tn_assign_copy(tn_builder *b, tn_place to, tn_place from);
TN_API void tn_assign_take(tn_builder *b, tn_place to, tn_place from);

/* ---- In a function. Each usize is a constant where it can be. ---- */

TN_API tn_value tn_size_value(tn_builder *b, tn_type type);
TN_API tn_value tn_align_value(tn_builder *b, tn_type type);
TN_API tn_value tn_offset_value(tn_builder *b, tn_type record, uint32_t index);
TN_API tn_value tn_count_value(tn_builder *b, tn_type count);
/* The address of the type's tn_metadata, as a `*const void`. */
TN_API tn_value tn_metadata_value(tn_builder *b, tn_type type);

/* Calls a generic function with `types` for its parameters. tn_call does the same, and infers them
 * from the values; a parameter that no value shows must be one of the caller's own. */
TN_API tn_value tn_call_generic(tn_builder *b, tn_func callee, const tn_type *types,
                                size_t type_count, const tn_value *args, size_t count);

#endif
