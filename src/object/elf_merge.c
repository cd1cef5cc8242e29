/* Sections of one name are laid end to end, symbols of one name become one, and relocations move
 * with their sections. They all have explicit addends, so no section's bytes need to change.
 *
 * A group's sections stay apart, except for a JIT. Of two groups of one name the first is kept. */
#include "code/unit.h"
#include "object/elf.h"
#include "object/elf_file.h"
#include "object/elf_writer.h"

/* The bytes of one input's section, and their offset in the merged one. */
typedef struct Part {
    const char *bytes;
    uint64_t offset, size;
} Part;

typedef struct Merged {
    const char *name;
    Elf64_Shdr header;
    VECTOR(Part) parts;
    VECTOR(Elf64_Rela) relocations; /* which name symbols by their place in `symbols` */
    uint32_t symbol;                /* the section's own */
    uint32_t group;                 /* from 1, or zero */
} Merged;

typedef struct Group {
    uint32_t flags;
    uint32_t symbol; /* its place in `symbols` */
} Group;

/* Where a section of an input went. Section 0 is none. */
typedef struct Placement {
    uint32_t section;
    uint64_t offset;
    uint32_t group; /* its own number if it is a group, or else that of its group */
    bool is_dropped;
} Placement;

typedef struct Merger {
    Job *job;
    Heap *heap;
    Interner section_keys; /* a section's number is its Name */
    Buffer key;
    VECTOR(Merged) sections;
    Interner group_names;
    VECTOR(Group) groups;
    Interner global_names;
    VECTOR(uint32_t) globals; /* by Name less one: its place in `symbols` */
    VECTOR(ElfSymbol) symbols;
    Buffer symbol_names;

    ElfFile input; /* the one at hand */
    VECTOR(Placement) placements;
    VECTOR(uint32_t) symbol_places;
} Merger;

bool elf_can_merge(const Target *target) {
    return target->object_format == OBJECT_ELF && target->facts.pointer_size == 8 &&
           !target->facts.big_endian && !target_host()->facts.big_endian;
}

/* ---- Sections ---- */

/* LLVM's table of the symbols whose addresses matter is optional, and goes by symbol number. */
static bool is_copied(const Elf64_Shdr *header) {
    uint32_t type = header->sh_type;
    return type != SHT_NULL && type != SHT_SYMTAB && type != SHT_SYMTAB_SHNDX &&
           type != SHT_STRTAB && type != SHT_RELA && type != SHT_GROUP && type != SHT_LLVM_ADDRSIG;
}

/* These describe the whole file, and are alike in every unit. */
static bool is_wanted_once(const Elf64_Shdr *header, const char *name) {
    return strcmp(name, ".note.gnu.property") == 0 ||
           (header->sh_type == SHT_RISCV_ATTRIBUTES && !(header->sh_flags & SHF_ALLOC));
}

static bool add_section(Merger *merger, const Elf64_Shdr *header, const char *name,
                        uint32_t group) {
    Merged section = {name, *header, .symbol = merger->symbols.count, .group = group};
    section.header.sh_size = 0;
    ElfSymbol symbol = {{.st_info = ELF64_ST_INFO(STB_LOCAL, STT_SECTION)}, merger->sections.count};
    return vector_push(merger->heap, &merger->symbols, symbol) &&
           vector_push(merger->heap, &merger->sections, section);
}

/* Code, thread-locals and other data stay apart, whatever their names. So does each list of
 * constructors or destructors, to keep its place among those in groups. Zero on failure. */
static uint32_t find_section(Merger *merger, const Elf64_Shdr *header, const char *name,
                             uint32_t group) {
    uint64_t nature = (header->sh_flags & (SHF_EXECINSTR | SHF_TLS)) | (uint64_t)group << 32;
    merger->key.length = 0;
    buffer_append(&merger->key, &nature, sizeof nature);
    if (header->sh_type == SHT_INIT_ARRAY || header->sh_type == SHT_FINI_ARRAY)
        buffer_append(&merger->key, &merger->sections.count, sizeof merger->sections.count);
    buffer_add(&merger->key, name);
    if (merger->key.failed) return 0;
    Name number = intern(&merger->section_keys, merger->key.bytes, merger->key.length);
    return number != merger->sections.count || add_section(merger, header, name, group) ? number
                                                                                        : 0;
}

