/* What macOS lacks. Those who ask do without it. */
#include "host/memory_file.h"
#include "host/system_symbol.h"

/* There are no files in memory, so a debugger hears nothing of a JIT's code. */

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

/* A linker reads an SDK's lists, not the libraries that run, so it makes every shared library. */

bool system_symbols_are_known(void) {
    return false;
}

bool system_is_linked_in(const char *name) {
    (void)name;
    return false;
}

SystemSymbol system_symbol(SystemLibraries *system, const char *name) {
    (void)system, (void)name;
    return (SystemSymbol){0};
}
