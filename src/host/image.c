/* Reads the program headers that the dynamic loader keeps. */
#include "host/image.h"

#include "base/number.h"

#include <link.h>

typedef struct Search {
    uintptr_t code;
    Words zeros;
} Search;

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
    if (holds_code) search->zeros = zeros;
    return holds_code;
}

Words image_zeroed_variables(const void *code) {
    Search search = {.code = (uintptr_t)code};
    dl_iterate_phdr(visit, &search);
    return search.zeros;
}
