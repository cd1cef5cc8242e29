/* Memory at compile time. A constant pointer is a root and a path from it, never a bare offset, so
 * it can reach into values that have no layout.
 *
 * A cast leaves a Pointer as it is: the type of the Value that holds it says how the memory is
 * seen. So each call here is told that view, and goes through bytes when it must. */
#pragma once

#include "lang/value/value.h"

typedef struct Declaration Declaration;

/* Holds a constant that has an address, or a compile-time variable. Storing shares the new value;
 * the first change to a part of it makes a copy that the cell owns, and loading gives that up. */
typedef struct Cell {
    Value value;
    bool is_mutable;
    uint32_t alignment;       /* zero is the type's own */
    uint32_t runtime_depth;   /* of a variable's declaration; no deeper code may store to it */
    uint64_t number;          /* of a variable, in the order of their making */
    Declaration *declaration; /* the container's constant that it is, if any; see pointer_to_cell */
    tn_global lowered;
    /* Facts about a constant that is no declaration, kept by identity.c. */
    uint64_t hash; /* zero until it is known */
    bool is_searched, reaches_variable;
} Cell;

typedef enum PointerKind {
    /* Roots */
    POINTER_TO_CELL,
    POINTER_TO_GLOBAL, /* a variable of the running program */
    POINTER_TO_FUNCTION,
    POINTER_TO_ADDRESS,
    /* Steps from `parent` */
    POINTER_TO_FIELD,   /* of a struct, union or slice */
    POINTER_TO_ELEMENT, /* of an array or vector */
    POINTER_TO_PAYLOAD, /* of an optional or error union */
    POINTER_TO_BYTE,    /* `index` bytes on, where no other step fits */
} PointerKind;

struct Pointer {
    PointerKind kind;
    Type *type; /* of what lies there */
    const Pointer *parent;
    union {
        Cell *cell;
        Declaration *global;
        Function *function;
        uint64_t address;
        uint64_t index;
    };
};

/* ---- pointer.c ---- */

/* A new cell that holds `value`. A container's constant has its cell before it has its value, so
 * that it can point to itself: call declaration_finish before reading a cell with a declaration. */
const Pointer *pointer_to_cell(Sema *s, Value value, bool is_mutable);
const Pointer *pointer_to_global(Sema *s, Declaration *global, Type *type);
const Pointer *pointer_to_function(Sema *s, Function *function);
const Pointer *pointer_to_address(Sema *s, uint64_t address);

/* Field `index` of the `record` at `base`; a slice's fields are its pointer and its length. */
const Pointer *pointer_to_field(Sema *s, const Pointer *base, Type *record, uint32_t index);
/* `base` is that of an array of `element`, or of one element; the result is `count` further on. */
const Pointer *pointer_to_element(Sema *s, const Pointer *base, Type *element, int64_t count);
const Pointer *pointer_to_payload(Sema *s, const Pointer *base, Type *wrapper);

/* The pointer to a `type` that lies `offset` bytes after `base`, by field and element steps if such
 * a part is there. */
const Pointer *pointer_moved(Sema *s, const Pointer *base, int64_t offset, Type *type);
/* The inverse of pointer_to_field. */
const Pointer *pointer_to_parent(Sema *s, const Pointer *field, Type *record, uint32_t index);

const Pointer *pointer_root(const Pointer *pointer);
/* How many bytes one step leads on from its parent, and a whole path from its root. A packed field
 * has its host's address. */
int64_t pointer_step_offset(Sema *s, const Pointer *step);
int64_t pointer_offset(Sema *s, const Pointer *pointer);
/* Whether a constant of one type is, with value_recast, the same bytes seen as the other. */
bool types_alike(Sema *s, Type *a, Type *b);

/* The cell at the root, or NULL. */
Cell *pointer_cell(const Pointer *pointer);
/* False unless the root is POINTER_TO_ADDRESS. */
bool pointer_address(Sema *s, const Pointer *pointer, uint64_t *address);
/* Whether the addresses are equal, however each was reached. */
bool pointer_equal(Sema *s, const Pointer *a, const Pointer *b);
/* How many `element`s `a` lies after `b`. False when their roots differ. */
bool pointer_distance(Sema *s, const Pointer *a, const Pointer *b, Type *element, int64_t *count);

/* ---- memory.c: the root is a cell. A union's inactive field, or a step outside the cell, is an
 * error. `type` may be an array that spans several elements. ---- */

Value memory_load(Sema *s, const Pointer *pointer, Type *type);
/* The same, but false where the answer needs the bytes of something that has them only at run time,
 * such as an address. Run-time code can then load from the cell's global. */
bool memory_try_load(Sema *s, const Pointer *pointer, Type *type, Value *value);
/* Storing to a field of an undefined union, or to a payload, makes that one active. */
void memory_store(Sema *s, const Pointer *pointer, Value value);

/* ---- bits.c ---- */

/* As @bitCast, between types of one bit size. */
Value constant_bit_cast(Sema *s, Type *type, Value constant);
/* The `type` that lies `offset` bytes into `whole`. False as for memory_try_load. */
bool constant_extract(Sema *s, Value whole, int64_t offset, Type *type, Value *part);
/* A copy of `whole` with the bytes of `part` written at `offset`. */
Value constant_insert(Sema *s, Value whole, int64_t offset, Value part);
