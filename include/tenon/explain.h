/* What a front end's own types say that their Tenon types do not: which errors a code can be, that
 * an array ends in a sentinel, that an integer holds a float. Generated code needs none of it, but
 * the runtime does, to print, compare and decode values. So it goes into descriptors.
 *
 * An `own` type is the front end's, as a pointer that Tenon only hands back. Several may have one
 * Tenon type. NULL stands for one that says no more than that type does. */
#ifndef TENON_EXPLAIN_H
#define TENON_EXPLAIN_H

#include "tenon/descriptor.h"
#include "tenon/record.h"

/* It arrives zeroed, and is copied. */
typedef struct tn_explanation {
    const char *name; /* in place of the Tenon type's; it does not change the identity */
    /* Zero, or the one of these that suits the type:
     *   TN_TRAIT_ERROR_SET    a non-exhaustive enum without enumerators
     *   TN_TRAIT_ERROR_UNION  a struct of two fields: a payload, and then an error set
     *   TN_TRAIT_SENTINEL     a slice, or an array that is not empty
     *   TN_TRAIT_FLOAT_BITS   an unsigned integer of 16, 80 or 128 bits */
    uint32_t trait;
    tn_wide sentinel; /* a scalar's bits; for an optional or a pointer, zero only if it is null */
    const tn_enumerator *errors; /* none has the code zero */
    size_t error_count;
} tn_explanation;

/* The index of the part that tn_child_type gives. Fields and parameters have their own. */
#define TN_PART_CHILD UINT32_MAX

/* Both are asked only when a descriptor is made, and fail by returning false. */
typedef struct tn_explainer {
    size_t size;
    bool (*explain)(void *data, const void *own, tn_explanation *explanation);
    bool (*part)(void *data, const void *own, uint32_t index, const void **part);
    void *data;
} tn_explainer;

/* Call it before the rest, and before the module makes a descriptor. */
TN_API void tn_set_explainer(tn_module *m, const tn_explainer *explainer);

/* The own type that `type` has wherever nothing gives it another. */
TN_API void tn_explain_type(tn_module *m, tn_type type, const void *own);
/* The own type of a function's signature, for tables and entry points. */
TN_API void tn_explain_function(tn_module *m, tn_func function, const void *own);
/* The own type of a variable or a constant, for tables. */
TN_API void tn_explain_global(tn_module *m, tn_global global, const void *own);

/* As tn_descriptor_global, tn_metadata_value and tn_call_generic, with an own type for each type.
 */
TN_API tn_global tn_explained_descriptor(tn_module *m, tn_type type, const void *own);
TN_API tn_value tn_explained_metadata(tn_builder *b, tn_type type, const void *own);
TN_API tn_value tn_call_explained(tn_builder *b, tn_func callee, const tn_type *types,
                                  const void *const *own, size_t type_count, const tn_value *args,
                                  size_t count);

/* Asks again for the errors of each set that has a descriptor. It is for sets that are known only
 * once the program has been read. */
TN_API void tn_update_errors(tn_module *m);

#endif
