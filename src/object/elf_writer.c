/* The ELF container, as chapter 4 of the System V ABI defines it. */
#include "object/elf_writer.h"

#include <string.h>

static uint64_t file_size(const ElfWriter *elf) {
    return elf->file->length - elf->origin;
}

static void put_zeros(ElfWriter *elf, uint64_t count) {
    char *zeros = count ? buffer_extend(elf->file, count) : NULL;
    if (zeros) memset(zeros, 0, count);
}

static void align_file(ElfWriter *elf, uint64_t alignment) {
    put_zeros(elf, align_up(file_size(elf), alignment) - file_size(elf));
}

static uint32_t add_name(Buffer *names, const char *name) {
    uint32_t offset = (uint32_t)names->length;
    buffer_append(names, name, strlen(name) + 1);
    return offset;
}

/* ---- Sections and symbols ---- */

static uint32_t add_section(ElfWriter *elf, Elf64_Shdr header, uint32_t group) {
    Heap *heap = &elf->job->heap;
    if (group) header.sh_flags |= SHF_GROUP;
    if (header.sh_flags & SHF_GNU_RETAIN) elf->header.e_ident[EI_OSABI] = ELFOSABI_GNU;
    bool is_added =
        vector_push(heap, &elf->section_groups, group) && vector_push(heap, &elf->sections, header);
    return is_added ? elf->sections.count - 1 : 0;
}

static uint16_t short_number(uint32_t section) {
    return section < SHN_LORESERVE ? (uint16_t)section : SHN_XINDEX;
}

uint32_t elf_add_symbol(ElfWriter *elf, const char *name, ElfSymbol symbol) {
    if (name) symbol.entry.st_name = add_name(&elf->symbol_names, name);
    if (symbol.section) symbol.entry.st_shndx = short_number(symbol.section);
    vector_push(&elf->job->heap, &elf->symbols, symbol.entry);
    vector_push(&elf->job->heap, &elf->symbol_sections,
                symbol.entry.st_shndx == SHN_XINDEX ? symbol.section : 0);
    return elf->symbols.count - 1;
}

static const char relocation_prefix[] = ".rela";

/* Each name is stored as the tail of its relocation section's. */
void elf_declare_section(ElfWriter *elf, const char *name, Elf64_Shdr header, uint32_t group) {
    buffer_add(&elf->section_names, relocation_prefix);
    header.sh_name = add_name(&elf->section_names, name);
    header.sh_addralign = 1;
    ElfSymbol own = {{.st_info = ELF64_ST_INFO(STB_LOCAL, STT_SECTION)},
                     add_section(elf, header, group)};
    elf_add_symbol(elf, NULL, own);
}

void elf_declare_group(ElfWriter *elf, uint32_t flags) {
    vector_push(&elf->job->heap, &elf->groups, {flags, 0});
    elf_declare_section(elf, ".group", (Elf64_Shdr){.sh_type = SHT_GROUP, .sh_entsize = 4}, 0);
}

void elf_name_group(ElfWriter *elf, uint32_t group, uint32_t symbol) {
    elf->sections.items[group].sh_info = symbol;
}

void elf_open(ElfWriter *elf, uint32_t section, uint64_t alignment) {
    align_file(elf, min_u64(alignment, 16));
    elf->open_section = section;
    elf->sections.items[section].sh_addralign = alignment;
    elf->sections.items[section].sh_offset = file_size(elf);
}

static uint32_t add_table(ElfWriter *elf, Elf64_Shdr header, const void *bytes, size_t size) {
    align_file(elf, 8);
    header.sh_offset = file_size(elf);
    header.sh_size = size;
    header.sh_addralign = header.sh_entsize ? 8 : 1;
    buffer_append(elf->file, bytes, size);
    bool is_of_open = header.sh_type == SHT_RELA;
    return add_section(elf, header, is_of_open ? elf->section_groups.items[elf->open_section] : 0);
}

void elf_close(ElfWriter *elf) {
    Elf64_Shdr *section = &elf->sections.items[elf->open_section];
    section->sh_size = elf_offset(elf);
    if (elf->relocations.count == 0 || elf->job->error) return;
    Elf64_Shdr header = {.sh_name = section->sh_name - (uint32_t)strlen(relocation_prefix),
                         .sh_type = SHT_RELA,
                         .sh_flags = SHF_INFO_LINK,
                         .sh_info = elf->open_section,
                         .sh_entsize = sizeof(Elf64_Rela)};
    add_table(elf, header, elf->relocations.items, elf->relocations.count * sizeof(Elf64_Rela));
    elf->relocations.count = 0;
}

void elf_reserve(ElfWriter *elf, uint32_t section, uint64_t alignment, uint64_t size) {
    elf_open(elf, section, alignment);
    elf->sections.items[section].sh_size = size;
}

void elf_pad_to(ElfWriter *elf, uint64_t offset) {
    if (offset > elf_offset(elf)) put_zeros(elf, offset - elf_offset(elf));
}

/* ---- The file ---- */

