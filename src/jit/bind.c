/* Joins a module to what its JIT already has: finds its imports, and checks and offers its exports.
 *
 * Nothing that other code can see changes until the module is loaded, so a failure leaves no
 * trace. */
#include "ir/linkage.h"
#include "jit/jit.h"
#include "jit/panic.h"

static bool check_storage(tn_context *cx, const Export *known, const Symbol *symbol,
                          const char *use) {
    return known->is_thread_local == symbol->is_thread_local ||
           context_fail(cx, TN_ERROR_SYMBOL, "'%s' is %s, but is %s as %s", known->name,
                        known->is_thread_local ? "thread-local" : "not thread-local", use,
                        known->is_thread_local ? "a plain global" : "thread-local");
}

static bool check_agreement(const Binder *binder, const Export *known, const Symbol *symbol,
                            const char *use) {
    tn_context *cx = binder->cx;
    bool is_loose = !known->code && binder->jit->has_loose_host_types;
    return check_export_type(cx, known, symbol->type, use, is_loose) &&
           check_storage(cx, known, symbol, use) &&
           (!known->is_const || symbol->is_const ||
            context_fail(cx, TN_ERROR_CONST, "'%s' is constant, but is %s as a variable",
                         known->name, use));
}

/* Comparing types may run a front end's callbacks, so it waits until the lock is dropped. */
static bool require_agreement(Binder *binder, const Export *known, const Symbol *symbol,
                              const char *use) {
    if (binder->request->file) return check_storage(binder->cx, known, symbol, use);
    if (known->type == symbol->type) return check_agreement(binder, known, symbol, use);
    Workspace *space = binder->workspace;
    return vector_reserve(&binder->job->heap, &space->agreements, 1) &&
           vector_push(&binder->job->heap, &space->agreements,
                       {export_borrow(known, symbol->name), symbol, use});
}

bool check_agreements(Binder *binder, bool is_bound) {
    if (!binder->workspace) return false;
    VECTOR_EACH (agreement, &binder->workspace->agreements) {
        binder->cx->site->location = agreement->symbol->location;
        is_bound = is_bound &&
                   check_agreement(binder, &agreement->known, agreement->symbol, agreement->use);
        binder->cx->site->location = (tn_location){0};
        tn_context_release(agreement->known.cx);
    }
    binder->workspace->agreements.count = 0;
    return is_bound;
}

static bool bind_to_export(Binder *binder, const Symbol *symbol, const Export *known) {
    binder->binding.bound[symbol->id] = known->address;
    if (known->stub) return code_need_stub(binder->code, known->stub);
    return !known->code || code_need(binder->code, known->code);
}

/* ---- Imports ---- */

static AddressKind kind_of(const Symbol *symbol) {
    if (symbol->kind == SYMBOL_FUNCTION) return ADDRESS_FUNCTION;
    return symbol->is_thread_local ? ADDRESS_THREAD_LOCAL : ADDRESS_VARIABLE;
}

/* A global of an opaque type is only an address, so it may as well be a function's. */
static bool is_of_kind(const Binder *binder, const Symbol *symbol, AddressKind found) {
    if (found == kind_of(symbol)) return true;
    if (symbol->is_thread_local || found == ADDRESS_THREAD_LOCAL) return false;
    return binder->request->file || symbol->type->kind == TN_KIND_OPAQUE;
}

static bool bind_thread_local(Binder *binder, const Symbol *symbol) {
    Arena *arena = &binder->code->arena;
    ThreadLocal local = {.name = arena_string(arena, symbol->name, strlen(symbol->name))};
    return local.name &&
           (binder->binding.bound[symbol->id] = arena_copy(arena, &local, sizeof local));
}

bool bind_in_process(Binder *binder, const Symbol *symbol) {
    static const char *const kinds[] = {[ADDRESS_FUNCTION] = "a function",
                                        [ADDRESS_VARIABLE] = "a plain global",
                                        [ADDRESS_THREAD_LOCAL] = "thread-local"};
    binder->cx->site->location = symbol->location;
    void *address = jit_runtime_find(symbol->name);
    if (!address) address = system_find(&binder->jit->loader.system, symbol->name);
    AddressKind found =
        address ? library_address_kind(address, symbol->kind == SYMBOL_FUNCTION) : 0;
    if (address && is_of_kind(binder, symbol, found)) {
        binder->binding.bound[symbol->id] = address;
        return !symbol->is_thread_local || bind_thread_local(binder, symbol);
    }
    if (symbol->linkage == TN_LINKAGE_WEAK && !symbol->is_thread_local) return true;
    if (!address)
        return context_fail(binder->cx, TN_ERROR_SYMBOL, "unresolved symbol '%s'", symbol->name);
    return context_fail(binder->cx, TN_ERROR_SYMBOL,
                        "unresolved symbol '%s': the process's is %s, but it is imported as %s",
                        symbol->name, kinds[found], kinds[kind_of(symbol)]);
}

