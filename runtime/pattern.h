/* Patterns: how compiled code tells the runtime what a type is made of. A module holds one for each
 * type whose metadata it needs, and src/metadata writes them from these same declarations. */
#pragma once

#include "tenon/generic.h"

typedef enum PatternForm {
    PATTERN_LEAF,       /* a type that no parameter can change; its descriptor is final */
    PATTERN_PARAMETER,  /* it is its own one parameter */
    PATTERN_COUNT,      /* the number `key` */
    PATTERN_STRUCTURAL, /* made of `child`, `count` and a part for each field */
    PATTERN_RECORD,     /* a generic record, with a part for each field */
    PATTERN_INSTANCE,   /* the generic record `child`, with a part for each argument */
} PatternForm;

/* The operations that a type may supply, and then those that follow from them. */
typedef enum Operation {
    OPERATION_COPY,
    OPERATION_TAKE,
    OPERATION_DESTROY,
    OPERATION_ASSIGN_COPY,
    OPERATION_ASSIGN_TAKE,
} Operation;

/* What a type demands beyond moving bytes. A whole has the demands of its parts. */
enum {
    DEMANDS_COPY = 1 << OPERATION_COPY,
    DEMANDS_TAKE = 1 << OPERATION_TAKE,
    DEMANDS_DESTROY = 1 << OPERATION_DESTROY,
    DEMANDS_OPERATIONS = DEMANDS_COPY | DEMANDS_TAKE | DEMANDS_DESTROY,
    FORBIDS_COPY = TN_WITNESS_NON_COPYABLE,
    ALL_DEMANDS = DEMANDS_OPERATIONS | FORBIDS_COPY,
};

/* Each of the first three tn_witness_flag is the absence of a demand. */
static inline uint32_t demands_to_flags(uint32_t demands) {
    if (demands & FORBIDS_COPY) demands |= DEMANDS_COPY;
    return (demands ^ DEMANDS_OPERATIONS) | (demands ? 0 : TN_WITNESS_TRIVIAL);
}

static inline uint32_t flags_to_demands(uint32_t flags) {
    return (flags ^ DEMANDS_OPERATIONS) & ALL_DEMANDS;
}

typedef struct tn_rt_pattern tn_rt_pattern;

/* clang-format off */

/* What the patterns of one module have in common. */
#define TN_RT_ORIGIN_FIELDS TN_FIELD(tn_function_pointer, panic)
TN_STRUCT(tn_rt_origin, TN_RT_ORIGIN_FIELDS);

#define TN_RT_PART_FIELDS \
    TN_MUTABLE_POINTER_FIELD(tn_rt_pattern, pattern), \
    TN_FIELD(uint32_t, alignment) /* of a field that states one */
TN_STRUCT(tn_rt_part, TN_RT_PART_FIELDS);

#define TN_RT_PATTERN_FIELDS \
    TN_MUTABLE_POINTER_FIELD(void, cache), /* the runtime's own */ \
    /* What it mentions, in the order of the arguments that it is given. */ \
    TN_SLICE_FIELD(tn_rt_part, parameters), \
    /* Types with different keys differ. Structural ones with one key differ only in parts. */ \
    TN_FIELD(uint64_t, key), \
    TN_MUTABLE_POINTER_FIELD(tn_rt_origin, origin), \
    /* As the compiler knows the type. If it is dynamic, its alignment is a lower bound. */ \
    TN_POINTER_FIELD(tn_descriptor, descriptor), \
    TN_MUTABLE_POINTER_FIELD(tn_rt_pattern, child), \
    TN_MUTABLE_POINTER_FIELD(tn_rt_pattern, count), \
    TN_SLICE_FIELD(tn_rt_part, parts), \
    /* Each is a tn_witness, or NULL for the one that the runtime derives. */ \
    TN_FIELD(tn_function_pointer, copy), \
    TN_FIELD(tn_function_pointer, take), \
    TN_FIELD(tn_function_pointer, destroy), \
    TN_FIELD(uint8_t, form), /* PatternForm */ \
    TN_FIELD(uint8_t, own_demands), \
    TN_FIELD(uint8_t, inherited_demands), /* those of its parts that count */ \
    TN_FIELD(bool, is_dynamic), \
    TN_FIELD(bool, states_alignment) /* a pointer that does not take its pointee's */
TN_STRUCT(tn_rt_pattern, TN_RT_PATTERN_FIELDS);

/* clang-format on */

/* ---- What compiled code calls ---- */

/* The metadata of the pattern's type, given an argument for each of its parameters. It takes no
 * lock once it has answered for those arguments. On failure it calls the module's panic handler. */
TN_API const tn_metadata *tn_rt_metadata(tn_rt_pattern *pattern, const uintptr_t *arguments);
/* What a JIT calls instead. Its code may be released, so no other module shares what this makes. */
TN_API const tn_metadata *tn_rt_unshared_metadata(tn_rt_pattern *pattern,
                                                  const uintptr_t *arguments);
/* What a JIT calls with the range of a module's variables, once none of its code will run again.
 * It frees the metadata that the module made, and all that was made of that. */
void tn_rt_forget_code(const void *start, size_t size);

/* The tag of an optional or a tagged union, as its variant's value. */
TN_API uint64_t tn_rt_load_tag(const tn_metadata *type, const void *value);
/* For a payload that is in place already. */
TN_API void tn_rt_store_tag(const tn_metadata *type, void *value, size_t variant);
/* For a payload that is still to be written. */
TN_API void tn_rt_begin_variant(const tn_metadata *type, void *value, size_t variant);
/* Gives the value's niche something that it may hold. */
TN_API void tn_rt_store_undefined(const tn_metadata *type, void *value);
/* The same, but only if it holds one of its spare values. */
TN_API void tn_rt_mend_niche(const tn_metadata *type, void *value);
