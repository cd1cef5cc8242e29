/* Changes LLVM's COFF, in place, where MinGW's linkers would misread it. */
#include "object/coff.h"
#include "object/coff_file.h"

static char *record_of(const CoffFile *file, uint32_t index) {
    return (char *)file->symbols + (size_t)index * file->symbol_size;
}

static void set_follower(const CoffFile *file, uint32_t index, CoffFollower follower) {
    memcpy(record_of(file, index + 1), &follower, file->symbol_size);
}

/* As coff_symbols.c writes it. An alias may fall back on another weak symbol. */
static void mend_weak(const CoffFile *file, uint32_t index) {
    CoffSymbol weak = coff_symbol(file, index);
    CoffShortName room;
    uint32_t fallback = index;
    while (coff_symbol(file, fallback).storage == COFF_WEAK)
        fallback = coff_follower(file, fallback).weak.fallback;
    if (coff_symbol(file, fallback).section <= 0) {
        CoffFollower follower = coff_follower(file, index);
        follower.weak.search = COFF_LAST_RESORT;
        set_follower(file, index, follower);
    } else if (coff_can_direct(coff_symbol_name(file, &weak, room))) {
        size_t start = offsetof(CoffSymbol, value), end = file->symbol_size - COFF_SYMBOL_TAIL;
        memcpy(record_of(file, index) + start, record_of(file, fallback) + start, end - start);
    }
}

/* ---- Unwind data. LLVM leaves a linker to tell their copies by name, even where the code has
 * none. Internal functions of two objects may share a name, and one would then have no data. ----
 */

static void tie(const CoffFile *file, uint32_t entry, uint32_t parent) {
    CoffFollower follower = coff_follower(file, entry);
    follower.section.selection = COFF_WITH_PARENT;
    follower.section.parent = (uint16_t)parent;
    follower.section.parent_high = (uint16_t)(parent >> 16);
    set_follower(file, entry, follower);
}

/* `entries` has, by section, the place of its symbol. */
static void tie_unwinding(const CoffFile *file, const uint32_t *entries, uint32_t number) {
    enum { FIELD_COUNT = sizeof(CoffFunction) / sizeof(uint32_t) };
    const CoffSection *section = &file->sections[number - 1];
    CoffShortName room;
    if (strncmp(coff_section_name(file, section, room), ".pdata$", strlen(".pdata$")) != 0) return;
    uint32_t count;
    const CoffRelocation *fields = coff_relocations(file, section, &count);
    if (count < FIELD_COUNT) return;
    uint32_t code = (uint32_t)coff_symbol(file, fields[0].symbol).section;
    if (coff_follower(file, entries[code]).section.selection != COFF_UNIQUE) return;
    tie(file, entries[number], code);
    tie(file, entries[coff_symbol(file, fields[FIELD_COUNT - 1].symbol).section], code);
}

void coff_mend(Heap *heap, Buffer *bytes) {
    CoffFile file;
    if (coff_open(&file, bytes)) return;
    uint32_t *entries = heap_allocate_zeroed(heap, file.section_count + 1, sizeof *entries);
    if (!entries) return;
    CoffSymbol symbol;
    for (uint32_t i = 0; i < file.symbol_count; i += 1 + symbol.follower_count) {
        symbol = coff_symbol(&file, i);
        if (symbol.storage == COFF_WEAK) mend_weak(&file, i);
        if (symbol.section > 0 && coff_is_of_section(&symbol)) entries[symbol.section] = i;
    }
    for (uint32_t number = 1; number <= file.section_count; number++)
        tie_unwinding(&file, entries, number);
    heap_free(heap, entries);
}
