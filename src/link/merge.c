/* Merges little-endian ELF64 objects that LLVM wrote, as `ld -r` would.
 *
 * Sections of one name are laid end to end, symbols of one name become one, and relocations move
 * with their sections. They all have explicit addends, so no section's bytes need to change. */
#include "link/merge.h"

#include "code/unit.h"
#include "object/elf.h"

/* LLVM's table of the symbols whose addresses matter. It is optional, and goes by symbol number. */
enum { SECTION_ADDRESS_SIGNIFICANCE = 0x6fff4c03 };

/* The bytes of one input's section, and their offset in the merged one. */
typedef struct Piece {
    const char *bytes;
    uint64_t offset, size;
} Piece;

typedef struct Section {
    Elf64_Shdr header;
    VECTOR(Piece) pieces;
    VECTOR(Elf64_Rela) relocations; /* which name symbols by their place in `symbols` */
    uint32_t symbol;                /* the section's own */
} Section;

/* Where a section of an input went. Section 0 is none. */
typedef struct Placement {
    uint32_t section;
    uint64_t offset;
} Placement;

typedef struct Merger {
    const tn_module *module;
    Heap *heap;
    Interner section_names; /* a section's number is its Name */
    VECTOR(Section) sections;
    Interner global_names;
    VECTOR(uint32_t) globals; /* by Name less one: its place in `symbols` */
    VECTOR(Elf64_Sym) symbols;
    Buffer symbol_names;

    /* The input at hand. */
    const char *input;
    const Elf64_Shdr *headers;
    const Elf64_Sym *input_symbols;
    VECTOR(Placement) placements;
    VECTOR(uint32_t) symbol_places;
} Merger;

bool merge_supports(const Target *target) {
    return target->object_format == OBJECT_ELF && target->facts.pointer_size == 8 &&
           !target->facts.big_endian && !target_host()->facts.big_endian;
}

/* ---- Sections ---- */

static bool is_copied(const Elf64_Shdr *header) {
    uint32_t type = header->sh_type;
    return type != SHT_NULL && type != SHT_SYMTAB && type != SHT_STRTAB && type != SHT_RELA &&
           type != SECTION_ADDRESS_SIGNIFICANCE;
}

/* These describe the whole file, and are alike in every unit. */
static bool is_wanted_once(const Elf64_Shdr *header, const char *name) {
    return strcmp(name, ".note.gnu.property") == 0 ||
           (header->sh_type == SHT_RISCV_ATTRIBUTES && !(header->sh_flags & SHF_ALLOC));
}

static bool add_section(Merger *merger, const Elf64_Shdr *header) {
    Section section = {*header, .symbol = merger->symbols.count};
    section.header.sh_size = 0;
    Elf64_Sym symbol = {.st_info = ELF64_ST_INFO(STB_LOCAL, STT_SECTION),
                        .st_shndx = (Elf64_Section)merger->sections.count};
    return vector_push(merger->heap, &merger->symbols, symbol) &&
           vector_push(merger->heap, &merger->sections, section);
}

static bool place_section(Merger *merger, const Elf64_Shdr *header, const char *name,
                          Placement *placement) {
    Name number = intern(&merger->section_names, name, strlen(name));
    if (!number || (number == merger->sections.count && !add_section(merger, header))) return false;
    Section *section = &merger->sections.items[number];
    Elf64_Shdr *total = &section->header;
    *placement = (Placement){number, 0};
    if (total->sh_size && is_wanted_once(header, name)) return true;

    placement->offset = align_up(total->sh_size, max_u64(header->sh_addralign, 1));
    total->sh_size = placement->offset + header->sh_size;
    total->sh_addralign = max_u64(total->sh_addralign, header->sh_addralign);
    total->sh_flags |= header->sh_flags;
    if (header->sh_type == SHT_NOBITS) return true;
    total->sh_type = header->sh_type;
    return vector_push(merger->heap, &section->pieces,
                       {merger->input + header->sh_offset, placement->offset, header->sh_size});
}

/* ---- Symbols ---- */

/* The length of the name without its mark; all of it unless it is an internal symbol's. */
static size_t unmarked_length(const tn_module *m, const char *name) {
    const char *dot = strrchr(name, '.');
    size_t mark_length = strlen(SHARED_NAME_MARK);
    if (!dot || (size_t)(dot + 1 - name) < mark_length) return strlen(name);
    const char *mark = dot + 1 - mark_length;
    const Symbol *namesake = module_find_symbol(m, name);
    bool marked = strncmp(mark, SHARED_NAME_MARK, mark_length) == 0 &&
                  (!namesake || symbol_is_internal(namesake));
    return marked ? (size_t)(mark - name) : strlen(name);
}

