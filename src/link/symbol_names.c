/* Refuses the names that a linker or an assembler would misread, and respells where that helps. */
#include "link/symbol_names.h"

#include "ir/symbol.h"

#include <string.h>

/* LLVM quotes a name, unless only its first digit needs that. GNU as looks inside the quotes. */
static const char *problem_in_assembly(const Target *target, const char *name) {
    if (name[0] >= '0' && name[0] <= '9') return "an assembler reads a first digit as a number";
    bool is_misread = name[0] == '%' || strpbrk(name, "\"\\,;@\n");
    return is_misread && target->object_format == OBJECT_ELF
               ? "an assembler misreads '\"', '\\', ',', ';', '@', a line break and a first '%'"
               : NULL;
}

/* NAME@@VERSION defines NAME as well, and a library must declare each version that it uses. */
static const char *problem_in_link(tn_format format, const char *name) {
    bool is_misread = format == TN_FORMAT_SHARED ? strchr(name, '@') != NULL
                                                 : name[0] == '@' || strstr(name, "@@");
    return is_misread ? "an ELF linker reads what follows '@' as a version" : NULL;
}

static bool declares_versions(const tn_link_options *link) {
    for (size_t i = 0; i < link->argument_count; i++)
        if (strstr(link->arguments[i], "-version-script")) return true;
    return false;
}

bool symbol_names_check(tn_module *m, tn_format format, const tn_link_options *link) {
    const Target *target = m->cx->target;
    bool is_assembly = format == TN_FORMAT_ASSEMBLY;
    bool is_elf_link = (format == TN_FORMAT_EXECUTABLE || format == TN_FORMAT_SHARED) &&
                       target->object_format == OBJECT_ELF && !declares_versions(link);
    if (!is_assembly && !is_elf_link) return true;
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(m, id);
        bool is_defined = !symbol_is_import(symbol) || symbol->aliased;
        if (symbol_is_internal(symbol) || !(is_defined || (is_assembly && symbol->use_count)))
            continue;
        const char *problem = is_assembly ? problem_in_assembly(target, symbol->name)
                                          : problem_in_link(format, symbol->name);
        if (problem)
            return context_fail_at(m->cx, symbol->location, TN_ERROR_SYMBOL,
                                   "'%s' cannot be an external name in this output: %s",
                                   symbol->name, problem);
    }
    return true;
}

bool symbol_names_respell_aliases(Buffer *assembly) {
    static const char equals[] = "\" = ";
    Buffer respelled = {.heap = assembly->heap};
    const char *copied = buffer_text(assembly);
    for (const char *name = copied; (name = strstr(name, "\n\"")); name++) {
        const char *end = strchr(name + 2, '"');
        if (!end || strncmp(end, equals, strlen(equals)) != 0) continue;
        buffer_append(&respelled, copied, (size_t)(name - copied));
        buffer_format(&respelled, "\n\t.set\t%.*s, ", (int)(end - name), name + 1);
        copied = end + strlen(equals);
    }
    if (!respelled.bytes) return !respelled.failed;
    buffer_add(&respelled, copied);
    buffer_free(assembly);
    *assembly = respelled;
    return !assembly->failed;
}
