/* A file's table of symbols: the local ones, then the exports, and then the imports. */
#include "object/macho_writer.h"

static const Symbol *origin_of(const MachoSymbols *symbols, const ObjectSymbol *symbol) {
    return symbol->origin ? module_symbol(symbols->object->job->module, symbol->origin) : NULL;
}

/* C's names get an underscore. One that begins with `l` is the linker's alone, and dsymutil needs
 * all the rest to differ, which those from the source need not. */
static uint32_t add_name(MachoSymbols *symbols, const ObjectSymbol *symbol) {
    uint32_t offset = (uint32_t)symbols->names.length;
    uint32_t number = (uint32_t)(symbol - symbols->object->symbols.items);
    const Symbol *origin = origin_of(symbols, symbol);
    if (symbol->kind == OBJECT_NOTHING) {
        buffer_format(&symbols->names, "l_unnamed.%u", number);
    } else {
        buffer_add_char(&symbols->names, '_');
        buffer_add(&symbols->names, symbol->name);
        if (origin && !origin->name && symbol->linkage == TN_LINKAGE_INTERNAL)
            buffer_format(&symbols->names, ".tn.%u", number);
    }
    buffer_add_char(&symbols->names, '\0');
    return offset;
}

static MachoSymbol describe_definition(const MachoSymbols *symbols, const ObjectSymbol *symbol) {
    MachoSymbol entry = {.type = N_SECT,
                         .section = (uint8_t)symbols->layout->places[symbol->section].number,
                         .value = macho_address(symbols->layout, symbol->section, symbol->offset)};
    if (symbol->linkage != TN_LINKAGE_INTERNAL) entry.type |= N_EXT;
    if (symbol->visibility == TN_VISIBILITY_HIDDEN) entry.type |= N_PEXT;
    if (linkage_yields(symbol->linkage)) entry.description |= N_WEAK_DEF;
    return entry;
}

static MachoSymbol describe_common(const MachoSymbols *symbols, const ObjectSymbol *symbol) {
    if (symbol->offset > LARGEST_COMMON_ALIGNMENT)
        job_fail(symbols->object->job, TN_ERROR_LIMIT,
                 "'%s' is common, and so Mach-O aligns it to at most %d bytes", symbol->name,
                 LARGEST_COMMON_ALIGNMENT);
    return (MachoSymbol){.type = N_EXT | (symbol->visibility == TN_VISIBILITY_HIDDEN ? N_PEXT : 0),
                         .description =
                             (uint16_t)(floor_log2(symbol->offset) << COMMON_ALIGNMENT_SHIFT),
                         .value = max_u64(symbol->size, 1)};
}

static MachoSymbol describe(const MachoSymbols *symbols, const ObjectSymbol *symbol) {
    if (!symbol->section && symbol->linkage != TN_LINKAGE_COMMON)
        return (MachoSymbol){.type = N_EXT,
                             .description = symbol->linkage == TN_LINKAGE_WEAK ? N_WEAK_REF : 0};
    MachoSymbol entry =
        symbol->section ? describe_definition(symbols, symbol) : describe_common(symbols, symbol);
    const Symbol *origin = origin_of(symbols, symbol);
    if (origin && origin->is_kept) entry.description |= N_NO_DEAD_STRIP;
    return entry;
}

uint32_t macho_entry(MachoSymbols *symbols, const ObjectSymbol *symbol) {
    Job *job = symbols->object->job;
    uint32_t *known = &symbols->entries[symbol - symbols->object->symbols.items];
    if (*known) return *known - 1;
    MachoSymbol entry = describe(symbols, symbol);
    entry.name = add_name(symbols, symbol);
    if (!vector_push(&job->heap, &symbols->table, entry)) return 0;
    if (symbols->table.count >> MACHO_SYMBOL_BITS)
        job_fail(job, TN_ERROR_LIMIT, "the module has too many symbols for Mach-O");
    return (*known = symbols->table.count) - 1;
}

/* A linker cuts up some sections by what is in them, and others not at all. */
static bool is_listed(const MachoSymbols *symbols, const ObjectSymbol *symbol) {
    const Object *object = symbols->object;
    const Section *section = &object->sections.items[symbol->section];
    if (!symbols->layout->places[symbol->section].number) return false;
    if (section->kind == SECTION_FRAMES)
        return macho_machine(object->job->module->cx->target)->frames_subtractor;
    return symbol->kind != OBJECT_NOTHING ||
           (section->kind != SECTION_DEBUG && !macho_startup_rank(section));
}

static uint32_t add_definitions(MachoSymbols *symbols, bool locals) {
    uint32_t before = symbols->table.count;
    VECTOR_EACH (symbol, &symbols->object->symbols) {
        if ((symbol->linkage == TN_LINKAGE_INTERNAL) == locals && is_listed(symbols, symbol))
            macho_entry(symbols, symbol);
    }
    return symbols->table.count - before;
}

bool macho_symbols_start(MachoSymbols *symbols, Object *object, const MachoLayout *layout) {
    *symbols = (MachoSymbols){object, layout, .names.heap = &object->job->heap};
    symbols->entries = ARENA_ARRAY(&object->arena, uint32_t, object->symbols.count + HELPER_COUNT);
    if (!symbols->entries) return false;
    buffer_add_char(&symbols->names, '\0');
    symbols->local_count = add_definitions(symbols, true);
    symbols->export_count = add_definitions(symbols, false);
    VECTOR_EACH (symbol, &object->symbols) {
        if (symbol->linkage == TN_LINKAGE_COMMON) macho_entry(symbols, symbol);
    }
    return !object->job->error;
}

void macho_symbols_free(MachoSymbols *symbols) {
    vector_free(symbols->names.heap, &symbols->table);
    buffer_free(&symbols->names);
}
