/* What a module holds: symbols with their bodies or values, and constants. */
#pragma once

#include "ir/function.h"
#include "tenon/module.h"
#include "types/constant.h"

typedef enum SymbolKind { SYMBOL_FUNCTION, SYMBOL_GLOBAL } SymbolKind;

typedef enum SymbolState {
    SYMBOL_DECLARED,
    SYMBOL_DROPPED, /* declared, and no longer owed a definition */
    SYMBOL_BUILDING,
    SYMBOL_FAILED,
    SYMBOL_DEFINED,
    SYMBOL_ALIAS, /* another name for `aliased`, which is no alias itself */
} SymbolState;

typedef struct Symbol {
    /* These never change, so another thread may read them. */
    SymbolId id;
    uint8_t kind; /* SymbolKind */
    bool is_const, is_thread_local;
    bool is_literal; /* constant data that the library made, whose address does not matter */
    /* An import from the C library or the runtime that the builder made. It is not among the
     * module's names: a symbol there may have the same name, and if that one is not internal the
     * two are one. */
    bool is_support;
    /* NULL when it has none; it is then internal. The output must keep every internal symbol from
     * capturing a reference to a support symbol, or to what a back end calls by itself. */
    const char *name;
    Type
        *type; /* tn_complete may change an import's, so another thread reads it only with a body */

    /* These are read only at final emission. */
    bool is_stand_in;     /* any unit may call it, though nothing refers to it */
    uint8_t state;        /* SymbolState */
    bool is_superseded;   /* dropped, and its name given to a later symbol */
    uint8_t linkage;      /* tn_linkage */
    uint8_t visibility;   /* tn_visibility */
    uint16_t attributes;  /* tn_func_attribute */
    uint8_t thread_model; /* tn_thread_model */
    bool is_kept;
    bool is_unlisted; /* in a table, so that no reload carries it over */
    /* It may return to the dispatcher of runtime/trampoline.h, which it knows by its own return
     * address. So it is never inlined, and is neither read-only nor without a return. */
    bool uses_trampoline;
    bool is_startup;           /* the entry of a constructor or a destructor */
    uint8_t *param_attributes; /* tn_param_attribute for each parameter, or NULL */
    uint32_t alignment;        /* as asked for, or zero */
    uint32_t use_count;        /* by bodies and values; an unused import is left out */
    const char *section;       /* or NULL */
    const char *features;      /* of a function, after the context's; or NULL */
    const char *source_name;   /* or NULL */
    tn_location location;
    SymbolId aliased;
    SymbolId public_alias; /* from module_check: its first preemptible alias; in COFF, exported */
    Name chosen_group, group;     /* as asked for, and as module_check has settled it */
    const struct Alias *spelling; /* of its type, or NULL */
    const IrFunction *body;
    struct BodyStorage *storage; /* NULL while its body, whole or not, is in the module's arena */
    tn_builder *builder;         /* the one that it was begun with */
    const Constant *value;
} Symbol;

struct tn_module {
    tn_context *cx;
    uint32_t serial;
    atomic_uint sharer_count; /* of the views that keep its memory (view.h) */
    const char *name;
    Arena arena;
    Table symbols; /* of Symbol; position 0 is none */
    Index names;
    Index support_names;
    Table constants;     /* of Constant; position 0 is none */
    Index strings;       /* the literals that module_string made */
    Table alias_classes; /* see alias.h */
    Interner *groups;    /* or NULL */
    const struct StandIn *stand_ins;
    bool has_thread_locals;
    bool has_machine_code;  /* some function has had a statement, or features of its own */
    SymbolId panic_handler; /* the front end's own, or none */
    struct DefaultHandler *default_handlers;

    bool has_dropped;            /* from then on each body has storage of its own */
    struct BodyStorage *retired; /* of dropped bodies, which the listener may still be reading */
    uint32_t retired_count;
    bool discards_bodies;     /* for tn_compile_once; each body then has storage of its own too */
    struct BodyStorage *idle; /* of discarded bodies, for the next to be built */

