/* Finds the runtime's functions for a JIT, and writes out its sources for a linker. */
#include "output/runtime.h"

#include "backend/symbol.h"
#include "base/embedded.h"
#include "tenon/runtime.h"

#include <string.h>

extern const EmbeddedFile embedded_runtime[];

typedef struct RuntimeFunction {
    const char *name;
    void *address;
} RuntimeFunction;

#define ROW(function) {#function, (void *)(function)}

/* All that generated code may call. */
static const RuntimeFunction functions[] = {
    ROW(tn_check_encodable), ROW(tn_decode),       ROW(tn_descriptors_match),
    ROW(tn_encode),          ROW(tn_format_value), ROW(tn_library_close),
    ROW(tn_library_open),    ROW(tn_library_read), ROW(tn_library_table),
    ROW(tn_lookup),          ROW(tn_lookup_type),  ROW(tn_print_value),
    ROW(tn_storage_release), ROW(tn_values_equal), {0},
};

void *runtime_find(const char *name) {
    if (strncmp(name, "tn_", strlen("tn_")) != 0) return NULL;
    for (const RuntimeFunction *function = functions; function->name; function++)
        if (strcmp(function->name, name) == 0) return function->address;
    return NULL;
}

bool runtime_is_used(const tn_module *m) {
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(m, id);
        if (symbol_is_import(symbol) && symbol->use_count && symbol->name &&
            runtime_find(symbol->name))
            return true;
    }
    return false;
}

bool runtime_add_to_link(Command *command, Scratch *scratch) {
    for (const EmbeddedFile *file = embedded_runtime; file->name; file++) {
        const char *path = scratch_write(scratch, file->name, file->bytes, file->size);
        if (!path) return false;
        if (strcmp(strrchr(path, '.'), ".c") == 0) command_add_path(command, path);
    }
    const char *headers = scratch_path(scratch, "include");
    if (!headers) return false;
    command_add_joined(command, "-I", scratch->folder);
    command_add_joined(command, "-I", headers);
    return true;
}