static bool add_symbol(Merger *merger, Elf64_Sym symbol, const char *name, size_t length,
                       uint32_t *place) {
    symbol.st_name = (uint32_t)merger->symbol_names.length;
    buffer_append(&merger->symbol_names, name, length);
    buffer_add_char(&merger->symbol_names, '\0');
    *place = merger->symbols.count;
    return !merger->symbol_names.failed && vector_push(merger->heap, &merger->symbols, symbol);
}

/* A definition prevails over references, and a strong reference over a weak one. */
static void unite_symbols(Elf64_Sym *known, Elf64_Sym other) {
    bool prevails = other.st_shndx != SHN_UNDEF ||
                    (known->st_shndx == SHN_UNDEF && ELF64_ST_BIND(known->st_info) == STB_WEAK);
    other.st_name = known->st_name;
    if (prevails) *known = other;
}

static bool add_global(Merger *merger, Elf64_Sym symbol, const char *name, uint32_t *place) {
    size_t length = unmarked_length(merger->module, name);
    if (name[length] && symbol.st_shndx != SHN_UNDEF) {
        symbol.st_info = ELF64_ST_INFO(STB_LOCAL, ELF64_ST_TYPE(symbol.st_info));
        symbol.st_other &= ~ELF64_ST_VISIBILITY(0xff);
    }
    Name number = intern(&merger->global_names, name, strlen(name));
    if (!number) return false;
    if (number > merger->globals.count)
        return add_symbol(merger, symbol, name, length, place) &&
               vector_push(merger->heap, &merger->globals, *place);
    *place = merger->globals.items[number - 1];
    unite_symbols(&merger->symbols.items[*place], symbol);
    return true;
}

static bool merge_symbol(Merger *merger, Elf64_Sym symbol, const char *name, uint32_t *place) {
    if (symbol.st_shndx != SHN_UNDEF && symbol.st_shndx < SHN_LORESERVE) {
        Placement placement = merger->placements.items[symbol.st_shndx];
        symbol.st_shndx = (Elf64_Section)placement.section;
        symbol.st_value += placement.offset;
    }
    if (ELF64_ST_BIND(symbol.st_info) != STB_LOCAL) return add_global(merger, symbol, name, place);
    if (ELF64_ST_TYPE(symbol.st_info) != STT_SECTION)
        return add_symbol(merger, symbol, name, unmarked_length(merger->module, name), place);
    *place = merger->sections.items[symbol.st_shndx].symbol;
    return true;
}

static bool merge_symbols(Merger *merger, const Elf64_Shdr *table) {
    const char *names = merger->input + merger->headers[table->sh_link].sh_offset;
    merger->input_symbols = (const Elf64_Sym *)(merger->input + table->sh_offset);
    if (!vector_resize(merger->heap, &merger->symbol_places, table->sh_size / sizeof(Elf64_Sym)))
        return false;
    merger->symbol_places.items[0] = 0;
    for (uint32_t i = 1; i < merger->symbol_places.count; i++) {
        Elf64_Sym symbol = merger->input_symbols[i];
        if (!merge_symbol(merger, symbol, names + symbol.st_name, &merger->symbol_places.items[i]))
            return false;
    }
    return true;
}

/* ---- Relocations, and one input as a whole ---- */

static bool merge_relocations(Merger *merger, const Elf64_Shdr *table) {
    Placement placement = merger->placements.items[table->sh_info];
    Section *section = &merger->sections.items[placement.section];
    const Elf64_Rela *relocations = (const Elf64_Rela *)(merger->input + table->sh_offset);
    for (size_t i = 0; i < table->sh_size / sizeof(Elf64_Rela); i++) {
        Elf64_Rela relocation = relocations[i];
        const Elf64_Sym *symbol = &merger->input_symbols[ELF64_R_SYM(relocation.r_info)];
        uint64_t place = merger->symbol_places.items[ELF64_R_SYM(relocation.r_info)];
        if (ELF64_ST_TYPE(symbol->st_info) == STT_SECTION)
            relocation.r_addend += (int64_t)merger->placements.items[symbol->st_shndx].offset;
        relocation.r_offset += placement.offset;
        relocation.r_info = ELF64_R_INFO(place, ELF64_R_TYPE(relocation.r_info));
        if (!vector_push(merger->heap, &section->relocations, relocation)) return false;
    }
    return true;
}

