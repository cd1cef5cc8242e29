/* The language's types. They are interned, so equal types are one pointer, and each becomes a
 * library type only when run-time code or a question about its layout needs one. */
#pragma once

#include "lang/value/value.h"

typedef struct Namespace Namespace;

typedef enum TypeKind {
    TYPE_TYPE,
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_NORETURN,
    TYPE_INT,
    TYPE_FLOAT,
    TYPE_POINTER, /* slices too */
    TYPE_ARRAY,
    TYPE_STRUCT, /* tuples too */
    TYPE_COMPTIME_FLOAT,
    TYPE_COMPTIME_INT,
    TYPE_UNDEFINED,
    TYPE_NULL,
    TYPE_OPTIONAL,
    TYPE_ERROR_UNION,
    TYPE_ERROR_SET,
    TYPE_ENUM,
    TYPE_UNION,
    TYPE_FUNCTION,
    TYPE_OPAQUE,
    TYPE_VECTOR,
    TYPE_ENUM_LITERAL,
    /* Those of `.tn` files; see lang/generic/generic.h. */
    TYPE_DYN,       /* a placeholder: `primitive` is its name, and `bits` its number */
    TYPE_DYN_ARRAY, /* an array whose count is one */
    TYPE_RAW,       /* a raw layout, whose child is its contents */
} TypeKind;

enum { WIDEST_RUNTIME_INTEGER = 128 };

/* How far something that is worked out at first need has come. Only a function's body is marked
 * FAILED; whatever else an error cuts short stays IN_PROGRESS, with no task. */
typedef enum Progress { NOT_STARTED, IN_PROGRESS, FINISHED, FAILED } Progress;

/* A field's name is always there. Read the rest through the field_ functions, unless it is being
 * made ready for make_tuple_type or make_reified_type. */
typedef struct Field {
    Name name;
    uint32_t alignment; /* zero is the type's own */
    Type *type;
    Value value; /* the default, or an enumerator's integer; its type is NULL when there is none */
    bool is_comptime;
    uint8_t type_progress, value_progress, alignment_progress;
} Field;

/* What a struct, union, enum or opaque type has. */
typedef struct Record {
    Namespace *space;      /* NULL unless it was written as a container */
    const char *name;      /* NULL for a tuple, and until record_name is called */
    Position described_at; /* of the @Type that made it, if one did */
    Field *fields;
    uint32_t field_count;
    Layout layout;
    bool is_tuple, is_literal; /* the second is the type of a `.{ .a = x }` */
    bool is_pattern;           /* see make_pattern_type */
    bool is_tagged;            /* of a union */
    bool is_non_exhaustive;    /* of an enum */
    bool lacks_soft_floats;    /* once refuse_soft_floats_in_c has found so */
    uint8_t tag_progress;
    Type *tag; /* read it with record_tag */
    Map by_name, by_value;
    uint32_t indexed_values; /* how many enumerators `by_value` has taken in */
} Record;

typedef enum Convention {
    CONVENTION_AUTO,
    CONVENTION_C,
    CONVENTION_NAKED,
    CONVENTION_INLINE
} Convention;

typedef struct Parameter {
    Type *type; /* NULL when it is known only at a call */
    bool is_comptime, is_noalias;
} Parameter;

typedef struct Signature {
    const Parameter *parameters;
    uint32_t count;
    Convention convention;
    bool is_variadic, is_generic;
} Signature;

/* An error is its code, which counts from 1. Call error_set_resolve before reading a set. */
typedef struct ErrorSet {
    uint32_t *codes; /* in rising order */
    uint32_t count, capacity;
    bool is_any;
    bool is_inferred, is_resolved, is_being_searched;
    bool is_partial;                     /* it takes in a function whose body has an error */
    Function *function;                  /* whose body an inferred set comes from */
    struct Inclusion *inclusions;        /* the other inferred sets that an inferred one takes in */
    const struct ErrorSet *known_within; /* the latest set that was found to hold all of this */
    const struct ErrorSet *gathered_for; /* the latest set whose resolution came through here */
} ErrorSet;

struct Type {
    uint8_t kind;
    uint8_t pointer_size;
    uint8_t comptime_only; /* a cache for type_is_comptime_only */
    bool is_signed;
    uint32_t bits;  /* of an integer or a float */
    Name primitive; /* such as usize or c_int, where the kind and width do not tell it */
    tn_type lowered;
    bool is_small; /* once sparse.c has found it too small to matter */
    Type *child;   /* pointee, element, payload or result; the last is NULL if only a call tells */
    const Value *sentinel;
    union {
        Access access;   /* of a pointer */
        uint64_t length; /* of an array or vector */
        Type *error_set; /* of an error union */
        ErrorSet *errors;
        Record *record; /* anyopaque has one too */
        const Signature *signature;
        Type *count; /* of a TYPE_DYN_ARRAY */
        struct {
            uint32_t alignment; /* zero unless it is just so many bytes */
            bool moves_as_like;
        } raw;
    };
};

