/* Reads the load commands of an image, which stay in memory after its header. */
#include "host/image.h"

#include "base/number.h"
#include "host/macos/loaded.h"

#include <dlfcn.h>
#include <string.h>

typedef struct mach_header_64 Header;
typedef struct load_command Command;
typedef struct segment_command_64 Segment;
typedef struct section_64 Section;

static const Header *header_at(const void *address) {
    Dl_info found;
    return address && dladdr(address, &found) ? found.dli_fbase : NULL;
}

/* The next of that kind after `before`, or the first if that is NULL. The header may be NULL. */
static const void *next_command(const Header *header, uint32_t kind, const void *before) {
    if (!header) return NULL;
    const char *first = (const char *)(header + 1);
    uint32_t offset = 0;
    if (before) offset = (uint32_t)((const char *)before - first) + ((Command *)before)->cmdsize;
    while (offset < header->sizeofcmds) {
        const Command *command = (const Command *)(first + offset);
        if (command->cmd == kind) return command;
        offset += command->cmdsize;
    }
    return NULL;
}

static const Segment *find_segment(const Header *header, const char *name) {
    const Segment *segment = NULL;
    while ((segment = next_command(header, LC_SEGMENT_64, segment)))
        if (strncmp(segment->segname, name, sizeof segment->segname) == 0) break;
    return segment;
}

/* How far the image is from the addresses that it was linked for. */
static uintptr_t slide_of(const Header *header) {
    const Segment *text = find_segment(header, SEG_TEXT);
    return text ? (uintptr_t)header - text->vmaddr : 0;
}

const Section *loaded_section_at(const void *address) {
    const Header *header = header_at(address);
    uintptr_t linked = (uintptr_t)address - slide_of(header);
    for (const Segment *segment = NULL; (segment = next_command(header, LC_SEGMENT_64, segment));) {
        const Section *sections = (const Section *)(segment + 1);
        for (uint32_t i = 0; i < segment->nsects; i++)
            if (linked - sections[i].addr < sections[i].size) return &sections[i];
    }
    return NULL;
}

/* A linker puts the sections of zeros at their segment's end. */
Words image_zeroed_variables(const void *code) {
    const Header *header = header_at(code);
    const Segment *data = find_segment(header, SEG_DATA);
    for (uint32_t i = 0; data && i < data->nsects; i++) {
        const Section *section = (const Section *)(data + 1) + i;
        if ((section->flags & SECTION_TYPE) != S_ZEROFILL) continue;
        uint64_t first = align_up(section->addr, sizeof(uintptr_t));
        return (Words){(uintptr_t *)(first + slide_of(header)),
                       (data->vmaddr + data->vmsize - first) / sizeof(uintptr_t)};
    }
    return (Words){0};
}

BuildId image_build_id(const void *code) {
    const struct uuid_command *command = next_command(header_at(code), LC_UUID, NULL);
    return command ? (BuildId){command->uuid, sizeof command->uuid} : (BuildId){0};
}
