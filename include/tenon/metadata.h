/* What a running program knows of a type that it was not compiled for. The runtime makes a
 * type's record at first need, and it lasts as long as the code that it came from. */
#ifndef TENON_METADATA_H
#define TENON_METADATA_H

#include "tenon/descriptor.h"

typedef enum tn_witness_flag {
    TN_WITNESS_BITWISE_COPYABLE = 1,
    TN_WITNESS_BITWISE_TAKABLE = 2,
    TN_WITNESS_NOTHING_TO_DESTROY = 4,
    TN_WITNESS_NON_COPYABLE = 8,
    TN_WITNESS_TRIVIAL = 16, /* the first three, and copyable */
} tn_witness_flag;

typedef struct tn_metadata tn_metadata;

/* An operation on values of `type`. Destroying works on `to`, and ignores `from`. */
typedef void (*tn_witness)(void *to, void *from, const tn_metadata *type);

/* clang-format off */
#define TN_METADATA_FIELDS \
    TN_FIELD(tn_descriptor, descriptor), \
    /* As tn_copy, tn_take and so on. The copying ones are NULL for a non-copyable type. */ \
    TN_FIELD(tn_witness, copy), \
    TN_FIELD(tn_witness, take), \
    TN_FIELD(tn_witness, destroy), \
    TN_FIELD(tn_witness, assign_copy), \
    TN_FIELD(tn_witness, assign_take), \
    /* Of a generic record's instance: each is the address of a tn_metadata, or a count. */ \
    TN_SLICE_FIELD(uintptr_t, arguments), \
    TN_FIELD(uint32_t, flags) /* tn_witness_flag */
TN_STRUCT(tn_metadata, TN_METADATA_FIELDS);
/* clang-format on */

/* The offset of each field follows the record. */
static inline const size_t *tn_metadata_offsets(const tn_metadata *type) {
    return (const size_t *)(type + 1);
}

#endif