static inline bool type_is_integer(const Type *type) {
    return type->kind == TYPE_INT || type->kind == TYPE_COMPTIME_INT;
}

static inline bool type_is_float(const Type *type) {
    return type->kind == TYPE_FLOAT || type->kind == TYPE_COMPTIME_FLOAT;
}

static inline bool type_is_number(const Type *type) {
    return type_is_integer(type) || type_is_float(type);
}

static inline bool type_is_pointer(const Type *type, PointerSize size) {
    return type->kind == TYPE_POINTER && type->pointer_size == size;
}

static inline bool type_is_error(const Type *type) {
    return type->kind == TYPE_ERROR_SET || type->kind == TYPE_ERROR_UNION;
}

static inline bool type_is_sequence(const Type *type) {
    return type->kind == TYPE_ARRAY || type->kind == TYPE_VECTOR;
}

static inline bool type_is_tuple(const Type *type) {
    return type->kind == TYPE_STRUCT && type->record->is_tuple;
}

static inline bool type_is_pattern(const Type *type) {
    return type->kind == TYPE_STRUCT && type->record->is_pattern;
}

static inline bool type_has_record(const Type *type) {
    return type->kind == TYPE_STRUCT || type->kind == TYPE_UNION || type->kind == TYPE_ENUM ||
           type->kind == TYPE_OPAQUE;
}

static inline bool type_is_packed(const Type *type) {
    return type_has_record(type) && type->record->layout == LAYOUT_PACKED;
}

/* A union whose fields may be read as one another. */
static inline bool type_is_overlay(const Type *type) {
    return type->kind == TYPE_UNION && type->record->layout != LAYOUT_AUTO;
}

/* A pointer other than a slice, or an optional that is as wide as the one it holds. */
static inline bool type_is_address(const Type *type) {
    if (type->kind == TYPE_OPTIONAL) {
        type = type->child;
        if (type->kind == TYPE_POINTER && type->access.allows_zero) return false;
    }
    return type->kind == TYPE_POINTER && type->pointer_size != POINTER_SLICE;
}

/* How many elements of an array or vector lie in memory, where a sentinel is one more. */
static inline uint64_t type_stored_length(const Type *sequence) {
    return sequence->length + (sequence->sentinel != NULL);
}

/* A vector's element type, or the type itself. */
static inline Type *type_scalar(Type *type) {
    return type->kind == TYPE_VECTOR ? type->child : type;
}

/* ---- type.c: making types. A sentinel may be NULL, and is copied, as every list is. ---- */

void types_start(Sema *s);
/* The one type with the model's structure. */
Type *type_interned(Sema *s, const Type *model);
/* Either may be NULL. */
bool same_sentinel(Sema *s, const Value *a, const Value *b);
Type *make_int_type(Sema *s, bool is_signed, uint32_t bits);
Type *make_float_type(Sema *s, uint32_t bits);
/* The smallest unsigned type that holds `largest`. */
Type *type_holding(Sema *s, uint64_t largest);
/* A C pointer always allows zero. */
Type *make_pointer_type(Sema *s, PointerSize size, Type *child, Access access,
                        const Value *sentinel);
Type *make_array_type(Sema *s, Type *child, uint64_t length, const Value *sentinel);
Type *make_vector_type(Sema *s, Type *child, uint64_t length);
/* `scalar`, or a vector of it if `like` is a vector. */
Type *type_shaped(Sema *s, Type *scalar, const Type *like);
Type *make_optional_type(Sema *s, Type *child);
Type *make_error_union_type(Sema *s, Type *error_set, Type *payload);
Type *make_function_type(Sema *s, Type *result, Signature signature);
/* The fields' names are filled in. */
Type *make_tuple_type(Sema *s, const Field *fields, uint32_t count);
/* A result type that no value has: it gives each item of a list its own, or where that is NULL
 * none. */
Type *make_pattern_type(Sema *s, const Field *fields, uint32_t count);
Type *make_literal_type(Sema *s, const Field *fields, uint32_t count);
/* A struct, union, enum or opaque type from a record with its fields, tag and name filled in. It is
 * a new one, unless the same @Type has made its like before. */
Type *make_reified_type(Sema *s, TypeKind kind, const Record *model);

/* ---- record.c ---- */

