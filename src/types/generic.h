/* Types that mention parameters, and the operations that a record supplies for its values. */
#pragma once

#include "runtime/pattern.h"
#include "types/type.h"

/* Parameters, or the arguments for them. */
typedef struct TypeList {
    Type *const *items;
    uint32_t count;
} TypeList;

/* What a generic record, each of its instances, and a generic signature have. */
typedef struct Generic {
    TypeList parameters;
    /* Of an instance. A generic record is its own origin, with its parameters for arguments. A
     * signature's origin is the plain signature. */
    Type *origin;
    Type *const *arguments;
    bool is_finite; /* kept here by type_check_finite */
    /* Of a signature, from type_erased. */
    Type *erased;
    TypeList thunked; /* the function types that a caller gives it thunks for */
} Generic;

typedef struct OwnWitness {
    uint32_t symbol; /* in the module that set it; zero when the record has no such witness */
    const char *name;
    Type *signature;
} OwnWitness;

typedef struct Witnesses {
    uint32_t module; /* its serial number */
    OwnWitness own[OPERATION_DESTROY + 1];
    bool is_non_copyable;
    Callbacks lazy; /* `fields` sets all the above, and is then cleared */
} Witnesses;

/* The flags of a union that is a raw layout. Its one field is its contents. */
enum { RAW_LAYOUT = 1, RAW_MOVES_AS_LIKE = 2 };

static inline bool type_is_raw(const Type *type) {
    return type->kind == TN_KIND_UNION && type->flags & RAW_LAYOUT;
}

/* A count that is a number has no name. */
static inline bool type_is_parameter(const Type *type) {
    return type->kind == TN_KIND_PARAMETER || (type->kind == TN_KIND_COUNT && type->name);
}

static inline bool type_is_instance(const Type *type) {
    return type->generic && type_is_record(type) && type->generic->origin != type;
}

/* -1 when it is not there. */
static inline int32_t type_list_find(TypeList list, const Type *type) {
    for (uint32_t i = 0; i < list.count; i++)
        if (list.items[i] == type) return (int32_t)i;
    return -1;
}

/* ---- Making. Each passes a NULL part along. ---- */

Type *type_count(tn_context *cx, uint64_t count);
/* An array whose count is a parameter keeps it as its one `params`. */
Type *type_array_of(tn_context *cx, Type *element, Type *count);
/* The count of an array or a vector. */
Type *type_count_of(tn_context *cx, Type *sequence);
Type *type_raw(tn_context *cx, Type *contents, uint32_t flags, uint32_t alignment);

/* ---- Parameters and arguments ---- */

/* The parameters that the type mentions, in the order that they first appear. A record's are found
 * without its fields. */
const TypeList *type_parameters(tn_context *cx, Type *type);
/* Fails unless each parameter that `part` mentions is one of those that `whole` lists. */
bool type_check_mentions(tn_context *cx, Type *part, const Type *whole);

/* Reads an argument of the right sort for each parameter of a generic record or signature. */
bool type_read_arguments(tn_context *cx, const Type *generic, const tn_type *handles, size_t count,
                         Type *arguments[TN_MAX_PARAMETERS]);
bool type_check_argument(tn_context *cx, const Type *parameter, const Type *argument);

/* `type` with `arguments[i]` in place of `parameters.items[i]`. */
Type *type_substitute(tn_context *cx, Type *type, TypeList parameters, Type *const *arguments);
/* Fills in the NULL `arguments` that would make `declared` look like `actual`. A mismatch is no
 * failure here; it shows when the substituted type is compared. */
bool type_infer(tn_context *cx, Type *declared, Type *actual, TypeList parameters,
                Type **arguments);

/* ---- Signatures ---- */

/* Whether a parameter or the result is dynamic. It lays them out, and is false on failure. */
bool signature_is_dynamic(tn_context *cx, Type *signature);

/* The plain signature that a generic function has in machine code: its parameters, with a pointer
 * for each dynamic one; a pointer to its result, if that is dynamic; the metadata or the count for
 * each of its generic parameters; and a thunk for each type in `thunked`. */
Type *type_erased(tn_context *cx, Type *signature);

/* Fails if following pointers from a generic record leads to ever larger instances. */
bool type_check_finite(tn_context *cx, Type *record);

/* Runs the record's witnesses callback, if it has one that is still to run. */
bool type_resolve_witnesses(tn_context *cx, Type *record);
