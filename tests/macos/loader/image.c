/* Maps a Mach-O file for this processor, and does what its linker has asked of dyld. The numbers
 * are those of <mach-o/loader.h>. */
#include "loader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

typedef struct Section {
    char name[16], segment[16];
    uint64_t address, size;
    uint32_t offset, alignment, relocations[2], flags, reserved[3];
} Section;

typedef struct Segment {
    uint32_t kind, command_size;
    char name[16];
    uint64_t address, size, offset, file_size;
    uint32_t most_protection, protection, section_count, flags;
    Section sections[];
} Segment;

typedef struct Span {
    uint32_t offset, size;
} Span;

typedef struct Fixups {
    uint32_t kind, command_size;
    Span rebases, bindings, weak_bindings, lazy_bindings;
} Fixups;

typedef struct Symbol {
    uint32_t name;
    uint8_t type, section;
    uint16_t description;
    uint64_t address;
} Symbol;

enum { SYMBOLS = 0x2, LIBRARY = 0xc, OWN_NAME = 0xd, SEGMENT = 0x19, FIXUPS = 0x22, MAIN = 0x28 };
enum { HAS_THREAD_LOCALS = 0x800000, IN_SECTION = 0xe, EXPORT = 0xf, WORD = 8 };

/* ---- Commands ---- */

/* The one of that kind with that many such before it, or NULL. */
static const void *command_of(const void *header, uint16_t kind, uint32_t index) {
    const uint32_t *command = (const uint32_t *)header + 8;
    for (uint32_t left = command[-4]; left > 0; left--, command += command[1] / sizeof *command)
        if ((uint16_t)*command == kind && index-- == 0) return command;
    return NULL;
}

static const char *name_in(const uint32_t *command) {
    return command ? (const char *)command + command[2] : NULL;
}

/* An executable's very first only keeps the lowest addresses empty. */
static const Segment *code_segment(const void *header) {
    const Segment *first = command_of(header, SEGMENT, 0);
    return first->protection ? first : command_of(header, SEGMENT, 1);
}

Contents image_section(const void *header, const char *name) {
    const Segment *segment;
    uintptr_t slide = (uintptr_t)header - code_segment(header)->address;
    for (uint32_t i = 0; (segment = command_of(header, SEGMENT, i)); i++)
        for (const Section *each = segment->sections;
             each < segment->sections + segment->section_count; each++)
            if (strncmp(each->name, name, sizeof each->name) == 0)
                return (Contents){(uint8_t *)(slide + each->address), each->size};
    return (Contents){0};
}

void *image_entry(const Image *image) {
    const uint32_t *command = command_of(image->header, MAIN, 0);
    return command ? image->header + command[2] : NULL;
}

/* ---- Symbols ---- */

typedef struct Symbols {
    const Symbol *first, *end;
    const char *names;
} Symbols;

static Symbols symbols_of(const Image *image) {
    const uint32_t *command = command_of(image->header, SYMBOLS, 0);
    const Symbol *first = (const Symbol *)(image->file + command[2]);
    return (Symbols){first, first + command[3], (const char *)image->file + command[4] + 1};
}

void *image_export(const Image *image, const char *name) {
    Symbols all = symbols_of(image);
    for (const Symbol *each = all.first; each < all.end; each++)
        if (each->type == EXPORT && strcmp(all.names + each->name, name) == 0)
            return (void *)(image->slide + each->address);
    return NULL;
}

const char *image_name_before(const Image *image, const void *address, void **start) {
    Symbols all = symbols_of(image);
    const Symbol *best = NULL;
    for (const Symbol *each = all.first; each < all.end; each++)
        if ((each->type & ~0x11) == IN_SECTION &&
            image->slide + each->address <= (uintptr_t)address &&
            (!best || each->address > best->address))
            best = each;
    *start = best ? (void *)(image->slide + best->address) : NULL;
    return best ? all.names + best->name : NULL;
}

/* ---- The linker's two little programs. An operation has an operand in its low four bits. ---- */

static uint64_t read_leb(const uint8_t **at, bool is_signed) {
    uint64_t number = 0;
    unsigned shift = 0;
    do number |= (uint64_t)(**at & 0x7f) << shift, shift += 7;
    while (*(*at)++ & 0x80);
    return is_signed && shift < 64 && (*at)[-1] & 0x40 ? number | UINT64_MAX << shift : number;
}

static uintptr_t place_in(const Image *image, uint32_t number, const uint8_t **at) {
    const Segment *segment = command_of(image->header, SEGMENT, number);
    if (!segment) refuse("a fixup is in no", "segment");
    return image->slide + segment->address + read_leb(at, false);
}

static void rebase(const Image *image, Span span) {
    uintptr_t place = 0;
    for (const uint8_t *at = image->file + span.offset, *end = at + span.size; at < end;) {
        uint32_t operation = *at >> 4, operand = *at++ & 15;
        if (operation == 2) place = place_in(image, operand, &at);
        if (operation == 3) place += read_leb(&at, false);
        if (operation == 4) place += (uintptr_t)operand * WORD;
        if (operation < 5) continue;
        uint64_t count = operation == 5 ? operand : operation == 7 ? 1 : read_leb(&at, false);
        uint64_t gap = operation >= 7 ? read_leb(&at, false) : 0;
        for (; place && count > 0; count--, place += WORD + gap)
            *(uintptr_t *)place += image->slide;
    }
}

