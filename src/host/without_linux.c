/* What only Linux has, and what each header's callers are told elsewhere. */
#include "host/child.h"
#include "host/memory_file.h"
#include "host/system_symbol.h"

#ifndef __linux__

/* ---- Files in memory, without which a debugger hears nothing of a JIT's code ---- */

void *memory_file_map(size_t size, char *path, size_t capacity) {
    (void)size;
    if (capacity) *path = '\0';
    return NULL;
}

bool memory_library_open(MemoryLibrary *opened, const void *bytes, size_t size) {
    (void)opened, (void)bytes, (void)size;
    return false;
}

void memory_library_close(const MemoryLibrary *opened) {
    (void)opened;
}

/* ---- ELF's loader, without which the system's linker makes every shared library ---- */

bool loader_unpacks_relocations(void) {
    return false;
}

bool system_symbols_are_known(void) {
    return false;
}

bool system_is_linked_in(const char *name) {
    (void)name;
    return true;
}

SystemSymbol system_symbol(SystemLibraries *system, const char *name) {
    (void)system, (void)name;
    return (SystemSymbol){0};
}

#endif
