/* The two functions of glibc's that a libgcc which was built for it asks of musl. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <link.h>
#include <stdint.h>
#include <sys/auxv.h>

#define SUPPLIED __attribute__((weak, visibility("hidden")))

/* How glibc's `struct dl_find_object` begins on the 64-bit machines. */
typedef struct FoundObject {
    uint64_t flags;
    uintptr_t start, end, link_map, unwind_index;
} FoundObject;

typedef struct Search {
    uintptr_t address;
    FoundObject *found;
} Search;

static int search_object(struct dl_phdr_info *object, size_t size, void *data) {
    (void)size;
    const Search *search = data;
    FoundObject found = {0};
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        uintptr_t start = object->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_GNU_EH_FRAME) found.unwind_index = start;
        if (segment->p_type == PT_LOAD && search->address - start < segment->p_memsz)
            found.start = start, found.end = start + segment->p_memsz;
    }
    if (found.end) *search->found = found;
    return found.end != 0;
}

SUPPLIED int _dl_find_object(void *address, FoundObject *found) {
    return dl_iterate_phdr(search_object, &(Search){(uintptr_t)address, found}) ? 0 : -1;
}

SUPPLIED unsigned long __getauxval(unsigned long type) {
    return getauxval(type);
}
