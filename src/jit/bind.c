/* Joins a module to what its JIT already has: finds its imports, and checks and offers its exports.
 *
 * Nothing that other code can see changes until the module is loaded, so a failure leaves no
 * trace. */
#include "jit/jit.h"

typedef struct Binder {
    tn_code *code;
    tn_jit *jit;
    tn_context *cx;
    tn_module *module;
    void **bound;
} Binder;

bool check_export_type(tn_context *cx, const Export *export, Type *type, const char *use) {
    return type_same(cx, export->type, type) ||
           context_fail_types(cx, export->type, type, "'%s' has type %s, but is %s as %s",
                              export->name, type_name(cx, export->type), use, type_name(cx, type));
}

static bool check_agreement(tn_context *cx, const Export *known, const Symbol *symbol,
                            const char *use) {
    if (!check_export_type(cx, known, symbol->type, use)) return false;
    if (known->is_thread_local != symbol->is_thread_local)
        return context_fail(cx, TN_ERROR_SYMBOL, "'%s' is %s, but is %s as %s", known->name,
                            known->is_thread_local ? "thread-local" : "not thread-local", use,
                            known->is_thread_local ? "a plain global" : "thread-local");
    if (known->is_const && !symbol->is_const)
        return context_fail(cx, TN_ERROR_CONST, "'%s' is constant, but is %s as a variable",
                            known->name, use);
    return true;
}

static bool bind_to_export(Binder *binder, const Symbol *symbol, const Export *known) {
    binder->bound[symbol->id] = known->address;
    return !known->code || code_need(binder->code, known->code, known->stub);
}

/* ---- Imports ---- */

static bool bind_import(Binder *binder, const Symbol *symbol) {
    binder->cx->site->location = symbol->location;
    const Export *known = names_find(&binder->jit->names, symbol->name);
    if (known)
        return (symbol->is_support || check_agreement(binder->cx, known, symbol, "imported")) &&
               bind_to_export(binder, symbol, known);

    void **bound = &binder->bound[symbol->id];
    *bound = process_find(&binder->jit->process, symbol->name);
    if (*bound && symbol->is_thread_local)
        return (*bound = thread_local_of_process(&binder->code->arena, symbol->name));
    if (*bound || (symbol->linkage == TN_LINKAGE_WEAK && !symbol->is_thread_local)) return true;
    return context_fail(binder->cx, TN_ERROR_SYMBOL, "unresolved symbol '%s'", symbol->name);
}

/* ---- Exports ---- */

/* Calls by a private name go the same way as those by the exported one. */
static void bind_definition_too(Binder *binder, const Symbol *symbol) {
    const Symbol *definition = symbol_definition(binder->module, symbol);
    if (symbol_is_internal(definition) && !binder->bound[definition->id])
        binder->bound[definition->id] = binder->bound[symbol->id];
}

static bool bind_to_stub(Binder *binder, const Symbol *symbol, Export *export, Stub *stub) {
    if (!code_need(binder->code, NULL, stub)) {
        if (stub->users == 0) stub_free(&binder->jit->stubs, stub);
        return false;
    }
    export->stub = stub;
    binder->bound[symbol->id] = stub->entry;
    bind_definition_too(binder, symbol);
    return true;
}

static bool yield_to(Binder *binder, const Symbol *symbol, const Export *known) {
    if (!check_agreement(binder->cx, known, symbol, "defined again") ||
        !bind_to_export(binder, symbol, known))
        return false;
    bind_definition_too(binder, symbol);
    return true;
}

