/* A function's handlers, and what an exception is to the builder.
 *
 * The front end builds only a handler's own block. The code that leads there, from a landing
 * through the tests of each catch on the way, is added when the function ends, and so comes after
 * all the code that does not throw. */
#pragma once

#include "builder/generic.h"
#include "ir/exception.h"

typedef enum HandlerKind {
    HANDLER_CLEANUP,
    HANDLER_LANDING,
    HANDLER_VALUE,
    HANDLER_ALL,
    HANDLER_FOREIGN,
} HandlerKind;

/* Handlers are numbered from 1, so that 0 can stand for none. */
typedef struct Handler {
    HandlerKind kind;
    uint32_t outer;
    uint32_t body;    /* the front end's block */
    uint32_t arrival; /* takes an exception and its selector; the body, where that does */
    uint32_t landing; /* zero until a call leads there */
    /* Its landing's, which go on with those of the handlers around it. */
    uint32_t first_clause, clause_count;
    bool cleans_up;
    bool needs_test; /* the tables cannot tell its type, so it takes anything and then looks */
    Type *caught;    /* of a HANDLER_VALUE */
    uint32_t scope;
    tn_location location;
} Handler;

typedef struct Handlers {
    uint32_t serial; /* of the function that it is about */
    IrRef personality;
    bool is_named;       /* the personality is the front end's choice */
    VECTOR(Handler) all; /* and so by rising `body` */
    VECTOR(IrClause) clauses;
    VECTOR(IrRef) types;
    Map type_numbers; /* a SymbolId to its position in `types`, plus 1 */
} Handlers;

static inline bool has_handlers(const Builder *b) {
    return b->handlers && b->handlers->serial == b->serial;
}

/* NULL for 0. It moves when a handler is added. */
static inline Handler *handler_at(const Builder *b, uint32_t number) {
    return number ? &b->handlers->all.items[number - 1] : NULL;
}

/* ---- handler.c ---- */

bool check_has_exceptions(Builder *b);
/* Laid out; NULL after an error. */
Type *exception_type(Builder *b);
Type *selector_type(Builder *b);
/* A handler's number, or 0 after an error. */
uint32_t use_handler(Builder *b, tn_block handle);
void handlers_free(Heap *heap, Handlers *handlers);

/* ---- landing.c ---- */

/* Ends the block by giving an exception to that handler, or with 0 to the function's caller. */
void pass_exception(Builder *b, uint32_t handler, IrRef exception, IrRef selector);
/* As the function ends. */
void build_landings(Builder *b);

/* ---- throw.c ---- */

/* The literal that stands for a type in tables and exceptions; NULL after an error. */
Symbol *type_tag(Builder *b, Type *type);
bool is_dependent(Builder *b, Type *type);
/* A bool: whether the exception holds a value of the type. */
IrRef emit_holds(Builder *b, IrRef exception, Type *type);
void emit_rethrow(Builder *b, IrRef exception);
