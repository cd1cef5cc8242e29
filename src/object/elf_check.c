/* Checks that a file from outside has all that elf_read and the loader take for granted: each
 * offset, size and number within its bounds. What its code and tables mean is its own affair. */
#include "object/elf.h"
#include "object/elf_file.h"

#define LARGEST_SECTION ((uint64_t)1 << 40)

static bool lies_in(uint64_t offset, uint64_t size, uint64_t whole) {
    return offset <= whole && size <= whole - offset;
}

static bool is_table(const Elf64_Shdr *section, size_t entry_size, size_t alignment) {
    return section->sh_offset % alignment == 0 && section->sh_size % entry_size == 0;
}

static bool has_text_at(const char *bytes, const Elf64_Shdr *texts, uint64_t offset) {
    return texts->sh_type == SHT_STRTAB && offset < texts->sh_size &&
           bytes[texts->sh_offset + texts->sh_size - 1] == '\0';
}

/* ---- Before elf_file can be trusted ---- */

static bool is_sound_section(const Elf64_Shdr *section, uint64_t count, size_t size) {
    if (section->sh_addralign > TYPE_MAX_ALIGNMENT ||
        !is_power_of_two(max_u64(section->sh_addralign, 1)))
        return false;
    if (section->sh_flags & SHF_TLS &&
        (section->sh_flags & (SHF_ALLOC | SHF_EXECINSTR)) != SHF_ALLOC)
        return false;
    if (section->sh_type == SHT_NOBITS)
        return section->sh_size < LARGEST_SECTION && section->sh_flags & SHF_WRITE &&
               !(section->sh_flags & SHF_EXECINSTR);
    if (!lies_in(section->sh_offset, section->sh_size, size)) return false;
    switch (section->sh_type) {
    case SHT_SYMTAB: return is_table(section, sizeof(Elf64_Sym), 8) && section->sh_link < count;
    case SHT_RELA: return is_table(section, sizeof(Elf64_Rela), 8) && section->sh_info < count;
    case SHT_SYMTAB_SHNDX: return is_table(section, sizeof(uint32_t), 4);
    default: return true;
    }
}

static bool has_sound_sections(const char *bytes, size_t size) {
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)bytes;
    if (header->e_shentsize != sizeof(Elf64_Shdr) || header->e_shoff % 8 != 0 ||
        !lies_in(header->e_shoff, sizeof(Elf64_Shdr), size))
        return false;
    const Elf64_Shdr *sections = (const Elf64_Shdr *)(bytes + header->e_shoff);
    uint64_t count = header->e_shnum ? header->e_shnum : sections->sh_size;
    uint32_t names = header->e_shstrndx == SHN_XINDEX ? sections->sh_link : header->e_shstrndx;
    if (count > (size - header->e_shoff) / sizeof(Elf64_Shdr) || names >= count ||
        sections->sh_type)
        return false;
    uint32_t symbol_tables = 0;
    for (uint64_t i = 1; i < count; i++) {
        if (!is_sound_section(&sections[i], count, size)) return false;
        symbol_tables += sections[i].sh_type == SHT_SYMTAB;
    }
    for (uint64_t i = 1; i < count; i++)
        if (!has_text_at(bytes, &sections[names], sections[i].sh_name)) return false;
    return symbol_tables == 1;
}

/* ---- Symbols and relocations ---- */

static bool is_sound_symbol(const ElfFile *file, uint32_t index) {
    if (file->symbols[index].st_shndx == SHN_XINDEX && !file->large_sections) return false;
    ElfSymbol symbol = elf_symbol(file, index);
    const Elf64_Sym *entry = &symbol.entry;
    uint32_t type = ELF64_ST_TYPE(entry->st_info);
    if (entry->st_shndx == SHN_COMMON)
        return is_power_of_two(entry->st_value) && entry->st_value <= TYPE_MAX_ALIGNMENT &&
               entry->st_size < LARGEST_SECTION && type == STT_OBJECT;
    if (!symbol.section)
        return entry->st_shndx == SHN_UNDEF || ELF64_ST_BIND(entry->st_info) == STB_LOCAL;
    if (symbol.section >= file->section_count) return false;
    const Elf64_Shdr *section = &file->sections[symbol.section];
    return lies_in(entry->st_value, entry->st_size, section->sh_size) &&
           (ELF64_ST_BIND(entry->st_info) == STB_LOCAL ||
            (section->sh_flags & SHF_ALLOC &&
             (type == STT_TLS) == !!(section->sh_flags & SHF_TLS)));
}

