/* A host's C types and values as Tenon types and constants: the work under tenon/derive.h. */
#pragma once

#include "host/stack.h"
#include "ir/module.h"
#include "tenon/derive.h"
#include "tenon/explain.h"

/* A host's memory that a pointer has reached, and the global that it is copied to. */
typedef struct HostCopy {
    const void *address;
    size_t count;
    const tn_descriptor *element;
    Type *pointer; /* a pointer or a slice to `element` */
    tn_global global;
} HostCopy;

/* A zeroed one is empty. */
typedef struct HostCopies {
    VECTOR(HostCopy) list;
    Index index;      /* ids count from 1 */
    uint32_t defined; /* the globals of those before this have their values */
} HostCopies;

/* What the metadata and reflection code keep in a module. */
typedef struct HostState {
    Heap *heap;
    Map bindings;      /* a host address to the index of a constant */
    Map descriptors;   /* a subject's key to its tn_descriptor */
    Map generated;     /* the ids of the functions that came with entry points */
    HostCopies copies; /* of memory in the module's arena, which is why they can be kept */

    tn_explainer explainer;
    Map own_types;                           /* a type's index to its default own type */
    Map own_symbols;                         /* a symbol's id to its own type */
    Map own_numbers;                         /* an own type to its number in keys */
    VECTOR(struct Description *) error_sets; /* those that have descriptors */

    /* For the table. */
    VECTOR(const tn_descriptor *) published; /* those that the front end has asked for */
    Map table_names;                         /* a symbol's id to its NamedSymbol */
    Map defaults;                            /* a field's key to its Constant */
    VECTOR(tn_table_rename) renames;
} HostState;

/* Each of these that returns NULL, false or a zeroed handle has recorded an error. */

/* For each step of a recursion through a type. */
static inline bool check_stack_for(tn_context *cx, const Type *type) {
    return !stack_is_low() ||
           context_fail(cx, TN_ERROR_LIMIT, "%s lies too deep for this thread's stack",
                        type->name ? type->name : "a type");
}

HostState *host_state(tn_module *m);

Type *host_type(tn_context *cx, const tn_descriptor *type);
/* What to bind for a slice whose items are at `address`. No host's memory lies there. */
#define BOUND_ITEMS(address) (~(address))
bool host_bind(tn_module *m, uintptr_t address, tn_const pointer);

/* `count` values as an array, or with HOST_ONE_VALUE one as itself. With `is_lasting`, whatever the
 * values point to lives unchanged as long as the module, and is copied only once for all calls. */
#define HOST_ONE_VALUE SIZE_MAX
tn_const host_constant(tn_module *m, const tn_descriptor *type, const void *values, size_t count,
                       bool is_lasting);

/* As tn_const_as. */
tn_const host_coerce(tn_module *m, Type *type, tn_const constant);