static bool bind_export(Binder *binder, const Symbol *symbol, Export *export) {
    binder->cx->site->location = symbol->location;
    const Export *known = names_find(&binder->jit->names, symbol->name);
    if (known && export->is_weak) return yield_to(binder, symbol, known);
    if (known && known->stub)
        return check_agreement(binder->cx, known, symbol, "defined again") &&
               bind_to_stub(binder, symbol, export, known->stub);
    if (known && known->code && !known->is_weak)
        return context_fail(binder->cx, TN_ERROR_SYMBOL,
                            "duplicate symbol '%s': other code in the JIT defines it%s",
                            symbol->name,
                            symbol->kind == SYMBOL_FUNCTION ? ", and not as replaceable" : "");
    uint32_t attributes =
        symbol->attributes | symbol_definition(binder->module, symbol)->attributes;
    if (!(attributes & TN_FUNC_REPLACEABLE)) return true;
    Stub *stub = stub_new(binder->cx, &binder->jit->stubs);
    return stub && bind_to_stub(binder, symbol, export, stub);
}

static bool add_export(Binder *binder, const Symbol *symbol) {
    tn_code *code = binder->code;
    Export *export = &code->exports[code->export_count++];
    *export = (Export){.name = arena_string(&code->arena, symbol->name, strlen(symbol->name)),
                       .type = symbol->type,
                       .is_const = symbol->kind == SYMBOL_GLOBAL && symbol->is_const,
                       .is_thread_local = symbol->is_thread_local,
                       .is_weak = symbol->linkage == TN_LINKAGE_WEAK,
                       .code = code};
    return export->name && bind_export(binder, symbol, export);
}

static bool bind_exports(Binder *binder) {
    const tn_module *m = binder->module;
    uint32_t count = 0;
    for (SymbolId id = 1; id < m->symbols.count; id++)
        count += symbol_is_export(module_symbol(m, id));
    binder->code->exports = ARENA_ARRAY(&binder->code->arena, Export, count);
    if (!binder->code->exports) return false;
    for (SymbolId id = 1; id < m->symbols.count; id++)
        if (symbol_is_export(module_symbol(m, id)) && !add_export(binder, module_symbol(m, id)))
            return false;
    return true;
}

/* ---- The module as a whole ---- */

/* An alias, or a support symbol that the module itself has, is bound as what it stands for. */
static bool bind_own(Binder *binder, const Symbol *symbol) {
    void **bound = &binder->bound[symbol->id];
    if (symbol_is_import(symbol))
        return symbol->use_count == 0 || symbol_merged(binder->module, symbol) != symbol ||
               bind_import(binder, symbol);
    if (symbol->state == SYMBOL_ALIAS || !symbol->is_thread_local || *bound) return true;
    return (*bound = thread_locals_add(&binder->code->locals, &binder->code->arena, symbol));
}

bool bind_module(tn_code *code, tn_module *m, void **bound) {
    Binder binder = {code, code->jit, m->cx, m, bound};
    if (!bind_exports(&binder)) return false;
    for (SymbolId id = 1; id < m->symbols.count; id++)
        if (!bind_own(&binder, module_symbol(m, id))) return false;
    m->cx->site->location = (tn_location){0}; /* a later error is about no one symbol */
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        const Symbol *meant = symbol_merged(m, module_symbol(m, id));
        if (!bound[id]) bound[id] = bound[meant->id];
        if (!bound[id]) bound[id] = bound[symbol_definition(m, meant)->id];
    }
    return true;
}

static void *body_of(const tn_module *m, const Export *export, void *const *defined) {
    return defined[symbol_definition(m, module_find_symbol(m, export->name))->id];
}

bool publish_module(tn_code *code, const tn_module *m, void *const *bound, void *const *defined) {
    Export *end = code->exports + code->export_count;
    for (Export *export = code->exports; export < end; export ++) {
        void *address = bound[module_find_symbol(m, export->name)->id];
        export->address = address ? address : body_of(m, export, defined);
        if (!names_add(&m->cx->heap, &code->jit->names, export, !export->is_weak)) return false;
    }
    for (const Export *export = code->exports; export < end; export ++) {
        if (!export->stub) continue;
        export->stub->owner = code;
        *export->stub->target = body_of(m, export, defined);
    }
    return true;
}