static bool place_section(Merger *merger, const Elf64_Shdr *header, Placement *placement) {
    const char *name = merger->input.section_names + header->sh_name;
    if (!(placement->section = find_section(merger, header, name, placement->group))) return false;
    Merged *section = &merger->sections.items[placement->section];
    Elf64_Shdr *total = &section->header;
    if (total->sh_size && is_wanted_once(header, name)) return true;

    placement->offset = align_up(total->sh_size, max_u64(header->sh_addralign, 1));
    total->sh_size = placement->offset + header->sh_size;
    total->sh_addralign = max_u64(total->sh_addralign, header->sh_addralign);
    total->sh_flags |= header->sh_flags;
    if (header->sh_type == SHT_NOBITS) return true;
    total->sh_type = header->sh_type;
    return vector_push(
        merger->heap, &section->parts,
        {merger->input.bytes + header->sh_offset, placement->offset, header->sh_size});
}

/* ---- Groups ---- */

static bool place_group(Merger *merger, uint32_t index) {
    const Elf64_Shdr *header = &merger->input.sections[index];
    const uint32_t *words = (const uint32_t *)(merger->input.bytes + header->sh_offset);
    const char *name = merger->input.symbol_names + merger->input.symbols[header->sh_info].st_name;
    Placement placement = {0};
    if (words[0] & GRP_COMDAT) {
        uint32_t known_count = merger->group_names.entries.count;
        Name number = intern(&merger->group_names, name, strlen(name));
        if (!number) return false;
        placement.is_dropped = number <= known_count;
    }
    if (!placement.is_dropped && !merger->job->exposures) {
        if (!vector_push(merger->heap, &merger->groups, {words[0], 0})) return false;
        placement.group = merger->groups.count;
    }
    merger->placements.items[index] = placement;
    for (size_t i = 1; i < header->sh_size / sizeof *words; i++)
        merger->placements.items[words[i]] = placement;
    return true;
}

/* Once the input's symbols have their places. */
static void name_group(Merger *merger, uint32_t index) {
    uint32_t group = merger->placements.items[index].group;
    if (group)
        merger->groups.items[group - 1].symbol =
            merger->symbol_places.items[merger->input.sections[index].sh_info];
}

/* ---- Symbols ---- */

static bool add_symbol(Merger *merger, ElfSymbol symbol, const char *name, uint32_t *place) {
    size_t length = strlen(name);
    if (!merger->job->exposures) marked_symbol(merger->job->module, name, &length);
    symbol.entry.st_name = (uint32_t)merger->symbol_names.length;
    buffer_append(&merger->symbol_names, name, length);
    buffer_add_char(&merger->symbol_names, '\0');
    *place = merger->symbols.count;
    return !merger->symbol_names.failed && vector_push(merger->heap, &merger->symbols, symbol);
}

/* A definition prevails over references, and a strong reference over a weak one. */
static void unite_symbols(ElfSymbol *known, ElfSymbol other) {
    bool prevails =
        other.entry.st_shndx != SHN_UNDEF ||
        (known->entry.st_shndx == SHN_UNDEF && ELF64_ST_BIND(known->entry.st_info) == STB_WEAK);
    other.entry.st_name = known->entry.st_name;
    if (prevails) *known = other;
}

static bool add_global(Merger *merger, ElfSymbol symbol, const char *name, uint32_t *place) {
    if (symbol.section && marked_symbol(merger->job->module, name, NULL)) {
        symbol.entry.st_info = ELF64_ST_INFO(STB_LOCAL, ELF64_ST_TYPE(symbol.entry.st_info));
        symbol.entry.st_other &= ~STV_MASK;
    }
    Name number = intern(&merger->global_names, name, strlen(name));
    if (!number) return false;
    if (number > merger->globals.count)
        return add_symbol(merger, symbol, name, place) &&
               vector_push(merger->heap, &merger->globals, *place);
    *place = merger->globals.items[number - 1];
    unite_symbols(&merger->symbols.items[*place], symbol);
    return true;
}

