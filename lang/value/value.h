/* What an expression gives: a constant, a value known only at run time, or somewhere to find one.
 *
 * Values are small and are passed by value. Whatever a constant points to lies in the arena, and
 * never changes unless a cell owns it (lang/value/memory.h). */
#pragma once

#include "base/number.h"
#include "lang/syntax/tree.h"

typedef struct Sema Sema;
typedef struct Type Type;
typedef struct Value Value;
typedef struct Function Function;
typedef struct Pointer Pointer;
typedef struct Variant Variant;
typedef struct Big Big;

/* Holds a float of any of the language's types exactly. */
#ifdef __SIZEOF_FLOAT128__
__extension__ typedef __float128 Real;
#else
typedef long double Real;
_Static_assert(__LDBL_MANT_DIG__ == 113, "a Real has quadruple precision");
#endif

typedef enum ValueKind {
    VALUE_UNDEFINED,
    VALUE_INTEGER, /* also void (0), a bool, an enum's tag value and an error's code */
    VALUE_BIG,     /* the same, only when int64_t cannot hold it */
    VALUE_FLOAT,
    VALUE_TYPE,
    VALUE_NAME, /* an enum literal */
    VALUE_FUNCTION,
    VALUE_NULL,    /* the literal, or an optional */
    VALUE_POINTER, /* any pointer but a slice */
    VALUE_SLICE,
    VALUE_ITEMS,    /* each field of a struct, packed or not; each element of an array or vector */
    VALUE_BYTES,    /* each element of an array of u8 */
    VALUE_REPEATED, /* an array or vector whose elements are all `items[0]` */
    VALUE_VARIANT,  /* a union, an error union, or an optional that is not null */
    /* The rest are not constants. */
    VALUE_RUNTIME,
    VALUE_PLACE,     /* run-time memory that holds a value of the type */
    VALUE_REFERENCE, /* the same at an address known now, which is `pointer` */
    VALUE_NEVER,     /* control does not come back from the expression */
} ValueKind;

/* What a pointer or a place allows, and what it promises. */
typedef struct Access {
    bool is_const : 1, is_volatile : 1, allows_zero : 1;
    bool is_bit_field : 1;          /* one of C's, to which nothing can point */
    uint8_t alignment;              /* its logarithm plus one; zero is the type's own */
    uint16_t bit_offset, host_size; /* of a packed field; the host's size is otherwise zero */
} Access;

typedef struct Slice {
    const Pointer *pointer; /* to its first element */
    uint64_t length;
} Slice;

struct Value {
    Type *type;
    uint8_t kind;
    bool is_owned; /* a cell may change `items` or `variant` in place */
    Access access; /* of a place or a reference */
    union {
        int64_t integer;
        const Big *big;
        const Real *real;
        Type *as_type;
        Name name;
        Function *function;
        const Pointer *pointer;
        const Slice *slice;
        Value *items; /* an array's sentinel is not among them, nor among `bytes` */
        const char *bytes;
        Variant *variant;
        tn_value runtime;
        tn_place place;
    };
};

/* The variants of optionals and error unions. A union's are its fields' indices. */
enum { VARIANT_PAYLOAD, VARIANT_ERROR };

struct Variant {
    uint32_t index;
    Value payload;
};

static inline bool is_constant(Value value) {
    return value.kind < VALUE_RUNTIME;
}

static inline bool is_location(Value value) {
    return value.kind == VALUE_PLACE || value.kind == VALUE_REFERENCE;
}

static inline Value value_integer(Type *type, int64_t integer) {
    return (Value){.type = type, .kind = VALUE_INTEGER, .integer = integer};
}

static inline Value value_undefined(Type *type) {
    return (Value){.type = type, .kind = VALUE_UNDEFINED};
}

static inline Value value_null(Type *type) {
    return (Value){.type = type, .kind = VALUE_NULL};
}

static inline Value value_pointer(Type *type, const Pointer *pointer) {
    return (Value){.type = type, .kind = VALUE_POINTER, .pointer = pointer};
}

/* `items` lies in the arena. */
static inline Value value_items(Type *type, Value *items) {
    return (Value){.type = type, .kind = VALUE_ITEMS, .items = items};
}

/* The same bits under another type that lowers to the same one. */
static inline Value value_retyped(Value value, Type *type) {
    value.type = type;
    return value;
}

/* ---- value.c: making constants and taking them apart ---- */

Value value_variant(Sema *s, Type *type, uint32_t index, Value payload);
Value value_slice(Sema *s, Type *type, const Pointer *first, uint64_t length);
Value value_repeated(Sema *s, Type *type, Value element);
/* A `*const [length:0]u8`, as a string literal is. Equal texts have one address. */
Value value_string(Sema *s, Name text);
/* Field or element `index` of a struct, array or vector in any of its forms, undefined among them.
 * The index of an array's sentinel is its length. */
Value value_item(Sema *s, Value aggregate, uint64_t index);
/* The number of fields or elements of a struct, array or vector type, and the type of one. */
uint64_t item_count(const Type *aggregate);
Type *item_type(Sema *s, Type *aggregate, uint64_t index);
/* Uninitialised room in the arena for the items of a constant; too many is an error. */
Value *items_new(Sema *s, uint64_t count);
/* A constant as a type that is alike in memory, which may add or drop a pointer's optional. */
Value value_recast(Sema *s, Value constant, Type *type);
/* The bytes behind a constant slice of u8, or a pointer to an array of them. */
Name value_text(Sema *s, Value string);

/* ---- identity.c: sameness, as generics and interned types see it ----
 * Two VALUE_RUNTIME are the same when their types are. A float is compared by its bits, and a
 * pointer by where it points. */

uint64_t value_hash(Sema *s, Value value);
bool value_same(Sema *s, Value a, Value b);
/* Whether two roots are one. Constants without a name are one when they hold the same value. */
bool roots_same(Sema *s, const Pointer *a, const Pointer *b);
/* Whether a pointer to a compile-time variable can be reached from it. */
bool value_is_mutable(Sema *s, Value value);

/* ---- constant.c: constants as the library has them ---- */

tn_const lower_constant(Sema *s, Value constant);
/* The same for a variable. A large one has zeros where it is undefined, since all zeros take no
 * room. */
tn_const lower_first_value(Sema *s, Value constant);
/* The library's packed constants are plain integers, which an address is not until it is linked. */
bool constant_packs_address(Sema *s, Value constant);

/* ---- describe.c: text for diagnostics and type names; it lasts as long as the program ---- */

const char *value_name(Sema *s, Value constant);
