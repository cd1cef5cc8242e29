/* An ELF file as an Object. Its symbols keep their numbers. */
#include "ir/names.h"
#include "object/elf.h"
#include "object/elf_file.h"

/* Where one of the file's sections has gone. */
typedef struct Placed {
    uint32_t number; /* the object's section, or zero */
    uint64_t offset;
    Piece *piece;     /* NULL for zeros */
    uint32_t group;   /* the file's section that lists it, or zero */
    bool has_yielded; /* for a group: the JIT has a copy already */
} Placed;

typedef struct Reader {
    Object *object;
    ElfFile file;
    const ElfMachine *machine;
    Placed *placed; /* by the file's section */
} Reader;

static SectionKind kind_of(const Elf64_Shdr *header, const char *name) {
    if (!(header->sh_flags & SHF_ALLOC)) return SECTION_DEBUG;
    if (header->sh_flags & SHF_EXECINSTR) return SECTION_CODE;
    if (header->sh_flags & SHF_TLS) return SECTION_THREAD_LOCALS;
    if (strcmp(name, ".eh_frame") == 0) return SECTION_FRAMES;
    if (!(header->sh_flags & SHF_WRITE)) return SECTION_CONSTANTS;
    return section_is_in_family(name, ".data.rel.ro") ? SECTION_RELOCATED : SECTION_VARIABLES;
}

/* It follows any others of its name and kind. */
static Placed place(Object *object, const char *name, SectionKind kind, bool is_zeros,
                    uint64_t size, uint64_t alignment) {
    uint32_t number = object_section(object, name, kind, is_zeros);
    if (!number) return (Placed){0};
    Section *section = &object->sections.items[number];
    uint64_t offset = align_up(section->size, max_u64(alignment, 1));
    section->size = offset + size;
    section->alignment = max_u64(section->alignment, alignment);
    return (Placed){number, .offset = offset};
}

static bool read_section(Reader *r, uint32_t index) {
    const Elf64_Shdr *header = &r->file.sections[index];
    const char *name = r->file.section_names + header->sh_name;
    if (!(header->sh_flags & SHF_ALLOC) && strncmp(name, ".debug_", strlen(".debug_")) != 0)
        return true;
    bool is_zeros = header->sh_type == SHT_NOBITS;
    if (!is_zeros && header->sh_size > UINT32_MAX)
        return job_fail(r->object->job, TN_ERROR_LIMIT, "section %s reaches 4 GiB", name);
    Placed *placed = &r->placed[index];
    *placed = place(r->object, name, kind_of(header, name), is_zeros, header->sh_size,
                    header->sh_addralign);
    if (!placed->number || is_zeros) return placed->number;
    Piece whole = {(const uint8_t *)r->file.bytes + header->sh_offset, .offset = placed->offset,
                   .size = (uint32_t)header->sh_size};
    if (!object_add_piece(r->object, placed->number, whole)) return false;
    placed->piece = r->object->sections.items[placed->number].last;
    return true;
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
    Placed placed = r->placed[symbol.section];
    placed.offset += symbol.entry.st_value;
    if (symbol.entry.st_shndx == SHN_COMMON)
        placed = place(r->object, ".bss", SECTION_VARIABLES, true, symbol.entry.st_size,
                       symbol.entry.st_value);
    return (ObjectSymbol){.name = r->file.symbol_names + symbol.entry.st_name,
                          .offset = placed.offset,
                          .size = symbol.entry.st_size,
                          .section = placed.number,
                          .called = index,
                          .addressed = index,
                          .kind = symbol_kind(symbol.entry.st_info),
                          .linkage = binding == STB_LOCAL  ? TN_LINKAGE_INTERNAL
                                     : binding == STB_WEAK ? TN_LINKAGE_WEAK
                                                           : TN_LINKAGE_EXTERNAL};
}

static void read_group(Reader *r, uint32_t index) {
    const Elf64_Shdr *list = &r->file.sections[index];
    uint32_t member;
    for (uint64_t at = sizeof member; at + sizeof member <= list->sh_size; at += sizeof member) {
        memcpy(&member, r->file.bytes + list->sh_offset + at, sizeof member);
        if (member < r->file.section_count) r->placed[member].group = index;
    }
}

static void read_groups(Reader *r) {
    for (uint32_t i = 1; i < r->file.section_count; i++)
        if (r->file.sections[i].sh_type == SHT_GROUP) read_group(r, i);
    for (uint32_t i = 1; i < r->file.symbol_count; i++) {
        const ObjectSymbol *symbol = &r->object->symbols.items[i];
        if (symbol->linkage != TN_LINKAGE_WEAK) continue;
        uint32_t group = r->placed[elf_symbol(&r->file, i).section].group;
        if (group && object_has_yielded(r->object, symbol->name))
            r->placed[group].has_yielded = true;
    }
}