static bool merge_symbol(Merger *merger, ElfSymbol symbol, uint32_t *place) {
    const char *name = merger->input.symbol_names + symbol.entry.st_name;
    Placement placement = merger->placements.items[symbol.section];
    if (symbol.section && !placement.section) {
        /* It is in a group that was dropped, or is only a group's name. */
        symbol.entry.st_value = symbol.entry.st_size = 0;
        symbol.entry.st_shndx =
            ELF64_ST_BIND(symbol.entry.st_info) == STB_LOCAL ? SHN_ABS : SHN_UNDEF;
    }
    symbol.section = placement.section;
    symbol.entry.st_value += placement.offset;
    if (ELF64_ST_BIND(symbol.entry.st_info) != STB_LOCAL)
        return add_global(merger, symbol, name, place);
    if (ELF64_ST_TYPE(symbol.entry.st_info) != STT_SECTION)
        return add_symbol(merger, symbol, name, place);
    *place = merger->sections.items[symbol.section].symbol;
    return true;
}

static bool merge_symbols(Merger *merger) {
    if (!vector_resize(merger->heap, &merger->symbol_places, merger->input.symbol_count + 1))
        return false;
    merger->symbol_places.items[0] = 0;
    for (uint32_t i = 1; i < merger->input.symbol_count; i++)
        if (!merge_symbol(merger, elf_symbol(&merger->input, i), &merger->symbol_places.items[i]))
            return false;
    return true;
}

/* ---- Relocations, and one input as a whole ---- */

static bool merge_relocations(Merger *merger, const Elf64_Shdr *table) {
    Placement placement = merger->placements.items[table->sh_info];
    if (placement.is_dropped) return true;
    Merged *section = &merger->sections.items[placement.section];
    size_t count;
    const Elf64_Rela *relocations = elf_relocations(&merger->input, table, &count);
    for (size_t i = 0; i < count; i++) {
        Elf64_Rela relocation = relocations[i];
        ElfSymbol symbol = elf_symbol(&merger->input, ELF64_R_SYM(relocation.r_info));
        uint32_t place = merger->symbol_places.items[ELF64_R_SYM(relocation.r_info)];
        if (ELF64_ST_TYPE(symbol.entry.st_info) == STT_SECTION)
            relocation.r_addend += (int64_t)merger->placements.items[symbol.section].offset;
        relocation.r_offset += placement.offset;
        relocation.r_info = ELF64_R_INFO(place, ELF64_R_TYPE(relocation.r_info));
        if (!vector_push(merger->heap, &section->relocations, relocation)) return false;
    }
    return true;
}

static bool merge_input(Merger *merger, const Buffer *file) {
    merger->input = elf_file(file->bytes);
    const Elf64_Shdr *headers = merger->input.sections;
    uint32_t count = merger->input.section_count;
    if (!vector_resize(merger->heap, &merger->placements, count)) return false;
    memset(merger->placements.items, 0, count * sizeof(Placement));
    for (uint32_t i = 0; i < count; i++) {
        Placement *placement = &merger->placements.items[i];
        if (headers[i].sh_type == SHT_GROUP && !place_group(merger, i)) return false;
        if (is_copied(&headers[i]) && !placement->is_dropped &&
            !place_section(merger, &headers[i], placement))
            return false;
    }
    if (!merge_symbols(merger)) return false;
    for (uint32_t i = 0; i < count; i++) {
        if (headers[i].sh_type == SHT_GROUP) name_group(merger, i);
        if (headers[i].sh_type == SHT_RELA && !merge_relocations(merger, &headers[i])) return false;
    }
    return true;
}

/* ---- Writing ---- */

static void declare_sections(const Merger *merger, ElfWriter *elf) {
    VECTOR_EACH (group, &merger->groups) elf_declare_group(elf, group->flags);
    for (uint32_t number = 1; number < merger->sections.count; number++) {
        const Merged *section = &merger->sections.items[number];
        elf_declare_section(
            elf, section->name,
            (Elf64_Shdr){.sh_type = section->header.sh_type,
                         .sh_flags = section->header.sh_flags & ~(uint64_t)SHF_GROUP,
                         .sh_entsize = section->header.sh_entsize},
            section->group);
    }
}

