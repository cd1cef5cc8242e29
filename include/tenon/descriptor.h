/* Type descriptors and symbol tables: what a program can know of a type while it runs.
 *
 * These lists are the stored format, version 2. The runtime reads tables through the structs that
 * they declare, and libtenon writes tables through the constants that they derive. */
#ifndef TENON_DESCRIPTOR_H
#define TENON_DESCRIPTOR_H

#include "tenon/fields.h"
#include "tenon/type.h"

/* A descriptor's flags. The low byte holds its tn_pointer_flag or tn_signature_flag. */
typedef enum tn_trait {
    TN_TRAIT_SIGNED = 1 << 8,
    TN_TRAIT_NON_EXHAUSTIVE = 1 << 9, /* an enum that may hold values it does not list */
    TN_TRAIT_PACKED = 1 << 10,        /* a record in the bits of the integer `child` */
    TN_TRAIT_C_LAYOUT = 1 << 11,      /* a record with the target's C layout */
    TN_TRAIT_TUPLE = 1 << 12,

    /* What a front end's type says beyond its Tenon type; see tenon/explain.h. */
    TN_TRAIT_ERROR_SET = 1 << 13,   /* a non-exhaustive enum that holds only its `fields` */
    TN_TRAIT_ERROR_UNION = 1 << 14, /* a struct of a payload and an error, which is zero for none */
    /* An array whose last element, or a slice after whose last, is the value of its one field, or
     * zero if it has none. For an optional element, zero is null. */
    TN_TRAIT_SENTINEL = 1 << 15,
    TN_TRAIT_FLOAT_BITS = 1 << 16, /* an integer that holds a float of 16, 80 or 128 bits */

    /* Only in descriptors of a host's own C types. */
    TN_TRAIT_HOST = 1 << 24,
    TN_TRAIT_POINTER_SIZED = 1 << 25, /* an integer as wide as the target's pointers */
    TN_TRAIT_C_LONG = 1 << 26,        /* the target's long, or its long double */
    TN_TRAIT_STRING = 1 << 27,        /* a pointer to text that ends in a zero */
} tn_trait;

typedef struct tn_descriptor tn_descriptor;
typedef const tn_descriptor *tn_descriptor_pointer;

/* clang-format off */

/* A field, a variant, an enumerator or a parameter. */
#define TN_FIELD_DESCRIPTOR_FIELDS \
    TN_FIELD(uint64_t, value_low),         /* an enumerator's value or a variant's tag, */ \
    TN_FIELD(uint64_t, value_high),        /* extended to 128 bits with its sign */ \
    TN_STRING_FIELD(name),                 /* NULL for a parameter or an unnamed bit-field */ \
    TN_POINTER_FIELD(tn_descriptor, type), /* NULL for an enumerator */ \
    TN_FIELD(size_t, offset), \
    /* Unless `host_size` is zero, the field is `bit_width` bits of the integer of that many */ \
    /* bytes at `offset`, from its `bit_offset`th lowest. */ \
    TN_FIELD(uint32_t, host_size), \
    TN_FIELD(uint16_t, bit_offset), \
    TN_FIELD(uint16_t, bit_width)
TN_STRUCT(tn_field_descriptor, TN_FIELD_DESCRIPTOR_FIELDS);

/* Where an optional or a tagged union keeps its tag: an unsigned integer of `size` bytes, or
 * nowhere if that is zero. Stored plainly, it is the variant's value. In a niche the variants other
 * than `untagged` are `first`, `first + 1` and so on, and any other value means `untagged`. */
#define TN_TAG_DESCRIPTOR_FIELDS \
    TN_FIELD(uint64_t, first), \
    TN_FIELD(size_t, offset), \
    TN_FIELD(uint32_t, untagged), \
    TN_FIELD(uint8_t, size), \
    TN_FIELD(bool, in_niche)
TN_STRUCT(tn_tag_descriptor, TN_TAG_DESCRIPTOR_FIELDS);

/* An unsigned integer of `size` bytes within a type, the run of values that it never holds, and
 * one that it may. A type without a niche has a size of zero here. */
#define TN_NICHE_DESCRIPTOR_FIELDS \
    TN_FIELD(uint64_t, first), \
    TN_FIELD(uint64_t, count), \
    TN_FIELD(uint64_t, valid), \
    TN_FIELD(size_t, offset), \
    TN_FIELD(uint32_t, size)
TN_STRUCT(tn_niche_descriptor, TN_NICHE_DESCRIPTOR_FIELDS);

