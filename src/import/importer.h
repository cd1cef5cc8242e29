/* The importer turns a listing into calls of the builder. It leaves by a jump when memory runs out
 * or it must refuse, and otherwise lets a failed call's zeroed handles run on to the next check. */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "import/listing.h"
#include "tenon/tenon.h"

#include <setjmp.h>

/* ---- Values ---- */

/* LLVM's integers have no sign and its pointers no type. So a value stays in whichever of Tenon's
 * types it was made in, and is cast only where a use needs another, which makes no code. */
typedef enum HeldAs {
    AS_PLAIN,    /* its shape's plain type */
    AS_OPPOSITE, /* an integer of the other sign */
    AS_NUMBER,   /* a constant integer or bool of up to 64 bits, with no `value` */
    AS_POINTER,  /* a pointer of any type */
    AS_LEAVES,
} HeldAs;

typedef struct Held {
    tn_value value;
    union {
        int64_t offset; /* still to be added to a pointer, so that an access can take it in */
        uint64_t number;
        struct Held *leaves;
    };
    uint32_t type;
    uint8_t as;   /* HeldAs */
    uint8_t hint; /* a tn_hint: whether it is expected not to be zero */
} Held;

typedef struct Leaf {
    uint32_t type;
    uint32_t bits; /* of a limb, whose own may be fewer than its type's; otherwise zero */
    uint64_t offset;
} Leaf;

/* What a listed type is in Tenon. The first four are for scalars and vectors. */
typedef struct Shape {
    tn_type plain;
    tn_type carrier;     /* has its bits, and in C travels as it does in LLVM */
    tn_type integers[2]; /* as wide, unsigned and signed */
    bool is_signed;      /* the plain type */
    bool is_whole;       /* Tenon loads and stores just the bytes that LLVM does */
    /* These are made at first need. */
    tn_type stepper;    /* a pointer to many things of its size */
    tn_type records[2]; /* that it travels in, by whether a parameter realigns it */
    const Leaf *leaves;
} Shape;

/* ---- Functions and symbols ---- */

typedef enum ResultWay {
    RESULT_NONE,
    RESULT_SCALAR,
    RESULT_RECORD,   /* of its leaves */
    RESULT_ADDRESS,  /* the first parameter, which points to the result, is given back */
    RESULT_IN_PLACE, /* the first parameter is Tenon's own hidden one */
} ResultWay;

/* A listed signature in Tenon's terms. */
typedef struct Protocol {
    tn_type signature, pointer;
    uint8_t result; /* ResultWay */
    /* Tenon's functions agree on it, but LLVM's use registers that C's convention does not. */
    bool is_private;
} Protocol;

typedef struct Bound {
    tn_symbol symbol;
    tn_symbol copy;   /* of a borrowed function, for its direct calls */
    tn_const address; /* a plain pointer, made at first need */
    bool is_function;
    bool is_adapted;   /* a function that the module had, with types of its own */
    bool is_redundant; /* the module had a definition, to which this one yields */
    const struct Intrinsic *intrinsic;
} Bound;

typedef struct Importer {
    tn_context *cx;
    tn_module *m;
    const Target *target;
    tn_import_options options;
    Heap heap;
    jmp_buf exit;
    ReadRequest request;
    Offshoot reader;
    bool has_reader;
    Listing listing;
    Arena lasting, scratch; /* the second is for one function */

    VECTOR(Shape) shapes; /* each beside its table of the listing */
    VECTOR(Protocol) protocols;
    VECTOR(Bound) symbols;
    VECTOR(tn_alias_class) classes;
    VECTOR(tn_file) files;
    tn_const null;
    uint32_t subject; /* the symbol that is being declared or defined, for messages */

    /* Of the function that is being built. */
    const Definition *definition;
    tn_builder *b;
    Held *held; /* for each node */
    tn_block *blocks;
    tn_place **phis; /* a place for each leaf of each */
    uint32_t location, frame;
    bool has_features;
} Importer;

static inline const ListedType *type_at(const Importer *im, uint32_t type) {
    return &im->listing.types.items[type];
}

static inline Shape *shape_at(const Importer *im, uint32_t type) {
    return &im->shapes.items[type];
}

static inline const uint32_t *words_of(const Importer *im, const Node *node) {
    return im->listing.words.items + node->words.first;
}

static inline const Held *operand(const Importer *im, const Node *node, uint32_t index) {
    return &im->held[words_of(im, node)[index]];
}

static inline const Held *leaves_in(const Held *held) {
    return held->as == AS_LEAVES ? held->leaves : held;
}

static inline Held held_plain(uint32_t type, tn_value value) {
    return (Held){value, .type = type};
}

static inline Held held_number(uint32_t type, uint64_t number) {
    return (Held){.number = number, .type = type, .as = AS_NUMBER};
}

#define SCRATCH(im, Item, count) ((Item *)arena_allocate(&(im)->scratch, (count) * sizeof(Item)))

/* What builds a node, and gives its value if it has one. */
typedef Held Translation(Importer *im, const Node *node);
#define NO_VALUE ((Held){0})

/* ---- import.c ---- */

