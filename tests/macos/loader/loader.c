/* loader PROGRAM [ARGUMENT...]: maps a Mach-O executable for this processor, does what its linker
 * has asked of dyld, and calls it. The numbers are those of <mach-o/loader.h>. */
#include "loader.h"

#include <stdbool.h>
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

enum { SEGMENT = 0x19, FIXUPS = 0x22, MAIN = 0x28, MOST_SEGMENTS = 16, WORD = 8 };

static const uint8_t *file;
static const Segment *segments[MOST_SEGMENTS];
static uint32_t segment_count;
static uintptr_t slide;

void refuse(const char *what, const char *name) {
    fprintf(stderr, "loader: %s %s\n", what, name);
    exit(127);
}

/* ---- The linker's two little programs. An operation has an operand in its low four bits. ---- */

static uint64_t read_leb(const uint8_t **at, bool is_signed) {
    uint64_t number = 0;
    unsigned shift = 0;
    do number |= (uint64_t)(**at & 0x7f) << shift, shift += 7;
    while (*(*at)++ & 0x80);
    return is_signed && shift < 64 && (*at)[-1] & 0x40 ? number | UINT64_MAX << shift : number;
}

static uintptr_t place_in(uint32_t segment, const uint8_t **at) {
    if (segment >= segment_count) refuse("a fixup is in no", "segment");
    return slide + segments[segment]->address + read_leb(at, false);
}

static void rebase(Span span) {
    uintptr_t place = 0;
    for (const uint8_t *at = file + span.offset, *end = at + span.size; at < end;) {
        uint32_t operation = *at >> 4, operand = *at++ & 15;
        if (operation == 2) place = place_in(operand, &at);
        if (operation == 3) place += read_leb(&at, false);
        if (operation == 4) place += (uintptr_t)operand * WORD;
        if (operation < 5) continue;
        uint64_t count = operation == 5 ? operand : operation == 7 ? 1 : read_leb(&at, false);
        uint64_t gap = operation >= 7 ? read_leb(&at, false) : 0;
        for (; place && count > 0; count--, place += WORD + gap) *(uintptr_t *)place += slide;
    }
}

static uintptr_t import(const char *name, bool is_weak) {
    void *address = system_address(name + (*name == '_'));
    if (!address && !is_weak) refuse("nothing defines", name);
    return (uintptr_t)address;
}

static void bind(Span span) {
    uintptr_t place = 0, address = 0, addend = 0;
    for (const uint8_t *at = file + span.offset, *end = at + span.size; at < end;) {
        uint32_t operation = *at >> 4, operand = *at++ & 15;
        if (operation == 2) read_leb(&at, false);
        if (operation == 4) {
            address = import((const char *)at, operand & 1);
            at += strlen((const char *)at) + 1;
        }
        if (operation == 6) addend = read_leb(&at, true);
        if (operation == 7) place = place_in(operand, &at);
        if (operation == 8) place += read_leb(&at, false);
        if (operation < 9) continue;
        uint64_t count = operation == 12 ? read_leb(&at, false) : 1;
        uint64_t gap = operation == 9    ? 0
                       : operation == 11 ? (uint64_t)operand * WORD
                                         : read_leb(&at, false);
        for (; place && count > 0; count--, place += WORD + gap)
            *(uintptr_t *)place = address + addend;
    }
}

/* ---- Sections ---- */

static Section find_section(const char *name) {
    for (uint32_t i = 0; i < segment_count; i++)
        for (uint32_t j = 0; j < segments[i]->section_count; j++)
            if (strncmp(segments[i]->sections[j].name, name, 16) == 0)
                return segments[i]->sections[j];
    return (Section){0};
}

static void *contents_of(Section section) {
    return (void *)(slide + section.address);
}

static void prepare_thread_locals(void) {
    Section values = find_section("__thread_data"), zeros = find_section("__thread_bss");
    Section descriptors = find_section("__thread_vars");
    uint64_t size = values.size && zeros.size ? zeros.address + zeros.size - values.address
                                              : values.size + zeros.size;
    intptr_t distance = start_thread_locals(contents_of(values), values.size, size);
    uintptr_t *words = contents_of(descriptors);
    for (uint64_t i = 0; i < descriptors.size / WORD; i += 3) {
        if (words[i] != (uintptr_t)find_thread_local || words[i + 2] >= size)
            refuse("a descriptor is wrong in", descriptors.name);
        words[i + 2] += (uintptr_t)distance;
    }
}

static void run_constructors(void) {
    Section list = find_section("__mod_init_func");
    void (**functions)(void) = (void (**)(void))contents_of(list);
    for (uint64_t i = 0; i < list.size / WORD; i++) functions[i]();
}

/* ---- The image. Its first segment only keeps the lowest addresses empty. ---- */

static void map_segments(void) {
    if (segment_count < 2) refuse("the program has no", "code");
    const Segment *first = segments[1], *last = segments[segment_count - 1];
    uint8_t *image = mmap(NULL, last->address + last->size - first->address, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (image == MAP_FAILED) refuse("there is no room for the", "program");
    slide = (uintptr_t)image - first->address;
    for (uint32_t i = 1; i < segment_count; i++)
        memcpy((void *)(slide + segments[i]->address), file + segments[i]->offset,
               segments[i]->file_size);
    __builtin___clear_cache((char *)image, (char *)image + first->size);
    mprotect(image, first->size, PROT_READ | PROT_EXEC);
    use_unwind_index(image, contents_of(find_section("__unwind_info")),
                     contents_of(find_section("__eh_frame")));
}

static const uint8_t *map_file(const char *path) {
    FILE *stream = fopen(path, "rb");
    struct stat facts;
    if (!stream || fstat(fileno(stream), &facts) != 0) refuse("cannot read", path);
    void *bytes = mmap(NULL, (size_t)facts.st_size, PROT_READ, MAP_PRIVATE, fileno(stream), 0);
    fclose(stream);
    return bytes;
}

int main(int count, char **words) {
    if (count < 2) refuse("it needs a", "program");
    file = map_file(words[1]);
    const uint32_t *header = (const uint32_t *)file, *command = header + 8;
    const Fixups *fixups = NULL;
    uint32_t entry = 0;
    for (uint32_t left = header[4]; left > 0; left--, command += command[1] / sizeof *command) {
        if (*command == SEGMENT && segment_count < MOST_SEGMENTS)
            segments[segment_count++] = (const Segment *)command;
        if ((uint16_t)*command == FIXUPS) fixups = (const Fixups *)command;
        if ((uint16_t)*command == MAIN) entry = command[2];
    }
    if (!fixups || !entry) refuse("this is no executable for macOS 11:", words[1]);
    map_segments();
    rebase(fixups->rebases);
    bind(fixups->bindings);
    bind(fixups->lazy_bindings);
    prepare_thread_locals();
    run_constructors();
    return ((int (*)(int, char **))(slide + segments[1]->address + entry))(count - 1, words + 1);
}
