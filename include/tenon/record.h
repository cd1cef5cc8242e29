/* Types with fields: structs, unions, tagged unions and enums. Each call makes a distinct type. */
#ifndef TENON_RECORD_H
#define TENON_RECORD_H

#include "tenon/type.h"

typedef enum tn_layout {
    TN_LAYOUT_AUTO,   /* Tenon's own: fields are reordered to save padding */
    TN_LAYOUT_C,      /* the target's C compiler's */
    TN_LAYOUT_PACKED, /* bits of one backing integer, the first field lowest */
} tn_layout;

/* ---- In one call ---- */

typedef struct tn_field_spec {
    const char *name;
    tn_type type;
} tn_field_spec;

TN_API tn_type tn_struct(tn_context *cx, const char *name, tn_layout layout,
                         const tn_field_spec *fields, size_t count);
TN_API tn_type tn_union(tn_context *cx, const char *name, tn_layout layout,
                        const tn_field_spec *fields, size_t count);
/* Its tag is an enum with the fields' names, numbered from 0. */
TN_API tn_type tn_tagged_union(tn_context *cx, const char *name, const tn_field_spec *fields,
                               size_t count);

/* A struct without a name, whose fields are "0", "1" and so on. Equal lists give one type. */
TN_API tn_type tn_tuple(tn_context *cx, tn_layout layout, const tn_type *types, size_t count);

typedef struct tn_enumerator {
    const char *name;
    tn_wide value;
} tn_enumerator;

/* An exhaustive enum holds only its listed values, and lends the others to optionals and tags. */
TN_API tn_type tn_enum(tn_context *cx, const char *name, tn_type integer,
                       const tn_enumerator *enumerators, size_t count, bool exhaustive);
/* What a debugger calls a value of an enum that is not exhaustive; nothing else sees the name. It
 * is for names that are known only once the program has been read, such as those of error codes. */
TN_API void tn_name_enum_value(tn_context *cx, tn_type enumeration, tn_wide value,
                               const char *name);

/* ---- In steps: for recursive types, fields with options, and fields known later ---- */

/* Adds the fields of `record`, which is finished when this returns true. */
typedef bool (*tn_fields_callback)(tn_context *cx, void *data, tn_type record);

typedef struct tn_record_options {
    size_t size;
    tn_layout layout;
    uint32_t alignment;     /* raises the record's own */
    uint32_t max_alignment; /* caps each field's, as `#pragma pack(n)` does */
    bool c_packed;          /* as `__attribute__((packed))` on the record does */
    tn_location location;
    tn_fields_callback lazy_fields;
    tn_fields_callback lazy_witnesses; /* may call tn_set_witnesses */
    void *data;                        /* for both callbacks */
} tn_record_options;

typedef struct tn_field_options {
    size_t size;
    uint32_t alignment; /* replaces the type's own, up or down */
    bool is_bit_field;  /* a C bit-field of `bit_width` bits, which may be unnamed or zero-width */
    uint32_t bit_width;
    bool has_offset; /* the field lies at `offset` bytes */
    uint64_t offset;
    tn_location location; /* the default is the record's */
    tn_number_callback lazy_alignment;
    void *data;
    /* C's two attributes, for bit-fields too. `alignment` is both at once. */
    uint32_t min_alignment; /* as `aligned(n)` on the field, which only raises */
    bool c_packed;          /* as `packed` on the field */
} tn_field_options;

/* Names a struct, union or tagged union whose fields are still to come. */
TN_API tn_type tn_record(tn_context *cx, tn_kind kind, const char *name,
                         const tn_record_options *options);
TN_API bool tn_add_field(tn_context *cx, tn_type record, const char *name, tn_type type,
                         const tn_field_options *options);
/* States a packed record's backing integer, or the enum that tags a tagged union. The enum names
 * exactly the union's fields, in their order. */
TN_API bool tn_set_backing(tn_context *cx, tn_type record, tn_type backing);
TN_API bool tn_finish_record(tn_context *cx, tn_type record);

/* ---- Typedefs ---- */

typedef struct tn_typedef_options {
    size_t size;
    uint32_t alignment; /* as `aligned(n)` on a typedef, which raises or lowers; no size changes */
    tn_location location;
} tn_typedef_options;

/* Another name for any type, finished or not. It is the same type to every call, and questions
 * answer with the plain one. A debugger shows the name on the fields, locals, globals and functions
 * that are declared with it, also within a pointer, an array or a signature.
 *
 * An alignment holds for such fields, locals and globals, for arrays of the typedef, for pointers
 * and slices to it, and for tn_align_of. */
TN_API tn_type tn_typedef(tn_context *cx, const char *name, tn_type type,
                          const tn_typedef_options *options);

/* ---- Questions. Fields are numbered in the order they were added. ---- */

TN_API tn_layout tn_layout_of(tn_context *cx, tn_type record);

/* These three also take an enum, whose fields are its enumerators. */
TN_API uint32_t tn_field_count(tn_context *cx, tn_type record);
TN_API const char *tn_field_name(tn_context *cx, tn_type record, uint32_t index);
/* Returns -1 when there is no such field, which is no error. */
TN_API int32_t tn_find_field(tn_context *cx, tn_type record, const char *name);

TN_API tn_wide tn_enumerator_value(tn_context *cx, tn_type enumeration, uint32_t index);
TN_API tn_type tn_field_type(tn_context *cx, tn_type record, uint32_t index);
TN_API uint32_t tn_field_alignment(tn_context *cx, tn_type record, uint32_t index);
TN_API uint64_t tn_offset_of(tn_context *cx, tn_type record, uint32_t index);
/* Bits count from a packed record's lowest; in any other record, in the order C fills them. */
TN_API uint64_t tn_field_bit_offset(tn_context *cx, tn_type record, uint32_t index);
TN_API uint64_t tn_field_bit_size(tn_context *cx, tn_type record, uint32_t index);

typedef struct tn_tag_layout {
    uint64_t offset;
    uint32_t size; /* zero when there is at most one variant, and nothing is stored */
    bool in_niche; /* these bytes are a payload's, and the tag is in values that it never has */
} tn_tag_layout;

/* Where a tagged union or an optional keeps its tag. */
TN_API tn_tag_layout tn_tag_layout_of(tn_context *cx, tn_type type);

#endif
