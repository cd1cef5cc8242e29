/* Finding one's way in a relocatable ELF file that is known to be sound. */
#pragma once

#include "object/elf_format.h"

#include <stddef.h>

typedef struct ElfFile {
    const char *bytes;
    const Elf64_Ehdr *header;
    const Elf64_Shdr *sections;
    const Elf64_Sym *symbols;
    uint32_t section_count, symbol_count;
    const char *section_names, *symbol_names;
    const uint32_t *large_sections; /* by symbol, where st_shndx has no room */
} ElfFile;

ElfFile elf_file(const char *bytes);

static inline ElfSymbol elf_symbol(const ElfFile *file, uint32_t index) {
    Elf64_Sym entry = file->symbols[index];
    if (entry.st_shndx == SHN_XINDEX) return (ElfSymbol){entry, file->large_sections[index]};
    return (ElfSymbol){entry, entry.st_shndx < SHN_LORESERVE ? entry.st_shndx : 0};
}

static inline const Elf64_Rela *elf_relocations(const ElfFile *file, const Elf64_Shdr *table,
                                                size_t *count) {
    *count = table->sh_size / sizeof(Elf64_Rela);
    return (const Elf64_Rela *)(file->bytes + table->sh_offset);
}
