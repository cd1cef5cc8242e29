/* What a JIT and its code hold.
 *
 * Code is loaded while the user holds it, or loaded code needs it. Replaceable functions can make
 * two pieces need each other, so what is unloaded is found by marking and sweeping.
 *
 * One lock guards all that a JIT's threads share. Nothing is compiled under it, and none of the
 * host's code runs there but its allocator. A call records its errors in its own context. */
#pragma once

#include "compile/compile.h"
#include "host/fork.h"
#include "host/store.h"
#include "host/thread.h"
#include "jit/image.h"
#include "jit/names.h"
#include "jit/startup.h"
#include "jit/tiers.h"

/* A symbol and the export that it is bound to, whose types are still to be compared. */
typedef struct Agreement {
    Export known; /* borrowed */
    const Symbol *symbol;
    const char *use;
} Agreement;

/* An import that was bound to a module of helpers, and its number there. */
typedef struct Loan {
    const struct Lender *lender;
    SymbolId symbol;
} Loan;

/* What one thread needs to add a module. It is kept, so that small modules allocate little. */
typedef struct Workspace {
    Compilation compilation;
    VECTOR(void *) binding_space;
    VECTOR(Agreement) agreements;
    VECTOR(Loan) loans;
    Arena scratch; /* for one module */
    struct Workspace *next;
} Workspace;

struct tn_jit {
    /* These never change. */
    tn_context *cx; /* retained */
    Heap heap;      /* that context's memory, for any thread */
    tn_compile_options options;
    Store cache;  /* zeroed if there is none */
    Tiers *tiers; /* or NULL */
    bool refuses_constructors, guards_constructors, has_loose_host_types;

    Lock lock; /* guards the rest */
    bool is_released;
    Arena arena; /* the host's definitions */
    Names names;
    uint64_t published_count; /* grows whenever names are added */
    Stubs stubs;
    Loader loader;
    Workspace *idle_workspaces;

    tn_code *loaded; /* the newest first, with those that are still being added */
    uint32_t loaded_count, held_count;
    uint32_t unswept_count;   /* of releases since the last sweep */
    uint32_t awaited_count;   /* of released code that has something to run when it goes */
    uint32_t finishing_count; /* of the calls that are running that, with the lock dropped */

    tn_pin *oldest_pin, *newest_pin;
    uint64_t pin_count;    /* of all that were ever made */
    uint32_t pinned_count; /* of the released code that the last sweep left for their sake */
};

/* A child of a fork must not find the lock taken. */
static inline void jit_lock(tn_jit *jit) {
    fork_hold();
    lock_take_soon(&jit->lock);
}

static inline void jit_unlock(tn_jit *jit) {
    lock_leave(&jit->lock);
}

/* Something that a piece of code needs: other code, or else whichever has a stub's body. */
typedef struct Need {
    tn_code *code;
    Stub *stub;
    struct Need *next;
} Need;

/* What a symbol keeps when its module is added again: an address in `owner`, or a stub. */
typedef struct Lasting {
    void *address;
    tn_code *owner;
    Stub *stub;
} Lasting;

struct tn_code {
    tn_jit *jit;
    tn_context *cx; /* its module's; retained */
    Arena arena;    /* holds the record itself, and all that it points to but the image's room */
    tn_code *next, **link;
    bool is_held, is_kept, is_marked; /* kept code is held by the JIT, for the user */
    bool is_private;                  /* its exports are not among the JIT's names */
    bool has_exit_handlers;           /* or may come to have */
    bool was_cached;
    struct Lender *lender; /* only of helpers */
    tn_code *next_to_scan;
    uint64_t left_at; /* the JIT's pin_count when it was released, or last lost a stub */
    atomic_uintptr_t constructing_thread; /* which alone sees its exports; or zero */

    Export *exports;
    uint32_t export_count;
    Need *needs;
    uint32_t user_count, stub_count; /* the Needs that name it, and the stubs that it owns */

    /* Only if its module has a replaceable function. */
    Export *version;  /* finds the module's latest code among the JIT's names */
    Lasting *lasting; /* by SymbolId */
    uint32_t lasting_count;

    Image image;
    Startup startup;
    Tiering *tiering; /* or NULL */
};

/* ---- jit.c ---- */

