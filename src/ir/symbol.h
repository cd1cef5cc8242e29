/* What the back ends and the linkers agree on about a checked module's symbols. */
#pragma once

#include "ir/stand_in.h"

static inline bool symbol_is_internal(const Symbol *symbol) {
    return !symbol->is_support && (!symbol->name || symbol->linkage == TN_LINKAGE_INTERNAL);
}

static inline bool symbol_is_import(const Symbol *symbol) {
    return symbol->state != SYMBOL_DEFINED && symbol->state != SYMBOL_ALIAS;
}

static inline bool symbol_is_export(const Symbol *symbol) {
    return !symbol_is_import(symbol) && !symbol_is_internal(symbol);
}

/* What a reference to a symbol means. For a support symbol that is its stand-in, or else the
 * module's own external symbol of the same name. */
static inline const Symbol *symbol_merged(const tn_module *m, const Symbol *symbol) {
    const StandIn *stand_in = symbol->is_support ? module_stand_in(m, symbol->name) : NULL;
    if (stand_in && stand_in->symbol) return module_symbol(m, stand_in->symbol);
    const Symbol *own = symbol->is_support ? module_find_symbol(m, symbol->name) : NULL;
    if (!own || symbol_is_internal(own)) return symbol;
    return symbol_is_import(own) && own->use_count == 0 ? symbol : own;
}

/* Apple's linker refuses even a weak import that nothing defines. So in a Mach-O file one of the
 * runtime's functions that may be absent has a weak, hidden definition that only returns. */
static inline bool symbol_needs_placeholder(const Symbol *symbol) {
    return symbol->is_support && symbol->linkage == TN_LINKAGE_WEAK && symbol->use_count > 0;
}

/* The symbol that has the body or the value: for an alias the one that it names. */
static inline const Symbol *symbol_definition(const tn_module *m, const Symbol *symbol) {
    return symbol->state == SYMBOL_ALIAS ? module_symbol(m, symbol->aliased) : symbol;
}

/* The name by which code and data take a symbol's address; only a call goes straight to a function.
 * An ELF executable may take over a library's exported variable, or give its function an address of
 * its own. The library sees that only through the exported name, so a private one must not be used.
 */
static inline const Symbol *symbol_addressed(const tn_module *m, const Symbol *symbol) {
    if (symbol_is_preemptible(symbol) || m->cx->target->object_format != OBJECT_ELF) return symbol;
    const Symbol *definition = symbol_definition(m, symbol);
    if (symbol_is_preemptible(definition)) return definition;
    return definition->public_alias ? module_symbol(m, definition->public_alias) : symbol;
}

/* Of a definition. On x86-64, C code may count on an array of 16 bytes or more being aligned to 16
 * (psABI, section 3.1.2). But in a section of their own, tables follow each other closely. */
static inline uint32_t global_alignment(const Symbol *global, Convention convention) {
    const Type *type = global->type;
    bool is_raised = convention == CONVENTION_X86_64_SYSV && type->kind == TN_KIND_ARRAY &&
                     type->size >= 16 && !global->is_literal && !global->section;
    return (uint32_t)max_u64(max_u64(type->alignment, global->alignment), is_raised ? 16 : 1);
}
