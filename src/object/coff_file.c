#include "object/coff_file.h"

#include <stdlib.h>
#include <string.h>

static bool lies_in(const CoffFile *file, uint64_t offset, uint64_t size) {
    return offset <= file->size && size <= file->size - offset;
}

/* ---- Opening ---- */

/* As a big file has it. Gives the offset of the sections, or zero. */
static size_t read_header(const CoffFile *file, CoffBigHeader *big) {
    CoffHeader usual;
    if (file->size < sizeof usual) return 0;
    memcpy(&usual, file->bytes, sizeof usual);
    if (usual.machine == COFF_MACHINE && usual.optional_header_size == 0) {
        *big = (CoffBigHeader){.section_count = usual.section_count,
                               .symbols_at = usual.symbols_at,
                               .symbol_count = usual.symbol_count};
        return sizeof usual;
    }
    if (file->size < sizeof *big) return 0;
    memcpy(big, file->bytes, sizeof *big);
    bool is_big = big->machine == COFF_MACHINE &&
                  memcmp(big->class_id, COFF_BIG_CLASS, sizeof big->class_id) == 0;
    return is_big ? sizeof *big : 0;
}

static bool find_symbols(CoffFile *file, uint64_t symbols_at) {
    uint64_t strings_at = symbols_at + (uint64_t)file->symbol_count * file->symbol_size;
    if (!lies_in(file, strings_at, sizeof file->strings_size)) return false;
    file->symbols = file->bytes + symbols_at;
    file->strings = file->bytes + strings_at;
    memcpy(&file->strings_size, file->strings, sizeof file->strings_size);
    return lies_in(file, strings_at, file->strings_size) &&
           (file->strings_size <= sizeof file->strings_size ||
            file->strings[file->strings_size - 1] == '\0');
}

static bool has_sound_sections(const CoffFile *file) {
    for (uint32_t i = 0; i < file->section_count; i++) {
        const CoffSection *section = &file->sections[i];
        if (!(section->flags & COFF_HAS_ZEROS) &&
            !lies_in(file, section->contents_at, section->size))
            return false;
    }
    return true;
}

const char *coff_open(CoffFile *file, const Buffer *bytes) {
    *file = (CoffFile){.bytes = bytes->bytes, .size = bytes->length};
    CoffBigHeader header;
    size_t sections_at = read_header(file, &header);
    if (!sections_at) return "is not a COFF object for x86-64";
    file->sections = (const CoffSection *)(file->bytes + sections_at);
    file->section_count = header.section_count;
    file->symbol_count = header.symbol_count;
    file->symbol_size = sizeof(CoffSymbol) - (sections_at == sizeof header ? 0 : 2);
    bool is_sound =
        lies_in(file, sections_at, (uint64_t)file->section_count * sizeof(CoffSection)) &&
        has_sound_sections(file) && find_symbols(file, header.symbols_at);
    return is_sound ? NULL : "is damaged";
}

/* ---- Records ---- */

/* In a usual file, the highest numbers of sections stand for the negative ones. */
CoffSymbol coff_symbol(const CoffFile *file, uint32_t index) {
    enum { LAST_USUAL_SECTION = 0xfeff, TAIL = COFF_SYMBOL_TAIL };
    const char *record = file->symbols + (size_t)index * file->symbol_size;
    CoffSymbol symbol = {.section = 0};
    memcpy(&symbol, record, file->symbol_size - TAIL);
    memcpy((char *)&symbol + sizeof symbol - TAIL, record + file->symbol_size - TAIL, TAIL);
    if (file->symbol_size < sizeof symbol && symbol.section > LAST_USUAL_SECTION)
        symbol.section = (int16_t)symbol.section;
    return symbol;
}

CoffFollower coff_follower(const CoffFile *file, uint32_t index) {
    CoffFollower follower = {.bytes = {0}};
    if (index + 1 < file->symbol_count)
        memcpy(&follower, file->symbols + ((size_t)index + 1) * file->symbol_size,
               file->symbol_size);
    return follower;
}

const CoffRelocation *coff_relocations(const CoffFile *file, const CoffSection *section,
                                       uint32_t *count) {
    *count = section->relocation_count;
    if (!lies_in(file, section->relocations_at, *count * sizeof(CoffRelocation))) return NULL;
    const CoffRelocation *first = (const CoffRelocation *)(file->bytes + section->relocations_at);
    if (!(section->flags & COFF_HAS_MANY_RELOCATIONS) || *count < UINT16_MAX) return first;
    *count = first->offset - 1;
    return lies_in(file, section->relocations_at, (*count + 1ULL) * sizeof *first) ? first + 1
                                                                                   : NULL;
}

/* ---- Names ---- */

static const char *string_at(const CoffFile *file, uint64_t offset) {
    return offset >= sizeof file->strings_size && offset < file->strings_size
               ? file->strings + offset
               : NULL;
}

static const char *short_name(const char *field, CoffShortName room) {
    room[COFF_SHORT_NAME] = '\0';
    return memcpy(room, field, COFF_SHORT_NAME);
}

const char *coff_symbol_name(const CoffFile *file, const CoffSymbol *symbol, CoffShortName room) {
    return symbol->name.zero == 0 && symbol->name.offset ? string_at(file, symbol->name.offset)
                                                         : short_name(symbol->name.text, room);
}

const char *coff_section_name(const CoffFile *file, const CoffSection *section,
                              CoffShortName room) {
    const char *name = short_name(section->name, room);
    if (name[0] != '/') return name;
    if (name[1] != '/') return string_at(file, strtoull(name + 1, NULL, 10));
    uint64_t offset = 0;
    for (name += 2; *name; name++)
        offset = 64 * offset + strcspn(COFF_BASE_64, (char[]){*name, '\0'});
    return string_at(file, offset);
}
