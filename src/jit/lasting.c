/* Data outlives code. A module that has a replaceable function may be added again, to be compiled
 * better or after a change, while an earlier version is held. The new code then works on the same
 * globals, constants among them, and each function whose address may be about has the same stub. So
 * no value and no pointer changes, and no constructor runs twice. */
#include "ir/addressed.h"
#include "jit/jit.h"

#include <stdio.h>

static Lasting earlier(const Binder *binder, SymbolId id) {
    const tn_code *previous = binder->previous;
    return previous && id < previous->lasting_count ? previous->lasting[id] : (Lasting){0};
}

/* No symbol's name begins with a dot. */
static bool name_version(Binder *binder) {
    tn_code *code = binder->code;
    char name[32];
    int length = snprintf(name, sizeof name, ".module %u", binder->module->serial);
    const Export *known = names_find(&binder->jit->names, name);
    binder->previous = known ? known->code : NULL;
    Export version = {.name = arena_string(&code->arena, name, (size_t)length), .code = code};
    return version.name && (code->version = arena_copy(&code->arena, &version, sizeof version));
}

bool lasting_begin(Binder *binder) {
    tn_code *code = binder->code, *needed = NULL;
    code->lasting_count = binder->module->symbols.count;
    code->lasting = ARENA_ARRAY(&code->arena, Lasting, code->lasting_count);
    if (!code->lasting || !name_version(binder)) return false;
    for (SymbolId id = 1; id < code->lasting_count; id++) {
        const Symbol *symbol = module_symbol(binder->module, id);
        bool is_global = symbol->state == SYMBOL_DEFINED && symbol->kind == SYMBOL_GLOBAL;
        Lasting kept = earlier(binder, id);
        if (is_global) binder->binding.exposures[id] = kept.owner ? EXPOSURE_LOADED : EXPOSURE_OPEN;
        if (!kept.owner) continue;
        code->lasting[id] = kept;
        binder->binding.bound[id] = kept.address;
        if (kept.owner != needed && !code_need(code, kept.owner)) return false;
        needed = kept.owner;
    }
    return true;
}

/* ---- Functions ---- */

static bool give_stub(Binder *binder, const Symbol *function) {
    tn_jit *jit = binder->jit;
    Stub *stub = earlier(binder, function->id).stub;
    if (!stub) stub = stub_new(&jit->stubs, &jit->loader.memory, binder->job);
    if (!stub || !code_need_stub(binder->code, stub)) return false;
    binder->code->lasting[function->id].stub = stub;
    binder->binding.bound[function->id] = stub->entry;
    binder->binding.exposures[function->id] =
        function->attributes & TN_FUNC_REPLACEABLE ? EXPOSURE_REPLACED : EXPOSURE_OPEN;
    return true;
}

/* An exported function has its stub by name. */
bool lasting_bind_functions(Binder *binder) {
    const tn_module *m = binder->module;
    bool *is_addressed = module_find_addressed(m, &binder->cx->heap), is_bound = is_addressed;
    for (SymbolId id = 1; is_bound && id < m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(m, id);
        if (symbol->state != SYMBOL_DEFINED || !symbol->body || !symbol_is_internal(symbol) ||
            binder->binding.bound[id])
            continue;
        if (is_addressed[id] || symbol->attributes & TN_FUNC_REPLACEABLE ||
            earlier(binder, id).stub)
            is_bound = give_stub(binder, symbol);
    }
    heap_free(&binder->cx->heap, is_addressed);
    return is_bound;
}

/* An import counts as defined if the image has provided it. */
void lasting_record(Binder *binder) {
    tn_code *code = binder->code;
    const Binding *binding = &binder->binding;
    for (SymbolId id = 1; id < code->lasting_count; id++) {
        const Symbol *symbol = module_symbol(binder->module, id);
        Lasting *lasting = &code->lasting[id];
        bool is_data = symbol->state == SYMBOL_DEFINED ? !symbol->body : symbol_is_import(symbol);
        if (lasting->stub)
            code_take_stub(code, lasting->stub, binding->defined[id]);
        else if (is_data && !lasting->owner && binding->defined[id])
            *lasting = (Lasting){binding->bound[id] ? binding->bound[id] : binding->defined[id],
                                 code, NULL};
    }
}
