/* The sections that describe code to unwinders and debuggers. */
#pragma once

#include "backend/x64/code.h"
#include "object/elf.h"

/* A function, and where it is in the file. */
typedef struct PlacedCode {
    const Symbol *symbol;
    const X64Code *code;
    uint32_t section, offset;
} PlacedCode;

typedef VECTOR(PlacedCode) PlacedCodes;

typedef struct PlacedGlobal {
    const Symbol *symbol;
    uint32_t entry; /* in the symbol table */
} PlacedGlobal;

/* What is to be described. */
typedef struct Definitions {
    PlacedCodes functions;
    VECTOR(PlacedGlobal) globals; /* only with debug information */
} Definitions;

void definitions_free(Heap *heap, Definitions *placed);

typedef struct DwarfSections {
    uint32_t frames;
    uint32_t abbreviations, information, lines, ranges; /* zero without debug information */
} DwarfSections;

DwarfSections dwarf_declare_sections(ElfWriter *elf);
void dwarf_write_sections(ElfWriter *elf, DwarfSections sections, const Definitions *placed);

/* The contents of .eh_frame. */
void dwarf_write_frames(ElfWriter *elf, const PlacedCodes *functions);

/* A field that the linker fills with a place after a symbol, or in a section. */
static inline void put_reference(ElfWriter *elf, uint32_t type, uint32_t symbol, uint64_t offset) {
    elf_relocate(elf, elf_offset(elf), type, symbol, (int64_t)offset);
    elf_put(elf, 0, type == R_X86_64_64 || type == R_X86_64_DTPOFF64 ? 8 : 4);
}

/* Numbers of any length: section 7.6 of DWARF 4. */
static inline void put_unsigned_leb(Buffer *bytes, uint64_t number) {
    for (; number >= 0x80; number >>= 7) buffer_add_char(bytes, (char)(number | 0x80));
    buffer_add_char(bytes, (char)number);
}

static inline void put_signed_leb(Buffer *bytes, int64_t number) {
    for (; number >= 0x40 || number < -0x40; number >>= 7)
        buffer_add_char(bytes, (char)(number | 0x80));
    buffer_add_char(bytes, (char)(number & 0x7f));
}

/* What a symbol is called in the file; NULL when it has no name of either kind. */
static inline const char *symbol_file_name(const Symbol *symbol) {
    return symbol->name ? symbol->name : symbol->source_name;
}
