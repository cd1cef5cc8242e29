/* Types, their layout on the context's target, and questions about them. Types with fields are in
 * tenon/record.h.
 *
 * A type resolves in stages (named, fields known, alignment known, laid out), each only when
 * something needs it. A callback runs at most once, at first need, and may call the API. */
#ifndef TENON_TYPE_H
#define TENON_TYPE_H

#include "tenon/handle.h"

typedef enum tn_kind {
    TN_KIND_NONE, /* the answer for a bad handle */
    TN_KIND_VOID,
    TN_KIND_BOOL,
    TN_KIND_INT,
    TN_KIND_FLOAT,
    TN_KIND_POINTER,
    TN_KIND_SLICE,
    TN_KIND_ARRAY,
    TN_KIND_VECTOR,
    TN_KIND_ENUM,
    TN_KIND_STRUCT,
    TN_KIND_UNION,
    TN_KIND_TAGGED_UNION,
    TN_KIND_OPTIONAL,
    TN_KIND_FUNCTION,
    TN_KIND_OPAQUE,
    TN_KIND_PARAMETER, /* these two are of tenon/generic.h */
    TN_KIND_COUNT,
} tn_kind;

/* ---- Scalars ---- */

TN_API tn_type tn_void(tn_context *cx);
TN_API tn_type tn_bool(tn_context *cx);
/* Up to 128 bits. An integer of no bits has no size, and its one value is 0. */
TN_API tn_type tn_int(tn_context *cx, uint32_t bits);
TN_API tn_type tn_uint(tn_context *cx, uint32_t bits);
/* 32 or 64 bits; 16, 80 or 128 where the target's C has such a float, as `_Float16`, `long double`
 * or `__float128`. Each operation rounds to its own type. */
TN_API tn_type tn_float(tn_context *cx, uint32_t bits);
/* C's `_Complex` of a float: a struct with C layout and the fields "re" and "im", which is passed
 * and returned as C passes a complex number. Equal parts give one type. */
TN_API tn_type tn_complex(tn_context *cx, tn_type part);
/* The integers as wide as a pointer. */
TN_API tn_type tn_isize(tn_context *cx);
TN_API tn_type tn_usize(tn_context *cx);

typedef enum tn_c_type {
    TN_C_CHAR,
    TN_C_SHORT,
    TN_C_USHORT,
    TN_C_INT,
    TN_C_UINT,
    TN_C_LONG,
    TN_C_ULONG,
    TN_C_LONG_LONG,
    TN_C_ULONG_LONG,
    TN_C_LONG_DOUBLE,
    TN_C_VA_LIST,
} tn_c_type;

/* The type that a C type is on the target: TN_C_INT gives i32. */
TN_API tn_type tn_c(tn_context *cx, tn_c_type which);

/* A type of unknown size, usable only behind a pointer. Each call makes a new one. */
TN_API tn_type tn_opaque(tn_context *cx, const char *name);

/* ---- Pointers and slices ---- */

/* A callback fails by returning a zeroed type, or false. */
typedef tn_type (*tn_type_callback)(tn_context *cx, void *data);
typedef bool (*tn_number_callback)(tn_context *cx, void *data, uint64_t *number);

typedef enum tn_pointer_flag {
    TN_POINTER_CONST = 1,
    TN_POINTER_VOLATILE = 2,
    TN_POINTER_MANY = 4,       /* points to an unknown number of items, and can be indexed */
    TN_POINTER_ALLOW_ZERO = 8, /* may be null itself, so an optional of it needs a tag */
    TN_POINTER_MANAGED = 16,   /* a collector may change it at any call: see tenon/roots.h */
} tn_pointer_flag;

/* Some bits of a host integer that is `host_size` bytes long, counted from its lowest. */
typedef struct tn_bit_range {
    uint16_t host_size; /* zero when there is no range */
    uint16_t offset;
    uint16_t width;
} tn_bit_range;