void elf_start(ElfWriter *elf, Job *job, Buffer *file, uint16_t machine) {
    *elf = (ElfWriter){.job = job, .file = file, .origin = file->length};
    elf->header = (Elf64_Ehdr){.e_ident = ELF_IDENTITY,
                               .e_type = ET_REL,
                               .e_machine = machine,
                               .e_version = EV_CURRENT,
                               .e_ehsize = sizeof(Elf64_Ehdr),
                               .e_shentsize = sizeof(Elf64_Shdr)};
    elf->symbol_names.heap = elf->section_names.heap = &job->heap;
    put_zeros(elf, sizeof(Elf64_Ehdr));
    add_name(&elf->section_names, "");
    add_section(elf, (Elf64_Shdr){0}, 0);
    elf_add_symbol(elf, "", (ElfSymbol){0});
}

static void put_word(ElfWriter *elf, uint64_t offset, uint32_t word) {
    memcpy(elf->file->bytes + elf->origin + offset, &word, sizeof word);
}

/* Each has its flags, and then the numbers of its members. */
static void write_groups(ElfWriter *elf) {
    Elf64_Shdr *headers = elf->sections.items;
    VECTOR_EACH (group, &elf->section_groups) {
        if (*group) elf->groups.items[*group - 1].member_count++;
    }
    align_file(elf, 4);
    for (uint32_t group = 1; group <= elf->groups.count; group++) {
        headers[group].sh_offset = file_size(elf);
        headers[group].sh_size = headers[group].sh_addralign = 4;
        buffer_append(elf->file, &elf->groups.items[group - 1].flags, 4);
        put_zeros(elf, 4 * (uint64_t)elf->groups.items[group - 1].member_count);
    }
    for (uint32_t member = 1; !elf->file->failed && member < elf->sections.count; member++) {
        Elf64_Shdr *group = &headers[elf->section_groups.items[member]];
        if (group == headers) continue;
        put_word(elf, group->sh_offset + group->sh_size, member);
        group->sh_size += 4;
    }
}

static void add_symbol_table(ElfWriter *elf) {
    uint32_t locals = 0, index = elf->sections.count;
    VECTOR_EACH (symbol, &elf->symbols) locals += ELF64_ST_BIND(symbol->st_info) == STB_LOCAL;
    VECTOR_EACH (section, &elf->sections) {
        if (section->sh_type == SHT_RELA || section->sh_type == SHT_GROUP) section->sh_link = index;
    }
    Elf64_Shdr symbols = {.sh_name = add_name(&elf->section_names, ".symtab"),
                          .sh_type = SHT_SYMTAB,
                          .sh_link = index + 1,
                          .sh_info = locals,
                          .sh_entsize = sizeof(Elf64_Sym)};
    add_table(elf, symbols, elf->symbols.items, elf->symbols.count * sizeof(Elf64_Sym));
    Elf64_Shdr names = {.sh_name = add_name(&elf->section_names, ".strtab"), .sh_type = SHT_STRTAB};
    add_table(elf, names, elf->symbol_names.bytes, elf->symbol_names.length);
    if (index <= SHN_LORESERVE) return;
    Elf64_Shdr large = {.sh_name = add_name(&elf->section_names, ".symtab_shndx"),
                        .sh_type = SHT_SYMTAB_SHNDX,
                        .sh_link = index,
                        .sh_entsize = sizeof(uint32_t)};
    add_table(elf, large, elf->symbol_sections.items,
              elf->symbol_sections.count * sizeof(uint32_t));
}

static void add_headers(ElfWriter *elf) {
    Elf64_Shdr names = {.sh_name = add_name(&elf->section_names, ".shstrtab"),
                        .sh_type = SHT_STRTAB};
    uint32_t last = add_table(elf, names, elf->section_names.bytes, elf->section_names.length);
    align_file(elf, 8);
    elf->header.e_shoff = file_size(elf);
    elf->header.e_shstrndx = short_number(last);
    /* A number that is too large for the header goes in section 0. */
    if (elf->sections.count < SHN_LORESERVE)
        elf->header.e_shnum = (uint16_t)elf->sections.count;
    else
        elf->sections.items[0].sh_size = elf->sections.count;
    if (last >= SHN_LORESERVE) elf->sections.items[0].sh_link = last;
    buffer_append(elf->file, elf->sections.items, elf->sections.count * sizeof(Elf64_Shdr));
    if (!elf->file->failed)
        memcpy(elf->file->bytes + elf->origin, &elf->header, sizeof elf->header);
}

bool elf_finish(ElfWriter *elf) {
    Heap *heap = &elf->job->heap;
    if (!elf->job->error && elf->groups.count) write_groups(elf);
    if (!elf->job->error) add_symbol_table(elf);
    if (!elf->job->error) add_headers(elf);
    vector_free(heap, &elf->section_groups);
    vector_free(heap, &elf->groups);
    vector_free(heap, &elf->sections);
    vector_free(heap, &elf->symbols);
    vector_free(heap, &elf->symbol_sections);
    vector_free(heap, &elf->relocations);
    buffer_free(&elf->symbol_names);
    buffer_free(&elf->section_names);
    if (elf->file->failed) heap_refuse(heap);
    return !elf->job->error;
}