    Attachment builders;
    Attachment host;     /* descriptors, and what host values have been converted to */
    Attachment patterns; /* what run-time generics need */
    /* For compiling ahead: told of each function as it is sealed. */
    Attachment listener;
    void (*on_sealed)(void *state, const IrFunction *function);
    void (*forget_sealed)(void *state); /* returns once it will read none of them again */
};

static inline Symbol *module_symbol(const tn_module *m, SymbolId id) {
    return table_at(&m->symbols, id, sizeof(Symbol));
}

/* Whether a linker or a loader may give its name to a definition elsewhere. */
static inline bool symbol_is_preemptible(const Symbol *symbol) {
    return symbol->name && symbol->linkage != TN_LINKAGE_INTERNAL &&
           symbol->visibility == TN_VISIBILITY_DEFAULT;
}

static inline tn_symbol symbol_handle(const tn_module *m, const Symbol *symbol) {
    return symbol ? (tn_symbol){m->serial, symbol->id} : (tn_symbol){0};
}

/* Begins a public call. False for a null module. */
static inline bool module_enter(tn_module *m, const char *call) {
    return m && context_enter(m->cx, call);
}

/* Each of these that returns NULL or false has recorded an error, unless it says otherwise. */

Symbol *module_symbol_from_handle(tn_module *m, tn_symbol handle);
Symbol *module_function_from_handle(tn_module *m, tn_func handle);
Symbol *module_global_from_handle(tn_module *m, tn_global handle);
Constant *module_constant_from_handle(tn_module *m, tn_const handle);

/* `name` may be NULL, and is copied. It may be that of a dropped function that nothing uses,
 * whose symbol then starts again if the type is the same. */
Symbol *module_add_symbol(tn_module *m, SymbolKind kind, const char *name, Type *type);
/* Frees an internal symbol's name for another. No other thread may be reading the symbol. */
void module_take_name(tn_module *m, Symbol *internal);
/* NULL, with no error, when there is none. */
Symbol *module_find_symbol(const tn_module *m, const char *name);
Symbol *module_find_support(const tn_module *m, const char *name);

/* Keeps a copy of the record; its bytes and relocations are already in the module's arena. */
tn_const module_add_constant(tn_module *m, const Constant *constant);
void module_define_global(tn_module *m, Symbol *global, const Constant *value);
/* Where a function that is being begun keeps its body. */
Arena *module_body_arena(tn_module *m, Symbol *function);
void module_define_function(tn_module *m, Symbol *function, const IrFunction *body);
/* Takes a function's body away, with the uses that it made of other symbols. */
void module_drop_body(tn_module *m, Symbol *function);
/* Puts `discarded_body` in place of one that has its code. The uses that it made still count. */
void module_discard_body(tn_module *m, Symbol *function);
extern const IrFunction discarded_body;
/* Fails if the module discards bodies. `what` is such as "joining". */
bool module_require_bodies(const tn_module *m, const char *what);
/* An import from the C library or the runtime; the same one for each name. */
Symbol *module_support(tn_module *m, SymbolKind kind, const char *name, Type *type);
/* An internal, constant global that holds the value; the same one each time. */
Symbol *module_literal(tn_module *m, Constant *constant);
/* A literal with these bytes and a zero after them; equal texts share one. */
Symbol *module_string(tn_module *m, const char *bytes, size_t length);

/* For messages: its name, its name in the source, or "(unnamed)". */
const char *symbol_label(const Symbol *symbol);

/* Fails unless the function has a parameter `index`. */
bool module_check_param(tn_module *m, const Symbol *function, uint32_t index);

/* What tn_module_check does, within the caller's own public call. It also fails while the context
 * has an error. Afterwards every used function has a plan in `type->plan`, and every used global
 * that has a size is laid out. */
bool module_check(tn_module *m);

/* The module as text. */
void module_print(const tn_module *m, Buffer *text);

/* Checks the invariants that function.h and operation.h state. The builder keeps them by itself, so
 * only loaded modules, tests and builds with TENON_VERIFY pay for this. */
bool ir_verify(tn_module *m, const IrFunction *function);
