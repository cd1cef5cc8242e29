/* What a JIT and its code hold.
 *
 * Code is loaded while the user holds it, or loaded code needs it. Replaceable functions can make
 * two pieces need each other, so what is unloaded is found by marking and sweeping. */
#pragma once

#include "compile/compile.h"
#include "jit/image.h"
#include "jit/names.h"
#include "jit/startup.h"

struct tn_jit {
    tn_context *cx; /* retained */
    tn_compile_options options;
    bool is_released;
    Arena arena; /* the host's definitions */
    Names names;
    Stubs stubs;
    Loader loader;

    tn_code *loaded; /* the newest first */
    uint32_t loaded_count, held_count;
    uint32_t unswept_count;   /* of releases since the last sweep */
    uint32_t awaited_count;   /* of released code that has something to run when it goes */
    uint32_t finishing_depth; /* while that runs, for it may call the JIT */

    /* For the module that is being added. */
    Compilation compilation;
    VECTOR(void *) binding_space;
};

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
    Arena arena; /* holds the record itself, and all that it points to but the image's room */
    tn_code *next, **link;
    bool is_held, is_kept, is_marked; /* kept code is held by the JIT, for the user */
    bool has_exit_handlers;           /* or may come to have */
    tn_code *next_to_scan;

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
};

/* ---- code.c: the life of a piece of code, and the end of a JIT's ---- */

/* It is empty, and not yet among the JIT's. NULL after recording an error. */
tn_code *code_new(tn_jit *jit);
/* For one that never became the JIT's. */
void code_discard(tn_code *code);
/* Both are false when memory runs out. A stub that then has no users is freed. */
bool code_need(tn_code *code, tn_code *other);
bool code_need_stub(tn_code *code, Stub *stub);
/* Points the stub at one of the code's functions. */
void code_take_stub(tn_code *code, Stub *stub, void *body);
/* Makes it one of the JIT's, held by the user. */
void code_hold(tn_code *code);

/* ---- A module's names. A call that returns false has failed the job, or recorded an error. ----
 */

typedef struct Binder {
    tn_code *code;
    tn_jit *jit;
    tn_context *cx;
    tn_module *module;
    Binding binding;
    const tn_code *previous; /* of the same module, or NULL */
    uint32_t provided_count; /* of the imports that the image itself will provide */
} Binder;

/* bind.c. Before compiling: fills in `bound` and `exposures`, and lists the code's exports. */
bool bind_module(Binder *binder);
/* After loading: offers the exports, and points stubs at the new bodies. */
bool publish_module(Binder *binder);
/* Records an error unless `export` has exactly that type. `use` is such as "imported". */
bool check_export_type(tn_context *cx, const Export *export, Type *type, const char *use);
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
