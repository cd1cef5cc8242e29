/* A shared library as a file: where its parts lie, and the tables that lead to them. */
#include "object/elf_shared.h"

#include <stdlib.h>

enum { MOST_SEGMENTS = 8, MOST_DYNAMIC_ENTRIES = 18, FRAME_INDEX_HEADER_SIZE = 12 };

#define WRITABLE (SHF_ALLOC | SHF_WRITE)
#define RUNNABLE (SHF_ALLOC | SHF_EXECINSTR)

static const struct {
    const char *name;
    uint32_t type, flags;
    Part link;
    uint32_t entry_size;
} kinds[PART_COUNT] = {
    [PART_NOTES] = {".note.tenon", SHT_NOTE, SHF_ALLOC, 0, 0},
    [PART_HASH] = {".hash", SHT_HASH, SHF_ALLOC, PART_DYNAMIC_SYMBOLS, sizeof(uint32_t)},
    [PART_DYNAMIC_SYMBOLS] = {".dynsym", SHT_DYNSYM, SHF_ALLOC, PART_DYNAMIC_NAMES,
                              sizeof(Elf64_Sym)},
    [PART_DYNAMIC_NAMES] = {".dynstr", SHT_STRTAB, SHF_ALLOC, 0, 0},
    [PART_VERSIONS] = {".gnu.version", SHT_GNU_VERSYM, SHF_ALLOC, PART_DYNAMIC_SYMBOLS, 2},
    [PART_NEEDED_VERSIONS] = {".gnu.version_r", SHT_GNU_VERNEED, SHF_ALLOC, PART_DYNAMIC_NAMES, 0},
    [PART_RELOCATIONS] = {".rela.dyn", SHT_RELA, SHF_ALLOC, PART_DYNAMIC_SYMBOLS,
                          sizeof(Elf64_Rela)},
    [PART_CALL_RELOCATIONS] = {".rela.plt", SHT_RELA, SHF_ALLOC | SHF_INFO_LINK,
                               PART_DYNAMIC_SYMBOLS, sizeof(Elf64_Rela)},
    [PART_CONSTANTS] = {".rodata", SHT_PROGBITS, SHF_ALLOC, 0, 0},
    [PART_FRAME_INDEX] = {".eh_frame_hdr", SHT_PROGBITS, SHF_ALLOC, 0, 0},
    [PART_FRAMES] = {".eh_frame", SHT_PROGBITS, SHF_ALLOC, 0, 0},
    [PART_CALLS] = {".plt", SHT_PROGBITS, RUNNABLE, 0, ELF_CALL_ENTRY_SIZE},
    [PART_CODE] = {".text", SHT_PROGBITS, RUNNABLE, 0, 0},
    [PART_RELOCATED] = {".data.rel.ro", SHT_PROGBITS, WRITABLE, 0, 0},
    [PART_DYNAMIC] = {".dynamic", SHT_DYNAMIC, WRITABLE, PART_DYNAMIC_NAMES, sizeof(Elf64_Dyn)},
    [PART_ADDRESSES] = {".got", SHT_PROGBITS, WRITABLE, 0, sizeof(uint64_t)},
    [PART_CALL_ADDRESSES] = {".got.plt", SHT_PROGBITS, WRITABLE, 0, sizeof(uint64_t)},
    [PART_VARIABLES] = {".data", SHT_PROGBITS, WRITABLE, 0, 0},
    [PART_ZEROS] = {".bss", SHT_NOBITS, WRITABLE, 0, 0},
    [PART_SYMBOLS] = {".symtab", SHT_SYMTAB, 0, PART_NAMES, sizeof(Elf64_Sym)},
    [PART_NAMES] = {".strtab", SHT_STRTAB, 0, 0, 0},
    [PART_PART_NAMES] = {".shstrtab", SHT_STRTAB, 0, 0, 0},
};

/* ---- Unwind tables (Linux Standard Base, "Exception Frames") ---- */

