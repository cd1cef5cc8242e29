/* What a JIT and its code hold.
 *
 * Code is loaded while the user holds it, or loaded code needs it. Replaceable functions can make
 * two pieces need each other, so what is unloaded is found by marking and sweeping. */
#pragma once

#include "backend/llvm/backend.h"
#include "backend/x64/backend.h"
#include "jit/locals.h"
#include "jit/names.h"
#include "jit/process.h"

struct tn_jit {
    tn_context *cx; /* retained */
    tn_compile_options options;
    bool is_released;
    Arena arena; /* the host's definitions */
    Names names;
    StubPool stubs;
    Process process;

    tn_code *loaded;
    uint32_t loaded_count, held_count;
    uint32_t unswept_count; /* of releases since the last sweep */

    /* Each is made at first need. */
    LlvmEngine *llvm;
    X64Engine *x64;
    X64Compiler *compiler; /* for small modules, on the caller's thread */
    Job job;
};

/* Something that a piece of code needs: other code, or whichever has a stub's body. */
typedef struct Need {
    tn_code *code;
    Stub *stub;
    struct Need *next;
} Need;

struct tn_code {
    tn_jit *jit;
    Arena arena; /* holds the record itself, and all that it points to but the image */
    tn_code *next;
    bool is_held, is_kept, is_marked; /* kept code is held by the JIT, for the user */
    tn_code *next_to_scan;

    Export *exports;
    uint32_t export_count;
    Need *needs;
    ThreadLocals locals;
    LlvmImage *llvm; /* one of these two */
    X64Image *x64;
};

/* ---- jit_code.c: the life of a piece of code, and the end of a JIT's ---- */

/* It is empty, and not yet among the JIT's. NULL after recording an error. */
tn_code *code_new(tn_jit *jit);
void code_free(tn_code *code);
/* False when memory runs out. */
bool code_need(tn_code *code, tn_code *other, Stub *stub);
/* Makes it one of the JIT's, held by the user. */
void code_hold(tn_code *code);

/* ---- jit_bind.c: a module's names. Both return false after recording an error. ---- */

/* Before loading: fills in a Binding's `bound`, and lists the code's exports. */
bool bind_module(tn_code *code, tn_module *m, void **bound);
/* After loading: offers the exports, and points their stubs at the new bodies. */
bool publish_module(tn_code *code, const tn_module *m, void *const *bound, void *const *defined);

/* Records an error unless `export` has exactly that type. `use` is such as "imported". */
bool check_export_type(tn_context *cx, const Export *export, Type *type, const char *use);
