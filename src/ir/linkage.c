/* The public calls of tenon/linkage.h, and the rules that they add to a module's check. */
#include "ir/linkage.h"

#include <stdio.h>

static Symbol *enter_symbol(tn_module *m, const char *call, tn_symbol handle) {
    return module_enter(m, call) ? module_symbol_from_handle(m, handle) : NULL;
}

/* ---- Groups ---- */

/* Zero when memory runs out. */
static Name find_group(tn_module *m, const char *name) {
    if (!m->groups) {
        if (!(m->groups = ARENA_NEW(&m->arena, Interner))) return 0;
        m->groups->arena.heap = &m->cx->heap;
    }
    return intern(m->groups, name, strlen(name));
}

void tn_set_group(tn_module *m, tn_symbol symbol, const char *group) {
    Symbol *found = enter_symbol(m, __func__, symbol);
    if (found) found->chosen_group = group && *group ? find_group(m, group) : 0;
}

void tn_keep(tn_module *m, tn_symbol symbol) {
    Symbol *found = enter_symbol(m, __func__, symbol);
    if (found) found->is_kept = true;
}

/* ---- Constructors and destructors ---- */

static bool check_startup(tn_module *m, const Symbol *function, uint32_t priority) {
    tn_context *cx = m->cx;
    Type *plain = type_signature(cx, cx->void_type, NULL, 0, 0);
    if (plain && !type_same(cx, function->type, plain))
        return context_fail_types(cx, plain, function->type, "'%s' has type %s, not %s",
                                  symbol_label(function), type_name(cx, function->type),
                                  type_name(cx, plain));
    return plain && (priority <= TN_DEFAULT_PRIORITY ||
                     context_fail(cx, TN_ERROR_ARGUMENT, "the priority %u is over %d", priority,
                                  TN_DEFAULT_PRIORITY));
}

/* It is a constant that points to the function, in the section that ELF has for it. */
static void add_startup(tn_module *m, const char *call, tn_func handle, const char *family,
                        uint32_t priority) {
    const Symbol *function = module_enter(m, call) ? module_function_from_handle(m, handle) : NULL;
    if (!function || !check_startup(m, function, priority)) return;
    Type *pointer = type_plain_pointer(m->cx, function->type, TN_POINTER_CONST);
    ConstantDraft draft = {m->cx, &m->arena, {.type = pointer}};
    if (!pointer || !type_lay_out(m->cx, pointer) || !constant_address(&draft, function->id, 0))
        return;
    char name[32];
    snprintf(name, sizeof name, priority == TN_DEFAULT_PRIORITY ? "%s" : "%s.%05u", family,
             priority);
    const char *section = arena_string(&m->arena, name, strlen(name));
    const Constant *value = arena_copy(&m->arena, &draft.result, sizeof draft.result);
    Symbol *entry = section && value ? module_add_symbol(m, SYMBOL_GLOBAL, NULL, pointer) : NULL;
    if (!entry) return;
    entry->is_const = entry->is_startup = true;
    entry->section = section;
    module_define_global(m, entry, value);
}

void tn_add_constructor(tn_module *m, tn_func function, uint32_t priority) {
    add_startup(m, __func__, function, ".init_array", priority);
}

void tn_add_destructor(tn_module *m, tn_func function, uint32_t priority) {
    add_startup(m, __func__, function, ".fini_array", priority);
}

/* ---- Thread-locals, and types that come late ---- */

void tn_set_thread_model(tn_module *m, tn_global global, tn_thread_model model) {
    Symbol *found = module_enter(m, __func__) ? module_global_from_handle(m, global) : NULL;
    if (!found) return;
    if ((uint32_t)model > TN_THREAD_LOCAL_EXEC)
        context_fail(m->cx, TN_ERROR_ARGUMENT, "unknown thread model %u", (uint32_t)model);
    else if (!found->is_thread_local)
        context_fail(m->cx, TN_ERROR_ARGUMENT, "'%s' is not thread-local", symbol_label(found));
    else
        found->thread_model = (uint8_t)model;
}

static bool completes(tn_context *cx, Type *declared, Type *full) {
    if (declared->kind == TN_KIND_OPAQUE) return full->kind != TN_KIND_FUNCTION;
    if (declared->kind != full->kind) return false;
    if (declared->kind == TN_KIND_FUNCTION)
        return declared->param_count == 0 && type_same(cx, declared->child, full->child);
    return declared->kind == TN_KIND_ARRAY && type_lay_out(cx, declared) && declared->length == 0 &&
           type_same(cx, declared->child, full->child);
}

void tn_complete(tn_module *m, tn_symbol symbol, tn_type type) {
    Symbol *found = enter_symbol(m, __func__, symbol);
    Type *full = found ? type_from_handle(m->cx, type) : NULL;
    if (!full || type_same(m->cx, found->type, full)) return;
    tn_context *cx = m->cx;
    if (found->state != SYMBOL_DECLARED)
        context_fail(cx, TN_ERROR_STATE, "'%s' is already defined", symbol_label(found));
    else if (!completes(cx, found->type, full))
        context_fail_types(cx, found->type, full,
                           "'%s' was declared as %s, which %s does not complete",
                           symbol_label(found), type_name(cx, found->type), type_name(cx, full));
    else {
        found->type = full;
        found->param_attributes = NULL;
    }
}

/* ---- Checking ---- */

/* NULL when it may be common. */
static const char *unlike_common(const Symbol *symbol) {
    if (symbol->kind == SYMBOL_FUNCTION || symbol->state == SYMBOL_ALIAS || symbol->is_const ||
        symbol->is_thread_local)
        return "is common, but not a plain variable";
    if (symbol->state != SYMBOL_DEFINED || !constant_is_zeros(symbol->value))
        return "is common, but not defined as zeros";
    return symbol->section || symbol->chosen_group ? "is common, and so has no section or group"
                                                   : NULL;
}

const char *linkage_complaint(const tn_module *m, const Symbol *symbol) {
    if (symbol->linkage == TN_LINKAGE_COMMON) return unlike_common(symbol);
    if (symbol->state == SYMBOL_ALIAS &&
        module_symbol(m, symbol->aliased)->linkage == TN_LINKAGE_COMMON)
        return "is another name for a common variable";
    bool is_missing = symbol->state != SYMBOL_DEFINED && symbol->state != SYMBOL_ALIAS;
    if (symbol->linkage == TN_LINKAGE_DISCARDABLE && is_missing && symbol->use_count > 0)
        return "is discardable, and so must be defined where it is used";
    return NULL;
}

static bool settle_own_group(tn_module *m, Symbol *symbol) {
    symbol->group = symbol->state == SYMBOL_DEFINED ? symbol->chosen_group : 0;
    if (symbol->group || symbol->state != SYMBOL_DEFINED ||
        symbol->linkage != TN_LINKAGE_DISCARDABLE)
        return true;
    return (symbol->group = find_group(m, symbol->name));
}

/* A constructor's function has a lower number than its entry, and so has its group by then. */
bool linkage_settle(tn_module *m, Symbol *symbol) {
    if (symbol->is_startup) {
        const Symbol *function = module_symbol(m, symbol->value->relocations->symbol);
        symbol->group = function->group;
        return true;
    }
    if (symbol->state == SYMBOL_ALIAS) {
        Symbol *definition = module_symbol(m, symbol->aliased);
        definition->is_kept |= symbol->is_kept;
        symbol->thread_model = (uint8_t)max_u64(symbol->thread_model, definition->thread_model);
    }
    return settle_own_group(m, symbol);
}