/* An ordinal of zero stands for any that leaves the library to be searched for. */
static uintptr_t import(const Image *image, uint64_t ordinal, const char *name, bool is_weak) {
    const char *plain = name + (*name == '_');
    const Image *library = ordinal ? image->needed[ordinal - 1] : NULL;
    void *address = library   ? image_export(library, plain)
                    : ordinal ? system_address(plain)
                              : find_anywhere(plain);
    if (!address && !is_weak) refuse("nothing defines", name);
    return (uintptr_t)address;
}

static void bind(const Image *image, Span span) {
    uintptr_t place = 0, addend = 0;
    uint64_t ordinal = 0;
    const char *name = "";
    bool is_weak = false;
    for (const uint8_t *at = image->file + span.offset, *end = at + span.size; at < end;) {
        uint32_t operation = *at >> 4, operand = *at++ & 15;
        if (operation == 1) ordinal = operand;
        if (operation == 2) ordinal = read_leb(&at, false);
        if (operation == 3) ordinal = 0;
        if (operation == 4) {
            name = (const char *)at, is_weak = operand & 1;
            at += strlen(name) + 1;
        }
        if (operation == 6) addend = read_leb(&at, true);
        if (operation == 7) place = place_in(image, operand, &at);
        if (operation == 8) place += read_leb(&at, false);
        if (operation < 9) continue;
        uint64_t count = operation == 12 ? read_leb(&at, false) : 1;
        uint64_t gap = operation == 9    ? 0
                       : operation == 11 ? (uint64_t)operand * WORD
                                         : read_leb(&at, false);
        for (; place && count > 0; count--, place += WORD + gap)
            *(uintptr_t *)place = import(image, ordinal, name, is_weak) + addend;
    }
}

/* ---- The image ---- */

static void prepare_thread_locals(const Image *image) {
    Contents values = image_section(image->header, "__thread_data");
    Contents zeros = image_section(image->header, "__thread_bss");
    Contents descriptors = image_section(image->header, "__thread_vars");
    size_t size = values.size && zeros.size ? (size_t)(zeros.start - values.start) + zeros.size
                                            : values.size + zeros.size;
    intptr_t distance = start_thread_locals(values, size);
    uintptr_t *words = (uintptr_t *)descriptors.start;
    for (size_t i = 0; i < descriptors.size / WORD; i += 3) {
        if (words[i] != (uintptr_t)find_thread_local || words[i + 2] >= size)
            refuse("a thread-local's descriptor is wrong in", image->path);
        words[i + 2] += (uintptr_t)distance;
    }
}

void image_start(Image *image) {
    const Fixups *fixups = command_of(image->header, FIXUPS, 0);
    if (!fixups) refuse("this was not linked for macOS 11:", image->path);
    rebase(image, fixups->rebases);
    bind(image, fixups->bindings);
    bind(image, fixups->lazy_bindings);
    if (image->has_thread_locals) prepare_thread_locals(image);
    Contents list = image_section(image->header, "__mod_init_func");
    for (size_t i = 0; i < list.size / WORD; i++) ((void (**)(void))list.start)[i]();
}

static void map_segments(Image *image) {
    const Segment *code = code_segment(image->file), *segment;
    for (uint32_t i = 0; (segment = command_of(image->file, SEGMENT, i)); i++)
        image->size = segment->address + segment->size - code->address;
    if (!(image->header = map_zeros(image->size))) refuse("there is no room for", image->path);
    image->slide = (uintptr_t)image->header - code->address;
    for (uint32_t i = 0; (segment = command_of(image->file, SEGMENT, i)); i++)
        if (segment->file_size)
            memcpy((void *)(image->slide + segment->address), image->file + segment->offset,
                   segment->file_size);
    __builtin___clear_cache((char *)image->header, (char *)image->header + code->size);
    mprotect(image->header, code->size, PROT_READ | PROT_EXEC);
}

static bool map_file(Image *image, const char *path) {
    FILE *stream = fopen(path, "rb");
    if (!stream) return false;
    struct stat facts;
    image->file_size = fstat(fileno(stream), &facts) == 0 ? (size_t)facts.st_size : 0;
    image->file = mmap(NULL, image->file_size, PROT_READ, MAP_PRIVATE, fileno(stream), 0);
    fclose(stream);
    return image->file != MAP_FAILED;
}

bool image_map(Image *image, const char *path) {
    if (!map_file(image, path) || memcmp(image->file, "\xcf\xfa\xed\xfe", 4) != 0) return false;
    image->path = realpath(path, NULL);
    image->install_name = name_in(command_of(image->file, OWN_NAME, 0));
    image->has_thread_locals = ((const uint32_t *)image->file)[6] & HAS_THREAD_LOCALS;
    for (const uint32_t *command; image->need_count < MOST_PARTS &&
                                  (command = command_of(image->file, LIBRARY, image->need_count));)
        image->needs[image->need_count++] = name_in(command);
    map_segments(image);
    return true;
}

void image_unmap(Image *image) {
    munmap(image->header, image->size);
    munmap((void *)image->file, image->file_size);
    free(image->path);
}