static bool merge_input(Merger *merger, const Buffer *object) {
    const Elf64_Ehdr *file = (const Elf64_Ehdr *)object->bytes;
    const Elf64_Shdr *headers = (const Elf64_Shdr *)(object->bytes + file->e_shoff);
    const char *names = object->bytes + headers[file->e_shstrndx].sh_offset;
    merger->input = object->bytes;
    merger->headers = headers;
    if (!vector_resize(merger->heap, &merger->placements, file->e_shnum)) return false;

    for (uint32_t i = 0; i < file->e_shnum; i++) {
        Placement *placement = &merger->placements.items[i];
        *placement = (Placement){0};
        if (is_copied(&headers[i]) &&
            !place_section(merger, &headers[i], names + headers[i].sh_name, placement))
            return false;
    }
    for (uint32_t i = 0; i < file->e_shnum; i++)
        if (headers[i].sh_type == SHT_SYMTAB && !merge_symbols(merger, &headers[i])) return false;
    for (uint32_t i = 0; i < file->e_shnum; i++)
        if (headers[i].sh_type == SHT_RELA && !merge_relocations(merger, &headers[i])) return false;
    return true;
}

/* ---- Writing ---- */

static void declare_sections(const Merger *merger, ElfWriter *elf) {
    for (Name number = 1; number < merger->sections.count; number++) {
        const Elf64_Shdr *header = &merger->sections.items[number].header;
        const char *name = interned(&merger->section_names, number)->text;
        if (!elf_declare_section(elf, name, header->sh_type, header->sh_flags)) return;
        elf->sections.items[number].sh_entsize = header->sh_entsize;
    }
}

/* `symbol_places` gets the final number of each. */
static void write_symbols(Merger *merger, ElfWriter *elf, bool locals) {
    for (uint32_t i = 1; i < merger->symbols.count; i++) {
        Elf64_Sym symbol = merger->symbols.items[i];
        if ((ELF64_ST_BIND(symbol.st_info) == STB_LOCAL) != locals) continue;
        merger->symbol_places.items[i] =
            ELF64_ST_TYPE(symbol.st_info) == STT_SECTION
                ? symbol.st_shndx
                : elf_add_symbol(elf, merger->symbol_names.bytes + symbol.st_name, symbol);
    }
}

static void write_section(const Merger *merger, ElfWriter *elf, uint32_t number) {
    const Section *section = &merger->sections.items[number];
    uint64_t alignment = max_u64(section->header.sh_addralign, 1);
    if (section->header.sh_type == SHT_NOBITS) {
        elf_reserve(elf, number, alignment, section->header.sh_size, 0);
        return;
    }
    elf_open(elf, number, alignment);
    VECTOR_EACH (piece, &section->pieces) {
        elf_pad_to(elf, piece->offset);
        buffer_append(elf->file, piece->bytes, piece->size);
    }
    elf_pad_to(elf, section->header.sh_size);
    VECTOR_EACH (relocation, &section->relocations) {
        elf_relocate(elf, relocation->r_offset, ELF64_R_TYPE(relocation->r_info),
                     merger->symbol_places.items[ELF64_R_SYM(relocation->r_info)],
                     relocation->r_addend);
    }
    elf_close(elf);
}

static bool write_object(Merger *merger, Job *job, const Elf64_Ehdr *model, Buffer *file) {
    if (!vector_resize(merger->heap, &merger->symbol_places, merger->symbols.count)) return false;
    ElfWriter elf;
    elf_start(&elf, job, file, model->e_machine);
    elf.header.e_flags = model->e_flags;
    elf.header.e_ident[EI_OSABI] = model->e_ident[EI_OSABI];
    declare_sections(merger, &elf);
    write_symbols(merger, &elf, true);
    write_symbols(merger, &elf, false);
    for (uint32_t number = 1; number < merger->sections.count && !job->error; number++)
        write_section(merger, &elf, number);
    return elf_finish(&elf);
}

static void free_merger(Merger *merger) {
    VECTOR_EACH (section, &merger->sections) {
        vector_free(merger->heap, &section->pieces);
        vector_free(merger->heap, &section->relocations);
    }
    vector_free(merger->heap, &merger->sections);
    vector_free(merger->heap, &merger->globals);
    vector_free(merger->heap, &merger->symbols);
    vector_free(merger->heap, &merger->placements);
    vector_free(merger->heap, &merger->symbol_places);
    interner_free(&merger->section_names);
    interner_free(&merger->global_names);
    buffer_free(&merger->symbol_names);
}

bool merge_objects(const tn_module *m, const Outputs *objects, Buffer *merged) {
    Job job;
    job_start(&job, m, &(tn_compile_options){0});
    Heap *heap = &job.heap;
    Merger merger = {m, heap, .section_names.arena.heap = heap, .global_names.arena.heap = heap,
                     .symbol_names.heap = heap};
    bool done = vector_push(heap, &merger.sections, (Section){0}) &&
                vector_push(heap, &merger.symbols, (Elf64_Sym){0});
    for (uint32_t i = 0; done && i < objects->count; i++)
        done = merge_input(&merger, &objects->items[i]);
    done = done && write_object(&merger, &job, (const Elf64_Ehdr *)objects->items[0].bytes, merged);
    free_merger(&merger);
    return job_report(&job) && done;
}
