/* The process's symbols, as dyld has them. */
#include "host/library.h"

#include "host/macos/loaded.h"

#include <dlfcn.h>

/* A thread-local's symbol is of its descriptor, whose function gives this thread's variable. */
void *library_find(Library *library, const char *name) {
    if (library) return dlsym(library, name);
    struct tlv_descriptor *found = dlsym(RTLD_DEFAULT, name);
    const struct section_64 *section = loaded_section_at(found);
    bool is_descriptor = section && (section->flags & SECTION_TYPE) == S_THREAD_LOCAL_VARIABLES;
    return is_descriptor ? found->thunk(found) : found;
}

bool libraries_can_be_opened(void) {
    return true;
}

AddressKind library_address_kind(const void *address, bool is_likely_function) {
    (void)is_likely_function;
    const struct section_64 *section = loaded_section_at(address);
    if (!section) return dladdr(address, &(Dl_info){0}) ? ADDRESS_VARIABLE : ADDRESS_THREAD_LOCAL;
    return section->flags & (S_ATTR_PURE_INSTRUCTIONS | S_ATTR_SOME_INSTRUCTIONS)
               ? ADDRESS_FUNCTION
               : ADDRESS_VARIABLE;
}

/* Every process has libSystem, and that has mathematics, the unwinder and compilers' helpers. */
void *system_find(SystemLibraries *system, const char *name) {
    (void)system;
    return library_find(NULL, name);
}

void system_close(SystemLibraries *system) {
    (void)system;
}
