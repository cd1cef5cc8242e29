#include "code/unit.h"

#include "ir/names.h"

#include <stdlib.h>

void spell_marked_name(const Target *target, const Symbol *symbol, Buffer *name) {
    size_t start = name->length;
    const char *stem = symbol->name ? symbol->name : symbol->source_name;
    if (!stem || !*stem) stem = symbol->kind == SYMBOL_FUNCTION ? "function" : "data";
    bool is_special = name_is_reserved(stem) || !strcmp(stem, "llvm");
    buffer_format(name, "%s%s" SHARED_NAME_MARK "%u", is_special ? "_" : "", stem, symbol->id);
    /* COFF hides a symbol with a directive to the linker, which has no way to escape a quote. */
    for (size_t at = start; target->object_format == OBJECT_COFF && at < name->length; at++)
        if (name->bytes[at] == '"') name->bytes[at] = '\'';
}

const Symbol *marked_symbol(const tn_module *m, const char *name, size_t *stem_length) {
    const char *dot = strrchr(name, '.');
    size_t mark_length = strlen(SHARED_NAME_MARK);
    if (!dot || (size_t)(dot + 1 - name) < mark_length) return NULL;
    const char *mark = dot + 1 - mark_length;
    if (strncmp(mark, SHARED_NAME_MARK, mark_length) != 0) return NULL;
    const Symbol *namesake = module_find_symbol(m, name);
    unsigned long id = strtoul(dot + 1, NULL, 10);
    if ((namesake && !symbol_is_internal(namesake)) || id == 0 || id >= m->symbols.count)
        return NULL;
    if (stem_length) *stem_length = (size_t)(mark - name);
    return module_symbol(m, (SymbolId)id);
}
