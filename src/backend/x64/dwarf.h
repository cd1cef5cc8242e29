/* The sections that describe code to unwinders and debuggers. */
#pragma once

#include "backend/x64/code.h"
#include "backend/x64/elf.h"

/* A function, and where it is in the file. */
typedef struct PlacedCode {
    const Symbol *symbol;
    const X64Code *code;
    uint32_t section, offset;
} PlacedCode;

/* Those of one section are together, by rising offset. */
typedef VECTOR(PlacedCode) PlacedCodes;

typedef struct DwarfSections {
    uint32_t frames;
    uint32_t abbreviations, information, lines, ranges; /* zero without debug information */
} DwarfSections;

DwarfSections dwarf_declare_sections(ElfWriter *elf);
void dwarf_write_sections(ElfWriter *elf, DwarfSections sections, const PlacedCodes *functions);

/* The contents of .eh_frame. */
void dwarf_write_frames(ElfWriter *elf, const PlacedCodes *functions);

/* What a symbol is called in the file; NULL when it has no name of either kind. */
static inline const char *symbol_file_name(const Symbol *symbol) {
    return symbol->name ? symbol->name : symbol->source_name;
}
