/* Finding an export for the host, and checking the type that it is wanted as. */
#include "jit/jit.h"
#include "types/likeness.h"

/* Up to this many, a piece's own exports are searched in turn, which needs no lock. */
enum { FEW_EXPORTS = 8 };

bool check_kind(tn_context *cx, const char *name, const Type *type, bool wants_function) {
    return (type->kind == TN_KIND_FUNCTION) == wants_function ||
           context_fail(cx, TN_ERROR_TYPE, "'%s' is %s", name,
                        wants_function ? "a global, not a function" : "a function, not a global");
}

bool check_export_type(tn_context *cx, const Export *export, Type *type, const char *use,
                       bool is_loose) {
    if (export->is_untyped)
        return check_kind(cx, export->name, export->type, type->kind == TN_KIND_FUNCTION);
    if (is_loose && export->type != type)
        return type_check_loosely(cx, type, export->type, export->name, use);
    if (export->cx != cx || (cx->has_loaded_types && export->type != type))
        return type_check_like(cx, type, export->type, export->name, use);
    return type_same(cx, export->type, type) ||
           context_fail_types(cx, export->type, type, "'%s' has type %s, but is %s as %s",
                              export->name, type_name(cx, export->type), use, type_name(cx, type));
}

static bool is_ready(const Export *export) {
    uintptr_t thread = export->code ? export->code->constructing_thread : 0;
    return !thread || thread == thread_identity();
}

const Export *jit_find(const tn_jit *jit, const char *name) {
    const Export *first = names_find(&jit->names, name), *export = first;
    while (export && !is_ready(export)) export = export->next == first ? NULL : export->next;
    return export && export->type ? export : NULL; /* one with no type stands for a module */
}

static const Export *find_own(const tn_code *code, const char *name) {
    if (code->export_count <= FEW_EXPORTS) {
        for (uint32_t i = 0; i < code->export_count; i++)
            if (strcmp(code->exports[i].name, name) == 0) return &code->exports[i];
        return NULL;
    }
    jit_lock(code->jit);
    const Export *first = names_find(&code->jit->names, name), *export = first;
    while (export && export->code != code) export = export->next == first ? NULL : export->next;
    jit_unlock(code->jit);
    return export && export->type ? export : NULL;
}

const Export *code_export(const tn_code *code, const char *name) {
    const Export *export = name ? find_own(code, name) : NULL;
    if (!export)
        context_fail(code->cx, TN_ERROR_SYMBOL, "the code has no export named '%s'",
                     name ? name : "");
    return export;
}

static void *checked_address(const tn_jit *jit, tn_context *cx, const Export *export, Type *type,
                             bool is_function) {
    if (!check_kind(cx, export->name, export->type, is_function) ||
        !check_export_type(cx, export, type, "asked for", jit->has_loose_host_types))
        return NULL;
    if (!export->is_thread_local) return export->address;
    void *copy = thread_local_address(export->address);
    return copy ? copy : heap_refuse(&cx->heap);
}

static void *look_in_code(const tn_code *code, const char *call, const char *name, tn_type handle,
                          bool is_function) {
    Type *type = code ? type_enter(code->cx, call, handle) : NULL;
    const Export *export = type ? code_export(code, name) : NULL;
    return export ? checked_address(code->jit, code->cx, export, type, is_function) : NULL;
}

/* Comparing types may run a callback, so it is done on a copy, once the lock is dropped. */
static void *look_in_jit(tn_jit *jit, tn_context *cx, const char *call, const char *name,
                         tn_type handle, bool is_function) {
    Type *type = jit ? type_enter(cx, call, handle) : NULL;
    if (!type) return NULL;
    jit_lock(jit);
    const Export *found = name ? jit_find(jit, name) : NULL;
    Export export = found ? export_borrow(found, name) : (Export){0};
    jit_unlock(jit);
    if (!found) {
        context_fail(cx, TN_ERROR_SYMBOL, "the JIT has no export named '%s'", name ? name : "");
        return NULL;
    }
    void *address = checked_address(jit, cx, &export, type, is_function);
    tn_context_release(export.cx);
    return address;
}

tn_function_pointer tn_code_function(tn_code *code, const char *name, tn_type signature) {
    return (tn_function_pointer)look_in_code(code, __func__, name, signature, true);
}

void *tn_code_global(tn_code *code, const char *name, tn_type type) {
    return look_in_code(code, __func__, name, type, false);
}

static const Export *typed_export(const tn_code *code, const char *call, const char *name) {
    const Export *export = code && context_enter(code->cx, call) ? code_export(code, name) : NULL;
    if (!export || !export->is_untyped) return export;
    context_fail(code->cx, TN_ERROR_TYPE, "'%s' came from an object, which has no types", name);
    return NULL;
}

tn_type tn_code_symbol_type(tn_code *code, const char *name) {
    const Export *export = typed_export(code, __func__, name);
    return export ? type_handle(code->cx, export->type) : (tn_type){0};
}

uint32_t tn_code_global_flags(tn_code *code, const char *name) {
    const Export *export = typed_export(code, __func__, name);
    if (!export || !check_kind(code->cx, name, export->type, false)) return 0;
    return (export->is_const ? TN_GLOBAL_CONST : 0) |
           (export->is_thread_local ? TN_GLOBAL_THREAD_LOCAL : 0);
}

tn_function_pointer tn_jit_function(tn_jit *jit, const char *name, tn_type signature) {
    return jit ? (tn_function_pointer)look_in_jit(jit, jit->cx, __func__, name, signature, true)
               : NULL;
}

void *tn_jit_global(tn_jit *jit, const char *name, tn_type type) {
    return jit ? look_in_jit(jit, jit->cx, __func__, name, type, false) : NULL;
}

tn_function_pointer tn_jit_function_in(tn_jit *jit, tn_context *cx, const char *name,
                                       tn_type signature) {
    return (tn_function_pointer)look_in_jit(jit, cx, __func__, name, signature, true);
}

void *tn_jit_global_in(tn_jit *jit, tn_context *cx, const char *name, tn_type type) {
    return look_in_jit(jit, cx, __func__, name, type, false);
}
