/* Types as the rest of the library sees them. A Type never moves, and what a stage has settled
 * never changes, so back ends on other threads may read a type that is laid out.
 *
 * Each function that returns a pointer or a bool has recorded an error when that is NULL or false,
 * unless it says otherwise. */
#pragma once

#include "base/number.h"
#include "runtime/layout.h"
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

enum {
    /* How deep types may lie in one another by value, and how many may wait on one another while
     * they resolve. Whatever walks a laid-out type's fields may recurse this far, once
     * type_check_walk has passed it. */
    TYPE_MAX_DEPTH = 4096,
    TYPE_MAX_ALIGNMENT = 1 << 28,
    TYPE_MAX_FIELDS = 1 << 24,
};

/* The parts of a type or a field that the front end gives at first need. `number` is cleared
 * once it has answered. */
typedef struct Callbacks {
    tn_fields_callback fields;
    tn_type_callback pointee;
    tn_number_callback number; /* an alignment, or an array's length */
    void *data;
} Callbacks;

typedef struct Field {
    const char *name; /* NULL for an unnamed bit-field */
    Type *type;       /* NULL for an enumerator */
    uint64_t offset;  /* in bytes; with a bit range, that of its host */
    uint32_t alignment;
    /* For a packed record's field, within the backing integer's whole container. For a C bit-field,
     * within at most 17 bytes that hold nothing but bit-fields and padding, taken as one integer in
     * the target's byte order. */
    tn_bit_range bits;
    bool is_bit_field; /* its declared width is `bits.width`; at width zero it has no host */
    bool has_offset;
    bool c_packed;
    uint32_t stated_alignment, min_alignment; /* or zero */
    const struct Alias *alias;                /* by which its type was given, or NULL */
    Callbacks *callbacks;
    uint128 value; /* an enumerator's or a variant's, extended to 128 bits with its sign */
    tn_location location;
} Field;

/* What tn_name_enum_value gives. */
typedef struct ValueName {
    const char *name;
    uint64_t value; /* a debugger shows names only for enums of up to 64 bits */
    const struct ValueName *next;
} ValueName;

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

    uint16_t depth; /* of the types that it holds by value */
    bool has_roots; /* it is a managed pointer, or holds one by value */

    tn_bit_range pointer_bits;
    /* What a pointer or a slice promises, or the least that a record has; zero when not stated. */
    uint32_t stated_alignment;

    /* Of a record. */
    uint32_t max_alignment;
    uint32_t required_alignment; /* what Microsoft's compiler will not let packing lower */
    bool c_packed;
    bool is_complex;
    uint32_t field_capacity;
    const uint32_t *field_slots; /* a hash table of field numbers from 1; NULL with few fields */

    /* Of an enum. */
    bool is_exhaustive;
    const uint128 *sorted_values; /* NULL when the enumerators count from zero */
    const ValueName *value_names; /* the latest first; read only at final emission */

    Type **params; /* of a signature; a tuple has its fields' types here too */
    uint32_t param_count;
    const struct AbiPlan *plan; /* kept here by abi_plan */

    /* Its layout is known only at run time. Its form is FORM_MEMORY, its alignment and those of its
     * fields are lower bounds, and its size, offsets, niche and tag are zero. */
    bool is_dynamic;
    bool has_dynamic_alignment; /* from STAGE_ALIGNED */
    bool has_used_witnesses;
    uint8_t demands; /* kept here by type_demands */
    struct Generic *generic;
    struct Witnesses *witnesses;
    const struct TypeList *parameters; /* kept here by type_parameters */

    /* It was made before all its parts were known, so another Type may turn out to be the same. */
    bool is_provisional;
    bool is_unknown; /* it was saved before its callback had answered */
    uint8_t busy;    /* a bit for each Need that is being met */
    Type *same_as;   /* an earlier type that comparing has found it to be */
    Callbacks *callbacks;
    const tn_error *failure; /* why it can never be resolved further */
    const char *spelling;    /* kept here by type_name */
};

/* ---- Handles ---- */

#define TYPE_HANDLE_OF_ALIAS 0x80000000U /* a bit of its index */

Type *type_behind_alias(tn_context *cx, tn_type handle) __attribute__((cold));

/* Position 0 of the table is no type. */
static inline Type *type_from_handle(tn_context *cx, tn_type handle) {
    if (LIKELY(handle.owner == cx->serial && handle.index - 1 < cx->types.count - 1))
        return table_at(&cx->types, handle.index, sizeof(Type));
    return type_behind_alias(cx, handle);
}

/* A zeroed handle for NULL. */
static inline tn_type type_handle(const tn_context *cx, const Type *type) {
    return type ? (tn_type){cx->serial, type->index} : (tn_type){0};
}

/* Begins a public call about one type. */
static inline Type *type_enter(tn_context *cx, const char *call, tn_type handle) {
    return context_enter(cx, call) ? type_from_handle(cx, handle) : NULL;
}

/* ---- Stages ---- */

bool type_resolve(tn_context *cx, Type *type, Stage stage);

/* Fails for a function or an opaque type, which have no size. An optional pointer's layout, like a
 * pointer's, runs no callback. */
static inline bool type_lay_out(tn_context *cx, Type *type) {
    return LIKELY(type->stage == STAGE_LAID_OUT) || type_resolve(cx, type, STAGE_LAID_OUT);
}

/* Settles the length of an array, and nothing else. */
bool type_resolve_length(tn_context *cx, Type *array);

/* Fails unless the stack has room to recurse over all that a laid-out type holds by value. */
bool type_check_walk(tn_context *cx, const Type *type);