static bool has_sound_symbols(const ElfFile *file, const Elf64_Shdr *table) {
    for (uint32_t i = 0; i < file->symbol_count; i++)
        if (!has_text_at(file->bytes, &file->sections[table->sh_link], file->symbols[i].st_name) ||
            !is_sound_symbol(file, i))
            return false;
    return file->symbol_count > 0 && file->symbol_count >> (FIXUP_TARGET_BITS - 1) == 0;
}

/* The loader may change the instruction that loads an address. */
static bool is_sound_relocation(const ElfFile *file, const ElfMachine *machine,
                                const Elf64_Shdr *section, const Elf64_Rela *relocation) {
    FixupKind kind = elf_fixup_kind(machine, ELF64_R_TYPE(relocation->r_info));
    uint32_t index = ELF64_R_SYM(relocation->r_info);
    bool is_wide =
        kind == FIXUP_POINTER || kind == FIXUP_DISTANCE_64 || kind == FIXUP_THREAD_OFFSET_64;
    if (index >= file->symbol_count ||
        !lies_in(relocation->r_offset, is_wide ? 8 : 4, section->sh_size) ||
        (kind == FIXUP_ADDRESS && relocation->r_offset < 3))
        return false;
    ElfSymbol symbol = elf_symbol(file, index);
    if (!symbol.section && ELF64_ST_BIND(symbol.entry.st_info) == STB_LOCAL) return false;
    return kind != FIXUP_THREAD_LOCAL ||
           (symbol.section ? file->sections[symbol.section].sh_flags & SHF_TLS
                           : symbol.entry.st_info == ELF64_ST_INFO(STB_GLOBAL, STT_TLS));
}

static bool has_sound_relocations(const ElfFile *file, const ElfMachine *machine,
                                  const Elf64_Shdr *table) {
    size_t count;
    const Elf64_Rela *all = elf_relocations(file, table, &count);
    for (size_t i = 0; i < count; i++)
        if (!is_sound_relocation(file, machine, &file->sections[table->sh_info], &all[i]))
            return false;
    return true;
}

static bool has_sound_tables(const ElfFile *file, const ElfMachine *machine) {
    const Elf64_Shdr *end = file->sections + file->section_count;
    for (const Elf64_Shdr *table = file->sections; table < end; table++)
        if (table->sh_type == SHT_SYMTAB_SHNDX && table->sh_size / 4 < file->symbol_count)
            return false;
    for (const Elf64_Shdr *table = file->sections; table < end; table++)
        if (table->sh_type == SHT_SYMTAB && !has_sound_symbols(file, table)) return false;
    for (const Elf64_Shdr *table = file->sections; table < end; table++)
        if (table->sh_type == SHT_RELA && !has_sound_relocations(file, machine, table))
            return false;
    return true;
}

const char *elf_complaint(const Buffer *file, const ElfMachine *machine) {
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)file->bytes;
    if (file->length < sizeof *header || memcmp(file->bytes, "\177ELF", 4) != 0)
        return "is not an ELF file";
    if (memcmp(file->bytes + 4, "\2\1", 2) != 0 || header->e_machine != machine->number)
        return "is for another machine";
    if (header->e_type != ET_REL) return "has been linked already";
    if (!has_sound_sections(file->bytes, file->length)) return "is truncated or damaged";
    ElfFile sound = elf_file(file->bytes);
    return has_sound_tables(&sound, machine) ? NULL : "is damaged";
}
