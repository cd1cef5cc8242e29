/* Merges little-endian ELF64 objects that LLVM wrote, as `ld -r` would.
 *
 * Sections of one name are laid end to end, symbols of one name become one, and relocations move
 * with their sections. They all have explicit addends, so no section's bytes need to change. */
#include "output/merge.h"

#include "backend/unit.h"
#include "base/vector.h"

#include <elf.h>
#include <stdlib.h>

/* LLVM's table of the symbols whose addresses matter. It is optional, and goes by symbol number. */
enum { SECTION_ADDRESS_SIGNIFICANCE = 0x6fff4c03 };

typedef struct Section {
    Elf64_Shdr header;
    Buffer bytes;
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
    Buffer strings; /* of symbols and sections alike */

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

static uint32_t add_string(Merger *merger, const char *prefix, const char *text, size_t length) {
    uint32_t offset = (uint32_t)merger->strings.length;
    buffer_add(&merger->strings, prefix);
    buffer_append(&merger->strings, text, length);
    buffer_add_char(&merger->strings, '\0');
    return offset;
}

static void pad_to(Buffer *buffer, size_t length) {
    size_t size = length > buffer->length ? length - buffer->length : 0;
    char *padding = size ? buffer_extend(buffer, size) : NULL;
    if (padding) memset(padding, 0, size);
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

static bool add_section(Merger *merger, const Elf64_Shdr *header, const char *name) {
    Section section = {*header, {.heap = merger->heap}, .symbol = merger->symbols.count};
    section.header.sh_size = 0;
    /* Its relocations' section has the same name with a prefix. */
    section.header.sh_name = add_string(merger, ".rela", name, strlen(name)) + strlen(".rela");
    Elf64_Sym symbol = {.st_info = ELF64_ST_INFO(STB_LOCAL, STT_SECTION),
                        .st_shndx = (Elf64_Section)merger->sections.count};
    return vector_push(merger->heap, &merger->symbols, symbol) &&
           vector_push(merger->heap, &merger->sections, section);
}

static bool place_section(Merger *merger, const Elf64_Shdr *header, const char *name,
                          Placement *placement) {
    Name number = intern(&merger->section_names, name, strlen(name));
    if (!number || (number == merger->sections.count && !add_section(merger, header, name)))
        return false;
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
    pad_to(&section->bytes, placement->offset);
    buffer_append(&section->bytes, merger->input + header->sh_offset, header->sh_size);
    return !section->bytes.failed;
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
    symbol.st_name = length ? add_string(merger, "", name, length) : 0;
    *place = merger->symbols.count;
    return vector_push(merger->heap, &merger->symbols, symbol);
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

/* Appends a section's bytes to the file, and its header to `headers`. */
static void write_section(Buffer *file, Buffer *headers, Elf64_Shdr header, const void *bytes,
                          size_t size) {
    pad_to(file, align_up(file->length, 16));
    header.sh_offset = file->length;
    header.sh_size = max_u64(header.sh_size, size);
    if (size) buffer_append(file, bytes, size);
    if (header.sh_type != SHT_NOBITS) pad_to(file, header.sh_offset + header.sh_size);
    buffer_append(headers, &header, sizeof header);
}

/* ELF wants the local ones first. `symbol_places` gets the final number of each. */
static bool write_symbols(Merger *merger, Buffer *file, Buffer *headers) {
    Elf64_Sym *sorted = heap_allocate_zeroed(merger->heap, merger->symbols.count, sizeof *sorted);
    bool ready =
        sorted && vector_resize(merger->heap, &merger->symbol_places, merger->symbols.count);
    if (ready) {
        uint32_t local_count = 0;
        VECTOR_EACH (symbol, &merger->symbols)
            local_count += ELF64_ST_BIND(symbol->st_info) == STB_LOCAL;
        for (uint32_t i = 0, local = 0, global = local_count; i < merger->symbols.count; i++) {
            Elf64_Sym symbol = merger->symbols.items[i];
            uint32_t number = ELF64_ST_BIND(symbol.st_info) == STB_LOCAL ? local++ : global++;
            sorted[merger->symbol_places.items[i] = number] = symbol;
        }
        Elf64_Shdr header = {add_string(merger, ".symtab", "", 0),
                             SHT_SYMTAB,
                             .sh_link = merger->sections.count + 1,
                             .sh_info = local_count,
                             .sh_addralign = 8,
                             .sh_entsize = sizeof *sorted};
        write_section(file, headers, header, sorted, merger->symbols.count * sizeof *sorted);
    }
    heap_free(merger->heap, sorted);
    return ready;
}

static void write_relocations(Merger *merger, uint32_t number, Buffer *file, Buffer *headers) {
    Section *section = &merger->sections.items[number];
    if (section->relocations.count == 0) return;
    VECTOR_EACH (relocation, &section->relocations) {
        uint64_t symbol = merger->symbol_places.items[ELF64_R_SYM(relocation->r_info)];
        relocation->r_info = ELF64_R_INFO(symbol, ELF64_R_TYPE(relocation->r_info));
    }
    Elf64_Shdr header = {.sh_name = section->header.sh_name - strlen(".rela"),
                         .sh_type = SHT_RELA,
                         .sh_flags = SHF_INFO_LINK,
                         .sh_link = merger->sections.count,
                         .sh_info = number,
                         .sh_addralign = 8,
                         .sh_entsize = sizeof(Elf64_Rela)};
    write_section(file, headers, header, section->relocations.items,
                  section->relocations.count * sizeof(Elf64_Rela));
}

/* The merged sections keep their numbers; then come the symbols, the strings and the relocations.
 */
static bool write_sections(Merger *merger, Buffer *file, Buffer *headers) {
    pad_to(headers, sizeof(Elf64_Shdr));
    for (uint32_t i = 1; i < merger->sections.count; i++) {
        const Section *section = &merger->sections.items[i];
        write_section(file, headers, section->header, section->bytes.bytes, section->bytes.length);
    }
    if (!write_symbols(merger, file, headers)) return false;
    Elf64_Shdr strings = {add_string(merger, ".strtab", "", 0), SHT_STRTAB, .sh_addralign = 1};
    write_section(file, headers, strings, merger->strings.bytes, merger->strings.length);
    for (uint32_t i = 1; i < merger->sections.count; i++)
        write_relocations(merger, i, file, headers);
    return !headers->failed && !merger->strings.failed;
}

static bool write_object(Merger *merger, Elf64_Ehdr header, Buffer *file) {
    if (merger->sections.count >= SHN_LORESERVE / 2)
        return context_fail(merger->module->cx, TN_ERROR_LIMIT, "a module has over %d sections",
                            SHN_LORESERVE / 2);
    Buffer headers = {.heap = merger->heap};
    pad_to(file, sizeof header);
    bool written = write_sections(merger, file, &headers);
    pad_to(file, align_up(file->length, 8));
    header.e_shoff = file->length;
    header.e_shnum = (Elf64_Half)(headers.length / sizeof(Elf64_Shdr));
    header.e_shstrndx = (Elf64_Half)(merger->sections.count + 1);
    if (written) buffer_append(file, headers.bytes, headers.length);
    buffer_free(&headers);
    if (!written || file->failed) return false;
    memcpy(file->bytes, &header, sizeof header);
    return true;
}

static void free_merger(Merger *merger) {
    VECTOR_EACH (section, &merger->sections) {
        buffer_free(&section->bytes);
        vector_free(merger->heap, &section->relocations);
    }
    vector_free(merger->heap, &merger->sections);
    vector_free(merger->heap, &merger->globals);
    vector_free(merger->heap, &merger->symbols);
    vector_free(merger->heap, &merger->placements);
    vector_free(merger->heap, &merger->symbol_places);
    interner_free(&merger->section_names);
    interner_free(&merger->global_names);
    buffer_free(&merger->strings);
}

bool merge_objects(const tn_module *m, const Outputs *objects, Buffer *merged) {
    Heap *heap = &m->cx->heap;
    Merger merger = {m, heap, .section_names.arena.heap = heap, .global_names.arena.heap = heap,
                     .strings.heap = heap};
    buffer_add_char(&merger.strings, '\0');
    bool done = vector_push(heap, &merger.sections, (Section){.bytes.heap = heap}) &&
                vector_push(heap, &merger.symbols, (Elf64_Sym){0});
    for (uint32_t i = 0; done && i < objects->count; i++)
        done = merge_input(&merger, &objects->items[i]);
    done = done && write_object(&merger, *(const Elf64_Ehdr *)objects->items[0].bytes, merged);
    free_merger(&merger);
    return done;
}
