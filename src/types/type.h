/* Types as the rest of the library sees them. A Type never moves, and what a stage has settled
 * never changes, so back ends on other threads may read a type that is laid out.
 *
 * Each function that returns a pointer or a bool has recorded an error when that is NULL or false,
 * unless it says otherwise. */
#pragma once

#include "base/number.h"
#include "tenon/record.h"
#include "types/context.h"

typedef enum Stage { STAGE_NAMED, STAGE_FIELDS, STAGE_ALIGNED, STAGE_LAID_OUT } Stage;

/* How the builder holds a value of the type. */
typedef enum Form {
    FORM_EMPTY,  /* it has no size */
    FORM_SCALAR, /* bool, integer, float, pointer, optional pointer, enum, packed record, vector */
    FORM_PAIR,   /* a slice */
    FORM_MEMORY,
} Form;

typedef struct Field {
    const char *name; /* NULL for an unnamed bit-field */
    Type *type;       /* NULL for an enumerator */
    uint64_t offset;  /* in bytes; with a bit range, that of its host */
    uint32_t alignment;
    /* For a packed record's field, within the backing integer's whole container. For a C bit-field,
     * within at most 17 bytes that hold nothing but bit-fields and padding, taken as one integer in
     * the target's byte order. */
    tn_bit_range bits;
    bool is_bit_field;
    uint128 value; /* an enumerator's, extended to 128 bits with its sign */
    tn_location location;
} Field;

/* Some bytes of a type, read as an unsigned integer, and the run of values they never hold. */
typedef struct Niche {
    uint64_t offset;
    uint32_t size; /* 1, 2, 4 or 8; zero when the type has no niche */
    uint64_t first, count;
    uint64_t valid; /* a value that they may hold */
} Niche;

/* Where an optional or a tagged union keeps its tag. Stored plainly, it is the enumerator's value,
 * or for an optional 0 or 1. In a niche, which needs enumerators that count from 0, the variants
 * other than `untagged` are `first`, `first + 1` and so on, and any other value means `untagged`.
 */
typedef struct Tag {
    uint64_t offset;
    uint32_t size; /* 1 to 16; zero when there is at most one variant and nothing is stored */
    bool in_niche;
    uint32_t untagged;
    uint64_t first;
} Tag;

struct Type {
    uint32_t index;
    uint8_t kind;     /* tn_kind */
    uint8_t stage;    /* Stage */
    uint8_t layout;   /* tn_layout */
    uint8_t flags;    /* tn_pointer_flag or tn_signature_flag */
    const char *name; /* as given to a record, enum or opaque type; NULL for a tuple */
    tn_location location;

    /* As tn_child_type. A lazy pointee is NULL until type_child is asked for it. */
    Type *child;
    uint64_t length; /* of an array or a vector, once laid out */

    /* From STAGE_FIELDS. An enum has its enumerators; a slice "ptr" and "len"; an optional a void
     * field for null and then its payload. */
    Field *fields;
    uint32_t field_count;

    uint32_t alignment; /* from STAGE_ALIGNED */
    /* Of a C record: what its fields alone ask for, before its own `alignment` option. Else 0. */
    uint32_t member_alignment;

    /* From STAGE_LAID_OUT. */
    uint64_t size;
    uint8_t form;    /* Form */
    Machine machine; /* of a FORM_SCALAR type */
    /* The bits that a scalar's value has, and whether they extend with a sign; those of a lane in
     * a vector. A packed record is unsigned. */
    uint8_t bits;
    bool is_signed;
    Niche niche;
    Tag tag;

    tn_bit_range pointer_bits;

    Type **params;
    uint32_t param_count;
    const struct AbiPlan *plan; /* kept here by abi_plan */
};

/* ---- Handles ---- */

/* Position 0 of the table is no type. */
static inline Type *type_from_handle(tn_context *cx, tn_type handle) {
    if (LIKELY(handle.owner == cx->serial && handle.index - 1 < cx->types.count - 1))
        return table_at(&cx->types, handle.index, sizeof(Type));
    context_fail_handle(cx, "type", handle.owner);
    return NULL;
}

/* A zeroed handle for NULL. */
static inline tn_type type_handle(const tn_context *cx, const Type *type) {
    return type ? (tn_type){cx->serial, type->index} : (tn_type){0};
}

/* ---- Stages ---- */

bool type_resolve(tn_context *cx, Type *type, Stage stage);

/* Fails for a function or an opaque type, which have no size. An optional pointer's layout, like a
 * pointer's, runs no callback. */
static inline bool type_lay_out(tn_context *cx, Type *type) {
    return LIKELY(type->stage == STAGE_LAID_OUT) || type_resolve(cx, type, STAGE_LAID_OUT);
}

/* ---- Questions ---- */

/* Forces what it must. False with no error when they differ. */
bool type_same(tn_context *cx, Type *a, Type *b);
/* Whether a `from` can stand for a `to`: the same type, or a pointer, slice or optional pointer
 * that only gains const or volatile, or loses alignment. False with no error otherwise. */
bool type_accepts(tn_context *cx, Type *to, Type *from);

/* For messages. It runs no callback, and is "?" when memory runs out. */
const char *type_name(tn_context *cx, const Type *type);

Type *type_child(tn_context *cx, Type *type);
/* What a pointer or slice promises; 1 for a pointee without a size. Zero on failure. */
uint32_t type_pointer_alignment(tn_context *cx, Type *pointer);
/* In constant time for a large record. -1, with no error, when there is none. */
int32_t type_find_field(tn_context *cx, Type *record, const char *name);

/* ---- Making ---- */

Type *type_integer(tn_context *cx, uint32_t bits, bool is_signed);
Type *type_float(tn_context *cx, uint32_t bits);
Type *type_c(tn_context *cx, tn_c_type which);
/* An `alignment` of zero is the pointee's own. */
Type *type_pointer(tn_context *cx, Type *pointee, uint32_t flags, uint32_t alignment,
                   tn_bit_range bits);
Type *type_array(tn_context *cx, Type *element, uint64_t length);
Type *type_vector(tn_context *cx, Type *element, uint32_t lanes);
Type *type_signature(tn_context *cx, Type *result, Type *const *params, uint32_t count,
                     uint32_t flags);