/* What goes through a stub may yet change. */
static bool note_loan(Binder *binder, const Export *known) {
    if (!known->code || !known->code->lender || known->stub) return true;
    return vector_push(&binder->job->heap, &binder->workspace->loans,
                       {known->code->lender, known->symbol});
}

static bool bind_import(Binder *binder, const Symbol *symbol) {
    binder->cx->site->location = symbol->location;
    const Export *known = jit_find(binder->jit, symbol->name);
    if (known)
        return (symbol->is_support || require_agreement(binder, known, symbol, "imported")) &&
               bind_to_export(binder, symbol, known) && note_loan(binder, known);
    if (!is_provided(symbol->name)) return bind_in_process(binder, symbol);
    binder->provided_count++;
    return true;
}

/* ---- Exports ---- */

static void replace(Binder *binder, const Symbol *symbol, void *address) {
    binder->binding.bound[symbol->id] = address;
    binder->binding.exposures[symbol->id] = EXPOSURE_REPLACED;
}

/* Calls by a private name go the same way as those by the exported one. */
static bool bind_to_stub(Binder *binder, const Symbol *symbol, Export *export, Stub *stub) {
    if (!stub || !code_need_stub(binder->code, stub)) return false;
    export->stub = stub;
    replace(binder, symbol, stub->entry);
    const Symbol *definition = symbol_definition(binder->module, symbol);
    if (symbol_is_internal(definition) && !binder->binding.bound[definition->id])
        replace(binder, definition, stub->entry);
    return true;
}

static bool yield_to(Binder *binder, const Symbol *symbol, const Export *known) {
    replace(binder, symbol, known->address);
    if (symbol->linkage == TN_LINKAGE_DISCARDABLE && !known->stub)
        binder->binding.exposures[symbol->id] = EXPOSURE_LOADED;
    return require_agreement(binder, known, symbol, "defined again") &&
           bind_to_export(binder, symbol, known);
}

static bool bind_export(Binder *binder, const Symbol *symbol, Export *export) {
    tn_jit *jit = binder->jit;
    binder->cx->site->location = symbol->location;
    const Export *known = names_find(&jit->names, symbol->name);
    export->rival_address = known ? known->address : NULL;
    export->is_rival_weak = known && known->is_weak;
    bool is_loaded = binder->binding.exposures[symbol->id] == EXPOSURE_LOADED;
    if (is_loaded &&
        (export->is_weak || !known || known->address == binder->binding.bound[symbol->id]))
        return true;
    if (known && export->is_weak) return yield_to(binder, symbol, known);
    if (known && known->stub)
        return require_agreement(binder, known, symbol, "defined again") &&
               bind_to_stub(binder, symbol, export, known->stub);
    if (known && known->code && !known->is_weak)
        return context_fail(binder->cx, TN_ERROR_SYMBOL,
                            "duplicate symbol '%s': other code in the JIT defines it%s",
                            symbol->name,
                            symbol->kind == SYMBOL_FUNCTION ? ", and not as replaceable" : "");
    uint32_t attributes =
        symbol->attributes | symbol_definition(binder->module, symbol)->attributes;
    return !(attributes & TN_FUNC_REPLACEABLE) ||
           bind_to_stub(binder, symbol, export,
                        stub_new(&jit->stubs, &jit->loader.memory, binder->job));
}

static bool add_export(Binder *binder, const Symbol *symbol) {
    tn_code *code = binder->code;
    Export *export = &code->exports[code->export_count++];
    *export = (Export){.name = arena_string(&code->arena, symbol->name, strlen(symbol->name)),
                       .cx = binder->cx,
                       .type = symbol->type,
                       .is_const = symbol->kind == SYMBOL_GLOBAL && symbol->is_const,
                       .is_thread_local = symbol->is_thread_local,
                       .is_weak = linkage_yields(symbol->linkage),
                       .is_untyped = binder->request->file,
                       .code = code,
                       .symbol = symbol->id};
    return export->name && (code->is_private || bind_export(binder, symbol, export));
}

