#include "host/library.h"

#include "base/heap.h"
#include "host/memory_file.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <unistd.h>

void *library_find(Library *library, const char *name) {
    return dlsym(library ? library : RTLD_DEFAULT, name);
}

bool libraries_can_be_opened(void) {
    return dlsym(RTLD_DEFAULT, "dlopen");
}

/* By the process's number, since to a debugger "self" would be the debugger. */
static Library *open_descriptor(int file) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd/%d", getpid(), file);
    return library_open(path);
}

bool memory_library_open(MemoryLibrary *opened, const void *bytes, size_t size) {
    int file = memory_file_new("tenon-library", size);
    if (file < 0) return false;
    Library *library = write(file, bytes, size) == (ssize_t)size ? open_descriptor(file) : NULL;
    if (!library) {
        close(file);
        return false;
    }
    const struct link_map *map;
    dlinfo(library, RTLD_DI_LINKMAP, (void *)&map);
    *opened = (MemoryLibrary){library, (uint8_t *)map->l_addr, file};
    return true;
}

void memory_library_close(const MemoryLibrary *opened) {
    dlclose(opened->library);
    close(opened->file);
}

/* ---- What an address holds ---- */

/* Gives the permissions of the segment that has the address, which ends the search. A symbol such
 * as `_end` stands just past one. */
static int find_segment(struct dl_phdr_info *object, size_t size, void *address) {
    (void)size;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        uintptr_t offset = (uintptr_t)address - object->dlpi_addr - segment->p_vaddr;
        if (segment->p_type == PT_LOAD && offset <= segment->p_memsz)
            return (int)(segment->p_flags | PF_R);
    }
    return 0;
}

/* A function that is chosen as the process starts, such as strlen, has no symbol at its address. */
static bool has_variable_symbol(const void *address) {
    Dl_info found;
    const ElfW(Sym) *symbol = NULL;
    return dladdr1(address, &found, (void **)&symbol, RTLD_DL_SYMENT) && symbol &&
           ELF64_ST_TYPE(symbol->st_info) == STT_OBJECT;
}

AddressKind library_address_kind(const void *address, bool is_likely_function) {
    int permissions = dl_iterate_phdr(find_segment, (void *)address);
    if (!permissions) return ADDRESS_THREAD_LOCAL;
    if (!(permissions & PF_X)) return ADDRESS_VARIABLE;
    return is_likely_function || !has_variable_symbol(address) ? ADDRESS_FUNCTION
                                                               : ADDRESS_VARIABLE;
}

/* ---- The system's libraries ---- */

void *system_find(SystemLibraries *system, const char *name) {
    /* The last two have what compilers call for wide division, soft floats and large atomics. */
    static const char *const names[COUNT_OF(system->opened)] = {"libm.so.6", "libgcc_s.so.1",
                                                                "libatomic.so.1"};
    void *address = library_find(NULL, name);
    for (size_t i = 0; !address && i < COUNT_OF(names); i++) {
        if (!system->opened[i]) system->opened[i] = library_open(names[i]);
        if (system->opened[i]) address = library_find(system->opened[i], name);
    }
    return address;
}

void system_close(SystemLibraries *system) {
    for (size_t i = 0; i < COUNT_OF(system->opened); i++)
        if (system->opened[i]) library_close(system->opened[i]);
}