/* Such a list is left null, so that only the first copy's constructors and destructors run. */
static bool is_yielded_list(const Reader *r, uint32_t index) {
    uint32_t type = r->file.sections[index].sh_type;
    return r->placed[r->placed[index].group].has_yielded &&
           (type == SHT_INIT_ARRAY || type == SHT_FINI_ARRAY);
}

FixupKind elf_fixup_kind(const ElfMachine *machine, uint32_t type) {
    if (type == 0) return FIXUP_KIND_COUNT; /* which is also that of each kind that ELF lacks */
    for (const ElfReading *reading = machine->readings; reading->type; reading++)
        if (reading->type == type) return reading->kind;
    FixupKind kind = 0;
    while (kind < FIXUP_KIND_COUNT && machine->relocations[kind] != type) kind++;
    return kind == FIXUP_THREAD_DISTANCE || kind == FIXUP_THREAD_DISTANCE_ENTRY ? FIXUP_KIND_COUNT
                                                                                : kind;
}

/* How many relocations from `first` on make one fixup of that kind, or zero if they make none. On
 * AArch64 an addend would ask for an entry of its own in the table. */
static size_t run_length(const ElfMachine *machine, FixupKind kind, const Elf64_Rela *first,
                         size_t left) {
    if (kind == FIXUP_KIND_COUNT) return 0;
    const uint16_t *followers = machine->followers[kind];
    if (first->r_addend && (*followers || kind == FIXUP_ENTRY_PAGE)) return 0;
    size_t length = 1;
    for (; followers[length - 1]; length++)
        if (length == left || ELF64_R_TYPE(first[length].r_info) != followers[length - 1] ||
            first[length].r_offset != first->r_offset + ELF_FOLLOWER_STEP * length)
            return 0;
    return length;
}

static bool read_relocations(Reader *r, const Elf64_Shdr *table) {
    Placed placed = r->placed[table->sh_info];
    if (!placed.piece || is_yielded_list(r, table->sh_info)) return true;
    size_t count;
    const Elf64_Rela *relocations = elf_relocations(&r->file, table, &count);
    Fixup *fixups = ARENA_ARRAY(&r->object->arena, Fixup, count);
    if (!fixups) return false;
    uint32_t made = 0;
    for (size_t i = 0, length; i < count; i += length) {
        uint32_t type = ELF64_R_TYPE(relocations[i].r_info);
        FixupKind kind = elf_fixup_kind(r->machine, type);
        fixups[made++] = (Fixup){(uint32_t)relocations[i].r_offset,
                                 ELF64_R_SYM(relocations[i].r_info), kind, relocations[i].r_addend};
        if (!(length = run_length(r->machine, kind, &relocations[i], count - i)))
            return job_fail(r->object->job, TN_ERROR_BACKEND,
                            "section %s has a relocation of type %u, which cannot be loaded",
                            r->object->sections.items[placed.number].name, type);
    }
    placed.piece->fixups = fixups;
    placed.piece->fixup_count = made;
    r->object->fixup_count += made;
    return true;
}

bool elf_read(Object *object, const Buffer *file) {
    Job *job = object->job;
    Reader r = {object, elf_file(file->bytes), elf_machine(job->module->cx->target), NULL};
    r.placed = ARENA_ARRAY(&object->arena, Placed, r.file.section_count);
    if (!r.placed || !vector_resize(&job->heap, &object->symbols, r.file.symbol_count))
        return false;
    for (uint32_t i = 1; i < r.file.section_count; i++)
        if (!read_section(&r, i)) return false;
    for (uint32_t i = 0; i < r.file.symbol_count; i++)
        object->symbols.items[i] = read_symbol(&r, i);
    read_groups(&r);
    for (uint32_t i = 1; i < r.file.section_count; i++)
        if (r.file.sections[i].sh_type == SHT_RELA && !read_relocations(&r, &r.file.sections[i]))
            return false;
    return !job->error;
}

static void settle_table(char *bytes, const ElfFile *file, const Elf64_Shdr *table,
                         const ElfMachine *machine) {
    size_t count;
    const Elf64_Rela *relocations = elf_relocations(file, table, &count);
    for (const Elf64_Rela *at = relocations; at < relocations + count; at++) {
        FixupKind kind = elf_fixup_kind(machine, ELF64_R_TYPE(at->r_info));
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
