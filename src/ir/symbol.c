/* The public calls that declare symbols and set their properties. */
#include "ir/module.h"
#include "types/alias.h"

enum {
    ALL_FUNC_ATTRIBUTES = 2 * TN_FUNC_NO_UNWIND - 1,
    ALL_PARAM_ATTRIBUTES = 2 * TN_PARAM_READONLY - 1,
    ALL_GLOBAL_FLAGS = 2 * TN_GLOBAL_THREAD_LOCAL - 1,
};

static Symbol *enter_symbol(tn_module *m, const char *call, tn_symbol handle) {
    return module_enter(m, call) ? module_symbol_from_handle(m, handle) : NULL;
}

static Symbol *enter_function(tn_module *m, const char *call, tn_func handle) {
    return module_enter(m, call) ? module_function_from_handle(m, handle) : NULL;
}

static bool check_choice(tn_module *m, const char *what, uint32_t given, uint32_t highest) {
    return given <= highest || context_fail(m->cx, TN_ERROR_ARGUMENT, "unknown %s %u", what, given);
}

static const char *keep_text(tn_module *m, const char *text) {
    return text ? arena_string(&m->arena, text, strlen(text)) : NULL;
}

/* ---- Functions ---- */

static Type *enter_signature(tn_module *m, const char *call, tn_type handle) {
    Type *type = module_enter(m, call) ? type_from_handle(m->cx, handle) : NULL;
    if (!type || type->kind == TN_KIND_FUNCTION) return type;
    context_fail(m->cx, TN_ERROR_TYPE, "%s is not a function type", type_name(m->cx, type));
    return NULL;
}

/* A debugger wants a function's parameters and result, not a name for its whole signature. */
static tn_func declare(tn_module *m, const char *name, Type *signature, tn_type handle) {
    Symbol *symbol = signature ? module_add_symbol(m, SYMBOL_FUNCTION, name, signature) : NULL;
    if (!symbol) return (tn_func){0};
    symbol->spelling = alias_from_handle(m->cx, handle);
    while (symbol->spelling && symbol->spelling->name) symbol->spelling = symbol->spelling->child;
    return (tn_func){symbol_handle(m, symbol)};
}

tn_func tn_declare(tn_module *m, const char *name, tn_type signature) {
    return declare(m, name, enter_signature(m, __func__, signature), signature);
}

tn_func tn_find_or_declare(tn_module *m, const char *name, tn_type signature) {
    Type *type = enter_signature(m, __func__, signature);
    const Symbol *known = type && name ? module_find_symbol(m, name) : NULL;
    if (!known || known->kind != SYMBOL_FUNCTION) return declare(m, name, type, signature);
    if (type_same(m->cx, known->type, type)) return (tn_func){symbol_handle(m, known)};
    context_fail_types(m->cx, known->type, type, "'%s' was declared as %s, not %s", name,
                       type_name(m->cx, known->type), type_name(m->cx, type));
    return (tn_func){0};
}

void tn_add_attributes(tn_module *m, tn_func function, uint32_t attributes) {
    Symbol *symbol = enter_function(m, __func__, function);
    if (!symbol || !check_choice(m, "attributes", attributes, ALL_FUNC_ATTRIBUTES)) return;
    attributes |= symbol->attributes;
    if (attributes & TN_FUNC_INLINE && attributes & (TN_FUNC_NOINLINE | TN_FUNC_REPLACEABLE))
        context_fail(m->cx, TN_ERROR_ARGUMENT, "'%s' cannot be both inline and %s",
                     symbol_label(symbol),
                     attributes & TN_FUNC_NOINLINE ? "noinline" : "replaceable");
    else
        symbol->attributes = (uint16_t)attributes;
}

bool module_check_param(tn_module *m, const Symbol *function, uint32_t index) {
    return index < function->type->param_count ||
           context_fail(m->cx, TN_ERROR_ARGUMENT, "'%s' has no parameter %u",
                        symbol_label(function), index);
}

static bool check_pointer_param(tn_module *m, const Symbol *function, uint32_t index) {
    if (!module_check_param(m, function, index)) return false;
    Type *type = function->type->params[index];
    if (!type_lay_out(m->cx, type)) return false;
    return type->machine == MACHINE_POINTER || type->kind == TN_KIND_SLICE ||
           context_fail(m->cx, TN_ERROR_TYPE, "parameter %u of '%s' is %s, not a pointer", index,
                        symbol_label(function), type_name(m->cx, type));
}

void tn_add_param_attributes(tn_module *m, tn_func function, uint32_t index, uint32_t attributes) {
    Symbol *symbol = enter_function(m, __func__, function);
    if (!symbol || !check_choice(m, "attributes", attributes, ALL_PARAM_ATTRIBUTES) ||
        !check_pointer_param(m, symbol, index))
        return;
    if (!symbol->param_attributes)
        symbol->param_attributes = ARENA_ARRAY(&m->arena, uint8_t, symbol->type->param_count);
    if (symbol->param_attributes) symbol->param_attributes[index] |= attributes;
}

/* ---- Globals ---- */

