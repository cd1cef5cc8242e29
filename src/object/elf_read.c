/* An ELF file as an Object. Its symbols keep their numbers. */
#include "ir/names.h"
#include "object/elf.h"
#include "object/elf_file.h"

typedef struct Reader {
    Object *object;
    ElfFile file;
    const ElfMachine *machine;
    uint32_t *numbers; /* by the file's section: the object's, or zero */
} Reader;

static SectionKind kind_of(const Elf64_Shdr *header, const char *name) {
    if (!(header->sh_flags & SHF_ALLOC)) return SECTION_DEBUG;
    if (header->sh_flags & SHF_EXECINSTR) return SECTION_CODE;
    if (header->sh_flags & SHF_TLS) return SECTION_THREAD_LOCALS;
    if (strcmp(name, ".eh_frame") == 0) return SECTION_FRAMES;
    if (!(header->sh_flags & SHF_WRITE)) return SECTION_CONSTANTS;
    return section_is_in_family(name, ".data.rel.ro") ? SECTION_RELOCATED : SECTION_VARIABLES;
}

/* Merging has left one section of each name and kind. */
static bool read_section(Reader *r, uint32_t index) {
    const Elf64_Shdr *header = &r->file.sections[index];
    const char *name = r->file.section_names + header->sh_name;
    if (!(header->sh_flags & SHF_ALLOC) && strncmp(name, ".debug_", strlen(".debug_")) != 0)
        return true;
    bool is_zeros = header->sh_type == SHT_NOBITS;
    if (!is_zeros && header->sh_size > UINT32_MAX)
        return job_fail(r->object->job, TN_ERROR_LIMIT, "section %s reaches 4 GiB", name);
    uint32_t number = object_section(r->object, name, kind_of(header, name), is_zeros);
    if (!(r->numbers[index] = number)) return false;
    Section *section = &r->object->sections.items[number];
    section->size = header->sh_size;
    section->alignment = max_u64(header->sh_addralign, 1);
    Piece whole = {(const uint8_t *)r->file.bytes + header->sh_offset,
                   .size = (uint32_t)header->sh_size};
    return is_zeros || object_add_piece(r->object, number, whole);
}

static ObjectSymbolKind symbol_kind(uint8_t info) {
    switch (ELF64_ST_TYPE(info)) {
    case STT_NOTYPE: return OBJECT_UNKNOWN;
    case STT_FUNC: return OBJECT_FUNCTION;
    case STT_OBJECT: return OBJECT_DATA;
    case STT_TLS: return OBJECT_THREAD_LOCAL;
    default: return OBJECT_NOTHING;
    }
}

static ObjectSymbol read_symbol(const Reader *r, uint32_t index) {
    ElfSymbol symbol = elf_symbol(&r->file, index);
    uint8_t binding = ELF64_ST_BIND(symbol.entry.st_info);
    return (ObjectSymbol){.name = r->file.symbol_names + symbol.entry.st_name,
                          .offset = symbol.entry.st_value,
                          .size = symbol.entry.st_size,
                          .section = r->numbers[symbol.section],
                          .called = index,
                          .addressed = index,
                          .kind = symbol_kind(symbol.entry.st_info),
                          .linkage = binding == STB_LOCAL  ? TN_LINKAGE_INTERNAL
                                     : binding == STB_WEAK ? TN_LINKAGE_WEAK
                                                           : TN_LINKAGE_EXTERNAL};
}

/* FIXUP_KIND_COUNT for one that a JIT cannot settle. */
static FixupKind fixup_kind(const ElfMachine *machine, uint32_t type) {
    if (type == machine->table_entry_too) return FIXUP_TABLE_ENTRY;
    FixupKind kind = 0;
    while (kind < FIXUP_KIND_COUNT && machine->relocations[kind] != type) kind++;
    return kind == FIXUP_THREAD_DISTANCE || kind == FIXUP_THREAD_DISTANCE_ENTRY ? FIXUP_KIND_COUNT
                                                                                : kind;
}

static bool read_relocations(Reader *r, const Elf64_Shdr *table) {
    const Section *section = &r->object->sections.items[r->numbers[table->sh_info]];
    if (!section->first) return true;
    size_t count;
    const Elf64_Rela *relocations = elf_relocations(&r->file, table, &count);
    Fixup *fixups = ARENA_ARRAY(&r->object->arena, Fixup, count);
    if (!fixups) return false;
    for (size_t i = 0; i < count; i++) {
        uint32_t type = ELF64_R_TYPE(relocations[i].r_info);
        fixups[i] = (Fixup){(uint32_t)relocations[i].r_offset, ELF64_R_SYM(relocations[i].r_info),
                            fixup_kind(r->machine, type), relocations[i].r_addend};
        if (fixups[i].kind == FIXUP_KIND_COUNT)
            return job_fail(r->object->job, TN_ERROR_BACKEND,
                            "section %s has a relocation of type %u, which cannot be loaded",
                            section->name, type);
    }
    section->first->fixups = fixups;
    section->first->fixup_count = (uint32_t)count;
    r->object->fixup_count += count;
    return true;
}

bool elf_read(Object *object, const Buffer *file) {
    Job *job = object->job;
    Reader r = {object, elf_file(file->bytes), elf_machine(job->module->cx->target), NULL};
    r.numbers = ARENA_ARRAY(&object->arena, uint32_t, r.file.section_count);
    if (!r.numbers || !vector_resize(&job->heap, &object->symbols, r.file.symbol_count))
        return false;
    for (uint32_t i = 1; i < r.file.section_count; i++)
        if (!read_section(&r, i)) return false;
    for (uint32_t i = 0; i < r.file.symbol_count; i++)
        object->symbols.items[i] = read_symbol(&r, i);
    for (uint32_t i = 1; i < r.file.section_count; i++)
        if (r.file.sections[i].sh_type == SHT_RELA && !read_relocations(&r, &r.file.sections[i]))
            return false;
    return true;
}

static void settle_table(char *bytes, const ElfFile *file, const Elf64_Shdr *table,
                         const ElfMachine *machine) {
    size_t count;
    const Elf64_Rela *relocations = elf_relocations(file, table, &count);
    for (const Elf64_Rela *at = relocations; at < relocations + count; at++) {
        FixupKind kind = fixup_kind(machine, ELF64_R_TYPE(at->r_info));
        if (kind != FIXUP_POINTER && kind != FIXUP_SECTION_OFFSET) continue;
        ElfSymbol symbol = elf_symbol(file, ELF64_R_SYM(at->r_info));
        uint64_t value =
            file->sections[symbol.section].sh_addr + symbol.entry.st_value + (uint64_t)at->r_addend;
        memcpy(bytes + file->sections[table->sh_info].sh_offset + at->r_offset, &value,
               kind == FIXUP_POINTER ? 8 : 4);
    }
}

void elf_settle_debug_sections(char *loaded, const ElfMachine *machine) {
    ElfFile file = elf_file(loaded);
    for (const Elf64_Shdr *table = file.sections; table < file.sections + file.section_count;
         table++)
        if (table->sh_type == SHT_RELA && !(file.sections[table->sh_info].sh_flags & SHF_ALLOC))
            settle_table(loaded, &file, table, machine);
}
