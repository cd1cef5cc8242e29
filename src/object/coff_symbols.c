/* A COFF file's symbols and strings. */
#include "base/hash.h"
#include "ir/symbol.h"
#include "object/coff_writer.h"

#include <inttypes.h>
#include <stdio.h>

/* ---- Records ---- */

static size_t record_size(const CoffWriter *w) {
    return sizeof(CoffSymbol) - (w->is_big ? 0 : 2);
}

/* The table begins with its own size. */
uint32_t coff_add_string(CoffWriter *w, const char *text) {
    size_t offset = sizeof(uint32_t) + w->strings.length;
    buffer_append(&w->strings, text, strlen(text) + 1);
    return (uint32_t)offset;
}

static uint32_t add_record(CoffWriter *w, const CoffSymbol *symbol) {
    size_t rest = offsetof(CoffSymbol, type), size = record_size(w);
    char *record = buffer_extend(&w->symbols, size);
    if (record) {
        memcpy(record, symbol, rest);
        memcpy(record + size - (sizeof *symbol - rest), &symbol->type, sizeof *symbol - rest);
    }
    return w->symbol_count++;
}

static void add_follower(CoffWriter *w, const CoffFollower *follower) {
    buffer_append(&w->symbols, follower, record_size(w));
    w->symbol_count++;
}

static uint32_t add_named(CoffWriter *w, const char *name, CoffSymbol symbol) {
    size_t length = strlen(name);
    if (length > COFF_SHORT_NAME)
        symbol.name.offset = coff_add_string(w, name);
    else
        memcpy(symbol.name.text, name, length);
    return add_record(w, &symbol);
}

/* ---- Weak symbols. Each falls back on an exported one of another name. ---- */

static uint64_t hash_contents(const Object *object) {
    uint64_t hash = 0;
    VECTOR_EACH (symbol, &object->symbols)
        if (symbol->name) hash = hash_mix(hash, hash_bytes(symbol->name, strlen(symbol->name)));
    VECTOR_EACH (section, &object->sections)
        for (const Piece *piece = section->first; piece; piece = piece->next)
            hash = hash_mix(hash, piece->bytes ? hash_bytes(piece->bytes, piece->size) : 0);
    return hash;
}

/* No two objects of one program export the same name outright. */
static const char *unique_ending(CoffWriter *w) {
    VECTOR_EACH (symbol, &w->object->symbols)
        if (symbol->section && symbol->linkage == TN_LINKAGE_EXTERNAL &&
            !w->object->sections.items[symbol->section].group)
            return coff_join(w, ".default.", symbol->name);
    char digits[20];
    snprintf(digits, sizeof digits, "%016" PRIx64, hash_contents(w->object));
    return coff_join(w, ".default.", digits);
}

/* GNU's linker follows no fallback for another object's import. But it takes a weak symbol that has
 * a place for a definition, as in ELF, and lld does not look at the place. Such a symbol must be
 * kept out of a DLL's exports. */
static uint32_t add_weak(CoffWriter *w, const char *name, CoffSymbol fallback) {
    if (!w->unique_ending) w->unique_ending = unique_ending(w);
    CoffSymbol weak = coff_can_direct(name) ? fallback : (CoffSymbol){.section = COFF_UNDEFINED};
    weak.storage = COFF_WEAK, weak.follower_count = 1;
    uint32_t entry = add_named(w, name, weak);
    CoffFollower follower = {.bytes = {0}};
    follower.weak.fallback = entry + 2;
    follower.weak.search = fallback.section ? COFF_SEARCH_ALIAS : COFF_LAST_RESORT;
    add_follower(w, &follower);
    if (!fallback.section) fallback.section = COFF_ABSOLUTE;
    add_named(w, coff_join(w, coff_join(w, ".weak.", name), w->unique_ending), fallback);
    return entry;
}

/* In a section that has copies, the linker's choice among those is enough. */
bool coff_is_weak(const CoffWriter *w, const ObjectSymbol *symbol) {
    if (symbol->linkage != TN_LINKAGE_WEAK && symbol->linkage != TN_LINKAGE_DISCARDABLE)
        return false;
    if (!symbol->section) return symbol_is_import(module_symbol(w->job->module, symbol->origin));
    CoffSelection selection = w->comdats[symbol->section].selection;
    return selection != COFF_ANY_COPY && selection != COFF_WITH_PARENT;
}

/* ---- The object's own ---- */

uint32_t coff_entry(CoffWriter *w, const ObjectSymbol *symbol) {
    uint32_t *known = &w->entries[symbol - w->object->symbols.items];
    if (*known) return *known;
    bool is_own = symbol->section && symbol->linkage == TN_LINKAGE_INTERNAL;
    CoffSymbol entry = {.value = (uint32_t)symbol->offset,
                        .section = (int32_t)symbol->section,
                        .type = symbol->kind == OBJECT_FUNCTION ? COFF_FUNCTION_TYPE : 0,
                        .storage = is_own ? COFF_STATIC : COFF_EXTERNAL};
    if (symbol->linkage == TN_LINKAGE_COMMON) {
        entry.value = (uint32_t)max_u64(symbol->size, 1);
        if (symbol->size > INT32_MAX)
            job_fail(w->job, TN_ERROR_LIMIT, "'%s' reaches 2 GiB", symbol->name);
    }
    return *known = (coff_is_weak(w, symbol) ? add_weak : add_named)(w, symbol->name, entry);
}

/* A file has no helper for thread-locals, and finds them by the index instead. */
uint32_t coff_helper_entry(CoffWriter *w, Helper helper) {
    uint32_t *entry = &w->helper_entries[helper];
    if (*entry) return *entry;
    HelperName name =
        helper == HELPER_THREAD_LOCAL ? (HelperName){COFF_THREAD_INDEX} : helper_name(helper);
    return *entry = add_named(w, name.text, (CoffSymbol){.storage = COFF_EXTERNAL});
}

/* The key of a COMDAT is the first symbol in it after the section's own. */
void coff_add_definitions(CoffWriter *w, const uint32_t *name_offsets) {
    const Object *object = w->object;
    for (uint32_t number = 1; number < object->sections.count; number++) {
        CoffSymbol own = {.name.offset = name_offsets[number],
                          .section = (int32_t)number,
                          .storage = COFF_STATIC,
                          .follower_count = 1};
        w->section_entries[number] = own.name.offset
                                         ? add_record(w, &own)
                                         : add_named(w, object->sections.items[number].name, own);
        add_follower(w, &(CoffFollower){.bytes = {0}});
        if (w->comdats[number].key) coff_entry(w, &object->symbols.items[w->comdats[number].key]);
    }
    VECTOR_EACH (symbol, &object->symbols)
        if ((symbol->section || symbol->linkage == TN_LINKAGE_COMMON) &&
            symbol->kind != OBJECT_NOTHING)
            coff_entry(w, symbol);
}

void coff_complete_section_entry(CoffWriter *w, uint32_t number, const CoffSection *header) {
    Comdat comdat = w->comdats[number];
    uint32_t parent = comdat.selection == COFF_WITH_PARENT ? comdat.parent : 0;
    CoffFollower follower = {.section = {.size = header->size,
                                         .relocation_count = header->relocation_count,
                                         .parent = (uint16_t)parent,
                                         .selection = (uint8_t)comdat.selection,
                                         .parent_high = (uint16_t)(parent >> 16)}};
    if (w->symbols.failed) return;
    memcpy(w->symbols.bytes + (w->section_entries[number] + 1) * record_size(w), &follower.section,
           sizeof follower.section);
}
