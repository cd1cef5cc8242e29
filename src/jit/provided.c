/* To these names a module is what a shared library would be. */
#include "host/program.h"
#include "jit/jit.h"

static const char start_prefix[] = "__start_", stop_prefix[] = "__stop_", handle[] = "__dso_handle";

/* What follows the prefix, or NULL. */
static const char *after(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : NULL;
}

bool is_provided(const char *name) {
    return after(name, start_prefix) || after(name, stop_prefix) || strcmp(name, handle) == 0 ||
           program_owned_function(name);
}

/* NULL when the image has no such section. */
static void *section_bound(const Object *object, const char *name) {
    const char *begun = after(name, start_prefix), *ended = after(name, stop_prefix);
    const Section *section = object_find_section(object, begun ? begun : ended);
    return section ? section->address + (begun ? 0 : section->size) : NULL;
}

/* The code itself is the owner of its exit handlers. */
static void *provide(tn_code *code, const Object *object, const Symbol *symbol, uint8_t *spare) {
    const OwnedFunction *owned = program_owned_function(symbol->name);
    if (!owned && strcmp(symbol->name, handle) != 0) return section_bound(object, symbol->name);
    if (owned && symbol->kind != SYMBOL_FUNCTION) return NULL;
    code->has_exit_handlers = true;
    if (!owned) return code;
    object->isa->write_adapter(image_writable(&code->image, spare), owned->function,
                               owned->argument_count, code);
    return spare;
}

bool bind_provided(Binder *binder, const Object *object) {
    const Binding *binding = &binder->binding;
    uint8_t *spare = binder->code->image.spare;
    for (SymbolId id = 1; id < binder->module->symbols.count; id++) {
        const Symbol *symbol = module_symbol(binder->module, id);
        if (!symbol_is_import(symbol) || !symbol->use_count || binding->bound[id] ||
            symbol_merged(binder->module, symbol) != symbol || !is_provided(symbol->name))
            continue;
        void *address =
            symbol->is_thread_local ? NULL : provide(binder->code, object, symbol, spare);
        binding->bound[id] = binding->defined[id] = address;
        spare += ISA_ADAPTER_SIZE;
        if (!address && !bind_in_process(binder, symbol)) return false;
    }
    binder->cx->site->location = (tn_location){0};
    return true;
}
