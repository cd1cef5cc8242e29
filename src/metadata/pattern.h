/* What a module holds for run-time generics: a pattern for each type whose metadata it needs, and
 * the functions that are generated for types. */
#pragma once

#include "metadata/explain.h"
#include "types/generic.h"

/* After the operations, the one other thing that is generated for a type: the thunk through which
 * generic code calls a pointer to a function of that type. */
enum { OPERATION_CALL = OPERATION_ASSIGN_TAKE + 1 };

/* A function that is declared, and that the builder has still to define. */
typedef struct Owed {
    Symbol *function;
    Type *type;
    uint32_t operation;
} Owed;

typedef struct PatternState {
    Heap *heap;
    tn_rt_origin origin;
    Map patterns;  /* a subject's key to its tn_rt_pattern */
    Map name_uses; /* the hash of a name to how many types have had it */
    Map generated; /* a type's index and an operation to a Symbol */
    VECTOR(Subject) unfilled;
    VECTOR(Owed) owed;
    bool is_defining;
} PatternState;

/* Each of these that returns NULL or false has recorded an error. */

PatternState *pattern_state(tn_module *m);

/* The global that holds the type's pattern. It takes an argument for each of type_parameters. */
Symbol *pattern_symbol(tn_module *m, Subject subject, const Symbol *panic_handler);

/* A tn_witness for the operation; for OPERATION_CALL, a C function of the pointer to call, the
 * address of its result, and the address of a list of its arguments' addresses. */
Symbol *generated_function(tn_module *m, Type *type, uint32_t operation);

/* Where a member of tn_metadata lies on the target; zero on failure. */
uint64_t metadata_member_offset(tn_context *cx, const char *name);
uint64_t metadata_descriptor_offset(tn_context *cx, const char *name);
/* Where the metadata keeps the offset of field `index`. */
uint64_t metadata_field_offset(tn_context *cx, uint32_t index);

/* ---- demands.c ---- */

/* Lays the type out. A parameter demands every operation, and forbids nothing. */
bool type_demands(tn_context *cx, Type *type, uint32_t *demands);
/* For a type whose demands are known: those it adds, and the mask of those it takes from parts. */
uint32_t own_demands(const Type *type);
uint32_t inherited_demands(const Type *type);

/* NULL, with no error, when the type derives the operation. Its demands are known. */
const OwnWitness *own_witness(const Type *type, uint32_t operation);
/* That function as module `m` knows it. */
Symbol *own_witness_symbol(tn_module *m, const Type *type, const OwnWitness *witness);