static uint32_t word_at(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Each record begins with its length, and then with zero unless it is a function's. */
static uint32_t count_frames(const Object *object) {
    uint32_t count = 0;
    VECTOR_EACH (section, &object->sections) {
        const Piece *piece = section->kind == SECTION_FRAMES ? section->first : NULL;
        for (uint64_t at = 0; piece && at + 8 <= piece->size; at += 4 + word_at(piece->bytes + at))
            count += word_at(piece->bytes + at + 4) != 0;
    }
    return count;
}

/* Both count from the start of the index. */
typedef struct IndexedFrame {
    int32_t function, record;
} IndexedFrame;

static int compare_frames(const void *a, const void *b) {
    return ((const IndexedFrame *)a)->function - ((const IndexedFrame *)b)->function;
}

/* A function's start must be a distance of 32 bits, which is how it comes to lie in the code. */
static bool write_frame_index(const SharedLibrary *library) {
    enum { FROM_HERE_32 = 0x1b, UNSIGNED_32 = 0x03, FROM_INDEX_32 = 0x3b };
    const Extent *frames = &library->parts[PART_FRAMES], *code = &library->parts[PART_CODE];
    uint64_t origin = library->parts[PART_FRAME_INDEX].start, at = frames->start;
    uint8_t *header = part_bytes(library, PART_FRAME_INDEX);
    memcpy(header, (uint8_t[]){1, FROM_HERE_32, UNSIGNED_32, FROM_INDEX_32}, 4);
    memcpy(header + 4, (uint32_t[]){(uint32_t)(at - origin - 4), library->frame_count}, 8);
    IndexedFrame *index = (IndexedFrame *)(header + FRAME_INDEX_HEADER_SIZE);
    bool is_sorted = true;
    for (uint32_t count = 0; count < library->frame_count; at += 4 + word_at(library->bytes + at)) {
        if (word_at(library->bytes + at + 4) == 0) continue;
        uint64_t function = at + 8 + (uint64_t)(int32_t)word_at(library->bytes + at + 8);
        if (function - code->start > code->size) return false;
        index[count] = (IndexedFrame){(int32_t)(function - origin), (int32_t)(at - origin)};
        is_sorted &= count == 0 || index[count - 1].function <= index[count].function;
        count++;
    }
    if (!is_sorted) qsort(index, library->frame_count, sizeof *index, compare_frames);
    return true;
}

/* ---- Laying out ---- */

static void reserve_tables(SharedLibrary *library) {
    uint64_t calls = library->call_count, word = sizeof(uint64_t), names = 1;
    uint64_t relocations = (uint64_t)library->relative_count + library->symbolic_count;
    for (const Input *input = library->inputs; input < library->inputs + SHARED_INPUT_COUNT;
         input++)
        if (input->object) library->frame_count += count_frames(input->object);
    part_reserve(library, PART_RELOCATIONS, relocations * sizeof(Elf64_Rela), word);
    part_reserve(library, PART_CALL_RELOCATIONS, calls * sizeof(Elf64_Rela), word);
    part_reserve(library, PART_FRAME_INDEX,
                 FRAME_INDEX_HEADER_SIZE + library->frame_count * sizeof(IndexedFrame), 4);
    part_reserve(library, PART_FRAMES, library->parts[PART_FRAMES].size + 4, word);
    part_reserve(
        library, PART_CALLS,
        calls ? library->machine->loading.first_entry_size + calls * ELF_CALL_ENTRY_SIZE : 0, 16);
    part_reserve(library, PART_DYNAMIC,
                 (MOST_DYNAMIC_ENTRIES + library->needed.count) * sizeof(Elf64_Dyn), word);
    part_reserve(library, PART_ADDRESSES, library->address_count * word, word);
    part_reserve(library, PART_CALL_ADDRESSES, calls ? (RESERVED_CALL_ADDRESSES + calls) * word : 0,
                 word);
    for (Part part = PART_NOTES; part < PART_COUNT; part++) names += strlen(kinds[part].name) + 1;
    part_reserve(library, PART_PART_NAMES, names, 1);
}

static uint64_t end_of(const SharedLibrary *library, Part part) {
    return library->parts[part].start + library->parts[part].size;
}

static uint64_t headers_offset(const SharedLibrary *library) {
    return align_up(end_of(library, PART_PART_NAMES), 8);
}

/* A page begins wherever the permissions change, at once or after loading. */
bool shared_lay_out(SharedLibrary *library, Buffer *file) {
    reserve_tables(library);
    library->parts[PART_NONE] = (Extent){0};
    uint64_t at = sizeof(Elf64_Ehdr) + MOST_SEGMENTS * sizeof(Elf64_Phdr);
    uint16_t count = 1;
    for (Part part = PART_NOTES; part < PART_COUNT; part++) {
        Extent *extent = &library->parts[part];
        if (part == PART_CALLS || part == PART_RELOCATED || part == PART_CALL_ADDRESSES)
            at = align_up(at, library->machine->loading.page_size);
        extent->start = align_up(at, max_u64(extent->alignment, 1));
        if (part != PART_ZEROS) at = extent->start + extent->size;
        if (extent->alignment) extent->number = count++;
    }
    uint64_t size = headers_offset(library) + count * sizeof(Elf64_Shdr);
    if (max_u64(size, end_of(library, PART_ZEROS)) > INT32_MAX / 2) return false;
    if (!(library->bytes = (uint8_t *)buffer_extend(file, size))) return false;
    memset(library->bytes, 0, size);
    return true;
}

/* ---- Tables ---- */

static void add_table(const SharedLibrary *library, Elf64_Dyn **entry, Part part, int64_t tag,
                      int64_t size_tag) {
    if (!library->parts[part].size) return;
    *(*entry)++ = (Elf64_Dyn){tag, library->parts[part].start};
    if (size_tag) *(*entry)++ = (Elf64_Dyn){size_tag, library->parts[part].size};
}

static void write_dynamic(const SharedLibrary *library) {
    Elf64_Dyn *entry = part_bytes(library, PART_DYNAMIC);
    VECTOR_EACH (name, &library->needed) *entry++ = (Elf64_Dyn){DT_NEEDED, *name};
    add_table(library, &entry, PART_HASH, DT_HASH, 0);
    add_table(library, &entry, PART_DYNAMIC_NAMES, DT_STRTAB, DT_STRSZ);
    add_table(library, &entry, PART_DYNAMIC_SYMBOLS, DT_SYMTAB, 0);
    *entry++ = (Elf64_Dyn){DT_SYMENT, sizeof(Elf64_Sym)};
    add_table(library, &entry, PART_CALL_ADDRESSES, DT_PLTGOT, 0);
    add_table(library, &entry, PART_CALL_RELOCATIONS, DT_JMPREL, DT_PLTRELSZ);
    if (library->call_count) {
        *entry++ = (Elf64_Dyn){DT_PLTREL, DT_RELA};
        *(uint64_t *)part_bytes(library, PART_CALL_ADDRESSES) = library->parts[PART_DYNAMIC].start;
    }
    add_table(library, &entry, PART_RELOCATIONS, DT_RELA, DT_RELASZ);
    if (library->parts[PART_RELOCATIONS].size) {
        *entry++ = (Elf64_Dyn){DT_RELAENT, sizeof(Elf64_Rela)};
        *entry++ = (Elf64_Dyn){DT_RELACOUNT, library->relative_count};
    }
    add_table(library, &entry, PART_VERSIONS, DT_VERSYM, 0);
    add_table(library, &entry, PART_NEEDED_VERSIONS, DT_VERNEED, 0);
    if (library->needed.count) *entry = (Elf64_Dyn){DT_VERNEEDNUM, library->needed.count};
}

static Elf64_Phdr segment(uint32_t type, uint32_t flags, uint64_t start, uint64_t end,
                          uint64_t alignment) {
    return (Elf64_Phdr){type, flags, start, start, start, end - start, end - start, alignment};
}

static uint16_t write_segments(const SharedLibrary *library) {
    const Extent *parts = library->parts;
    uint64_t code = parts[PART_CALLS].start, data = parts[PART_RELOCATED].start;
    uint32_t page = library->machine->loading.page_size;
    Elf64_Phdr all[MOST_SEGMENTS] = {
        segment(PT_LOAD, PF_R, 0, end_of(library, PART_FRAMES), page),
        segment(PT_LOAD, PF_R | PF_X, code, end_of(library, PART_CODE), page),
        segment(PT_LOAD, PF_R | PF_W, data, end_of(library, PART_VARIABLES), page),
        segment(PT_DYNAMIC, PF_R | PF_W, parts[PART_DYNAMIC].start, end_of(library, PART_DYNAMIC),
                8),
        segment(PT_NOTE, PF_R, parts[PART_NOTES].start, end_of(library, PART_NOTES),
                parts[PART_NOTES].alignment),
        segment(PT_GNU_EH_FRAME, PF_R, parts[PART_FRAME_INDEX].start,
                end_of(library, PART_FRAME_INDEX), 4),
        segment(PT_GNU_STACK, PF_R | PF_W, 0, 0, 16),
        segment(PT_GNU_RELRO, PF_R, data, parts[PART_CALL_ADDRESSES].start, 1)};
    all[2].p_memsz = end_of(library, PART_ZEROS) - data;
    Elf64_Phdr *written = (Elf64_Phdr *)(library->bytes + sizeof(Elf64_Ehdr));
    uint16_t count = 0;
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (all[i].p_memsz || all[i].p_type == PT_GNU_STACK) written[count++] = all[i];
    return count;
}

static void write_sections(SharedLibrary *library) {
    Elf64_Shdr *headers = (Elf64_Shdr *)(library->bytes + headers_offset(library));
    char *names = part_bytes(library, PART_PART_NAMES);
    uint32_t used = 1;
    library->parts[PART_CALL_RELOCATIONS].info = library->parts[PART_CALL_ADDRESSES].number;
    for (Part part = PART_NOTES; part < PART_COUNT; part++) {
        const Extent *extent = &library->parts[part];
        if (!extent->number) continue;
        headers[extent->number] =
            (Elf64_Shdr){used,
                         kinds[part].type,
                         kinds[part].flags,
                         kinds[part].flags ? extent->start : 0,
                         part == PART_ZEROS ? end_of(library, PART_VARIABLES) : extent->start,
                         extent->size,
                         library->parts[kinds[part].link].number,
                         extent->info,
                         extent->alignment,
                         kinds[part].entry_size};
        size_t size = strlen(kinds[part].name) + 1;
        memcpy(names + used, kinds[part].name, size);
        used += (uint32_t)size;
    }
}

bool shared_finish_file(SharedLibrary *library) {
    write_dynamic(library);
    write_sections(library);
    uint16_t last = library->parts[PART_PART_NAMES].number;
    *(Elf64_Ehdr *)library->bytes = (Elf64_Ehdr){.e_ident = ELF_IDENTITY,
                                                 .e_type = ET_DYN,
                                                 .e_machine = library->machine->number,
                                                 .e_version = EV_CURRENT,
                                                 .e_phoff = sizeof(Elf64_Ehdr),
                                                 .e_shoff = headers_offset(library),
                                                 .e_ehsize = sizeof(Elf64_Ehdr),
                                                 .e_phentsize = sizeof(Elf64_Phdr),
                                                 .e_phnum = write_segments(library),
                                                 .e_shentsize = sizeof(Elf64_Shdr),
                                                 .e_shnum = last + 1,
                                                 .e_shstrndx = last};
    return write_frame_index(library);
}