static bool bind_exports(Binder *binder, uint32_t count) {
    const tn_module *m = binder->module;
    binder->code->exports = arena_allocate(&binder->code->arena, count * sizeof(Export));
    if (!binder->code->exports) return false;
    for (SymbolId id = 1; binder->code->export_count < count; id++)
        if (symbol_is_export(module_symbol(m, id)) && !add_export(binder, module_symbol(m, id)))
            return false;
    return true;
}

/* ---- The module as a whole ---- */

static bool bind_imports(Binder *binder) {
    const tn_module *m = binder->module;
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(m, id);
        bool is_wanted = symbol_is_import(symbol) && symbol->use_count > 0 &&
                         !binder->binding.bound[id] && symbol_merged(m, symbol) == symbol;
        if (is_wanted && !bind_import(binder, symbol)) return false;
    }
    m->cx->site->location = (tn_location){0}; /* a later error is about no one symbol */
    return true;
}

/* An alias that is not bound by itself is bound as what it stands for. */
static void bind_aliases(const Binder *binder) {
    const Binding *binding = &binder->binding;
    for (SymbolId id = 1; id < binder->module->symbols.count; id++) {
        const Symbol *symbol = module_symbol(binder->module, id);
        if (symbol->state != SYMBOL_ALIAS) continue;
        if (binding->exposures[symbol->aliased] == EXPOSURE_LOADED)
            binding->exposures[id] = EXPOSURE_LOADED;
        if (binding->bound[id]) continue;
        binding->bound[id] = binding->bound[symbol->aliased];
        binding->exposures[id] = binding->exposures[symbol->aliased];
    }
}

bool bind_module(Binder *binder) {
    const tn_module *m = binder->module;
    uint32_t export_count = 0, attributes = 0;
    bool has_aliases = false;
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(m, id);
        export_count += symbol_is_export(symbol);
        has_aliases |= symbol->state == SYMBOL_ALIAS;
        if (!symbol_is_import(symbol)) attributes |= symbol->attributes;
    }
    bool may_come_again = attributes & TN_FUNC_REPLACEABLE && !binder->code->is_private;
    if (may_come_again && !lasting_begin(binder)) return false;
    if (has_aliases) bind_aliases(binder);
    if (!bind_exports(binder, export_count) || (may_come_again && !lasting_bind_functions(binder)))
        return false;
    if (m->groups && !bind_groups(binder)) return false;
    if (has_aliases) bind_aliases(binder);
    return bind_imports(binder);
}

/* A rival that has only gone does no harm: what the module needs of it is still loaded. */
bool is_bound_stale(const Binder *binder) {
    const tn_code *code = binder->code;
    for (uint32_t i = 0; !code->is_private && i < code->export_count; i++) {
        const Export *own = &code->exports[i], *rival = names_find(&binder->jit->names, own->name);
        if (rival && (rival->address != own->rival_address || rival->is_weak != own->is_rival_weak))
            return true;
    }
    return false;
}

static bool offer_names(const Binder *binder) {
    tn_code *code = binder->code;
    const Binding *binding = &binder->binding;
    for (uint32_t i = 0; i < code->export_count; i++) {
        Export *own = &code->exports[i];
        void *bound = binding->bound[own->symbol];
        own->address = bound ? bound : binding->defined[own->symbol];
        if (code->is_private) continue;
        if (!names_add(&binder->job->heap, &code->jit->names, own, !own->is_weak)) return false;
    }
    return !code->version || names_add(&binder->job->heap, &code->jit->names, code->version, true);
}

bool publish_module(Binder *binder) {
    tn_code *code = binder->code;
    const Binding *binding = &binder->binding;
    if (!offer_names(binder)) {
        code_withdraw_names(code);
        return false;
    }
    code->jit->published_count++;
    if (code->startup.constructors.count > 0) code->constructing_thread = thread_identity();

    const Export *end = code->exports + code->export_count;
    for (const Export *export = code->exports; export < end; export ++)
        if (export->stub) code_take_stub(code, export->stub, binding->defined[export->symbol]);
    if (code->version) lasting_record(binder);
    return true;
}
