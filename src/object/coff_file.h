/* The tables of a COFF file in memory, of either size. */
#pragma once

#include "base/buffer.h"
#include "object/coff_format.h"

typedef struct CoffFile {
    const char *bytes;
    size_t size;
    const CoffSection *sections; /* section N is at N - 1 */
    uint32_t section_count, symbol_count;
    const char *symbols, *strings;
    uint32_t symbol_size, strings_size;
} CoffFile;

/* Checks that each table and each section's contents lie within the file. Gives what is wrong, as
 * the end of a sentence; or NULL. */
const char *coff_open(CoffFile *file, const Buffer *bytes);

CoffSymbol coff_symbol(const CoffFile *file, uint32_t index);
CoffFollower coff_follower(const CoffFile *file, uint32_t index);

/* Whether it is a section's own, whose follower says how a linker chooses among copies. */
static inline bool coff_is_of_section(const CoffSymbol *symbol) {
    return symbol->storage == COFF_STATIC && symbol->follower_count && symbol->type == 0;
}

/* NULL if they do not lie within the file. */
const CoffRelocation *coff_relocations(const CoffFile *file, const CoffSection *section,
                                       uint32_t *count);

/* A short name is copied to `room`. Both are NULL for one that is not among the strings. */
typedef char CoffShortName[COFF_SHORT_NAME + 1];
const char *coff_symbol_name(const CoffFile *file, const CoffSymbol *symbol, CoffShortName room);
const char *coff_section_name(const CoffFile *file, const CoffSection *section, CoffShortName room);