/* Both name the input and the subject. The second adds "is not supported". */
_Noreturn void import_fail(Importer *im, tn_error_code code, const char *format, ...)
    PRINTF_LIKE(3, 4);
_Noreturn void import_refuse(Importer *im, const char *format, ...) PRINTF_LIKE(2, 3);
/* Fails if any call of the library has. */
void import_check(Importer *im);

/* ---- value.c ---- */

void import_types(Importer *im);
/* For any usable type; a scalar is its own one leaf. */
const Leaf *import_leaves(Importer *im, uint32_t type);
/* The type of that many lanes, or the lane itself for none. */
tn_type with_lanes(Importer *im, tn_type lane, uint32_t lanes);
tn_type bytes_type(Importer *im, uint64_t size);

tn_value as_plain(Importer *im, const Held *held);
/* Its bits. */
tn_value as_integer(Importer *im, const Held *held, bool is_signed);
Held held_integer(Importer *im, uint32_t type, tn_value value, bool is_signed);
/* The sign that it can be had in without a cast. */
bool sign_held(const Importer *im, const Held *held);
/* The array must last, unless the type is a scalar. */
Held held_leaves(const Importer *im, uint32_t type, Held *leaves);
Held held_zero(Importer *im, uint32_t type);
/* A small number in each lane of the integer type that is as wide. */
tn_value integer_constant(Importer *im, uint32_t type, bool is_signed, int64_t number);
Held held_lane(Importer *im, const Held *vector, uint32_t lane);
/* A temporary, as a plain pointer to its bytes. */
Held held_temporary(Importer *im, uint64_t size, uint32_t alignment);

Translation import_number, import_address, import_zero, import_aggregate;

/* ---- symbol.c ---- */

void import_symbols(Importer *im);
/* Anything but a function. */
void import_data(Importer *im, const Definition *definition);
Held symbol_address(Importer *im, uint32_t symbol);
/* Calls a function of libc, libm or libgcc. */
tn_value call_library(Importer *im, const char *name, tn_type result, const tn_value *arguments,
                      size_t count);

/* ---- protocol.c ---- */

const Protocol *import_protocol(Importer *im, uint32_t signature);
/* The parameters are numbered from 1, and 0 is the result. */
const ListedParameter *parameter_at(const Importer *im, uint32_t signature, uint32_t index);
/* How many of Tenon's parameters it is, and the type of each. */
uint32_t part_count(Importer *im, const ListedParameter *parameter);
tn_type part_type(Importer *im, const ListedParameter *parameter, uint32_t part);
bool travels_in_record(Importer *im, const ListedParameter *parameter);
tn_type record_for(Importer *im, const ListedParameter *parameter);
/* Whether a function of one can stand for one of the other, with casts of bits alone. */
bool signatures_agree(Importer *im, tn_type one, tn_type other);

/* ---- body.c ---- */

void import_body(Importer *im, const Definition *definition);
/* Before anything that needs the function's own features of the processor. */
void use_machine(Importer *im);

/* ---- location.c ---- */

tn_location import_location(Importer *im, uint32_t location);
void move_to_location(Importer *im, uint32_t location);
void leave_frames(Importer *im);

/* ---- arithmetic.c, convert.c and part.c ---- */

tn_value not_value(Importer *im, tn_value x);
tn_value wrapping(Importer *im, tn_op op, tn_value x, tn_value y);
Held select_held(Importer *im, tn_value condition, const Held *x, const Held *y);
Translation import_integer, import_float, import_negate, import_compare, import_float_compare,
    import_select, import_freeze;
Translation import_convert, import_bit_cast;
Translation import_extract, import_insert, import_extract_lane, import_insert_lane, import_shuffle;

/* ---- wide.c: integers of over 128 bits ---- */

Held wide_binary(Importer *im, tn_op op, bool is_signed, const Held *x, const Held *y);
tn_value wide_compare(Importer *im, tn_comparison comparison, bool is_signed, const Held *x,
                      const Held *y);
/* Either type may be a narrower integer. */
Held wide_resize(Importer *im, uint32_t type, const Held *x, bool is_signed);

/* ---- memory.c ---- */

typedef struct Access {
    Held pointer;
    uint32_t alignment;
    bool is_volatile;
    tn_alias_class alias_class;
} Access;

tn_place accessed_place(Importer *im, const Access *access, tn_type type);
Held load_held(Importer *im, const Access *access, uint32_t type);
void store_held(Importer *im, const Access *access, const Held *value);
Translation import_local, import_allocate, import_lifetime, import_step, import_load, import_store,
    import_range, import_update, import_exchange, import_fence, import_next_argument;

/* ---- call.c ---- */

void receive_arguments(Importer *im);
Translation import_call, import_return;

/* ---- intrinsic.c, builtin.c and assembly.c ---- */

Translation import_intrinsic, import_assembly;
void import_outer_assembly(Importer *im, const char *text);
/* False unless the function is one of C's that an operation does exactly. */
bool import_builtin(Importer *im, const Node *call, Held *result);
/* The arguments are those of memcpy and memset. */
void import_copy(Importer *im, const Held *arguments[3], bool may_overlap, bool is_volatile);
void import_fill(Importer *im, const Held *arguments[3], bool is_volatile);