tn_global tn_declare_global(tn_module *m, const char *name, tn_type type, uint32_t flags) {
    Type *held = module_enter(m, __func__) ? type_from_handle(m->cx, type) : NULL;
    if (!held || !check_choice(m, "flags", flags, ALL_GLOBAL_FLAGS)) return (tn_global){0};
    if (held->kind == TN_KIND_FUNCTION) {
        context_fail(m->cx, TN_ERROR_TYPE, "a global cannot have the function type %s",
                     type_name(m->cx, held));
        return (tn_global){0};
    }
    Symbol *symbol = module_add_symbol(m, SYMBOL_GLOBAL, name, held);
    if (!symbol) return (tn_global){0};
    symbol->spelling = alias_from_handle(m->cx, type);
    symbol->alignment = alias_alignment(symbol->spelling);
    symbol->is_const = flags & TN_GLOBAL_CONST;
    symbol->is_thread_local = flags & TN_GLOBAL_THREAD_LOCAL;
    m->has_thread_locals |= symbol->is_thread_local;
    return (tn_global){symbol_handle(m, symbol)};
}

void tn_define_global(tn_module *m, tn_global global, tn_const value) {
    Symbol *symbol = module_enter(m, __func__) ? module_global_from_handle(m, global) : NULL;
    const Constant *constant = symbol ? module_constant_from_handle(m, value) : NULL;
    if (!constant || !type_lay_out(m->cx, symbol->type)) return;
    tn_context *cx = m->cx;
    if (!type_accepts(cx, symbol->type, constant->type))
        context_fail_types(cx, symbol->type, constant->type,
                           "'%s' has type %s, but its value is %s", symbol_label(symbol),
                           type_name(cx, symbol->type), type_name(cx, constant->type));
    else if (symbol->state != SYMBOL_DECLARED)
        context_fail(cx, TN_ERROR_SYMBOL, "'%s' is already defined", symbol_label(symbol));
    else
        module_define_global(m, symbol, constant);
}

/* ---- Either ---- */

void tn_set_linkage(tn_module *m, tn_symbol symbol, tn_linkage linkage) {
    Symbol *found = enter_symbol(m, __func__, symbol);
    if (!found || !check_choice(m, "linkage", linkage, TN_LINKAGE_COMMON)) return;
    if (found->name || linkage == TN_LINKAGE_INTERNAL)
        found->linkage = linkage;
    else
        context_fail(m->cx, TN_ERROR_SYMBOL, "a symbol without a name is always internal");
}

void tn_set_visibility(tn_module *m, tn_symbol symbol, tn_visibility visibility) {
    Symbol *found = enter_symbol(m, __func__, symbol);
    if (found && check_choice(m, "visibility", visibility, TN_VISIBILITY_PROTECTED))
        found->visibility = visibility;
}

void tn_set_section(tn_module *m, tn_symbol symbol, const char *section) {
    Symbol *found = enter_symbol(m, __func__, symbol);
    if (found) found->section = section && *section ? keep_text(m, section) : NULL;
}

void tn_set_alignment(tn_module *m, tn_symbol symbol, uint32_t alignment) {
    Symbol *found = enter_symbol(m, __func__, symbol);
    if (found && type_check_alignment(m->cx, alignment, (tn_location){0}))
        found->alignment = max_u64(found->alignment, alignment);
}

void tn_set_source(tn_module *m, tn_symbol symbol, const char *name, tn_location location) {
    Symbol *found = enter_symbol(m, __func__, symbol);
    if (!found || !context_check_file(m->cx, location.file)) return;
    found->source_name = keep_text(m, name);
    found->location = location;
}

static bool can_become_alias(const Symbol *import, const Symbol *target) {
    return import->state == SYMBOL_DECLARED && import->kind == target->kind &&
           import->is_thread_local == target->is_thread_local;
}

static Symbol *export_as(tn_module *m, Symbol *target, const char *name) {
    Symbol *alias = module_find_symbol(m, name);
    if (alias == target) {
        target->linkage = TN_LINKAGE_EXTERNAL;
        return target;
    }
    if (!alias || !can_become_alias(alias, target)) {
        alias = module_add_symbol(m, target->kind, name, target->type);
        if (!alias) return NULL;
        alias->is_const = target->is_const;
        alias->is_thread_local = target->is_thread_local;
    }
    alias->state = SYMBOL_ALIAS;
    alias->linkage = TN_LINKAGE_EXTERNAL;
    alias->aliased = target->id;
    target->use_count++;
    return alias;
}

tn_symbol tn_export(tn_module *m, tn_symbol symbol, const char *name) {
    Symbol *target = enter_symbol(m, __func__, symbol);
    if (!target) return (tn_symbol){0};
    while (target->state == SYMBOL_ALIAS) target = module_symbol(m, target->aliased);
    return symbol_handle(m, export_as(m, target, name ? name : ""));
}

static tn_symbol find(const tn_module *m, SymbolKind kind, const char *name) {
    const Symbol *symbol = m && name ? module_find_symbol(m, name) : NULL;
    return symbol_handle(m, symbol && symbol->kind == kind ? symbol : NULL);
}

tn_func tn_find_func(tn_module *m, const char *name) {
    return (tn_func){find(m, SYMBOL_FUNCTION, name)};
}

tn_global tn_find_global(tn_module *m, const char *name) {
    return (tn_global){find(m, SYMBOL_GLOBAL, name)};
}

bool tn_is_defined(tn_module *m, tn_symbol symbol) {
    const Symbol *found = enter_symbol(m, __func__, symbol);
    return found && found->state != SYMBOL_DECLARED && found->state != SYMBOL_DROPPED;
}

tn_type tn_symbol_type(tn_module *m, tn_symbol symbol) {
    const Symbol *found = enter_symbol(m, __func__, symbol);
    return found ? type_handle(m->cx, found->type) : (tn_type){0};
}
