/* Reads the program headers that the dynamic loader keeps. */
#include "host/image.h"

#include "base/number.h"

#include <link.h>
#include <string.h>

typedef struct Search {
    uintptr_t code;
    Words zeros;
    BuildId build;
} Search;

static BuildId find_build_id(uintptr_t notes, const ElfW(Phdr) * segment) {
    uint64_t alignment = segment->p_align == 8 ? 8 : 4;
    for (uintptr_t end = notes + segment->p_memsz; notes + sizeof(ElfW(Nhdr)) <= end;) {
        const ElfW(Nhdr) *note = (const ElfW(Nhdr) *)notes;
        uintptr_t contents = align_up(notes + sizeof *note + note->n_namesz, alignment);
        if (note->n_type == NT_GNU_BUILD_ID && note->n_namesz == sizeof "GNU" &&
            memcmp(note + 1, "GNU", sizeof "GNU") == 0)
            return (BuildId){(const void *)contents, note->n_descsz};
        notes = align_up(contents + note->n_descsz, alignment);
    }
    return (BuildId){0};
}

static int visit(struct dl_phdr_info *library, size_t size, void *state) {
    (void)size;
    Search *search = state;
    Words zeros = {0};
    bool holds_code = false;
    for (uint32_t i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        if (segment->p_type != PT_LOAD) continue;
        uintptr_t start = library->dlpi_addr + segment->p_vaddr, end = start + segment->p_memsz;
        holds_code |= search->code >= start && search->code < end;
        uintptr_t first = align_up(start + segment->p_filesz, sizeof(uintptr_t));
        if (first < end) zeros = (Words){(uintptr_t *)first, (end - first) / sizeof(uintptr_t)};
    }
    if (!holds_code) return false;
    search->zeros = zeros;
    for (uint32_t i = 0; i < library->dlpi_phnum && !search->build.size; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        if (segment->p_type == PT_NOTE)
            search->build = find_build_id(library->dlpi_addr + segment->p_vaddr, segment);
    }
    return true;
}

Words image_zeroed_variables(const void *code) {
    Search search = {.code = (uintptr_t)code};
    dl_iterate_phdr(visit, &search);
    return search.zeros;
}

BuildId image_build_id(const void *code) {
    Search search = {.code = (uintptr_t)code};
    dl_iterate_phdr(visit, &search);
    return search.build;
}
