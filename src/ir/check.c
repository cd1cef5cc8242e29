/* The check of a module as a whole, which every output begins with. */
#include "ir/linkage.h"
#include "ir/names.h"

static bool fail(tn_module *m, const Symbol *symbol, tn_error_code code, const char *complaint) {
    m->cx->site->location = symbol->location;
    return context_fail(m->cx, code, "%s '%s' %s",
                        symbol->kind == SYMBOL_FUNCTION ? "function" : "global",
                        symbol_label(symbol), complaint);
}

/* What it was exported from may have become an alias since. */
static bool check_alias(tn_module *m, Symbol *alias) {
    Symbol *target = module_symbol(m, alias->aliased);
    while (target->state == SYMBOL_ALIAS) {
        target->use_count -= target->id == alias->aliased;
        target = module_symbol(m, target->aliased);
    }
    target->use_count += target->id != alias->aliased;
    alias->aliased = target->id;
    bool is_public = m->cx->target->object_format == OBJECT_COFF
                         ? alias->linkage != TN_LINKAGE_INTERNAL
                         : symbol_is_preemptible(alias);
    if (!target->public_alias && is_public) target->public_alias = alias->id;
    return target->state == SYMBOL_DEFINED ||
           fail(m, target, TN_ERROR_SYMBOL, "is exported but never defined");
}

static bool resolve_import(tn_context *cx, const Symbol *symbol) {
    if (symbol->kind == SYMBOL_FUNCTION) return abi_plan(cx, symbol->type);
    return symbol->type->kind == TN_KIND_OPAQUE ||
           (type_lay_out(cx, symbol->type) && type_check_static(cx, symbol->type));
}

static bool check_undefined(tn_module *m, const Symbol *symbol) {
    bool is_used = symbol->use_count > 0;
    if (symbol->is_superseded && is_used)
        return fail(m, symbol, TN_ERROR_SYMBOL, "is used, but was dropped and declared afresh");
    if (symbol->linkage == TN_LINKAGE_INTERNAL && (is_used || symbol->state == SYMBOL_DECLARED))
        return fail(m, symbol, TN_ERROR_SYMBOL, "is internal but never defined");
    return !is_used || resolve_import(m->cx, symbol);
}

static bool is_emitted(const Symbol *symbol) {
    return symbol->use_count || symbol->state == SYMBOL_DEFINED || symbol->state == SYMBOL_ALIAS;
}

/* An internal name is never refused, for the back ends change those as they need. */
static bool check_name(tn_module *m, const Symbol *symbol) {
    bool is_reserved = symbol->name && symbol->linkage != TN_LINKAGE_INTERNAL &&
                       name_is_reserved(symbol->name) && is_emitted(symbol);
    return !is_reserved || fail(m, symbol, TN_ERROR_SYMBOL,
                                "has a name that assemblers reserve, so it must be internal");
}

static bool check_section(tn_module *m, const Symbol *symbol) {
    if (!symbol->section) return true;
    /* To an assembler a section's name is a symbol too. */
    const Symbol *namesake = module_find_symbol(m, symbol->section);
    if (namesake && is_emitted(namesake))
        return fail(m, symbol, TN_ERROR_SYMBOL, "is in a section that has a symbol's name");
    bool is_zeros = symbol->kind == SYMBOL_GLOBAL && constant_is_zeros(symbol->value);
    return is_zeros || !section_holds_only_zeros(symbol->section) ||
           fail(m, symbol, TN_ERROR_SYMBOL, "is in a section that holds only zeros");
}

static bool check_symbol(tn_module *m, Symbol *symbol) {
    switch (symbol->state) {
    case SYMBOL_BUILDING: return fail(m, symbol, TN_ERROR_STATE, "was begun but never ended");
    case SYMBOL_FAILED:
        return fail(m, symbol, TN_ERROR_STATE, "failed to build, and was not dropped");
    case SYMBOL_ALIAS: return check_alias(m, symbol);
    case SYMBOL_DEFINED:
        if (symbol->value && symbol->alignment < symbol->type->alignment) symbol->alignment = 0;
        return check_section(m, symbol);
    default: return check_undefined(m, symbol);
    }
}

static bool check_linkage(tn_module *m, Symbol *symbol) {
    const char *complaint = linkage_complaint(m, symbol);
    return complaint ? fail(m, symbol, TN_ERROR_SYMBOL, complaint) : linkage_settle(m, symbol);
}

bool module_check(tn_module *m) {
    if (m->cx->error.code != TN_OK) return false;
    for (SymbolId id = 1; id < m->symbols.count; id++) module_symbol(m, id)->public_alias = 0;
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        Symbol *symbol = module_symbol(m, id);
        if (!check_symbol(m, symbol) || !check_name(m, symbol) || !check_linkage(m, symbol))
            return false;
    }
    return true;
}

bool tn_module_check(tn_module *m) {
    return module_enter(m, __func__) && module_check(m);
}