/* -1 when there is none. */
int32_t field_find(Sema *s, Type *type, Name name);
/* How the field is written; all zero if it was not. */
const FieldNode *field_node(const Type *type, uint32_t index);
/* Fails unless the integer type is as wide as the packed record's fields. */
void check_backing_integer(Sema *s, Type *record, Type *backing);
/* Fails if the enum is non-exhaustive, and yet leaves no value unnamed. */
void check_spare_values(Sema *s, const Record *enumeration);
/* Fails unless a field of `record` may have the type. */
void check_field_type(Sema *s, Type *record, Type *type);
Type *field_type(Sema *s, Type *type, uint32_t index);
/* As written: zero is the type's own. */
uint32_t field_alignment(Sema *s, Type *type, uint32_t index);
/* NULL when it has none. */
const Value *field_default(Sema *s, Type *type, uint32_t index);
/* An enum's integer type, a tagged union's enum, or a packed record's backing integer. */
Type *record_tag(Sema *s, Type *type);
/* Field `index` of an enum, as a constant of it. */
Value enum_value(Sema *s, Type *type, uint32_t index);
/* The field that a constant of an enum names, or -1. */
int32_t enum_index(Sema *s, Value constant);
/* Whether the library's type for a union has a tag, which a plain union has for safety checks. */
bool union_stores_tag(Sema *s, Type *type);
/* Whether that tag, if there is one, is the union's own enum and not just the field's index. */
bool union_stores_enum(Sema *s, Type *type);

/* ---- error_set.c ---- */

uint32_t error_code(Sema *s, Name name);
/* `codes` may be in any order, and may repeat. */
Type *make_error_set_type(Sema *s, const uint32_t *codes, uint32_t count);
Type *make_inferred_error_set_type(Sema *s, Function *function);
/* Analyses the body that an inferred set comes from. */
const ErrorSet *error_set_resolve(Sema *s, Type *type);
/* Whether it is sure to hold no error. This analyses a body too, but never one that is begun. */
bool error_set_is_empty(Sema *s, Type *type);
bool error_set_has(Sema *s, Type *set, uint32_t code);
/* Whether each error of `from` is one of `to`. An inferred set still being built grows to fit. */
bool error_set_accepts(Sema *s, Type *to, Type *from);
Type *error_set_merge(Sema *s, Type *a, Type *b);
/* `count` is at least one. */
Type *error_set_merge_all(Sema *s, Type *const *sets, size_t count);

/* ---- property.c ---- */

bool type_is_comptime_only(Sema *s, Type *type);
/* Whether a function of this type has code of its own, and so an address. */
bool type_is_runtime_function(Sema *s, Type *type);
/* Whether it may stand in an extern record, or in the signature of a C function. */
bool type_is_extern(Sema *s, Type *type);
bool type_is_packable(Sema *s, Type *type);
/* Fails unless a pointer of that size may point to it. */
void check_pointee(Sema *s, PointerSize size, Type *child);
/* Whether the type has just one value, and which. */
bool type_only_value(Sema *s, Type *type, Value *value);

/* ---- lower.c: the library's type for each ----
 * Fields keep their indices; one with no run-time form is void. An array holds its sentinel as one
 * more element. An error is a u16, and an error union a struct of the two fields VARIANT_PAYLOAD
 * and VARIANT_ERROR, the second zero when there is no error. A C pointer is a many-item pointer
 * that allows zero. */

tn_type lower_new_type(Sema *s, Type *type);

static inline tn_type lower_type(Sema *s, Type *type) {
    return LIKELY(type->lowered.owner) ? type->lowered : lower_new_type(s, type);
}

/* What the library is told that a packed field is: a vector is the integer of its bits. */
Type *packed_form(Sema *s, Type *type);

/* ---- explain.c: what descriptors say beyond the library's types ---- */

void explanations_start(Sema *s);
/* The type as an own type of tenon/explain.h. */
const void *explained_as(Sema *s, Type *type);

/* ---- layout.c ---- */

uint64_t type_size(Sema *s, Type *type);
uint64_t type_bit_size(Sema *s, Type *type);
uint32_t type_alignment(Sema *s, Type *type);
uint64_t field_offset_in_bits(Sema *s, Type *type, uint32_t index);

/* The alignment in bytes that `access` promises for a `type`. */
uint32_t access_alignment(Sema *s, Access access, Type *type);
/* `access` with that alignment in bytes; zero is the type's own. */
Access access_aligned(Access access, uint32_t alignment);

/* ---- name.c: as @typeName gives them; the text lasts as long as the program ---- */

const char *type_text(Sema *s, Type *type);
const char *record_name(Sema *s, Type *type);
/* Such as "list.List(u8).append", with the arguments of an instance. */
const char *function_name(Sema *s, const Function *function);
