/* The names that a JIT knows. Several exports may have one name, and the first of them counts. */
#pragma once

#include "base/map.h"
#include "base/vector.h"
#include "jit/stubs.h"
#include "types/type.h"

typedef struct Export {
    const char *name;
    tn_context *cx; /* of the type */
    Type *type;
    bool is_const, is_thread_local, is_weak;
    bool is_untyped; /* it is an object's, and its type tells only functions from globals */
    void *address;   /* a replaceable function's is its stub's, and a thread-local's is its key */
    Stub *stub;      /* or NULL */
    tn_code *code;   /* NULL for the host's */
    SymbolId symbol; /* in the code's module */

    /* What had its name when the module was bound, if anything. */
    const void *rival_address;
    bool is_rival_weak;

    /* Among those of its name. `list` is zero while it is not in the table. */
    uint32_t list;
    struct Export *previous, *next;
} Export;

/* A copy whose type outlasts the export. Release its context afterwards. */
static inline Export export_borrow(const Export *export, const char *name) {
    context_retain(export->cx);
    Export copy = *export;
    copy.name = name;
    return copy;
}

typedef struct ExportList {
    Export *first;
    uint32_t next_unused;
} ExportList;

/* A zeroed one is empty. */
typedef struct Names {
    Index index; /* its ids are places in `lists`, plus one */
    VECTOR(ExportList) lists;
    uint32_t first_unused;
} Names;

Export *names_find(const Names *names, const char *name);
/* It goes first, or else last. False when memory runs out. */
bool names_add(Heap *heap, Names *names, Export *export, bool first);
void names_remove(Names *names, Export *export);
void names_free(Heap *heap, Names *names);