typedef struct tn_pointer_options {
    size_t size;
    uint32_t flags;                /* tn_pointer_flag */
    uint32_t alignment;            /* the default is the pointee's own */
    tn_bit_range bits;             /* for a pointer to a packed field or a bit-field */
    tn_type_callback lazy_pointee; /* stands in for the `pointee` argument */
    tn_number_callback lazy_alignment;
    void *data;           /* for both callbacks */
    tn_location location; /* shown when a callback is part of a cycle */
} tn_pointer_options;

/* A pointer is never null unless it allows zero: C's nullable pointer is an optional of one. */
TN_API tn_type tn_pointer(tn_context *cx, tn_type pointee, uint32_t flags);
TN_API tn_type tn_pointer_with(tn_context *cx, tn_type pointee, const tn_pointer_options *options);

/* A many-item pointer and a length, which are its fields "ptr" and "len". */
TN_API tn_type tn_slice(tn_context *cx, tn_type element, uint32_t flags);
TN_API tn_type tn_slice_with(tn_context *cx, tn_type element, const tn_pointer_options *options);

/* ---- Arrays, vectors and optionals ---- */

TN_API tn_type tn_array(tn_context *cx, tn_type element, uint64_t length);
/* The array's alignment does not need its length. */
TN_API tn_type tn_array_lazy(tn_context *cx, tn_type element, tn_number_callback length, void *data,
                             tn_location location);

/* Up to 2048 lanes of a bool, integer, float or pointer type, laid out as C's vectors are. A lane
 * takes as many bytes as its type does alone. */
TN_API tn_type tn_vector(tn_context *cx, tn_type element, uint32_t lanes);

/* A payload or null. Null takes one of the payload's unused values where it has any. */
TN_API tn_type tn_optional(tn_context *cx, tn_type payload);

/* ---- Functions ---- */

typedef enum tn_signature_flag {
    TN_SIGNATURE_VARIADIC = 1,
    /* Tenon's own convention, for calls within a program. The default is the target's C one. */
    TN_SIGNATURE_TENON = 2,
    /* A form of it in which every tail call is a jump and needs no runtime, at the price of a
     * register in each call. It implies TN_SIGNATURE_TENON. */
    TN_SIGNATURE_TAIL = 4,
} tn_signature_flag;

/* A function type. It asks nothing of its parts until a function of it is built or called. */
TN_API tn_type tn_signature(tn_context *cx, tn_type result, const tn_type *params, size_t count,
                            uint32_t flags);

/* ---- Questions ----
 * Each resolves only what it must. On failure it records an error and returns zero. */

TN_API tn_kind tn_kind_of(tn_context *cx, tn_type type);
TN_API bool tn_same_type(tn_context *cx, tn_type a, tn_type b);
/* Such as "?*const [4]u8". The text lives as long as the context. */
TN_API const char *tn_type_name(tn_context *cx, tn_type type);

TN_API uint64_t tn_size_of(tn_context *cx, tn_type type);
TN_API uint32_t tn_align_of(tn_context *cx, tn_type type);
/* The width of a scalar or a packed record; for other types, that of their size. */
TN_API uint64_t tn_bit_size_of(tn_context *cx, tn_type type);
TN_API bool tn_is_signed(tn_context *cx, tn_type type);
TN_API bool tn_is_complex(tn_context *cx, tn_type type);

/* The pointee, element or payload; the integer under an enum or a packed record; the enum that
 * tags a tagged union; a function's result. */
TN_API tn_type tn_child_type(tn_context *cx, tn_type type);
/* Of an array or a vector. */
TN_API uint64_t tn_length_of(tn_context *cx, tn_type type);

/* Of a pointer or a slice. */
TN_API uint32_t tn_pointer_flags(tn_context *cx, tn_type type);
TN_API uint32_t tn_pointer_alignment(tn_context *cx, tn_type type);
TN_API tn_bit_range tn_pointer_bits(tn_context *cx, tn_type type);

/* Of a function type. */
TN_API uint32_t tn_signature_flags(tn_context *cx, tn_type type);
TN_API uint32_t tn_param_count(tn_context *cx, tn_type type);
TN_API tn_type tn_param_type(tn_context *cx, tn_type type, uint32_t index);

#endif
