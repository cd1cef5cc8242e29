#include "object/elf_file.h"

ElfFile elf_file(const char *bytes) {
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)bytes;
    const Elf64_Shdr *sections = (const Elf64_Shdr *)(bytes + header->e_shoff);
    /* A number that is too large for the header is in section 0. */
    uint32_t names = header->e_shstrndx == SHN_XINDEX ? sections->sh_link : header->e_shstrndx;
    ElfFile file = {bytes, header, sections,
                    .section_count =
                        header->e_shnum ? header->e_shnum : (uint32_t)sections->sh_size,
                    .section_names = bytes + sections[names].sh_offset};
    for (const Elf64_Shdr *table = sections; table < sections + file.section_count; table++) {
        if (table->sh_type == SHT_SYMTAB_SHNDX)
            file.large_sections = (const uint32_t *)(bytes + table->sh_offset);
        if (table->sh_type != SHT_SYMTAB) continue;
        file.symbols = (const Elf64_Sym *)(bytes + table->sh_offset);
        file.symbol_count = (uint32_t)(table->sh_size / sizeof(Elf64_Sym));
        file.symbol_names = bytes + sections[table->sh_link].sh_offset;
    }
    return file;
}