#define TN_DESCRIPTOR_FIELDS \
    /* A hash of the name and the layout: the same in every build until one of them changes. */ \
    TN_FIELD(uint64_t, identity), \
    TN_FIELD(uint32_t, flags), /* tn_trait */ \
    TN_FIELD(uint16_t, kind),  /* tn_kind */ \
    TN_FIELD(uint16_t, bits),  /* of a bool, an integer, a float, an enum or a packed record */ \
    TN_STRING_FIELD(name), \
    TN_FIELD(size_t, size), \
    TN_FIELD(size_t, alignment), \
    /* Of an array or a vector, its length. Of a pointer or a slice, the alignment it promises. */ \
    TN_FIELD(size_t, length), \
    TN_POINTER_FIELD(tn_descriptor, child), /* as tn_child_type */ \
    /* Fields, variants, enumerators or parameters. An optional has "null" and then "some". */ \
    TN_SLICE_FIELD(tn_field_descriptor, fields), \
    TN_POINTER_FIELD(void, conversion), /* a host type's tn_conversion; NULL in a table */ \
    TN_FIELD(tn_tag_descriptor, tag), \
    TN_FIELD(tn_niche_descriptor, niche)
TN_STRUCT(tn_descriptor, TN_DESCRIPTOR_FIELDS);

#define TN_TABLE_FUNCTION_FIELDS \
    TN_STRING_FIELD(name), \
    TN_POINTER_FIELD(tn_descriptor, signature), \
    TN_FIELD(tn_function_pointer, address)
TN_STRUCT(tn_table_function, TN_TABLE_FUNCTION_FIELDS);

/* A fingerprint is a hash of a value's bytes, with zeros for its addresses. It is never zero. */

#define TN_TABLE_VARIABLE_FIELDS \
    TN_STRING_FIELD(name), \
    TN_POINTER_FIELD(tn_descriptor, type), \
    TN_MUTABLE_POINTER_FIELD(void, address), \
    /* In place of a thread-local's address: a `void *(void)` that gives the calling thread's. */ \
    TN_FIELD(tn_function_pointer, locate), \
    TN_FIELD(uint64_t, fingerprint) /* of its first value */
TN_STRUCT(tn_table_variable, TN_TABLE_VARIABLE_FIELDS);

#define TN_TABLE_CONSTANT_FIELDS \
    TN_STRING_FIELD(name),                 /* or NULL */ \
    TN_POINTER_FIELD(tn_descriptor, type), /* NULL for bytes without a name */ \
    TN_POINTER_FIELD(void, address), \
    TN_FIELD(size_t, size)
TN_STRUCT(tn_table_constant, TN_TABLE_CONSTANT_FIELDS);

#define TN_TABLE_DEFAULT_FIELDS \
    TN_FIELD(size_t, field), /* its position */ \
    TN_SLICE_FIELD(uint8_t, value), /* as it lies in memory alone; empty if it is all zeros */ \
    TN_FIELD(uint64_t, fingerprint)
TN_STRUCT(tn_table_default, TN_TABLE_DEFAULT_FIELDS);

/* What a descriptor does not say of a type. */
#define TN_TABLE_DETAIL_FIELDS \
    TN_POINTER_FIELD(tn_descriptor, type), \
    TN_SLICE_FIELD(tn_table_default, defaults), /* by rising position */ \
    /* Each is a tn_witness that needs no metadata, or NULL. A take is listed unless it only */ \
    /* takes each field or element in turn, and a destroy unless it does nothing. */ \
    TN_FIELD(tn_function_pointer, take), \
    TN_FIELD(tn_function_pointer, destroy)
TN_STRUCT(tn_table_detail, TN_TABLE_DETAIL_FIELDS);

/* As tn_add_rename takes them. */
#define TN_TABLE_RENAME_FIELDS TN_STRING_FIELD(owner), TN_STRING_FIELD(from), TN_STRING_FIELD(to)
TN_STRUCT(tn_table_rename, TN_TABLE_RENAME_FIELDS);

/* A module exports its table under this name. Every version begins with `magic` and `version`. */
#define TN_TABLE_SYMBOL "tenon_table"
#define TN_TABLE_MAGIC 0x544e5442U
#define TN_TABLE_VERSION 2U

#define TN_TABLE_FIELDS \
    TN_FIELD(uint32_t, magic), \
    TN_FIELD(uint32_t, version), \
    /* With these two, a reader on any machine can lay the records out. */ \
    TN_FIELD(uint32_t, pointer_size), \
    TN_FIELD(uint32_t, u64_alignment), \
    TN_STRING_FIELD(target), \
    TN_SLICE_FIELD(tn_table_function, functions), /* sorted by name, as strcmp orders them */ \
    TN_SLICE_FIELD(tn_descriptor_pointer, types), /* the named types that the table reaches */ \
    /* Version 1 ends here. */ \
    TN_SLICE_FIELD(tn_table_variable, variables), /* sorted by name */ \
    /* The functions and constants that data of those types may point to. A callback's */ \
    /* signature is NULL unless some pointer's type has it. */ \
    TN_SLICE_FIELD(tn_table_function, callbacks), \
    TN_SLICE_FIELD(tn_table_constant, constants), \
    TN_SLICE_FIELD(tn_table_detail, details), \
    TN_SLICE_FIELD(tn_table_rename, renames)
TN_STRUCT(tn_table, TN_TABLE_FIELDS);

/* clang-format on */

#endif