/* ---- Questions ---- */

/* For an argument of a public call: a power of two, within the limit. */
bool type_check_alignment(tn_context *cx, uint64_t alignment, tn_location location);

/* As tn_bit_size_of, for a type that is laid out. */
static inline uint64_t type_bit_size(const Type *type) {
    return type->form == FORM_SCALAR && type->kind != TN_KIND_VECTOR ? type->bits : 8 * type->size;
}

bool type_compare(tn_context *cx, Type *a, Type *b);

/* Forces what it must. False with no error when they differ. */
static inline bool type_same(tn_context *cx, Type *a, Type *b) {
    return a == b || type_compare(cx, a, b);
}

/* Whether a `from` can stand for a `to`: the same type, or a pointer, slice or optional pointer
 * that only gains const or volatile, or loses alignment. False with no error otherwise. */
bool type_accepts(tn_context *cx, Type *to, Type *from);

/* For messages. It runs no callback, and is "?" when memory runs out. */
const char *type_name(tn_context *cx, const Type *type);
/* Adds the same text to a buffer, and changes nothing else. */
void type_print(const Type *type, Buffer *text);

Type *type_child(tn_context *cx, Type *type);
/* What a pointer or slice promises; 1 for a pointee without a size. Zero on failure. */
uint32_t type_pointer_alignment(tn_context *cx, Type *pointer);
/* In constant time for a large record. -1, with no error, when it has no such field. */
int32_t type_find_field(tn_context *cx, Type *record, const char *name);

static inline bool bit_range_same(tn_bit_range a, tn_bit_range b) {
    return a.host_size == b.host_size && a.offset == b.offset && a.width == b.width;
}

static inline bool type_has_size(const Type *type) {
    return type->kind != TN_KIND_FUNCTION && type->kind != TN_KIND_OPAQUE &&
           type->kind != TN_KIND_COUNT;
}

/* Fails for a dynamic type, whose layout the caller needs now. */
bool type_check_static(tn_context *cx, const Type *type);

static inline bool type_is_record(const Type *type) {
    return type->kind == TN_KIND_STRUCT || type->kind == TN_KIND_UNION ||
           type->kind == TN_KIND_TAGGED_UNION;
}

static inline bool type_is_sequence(const Type *type) {
    return type->kind == TN_KIND_ARRAY || type->kind == TN_KIND_VECTOR;
}

/* A pointer itself; or a slice's, in which it keeps what it knows of its elements. */
static inline Type *type_pointer_within(const Type *type) {
    return type->kind == TN_KIND_SLICE ? type->fields[0].type : (Type *)type;
}

static inline bool type_is_pointer_or_slice(const Type *type) {
    return type->kind == TN_KIND_POINTER || type->kind == TN_KIND_SLICE;
}

/* An integer, an enum or a packed record. */
static inline bool type_is_integral(const Type *type) {
    return type->kind == TN_KIND_INT || type->kind == TN_KIND_ENUM ||
           type->layout == TN_LAYOUT_PACKED;
}

/* A pointer, or an optional one that is null at address zero. */
static inline bool type_is_address(const Type *type) {
    return type->machine == MACHINE_POINTER;
}

/* Whether a laid-out integer, enum or packed record can hold the number, which is extended to 128
 * bits. It records no error. */
bool type_holds(const Type *type, uint128 number, bool is_negative);

/* As tn_field_bit_offset and tn_field_bit_size, for a record that is laid out. */
uint64_t field_bit_offset(const Target *target, const Type *record, const Field *field);
uint64_t field_bit_size(const Type *record, const Field *field);

/* What the tag of a laid-out optional or tagged union holds for a variant. Nothing is stored for
 * the untagged variant of a tag in a niche; it gets a value that its payload may have. */
uint128 type_tag_value(const Type *type, uint32_t variant);

/* Whether the variants of an optional or a tagged union count from zero, as a niche needs. */
static inline bool type_tag_fits_niche(const Type *type) {
    return type->kind == TN_KIND_OPTIONAL || !type->child->sorted_values;
}

static inline LayoutShape type_shape(const Type *type) {
    return (LayoutShape){type->size, type->alignment, type->niche};
}

/* The largest size of a type on the target. */
static inline uint64_t type_size_limit(const Target *target) {
    return target->facts.pointer_size == 4 ? INT32_MAX : LAYOUT_TOO_LARGE - 1;
}

/* ---- Making. Each passes a NULL part along. ---- */

Type *type_integer(tn_context *cx, uint32_t bits, bool is_signed);
Type *type_float(tn_context *cx, uint32_t bits);
Type *type_c(tn_context *cx, tn_c_type which);
/* An `alignment` of zero is the pointee's own. */
Type *type_pointer(tn_context *cx, Type *pointee, uint32_t flags, uint32_t alignment,
                   tn_bit_range bits);
Type *type_slice(tn_context *cx, Type *element, uint32_t flags, uint32_t alignment);
Type *type_optional(tn_context *cx, Type *payload);
Type *type_tuple(tn_context *cx, tn_layout layout, Type *const *types, uint32_t count);
Type *type_array(tn_context *cx, Type *element, uint64_t length);
Type *type_vector(tn_context *cx, Type *element, uint32_t lanes);
Type *type_signature(tn_context *cx, Type *result, Type *const *params, uint32_t count,
                     uint32_t flags);

/* With the pointee's own alignment, and no bit range. */
static inline Type *type_plain_pointer(tn_context *cx, Type *pointee, uint32_t flags) {
    return type_pointer(cx, pointee, flags, 0, (tn_bit_range){0});
}