/* `symbol_places` gets the final number of each. */
static void write_symbols(Merger *merger, ElfWriter *elf, bool locals) {
    for (uint32_t i = 1; i < merger->symbols.count; i++) {
        ElfSymbol symbol = merger->symbols.items[i];
        if ((ELF64_ST_BIND(symbol.entry.st_info) == STB_LOCAL) != locals) continue;
        if (symbol.section) symbol.section += merger->groups.count;
        merger->symbol_places.items[i] =
            ELF64_ST_TYPE(symbol.entry.st_info) == STT_SECTION
                ? symbol.section
                : elf_add_symbol(elf, merger->symbol_names.bytes + symbol.entry.st_name, symbol);
    }
}

static void write_section(const Merger *merger, ElfWriter *elf, uint32_t number) {
    const Merged *section = &merger->sections.items[number];
    uint64_t alignment = max_u64(section->header.sh_addralign, 1);
    number += merger->groups.count;
    if (section->header.sh_type == SHT_NOBITS) {
        elf_reserve(elf, number, alignment, section->header.sh_size);
        return;
    }
    elf_open(elf, number, alignment);
    VECTOR_EACH (part, &section->parts) {
        elf_pad_to(elf, part->offset);
        buffer_append(elf->file, part->bytes, part->size);
    }
    elf_pad_to(elf, section->header.sh_size);
    VECTOR_EACH (relocation, &section->relocations) {
        elf_relocate(elf, relocation->r_offset, ELF64_R_TYPE(relocation->r_info),
                     merger->symbol_places.items[ELF64_R_SYM(relocation->r_info)],
                     relocation->r_addend);
    }
    elf_close(elf);
}

static bool write_file(Merger *merger, Buffer *file) {
    if (!vector_resize(merger->heap, &merger->symbol_places, merger->symbols.count)) return false;
    const Elf64_Ehdr *model = merger->input.header;
    ElfWriter elf;
    elf_start(&elf, merger->job, file, model->e_machine);
    elf.header.e_flags = model->e_flags;
    elf.header.e_ident[EI_OSABI] = model->e_ident[EI_OSABI];
    declare_sections(merger, &elf);
    write_symbols(merger, &elf, true);
    write_symbols(merger, &elf, false);
    for (uint32_t i = 0; i < merger->groups.count && !merger->job->error; i++)
        elf_name_group(&elf, 1 + i, merger->symbol_places.items[merger->groups.items[i].symbol]);
    for (uint32_t number = 1; number < merger->sections.count && !merger->job->error; number++)
        write_section(merger, &elf, number);
    return elf_finish(&elf);
}

static void free_merger(Merger *merger) {
    VECTOR_EACH (section, &merger->sections) {
        vector_free(merger->heap, &section->parts);
        vector_free(merger->heap, &section->relocations);
    }
    vector_free(merger->heap, &merger->sections);
    vector_free(merger->heap, &merger->globals);
    vector_free(merger->heap, &merger->symbols);
    vector_free(merger->heap, &merger->placements);
    vector_free(merger->heap, &merger->symbol_places);
    interner_free(&merger->section_keys);
    interner_free(&merger->group_names);
    vector_free(merger->heap, &merger->groups);
    interner_free(&merger->global_names);
    buffer_free(&merger->key);
    buffer_free(&merger->symbol_names);
}

bool elf_merge(Job *job, const Buffer *files, uint32_t count, Buffer *merged) {
    Heap *heap = &job->heap;
    Merger merger = {job,
                     heap,
                     .section_keys.arena.heap = heap,
                     .key.heap = heap,
                     .group_names.arena.heap = heap,
                     .global_names.arena.heap = heap,
                     .symbol_names.heap = heap};
    bool done = vector_push(heap, &merger.sections, (Merged){0}) &&
                vector_push(heap, &merger.symbols, (ElfSymbol){0});
    for (uint32_t i = 0; done && i < count; i++) done = merge_input(&merger, &files[i]);
    done = done && write_file(&merger, merged);
    free_merger(&merger);
    return done;
}