/* Records an error unless the context's code can run here. */
bool jit_check_target(tn_context *cx);
/* The job's memory is the JIT's, so that what it allocates may outlive the module's context. */
void jit_start_job(const tn_jit *jit, Job *job, const tn_module *m,
                   const tn_compile_options *options);
/* Once it is released, and has no code or pin left. */
void jit_free(tn_jit *jit);
/* add.c */
void workspaces_free(tn_jit *jit);
/* As tn_jit_add, for code that is private. */
tn_code *jit_add_privately(tn_jit *jit, tn_module *m, const char *call);

/* ---- lookup.c ---- */

/* Under the lock: the export of that name that counts for the calling thread, or NULL. */
const Export *jit_find(const tn_jit *jit, const char *name);

/* The rest are called without it, and record their errors. */
const Export *code_export(const tn_code *code, const char *name);
bool check_kind(tn_context *cx, const char *name, const Type *type, bool wants_function);
/* `use` is such as "imported". */
bool check_export_type(tn_context *cx, const Export *export, Type *type, const char *use,
                       bool is_loose);

/* ---- code.c: the life of a piece of code. The first three are called without the lock. ---- */

/* It is empty, and not yet among the JIT's. NULL after recording an error. */
tn_code *code_new(tn_jit *jit, tn_context *cx);
/* For one that is held, and was never published. */
void code_discard(tn_code *code);
/* For one that has just been published. */
bool code_construct(tn_code *code);
void code_withdraw_names(tn_code *code);
/* Both are false when memory runs out. A stub that then has no users is freed. */
bool code_need(tn_code *code, tn_code *other);
bool code_need_stub(tn_code *code, Stub *stub);
/* Points the stub at one of the code's functions. */
void code_take_stub(tn_code *code, Stub *stub, void *body);
/* Makes it one of the JIT's, held by the user. */
void code_hold(tn_code *code);

/* ---- A module's names. A call that returns false has failed the job, or recorded an error. ----
 */

/* How a module is to be added. */
typedef struct Request {
    const tn_compile_options *options;
    bool lends;
    const Buffer *file; /* an object that the module only stands for; or NULL */
    bool is_private;
} Request;

typedef struct Binder {
    const Request *request;
    tn_code *code;
    tn_jit *jit;
    tn_context *cx;
    tn_module *module;
    tn_module *copy; /* what is compiled in its place, as lend.h tells; or NULL */
    Workspace *workspace;
    Job *job; /* the workspace's */
    Binding binding;
    const tn_code *previous; /* of the same module, or NULL */
    uint32_t provided_count; /* of the imports that the image itself will provide */
} Binder;

/* bind.c. Before compiling: fills in `bound` and `exposures`, and lists the code's exports. */
bool bind_module(Binder *binder);
/* Then, without the lock: compares the types that binding could not tell to be the same. If that
 * has failed, it only lets go of them. */
bool check_agreements(Binder *binder, bool is_bound);
/* Whether one of the exports' names has gone to other code since. It records no error. */
bool is_bound_stale(const Binder *binder);
/* After loading: offers the exports, and points stubs at the new bodies. */
bool publish_module(Binder *binder);
/* Looks in the runtime and the process. To find nothing is an error, unless the import is weak. */
bool bind_in_process(Binder *binder, const Symbol *symbol);

/* groups.c. After the exports: leaves out the rest of each group that has yielded. */
bool bind_groups(Binder *binder);

/* provided.c: the names that a linker would define, such as `__start_NAME`. */
bool is_provided(const char *name);
/* Once the image is placed, with ISA_ADAPTER_SIZE spare bytes for each. */
bool bind_provided(Binder *binder, const Object *object);

/* lasting.c: what stays the same when a module is added again. These come in this order. */
bool lasting_begin(Binder *binder);
bool lasting_bind_functions(Binder *binder);
void lasting_record(Binder *binder);

/* ---- tiering.c ---- */

/* Without the lock: compiles the bound module for the quick tier, as compile_to_object would. */
bool tiering_compile(const Binder *binder, tn_module *m);
/* Once the image is placed, and all that it provides is bound. */
void tiering_bind(const Binder *binder);
/* For code that can no longer run. It is false, to be tried again, if a lane must finish first. */
bool tiering_stop(Tiering *tiering);
/* Then this. If it is true the caller frees it, with the lock or without; otherwise a lane will. */
bool tiering_unload(Tiering *tiering);
void tiering_free(Tiering *tiering);
